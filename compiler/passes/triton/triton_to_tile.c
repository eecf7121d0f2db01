// Converts Triton's ops to the tile dialect. Every access through a tensor of pointers becomes a gather or a scatter,
// which structure-accesses then improves where it can.
//
//   %p = tt.addptr %x, %i              %p = tile.addptr %x, %i
//   %t = tt.load %p, %m, %zeros   =>   %t = tile.gather %p mask %m fill %zero
#include "compiler/build/combiners.h"
#include "compiler/build/fold.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/tile_properties.h"
#include "compiler/build/tiles.h"
#include "compiler/conversion.h"
#include "compiler/property.h"
#include "ir/dialects/triton/triton.h"

// Ops that keep their operands, results, regions and attributes.
static const struct {
  TcOpId from;
  TcOpId to;
} renamings[] = {
    {TC_OP_TT_FUNC, TC_OP_FUNC_FUNC},
    {TC_OP_TT_CALL, TC_OP_FUNC_CALL},
    {TC_OP_TT_RETURN, TC_OP_FUNC_RETURN},
    {TC_OP_TT_GET_PROGRAM_ID, TC_OP_TILE_PROGRAM_ID},
    {TC_OP_TT_GET_NUM_PROGRAMS, TC_OP_TILE_NUM_PROGRAMS},
    {TC_OP_TT_ADDPTR, TC_OP_TILE_ADDPTR},
    {TC_OP_TT_INT_TO_PTR, TC_OP_TILE_POINTER_CAST},
    {TC_OP_TT_PTR_TO_INT, TC_OP_TILE_POINTER_CAST},
    {TC_OP_TT_SPLAT, TC_OP_TILE_BROADCAST},
    {TC_OP_TT_BROADCAST, TC_OP_TILE_BROADCAST},
    {TC_OP_TT_GATHER, TC_OP_TILE_TAKE},
    {TC_OP_TT_REDUCE, TC_OP_TILE_REDUCE},
    {TC_OP_TT_REDUCE_RETURN, TC_OP_TILE_YIELD},
    {TC_OP_TT_SCAN_RETURN, TC_OP_TILE_YIELD},
    {TC_OP_TT_PRECISE_SQRT, TC_OP_MATH_SQRT},
    {TC_OP_TT_PRECISE_DIVF, TC_OP_ARITH_DIVF},
    {TC_OP_TT_APPROX_DIVF, TC_OP_ARITH_DIVF},
    {TC_OP_MATH_SIN, TC_OP_TILE_SIN},
    {TC_OP_MATH_COS, TC_OP_TILE_COS},
};

static const TcMixed origin[TC_MAX_RANK];

static bool replace_with(TcRewriter *rewriter, TcOp *op, TcOpId id, TcAttrDict attributes) {
  TcOpDraft draft = {.operands = {op->operands}, .results = tc_op_draft(op).results, .attributes = attributes};
  TcOp *replacement = tc_build(&rewriter->builder, id, &draft);
  tc_op_take_regions(replacement, op);
  return tc_replace_op(rewriter, op, replacement->results);
}

static bool replace_with_value(TcRewriter *rewriter, TcOp *op, TcValue *value) {
  return tc_replace_op(rewriter, op, TC_VALUES(value));
}

static const TcAttr *unit_if(const TcOp *op, bool is_set) {
  return is_set ? tc_attr_unit(op->context) : NULL;
}

static bool refuse_unread(TcRewriter *rewriter, TcOp *op) {
  if (!op->unread_text) return false;
  *rewriter->run->error = *op->unread_reason;
  rewriter->run->error->kind = TC_ERROR_UNSUPPORTED;
  return false;
}

static bool rename_op(TcRewriter *rewriter, TcOp *op) {
  for (int i = 0; i < TC_COUNT(renamings); i++) {
    if (!tc_op_is(op, renamings[i].from)) continue;
    return replace_with(rewriter, op, renamings[i].to,
                        tc_op_in_dialect(op, TC_DIALECT_TT) ? op->attributes : (TcAttrDict){0});
  }
  return false;
}

static bool convert_reshape(TcRewriter *rewriter, TcOp *op) {
  return replace_with(rewriter, op, TC_OP_TILE_RESHAPE, (TcAttrDict){0});
}

static bool convert_transpose(TcRewriter *rewriter, TcOp *op) {
  const TcAttr *permutation = tc_attr_int_array(op->context, 64, tc_op_ints(op, "order"));
  return replace_with(rewriter, op, TC_OP_TILE_TRANSPOSE, TC_ATTRS({"permutation", permutation}));
}

