namespace WireCore
{
    using System;

    /// <summary>What went wrong. The names are those of <c>ErrorKind</c> in Rust.</summary>
    public enum WireError
    {
        UnexpectedEnd,
        TrailingBytes,
        InvalidBool,
        InvalidChar,
        InvalidText,
        InvalidLength,
        TooLong,
        UnknownTag,
        UnknownId,
        DuplicateKey,
        DepthLimit,
        MemoryLimit,
        BufferTooSmall,
        Unsupported,
        Invalid,
        InvalidHeader,
        FrameTooLarge,
        InvalidInteger,
        InvalidMagic,
    }

    /// <summary>Input that cannot be read, or a value that cannot be written.</summary>
    public sealed class WireException : Exception
    {
        private readonly string reason;

        internal WireException(WireError kind, int offset, string reason, bool isFatal = false)
        {
            this.reason = reason;
            Kind = kind;
            Offset = offset;
            IsFatal = isFatal;
        }

        public WireError Kind { get; }

        /// <summary>How far into the input or output the fault was found.</summary>
        public int Offset { get; }

        /// <summary>The way to the bad field, such as <c>Join.items[3].kind</c>. It is empty if that is not known.</summary>
        public string Path { get; internal set; } = "";

        public override string Message => $"{Kind}{(Path == "" ? "" : " in ")}{Path} at byte {Offset}: {reason}";

        /// <summary>Whether a <see cref="WireDeframer"/> can find no more frames in its stream.</summary>
        public bool IsFatal { get; }

        /// <summary>How many more bytes must arrive at least, or 0 if more would not help.</summary>
        internal long Missing { get; set; }

        internal WireException AsFatal() => new WireException(Kind, Offset, reason, true) { Path = Path };

        public static WireException NoVariants()
        {
            return new WireException(WireError.Invalid, 0, "an enum with no variants has no value to write");
        }
    }
}
