namespace WireCore
{
    using System;

    /// <summary>Puts U+FFFD in place of invalid text as .NET does. Mono's own decoder has other rules.</summary>
    internal static class WireLossyText
    {
        private const char Replacement = '\uFFFD';

        /// <summary>Returns the number of units.</summary>
        public static int Decode(ReadOnlySpan<byte> bytes, WireEncoding encoding, char[] units)
        {
            return encoding == WireEncoding.Utf8Lossy ? Utf8(bytes, units) : Utf16(bytes, encoding == WireEncoding.Utf16Lossy ? 1 : 0, units);
        }

        private static int Utf8(ReadOnlySpan<byte> bytes, char[] units)
        {
            int count = 0;
            for (int at = 0; at < bytes.Length;)
            {
                int lead = bytes[at++];
                if (lead < 0xC2 || lead > 0xF4)
                {
                    units[count++] = lead < 0x80 ? (char)lead : Replacement;
                    continue;
                }
                // One replacement stands for as many bytes as could still start a character.
                int missing = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
                int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
                int high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
                int code = lead & 0x3F >> missing;
                for (; missing > 0 && at < bytes.Length && bytes[at] >= low && bytes[at] <= high; missing--)
                {
                    code = code << 6 | bytes[at++] & 0x3F;
                    low = 0x80;
                    high = 0xBF;
                }
                if (missing == 0 && code > 0xFFFF)
                {
                    units[count++] = (char)(0xD800 + (code - 0x10000 >> 10));
                    code = 0xDC00 + (code & 0x3FF);
                }
                units[count++] = missing == 0 ? (char)code : Replacement;
            }
            return count;
        }

        /// <summary><c>high</c> is the place of the high byte in each unit.</summary>
        private static int Utf16(ReadOnlySpan<byte> bytes, int high, char[] units)
        {
            int count = bytes.Length / 2;
            for (int at = 0; at < count; at++)
            {
                units[at] = (char)(bytes[2 * at + high] << 8 | bytes[2 * at + 1 - high]);
            }
            for (int at = 0; at < count; at++)
            {
                if (WireNarrowText.IsLoneSurrogate(new ReadOnlySpan<char>(units, 0, count), at))
                {
                    units[at] = Replacement;
                }
            }
            if (bytes.Length % 2 == 1)
            {
                units[count++] = Replacement;
            }
            return count;
        }
    }
}
