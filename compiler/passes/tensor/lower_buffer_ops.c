// Rewrites the memref and bufferization ops that targets do not take, with the plain ones that they do.
//
//   %b = bufferization.clone %a    =>    %b = memref.alloc(); memref.copy %a, %b

#include "compiler/build/containers.h"
#include "compiler/build/fold.h"
#include "compiler/build/index_math.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/outlining.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/stack_scopes.h"
#include "compiler/pass.h"
#include "ir/dialects/tensor/slices.h"

// Each of these replaces the op, or leaves it if it needs a rank or strides that are unknown.
typedef void Lowering(const TcBuilder *builder, TcOp *op);

static bool is_ranked(const TcValue *memref) {
  return memref->type->rank != TC_UNRANKED;
}

// The ranked memref behind an unranked one, if a cast shows it.
static TcValue *ranked_source(TcValue *memref) {
  while (!is_ranked(memref) && tc_op_is(memref->op, TC_OP_MEMREF_CAST)) memref = memref->op->operands.items[0];
  return memref;
}

static void use_ranked_sources(const TcBuilder *builder, TcOp *op) {
  (void)builder;
  for (int i = 0; i < op->operands.count; i++) {
    if (op->operands.items[i]->type->kind == TC_TYPE_MEMREF) {
      tc_op_set_operand(op, i, ranked_source(op->operands.items[i]));
    }
  }
}

static void lower_cast(const TcBuilder *builder, TcOp *op) {
  TcValue *source = ranked_source(op->operands.items[0]);
  const TcType *type = tc_op_result(op)->type;
  if (source == op->operands.items[0] || !tc_shapes_agree(source->type, type)) return;
  tc_op_replace(op, TC_VALUES(tc_container_cast(builder, source, type)));
}

static void lower_rank(const TcBuilder *builder, TcOp *op) {
  TcValue *source = ranked_source(op->operands.items[0]);
  if (is_ranked(source)) tc_op_replace(op, TC_VALUES(tc_build_index(builder, source->type->rank)));
}

static void lower_clone(const TcBuilder *builder, TcOp *op) {
  TcValue *source = ranked_source(op->operands.items[0]);
  if (!is_ranked(source)) return;
  TcType type = *source->type;
  type.layout = NULL;
  TcValue *copy = tc_container_create_like(builder, tc_type_get(op->context, &type), source);
  tc_container_copy(builder, source, copy);
  tc_op_replace(op, TC_VALUES(tc_container_cast(builder, copy, tc_op_result(op)->type)));
}

// A row-major view of the start of a buffer.
static TcValue *reinterpret(const TcBuilder *builder, TcValue *memref, const TcType *type, TcValueList sizes) {
  TcContext *context = builder->context;
  int64_t static_strides[TC_MAX_RANK];
  int64_t offset;
  tc_memref_strides(type, static_strides, &offset);
  TcValue *strides[TC_MAX_RANK];
  for (int i = type->rank - 1; i >= 0; i--) {
    strides[i] =
        i == type->rank - 1 ? tc_build_index(builder, 1) : tc_index_mul(builder, strides[i + 1], sizes.items[i + 1]);
  }
  TcOpDraft draft = {
      .operands = {TC_VALUES(memref)},
      .results = TC_TYPES(type),
      .attributes =
          TC_ATTRS({"static_offsets", tc_attr_int_array(context, 64, TC_INTS(0))},
                   {"static_sizes", tc_attr_int_array(context, 64, (TcIntList){(int64_t *)type->shape, type->rank, 0})},
                   {"static_strides", tc_attr_int_array(context, 64, (TcIntList){static_strides, type->rank, 0})}),
  };
  for (int i = 0; i < type->rank; i++) {
    if (type->shape[i] == TC_DYNAMIC) TC_PUSH(&context->arena, &draft.operands[2], sizes.items[i]);
    if (static_strides[i] == TC_DYNAMIC) TC_PUSH(&context->arena, &draft.operands[3], strides[i]);
  }
  return tc_op_result(tc_build(builder, TC_OP_MEMREF_REINTERPRET_CAST, &draft));
}

static void lower_reshape(const TcBuilder *builder, TcOp *op) {
  const TcType *type = tc_op_result(op)->type;
  if (type->rank == TC_UNRANKED) return;
  TcValueList sizes = {0};
  for (int i = 0; i < type->rank; i++) {
    TcValue *size = tc_container_read(builder, op->operands.items[1], TC_VALUES(tc_build_index(builder, i)));
    TC_PUSH(&op->context->arena, &sizes, tc_build_int_resize(builder, size, tc_type_index(op->context), true));
  }
  tc_op_replace(op, TC_VALUES(reinterpret(builder, ranked_source(op->operands.items[0]), type, sizes)));
}

