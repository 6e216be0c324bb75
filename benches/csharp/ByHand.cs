using System;
using System.Text;

// The usual style: size an object, allocate its array, and copy each field's own array into that.
// It works on the generated classes' fields, so that both sides walk the same memory.
static class ByHand
{
    const int Header = 8;

    static int Size(string text) => 4 + Encoding.UTF8.GetByteCount(text);

    static void Put(byte[] part, byte[] bytes, ref int index)
    {
        part.CopyTo(bytes, index);
        index += part.Length;
    }

    static void Put(string text, byte[] bytes, ref int index)
    {
        byte[] encoded = Encoding.UTF8.GetBytes(text);
        Put(BitConverter.GetBytes(encoded.Length), bytes, ref index);
        Put(encoded, bytes, ref index);
    }

    static byte[] Frame(int id, int bodySize, out int index)
    {
        var bytes = new byte[Header + bodySize];
        index = 0;
        Put(BitConverter.GetBytes(id), bytes, ref index);
        Put(BitConverter.GetBytes(bodySize), bytes, ref index);
        return bytes;
    }

    static byte[] Writing(Vector vector)
    {
        var bytes = new byte[12];
        int index = 0;
        Put(BitConverter.GetBytes(vector.x), bytes, ref index);
        Put(BitConverter.GetBytes(vector.y), bytes, ref index);
        Put(BitConverter.GetBytes(vector.z), bytes, ref index);
        return bytes;
    }

    static byte[] Writing(Item item)
    {
        var bytes = new byte[6];
        int index = 0;
        Put(BitConverter.GetBytes(item.id), bytes, ref index);
        Put(BitConverter.GetBytes(item.count), bytes, ref index);
        return bytes;
    }

    static byte[] Writing(Entity entity)
    {
        var bytes = new byte[19];
        int index = 0;
        Put(BitConverter.GetBytes(entity.id), bytes, ref index);
        Put(Writing(entity.position), bytes, ref index);
        Put(BitConverter.GetBytes(entity.health), bytes, ref index);
        Put(BitConverter.GetBytes(entity.visible), bytes, ref index);
        return bytes;
    }

    static byte[] Writing(Line line)
    {
        var bytes = new byte[8 + Size(line.text)];
        int index = 0;
        Put(BitConverter.GetBytes(line.sender), bytes, ref index);
        Put(line.text, bytes, ref index);
        return bytes;
    }

    public static byte[] Writing(Movement movement)
    {
        int index;
        byte[] bytes = Frame(1, 21, out index);
        Put(BitConverter.GetBytes(movement.id), bytes, ref index);
        Put(Writing(movement.position), bytes, ref index);
        Put(BitConverter.GetBytes(movement.heading), bytes, ref index);
        Put(BitConverter.GetBytes(movement.running), bytes, ref index);
        return bytes;
    }

    public static byte[] Writing(Player player)
    {
        int size = 8 + Size(player.name) + 2 + 4 * player.scores.Length + 2 + 6 * player.items.Count + 2;
        foreach (var title in player.titles)
        {
            size += 4 + Size(title.Value);
        }
        int index;
        byte[] bytes = Frame(2, size, out index);
        Put(BitConverter.GetBytes(player.id), bytes, ref index);
        Put(player.name, bytes, ref index);
        Put(BitConverter.GetBytes((short)player.scores.Length), bytes, ref index);
        foreach (int score in player.scores)
        {
            Put(BitConverter.GetBytes(score), bytes, ref index);
        }
        Put(BitConverter.GetBytes((short)player.items.Count), bytes, ref index);
        foreach (Item item in player.items)
        {
            Put(Writing(item), bytes, ref index);
        }
        Put(BitConverter.GetBytes((short)player.titles.Count), bytes, ref index);
        foreach (var title in player.titles)
        {
            Put(BitConverter.GetBytes(title.Key), bytes, ref index);
            Put(title.Value, bytes, ref index);
        }
        return bytes;
    }

    public static byte[] Writing(Snapshot snapshot)
    {
        int index;
        byte[] bytes = Frame(3, 2 + 19 * snapshot.entities.Count, out index);
        Put(BitConverter.GetBytes((short)snapshot.entities.Count), bytes, ref index);
        foreach (Entity entity in snapshot.entities)
        {
            Put(Writing(entity), bytes, ref index);
        }
        return bytes;
    }

    public static byte[] Writing(Chat chat)
    {
        int size = 2;
        foreach (Line line in chat.lines)
        {
            size += 8 + Size(line.text);
        }
        int index;
        byte[] bytes = Frame(4, size, out index);
        Put(BitConverter.GetBytes((short)chat.lines.Count), bytes, ref index);
        foreach (Line line in chat.lines)
        {
            Put(Writing(line), bytes, ref index);
        }
        return bytes;
    }
}
