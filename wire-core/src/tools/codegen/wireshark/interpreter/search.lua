-- Whether a frame starts at some place in a stream, by the rules of `wire capture`. The answer is
-- always a guess.

-- How many frames in a row make a start believable.
local CHAIN = 3
-- Any data can end with a few bytes that look like a frame.
local MOST_BYTES_OF_CHANCE = 8

local function judge(set, candidate)
  local data, at = candidate.data, candidate.start
  for index = 1, CHAIN do
    local function later(needed)
      if candidate.is_end then return index > 1 end
      return at == #data and (candidate.is_likely or at - candidate.start > MOST_BYTES_OF_CHANCE) or needed
    end
    local opening = probe.opening(set, data, at)
    if opening.needed then return later(opening.needed) end
    -- Any run of zeros looks like keep-alives.
    if not opening.is_known or opening.is_keep_alive and index == 1 then return false end
    -- A damaged body may be just what the user is looking for, so most need only a header.
    local finish = opening.finish
    if finish and index == CHAIN then return true end
    if finish and index > 1 and finish > #data then return later(finish) end
    if not (finish and (index > 1 or candidate.is_likely) and finish <= #data) then
      local result = reader(set, {data = data, start = at, is_complete = true, max_rows = 0})
      local fit, needed = probe.fit(result), finish or #data + 1
      candidate.cost = candidate.cost + result.position - at
      if fit == "unfinished" and needed > #data then return later(needed) end
      if fit ~= "exact" then return false end
      finish = result.finish
    end
    at = finish
  end
  return true
end

-- A candidate is the place `start` in `data`. It `is_likely` if a segment starts there, and `is_end`
-- if no bytes will follow. The bytes that are read are added to its `cost`.
--
-- Returns true, false, or the size that `data` needs for an answer.
return function(sets, candidate)
  local needed = false
  for _, set in ipairs(sets) do
    local belief = judge(set, candidate)
    if belief == true then return true end
    needed = belief and math.min(belief, needed or belief) or needed
  end
  return needed
end
