using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Skulk
{
    public enum Blocks { Both, Movement, Sight }

    /// <summary>
    /// Makes a level from a scene. Places are Unity's X and Z, and a yaw is transform.eulerAngles.y.
    /// A box is a centre, and its whole size along its own X and Z.
    /// </summary>
    public sealed class LevelBuilder
    {
        readonly SortedDictionary<string, List<string>> lists = new SortedDictionary<string, List<string>>(StringComparer.Ordinal);
        readonly SortedDictionary<string, string> members = new SortedDictionary<string, string>(StringComparer.Ordinal);

        public LevelBuilder TimeLimit(double seconds) => Set("time_limit", Number(seconds));

        public LevelBuilder Floor(Place centre, double sizeX, double sizeZ, double yaw = 0) => Add("floor", Box(centre, sizeX, sizeZ, yaw));

        public LevelBuilder Wall(Place centre, double sizeX, double sizeZ, double yaw = 0, Blocks blocks = Blocks.Both) =>
            Add("walls", $"{Box(centre, sizeX, sizeZ, yaw)}, \"blocks\": {Text(blocks.ToString().ToLowerInvariant())}");

        public LevelBuilder Cover(Place centre, double sizeX, double sizeZ, double yaw = 0) => Add("cover", Box(centre, sizeX, sizeZ, yaw));

        public LevelBuilder Player(Place start, double speed = 3, double radius = 0.25) =>
            Set("player", $"{{\"start\": {Point(start)}, \"speed\": {Number(speed)}, \"radius\": {Number(radius)}}}");

        public LevelBuilder Goal(Place at, double radius = 0.5) => Set("goal", $"{{\"at\": {Point(at)}, \"radius\": {Number(radius)}}}");

        public LevelBuilder Objective(string id, Place at, double holdSeconds = 0) => Add("objectives", $"{Named(id, at)}, \"hold\": {Number(holdSeconds)}");

        /// <summary>Guards within the range of where it sounds walk there, look round, and go back.</summary>
        public LevelBuilder Noise(string id, Place usedAt, Place soundsAt, double range) =>
            Add("distractions", $"{Named(id, usedAt)}, \"noise\": {{\"at\": {Point(soundsAt)}, \"range\": {Number(range)}}}");

        /// <summary>The cone's angle is the whole of it, as a spot light's is. The guard walks the waypoints in a loop.</summary>
        public LevelBuilder Guard(string id, Place at, double yaw, double coneAngle, double coneRange, IEnumerable<Place> waypoints = null, double speed = 1.5)
        {
            string patrol = waypoints != null && waypoints.Any() ? $", \"patrol\": [{string.Join(", ", waypoints.Select(Point))}]" : "";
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
            return this;
        }

        LevelBuilder Add(string key, string item)
        {
            if (!lists.ContainsKey(key)) lists[key] = new List<string>();
            lists[key].Add("{" + item + "}");
            return this;
        }

        static string Box(Place centre, double sizeX, double sizeZ, double yaw)
        {
            double cos = Math.Cos(yaw * Math.PI / 180), sin = Math.Sin(yaw * Math.PI / 180);
            var corners = new[] { new Place(-0.5, -0.5), new Place(0.5, -0.5), new Place(0.5, 0.5), new Place(-0.5, 0.5) }
                .Select(unit => new Place(centre.X + unit.X * sizeX * cos + unit.Z * sizeZ * sin, centre.Z - unit.X * sizeX * sin + unit.Z * sizeZ * cos));
            return $"\"polygon\": [{string.Join(", ", corners.Select(Point))}]";
        }

        static string Named(string id, Place at) => $"\"id\": {Text(id)}, \"at\": {Point(at)}";

        static string Point(Place at) => $"[{Number(at.X)}, {Number(at.Z)}]";

        // Unity's floats are a hair off, which would leave cracks between boxes that were snapped together.
        static string Number(double value) => Math.Round(value, 4).ToString("R", CultureInfo.InvariantCulture);

        static string Text(string text) => "\"" + string.Concat(text.Select(letter => letter < ' ' || letter == '"' || letter == '\\' ? $"\\u{(int)letter:x4}" : letter.ToString())) + "\"";
    }
}
