namespace WireCore
{
    using System;

    /// <summary>Decodes short UTF-8 in one pass. <c>GetString</c> needs two, and is slow to start.</summary>
    internal static class WireShortText
    {
        private const int MostBytes = 256;

        [ThreadStatic]
        private static char[] scratch;

        /// <summary>Returns null for text that is long or invalid, or has a character above U+FFFF.</summary>
        public static string Decode(ReadOnlySpan<byte> bytes)
        {
            if (bytes.Length > MostBytes)
            {
                return null;
            }
            char[] units = scratch ?? (scratch = new char[MostBytes]);
            int count = 0;
            for (int at = 0; at < bytes.Length; count++)
            {
                int code = bytes[at++];
                if (code >= 0xE0 && at + 1 < bytes.Length)
                {
                    // Each is below 0x40 just if its byte can follow a first one.
                    int second = bytes[at] ^ 0x80, third = bytes[at + 1] ^ 0x80;
                    code = (code - 0xE0) << 12 | second << 6 | third;
                    if ((second | third) >= 0x40 || code < 0x800 || code > 0xFFFF || (code & 0xF800) == 0xD800)
                    {
                        return null;
                    }
                    at += 2;
                }
                else if (code >= 0x80)
                {
                    int second = at < bytes.Length ? bytes[at++] ^ 0x80 : 0x40;
                    if (second >= 0x40 || code < 0xC2 || code >= 0xE0)
                    {
                        return null;
                    }
                    code = (code - 0xC0) << 6 | second;
                }
                units[count] = (char)code;
            }
            return new string(units, 0, count);
        }
    }
}
