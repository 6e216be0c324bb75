using System.Collections.Generic;

public class Item : BaseData
{
    public int itemId; public short amount; public string label;
    public override int GetBytesNum() => 4 + 2 + SizeOf(label);
    public override byte[] Writing()
    {
        int index = 0; byte[] bytes = new byte[GetBytesNum()];
        WriteInt(bytes, itemId, ref index); WriteShort(bytes, amount, ref index); WriteString(bytes, label, ref index);
        return bytes;
    }
    public override int Reading(byte[] bytes, int begin = 0)
    {
        int index = begin;
        itemId = ReadInt(bytes, ref index); amount = ReadShort(bytes, ref index); label = ReadString(bytes, ref index);
        return index - begin;
    }
}

public class HeartMsg : BaseMsg
{
    public override int GetID() => 999;
    public override int GetBytesNum() => 8;
    public override byte[] Writing() { int index = 0; return Begin(ref index); }
}

public class LoginMsg : BaseMsg
{
    public const int ID = 1001;
    public string account; public int version;
    public override int GetID() => ID;
    public override int GetBytesNum() => 8 + SizeOf(account) + 4 + 4; // the last 4 are kept for a region code
    public override byte[] Writing()
    {
        int index = 0; byte[] bytes = Begin(ref index);
        WriteString(bytes, account, ref index); WriteInt(bytes, version, ref index);
        return bytes;
    }
}

public class BagMsg : BaseMsg
{
    public const int ID = 1002;
    public int gold; public List<Item> items = new List<Item>();
    public override int GetID() { return ID; }
    public override int GetBytesNum()
    {
        int num = 8 + 4 + 2;
        foreach (Item item in items) num += item.GetBytesNum();
        return num;
    }
    public override byte[] Writing()
    {
        int index = 0; byte[] bytes = Begin(ref index);
        WriteInt(bytes, gold, ref index);
        WriteShort(bytes, (short)items.Count, ref index);
        for (int i = 0; i < items.Count; i++) WriteData(bytes, items[i], ref index);
        return bytes;
    }
    public override int Reading(byte[] bytes, int begin = 0)
    {
        int index = begin;
        gold = ReadInt(bytes, ref index);
        short count = ReadShort(bytes, ref index);
        for (int i = 0; i < count; i++) items.Add(ReadData<Item>(bytes, ref index));
        return index - begin;
    }
}

public enum KickReason { Idle = 1, Cheating, Maintenance = 10 }

public class KickMsg : BaseMsg
{
    public KickReason reason; public string note;
    public override int GetID() => 1003;
    public override int GetBytesNum() => 8 + 4 + SizeOf(note);
    public override int Reading(byte[] bytes, int begin = 0)
    {
        int index = begin;
        reason = (KickReason)ReadInt(bytes, ref index); note = ReadString(bytes, ref index);
        return index - begin;
    }
}
