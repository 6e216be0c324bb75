namespace WireCore
{
    /// <summary>Limits on one value or frame. Those left null have their defaults.</summary>
    public struct WireLimits
    {
        private const int DefaultDepth = WIRE_DEFAULT_DEPTH;
        private const long DefaultMemory = WIRE_DEFAULT_MEMORY_MIB << 20;
        private const long DefaultMemoryPerByte = WIRE_DEFAULT_MEMORY_PER_BYTE;

        /// <summary>Levels of types that contain themselves. The default is WIRE_DEFAULT_DEPTH.</summary>
        public int? MaxDepth { get; set; }

        /// <summary>
        /// Bytes of memory that what is read may take, by an estimate that counts reused objects too.
        /// The default is WIRE_DEFAULT_MEMORY_MIB MiB plus WIRE_DEFAULT_MEMORY_PER_BYTE times the input's length.
        /// </summary>
        public long? MaxMemory { get; set; }

        /// <summary>Whether a lone surrogate in a string is written as U+FFFD, and not refused.</summary>
        internal bool ReplacesBadText { get; set; }

        internal bool IsTracing { get; private set; }

        internal int Depth => MaxDepth ?? DefaultDepth;

        internal long Memory(int inputLength) => MaxMemory ?? DefaultMemory + DefaultMemoryPerByte * inputLength;

        /// <summary>For generated code: the same limits, for a second run that keeps a <see cref="WireTrace"/>.</summary>
        public WireLimits Tracing()
        {
            WireLimits limits = this;
            limits.IsTracing = true;
            return limits;
        }
    }
}
