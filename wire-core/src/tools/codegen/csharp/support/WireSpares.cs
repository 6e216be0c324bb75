namespace WireCore
{
    using System.Collections.Generic;

    /// <summary>
    /// The objects that one collection held, kept to be read into again. They come back in the order
    /// they had, so that each meets data like its own.
    /// </summary>
    public sealed class WireSpares<T>
    {
        private readonly List<T> stack = new List<T>();

        internal void Add(T item) => stack.Add(item);

        internal void ReverseLast(int count) => stack.Reverse(stack.Count - count, count);

        internal T Pop()
        {
            if (stack.Count == 0)
            {
                return default(T);
            }
            T item = stack[stack.Count - 1];
            stack.RemoveAt(stack.Count - 1);
            return item;
        }
    }

    /// <summary>Creates the spares only once there are some, so that a first read pays nothing.</summary>
    public static class WireSpares
    {
        /// <summary>A spare, or the default of its type if none is left.</summary>
        public static T Take<T>(WireSpares<T> spares) => spares == null ? default(T) : spares.Pop();

        public static void KeepItems<T>(ref WireSpares<T> spares, List<T> items)
        {
            if (Prepare(ref spares, items?.Count))
            {
                for (int i = items.Count - 1; i >= 0; i--)
                {
                    spares.Add(items[i]);
                }
            }
        }

        /// <summary>Sets aside the items after the first <c>count</c>, and returns the list with the rest.</summary>
        public static List<T> Trimmed<T>(ref WireSpares<T> spares, List<T> items, int count)
        {
            items = items ?? new List<T>();
            if (items.Count > count && Prepare(ref spares, items.Count))
            {
                for (int i = items.Count - 1; i >= count; i--)
                {
                    spares.Add(items[i]);
                }
                items.RemoveRange(count, items.Count - count);
            }
            return items;
        }

        public static void KeepItems<T>(ref WireSpares<T> spares, HashSet<T> items)
        {
            if (Prepare(ref spares, items?.Count))
            {
                foreach (T item in items)
                {
                    spares.Add(item);
                }
                spares.ReverseLast(items.Count);
            }
        }

        public static void KeepKeys<TKey, TValue>(ref WireSpares<TKey> spares, Dictionary<TKey, TValue> items)
        {
            if (Prepare(ref spares, items?.Count))
            {
                foreach (var entry in items)
                {
                    spares.Add(entry.Key);
                }
                spares.ReverseLast(items.Count);
            }
        }

        public static void KeepValues<TKey, TValue>(ref WireSpares<TValue> spares, Dictionary<TKey, TValue> items)
        {
            if (Prepare(ref spares, items?.Count))
            {
                foreach (var entry in items)
                {
                    spares.Add(entry.Value);
                }
                spares.ReverseLast(items.Count);
            }
        }

        private static bool Prepare<T>(ref WireSpares<T> spares, int? count)
        {
            if (count.GetValueOrDefault() == 0)
            {
                return false;
            }
            spares = spares ?? new WireSpares<T>();
            return true;
        }
    }
}
