using System.Linq;
using WireCore;

// With --unity, the log is Unity's console.
static class UnityWarnings
{
    static void Main()
    {
        var server = new WireConnection(ReplyFrames.Header);
        server.Connect("127.0.0.1", Ports.Server);
        server.Send(new Play { script = "three" });
        Client.Poll(server, () => server.State == WireConnectionState.Closed);
        Check.Equal(UnityEngine.Debug.Lines.Single().StartsWith("warning: Wire: skipped a frame with the id 0"), true);
        Check.Report();
    }
}