static bool convert_range(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  const TcType *type = tc_op_result(op)->type;
  TcValueList terms =
      TC_VALUES(tc_build_tile_iota(builder, type, 0), tc_build_int(builder, type, tc_op_int(op, "start", 0)));
  return replace_with_value(rewriter, op, tc_build_folded(builder, TC_OP_ARITH_ADDI, NULL, terms));
}

static bool convert_unsplat(TcRewriter *rewriter, TcOp *op) {
  TcValue *lane =
      tc_build_tile_slice(&rewriter->builder, op->operands.items[0], origin, (TcIntList){0}, tc_op_result(op)->type);
  return replace_with_value(rewriter, op, lane);
}

static bool convert_bitcast(TcRewriter *rewriter, TcOp *op) {
  bool is_pointer = tc_element_type(tc_op_result(op)->type)->kind == TC_TYPE_POINTER;
  return replace_with(rewriter, op, is_pointer ? TC_OP_TILE_POINTER_CAST : TC_OP_ARITH_BITCAST, (TcAttrDict){0});
}

static bool convert_float_format(TcRewriter *rewriter, TcOp *op) {
  bool truncates = tc_op_int(op, "rounding", TC_TT_RTNE) == TC_TT_RTZ;
  bool saturates = tc_element_type(tc_op_result(op)->type)->width <= 8;
  return replace_with(rewriter, op, TC_OP_TILE_CONVERT,
                      TC_ATTRS({"toward_zero", unit_if(op, truncates)}, {"saturate", unit_if(op, saturates)}));
}

static bool convert_clamp(TcRewriter *rewriter, TcOp *op) {
  bool keeps_nan = tc_op_int(op, "propagateNan", 0) != 0;
  TcValue *raised = tc_build_value(&rewriter->builder, keeps_nan ? TC_OP_ARITH_MAXIMUMF : TC_OP_ARITH_MAXNUMF, NULL,
                                   tc_values_slice(op->operands, 0, 2));
  TcValue *clamped = tc_build_value(&rewriter->builder, keeps_nan ? TC_OP_ARITH_MINIMUMF : TC_OP_ARITH_MINNUMF, NULL,
                                    TC_VALUES(raised, tc_op_operand(op, "max")));
  return replace_with_value(rewriter, op, clamped);
}

static bool convert_high_product(TcRewriter *rewriter, TcOp *op) {
  TcOp *product = tc_build(&rewriter->builder, TC_OP_ARITH_MULUI_EXTENDED, &(TcOpDraft){.operands = {op->operands}});
  return replace_with_value(rewriter, op, product->results.items[1]);
}

static bool convert_dot(TcRewriter *rewriter, TcOp *op) {
  bool is_tf32 = tc_op_int(op, "inputPrecision", TC_TT_IEEE) == TC_TT_TF32 &&
                 op->operands.items[0]->type->element->format == &tc_f32;
  return replace_with(rewriter, op, TC_OP_TILE_DOT, TC_ATTRS({"tf32", unit_if(op, is_tf32)}));
}

static bool convert_scan(TcRewriter *rewriter, TcOp *op) {
  return replace_with(rewriter, op, TC_OP_TILE_SCAN,
                      TC_ATTRS({"axis", tc_op_attr(op, "axis")}, {"reverse", unit_if(op, tc_op_flag(op, "reverse"))}));
}

// The scalar in every lane of a splat; NULL for any other value.
static TcValue *splat_scalar(const TcBuilder *builder, TcValue *value) {
  if (!tc_type_is_shaped(value->type)) return value;
  const TcAttr *constant = tc_uniform_constant(value);
  if (constant) return tc_build_splat_element(builder, constant);
  return tc_op_is(value->op, TC_OP_TILE_BROADCAST) ? splat_scalar(builder, value->op->operands.items[0]) : NULL;
}

static bool convert_load(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  TcTileAccess access = {
      .base = tc_op_operand(op, "ptr"), .mask = tc_op_operand(op, "mask"), .is_volatile = tc_op_flag(op, "isVolatile")};
  TcValue *other = access.mask ? tc_op_operand(op, "other") : NULL;
  access.fill = other ? splat_scalar(builder, other) : NULL;
  // A lone integer may end up in an extent or a branch, which would observe it if it were unspecified.
  const TcType *type = tc_op_result(op)->type;
  if (access.mask && !other && tc_type_element_count(type) == 1 && tc_type_is_int(tc_element_type(type))) {
    access.fill = tc_build_int(builder, tc_element_type(type), 0);
  }
  TcValue *loaded = tc_build_tile_read(builder, &access, type);
  if (other && !access.fill)
    loaded = tc_build_value(builder, TC_OP_ARITH_SELECT, NULL, TC_VALUES(access.mask, loaded, other));
  return replace_with_value(rewriter, op, loaded);
}

