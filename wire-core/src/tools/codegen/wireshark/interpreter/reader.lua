-- Reads one frame into rows. It knows nothing of Wireshark, and accepts what Wire's other readers
-- accept.
--
-- A row has the bytes `from` and `to`, and a `depth`. It is either a `field` with a `value`, or only
-- a `label`. While a key of a set or map is read, each function returns a text that is equal just if
-- the values are. That of an empty value is "", so a missing `default` field needs none.
local MAX_DEPTH = 512
local MAX_FRAME = WIRE_DEFAULT_FRAME_MIB * 1024 * 1024
local EMPTY_VALUES, EMPTY_VALUES_PER_BYTE = 131072, 32

local Reader, values, steps, definitions = {}, {}, {}, {}
Reader.__index = Reader

local function whole(number)
  return ("%.0f"):format(number)
end

local function is_zero(bytes)
  return not bytes:find("[^\0]")
end

-- Joins the keys of the parts of a value.
local function joined(keys)
  local parts = {}
  for at, key in pairs(keys) do
    if key ~= "" then parts[#parts + 1] = ("%s:%d:%s"):format(at, #key, key) end
  end
  table.sort(parts)
  return table.concat(parts)
end

-- Input and rows

function Reader:fail(from, message)
  local path = table.concat(self.path, "."):gsub("%.%[", "[")
  error({from = from, to = self.position, path = path, message = message})
end

function Reader:left()
  return (self.limit or #self.data) - self.position
end

-- Stops the read if the stream may yet grow to `size`.
function Reader:await(size)
  if self.limit or self.is_complete then return end
  if size - self.start > MAX_FRAME then self:fail(self.start, "the frame is too large") end
  error({needed = size})
end

function Reader:require(from, count)
  if count <= self:left() then return end
  self:await(self.position + count)
  local message = ("input ends early: needs %s bytes, has %d"):format(whole(count), self:left())
  self.position = self.position + self:left()
  self.has_run_out = self.position == #self.data
  self:fail(from, message)
end

function Reader:take(from, count)
  self:require(from, count)
  self.position = self.position + count
  return self.data:sub(self.position - count + 1, self.position)
end

function Reader:has_ended()
  if self:left() > 0 then return false end
  self:await(self.position + 1)
  return true
end

function Reader:row(from, row)
  row.from, row.to, row.depth = from, row.to or self.position, self.level
  if #self.rows < self.max_rows then self.rows[#self.rows + 1] = row else self.is_shortened = true end
  return row
end

function Reader:name()
  return self.path[#self.path] or ""
end

-- A row for the value itself.
function Reader:show(from, field, value, to)
  return self:row(from, {field = field, value = value, to = to, index = self:name():match("^%[%d+%]$")})
end

-- A row for bytes that belong to the value, but are no part of it.
function Reader:aside(from, word)
  return self:row(from, {label = (("%s (%s)"):format(self:name(), word):gsub("^ ", ""))})
end

-- Runs `read` with its rows inside `row`.
function Reader:inside(row, read)
  row.to, self.level = nil, self.level + 1
  local result = read()
  row.to, self.level = self.position, self.level - 1
  return result
end

function Reader:at(name, read, ...)
  self.path[#self.path + 1] = name
  local result = read(self, ...)
  self.path[#self.path] = nil
  return result
end

function Reader:skip_to(finish)
  local from = self.position
  self.position = finish
  if from < finish then
    self:aside(from, "skipped")
    self.has_skipped = true
  end
end

-- Numbers

function Reader:varying(int)
  local from, width, code = self.position, 8 * int.size, {}
  local first = self:take(from, 1):byte()
  if int.form ~= "mirror" then
    local byte = first
    while byte >= 0x80 and #code + 7 < width do
      integers.append(code, byte, 7)
      byte = self:take(from, 1):byte()
    end
    integers.append(code, byte, 8)
  elseif first <= 240 then
    integers.append(code, first, 8)
  elseif first <= 248 then
    integers.append(code, 240 + 256 * (first - 241) + self:take(from, 1):byte(), 16)
  elseif first == 249 then
    local high, low = self:take(from, 2):byte(1, 2)
    integers.append(code, 2288 + 256 * high + low, 24)
  else
    code = integers.of_bytes(self:take(from, first - 247))
  end
  if not integers.fits(code, width) then self:fail(from, "the integer has more bytes or bits than its type allows") end
  code = integers.slice(code, 0, width)
  return int.is_signed and int.form ~= "var" and integers.unzigzag(code) or code
end

-- Returns an integer as {number, bits, is_signed}. A short one may have no bits.
function Reader:integer(int)
  local number, bits
  if int.form ~= "little" and int.form ~= "big" then
    bits = self:varying(int)
  elseif int.size > 4 then
    bits = integers.of_bytes(self:take(self.position, int.size), int.form == "big")
  else
    local bytes = self:take(self.position, int.size)
    bytes, number = int.form == "big" and bytes or bytes:reverse(), 0.0
    for at = 1, #bytes do number = 256 * number + bytes:byte(at) end
    if int.is_signed and bytes:byte() >= 0x80 then number = number - 256 ^ #bytes end
  end
  self.last = {number = number or integers.number(bits, int.is_signed), bits = bits, is_signed = int.is_signed}
  return self.last
end

function Reader:as_bool(from, number)
  if number ~= 0 and number ~= 1 then self:fail(from, "a bool must be 0 or 1, found " .. whole(number)) end
  return number == 1
end

function Reader:flag(int)
  local from = self.position
  return self:as_bool(from, self:integer(int).number)
end

function Reader:within(from, found, max)
  if found < 0 then self:fail(from, "negative count or length " .. whole(found)) end
  if max and found > max then self:fail(from, ("too long: found %s, allowed %s"):format(whole(found), whole(max))) end
  return found
end

-- Reads a count, a length or a size.
function Reader:quantity(prefix, field, max)
  local from = self.position
  local found = self:integer(prefix.int).number
  if prefix.is_nullable and found > 0 then found = found - 1 end
  if found >= 0 and found < 2 ^ 31 then self:row(from, {field = field, value = {number = found}, owner = self:name()}) end
  return self:within(from, found, max)
end

function Reader:magic(expected)
  local from = self.position
  if not expected then return end
  if self:take(from, #expected) ~= expected then self:fail(from, "wrong magic") end
  self:aside(from, "magic")
end

-- Values

function Reader:value(type)
  local from = self.position
  if self.depth == MAX_DEPTH then self:fail(from, "nested too deeply") end
  self.depth = self.depth + 1
  local key = values[type.kind](self, type, from)
  self.depth = self.depth - 1
  if self.position == from then self.empty_values = self.empty_values + 1 end
  if self.empty_values > EMPTY_VALUES + EMPTY_VALUES_PER_BYTE * (self.position - self.start) then
    self:fail(from, "too many values that take no bytes")
  end
  return self.is_key and key or ""
end

function Reader:show_integer(type, from, value)
  self:show(from, type.field, value)
  return self.is_key and value.number ~= 0 and (value.bits and integers.hex(value.bits) or whole(value.number))
end

function values.int(self, type, from)
  return self:show_integer(type, from, self:integer(type.int))
end

function values.bool(self, type, from)
  local flag = self:flag(type.int)
  self:show(from, type.field, flag)
  return flag and "1"
end

function values.float(self, type, from)
  local bytes = self:take(from, type.size)
  self:show(from, type.field).is_little = type.is_little
  return not is_zero(bytes) and bytes
end

function values.guid(self, type, from)
  local bytes, digits = self:take(from, 16), {}
  for at, place in ipairs(type.order) do
    digits[at] = ("%02x"):format(bytes:byte(place + 1))
  end
  self:show(from, type.field, (table.concat(digits):gsub("^(........)(....)(....)(....)", "%1-%2-%3-%4-")))
  return not is_zero(bytes) and bytes
end

function values.option(self, type, from)
  local is_some = type.flag and self:flag(type.flag) or type.null and self:integer(type.null).number ~= 0
  if not is_some then
    self:aside(from, "none")
    return
  end
  if type.null then self.position = from else self:aside(from, "some") end
  return "?" .. self:value(type.item)
end

function values.boxed(self, type)
  return self:value(type.item)
end

function values.tuple(self, type, from)
  return self:inside(self:show(from, type.field), function()
    local keys = {}
    for at, part in ipairs(type.parts) do
      keys[at] = self:at(part.name, Reader.value, part.type)
    end
    return joined(keys)
  end)
end

function values.named(self, type)
  local definition = schema.types[type.name]
  return definitions[definition.kind](self, definition, type.field)
end

-- Text

-- Shows the `bytes` at `text_from`, and whatever was read after them.
function Reader:show_text(type, encoding, from, text_from, bytes)
  local decoded, valid = text.decode(encoding, bytes)
  if not decoded then self:fail(from, ("invalid %s after %d bytes of text"):format(encoding, valid)) end
  self:show(text_from, type.field, decoded, text_from + #bytes)
  if text_from + #bytes < self.position then self:aside(text_from + #bytes, "end") end
  return decoded
end

function Reader:before_terminator(from, size, terminator)
  local bytes = self:take(from, size + terminator)
  if not is_zero(bytes:sub(size + 1)) then self:fail(from, "the text does not end in its terminator") end
  return bytes:sub(1, size)
end

-- The number of bytes from `from` to the first zero unit, if one ends by `finish`.
local function before_nul(data, from, finish, unit)
  local at = from
  repeat
    at = data:find(("\0"):rep(unit), at + 1, true)
    if not at or at - 1 + unit > finish then return end
  until (at - 1 - from) % unit == 0
  return at - 1 - from
end

function values.text(self, type, from)
  local size
  if type.ending == "fixed" then
    local padded = self:take(from, type.size)
    size = self:within(from, before_nul(padded, 0, #padded, type.unit) or #padded, type.max)
    return self:show_text(type, type.encoding, from, from, padded:sub(1, size))
  elseif type.ending == "from" then
    size = self.given.number
  elseif type.ending == "nul" then
    size = before_nul(self.data, from, from + self:left(), type.unit) or self:left()
  else
    size = self:quantity(type.prefix, type.length_field) * (type.ending == "units" and 2 or 1) - type.terminator
  end
  local text_from = self.position
  local bytes = self:before_terminator(from, self:within(from, size, type.max), type.terminator)
  return self:show_text(type, type.encoding, from, text_from, bytes)
end

function values.fstring(self, type, from)
  local units = self:integer(type.prefix.int)
  self:row(from, {field = type.length_field, value = units, owner = self:name()})
  local text_from, unit = self.position, units.number < 0 and 2 or 1
  if units.number == 0 then return self:show_text(type, "latin1", from, text_from, "") end
  local size = self:within(from, (math.abs(units.number) - 1) * unit, type.max)
  local bytes = self:before_terminator(from, size, unit)
  -- Wire writes such text back as UTF-16, which must keep the limit too.
  if unit == 1 and bytes:find("[\128-\255]") then self:within(from, 2 * size, type.max) end
  return self:show_text(type, unit == 2 and type.encoding or "latin1", from, text_from, bytes)
end

function values.char(self, type, from)
  local encoding, size = type.encoding, 2
  if encoding == "dark_rift" then
    if self:take(from, 4) ~= "\0\0\0\2" then self:fail(from, "a char must be a string of 2 bytes") end
    self:aside(from, "length")
    encoding = "utf16le"
  elseif encoding == "utf8" then
    self:require(from, 1)
    size = text.utf8_size(self.data:byte(from + 1))
  end
  local text_from = self.position
  local character = self:show_text(type, encoding, from, text_from, self:take(from, size))
  return character ~= "\0" and character
end

-- Collections

function Reader:bit_list(field, from, count)
  local first, keys = self.position, {}
  local bytes = self:take(from, math.ceil(count / 8))
  for index = 0, count - 1 do
    local at = math.floor(index / 8)
    local flag = math.floor(bytes:byte(at + 1) / 2 ^ (7 - index % 8)) % 2 == 1
    self:row(first + at, {field = field, value = flag, to = first + at + 1, index = ("[%d]"):format(index)})
    if self.is_key and flag then keys[index] = "1" end
  end
  return keys
end

-- Whether one more item follows, in a collection with no count.
function Reader:has_item(type, from)
  local flag_from, has_item = self.position, true
  if type.flag then
    has_item = self:flag(type.flag)
  elseif type.last_byte then
    self:require(from, 1)
    has_item = self.data:byte(flag_from + 1) ~= type.last_byte
    if not has_item then self.position = flag_from + 1 end
  else
    has_item = self:left() > 0
  end
  if flag_from < self.position then self:aside(flag_from, has_item and "more" or "end") end
  return has_item
end

-- Reads an item of a set or map, and refuses a key that is among the `seen`.
function Reader:entry(type, seen)
  local from, was_key = self.position, self.is_key
  local function key_of(key_type)
    self.is_key = true
    local key = self:value(key_type)
    self.is_key = was_key
    if seen[key] then self:fail(from, "repeated key") end
    seen[key] = true
    return key
  end
  if not type.is_map then return key_of(type.items) end
  return self:inside(self:show(from, type.items.field), function()
    local key = self:at("key", function() return key_of(type.items.parts[1].type) end)
    return joined({key, self:at("value", Reader.value, type.items.parts[2].type)})
  end)
end

-- Returns the number of items, and their keys. `count` is nil if only reading them can tell it.
function Reader:items(type, from, count)
  if type.items.kind == "bytes" then
    local bytes_from = self.position
    local bytes = self:take(from, count)
    self:show(bytes_from, type.items.field)
    return count, {not is_zero(bytes) and bytes or ""}
  elseif type.items.kind == "bit" then
    return count, self:bit_list(type.items.field, from, count)
  end
  local index, keys, seen = 0, {}, {}
  while count and index < count or not count and self:has_item(type, from) do
    local item_from, name = self.position, ("[%d]"):format(index)
    self:within(from, index + 1, type.max)
    local key = type.has_keys and self:at(name, Reader.entry, type, seen) or self:at(name, Reader.value, type.items)
    if not count and not type.flag and self.position == item_from then
      self:fail(item_from, "a list with no count needs items that take bytes")
    end
    index = index + 1
    if self.is_key then keys[type.has_keys and key or index] = type.has_keys and "1" or key end
  end
  return index, keys
end

-- Runs `read`, which returns a count and keys, under one row.
function Reader:list(type, from, read)
  if type.items.kind == "bytes" then return read() end
  local row, count, keys = self:row(from, {label = self:name()}), nil, nil
  self:inside(row, function() count, keys = read() end)
  row.label = ("%s: %s item%s"):format(row.label, whole(count), count == 1 and "" or "s")
  return count, keys
end

function values.array(self, type, from)
  local _, keys = self:list(type, from, function()
    local found = type.prefix and self:quantity(type.prefix, type.count_field) or type.length
    if found ~= type.length then
      self:fail(from, ("the array's count must be %s, found %s"):format(whole(type.length), whole(found)))
    end
    return self:items(type, from, found)
  end)
  return joined(keys)
end

function values.collection(self, type, from)
  local count, keys = self:list(type, from, function()
    local count
    if type.ending == "prefix" then
      count = self:quantity(type.prefix, type.count_field, type.max)
    elseif type.ending == "from" then
      count = self:within(from, self.given.number, type.max)
    elseif type.ending == "rest" then
      self:await(#self.data + 1)
      count = type.items.kind == "bytes" and self:within(from, self:left(), type.max) or nil
    end
    return self:items(type, from, count)
  end)
  return count > 0 and whole(count) .. "#" .. joined(keys)
end

-- Steps. Each gets the `numbers` and the `keys` of the fields so far.

function Reader:steps(list, numbers, keys)
  for _, step in ipairs(list) do
    steps[step.kind](self, step, numbers, keys)
  end
end

function Reader:fields(list)
  local keys = {}
  self:steps(list, {}, keys)
  return joined(keys)
end

-- Takes the id or the length of the header that is being read.
function Reader:marked(mark, from, value)
  self.header[mark], self.header[mark .. "_end"] = value.number, self.position
  local row = self:row(from, {field = mark, value = value})
  if mark == "id" then self.header.id_row = row end
end

function steps.value(self, step, numbers, keys)
  if step.mark and self.header then
    local from = self.position
    return self:marked(step.mark, from, self:integer(step.type.int))
  end
  keys[step.at] = self:at(step.name, Reader.value, step.type)
  numbers[step.at] = self.last
end

function Reader:bit_field(type, from, value)
  if type.kind == "named" then
    return self:after_tag(schema.types[type.name], type.field, from, value)
  elseif type.kind == "int" then
    return self:show_integer(type, from, value)
  end
  self:show(from, type.field, self:as_bool(from, value.number))
  return value.number == 1 and "1"
end

function steps.bits(self, step, numbers, keys)
  local from = self.position
  local group = integers.of_bytes(self:at(step.members[1].name, Reader.take, from, step.size), step.is_big)
  for _, member in ipairs(step.members) do
    local bits = integers.slice(integers.slice(group, member.lowest, member.width), 0, 64, member.is_signed)
    local value = {number = integers.number(bits, member.is_signed), bits = bits, is_signed = member.is_signed}
    if member.mark and self.header then
      self:marked(member.mark, from, value)
    else
      keys[member.at] = self:at(member.name, Reader.bit_field, member.type, from, value) or ""
      numbers[member.at] = value
    end
  end
end

function steps.magic(self, step)
  self:at(step.name, Reader.magic, step.bytes)
end

function steps.pad(self, step)
  local from = self.position
  self:at(step.name, Reader.take, from, step.size)
  self:at(step.name, Reader.aside, from, "padding")
end

function steps.length(self, step, numbers)
  self.given = numbers[step.source]
end

function steps.sized(self, step, numbers, keys)
  local from, outer = self.position, self.limit
  self.limit = self:at(step.name, function()
    local size = self:within(from, self:quantity(step, step.field) - step.plus)
    self:require(from, size)
    return self.position + size
  end)
  self:steps(step.steps, numbers, keys)
  self:at(step.name, Reader.skip_to, self.limit)
  self.limit = outer
end

function steps.when(self, step, numbers, keys)
  local source = numbers[step.source]
  local bits = source.bits and integers.slice(source.bits, 0, 128, source.is_signed) or integers.append({}, source.number, 128)
  if integers.holds(bits, step.test, integers.of_bytes(step.value)) then
    self:steps(step.steps, numbers, keys)
    keys[step.name] = self.is_key and "?" or nil
  else
    self:at(step.name, Reader.aside, self.position, "none")
  end
end

function steps.trailing(self, step, numbers, keys)
  if not self:has_ended() then return self:steps(step.steps, numbers, keys) end
  for _, member in ipairs(step.members) do
    self:at(member.name, Reader.aside, self.position, "absent")
    numbers[member.at] = {number = member.number}
  end
end

-- Named types

function definitions.struct(self, definition, field)
  local row = self:show(self.position, field)
  row.note = definition.label
  return self:inside(row, function()
    self:magic(definition.magic)
    return self:fields(definition.steps)
  end)
end

local function variant_of(definition, id)
  local other = definition.other
  return definition.variants[id] or other and id >= other.least and id <= other.most and other or nil
end

function Reader:after_tag(definition, field, from, tag)
  local variant = variant_of(definition, tag.number) or self:fail(from, "unknown tag " .. whole(tag.number))
  local row = self:show(from, field, tag)
  if variant == definition.other then row.note = variant.label end
  local key = self:inside(row, function() return self:at(variant.label, Reader.fields, variant.steps) end)
  return tag.number ~= definition.empty_tag and whole(tag.number) .. "#" .. key
end

function definitions.enum(self, definition, field)
  self:magic(definition.magic)
  local from = self.position
  return self:after_tag(definition, field, from, self:integer(definition.tag))
end

-- Reads the message `id`, which ends at `finish` if that is known.
function Reader:body(definition, from, id, finish)
  local variant = variant_of(definition, id) or self:fail(from, "unknown message id " .. whole(id))
  local outer = self.limit
  self.limit = finish or outer
  if self.depth == 0 then self.message = variant.label end
  local key = self:inside(self:row(self.position, {field = variant.field}), function()
    return self:at(variant.label, Reader.fields, variant.steps)
  end)
  self:skip_to(finish or self.position)
  self.limit = outer
  return whole(id) .. "#" .. key
end

function Reader:frame(definition)
  local from, header, layout = self.position, {}, schema.types[definition.header] or definition.header
  self.header = header
  self:magic(layout.magic)
  local header_key = self:fields(layout.steps)
  self.header = nil
  local variant, finish = variant_of(definition, header.id), nil
  header.id_row.note = variant and variant.label
  if definition.covers then
    finish = ({body = self.position, rest = header.length_end, frame = from})[definition.covers] + header.length
    if finish < self.position then self:fail(from, "impossible frame length " .. whole(header.length)) end
    if self.depth == 0 and finish - from > MAX_FRAME then
      self:fail(from, ("the frame is too large: %s bytes"):format(whole(finish - from)))
    end
    if self.depth > 0 then
      self:require(from, finish - self.position)
    elseif finish <= #self.data then
      self.finish = finish
    else
      self.has_length = true
      self:await(finish)
      -- It shows what there is, and then fails.
      self.lacks, finish = finish - #self.data, #self.data
    end
  end
  return joined({header_key, self:body(definition, from, header.id, finish)})
end

function definitions.frame(self, definition, field)
  return self:inside(self:show(self.position, field), function() return self:frame(definition) end)
end

-- Reads a frame of the enum `set` at `input.start` of `input.data`, or with `input.id` only a body.
--
-- The result has `rows`, and perhaps the name of the `message`. It has either the size that is
-- `needed` for a verdict, or a `failure`, or neither. It has `finish` if the frame's end is known.
return function(set, input)
  local self = setmetatable({
    data = input.data, start = input.start, position = input.start, is_complete = input.is_complete,
    max_rows = input.max_rows, rows = {}, path = {}, depth = 0, level = 0, empty_values = 0, last = {number = 0},
  }, Reader)
  local is_read, stop = pcall(function()
    if input.id then
      self.finish = #self.data
      self:body(schema.types[set], self.start, input.id, self.finish)
    else
      self:frame(schema.types[set])
    end
    if self.lacks then self:fail(self.position, ("the frame lacks its last %s bytes"):format(whole(self.lacks))) end
    self.finish = self.position
  end)
  if not is_read and type(stop) ~= "table" then error(stop, 0) end
  self.needed = not is_read and stop.needed
  self.failure = not is_read and not self.needed and stop
  self.is_cut = input.is_cut and self.failure and (self.has_run_out or self.lacks)
  return self
end
