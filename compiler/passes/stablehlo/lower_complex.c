// Splits each complex value into its real and imaginary parts, and each tensor of them into two tensors.
//
//   %z = complex.add %x, %y    =>    %z_re = arith.addf %x_re, %y_re
//                                    %z_im = arith.addf %x_im, %y_im
//
// A public function takes and gives one tensor instead, with the two parts along one more axis.

#include "compiler/build/containers.h"
#include "compiler/build/fold.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/split_values.h"
#include "compiler/build/symbols.h"
#include "compiler/passes/stablehlo/complex_formulas.h"
#include "compiler/passes/stablehlo/lowering.h"
#include "compiler/passes/tensor/generic.h"

static bool is_complex(const TcType *type) {
  return tc_type_is_complex(tc_element_type(type)) &&
         (!type->element || (type->kind == TC_TYPE_TENSOR && type->rank >= 0 && type->rank < TC_MAX_RANK));
}

static TcTypeList part_types(TcContext *context, const TcType *type) {
  TcTypeList types = {0};
  for (int i = 0; i < 2 && is_complex(type); i++)
    TC_PUSH(&context->arena, &types, tc_type_with_element(context, type, tc_element_type(type)->part));
  return types;
}

static const TcType *paired_type(const TcOp *op, const TcType *type) {
  TcDims shape = tc_dims_of(type);
  tc_dims_add(&shape, 2);
  return tc_hlo_tensor_type(op->context, &shape, tc_element_type(type)->part);
}

static TcValue *take_part(const TcBuilder *builder, TcValue *pairs, const TcType *type, int part) {
  TcValue *index = tc_build_index(builder, part);
  if (!type->element) return tc_container_read(builder, pairs, TC_VALUES(index));
  TcGenerator each = tc_hlo_generate(builder, type, tc_values_slice(tc_container_sizes(builder, pairs), 0, type->rank));
  TC_PUSH(&builder->context->arena, &each.indices, index);
  return tc_hlo_yield(&each.inside, tc_container_read(&each.inside, pairs, each.indices));
}

static void receive_pairs(TcSplitter *splitter, TcOp *function) {
  TcBlock *body = tc_op_body(function, 0);
  TcBuilder builder = {function->context, body, body->first, function->origin};
  TcValueList arguments = body->arguments;
  body->arguments = (TcValueList){0};
  for (int i = 0; i < arguments.count; i++) {
    TcValue *old = arguments.items[i];
    TcTypeList types = part_types(function->context, old->type);
    TcValue *given =
        tc_block_add_argument(function->context, body, types.count > 0 ? paired_type(function, old->type) : old->type);
    TcValue *parts[2];
    for (int part = 0; part < types.count; part++) parts[part] = take_part(&builder, given, types.items[part], part);
    if (types.count > 0) {
      tc_define_parts(splitter, old, (TcValueList){parts, 2, 0});
    } else {
      tc_value_replace_uses(old, given);
    }
  }
  tc_retype_signature(function, is_complex, paired_type);
}

static void return_pairs(TcSplitter *splitter, TcOp *op) {
  TcBuilder builder = tc_builder_before(op);
  for (int i = 0; i < op->operands.count; i++) {
    TcValueList parts = tc_parts_of(splitter, op->operands.items[i]);
    if (parts.count == 0) continue;
    const TcType *type = paired_type(op, op->operands.items[i]->type);
    TcValueList sizes = tc_container_sizes(&builder, parts.items[0]);
    TC_PUSH(&op->context->arena, &sizes, tc_build_index(&builder, 2));
    TcGenerator each = tc_hlo_generate(&builder, type, sizes);
    TcValue *both[2];
    for (int part = 0; part < 2; part++)
      both[part] =
          parts.items[part]->type->element
              ? tc_container_read(&each.inside, parts.items[part], tc_values_slice(each.indices, 0, type->rank - 1))
              : parts.items[part];
    TcValue *is_real = tc_build_comparison(&each.inside, TC_OP_ARITH_CMPI, "eq", each.indices.items[type->rank - 1],
                                           tc_build_index(&each.inside, 0));
    tc_op_set_operand(op, i,
                      tc_hlo_yield(&each.inside, TC_EMIT(&each.inside, TC_OP_ARITH_SELECT, is_real, both[0], both[1])));
  }
}

