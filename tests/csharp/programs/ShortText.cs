using System.Text;
using WireCore;

// The quick decoder gives the runtime's text for every sequence of up to three bytes, or leaves it to the runtime.
static class ShortText
{
    static void Main()
    {
        int decoded = 0, wrong = 0;
        for (int size = 1; size <= 3; size++)
        {
            var bytes = new byte[size];
            for (int all = 0; all < 1 << 8 * size; all++)
            {
                for (int at = 0; at < size; at++)
                {
                    bytes[at] = (byte)(all >> 8 * at & 0xFF);
                }
                string text = WireShortText.Decode(bytes);
                decoded += text == null ? 0 : 1;
                wrong += text == null || text == Encoding.UTF8.GetString(bytes) ? 0 : 1;
            }
        }
        Check.Equal(wrong, 0);
        // UTF-8 has 128 characters of one byte, 1,920 of two and 61,440 of three.
        Check.Equal(decoded, 128 + (128 * 128 + 1920) + (128 * 128 * 128 + 2 * 128 * 1920 + 61440));
        Check.Report();
    }
}
