-- Reads one frame into rows: its header, its steps, and the named types in it. It knows nothing of
-- Wireshark, and accepts what Wire's other readers accept.
local Reader, whole, joined = cursor, integers.whole, values.joined
local evaluate, steps, definitions = expressions.evaluate, {}, {}

-- Steps. Each gets the `numbers` and the `keys` of the fields so far.

function Reader:steps(list, numbers, keys)
  for _, step in ipairs(list) do
    steps[step.kind](self, step, numbers, keys)
  end
end

function Reader:fields(list)
  local numbers, keys = {}, {}
  self:steps(list, numbers, keys)
  self.last_fields = numbers
  return joined(keys)
end

function Reader:work_out(formula, name, numbers)
  local has_result, result = pcall(evaluate, formula.expression, numbers)
  if has_result then return result end
  if type(result) ~= "table" then error(result, 0) end
  self:at(name, Reader.fail, self.position, ("`%s` %s"):format(formula.text, result.fault))
end

-- Takes the id or the length of the header that is being read.
function Reader:filled(role, int, from, value)
  self.header[role], self.header[role .. "_end"] = value, self.position
  local is_u64_id = role == "id" and int.size == 8 and not int.is_signed
  local row = self:row(from, {field = is_u64_id and "id_u64" or role, value = value})
  if role == "id" then self.header.id_row = row end
end

function steps.value(self, step, numbers, keys)
  if step.role and self.header then
    local from = self.position
    return self:filled(step.role, step.type.int, from, self:integer(step.type.int))
  end
  self.stated_count = step.count and self:work_out(step.count, step.name, numbers).number
  self.stated_tag = step.tag and self:work_out(step.tag, step.name, numbers)
  keys[step.at] = self:at(step.name, Reader.value, step.type)
  numbers[step.at] = self.last
end

function Reader:bit_field(type, from, value)
  if type.kind == "named" then
    return self:after_tag(schema.types[type.name], type.field, from, value)
  elseif type.kind == "int" then
    return self:show_integer(type, from, value)
  end
  self:show(from, type.field, self:as_bool(from, value.number))
  return value.number == 1 and "1"
end

function steps.bits(self, step, numbers, keys)
  if step.is_joined then self.position = self.position - 1 end
  local from = self.position
  local group = integers.of_bytes(self:at(step.members[1].name, Reader.take, from, step.size), step.is_big)
  for _, member in ipairs(step.members) do
    local bits = integers.slice(integers.slice(group, member.lowest, member.width), 0, 64, member.is_signed)
    local value = {number = integers.number(bits, member.is_signed), bits = bits, is_signed = member.is_signed}
    if member.role and self.header then
      self:filled(member.role, member.type.int, from, value)
    else
      keys[member.at] = self:at(member.name, Reader.bit_field, member.type, from, value) or ""
      numbers[member.at] = value
    end
  end
end

function steps.filler(self, step)
  self:at(step.name, Reader.filler, step.filler)
end

function steps.group(self, step, numbers, keys)
  self:steps(step.steps, numbers, keys)
end

function steps.window(self, step, numbers, keys)
  local from, outer = self.position, self.limit
  self.limit = self:at(step.name, function()
    local size = self:within(from, self:quantity(step, step.field) - step.plus)
    self:require(from, size)
    return self.position + size
  end)
  self:steps(step.steps, numbers, keys)
  self:at(step.name, Reader.finish_at, self.limit, step.skips_rest)
  self.limit = outer
end

function steps.when(self, step, numbers, keys)
  if self:work_out(step.condition, step.name, numbers).number ~= 0 then
    self:steps(step.steps, numbers, keys)
    keys[step.name] = self.is_key and "?" or nil
  else
    self:at(step.name, Reader.aside, self.position, "none")
  end
end

-- The key of the value that the schema records for a missing field. One inside that value is empty.
function Reader:missing_key(member)
  if not member.bytes or self.is_missing_value then return "" end
  if not member.key then
    local inner = Reader.new({data = member.bytes, start = 0, is_complete = true, max_rows = 0})
    inner.is_key, inner.is_missing_value, inner.depth, inner.stated_count = true, true, 1, 0
    member.key = inner:value(member.type)
  end
  return member.key
end

function steps.trailing(self, step, numbers, keys)
  if not self:has_ended() then return self:steps(step.steps, numbers, keys) end
  for _, member in ipairs(step.members) do
    self:at(member.name, Reader.aside, self.position, "absent: " .. member.shown)
    numbers[member.at] = member.known and evaluate(member.known)
    keys[member.at] = self.is_key and self:missing_key(member) or nil
  end
end

-- Named types

function values.kinds.named(self, type)
  local definition = schema.types[type.name]
  return definitions[definition.kind](self, definition, type.field)
end

function definitions.struct(self, definition, field)
  local row = self:show(self.position, field)
  row.note = self.depth > 0 and definition.label
  return self:inside(row, function()
    self:filler(definition.filler)
    local key = self:fields(definition.steps)
    self.last = self.last_fields
    return key
  end)
end

-- A tag or id is an integer as a reader gives it, or one of these two.
local NO_ID, KEEP_ALIVE = {number = 0}, {}

local function key_of_id(id)
  return id == KEEP_ALIVE and "keep_alive" or integers.key(id)
end

local function text_of_id(id)
  local key = key_of_id(id)
  return type(key) == "string" and key or whole(key)
end

local function variant_of(definition, id)
  local other = definition.other
  return definition.variants[key_of_id(id)] or other and integers.is_in(id, other) and other or nil
end

local function key_of_variant(definition, id, key)
  return (key_of_id(id) ~= definition.empty_tag or key ~= "") and text_of_id(id) .. "#" .. key or ""