static bool convert_store(TcRewriter *rewriter, TcOp *op) {
  TcTileAccess access = {.base = tc_op_operand(op, "ptr"), .mask = tc_op_operand(op, "mask")};
  tc_build_tile_write(&rewriter->builder, &access, tc_op_operand(op, "value"));
  return tc_erase_op(rewriter, op);
}

static bool convert_atomic(TcRewriter *rewriter, TcOp *op) {
  static const char *const kinds[] = {
      [TC_TT_ATOMIC_AND] = "andi",      [TC_TT_ATOMIC_OR] = "ori",     [TC_TT_ATOMIC_XOR] = "xori",
      [TC_TT_ATOMIC_ADD] = "addi",      [TC_TT_ATOMIC_FADD] = "addf",  [TC_TT_ATOMIC_MAX] = "maxsi",
      [TC_TT_ATOMIC_MIN] = "minsi",     [TC_TT_ATOMIC_UMAX] = "maxui", [TC_TT_ATOMIC_UMIN] = "minui",
      [TC_TT_ATOMIC_EXCH] = "exchange",
  };
  TcValue *value = tc_op_operand(op, "val");
  int64_t number = tc_op_int(op, "atomic_rmw_op", 0);
  const char *kind = kinds[number];
  if (tc_element_type(value->type)->format && number == TC_TT_ATOMIC_MAX) kind = "maxnumf";
  if (tc_element_type(value->type)->format && number == TC_TT_ATOMIC_MIN) kind = "minnumf";
  TcValue *old =
      tc_build_tile_atomic(&rewriter->builder, kind, tc_op_operand(op, "ptr"), value, tc_op_operand(op, "mask"));
  return replace_with_value(rewriter, op, old);
}

static bool convert_compare_exchange(TcRewriter *rewriter, TcOp *op) {
  return replace_with(rewriter, op, TC_OP_TILE_COMPARE_EXCHANGE, (TcAttrDict){0});
}

static TcValue *build_all_true(const TcBuilder *builder, TcValue *lanes) {
  const TcType *flat =
      tc_type_with_shape(builder->context, lanes->type, 1, (int64_t[]){tc_type_element_count(lanes->type)});
  lanes = tc_build_folded(builder, TC_OP_TILE_RESHAPE, flat, TC_VALUES(lanes));
  return tc_build_combined(builder, TC_OP_TILE_REDUCE, TC_OP_ARITH_ANDI, lanes, 0);
}

static bool convert_assert(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  TcValue *condition = op->operands.items[0];
  if (!tc_type_is_bool(tc_element_type(condition->type))) {
    condition = tc_build_folded_compare(builder, TC_NE, condition, tc_build_int(builder, condition->type, 0));
  }
  if (tc_type_is_shaped(condition->type)) condition = build_all_true(builder, condition);
  TcOpDraft draft = {.operands = {TC_VALUES(condition)}, .attributes = TC_ATTRS({"msg", tc_op_attr(op, "message")})};
  tc_build(builder, TC_OP_CF_ASSERT, &draft);
  return tc_erase_op(rewriter, op);
}

// Any value will do, and zero is less of a trap than poison.
static bool convert_undefined(TcRewriter *rewriter, TcOp *op) {
  const TcType *type = tc_op_result(op)->type;
  const TcType *element = tc_element_type(type);
  if (element->format) return replace_with_value(rewriter, op, tc_build_float(&rewriter->builder, type, 0));
  if (tc_type_is_int(element)) return replace_with_value(rewriter, op, tc_build_int(&rewriter->builder, type, 0));
  return replace_with(rewriter, op, TC_OP_UB_POISON, (TcAttrDict){0});
}

