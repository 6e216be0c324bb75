namespace WireCore
{
    /// <summary>The arithmetic of expressions, in 64 signed bits. <c>position</c> is the offset of an error.</summary>
    public static class WireMath
    {
        public static long Narrow(ulong value, int position) => value <= long.MaxValue ? (long)value : Overflow(position);

        public static long Add(long left, long right, int position)
        {
            long sum = unchecked(left + right);
            return ((left ^ sum) & (right ^ sum)) >= 0 ? sum : Overflow(position);
        }

        public static long Subtract(long left, long right, int position)
        {
            long difference = unchecked(left - right);
            return ((left ^ right) & (left ^ difference)) >= 0 ? difference : Overflow(position);
        }

        public static long Multiply(long left, long right, int position)
        {
            long product = unchecked(left * right);
            bool fits = left == 0 || (left == -1 ? right != long.MinValue : product / left == right);
            return fits ? product : Overflow(position);
        }

        public static long Divide(long left, long right, int position)
        {
            return right == 0 ? Fail(position, "divides by zero") : right == -1 ? Subtract(0, left, position) : left / right;
        }

        public static long Shift(long left, long right, int position)
        {
            return right >= 0 && right < 64 ? left >> (int)right : Fail(position, "shifts by less than 0 or more than 63 bits");
        }

        private static long Overflow(int position) => Fail(position, "overflows 64 signed bits");

        private static long Fail(int position, string fault)
        {
            throw new WireException(WireError.Invalid, position, "an expression " + fault);
        }
    }
}
