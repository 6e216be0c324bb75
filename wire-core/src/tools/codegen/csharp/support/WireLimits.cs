namespace WireCore
{
    using System.Runtime.CompilerServices;

    /// <summary>Limits on one value or frame. Those left null have their defaults.</summary>
    public struct WireLimits
    {
        private const int DefaultDepth = WIRE_DEFAULT_DEPTH;
        private const long DefaultMemory = WIRE_DEFAULT_MEMORY_MIB << 20;
        private const long DefaultMemoryPerByte = WIRE_DEFAULT_MEMORY_PER_BYTE;

        // Nullable fields would double the size of this, which every call copies.
        private long memory;
        private int depth;
        private bool hasMemory;
        private bool hasDepth;

        /// <summary>Levels of types that contain themselves. The default is WIRE_DEFAULT_DEPTH.</summary>
        public int? MaxDepth
        {
            get { return hasDepth ? depth : (int?)null; }
            set { hasDepth = value.HasValue; depth = value.GetValueOrDefault(); }
        }

        /// <summary>
        /// Bytes of memory that what is read may take, by an estimate that counts reused objects too.
        /// The default is WIRE_DEFAULT_MEMORY_MIB MiB plus WIRE_DEFAULT_MEMORY_PER_BYTE times the input's length.
        /// </summary>
        public long? MaxMemory
        {
            get { return hasMemory ? memory : (long?)null; }
            set { hasMemory = value.HasValue; memory = value.GetValueOrDefault(); }
        }

        /// <summary>Whether a lone surrogate in a string is written as U+FFFD, and not refused.</summary>
        internal bool ReplacesBadText { get; set; }

        internal bool IsTracing { get; private set; }

        internal int Depth
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get { return hasDepth ? depth : DefaultDepth; }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal long Memory(int inputLength) => hasMemory ? memory : DefaultMemory + DefaultMemoryPerByte * inputLength;

        /// <summary>For generated code: the same limits, for a second run that keeps a <see cref="WireTrace"/>.</summary>
        public WireLimits Tracing()
        {
            WireLimits limits = this;
            limits.IsTracing = true;
            return limits;
        }
    }
}
