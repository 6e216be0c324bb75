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
        private const string OnlyServerSends = "Only the server sends this message (sent_by = server).";

        /// <summary>A server that sends ever new ids must not fill the log.</summary>
        private const int MostWarnings = 100;

        private readonly WireHeader header;
        private readonly WireLimits limits;
        private readonly WireDispatcher dispatcher;
        private readonly Queue<WireSocket> closing = new Queue<WireSocket>();
        private readonly HashSet<ValueTuple<long, WireError>> warned = new HashSet<ValueTuple<long, WireError>>();
        private readonly Stopwatch sinceClosed = new Stopwatch();
        private string host;
        private int port;
        private WireSocket socket;
        private IWireMessage heartbeat;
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

        /// <summary>A connection or an attempt has ended. It comes once for each, after the last message. With no subscriber, a loss is logged.</summary>
        public event Action<WireClosed> Closed;

        /// <summary>A frame had a bad body, or no handler. The connection goes on after it. With no subscriber, it is logged.</summary>
        public event Action<WireException> FrameSkipped;

        public WireConnectionState State { get; private set; }

        /// <summary>For finding the host and connecting. Null is no limit, here and in the other timeouts.</summary>
        public TimeSpan? ConnectTimeout { get; set; } = TimeSpan.FromSeconds(10);

        /// <summary>How long the server may send nothing.</summary>
        public TimeSpan? ReceiveTimeout { get; set; }

        /// <summary>How long the server may take none of the bytes that wait for it.</summary>
        public TimeSpan? SendTimeout { get; set; } = TimeSpan.FromSeconds(30);

        /// <summary>How long the server may take to close its side after the last byte. One that keeps sending gets six times as long.</summary>
        public TimeSpan? CloseTimeout { get; set; } = TimeSpan.FromSeconds(5);

        /// <summary>A message to send after each <see cref="HeartbeatInterval"/>, even while <c>Poll</c> is not called.</summary>
        public IWireMessage Heartbeat
        {
            get { return heartbeat; }
            set { heartbeat = FromClient(value); }
        }

        public TimeSpan HeartbeatInterval { get; set; } = TimeSpan.FromSeconds(5);

        /// <summary>If it is set, <c>Poll</c> connects again this long after each close that you did not ask for.</summary>
        public TimeSpan? ReconnectDelay { get; set; }

        /// <summary>The largest frame to receive, header included.</summary>
        public int MaxIncoming { get; set; } = WIRE_DEFAULT_FRAME_MIB << 20;

        /// <summary>The largest frame to send, header included.</summary>
        public int MaxOutgoing { get; set; } = WIRE_DEFAULT_FRAME_MIB << 20;

        /// <summary>The bytes that make the queue full, so that <see cref="TrySend(IWireMessage)"/> gives false. One frame is always allowed.</summary>
        public int MaxSendQueue { get; set; } = 1 << 20;

        /// <summary>The bytes that <see cref="Send(IWireMessage)"/> may add to a full queue.</summary>
        public int MaxSendBurst { get; set; } = 64 << 20;

        /// <summary>While this many bytes wait for <c>Poll</c>, the socket is not read.</summary>
        public int MaxReceiveQueue { get; set; } = 4 << 20;

        /// <summary>Reads every such frame into one message, so the handler must copy what it keeps.</summary>
        public void On<T>(T message, Action<T> handler) where T : class, IWireMessage => OnNew(() => message, handler);

        /// <summary>Reads each such frame into a message from <c>create</c>, which the handler can keep.</summary>
        public void OnNew<T>(Func<T> create, Action<T> handler) where T : class, IWireMessage => dispatcher.OnNew(() => FromServer(create()), handler);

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
        /// no connection. Over <see cref="MaxSendBurst"/>, it closes the connection, so that no message is left out unnoticed.
        /// </summary>
        public bool Send(IWireMessage message)
        {
            if (TryQueue(message, true))
            {
                return true;
            }
            if (CanSend)
            {
                socket.End(WireCloseReason.SendQueueFull);
            }
            return false;
        }

        /// <summary>As <see cref="Send(IWireMessage)"/>, but a full queue only gives false. Drop the message then, or try again later.</summary>
        public bool TrySend(IWireMessage message) => TryQueue(message, false);

        /// <summary>It is here to make the mistake a compile error.</summary>
        [Obsolete(OnlyServerSends, true)]
        public bool Send(IWireMessageFromServer message) => TryQueue(message, true);

        /// <summary>It is here to make the mistake a compile error.</summary>
        [Obsolete(OnlyServerSends, true)]
        public bool TrySend(IWireMessageFromServer message) => TryQueue(message, false);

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
            // Its events come after the Closed event of the one before it.
            if (polled != null && closing.Count == 0 && Dispatch(polled))
            {
                Receive(polled);
            }
            ReportClosed();
        }

        /// <summary>
        /// Stops handling messages and reconnecting, and returns at once. The queue is sent for as long as
        /// the server goes on reading. Then <see cref="Closed"/> says whether all of it arrived.
        /// </summary>
        public void Close()
        {
            if (socket != null)
            {
                closing.Enqueue(socket);
                socket.Close();
            }
            socket = null;
            deframer = null;
            State = WireConnectionState.Closed;
        }

        /// <summary>
        /// Closes for good, with no more events, and waits for the queue, but no longer than <c>limit</c>.
        /// The result's reason is <c>Requested</c> if everything arrived, and <c>Undelivered</c> if not.
        /// </summary>
        public WireClosed Shutdown(TimeSpan? limit = null)
        {
            Close();
            isDisposed = true;
            var clock = Stopwatch.StartNew();
            var result = new WireClosed(WireCloseReason.Requested, null, 0);
            while (closing.Count > 0)
            {
                WireSocket next = closing.Dequeue();
                next.AwaitDelivery(Milliseconds(limit) < 0 ? -1 : (int)Math.Max(0, Milliseconds(limit) - clock.ElapsedMilliseconds));
                next.End(WireCloseReason.TimedOut, new TimeoutException("The time given to Shutdown has passed."));
                WireClosed end = next.AwaitDelivery(0);
                if (end.HasLoss)
                {
                    result = new WireClosed(end.Reason, result.Error ?? end.Error, result.UnsentBytes + end.UnsentBytes);
                }
            }
            return result;
        }

        /// <summary>Calls <see cref="Shutdown"/>, as the program may end next, and logs a loss.</summary>
        public void Dispose() => WarnOfLoss(Shutdown());

        private bool CanSend => State == WireConnectionState.Open || State == WireConnectionState.Connecting;

        private static int Milliseconds(TimeSpan? time) => time == null || time == System.Threading.Timeout.InfiniteTimeSpan
            ? -1
            : (int)Math.Max(1, Math.Min(time.Value.TotalMilliseconds, int.MaxValue));

        private static IWireMessage FromClient(IWireMessage message)
        {
            if (message is IWireMessageFromServer)
            {
                throw new ArgumentException($"A client cannot send {WireText.ClassOf(message)}. {OnlyServerSends}");
            }
            return message;
        }

        private static T FromServer<T>(T message) where T : class, IWireMessage
        {
            if (message is IWireMessageFromClient)
            {
                throw new ArgumentException($"A client cannot receive {WireText.ClassOf(message)}. Only clients send this message (sent_by = client).");
            }
            return message;
        }

        private static void WarnOfLoss(WireClosed end)
        {
            if (end.HasLoss)
            {
                WireLog.Warn($"the connection closed: {end}");
            }
        }

        private bool TryQueue(IWireMessage message, bool mayBurst)
        {
            int size = FromClient(message).WireSize(limits);
            if (size > MaxOutgoing)
            {
                string reason = $"the outgoing frame takes {size} bytes, but at most {MaxOutgoing} are allowed";
                throw new WireException(WireError.FrameTooLarge, 0, reason) { Path = WireText.ClassOf(message) };
            }
            return CanSend && socket.TryQueue(message, size, mayBurst, limits);
        }

        private void StartAttempt()
        {
            socket = new WireSocket
            {
                ConnectTimeout = Milliseconds(ConnectTimeout),
                ReceiveTimeout = Milliseconds(ReceiveTimeout),
                SendTimeout = Milliseconds(SendTimeout),
                CloseTimeout = Milliseconds(CloseTimeout),
                HeartbeatInterval = Milliseconds(HeartbeatInterval),
                Heartbeat = Milliseconds(HeartbeatInterval) < 0 ? null : Heartbeat?.ToBytes(limits),
                MaxReceiveQueue = Math.Max(1, MaxReceiveQueue),
                MaxSendQueue = MaxSendQueue,
                MaxSendBurst = Math.Max(0, MaxSendBurst),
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
                return new WireClosed(WireCloseReason.BadStream, error, end.UnsentBytes);
            }
        }

        /// <summary>Handles the whole frames in the deframer. Returns whether the socket is still the current one.</summary>
        private bool Dispatch(WireSocket polled)
        {
            while (socket == polled)
            {
                long id = 0;
                IWireMessage message;
                Action<IWireMessage> handler;
                try
                {
                    ArraySegment<byte> frame;
                    if (!deframer.TryNext(out frame))
                    {
                        return true;
                    }
                    id = header.IdOf(frame);
                    handler = dispatcher.Read(id, frame, out message);
                }
                catch (WireException error)
                {
                    if (error.IsFatal)
                    {
                        Forget(new WireClosed(WireCloseReason.BadStream, error, socket.End(WireCloseReason.BadStream).UnsentBytes));
                    }
                    else if (ShouldReport(id, error.Kind))
                    {
                        ReportSkipped(id, error);
                    }
                    continue;
                }
                // Outside the try, because a handler's own WireException says nothing about the frame.
                if (handler != null)
                {
                    handler(message);
                }
                else if (!header.IsKeepAlive(id) && ShouldReport(id, WireError.UnknownId))
                {
                    ReportSkipped(id, new WireException(WireError.UnknownId, 0, $"the id {header.Show(id)} has no handler"));
                }
            }
            return false;
        }

        /// <summary>A subscriber gets every skipped frame, and the log only the first of each kind.</summary>
        private bool ShouldReport(long id, WireError kind)
        {
            return FrameSkipped != null || warned.Count < MostWarnings && warned.Add(new ValueTuple<long, WireError>(id, kind));
        }

        private void ReportSkipped(long id, WireException error)
        {
            if (FrameSkipped == null)
            {
                WireLog.Warn($"skipped a frame with the id {header.Show(id)}: {error.Message} (subscribe to FrameSkipped to see every one)");
            }
            FrameSkipped?.Invoke(error);
        }

        private void Forget(WireClosed end)
        {
            socket = null;
            deframer = null;
            sinceClosed.Restart();
            State = ReconnectDelay == null ? WireConnectionState.Closed : WireConnectionState.Reconnecting;
            Report(end);
        }

        /// <summary>Reports the connections that have ended after <see cref="Close"/>, in their order.</summary>
        private void ReportClosed()
        {
            WireClosed end;
            // Counted first, since a handler may connect and close again.
            for (int count = closing.Count; count > 0 && closing.Count > 0 && (end = closing.Peek().AwaitDelivery(0)) != null; count--)
            {
                closing.Dequeue();
                Report(end);
            }
        }

        private void Report(WireClosed end) => (Closed ?? WarnOfLoss)(end);
    }
}
