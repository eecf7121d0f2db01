// Takes block pointers and tensor descriptors apart into scalars, and their accesses into tensors of pointers.
//
//   %b = tt.make_tensor_ptr %x, [%n], [%s], [%o]          %p = %x + (%o + lane) * %s
//   %t = tt.load %b {boundaryCheck = array<i32: 0>}  =>   %m = -%o <= lane < %n - %o
//                                                         %t = tt.load %p, %m
#include <math.h>

#include "compiler/build/fold.h"
#include "compiler/build/split_values.h"
#include "compiler/build/symbols.h"
#include "compiler/build/tiles.h"
#include "ir/dialects/triton/triton.h"

// The parts of either kind of value, in order. The lists have an i64 for each dimension.
typedef struct Block {
  TcValue *base;
  TcValue *pads_with_nan; // Of a descriptor.
  TcValue *shape[TC_MAX_RANK];
  TcValue *strides[TC_MAX_RANK];
  TcValue *offsets[TC_MAX_RANK];
} Block;

typedef struct Expansion {
  TcSplitter *splitter;
  TcOp *op;
  TcBuilder builder;
} Expansion;

// The lanes that one access touches.
typedef struct Place {
  const TcType *type;
  TcValue *pointers;
  TcValue *mask; // May be NULL.
} Place;

// A descriptor's elements may say whether they are signed.
static const TcType *signless(TcContext *context, const TcType *element) {
  return element->signedness ? tc_type_integer(context, element->width) : element;
}

static TcTypeList part_types(TcContext *context, const TcType *type) {
  TcTypeList types = {0};
  const TcType *block = tc_triton_block_type(type);
  if (!block) return types;
  TC_PUSH(&context->arena, &types, tc_type_pointer(context, signless(context, block->element)));
  TC_PUSH(&context->arena, &types, tc_type_integer(context, 1));
  for (int i = 0; i < 3 * block->rank; i++) TC_PUSH(&context->arena, &types, tc_type_integer(context, 64));
  return types;
}

static Block block_of(TcSplitter *splitter, const TcValue *value) {
  TcValue **part = tc_parts_of(splitter, value).items;
  Block block = {.base = part[0], .pads_with_nan = part[1]};
  for (int i = 0; i < tc_triton_block_type(value->type)->rank; i++) {
    block.shape[i] = part[2 + 3 * i];
    block.strides[i] = part[3 + 3 * i];
    block.offsets[i] = part[4 + 3 * i];
  }
  return block;
}

static void define_block(TcSplitter *splitter, const TcValue *value, const Block *block) {
  TcValue *parts[2 + 3 * TC_MAX_RANK] = {block->base, block->pads_with_nan};
  int count = 2;
  for (int i = 0; i < tc_triton_block_type(value->type)->rank; i++) {
    parts[count++] = block->shape[i];
    parts[count++] = block->strides[i];
    parts[count++] = block->offsets[i];
  }
  tc_define_parts(splitter, value, (TcValueList){parts, count, 0});
}

static TcValue *to_i64(const TcBuilder *builder, TcValue *value) {
  return tc_build_int_resize(builder, value, tc_type_integer(builder->context, 64), true);
}

static TcValue *compute(const TcBuilder *builder, TcOpId id, TcValue *a, TcValue *b) {
  return tc_build_value(builder, id, NULL, TC_VALUES(a, b));
}

static Block new_block(const TcBuilder *builder, TcValue *base, TcValueList shape, TcValueList strides,
                       bool pads_with_nan) {
  Block block = {.base = base,
                 .pads_with_nan = tc_build_int(builder, tc_type_integer(builder->context, 1), pads_with_nan)};
  for (int i = 0; i < shape.count; i++) {
    block.shape[i] = to_i64(builder, shape.items[i]);
    block.strides[i] = strides.items[i];
    block.offsets[i] = tc_build_int(builder, strides.items[i]->type, 0);
  }
  return block;
}

static void advance(const TcBuilder *builder, Block *block, TcValueList offsets) {
  for (int i = 0; i < offsets.count; i++) {
    block->offsets[i] = compute(builder, TC_OP_ARITH_ADDI, block->offsets[i], to_i64(builder, offsets.items[i]));
  }
}

