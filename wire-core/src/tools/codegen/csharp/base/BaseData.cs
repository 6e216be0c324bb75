/// <summary>A value that travels inside a message.</summary>
public abstract class BaseData
{
    /// <summary>The number of bytes that <see cref="Writing"/> returns.</summary>
    public abstract int GetBytesNum();

    /// <summary>The bytes, in a new array. A message's include its header.</summary>
    public abstract byte[] Writing();

    /// <summary>Reads the fields, with no header, and returns the number of bytes read.</summary>
    public abstract int Reading(byte[] bytes, int beginIndex = 0);

    /// <summary>The fields of a generated class, for a log.</summary>
    public override string ToString() => this is global::WireCore.IWireDebug ? global::WireCore.WireText.Of(this) : base.ToString();
}
