namespace WireCore
{
    using System;
    using System.Diagnostics;
    using System.Net.Sockets;
    using System.Threading;

    /// <summary>
    /// One TCP connection and its two threads: the first connects and then receives, and the second
    /// sends. They only move bytes, and never run your code.
    /// </summary>
    internal sealed class WireSocket
    {
        private const int PieceSize = 16 << 10;

        /// <summary>How long the server gets to close its side, after ours has ended.</summary>
        private const int LingerMilliseconds = 2000;

        // Set before Start. Times are in milliseconds, and -1 is never.
        public int ConnectTimeout, ReceiveTimeout, SendTimeout, HeartbeatInterval;
        public int MaxReceiveQueue, MaxSendQueue;
        public byte[] Heartbeat;

        // It guards all the fields below. A change that a thread may wait for is followed by PulseAll.
        private readonly object gate = new object();
        private readonly WireByteQueue incoming = new WireByteQueue();
        private readonly WireByteQueue outgoing = new WireByteQueue();
        private int bytesBeingSent;
        private Socket socket;
        private bool hasConnected;
        private bool isClosing;
        private WireClosed end;

        public void Start(string host, int port) => StartThread("Wire receive", () => Run(host, port));

        /// <summary>Takes the bytes that have arrived. If it gives an end, they are the last.</summary>
        public ArraySegment<byte> Take(out bool connected, out WireClosed ended)
        {
            lock (gate)
            {
                connected = hasConnected;
                ended = end;
                if (incoming.Count >= MaxReceiveQueue)
                {
                    Monitor.PulseAll(gate);
                }
                return incoming.Take();
            }
        }

        /// <summary>Queues a frame of this size. Returns false if there is no room, or the connection has ended.</summary>
        public bool TryQueue(IWireMessage message, int size, WireLimits limits)
        {
            lock (gate)
            {
                long queued = (long)outgoing.Count + bytesBeingSent;
                if (end != null || queued > 0 && queued + size > MaxSendQueue)
                {
                    return false;
                }
                outgoing.Commit(WireCodec.WriteToStream(message, outgoing.Reserve(size), limits));
                Monitor.PulseAll(gate);
                return true;
            }
        }

        /// <summary>Ends the connection once the queue is sent.</summary>
        public void Close()
        {
            lock (gate)
            {
                isClosing = true;
                Monitor.PulseAll(gate);
                if (hasConnected || outgoing.Count > 0)
                {
                    return;
                }
            }
            End(new WireClosed(WireCloseReason.Requested));
        }

        /// <summary>Waits until the system has taken the whole queue, and ends the connection if it has not in time.</summary>
        public void Flush(int milliseconds)
        {
            if (!WaitUntil(() => outgoing.Count + bytesBeingSent == 0, milliseconds))
            {
                End(new WireClosed(WireCloseReason.Requested));
            }
        }

        /// <summary>Ends the connection at once. Only the first reason is kept.</summary>
        public void End(WireClosed reason)
        {
            lock (gate)
            {
                if (end != null)
                {
                    return;
                }
                end = reason;
                Monitor.PulseAll(gate);
            }
            // This wakes the threads that are inside the socket. No thread sets it after the end.
            socket?.Close();
        }

        private static void StartThread(string name, ThreadStart work) => new Thread(work) { Name = name, IsBackground = true }.Start();

        private static bool IsTimeout(Exception error)
        {
            SocketError? code = (error as SocketException)?.SocketErrorCode;
            return code == SocketError.TimedOut || code == SocketError.WouldBlock;
        }

        private static WireClosed Failure(Exception error)
        {
            return IsTimeout(error)
                ? new WireClosed(WireCloseReason.TimedOut, new SocketException((int)SocketError.TimedOut))
                : new WireClosed(WireCloseReason.SocketFailed, error);
        }

        /// <summary>Returns false if the time passed first. It also returns when the connection ends.</summary>
        private bool WaitUntil(Func<bool> condition, int milliseconds)
        {
            var clock = Stopwatch.StartNew();
            lock (gate)
            {
                while (end == null && !condition())
                {
                    if (!Monitor.Wait(gate, (int)Math.Max(0, milliseconds - clock.ElapsedMilliseconds)))
                    {
                        return false;
                    }
                }
                return true;
            }
        }

        private void Run(string host, int port)
        {
            // An exception that leaves a thread would end the whole program.
            try
            {
                WireDialer.Connect(host, port, ConnectTimeout, Adopt);
                socket.NoDelay = true;
                socket.ReceiveTimeout = ReceiveTimeout;
                socket.SendTimeout = SendTimeout;
                lock (gate)
                {
                    hasConnected = true;
                }
                StartThread("Wire send", RunSender);
                Receive();
                End(new WireClosed(WireCloseReason.ServerClosed));
            }
            catch (Exception error)
            {
                End(hasConnected ? Failure(error) : new WireClosed(WireCloseReason.ConnectFailed, error));
            }
        }

        /// <summary>Keeps the socket of an attempt, so that <see cref="End"/> can stop it.</summary>
        private bool Adopt(Socket attempt)
        {
            lock (gate)
            {
                socket = end == null ? attempt : socket;
                return end == null;
            }
        }

        private void Receive()
        {
            var piece = new byte[PieceSize];
            for (int size; (size = socket.Receive(piece)) > 0;)
            {
                lock (gate)
                {
                    // Not reading makes the server wait, so nothing is lost.
                    while (incoming.Count >= MaxReceiveQueue && end == null && !isClosing)
                    {
                        Monitor.Wait(gate);
                    }
                    if (end == null && !isClosing)
                    {
                        incoming.Add(new ReadOnlySpan<byte>(piece, 0, size));
                    }
                }
            }
        }

        private void RunSender()
        {
            var reason = new WireClosed(WireCloseReason.Requested);
            try
            {
                Send();
                socket.Shutdown(SocketShutdown.Send);
            }
            catch (Exception error)
            {
                reason = Failure(error);
            }
            // The last bytes of either side may still be on their way, and closing now could drop them.
            WaitUntil(() => reason.Reason == WireCloseReason.TimedOut, LingerMilliseconds);
            End(reason);
        }

        private void Send()
        {
            var sinceHeartbeat = Stopwatch.StartNew();
            for (ArraySegment<byte> bytes; (bytes = NextToSend(sinceHeartbeat)).Count > 0;)
            {
                // In pieces, so that the timeout is for a server that takes nothing, not for a slow one.
                for (int sent = 0; sent < bytes.Count;)
                {
                    sent += socket.Send(bytes.Array, sent, Math.Min(PieceSize, bytes.Count - sent), SocketFlags.None);
                    lock (gate)
                    {
                        bytesBeingSent = bytes.Count - sent;
                        Monitor.PulseAll(gate);
                    }
                }
            }
        }

        /// <summary>Waits for bytes to send. It gives none if no more will come.</summary>
        private ArraySegment<byte> NextToSend(Stopwatch sinceHeartbeat)
        {
            lock (gate)
            {
                while (end == null)
                {
                    long wait = Heartbeat == null ? Timeout.Infinite : Math.Max(0, HeartbeatInterval - sinceHeartbeat.ElapsedMilliseconds);
                    if (wait == 0 && !isClosing)
                    {
                        outgoing.Add(Heartbeat);
                        sinceHeartbeat.Restart();
                    }
                    if (outgoing.Count > 0 || isClosing)
                    {
                        bytesBeingSent = outgoing.Count;
                        return outgoing.Take();
                    }
                    Monitor.Wait(gate, (int)wait);
                }
                return default(ArraySegment<byte>);
            }
        }
    }
}
