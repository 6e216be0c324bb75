using RiptideNetworking;
using UnityEngine;

public enum ClientToServerId : ushort { name = 1, input, buy }
public enum ServerToClientId : ushort { spawned = 1, standings, lap }
public enum Tyre : byte { soft, medium, hard }

public struct Standing
{
    public ushort driverId;
    public float bestLap;
}

public static class MessageExtensions
{
    public static Message AddVector3(this Message message, Vector3 value) => message.AddFloat(value.x).AddFloat(value.y).AddFloat(value.z);

    public static Vector3 GetVector3(this Message message)
    {
        return new Vector3(message.GetFloat(), message.GetFloat(), message.GetFloat());
    }

    public static Standing GetStanding(this Message message)
    {
        Standing standing = new Standing();
        standing.driverId = message.GetUShort();
        standing.bestLap = message.GetFloat();
        return standing;
    }
}
