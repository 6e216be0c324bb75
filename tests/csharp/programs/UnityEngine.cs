// Stand-ins with the same shape as Unity's types: which are structs, which members are properties,
// and which can be compared without boxing.
namespace UnityEngine
{
    using System;

    public struct Vector2
    {
        public float x, y;
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public override string ToString() => FormattableString.Invariant($"({x:F2}, {y:F2}, {z:F2})");
    }

    public struct Vector4
    {
        public float x, y, z, w;
    }

    public struct Quaternion
    {
        public float x, y, z, w;
    }

    public struct Color
    {
        public float r, g, b, a;
    }

    public struct Color32
    {
        public byte r, g, b, a;
    }

    public struct Vector2Int : IEquatable<Vector2Int>
    {
        public int x { get; set; }
        public int y { get; set; }

        public bool Equals(Vector2Int other) => x == other.x && y == other.y;

        public override int GetHashCode() => x ^ y << 2;
    }

    public struct Vector3Int
    {
        public int x { get; set; }
        public int y { get; set; }
        public int z { get; set; }
    }

    public class Transform
    {
        public Vector3 position { get; set; }
    }

    public class MonoBehaviour
    {
        public Transform transform { get; } = new Transform();
    }

    public static class Debug
    {
        public static readonly System.Collections.Generic.List<string> Lines = new System.Collections.Generic.List<string>();

        public static void Log(object message) => Lines.Add(message.ToString());

        public static void LogWarning(object message) => Lines.Add("warning: " + message);
    }
}
