namespace WireCore
{
    using System;
    using System.Collections.Generic;

    /// <summary>Reads each frame as the message that its id stands for, and calls that message's handler.</summary>
    public sealed class WireDispatcher
    {
        private readonly WireHeader header;
        private readonly WireLimits limits;
        private readonly Dictionary<long, Route> routes = new Dictionary<long, Route>();

        public WireDispatcher(WireHeader header, WireLimits limits = default(WireLimits))
        {
            this.header = header;
            this.limits = limits;
        }

        /// <summary>Reads every such frame into one message, so the handler must copy what it keeps.</summary>
        public void On<T>(T message, Action<T> handler) where T : class, IWireMessage
        {
            OnNew(() => message, handler);
        }

        /// <summary>
        /// Reads each such frame into a message from <c>create</c>, which is also called once now for
        /// the id. A later handler for the same id replaces this one.
        /// </summary>
        public void OnNew<T>(Func<T> create, Action<T> handler) where T : class, IWireMessage
        {
            T sample = create();
            if (sample.WireHeader != header)
            {
                throw new ArgumentException("The message belongs to another protocol.");
            }
            routes[sample.WireId] = new Route { Create = create, Handle = message => handler((T)message) };
        }

        /// <summary>Handles one whole frame. Returns false, without reading it, if its id has no handler.</summary>
        public bool Dispatch(ReadOnlySpan<byte> frame)
        {
            IWireMessage message;
            Action<IWireMessage> handler = Read(header.IdOf(frame), frame, out message);
            handler?.Invoke(message);
            return handler != null;
        }

        /// <summary>Reads the frame if its id has a handler, and returns that handler or null.</summary>
        internal Action<IWireMessage> Read(long id, ReadOnlySpan<byte> frame, out IWireMessage message)
        {
            Route route;
            if (!routes.TryGetValue(id, out route))
            {
                message = null;
                return null;
            }
            message = route.Create();
            message.ReadFrom(frame, limits);
            return route.Handle;
        }

        private sealed class Route
        {
            public Func<IWireMessage> Create;
            public Action<IWireMessage> Handle;
        }
    }
}
