// The functions and globals that passes add or change.
#pragma once

#include "ir/builder.h"

// The first of STEM_0, STEM_1, ... that the module does not define.
const char *tc_symbol_fresh_name(const TcOp *module, const char *stem);
// How many calls in its module name the function.
int tc_symbol_call_count(TcArena *arena, const TcOp *function);
// The calls of each function, by its op's id.
TcOpList *tc_calls_by_callee(TcArena *arena, const TcOp *module);
// Whether an attribute of the op names the symbol. Text that could not be read may name any.
bool tc_may_name_symbol(const TcOp *op, const TcOp *symbol);
bool tc_symbol_is_private(const TcOp *symbol);
// The function that the op is or lies in; the outermost op if there is none.
TcOp *tc_function_around(const TcOp *op);

void tc_set_signature(TcOp *function, TcTypeList inputs, TcTypeList results);
// Gives a function the inputs that its entry block has.
void tc_update_signature(TcOp *function);
// Changes the types of a signature that `applies` accepts. The body is left to the caller.
typedef const TcType *TcRetyper(const TcOp *function, const TcType *type);
void tc_retype_signature(TcOp *function, bool (*applies)(const TcType *type), TcRetyper *retype);

// Puts the elements in a private constant global before the builder's function, and gives its memref.get_global.
TcValue *tc_build_constant_global(const TcBuilder *builder, const char *stem, const TcAttr *elements);

// What a call or a launch names; NULL for any other op.
TcOp *tc_callee_of(const TcOp *op);
// The ops within the root, and within each function that they lead to. The root and those functions are among them.
TcOpList tc_reachable_ops(TcArena *arena, const TcOp *root);
