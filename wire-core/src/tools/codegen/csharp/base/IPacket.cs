/// <summary>A value that travels in a frame of its own.</summary>
public interface IPacket
{
    /// <summary>The id in the frame's header.</summary>
    ushort Protocol { get; }

    /// <summary>Reads the frame that the segment starts with.</summary>
    void Read(global::System.ArraySegment<byte> segment);

    /// <summary>The whole frame, in a new array.</summary>
    global::System.ArraySegment<byte> Write();
}
