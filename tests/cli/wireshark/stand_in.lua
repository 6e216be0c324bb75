-- Enough of Wireshark's API to run `game.lua`. Each line of the input is a packet in hex, which is
-- dissected as UDP and as TCP. Every call that changes the tree or a column is printed.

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

local protocol = {name = "protocol", prefs = {}}
function Proto() return protocol end
ProtoField = with_any_member(function() return named end)
ProtoExpert = {new = named}
Int64, UInt64 = {fromhex = named}, {fromhex = named}
Pref = with_any_member(function() return function(_, default) return default end end)
DissectorTable = {get = recorder}
base, ftypes = with_any_member(named), with_any_member(named)
expert = {group = base, severity = base}
DESEGMENT_ONE_MORE_SEGMENT = 0x0FFFFFFF

local function buffer(data)
  local function length() return #data end
  return setmetatable({len = length, reported_len = length, raw = function() return data end}, {
    __call = function(_, from, size)
      from, size = from or 0, size or #data
      assert(from >= 0 and size >= 0 and from + size <= #data, "the range is out of bounds")
      local function le_int()
        local a, b, c, d = data:byte(from + 1, from + 4)
        return a + 256 * (b + 256 * (c + 256 * (d < 128 and d or d - 256)))
      end
      return {name = ("%d+%d"):format(from, size), le_int = le_int}
    end,
  })
end

dofile("game.lua")
for line in io.lines() do
  local data = line:gsub("..", function(digits) return string.char(tonumber(digits, 16)) end)
  for port_type = 2, 3 do
    local pinfo = {
      port_type = port_type, can_desegment = 2, src_port = 1, dst_port = 2, match_uint = 2, number = 1,
      private = {}, cols = with_any_member(recorder),
    }
    print(protocol.dissector(buffer(data), pinfo, recorder("tree")), spell(pinfo.desegment_len))
  end
end
