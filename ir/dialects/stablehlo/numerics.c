// StableHLO's linear algebra, Fourier transforms and batch normalisation.
#include "ir/dialects/stablehlo/rules.h"

static bool need_square(TcHloShapes *shapes, TcDims *shape) {
  *shape = shapes->operands[0];
  int last = shape->count - 1;
  bool is_square = last >= 1 && tc_hlo_merge_size(&shape->at[last], shape->at[last - 1]);
  return tc_hlo_need(shapes, is_square, "needs square matrices") && tc_hlo_need_kind(shapes, 0, TC_HLO_INEXACT) &&
         tc_hlo_need_one_element(shapes, shapes->op->operands.count);
}

static bool infer_cholesky(TcHloShapes *shapes) {
  return need_square(shapes, &shapes->results[0]);
}

static bool infer_triangular_solve(TcHloShapes *shapes) {
  TcDims matrix;
  if (!need_square(shapes, &matrix)) return false;
  int last = matrix.count - 1;
  matrix.at[last - 1] = matrix.at[last];
  matrix.at[tc_op_flag(shapes->op, "left_side") ? last : last - 1] = TC_DYNAMIC;
  shapes->results[0] = shapes->operands[1];
  return tc_hlo_merge_shape(shapes, &shapes->results[0], &matrix) &&
         tc_hlo_need(shapes, tc_hlo_transpose(shapes->op) >= 0, "has an unknown kind of transpose");
}

static int64_t half_spectrum(int64_t length) {
  return length == 0 ? 0 : length / 2 + 1;
}

static bool infer_fft(TcHloShapes *shapes) {
  int transform = tc_hlo_transform(shapes->op);
  const TcType *from = shapes->op->operands.items[0]->type->element;
  const TcType *to = tc_op_result(shapes->op)->type->element;
  bool has_types = transform == TC_HLO_RFFT    ? to->kind == TC_TYPE_COMPLEX && to->part == from
                   : transform == TC_HLO_IRFFT ? from->kind == TC_TYPE_COMPLEX && from->part == to
                                               : transform >= 0 && from->kind == TC_TYPE_COMPLEX && from == to;
  TcDims lengths = tc_hlo_list(shapes, "fft_length");
  TcDims *result = &shapes->results[0];
  *result = shapes->operands[0];
  bool fits = lengths.count >= 1 && lengths.count <= result->count;
  for (int i = 0; fits && i < lengths.count; i++) {
    int64_t *size = &result->at[result->count - lengths.count + i];
    bool is_last = i == lengths.count - 1;
    fits = lengths.at[i] >= 0 &&
           tc_hlo_merge_size(size, is_last && transform == TC_HLO_IRFFT ? half_spectrum(lengths.at[i]) : lengths.at[i]);
    *size = is_last && transform == TC_HLO_RFFT ? half_spectrum(lengths.at[i]) : lengths.at[i];
  }
  return tc_hlo_need(shapes, has_types, "has element types that do not go with its kind of transform") &&
         tc_hlo_need(shapes, fits, "has lengths that do not fit its operand");
}

// The first operand and result are whole, as is the gradient. The rest have an element for each feature.
static bool infer_batch_norm(TcHloShapes *shapes) {
  const TcOp *op = shapes->op;
  TcDims whole = shapes->operands[0];
  int64_t axis = tc_op_int(op, "feature_index", 0);
  bool ok = tc_hlo_need_axis(shapes, axis, whole.count) && tc_hlo_need_kind(shapes, 0, TC_HLO_FLOAT) &&
            tc_hlo_need_one_element(shapes, op->operands.count) &&
            tc_hlo_need(shapes, tc_op_attr(op, "epsilon")->kind == TC_ATTR_FLOAT, "needs a float as its epsilon");
  TcDims features = tc_dims_filled(1, ok ? whole.at[axis] : 0);
  for (int i = 1; ok && i < op->operands.count; i++) {
    bool is_whole = tc_op_is(op, TC_OP_STABLEHLO_BATCH_NORM_GRAD) && i == op->operands.count - 1;
    ok = tc_hlo_merge_shape(shapes, is_whole ? &whole : &features, &shapes->operands[i]);
  }
  for (int i = 0; ok && i < op->results.count; i++) {
    shapes->results[i] = i == 0 ? whole : features;
    ok = tc_hlo_need(shapes, tc_hlo_element(op->results.items[i]->type) == tc_hlo_element(tc_op_result(op)->type),
                     "has results of different element types");
  }
  return ok;
}

static bool parse_transform(TcParser *parser, TcOpDraft *draft) {
  return tc_hlo_parse_enum(parser, draft, "fft_type", "fft_type");
}

#define BATCH_NORM .attributes = "epsilon feature_index:i64", TC_HLO_RULE(.infer = infer_batch_norm)

static const TcOpDef ops[] = {
    {"stablehlo.cholesky", .operands = "a:tensor", .results = "result:tensor", .attributes = "lower:bool?",
     .syntax = "$a {, lower = $lower} attr-dict : custom", .parse = tc_hlo_parse_types, .print = tc_hlo_print_types,
     TC_HLO_RULE(.infer = infer_cholesky),
     .summary = "The Cholesky factor, with zeros in the other triangle. NaN if the matrix is not positive definite."},
    {"stablehlo.triangular_solve", .operands = "a:tensor b:tensor", .results = "result:tensor",
     .attributes = "left_side:bool lower:bool unit_diagonal:bool transpose_a",
     TC_HLO_RULE(.infer = infer_triangular_solve), .summary = "Solves a x = b or x a = b for a triangular matrix."},
    {"stablehlo.fft", .operands = "operand:tensor", .results = "result:tensor",
     .attributes = "fft_type fft_length:ints",
     .syntax = "$operand, type = custom, length = $fft_length attr-dict : functional-type", .parse = parse_transform,
     .upgrade = tc_hlo_upgrade_lists, TC_HLO_RULE(.infer = infer_fft),
     .summary = "A Fourier transform of the last axes."},
    {"stablehlo.batch_norm_inference",
     .operands = "operand:tensor scale:tensor offset:tensor mean:tensor variance:tensor", .results = "result:tensor",
     BATCH_NORM, .summary = "Normalises each feature by a given mean and variance."},
    {"stablehlo.batch_norm_training", .operands = "operand:tensor scale:tensor offset:tensor",
     .results = "output:tensor batch_mean:tensor batch_var:tensor", BATCH_NORM,
     .summary = "Normalises each feature by its own mean and variance."},
    {"stablehlo.batch_norm_grad",
     .operands = "operand:tensor scale:tensor mean:tensor variance:tensor grad_output:tensor",
     .results = "grad_operand:tensor grad_scale:tensor grad_offset:tensor", BATCH_NORM,
     .summary = "The gradients of that."},
};

const TcDialect tc_dialect_stablehlo_numerics = {"stablehlo", .ops = ops, .op_count = TC_COUNT(ops)};
