// TOSA: the integer and floating-point profiles, and control flow. What is an optional operand here and also an
// attribute was that attribute before TOSA 1.0.
#include "ir/dialects/tosa/tosa.h"

#include "ir/dialects/control/control.h"
#include "ir/dialects/control/function.h"
#include "ir/verify.h"

static const TcType *element_of(TcValueList values) {
  return tc_element_type(values.items[0]->type);
}

bool tc_tosa_input_is_unsigned(const TcOp *op) {
  return element_of(op->operands)->signedness == 'u' || tc_op_flag(op, "input_unsigned");
}

bool tc_tosa_output_is_unsigned(const TcOp *op) {
  return element_of(op->results)->signedness == 'u' || tc_op_flag(op, "output_unsigned");
}

const TcType *tc_tosa_accumulator(const TcOp *op) {
  const TcAttr *given = tc_op_attr(op, "acc_type");
  const TcType *result = element_of(op->results);
  if (given) return given->type;
  if (tc_op_is(op, TC_OP_TOSA_AVG_POOL2D) && !result->format) return tc_type_integer(op->context, 32);
  bool is_sum = tc_op_is(op, TC_OP_TOSA_REDUCE_SUM) || tc_tosa_op(op)->form == TC_TOSA_MATMUL;
  return is_sum && result->format == &tc_bf16 ? tc_type_float(op->context, &tc_f32) : result;
}

static bool verify_values(const TcOp *op, TcValueList values, TcError *error) {
  for (int i = 0; i < values.count; i++) {
    const TcType *type = values.items[i]->type;
    if (tc_type_is_named(type, "tosa.shape")) continue;
    if (type->kind != TC_TYPE_TENSOR) return tc_op_error(op, error, "needs tensors, not %s", type->spelling);
    if (type->element->signedness == 'u' && !tc_tosa_op(op)->takes_unsigned)
      return tc_op_unsupported(op, error, "is not supported on %s", type->element->spelling);
  }
  return true;
}

static bool verify_op(const TcOp *op, TcError *error) {
  if (op->operands.count == 0) return tc_op_error(op, error, "needs an operand");
  if (!verify_values(op, op->operands, error) || !verify_values(op, op->results, error)) return false;
  TcArena arena = {0};
  const TcTosaOperand *operands = tc_tosa_static_operands(&arena, op);
  bool ok = !operands || tc_tosa_infer(op, operands, &(TcTosaShape){0}, error);
  tc_arena_free(&arena);
  return ok;
}

// For an op whose result may be wider than its operands.
static bool verify_widening(const TcOp *op, TcError *error) {
  const TcType *sum = tc_tosa_accumulator(op);
  bool is_float = element_of(op->results)->format != NULL;
  bool ok = is_float ? sum->format != NULL : tc_type_is_int(sum) && sum->width <= 64;
  for (int i = 0; i < op->operands.count; i++) {
    const TcType *type = op->operands.items[i]->type;
    if (!tc_tosa_is_list(op, i)) ok &= (tc_element_type(type)->format != NULL) == is_float;
  }
  return ok ? verify_op(op, error) : tc_op_error(op, error, "mixes integers and floats");
}

static bool verify_mul(const TcOp *op, TcError *error) {
  const TcType *input = element_of(op->operands);
  const TcType *output = element_of(op->results);
  bool ok = input == output || (!input->format && !output->format && input->width < output->width);
  return ok ? verify_op(op, error)
            : tc_op_error(op, error, "cannot give %s from %s", output->spelling, input->spelling);
}

static bool verify_clamp(const TcOp *op, TcError *error) {
  const TcType *element = element_of(op->results);
  const TcAttr *bounds[] = {tc_op_attr(op, "min_val"), tc_op_attr(op, "max_val")};
  for (int i = 0; i < TC_COUNT(bounds); i++) {
    if (bounds[i]->kind != (element->format ? TC_ATTR_FLOAT : TC_ATTR_INTEGER) || bounds[i]->type != element)
      return tc_op_error(op, error, "needs bounds of type %s", element->spelling);
  }
  if (!verify_op(op, error)) return false;
  bool is_ordered = element->format ? tc_attr_real(bounds[0], 0) <= tc_attr_real(bounds[1], 0)
                                    : bounds[0]->integer <= bounds[1]->integer;
  return is_ordered || tc_op_error(op, error, "needs 'min_val' to be at most 'max_val'");
}

