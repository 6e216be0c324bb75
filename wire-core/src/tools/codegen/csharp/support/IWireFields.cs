namespace WireCore
{
    using System;

    /// <summary>What each generated class implements. Call it through <see cref="WireCodec"/>.</summary>
    public interface IWireFields
    {
        /// <summary>The bytes that the fields take, if they nest at most <c>depth</c> levels.</summary>
        long SizeFields(int depth);

        void WriteFields(Span<byte> output, ref WireWriter writer);

        void ReadFields(ReadOnlySpan<byte> input, ref WireReader reader);
    }

    /// <summary>Fields with nothing before them.</summary>
    public interface IWireData : IWireFields
    {
    }

    /// <summary>Fields after a tag: one variant of an enum.</summary>
    public interface IWireVariant : IWireFields
    {
        WirePrefix WireTagPrefix { get; }

        long WireId { get; }
    }

    /// <summary>A variant whose tag follows constant bytes.</summary>
    public interface IWireMagic
    {
        /// <summary>One character for each byte.</summary>
        string WireMagic { get; }
    }

    /// <summary>Fields after a frame's header.</summary>
    public interface IWireMessage : IWireFields
    {
        WireHeader WireHeader { get; }

        long WireId { get; }
    }

    /// <summary>A message with <c>sent_by = client</c>. A <see cref="WireConnection"/> cannot listen for it.</summary>
    public interface IWireMessageFromClient : IWireMessage
    {
    }

    /// <summary>A message with <c>sent_by = server</c>. A <see cref="WireConnection"/> cannot send it.</summary>
    public interface IWireMessageFromServer : IWireMessage
    {
    }

    /// <summary>A message whose frame may have more bytes after the last field.</summary>
    public interface IWireExtensible
    {
    }

    /// <summary>The fields of a header. The id and the length that it holds are never written.</summary>
    public interface IWireHeaderData : IWireData
    {
        long SizeWith(long frameId, long frameLength);

        long SizeAfterLength(long frameId);

        void WriteWith(Span<byte> output, ref WireWriter writer, long frameId, long frameLength);

        /// <summary>Returns the position after the length.</summary>
        int ReadHeader(ReadOnlySpan<byte> input, ref WireReader reader, out long frameId, out long frameLength);
    }

    /// <summary>A message that keeps the other fields of its header.</summary>
    public interface IWireHasHeader
    {
        IWireHeaderData HeaderData { get; set; }
    }
}
