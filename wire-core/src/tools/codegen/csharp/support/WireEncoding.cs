namespace WireCore
{
    using System.Text;

    public enum WireEncoding
    {
        Utf8,
        Utf16,
        Utf16BigEndian,

        // These three are only for reading.
        Utf16Lossy,
        Utf16BigEndianLossy,
        Utf8Lossy,

        Latin1,
        Windows1252,
        Ascii,
        Java,
        Gbk,
        EucKr,
        ShiftJis,
        Big5,
    }

    internal static class WireEncodings
    {
        // Unlike the shared instances, these throw for malformed text.
        private static readonly Encoding Utf8 = new UTF8Encoding(false, true);
        private static readonly Encoding Utf16 = new UnicodeEncoding(false, false, true);
        private static readonly Encoding Utf16BigEndian = new UnicodeEncoding(true, false, true);

        public static Encoding Strict(this WireEncoding encoding)
        {
            return encoding == WireEncoding.Utf8 ? Utf8 : encoding == WireEncoding.Utf16 ? Utf16 : Utf16BigEndian;
        }

        /// <summary>The encoding that writes U+FFFD for a lone surrogate.</summary>
        public static Encoding Replacing(this WireEncoding encoding)
        {
            return encoding == WireEncoding.Utf8 ? Encoding.UTF8 : encoding == WireEncoding.Utf16 ? Encoding.Unicode : Encoding.BigEndianUnicode;
        }

        public static int UnitSize(this WireEncoding encoding) => encoding == WireEncoding.Utf8 || encoding >= WireEncoding.Utf8Lossy ? 1 : 2;

        /// <summary>Whether .NET has no class for it that can be trusted. A Unity build may be stripped of Latin-1.</summary>
        public static bool IsByHand(this WireEncoding encoding) => encoding >= WireEncoding.Utf16Lossy;

        public static bool IsCodePage(this WireEncoding encoding) => encoding >= WireEncoding.Gbk;

        /// <summary>The bytes of the text alone. A lone surrogate counts as U+FFFD.</summary>
        public static int Length(this WireEncoding encoding, string text)
        {
            if (encoding != WireEncoding.Utf8)
            {
                return encoding >= WireEncoding.Latin1 ? WireNarrowText.Length(text, encoding) : 2 * text.Length;
            }
            long length = text.Length;
            for (int at = 0; at < text.Length; at++)
            {
                char unit = text[at];
                if (unit >= 0x80)
                {
                    // The first half of a pair takes three bytes, and so the second takes one.
                    bool endsPair = (unit & 0xFC00) == 0xDC00 && at > 0 && (text[at - 1] & 0xFC00) == 0xD800;
                    length += endsPair ? 0 : unit < 0x800 ? 1 : 2;
                }
            }
            return WireSizes.ToInt32(length);
        }

        public static bool IsAscii(string text) => WireEncoding.Utf8.Length(text) == text.Length;
    }
}
