/// <summary>A value that travels in a frame of its own.</summary>
public abstract class BaseMsg : BaseData
{
    /// <summary>The id in the frame's header.</summary>
    public abstract int GetID();
}
