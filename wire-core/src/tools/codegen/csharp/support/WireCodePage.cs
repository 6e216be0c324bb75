namespace WireCore
{
    using System;
    using System.Text;

    /// <summary>
    /// A Windows code page. It asks the runtime about each character once, and checks the answer:
    /// Mono drops or replaces bad bytes, and writes some characters as others that look alike.
    /// A code is one byte, or two with the first in the high half.
    /// </summary>
    internal sealed class WireCodePage
    {
        private static readonly int[] Numbers = { 936, 949, 932, 950 };
        private static readonly WireCodePage[] Pages = new WireCodePage[Numbers.Length];

        // For each page, the characters that Mono has wrong, each followed by its code.
        private static readonly string[] Corrections =
        {
            "\u20AC\u0080",
            "",
            "\uFFE3\u8150\uFFE5\u818F\uFFE0\u8191\uFFE1\u8192\uFFE2\u81CA\u222A\u81BE\u2229\u81BF"
                + "\u2220\u81DA\u22A5\u81DB\u2261\u81DF\u2252\u81E0\u221A\u81E3\u2235\u81E6\u222B\u81E7"
                + "\u2170\uFA40\u2171\uFA41\u2172\uFA42\u2173\uFA43\u2174\uFA44\u2175\uFA45\u2176\uFA46"
                + "\u2177\uFA47\u2178\uFA48\u2179\uFA49\uFF07\uFA56\uFF02\uFA57\u0080\u0080",
            "\u256D\uA27E\u256E\uA2A1\u2570\uA2A2\u256F\uA2A3",
        };

        // The two marks in the tables. Neither is a code or a character above ASCII.
        private const char NotAsked = '\0';
        private const char None = '\uFFFF';

        private readonly WireEncoding encoding;
        private readonly Encoding runtime;
        // Threads that fill in an entry at the same time give it the same value.
        private readonly char[] codes = new char[0x10000];
        private readonly char[] characters = new char[0x10000];

        private WireCodePage(WireEncoding encoding, int index)
        {
            this.encoding = encoding;
            runtime = Encoding.GetEncoding(Numbers[index], new EncoderReplacementFallback(""), new DecoderReplacementFallback("?"));
            string pairs = Corrections[index];
            for (int at = 0; at < pairs.Length; at += 2)
            {
                codes[pairs[at]] = pairs[at + 1];
                characters[pairs[at + 1]] = pairs[at];
            }
        }

        public static WireCodePage Of(WireEncoding encoding)
        {
            int index = encoding - WireEncoding.Gbk;
            try
            {
                return Pages[index] ?? (Pages[index] = new WireCodePage(encoding, index));
            }
            catch (Exception error) when (error is NotSupportedException || error is ArgumentException)
            {
                string advice = "on .NET, register CodePagesEncodingProvider.Instance; in Unity, add I18N.dll and I18N.CJK.dll";
                throw new WireException(WireError.Unsupported, 0, $"code page {Numbers[index]} is missing: {advice}");
            }
        }

        public int Length(string text)
        {
            long length = 0;
            foreach (char unit in text)
            {
                char code = CodeOf(unit);
                if (code == None)
                {
                    throw new WireException(WireError.InvalidText, 0, $"{encoding} cannot hold U+{(int)unit:X4}");
                }
                length += code > 0xFF ? 2 : 1;
            }
            return WireSizes.ToInt32(length);
        }

        /// <summary>Returns the number of bytes, or -1 if the page cannot hold the text.</summary>
        public int Encode(string text, Span<byte> output)
        {
            int size = 0;
            foreach (char unit in text)
            {
                char code = CodeOf(unit);
                if (code == None)
                {
                    return -1;
                }
                if (code > 0xFF)
                {
                    output[size++] = (byte)(code >> 8);
                }
                output[size++] = (byte)(code & 0xFF);
            }
            return size;
        }

        /// <summary>Returns the number of units, or -1 if the bytes are malformed.</summary>
        public int Decode(ReadOnlySpan<byte> bytes, char[] units)
        {
            int count = 0;
            for (int at = 0; at < bytes.Length; at++)
            {
                char unit = CharacterOf(bytes[at]);
                if (unit == None && at + 1 < bytes.Length)
                {
                    unit = CharacterOf(bytes[at] << 8 | bytes[++at]);
                }
                if (unit == None)
                {
                    return -1;
                }
                units[count++] = unit;
            }
            return count;
        }

        private char CodeOf(char unit)
        {
            if (unit >= 0x80 && codes[unit] == NotAsked)
            {
                char code = AskCode(unit);
                codes[unit] = code != None && !RustReadsAnother(unit) && AskCharacter(code) == unit ? code : None;
            }
            return unit < 0x80 ? unit : codes[unit];
        }

        private char CharacterOf(int code)
        {
            if (code >= 0x80 && characters[code] == NotAsked)
            {
                char unit = AskCharacter(code);
                characters[code] = unit != None && AskCode(unit) == code ? unit : None;
            }
            return code < 0x80 ? (char)code : characters[code];
        }

        /// <summary>Whether Rust's tables have another character at the code of this one, or none.</summary>
        private bool RustReadsAnother(char unit)
        {
            if (unit == 0x80 || unit == 0xFF)
            {
                return true;
            }
            if (encoding != WireEncoding.Gbk)
            {
                return (unit >= 0xE000 && unit <= 0xF8FF) || (encoding == WireEncoding.Big5 && unit == 0x2593);
            }
            bool isShared = (unit >= 0xE816 && unit <= 0xE818) || unit == 0xE831 || unit == 0xE83B || unit == 0xE855;
            return unit == 0xE5E5 || unit == 0xE76C || (unit >= 0xE78D && unit <= 0xE796) || unit == 0xE7C7 || unit == 0xE7C8
                || (unit >= 0xE7E7 && unit <= 0xE7F3) || (unit >= 0xE815 && unit <= 0xF8FF && !isShared);
        }

        private char AskCode(char unit)
        {
            byte[] bytes = runtime.GetBytes(new[] { unit });
            int code = bytes.Length == 1 ? bytes[0] : bytes.Length == 2 ? bytes[0] << 8 | bytes[1] : 0;
            return code >= 0x80 ? (char)code : None;
        }

        private char AskCharacter(int code)
        {
            try
            {
                char[] units = runtime.GetChars(code > 0xFF ? new[] { (byte)(code >> 8), (byte)(code & 0xFF) } : new[] { (byte)code });
                return units.Length == 1 && units[0] >= 0x80 ? units[0] : None;
            }
            catch (IndexOutOfRangeException)
            {
                // Mono's table of page 932 is too short.
                return None;
            }
        }
    }
}
