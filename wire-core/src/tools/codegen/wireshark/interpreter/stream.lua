-- The frames that each packet of one TCP stream shows.
--
-- A frame may have to wait for later packets: a search is not sure, or there is a hole before it.
-- Wireshark does not say which packet is the last, so such frames would stay hidden. Therefore a copy
-- of the framing looks ahead, and finds what would be there if the capture ended now.
local Stream = {}
Stream.__index = Stream

-- Looking ahead may read this many bytes for each byte of the stream, and save up to `MAX_CREDIT`.
local CREDIT, MAX_CREDIT = 2, 128 * 1024

function Stream.new(segment)
  local self = {reassembly = reassembly.new(segment), by_packet = {}, previewed = {}, credit = MAX_CREDIT}
  self.framing = framing.new(nil, self.reassembly, 0)
  if not segment.is_syn then self.framing:search() end
  return setmetatable(self, Stream)
end

local function add_by_packet(lists, frame)
  lists[frame.packet] = lists[frame.packet] or {}
  table.insert(lists[frame.packet], frame)
end

local function key_of(frame)
  return ("%d "):format(frame.position) .. (frame.is_whole and frame.bytes or "")
end

-- The frames up to the end of the capture so far, how many bytes were read for them, and the one that is cut.
local function look_ahead(from)
  local ahead = from:copy()
  ahead:read_to(math.huge)
  local last = #ahead.found
  ahead:drain(true)
  -- The rest of that one may still come.
  local cut = #ahead.found > last and ahead.found[#ahead.found].is_cut and table.remove(ahead.found)
  return ahead.found, ahead.cost, cut
end

-- Whether all that waits is the start of one large frame, whose fields have agreed with its length.
function Stream:is_quiet()
  local settled, cut = self.framing, self.cut
  return cut and cut.quiet_size and cut.position == settled.position and not settled.passed
    and self.reassembly.highest == self.reassembly.next and settled:left() < cut.quiet_size
end

-- Adds the waiting frames that no packet has shown yet.
function Stream:preview(frames)
  if self.credit <= 0 or self:is_quiet() then return end
  -- Going on after the last preview is cheaper, but takes that one for right.
  local goes_on = self.resume and self.resume.position - self.framing.position > self.credit / 4
  local found, cost, cut = look_ahead(goes_on and self.resume or self.framing)
  self.credit, self.cut = self.credit - cost, cut
  while #found > 0 and not found[#found].is_whole do table.remove(found) end
  for _, frame in ipairs(found) do
    if (frame.is_whole or frame.is_doubtful) and not self.previewed[key_of(frame)] then
      self.previewed[key_of(frame)], frames[#frames + 1] = true, frame
    end
  end
  local last = found[#found]
  if last then self.resume = framing.new(self.framing.sets, self.reassembly, last.position + #last.bytes, last.is_guess) end
end

-- Returns what is known of the packet, and the frames to show in it on the first pass.
function Stream:push(segment, sets)
  local position, conflict = self.reassembly:push(segment)
  local settled, frames = self.framing, {}
  settled.sets, self.waiting = sets, nil
  if conflict and conflict.taken_from then
    settled:take_back(conflict.taken_from)
    self.cut = nil
  end
  if self.resume and segment.size > 0 and position < self.resume.position then self.resume = nil end
  settled:read_to(self.reassembly.next)
  if self.reassembly:has_ended() then settled:drain(true, true) end
  for _, frame in ipairs(settled.found) do
    add_by_packet(self.by_packet, frame)
    if not self.previewed[key_of(frame)] then frames[#frames + 1] = frame end
  end
  -- A debt was for bytes that no longer wait.
  if #settled.found > 0 then self.credit = math.max(self.credit, 0) end
  settled.found, self.credit = {}, math.min(self.credit + CREDIT * segment.size, MAX_CREDIT)
  if segment.size > 0 then self:preview(frames) end
  return {stream = self, position = position, conflict = conflict, is_searching = settled.passed ~= nil}, frames
end

-- The frames of a packet on a later pass, when the whole capture is known.
function Stream:frames_of(packet)
  if not self.waiting then
    self.waiting = {}
    for _, frame in ipairs((look_ahead(self.framing))) do add_by_packet(self.waiting, frame) end
  end
  local frames = {}
  for _, lists in ipairs({self.by_packet, self.waiting}) do
    for _, frame in ipairs(lists[packet] or {}) do frames[#frames + 1] = frame end
  end
  return frames
end

return Stream
