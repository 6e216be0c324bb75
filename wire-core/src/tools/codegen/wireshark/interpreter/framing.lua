-- Where the frames of a stream start, also after damage or a gap, by the rules of `wire capture`.
--
-- Each frame in `found` has its `position` in the stream, its `bytes`, and the `packet` that it
-- belongs to. It may be `is_whole`, `is_cut` and `is_guess`. The first that a search finds has the
-- number of bytes that were `passed` over. A cut one may have a `quiet_size`.
local Framing = {}
Framing.__index = Framing

-- A search may read this many bytes for each byte of the stream. That keeps its time linear.
local SEARCH_CREDIT = 256
-- After this many bytes were read in vain for one frame, the next try waits for twice the input.
local MAX_READ_IN_VAIN = 16 * 1024 * 1024
-- From this size on, it takes too long to read the start of a frame again for each segment.
local LARGE_FRAME = 16 * 1024
local MAX_FRAME = cursor.MAX_FRAME

-- `position` is that of `start` in the stream. `passed` is set during a search.
-- `owed` bytes remain of a frame that a gap has cut.
function Framing.new(sets, reassembly, position, is_guess)
  return setmetatable({
    sets = sets, reassembly = reassembly, position = position, is_guess = is_guess, data = "", start = 0,
    needed = 1, read_in_vain = 0, owed = 0, credit = 0, cost = 0, found = {},
  }, Framing)
end

function Framing:copy()
  local copy = setmetatable({}, Framing)
  for key, value in pairs(self) do copy[key] = value end
  copy.found, copy.cost = {}, 0
  return copy
end

function Framing:left()
  return #self.data - self.start
end

function Framing:advance(size)
  self.start, self.position, self.needed, self.read_in_vain = self.start + size, self.position + size, 1, 0
end

function Framing:search()
  self.passed, self.needed, self.owed = 0, 1, 0
end

function Framing:pass_over(size)
  self:advance(size)
  self.passed = (self.passed or 0) + size
end

-- `size` is that of `data`.
function Framing:wait_for(size)
  self.read_in_vain = self.read_in_vain + self:left()
  local least = self.read_in_vain > MAX_READ_IN_VAIN and 2 * self:left() or 0
  self.needed = math.max(size - self.start, math.min(least, MAX_FRAME))
end

-- Drops the bytes from `position` on.
function Framing:take_back(position)
  self.data, self.needed = self.data:sub(1, self.start + math.max(position - self.position, 0)), 1
  if position < self.position then
    self.position = position
    self:search()
  end
end

function Framing:emit(finish, frame)
  frame.bytes = self.data:sub(self.start + 1, finish)
  frame.position, frame.is_guess, frame.passed, frame.packet = self.position, self.is_guess, self.last_passed, 0
  for _, piece in self.reassembly:between(self.position, self.position + (frame.is_whole and #frame.bytes or 1)) do
    frame.packet = math.max(frame.packet, piece.packet)
  end
  self.found[#self.found + 1], self.last_passed = frame, nil
end

function Framing:try_next_place(is_end)
  local hopeless = probe.next_known_id(self.sets, self.data, self.start) - self.start
  if hopeless > 0 then return self:pass_over(hopeless) end
  local is_likely = self.passed == 0 or self.reassembly:piece_at(self.position).from == self.position
  local candidate = {data = self.data, start = self.start, is_end = is_end, is_likely = is_likely, cost = 0}
  local belief = self.credit > 0 and search(self.sets, candidate)
  self.credit, self.cost = math.max(self.credit - candidate.cost, 0), self.cost + candidate.cost + 1
  if belief == true then
    self.last_passed, self.passed, self.is_guess, self.needed = self.passed, nil, true, 1
  elseif belief then
    self:wait_for(belief)
  else
    self:pass_over(1)
  end
end

-- The size up to which more bytes are unlikely to show that an unfinished frame has a wrong length.
local function quiet_size(result)
  if not result.lacks or not result.likely_end then return end
  local stated, likely = #result.data + result.lacks - result.start, result.likely_end - result.start
  if stated < LARGE_FRAME or likely > 2 * stated then return end
  return 2 * likely >= stated and stated or likely
end

-- The bytes have ended inside a frame, unless its length was wrong.
function Framing:cut_frame(result, is_closed)
  local is_unknown = result.lacks and not result.message
  local is_start = not is_unknown and probe.fit(result) == "unfinished"
  self:emit(#self.data, {is_cut = is_start and not is_closed, is_doubtful = not is_start, quiet_size = is_start and quiet_size(result)})
  if not is_start and not is_unknown then return self:pass_over(1) end
  self.owed = is_start and result.lacks or 0
  self:advance(self:left())
end

-- Whether the start or the length of the last frame may have been wrong.
function Framing:is_wary()
  if self.is_guess or not self.last_bytes then return self.is_guess end
  local last = probe.read(self.sets, {data = self.last_bytes, start = 0, is_complete = true, max_rows = 0})
  if last.failure then return not last.failure.is_unknown_id end
  return last.has_skipped
end

function Framing:read_frame(is_end, is_closed)
  local input = {data = self.data, start = self.start, max_rows = 0, is_only_header = true}
  local result = probe.read(self.sets, input)
  local is_settled = result.failure and self:is_wary() or #self.sets == 1 and result.finish and result.finish <= #self.data
  if not is_settled then
    input.is_only_header, input.is_complete = false, is_end
    result = probe.read(self.sets, input)
  end
  self.cost = self.cost + result.position - self.start
  if result.needed then
    self:wait_for(result.needed)
  elseif result.lacks or result.has_run_out and not result.finish then
    self:cut_frame(result, is_closed)
  elseif not result.finish then
    self:emit(math.max(math.floor(result.position), self.start + 1), {})
    self:pass_over(1)
  else
    self:emit(result.finish, {is_whole = true})
    self.last_bytes = self.found[#self.found].bytes
    self:advance(result.finish - self.start)
  end
end

-- With `is_end`, no bytes follow. The stream `is_closed` if its sender has ended it.
function Framing:drain(is_end, is_closed)
  while self:left() >= (is_end and 1 or self.needed) do
    if self.passed then self:try_next_place(is_end) else self:read_frame(is_end, is_closed) end
  end
end

-- Padding will be taken back, so no frame should end in it yet.
function Framing:push(bytes, may_be_padding)
  local owed = math.min(self.owed, #bytes)
  self.owed, self.position = self.owed - owed, self.position + owed
  self.data, self.start = self.data:sub(self.start + 1) .. bytes:sub(owed + 1), 0
  self.credit = math.min(self.credit + #bytes * SEARCH_CREDIT, math.max(MAX_FRAME, #self.data) * SEARCH_CREDIT)
  if not may_be_padding then self:drain(false) end
end

function Framing:gap(missing)
  self:drain(true)
  self.position = self.position + missing
  if missing <= self.owed then self.owed = self.owed - missing else self:search() end
end

-- Takes the new pieces that start before `limit`. A hole among them is a gap.
function Framing:read_to(limit)
  for _, piece in self.reassembly:between(self.position + self:left(), limit) do
    local taken = self.position + self:left() - piece.from
    if taken < 0 then self:gap(-taken) end
    taken = math.max(taken, 0)
    if piece.bytes then self:push(piece.bytes:sub(taken + 1), piece.may_be_padding) else self:gap(piece.to - piece.from - taken) end
  end
end

return Framing
