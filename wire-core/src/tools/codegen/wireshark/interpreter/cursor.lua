-- The state of one read: its place in the bytes, its rows, and the numbers that all values are made
-- of. `values` and `reader` add their methods to it.
--
-- A row has the bytes `from` and `to`, and a `depth`. It is either a `field` with a `value`, or only
-- a `label`.
local Reader = {MAX_FRAME = WIRE_DEFAULT_FRAME_MIB * 1024 * 1024}
Reader.__index = Reader

local whole = integers.whole

-- Input and rows

function Reader.new(input)
  return setmetatable({
    data = input.data, start = input.start, position = input.start, is_complete = input.is_complete,
    max_rows = input.max_rows, rows = {}, path = {}, depth = 0, level = 0, empty_values = 0, last = {number = 0},
  }, Reader)
end

function Reader:fail(from, message, is_unknown_id)
  local path = table.concat(self.path, "."):gsub("%.%[", "[")
  error({from = from, to = self.position, path = path, message = message, is_unknown_id = is_unknown_id})
end

function Reader:left()
  return (self.limit or #self.data) - self.position
end

-- Stops the read if the stream may yet grow to `size`.
function Reader:await(size)
  if self.limit or self.is_complete then return end
  if size - self.start > Reader.MAX_FRAME then self:fail(self.start, "the frame is too large") end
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

-- Deals with what a frame or a field with `size` has left before `finish`.
function Reader:finish_at(finish, is_extensible)
  local from = self.position
  if from == finish then return end
  self.position, self.has_skipped = finish, true
  self:aside(from, is_extensible and "skipped" or "left over")
  -- A length that is more than there is says more.
  if is_extensible or self.lacks then return end
  self:fail(from, ("%s byte%s left over: a type may be wrong, or `extensible` may be missing")
    :format(whole(finish - from), finish - from == 1 and "" or "s"))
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

-- Reads bytes that belong to no value, if there are any.
function Reader:filler(filler)
  if not filler then return end
  local from = self.position
  local found = self:take(from, filler.size)
  if filler.checked and found ~= filler.checked then self:fail(from, "wrong " .. filler.label) end
  self:aside(from, filler.label)
end

return Reader
