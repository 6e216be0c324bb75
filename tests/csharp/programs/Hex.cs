using System.Linq;

static class Hex
{
    public static byte[] Parse(string digits)
    {
        digits = digits.Replace(" ", "");
        var pairs = Enumerable.Range(0, digits.Length / 2).Select(i => digits.Substring(2 * i, 2));
        return pairs.Select(pair => System.Convert.ToByte(pair, 16)).ToArray();
    }

    public static string Of(byte[] bytes) => System.BitConverter.ToString(bytes).Replace("-", "");
}