static void expand_creation(const Expansion *expansion) {
  const TcOp *op = expansion->op;
  const TcBuilder *builder = &expansion->builder;
  TcValue *base = tc_op_operand(op, "base");
  const TcType *base_type = part_types(op->context, tc_op_result(op)->type).items[0];
  if (base->type != base_type) base = tc_build_value(builder, TC_OP_TT_BITCAST, base_type, TC_VALUES(base));
  Block block = new_block(builder, base, tc_op_operands(op, "shape"), tc_op_operands(op, "strides"),
                          tc_op_int(op, "padding", 0) == TC_TT_PAD_NAN);
  if (tc_op_is(op, TC_OP_TT_MAKE_TENSOR_PTR)) advance(builder, &block, tc_op_operands(op, "offsets"));
  define_block(expansion->splitter, tc_op_result(op), &block);
}

static void expand_advance(const Expansion *expansion) {
  Block block = block_of(expansion->splitter, expansion->op->operands.items[0]);
  advance(&expansion->builder, &block, tc_op_operands(expansion->op, "offsets"));
  define_block(expansion->splitter, tc_op_result(expansion->op), &block);
}

// The type of a tile that runs along one dimension of another.
static const TcType *line_type(TcContext *context, const TcType *type, int dimension) {
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < type->rank; i++) shape[i] = i == dimension ? type->shape[i] : 1;
  return tc_type_shaped(context, TC_TYPE_TENSOR, type->rank, shape, tc_type_integer(context, 64));
}

static TcValue *build_inside(const TcBuilder *builder, const Block *block, int dimension, TcValue *lanes) {
  TcValue *offset = block->offsets[dimension];
  TcValue *first = compute(builder, TC_OP_ARITH_SUBI, tc_build_int(builder, offset->type, 0), offset);
  TcValue *end = compute(builder, TC_OP_ARITH_SUBI, block->shape[dimension], offset);
  return compute(builder, TC_OP_ARITH_ANDI,
                 tc_build_folded_compare(builder, TC_SGE, lanes, tc_build_tile_broadcast(builder, first, lanes->type)),
                 tc_build_folded_compare(builder, TC_SLT, lanes, tc_build_tile_broadcast(builder, end, lanes->type)));
}

// `checked` has a bit for each dimension whose bounds are checked. `rows`, unless NULL, lists the indices along the
// first dimension.
static Place build_place(const TcBuilder *builder, const Block *block, const TcType *type, unsigned checked,
                         TcValue *rows) {
  Place place = {.type = type, .pointers = tc_build_tile_broadcast(builder, block->base, type)};
  for (int i = 0; i < type->rank; i++) {
    const TcType *line = line_type(builder->context, type, i);
    TcValue *lanes = rows && i == 0
                         ? tc_build_value(builder, TC_OP_TILE_RESHAPE, line, TC_VALUES(to_i64(builder, rows)))
                         : tc_build_tile_iota(builder, line, i);
    TcValue *indices =
        compute(builder, TC_OP_ARITH_ADDI, lanes, tc_build_tile_broadcast(builder, block->offsets[i], line));
    TcValue *offsets =
        compute(builder, TC_OP_ARITH_MULI, indices, tc_build_tile_broadcast(builder, block->strides[i], line));
    place.pointers = compute(builder, TC_OP_TT_ADDPTR, place.pointers, tc_build_tile_broadcast(builder, offsets, type));
    if (!(checked >> i & 1)) continue;
    place.mask = tc_build_conjunction(builder, place.mask,
                                      tc_build_tile_broadcast(builder, build_inside(builder, block, i, lanes), type));
  }
  return place;
}

static Place place_of(const Expansion *expansion, const TcType *data) {
  const TcOp *op = expansion->op;
  const TcBuilder *builder = &expansion->builder;
  Block block = block_of(expansion->splitter, op->operands.items[0]);
  if (tc_op_is(op, TC_OP_TT_DESCRIPTOR_GATHER) || tc_op_is(op, TC_OP_TT_DESCRIPTOR_SCATTER)) {
    block.offsets[1] = to_i64(builder, tc_op_operand(op, "y_offset"));
    return build_place(builder, &block, data, ~0U, tc_op_operand(op, "x_offsets"));
  }
  unsigned checked = 0;
  if (tc_op_is(op, TC_OP_TT_LOAD) || tc_op_is(op, TC_OP_TT_STORE)) {
    TcIntList dimensions = tc_op_ints(op, "boundaryCheck");
    for (int i = 0; i < dimensions.count; i++) checked |= 1U << dimensions.items[i];
  } else {
    checked = ~0U;
    advance(builder, &block, tc_op_operands(op, "indices"));
  }
  const TcType *whole = tc_triton_block_type(op->operands.items[0]->type);
  return build_place(builder, &block, tc_type_with_shape(op->context, data, whole->rank, whole->shape), checked, NULL);
}

