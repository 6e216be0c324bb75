using System;
using System.IO;
using System.Linq;
using WireCore;

// Nothing that a WireConnection has accepted or received is lost in silence.
static class Deliveries
{
    static readonly TimeSpan Short = TimeSpan.FromMilliseconds(200);
    static readonly StringWriter Log = new StringWriter();

    static void Main()
    {
        TextWriter errors = Console.Error;
        Console.SetError(Log);
        try
        {
            SlowServers();
            Bursts();
            Losses();
            Warnings();
        }
        finally
        {
            Console.SetError(errors);
        }
        Check.Report();
    }

    static Client Send(Client client, int count, int size)
    {
        var number = new Number { value = 1, filler = new byte[size].ToList() };
        for (int sent = 0; sent < count; sent++)
        {
            Check.Equal(client.Connection.Send(number), true);
        }
        return client;
    }

    static void ExpectTotal(int total) => new Client().Play("total").Expect($"open {total} ServerClosed");

    static string[] TakeLog()
    {
        string[] lines = Log.ToString().Split(new[] { Log.NewLine }, StringSplitOptions.RemoveEmptyEntries);
        Log.GetStringBuilder().Clear();
        return lines;
    }

    static void SlowServers()
    {
        Client closing = Send(new Client().Play("slow and talking"), 50, 10000);
        closing.Connection.Close();
        closing.Expect("Requested");
        ExpectTotal(50);

        Send(new Client().Play("slow and talking"), 50, 10000).Connection.Dispose();
        Check.Equal(TakeLog().Length, 0);
        ExpectTotal(50);

        // The server's silence does not end a connection that is closing.
        Client quiet = Send(new Client { Connection = { ReceiveTimeout = TimeSpan.FromSeconds(1), CloseTimeout = null } }.Play("slow"), 20, 10000);
        Check.Equal(quiet.Connection.Shutdown().ToString(), "Requested");
        ExpectTotal(20);

        // The events of two connections do not mix.
        Send(new Client().Play("slow"), 5, 10000).Play("three").Expect("Requested open 0 1 2 ServerClosed");
        ExpectTotal(5);

        // A server that closes its side first gets the rest, but cannot confirm it.
        Client early = Send(new Client().Play("done talking"), 600, 30000);
        Check.Equal(early.Connection.Shutdown().ToString(), "Undelivered (the last bytes may not have arrived)");
        ExpectTotal(600);
    }

    static void Bursts()
    {
        Check.Equal(Send(new Client().Play("add"), 200, 30000).Connection.Shutdown().ToString(), "Requested");
        ExpectTotal(200);
    }

    static void Losses()
    {
        Client stalled = Send(new Client { Connection = { SendTimeout = Short } }.Play("stall"), 200, 30000);
        stalled.Connection.Close();
        stalled.Expect("Undelivered");
        Check.Equal(stalled.End.UnsentBytes > 1000000, true);

        foreach (string script in new[] { "stall", "talk" })
        {
            Client open = new Client { Connection = { CloseTimeout = Short } }.Play(script);
            open.Connection.Close();
            open.Expect("Undelivered");
            Check.Equal(open.End.UnsentBytes, 0);
        }

        Client reset = new Client().Play("reset");
        reset.Expect("open 0");
        Check.Equal(Send(reset, 1, 10).Connection.Shutdown().Reason, WireCloseReason.Undelivered);

        // It also waits for a connection before the last one.
        Client hurried = Send(new Client().Play("stall"), 200, 30000).Play("three");
        Check.Equal(hurried.Connection.Shutdown(Short).UnsentBytes > 1000000, true);
        hurried.Connection.Dispose();
        Check.Equal(TakeLog().Length, 0);
    }

    static void Warnings()
    {
        Send(new Client { Connection = { SendTimeout = Short } }.Play("stall"), 200, 30000).Connection.Dispose();
        Check.Equal(TakeLog().Single().Contains("bytes could not be sent"), true);

        var unheard = new WireConnection(ReplyFrames.Header) { CloseTimeout = Short };
        unheard.On(new Flag(), flag => { });
        unheard.Connect("127.0.0.1", Ports.Server);
        unheard.Send(new Play { script = "split" });
        Client.Poll(unheard, () => unheard.State == WireConnectionState.Closed);
        // Ten frames with the id 0 give one line.
        string[] lines = TakeLog();
        Check.Equal(lines.Length, 3);
        Check.Equal(lines[0].Contains("the id 0 has no handler") && lines[1].Contains("Flag.value") && lines[2].Contains("the id 9"), true);

        unheard.Reconnect();
        unheard.Send(new Play { script = "stall" });
        unheard.Close();
        Client.Poll(unheard, () => Log.ToString().Contains("Undelivered"));
        TakeLog();

        new Client().Play("split").Expect("open 0 1 2 3 4 InvalidBoolFlag.value UnknownId 5 6 7 8 9 ServerClosed");
        Check.Equal(TakeLog().Length, 0);
    }
}
