// All of Wire's support code. Whatever is in `wire::detail` may change in any release.

#ifndef WIRE_WIRE_HPP
#define WIRE_WIRE_HPP

#include "deframer.hpp"
#include "functions.hpp"
#include "one_of.hpp"
#include "values.hpp"

// For `hide_macros.hpp`: `WIRE_IS_MARK(x)` is 1 if `x` stands for `WIRE_MARK`, and 0 if not.
#define WIRE_MARK 0, 1
#define WIRE_IS_MARK(...) WIRE_EXPAND(WIRE_SECOND(__VA_ARGS__, 0, 0))
#define WIRE_SECOND(first, second, ...) second
// MSVC passes `__VA_ARGS__` on as one argument without this.
#define WIRE_EXPAND(tokens) tokens

#endif