static void lower_realloc(const TcBuilder *builder, TcOp *op) {
  TcValue *old = op->operands.items[0];
  TcValue *grown = tc_build_value(builder, TC_OP_MEMREF_ALLOC, tc_op_result(op)->type, tc_values_from(op->operands, 1));
  TcValueList sizes = TC_VALUES(tc_container_size(builder, old, 0), tc_container_size(builder, grown, 0));
  TcValueList kept = TC_VALUES(tc_build_folded(builder, TC_OP_ARITH_MINSI, tc_type_index(op->context), sizes));
  const TcType *part = tc_type_with_shape(op->context, old->type, 1, (int64_t[]){TC_DYNAMIC});
  TcValue *source = reinterpret(builder, old, part, kept);
  tc_container_copy(builder, source, reinterpret(builder, grown, part, kept));
  tc_container_free(builder, old);
  tc_op_replace(op, TC_VALUES(grown));
}

static TcValue *buffer_address(const TcBuilder *builder, TcValue *memref) {
  TcValue *base = tc_container_metadata(builder, memref).items[0];
  const TcType *pointer = tc_type_pointer(builder->context, base->type->element);
  TcValue *start = tc_build_value(builder, TC_OP_TILE_POINTER, pointer, TC_VALUES(base));
  return tc_build_value(builder, TC_OP_TILE_POINTER_CAST, tc_type_integer(builder->context, 64), TC_VALUES(start));
}

static void lower_aligned_pointer(const TcBuilder *builder, TcOp *op) {
  TcValue *source = ranked_source(op->operands.items[0]);
  if (!is_ranked(source)) return;
  tc_op_replace(op,
                TC_VALUES(tc_build_int_resize(builder, buffer_address(builder, source), tc_op_result(op)->type, true)));
}

// Whether one of the buffers has the address and a true condition. With no conditions, all are true.
static TcValue *is_among(const TcBuilder *builder, TcValue *address, TcValueList addresses, TcValueList conditions) {
  TcValue *found = tc_build_int(builder, tc_type_integer(builder->context, 1), 0);
  for (int i = 0; i < addresses.count; i++) {
    TcValue *is_same = tc_build_folded_compare(builder, TC_EQ, address, addresses.items[i]);
    if (conditions.count > 0)
      is_same = tc_build_folded(builder, TC_OP_ARITH_ANDI, NULL, TC_VALUES(is_same, conditions.items[i]));
    found = tc_build_folded(builder, TC_OP_ARITH_ORI, NULL, TC_VALUES(found, is_same));
  }
  return found;
}

static bool find_addresses(const TcBuilder *builder, TcValueList memrefs, TcValueList *addresses) {
  for (int i = 0; i < memrefs.count; i++) {
    if (!is_ranked(memrefs.items[i])) return false;
    TC_PUSH(&builder->context->arena, addresses, buffer_address(builder, memrefs.items[i]));
  }
  return true;
}

static void lower_dealloc(const TcBuilder *builder, TcOp *op) {
  use_ranked_sources(builder, op);
  TcValueList memrefs = tc_op_operands(op, "memrefs");
  TcValueList conditions = tc_op_operands(op, "conditions");
  TcValueList owned = {0};
  TcValueList retained = {0};
  if (!find_addresses(builder, memrefs, &owned) || !find_addresses(builder, tc_op_operands(op, "retained"), &retained))
    return;

  for (int i = 0; i < owned.count; i++) {
    TcValue *is_retained = is_among(builder, owned.items[i], retained, (TcValueList){0});
    TcValue *is_repeated = is_among(builder, owned.items[i], tc_values_slice(owned, 0, i), conditions);
    TcValue *is_kept = tc_build_folded(builder, TC_OP_ARITH_ORI, NULL, TC_VALUES(is_retained, is_repeated));
    TcBuilder branches[2];
    tc_nest_if(builder, tc_build_folded_compare(builder, TC_UGT, conditions.items[i], is_kept), NULL, branches);
    tc_container_free(&branches[0], memrefs.items[i]);
    for (int j = 0; j < 2; j++) tc_nest_yield(&branches[j], (TcValueList){0});
  }
  for (int i = 0; i < retained.count; i++) retained.items[i] = is_among(builder, retained.items[i], owned, conditions);
  tc_op_replace(op, retained);
}

static TcValue *element_address(const TcBuilder *builder, TcValue *memref, TcValueList indices) {
  const TcType *pointer = tc_type_pointer(builder->context, memref->type->element);
  TcValue *first = tc_build_value(builder, TC_OP_TILE_POINTER, pointer, TC_VALUES(memref));
  TcValue *offset = tc_index_offset(builder, indices, tc_container_strides(builder, memref));
  return tc_build_value(builder, TC_OP_TILE_ADDPTR, pointer, TC_VALUES(first, offset));
}

