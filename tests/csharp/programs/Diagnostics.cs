using System;
using System.Linq;
using WireCore;

// A project may already have this. It must keep compiling, and must be used.
public partial class Point
{
    public override string ToString() => "my own";
}

// The path in an error, and ToString.
static class Diagnostics
{
    static void Main()
    {
        Writing();
        Reading();
        Printing();
        Check.Report();
    }

    static void Writing()
    {
        var texts = new Texts { unreal = { "a", "\uD800" } };
        WireException error = Check.Refuses(WireError.InvalidText, () => texts.ToBytes());
        Check.Equal(error.Path, "Texts.unreal[1]");
        Check.Equal(error.Message.StartsWith($"InvalidText in Texts.unreal[1] at byte {error.Offset}: "), true);

        var act = new Act { action = new Action.Repeat { Item2 = new Action.Say { text = "\uD800" } } };
        Check.Equal(Check.Refuses(WireError.InvalidText, () => act.ToBytes()).Path, "Act.action.Repeat.Item2.Say.text");
        Check.Equal(Check.Refuses(WireError.InvalidText, () => act.action.ToBytes()).Path, "Repeat.Item2.Say.text");
        Check.Equal(Check.Refuses(WireError.UnknownTag, () => new Act { mood = 0 }.WriteBody(new byte[99])).Path, "Act.mood");
        Check.Equal(Check.Refuses(WireError.BufferTooSmall, () => new Point().WriteTo(new byte[0])).Path, "Point.x");
    }

    static void Reading()
    {
        byte[] frame = new Collections { titles = { { 1, "a" }, { 2, "~" } } }.ToBytes();
        frame[Array.LastIndexOf(frame, (byte)'~')] = 0xFF;
        Check.Equal(Check.Refuses(WireError.InvalidText, () => PacketFrames.Read(frame)).Path, "Collections.titles[1]");
        Check.Equal(Check.Refuses(WireError.InvalidText, () => new Collections().ReadFrom(frame)).Path, "Collections.titles[1]");
        Check.Equal(Check.Refuses(WireError.InvalidText, () => new Collections().Reading(frame, 8)).Path, "Collections.titles[1]");

        byte[] tree = new Tree { children = { new Tree(), new Tree { next = new Tree() } } }.ToBytes();
        var shallow = new WireLimits { MaxDepth = 1 };
        Check.Equal(Check.Refuses(WireError.DepthLimit, () => new Tree().ReadFrom(tree, shallow)).Path, "Tree.children[1].next");
        Check.Equal(Check.Refuses(WireError.TrailingBytes, () => new Tree().ReadFrom(tree.Concat(tree).ToArray())).Path, "Tree");

        WireException unknown = Check.Refuses(WireError.UnknownId, () => new Hello().ReadFrom(frame));
        Check.Equal(unknown.Message.StartsWith("UnknownId at byte 8: "), true);
    }

    static void Printing()
    {
        var act = new Act { actor = 7, action = new Action.Say { text = "a \"b\"\n<i>", loud = true } };
        Check.Equal(act.ToString(), @"Act { actor = 7, action = Say { text = ""a \""b\""\n\u003Ci>"", loud = true }, mood = Calm, weather = Sun }");
        Check.Equal(new PacketHeartbeat().ToString(), "PacketHeartbeat");
        Check.Equal(new Point().ToString(), "my own");
        Check.Equal(new Unknown { id = 500, body = new byte[] { 1, 2 } }.ToString(), "Unknown { id = 500, body = [1, 2] }");

        var collections = new Collections { titles = { { 1, null } }, by_point = { { new Point(), ValueTuple.Create((byte)1, "a") } } };
        Check.Equal(WireText.Of(collections.titles), "{1: null}");
        Check.Equal(WireText.Of(collections.by_point.Values), "[(1, \"a\")]");
        Check.Equal(WireText.Of(new[] { 1.5 }), "[1.5]");
        Check.Equal(WireText.Of(new byte[1000]).EndsWith("0, 0, ...]"), true);
        Check.Equal(WireText.Of(new string('a', 199) + "😀"), "\"" + new string('a', 199) + "\"...");

        var cycle = new Tree();
        cycle.children.AddRange(new[] { cycle, cycle, cycle });
        Check.Equal(cycle.ToString().Length < 10000, true);
    }
}
