using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Skulk
{
    /// <summary>A Low wall hides a player who crouches, and one that blocks Standing can be crawled under.</summary>
    public enum Blocks { Both, Movement, Sight, Low, Standing }

    /// <summary>
    /// Makes a level from a scene. Places are Unity's X and Z, and a yaw is transform.eulerAngles.y.
    /// A box is a centre, and its whole size along its own X and Z. A thing is on the storey of its place.
    /// </summary>
    public sealed class LevelBuilder
    {
        readonly SortedDictionary<string, List<string>> lists = new SortedDictionary<string, List<string>>(StringComparer.Ordinal);
        readonly SortedDictionary<string, string> members = new SortedDictionary<string, string>(StringComparer.Ordinal);
        /// <summary>The player's members. Its moves may be given before it is.</summary>
        readonly SortedDictionary<string, string> player = new SortedDictionary<string, string>(StringComparer.Ordinal);
        /// <summary>Gives more members to what was added last.</summary>
        Action<string> extendLast;

        /// <summary>A place that names no storey is on the first, but a waypoint or a sound stays on that of what came before.</summary>
        public LevelBuilder Storeys(params string[] names) => Set("storeys", Texts(names));

        public LevelBuilder TimeLimit(double seconds) => Set("time_limit", Number(seconds));

        public LevelBuilder Floor(Place centre, double sizeX, double sizeZ, double yaw = 0) => Add("floor", Box(centre, sizeX, sizeZ, yaw));

        public LevelBuilder Wall(Place centre, double sizeX, double sizeZ, double yaw = 0, Blocks blocks = Blocks.Both) =>
            Add("walls", $"{Box(centre, sizeX, sizeZ, yaw)}, \"blocks\": {Text(blocks.ToString().ToLowerInvariant())}");

        public LevelBuilder Cover(Place centre, double sizeX, double sizeZ, double yaw = 0) => Add("cover", Box(centre, sizeX, sizeZ, yaw));

        /// <summary>It hides only a player who crouches.</summary>
        public LevelBuilder LowCover(Place centre, double sizeX, double sizeZ, double yaw = 0) => Add("cover", $"{Box(centre, sizeX, sizeZ, yaw)}, \"crouch\": true");

        /// <summary>A guard as near as heard hears a player who moves on it and does not crouch.</summary>
        public LevelBuilder Loud(Place centre, double sizeX, double sizeZ, double heard, double yaw = 0) =>
            Add("loud", $"{Box(centre, sizeX, sizeZ, yaw)}, \"heard\": {Number(heard)}");

        /// <summary>For how long cones may see the player.</summary>
        public LevelBuilder Grace(double seconds) => Set("grace", Number(seconds));

        public LevelBuilder Player(Place start, double speed = 3, double radius = 0.25) =>
            SetOfPlayer("", $"\"start\": {Point(start)}{On(start)}, \"speed\": {Number(speed)}, \"radius\": {Number(radius)}");

        /// <summary>With no speed, it is half as fast as walking.</summary>
        public LevelBuilder Crouch(double? speed = null) => SetMove("crouch", Optional("speed", speed).TrimStart(',', ' '));

        /// <summary>With no speed, it is twice as fast as walking. A guard as near as heard hears it.</summary>
        public LevelBuilder Run(double? speed = null, double heard = 0) => SetMove("run", $"\"heard\": {Number(heard)}{Optional("speed", speed)}");

        /// <summary>With bodies, a guard that is down must not be seen.</summary>
        public LevelBuilder Takedown(double reach = 1.2, double seconds = 1, int? uses = null, bool bodies = false) =>
            SetMove("takedown", $"\"reach\": {Number(reach)}, \"seconds\": {Number(seconds)}{Optional("uses", uses)}, \"bodies\": {Flag(bodies)}");

        public LevelBuilder Goal(Place at, double radius = 0.5) => SetGoal($"\"at\": {Point(at)}{On(at)}, \"radius\": {Number(radius)}");

        public LevelBuilder GoalBox(Place centre, double sizeX, double sizeZ, double yaw = 0) => SetGoal(Box(centre, sizeX, sizeZ, yaw));

        public LevelBuilder Objective(string id, Place at, double holdSeconds = 0) => Add("objectives", $"{Named(id, at)}, \"hold\": {Number(holdSeconds)}");

        /// <summary>Guards within the range of where it sounds walk there, look round, and go back.</summary>
        public LevelBuilder Noise(string id, Place usedAt, Place soundsAt, double range) =>
            Add("distractions", $"{Named(id, usedAt)}, \"noise\": {{\"at\": {Point(soundsAt)}{On(soundsAt)}, \"range\": {Number(range)}}}");

        /// <summary>A noise that the player carries. With a throwRange it sounds where it lands, and otherwise where the player stands.</summary>
        public LevelBuilder CarriedNoise(string id, double range, double? throwRange = null, int uses = 1, double delaySeconds = 0) =>
            Add("distractions", $"\"id\": {Text(id)}{Optional("throw", throwRange)}, \"uses\": {Number(uses)}, \"delay\": {Number(delaySeconds)}, \"noise\": {{\"range\": {Number(range)}}}");

        /// <summary>A noise that is thrown from one place.</summary>
        public LevelBuilder ThrownNoise(string id, Place usedAt, double range, double throwRange, int uses = 1, double delaySeconds = 0) =>
            CarriedNoise(id, range, throwRange, uses, delaySeconds).Extend($", \"at\": {Point(usedAt)}{On(usedAt)}");

        /// <summary>It can be taken within its radius of that guard, up or down.</summary>
        public LevelBuilder CarriedKey(string id, string guard, double radius = 1, double holdSeconds = 0) =>
            Add("keys", $"\"id\": {Text(id)}, \"carried_by\": {Text(guard)}, \"radius\": {Number(radius)}, \"hold\": {Number(holdSeconds)}");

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

        /// <summary>The length of the cone of the guard that was added last, for a player who crouches.</summary>
        public LevelBuilder CrouchRange(double range) => Extend(Optional("crouch_range", range));

        /// <summary>The guard that was added last cannot be taken down.</summary>
        public LevelBuilder Immune() => Extend(", \"immune\": true");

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

        LevelBuilder SetOfPlayer(string part, string text)
        {
            player[part] = text;
            return Set("player", "{" + string.Join(", ", player.Values) + "}");
        }

        LevelBuilder SetMove(string move, string settings) => SetOfPlayer(move, $"{Text(move)}: " + "{" + settings + "}");

        LevelBuilder SetGoal(string goal)
        {
            members["goal"] = "{" + goal + "}";
            extendLast = more => SetGoal(goal + more);
            return this;
        }

        LevelBuilder Extend(string key, string[] facts) => Extend($", {Text(key)}: {Texts(facts)}");

        LevelBuilder Extend(string more)
        {
            if (extendLast == null) throw new InvalidOperationException("If and Unless must follow something that can have a condition, and CrouchRange and Immune a guard");
            extendLast(more);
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
