namespace WireCore
{
    using System;
    using System.Diagnostics;
    using System.Net;
    using System.Net.Sockets;

    /// <summary>Connects within a time limit, which <c>Socket.Connect</c> does not have.</summary>
    internal static class WireDialer
    {
        /// <summary>
        /// Tries each address of the host. <c>adopt</c> gets each socket before it is tried, and returns
        /// false to give up. If this returns, the last of them is connected. A time of -1 is no limit.
        /// </summary>
        public static void Connect(string host, int port, int milliseconds, Func<Socket, bool> adopt)
        {
            var clock = Stopwatch.StartNew();
            IAsyncResult lookup = Dns.BeginGetHostAddresses(host, null, null);
            IPAddress[] addresses = Dns.EndGetHostAddresses(Finished(lookup, milliseconds));
            for (int left = addresses.Length; left > 0; left--)
            {
                Socket socket = null;
                try
                {
                    IPAddress address = addresses[addresses.Length - left];
                    socket = new Socket(address.AddressFamily, SocketType.Stream, ProtocolType.Tcp);
                    if (!adopt(socket))
                    {
                        throw new OperationCanceledException();
                    }
                    // An address that never answers must leave time for the others.
                    long share = milliseconds < 0 ? -1 : Math.Max(0, milliseconds - clock.ElapsedMilliseconds) / left;
                    socket.EndConnect(Finished(socket.BeginConnect(address, port, null, null), (int)share));
                    return;
                }
                catch (Exception error)
                {
                    socket?.Close();
                    if (left == 1 || !(error is SocketException))
                    {
                        throw;
                    }
                }
            }
            throw new SocketException((int)SocketError.HostNotFound);
        }

        private static IAsyncResult Finished(IAsyncResult work, int milliseconds)
        {
            if (!work.AsyncWaitHandle.WaitOne(milliseconds))
            {
                throw new SocketException((int)SocketError.TimedOut);
            }
            return work;
        }
    }
}
