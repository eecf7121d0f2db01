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
  const char *from;
  const char *to;
} renamings[] = {
    {"tt.func", "func.func"},
    {"tt.call", "func.call"},
    {"tt.return", "func.return"},
    {"tt.get_program_id", "tile.program_id"},
    {"tt.get_num_programs", "tile.num_programs"},
    {"tt.addptr", "tile.addptr"},
    {"tt.int_to_ptr", "tile.pointer_cast"},
    {"tt.ptr_to_int", "tile.pointer_cast"},
    {"tt.splat", "tile.broadcast"},
    {"tt.broadcast", "tile.broadcast"},
    {"tt.gather", "tile.take"},
    {"tt.reduce", "tile.reduce"},
    {"tt.reduce.return", "tile.yield"},
    {"tt.scan.return", "tile.yield"},
    {"tt.precise_sqrt", "math.sqrt"},
    {"tt.precise_divf", "arith.divf"},
    {"math.sin", "tile.sin"},
    {"math.cos", "tile.cos"},
};

static const TcMixed origin[TC_MAX_RANK];

static bool replace_with(TcRewriter *rewriter, TcOp *op, const char *name, TcAttrDict attributes) {
  TcOpDraft draft = {.operands = {op->operands}, .results = tc_op_draft(op).results, .attributes = attributes};
  TcOp *replacement = tc_build(&rewriter->builder, name, &draft);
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
    return replace_with(rewriter, op, renamings[i].to, tc_op_in_dialect(op, "tt") ? op->attributes : (TcAttrDict){0});
  }
  return false;
}

static bool convert_reshape(TcRewriter *rewriter, TcOp *op) {
  return replace_with(rewriter, op, "tile.reshape", (TcAttrDict){0});
}

static bool convert_transpose(TcRewriter *rewriter, TcOp *op) {
  const TcAttr *permutation = tc_attr_int_array(op->context, 64, tc_op_ints(op, "order"));
  return replace_with(rewriter, op, "tile.transpose", TC_ATTRS({"permutation", permutation}));
}

static bool convert_range(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  const TcType *type = tc_op_result(op)->type;
  TcValueList terms =
      TC_VALUES(tc_build_tile_iota(builder, type, 0), tc_build_int(builder, type, tc_op_int(op, "start", 0)));
  return replace_with_value(rewriter, op, tc_build_folded(builder, "arith.addi", NULL, terms));
}

static bool convert_unsplat(TcRewriter *rewriter, TcOp *op) {
  TcValue *lane =
      tc_build_tile_slice(&rewriter->builder, op->operands.items[0], origin, (TcIntList){0}, tc_op_result(op)->type);
  return replace_with_value(rewriter, op, lane);
}

static bool convert_bitcast(TcRewriter *rewriter, TcOp *op) {
  bool is_pointer = tc_element_type(tc_op_result(op)->type)->kind == TC_TYPE_POINTER;
  return replace_with(rewriter, op, is_pointer ? "tile.pointer_cast" : "arith.bitcast", (TcAttrDict){0});
}

static bool convert_float_format(TcRewriter *rewriter, TcOp *op) {
  bool truncates = tc_op_int(op, "rounding", TC_TT_RTNE) == TC_TT_RTZ;
  bool saturates = tc_element_type(tc_op_result(op)->type)->width <= 8;
  return replace_with(rewriter, op, "tile.convert",
                      TC_ATTRS({"toward_zero", unit_if(op, truncates)}, {"saturate", unit_if(op, saturates)}));
}

static bool convert_clamp(TcRewriter *rewriter, TcOp *op) {
  bool keeps_nan = tc_op_int(op, "propagateNan", 0) != 0;
  TcValue *raised = tc_build_value(&rewriter->builder, keeps_nan ? "arith.maximumf" : "arith.maxnumf", NULL,
                                   tc_values_slice(op->operands, 0, 2));
  TcValue *clamped = tc_build_value(&rewriter->builder, keeps_nan ? "arith.minimumf" : "arith.minnumf", NULL,
                                    TC_VALUES(raised, tc_op_operand(op, "max")));
  return replace_with_value(rewriter, op, clamped);
}

static bool convert_high_product(TcRewriter *rewriter, TcOp *op) {
  TcOp *product = tc_build(&rewriter->builder, "arith.mului_extended", &(TcOpDraft){.operands = {op->operands}});
  return replace_with_value(rewriter, op, product->results.items[1]);
}

