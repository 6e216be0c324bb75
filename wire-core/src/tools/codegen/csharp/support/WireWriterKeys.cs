namespace WireCore
{
    using System;

    // What lies around a value: constants, padding, sizes, and ends that are no plain count.
    public partial struct WireWriter
    {
        /// <summary>Writes bytes that belong to no value: one for each character, or zeros for null.</summary>
        public void Filler(Span<byte> output, int size, string bytes)
        {
            if (bytes == null)
            {
                Zeros(output, size);
                return;
            }
            int start = Advance(output.Length, size);
            for (int at = 0; at < bytes.Length; at++)
            {
                output[start + at] = (byte)bytes[at];
            }
        }

        /// <summary>Leaves room for the smallest size, and returns the writer as it was before.</summary>
        public WireWriter OpenSized(Span<byte> output, WirePrefix prefix)
        {
            WireWriter outer = this;
            Advance(output.Length, prefix.Size());
            openField = null;
            return outer;
        }

        /// <summary>Fills in the size, and moves the value if that needs more room.</summary>
        public void CloseSized(Span<byte> output, WireWriter outer, WirePrefix prefix, int plus)
        {
            int start = outer.position + prefix.Size();
            int size = Finish() - start;
            Allow(size, prefix.Max() - plus);
            Move(output, size, prefix.Size(size + plus) - prefix.Size());
            this = outer;
            Integer(output, prefix, size + plus);
            position += size;
        }

        /// <summary>Writes a prefix that holds one more than it counts.</summary>
        public void NullableCount(Span<byte> output, WirePrefix prefix, int count, int max = int.MaxValue)
        {
            Allow(count, Math.Min(prefix.Max() - 1, max));
            Integer(output, prefix, count + 1);
        }

        public void RequireStated(int length, long stated, string field, string source)
        {
            if (length != stated)
            {
                throw Error(WireError.Invalid, $"{source} is {stated}, but the count or length of {field} is {length}");
            }
        }

        public void RequireCondition(bool hasValue, bool holds, string field, string source)
        {
            if (hasValue != holds)
            {
                string reason = hasValue ? $"{field} has a value, but {source} says that it has none" : $"{field} is null, but {source} says that it has a value";
                throw Error(WireError.Invalid, reason);
            }
        }

        public void RequireTag(long tag, long stated, string field, string source)
        {
            if (tag != stated)
            {
                throw Error(WireError.Invalid, $"{source} is {stated}, but {field} has a variant with the tag {tag}");
            }
        }

        /// <summary>Writes a variant whose tag earlier fields have stated.</summary>
        public void Untagged(Span<byte> output, IWireVariant variant, long stated, string field, string source)
        {
            RequireTag(variant.WireId, stated, field, source);
            Fields(output, variant);
        }

        public int DepthLeft => depth;

        /// <summary>Starts on another output, and returns the writer as it was before.</summary>
        public WireWriter Aside()
        {
            WireWriter outer = this;
            position = 0;
            return outer;
        }

        /// <summary>Whether <c>expected</c> has one character for each of the bytes.</summary>
        public static bool AreEqual(Span<byte> bytes, string expected)
        {
            bool areEqual = bytes.Length == expected.Length;
            for (int at = 0; areEqual && at < bytes.Length; at++)
            {
                areEqual = bytes[at] == expected[at];
            }
            return areEqual;
        }

        /// <summary>Leaves out a field that the output has ended before.</summary>
        public void LeaveOut(bool isDefault, string field)
        {
            if (!isDefault)
            {
                throw Error(WireError.Invalid, $"an earlier field is missing, so {field} must have its default");
            }
            LeaveOpen(field);
        }

        /// <summary>Refuses a value of no bytes in a field that the input may end before.</summary>
        public void RequireBytes(int start, string field)
        {
            if (position == start)
            {
                throw Error(WireError.Invalid, $"{field} takes no bytes, and would be read back as missing");
            }
        }
    }
}
