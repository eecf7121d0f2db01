// Making and changing IR. Nothing is freed before the context is, so a pointer to an erased op stays readable.
#pragma once

#include "ir/op.h"

// An op about to be made. Its lists are copied.
struct TcOpDraft {
  // One list for each operand group of the row. If the row has at most one variadic group, any split will do.
  TcValueList operands[TC_MAX_OPERAND_GROUPS];
  TcTypeList results;
  TcAttrDict attributes; // Those with a NULL value are left out.
  TcRegionList regions;  // The op takes these over, and gets empty ones up to the number that its row declares.
  TcBlockList successors;
  TcOrigin origin;
};

// Makes a detached op. Operands that do not fit the row are left for the verifier to report.
TcOp *tc_op_create(TcContext *context, const TcOpInfo *info, const TcOpDraft *draft);
// A draft of an op like this one, without its regions.
TcOpDraft tc_op_draft(const TcOp *op);

// Puts the op before `before`, or at the end of the block if that is NULL. It is first taken from where it was.
void tc_op_move(TcOp *op, TcBlock *block, TcOp *before);
void tc_op_detach(TcOp *op);
// Detaches the op, and drops the uses that it and the ops within it hold.
void tc_op_erase(TcOp *op);

void tc_op_set_operand(TcOp *op, int index, TcValue *value);
// A NULL value removes the attribute. The name is borrowed.
void tc_op_set_attr(TcOp *op, const char *name, const TcAttr *value);
void tc_value_replace_uses(TcValue *value, TcValue *replacement);

// A value with no definition yet.
TcValue *tc_value_create(TcContext *context, const TcType *type);
TcRegion *tc_region_create(TcContext *context);
TcBlock *tc_block_create(TcContext *context);
void tc_region_append(TcRegion *region, TcBlock *block);
TcBlock *tc_region_add_block(TcContext *context, TcRegion *region, TcTypeList argument_types);
// Moves all the blocks of `from` to the end of `to`.
void tc_region_take_blocks(TcRegion *to, TcRegion *from);
TcValue *tc_block_add_argument(TcContext *context, TcBlock *block, const TcType *type);
// The argument must have no uses.
void tc_block_erase_argument(TcBlock *block, int index);

// What values and blocks stand for in a copy. A zeroed one is empty and ready.
typedef struct TcMapping {
  TcValueList values; // A hash table of pairs.
  TcBlockList blocks;
} TcMapping;

void tc_mapping_put(TcMapping *mapping, const TcValue *from, TcValue *to);
// The value itself if nothing stands for it.
TcValue *tc_mapping_get(const TcMapping *mapping, TcValue *value);
void tc_mapping_free(TcMapping *mapping);

// A detached deep copy in the same context. The mapping, which may be NULL, gains every value that the op defines.
TcOp *tc_op_clone(const TcOp *op, TcMapping *mapping);
