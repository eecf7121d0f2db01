// StableHLO's deprecated einsum ops.
#include <ctype.h>

#include "ir/dialects/stablehlo/rules.h"

// Reads the labels of a tensor's axes, and moves past them. Those that "..." stands for count down to -1.
static TcDims read_labels(const char **text, int rank) {
  size_t length = strcspn(*text, ",-");
  int letters = 0;
  for (size_t i = 0; i < length; i++) letters += isalpha((unsigned char)(*text)[i]) != 0;
  TcDims labels = {0};
  for (const char *end = *text + length; *text < end; ++*text) {
    if (tc_starts_with(*text, "...")) {
      for (int label = letters - rank; label < 0; label++) tc_dims_add(&labels, label);
      *text += 2;
    } else if (isalpha((unsigned char)**text)) {
      tc_dims_add(&labels, **text);
    } else if (**text != ' ') {
      return (TcDims){.count = -1};
    }
  }
  return labels;
}

bool tc_hlo_einsum(const TcOp *op, TcHloEinsum *einsum) {
  const char *text = tc_op_string(op, "einsum_config");
  TcDims labels[2] = {0};
  for (int side = 0; side < op->operands.count; side++) {
    int rank = op->operands.items[side]->type->rank;
    const char *separator = side + 1 < op->operands.count ? "," : "->";
    labels[side] = read_labels(&text, rank);
    if (labels[side].count != rank || !tc_starts_with(text, separator)) return false;
    text += strlen(separator);
  }
  TcDims loops = read_labels(&text, tc_op_result(op)->type->rank);
  if (*text || loops.count != tc_op_result(op)->type->rank) return false;
  *einsum = (TcHloEinsum){0};
  for (int side = 0; side < op->operands.count; side++) {
    for (int axis = 0; axis < labels[side].count; axis++) {
      if (tc_dims_find(&loops, labels[side].at[axis]) < 0) tc_dims_add(&loops, labels[side].at[axis]);
      tc_dims_add(&einsum->loops[side], tc_dims_find(&loops, labels[side].at[axis]));
    }
  }
  einsum->loop_count = loops.count;
  for (int loop = 0; loop < loops.count; loop++) {
    if (tc_dims_find(&einsum->loops[0], loop) < 0 && tc_dims_find(&einsum->loops[1], loop) < 0) return false;
  }
  return loops.count >= 0;
}

static bool infer_einsum(TcHloShapes *shapes) {
  TcHloEinsum einsum;
  if (!tc_hlo_einsum(shapes->op, &einsum))
    return tc_hlo_need(shapes, false, "needs a config that labels the axes of its operands and its result");
  TcDims sizes = tc_dims_filled(einsum.loop_count, TC_DYNAMIC);
  bool agree = true;
  for (int side = 0; side < shapes->op->operands.count; side++) {
    if (!tc_hlo_need_kind(shapes, side, TC_HLO_ANY)) return false;
    for (int axis = 0; axis < einsum.loops[side].count; axis++)
      agree &= tc_hlo_merge_size(&sizes.at[einsum.loops[side].at[axis]], shapes->operands[side].at[axis]);
  }
  sizes.count = shapes->results[0].count;
  shapes->results[0] = sizes;
  return tc_hlo_need(shapes, agree, "gives one label to axes whose sizes do not agree");
}

#define EINSUM(operand_syntax)                                                                                         \
  .results = "result:tensor", .attributes = "einsum_config:string",                                                    \
  .syntax = operand_syntax ", config = $einsum_config attr-dict : functional-type", TC_HLO_RULE(.infer = infer_einsum)

static const TcOpDef ops[] = {
    {"stablehlo.einsum", .operands = "lhs:tensor rhs:tensor", EINSUM("$lhs, $rhs"), .traits = TC_CONTRACTION,
     .summary = "Sums products over the labels that its result lacks."},
    {"stablehlo.unary_einsum", .operands = "operand:tensor", EINSUM("$operand"),
     .summary = "The same, with 1 as the second factor."},
};

const TcDialect tc_dialect_stablehlo_einsum = {"stablehlo", .ops = ops, .op_count = TC_COUNT(ops)};
