using System;
using System.Runtime.InteropServices;

namespace Skulk
{
    public enum Mood { Calm, Suspicious, Searching, Alert }

    public enum SoundKind { Alarm, Prop, Footstep }

    public struct Guard
    {
        public string Id;
        public Place At;
        /// <summary>As transform.eulerAngles.y: degrees clockwise from +Z.</summary>
        public double Yaw;
        public double Suspicion;
        public Mood Mood;
        /// <summary>Or touches the player, or hears its steps.</summary>
        public bool SeesPlayer;
        /// <summary>It is on no storey, and At is where it was last.</summary>
        public bool IsInLink;
        /// <summary>At is where it fell.</summary>
        public bool IsDown;
    }

    /// <summary>A level's guards, tick by tick, as the solver moves them. It is for one thread at a time.</summary>
    public sealed class Guards : IDisposable
    {
        readonly Handle handle;

        public Guards(Level level)
        {
            Native.Check(Native.skulk_guards_create(level.Handle, out var guards, out var error), error);
            handle = new Handle(guards, Native.skulk_guards_free);
        }

        public int Count => (int)Native.skulk_guards_count(handle);

        public Guard this[int number]
        {
            get
            {
                if (number < 0 || number >= Count) throw new ArgumentOutOfRangeException(nameof(number));
                var guard = Marshal.PtrToStructure<Native.Guard>(Native.skulk_guards_get(handle, (UIntPtr)number));
                IntPtr storey = Native.skulk_guards_storey(handle, (UIntPtr)number);
                var read = new Guard
                {
                    Id = Native.Text(guard.Id),
                    At = new Place(guard.X, guard.Y, Native.TextOrNull(storey)),
                    Yaw = ((90 - guard.Facing) % 360 + 360) % 360,
                    Suspicion = guard.Suspicion,
                    Mood = (Mood)guard.Mood,
                    SeesPlayer = guard.SeesPlayer != 0,
                    IsInLink = storey == IntPtr.Zero,
                    IsDown = Native.skulk_guards_is_down(handle, (UIntPtr)number) != 0,
                };
                GC.KeepAlive(handle);
                return read;
            }
        }

        /// <summary>Call it once for each of the level's ticks. How far the player has moved says whether it crouches or runs.</summary>
        public void Step(Place? player = null)
        {
            if (player.HasValue) SetStorey(player.Value);
            Native.Check(Native.skulk_guards_step(handle, player.HasValue ? new[] { player.Value.X, player.Value.Z } : null, out var error), error);
        }

        /// <summary>It also takes the id of a key, a switch or an objective.</summary>
        public void Fire(string distraction) => Native.Check(Native.skulk_guards_fire(handle, Native.Bytes(distraction), out var error), error);

        /// <summary>For a distraction that is heard where it lands, or where the player who carries it stands.</summary>
        public void Fire(string distraction, Place at)
        {
            SetStorey(at);
            Native.Check(Native.skulk_guards_fire_at(handle, Native.Bytes(distraction), at.X, at.Z, out var error), error);
        }

        /// <summary>From the next step the guard lies where it is, for good.</summary>
        public void TakeDown(string guard) => Native.Check(Native.skulk_guards_take_down(handle, Native.Bytes(guard), out var error), error);

        public void Hear(SoundKind kind, Place at, double volume, double range)
        {
            SetStorey(at);
            Native.Check(Native.skulk_guards_hear(handle, kind, at.X, at.Z, volume, range, out var error), error);
        }

        public void Dispose() => handle.Dispose();

        void SetStorey(Place at) => Native.Check(Native.skulk_guards_set_storey(handle, Native.Bytes(at.Storey ?? ""), out var error), error);
    }
}
