-- One direction of a TCP connection: each byte once, by the rules of `wire capture`. Wireshark's own
-- reassembly cannot take back a wrong guess at a length, and drops what looks like a repeat.
--
-- Offsets count from the first byte that was seen. `pieces` are in order and do not overlap. Each has
-- `from`, `to`, its `packet` and `time`, and `bytes` unless the snapshot length has cut them off.
-- All before `next` is either there or given up.
local Reassembly = {}
Reassembly.__index = Reassembly

-- How far from the next byte a segment of the same connection can be.
local MOST_BEHIND, MOST_AHEAD = 64 * 1024 * 1024, 1024 * 1024 * 1024
-- The seconds for which a hole may stay open.
local WAIT_IF_ACKED, WAIT_FOR_RESEND = 1, 30
-- What a bare ACK lacks to the least size of an Ethernet frame. Some recorders count that as data.
local MOST_PADDING = 6
local HALF_OF_NUMBERS = 0x80000000

local function may_be_padding(segment)
  return not segment.is_push and #segment.bytes <= MOST_PADDING and not segment.bytes:find("[^\0]")
end

-- A segment has the `sequence` number of its first byte, its `size`, and the `bytes` that were captured.
function Reassembly.new(segment)
  return setmetatable({origin = segment.sequence, pieces = {}, next = 0, acked = 0, highest = 0}, Reassembly)
end

function Reassembly:offset(sequence)
  return self.next + (sequence - self.origin - self.next + HALF_OF_NUMBERS) % (2 * HALF_OF_NUMBERS) - HALF_OF_NUMBERS
end

function Reassembly:has_ended()
  return self.next == self.fin
end

function Reassembly:is_in_reach(segment)
  local distance = self:offset(segment.sequence) - self.next
  return distance >= -MOST_BEHIND and distance <= (self:has_ended() and 0 or MOST_AHEAD)
end

-- Whether a segment is of this connection, and not of a later one between the same ports.
function Reassembly:can_have(segment)
  if segment.is_syn then return segment.sequence == self.origin and not self:has_ended() end
  return segment.size == 0 or self:is_in_reach(segment)
end

function Reassembly:acknowledge(ack)
  local offset = self:offset(ack)
  -- A FIN has a number too.
  if offset <= self.highest + 1 then self.acked = math.max(self.acked, offset) end
end

-- The first piece that ends after `offset`, if there is one, and its index.
function Reassembly:piece_at(offset)
  local low, high = 1, #self.pieces + 1
  while low < high do
    local middle = math.floor((low + high) / 2)
    if self.pieces[middle].to > offset then high = middle else low = middle + 1 end
  end
  return self.pieces[low], low
end

-- Iterates over the pieces that have bytes from `from` to `to`.
function Reassembly:between(from, to)
  local _, first = self:piece_at(from)
  return function(pieces, index)
    local piece = pieces[index + 1]
    if piece and piece.from < to then return index + 1, piece end
  end, self.pieces, first - 1
end

-- Returns nothing if `bytes` agree with those that are there.
function Reassembly:compare(from, bytes)
  local conflict
  for index, piece in self:between(from, from + #bytes) do
    for at = math.max(from, piece.from), piece.bytes and math.min(from + #bytes, piece.to) - 1 or -1 do
      if bytes:byte(at - from + 1) ~= piece.bytes:byte(at - piece.from + 1) then
        conflict = conflict or {first = at, index = index, packet = piece.packet, count = 0}
        conflict.count = conflict.count + 1
      end
    end
  end
  return conflict
end

-- The later bytes replace a piece that nothing is built on, if that may be padding or has not arrived.
-- The conflict then has the offset that they are `taken_from`.
function Reassembly:settle_conflict(from, segment)
  local bytes = segment.bytes
  -- The byte of a keep-alive can have any value.
  if #bytes == 1 and (from + 1 == self.next or from + 1 == self.acked) then return end
  local conflict = self:compare(from, bytes)
  local piece = conflict and self.pieces[conflict.index]
  if not piece or may_be_padding(segment) then return conflict end
  if not piece.may_be_padding and (conflict.first < self.acked or from + #bytes < piece.to) then return conflict end
  -- Pieces of padding in a row count as one.
  local last = conflict.index
  while self.pieces[last].to < self.next do
    if not (piece.may_be_padding and self.pieces[last + 1].may_be_padding) then return conflict end
    last = last + 1
  end
  piece.to = math.max(from, piece.from)
  piece.bytes = piece.bytes:sub(1, piece.to - piece.from)
  for index = last, conflict.index + (piece.bytes == "" and 0 or 1), -1 do table.remove(self.pieces, index) end
  conflict.taken_from, self.next = piece.to, math.min(self.next, piece.to)
  return conflict
end

-- Adds those parts that are not yet there.
function Reassembly:fill(from, to, bytes, segment)
  local at = math.max(from, self.next)
  while at < to do
    local piece, index = self:piece_at(at)
    if not piece or piece.from > at then
      local finish = math.min(to, piece and piece.from or to)
      local part = bytes and bytes:sub(at - from + 1, finish - from)
      piece = {from = at, to = finish, bytes = part, packet = segment.packet, time = segment.time}
      piece.may_be_padding = part and may_be_padding(segment)
      table.insert(self.pieces, index, piece)
    end
    at = piece.to
  end
end

-- Returns the segment's offset, and its conflict with an earlier one.
function Reassembly:push(segment)
  local from, bytes = self:offset(segment.sequence), segment.bytes
  if self:has_ended() or not self:is_in_reach(segment) then return from end
  local conflict = self:settle_conflict(from, segment)
  self:fill(from, from + #bytes, bytes, segment)
  self:fill(from + #bytes, from + segment.size, nil, segment)
  self.highest = math.max(self.highest, from + segment.size)
  if segment.is_fin then self.fin = from + segment.size end
  for _, piece in self:between(self.next, math.huge) do
    local wait = self.acked > self.next and WAIT_IF_ACKED or WAIT_FOR_RESEND
    if self:has_ended() or piece.from > self.next and piece.time + wait >= segment.time then break end
    self.next = piece.to
  end
  return from, conflict
end

return Reassembly
