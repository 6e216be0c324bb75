namespace WireCore
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;
    using System.Text;

    /// <summary>What a generated class can do for errors and logs. A read or write that succeeds calls none of it.</summary>
    public interface IWireDebug
    {
        void Print(WireText text);

        /// <summary>As <c>WriteFields</c>, and tells the writer's trace about each field.</summary>
        void TraceWrite(Span<byte> output, ref WireWriter writer);

        /// <summary>As <c>ReadFields</c>, and tells the reader's trace about each field.</summary>
        void TraceRead(ReadOnlySpan<byte> input, ref WireReader reader);
    }

    /// <summary>
    /// The way to the field that is being read or written, for generated code. Keeping it takes time.
    /// So it is kept only in a second run, after the first has failed.
    /// </summary>
    public sealed class WireTrace
    {
        // Each is a name, or null and an index. An index of -1 stands for no step.
        private readonly List<KeyValuePair<string, int>> steps = new List<KeyValuePair<string, int>>();
        private string outermost = "";
        private KeyValuePair<string, int> lastLeft = new KeyValuePair<string, int>(null, -1);

        public void Enter(string name)
        {
            outermost = steps.Count == 0 ? name : outermost;
            steps.Add(new KeyValuePair<string, int>(name, 0));
        }

        public void EnterItem(int index) => steps.Add(new KeyValuePair<string, int>(null, index));

        /// <summary>Inside another value, the field's name already says which struct this is.</summary>
        public void EnterStruct(string name)
        {
            if (steps.Count == 0)
            {
                Enter(name);
            }
            else
            {
                EnterItem(-1);
            }
        }

        public void Leave()
        {
            lastLeft = steps[steps.Count - 1];
            steps.RemoveAt(steps.Count - 1);
        }

        /// <summary>Undoes the last <see cref="Leave"/>, for a fault that shows only after a value.</summary>
        internal void EnterAgain() => steps.Add(lastLeft);

        /// <summary>Returns true after the first run. After the second, it gives the error its path.</summary>
        internal static bool NeedsSecondRun(WireTrace trace, WireException error)
        {
            if (trace != null)
            {
                error.Path = trace.Path();
            }
            return trace == null;
        }

        private string Path()
        {
            var path = new StringBuilder();
            foreach (var step in steps)
            {
                if (step.Key != null)
                {
                    path.Append(path.Length == 0 ? "" : ".").Append(step.Key);
                }
                else if (step.Value >= 0)
                {
                    path.Append('[').Append(step.Value).Append(']');
                }
            }
            return steps.Count == 0 ? outermost : path.ToString();
        }
    }

    public partial struct WireReader
    {
        /// <summary>It is null in the first run.</summary>
        public WireTrace Trace => trace;

        /// <summary>Whether to read again with <see cref="WireLimits.Tracing"/>, which throws an error with a path.</summary>
        public bool NeedsSecondRun(WireException error) => WireTrace.NeedsSecondRun(trace, error);

        /// <summary>Reads the fields, with the trace if there is one.</summary>
        [MethodImpl(Inline)]
        public void Fields(ReadOnlySpan<byte> input, IWireFields value)
        {
            if (trace == null)
            {
                value.ReadFields(input, ref this);
                return;
            }
            TracedFields(input, value);
        }

        private void TracedFields(ReadOnlySpan<byte> input, IWireFields value)
        {
            if (!(value is IWireDebug))
            {
                value.ReadFields(input, ref this);
                return;
            }
            ((IWireDebug)value).TraceRead(input, ref this);
        }
    }

    public partial struct WireWriter
    {
        /// <summary>It is null in the first run.</summary>
        public WireTrace Trace => trace;

        internal bool NeedsSecondRun(WireException error) => WireTrace.NeedsSecondRun(trace, error);

        /// <summary>Writes the fields, with the trace if there is one.</summary>
        [MethodImpl(Inline)]
        public void Fields(Span<byte> output, IWireFields value)
        {
            if (trace == null)
            {
                value.WriteFields(output, ref this);
                return;
            }
            TracedFields(output, value);
        }

        private void TracedFields(Span<byte> output, IWireFields value)
        {
            if (!(value is IWireDebug))
            {
                value.WriteFields(output, ref this);
                return;
            }
            ((IWireDebug)value).TraceWrite(output, ref this);
        }
    }
}
