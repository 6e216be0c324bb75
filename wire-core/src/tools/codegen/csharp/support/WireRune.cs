namespace WireCore
{
    using System;

    /// <summary>One Unicode character. Unlike a <c>char</c>, it can also be an emoji.</summary>
    public struct WireRune : IEquatable<WireRune>
    {
        public WireRune(int value)
        {
            Value = value;
        }

        /// <summary>The code point, such as 0x41 for <c>A</c>.</summary>
        public int Value { get; }

        public int Utf8Size => Value < 0x80 ? 1 : Value < 0x800 ? 2 : Value < 0x10000 ? 3 : 4;

        internal bool IsValid => Value >= 0 && Value <= 0x10FFFF && (Value < 0xD800 || Value > 0xDFFF);

        public static implicit operator WireRune(char value) => new WireRune(value);

        /// <summary>Throws an <c>OverflowException</c> above U+FFFF.</summary>
        public static explicit operator char(WireRune rune) => checked((char)rune.Value);

        public static bool operator ==(WireRune one, WireRune other) => one.Value == other.Value;

        public static bool operator !=(WireRune one, WireRune other) => one.Value != other.Value;

        public bool Equals(WireRune other) => this == other;

        public override bool Equals(object other) => other is WireRune && Equals((WireRune)other);

        public override int GetHashCode() => Value;

        public override string ToString() => IsValid ? char.ConvertFromUtf32(Value) : "\uFFFD";
    }
}
