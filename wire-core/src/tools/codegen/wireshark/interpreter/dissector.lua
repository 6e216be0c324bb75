-- Registers the protocol with Wireshark, and shows what the reader finds.

-- Wireshark gives up on a packet whose tree is much larger or deeper.
local MAX_ROWS, MAX_LEVEL = 100000, 100
local MAX_NAMES_IN_INFO = 50
local DATAGRAM_HEADER = 32

local is_free, protocol = pcall(Proto, schema.filter, schema.name .. " (Wire)")
if not is_free then
  return report_failure(("Wireshark already has a protocol named %s. Generate this file with another --name."):format(schema.filter))
end

-- Fields

-- The fields by their numbers or names, and the constructor that made each.
local fields, kinds, all_fields = {}, {}, {}

-- Wireshark would end the text at a NUL, so that is shown as the symbol U+2400.
local function printable(text)
  return (text:gsub("\0", "\226\144\128"))
end

local function add_field(key, about)
  local filter, label = schema.filter .. "." .. about.filter, printable(about.label)
  local doc, kind = about.doc and printable(about.doc), about.kind
  if kind:find("int") then
    local names
    for tag, variant in pairs(about.names and schema.types[about.names].variants or {}) do
      names = names or {}
      names[tag] = printable(variant.label)
    end
    fields[key] = ProtoField[kind](filter, label, base.DEC, names, nil, doc)
  else
    fields[key] = ProtoField.new(label, filter, ftypes[kind == "bool" and "BOOLEAN" or kind:upper()], nil, base.NONE, nil, doc)
  end
  kinds[key] = kind
  table.insert(all_fields, fields[key])
end

for number, about in ipairs(schema.fields) do add_field(number, about) end
add_field("id", {filter = "id", label = "id", kind = "int64"})
add_field("length", {filter = "length", label = "length", kind = "int64"})
add_field("message", {filter = "message", label = "message", kind = "string"})

local DATAGRAM_FIELDS = {
  {"length", 0, 4}, {"session", 4, 4}, {"sequence", 8, 4}, {"module", 12, 4}, {"time", 16, 8}, {"kind", 24, 4},
}
for _, each in ipairs(DATAGRAM_FIELDS) do
  add_field(each, {filter = "datagram." .. each[1], label = each[1], kind = each[3] == 8 and "int64" or "int32"})
end
add_field("ack", {filter = "datagram.ack", label = "ACK", kind = "none"})
add_field("resend", {filter = "datagram.resend", label = "resend", kind = "none"})
protocol.fields = all_fields

local damaged = ProtoExpert.new(schema.filter .. ".damaged", "Damaged frame", expert.group.MALFORMED, expert.severity.ERROR)
local guessed = ProtoExpert.new(schema.filter .. ".guessed",
  "The set of messages is a guess: choose it in the protocol's preferences", expert.group.ASSUMPTION, expert.severity.NOTE)
local cut = ProtoExpert.new(schema.filter .. ".cut", "The snapshot length has cut this frame", expert.group.UNDECODED,
  expert.severity.WARN)
protocol.experts = {damaged, guessed, cut}

-- Preferences

local UDP_AUTO, UDP_FRAMES, UDP_ACKNOWLEDGED = 0, 1, 2
protocol.prefs.port = Pref.uint("Server port", 0, "For TCP and UDP. With 0, use Decode As.")
protocol.prefs.udp = Pref.enum("UDP layout", UDP_AUTO, "What a datagram holds",
  {{1, "auto", UDP_AUTO}, {2, "frames", UDP_FRAMES}, {3, "acknowledged", UDP_ACKNOWLEDGED}}, false)

local choices = {{1, "guess", 0}}
for number, set in ipairs(schema.sets) do choices[number + 1] = {number + 1, printable(set), number} end
protocol.prefs.to_server = Pref.enum("Messages to the server", 0, "What clients send", choices, false)
protocol.prefs.from_server = Pref.enum("Messages from the server", 0, "What the server sends", choices, false)

-- The tree

