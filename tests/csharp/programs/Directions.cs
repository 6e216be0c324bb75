using System;
using WireCore;

// What sent_by forbids a client, and still allows a server.
static class Directions
{
    static void Main()
    {
        var server = new WireConnection(ToClientFrames.Header);
        IWireMessage welcome = new Welcome { client = 7 };
        Refuses("cannot send Welcome", () => server.Send(welcome));
        Refuses("cannot send Welcome", () => server.TrySend(welcome));
        Refuses("cannot send Welcome", () => server.Heartbeat = welcome);
        Refuses("cannot receive Hello", () => server.On(new Hello(), hello => { }));
        Refuses("cannot receive Move", () => new WireConnection(ToServerFrames.Header).OnNew(() => new Move(), move => { }));
        server.On(new Welcome(), message => { });
        server.Heartbeat = new Move();
        Check.Equal(server.Send(new Hello()), false);

        Check.Bytes(welcome.ToBytes(), "01000000 04000000 07000000");
        var clients = new WireDispatcher(ToServerFrames.Header);
        clients.On(new Hello(), hello => Check.Equal(hello.name, "Ann"));
        Check.Equal(clients.Dispatch(new Hello { name = "Ann" }.ToBytes()), true);
        Check.Report();
    }

    static void Refuses(string text, Action attempt)
    {
        string found = "no error";
        try
        {
            attempt();
        }
        catch (ArgumentException error)
        {
            found = error.Message;
        }
        Check.Equal(found.Contains(text) ? text : found, text);
    }
}
