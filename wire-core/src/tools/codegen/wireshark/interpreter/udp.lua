-- Shows a datagram: frames, a type that is a whole datagram, or the 32-byte header of acknowledged UDP and a body.
local udp = {}

local DATAGRAM_HEADER = 32
local DATAGRAM_FIELDS = {
  {"length", 0, 4}, {"session", 4, 4}, {"sequence", 8, 4}, {"module", 12, 4}, {"time", 16, 8}, {"kind", 24, 4},
}

-- For each datagram with the 32-byte header, the number of the first packet that had it.
local first_copies = {}

function udp.reset()
  first_copies = {}
end

local function dissect_frames(tvb, tree, sets, input)
  local names = {}
  while input.start < #input.data do
    local result = probe.read(sets, input)
    names[#names + 1] = view.frame(result, tvb, tree, input)
    input.start = result.finish or #input.data
  end
  return names
end

local function has_ack_kind(tvb)
  return tvb(24, 4):le_int() == 0
end

local function has_datagram_header(tvb)
  return tvb:len() >= DATAGRAM_HEADER and tvb(0, 4):le_int() == tvb:reported_len() - DATAGRAM_HEADER
    and (has_ack_kind(tvb) or tvb(8, 4):le_int() >= 1)
end

local function dissect_datagram(tvb, pinfo, tree, sets, input)
  local fields = view.fields
  local root, header, is_ack = tree:add(view.protocol, tvb()), tvb(0, DATAGRAM_HEADER), has_ack_kind(tvb)
  for _, each in ipairs(DATAGRAM_FIELDS) do root:add_le(fields["datagram." .. each[1]], tvb(each[2], each[3])) end
  input.start, input.id = DATAGRAM_HEADER, tvb(28, 4):le_int()
  root:add(fields.id, tvb(28, 4), view.wireshark_value("int64", {number = input.id}))
  local result, sequence = probe.read(sets, input), tvb(8, 4):le_int()
  if is_ack then
    root:add(fields.ack, header):set_generated()
    return ("ACK of %s, sequence %d"):format(view.printable(result.message or "?"), sequence)
  end
  -- The time is left out, because a resend may have another.
  local route = ("%s %d %s %d"):format(tostring(pinfo.src), pinfo.src_port, tostring(pinfo.dst), pinfo.dst_port)
  local key = route .. input.data:sub(1, 16) .. input.data:sub(25, 64)
  first_copies[key] = first_copies[key] or pinfo.number
  local is_resend = first_copies[key] ~= pinfo.number
  if is_resend then root:add(fields.resend, header):set_generated() end
  view.show(result, tvb, root)
  return ("%s, sequence %d%s"):format(view.name_of(result), sequence, is_resend and " [resend]" or "")
end

local function is_whole_frames(sets, data)
  local input = {data = data, start = 0, is_complete = true, max_rows = 0}
  while input.start < #data do
    local result = probe.read(sets, input)
    if result.failure or result.has_skipped then return false end
    input.start = result.finish
  end
  return true
end

-- Returns the names for the Info column, or nothing if the schema has no type for the datagram.
local function dissect(tvb, pinfo, tree)
  local input = {data = tvb:raw(), start = 0, is_complete = true, is_cut = tvb:len() < tvb:reported_len(), max_rows = view.MAX_ROWS}
  local is_to_server, is_from_server = pinfo.dst_port == pinfo.match_uint, pinfo.src_port == pinfo.match_uint
  local layout, sets = view.protocol.prefs.udp, view.sets("udp", is_to_server, is_from_server)
  if layout ~= view.UDP.FRAMES and has_datagram_header(tvb)
    and (layout == view.UDP.ACKNOWLEDGED or not (sets and is_whole_frames(sets, input.data))) then
    -- An ACK names a message of the other side.
    if has_ack_kind(tvb) then sets = view.sets("udp", is_from_server, is_to_server) or sets end
    return sets and {dissect_datagram(tvb, pinfo, tree, sets, input)}
  end
  if not sets then return end
  if input.is_cut and tvb:len() < DATAGRAM_HEADER then return {view.note(tree, tvb(), "cut")} end
  if layout == view.UDP.ACKNOWLEDGED then
    return {view.note(tree, tvb(), "damaged", "the datagram has no valid 32-byte header")}
  end
  return dissect_frames(tvb, tree, sets, input)
end

function udp.dissect(tvb, pinfo, tree)
  view.set_columns(pinfo, dissect(tvb, pinfo, tree) or {view.note(tree, tvb(), "untyped")})
end

return udp
