// Building nests of scf.for, and scf.if.
#pragma once

#include "ir/builder.h"

// An scf.for with a lower bound, an upper bound and a step. Gives a builder in its body, which the caller ends.
TcBuilder tc_open_loop(const TcBuilder *builder, TcValueList bounds, TcValueList initial);

// A nest that is being built. It starts with no loops, and each new loop goes inside the last.
typedef struct TcLoopNest {
  TcBuilder inside;    // Builds in the innermost loop.
  TcValueList carried; // What the loops carry, as the innermost one sees it.
  TcOpList loops;
} TcLoopNest;

TcLoopNest tc_nest_open(const TcBuilder *builder, TcValueList initial);
// Adds a loop from 0 up to `end`, and returns its index. There is no loop if it would run exactly once.
TcValue *tc_nest_add_loop(TcLoopNest *nest, TcValue *end, int64_t step);
// Ends the loops, the innermost one with `next`. Returns the values that come out of the nest.
TcValueList tc_nest_close(TcLoopNest *nest, TcValueList next);

// An scf.if, whose branches the caller fills and ends with tc_nest_yield. Returns its result, if it is given a type.
TcValue *tc_nest_if(const TcBuilder *builder, TcValue *condition, const TcType *type, TcBuilder branches[2]);
void tc_nest_yield(const TcBuilder *builder, TcValueList values);

// Copies all the ops of a block but its terminator, for the given arguments. Returns what the terminator would yield.
TcValueList tc_nest_copy_block(const TcBuilder *builder, const TcBlock *block, TcValueList arguments);
