namespace WireCore
{
    using System;

    // Puts a header around the fields of a message.
    public static partial class WireSizes
    {
        /// <summary>The bytes of a frame, less the fewest that its header can take.</summary>
        public static long BeyondLeastHeader(IWireMessage message, int depth) => Frame(message, depth) - message.WireHeader.Size;

        internal static long Frame(IWireMessage message, int depth)
        {
            long body = message.SizeFields(depth);
            long length;
            return message.WireHeader.Fit(message, body, out length) + body;
        }
    }

    public partial struct WireWriter
    {
        /// <summary>Fills the header in last, which saves sizing the body.</summary>
        public void Frame(Span<byte> output, IWireMessage message)
        {
            WireHeader header = message.WireHeader;
            WireHeaderWord word = header.Word;
            if (word == null || openField != null || trace != null)
            {
                AnyFrame(output, header, message);
                return;
            }
            int start = Advance(output.Length, word.Size);
            message.WriteFields(output, ref this);
            word.Write(output, start, Finish(), message.WireId);
            openField = null;
        }

        private void AnyFrame(Span<byte> output, WireHeader header, IWireMessage message)
        {
            if (header.ReadWithoutLength != null)
            {
                header.Write(output, ref this, message, 0);
                Fields(output, message);
                return;
            }
            int start = Advance(output.Length, header.Size);
            string outerField = openField;
            int outerEnd = openEnd;
            openField = null;
            Fields(output, message);
            int body = Finish() - start - header.Size;
            openField = outerField;
            openEnd = outerEnd;
            long length;
            Move(output, body, header.Fit(message, body, out length) - header.Size);
            position = start;
            header.Write(output, ref this, message, length);
            position += body;
        }

        internal void KeepAlive(Span<byte> output, int size) => Zeros(output, size);

        /// <summary>Makes <c>more</c> room before the last <c>size</c> bytes.</summary>
        private void Move(Span<byte> output, int size, int more)
        {
            if (more > 0)
            {
                int start = Advance(output.Length, more) - size;
                output.Slice(start, size).CopyTo(output.Slice(start + more));
            }
        }
    }

    public partial struct WireReader
    {
        /// <summary>Reads a header, and returns the input up to the end of its frame, as far as that is known.</summary>
        public ReadOnlySpan<byte> OpenFrame(ReadOnlySpan<byte> input, WireHeader header, out long id)
        {
            frameStart = position;
            WireHeaderWord word = header.Word;
            long length = word == null ? header.Read(input, ref this, out id) : word.Read(input, Advance(input.Length, word.Size), out id);
            if (header.ReadWithoutLength != null)
            {
                return input;
            }
            Require(input, length);
            return input.Slice(0, position + (int)length);
        }

        /// <summary>Reads the fields in an open frame.</summary>
        public void Body(ReadOnlySpan<byte> frame, IWireMessage message)
        {
            WireHeader header = message.WireHeader;
            if (header.Word == null)
            {
                KeepHeader(frame, header, message);
            }
            if (header.ReadWithoutLength != null)
            {
                Fields(frame, message);
                return;
            }
            knownEnds++;
            Fields(frame, message);
            knownEnds--;
            if (position != frame.Length)
            {
                SkipOrRefuse(frame.Length, message);
            }
        }

        /// <summary>Reads a frame that must have the id of the message.</summary>
        internal void Frame(ReadOnlySpan<byte> input, IWireMessage message)
        {
            WireHeader header = message.WireHeader;
            WireHeaderWord word = header.Word;
            long id;
            if (word != null && trace == null && input.Length >= word.Size && position == 0)
            {
                // The usual case: the frame is all of the input.
                if (word.Read(input, 0, out id) == input.Length - word.Size && id == message.WireId)
                {
                    position = word.Size;
                    message.ReadFields(input, ref this);
                    if (position != input.Length)
                    {
                        SkipOrRefuse(input.Length, message);
                    }
                    return;
                }
            }
            ReadOnlySpan<byte> frame = OpenFrame(input, header, out id);
            if (id != message.WireId)
            {
                throw Error(WireError.UnknownId, $"the frame has the id {header.Show(id)}, not {header.Show(message.WireId)}");
            }
            Body(frame, message);
        }

        /// <summary>Takes a keep-alive of so many zeros, if the input has one here.</summary>
        internal bool KeepAlive(ReadOnlySpan<byte> input, int size)
        {
            Require(input, size);
            foreach (byte each in input.Slice(position, size))
            {
                if (each != 0)
                {
                    return false;
                }
            }
            position += size;
            return true;
        }

        /// <summary>For the bytes between a message's last field and the <c>end</c> of its frame.</summary>
        private void SkipOrRefuse(int end, IWireMessage message)
        {
            if (!(message is IWireExtensible))
            {
                trace?.EnterAgain();
                throw LeftOver(end - position);
            }
            position = end;
        }

        private void KeepHeader(ReadOnlySpan<byte> frame, WireHeader header, IWireMessage message)
        {
            WireReader atHeader = this;
            atHeader.position = frameStart;
            header.ReadAgain(frame, atHeader, message);
        }
    }
}
