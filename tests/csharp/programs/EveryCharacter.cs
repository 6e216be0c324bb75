using System;
using System.Text;
using WireCore;

// Prints the field, the character and the bytes, for each character that is written and read back.
static class EveryCharacter
{
    static void Main()
    {
        PageProvider.Register();
        var lines = new StringBuilder();
        var pages = new[] { WireEncoding.Gbk, WireEncoding.EucKr, WireEncoding.ShiftJis, WireEncoding.Big5 };
        var read = new Pages();
        for (int field = 0; field < pages.Length; field++)
        {
            for (int unit = 0; unit <= 0xFFFF; unit++)
            {
                var texts = new[] { "", "", "", "" };
                texts[field] = ((char)unit).ToString();
                // An exception for each character that is refused would take long.
                if (WireCodePage.Of(pages[field]).Encode(texts[field], new byte[2]) < 0)
                {
                    continue;
                }
                byte[] bytes = new Pages { gbk = texts[0], korean = texts[1], japanese = texts[2], big5 = texts[3] }.ToBytes();
                read.ReadFrom(bytes);
                if (read.gbk + read.korean + read.japanese + read.big5 == texts[field])
                {
                    lines.Append($"{field} {unit} {BitConverter.ToString(bytes).Replace("-", "")}\n");
                }
            }
        }
        Console.Write(lines);
    }
}
