-- Enough of Wireshark's API to run `game.lua`. Each line of the input is a packet in hex, which is
-- dissected as UDP, and twice as the next segment of a TCP stream.
-- Every call that changes the tree or a column is printed.

local function spell(value)
  if type(value) == "number" then return ("%.0f"):format(value) end
  if type(value) == "table" then return rawget(value, "name") end
  return (("%q"):format(tostring(value)):gsub("\n", "n"))
end

-- An object that prints each call of a method, and returns another such object.
local function recorder(name)
  return setmetatable({name = name}, {__index = function(_, method)
    return function(_, ...)
      local words = {name, method}
      for at = 1, select("#", ...) do words[#words + 1] = spell((select(at, ...))) end
      print(table.concat(words, " "))
      return recorder("item")
    end
  end})
end

local function with_any_member(make)
  return setmetatable({}, {__index = function(_, key) return make(key) end})
end

local function named(name)
  return {name = name}
end

local protocol, last_dissector, fields
function Proto(name)
  local new = {name = name, prefs = {}}
  protocol = protocol or new
  return new
end
function register_postdissector(last) last_dissector = last.dissector end
Field = {new = function(name) return function() return fields[name] end end}
ProtoField = with_any_member(function() return named end)
ProtoExpert = {new = named}
Int64, UInt64 = {fromhex = named}, {fromhex = named}
Pref = with_any_member(function() return function(_, default) return default end end)
DissectorTable = {get = recorder}
base, ftypes = with_any_member(named), with_any_member(named)
expert = {group = base, severity = base}

local function buffer(data)
  local function length() return #data end
  local function itself(self) return self end
  local function range(self, ...) return self(...) end
  local function raw() return data end
  return setmetatable({len = length, reported_len = length, raw = raw, tvb = itself, bytes = itself, range = range}, {
    __call = function(_, from, size)
      from, size = from or 0, size or #data
      assert(from >= 0 and size >= 0 and from + size <= #data, "the range is out of bounds")
      local function le_int()
        local a, b, c, d = data:byte(from + 1, from + 4)
        return a + 256 * (b + 256 * (c + 256 * (d < 128 and d or d - 256)))
      end
      local part = buffer(data:sub(from + 1, from + size))
      part.name, part.le_int = ("%d+%d"):format(from, size), le_int
      return part
    end,
  })
end

ByteArray = {new = buffer}

dofile("game.lua")
local number, sequence = 0, 0xFFFFF000
for line in io.lines() do
  local data = line:gsub("..", function(digits) return string.char(tonumber(digits, 16)) end)
  number = number + 1
  local pinfo = {src_port = 1, dst_port = 2, match_uint = 2, number = number, abs_ts = 10 * number, cols = with_any_member(recorder)}
  for port_type = 3, 2, -1 do
    pinfo.port_type = port_type
    print(protocol.dissector(buffer(data), pinfo, recorder("tree")))
  end
  fields = {
    ["tcp.seq_raw"] = {value = sequence}, ["tcp.flags"] = {value = 0}, ["tcp.len"] = {value = #data},
    ["tcp.payload"] = {len = #data, range = buffer(data)},
  }
  for _, is_visited in ipairs({false, true}) do
    pinfo.visited = is_visited
    last_dissector(nil, pinfo, recorder("tree"))
  end
  -- Each twentieth segment is followed by a gap.
  sequence = (sequence + #data + (number % 20 == 0 and 5 or 0)) % 0x100000000
end
