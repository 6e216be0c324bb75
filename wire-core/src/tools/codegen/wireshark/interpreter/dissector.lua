-- Tells Wireshark which packets to hand over.
if not view then return end
local protocol = view.protocol
local PORT_TYPE_UDP = 3

function protocol.init()
  tcp.reset()
  udp.reset()
end

function protocol.dissector(tvb, pinfo, tree)
  if tvb:len() == 0 then return 0 end
  if pinfo.port_type == PORT_TYPE_UDP then udp.dissect(tvb, pinfo, tree) else tcp.claim(pinfo.match_uint) end
  return tvb:len()
end

-- A protocol has only one function, so the one that runs last needs another. No `--name` has a hyphen.
local segments = Proto(schema.filter .. "-tcp", schema.name .. " (Wire), TCP segments")
function segments.dissector(_, pinfo, tree)
  tcp.dissect(pinfo, tree)
  return 0
end
register_postdissector(segments)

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
