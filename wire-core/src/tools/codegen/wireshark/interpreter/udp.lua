-- Shows a datagram: frames, or the 32-byte header of acknowledged UDP and a body.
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

local function has_datagram_header(tvb)
  return tvb:len() >= DATAGRAM_HEADER and tvb(0, 4):le_int() == tvb:reported_len() - DATAGRAM_HEADER
    and (tvb(24, 4):le_int() == 0 or tvb(8, 4):le_int() >= 1)
end

local function dissect_datagram(tvb, pinfo, tree, is_to_server, input)
  local fields = view.fields
  local root, header, is_ack = tree:add(view.protocol, tvb()), tvb(0, DATAGRAM_HEADER), tvb(24, 4):le_int() == 0
  for _, each in ipairs(DATAGRAM_FIELDS) do root:add_le(fields["datagram." .. each[1]], tvb(each[2], each[3])) end
  input.start, input.id = DATAGRAM_HEADER, tvb(28, 4):le_int()
  root:add(fields.id, tvb(28, 4), view.wireshark_value("int64", {number = input.id}))
  local result, sequence = probe.read(view.sets(is_to_server ~= is_ack), input), tvb(8, 4):le_int()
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

local function dissect(tvb, pinfo, tree, is_to_server)
  local input = {data = tvb:raw(), start = 0, is_complete = true, is_cut = tvb:len() < tvb:reported_len(), max_rows = view.MAX_ROWS}
  local layout, sets = view.protocol.prefs.udp, view.sets(is_to_server)
  if input.is_cut and tvb:len() < DATAGRAM_HEADER then return {view.note(tree, tvb(), "cut")} end
  if layout ~= view.UDP.FRAMES and has_datagram_header(tvb) then
    if layout == view.UDP.ACKNOWLEDGED or not is_whole_frames(sets, input.data) then
      return {dissect_datagram(tvb, pinfo, tree, is_to_server, input)}
    end
  elseif layout == view.UDP.ACKNOWLEDGED then
    return {view.note(tree, tvb(), "damaged", "the datagram has no valid 32-byte header")}
  end
  return dissect_frames(tvb, tree, sets, input)
end

function udp.dissect(tvb, pinfo, tree)
  view.set_columns(pinfo, dissect(tvb, pinfo, tree, pinfo.dst_port == pinfo.match_uint))
end

return udp
