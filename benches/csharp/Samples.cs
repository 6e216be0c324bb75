using System;
using System.Collections.Generic;
using System.Linq;

// Seeded values.
static class Samples
{
    static readonly Random Random = new Random(1);

    public static List<T> Many<T>(int count, Func<T> make) => Enumerable.Range(0, count).Select(_ => make()).ToList();

    public static Movement Movement()
    {
        return new Movement { id = Random.Next(), position = Vector(), heading = Float(), running = Coin() };
    }

    public static Player Player()
    {
        return new Player
        {
            id = Random.Next(),
            name = Text(4, 12, Coin()),
            scores = Many(Random.Next(8), Random.Next).ToArray(),
            items = Many(Random.Next(12), () => new Item { id = Random.Next(), count = (short)Random.Next(99) }),
            titles = Enumerable.Range(0, Random.Next(6)).ToDictionary(key => key, _ => Text(4, 16, Coin())),
        };
    }

    public static Snapshot Snapshot()
    {
        Func<Entity> entity = () => new Entity
        {
            id = Random.Next(), position = Vector(), health = (short)Random.Next(1000), visible = Coin(),
        };
        return new Snapshot { entities = Many(1000, entity) };
    }

    public static Chat Chat()
    {
        return new Chat { lines = Many(200, () => new Line { sender = Random.Next(), text = Text(4, 60, Coin()) }) };
    }

    static bool Coin() => Random.Next(2) == 0;

    static float Float() => (float)Random.NextDouble();

    static Vector Vector() => new Vector { x = Float(), y = Float(), z = Float() };

    static string Text(int shortest, int longest, bool isChinese)
    {
        Func<char> letter = () => (char)(isChinese ? Random.Next(0x4E00, 0x9FA5) : Random.Next('a', 'z'));
        return new string(Many(Random.Next(shortest, longest + 1), letter).ToArray());
    }
}