static TcValue *build_padding(const Expansion *expansion, const TcType *type) {
  const TcOp *op = expansion->op;
  const TcBuilder *builder = &expansion->builder;
  int64_t padding = tc_op_int(op, "padding", TC_TT_PAD_NOTHING);
  if (tc_op_is(op, TC_OP_TT_LOAD) && padding == TC_TT_PAD_NOTHING) return NULL;
  if (!type->element->format) return tc_build_int(builder, type, 0);
  if (tc_op_is(op, TC_OP_TT_LOAD)) return tc_build_float(builder, type, padding == TC_TT_PAD_NAN ? NAN : 0);
  TcValue *is_nan = block_of(expansion->splitter, op->operands.items[0]).pads_with_nan;
  TcValueList choices = TC_VALUES(is_nan, tc_build_float(builder, type, NAN), tc_build_float(builder, type, 0));
  return tc_build_value(builder, TC_OP_ARITH_SELECT, NULL, choices);
}

static TcValue *reshaped(const TcBuilder *builder, TcValue *value, const TcType *type) {
  return tc_build_folded(builder, TC_OP_TILE_RESHAPE, type, TC_VALUES(value));
}

static void expand_load(const Expansion *expansion) {
  TcValue *result = tc_op_result(expansion->op);
  Place place = place_of(expansion, result->type);
  TcValue *padding = place.mask ? build_padding(expansion, place.type) : NULL;
  TcOpDraft draft = {
      .operands = {TC_VALUES(place.pointers), tc_optional_operand(&place.mask), tc_optional_operand(&padding)},
      .attributes = TC_ATTRS({"isVolatile", tc_op_attr(expansion->op, "isVolatile")}),
  };
  TcValue *loaded = tc_op_result(tc_build(&expansion->builder, TC_OP_TT_LOAD, &draft));
  tc_value_replace_uses(result, reshaped(&expansion->builder, loaded, result->type));
}

// 0 for a kind that no atomic has.
static int64_t atomic_for_reduction(const TcOp *op) {
  const TcType *element = tc_triton_block_type(op->operands.items[0]->type)->element;
  switch (tc_op_int(op, "kind", 0)) {
  case TC_TT_REDUCE_ADD: return element->format ? TC_TT_ATOMIC_FADD : TC_TT_ATOMIC_ADD;
  case TC_TT_REDUCE_MIN: return element->signedness == 'u' ? TC_TT_ATOMIC_UMIN : TC_TT_ATOMIC_MIN;
  case TC_TT_REDUCE_MAX: return element->signedness == 'u' ? TC_TT_ATOMIC_UMAX : TC_TT_ATOMIC_MAX;
  case TC_TT_REDUCE_AND: return element->format ? 0 : TC_TT_ATOMIC_AND;
  case TC_TT_REDUCE_OR: return element->format ? 0 : TC_TT_ATOMIC_OR;
  case TC_TT_REDUCE_XOR: return element->format ? 0 : TC_TT_ATOMIC_XOR;
  default: return 0;
  }
}

static void expand_store(const Expansion *expansion) {
  const TcOp *op = expansion->op;
  TcValue *data = tc_op_operand(op, tc_op_is(op, TC_OP_TT_STORE) ? "value" : "src");
  Place place = place_of(expansion, data->type);
  data = reshaped(&expansion->builder, data, place.type);
  TcOpDraft draft = {.operands = {TC_VALUES(place.pointers), TC_VALUES(data), tc_optional_operand(&place.mask)}};
  if (!tc_op_is(op, TC_OP_TT_DESCRIPTOR_REDUCE)) {
    tc_build(&expansion->builder, TC_OP_TT_STORE, &draft);
    return;
  }
  const TcType *i32 = tc_type_integer(op->context, 32);
  draft.attributes = TC_ATTRS({"atomic_rmw_op", tc_attr_int(op->context, i32, atomic_for_reduction(op))},
                              {"sem", tc_attr_int(op->context, i32, TC_TT_RELAXED)},
                              {"scope", tc_attr_int(op->context, i32, TC_TT_GPU)});
  tc_build(&expansion->builder, TC_OP_TT_ATOMIC_RMW, &draft);
}

