// The functions of NVIDIA's libdevice, by symbol.
#pragma once

#include "interpreter/values/borrowed.h"

// For an op whose operands and one result are the function's. NULL if there is no such function.
const TcBorrowed *tc_find_in_libdevice(const TcOp *op, const char *symbol, TcArena *arena);
