using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Skulk
{
    public enum Verdict { Solved, Impossible, Undecided, Legal, NotLegal }

    /// <summary>A place on the ground, in Unity's axes: X is to the right, and Z is forward.</summary>
    public struct Place
    {
        public readonly double X, Z;
        /// <summary>Null is the first, or the only one.</summary>
        public readonly string Storey;

        public Place(double x, double z) : this(x, z, null) { }

        public Place(double x, double z, string storey)
        {
            X = x;
            Z = z;
            Storey = storey;
        }
    }

    public struct Waypoint
    {
        public double Seconds;
        public Place At;
        /// <summary>The ids of the distractions, keys and switches that are used here.</summary>
        public string[] Uses;
        /// <summary>The id of the link that leads from here to the next waypoint, or null.</summary>
        public string Takes;
        /// <summary>Where what is thrown here lands.</summary>
        public Place? Aim;
        /// <summary>The id of the guard that is taken down here, or null.</summary>
        public string TakesDown;
    }

    /// <summary>A player who can crouch is crouching, and not still, whenever it stays put.</summary>
    public enum Gait { Crouching, Still, Walking, Running }

    /// <summary>The player at one tick of a route.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Moment
    {
        /// <summary>On the way from the tick before.</summary>
        public Gait Gait;
        /// <summary>In ticks. The player is caught when it is over the level's grace.</summary>
        public int Meter;
    }

    /// <summary>The ids of a guard, and of a thrown or carried distraction that can reach it.</summary>
    public struct OpenLure
    {
        public string Guard, Distraction;
    }

    public sealed class SearchOptions
    {
        /// <summary>In seconds; 0 is none.</summary>
        public double Timeout = 10;
        /// <summary>0 is one for each core.</summary>
        public int Threads;
        public bool Fastest;
        /// <summary>It is given the best arrival so far, if any, and returns false to cancel. It is called only on the thread that began the search.</summary>
        public Func<double?, bool> KeepGoing;
        /// <summary>In metres, up to 100: how far the player must keep from all that guards see.</summary>
        public double Margin;
        /// <summary>For Solve: a second, independent prover should confirm a proof.</summary>
        public bool Certify;
    }

    /// <summary>It is proved that no route keeps Margin metres clear of the guards' sight. The tight place is At.</summary>
    public struct CloseCall
    {
        public double Margin;
        public Place At;
    }

    public sealed class Result
    {
        public readonly Verdict Verdict;
        /// <summary>What the command of the same name prints with --json.</summary>
        public readonly string Json;
        public readonly IReadOnlyList<Waypoint> Route;
        /// <summary>The verdict is Impossible, and the second prover has confirmed it.</summary>
        public readonly bool Certified;
        /// <summary>What Solve proved of a level that it left undecided, if anything.</summary>
        public readonly CloseCall? CloseCall;
        /// <summary>What may have kept Solve from deciding, if that is known.</summary>
        public readonly OpenLure? OpenLure;
        /// <summary>One for each tick of the route, from 0. The route need not be legal.</summary>
        public readonly IReadOnlyList<Moment> Moments;

        internal Result(IntPtr result, double tick)
        {
            Verdict = Native.skulk_result_verdict(result);
            Json = Native.Text(Native.skulk_result_json(result));
            var route = new Waypoint[(int)Native.skulk_result_keyframe_count(result)];
            for (int i = 0; i < route.Length; ++i)
            {
                var keyframe = Marshal.PtrToStructure<Native.Keyframe>(Native.skulk_result_keyframe(result, (UIntPtr)i));
                var uses = new string[(int)keyframe.UseCount];
                for (int use = 0; use < uses.Length; ++use) uses[use] = Native.Text(Marshal.ReadIntPtr(keyframe.Uses, use * IntPtr.Size));
                route[i] = new Waypoint
                {
                    Seconds = keyframe.Tick * tick,
                    At = new Place(keyframe.X, keyframe.Y, Native.TextOrNull(Native.skulk_result_keyframe_storey(result, (UIntPtr)i))),
                    Uses = uses,
                    Takes = Native.TextOrNull(Native.skulk_result_keyframe_take(result, (UIntPtr)i)),
                    TakesDown = Native.TextOrNull(Native.skulk_result_keyframe_takedown(result, (UIntPtr)i)),
                };
                IntPtr aim = Native.skulk_result_keyframe_aim(result, (UIntPtr)i);
                if (aim == IntPtr.Zero) continue;
                var point = Marshal.PtrToStructure<Native.Point>(aim);
                route[i].Aim = new Place(point.X, point.Y, route[i].At.Storey);
            }
            var moments = new List<Moment>();
            for (IntPtr moment; (moment = Native.skulk_result_moment(result, moments.Count)) != IntPtr.Zero;)
                moments.Add(Marshal.PtrToStructure<Moment>(moment));
            Moments = moments;
            IntPtr openLure = Native.skulk_result_open_lure(result);
            if (openLure != IntPtr.Zero)
            {
                var lure = Marshal.PtrToStructure<Native.OpenLure>(openLure);
                OpenLure = new OpenLure { Guard = Native.Text(lure.Guard), Distraction = Native.Text(lure.Distraction) };
            }
            Route = route;
            Certified = Native.skulk_result_certified(result) != 0;
            IntPtr closeCall = Native.skulk_result_close_call(result);
            if (closeCall != IntPtr.Zero)
            {
                var call = Marshal.PtrToStructure<Native.CloseCall>(closeCall);
                CloseCall = new CloseCall { Margin = call.Margin, At = new Place(call.X, call.Y, Native.TextOrNull(Native.skulk_result_close_call_storey(result))) };
            }
            Native.skulk_result_free(result);
        }
    }

    /// <summary>It never changes, so threads may share it.</summary>
    public sealed class Level : IDisposable
    {
        internal readonly Handle Handle;
        static readonly Native.Progress Progress = OnProgress;

        Level(int status, IntPtr level, IntPtr error)
        {
            Native.Check(status, error);
            Handle = new Handle(level, Native.skulk_level_free);
        }

        /// <summary>A level, or a map from Tiled or LDtk.</summary>
        public static Level Open(string path) => new Level(Native.skulk_level_open(Native.Bytes(path), out var level, out var error), level, error);

        public static Level Parse(string text)
        {
            byte[] bytes = Native.Bytes(text);
            return new Level(Native.skulk_level_parse(bytes, Native.SizeOf(bytes), null, out var level, out var error), level, error);
        }

        /// <summary>It also takes the id of a key, a switch or a link, and the words crouch, run, takedown and throw.</summary>
        public Level Without(string distraction) =>
            new Level(Native.skulk_level_without(Handle, Native.Bytes(distraction), out var level, out var error), level, error);

        /// <summary>In seconds.</summary>
        public double Tick => Native.skulk_level_tick(Handle);

        public Result Solve(SearchOptions options = null) => Search(Native.skulk_solve, options ?? new SearchOptions());

        public Result Analyze(SearchOptions options = null) => Search(Native.skulk_analyze, options ?? new SearchOptions { Timeout = 60 });

        /// <summary>The route is a route file's text, such as the Json of Solve.</summary>
        public Result Verify(string route) => Verify(route, 0);

        public Result Verify(string route, double margin)
        {
            var options = new Native.Options { Size = (UIntPtr)Marshal.SizeOf<Native.Options>(), Margin = margin };
            Native.Check(Native.skulk_verify_with(Handle, Native.Bytes(route), ref options, out var result, out var error), error);
            return new Result(result, Tick);
        }

        public void Dispose() => Handle.Dispose();

        delegate int Question(Handle level, ref Native.Options options, out IntPtr result, out IntPtr error);

        Result Search(Question ask, SearchOptions options)
        {
            using (var callback = new Callback<Func<double?, bool>>(options.KeepGoing))
            {
                var native = new Native.Options
                {
                    Size = (UIntPtr)Marshal.SizeOf<Native.Options>(),
                    Timeout = options.Timeout,
                    Threads = options.Threads,
                    Fastest = options.Fastest ? 1 : 0,
                    Progress = Marshal.GetFunctionPointerForDelegate(Progress),
                    User = callback.User,
                    Certify = options.Certify ? 1 : 0,
                    Margin = options.Margin,
                };
                Result answer = null;
                Searches.Run(() =>
                {
                    Native.Check(ask(Handle, ref native, out var result, out var error), error);
                    answer = new Result(result, Tick);
                });
                return answer;
            }
        }

        [MonoPInvokeCallback(typeof(Native.Progress))]
        static int OnProgress(IntPtr user, double arrival, double lowerBound) =>
            Callback<Func<double?, bool>>.Invoke(user, keepGoing =>
                !Searches.AreOver && (keepGoing == null || keepGoing(arrival < 0 ? (double?)null : arrival)) ? 1 : 0);
    }
}
