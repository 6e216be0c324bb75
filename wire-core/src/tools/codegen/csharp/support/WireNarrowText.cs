namespace WireCore
{
    using System;

    /// <summary>ASCII, Latin-1, Java's modified UTF-8, and the code pages.</summary>
    internal static class WireNarrowText
    {
        /// <summary>The characters of Windows-1252 from 0x80 on, where it differs from Latin-1.</summary>
        private const string WindowsSigns = "\u20AC\u0081\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\u008D\u017D\u008F"
            + "\u0090\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\u009D\u017E\u0178";

        public static int Length(string text, WireEncoding encoding)
        {
            if (encoding < WireEncoding.Java)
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
            return WireCodePage.Of(encoding).Length(text);
        }

        /// <summary>Returns the number of bytes, or -1 if the encoding cannot hold the text.</summary>
        public static int Encode(string text, WireEncoding encoding, Span<byte> output)
        {
            if (encoding.IsCodePage())
            {
                return WireCodePage.Of(encoding).Encode(text, output);
            }
            int size = 0;
            for (int at = 0; at < text.Length; at++)
            {
                char unit = encoding == WireEncoding.Windows1252 ? ToWindows(text[at]) : text[at];
                if (encoding == WireEncoding.Java ? IsLoneSurrogate(text.AsSpan(), at) : unit > (encoding == WireEncoding.Ascii ? 0x7F : 0xFF))
                {
                    return -1;
                }
                int more = encoding == WireEncoding.Java ? JavaSize(unit) - 1 : 0;
                output[size++] = (byte)((more == 0 ? 0 : more == 1 ? 0xC0 : 0xE0) | unit >> 6 * more);
                while (more-- > 0)
                {
                    output[size++] = (byte)(0x80 | unit >> 6 * more & 0x3F);
                }
            }
            return size;
        }

        /// <summary>Returns the number of units, or -1 if the bytes are malformed.</summary>
        public static int Decode(ReadOnlySpan<byte> bytes, WireEncoding encoding, char[] units)
        {
            if (encoding.IsCodePage())
            {
                return WireCodePage.Of(encoding).Decode(bytes, units);
            }
            int count = 0;
            for (int at = 0; at < bytes.Length;)
            {
                int unit = bytes[at++];
                if (encoding == WireEncoding.Ascii && unit > 0x7F)
                {
                    return -1;
                }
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
                units[count++] = encoding == WireEncoding.Windows1252 && IsWindowsSign(unit) ? WindowsSigns[unit - 0x80] : (char)unit;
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

        private static bool IsWindowsSign(int code) => code >= 0x80 && code < 0x80 + WindowsSigns.Length;

        /// <summary>The byte of a character, or a higher number if it has none.</summary>
        private static char ToWindows(char unit)
        {
            if (unit <= 0xFF && !IsWindowsSign(unit))
            {
                return unit;
            }
            int at = WindowsSigns.IndexOf(unit);
            return at < 0 ? char.MaxValue : (char)(0x80 + at);
        }

        // Java writes each UTF-16 unit as UTF-8 would write that number, but NUL as two bytes.
        private static int JavaSize(char unit) => unit >= 0x800 ? 3 : unit >= 0x80 || unit == 0 ? 2 : 1;

        public static bool IsLoneSurrogate(ReadOnlySpan<char> text, int at)
        {
            return char.IsHighSurrogate(text[at]) ? at + 1 == text.Length || !char.IsLowSurrogate(text[at + 1])
                : char.IsLowSurrogate(text[at]) && (at == 0 || !char.IsHighSurrogate(text[at - 1]));
        }
    }
}
