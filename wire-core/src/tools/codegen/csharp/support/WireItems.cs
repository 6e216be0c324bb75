namespace WireCore
{
    using System;
    using System.Collections.Generic;

    /// <summary>Makes collections ready to be read into, keeping their memory.</summary>
    public static class WireItems
    {
        public static List<T> Cleared<T>(List<T> items)
        {
            items?.Clear();
            return items ?? new List<T>();
        }

        public static HashSet<T> Cleared<T>(HashSet<T> items)
        {
            items?.Clear();
            return items ?? new HashSet<T>();
        }

        public static Dictionary<TKey, TValue> Cleared<TKey, TValue>(Dictionary<TKey, TValue> items)
        {
            items?.Clear();
            return items ?? new Dictionary<TKey, TValue>();
        }

        /// <summary>The same array if it has that length, or else a new one with the old items.</summary>
        public static T[] Resized<T>(T[] items, int length)
        {
            if (length == 0)
            {
                return Array.Empty<T>();
            }
            Array.Resize(ref items, length);
            return items;
        }

        public static T[] Filled<T>(int length, T item)
        {
            var items = new T[length];
            Array.Fill(items, item);
            return items;
        }
    }
}
