// The types of the values that games take from their engines, for `wire import`. A type decides which overload writes a value.

namespace UnityEngine {
    public struct Vector2 {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static Vector2 zero, one;
        public Vector2 normalized => Known.Any<Vector2>();
        public float magnitude => Known.Any<float>();
        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);
    }
    public struct Vector3 {
        public float x, y, z;
        public float this[int at] => at == 0 ? x : at == 1 ? y : z;
        public Vector3(float x, float y, float z = 0) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 zero, one, up, down, left, right, forward, back;
        public static float Distance(Vector3 one, Vector3 other) => Known.Any<float>();
        public static Vector3 Lerp(Vector3 from, Vector3 to, float part) => Known.Any<Vector3>();
        public Vector3 normalized => Known.Any<Vector3>();
        public float magnitude => Known.Any<float>();
    }
    public struct Vector4 { public float x, y, z, w; public Vector4(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; } }
    public struct Vector2Int { public int x, y; public Vector2Int(int x, int y) { this.x = x; this.y = y; } }
    public struct Vector3Int { public int x, y, z; public Vector3Int(int x, int y, int z) { this.x = x; this.y = y; this.z = z; } }
    public struct Quaternion {
        public float x, y, z, w;
        public float this[int at] => at == 0 ? x : at == 1 ? y : at == 2 ? z : w;
        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public static Quaternion identity;
        public static Quaternion Euler(float x, float y, float z) => Known.Any<Quaternion>();
        public static Quaternion Euler(Vector3 angles) => Known.Any<Quaternion>();
        public static Quaternion LookRotation(Vector3 forward, Vector3 up = default) => Known.Any<Quaternion>();
        public Vector3 eulerAngles => Known.Any<Vector3>();
    }
    public struct Color { public float r, g, b, a; public Color(float r, float g, float b, float a = 1) { this.r = r; this.g = g; this.b = b; this.a = a; } }
    public struct Color32 { public byte r, g, b, a; public Color32(byte r, byte g, byte b, byte a) { this.r = r; this.g = g; this.b = b; this.a = a; } }
    public struct Rect { public float x, y, width, height; }
    public struct Ray { public Vector3 origin, direction; public Ray(Vector3 origin, Vector3 direction) { this.origin = origin; this.direction = direction; } }
    public struct Bounds { public Vector3 center, extents, size, min, max; }
    public struct Pose { public Vector3 position; public Quaternion rotation; }
    public struct LayerMask { public int value; }

    public class Object { public string name; public int GetInstanceID() => Known.Any<int>(); }
    public class GameObject : Object { public Transform transform; public string tag; public int layer; public bool activeSelf, activeInHierarchy; }
    public class Component : Object { public Transform transform; public GameObject gameObject; public string tag; }
    public class MonoBehaviour : Component { public bool enabled; }
    public class Transform : Component {
        public Vector3 position, localPosition, localScale, eulerAngles, localEulerAngles, forward, right, up;
        public Quaternion rotation, localRotation;
        public Transform parent, root;
        public Vector3 lossyScale;
        public int childCount;
        public Transform GetChild(int index) => Known.Any<Transform>();
        public Transform Find(string name) => Known.Any<Transform>();
    }
    public class Camera : Component { public static Camera main; public Vector3 ScreenToWorldPoint(Vector3 point) => Known.Any<Vector3>(); }
    public class Collider : Component { }
    public class Collider2D : Component { }
    public class CharacterController : Component { public Vector3 velocity; public bool isGrounded; }
    public class SpriteRenderer : Component { public Color color; public bool flipX, flipY; }
    public class Animator : Component {
        public bool GetBool(object name) => Known.Any<bool>();
        public int GetInteger(object name) => Known.Any<int>();
        public float GetFloat(object name) => Known.Any<float>();
    }
    public struct RaycastHit { public Vector3 point, normal; public float distance; public Transform transform; public Collider collider; }
    public class Rigidbody : Component { public Vector3 position, velocity, linearVelocity, angularVelocity; public Quaternion rotation; }
    public class Rigidbody2D : Component { public Vector2 position, velocity, linearVelocity; public float rotation, angularVelocity; }
    public static class Time { public static float time, deltaTime, fixedDeltaTime, fixedTime, unscaledTime, timeScale, timeSinceLevelLoad, realtimeSinceStartup; public static int frameCount; }
    public static class Application { public static string version; }
    public static class SystemInfo { public static string deviceUniqueIdentifier; }
    public static class JsonUtility { public static string ToJson(object value, bool pretty = false) => Known.Any<string>(); }
    public static class Random { public static float value; public static T Range<T>(T least, T most) => Known.Any<T>(); }
    public static class PlayerPrefs {
        public static string GetString(string key, string usual = "") => Known.Any<string>();
        public static int GetInt(string key, int usual = 0) => Known.Any<int>();
    }
    public static class Input {
        public static Vector3 mousePosition;
        public static float GetAxis(string name) => Known.Any<float>();
        public static float GetAxisRaw(string name) => Known.Any<float>();
        public static bool GetKey(object key) => Known.Any<bool>();
        public static bool GetKeyDown(object key) => Known.Any<bool>();
        public static bool GetButton(string name) => Known.Any<bool>();
        public static bool GetMouseButton(int button) => Known.Any<bool>();
    }
}