// Hands the users of values to the next ones of a flat list.
static void define_all(TcSplitter *splitter, TcValueList values, TcValueList flat) {
  for (int i = 0, next = 0; i < values.count; i++) {
    bool is_split = is_complex(values.items[i]->type);
    if (is_split) tc_define_parts(splitter, values.items[i], tc_values_slice(flat, next, 2));
    if (!is_split) tc_value_replace_uses(values.items[i], flat.items[next]);
    next += 1 + is_split;
  }
}

static void split_structured(TcSplitter *splitter, TcOp *op) {
  TcArena *arena = splitter->run->scratch;
  TcStructured old = tc_structured(&op->context->arena, op);
  TcStructured nest = old;
  TcAffineMap *maps = TC_NEW_ARRAY(arena, TcAffineMap, 2 * op->operands.count);
  nest.inputs = nest.outputs = (TcValueList){0};
  nest.maps = maps;
  for (int i = 0; i < op->operands.count; i++) {
    TcValueList parts = tc_parts_of(splitter, op->operands.items[i]);
    if (parts.count == 0) parts = tc_values_slice(op->operands, i, 1);
    for (int part = 0; part < parts.count; part++) {
      *maps++ = old.maps[i];
      TC_PUSH(arena, i < old.inputs.count ? &nest.inputs : &nest.outputs, parts.items[part]);
    }
  }
  TcBuilder builder = tc_builder_before(op);
  TcBuilder inside;
  TcOp *generic = tc_generic_build(&builder, &nest, &inside);
  define_all(splitter, old.body->arguments, inside.block->arguments);
  TC_EACH_OP_SAFELY (inner, old.body) tc_op_move(inner, inside.block, NULL);
  define_all(splitter, op->results, generic->results);
}

static void split_constant(TcSplitter *splitter, TcOp *op) {
  TcBuilder builder = tc_builder_before(op);
  const TcAttr *value = tc_op_attr(op, "value");
  const TcType *type = part_types(op->context, tc_op_result(op)->type).items[0];
  TcValue *parts[2];
  for (int part = 0; part < 2; part++) {
    TcIntList bits = {0};
    int64_t count = value->kind != TC_ATTR_DENSE ? 0 : value->dense.is_splat ? 1 : tc_type_element_count(type);
    for (int64_t i = 0; i < count; i++) TC_PUSH(splitter->run->scratch, &bits, tc_attr_bits(value, 2 * i + part));
    parts[part] = tc_build_constant(&builder, value->kind == TC_ATTR_DENSE ? tc_attr_dense(op->context, type, bits)
                                                                           : value->elements.items[part]);
  }
  tc_define_parts(splitter, tc_op_result(op), (TcValueList){parts, 2, 0});
}

// An op that only moves elements does so for each part. One that asks about a shape asks the real part.
static void repeat_for_parts(TcSplitter *splitter, TcOp *op) {
  TcBuilder builder = tc_builder_before(op);
  TcTypeList types = part_types(op->context, tc_op_result(op)->type);
  TcValueList results = {0};
  for (int part = 0; part == 0 || part < types.count; part++) {
    TcOpDraft draft = tc_op_draft(op);
    for (int group = 0; group < op->info->operands.count; group++) {
      TcValueList operands = draft.operands[group];
      draft.operands[group] = (TcValueList){0};
      for (int i = 0; i < operands.count; i++) {
        TcValueList parts = tc_parts_of(splitter, operands.items[i]);
        TC_PUSH(splitter->run->scratch, &draft.operands[group],
                parts.count > 0 ? parts.items[part] : operands.items[i]);
      }
    }
    if (types.count > 0) draft.results = (TcTypeList){types.items, 1, 0};
    TC_PUSH(splitter->run->scratch, &results, tc_op_result(tc_build(&builder, tc_op_id(op), &draft)));
  }
  define_all(splitter, op->results, results);
}

