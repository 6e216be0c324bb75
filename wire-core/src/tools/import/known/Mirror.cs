// A model of Mirror for `wire import`, which interprets it. It states only what decides the bytes.
using System;
using System.Collections.Generic;
using System.IO;
using System.Text;
using UnityEngine;

namespace Mirror {
    public interface NetworkMessage { }
    public class WeaverPriorityAttribute : Attribute { }
    public class NetworkIdentity : MonoBehaviour { public uint netId; }
    public abstract class NetworkBehaviour : MonoBehaviour { public uint netId; public byte ComponentIndex; }

    [Assumed("Mirror 96")]
    public class NetworkWriter {
        internal MemoryStream stream;
        internal BinaryWriter Out => new BinaryWriter(stream);
        public NetworkWriter() { stream = new MemoryStream(); }
        public void Reset() => stream = new MemoryStream();
        public byte[] ToArray() => stream.ToArray();
        public ArraySegment<byte> ToArraySegment() => new ArraySegment<byte>(ToArray());
        public void WriteByte(byte value) => Out.Write(value);
        public void WriteBytes(byte[] array, int offset, int count) => Out.Write(array, offset, count);
        public void Write<T>(T value) => Known.Weave(this, value);
    }

    public static class NetworkMessages {
        public static ushort GetId<T>() {
            uint hash = 0x811C9DC5;
            foreach (char unit in typeof(T).FullName) hash = (hash ^ (uint)(byte)unit) * 0x01000193;
            return (ushort)(hash ^ (hash >> 16));
        }
        public static void Pack<T>(T message, NetworkWriter writer)
            { writer.WriteUShort(Known.Id(GetId<T>())); writer.Write(message); }
    }

    public static class NetworkWriterExtensions {
        public static void WriteBool(this NetworkWriter w, bool value) => w.Out.Write(value);
        public static void WriteByte(this NetworkWriter w, byte value) => w.Out.Write(value);
        public static void WriteSByte(this NetworkWriter w, sbyte value) => w.Out.Write(value);
        public static void WriteShort(this NetworkWriter w, short value) => w.Out.Write(value);
        public static void WriteUShort(this NetworkWriter w, ushort value) => w.Out.Write(value);
        public static void WriteInt(this NetworkWriter w, int value) => w.Out.Write(value);
        public static void WriteUInt(this NetworkWriter w, uint value) => w.Out.Write(value);
        public static void WriteLong(this NetworkWriter w, long value) => w.Out.Write(value);
        public static void WriteULong(this NetworkWriter w, ulong value) => w.Out.Write(value);
        public static void WriteFloat(this NetworkWriter w, float value) => w.Out.Write(value);
        public static void WriteDouble(this NetworkWriter w, double value) => w.Out.Write(value);
        public static void WriteChar(this NetworkWriter w, char value) => w.Out.Write((ushort)value);
        [WeaverPriority] public static void WriteVarInt(this NetworkWriter w, int value) => Known.PutMirror(w.stream, value);
        [WeaverPriority] public static void WriteVarUInt(this NetworkWriter w, uint value) => Known.PutMirror(w.stream, value);
        [WeaverPriority] public static void WriteVarLong(this NetworkWriter w, long value) => Known.PutMirror(w.stream, value);
        [WeaverPriority] public static void WriteVarULong(this NetworkWriter w, ulong value) => Known.PutMirror(w.stream, value);
        public static void WriteGuid(this NetworkWriter w, Guid value) => w.Out.Write(value.ToByteArray());
        public static void WriteDateTime(this NetworkWriter w, DateTime value) => w.WriteDouble(value.ToOADate());
        public static void WriteString(this NetworkWriter w, string value) {
            if (value == null) w.WriteUShort(0);
            else { var text = Encoding.UTF8.GetBytes(value); w.WriteUShort((ushort)(text.Length + 1)); w.Out.Write(text); }
        }

        public static void WriteVector2(this NetworkWriter w, Vector2 v) { w.WriteFloat(v.x); w.WriteFloat(v.y); }
        public static void WriteVector3(this NetworkWriter w, Vector3 v)
            { w.WriteFloat(v.x); w.WriteFloat(v.y); w.WriteFloat(v.z); }
        public static void WriteVector4(this NetworkWriter w, Vector4 v)
            { w.WriteFloat(v.x); w.WriteFloat(v.y); w.WriteFloat(v.z); w.WriteFloat(v.w); }
        public static void WriteQuaternion(this NetworkWriter w, Quaternion v)
            { w.WriteFloat(v.x); w.WriteFloat(v.y); w.WriteFloat(v.z); w.WriteFloat(v.w); }
        public static void WriteVector2Int(this NetworkWriter w, Vector2Int v) { w.WriteInt(v.x); w.WriteInt(v.y); }
        public static void WriteVector3Int(this NetworkWriter w, Vector3Int v)
            { w.WriteInt(v.x); w.WriteInt(v.y); w.WriteInt(v.z); }
        public static void WriteColor(this NetworkWriter w, Color v)
            { w.WriteFloat(v.r); w.WriteFloat(v.g); w.WriteFloat(v.b); w.WriteFloat(v.a); }
        public static void WriteColor32(this NetworkWriter w, Color32 v)
            { w.WriteByte(v.r); w.WriteByte(v.g); w.WriteByte(v.b); w.WriteByte(v.a); }
        public static void WriteRect(this NetworkWriter w, Rect v)
            { w.WriteFloat(v.x); w.WriteFloat(v.y); w.WriteFloat(v.width); w.WriteFloat(v.height); }

