using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Skulk
{
    public enum Blocks { Both, Movement, Sight }

    /// <summary>
    /// Makes a level from a scene. Places are Unity's X and Z, and a yaw is transform.eulerAngles.y.
    /// A box is a centre, and its whole size along its own X and Z. A thing is on the storey of its place.
    /// </summary>
    public sealed class LevelBuilder
    {
        readonly SortedDictionary<string, List<string>> lists = new SortedDictionary<string, List<string>>(StringComparer.Ordinal);
        readonly SortedDictionary<string, string> members = new SortedDictionary<string, string>(StringComparer.Ordinal);
        /// <summary>Gives more members to what was added last.</summary>
        Action<string> extendLast;

        /// <summary>A place that names no storey is on the first, but a waypoint or a sound stays on that of what came before.</summary>
        public LevelBuilder Storeys(params string[] names) => Set("storeys", Texts(names));

        public LevelBuilder TimeLimit(double seconds) => Set("time_limit", Number(seconds));

        public LevelBuilder Floor(Place centre, double sizeX, double sizeZ, double yaw = 0) => Add("floor", Box(centre, sizeX, sizeZ, yaw));

        public LevelBuilder Wall(Place centre, double sizeX, double sizeZ, double yaw = 0, Blocks blocks = Blocks.Both) =>
            Add("walls", $"{Box(centre, sizeX, sizeZ, yaw)}, \"blocks\": {Text(blocks.ToString().ToLowerInvariant())}");

        public LevelBuilder Cover(Place centre, double sizeX, double sizeZ, double yaw = 0) => Add("cover", Box(centre, sizeX, sizeZ, yaw));

        public LevelBuilder Player(Place start, double speed = 3, double radius = 0.25) =>
            Set("player", $"{{\"start\": {Point(start)}{On(start)}, \"speed\": {Number(speed)}, \"radius\": {Number(radius)}}}");

        public LevelBuilder Goal(Place at, double radius = 0.5) => SetGoal($"\"at\": {Point(at)}{On(at)}, \"radius\": {Number(radius)}");

        public LevelBuilder GoalBox(Place centre, double sizeX, double sizeZ, double yaw = 0) => SetGoal(Box(centre, sizeX, sizeZ, yaw));

        public LevelBuilder Objective(string id, Place at, double holdSeconds = 0) => Add("objectives", $"{Named(id, at)}, \"hold\": {Number(holdSeconds)}");

        /// <summary>Guards within the range of where it sounds walk there, look round, and go back.</summary>
        public LevelBuilder Noise(string id, Place usedAt, Place soundsAt, double range) =>
            Add("distractions", $"{Named(id, usedAt)}, \"noise\": {{\"at\": {Point(soundsAt)}{On(soundsAt)}, \"range\": {Number(range)}}}");

        public LevelBuilder Key(string id, Place at, double holdSeconds = 0) => Add("keys", $"{Named(id, at)}, \"hold\": {Number(holdSeconds)}");

        public LevelBuilder Switch(string id, Place at, double holdSeconds = 0, double? lastsSeconds = null, bool toggles = false) =>
            Add("switches", $"{Named(id, at)}, \"hold\": {Number(holdSeconds)}{Optional("lasts", lastsSeconds)}, \"toggle\": {Flag(toggles)}");

        /// <summary>It is true from one time until another, in each period.</summary>
        public LevelBuilder Timer(string id, double fromSeconds, double toSeconds, double? periodSeconds = null) =>
            Add("timers", $"\"id\": {Text(id)}, \"on\": [{Number(fromSeconds)}, {Number(toSeconds)}]{Optional("period", periodSeconds)}");

        /// <summary>A shut door blocks sight. If and Unless lock it.</summary>
        public LevelBuilder Door(string id, Place from, Place to, bool shut = false) =>
            Add("doors", $"\"id\": {Text(id)}, \"from\": {Point(from)}, \"to\": {Point(to)}{On(from)}, \"shut\": {Flag(shut)}");

        /// <summary>Stairs, a ladder, a vent, a drop or a lift.</summary>
        public LevelBuilder Link(string id, Place from, Place to, double seconds = 1, bool oneWay = false, bool guards = false) =>
            Add("links", $"\"id\": {Text(id)}, \"from\": {End(from)}, \"to\": {End(to)}, \"seconds\": {Number(seconds)}, \"one_way\": {Flag(oneWay)}, \"guards\": {Flag(guards)}");

        /// <summary>What was added last holds only while all these keys, switches, timers and objectives are true.</summary>
        public LevelBuilder If(params string[] facts) => Extend("if", facts);

        /// <summary>The same, while none of them is.</summary>
        public LevelBuilder Unless(params string[] facts) => Extend("unless", facts);

        /// <summary>The cone's angle is the whole of it, as a spot light's is. The guard walks the waypoints in a loop.</summary>
        public LevelBuilder Guard(string id, Place at, double yaw, double coneAngle, double coneRange, IEnumerable<Place> waypoints = null, double speed = 1.5)
        {
            string patrol = waypoints != null && waypoints.Any() ? $", \"patrol\": [{string.Join(", ", waypoints.Select(End))}]" : "";
            return Add("guards", $"{Named(id, at)}, \"facing\": {Number(90 - yaw)}, \"fov\": {Number(coneAngle)}, \"range\": {Number(coneRange)}, \"speed\": {Number(speed)}{patrol}");
        }

        /// <summary>A level file, which the rest of Skulk opens too.</summary>
        public string ToJson()
        {
            var lines = members.Select(member => $"  {Text(member.Key)}: {member.Value}")
                .Concat(lists.Select(list => $"  {Text(list.Key)}: [\n    {string.Join(",\n    ", list.Value)}\n  ]"));
            return "{\n" + string.Join(",\n", new[] { "  \"skulk\": 1" }.Concat(lines)) + "\n}\n";
        }

        public Level Build() => Level.Parse(ToJson());

        LevelBuilder Set(string key, string value)
        {
            members[key] = value;
            extendLast = null;
            return this;
        }

        LevelBuilder SetGoal(string goal)
        {
            members["goal"] = "{" + goal + "}";
            extendLast = more => SetGoal(goal + more);
            return this;
        }

        LevelBuilder Extend(string key, string[] facts)
        {
            if (extendLast == null) throw new InvalidOperationException("If and Unless must follow something that can have a condition");
            extendLast($", {Text(key)}: {Texts(facts)}");
            return this;
        }

        LevelBuilder Add(string key, string item)
        {
            if (!lists.ContainsKey(key)) lists[key] = new List<string>();
            lists[key].Add("{" + item + "}");
            extendLast = more =>
            {
                lists[key].RemoveAt(lists[key].Count - 1);
                Add(key, item + more);
            };
            return this;
        }

        static string Box(Place centre, double sizeX, double sizeZ, double yaw)
        {
            double cos = Math.Cos(yaw * Math.PI / 180), sin = Math.Sin(yaw * Math.PI / 180);
            var corners = new[] { new Place(-0.5, -0.5), new Place(0.5, -0.5), new Place(0.5, 0.5), new Place(-0.5, 0.5) }
                .Select(unit => new Place(centre.X + unit.X * sizeX * cos + unit.Z * sizeZ * sin, centre.Z - unit.X * sizeX * sin + unit.Z * sizeZ * cos));
            return $"\"polygon\": [{string.Join(", ", corners.Select(Point))}]{On(centre)}";
        }

        static string Named(string id, Place at) => $"\"id\": {Text(id)}, \"at\": {Point(at)}{On(at)}";

        static string On(Place at) => at.Storey == null ? "" : $", \"storey\": {Text(at.Storey)}";

        static string End(Place at) => at.Storey == null ? Point(at) : $"{{\"at\": {Point(at)}{On(at)}}}";

        static string Optional(string key, double? value) => value.HasValue ? $", {Text(key)}: {Number(value.Value)}" : "";

        static string Flag(bool value) => value ? "true" : "false";

        static string Texts(string[] texts) => $"[{string.Join(", ", texts.Select(Text))}]";

        static string Point(Place at) => $"[{Number(at.X)}, {Number(at.Z)}]";

        // Unity's floats are a hair off, which would leave cracks between boxes that were snapped together.
        static string Number(double value) => Math.Round(value, 4).ToString("R", CultureInfo.InvariantCulture);

        static string Text(string text) => "\"" + string.Concat(text.Select(letter => letter < ' ' || letter == '"' || letter == '\\' ? $"\\u{(int)letter:x4}" : letter.ToString())) + "\"";
    }
}
