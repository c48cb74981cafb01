using System;
using System.Threading;
using Skulk;

/// <summary>Ends after an analysis has called back, and while background threads are still searching.</summary>
static class Exit
{
    static void Main(string[] arguments)
    {
        var level = Level.Open(arguments[0]);
        Thread caller = Thread.CurrentThread;
        level.Analyze(new SearchOptions { Timeout = 0, KeepGoing = _ => Thread.CurrentThread == caller ? true : throw new Exception("called on another thread") });

        var searching = new CountdownEvent(2);
        Background(() =>
        {
            searching.Signal();
            while (true) level.Solve(new SearchOptions { Timeout = 0, Fastest = true });
        });
        Background(() =>
        {
            int calls = 0;
            while (true) level.Analyze(new SearchOptions { Timeout = 0, KeepGoing = _ => ++calls != 100 || searching.Signal() || true });
        });
        searching.Wait();
    }

    static void Background(ThreadStart work) => new Thread(work) { IsBackground = true }.Start();
}
