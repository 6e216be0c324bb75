using System;
using System.Collections.Generic;
using Mirror;
using UnityEngine;

namespace Tavern.Lobby
{
    public class LobbyClient : MonoBehaviour
    {
        public RoomList Rooms;
        public Refusal LastRefusal;
        public Marker LastMarker;

        public void Start()
        {
            NetworkClient.RegisterHandler<RoomList>(OnRoomList);
            NetworkClient.RegisterHandler<Refused>(msg => LastRefusal = msg.reason);
            NetworkClient.RegisterHandler<Marker>(OnMarker, false);
        }

        public void Connect(string address) => NetworkClient.Connect(address);

        public void SignIn(string name, Guid device, Look look, int rating)
        {
            NetworkClient.Send(new SignIn { playerName = name, device = device, look = look, rating = rating, typedAt = 1f });
        }

        public void Search(Mode mode, int? maxPing, List<uint> friends)
        {
            var request = new FindRooms { mode = mode, maxPing = maxPing, friends = friends };
            NetworkClient.Send(request);
        }

        public void Mark(bool urgent) => NetworkClient.Send(new Marker { point = transform.position, urgent = urgent }, Channels.Unreliable);
        public void Leave() => NetworkClient.Send(new LeaveRoom());

        void OnRoomList(RoomList msg) { Rooms = msg; }
        void OnMarker(Marker msg) { LastMarker = msg; }
    }

    public class LobbyHost : MonoBehaviour
    {
        public readonly List<Room> Open = new List<Room>();
        public long Clock;

        public void Start()
        {
            NetworkServer.RegisterHandler<SignIn>(OnSignIn);
            NetworkServer.RegisterHandler<FindRooms>((conn, msg) => conn.Send(new RoomList { rooms = Open.ToArray(), serverTime = Clock }));
            NetworkServer.RegisterHandler<Marker>((conn, msg) => NetworkServer.SendToAll(msg));
            NetworkServer.RegisterHandler<LeaveRoom>((conn, msg) => Debug.Log("A player left"));
        }

        void OnSignIn(NetworkConnectionToClient conn, SignIn msg)
        {
            conn.Send(new Refused { reason = msg.rating < 0 ? Refusal.Banned : Refusal.Outdated });
        }
    }
}