static TcValue *bits_of(const TcBuilder *builder, TcValue *value) {
  if (!value->type->format) return value;
  return tc_build_value(builder, TC_OP_ARITH_BITCAST, tc_type_integer(builder->context, value->type->width),
                        TC_VALUES(value));
}

// Other iterations of a parallel loop may update the element too, so it is exchanged only if it is as the body saw it.
static void lower_generic_atomic(const TcBuilder *builder, TcOp *op) {
  const TcType *type = tc_op_result(op)->type;
  TcValue *memref = op->operands.items[0];
  if (!tc_memref_strides(memref->type, (int64_t[TC_MAX_RANK]){0}, &(int64_t){0})) return;
  TcValue *address = element_address(builder, memref, tc_values_from(op->operands, 1));
  TcValue *zero = type->format ? tc_build_float(builder, type, 0) : tc_build_int(builder, type, 0);
  TcValue *first = tc_build_value(builder, TC_OP_TILE_COMPARE_EXCHANGE, type, TC_VALUES(address, zero, zero));
  TcOp *loop = tc_build_value(builder, TC_OP_SCF_WHILE, type, TC_VALUES(first))->op;

  TcBuilder attempt = tc_builder_in(builder, tc_region_add_block(op->context, loop->regions.items[0], TC_TYPES(type)));
  TcValue *expected = attempt.block->arguments.items[0];
  TcValue *next = tc_nest_copy_block(&attempt, tc_op_body(op, 0), TC_VALUES(expected)).items[0];
  TcValue *found = tc_build_value(&attempt, TC_OP_TILE_COMPARE_EXCHANGE, type, TC_VALUES(address, expected, next));
  TcValue *expected_bits = bits_of(&attempt, expected);
  TcValue *has_changed = tc_build_folded_compare(&attempt, TC_NE, bits_of(&attempt, found), expected_bits);
  tc_build(&attempt, TC_OP_SCF_CONDITION, &(TcOpDraft){.operands = {TC_VALUES(has_changed, found)}});

  TcBuilder again = tc_builder_in(builder, tc_region_add_block(op->context, loop->regions.items[1], TC_TYPES(type)));
  tc_nest_yield(&again, again.block->arguments);
  tc_op_replace(op, loop->results);
}

static void lower_scope(const TcBuilder *builder, TcOp *op) {
  TcArena *arena = &builder->context->arena;
  if (tc_needs_own_stack(arena, op, op)) tc_outline(arena, op, op, "scope");
  tc_op_replace_with_block(op, tc_op_body(op, 0));
}

static void lower_hint(const TcBuilder *builder, TcOp *op) {
  (void)builder;
  tc_op_replace(op, op->operands);
}

static const struct {
  TcOpId op;
  Lowering *lower;
} lowerings[] = {
    {TC_OP_BUFFERIZATION_CLONE, lower_clone},
    {TC_OP_BUFFERIZATION_DEALLOC, lower_dealloc},
    {TC_OP_MEMREF_ALLOCA_SCOPE, lower_scope},
    {TC_OP_MEMREF_CAST, lower_cast},
    {TC_OP_MEMREF_COPY, use_ranked_sources},
    {TC_OP_MEMREF_DEALLOC, use_ranked_sources},
    {TC_OP_MEMREF_DIM, use_ranked_sources},
    {TC_OP_MEMREF_DISTINCT_OBJECTS, lower_hint},
    {TC_OP_MEMREF_EXTRACT_ALIGNED_POINTER_AS_INDEX, lower_aligned_pointer},
    {TC_OP_MEMREF_GENERIC_ATOMIC_RMW, lower_generic_atomic},
    {TC_OP_MEMREF_PREFETCH, lower_hint},
    {TC_OP_MEMREF_RANK, lower_rank},
    {TC_OP_MEMREF_REALLOC, lower_realloc},
    {TC_OP_MEMREF_REINTERPRET_CAST, use_ranked_sources},
    {TC_OP_MEMREF_RESHAPE, lower_reshape},
};

static bool lower_buffer_ops(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = ops.count - 1; i >= 0; i--) {
    for (int j = 0; j < TC_COUNT(lowerings); j++) {
      if (!tc_op_is(ops.items[i], lowerings[j].op)) continue;
      TcBuilder builder = tc_builder_before(ops.items[i]);
      lowerings[j].lower(&builder, ops.items[i]);
    }
  }
  return true;
}

const TcPass tc_pass_lower_buffer_ops = {
    .name = "lower-buffer-ops",
    .summary = "Rewrites clone, realloc, reshape, conditional deallocation and the like with plain memref ops.",
    .invalidates = "no-func.call",
    .creates = "arith func memref scf tile",
    .needs_module = true,
    .run = lower_buffer_ops,
};
