namespace WireCore
{
    using System;

    /// <summary>Why a <see cref="WireConnection"/> closed.</summary>
    public enum WireCloseReason
    {
        /// <summary>You called <c>Close</c>, or <c>Connect</c> again.</summary>
        Requested,

        /// <summary>The name was not found, or the server refused or did not answer in time.</summary>
        ConnectFailed,

        /// <summary>The server closed it, between two frames.</summary>
        ServerClosed,

        /// <summary><c>ReceiveTimeout</c> or <c>SendTimeout</c> has passed.</summary>
        TimedOut,

        /// <summary><c>Send</c> found no room in the queue.</summary>
        SendQueueFull,

        /// <summary>A header was impossible or over the limit, or the stream ended inside a frame.</summary>
        BadStream,

        /// <summary>The socket failed, for example because the server reset it.</summary>
        SocketFailed,
    }

    /// <summary>The end of a connection, or of an attempt to make one.</summary>
    public sealed class WireClosed
    {
        internal WireClosed(WireCloseReason reason, Exception error = null)
        {
            Reason = reason;
            Error = error;
        }

        public WireCloseReason Reason { get; }

        /// <summary>The error that caused it, or null.</summary>
        public Exception Error { get; }

        public override string ToString() => Error == null ? Reason.ToString() : $"{Reason}: {Error.Message}";
    }
}
