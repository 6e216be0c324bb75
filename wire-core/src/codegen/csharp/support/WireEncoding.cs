namespace WireCore
{
    using System.Text;

    public enum WireEncoding
    {
        Utf8,
        Utf16,
        Utf16BigEndian,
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

        public static int UnitSize(this WireEncoding encoding) => encoding == WireEncoding.Utf8 ? 1 : 2;

        /// <summary>The bytes of the text alone, if it is well formed.</summary>
        public static int Length(this WireEncoding encoding, string text)
        {
            if (encoding != WireEncoding.Utf8)
            {
                return 2 * text.Length;
            }
            long length = text.Length;
            foreach (char unit in text)
            {
                if (unit >= 0x80)
                {
                    // Each half of a pair stands for two of its four bytes.
                    length += unit < 0x800 || (unit & 0xF800) == 0xD800 ? 1 : 2;
                }
            }
            return WireSizes.ToInt32(length);
        }

        public static bool IsAscii(string text) => WireEncoding.Utf8.Length(text) == text.Length;
    }
}
