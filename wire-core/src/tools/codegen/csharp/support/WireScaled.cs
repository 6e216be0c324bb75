namespace WireCore
{
    using System;
    using System.Runtime.CompilerServices;

    // Floats that travel as the integer that is nearest to them times a factor.
    internal static class WireScaled
    {
        /// <summary>Ties go away from zero. <c>Math.Round</c> does that differently in each runtime.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static long Round(double exact)
        {
            long whole = (long)exact;
            return exact >= whole + 0.5 ? whole + 1 : exact <= whole - 0.5 ? whole - 1 : whole;
        }

        /// <summary>Whether the rounded number fits. NaN does not.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static bool Fits(double exact, WirePrefix integer)
        {
            bool isSigned = integer == WirePrefix.SByte || integer == WirePrefix.Int16 || integer == WirePrefix.Int16BigEndian
                || integer == WirePrefix.Int32 || integer == WirePrefix.Int32BigEndian;
            long count = 1L << 8 * integer.Size();
            long least = isSigned ? -count / 2 : 0;
            return exact > least - 0.5 && exact < least + count - 0.5;
        }
    }

    public partial struct WireWriter
    {
        [MethodImpl(Inline)]
        public void ScaledSingle(Span<byte> output, WirePrefix integer, double factor, float value) => ScaledDouble(output, integer, factor, value);

        [MethodImpl(Inline)]
        public void ScaledDouble(Span<byte> output, WirePrefix integer, double factor, double value)
        {
            double exact = value * factor;
            if (!WireScaled.Fits(exact, integer))
            {
                throw OutOfScale(value, factor, integer);
            }
            Integer(output, integer, WireScaled.Round(exact));
        }

        private WireException OutOfScale(double value, double factor, WirePrefix integer)
        {
            return Error(WireError.Invalid, FormattableString.Invariant($"{value} times {factor} does not fit {integer}"));
        }
    }

    public partial struct WireReader
    {
        /// <summary>A float has fewer steps than a wide integer, and must not be written back as another.</summary>
        [MethodImpl(Inline)]
        public float ScaledSingle(ReadOnlySpan<byte> input, WirePrefix integer, double factor)
        {
            long found = Integer(input, integer);
            float value = (float)(found / factor);
            if (integer.Size() > 2 && WireScaled.Round(value * factor) != found)
            {
                Throw(WireError.Invalid, "no float is written as the scaled integer {0}: use a double", found);
            }
            return value;
        }

        [MethodImpl(Inline)]
        public double ScaledDouble(ReadOnlySpan<byte> input, WirePrefix integer, double factor) => Integer(input, integer) / factor;
    }
}
