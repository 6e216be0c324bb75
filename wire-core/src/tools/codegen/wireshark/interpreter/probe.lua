-- Questions about bytes that may not be a frame at all.
local probe = {}

-- Reads only the header. The result has `needed`, or a `failure`, or else `is_known`, and the
-- `finish` that the header states.
function probe.opening(set, data, start)
  return reader(set, {data = data, start = start, max_rows = 0, is_only_header = true})
end

-- The bytes of each known id, and their place, if that is the same in every header.
local function ids_of(definition)
  local layout = schema.types[definition.header] or definition.header
  local offset = layout.filler and layout.filler.size or 0
  for _, step in ipairs(layout.steps) do
    local int = step.kind == "value" and step.type.int
    if not int or int.form ~= "little" and int.form ~= "big" then return end
    if step.role == "id" then
      if int.size > 4 then return end
      local ids = {offset = offset, size = int.size, known = {}}
      for id in pairs(definition.variants) do
        if id ~= "keep_alive" then
          local bytes = ""
          for at = 0, int.size - 1 do bytes = bytes .. string.char(math.floor(id / 256 ^ at) % 256) end
          ids.known[int.form == "big" and bytes:reverse() or bytes] = true
        end
      end
      return ids
    end
    offset = offset + int.size
  end
end

local ids_by_set = {}
for _, set in ipairs(schema.sets) do ids_by_set[set] = not schema.datagrams[set] and ids_of(schema.types[set]) end

-- The first place from `start` on that may have a known id. It is much faster than reading headers.
function probe.next_known_id(sets, data, start)
  for at = start, #data do
    for index = 1, #sets do
      local ids = ids_by_set[sets[index]]
      local finish = ids and at + ids.offset + ids.size
      if not ids or finish > #data or ids.known[data:sub(finish - ids.size + 1, finish)] then return at end
    end
  end
end

-- How well the bytes of a complete input fitted the fields: "exact", "unfinished" or "wrong".
function probe.fit(result)
  if result.has_skipped then return "wrong" end
  if not result.failure then return "exact" end
  return (result.has_run_out or result.lacks) and result.position == #result.data and "unfinished" or "wrong"
end

local function rank(result)
  return result.failure and (result.message and 1 or 0) or result.needed and 2 or result.has_skipped and 3 or 4
end

-- Reads with the set of messages that fits best.
function probe.read(sets, input)
  local best
  for _, set in ipairs(sets) do
    local result = reader(set, input)
    if not best or rank(result) > rank(best) then best = result end
  end
  best.is_set_guessed = #sets > 1
  return best
end

return probe
