using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;
using WireCore;

// A WireConnection that asks the Rust server for a script, and notes its events.
sealed class Client
{
    public readonly WireConnection Connection = new WireConnection(ReplyFrames.Header);
    public readonly List<string> Events = new List<string>();
    public WireClosed End;

    public Client()
    {
        Thread caller = Thread.CurrentThread;
        Action<string> note = text => Events.Add(Thread.CurrentThread == caller ? text : "on another thread");
        Connection.Opened += () => note("open");
        Connection.Closed += end => note((End = end).Reason.ToString());
        Connection.FrameSkipped += error => note(error.Kind + error.Path);
        Connection.On(new Count(), count => note(count.value.ToString()));
        Connection.On(new Flag(), flag => note("flag"));
    }

    public Client Play(string script)
    {
        Connection.Connect("127.0.0.1", Ports.Server);
        Check.Equal(Connection.Send(new Play { script = script }), true);
        return this;
    }

    public void PollUntil(Func<bool> isDone) => Poll(Connection, isDone, Events);

    public static void Poll(WireConnection connection, Func<bool> isDone, List<string> events = null)
    {
        for (var clock = Stopwatch.StartNew(); !isDone(); Thread.Sleep(1))
        {
            Check.Equal(clock.Elapsed.TotalSeconds < 30 ? "" : "stuck after " + string.Join(" ", events ?? new List<string>()), "");
            connection.Poll();
        }
    }

    public void Expect(string events)
    {
        int count = events.Split(' ').Length;
        PollUntil(() => Events.Count >= count);
        Thread.Sleep(20);
        Connection.Poll();
        Check.Equal(string.Join(" ", Events), events);
        Events.Clear();
    }
}
