using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using UnityEngine;

// Prints the lines of frames.tsv: the enum, the frame in hex, and its values in wire order.
public static class Frames
{
    public static void ToServer(byte[] frame, params object[] values) => Print("ToServer", frame, values);

    // Exits with 1 unless the client saw the values.
    public static void ToClient(byte[] frame, object[] seen, params object[] values)
    {
        Same(seen, values);
        Print("ToClient", frame, values);
    }

    public static object[] Saw(params object[] values) => values;

    public static void Same(object[] seen, params object[] values)
    {
        if (Json(seen) == Json(values)) return;
        Console.Error.WriteLine("expected " + Json(values) + ", saw " + Json(seen));
        Environment.Exit(1);
    }

    public static byte[] Take(MemoryStream sent)
    {
        byte[] bytes = sent.ToArray();
        sent.SetLength(0);
        return bytes;
    }

    // Joins numbers at their own width, byte arrays, and strings as UTF-8 with no length.
    public static byte[] Little(params object[] parts) => parts.SelectMany(p => Bytes(p, false)).ToArray();
    public static byte[] Big(params object[] parts) => parts.SelectMany(p => Bytes(p, true)).ToArray();

    static byte[] Bytes(object part, bool big)
    {
        if (part is byte[]) return (byte[])part;
        if (part is string) return Encoding.UTF8.GetBytes((string)part);
        if (part is byte) return new[] { (byte)part };
        if (part is sbyte) return new[] { (byte)(sbyte)part };
        var bytes = (byte[])typeof(BitConverter).GetMethod("GetBytes", new[] { part.GetType() }).Invoke(null, new[] { part });
        if (big) Array.Reverse(bytes);
        return bytes;
    }

    static void Print(string name, byte[] frame, object[] values) =>
        Console.Write(name + "\t" + string.Concat(frame.Select(b => b.ToString("x2"))) + "\t" + Json(values) + "\n");

    static string Json(object[] values) => "[" + string.Join(",", Flat(values)) + "]";

    static IEnumerable<string> Flat(object v)
    {
        if (v == null) return new string[0];
        if (v is string || v is Guid) return new[] { "\"" + string.Concat(v.ToString().Select(Escape)) + "\"" };
        if (v is bool) return new[] { (bool)v ? "true" : "false" };
        if (v is Enum) return new[] { ((Enum)v).ToString("D") };
        if (v is float || v is double) return new[] { Convert.ToDouble(v).ToString("0.0##############", CultureInfo.InvariantCulture) };
        if (v is IFormattable) return new[] { ((IFormattable)v).ToString(null, CultureInfo.InvariantCulture) };
        if (v is IEnumerable) return ((IEnumerable)v).Cast<object>().SelectMany(Flat);
        if (v.GetType().Name == "KeyValuePair`2") return Flat(new[] { Property(v, "Key"), Property(v, "Value") });
        return v.GetType().GetFields().Where(f => !f.IsStatic).SelectMany(f => Flat(f.GetValue(v)));
    }

    static object Property(object v, string name) => v.GetType().GetProperty(name).GetValue(v);

    static string Escape(char c) => c < ' ' || c > '~' || c == '"' || c == '\\' ? "\\u" + ((int)c).ToString("x4") : c.ToString();
}

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
    }

    public class Transform
    {
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
    }

    public class MonoBehaviour
    {
        public Transform transform { get; } = new Transform();
    }

    public static class Mathf
    {
        public static int RoundToInt(float value) => (int)Math.Round(value);
    }

    public static class Debug
    {
        public static void Log(object message) { }
        public static void LogWarning(object message) => Console.Error.WriteLine(message);
    }
}
