-- Integers of any width. Lua 5.2 has only doubles and no bit operators, so a wide integer is also
-- kept as a list of bits, the lowest first.
local integers = {}

-- Appends the lowest `count` bits of a whole number.
function integers.append(bits, number, count)
  for _ = 1, count do
    local bit = number % 2
    bits[#bits + 1] = bit
    number = (number - bit) / 2
  end
  return bits
end

function integers.of_bytes(bytes, is_big)
  local bits = {}
  for _, byte in ipairs({(is_big and bytes:reverse() or bytes):byte(1, -1)}) do
    integers.append(bits, byte, 8)
  end
  return bits
end

-- `count` bits from the bit `lowest` on. Bits past the end are copies of the sign.
function integers.slice(bits, lowest, count, is_signed)
  local part, fill = {}, is_signed and bits[#bits] or 0
  for at = 1, count do
    part[at] = bits[lowest + at] or fill
  end
  return part
end

-- The `width` bits of an integer that a reader gives.
function integers.widened(value, width)
  return value.bits and integers.slice(value.bits, 0, width, value.is_signed) or integers.append({}, value.number, width)
end

-- It is exact up to 2^53.
function integers.number(bits, is_signed)
  local number = 0.0 - (is_signed and bits[#bits] or 0)
  for at = #bits, 1, -1 do
    number = 2 * number + bits[at]
  end
  return number
end

function integers.fits(bits, width)
  for at = width + 1, #bits do
    if bits[at] == 1 then return false end
  end
  return true
end

-- Moves the sign from the lowest bit back to the highest.
function integers.unzigzag(code)
  local bits = {}
  for at = 1, #code do
    bits[at] = ((code[at + 1] or 0) + code[1]) % 2
  end
  return bits
end

function integers.whole(number)
  return ("%.0f"):format(number)
end

function integers.hex(bits)
  local digits = {}
  for lowest = #bits - 4, 0, -4 do
    digits[#digits + 1] = ("%x"):format(integers.number(integers.slice(bits, lowest, 4)))
  end
  return table.concat(digits)
end

function integers.decimal(bits, is_signed)
  -- A negative number is minus its inverted bits, minus one.
  local sign, digits = is_signed and bits[#bits] or 0, {0}
  local function scale_and_add(factor, carry)
    for at = 1, #digits do
      local sum = factor * digits[at] + carry
      digits[at], carry = sum % 10, math.floor(sum / 10)
    end
    if carry > 0 then digits[#digits + 1] = carry end
  end
  for at = #bits, 1, -1 do
    scale_and_add(2, (bits[at] + sign) % 2)
  end
  scale_and_add(1, sign)
  local text = {sign == 1 and "-" or ""}
  for at = #digits, 1, -1 do
    text[#text + 1] = ("%d"):format(digits[at])
  end
  return table.concat(text)
end

-- An integer that a reader gives, as the key of a table: its number or, if that is not exact, its digits.
function integers.key(value)
  return math.abs(value.number) < 2 ^ 53 and value.number or integers.decimal(value.bits, value.is_signed)
end

-- Whether such an integer fits a `type` of {size, is_signed}.
function integers.is_in(value, type)
  local width = 8 * type.size - (type.is_signed and 1 or 0)
  if value.number < 0 then return type.is_signed and value.number >= -2 ^ width end
  if value.bits then return integers.fits(value.bits, width) end
  return value.number < 2 ^ width
end

return integers
