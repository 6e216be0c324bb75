namespace WireCore
{
    using System;

    internal static partial class WireLog
    {
        static partial void UseEngineConsole(ref Action<string> write) => write = text => UnityEngine.Debug.LogWarning(text);
    }
}
