namespace WireCore
{
    using System;
    using System.Diagnostics;
    using System.Net;
    using System.Net.Sockets;

    /// <summary>Connects within a time limit, which <c>Socket.Connect</c> does not have, and sets the socket up.</summary>
    internal static class WireDialer
    {
        private const int KeepAliveSeconds = 30, KeepAliveIntervalSeconds = 10;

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

        public static void Configure(Socket socket)
        {
            socket.NoDelay = true;
            // The system would take megabytes at once, and so hide whether a slow server still reads.
            socket.SendBufferSize = 128 << 10;
            socket.SetSocketOption(SocketOptionLevel.Socket, SocketOptionName.KeepAlive, true);
            try
            {
#if NETCOREAPP
                // TcpKeepAliveTime and TcpKeepAliveInterval, which have no names in netstandard2.1.
                socket.SetSocketOption(SocketOptionLevel.Tcp, (SocketOptionName)3, KeepAliveSeconds);
                socket.SetSocketOption(SocketOptionLevel.Tcp, (SocketOptionName)17, KeepAliveIntervalSeconds);
#else
                var values = new byte[12];
                Buffer.BlockCopy(new[] { 1, KeepAliveSeconds * 1000, KeepAliveIntervalSeconds * 1000 }, 0, values, 0, values.Length);
                socket.IOControl(IOControlCode.KeepAliveValues, values, null);
#endif
            }
            catch (Exception error) when (error is SocketException || error is NotSupportedException)
            {
                // This platform keeps its own times.
            }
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
