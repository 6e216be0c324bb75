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

        /// <summary>After a send has failed, the time for reading what had arrived before.</summary>
        private const int LastReadMilliseconds = 2000;

        /// <summary>After the last byte, a server that still talks may still be reading. It gets this many <c>CloseTimeout</c>s.</summary>
        private const int WaitsForATalkingServer = 6;

        // Set before Start. Times are in milliseconds, and -1 is never.
        public int ConnectTimeout, ReceiveTimeout, SendTimeout, CloseTimeout, HeartbeatInterval;
        public int MaxReceiveQueue, MaxSendQueue, MaxSendBurst;
        public byte[] Heartbeat;

        // It guards all the fields below. A change that a thread may wait for is followed by PulseAll.
        private readonly object gate = new object();
        private readonly WireByteQueue incoming = new WireByteQueue();
        private readonly WireByteQueue outgoing = new WireByteQueue();
        private int bytesBeingSent;
        private Socket socket;
        private bool hasConnected;
        private bool hasSent;
        private volatile bool isClosing;
        private volatile bool hasServerSpoken;
        private volatile bool hasServerClosed;
        private bool isConfirmed;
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
        public bool TryQueue(IWireMessage message, int size, bool mayBurst, WireLimits limits)
        {
            lock (gate)
            {
                long queued = (long)outgoing.Count + bytesBeingSent;
                long room = Math.Min((long)MaxSendQueue + (mayBurst ? MaxSendBurst : 0), int.MaxValue);
                if (end != null || queued > 0 && queued + size > room)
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
            End(WireCloseReason.Requested);
        }

        /// <summary>Waits for the end after <see cref="Close"/>, and says what became of the queue. It gives null if the time passed first.</summary>
        public WireClosed AwaitDelivery(int milliseconds)
        {
            lock (gate)
            {
                if (end == null && (milliseconds == 0 || !WaitUntil(() => false, milliseconds)))
                {
                    return null;
                }
                return end.UnsentBytes == 0 && (isConfirmed || !hasSent)
                    ? new WireClosed(WireCloseReason.Requested, null, 0)
                    : new WireClosed(WireCloseReason.Undelivered, end.Error, end.UnsentBytes);
            }
        }

        /// <summary>Ends the connection at once. Only the first end is kept, and that is returned.</summary>
        public WireClosed End(WireCloseReason reason, Exception error = null)
        {
            lock (gate)
            {
                if (end != null)
                {
                    return end;
                }
                end = new WireClosed(reason, error, (long)outgoing.Count + bytesBeingSent);
                Monitor.PulseAll(gate);
            }
            // This wakes the threads that are inside the socket. No thread sets it after the end.
            socket?.Close();
            return end;
        }

        private static void StartThread(string name, ThreadStart work) => new Thread(work) { Name = name, IsBackground = true }.Start();

        private static bool IsTimeout(Exception error)
        {
            SocketError? code = (error as SocketException)?.SocketErrorCode;
            return code == SocketError.TimedOut || code == SocketError.WouldBlock;
        }

        private void Fail(Exception error)
        {
            if (IsTimeout(error))
            {
                End(WireCloseReason.TimedOut, new SocketException((int)SocketError.TimedOut));
            }
            else
            {
                End(WireCloseReason.SocketFailed, error);
            }
        }

        /// <summary>Returns false if the time passed first. It also returns when the connection ends.</summary>
        private bool WaitUntil(Func<bool> condition, int milliseconds)
        {
            var clock = Stopwatch.StartNew();
            lock (gate)
            {
                while (end == null && !condition())
                {
                    long left = milliseconds < 0 ? Timeout.Infinite : Math.Max(0, milliseconds - clock.ElapsedMilliseconds);
                    if (left == 0)
                    {
                        return false;
                    }
                    Monitor.Wait(gate, (int)left);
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
                WireDialer.Configure(socket);
                socket.SendTimeout = SendTimeout;
                lock (gate)
                {
                    hasConnected = true;
                }
                StartThread("Wire send", RunSender);
                Receive();
                lock (gate)
                {
                    hasServerClosed = true;
                    Monitor.PulseAll(gate);
                }
                // The server may still read, so the sender ends the connection. Only Close gives it more time.
                if (!WaitUntil(() => isClosing, CloseTimeout))
                {
                    End(WireCloseReason.ServerClosed);
                }
            }
            catch (Exception error) when (hasConnected)
            {
                Fail(error);
            }
            catch (Exception error)
            {
                End(WireCloseReason.ConnectFailed, error);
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

        /// <summary>Reads to the end of the stream, also after Close: to close a socket with unread bytes resets it.</summary>
        private void Receive()
        {
            var piece = new byte[PieceSize];
            var silence = new Stopwatch();
            for (int size; (size = ReceivePiece(piece, silence)) > 0;)
            {
                hasServerSpoken = true;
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

        /// <summary>The socket's own timeout would also end a connection that is still sending its queue after Close.</summary>
        private int ReceivePiece(byte[] piece, Stopwatch silence)
        {
            silence.Restart();
            while (ReceiveTimeout >= 0 && !socket.Poll(Math.Min(ReceiveTimeout, 100) * 1000, SelectMode.SelectRead))
            {
                if (silence.ElapsedMilliseconds >= ReceiveTimeout && !isClosing)
                {
                    throw new SocketException((int)SocketError.TimedOut);
                }
            }
            return socket.Receive(piece);
        }

        private void RunSender()
        {
            try
            {
                bool isBeforeServerClosed = Send();
                socket.Shutdown(SocketShutdown.Send);
                // That the server closes in the normal way is the only sign that everything has arrived.
                bool hasArrived = hasSent && AwaitServerClose() && isBeforeServerClosed
                    && (int)socket.GetSocketOption(SocketOptionLevel.Socket, SocketOptionName.Error) == 0;
                lock (gate)
                {
                    isConfirmed = hasArrived;
                }
            }
            catch (Exception error)
            {
                WaitUntil(() => hasServerClosed || IsTimeout(error), LastReadMilliseconds);
                if (!hasServerClosed)
                {
                    Fail(error);
                }
            }
            End(hasServerClosed ? WireCloseReason.ServerClosed : WireCloseReason.Requested);
        }

        private bool AwaitServerClose()
        {
            for (int waits = 0; waits < WaitsForATalkingServer; waits++)
            {
                hasServerSpoken = false;
                if (WaitUntil(() => hasServerClosed, CloseTimeout) || !hasServerSpoken)
                {
                    break;
                }
            }
            return hasServerClosed;
        }

        /// <summary>Sends until either side closes and the queue is empty. Returns whether the last byte left before the server closed.</summary>
        private bool Send()
        {
            var sinceHeartbeat = Stopwatch.StartNew();
            bool isBeforeServerClosed = true;
            for (ArraySegment<byte> bytes; (bytes = NextToSend(sinceHeartbeat)).Count > 0;)
            {
                // In pieces, so that the timeout is for a server that takes nothing, not for a slow one.
                for (int sent = 0; sent < bytes.Count;)
                {
                    isBeforeServerClosed = !hasServerClosed;
                    sent += socket.Send(bytes.Array, sent, Math.Min(PieceSize, bytes.Count - sent), SocketFlags.None);
                    lock (gate)
                    {
                        bytesBeingSent = bytes.Count - sent;
                        hasSent = true;
                    }
                }
                // The wait for more must not keep a burst's buffer alive.
                bytes = default(ArraySegment<byte>);
            }
            return isBeforeServerClosed;
        }

        /// <summary>Waits for bytes to send. It gives none if no more will come.</summary>
        private ArraySegment<byte> NextToSend(Stopwatch sinceHeartbeat)
        {
            lock (gate)
            {
                while (end == null)
                {
                    long wait = Heartbeat == null ? Timeout.Infinite : Math.Max(0, HeartbeatInterval - sinceHeartbeat.ElapsedMilliseconds);
                    bool isEnding = isClosing || hasServerClosed;
                    if (wait == 0 && !isEnding)
                    {
                        outgoing.Add(Heartbeat);
                        sinceHeartbeat.Restart();
                    }
                    if (outgoing.Count > 0 || isEnding)
                    {
                        bytesBeingSent = outgoing.Count;
                        return outgoing.Take();
                    }
                    outgoing.Trim(Math.Max(2L * MaxSendQueue, 2 << 20));
                    Monitor.Wait(gate, (int)wait);
                }
                return default(ArraySegment<byte>);
            }
        }
    }
}
