using WireCore;

static class CodePages
{
    static void Main()
    {
        PageProvider.Register();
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
        Check.Refuses(WireError.InvalidText, () => new Pages { big5 = "Ж" }.ToBytes());

        // Mono's encoder is wrong for these.
        var symbols = new Pages { japanese = "￣￥￠￡∪∩￢∠⊥≡≒√∵∫" };
        Check.Bytes(symbols.ToBytes(), "00 00 1C 8150 818F 8191 8192 81BE 81BF 81CA 81DA 81DB 81DF 81E0 81E3 81E6 81E7 00");
        read.ReadFrom(symbols.ToBytes());
        Check.Equal(read.japanese, symbols.japanese);

        // What the runtime's own encoder writes is read, even if Wire would not write it.
        if (System.Type.GetType("Mono.Runtime") == null)
        {
            read.ReadFrom(new byte[] { 0, 0, 0, 2, 0xFA, 0x40 });
            Check.Equal(read.big5, "\uE000");
        }
        else
        {
            read.ReadFrom(new byte[] { 0, 0, 2, 0x87, 0x95, 0 });
            Check.Equal(read.japanese, "√");
        }
        Check.Report();
    }
}
