using System;
using System.Diagnostics;
using System.Linq;
using System.Net.Sockets;
using System.Threading;
using WireCore;

// WireConnection against the scripts of the Rust server.
static class Connections
{
    static readonly TimeSpan Short = TimeSpan.FromMilliseconds(200);
    static readonly Number Large = new Number { filler = new byte[30000].ToList() };

    static void Main()
    {
        BadStreams();
        FailedConnects();
        Stalls();
        Closing();
        Reconnecting();
        Handlers();
        NoGarbage();
        Check.Report();
    }

    static void BadStreams()
    {
        new Client().Play("split").Expect("open 0 1 2 3 4 InvalidBoolFlag.value UnknownId 5 6 7 8 9 ServerClosed");
        new Client().Play("half").Expect("open 0 BadStream");

        Client huge = new Client().Play("huge");
        huge.Expect("open 0 BadStream");
        Check.Equal(((WireException)huge.End.Error).Kind, WireError.FrameTooLarge);
        Check.Equal(huge.Connection.Send(new Heartbeat()), false);

        Client reset = new Client().Play("reset");
        reset.Expect("open 0");
        reset.Connection.Send(new Heartbeat());
        reset.Expect("SocketFailed");

        // The queue is far smaller than what the server sends before the first Poll.
        var flooded = new Client { Connection = { MaxReceiveQueue = 1000 } };
        flooded.Play("flood").PollUntil(() => flooded.Events.Count > 1);
        Thread.Sleep(200);
        int before = flooded.Events.Count;
        flooded.Connection.Poll();
        Check.Equal(flooded.Events.Count - before < 2000, true);
        flooded.Expect($"open {string.Join(" ", Enumerable.Range(0, 100000))} ServerClosed");
    }

    static void FailedConnects()
    {
        var client = new Client { Connection = { ConnectTimeout = TimeSpan.FromSeconds(1) } };
        client.Connection.Connect("127.0.0.1", Ports.Refusing);
        client.Expect("ConnectFailed");
        Check.Equal(((SocketException)client.End.Error).SocketErrorCode, SocketError.ConnectionRefused);
        client.Connection.Connect("127.0.0.1", Ports.Silent);
        client.Expect("ConnectFailed");
        Check.Equal(((SocketException)client.End.Error).SocketErrorCode, SocketError.TimedOut);
        client.Connection.Reconnect();
        client.Connection.Close();
        client.Expect("Requested");

        // A name, which may have an IPv6 address too.
        client.Connection.ConnectTimeout = null;
        client.Connection.Connect("localhost", Ports.Server);
        client.Connection.Send(new Play { script = "three" });
        client.Expect("open 0 1 2 ServerClosed");
    }

    static void Stalls()
    {
        new Client { Connection = { ReceiveTimeout = Short } }.Play("stall").Expect("open TimedOut");

        Client full = new Client { Connection = { MaxSendBurst = 1 << 20 } }.Play("stall");
        full.Expect("open");
        // The system's own buffers fill first.
        full.PollUntil(() => !full.Connection.TrySend(Large));
        Check.Equal(full.Events.Count, 0);
        full.PollUntil(() => !full.Connection.Send(Large));
        full.Expect("SendQueueFull");
        Check.Equal(full.End.UnsentBytes > (2 << 20) - 40000 && full.End.UnsentBytes <= 2 << 20, true);

        Client stuck = new Client { Connection = { SendTimeout = Short } }.Play("stall");
        stuck.PollUntil(() => !stuck.Connection.TrySend(Large) && stuck.End != null);
        stuck.Expect("open TimedOut");

        // Heartbeats leave while the game does not poll.
        Client beating = new Client { Connection = { Heartbeat = new Heartbeat(), HeartbeatInterval = Short } }.Play("heartbeats");
        Thread.Sleep(1000);
        beating.Expect("open 0 1 2");
        beating.Connection.Shutdown(TimeSpan.Zero);

        var probed = new Client();
        probed.Connection.On(new Flag(), flag => probed.Events.Add(flag.value.ToString()));
        probed.Play("keepalive").Expect("open True ServerClosed");
    }

    static void Closing()
    {
        Client adding = new Client { Connection = { MaxOutgoing = 100 } }.Play("add");
        Check.Equal(Check.Refuses(WireError.FrameTooLarge, () => adding.Connection.Send(Large)).Path, "Number");
        Check.Equal(Check.Refuses(WireError.InvalidText, () => adding.Connection.Send(new Play { script = "\uD800" })).Path, "Play.script");
        var number = new Number();
        for (number.value = 1; number.value <= 1000; number.value++)
        {
            adding.Connection.Send(number);
        }
        adding.Connection.Close();
        adding.Connection.Close();
        adding.Expect("Requested");
        new Client().Play("total").Expect("open 500500 ServerClosed");

        adding.Play("add").Expect("open");
        adding.Connection.Send(number);
        adding.Connection.Dispose();
        adding.Connection.Dispose();
        adding.Connection.Poll();
        Check.Equal(adding.Events.Count, 0);
        new Client().Play("total").Expect("open 1001 ServerClosed");
        try
        {
            adding.Connection.Reconnect();
            Check.Equal("no error", "an error");
        }
        catch (ObjectDisposedException)
        {
        }
    }

    static void Reconnecting()
    {
        var client = new Client { Connection = { ReconnectDelay = TimeSpan.FromMilliseconds(50) } };
        int closes = 0;
        client.Connection.Opened += () => client.Connection.Send(new Play { script = closes == 0 ? "half" : "three" });
        client.Connection.Closed += end =>
        {
            // Nothing may get before the first message of the next connection.
            Check.Equal(client.Connection.State, WireConnectionState.Reconnecting);
            Check.Equal(client.Connection.Send(new Heartbeat()), false);
            if (++closes == 2)
            {
                client.Connection.Close();
            }
        };
        client.Connection.Connect("127.0.0.1", Ports.Server);
        client.Expect("open 0 BadStream open 0 1 2 ServerClosed");
        Thread.Sleep(100);
        client.Connection.Poll();
        Check.Equal(client.Connection.State, WireConnectionState.Closed);
    }

    static void Handlers()
    {
        var throwing = new Client();
        throwing.Connection.On(new Count(), count => new Play { script = "\uD800" }.ToBytes());
        throwing.Play("three");
        for (int message = 0; message < 3; message++)
        {
            Check.Refuses(WireError.InvalidText, () => throwing.PollUntil(() => false));
        }
        throwing.Expect("open ServerClosed");

        var leaving = new Client();
        leaving.Connection.On(new Count(), count =>
        {
            leaving.Events.Add("first");
            leaving.Connection.Close();
        });
        leaving.Play("three").Expect("open first Requested");
    }

    static void NoGarbage()
    {
        var client = new Client { Connection = { MaxReceiveQueue = 1 } };
        int last = 0;
        client.Connection.On(new Count(), count => last = count.value);
        client.Play("flood").PollUntil(() => last > 30000);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (var clock = Stopwatch.GetTimestamp(); last < 60000 && Stopwatch.GetTimestamp() - clock < 30 * Stopwatch.Frequency;)
        {
            client.Connection.Poll();
        }
        // The deframer's buffer may grow once more.
        Check.Equal(GC.GetAllocatedBytesForCurrentThread() - before < 100000 && last >= 60000, true);
        client.Connection.Dispose();
    }
}
