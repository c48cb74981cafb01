// A program of someone who used the Unity package of version 0.1. It uses every public member, with each argument's
// name, and is run in this folder.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Skulk;

static class Program
{
    static void Expect(bool holds, string what)
    {
        if (!holds) throw new Exception("it is not so that " + what);
    }

    static void Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T) { return; }
        throw new Exception("no " + typeof(T) + " was thrown");
    }

    static bool CountFrom<T>(int first, params T[] values) =>
        values.Select(value => Convert.ToInt32(value)).SequenceEqual(Enumerable.Range(first, values.Length));

    static void KnowTheNumbers()
    {
        Expect(CountFrom(0, Verdict.Solved, Verdict.Impossible, Verdict.Undecided, Verdict.Legal, Verdict.NotLegal), "verdicts keep their numbers");
        Expect(CountFrom(0, Mood.Calm, Mood.Suspicious, Mood.Searching, Mood.Alert), "moods keep their numbers");
        Expect(CountFrom(0, SoundKind.Alarm, SoundKind.Prop, SoundKind.Footstep), "sounds keep their numbers");
        Expect(CountFrom(0, Blocks.Both, Blocks.Movement, Blocks.Sight), "kinds of wall keep their numbers");
        Expect(CountFrom(1, Status.Running, Status.Success, Status.Failure, Status.Skipped), "statuses keep their numbers");
        Expect(CountFrom(0, LeafEvent.Start, LeafEvent.CarryOn, LeafEvent.Halt), "events keep their numbers");
    }

    static void AskQuestions()
    {
        using (Level level = Level.Open(path: "level.json"))
        using (Level without = level.Without(distraction: "bell"))
        {
            int calls = 0;
            Func<double?, bool> untilARoute = arrival => ++calls > 0 && arrival == null;
            Result solved = level.Solve(options: new SearchOptions { Timeout = 600, Threads = 1, Fastest = true, KeepGoing = untilARoute });
            IReadOnlyList<Waypoint> route = solved.Route;
            Expect(level.Tick == 0.1 && solved.Verdict == Verdict.Solved && calls > 0, "the level is solved");
            Expect(route[0].Seconds == 0 && route[0].At.X == 1 && route[0].At.Z == 1, "the route begins at the start");
            Expect(route.Last().Seconds > 4 && route.Last().Seconds <= 25 && route.Last().At.X > 14, "the route ends at the goal");
            Expect(route.SelectMany(waypoint => waypoint.Uses).Single() == "bell", "the route rings the bell");
            Expect(level.Verify(route: solved.Json).Verdict == Verdict.Legal, "the route is legal");
            Expect(without.Verify(solved.Json).Verdict == Verdict.NotLegal, "the route needs the bell");
            Expect(without.Solve().Verdict == Verdict.Impossible && without.Analyze().Verdict == Verdict.Impossible, "every route needs it");
            Expect(level.Analyze(options: new SearchOptions { Timeout = 0 }).Json.Contains("\"needed\""), "an analysis says so");
            Throws<DivideByZeroException>(() => level.Solve(new SearchOptions { Fastest = true, KeepGoing = _ => { throw new DivideByZeroException(); } }));
            Throws<ArgumentException>(() => level.Without("drum"));
        }
        Throws<InputException>(() => Level.Parse(text: "{"));
    }

    static void BuildAndStep()
    {
        var round = new[] { new Place(x: 20, z: 20), new Place(20, 25) };
        LevelBuilder builder = new LevelBuilder().TimeLimit(seconds: 60)
            .Floor(centre: new Place(0, 10), sizeX: 20, sizeZ: 2, yaw: 90).Floor(new Place(5, 10), 10, 2).Floor(new Place(20, 20), 6, 12)
            .Wall(centre: new Place(22, 20), sizeX: 1, sizeZ: 1, yaw: 45, blocks: Blocks.Sight).Wall(new Place(18, 20), 1, 1)
            .Cover(centre: new Place(0, 1), sizeX: 1, sizeZ: 1, yaw: 0).Cover(new Place(0, 18), 1, 1)
            .Player(new Place(0, 1)).Player(start: new Place(0, 0.5), speed: 3, radius: 0.25)
            .Goal(new Place(0, 19)).Goal(at: new Place(0, 19.5), radius: 0.5)
            .Objective(id: "key", at: new Place(0, 3), holdSeconds: 0.5).Objective("coin", new Place(0, 17))
            .Noise(id: "bell", usedAt: new Place(0, 2), soundsAt: new Place(9, 10), range: 12)
            .Guard("porter", new Place(0, 10), 180, 120, 5)
            .Guard(id: "rounder", at: round[0], yaw: 0, coneAngle: 60, coneRange: 2, waypoints: round, speed: 1);
        using (Level parsed = Level.Parse(builder.ToJson())) Expect(parsed.Solve(new SearchOptions { Timeout = 0 }).Verdict == Verdict.Solved, "a built level is solved");
        using (Level level = builder.Build())
        using (var guards = new Guards(level: level))
        {
            guards.Step(player: new Place(0, 7));
            Guard porter = guards[number: 0];
            Expect(guards.Count == 2 && porter.Id == "porter" && porter.At.X == 0 && porter.At.Z == 10, "the porter is at its post");
            Expect(porter.Yaw == 180 && porter.SeesPlayer && porter.Suspicion == 0 && porter.Mood == Mood.Calm, "the porter looks toward -Z");
            guards.Fire(distraction: "bell");
            guards.Hear(kind: SoundKind.Footstep, at: new Place(0, 0), volume: 1, range: 1);
            for (int tick = 0; tick < 30; ++tick) guards.Step();
            Expect(guards[0].At.X > 3 && guards[1].At.Z > 21, "both guards walk");
            Throws<ArgumentOutOfRangeException>(() => guards[2].Id.ToString());
        }
    }

    static void TickATree()
    {
        using (var tree = new Tree(xml: File.ReadAllText("tree.xml"), path: "tree.xml"))
        using (var agent = new Agent(tree: tree))
        {
            Func<Leaf, Status> leaves = leaf =>
            {
                if (leaf.Kind != "Double" || leaf.Event == LeafEvent.Start) return Status.Running;
                leaf[port: "number"] = (2 * int.Parse(leaf["number"])).ToString();
                return Status.Success;
            };
            Expect(agent.Tick(seconds: 0.1, leaves: leaves) == Status.Running, "the leaf starts");
            Expect(agent.Tick(0.1, leaves) == Status.Success && agent[entry: "count"] == "4", "the leaf doubles");
            agent["count"] = "7";
            Expect(agent["count"] == "7" && agent["other"] == null, "the blackboard is written");
        }
        Throws<InputException>(() => new Tree("<root"));
    }

    static void Main()
    {
        KnowTheNumbers();
        AskQuestions();
        BuildAndStep();
        TickATree();
    }
}
