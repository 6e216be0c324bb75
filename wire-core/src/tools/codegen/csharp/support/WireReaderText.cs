namespace WireCore
{
    using System;
    using System.Buffers;
    using System.Text;

    // Each `max` counts the bytes of the text alone.
    public partial struct WireReader
    {
        private const int StringOverhead = 24;

        public string Text(ReadOnlySpan<byte> input, WireEncoding encoding, WirePrefix prefix, long max = long.MaxValue)
        {
            return Decode(Take(input, Length(input, prefix, max)), encoding);
        }

        public string Text(ReadOnlySpan<byte> input, WireEncoding encoding, WirePrefix prefix, WireLength length, long max = long.MaxValue)
        {
            bool isNullable = length == WireLength.Nullable || length == WireLength.EmptyAsNull;
            long found = isNullable ? NullableLength(input, prefix) : Length(input, prefix, long.MaxValue);
            int terminator = length.Terminator(encoding);
            if (found < terminator)
            {
                throw Error(WireError.InvalidText, "the text does not end in its terminator");
            }
            long bytes = Allow(length == WireLength.Units ? 2 * found : found - terminator, max);
            return Decode(TakeTerminated(input, bytes, terminator), encoding);
        }

        /// <summary>Reads text whose length an earlier field holds.</summary>
        public string StatedText(ReadOnlySpan<byte> input, WireEncoding encoding, long length, long max = long.MaxValue)
        {
            return Decode(Take(input, Stated(length, max)), encoding);
        }

        public string RestText(ReadOnlySpan<byte> input, WireEncoding encoding, long max = long.MaxValue)
        {
            return StatedText(input, encoding, Left(input), max);
        }

        public string TerminatedText(ReadOnlySpan<byte> input, WireEncoding encoding, int terminator, long max = long.MaxValue)
        {
            // With no zero unit, this is all that is left, and the terminator is found missing.
            int length = LengthBeforeNul(input.Slice(position), encoding);
            ReadOnlySpan<byte> text = TakeTerminated(input, length, terminator);
            Allow(length, max);
            return Decode(text, encoding);
        }

        public string FixedText(ReadOnlySpan<byte> input, WireEncoding encoding, int size, long max = long.MaxValue)
        {
            ReadOnlySpan<byte> padded = Take(input, size);
            int length = LengthBeforeNul(padded, encoding);
            Allow(length, max);
            return Decode(padded.Slice(0, length), encoding);
        }

        /// <summary>Reads Unreal's string, whose byte order is that of <c>wide</c>.</summary>
        public string FString(ReadOnlySpan<byte> input, WireEncoding wide, long max = long.MaxValue)
        {
            int units = wide == WireEncoding.Utf16 ? Int32(input) : Int32BigEndian(input);
            if (units == 0)
            {
                return "";
            }
            if (units == int.MinValue)
            {
                throw Error(WireError.InvalidLength, $"an FString cannot have the length {units}");
            }
            int unitSize = units > 0 ? 1 : 2;
            long length = Allow((Math.Abs(units) - 1L) * unitSize, max);
            ReadOnlySpan<byte> text = TakeTerminated(input, length, unitSize);
            return units > 0 ? DecodeLatin1(text, max) : Decode(text, wide);
        }

        /// <summary>Reads a string of one UTF-16 unit.</summary>
        public char PrefixedChar(ReadOnlySpan<byte> input, WirePrefix prefix)
        {
            if (Integer(input, prefix) != 2)
            {
                throw Error(WireError.InvalidChar, "a char must be a string of 2 bytes");
            }
            return Char(input);
        }

        /// <summary>Reads one character of UTF-8.</summary>
        public WireRune Rune(ReadOnlySpan<byte> input)
        {
            int value = Byte(input);
            if (value < 0x80)
            {
                return new WireRune(value);
            }
            bool isWellFormed = value >= 0xC2 && value <= 0xF4;
            int more = !isWellFormed ? 0 : value < 0xE0 ? 1 : value < 0xF0 ? 2 : 3;
            value &= 0x3F >> more;
            ReadOnlySpan<byte> rest = Take(input, more);
            for (int at = 0; at < more; at++)
            {
                isWellFormed &= (rest[at] & 0xC0) == 0x80;
                value = value << 6 | rest[at] & 0x3F;
            }
            var rune = new WireRune(value);
            if (!isWellFormed || !rune.IsValid || rune.Utf8Size != more + 1)
            {
                throw Error(WireError.InvalidChar, "a char must be one character of valid UTF-8");
            }
            return rune;
        }

        private static int LengthBeforeNul(ReadOnlySpan<byte> bytes, WireEncoding encoding)
        {
            int last = encoding.UnitSize() - 1;
            for (int at = 0; at < bytes.Length - last; at += last + 1)
            {
                if (bytes[at] == 0 && bytes[at + last] == 0)
                {
                    return at;
                }
            }
            return bytes.Length;
        }

        private ReadOnlySpan<byte> TakeTerminated(ReadOnlySpan<byte> input, long length, int terminator)
        {
            ReadOnlySpan<byte> bytes = Take(input, length + terminator);
            for (int at = (int)length; at < bytes.Length; at++)
            {
                if (bytes[at] != 0)
                {
                    throw Error(WireError.InvalidText, "the text does not end in its terminator");
                }
            }
            return bytes.Slice(0, (int)length);
        }

        private string Decode(ReadOnlySpan<byte> bytes, WireEncoding encoding)
        {
            if (bytes.IsEmpty)
            {
                return "";
            }
            Charge(StringOverhead + (encoding.UnitSize() == 1 ? 2L * bytes.Length : bytes.Length));
            return (encoding == WireEncoding.Utf8 ? WireShortText.Decode(bytes) : null) ?? DecodeAny(bytes, encoding);
        }

        private string DecodeAny(ReadOnlySpan<byte> bytes, WireEncoding encoding)
        {
            if (encoding.IsByHand())
            {
                return DecodeByHand(bytes, encoding);
            }
            try
            {
                return encoding.Strict().GetString(bytes);
            }
            catch (DecoderFallbackException)
            {
                throw NotValid(encoding);
            }
        }

        private string DecodeLatin1(ReadOnlySpan<byte> bytes, long max)
        {
            foreach (byte each in bytes)
            {
                if (each >= 0x80)
                {
                    // It is written back as UTF-16, which must be within `max` too.
                    Allow(2L * bytes.Length, max);
                    break;
                }
            }
            return Decode(bytes, WireEncoding.Latin1);
        }

        private string DecodeByHand(ReadOnlySpan<byte> bytes, WireEncoding encoding)
        {
            char[] units = ArrayPool<char>.Shared.Rent(bytes.Length);
            int count = encoding < WireEncoding.Latin1 ? WireLossyText.Decode(bytes, encoding, units) : WireNarrowText.Decode(bytes, encoding, units);
            string text = count < 0 ? null : new string(units, 0, count);
            ArrayPool<char>.Shared.Return(units);
            if (text == null)
            {
                throw NotValid(encoding);
            }
            return text;
        }

        private WireException NotValid(WireEncoding encoding) => Error(WireError.InvalidText, $"the text is not valid {encoding}");
    }
}