local function wireshark_value(kind, value)
  if type(value) == "string" then return printable(value) end
  if type(value) ~= "table" then return value end
  if kind == "string" then return integers.decimal(value.bits, value.is_signed) end
  if not kind:find("64") then return math.floor(value.number) end
  local bits = value.bits and integers.slice(value.bits, 0, 64, value.is_signed) or integers.append({}, value.number, 64)
  return (kind == "int64" and Int64 or UInt64).fromhex(integers.hex(bits))
end

local function add_row(parent, range, row)
  local field, kind, item = fields[row.field], kinds[row.field], nil
  if not field then
    item = parent:add(range, printable(row.label))
  elseif row.value ~= nil then
    item = parent:add(field, range, wireshark_value(kind, row.value))
  else
    item = row.is_little and parent:add_le(field, range) or parent:add(field, range)
  end
  if row.index or row.owner then item:prepend_text(printable(row.index or row.owner) .. " ") end
  if row.note then item:append_text((" (%s)"):format(printable(row.note))) end
  return item
end

local function show(result, tvb, root)
  local function range(from, to)
    return tvb(math.floor(from), math.floor((to or result.position) - from))
  end
  local parents = {[0] = root}
  if result.message then
    root:append_text(": " .. printable(result.message))
    root:add(fields.message, range(result.start, result.start), printable(result.message)):set_generated()
  end
  for _, row in ipairs(result.rows) do
    parents[row.depth + 1] = add_row(parents[math.min(row.depth, MAX_LEVEL)], range(row.from, row.to), row)
  end
  if result.is_shortened then root:add(range(result.position), "(there are too many fields to show all)") end
  local failure = result.failure
  if result.is_cut then
    root:add_proto_expert_info(cut)
  elseif failure then
    local place = failure.path == "" and "" or failure.path .. " "
    local message = ("%sat byte %d: %s"):format(place, failure.from - result.start, failure.message)
    root:add_tvb_expert_info(damaged, range(failure.from, failure.to), printable(message))
  end
  if result.is_guess then root:add_proto_expert_info(guessed) end
end

-- Packets

local function rank(result)
  return result.failure and 0 or result.needed and 1 or result.has_skipped and 2 or 3
end

-- Reads with the set of messages for the direction or, if none is chosen, with the one that fits best.
local function read(is_to_server, input)
  local chosen = schema.sets[is_to_server and protocol.prefs.to_server or protocol.prefs.from_server]
  if chosen then return reader(chosen, input) end
  local best
  for _, set in ipairs(schema.sets) do
    local result = reader(set, input)
    if not best or rank(result) > rank(best) then best = result end
  end
  best.is_guess = #schema.sets > 1
  return best
end

local function name_of(result)
  return printable(result.message or "?") .. (result.is_cut and " [cut]" or result.failure and " [damaged]" or "")
end

