namespace WireCore
{
    using System.Collections.Generic;

    /// <summary>Compares the fields of classes that are keys, without boxing them.</summary>
    public static class WireKeys
    {
        public static bool Same<T>(T one, T other) => EqualityComparer<T>.Default.Equals(one, other);

        public static int Hash<T>(int hash, T field)
        {
            // An odd multiplier with many bits set spreads keys that lie on a grid.
            return unchecked(hash * -1521134295 + EqualityComparer<T>.Default.GetHashCode(field));
        }
    }
}
