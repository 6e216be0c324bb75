-- Text in each encoding. A decoder reads the character at a place from 1 on, and returns its code
-- and its size, or nothing if the bytes are not valid.
local text = {}

local function is_surrogate(code)
  return code >= 0xD800 and code < 0xE000
end

local function to_utf8(code)
  if code < 0x80 then return string.char(code) end
  local bytes, lead, room = "", 0x80, 0x40
  repeat
    bytes = string.char(0x80 + code % 0x40) .. bytes
    code, lead, room = math.floor(code / 0x40), lead + room, room / 2
  until code < room
  return string.char(lead + code) .. bytes
end

-- The number that a UTF-8 sequence spells, even if UTF-8 forbids that sequence.
local function sequence(bytes, at)
  local lead = bytes:byte(at)
  if not lead or lead >= 0x80 and lead < 0xC0 or lead >= 0xF8 then return end
  if lead < 0x80 then return lead, 1 end
  local size = lead < 0xE0 and 2 or lead < 0xF0 and 3 or 4
  local code = lead % 2 ^ (7 - size)
  for offset = 1, size - 1 do
    local byte = bytes:byte(at + offset)
    if not byte or byte < 0x80 or byte >= 0xC0 then return end
    code = code * 0x40 + byte - 0x80
  end
  return code, size
end

-- Makes a decoder from one for UTF-16 units.
local function pairing(unit)
  return function(bytes, at)
    local high, size = unit(bytes, at)
    if not high or not is_surrogate(high) then return high, size end
    local low, more = unit(bytes, at + size)
    if high < 0xDC00 and low and low >= 0xDC00 and low < 0xE000 then
      return 0x10000 + (high - 0xD800) * 0x400 + low - 0xDC00, size + more
    end
  end
end

local decoders = {}

function decoders.utf8(bytes, at)
  local code, size = sequence(bytes, at)
  if code and code < 0x110000 and not is_surrogate(code) and #to_utf8(code) == size then
    return code, size
  end
end

function decoders.ascii(bytes, at)
  if bytes:byte(at) < 0x80 then return bytes:byte(at), 1 end
end

function decoders.latin1(bytes, at)
  return bytes:byte(at), 1
end

decoders.utf16le = pairing(function(bytes, at)
  if at < #bytes then return bytes:byte(at) + 256 * bytes:byte(at + 1), 2 end
end)

decoders.utf16be = pairing(function(bytes, at)
  if at < #bytes then return 256 * bytes:byte(at) + bytes:byte(at + 1), 2 end
end)

-- Java writes each unit as UTF-8 would write that number, but NUL as two bytes.
decoders.java = pairing(function(bytes, at)
  local unit, size = sequence(bytes, at)
  if unit and size < 4 and size == (unit == 0 and 2 or #to_utf8(unit)) then return unit, size end
end)

local FIRST_TRAIL, NO_CHARACTER = 0x40, (" "):byte()

for name, rows in pairs(schema.code_pages) do
  local codes = {}
  local function row_of(lead)
    if not codes[lead] then
      codes[lead] = {}
      for character in (rows[lead] or ""):gmatch("[^\128-\191][\128-\191]*") do
        table.insert(codes[lead], (sequence(character, 1)))
      end
    end
    return codes[lead]
  end
  decoders[name] = function(bytes, at)
    local lead, trail = bytes:byte(at, at + 1)
    if lead < 0x80 then return lead, 1 end
    local row = row_of(lead)
    if #row == 1 then return row[1], 1 end
    local code = trail and row[trail - FIRST_TRAIL + 1]
    if code ~= NO_CHARACTER then return code, 2 end
  end
end

-- The bytes of invalid UTF-8 that one U+FFFD stands for: as many as could still start a character.
local function broken_size(bytes, at)
  local lead, size = bytes:byte(at), 1
  if lead < 0xC2 or lead > 0xF4 then return size end
  local low = lead == 0xE0 and 0xA0 or lead == 0xF0 and 0x90 or 0x80
  local high = lead == 0xED and 0x9F or lead == 0xF4 and 0x8F or 0xBF
  while at + size <= #bytes and bytes:byte(at + size) >= low and bytes:byte(at + size) <= high do
    size, low, high = size + 1, 0x80, 0xBF
  end
  return size
end

-- Returns the text as UTF-8, or nil and the number of valid bytes.
function text.decode(encoding, bytes, is_lossy)
  if not encoding:find("^utf16") and not bytes:find("[^\1-\127]") then return bytes end
  local characters, at, decoder = {}, 1, decoders[encoding]
  while at <= #bytes do
    local code, size = decoder(bytes, at)
    if not code and is_lossy then code, size = 0xFFFD, encoding == "utf8" and broken_size(bytes, at) or 2 end
    if not code then return nil, at - 1 end
    characters[#characters + 1], at = to_utf8(code), at + size
  end
  return table.concat(characters)
end

-- The size of the UTF-8 character that starts with this byte.
function text.utf8_size(lead)
  return lead < 0xC0 and 1 or lead < 0xE0 and 2 or lead < 0xF0 and 3 or 4
end

return text