static bool verify_rescale(const TcOp *op, TcError *error) {
  if (element_of(op->operands)->width > 48 || element_of(op->results)->width > 32)
    return tc_op_unsupported(op, error, "is not supported from more than 48 bits, or to more than 32");
  return verify_op(op, error);
}

static bool verify_constant(const TcOp *op, TcError *error) {
  const TcAttr *values = tc_op_attr(op, "values");
  const TcType *type = tc_op_result(op)->type;
  if (values->kind != TC_ATTR_DENSE) return tc_op_error(op, error, "needs dense 'values'");
  if (tc_op_is(op, TC_OP_TOSA_CONST))
    return values->type == type || tc_op_error(op, error, "has values of type %s", values->type->spelling);
  int64_t rank = 0;
  bool has_rank = tc_term_is_int(tc_term_at(type->term, 0), &rank) && rank <= INT64_C(2) * TC_MAX_RANK;
  return (has_rank && tc_type_is_int(values->type->element) &&
          (rank == 0 || rank == tc_type_element_count(values->type))) ||
         tc_op_error(op, error, "has values that do not fit %s", type->spelling);
}

static bool verify_condition(const TcOp *op, const TcValue *condition, TcError *error) {
  const TcType *type = condition->type;
  return (type->kind == TC_TYPE_TENSOR && tc_type_is_bool(type->element) && tc_type_element_count(type) == 1) ||
         tc_op_error(op, error, "needs a condition with one element of i1");
}

static bool verify_if(const TcOp *op, TcError *error) {
  TcTypeList inputs = tc_types_of(&op->context->arena, tc_values_from(op->operands, 1));
  for (int region = 0; region < op->regions.count; region++) {
    if (region == 1 && op->results.count == 0 && !tc_op_body(op, region)) continue;
    if (!tc_verify_arguments(op, region, inputs, error) || !tc_verify_yields_results(op, region, error)) return false;
  }
  return verify_condition(op, op->operands.items[0], error);
}

static bool verify_while(const TcOp *op, TcError *error) {
  TcTypeList types = tc_types_of(&op->context->arena, op->operands);
  if (!tc_verify_arguments(op, 0, types, error) || !tc_verify_arguments(op, 1, types, error) ||
      !tc_verify_yields_results(op, 1, error))
    return false;
  const TcOp *test = tc_op_body(op, 0)->last;
  if (!tc_op_is(test, TC_OP_TOSA_YIELD) || test->operands.count != 1)
    return tc_op_error(op, error, "needs its first region to yield a condition");
  return verify_condition(op, test->operands.items[0], error);
}

#define NUMBER "int|float"
#define SHAPE "!tosa.shape"
#define NAN_MODE "nan_mode:#tosa.nan_mode(PROPAGATE,IGNORE)?"
#define ROUNDING_MODE "rounding_mode:#tosa.rounding_mode(SINGLE_ROUND,DOUBLE_ROUND)"
#define TEXT .syntax = "custom : functional-type", .parse = tc_parse_tosa, .upgrade = tc_upgrade_tosa
#define FORM(...)                                                                                                      \
  TEXT, .details = &(const TcTosaOp) {                                                                                 \
    .form = __VA_ARGS__                                                                                                \
  }
// Dynamic sizes may turn out not to agree, so every op may trap.
#define TRAITS(more) .traits = (TC_MAY_TRAP | TC_EQUAL_GROUPS | (more))
#define PLAIN .verify = verify_op, TRAITS(0)

#define UNARY(kind)                                                                                                    \
  FORM(TC_TOSA_LIKE_INPUT, 1), PLAIN, .operands = "input1:" kind, .results = "output",                                 \
      .types = "output = elements(input1)"