        // An object in the scene is sent as its network id, and null is the id 0.
        public static void WriteNetworkIdentity(this NetworkWriter w, NetworkIdentity value) => w.WriteUInt(value.netId);
        public static void WriteGameObject(this NetworkWriter w, GameObject value) => w.WriteUInt(Known.Any<uint>());
        public static void WriteTransform(this NetworkWriter w, Transform value) => w.WriteUInt(Known.Any<uint>());
        public static void WriteNetworkBehaviour(this NetworkWriter w, NetworkBehaviour value)
            { w.WriteUInt(value.netId); if (value.netId != 0) w.WriteByte(value.ComponentIndex); }

        // An integer in a nullable is not compressed.
        public static void WriteBoolNullable(this NetworkWriter w, bool? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteBool(value.Value); }
        public static void WriteByteNullable(this NetworkWriter w, byte? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteByte(value.Value); }
        public static void WriteSByteNullable(this NetworkWriter w, sbyte? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteSByte(value.Value); }
        public static void WriteShortNullable(this NetworkWriter w, short? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteShort(value.Value); }
        public static void WriteUShortNullable(this NetworkWriter w, ushort? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteUShort(value.Value); }
        public static void WriteIntNullable(this NetworkWriter w, int? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteInt(value.Value); }
        public static void WriteUIntNullable(this NetworkWriter w, uint? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteUInt(value.Value); }
        public static void WriteLongNullable(this NetworkWriter w, long? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteLong(value.Value); }
        public static void WriteULongNullable(this NetworkWriter w, ulong? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteULong(value.Value); }
        public static void WriteFloatNullable(this NetworkWriter w, float? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteFloat(value.Value); }
        public static void WriteDoubleNullable(this NetworkWriter w, double? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteDouble(value.Value); }
        public static void WriteCharNullable(this NetworkWriter w, char? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteChar(value.Value); }
        public static void WriteGuidNullable(this NetworkWriter w, Guid? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteGuid(value.Value); }
        public static void WriteDateTimeNullable(this NetworkWriter w, DateTime? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteDateTime(value.Value); }
        public static void WriteVector2Nullable(this NetworkWriter w, Vector2? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteVector2(value.Value); }
        public static void WriteVector3Nullable(this NetworkWriter w, Vector3? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteVector3(value.Value); }
        public static void WriteVector4Nullable(this NetworkWriter w, Vector4? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteVector4(value.Value); }
        public static void WriteVector2IntNullable(this NetworkWriter w, Vector2Int? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteVector2Int(value.Value); }
        public static void WriteVector3IntNullable(this NetworkWriter w, Vector3Int? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteVector3Int(value.Value); }
        public static void WriteQuaternionNullable(this NetworkWriter w, Quaternion? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteQuaternion(value.Value); }
        public static void WriteColorNullable(this NetworkWriter w, Color? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteColor(value.Value); }
        public static void WriteColor32Nullable(this NetworkWriter w, Color32? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteColor32(value.Value); }
        public static void WriteRectNullable(this NetworkWriter w, Rect? value)
            { w.WriteBool(value.HasValue); if (value.HasValue) w.WriteRect(value.Value); }

        public static void WriteBytesAndSize(this NetworkWriter w, byte[] buffer) {
            if (buffer == null) w.WriteVarUInt(0);
            else { w.WriteVarUInt((uint)buffer.Length + 1); w.Out.Write(buffer); }
        }
        public static void WriteBytesAndSize(this NetworkWriter w, byte[] buffer, int offset, int count) {
            if (buffer == null) w.WriteVarUInt(0);
            else { w.WriteVarUInt((uint)count + 1); w.WriteBytes(buffer, offset, count); }
        }
        public static void WriteArraySegmentAndSize(this NetworkWriter w, ArraySegment<byte> segment)
            => w.WriteBytesAndSize(segment.Array, segment.Offset, segment.Count);
        public static void WriteArraySegment<T>(this NetworkWriter w, ArraySegment<T> items)
            { w.WriteVarUInt((uint)items.Count + 1); foreach (T item in items) w.Write(item); }
        public static void WriteArray<T>(this NetworkWriter w, T[] items) {
            if (items == null) w.WriteVarUInt(0);
            else { w.WriteVarUInt((uint)items.Length + 1); foreach (T item in items) w.Write(item); }
        }
        public static void WriteList<T>(this NetworkWriter w, List<T> items) {
            if (items == null) w.WriteVarUInt(0);
            else { w.WriteVarUInt((uint)items.Count + 1); foreach (T item in items) w.Write(item); }
        }
        public static void WriteHashSet<T>(this NetworkWriter w, HashSet<T> items) {
            if (items == null) w.WriteVarUInt(0);
            else { w.WriteVarUInt((uint)items.Count + 1); foreach (T item in items) w.Write(item); }
        }
    }
}