namespace UnityEngine.Networking {
    public static class NetworkTransport {
        public static bool Send(int host, int connection, int channel, byte[] buffer, int size, out byte error) {
            Known.Send(buffer.AsSpan(0, size), "", "");
            return true;
        }
        public static object Receive(out int host, out int connection, out int channel, byte[] buffer, int room, out int size, out byte error)
            => ReceiveFromHost(host = Known.Any<int>(), out connection, out channel, buffer, room, out size, out error);
        public static object ReceiveFromHost(int host, out int connection, out int channel, byte[] buffer, int room, out int size, out byte error) {
            var bytes = Known.Incoming("");
            bytes.CopyTo(buffer, 0);
            connection = Known.Any<int>(); channel = Known.Any<int>(); size = bytes.Length; error = Known.Any<byte>();
            return Known.Any<object>();
        }
    }
}

namespace UnityEngine.UI {
    public class InputField { public string text; }
    public class Text { public string text; }
    public class Toggle { public bool isOn; }
    public class Slider { public float value; }
    public class Dropdown { public int value; }
}

namespace TMPro {
    public class TMP_InputField { public string text; }
    public class TMP_Text { public string text; }
    public class TextMeshProUGUI : TMP_Text { }
    public class TMP_Dropdown { public int value; }
}

// Godot 3 has the names in lower case.
namespace Godot {
    public struct Vector2 { public float X, Y; public float x => X; public float y => Y; public Vector2(float x, float y) { X = x; Y = y; } }
    public struct Vector3 {
        public float X, Y, Z; public float x => X; public float y => Y; public float z => Z;
        public Vector3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }
    public struct Vector2I { public int X, Y; public Vector2I(int x, int y) { X = x; Y = y; } }
    public struct Quaternion { public float X, Y, Z, W; public Quaternion(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; } }
    public struct Color { public float R, G, B, A; public Color(float r, float g, float b, float a = 1) { R = r; G = g; B = b; A = a; } }
    public class Node { }
    public class Node2D : Node { public Vector2 Position, GlobalPosition; public float Rotation; }
    public class Node3D : Node { public Vector3 Position, GlobalPosition, Rotation; }
}

namespace System.Numerics {
    public struct Vector2 { public float X, Y; public Vector2(float x, float y) { X = x; Y = y; } }
    public struct Vector3 { public float X, Y, Z; public Vector3(float x, float y, float z) { X = x; Y = y; Z = z; } }
    public struct Quaternion { public float X, Y, Z, W; public Quaternion(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; } }
}

namespace Microsoft.Xna.Framework {
    public struct Vector2 { public float X, Y; public Vector2(float x, float y) { X = x; Y = y; } }
    public struct Vector3 { public float X, Y, Z; public Vector3(float x, float y, float z) { X = x; Y = y; Z = z; } }
    public struct Quaternion { public float X, Y, Z, W; public Quaternion(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; } }
    public struct Point { public int X, Y; public Point(int x, int y) { X = x; Y = y; } }
    public struct Rectangle { public int X, Y, Width, Height; public Rectangle(int x, int y, int width, int height) { X = x; Y = y; Width = width; Height = height; } }
    public struct Color { public byte R, G, B, A; public uint PackedValue => Known.Any<uint>(); }
}

namespace OpenTK.Mathematics {
    public struct Vector2 { public float X, Y; public Vector2(float x, float y) { X = x; Y = y; } }
    public struct Vector3 { public float X, Y, Z; public Vector3(float x, float y, float z) { X = x; Y = y; Z = z; } }
    public struct Vector2i { public int X, Y; public Vector2i(int x, int y) { X = x; Y = y; } }
    public struct Vector3i { public int X, Y, Z; public Vector3i(int x, int y, int z) { X = x; Y = y; Z = z; } }
    public struct Vector3d { public double X, Y, Z; public Vector3d(double x, double y, double z) { X = x; Y = y; Z = z; } }
    public struct Quaternion { public float X, Y, Z, W; public Quaternion(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; } }
}

namespace Stride.Core.Mathematics {
    public struct Vector2 { public float X, Y; public Vector2(float x, float y) { X = x; Y = y; } }
    public struct Vector3 { public float X, Y, Z; public Vector3(float x, float y, float z) { X = x; Y = y; Z = z; } }
    public struct Quaternion { public float X, Y, Z, W; public Quaternion(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; } }
}

namespace SFML.System {
    public struct Vector2f { public float X, Y; public Vector2f(float x, float y) { X = x; Y = y; } }
    public struct Vector2i { public int X, Y; public Vector2i(int x, int y) { X = x; Y = y; } }
    public struct Vector2u { public uint X, Y; public Vector2u(uint x, uint y) { X = x; Y = y; } }
}

namespace Unity.Mathematics {
    public struct float2 { public float x, y; public float2(float x, float y) { this.x = x; this.y = y; } }
    public struct float3 { public float x, y, z; public float3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; } }
    public struct int2 { public int x, y; public int2(int x, int y) { this.x = x; this.y = y; } }
    public struct int3 { public int x, y, z; public int3(int x, int y, int z) { this.x = x; this.y = y; this.z = z; } }
}

namespace Steamworks {
    public struct CSteamID { public ulong m_SteamID; public CSteamID(ulong id) { m_SteamID = id; } }
    public struct SteamId { public ulong Value; public static implicit operator ulong(SteamId id) => id.Value; }
}
