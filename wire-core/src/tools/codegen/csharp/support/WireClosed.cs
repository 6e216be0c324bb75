namespace WireCore
{
    using System;

    /// <summary>Why a <see cref="WireConnection"/> closed.</summary>
    public enum WireCloseReason
    {
        /// <summary>You called <c>Close</c>, or <c>Connect</c> again, and the server has got everything.</summary>
        Requested,

        /// <summary>The name was not found, or the server refused or did not answer in time.</summary>
        ConnectFailed,

        /// <summary>The server closed it, between two frames.</summary>
        ServerClosed,

        /// <summary><c>ReceiveTimeout</c> or <c>SendTimeout</c> has passed.</summary>
        TimedOut,

        /// <summary><c>Send</c> went over <c>MaxSendBurst</c>.</summary>
        SendQueueFull,

        /// <summary>A header was impossible or over the limit, or the stream ended inside a frame.</summary>
        BadStream,

        /// <summary>The socket failed, for example because the server reset it.</summary>
        SocketFailed,

        /// <summary>As <see cref="Requested"/>, but bytes were not sent, or the server did not close its side after the last.</summary>
        Undelivered,
    }

    /// <summary>The end of a connection, or of an attempt to make one.</summary>
    public sealed class WireClosed
    {
        internal WireClosed(WireCloseReason reason, Exception error, long unsentBytes)
        {
            Reason = reason;
            Error = error;
            UnsentBytes = unsentBytes;
        }

        public WireCloseReason Reason { get; }

        /// <summary>The error that caused it, or null.</summary>
        public Exception Error { get; }

        /// <summary>The bytes that never left the queue. Unless the reason is <c>Requested</c>, some before them may be lost too.</summary>
        public long UnsentBytes { get; }

        internal bool HasLoss => UnsentBytes > 0 || Reason == WireCloseReason.Undelivered;

        public override string ToString()
        {
            string loss = UnsentBytes > 0 ? $" ({UnsentBytes} bytes could not be sent)" : HasLoss ? " (the last bytes may not have arrived)" : "";
            return Error == null ? Reason + loss : $"{Reason}{loss}: {Error.Message}";
        }
    }
}
