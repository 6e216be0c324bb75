namespace WireCore
{
    using System;

    /// <summary>Shows the programmer a loss that no event handler has taken.</summary>
    internal static partial class WireLog
    {
        public static void Warn(string text)
        {
            Action<string> write = Console.Error.WriteLine;
            UseEngineConsole(ref write);
            write("Wire: " + text);
        }

        // Its body is in a file of its own, because protocols with and without --unity share this one.
        static partial void UseEngineConsole(ref Action<string> write);
    }
}
