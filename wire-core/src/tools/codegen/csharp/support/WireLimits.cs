namespace WireCore
{
    /// <summary>Limits on one value or frame. Those left null have their defaults.</summary>
    public struct WireLimits
    {
        private const int DefaultDepth = 128;
        private const long DefaultMemory = 64 << 20;
        private const long DefaultMemoryPerByte = 32;

        /// <summary>Levels of types that contain themselves. The default is 128.</summary>
        public int? MaxDepth { get; set; }

        /// <summary>
        /// Bytes of memory that what is read may take, by an estimate that counts reused objects too.
        /// The default is 64 MiB plus 32 times the input's length.
        /// </summary>
        public long? MaxMemory { get; set; }

        /// <summary>Whether a lone surrogate in a string is written as U+FFFD, and not refused.</summary>
        internal bool ReplacesBadText { get; set; }

        internal int Depth => MaxDepth ?? DefaultDepth;

        internal long Memory(int inputLength) => MaxMemory ?? DefaultMemory + DefaultMemoryPerByte * inputLength;
    }
}
