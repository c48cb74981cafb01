using System;
using System.Threading;

namespace Skulk
{
    /// <summary>
    /// Mono can neither exit nor unload a domain while a thread is in native code. So before it tries, the searches of
    /// other threads are cancelled.
    /// </summary>
    static class Searches
    {
        static volatile Thread closer;

        static Searches()
        {
            AppDomain.CurrentDomain.ProcessExit += Close;
            AppDomain.CurrentDomain.DomainUnload += Close;
        }

        /// <summary>Whether a search on this thread must end.</summary>
        public static bool AreOver => closer != null && closer != Thread.CurrentThread;

        public static void Run(Action search)
        {
            // A thread is not aborted inside a finally. An abort in a callback would jump over the native frames.
            try { }
            finally { search(); }
        }

        static void Close(object sender, EventArgs arguments) => closer = Thread.CurrentThread;
    }
}
