-- The protocol's fields and preferences, and the tree that shows what the reader finds.

-- Wireshark gives up on a packet whose tree is much larger or deeper.
local MAX_ROWS, MAX_LEVEL = 100000, 100
local MAX_NAMES_IN_INFO = 50

local is_free, protocol = pcall(Proto, schema.filter, schema.name .. " (Wire)")
if not is_free then
  report_failure(("Wireshark already has a protocol named %s. Generate this file with another --name."):format(schema.filter))
  return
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
add_field("id_u64", {filter = "id_u64", label = "id", kind = "uint64"})
add_field("length", {filter = "length", label = "length", kind = "int64"})
add_field("message", {filter = "message", label = "message", kind = "string"})

for name, kind in pairs({length = "int32", session = "int32", sequence = "int32", module = "int32", time = "int64", kind = "int32"}) do
  add_field("datagram." .. name, {filter = "datagram." .. name, label = name, kind = kind})
end
add_field("ack", {filter = "datagram.ack", label = "ACK", kind = "none"})
add_field("resend", {filter = "datagram.resend", label = "resend", kind = "none"})
protocol.fields = all_fields

local experts, all_experts = {}, {}
for at, about in ipairs({
  {"damaged", "Damaged frame", "MALFORMED", "ERROR"},
  {"cut", "The capture lacks the end of this frame", "UNDECODED", "WARN"},
  {"guessed", "The frame's start is a guess", "ASSUMPTION", "NOTE"},
  {"searching", "It is not known where a frame starts: searching for one", "UNDECODED", "NOTE"},
  {"untyped", "The schema has no type for this direction and transport", "UNDECODED", "WARN"},
  {"conflict", "Two segments disagree about the same bytes", "SEQUENCE", "WARN"},
}) do
  all_experts[at] = ProtoExpert.new(schema.filter .. "." .. about[1], about[2], expert.group[about[3]], expert.severity[about[4]])
  experts[about[1]] = all_experts[at]
end
protocol.experts = all_experts

-- Preferences

local UDP = {AUTO = 0, FRAMES = 1, ACKNOWLEDGED = 2}
protocol.prefs.port = Pref.uint("Server port", 0, "For TCP and UDP. With 0, use Decode As.")
protocol.prefs.udp = Pref.enum("UDP layout", UDP.AUTO, "What a datagram holds",
  {{1, "auto", UDP.AUTO}, {2, "frames", UDP.FRAMES}, {3, "acknowledged", UDP.ACKNOWLEDGED}}, false)

local choices = {{1, "guess", 0}}
for number, set in ipairs(schema.sets) do choices[number + 1] = {number + 1, printable(set), number} end
protocol.prefs.to_server = Pref.enum("Messages to the server", 0, "What clients send. With guess, the schema decides if it can.", choices, false)
protocol.prefs.from_server = Pref.enum("Messages from the server", 0, "What the server sends. With guess, the schema decides if it can.", choices, false)

-- The tree

local function wireshark_value(kind, value)
  if type(value) == "string" then return printable(value) end
  if type(value) ~= "table" then return value end
  if kind == "string" then return integers.decimal(value.bits, value.is_signed) end
  if not kind:find("64") then return math.floor(value.number) end
  return (kind == "int64" and Int64 or UInt64).fromhex(integers.hex(integers.widened(value, 64)))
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
  local function add_message(name)
    root:add(fields.message, range(result.start, result.start), printable(name)):set_generated()
  end
  local parents = {[0] = root}
  if result.message then
    root:append_text(": " .. printable(result.message))
    add_message(result.message)
  end
  for _, message in ipairs(result.inner_messages or {}) do add_message(message) end
  for _, row in ipairs(result.rows) do
    parents[row.depth + 1] = add_row(parents[math.min(row.depth, MAX_LEVEL)], range(row.from, row.to), row)
  end
  if result.is_shortened then root:add(range(result.position), "(there are too many fields to show all)") end
  local failure = result.failure
  if result.is_cut then
    root:add_proto_expert_info(experts.cut)
  elseif failure then
    local place = failure.path == "" and "" or failure.path .. " "
    local message = ("%sat byte %d: %s"):format(place, failure.from - result.start, failure.message)
    root:add_tvb_expert_info(experts.damaged, range(failure.from, failure.to), printable(message))
  end
  if result.passed then
    root:add_proto_expert_info(experts.guessed,
      ("A search found this frame after passing over %d byte%s; it and those after it are a guess")
        :format(result.passed, result.passed == 1 and "" or "s"))
  elseif result.is_start_guessed then
    root:add_proto_expert_info(experts.guessed)
  end
  if result.is_set_guessed then
    root:add_proto_expert_info(experts.guessed, "The set of messages is a guess: choose it in the protocol's preferences")
  end
end

local function listed(names)
  return table.concat(names, ", ", 1, math.min(#names, MAX_NAMES_IN_INFO)) .. (#names > MAX_NAMES_IN_INFO and ", ..." or "")
end

local function name_of(result)
  local inner = result.inner_messages and #result.inner_messages > 0 and (" (%s)"):format(listed(result.inner_messages))
  return printable((result.message or "?") .. (inner or "")) .. (result.is_cut and " [cut]" or result.failure and " [damaged]" or "")
    .. (result.is_start_guessed and " [guessed]" or "")
end

local view = {
  MAX_ROWS = MAX_ROWS, UDP = UDP, protocol = protocol, fields = fields, printable = printable,
  wireshark_value = wireshark_value, show = show, name_of = name_of,
}

-- Shows a frame, and takes its rows from those that the packet may still have. Returns its name.
function view.frame(result, tvb, tree, input)
  if input.max_rows > 0 or result.failure then
    show(result, tvb, tree:add(protocol, tvb(result.start, (result.finish or #result.data) - result.start)))
  end
  input.max_rows = input.max_rows - #result.rows
  return name_of(result)
end

-- Shows the expert info `name` for bytes that are no frame. Returns a word for the Info column.
function view.note(tree, range, name, ...)
  tree:add(protocol, range):add_proto_expert_info(experts[name], ...)
  return ("[%s]"):format(name)
end

function view.set_columns(pinfo, names)
  if #names == 0 then return end
  pinfo.cols.protocol:set(schema.name)
  pinfo.cols.info:set(listed(names))
end

-- The types that a packet may have, or nil if there are none. If both of its ends have the server's
-- port, it may go in either direction.
function view.sets(transport, is_to_server, is_from_server)
  local sets, is_listed = {}, {}
  for _, direction in ipairs({is_to_server and "to_server" or false, is_from_server and "from_server" or false}) do
    for _, set in ipairs(direction and schema.routes[direction][transport][protocol.prefs[direction]] or {}) do
      if not is_listed[set] then sets[#sets + 1], is_listed[set] = set, true end
    end
  end
  return sets[1] and sets
end

return view
