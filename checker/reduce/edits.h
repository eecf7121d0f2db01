// The ways to shrink a program and its inputs. An edit may make a program that is invalid or undefined: the reducer
// keeps only those that are neither, and that still fail.
#pragma once

#include "checker/reduce/draft.h"

// structure.c

// The entry returns fewer values.
void tc_drop_results(TcDraft *draft);
// The entry returns an operand of the op that made a result.
void tc_return_earlier(TcDraft *draft);
// The entry returns a value in place of storing it.
void tc_return_stored(TcDraft *draft);
void tc_drop_arguments(TcDraft *draft);
// Stores, loops without results, dead ops, and symbols that nothing names.
void tc_drop_unused_ops(TcDraft *draft);
bool tc_can_drop(const TcDraft *draft, const TcOp *op);
// All dead code at once, with the values that loops carry for nothing.
void tc_drop_dead_code(TcDraft *draft);
// Those that an op can do without.
void tc_drop_attributes(TcDraft *draft);
// An op gives way to an operand of its result's type.
void tc_forward_first_operands(TcDraft *draft);
void tc_forward_last_operands(TcDraft *draft);
// A loop or a branch gives way to one run of a region.
void tc_unwrap_regions(TcDraft *draft);
void tc_inline_calls(TcDraft *draft);

// known_values.c

// An op gives way to the values that it computed, as constants or as new arguments. Arguments cannot be folded.
void tc_make_constants(TcDraft *draft);
void tc_make_arguments(TcDraft *draft);
// Once a loop is as short as it can be, the fault shows in its last turn.
void tc_make_arguments_of_last_values(TcDraft *draft);
// Integer constants are halved, and dense ones become splats.
void tc_simplify_constants(TcDraft *draft);

// text.c

// One size becomes a smaller one in all types; or there and wherever else the number stands.
void tc_shrink_types(TcDraft *draft);
void tc_shrink_types_and_numbers(TcDraft *draft);
// Like tc_drop_unused_ops, but the other lines keep their spelling: an older release cannot read all that we print.
void tc_drop_lines(TcDraft *draft);

// inputs.c

// The grid, the ranks, and the sizes of arrays that no type fixes.
void tc_shrink_launch(TcDraft *draft);
void tc_zero_elements(TcDraft *draft);
void tc_make_elements_one(TcDraft *draft);
// Each becomes a whole number nearer to 1 or -1.
void tc_halve_elements(TcDraft *draft);
