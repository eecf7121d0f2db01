// Edits that several passes make.
#pragma once

#include "ir/builder.h"

// Hands the users of the op's results to the values, and erases it.
void tc_op_replace(TcOp *op, TcValueList values);
// Moves the block's ops before `op`, and replaces that with the operands of the block's terminator.
void tc_op_replace_with_block(TcOp *op, TcBlock *block);
// Hands the uses of the value that lie within the op to another.
void tc_replace_uses_within(const TcOp *op, const TcValue *value, TcValue *replacement);
// Moves the blocks of each region of `from` to that of `to`.
void tc_op_take_regions(TcOp *to, TcOp *from);
// Builds before the op one like it, with other operands and results. It takes over the regions, and no users.
TcOp *tc_op_rebuild(TcOp *op, TcValueList operands, TcTypeList results);
// The same from a draft, for an op whose groups of operands differ in size.
TcOp *tc_op_rebuild_from(TcOp *op, const TcOpDraft *draft);
// Changes the type in place, and that of the attribute if the value is a constant.
void tc_value_set_type(TcValue *value, const TcType *type);

// Whether the op has no effect, so that it may be moved or merged with its like.
bool tc_op_is_pure(const TcOp *op);
// Whether the op is an scf.for, an scf.while or an scf.if, which are all that lower-scf leaves to carry values.
bool tc_is_structured_flow(const TcOp *op);

// Erases what no effect and no result depends on. See compiler/passes/cleanup/dce.c.
void tc_erase_dead_code(TcOp *root);
// Merges ops that have no effect and compute the same thing. See compiler/passes/cleanup/cse.c.
void tc_merge_common_ops(TcArena *arena, TcOp *root);
