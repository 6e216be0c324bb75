using System;
using System.Text;
using WireCore;

static class CodePages
{
    static void Main()
    {
        // The provider is not in netstandard2.1, and Mono does not need it.
        Type provider = Type.GetType("System.Text.CodePagesEncodingProvider, System.Text.Encoding.CodePages");
        if (provider != null)
        {
            Encoding.RegisterProvider((EncodingProvider)provider.GetProperty("Instance").GetValue(null));
        }
        var pages = new Pages { gbk = "a中", korean = "한똠", japanese = "あｱ", big5 = "中" };
        Check.Bytes(pages.ToBytes(), "03 61D6D0 04 C7D18C63 03 82A0B1 02 A4A4");
        var read = new Pages();
        read.ReadFrom(pages.ToBytes());
        Check.Equal(read.gbk + read.korean + read.japanese + read.big5, "a中한똠あｱ中");

        Check.Refuses(WireError.InvalidText, () => new Pages { gbk = "한" }.ToBytes());
        Check.Refuses(WireError.InvalidText, () => new Pages { korean = "😀" }.ToBytes());
        Check.Refuses(WireError.InvalidText, () => new Pages { japanese = "¥" }.ToBytes());
        Check.Refuses(WireError.InvalidText, () => new Pages { big5 = "한" }.WriteTo(new byte[64]));
        Check.Refuses(WireError.InvalidText, () => read.ReadFrom(new byte[] { 1, 0xD6, 0, 0, 0 }));
        Check.Refuses(WireError.InvalidText, () => read.ReadFrom(new byte[] { 2, 0x82, 0x20, 0, 0, 0 }));
        Check.Report();
    }
}
