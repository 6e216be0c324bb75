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

function kinds.field(expression, numbers)
  return numbers[expression.at]
end

function kinds.number(expression)
  expression.value = expression.value or of_bits(integers.of_bytes(expression.bytes))
  return expression.value
end

function kinds.negation(expression, numbers)
  return of_bool(evaluate(expression.inner, numbers).number == 0)
end

-- It works on bits, as a double would round a 64-bit integer.
function kinds.binary(expression, numbers)
  local left = integers.widened(evaluate(expression.left, numbers), 128)
  local right = integers.widened(evaluate(expression.right, numbers), 128)
  local order, shared = 0, {}
  for at = 1, #left do
    if left[at] ~= right[at] then
      order = at == #left and right[at] - left[at] or left[at] - right[at]
    end
    shared[at] = left[at] * right[at]
  end
  if expression.operator == "&" then return of_bits(shared) end
  return of_bool(({
    ["=="] = order == 0, ["!="] = order ~= 0, ["<"] = order < 0, ["<="] = order <= 0,
    [">"] = order > 0, [">="] = order >= 0,
  })[expression.operator])
end

return {evaluate = evaluate}