end

function Reader:after_tag(definition, field, from, tag)
  local variant = variant_of(definition, tag) or self:fail(from, "unknown tag " .. text_of_id(tag))
  local row = self:show(from, field, tag)
  if variant == definition.other or definition.tag.size > 4 then row.note = variant.label end
  local key = self:inside(row, function() return self:at(variant.label, Reader.fields, variant.steps) end)
  return key_of_variant(definition, tag, key)
end

function definitions.enum(self, definition, field)
  self:filler(definition.filler)
  local from = self.position
  return self:after_tag(definition, field, from, self:integer(definition.tag))
end

function values.kinds.untagged(self, type, from)
  local definition, tag = schema.types[type.item.name], self.stated_tag
  if not integers.is_in(tag, definition.tag) then self:fail(from, "unknown tag " .. text_of_id(tag)) end
  local key = self:after_tag(definition, type.item.field, from, tag)
  -- The variant may have stated another.
  self.stated_tag = tag
  return key
end

function Reader:message_of(definition, from, id)
  return variant_of(definition, id) or self:fail(from, "unknown message id " .. text_of_id(id), true)
end

-- Reads the message `id`, which ends at `finish` if that is known.
function Reader:body(definition, from, id, finish)
  local variant, outer = self:message_of(definition, from, id), self.limit
  self.limit = finish or outer
  if self.depth == 0 then self.message = variant.label end
  if self.inner_messages and not self.is_in_message then table.insert(self.inner_messages, variant.label) end
  local was_in_message = self.is_in_message
  self.is_in_message = true
  local key = self:inside(self:row(self.position, {field = variant.field}), function()
    return self:at(variant.label, Reader.fields, variant.steps)
  end)
  self:at(variant.label, Reader.finish_at, finish or self.position, variant.is_extensible)
  self.limit, self.is_in_message = outer, was_in_message
  return key_of_variant(definition, id, key)
end

-- Takes a keep-alive of so many zeros, if the input starts with one.
function Reader:keep_alive(size)
  local from = self.position
  if self:take(from, size) == ("\0"):rep(size) then return self:row(from, {field = "length", value = {number = 0}}) end
  self.position = from
end

-- Returns the id, where the frame ends if the header says that, and the header's key.
function Reader:frame_header(definition)
  local from, header, layout = self.position, {id = NO_ID}, schema.types[definition.header] or definition.header
  if definition.keep_alive_size and self:keep_alive(definition.keep_alive_size) then return KEEP_ALIVE, self.position, "" end
  self.header = header
  self:filler(layout.filler)
  local key = self:fields(layout.steps)
  self.header = nil
  local variant, finish = variant_of(definition, header.id), nil
  if header.id_row then header.id_row.note = variant and variant.label end
  if definition.covers then
    local length, least = header.length.number, definition.keep_alive_size and 1 or 0
    finish = ({body = self.position, rest = header.length_end, frame = from})[definition.covers] + length - (definition.offset or 0)
    if finish < self.position or length < least then self:fail(from, "impossible frame length " .. whole(length)) end
    if self.depth == 0 and finish - from > Reader.MAX_FRAME then
      self:fail(from, ("the frame is too large: %s bytes"):format(whole(finish - from)))
    end
  end
  return header.id, finish and math.floor(math.min(finish, 2 ^ 53)), key
end

function Reader:frame(definition)
  local from = self.position
  local id, finish, header_key = self:frame_header(definition)
  if finish then
    if self.depth > 0 then
      self:require(from, finish - self.position)
    elseif finish <= #self.data then
      self.finish = finish
    else
      self:await(finish)
      -- It shows what there is, and then fails.
      self.lacks, finish = finish - #self.data, #self.data
    end
  end
  return joined({header_key, self:body(definition, from, id, finish)})
end

function definitions.frame(self, definition, field)
  return self:inside(self:show(self.position, field), function() return self:frame(definition) end)
end

function Reader:datagram(datagram)
  self.finish, self.message, self.inner_messages = #self.data, datagram.label, {}
  values.kinds.named(self, datagram.type)
  self:finish_at(self.finish, false)
end

-- Reads a frame of the enum `set` at `input.start` of `input.data`, or with `input.id` only a body,
-- or with `input.is_only_header` only that. A `set` that is a datagram takes all the bytes, and
-- the names of the frames in it are its `inner_messages`.
--
-- The result has `rows`, and perhaps the name of the `message`. It has either the size that is
-- `needed` for a verdict, or a `failure`, or neither. It has `finish` if the frame's end is known.
-- Its lists may give a `likely_end`, which the fields will reach.
return function(set, input)
  local self = Reader.new(input)
  local is_read, stop = pcall(function()
    if input.is_only_header then
      local id, finish = self:frame_header(schema.types[set])
      self.is_known = self:message_of(schema.types[set], self.start, id) ~= schema.types[set].other
      self.finish, self.is_keep_alive = finish, id == KEEP_ALIVE
      return
    elseif schema.datagrams[set] then
      self:datagram(schema.datagrams[set])
    elseif input.id then
      self.finish = #self.data
      self:body(schema.types[set], self.start, {number = input.id}, self.finish)
    else
      self:frame(schema.types[set])
    end
    if self.lacks then self:fail(self.position, ("the frame lacks its last %s bytes"):format(whole(self.lacks))) end
    self.finish = math.floor(self.position)
  end)
  if not is_read and type(stop) ~= "table" then error(stop, 0) end
  self.needed = not is_read and stop.needed
  self.failure = not is_read and not self.needed and stop
  self.is_cut = input.is_cut and (self.failure and (self.has_run_out or self.lacks) or not self.failure and schema.datagrams[set] ~= nil)
  return self
end
