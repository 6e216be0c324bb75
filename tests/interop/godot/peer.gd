# Checks the frames of libraries.rs, and then sends its own. StreamPeer handles the values, and
# PacketPeerStream the length of each frame.
extends SceneTree

const COUNT = 8
const FIRST_OF_RUST = 0
const FIRST_OF_PEER = 100
const VALUES_ID = 1001
const HEARTBEAT_ID = 1002
const TEXTS = ["", "plain", "你好，안녕", "é😀𠮷"]
const PATIENCE_MS = 30000

var socket := StreamPeerTCP.new()
var packets := PacketPeerStream.new()


func _init() -> void:
	# After a script error Godot goes on, and the function gives null. So only `true` passes.
	quit(0 if exchange(int(OS.get_cmdline_args()[-1])) else 1)


func exchange(port: int) -> bool:
	if socket.connect_to_host("127.0.0.1", port) != OK:
		return false
	while socket.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		if not keep_waiting():
			return false
	packets.stream_peer = socket
	for frame in frames(FIRST_OF_RUST):
		if not receive(frame):
			return false
	for frame in frames(FIRST_OF_PEER):
		if not send(frame):
			return false
	return true


func keep_waiting() -> bool:
	OS.delay_msec(2)
	return OS.get_ticks_msec() < PATIENCE_MS


# A frame is a list of pairs: what follows `put_` and `get_` in a method of StreamPeer, and a value.
func frames(first: int) -> Array:
	var all := []
	for n in range(first, first + COUNT):
		all += [values(n), [["32", HEARTBEAT_ID]]]
	return all


func values(n: int) -> Array:
	var frame := [
		["32", VALUES_ID],
		["u8", n % 2],  # StreamPeer has no bool.
		["8", -1 - n],
		["16", -300 * n - 2],
		["32", -1000003 * n - 3],
		["64", -1000000000039 * n - 4],
		["u8", 0xFF - n],
		["u16", 0xFFFF - n],
		["u32", 0xFFFFFFFF - n],
		["u64", -1 - n],  # GDScript's integers are signed.
		["float", n + 0.25],
		["double", -1 - n / 3.0],
		["utf8_string", TEXTS[n % 4].repeat(1 + n % 3 * 30)],
		["u32", n % 5],
	]
	for i in range(n % 5):
		frame.append(["32", i * 70000 - n])
	return frame


func receive(frame: Array) -> bool:
	while packets.get_available_packet_count() == 0:
		if not keep_waiting():
			return false
	var body := StreamPeerBuffer.new()
	body.data_array = packets.get_packet()
	for pair in frame:
		var found = body.call("get_" + pair[0])
		if found != pair[1]:
			printerr("Godot expected ", pair, ", and found ", found)
			return false
	return body.get_available_bytes() == 0


func send(frame: Array) -> bool:
	var body := StreamPeerBuffer.new()
	for pair in frame:
		body.call("put_" + pair[0], pair[1])
	return packets.put_packet(body.data_array) == OK
