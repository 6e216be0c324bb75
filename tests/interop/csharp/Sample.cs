using System.Collections.Generic;
using System.Linq;

// The values that sample.rs also computes.
class Sample
{
    public const int Count = 8, FirstOfRust = 0, FirstOfPeer = 100;
    static readonly string[] Texts = { "", "你好，世界", "안녕하세요", "a😀é𠮷🎮" };

    public int Id;
    public bool Online;
    public short Level;
    public ulong Gold;
    public float Speed;
    public double Latitude;
    public int Class;
    public string Text;
    public List<int> Scores = new List<int>();
    public Dictionary<int, string> Titles = new Dictionary<int, string>();

    public static Sample Numbered(int n)
    {
        return new Sample
        {
            Id = n * -1000003,
            Online = n % 2 == 1,
            Level = (short)(n * 300 - 1000),
            Gold = ulong.MaxValue - (ulong)n,
            Speed = n + 0.25f,
            Latitude = n / -8.0 - 1,
            Class = n % 3 == 0 ? 300 : 1,
            Text = string.Concat(Enumerable.Repeat(Texts[n % 4], 1 + n % 3 * 10)),
            Scores = Enumerable.Range(0, n % 5).Select(i => i * 70000 - n).ToList(),
            Titles = Enumerable.Range(n, n % 4).ToDictionary(key => key, key => Texts[key % 4]),
        };
    }

    public void ExpectNumber(int n)
    {
        Sample other = Numbered(n);
        Program.Expect(
            Id == other.Id && Online == other.Online && Level == other.Level && Gold == other.Gold
                && Speed == other.Speed && Latitude == other.Latitude && Class == other.Class
                && Text == other.Text && Scores.SequenceEqual(other.Scores)
                && Titles.OrderBy(title => title.Key).SequenceEqual(other.Titles.OrderBy(title => title.Key)),
            "the values of sample " + n);
    }
}
