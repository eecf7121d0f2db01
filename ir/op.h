// Ops, values, blocks and regions, and how to read them. ir/edit.h makes and changes them.
#pragma once

#include "ir/op_info.h"

typedef struct TcBlock TcBlock;
typedef struct TcRegion TcRegion;
typedef struct TcValue TcValue;

typedef TC_LIST(TcValue *) TcValueList;
typedef TC_LIST(TcBlock *) TcBlockList;
typedef TC_LIST(TcRegion *) TcRegionList;
typedef TC_LIST(TcOp *) TcOpList;
#define TC_VALUES(...) TC_LIST_OF(TcValueList, TcValue *, __VA_ARGS__)

typedef struct TcUse {
  TcOp *user;
  int index; // Among the user's operands.
  struct TcUse *next;
  struct TcUse **link; // The pointer that leads here.
} TcUse;

struct TcValue {
  const TcType *type;
  TcOp *op;       // NULL for a block argument.
  TcBlock *block; // NULL for a result.
  int index;      // Among the op's results or the block's arguments.
  int id;
  TcUse *uses;
  const char *name; // As in the text, without the %. May be NULL.
};

struct TcOp {
  const TcOpInfo *info;
  TcContext *context;
  int id;
  TcOrigin origin;

  TcValueList operands; // Read these freely; change them through ir/edit.h.
  TcUse *uses;          // One for each operand.
  int *group_sizes;     // One for each operand group of the row.
  TcValueList results;
  TcAttrDict attributes;
  TcRegionList regions;
  TcBlockList successors;

  TcBlock *block; // NULL while detached.
  TcOp *previous;
  TcOp *next;

  // What we cannot read is kept as text, along with the reason. See ir/text/recover.c.
  const char *unread_text;
  const TcError *unread_reason;
  const TcOp *partly_read; // Of an unread function: the same, with an opaque op where reading stopped. May be NULL.
};

struct TcBlock {
  TcRegion *region;
  int id;
  TcValueList arguments;
  TcOp *first;
  TcOp *last;
  TcBlock *next;
};

struct TcRegion {
  TcOp *op;
  TcBlock *first;
  TcBlock *last;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names being declared.
#define TC_EACH_BLOCK(name, region) for (TcBlock *name = (region)->first; name; name = name->next)
#define TC_EACH_OP(name, block) for (TcOp *name = (block)->first; name; name = name->next)
// The body may erase or move the current op, but not the next.
#define TC_EACH_OP_SAFELY(name, block)                                                                                 \
  for (TcOp *name = (block)->first, *name##_next; name && (name##_next = name->next, true); name = name##_next)
// NOLINTEND(bugprone-macro-parentheses)

// A run of an op's operands.
typedef struct TcRange {
  int start;
  int count;
} TcRange;

static inline TcOpId tc_op_id(const TcOp *op) {
  return op->info->id;
}

static inline const char *tc_op_name(const TcOp *op) {
  return op->info->name;
}

// Any of the TcTrait bits.
static inline bool tc_op_has_trait(const TcOp *op, unsigned traits) {
  return (op->info->def->traits & traits) != 0;
}

static inline TcValue *tc_op_result(const TcOp *op) {
  return op->results.items[0];
}

// The entry block of a region; NULL if the region is empty.
static inline TcBlock *tc_op_body(const TcOp *op, int region) {
  return op->regions.items[region]->first;
}

// False for NULL.
static inline bool tc_op_is(const TcOp *op, TcOpId id) {
  return op && tc_op_id(op) == id;
}

// For an op that has no row, or a name that the user gave. False for NULL.
bool tc_op_is_named(const TcOp *op, const char *name);
// Takes a name such as TC_DIALECT_ARITH. True of the dialect's unknown ops too, and false for NULL.
bool tc_op_in_dialect(const TcOp *op, const char *dialect);

// The operands of a group that the op's row names.
TcRange tc_op_group(const TcOp *op, const char *name);
TcValueList tc_op_operands(const TcOp *op, const char *name);
// NULL if the group is empty.
TcValue *tc_op_operand(const TcOp *op, const char *name);
// The values of an operand or result group.
TcValueList tc_op_group_values(const TcOp *op, TcGroupRef group);

// NULL if absent.
const TcAttr *tc_op_attr(const TcOp *op, const char *name);
int64_t tc_op_int(const TcOp *op, const char *name, int64_t otherwise);
// Whether a unit attribute is there, or a boolean one is true.
bool tc_op_flag(const TcOp *op, const char *name);
// Empty if absent.
TcIntList tc_op_ints(const TcOp *op, const char *name);
// Of a string or a symbol; NULL if absent.
const char *tc_op_string(const TcOp *op, const char *name);

TcOp *tc_op_parent(const TcOp *op);
// The op of the block that is this op or holds it; NULL if there is none.
TcOp *tc_op_ancestor_in(const TcBlock *block, const TcOp *op);
// Whether `inner` is `outer` or lies within it.
bool tc_op_contains(const TcOp *outer, const TcOp *inner);
TcBlock *tc_value_block(const TcValue *value);
bool tc_value_is_defined_inside(const TcValue *value, const TcOp *op);
bool tc_value_has_one_use(const TcValue *value);
// What a constant holds. NULL for any other op, and for NULL.
const TcAttr *tc_constant_value(const TcOp *op);
// Whether the value is an integer constant, or a splat of one.
bool tc_value_is_int_constant(const TcValue *value, int64_t *constant);

// TcEffect bits of the op and of all the ops within it.
unsigned tc_op_effects(const TcOp *op);

TcTypeList tc_types_of(TcArena *arena, TcValueList values);
// A view of `count` values from `start`.
TcValueList tc_values_slice(TcValueList values, int start, int count);
// A view of the values from `start` on.
TcValueList tc_values_from(TcValueList values, int start);

// The op and all the ops within it, each before those inside it and in text order.
TcOpList tc_op_collect(TcArena *arena, const TcOp *root);

// Looks in the nearest module around `from`, or in `from` if it is one. NULL if there is no such symbol.
// "a::b" names @b in a module within @a, and "::b" @b in a module within this one.
TcOp *tc_symbol_lookup(const TcOp *from, const char *name);
// The type of a function op.
const TcType *tc_function_type(const TcOp *function);
// An attribute of a function's argument, such as tt.divisibility; NULL if absent.
const TcAttr *tc_function_argument_attr(const TcOp *function, int argument, const char *name);

// Fails with "'op.name' message", placed at the op.
bool tc_op_error(const TcOp *op, TcError *error, const char *format, ...) TC_PRINTF(3);
// The same, for an op that is valid but that we cannot handle.
bool tc_op_unsupported(const TcOp *op, TcError *error, const char *format, ...) TC_PRINTF(3);
