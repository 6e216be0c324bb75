using System;
using System.Collections.Generic;
using Mirror;
using UnityEngine;

namespace Tavern.Lobby
{
    public enum Mode : byte { Casual, Ranked, Custom = 9 }
    public enum Refusal { Full = 1, Banned = -2, Outdated = 500 }

    public class Room
    {
        public string Title;
        public int Seats;
        public bool Highlighted;
    }

    public static class RoomSerializer
    {
        public static void WriteRoom(this NetworkWriter writer, Room room)
        {
            writer.WriteByte((byte)room.Seats);
            writer.WriteString(room.Title);
        }

        public static Room ReadRoom(this NetworkReader reader)
        {
            return new Room { Seats = reader.ReadByte(), Title = reader.ReadString() };
        }
    }

    public struct Look
    {
        public ushort hat;
        public float height;
    }

    public struct SignIn : NetworkMessage
    {
        public const int MaxNameLength = 16;
        public string playerName;
        public Guid device;
        public Look look;
        public int rating;
        [NonSerialized] public float typedAt;
    }

    public struct FindRooms : NetworkMessage
    {
        public Mode mode;
        public int? maxPing;
        public List<uint> friends;
    }

    public struct RoomList : NetworkMessage
    {
        public Room[] rooms;
        public long serverTime;
    }

    public struct Refused : NetworkMessage
    {
        public Refusal reason;
    }

    public struct Marker : NetworkMessage
    {
        public Vector3 point;
        public bool urgent;
    }

    public struct LeaveRoom : NetworkMessage { }
}
