-- Shows the frames in TCP segments. It runs after all other dissectors, because TCP does not hand on
-- a SYN, a FIN, or a segment that it takes for a repeat.
local tcp = {}

local PORT_TYPE_TCP = 2
local FIN, SYN, RST, PSH, ACK = 1, 2, 4, 8, 16

local extractors = {}
for _, name in ipairs({"tcp.seq_raw", "tcp.ack_raw", "tcp.flags", "tcp.len", "tcp.payload", "icmp.type", "icmpv6.type"}) do
  extractors[name] = Field.new(name)
end

-- The streams by their routes, what is known of each packet, and the ports of "Decode As".
local streams, packets, server_ports

function tcp.reset()
  streams, packets, server_ports = {}, {}, {}
end
tcp.reset()

function tcp.claim(port)
  server_ports[port] = true
end

-- That of the innermost header.
local function field(name)
  local all = {extractors[name]()}
  return all[#all]
end

local function has_flag(flags, flag)
  return flags % (2 * flag) >= flag
end

local function segment_of(pinfo, flags, payload)
  -- The text that a reset may carry is no part of the stream.
  local is_syn, is_reset, ack = has_flag(flags, SYN), has_flag(flags, RST), field("tcp.ack_raw")
  return {
    packet = pinfo.number, time = pinfo.abs_ts, is_syn = is_syn, is_fin = has_flag(flags, FIN), is_push = has_flag(flags, PSH),
    sequence = math.floor(field("tcp.seq_raw").value) + (is_syn and 1 or 0),
    ack = has_flag(flags, ACK) and ack and math.floor(ack.value),
    size = is_reset and 0 or math.floor(field("tcp.len").value),
    bytes = payload and not is_reset and payload:bytes():raw() or "",
  }
end

-- Without `sets`, it only notes where a stream starts.
local function take(segment, pinfo, sets)
  local from, to = ("%s %d"):format(tostring(pinfo.src), pinfo.src_port), ("%s %d"):format(tostring(pinfo.dst), pinfo.dst_port)
  local route, back = from .. " " .. to, to .. " " .. from
  if streams[route] and not streams[route].reassembly:can_have(segment) then
    streams[route] = nil
    if segment.is_syn and not segment.ack then streams[back] = nil end
  end
  if not streams[route] and (segment.is_syn or segment.size > 0) then streams[route] = stream.new(segment) end
  if segment.ack and streams[back] then streams[back].reassembly:acknowledge(segment.ack) end
  if sets and streams[route] then return streams[route]:push(segment, sets) end
end

local function show_frame(frame, about, payload, tree, input)
  local start, size, tvb = frame.position - about.position, #frame.bytes, nil
  if payload and start >= 0 and start + size <= payload:len() and payload:range(start, size):bytes():raw() == frame.bytes then
    tvb = payload:range(start, size):tvb()
  else
    tvb = ByteArray.new(frame.bytes, true):tvb("Reassembled frame")
  end
  input.data, input.is_cut = frame.bytes, frame.is_cut
  local result = probe.read(about.stream.framing.sets, input)
  result.is_start_guessed, result.passed = frame.is_guess, frame.passed
  return view.frame(result, tvb, tree, input)
end

local function show(about, frames, payload, pinfo, tree)
  local names, input = {}, {start = 0, is_complete = true, max_rows = view.MAX_ROWS}
  for at, frame in ipairs(frames) do names[at] = show_frame(frame, about, payload, tree, input) end
  local conflict = about.conflict
  if conflict then
    names[#names + 1] = view.note(tree, payload, "conflict", ("This segment and packet %d disagree about %d of their bytes; %s is used")
      :format(conflict.packet, conflict.count, conflict.taken_from and "this one" or "the earlier one"))
  elseif payload and #frames == 0 and about.is_searching then
    names[1] = view.note(tree, payload, "searching")
  end
  view.set_columns(pinfo, names)
end

function tcp.dissect(pinfo, tree)
  local flags = pinfo.port_type == PORT_TYPE_TCP and field("tcp.flags")
  -- An ICMP error quotes the start of a segment.
  if not flags or not field("tcp.len") or field("icmp.type") or field("icmpv6.type") then return end
  local function is_server(port) return server_ports[port] or port == view.protocol.prefs.port end
  local sets = view.sets("tcp", is_server(pinfo.dst_port), is_server(pinfo.src_port))
  local has_server = is_server(pinfo.dst_port) or is_server(pinfo.src_port)
  if not has_server and not has_flag(flags.value, SYN) then return end
  local payload = field("tcp.payload")
  payload = payload and payload.len > 0 and payload.range
  -- A first pass that builds no tree has no fields, so a visited packet can still be new.
  local about, frames = pinfo.visited and packets[pinfo.number], nil
  if about then
    frames = about.stream and about.stream:frames_of(pinfo.number)
  else
    about, frames = take(segment_of(pinfo, flags.value, payload), pinfo, sets)
    packets[pinfo.number] = about or {}
  end
  if frames then
    show(about, frames, payload, pinfo, tree)
  elseif payload and has_server and not sets then
    view.set_columns(pinfo, {view.note(tree, payload, "untyped")})
  end
end

return tcp