#define BINARY(kind)                                                                                                   \
  FORM(TC_TOSA_BROADCAST, 2), PLAIN, .operands = "input1:" kind " input2", .results = "output",                        \
      .types = "input2 = elements(input1); output = elements(input1)"
#define COMPARISON                                                                                                     \
  FORM(TC_TOSA_BROADCAST, 2), PLAIN, .operands = "input1:" NUMBER " input2", .results = "output:bool",                 \
      .types = "input2 = elements(input1)"
#define REDUCTION(kind, more)                                                                                          \
  FORM(TC_TOSA_REDUCE, 1), PLAIN, .operands = "input:" kind, .results = "output", .attributes = "axis:i32 " more,      \
      .types = "output = elements(input)"
#define SEARCH                                                                                                         \
  FORM(TC_TOSA_SEARCH, 1), PLAIN, .operands = "input:" NUMBER, .results = "output:int",                                \
      .attributes = "axis:i32 " NAN_MODE
#define MOVE(more)                                                                                                     \
  FORM(TC_TOSA_OWN, 1, true), PLAIN, .operands = "input1:" NUMBER more, .results = "output",                           \
      .types = "output = elements(input1)"
#define CONVOLUTION(window)                                                                                            \
  FORM(TC_TOSA_CONVOLUTION, 3), TRAITS(TC_CONTRACTION), .verify = verify_widening,                                     \
      .operands = "input:" NUMBER " weight:" NUMBER " bias:" NUMBER " input_zp? weight_zp?",                           \
      .results = "output:" NUMBER,                                                                                     \
      .attributes = window " stride:ints acc_type:type? local_bound:bool? input_zp:i64? weight_zp:i64?",               \
      .types = "input_zp = elements(input); weight_zp = elements(weight)", .undefined = sum_overflows
#define MATMUL                                                                                                         \
  FORM(TC_TOSA_MATMUL, 2), TRAITS(TC_CONTRACTION), .verify = verify_widening,                                          \
      .operands = "a:" NUMBER " b:" NUMBER " a_zp? b_zp?", .results = "output:" NUMBER,                                \
      .attributes = "a_zp:i64? b_zp:i64?", .types = "a_zp = elements(a); b_zp = elements(b)",                          \
      .undefined = sum_overflows

static const char overflows[] = "An integer result overflows.";
static const char sum_overflows[] = "An integer sum overflows at any step.";
static const char bad_shift[] = "The shift is negative, or at least the width.";

