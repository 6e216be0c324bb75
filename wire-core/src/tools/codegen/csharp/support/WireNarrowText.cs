namespace WireCore
{
    using System;
    using System.Buffers;
    using System.Text;

    /// <summary>Latin-1, Java's modified UTF-8, and the code pages.</summary>
    internal static class WireNarrowText
    {
        private static readonly int[] PageNumbers = { 936, 949, 932, 950 };
        private static readonly Encoding[] Pages = new Encoding[PageNumbers.Length];

        public static Encoding CodePage(WireEncoding encoding)
        {
            int index = encoding - WireEncoding.Gbk;
            try
            {
                return Pages[index] ?? (Pages[index] = Encoding.GetEncoding(PageNumbers[index], EncoderFallback.ExceptionFallback, DecoderFallback.ExceptionFallback));
            }
            catch (Exception error) when (error is NotSupportedException || error is ArgumentException)
            {
                string advice = "on .NET, register CodePagesEncodingProvider.Instance; in Unity, add I18N.dll and I18N.CJK.dll";
                throw new WireException(WireError.Unsupported, 0, $"code page {PageNumbers[index]} is missing: {advice}");
            }
        }

        /// <summary>
        /// Whether a code page turns each into the other. Its exception fallbacks are not enough:
        /// Mono drops or replaces bad bytes, and writes some characters as others that look alike.
        /// </summary>
        public static bool AreTheSame(string text, ReadOnlySpan<byte> bytes, WireEncoding encoding)
        {
            Encoding page = CodePage(encoding);
            char[] units = ArrayPool<char>.Shared.Rent(page.GetMaxCharCount(bytes.Length));
            byte[] written = ArrayPool<byte>.Shared.Rent(page.GetMaxByteCount(text.Length));
            try
            {
                return bytes.SequenceEqual(written.AsSpan(0, page.GetBytes(text, 0, text.Length, written, 0)))
                    && text.AsSpan().SequenceEqual(units.AsSpan(0, page.GetChars(written, 0, bytes.Length, units, 0)));
            }
            catch (ArgumentException)
            {
                return false;
            }
            finally
            {
                ArrayPool<char>.Shared.Return(units);
                ArrayPool<byte>.Shared.Return(written);
            }
        }

        public static int Length(string text, WireEncoding encoding)
        {
            if (encoding == WireEncoding.Latin1)
            {
                return text.Length;
            }
            if (encoding == WireEncoding.Java)
            {
                long length = 0;
                foreach (char unit in text)
                {
                    length += JavaSize(unit);
                }
                return WireSizes.ToInt32(length);
            }
            try
            {
                return CodePage(encoding).GetByteCount(text);
            }
            catch (EncoderFallbackException)
            {
                throw new WireException(WireError.InvalidText, 0, $"{encoding} cannot hold the text");
            }
        }

        /// <summary>Writes Latin-1 or Java's text, and returns the number of bytes, or -1 if it cannot hold the text.</summary>
        public static int Encode(string text, WireEncoding encoding, Span<byte> output)
        {
            int size = 0;
            for (int at = 0; at < text.Length; at++)
            {
                char unit = text[at];
                if (encoding == WireEncoding.Latin1 ? unit > 0xFF : IsLoneSurrogate(text.AsSpan(), at))
                {
                    return -1;
                }
                int more = encoding == WireEncoding.Latin1 ? 0 : JavaSize(unit) - 1;
                output[size++] = (byte)((more == 0 ? 0 : more == 1 ? 0xC0 : 0xE0) | unit >> 6 * more);
                while (more-- > 0)
                {
                    output[size++] = (byte)(0x80 | unit >> 6 * more & 0x3F);
                }
            }
            return size;
        }

        /// <summary>Reads Latin-1 or Java's text, and returns the number of units, or -1 if it is malformed.</summary>
        public static int Decode(ReadOnlySpan<byte> bytes, WireEncoding encoding, char[] units)
        {
            int count = 0;
            for (int at = 0; at < bytes.Length;)
            {
                int unit = bytes[at++];
                if (encoding == WireEncoding.Java)
                {
                    int more = unit >> 5 == 6 ? 1 : unit >> 4 == 14 ? 2 : 0;
                    if (more > bytes.Length - at || (more == 0 && unit >= 0x80))
                    {
                        return -1;
                    }
                    unit &= 0x7F >> more;
                    for (int end = at + more; at < end; at++)
                    {
                        if (bytes[at] >> 6 != 2)
                        {
                            return -1;
                        }
                        unit = (unit << 6 | bytes[at] & 0x3F) & 0xFFFF;
                    }
                    if (JavaSize((char)unit) != more + 1)
                    {
                        return -1;
                    }
                }
                units[count++] = (char)unit;
            }
            for (int at = 0; at < count; at++)
            {
                if (IsLoneSurrogate(new ReadOnlySpan<char>(units, 0, count), at))
                {
                    return -1;
                }
            }
            return count;
        }

        // Java writes each UTF-16 unit as UTF-8 would write that number, but NUL as two bytes.
        private static int JavaSize(char unit) => unit >= 0x800 ? 3 : unit >= 0x80 || unit == 0 ? 2 : 1;

        private static bool IsLoneSurrogate(ReadOnlySpan<char> text, int at)
        {
            return char.IsHighSurrogate(text[at]) ? at + 1 == text.Length || !char.IsLowSurrogate(text[at + 1])
                : char.IsLowSurrogate(text[at]) && (at == 0 || !char.IsHighSurrogate(text[at - 1]));
        }
    }
}
