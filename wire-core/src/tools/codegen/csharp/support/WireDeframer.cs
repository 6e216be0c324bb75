namespace WireCore
{
    using System;

    /// <summary>
    /// Turns pieces of a stream into frames. It does no I/O, and keeps only bytes that were pushed,
    /// whatever length a header claims.
    /// </summary>
    public sealed class WireDeframer
    {
        /// <summary>A buffer up to this size is kept for the next bytes, however few are unread.</summary>
        private const int KeptSize = 256 << 10;

        private readonly WireHeader header;
        private readonly int maxFrame;
        private byte[] buffer = Array.Empty<byte>();
        private int start;
        private int end;
        private int largestFrame;
        private WireException fatal;

        // The next frame has at least this size, so it is not looked at before so many bytes are there.
        private int needed;

        // For frames with no length: the last message, and the bytes of the next one that were read in vain.
        private readonly WireLimits limits;
        private IWireMessage scratch;
        private long spent;

        /// <summary>
        /// <c>maxFrame</c> limits the size of a frame, header included. A frame with no length is read
        /// once to find its end, and <c>limits</c> are for that.
        /// </summary>
        public WireDeframer(WireHeader header, int maxFrame = WIRE_DEFAULT_FRAME_MIB << 20, WireLimits limits = default(WireLimits))
        {
            this.limits = limits;
            needed = header.Size;
            this.header = header;
            this.maxFrame = maxFrame;
        }

        /// <summary>Adds the next piece of the stream. After a fatal error, it is dropped.</summary>
        public void Push(ReadOnlySpan<byte> bytes)
        {
            if (fatal != null)
            {
                return;
            }
            if (bytes.Length > buffer.Length - end)
            {
                MakeRoom(bytes.Length);
            }
            bytes.CopyTo(new Span<byte>(buffer, end, bytes.Length));
            end += bytes.Length;
        }

        /// <summary>
        /// Gives the next whole frame, which is valid until the next push. Call it until it returns
        /// false. An impossible header, or a bad frame with no length, is a fatal error, which every later
        /// call repeats.
        /// </summary>
        public bool TryNext(out ArraySegment<byte> frame)
        {
            int size = NextSize();
            if (size > end - start)
            {
                frame = default(ArraySegment<byte>);
                return false;
            }
            frame = new ArraySegment<byte>(buffer, start, size);
            start += size;
            needed = header.Size;
            spent = 0;
            // Room for the largest frame stays, so that a stream of large frames makes no garbage.
            largestFrame = Math.Max(largestFrame, size);
            if (buffer.Length > KeptSize && end - start + 2L * largestFrame < buffer.Length / 4)
            {
                MoveUnreadTo(new byte[end - start]);
            }
            return true;
        }

        /// <summary>Checks, once the stream has ended, that every byte was read.</summary>
        public void Finish()
        {
            int left = end - start;
            int missing = NextSize() - left;
            if (left > 0)
            {
                throw missing > 0
                    ? new WireException(WireError.UnexpectedEnd, left, $"the frame lacks {missing} bytes", true)
                    : new WireException(WireError.TrailingBytes, 0, $"{left} bytes were not read", true);
            }
        }

        /// <summary>The size of the next frame, or the least that it can have until that is known.</summary>
        private int NextSize()
        {
            if (fatal == null && end - start >= needed)
            {
                Measure(new ReadOnlySpan<byte>(buffer, start, end - start));
            }
            if (fatal != null)
            {
                buffer = Array.Empty<byte>();
                throw fatal;
            }
            return needed;
        }

        /// <summary>Sets <see cref="needed"/> or <see cref="fatal"/>.</summary>
        private void Measure(ReadOnlySpan<byte> unread)
        {
            bool hasLength = header.ReadWithoutLength == null;
            unread = hasLength ? unread : unread.Slice(0, Math.Min(unread.Length, maxFrame));
            var reader = WireReader.InStream(unread.Length, limits);
            long size;
            try
            {
                long id;
                long body = hasLength ? header.Read(unread, ref reader, out id) : 0;
                scratch = hasLength ? null : header.ReadWithoutLength(unread, ref reader, scratch);
                size = reader.Position + Math.Min(body, uint.MaxValue);
            }
            catch (WireException error)
            {
                size = unread.Length + Math.Min(error.Missing, uint.MaxValue);
                spent += unread.Length;
                fatal = error.Missing != 0 ? null : (hasLength ? error : WithPath(error, unread)).AsFatal();
                if (hasLength)
                {
                    // The header is not whole yet, so the limit does not apply.
                    needed = (int)size;
                    return;
                }
            }
            if (fatal == null && size > maxFrame)
            {
                fatal = new WireException(WireError.FrameTooLarge, 0, $"the incoming frame takes {size} bytes, but at most {maxFrame} are allowed", true);
            }
            else if (fatal == null && spent > (long)WIRE_REREADS * Math.Max(maxFrame, WIRE_DEFAULT_FRAME_MIB << 20))
            {
                fatal = new WireException(WireError.FrameTooLarge, 0, "a frame with no length arrives in too many pieces for its size", true);
            }
            needed = (int)Math.Min(size, maxFrame);
        }

        private WireException WithPath(WireException error, ReadOnlySpan<byte> unread)
        {
            var reader = WireReader.InStream(unread.Length, limits.Tracing());
            try
            {
                header.ReadWithoutLength(unread, ref reader, scratch);
                return error;
            }
            catch (WireException again)
            {
                reader.NeedsSecondRun(again);
                return again;
            }
        }

        // Leaving at least as much room as was moved keeps the total time linear.
        private void MakeRoom(int more)
        {
            int wanted = checked(2 * (end - start) + more);
            MoveUnreadTo(wanted <= buffer.Length ? buffer : new byte[Math.Max(wanted, 2L * buffer.Length)]);
        }

        private void MoveUnreadTo(byte[] target)
        {
            int unread = end - start;
            Buffer.BlockCopy(buffer, start, target, 0, unread);
            buffer = target;
            start = 0;
            end = unread;
        }
    }
}
