// All of Wire's support code. Whatever is in `wire::detail` may change in any release.

#ifndef WIRE_WIRE_HPP
#define WIRE_WIRE_HPP

#include "deframer.hpp"
#include "functions.hpp"
#include "one_of.hpp"
#include "values.hpp"

#endif
