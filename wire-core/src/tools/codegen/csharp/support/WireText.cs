namespace WireCore
{
    using System;
    using System.Collections;
    using System.Globalization;
    using System.Runtime.CompilerServices;
    using System.Text;

    /// <summary>Shows a value with its fields on one line, for a log. Long values are cut short with <c>...</c>.</summary>
    public sealed class WireText
    {
        private const int MaxItems = 32;
        private const int MaxString = 200;

        // These two also end a cycle of objects.
        private const int MaxDepth = 32;
        private const int MaxLength = 8000;

        private readonly StringBuilder text = new StringBuilder();
        private int depth;
        private bool hasField;

        private WireText()
        {
        }

        /// <summary>For example, <c>Join { name = "Ann", items = [Item { kind = 7 }] }</c>.</summary>
        public static string Of(object value)
        {
            var printer = new WireText();
            printer.Value(value);
            return printer.text.ToString();
        }

        /// <summary>The name of a value's class.</summary>
        internal static string ClassOf(object value) => Of(value).Split(' ')[0];

        /// <summary>For generated code: starts an object.</summary>
        public void Class(string name) => text.Append(name);

        /// <summary>For generated code: adds a field to the object.</summary>
        public void Field(string name, object value)
        {
            text.Append(hasField ? ", " : " { ").Append(name).Append(" = ");
            Value(value);
            hasField = true;
        }

        private void Value(object value)
        {
            if (depth == MaxDepth || text.Length > MaxLength)
            {
                text.Append("...");
                return;
            }
            depth++;
            if (value is IWireDebug)
            {
                hasField = false;
                ((IWireDebug)value).Print(this);
                text.Append(hasField ? " }" : "");
            }
            else if (value is string || value is char || value is WireRune)
            {
                Quoted(value.ToString(), value is string ? '"' : '\'');
            }
            else if (value is IDictionary)
            {
                Items('{', ((IDictionary)value).GetEnumerator(), '}');
            }
            else if (value is IEnumerable)
            {
                Items('[', ((IEnumerable)value).GetEnumerator(), ']');
            }
            else if (value is ITuple)
            {
                Items('(', ItemsOf((ITuple)value), ')');
            }
            else
            {
                // A decimal comma would look like two numbers.
                text.Append(value == null ? "null" : value is bool ? (bool)value ? "true" : "false" : Convert.ToString(value, CultureInfo.InvariantCulture));
            }
            depth--;
        }

        private static IEnumerator ItemsOf(ITuple tuple)
        {
            for (int at = 0; at < tuple.Length; at++)
            {
                yield return tuple[at];
            }
        }

        private void Items(char open, IEnumerator items, char close)
        {
            text.Append(open);
            for (int count = 0; items.MoveNext(); count++)
            {
                text.Append(count == 0 ? "" : ", ");
                if (count == MaxItems || text.Length > MaxLength)
                {
                    text.Append("...");
                    break;
                }
                object item = items.Current;
                if (item is DictionaryEntry)
                {
                    Value(((DictionaryEntry)item).Key);
                    text.Append(": ");
                    item = ((DictionaryEntry)item).Value;
                }
                Value(item);
            }
            text.Append(close);
        }

        /// <summary>Another player's text must not start a new line in the log, or a tag of Unity's rich text.</summary>
        private void Quoted(string value, char quote)
        {
            int end = Math.Min(value.Length, MaxString);
            end -= end < value.Length && char.IsHighSurrogate(value[end - 1]) ? 1 : 0;
            text.Append(quote);
            foreach (char letter in value.Substring(0, end))
            {
                if (char.IsControl(letter) || letter == '<' || letter == '\u2028' || letter == '\u2029')
                {
                    text.Append(letter == '\n' ? "\\n" : $"\\u{(int)letter:X4}");
                }
                else
                {
                    text.Append(letter == quote || letter == '\\' ? "\\" : "").Append(letter);
                }
            }
            text.Append(quote).Append(end < value.Length ? "..." : "");
        }
    }
}