static const TcRule rules[] = {
    TC_RULE(TC_ANY_OP, refuse_unread),
    TC_RULE(TC_ANY_OP, rename_op),
    TC_RULE(TC_OP_TT_EXPAND_DIMS, convert_reshape),
    TC_RULE(TC_OP_TT_RESHAPE, convert_reshape),
    TC_RULE(TC_OP_TT_TRANS, convert_transpose),
    TC_RULE(TC_OP_TT_MAKE_RANGE, convert_range),
    TC_RULE(TC_OP_TT_UNSPLAT, convert_unsplat),
    TC_RULE(TC_OP_TT_BITCAST, convert_bitcast),
    TC_RULE(TC_OP_TT_FP_TO_FP, convert_float_format),
    TC_RULE(TC_OP_TT_CLAMPF, convert_clamp),
    TC_RULE(TC_OP_TT_MULHIUI, convert_high_product),
    TC_RULE(TC_OP_TT_DOT, convert_dot),
    TC_RULE(TC_OP_TT_SCAN, convert_scan),
    TC_RULE(TC_OP_TT_LOAD, convert_load),
    TC_RULE(TC_OP_TT_STORE, convert_store),
    TC_RULE(TC_OP_TT_ATOMIC_RMW, convert_atomic),
    TC_RULE(TC_OP_TT_ATOMIC_CAS, convert_compare_exchange),
    TC_RULE(TC_OP_TT_ASSERT, convert_assert),
    TC_RULE(TC_OP_LLVM_MLIR_UNDEF, convert_undefined),
    // A tile program is one thread, which needs no barrier.
    TC_RULE(TC_OP_GPU_BARRIER, tc_erase_op),
    TC_RULE(TC_OP_TTG_BARRIER, tc_erase_op),
    // Grids run one after another.
    TC_RULE(TC_OP_TT_GRID_DEPENDENCY_WAIT, tc_erase_op),
    TC_RULE(TC_OP_TT_GRID_DEPENDENCY_LAUNCH_DEPENDENTS, tc_erase_op),
    TC_RULE(TC_OP_LLVM_INTR_ASSUME, tc_erase_op),
};

// Triton's division is undefined only if its result is used, and ours at once. So a divisor of 0 becomes 1.
static void guard_division(TcOp *op) {
  bool is_signed = tc_op_is(op, TC_OP_ARITH_DIVSI) || tc_op_is(op, TC_OP_ARITH_REMSI);
  if (!is_signed && !tc_op_is(op, TC_OP_ARITH_DIVUI) && !tc_op_is(op, TC_OP_ARITH_REMUI)) return;
  TcValue *divisor = op->operands.items[1];
  int64_t constant = 0;
  if (tc_value_is_int_constant(divisor, &constant) && constant != 0) return;
  // A splat stays one, which the analysis of addresses relies on.
  TcOp *splat = tc_op_is(divisor->op, TC_OP_TT_SPLAT) ? divisor->op : NULL;
  if (splat) divisor = splat->operands.items[0];
  TcBuilder builder = tc_builder_before(op);
  TcValue *is_zero = tc_build_folded_compare(&builder, TC_EQ, divisor, tc_build_int(&builder, divisor->type, 0));
  TcValueList choice = TC_VALUES(is_zero, tc_build_int(&builder, divisor->type, 1), divisor);
  divisor = tc_build_value(&builder, TC_OP_ARITH_SELECT, NULL, choice);
  if (splat) divisor = tc_build_value(&builder, TC_OP_TT_SPLAT, tc_op_result(splat)->type, TC_VALUES(divisor));
  tc_op_set_operand(op, 1, divisor);
}

static bool triton_to_tile(TcPassRun *run, TcOp *module) {
  if (!tc_property_violation("no-tt", module)) return true;
  TcOpList ops = tc_op_collect(run->scratch, module);
  for (int i = 0; i < ops.count; i++) guard_division(ops.items[i]);
  TcConversion conversion = {
      .illegal_dialects = TC_DIALECTS(TC_DIALECT_TT, TC_DIALECT_TTG, TC_DIALECT_TTNG),
      .illegal_ops =
          TC_OP_IDS(TC_OP_GPU_BARRIER, TC_OP_LLVM_INTR_ASSUME, TC_OP_LLVM_MLIR_UNDEF, TC_OP_MATH_SIN, TC_OP_MATH_COS),
      .rules = rules,
      .rule_count = TC_COUNT(rules),
  };
  return tc_convert(run, module, &conversion);
}

const TcPass tc_pass_triton_to_tile = {
    .name = "triton-to-tile",
    .summary = "Converts Triton's ops to the tile dialect, with a gather or a scatter for each access.",
    .needs = "plain-pointers no-tt.extern_elementwise no-tt.cat no-tt.join no-tt.split no-tt.histogram "
             "no-tt.map_elementwise no-tt.dot_scaled no-tt.print",
    .produces = "no-tt",
    .invalidates = TC_LOWERED_TILE_PROPERTIES,
    .creates = "tile func arith math cf ub",
    .needs_module = true,
    .run = triton_to_tile,
};
