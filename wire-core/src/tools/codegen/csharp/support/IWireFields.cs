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
}