static bool split_arithmetic(TcSplitter *splitter, TcOp *op) {
  TcParts operands[2] = {0};
  for (int i = 0; i < op->operands.count; i++) {
    TcValueList parts = tc_parts_of(splitter, op->operands.items[i]);
    operands[i] = parts.count > 0 ? (TcParts){parts.items[0], parts.items[1]} : (TcParts){op->operands.items[i], NULL};
  }
  TcBuilder builder = tc_builder_before(op);
  TcParts result = tc_build_complex_formula(&builder, tc_op_id(op), operands[0], operands[1]);
  if (result.real) define_all(splitter, op->results, TC_VALUES(result.real, result.imaginary));
  return result.real != NULL;
}

static bool keeps_pairs(const TcOp *op) {
  return tc_op_is(op, TC_OP_FUNC_FUNC) && !op->unread_text && !tc_symbol_is_private(op) && tc_op_body(op, 0);
}

static bool only_hands_on(const TcOp *op) {
  if (tc_op_is(op, TC_OP_FUNC_CALL)) return !keeps_pairs(tc_callee_of(op));
  return tc_op_is(op, TC_OP_SCF_FOR) || tc_op_is(op, TC_OP_SCF_WHILE) || tc_op_is(op, TC_OP_SCF_IF) ||
         tc_op_is(op, TC_OP_SCF_CONDITION) || tc_op_is(op, TC_OP_SCF_EXECUTE_REGION) ||
         tc_op_has_trait(op, TC_FUNCTION | TC_RETURN) || tc_op_is(op, TC_OP_SCF_YIELD) ||
         tc_op_is(op, TC_OP_LINALG_YIELD);
}

static bool only_moves(const TcOp *op) {
  bool is_move = (tc_op_in_dialect(op, TC_DIALECT_TENSOR) && !tc_op_is(op, TC_OP_TENSOR_BITCAST)) ||
                 tc_op_is(op, TC_OP_ARITH_SELECT) || tc_op_is(op, TC_OP_UB_POISON);
  return is_move && op->results.count == 1 && op->regions.count == 0;
}

static bool split_op(TcSplitter *splitter, TcOp *op) {
  bool has_pairs = tc_splits_any(splitter, op->operands) || tc_splits_any(splitter, op->results);
  const TcAttr *value = tc_op_attr(op, "value");
  if (keeps_pairs(op)) {
    if (tc_splits_any(splitter, tc_op_body(op, 0)->arguments)) receive_pairs(splitter, op);
    tc_retype_signature(op, is_complex, paired_type);
  } else if (tc_op_has_trait(op, TC_RETURN) && keeps_pairs(tc_op_parent(op))) {
    return_pairs(splitter, op);
  } else if (tc_op_is(op, TC_OP_FUNC_FUNC) || (has_pairs && only_hands_on(op))) {
    tc_split_through(splitter, op);
  } else if (has_pairs) {
    if (tc_op_is(op, TC_OP_COMPLEX_CONSTANT) || (tc_op_is(op, TC_OP_ARITH_CONSTANT) && value->dense.bytes)) {
      split_constant(splitter, op);
    } else if (tc_is_structured(op)) {
      split_structured(splitter, op);
    } else if (only_moves(op)) {
      repeat_for_parts(splitter, op);
    } else if (!tc_op_in_dialect(op, TC_DIALECT_COMPLEX) || !split_arithmetic(splitter, op)) {
      return tc_op_unsupported(op, splitter->run->error, "cannot be compiled on complex numbers");
    }
    tc_op_erase(op);
  }
  return true;
}

static bool lower_complex(TcPassRun *run, TcOp *module) {
  TcSplitter splitter = {run, part_types, .parts = {0}};
  TcOpList ops = tc_op_collect(run->scratch, module);
  bool ok = true;
  for (int i = 0; ok && i < ops.count; i++) ok = split_op(&splitter, ops.items[i]);
  tc_map_free(&splitter.parts);
  return ok;
}

const TcPass tc_pass_lower_complex = {
    .name = "lower-complex",
    .summary = "Splits complex numbers, and tensors of them, into their real and imaginary parts.",
    .produces = "no-complex",
    .invalidates = "linalg-on-buffers",
    .creates = "arith linalg math tensor tile",
    .needs_module = true,
    .run = lower_complex,
};
