-- Works out an expression from the `numbers` of earlier fields. Each result is an integer as a reader
-- gives it: {number, bits, is_signed}, where a short one may have no bits.
local kinds = {}

local function evaluate(expression, numbers)
  return kinds[expression.kind](expression, numbers)
end

local function of_bits(bits)
  return {number = integers.number(bits, true), bits = bits, is_signed = true}
end

local function of_bool(holds)
  return {number = holds and 1 or 0}
end

-- Arithmetic works on 128 bits, as a double would round a 64-bit integer.
local WIDTH = 128

local function fail(fault)
  error({fault = fault})
end

local function narrow(bits)
  for at = 64, WIDTH do
    if bits[at] ~= bits[WIDTH] then fail("overflows 64 signed bits") end
  end
  return of_bits(integers.slice(bits, 0, 64))
end

local function sum(left, right)
  local bits, carry = {}, 0
  for at = 1, WIDTH do
    local total = left[at] + right[at] + carry
    bits[at], carry = total % 2, total > 1 and 1 or 0
  end
  return bits
end

local ZERO, ONE = integers.append({}, 0, WIDTH), integers.append({}, 1, WIDTH)

local function negated(bits)
  local inverted = {}
  for at = 1, WIDTH do inverted[at] = 1 - bits[at] end
  return sum(inverted, ONE)
end

local function doubled(bits, times)
  return integers.slice(bits, -times, WIDTH)
end

local function product(left, right)
  local total = ZERO
  for at = 1, WIDTH do
    if right[at] == 1 then total = sum(total, doubled(left, at - 1)) end
  end
  return total
end

local function quotient(left, right)
  if integers.fits(right, 0) then fail("divides by zero") end
  local rest, minus = left[WIDTH] == 1 and negated(left) or left, right[WIDTH] == 1 and right or negated(right)
  local bits = doubled(ZERO, 0)
  for at = 64, 1, -1 do
    local less = sum(rest, doubled(minus, at - 1))
    if less[WIDTH] == 0 then rest, bits[at] = less, 1 end
  end
  return left[WIDTH] == right[WIDTH] and bits or negated(bits)
end

local function shifted(left, right)
  if not integers.fits(right, 6) then fail("shifts by less than 0 or more than 63 bits") end
  return integers.slice(left, integers.number(right), WIDTH, true)
end

local arithmetic = {
  ["+"] = sum, ["-"] = function(left, right) return sum(left, negated(right)) end,
  ["*"] = product, ["/"] = quotient, [">>"] = shifted,
}

-- A struct is the table of its fields, and an absent option is nil.
function kinds.field(expression, numbers)
  for _, at in ipairs(expression.path) do numbers = numbers and numbers[at] end
  return numbers
end

function kinds.present(expression, numbers)
  return of_bool(kinds.field(expression, numbers))
end

function kinds.number(expression)
  expression.value = expression.value or of_bits(integers.of_bytes(expression.bytes))
  return expression.value
end

-- A struct in the value of a missing field.
function kinds.fields(expression)
  if not expression.value then
    expression.value = {}
    for at, field in pairs(expression.fields) do expression.value[at] = evaluate(field) end
  end
  return expression.value
end

function kinds.narrow(expression, numbers)
  return narrow(integers.widened(evaluate(expression.inner, numbers), WIDTH))
end

function kinds.negation(expression, numbers)
  return of_bool(evaluate(expression.inner, numbers).number == 0)
end

function kinds.or_zero(expression, numbers)
  return evaluate(expression.test, numbers).number == 0 and {number = 0} or evaluate(expression.inner, numbers)
end

function kinds.binary(expression, numbers)
  local operator, first = expression.operator, evaluate(expression.left, numbers)
  if operator == "&&" then return of_bool(first.number ~= 0 and evaluate(expression.right, numbers).number ~= 0) end
  if operator == "||" then return of_bool(first.number ~= 0 or evaluate(expression.right, numbers).number ~= 0) end
  local left, right = integers.widened(first, WIDTH), integers.widened(evaluate(expression.right, numbers), WIDTH)
  if arithmetic[operator] then return narrow(arithmetic[operator](left, right)) end
  local order, shared = 0, {}
  for at = 1, WIDTH do
    if left[at] ~= right[at] then
      order = at == WIDTH and right[at] - left[at] or left[at] - right[at]
    end
    shared[at] = left[at] * right[at]
  end
  if operator == "&" then return of_bits(shared) end
  return of_bool(({
    ["=="] = order == 0, ["!="] = order ~= 0, ["<"] = order < 0, ["<="] = order <= 0,
    [">"] = order > 0, [">="] = order >= 0,
  })[operator])
end

return {evaluate = evaluate}
