namespace WireCore
{
    using System;

    /// <summary>
    /// Sizes, writes and reads generated classes. A message goes with its header, and a variant with
    /// its tag. After a <see cref="WireException"/>, the output or object is partly overwritten.
    /// </summary>
    /// <remarks>A call that fails is run a second time, with a <see cref="WireTrace"/> that finds the field.</remarks>
    public static class WireCodec
    {
        /// <summary>The exact number of bytes that <c>WriteTo</c> writes.</summary>
        public static int WireSize(this IWireData data, WireLimits limits = default(WireLimits))
        {
            return WireSizes.ToInt32(data.SizeFields(limits.Depth));
        }

        public static int WireSize(this IWireVariant variant, WireLimits limits = default(WireLimits))
        {
            int before = MagicOf(variant).Length + variant.WireTagPrefix.Size(variant.WireId);
            return WireSizes.ToInt32(before + variant.SizeFields(limits.Depth));
        }

        public static int WireSize(this IWireMessage message, WireLimits limits = default(WireLimits))
        {
            return WireSizes.ToInt32(WireSizes.Frame(message, limits.Depth));
        }

        /// <summary>Writes at the start of the output, and returns the number of bytes written.</summary>
        public static int WriteTo(this IWireData data, Span<byte> output, WireLimits limits = default(WireLimits))
        {
            return WriteBody(data, output, limits);
        }

        public static int WriteTo(this IWireVariant variant, Span<byte> output, WireLimits limits = default(WireLimits))
        {
            var writer = new WireWriter(limits);
            try
            {
                string magic = MagicOf(variant);
                writer.Filler(output, magic.Length, magic);
                writer.Variant(output, variant);
                return writer.Finish();
            }
            catch (WireException error)
            {
                if (writer.NeedsSecondRun(error))
                {
                    WriteTo(variant, output, limits.Tracing());
                }
                throw;
            }
        }

        public static int WriteTo(this IWireMessage message, Span<byte> output, WireLimits limits = default(WireLimits))
        {
            var writer = new WireWriter(limits);
            try
            {
                writer.Frame(output, message);
                return writer.Finish();
            }
            catch (WireException error)
            {
                if (writer.NeedsSecondRun(error))
                {
                    WriteTo(message, output, limits.Tracing());
                }
                throw;
            }
        }

        /// <summary>Writes the fields alone, with no header or tag.</summary>
        public static int WriteBody(this IWireFields value, Span<byte> output, WireLimits limits = default(WireLimits))
        {
            var writer = new WireWriter(limits);
            try
            {
                writer.Fields(output, value);
                return writer.Finish();
            }
            catch (WireException error)
            {
                if (writer.NeedsSecondRun(error))
                {
                    WriteBody(value, output, limits.Tracing());
                }
                throw;
            }
        }

        /// <summary>The bytes, in a new array.</summary>
        public static byte[] ToBytes(this IWireData data, WireLimits limits = default(WireLimits))
        {
            var bytes = new byte[data.WireSize(limits)];
            data.WriteTo(bytes, limits);
            return bytes;
        }

        public static byte[] ToBytes(this IWireVariant variant, WireLimits limits = default(WireLimits))
        {
            var bytes = new byte[variant.WireSize(limits)];
            variant.WriteTo(bytes, limits);
            return bytes;
        }

        public static byte[] ToBytes(this IWireMessage message, WireLimits limits = default(WireLimits))
        {
            var bytes = new byte[message.WireSize(limits)];
            message.WriteTo(bytes, limits);
            return bytes;
        }

        /// <summary>
        /// As <c>ToBytes</c>, but half of a surrogate pair in a string is written as U+FFFD. This is
        /// what <c>Writing</c> and <c>Write</c> call, as the usual generators' code does the same.
        /// </summary>
        public static byte[] ToBytesReplacing(IWireData data) => data.ToBytes(new WireLimits { ReplacesBadText = true });

        public static byte[] ToBytesReplacing(IWireMessage message) => message.ToBytes(new WireLimits { ReplacesBadText = true });

        /// <summary>Reads all of the input into the object and those that it holds.</summary>
        public static void ReadFrom(this IWireData data, ReadOnlySpan<byte> input, WireLimits limits = default(WireLimits))
        {
            var reader = new WireReader(input.Length, limits);
            try
            {
                reader.Fields(input, data);
                reader.RequireEnd(input);
            }
            catch (WireException error)
            {
                if (reader.NeedsSecondRun(error))
                {
                    ReadFrom(data, input, limits.Tracing());
                }
                throw;
            }
        }

        public static void ReadFrom(this IWireMessage message, ReadOnlySpan<byte> input, WireLimits limits = default(WireLimits))
        {
            ReadFrame(message, input, limits, isAlone: true);
        }

        /// <summary>Reads the frame that the input starts with, and returns its size.</summary>
        public static int ReadPrefix(this IWireMessage message, ReadOnlySpan<byte> input, WireLimits limits = default(WireLimits))
        {
            return ReadFrame(message, input, limits, isAlone: false);
        }

        /// <summary>Reads the fields alone from the start of the input, and returns the number of bytes read.</summary>
        public static int ReadBody(this IWireFields value, ReadOnlySpan<byte> input, WireLimits limits = default(WireLimits))
        {
            var reader = new WireReader(input.Length, limits);
            try
            {
                reader.Fields(input, value);
                return reader.Position;
            }
            catch (WireException error)
            {
                if (reader.NeedsSecondRun(error))
                {
                    ReadBody(value, input, limits.Tracing());
                }
                throw;
            }
        }

        /// <summary>As <c>WriteTo</c>, but refuses a frame with no length whose last field would take the next frames.</summary>
        internal static int WriteToStream(IWireMessage message, Span<byte> output, WireLimits limits)
        {
            var writer = new WireWriter(limits);
            try
            {
                writer.Frame(output, message);
                return writer.FinishInStream();
            }
            catch (WireException error)
            {
                if (writer.NeedsSecondRun(error))
                {
                    WriteToStream(message, output, limits.Tracing());
                }
                throw;
            }
        }

        private static string MagicOf(IWireVariant variant) => (variant as IWireMagic)?.WireMagic ?? "";

        private static int ReadFrame(IWireMessage message, ReadOnlySpan<byte> input, WireLimits limits, bool isAlone)
        {
            var reader = new WireReader(input.Length, limits);
            try
            {
                reader.Frame(input, message);
                if (isAlone)
                {
                    reader.RequireEnd(input);
                }
                return reader.Position;
            }
            catch (WireException error)
            {
                if (reader.NeedsSecondRun(error))
                {
                    ReadFrame(message, input, limits.Tracing(), isAlone);
                }
                throw;
            }
        }
    }
}
