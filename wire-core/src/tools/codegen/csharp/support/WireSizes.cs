namespace WireCore
{
    /// <summary>The sizes that depend on a value.</summary>
    public static partial class WireSizes
    {
        public static int Var(long value)
        {
            return value < 1 << 7 ? 1 : value < 1 << 14 ? 2 : value < 1 << 21 ? 3 : value < 1 << 28 ? 4 : 5;
        }

        /// <summary>The bytes of the text, without prefix or terminator.</summary>
        public static long Text(string text, WireEncoding encoding) => encoding.Length(text ?? "");

        /// <summary>The bytes of the text and of its <c>var</c> prefix.</summary>
        public static long VarText(string text, WireEncoding encoding)
        {
            long length = Text(text, encoding);
            return Var(length) + length;
        }

        /// <summary>The bytes of the text, of its prefix and of its terminator.</summary>
        public static long Text(string text, WireEncoding encoding, WirePrefix prefix, WireLength length)
        {
            long bytes = Text(text, encoding);
            return prefix.Size(length.Of(bytes, encoding)) + bytes + length.Terminator(encoding);
        }

        public static int Prefix(WirePrefix prefix, long value) => prefix.Size(value);

        /// <summary>A count or length in a <c>ulong</c>, as far as a <c>long</c> reaches.</summary>
        public static long Clamped(ulong length) => length > long.MaxValue ? long.MaxValue : (long)length;

        /// <summary>The bytes of an <c>FString</c> after its prefix.</summary>
        public static long FString(string text)
        {
            return string.IsNullOrEmpty(text) ? 0 : (text.Length + 1L) * (WireEncodings.IsAscii(text) ? 1 : 2);
        }

        /// <summary>The depth left one level down. This is what stops a cycle of objects.</summary>
        public static int Deeper(int depth)
        {
            if (depth <= 0)
            {
                throw new WireException(WireError.DepthLimit, 0, "the value nests too deep");
            }
            return depth - 1;
        }

        internal static int ToInt32(long size)
        {
            if (size > int.MaxValue)
            {
                throw new WireException(WireError.TooLong, 0, "the value takes more than 2 GiB");
            }
            return (int)size;
        }
    }
}
