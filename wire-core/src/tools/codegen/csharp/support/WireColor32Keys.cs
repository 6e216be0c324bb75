namespace WireCore
{
    using System.Collections.Generic;

    /// <summary>Compares colours as keys. Unity's own comparison of a <c>Color32</c> makes garbage.</summary>
    public sealed class WireColor32Keys : IEqualityComparer<global::UnityEngine.Color32>
    {
        public static readonly WireColor32Keys Comparer = new WireColor32Keys();

        /// <summary>A number that is different for each colour.</summary>
        public static int Pack(global::UnityEngine.Color32 color) => color.r | color.g << 8 | color.b << 16 | color.a << 24;

        public bool Equals(global::UnityEngine.Color32 one, global::UnityEngine.Color32 other) => Pack(one) == Pack(other);

        public int GetHashCode(global::UnityEngine.Color32 color) => Pack(color);
    }
}
