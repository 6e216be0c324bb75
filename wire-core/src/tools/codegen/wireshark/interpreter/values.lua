-- Reads a value of each kind of type.
--
-- While a key of a set or map is read, each function returns a text that is equal just if the values
-- are. That of an empty value is "".
local MAX_DEPTH = 512
local EMPTY_VALUES, EMPTY_VALUES_PER_BYTE = 131072, 32
-- So many items tell how large their list will be.
local SAMPLE_ITEMS = 16

local Reader, whole, values = cursor, integers.whole, {}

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
  return self.is_key and value.number ~= 0 and (math.abs(value.number) < 2 ^ 53 and whole(value.number) or integers.hex(value.bits))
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

-- The f32 that is nearest to a number above zero. Lua 5.2 has only doubles.
local function to_single(number)
  local step = 1.0
  while number / step >= 2 ^ 24 do step = step * 2 end
  while number / step < 2 ^ 23 do step = step / 2 end
  local steps = math.floor(number / step)
  local rest = number / step - steps
  return step * ((rest > 0.5 or rest == 0.5 and steps % 2 == 1) and steps + 1 or steps)
end

function values.scaled(self, type, from)
  local found = self:integer(type.int).number
  local size = math.abs(found)
  if type.size == 4 and size > 0 then
    local again = to_single(size / type.factor) * type.factor
    if again < size - 0.5 or again >= size + 0.5 then
      self:fail(from, ("no f32 is written as the scaled integer %s: use f64"):format(whole(found)))
    end
  end
  self:show(from, type.field, found / type.factor)
  return found ~= 0 and whole(found)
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
  local is_some = type.flag and self:flag(type.flag) or type.null and self:integer(type.null).number ~= type.none
  if not is_some then
    self:aside(from, "none")
    self.last = nil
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

-- Text

-- Shows the `bytes` at `text_from`, and whatever was read after them.
function Reader:show_text(type, encoding, from, text_from, bytes)
  local decoded, valid = text.decode(encoding, bytes, type.is_lossy)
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
    size = self.stated_count
  elseif type.ending == "rest" then
    self:await(#self.data + 1)
    size = self:left()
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
  if type.prefix then
    if self:integer(type.prefix).number ~= size then self:fail(from, "a char must be a string of 2 bytes") end
    self:aside(from, "length")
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
  elseif type.terminator then
    has_item = self:take(from, #type.terminator) ~= type.terminator
    if has_item then self.position = flag_from end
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
  local index, keys, seen, first = 0, {}, {}, self.position
  while count and index < count or not count and self:has_item(type, from) do
    local item_from, name = self.position, ("[%d]"):format(index)
    self:within(from, index + 1, type.max)
    local key = type.has_keys and self:at(name, Reader.entry, type, seen) or self:at(name, Reader.value, type.items)
    if not count and not type.flag and self.position == item_from then
      self:fail(item_from, "a list with no count needs items that take bytes")
    end
    index = index + 1
    if count and index == SAMPLE_ITEMS then
      self.likely_end = math.max(self.likely_end or 0, first + (self.position - first) * count / index)
    end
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
      count = self:within(from, self.stated_count, type.max)
    elseif type.ending == "rest" then
      self:await(#self.data + 1)
      count = type.items.kind == "bytes" and self:within(from, self:left(), type.max) or nil
    end
    return self:items(type, from, count)
  end)
  return count > 0 and whole(count) .. "#" .. joined(keys)
end

return {kinds = values, joined = joined}
