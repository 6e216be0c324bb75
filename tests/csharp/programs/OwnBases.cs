using System;

// A project's own base classes, with no more members than the usual generators rely on.
public abstract class BaseData
{
    public abstract int GetBytesNum();
    public abstract byte[] Writing();
    public abstract int Reading(byte[] bytes, int beginIndex = 0);
}

public class BaseMsg : BaseData
{
    public override int GetBytesNum() { throw new NotSupportedException(); }
    public override byte[] Writing() { throw new NotSupportedException(); }
    public override int Reading(byte[] bytes, int beginIndex = 0) { throw new NotSupportedException(); }
    public virtual int GetID() { return 0; }
}

interface IPacket
{
    ushort Protocol { get; }
    void Read(ArraySegment<byte> segment);
    ArraySegment<byte> Write();
}
