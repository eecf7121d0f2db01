// The functions that compiled code calls for tile.libdevice. Each takes its operands as an array of doubles, which
// hold an f32 or an i32 exactly, and its result is then converted to the op's type.
#pragma once

// The name under which this library exports the function that a symbol such as "__nv_erfinvf" stands for.
// NULL if there is none with that many operands.
const char *tc_special_function(const char *symbol, int operand_count);
