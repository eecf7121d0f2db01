// Building ops at a point in a block.
#pragma once

#include "ir/edit.h"

typedef struct TcBuilder {
  TcContext *context;
  TcBlock *block;
  TcOp *before;    // NULL for the end of the block.
  TcOrigin origin; // Given to each op that is built.
} TcBuilder;

// These take the op's origin.
TcBuilder tc_builder_before(TcOp *op);
TcBuilder tc_builder_after(TcOp *op);
// A builder like `outer` at the end of another block.
TcBuilder tc_builder_in(const TcBuilder *outer, TcBlock *block);

// Builds an op that a dialect declares. A draft with no result types gets those that the row's type rules give.
TcOp *tc_build(const TcBuilder *builder, TcOpId id, const TcOpDraft *draft);
// An op with one result and no attributes. `type` may be NULL if the row's type rules give it.
TcValue *tc_build_value(const TcBuilder *builder, TcOpId id, const TcType *type, TcValueList operands);

// An arith.constant. If the type is shaped, every lane has the value.
TcValue *tc_build_constant(const TcBuilder *builder, const TcAttr *value);
TcValue *tc_build_int(const TcBuilder *builder, const TcType *type, int64_t value);
TcValue *tc_build_float(const TcBuilder *builder, const TcType *type, double value);
TcValue *tc_build_index(const TcBuilder *builder, int64_t value);

// Gives types to the result groups that have none, and to operands used before their definition, by the row's rules.
// `results` has one list for each result group.
void tc_infer_types(TcContext *context, const TcOpInfo *info, const TcValueList *operands, TcTypeList *results);
