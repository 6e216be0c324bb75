namespace WireCore
{
    using System;

    // Null is written as empty text. Each `max` counts the bytes of the text alone.
    public partial struct WireWriter
    {
        /// <summary>Up to this length, a loop copies ASCII faster than a call to the encoder.</summary>
        private const int ShortText = 16;

        private const long MostBytesPerChar = 3;

        public void Text(Span<byte> output, string text, WireEncoding encoding, WirePrefix prefix, int max = int.MaxValue)
        {
            text = text ?? "";
            int start = position;
            int prefixSize = prefix.Size();
            if (prefix >= WirePrefix.Var || prefixSize + MostBytesPerChar * text.Length > output.Length - start)
            {
                int length = encoding.Length(text);
                Count(output, prefix, length, max);
                Encode(output, Advance(output.Length, length), text, encoding);
                return;
            }
            // Any text of this length fits, so the prefix can be filled in last, which saves measuring.
            int written = Encode(output, start + prefixSize, text, encoding);
            Count(output, prefix, written, max);
            position += written;
        }

        public void Text(Span<byte> output, string text, WireEncoding encoding, WirePrefix prefix, WireLength length, int max = int.MaxValue)
        {
            int bytes = encoding.Length(text ?? "");
            Allow(bytes, max);
            Count(output, prefix, WireSizes.ToInt32(length.Of(bytes, encoding)));
            Encode(output, Advance(output.Length, bytes), text ?? "", encoding);
            Zeros(output, length.Terminator(encoding));
        }

        /// <summary>Writes text whose length an earlier field holds, and returns its true length.</summary>
        public int StatedText(Span<byte> output, string text, WireEncoding encoding, int max = int.MaxValue)
        {
            int bytes = encoding.Length(text ?? "");
            Allow(bytes, max);
            return Encode(output, Advance(output.Length, bytes), text ?? "", encoding);
        }

        public void RestText(Span<byte> output, string text, WireEncoding encoding, int max = int.MaxValue)
        {
            StatedText(output, text, encoding, max);
        }

        public void TerminatedText(Span<byte> output, string text, WireEncoding encoding, int terminator, int max = int.MaxValue)
        {
            UnitsWithoutNul(output, text ?? "", encoding, max);
            Zeros(output, terminator);
        }

        public void FixedText(Span<byte> output, string text, WireEncoding encoding, int size, int max = int.MaxValue)
        {
            Zeros(output, size - UnitsWithoutNul(output, text ?? "", encoding, Math.Min(size, max)));
        }

        /// <summary>Writes Unreal's string, whose byte order is that of <c>wide</c>.</summary>
        public void FString(Span<byte> output, string text, WireEncoding wide, int max = int.MaxValue)
        {
            if (string.IsNullOrEmpty(text))
            {
                Int32(output, 0);
                return;
            }
            WireEncoding encoding = WireEncodings.IsAscii(text) ? WireEncoding.Utf8 : wide;
            int length = text.Length * encoding.UnitSize();
            Allow(length, max);
            WirePrefix prefix = wide == WireEncoding.Utf16 ? WirePrefix.Int32 : WirePrefix.Int32BigEndian;
            Integer(output, prefix, encoding == wide ? -(text.Length + 1) : text.Length + 1);
            Encode(output, Advance(output.Length, length), text, encoding);
            Zeros(output, encoding.UnitSize());
        }

        /// <summary>Writes a string of one UTF-16 unit.</summary>
        public void PrefixedChar(Span<byte> output, WirePrefix prefix, char value)
        {
            Integer(output, prefix, 2);
            Char(output, value);
        }

        /// <summary>Writes one character of UTF-8.</summary>
        public void Rune(Span<byte> output, WireRune rune)
        {
            if (!rune.IsValid)
            {
                throw Error(WireError.InvalidChar, "a char cannot be a surrogate, or above U+10FFFF");
            }
            int more = rune.Utf8Size - 1;
            int mark = more == 0 ? 0 : 0xF80 >> more & 0xF0;
            Byte(output, (byte)(mark | rune.Value >> 6 * more));
            while (more-- > 0)
            {
                Byte(output, (byte)(0x80 | rune.Value >> 6 * more & 0x3F));
            }
        }

        private int UnitsWithoutNul(Span<byte> output, string text, WireEncoding encoding, int max)
        {
            int length = encoding.Length(text);
            Allow(length, max);
            if (encoding != WireEncoding.Java && text.IndexOf('\0') >= 0)
            {
                throw Error(WireError.InvalidText, "the text holds a NUL, which would end it early");
            }
            Encode(output, Advance(output.Length, length), text, encoding);
            return length;
        }

        /// <summary>Puts the text where there is room for it, and returns the number of bytes.</summary>
        private int Encode(Span<byte> output, int start, string text, WireEncoding encoding)
        {
            if (encoding == WireEncoding.Utf8 && text.Length <= ShortText)
            {
                int done = 0;
                for (; done < text.Length && text[done] < 0x80; done++)
                {
                    output[start + done] = (byte)text[done];
                }
                if (done == text.Length)
                {
                    return done;
                }
            }
            if (encoding.IsByHand())
            {
                int size = WireNarrowText.Encode(text, encoding, output.Slice(start));
                if (size < 0)
                {
                    throw CannotHold(encoding);
                }
                return size;
            }
            try
            {
                return (replacesBadText ? encoding.Replacing() : encoding.Strict()).GetBytes(text.AsSpan(), output.Slice(start));
            }
            catch (ArgumentException)
            {
                // There is room for all well-formed text, so this is the encoder's only complaint.
                throw CannotHold(encoding);
            }
        }

        private WireException CannotHold(WireEncoding encoding)
        {
            return Error(WireError.InvalidText, $"the text holds a lone surrogate, or a character that {encoding} lacks");
        }

        private void Zeros(Span<byte> output, int count) => output.Slice(Advance(output.Length, count), count).Clear();
    }
}