static const TcOpDef ops[] = {
    {"tosa.const", TEXT, .results = "output:tensor", .attributes = "values:any", .verify = verify_constant,
     .traits = TC_CONSTANT, .summary = "A constant tensor."},
    {"tosa.const_shape", TEXT, .results = "output:" SHAPE, .attributes = "values:any", .verify = verify_constant,
     .traits = TC_CONSTANT, .summary = "A constant list of sizes."},

    {"tosa.argmax", SEARCH, .summary = "The first position of the largest element along an axis."},
    {"tosa.argmin", SEARCH, .summary = "The first position of the smallest element along an axis."},
    {"tosa.avg_pool2d", FORM(TC_TOSA_POOL, 1), TRAITS(0), .operands = "input:" NUMBER " input_zp? output_zp?",
     .results = "output", .attributes = "kernel:ints stride:ints pad:ints acc_type:type? input_zp:i64? output_zp:i64?",
     .types = "input_zp = elements(input); output_zp = elements(input); output = elements(input)",
     .verify = verify_widening, .summary = "The mean of each window, not counting padding.",
     .undefined = sum_overflows},
    {"tosa.max_pool2d", FORM(TC_TOSA_POOL, 1), PLAIN, .operands = "input:" NUMBER, .results = "output",
     .attributes = "kernel:ints stride:ints pad:ints " NAN_MODE, .types = "output = elements(input)",
     .summary = "The largest element of each window."},
    {"tosa.conv2d", CONVOLUTION("pad:ints dilation:ints"), .summary = "Convolves NHWC with OHWI, and adds a bias."},
    {"tosa.conv3d", CONVOLUTION("pad:ints dilation:ints"), .summary = "Convolves NDHWC with ODHWI, and adds a bias."},
    {"tosa.depthwise_conv2d", CONVOLUTION("pad:ints dilation:ints"),
     .summary = "Convolves each channel of NHWC with its own filters in HWCM, and adds a bias."},
    {"tosa.transpose_conv2d", CONVOLUTION("out_pad:ints"), .hints = "out_shape",
     .summary = "The transposed convolution of NHWC with OHWI, plus a bias."},
    {"tosa.matmul", MATMUL, .summary = "A batch of matrix products."},
    {"tosa.matmul_t", MATMUL, .summary = "A batch of matrix products, with `b` transposed."},
    {"tosa.fft2d", FORM(TC_TOSA_OWN, 2), PLAIN, .operands = "input_real:float input_imag",
     .results = "output_real output_imag", .attributes = "inverse:bool local_bound:bool?",
     .types = "input_imag = elements(input_real); output_real = elements(input_real); output_imag = output_real",
     .summary = "The Fourier transform of the last two axes, not normalised."},
    {"tosa.rfft2d", FORM(TC_TOSA_OWN, 1), PLAIN, .operands = "input_real:float", .results = "output_real output_imag",
     .attributes = "local_bound:bool?", .types = "output_real = elements(input_real); output_imag = output_real",
     .summary = "The first half of the Fourier transform of real numbers."},

    {"tosa.clamp", FORM(TC_TOSA_LIKE_INPUT, 1), TRAITS(0), .operands = "input:" NUMBER, .results = "output",
     .attributes = "min_val:any max_val:any " NAN_MODE, .types = "output = elements(input)", .verify = verify_clamp,
     .summary = "Limits each element to a range."},
    {"tosa.erf", UNARY("float"), .summary = "The error function."},
    {"tosa.sigmoid", UNARY("float"), .summary = "1 / (1 + exp(-x))."},
    {"tosa.tanh", UNARY("float"), .summary = "The hyperbolic tangent."},

    {"tosa.add", BINARY(NUMBER), .summary = "The sum.", .undefined = overflows},
    {"tosa.sub", BINARY(NUMBER), .summary = "The difference.", .undefined = overflows},
    {"tosa.mul", FORM(TC_TOSA_BROADCAST, 2), TRAITS(0), .operands = "input1:" NUMBER " input2 shift:int?",
     .results = "output:" NUMBER, .attributes = "shift:i32?", .types = "input2 = elements(input1)",
     .verify = verify_mul, .summary = "The product, shifted right with rounding. With no shift, integers wrap.",
     .undefined = "The shift is outside 0 to 63, or a shifted product overflows or is not of i32."},
    {"tosa.intdiv", .older_names = "tosa.int_div tosa.div", BINARY("int"),
     .summary = "The quotient, rounded towards zero.", .undefined = "The divisor is 0, or MIN is divided by -1."},
    {"tosa.pow", BINARY("float"), .summary = "The power, as `math.powf` gives it."},
    {"tosa.maximum", BINARY(NUMBER), .attributes = NAN_MODE, .summary = "The larger."},
    {"tosa.minimum", BINARY(NUMBER), .attributes = NAN_MODE, .summary = "The smaller."},
    {"tosa.arithmetic_right_shift", BINARY("int"), .attributes = "round:bool",
     .summary = "Shifts right, keeping the sign. `round` adds the last bit shifted out.", .undefined = bad_shift},
    {"tosa.logical_left_shift", BINARY("int"), .summary = "Shifts left.", .undefined = bad_shift},
    {"tosa.logical_right_shift", BINARY("int"), .summary = "Shifts right, filling with zeros.", .undefined = bad_shift},
    {"tosa.bitwise_and", BINARY("int"), .summary = "Bitwise and."},
    {"tosa.bitwise_or", BINARY("int"), .summary = "Bitwise or."},
    {"tosa.bitwise_xor", BINARY("int"), .summary = "Bitwise exclusive or."},
    {"tosa.logical_and", BINARY("bool"), .summary = "Both."},
    {"tosa.logical_or", BINARY("bool"), .summary = "Either."},
    {"tosa.logical_xor", BINARY("bool"), .summary = "Just one."},
    {"tosa.table", FORM(TC_TOSA_OWN, 1), PLAIN, .operands = "input1:int table", .results = "output:int",
     .types = "table = elements(input1)", .summary = "Looks up i8 in a table, or interpolates i16 to 7 more bits.",
     .undefined = "Neighbours in the table differ by more than i16 holds."},

    {"tosa.abs", UNARY(NUMBER), .summary = "The absolute value.", .undefined = overflows},
    {"tosa.bitwise_not", UNARY("int"), .summary = "Flips each bit."},
    {"tosa.logical_not", UNARY("bool"), .summary = "The opposite."},
    {"tosa.clz", UNARY("int"), .summary = "Counts leading zeros."},
    {"tosa.ceil", UNARY("float"), .summary = "Rounds up."},
    {"tosa.floor", UNARY("float"), .summary = "Rounds down."},
    {"tosa.cos", UNARY("float"), .summary = "The cosine."},
    {"tosa.sin", UNARY("float"), .summary = "The sine."},
    {"tosa.exp", UNARY("float"), .summary = "The exponential."},
    {"tosa.log", UNARY("float"), .summary = "The natural logarithm."},
    {"tosa.reciprocal", UNARY("float"), .summary = "1 / x."},
    {"tosa.rsqrt", UNARY("float"), .summary = "1 / sqrt(x)."},
    {"tosa.negate", FORM(TC_TOSA_LIKE_INPUT, 1), PLAIN, .operands = "input1:" NUMBER " input1_zp? output_zp?",
     .results = "output", .attributes = "input1_zp:i64? output_zp:i64?",
     .types = "input1_zp = elements(input1); output_zp = elements(input1); output = elements(input1)",
     .summary = "Negates about the zero points. Integers narrower than i32 saturate.", .undefined = overflows},

    {"tosa.select", FORM(TC_TOSA_BROADCAST, 3, true), PLAIN, .operands = "input1:bool input2:" NUMBER " input3",
     .results = "output", .types = "input3 = elements(input2); output = elements(input2)",
     .summary = "Chooses each element."},
    {"tosa.equal", COMPARISON, .summary = "Whether they are equal."},
    {"tosa.greater", COMPARISON, .summary = "Whether the first is greater."},
    {"tosa.greater_equal", COMPARISON, .summary = "Whether the first is greater or equal."},

    {"tosa.reduce_all", REDUCTION("bool", ""), .summary = "Whether all along an axis are true."},
    {"tosa.reduce_any", REDUCTION("bool", ""), .summary = "Whether any along an axis is true."},
    {"tosa.reduce_max", REDUCTION(NUMBER, NAN_MODE), .summary = "The largest along an axis."},
    {"tosa.reduce_min", REDUCTION(NUMBER, NAN_MODE), .summary = "The smallest along an axis."},
    {"tosa.reduce_product", .older_names = "tosa.reduce_prod", REDUCTION(NUMBER, ""),
     .summary = "The product along an axis."},
    {"tosa.reduce_sum", REDUCTION(NUMBER, ""), .summary = "The sum along an axis. bf16 adds up in f32.",
     .undefined = sum_overflows},

    {"tosa.concat", FORM(TC_TOSA_OWN, 1, true), PLAIN, .operands = "input1*", .results = "output:" NUMBER,
     .attributes = "axis:i32", .types = "input1 = elements(output)", .summary = "Joins tensors along an axis."},
    {"tosa.pad", FORM(TC_TOSA_OWN, 1, true), PLAIN, .operands = "input1:" NUMBER " padding:" SHAPE "|int pad_const?",
     .results = "output", .attributes = "input_zp:i64?",
     .types = "pad_const = elements(input1); output = elements(input1)", .summary = "Surrounds a tensor with a value."},
    {"tosa.reshape", MOVE(" shape:" SHAPE "?"), .attributes = "shape:ints?",
     .summary = "The same elements in another shape. One size may be -1."},
    {"tosa.reverse", MOVE(""), .attributes = "axis:i32", .summary = "Reverses an axis."},
    {"tosa.slice", MOVE(" start:" SHAPE "? size:" SHAPE "?"), .attributes = "start:ints? size:ints?",
     .summary = "A box of a tensor. A size of -1 takes the rest."},
    {"tosa.tile", MOVE(" multiples:" SHAPE "?"), .attributes = "multiples:ints?",
     .summary = "Repeats along each axis."},
    {"tosa.transpose", MOVE(" perms:int?"), .attributes = "perms:ints?", .summary = "Reorders axes."},
    {"tosa.identity", FORM(TC_TOSA_LIKE_INPUT, 1, true), PLAIN, .operands = "input1:" NUMBER, .results = "output",
     .types = "output = elements(input1)", .summary = "Its operand."},
    {"tosa.gather", MOVE(" indices:int"), .summary = "Picks rows of each batch.",
     .undefined = "An index is out of range."},
    {"tosa.scatter", FORM(TC_TOSA_OWN, 1, true), PLAIN, .operands = "values_in:" NUMBER " indices:int input",
     .results = "values_out", .types = "input = elements(values_in); values_out = elements(values_in)",
     .summary = "Replaces rows of each batch.", .undefined = "An index is out of range, or repeats within a batch."},
    {"tosa.resize", FORM(TC_TOSA_OWN, 1), TRAITS(0), .verify = verify_widening,
     .operands = "input:" NUMBER " scale:" SHAPE "? offset:" SHAPE "? border:" SHAPE "?", .results = "output:" NUMBER,
     .attributes = "mode:#tosa.resize_mode(NEAREST_NEIGHBOR,BILINEAR) scale:ints? offset:ints? border:ints?",
     .summary = "Resamples an image. Interpolated integers are scaled by both numerators."},

    {"tosa.cast", FORM(TC_TOSA_LIKE_INPUT, 1, true), PLAIN, .operands = "input:" NUMBER, .results = "output:" NUMBER,
     .attributes = "input_unsigned:bool?",
     .summary = "Converts. A float rounds to the nearest even integer, and saturates.",
     .undefined = "NaN as an integer is poison."},
    {"tosa.rescale", FORM(TC_TOSA_OWN, 1, true), TRAITS(0), .verify = verify_rescale,
     .operands = "input:int multiplier:int? shift:int? input_zp:int? output_zp:int?", .results = "output:int",
     .attributes = "scale32:bool " ROUNDING_MODE " per_channel:bool input_unsigned:bool? output_unsigned:bool?"
                   " multiplier:ints? shift:ints? input_zp:i64? output_zp:i64?",
     .summary = "Multiplies by multiplier / 2^shift, between zero points, and saturates.",
     .undefined = "The multiplier is negative, the shift is outside 2 to 62, or the value is too large for the shift."},
    {"tosa.apply_scale", TEXT, .operands = "value:int multiplier:int shift:int", .results = "output:int",
     .attributes = ROUNDING_MODE, .types = "multiplier = shape(value); shift = shape(value); output = shape(value)",
     .traits = TC_ELEMENTWISE, .summary = "The product, shifted right with rounding.",
     .undefined = "Poison if the shift is outside 0 to 63."},

    {"tosa.cond_if", .operands = "condition input_list*", .results = "output_list*", .regions = 2,
     .terminator = TC_OP_TOSA_YIELD, .syntax = "custom attr-dict", .parse = tc_parse_tosa_if, .verify = verify_if,
     .traits = TC_MAY_TRAP, .summary = "Runs one of two regions."},
    {"tosa.while_loop", .operands = "input_list*", .results = "output_list*", .types = "output_list = input_list",
     .regions = 2, .terminator = TC_OP_TOSA_YIELD, .syntax = "custom attr-dict-with-keyword",
     .parse = tc_parse_tosa_while, .verify = verify_while, .traits = TC_MAY_TRAP,
     .summary = "Runs its second region while its first yields true."},
    {"tosa.yield", TC_YIELD_FIELDS, .traits = TC_TERMINATOR | TC_YIELD, .summary = "Ends a region."},
};

const TcDialect tc_dialect_tosa = {"tosa", .ops = ops, .op_count = TC_COUNT(ops)};