local function set_columns(pinfo, names)
  if #names == 0 then return end
  local more = #names > MAX_NAMES_IN_INFO and ", ..." or ""
  local info = table.concat(names, ", ", 1, math.min(#names, MAX_NAMES_IN_INFO)) .. more
  -- TCP calls twice for a packet that ends one frame and has others.
  local key = schema.filter .. ".has_names"
  pinfo.cols.protocol:set(schema.name)
  pinfo.cols.info:set(pinfo.private[key] and ", " .. info or info)
  pinfo.cols.info:fence()
  pinfo.private[key] = "yes"
end

local function dissect_frames(tvb, pinfo, tree, is_to_server, input)
  local names = {}
  while input.start < #input.data do
    local result = read(is_to_server, input)
    if result.needed then
      pinfo.desegment_offset = input.start
      pinfo.desegment_len = result.has_length and math.floor(result.needed - #input.data) or DESEGMENT_ONE_MORE_SEGMENT
      break
    end
    local finish = math.floor(result.finish or #input.data)
    if input.max_rows > 0 or result.failure then show(result, tvb, tree:add(protocol, tvb(input.start, finish - input.start))) end
    names[#names + 1] = name_of(result)
    input.start, input.max_rows = finish, input.max_rows - #result.rows
  end
  set_columns(pinfo, names)
end

-- For each datagram with the 32-byte header, the number of the first packet that had it.
local first_copies = {}

function protocol.init()
  first_copies = {}
end

local function has_datagram_header(tvb)
  return tvb:len() >= DATAGRAM_HEADER and tvb(0, 4):le_int() == tvb:reported_len() - DATAGRAM_HEADER
    and (tvb(24, 4):le_int() == 0 or tvb(8, 4):le_int() >= 1)
end

local function dissect_datagram(tvb, pinfo, tree, is_to_server, input)
  local root, header, is_ack = tree:add(protocol, tvb()), tvb(0, DATAGRAM_HEADER), tvb(24, 4):le_int() == 0
  for _, each in ipairs(DATAGRAM_FIELDS) do root:add_le(fields[each], tvb(each[2], each[3])) end
  input.start, input.id = DATAGRAM_HEADER, tvb(28, 4):le_int()
  root:add(fields.id, tvb(28, 4), wireshark_value("int64", {number = input.id}))
  local result, sequence = read(is_to_server ~= is_ack, input), tvb(8, 4):le_int()
  if is_ack then
    root:add(fields.ack, header):set_generated()
    return set_columns(pinfo, {("ACK of %s, sequence %d"):format(printable(result.message or "?"), sequence)})
  end
  -- The time is left out, because a resend may have another.
  local route = ("%s %d %s %d"):format(tostring(pinfo.src), pinfo.src_port, tostring(pinfo.dst), pinfo.dst_port)
  local key = route .. input.data:sub(1, 16) .. input.data:sub(25, 64)
  first_copies[key] = first_copies[key] or pinfo.number
  local is_resend = first_copies[key] ~= pinfo.number
  if is_resend then root:add(fields.resend, header):set_generated() end
  show(result, tvb, root)
  set_columns(pinfo, {("%s, sequence %d%s"):format(name_of(result), sequence, is_resend and " [resend]" or "")})
end

local function is_whole_frames(is_to_server, data)
  local input = {data = data, start = 0, is_complete = true, max_rows = 0}
  while input.start < #data do
    local result = read(is_to_server, input)
    if result.failure or result.has_skipped then return false end
    input.start = result.finish
  end
  return true
end

local function dissect_udp(tvb, pinfo, tree, is_to_server, input)
  local layout = protocol.prefs.udp
  if input.is_cut and tvb:len() < DATAGRAM_HEADER then
    tree:add(protocol, tvb()):add_proto_expert_info(cut)
    return set_columns(pinfo, {"[cut]"})
  end
  if layout ~= UDP_FRAMES and has_datagram_header(tvb) then
    if layout == UDP_ACKNOWLEDGED or not is_whole_frames(is_to_server, input.data) then
      return dissect_datagram(tvb, pinfo, tree, is_to_server, input)
    end
  elseif layout == UDP_ACKNOWLEDGED then
    tree:add(protocol, tvb()):add_proto_expert_info(damaged, "the datagram has no valid 32-byte header")
    return set_columns(pinfo, {"[damaged]"})
  end
  dissect_frames(tvb, pinfo, tree, is_to_server, input)
end

local PORT_TYPE_UDP = 3

function protocol.dissector(tvb, pinfo, tree)
  if tvb:len() == 0 then return 0 end
  local is_udp, is_to_server = pinfo.port_type == PORT_TYPE_UDP, pinfo.dst_port == pinfo.match_uint
  local input = {data = tvb:raw(), start = 0, is_cut = tvb:len() < tvb:reported_len(), max_rows = MAX_ROWS}
  input.is_complete = is_udp or pinfo.can_desegment == 0 or input.is_cut
  local dissect = is_udp and dissect_udp or dissect_frames
  dissect(tvb, pinfo, tree, is_to_server, input)
  return tvb:len()
end

local port_tables, registered_port = {DissectorTable.get("tcp.port"), DissectorTable.get("udp.port")}, 0
for _, ports in ipairs(port_tables) do ports:add_for_decode_as(protocol) end

function protocol.prefs_changed()
  local port = protocol.prefs.port <= 65535 and protocol.prefs.port or 0
  for _, ports in ipairs(port_tables) do
    if registered_port ~= 0 then ports:remove(registered_port, protocol) end
    if port ~= 0 then ports:add(port, protocol) end
  end
  registered_port = port
end
