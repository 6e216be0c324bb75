namespace WireCore
{
    using System;
    using System.Collections.Generic;
    using System.Diagnostics;

    /// <summary>Where a <see cref="WireConnection"/> is, as far as <c>Poll</c> has reported.</summary>
    public enum WireConnectionState
    {
        Closed,

        /// <summary>After <c>Connect</c>. Messages that you send now leave when the connection opens.</summary>
        Connecting,

        Open,

        /// <summary>Waiting for <c>ReconnectDelay</c>, or trying again after it. Nothing can be sent.</summary>
        Reconnecting,
    }

    /// <summary>
    /// A TCP connection to a server. Other threads do the waiting, and all your handlers and events run
    /// inside <see cref="Poll"/>. Use it from one thread. Its settings apply from the next connection.
    /// </summary>
    public sealed class WireConnection : IDisposable
    {
        /// <summary>The longest that <see cref="Dispose"/> waits for the queue to be sent.</summary>
        private const int FlushMilliseconds = 1000;

        private readonly WireHeader header;
        private readonly WireLimits limits;
        private readonly WireDispatcher dispatcher;
        private readonly Queue<WireClosed> unreported = new Queue<WireClosed>();
        private readonly Stopwatch sinceClosed = new Stopwatch();
        private string host;
        private int port;
        private WireSocket socket;
        private WireSocket closing;
        private WireDeframer deframer;
        private bool isDisposed;

        /// <summary><c>header</c> is that of the messages which the server sends, such as <c>EventFrames.Header</c>.</summary>
        public WireConnection(WireHeader header, WireLimits limits = default(WireLimits))
        {
            this.header = header;
            this.limits = limits;
            dispatcher = new WireDispatcher(header, limits);
        }

        /// <summary>The connection has opened. It comes before the messages, also after each reconnect.</summary>
        public event Action Opened;

        /// <summary>A connection or an attempt has ended. It comes once for each, after the last message.</summary>
        public event Action<WireClosed> Closed;

        /// <summary>A frame had a bad body, or no handler. The connection goes on after it.</summary>
        public event Action<WireException> FrameSkipped;

        public WireConnectionState State { get; private set; }

        /// <summary>For finding the host and connecting. Null is no limit, here and in the other timeouts.</summary>
        public TimeSpan? ConnectTimeout { get; set; } = TimeSpan.FromSeconds(10);

        /// <summary>How long the server may send nothing.</summary>
        public TimeSpan? ReceiveTimeout { get; set; }

        /// <summary>How long the server may take none of the bytes that wait for it.</summary>
        public TimeSpan? SendTimeout { get; set; } = TimeSpan.FromSeconds(30);

        /// <summary>A message to send after each <see cref="HeartbeatInterval"/>, even while <c>Poll</c> is not called.</summary>
        public IWireMessage Heartbeat { get; set; }

        public TimeSpan HeartbeatInterval { get; set; } = TimeSpan.FromSeconds(5);

        /// <summary>If it is set, <c>Poll</c> connects again this long after each close that you did not ask for.</summary>
        public TimeSpan? ReconnectDelay { get; set; }

        /// <summary>The largest frame to receive, header included.</summary>
        public int MaxIncoming { get; set; } = WIRE_DEFAULT_FRAME_MIB << 20;

        /// <summary>The largest frame to send, header included.</summary>
        public int MaxOutgoing { get; set; } = WIRE_DEFAULT_FRAME_MIB << 20;

        /// <summary>The bytes that may wait to be sent. One frame is always allowed.</summary>
        public int MaxSendQueue { get; set; } = 1 << 20;

        /// <summary>While this many bytes wait for <c>Poll</c>, the socket is not read.</summary>
        public int MaxReceiveQueue { get; set; } = 4 << 20;

        /// <summary>Reads every such frame into one message, so the handler must copy what it keeps.</summary>
        public void On<T>(T message, Action<T> handler) where T : class, IWireMessage => dispatcher.On(message, handler);

        /// <summary>Reads each such frame into a message from <c>create</c>, which the handler can keep.</summary>
        public void OnNew<T>(Func<T> create, Action<T> handler) where T : class, IWireMessage => dispatcher.OnNew(create, handler);

        /// <summary>Starts to connect, and returns at once. An earlier connection is closed first.</summary>
        public void Connect(string host, int port)
        {
            if (isDisposed)
            {
                throw new ObjectDisposedException(nameof(WireConnection));
            }
            if (string.IsNullOrWhiteSpace(host) || port < 1 || port > ushort.MaxValue)
            {
                throw new ArgumentException($"Cannot connect to the host \"{host}\" at the port {port}.");
            }
            Close();
            this.host = host;
            this.port = port;
            StartAttempt();
            State = WireConnectionState.Connecting;
        }

        /// <summary>Calls <see cref="Connect"/> with the last host and port.</summary>
        public void Reconnect()
        {
            if (host == null)
            {
                throw new InvalidOperationException("Call Connect first.");
            }
            Connect(host, port);
        }

        /// <summary>
        /// Copies the message into the queue, and never waits for the network. Returns false if there is
        /// no connection. If the queue is full, it closes the connection, so that no message is left out unnoticed.
        /// </summary>
        public bool Send(IWireMessage message)
        {
            if (TrySend(message))
            {
                return true;
            }
            if (CanSend)
            {
                socket.End(new WireClosed(WireCloseReason.SendQueueFull));
            }
            return false;
        }

        /// <summary>As <see cref="Send"/>, but a full queue only gives false. Use it for a message that the next one replaces.</summary>
        public bool TrySend(IWireMessage message)
        {
            int size = message.WireSize(limits);
            if (size > MaxOutgoing)
            {
                string reason = $"the outgoing frame takes {size} bytes, but at most {MaxOutgoing} are allowed";
                throw new WireException(WireError.FrameTooLarge, 0, reason) { Path = WireText.ClassOf(message) };
            }
            return CanSend && socket.TryQueue(message, size, limits);
        }

        /// <summary>
        /// Runs the handlers and events for all that has arrived. Call it in <c>Update</c>. If a handler
        /// throws, so does this, and the next call goes on with the next message.
        /// </summary>
        public void Poll()
        {
            ReportClosed();
            if (socket == null && State == WireConnectionState.Reconnecting)
            {
                ReconnectIfDue();
            }
            // A handler may close this socket, or open another.
            WireSocket polled = socket;
            if (polled != null && Dispatch(polled))
            {
                Receive(polled);
            }
            ReportClosed();
        }

        /// <summary>Closes the connection, and stops reconnecting. The queue is still sent. No more messages are handled.</summary>
        public void Close()
        {
            if (socket != null)
            {
                closing = socket;
                socket.Close();
                Forget(new WireClosed(WireCloseReason.Requested));
            }
            State = WireConnectionState.Closed;
        }

        /// <summary>As <see cref="Close"/>, with no more events. It waits up to a second for the queue, as the program may end next.</summary>
        public void Dispose()
        {
            Close();
            isDisposed = true;
            unreported.Clear();
            closing?.Flush(FlushMilliseconds);
        }

        private bool CanSend => State == WireConnectionState.Open || State == WireConnectionState.Connecting;

        private static int Milliseconds(TimeSpan? time) => time == null || time == System.Threading.Timeout.InfiniteTimeSpan
            ? -1
            : (int)Math.Max(1, Math.Min(time.Value.TotalMilliseconds, int.MaxValue));

        private void StartAttempt()
        {
            socket = new WireSocket
            {
                ConnectTimeout = Milliseconds(ConnectTimeout),
                ReceiveTimeout = Milliseconds(ReceiveTimeout),
                SendTimeout = Milliseconds(SendTimeout),
                HeartbeatInterval = Milliseconds(HeartbeatInterval),
                Heartbeat = Milliseconds(HeartbeatInterval) < 0 ? null : Heartbeat?.ToBytes(limits),
                MaxReceiveQueue = Math.Max(1, MaxReceiveQueue),
                MaxSendQueue = MaxSendQueue,
            };
            deframer = new WireDeframer(header, MaxIncoming, limits);
            socket.Start(host, port);
        }

        private void ReconnectIfDue()
        {
            if (ReconnectDelay == null)
            {
                State = WireConnectionState.Closed;
            }
            else if (sinceClosed.Elapsed >= ReconnectDelay)
            {
                StartAttempt();
            }
        }

        private void Receive(WireSocket polled)
        {
            bool hasConnected;
            WireClosed end;
            deframer.Push(polled.Take(out hasConnected, out end));
            if (hasConnected && State != WireConnectionState.Open)
            {
                State = WireConnectionState.Open;
                Opened?.Invoke();
            }
            if (Dispatch(polled) && end != null)
            {
                Forget(end.Reason == WireCloseReason.ServerClosed ? EndOfStream(end) : end);
            }
        }

        private WireClosed EndOfStream(WireClosed end)
        {
            try
            {
                deframer.Finish();
                return end;
            }
            catch (WireException error)
            {
                return new WireClosed(WireCloseReason.BadStream, error);
            }
        }

        /// <summary>Handles the whole frames in the deframer. Returns whether the socket is still the current one.</summary>
        private bool Dispatch(WireSocket polled)
        {
            while (socket == polled)
            {
                IWireMessage message;
                Action<IWireMessage> handler;
                try
                {
                    ArraySegment<byte> frame;
                    if (!deframer.TryNext(out frame))
                    {
                        return true;
                    }
                    handler = dispatcher.Read(frame, out message);
                    if (handler == null && FrameSkipped != null)
                    {
                        throw new WireException(WireError.UnknownId, 0, $"the id {header.IdOf(frame)} has no handler");
                    }
                }
                catch (WireException error)
                {
                    Refuse(error);
                    continue;
                }
                // Outside the try, because a handler's own WireException says nothing about the frame.
                handler?.Invoke(message);
            }
            return false;
        }

        private void Refuse(WireException error)
        {
            if (!error.IsFatal)
            {
                FrameSkipped?.Invoke(error);
                return;
            }
            var end = new WireClosed(WireCloseReason.BadStream, error);
            socket.End(end);
            Forget(end);
        }

        private void Forget(WireClosed end)
        {
            socket = null;
            deframer = null;
            unreported.Enqueue(end);
            sinceClosed.Restart();
            State = ReconnectDelay == null ? WireConnectionState.Closed : WireConnectionState.Reconnecting;
        }

        private void ReportClosed()
        {
            // Counted first, since a handler may connect and close again.
            for (int count = unreported.Count; count > 0 && unreported.Count > 0; count--)
            {
                WireClosed end = unreported.Dequeue();
                Closed?.Invoke(end);
            }
        }
    }
}
