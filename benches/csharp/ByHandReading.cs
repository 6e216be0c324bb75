using System;
using System.Text;

// The usual style: BitConverter at a moving index, and a new object for everything. It checks nothing.
static class ByHandReading
{
    const int Header = 8;

    static short Short(byte[] bytes, ref int index)
    {
        short value = BitConverter.ToInt16(bytes, index);
        index += 2;
        return value;
    }

    static int Int(byte[] bytes, ref int index)
    {
        int value = BitConverter.ToInt32(bytes, index);
        index += 4;
        return value;
    }

    static long Long(byte[] bytes, ref int index)
    {
        long value = BitConverter.ToInt64(bytes, index);
        index += 8;
        return value;
    }

    static float Float(byte[] bytes, ref int index)
    {
        float value = BitConverter.ToSingle(bytes, index);
        index += 4;
        return value;
    }

    static bool Bool(byte[] bytes, ref int index) => BitConverter.ToBoolean(bytes, index++);

    static string Text(byte[] bytes, ref int index)
    {
        int length = Int(bytes, ref index);
        string value = Encoding.UTF8.GetString(bytes, index, length);
        index += length;
        return value;
    }

    // The generated classes make their nested objects and lists themselves, so this fills those.
    static void Fill(Vector vector, byte[] bytes, ref int index)
    {
        vector.x = Float(bytes, ref index);
        vector.y = Float(bytes, ref index);
        vector.z = Float(bytes, ref index);
    }

    public static Movement Movement(byte[] bytes)
    {
        int index = Header;
        var movement = new Movement { id = Int(bytes, ref index) };
        Fill(movement.position, bytes, ref index);
        movement.heading = Float(bytes, ref index);
        movement.running = Bool(bytes, ref index);
        return movement;
    }

    public static Player Player(byte[] bytes)
    {
        int index = Header;
        var player = new Player { id = Long(bytes, ref index), name = Text(bytes, ref index) };
        player.scores = new int[Short(bytes, ref index)];
        for (int i = 0; i < player.scores.Length; i++)
        {
            player.scores[i] = Int(bytes, ref index);
        }
        for (int left = Short(bytes, ref index); left > 0; left--)
        {
            player.items.Add(new Item { id = Int(bytes, ref index), count = Short(bytes, ref index) });
        }
        for (int left = Short(bytes, ref index); left > 0; left--)
        {
            player.titles.Add(Int(bytes, ref index), Text(bytes, ref index));
        }
        return player;
    }

    public static Snapshot Snapshot(byte[] bytes)
    {
        int index = Header;
        var snapshot = new Snapshot();
        for (int left = Short(bytes, ref index); left > 0; left--)
        {
            var entity = new Entity { id = Int(bytes, ref index) };
            Fill(entity.position, bytes, ref index);
            entity.health = Short(bytes, ref index);
            entity.visible = Bool(bytes, ref index);
            snapshot.entities.Add(entity);
        }
        return snapshot;
    }

    public static Chat Chat(byte[] bytes)
    {
        int index = Header;
        var chat = new Chat();
        for (int left = Short(bytes, ref index); left > 0; left--)
        {
            chat.lines.Add(new Line { sender = Long(bytes, ref index), text = Text(bytes, ref index) });
        }
        return chat;
    }
}