// A descriptor that the host made is a pointer to its array, followed by arguments that give the shape and strides.
static bool expand_host_descriptors(TcSplitter *splitter, TcOp *function) {
  TcBlock *entry = tc_op_body(function, 0);
  TcBuilder builder = {function->context, entry, entry->first, function->origin};
  for (int i = 0; i < entry->arguments.count; i++) {
    TcValue *argument = entry->arguments.items[i];
    const TcType *type = tc_triton_block_type(argument->type);
    if (!type) continue;
    bool is_described = argument->type->kind != TC_TYPE_POINTER && i + 2 * type->rank < entry->arguments.count;
    for (int j = 0; is_described && j < 2 * type->rank; j++) {
      is_described =
          entry->arguments.items[i + 1 + j]->type == tc_type_integer(function->context, j < type->rank ? 32 : 64);
    }
    if (!is_described) {
      return tc_op_unsupported(function, splitter->run->error, "has a block argument that no shape and strides follow");
    }
    TcValue *base = entry->arguments.items[i] =
        tc_value_create(function->context, part_types(function->context, argument->type).items[0]);
    base->block = entry;
    base->index = i;
    Block block = new_block(&builder, base, tc_values_slice(entry->arguments, i + 1, type->rank),
                            tc_values_slice(entry->arguments, i + 1 + type->rank, type->rank), false);
    define_block(splitter, argument, &block);
  }
  tc_update_signature(function);
  return true;
}

static bool is_kernel(const TcOp *op) {
  return tc_op_is(op, TC_OP_TT_FUNC) && !op->unread_text && tc_op_body(op, 0) && !tc_symbol_is_private(op);
}

static const struct {
  TcOpId op;
  void (*expand)(const Expansion *expansion);
} expansions[] = {
    {TC_OP_TT_MAKE_TENSOR_PTR, expand_creation},
    {TC_OP_TT_MAKE_TENSOR_DESCRIPTOR, expand_creation},
    {TC_OP_TT_ADVANCE, expand_advance},
    {TC_OP_TT_LOAD, expand_load},
    {TC_OP_TT_DESCRIPTOR_LOAD, expand_load},
    {TC_OP_TT_DESCRIPTOR_GATHER, expand_load},
    {TC_OP_TT_STORE, expand_store},
    {TC_OP_TT_DESCRIPTOR_STORE, expand_store},
    {TC_OP_TT_DESCRIPTOR_SCATTER, expand_store},
    {TC_OP_TT_DESCRIPTOR_REDUCE, expand_store},
};

static bool hands_values_on(const TcOp *op) {
  return tc_op_in_dialect(op, TC_DIALECT_SCF) || tc_op_is(op, TC_OP_CF_BR) || tc_op_is(op, TC_OP_CF_COND_BR) ||
         tc_op_in_dialect(op, TC_DIALECT_UB) || tc_op_is(op, TC_OP_LLVM_MLIR_UNDEF) ||
         tc_op_is(op, TC_OP_ARITH_SELECT) || tc_op_is(op, TC_OP_TT_CALL) || tc_op_is(op, TC_OP_TT_RETURN);
}

static bool expand_op(TcSplitter *splitter, TcOp *op) {
  if (is_kernel(op) && !expand_host_descriptors(splitter, op)) return false;
  if (hands_values_on(op) || (!tc_splits_any(splitter, op->operands) && !tc_splits_any(splitter, op->results))) {
    tc_split_through(splitter, op);
    return true;
  }
  bool has_no_atomic = tc_op_is(op, TC_OP_TT_DESCRIPTOR_REDUCE) && !atomic_for_reduction(op);
  for (int i = 0; i < TC_COUNT(expansions) && !has_no_atomic; i++) {
    if (!tc_op_is(op, expansions[i].op)) continue;
    expansions[i].expand(&(Expansion){splitter, op, tc_builder_before(op)});
    tc_op_erase(op);
    return true;
  }
  return tc_op_unsupported(op, splitter->run->error, "cannot be compiled");
}

static bool expand_block_pointers(TcPassRun *run, TcOp *module) {
  TcSplitter splitter = {.run = run, .part_types = part_types};
  TcOpList ops = tc_op_collect(run->scratch, module);
  bool ok = true;
  for (int i = 0; ok && i < ops.count; i++) ok = expand_op(&splitter, ops.items[i]);
  tc_map_free(&splitter.parts);
  return ok;
}

const TcPass tc_pass_expand_block_pointers = {
    .name = "expand-block-pointers",
    .summary = "Takes block pointers and tensor descriptors apart into scalars and tensors of pointers.",
    .produces = "plain-pointers",
    .creates = "tile arith",
    .needs_module = true,
    .run = expand_block_pointers,
};