static bool convert_dot(TcRewriter *rewriter, TcOp *op) {
  bool is_tf32 = tc_op_int(op, "inputPrecision", TC_TT_IEEE) == TC_TT_TF32 &&
                 op->operands.items[0]->type->element->format == &tc_f32;
  return replace_with(rewriter, op, "tile.dot", TC_ATTRS({"tf32", unit_if(op, is_tf32)}));
}

static bool convert_scan(TcRewriter *rewriter, TcOp *op) {
  return replace_with(rewriter, op, "tile.scan",
                      TC_ATTRS({"axis", tc_op_attr(op, "axis")}, {"reverse", unit_if(op, tc_op_flag(op, "reverse"))}));
}

// The scalar in every lane of a splat; NULL for any other value.
static TcValue *splat_scalar(const TcBuilder *builder, TcValue *value) {
  if (!tc_type_is_shaped(value->type)) return value;
  const TcAttr *constant = tc_uniform_constant(value);
  if (constant) return tc_build_splat_element(builder, constant);
  return tc_op_is(value->op, "tile.broadcast") ? splat_scalar(builder, value->op->operands.items[0]) : NULL;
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
    loaded = tc_build_value(builder, "arith.select", NULL, TC_VALUES(access.mask, loaded, other));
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
  return replace_with(rewriter, op, "tile.compare_exchange", (TcAttrDict){0});
}

static TcValue *build_all_true(const TcBuilder *builder, TcValue *lanes) {
  const TcType *flat =
      tc_type_with_shape(builder->context, lanes->type, 1, (int64_t[]){tc_type_element_count(lanes->type)});
  lanes = tc_build_folded(builder, "tile.reshape", flat, TC_VALUES(lanes));
  return tc_build_combined(builder, "tile.reduce", "arith.andi", lanes, 0);
}

static bool convert_assert(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  TcValue *condition = op->operands.items[0];
  if (!tc_type_is_bool(tc_element_type(condition->type))) {
    condition = tc_build_folded_compare(builder, TC_NE, condition, tc_build_int(builder, condition->type, 0));
  }
  if (tc_type_is_shaped(condition->type)) condition = build_all_true(builder, condition);
  TcOpDraft draft = {.operands = {TC_VALUES(condition)}, .attributes = TC_ATTRS({"msg", tc_op_attr(op, "message")})};
  tc_build(builder, "cf.assert", &draft);
  return tc_erase_op(rewriter, op);
}

// Any value will do, and zero is less of a trap than poison.
static bool convert_undefined(TcRewriter *rewriter, TcOp *op) {
  const TcType *type = tc_op_result(op)->type;
  const TcType *element = tc_element_type(type);
  if (element->format) return replace_with_value(rewriter, op, tc_build_float(&rewriter->builder, type, 0));
  if (tc_type_is_int(element)) return replace_with_value(rewriter, op, tc_build_int(&rewriter->builder, type, 0));
  return replace_with(rewriter, op, "ub.poison", (TcAttrDict){0});
}

static const TcRule rules[] = {
    TC_RULE(NULL, refuse_unread),
    TC_RULE(NULL, rename_op),
    TC_RULE("tt.expand_dims", convert_reshape),
    TC_RULE("tt.reshape", convert_reshape),
    TC_RULE("tt.trans", convert_transpose),
    TC_RULE("tt.make_range", convert_range),
    TC_RULE("tt.unsplat", convert_unsplat),
    TC_RULE("tt.bitcast", convert_bitcast),
    TC_RULE("tt.fp_to_fp", convert_float_format),
    TC_RULE("tt.clampf", convert_clamp),
    TC_RULE("tt.mulhiui", convert_high_product),
    TC_RULE("tt.dot", convert_dot),
    TC_RULE("tt.scan", convert_scan),
    TC_RULE("tt.load", convert_load),
    TC_RULE("tt.store", convert_store),
    TC_RULE("tt.atomic_rmw", convert_atomic),
    TC_RULE("tt.atomic_cas", convert_compare_exchange),
    TC_RULE("tt.assert", convert_assert),
    TC_RULE("llvm.mlir.undef", convert_undefined),
    // A tile program is one thread, which needs no barrier.
    TC_RULE("gpu.barrier", tc_erase_op),
    TC_RULE("llvm.intr.assume", tc_erase_op),
};

static bool triton_to_tile(TcPassRun *run, TcOp *module) {
  if (!tc_property_violation("no-tt", module)) return true;
  TcConversion conversion = {
      .illegal = "tt ttg ttng gpu.barrier llvm.intr.assume llvm.mlir.undef math.sin math.cos",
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
