// TOSA, in generic form, which every release from MLIR 21 on reads. Integers are clamped before an op that could
// overflow, since that would be undefined.
#include "checker/generate/statements.h"

enum { FIRST_RELEASE = 21, MOST_ELEMENTS = 200 };

static TcGenType tensor_of(TcGenElement element, TcGenInts shape) {
  return tc_gen_shaped(TC_GEN_TENSOR, element, shape);
}

static TcGenInts replaced(TcGenInts list, int position, int value) {
  list.at[position] = value;
  return list;
}

static TcGenValue *op(TcGen *gen, TcGenType type, const char *name, TcGenValues operands, const char *attributes) {
  return tc_gen_op(gen, type, "\"tosa.$s\"($V) {$s} : ($T) -> $r", name, operands, attributes, operands);
}

// A parameter, which other statements do not take up.
static TcGenValue *constant(TcGen *gen, TcGenType type, const char *dense) {
  op(gen, type, "const", TC_GEN_NO_VALUES, tc_gen_text(gen, "values = $s : $y", dense, type));
  return tc_gen_withdraw(gen);
}

static TcGenValue *one_number(TcGen *gen, TcGenElement element, int number) {
  const char *dense = tc_gen_text(gen, tc_gen_is_float(element) ? "dense<$d.0>" : "dense<$d>", number);
  return constant(gen, tensor_of(element, TC_GEN_INTS(1)), dense);
}

static TcGenValue *zero_point(TcGen *gen, TcGenElement element) {
  return one_number(gen, element, element == TC_GEN_I8 && tc_gen_chance(gen, 60) ? tc_gen_draw(gen, -128, 127) : 0);
}

// Each from `low` to `high`.
static TcGenValue *numbers(TcGen *gen, TcGenElement element, int count, int low, int high) {
  const char *list = "";
  for (int i = 0; i < count; i++) tc_gen_join(gen, &list, tc_gen_text(gen, "$d", tc_gen_draw(gen, low, high)));
  return constant(gen, tensor_of(element, TC_GEN_INTS(count)), tc_gen_text(gen, "dense<[$s]>", list));
}

static const char *enum_case(TcGen *gen, const char *name, const char *kind, const char *word) {
  if (!tc_gen_since(gen, 22)) return tc_gen_text(gen, "$s = \"$s\"", name, word);
  return tc_gen_text(gen, "$s = #tosa.$s<$s>", name, kind, word);
}

static const char *nan_mode(TcGen *gen) {
  return enum_case(gen, "nan_mode", "nan_mode", tc_gen_word(gen, "PROPAGATE PROPAGATE IGNORE"));
}

// An op on one tensor, some lists of sizes, and perhaps one more tensor.
static void op_with_lists(TcGen *gen, TcGenType type, const char *name, TcGenValue *input, const TcGenInts *lists,
                          int count, TcGenValue *last, const char *attributes) {
  const char *names = tc_gen_text(gen, "$v", input);
  const char *types = tc_gen_text(gen, "$t", input);
  for (int i = 0; i < count; i++) {
    int size = lists[i].count;
    tc_gen_join(gen, &names, tc_gen_text(gen, "%shape$d", gen->name_count));
    tc_gen_join(gen, &types, tc_gen_text(gen, "!tosa.shape<$d>", size));
    tc_gen_line(gen,
                "%shape$d = \"tosa.const_shape\"() {values = dense<[$l]> : tensor<$dxindex>} : () -> !tosa.shape<$d>",
                gen->name_count++, lists[i], size, size);
  }
  if (last) tc_gen_join(gen, &names, tc_gen_text(gen, "$v", last));
  if (last) tc_gen_join(gen, &types, tc_gen_text(gen, "$t", last));
  tc_gen_op(gen, type, "\"tosa.$s\"($s) {$s} : ($s) -> $r", name, names, attributes, types);
}

static TcGenElement some_float(TcGen *gen) {
  if (!tc_gen_habit(gen, TC_GEN_NARROW_FLOATS, 40)) return TC_GEN_F32;
  return tc_gen_chance(gen, 60) ? TC_GEN_F16 : TC_GEN_BF16;
}

static TcGenElement some_element(TcGen *gen, TcGenNumbers kind) {
  static const TcGenElement integers[] = {TC_GEN_I8, TC_GEN_I16, TC_GEN_I32, TC_GEN_I32};
  bool is_float = kind == TC_GEN_REALS || (kind == TC_GEN_ANY_NUMBERS && tc_gen_habit(gen, TC_GEN_FLOATS, 70));
  return is_float ? some_float(gen) : TC_GEN_ONE_OF(gen, integers);
}

static TcGenValue *fresh(TcGen *gen, TcGenType type) {
  if (tc_gen_chance(gen, 60) || tc_gen_product(type.shape) > MOST_ELEMENTS) return tc_gen_argument(gen, type);
  bool is_splat = tc_gen_chance(gen, 45);
  return constant(gen, type, tc_gen_dense(gen, is_splat ? tensor_of(type.element, (TcGenInts){0}) : type));
}

static TcGenValue *value_of(TcGen *gen, TcGenType type) {
  TcGenValue *found = tc_gen_chance(gen, 75) ? tc_gen_find(gen, (TcGenQuery){.type = &type}) : NULL;
  return found ? found : fresh(gen, type);
}

static TcGenInts small_shape(TcGen *gen, int rank) {
  TcGenInts shape = {0};
  for (int i = 0; i < rank; i++)
    tc_gen_append(&shape, tc_gen_habit(gen, TC_GEN_UNIT_SIZES, 30) ? 1 : tc_gen_draw(gen, 1, rank > 2 ? 3 : 6));
  return shape;
}

// Of any rank from 1 to 4, if `rank` is 0.
static TcGenValue *input_of(TcGen *gen, TcGenElement element, int rank) {
  TcGenQuery query = {TC_GEN_TENSOR, .element = &element, .least_rank = rank ? rank : 1, .most_rank = rank ? rank : 4,
                      .is_static = true};
  TcGenValue *found = tc_gen_chance(gen, 88) ? tc_gen_find(gen, query) : NULL;
  if (found && tc_gen_product(found->type.shape) <= MOST_ELEMENTS) return found;
  return fresh(gen, tensor_of(element, small_shape(gen, rank ? rank : tc_gen_draw(gen, 1, 4))));
}

static TcGenValue *any_input(TcGen *gen, TcGenNumbers kind, int rank) {
  TcGenValue *found = tc_gen_find(gen, (TcGenQuery){TC_GEN_TENSOR, kind, .least_rank = rank, .most_rank = rank});
  bool suits = found && found->type.element != TC_GEN_I1 && found->type.element != TC_GEN_INDEX;
  return input_of(gen, suits ? found->type.element : some_element(gen, kind), rank);
}

static TcGenValue *broadcastable(TcGen *gen, TcGenType type) {
  for (int i = 0; i < type.shape.count; i++) {
    if (tc_gen_chance(gen, 20)) type.shape.at[i] = 1;
  }
  return value_of(gen, type);
}

static TcGenValue *bounded(TcGen *gen, const char *name, TcGenValue *value, int bound) {
  TcGenType type = tensor_of(TC_GEN_I32, tc_gen_repeated(value->type.shape.count, 1));
  TcGenValue *limit = constant(gen, type, tc_gen_text(gen, "dense<$d>", bound));
  return op(gen, value->type, name, TC_GEN_VALUES(value, limit), "");
}

// The profiles have `clamp` only for integers narrower than i32, and arithmetic only for i32.
static TcGenValue *widened(TcGen *gen, TcGenValue *value) {
  if (value->type.element != TC_GEN_I8 && value->type.element != TC_GEN_I16) return value;
  return op(gen, tc_gen_with_element(value->type, TC_GEN_I32), "cast", TC_GEN_VALUES(value), "");
}

static TcGenValue *clamped(TcGen *gen, TcGenValue *value, int low, int high, const char *mode) {
  if (value->type.element == TC_GEN_I32) return bounded(gen, "minimum", bounded(gen, "maximum", value, low), high);
  const char *bounds = tc_gen_is_float(value->type.element) ? "min_val = $d.0 : $e, max_val = $d.0 : $e, $s"
                                                            : "min_val = $d : $e, max_val = $d : $e, $s";
  return op(gen, value->type, "clamp", TC_GEN_VALUES(value), tc_gen_text(gen, bounds, low, value, high, value, mode));
}

static TcGenValue *small(TcGen *gen, TcGenValue *value) {
  return tc_gen_is_float(value->type.element) ? value : clamped(gen, value, -60, 60, nan_mode(gen));
}

static void write_unary(TcGen *gen) {
  TcGenValue *x = any_input(gen, TC_GEN_ANY_NUMBERS, 0);
  TcGenElement element = x->type.element;
  const char *name = tc_gen_word(gen, tc_gen_is_float(element)
                                          ? "abs negate ceil floor exp log tanh erf sigmoid reciprocal rsqrt identity"
                                          : "abs negate bitwise_not clz");
  if (name[0] == 'a' || name[0] == 'c') x = widened(gen, x);
  if (name[0] == 'a' || (name[0] == 'n' && element == TC_GEN_I32)) x = small(gen, x);
  TcGenValues operands = TC_GEN_VALUES(x);
  for (int i = 0; name[0] == 'n' && i < 2; i++) tc_gen_add(&operands, zero_point(gen, element));
  op(gen, x->type, name, operands, "");
}

static void write_clamp(TcGen *gen) {
  TcGenValue *x = any_input(gen, TC_GEN_ANY_NUMBERS, 0);
  int low = tc_gen_draw(gen, -6, 4);
  int high = low + tc_gen_draw(gen, 0, 8);
  clamped(gen, x, low, high, nan_mode(gen));
}

static void write_binary(TcGen *gen) {
  TcGenValue *a = any_input(gen, TC_GEN_ANY_NUMBERS, 0);
  const char *name =
      tc_gen_word(gen, tc_gen_is_float(a->type.element) ? "add sub maximum minimum"
                                                        : "add sub maximum minimum bitwise_and bitwise_or bitwise_xor");
  if (name[0] != 'b') a = widened(gen, a);
  TcGenType type = a->type;
  TcGenValue *b = broadcastable(gen, type);
  if (name[0] == 'a' || name[0] == 's') {
    a = small(gen, a);
    b = small(gen, b);
  }
  TcGenValues operands = tc_gen_chance(gen, 50) ? TC_GEN_VALUES(a, b) : TC_GEN_VALUES(b, a);
  op(gen, type, name, operands, name[0] == 'm' ? nan_mode(gen) : "");
}

static void write_product(TcGen *gen) {
  TcGenValue *a = any_input(gen, TC_GEN_ANY_NUMBERS, 0);
  TcGenValue *b = broadcastable(gen, a->type);
  TcGenElement element = a->type.element;
  int shift = element == TC_GEN_I32 && tc_gen_chance(gen, 50) ? tc_gen_draw(gen, 1, 12) : 0;
  if (shift > 0) a = small(gen, a);
  if (shift > 0) b = small(gen, b);
  TcGenValue *shifts = one_number(gen, TC_GEN_I8, shift);
  op(gen, tc_gen_is_float(element) ? a->type : tc_gen_with_element(a->type, TC_GEN_I32), "mul",
     TC_GEN_VALUES(a, b, shifts), "");
}

static void write_shift_or_quotient(TcGen *gen) {
  const char *name = tc_gen_word(gen, "intdiv arithmetic_right_shift logical_left_shift logical_right_shift");
  TcGenValue *a = name[0] == 'i' ? input_of(gen, TC_GEN_I32, 0) : any_input(gen, TC_GEN_INTEGERS, 0);
  TcGenValue *b = broadcastable(gen, a->type);
  b = clamped(gen, b, name[0] == 'i', tc_gen_scalar_type(a->type.element).width - 1, nan_mode(gen));
  op(gen, a->type, name, TC_GEN_VALUES(a, b),
     name[0] == 'a' ? tc_gen_text(gen, "round = $s", tc_gen_word(gen, "true false")) : "");
}

static void write_select(TcGen *gen) {
  TcGenValue *a = widened(gen, any_input(gen, TC_GEN_ANY_NUMBERS, 0));
  TcGenValue *b = broadcastable(gen, a->type);
  TcGenType mask = tc_gen_with_element(a->type, TC_GEN_I1);
  TcGenValue *condition = op(gen, mask, tc_gen_word(gen, "equal greater greater_equal"), TC_GEN_VALUES(a, b), "");
  if (tc_gen_chance(gen, 30)) condition = op(gen, mask, "logical_not", TC_GEN_VALUES(condition), "");
  TcGenValue *other = tc_gen_chance(gen, 25) ? broadcastable(gen, mask) : NULL;
  if (other)
    condition =
        op(gen, mask, tc_gen_word(gen, "logical_and logical_or logical_xor"), TC_GEN_VALUES(condition, other), "");
  TcGenValue *chosen = tc_gen_chance(gen, 50) ? a : broadcastable(gen, a->type);
  if (tc_gen_chance(gen, 80)) op(gen, a->type, "select", TC_GEN_VALUES(condition, chosen, b), "");
}

static void write_cast(TcGen *gen) {
  TcGenValue *x = tc_gen_chance(gen, 15) ? input_of(gen, TC_GEN_I1, 0) : any_input(gen, TC_GEN_ANY_NUMBERS, 0);
  TcGenElement element = tc_gen_chance(gen, 10) ? TC_GEN_I1 : some_element(gen, TC_GEN_ANY_NUMBERS);
  bool is_float = tc_gen_is_float(x->type.element);
  if (is_float && element != TC_GEN_F32 && tc_gen_is_float(element) && x->type.element != TC_GEN_F32)
    element = TC_GEN_F32;
  if (is_float && !tc_gen_is_float(element))
    x = clamped(gen, x, -40000, 40000, enum_case(gen, "nan_mode", "nan_mode", "IGNORE"));
  op(gen, tc_gen_with_element(x->type, element), "cast", TC_GEN_VALUES(x), "");
}

static void write_rescale(TcGen *gen) {
  TcGenValue *x = any_input(gen, TC_GEN_INTEGERS, 0);
  if (x->type.element == TC_GEN_I32) x = clamped(gen, x, -1000000, 1000000, nan_mode(gen));
  TcGenElement element = some_element(gen, TC_GEN_INTEGERS);
  bool is_per_channel = tc_gen_chance(gen, 40);
  bool is_wide = tc_gen_chance(gen, 75);
  int channels = is_per_channel ? x->type.shape.at[x->type.shape.count - 1] : 1;
  TcGenValues operands = TC_GEN_VALUES(x);
  tc_gen_add(&operands,
             numbers(gen, is_wide ? TC_GEN_I32 : TC_GEN_I16, channels, 0, is_wide ? INT32_MAX - 1 : INT16_MAX));
  tc_gen_add(&operands, numbers(gen, TC_GEN_I8, channels, is_wide ? 26 : 10, is_wide ? 40 : 24));
  tc_gen_add(&operands, zero_point(gen, x->type.element));
  tc_gen_add(&operands, zero_point(gen, element));
  const char *mode = enum_case(gen, "rounding_mode", "rounding_mode",
                               is_wide && tc_gen_chance(gen, 50) ? "DOUBLE_ROUND" : "SINGLE_ROUND");
  op(gen, tc_gen_with_element(x->type, element), "rescale", operands,
     tc_gen_text(gen, "scale32 = $s, per_channel = $s, input_unsigned = false, output_unsigned = false, $s",
                 is_wide ? "true" : "false", is_per_channel ? "true" : "false", mode));
}

static void write_table(TcGen *gen) {
  bool is_narrow = tc_gen_chance(gen, 50);
  TcGenValue *x = input_of(gen, is_narrow ? TC_GEN_I8 : TC_GEN_I16, 0);
  TcGenValue *table =
      is_narrow ? numbers(gen, TC_GEN_I8, 256, -128, 127) : numbers(gen, TC_GEN_I16, 513, -16000, 16000);
  op(gen, is_narrow ? x->type : tc_gen_with_element(x->type, TC_GEN_I32), "table", TC_GEN_VALUES(x, table), "");
}

static void write_reduction(TcGen *gen) {
  TcGenValue *x = tc_gen_chance(gen, 10) ? input_of(gen, TC_GEN_I1, 0) : any_input(gen, TC_GEN_ANY_NUMBERS, 0);
  TcGenElement element = x->type.element;
  const char *name = tc_gen_word(gen, element == TC_GEN_I1 ? "reduce_all reduce_any"
                                      : element == TC_GEN_I8 || element == TC_GEN_I16
                                          ? "reduce_max reduce_min argmax"
                                          : "reduce_max reduce_min argmax reduce_sum reduce_sum");
  int axis = tc_gen_draw(gen, 0, x->type.shape.count - 1);
  const char *attributes = tc_gen_text(gen, "axis = $d : i32", axis);
  if (strchr(name, 'm') && !strstr(name, "sum")) tc_gen_join(gen, &attributes, nan_mode(gen));
  if (strstr(name, "sum")) x = small(gen, x);
  TcGenType type = name[0] == 'a' ? tensor_of(TC_GEN_I32, tc_gen_without(x->type.shape, axis))
                                  : tensor_of(element, replaced(x->type.shape, axis, 1));
  op(gen, type, name, TC_GEN_VALUES(x), attributes);
}

static void write_transpose(TcGen *gen) {
  TcGenValue *x = any_input(gen, TC_GEN_ANY_NUMBERS, 0);
  TcGenInts order = tc_gen_permutation(gen, x->type.shape.count);
  op(gen, tensor_of(x->type.element, tc_gen_permuted(x->type.shape, order)), "transpose", TC_GEN_VALUES(x),
     tc_gen_text(gen, "perms = array<i32: $l>", order));
}

static void write_reshape(TcGen *gen) {
  TcGenValue *x = any_input(gen, TC_GEN_ANY_NUMBERS, 0);
  TcGenInts shape = tc_gen_reshaped(gen, x->type.shape);
  if (shape.count == 0) shape = TC_GEN_INTS(1);
  op_with_lists(gen, tensor_of(x->type.element, shape), "reshape", x, &shape, 1, NULL, "");
}

static void write_slice(TcGen *gen) {
  TcGenValue *x = any_input(gen, TC_GEN_ANY_NUMBERS, 0);
  TcGenInts lists[2] = {0};
  for (int i = 0; i < x->type.shape.count; i++) {
    int size = x->type.shape.at[i];
    tc_gen_append(&lists[1], tc_gen_chance(gen, 45) ? size : tc_gen_draw(gen, 1, size));
    tc_gen_append(&lists[0], tc_gen_draw(gen, 0, size - lists[1].at[i]));
  }
  op_with_lists(gen, tensor_of(x->type.element, lists[1]), "slice", x, lists, 2, NULL, "");
}

static void write_pad(TcGen *gen) {
  TcGenValue *x = any_input(gen, TC_GEN_ANY_NUMBERS, 0);
  TcGenType type = x->type;
  TcGenInts padding = {0};
  for (int i = 0; i < 2 * type.shape.count; i++) {
    bool is_spared = type.shape.count == 4 && (i < 2 || i > 5);
    tc_gen_append(&padding, is_spared || tc_gen_chance(gen, 50) ? 0 : tc_gen_draw(gen, 1, 2));
    type.shape.at[i / 2] += padding.at[i];
  }
  TcGenValue *filler = one_number(gen, type.element, tc_gen_chance(gen, 60) ? 0 : tc_gen_draw(gen, -3, 3));
  op_with_lists(gen, type, "pad", x, &padding, 1, filler, "");
}

static void write_along_axis(TcGen *gen) {
  TcGenValue *x = any_input(gen, TC_GEN_ANY_NUMBERS, 0);
  TcGenType type = x->type;
  int axis = tc_gen_draw(gen, 0, type.shape.count - 1);
  const char *attributes = tc_gen_text(gen, "axis = $d : i32", axis);
  int count = tc_gen_draw(gen, 1, 3);
  int kind = tc_gen_draw(gen, 0, 3);
  if (kind == 0) {
    op(gen, type, "reverse", TC_GEN_VALUES(x), attributes);
  } else if (kind == 1) {
    TcGenInts multiples = replaced(tc_gen_repeated(type.shape.count, 1), axis, count);
    type.shape.at[axis] *= count;
    op_with_lists(gen, type, "tile", x, &multiples, 1, NULL, "");
  } else {
    TcGenValues parts = TC_GEN_VALUES(x);
    for (int i = 1; i < count; i++) {
      int size = tc_gen_chance(gen, 50) ? x->type.shape.at[axis] : tc_gen_draw(gen, 1, 3);
      tc_gen_add(&parts, value_of(gen, tensor_of(type.element, replaced(type.shape, axis, size))));
      type.shape.at[axis] += size;
    }
    op(gen, type, "concat", parts, attributes);
  }
}

static void write_gather(TcGen *gen) {
  TcGenValue *x = any_input(gen, TC_GEN_ANY_NUMBERS, 3);
  bool scatters = tc_gen_chance(gen, 35);
  TcGenType rows = tensor_of(x->type.element, replaced(x->type.shape, 1, scatters ? 1 : tc_gen_draw(gen, 1, 4)));
  TcGenValue *indices = tc_gen_argument(gen, tensor_of(TC_GEN_I32, tc_gen_without(rows.shape, 2)));
  indices = clamped(gen, indices, 0, x->type.shape.at[1] - 1, nan_mode(gen));
  TcGenValues operands = TC_GEN_VALUES(x, indices);
  if (scatters) tc_gen_add(&operands, value_of(gen, rows));
  op(gen, scatters ? x->type : rows, scatters ? "scatter" : "gather", operands, "");
}

static TcGenValue *factor(TcGen *gen, int rank) {
  return input_of(gen, tc_gen_habit(gen, TC_GEN_FLOATS, 70) ? TC_GEN_F32 : TC_GEN_I8, rank);
}

static TcGenElement sum_of(const TcGenValue *factor) {
  return factor->type.element == TC_GEN_I8 ? TC_GEN_I32 : TC_GEN_F32;
}

static void write_matmul(TcGen *gen) {
  TcGenValue *a = factor(gen, 3);
  const int *sizes = a->type.shape.at;
  int columns = tc_gen_draw(gen, 1, 4);
  TcGenValues operands =
      TC_GEN_VALUES(a, value_of(gen, tensor_of(a->type.element, TC_GEN_INTS(sizes[0], sizes[2], columns))));
  for (int i = 0; i < 2; i++) tc_gen_add(&operands, zero_point(gen, a->type.element));
  op(gen, tensor_of(sum_of(a), replaced(a->type.shape, 2, columns)), "matmul", operands, "");
}

typedef struct Window {
  TcGenInts kernel;
  TcGenInts stride;
  TcGenInts dilation;
  TcGenInts pad;
  TcGenInts shape; // Of the result.
} Window;

// The strides divide the room exactly, as TOSA requires.
static Window draw_window(TcGen *gen, TcGenInts shape, bool may_dilate, bool is_transposed) {
  Window window = {.shape = shape};
  for (int i = 0; i < 2; i++) {
    int kernel = tc_gen_draw(gen, 1, 3);
    int dilation = may_dilate && tc_gen_chance(gen, 25) ? 2 : 1;
    int before = tc_gen_chance(gen, 50) ? 0 : tc_gen_draw(gen, 0, kernel - 1);
    int after = tc_gen_chance(gen, 50) ? 0 : tc_gen_draw(gen, 0, kernel - 1);
    int stride = tc_gen_draw(gen, 1, 3);
    int room = shape.at[1 + i] - 1 + before + after - ((kernel - 1) * dilation);
    if (room < 0 && !is_transposed) {
      kernel = 1;
      before = after = 0;
      room = shape.at[1 + i] - 1;
    }
    if (room % stride != 0 && !is_transposed) stride = 1;
    window.shape.at[1 + i] =
        is_transposed ? ((shape.at[1 + i] - 1) * stride) + before + after + kernel : (room / stride) + 1;
    tc_gen_append(&window.kernel, kernel);
    tc_gen_append(&window.stride, stride);
    tc_gen_append(&window.dilation, dilation);
    tc_gen_append(&window.pad, before);
    tc_gen_append(&window.pad, after);
  }
  return window;
}

static TcGenValue *finite(TcGen *gen, TcGenValue *value) {
  if (!tc_gen_is_float(value->type.element)) return value;
  return clamped(gen, value, -1000, 1000, enum_case(gen, "nan_mode", "nan_mode", "IGNORE"));
}

static void write_convolution(TcGen *gen) {
  TcGenValue *x = factor(gen, 4);
  TcGenElement element = x->type.element;
  const char *name = tc_gen_word(gen, "conv2d conv2d depthwise_conv2d transpose_conv2d");
  Window window = draw_window(gen, x->type.shape, name[0] != 't', name[0] == 't');
  int channels = x->type.shape.at[3];
  int count = tc_gen_draw(gen, 1, 3);
  const int *kernel = window.kernel.at;
  TcGenInts weights = name[0] == 'd' ? TC_GEN_INTS(kernel[0], kernel[1], channels, count)
                                     : TC_GEN_INTS(count, kernel[0], kernel[1], channels);
  window.shape.at[3] = name[0] == 'd' ? channels * count : count;
  TcGenValues operands = TC_GEN_VALUES(name[0] == 't' ? finite(gen, x) : x);
  tc_gen_add(&operands, finite(gen, value_of(gen, tensor_of(element, weights))));
  tc_gen_add(
      &operands,
      small(gen, fresh(gen, tensor_of(sum_of(x), TC_GEN_INTS(tc_gen_chance(gen, 15) ? 1 : window.shape.at[3])))));
  for (int i = 0; i < 2; i++) tc_gen_add(&operands, zero_point(gen, element));
  const char *attributes =
      tc_gen_text(gen, "$s = array<i64: $l>, stride = array<i64: $l>, acc_type = $s",
                  name[0] == 't' ? "out_pad" : "pad", window.pad, window.stride, tc_gen_element_name(sum_of(x)));
  if (name[0] != 't') tc_gen_join(gen, &attributes, tc_gen_text(gen, "dilation = array<i64: $l>", window.dilation));
  op(gen, tensor_of(sum_of(x), window.shape), name, operands, attributes);
}

static void write_pool(TcGen *gen) {
  TcGenValue *x = factor(gen, 4);
  Window window = draw_window(gen, x->type.shape, false, false);
  bool is_average = tc_gen_chance(gen, 50);
  const char *attributes = tc_gen_text(gen, "kernel = array<i64: $l>, stride = array<i64: $l>, pad = array<i64: $l>",
                                       window.kernel, window.stride, window.pad);
  tc_gen_join(gen, &attributes,
              is_average ? tc_gen_text(gen, "acc_type = $s", tc_gen_element_name(sum_of(x))) : nan_mode(gen));
  TcGenValues operands = TC_GEN_VALUES(x);
  for (int i = 0; is_average && i < 2; i++) tc_gen_add(&operands, zero_point(gen, x->type.element));
  op(gen, tensor_of(x->type.element, window.shape), is_average ? "avg_pool2d" : "max_pool2d", operands, attributes);
}

static void write_resize(TcGen *gen) {
  TcGenValue *x = factor(gen, 4);
  TcGenType type = x->type;
  TcGenInts lists[3] = {0};
  for (int i = 0; i < 2; i++) {
    int numerator = tc_gen_draw(gen, 1, 4);
    int denominator = tc_gen_draw(gen, 1, 2);
    int offset = tc_gen_draw(gen, 1 - numerator, 0);
    int reach = ((type.shape.at[1 + i] - 1) * numerator) - offset;
    int border = -(reach % denominator);
    type.shape.at[1 + i] = (reach / denominator) + 1;
    tc_gen_append(&lists[0], numerator);
    tc_gen_append(&lists[0], denominator);
    tc_gen_append(&lists[1], offset);
    tc_gen_append(&lists[2], border);
  }
  bool is_bilinear = tc_gen_chance(gen, 50);
  if (is_bilinear) type.element = sum_of(x);
  op_with_lists(gen, type, "resize", x, lists, 3, NULL,
                enum_case(gen, "mode", "resize_mode", is_bilinear ? "BILINEAR" : "NEAREST_NEIGHBOR"));
}

#define STATEMENT(name, write, weight) {name, write, weight, TC_GEN_OUTERMOST, FIRST_RELEASE}

const TcGenStatement tc_gen_tosa[] = {
    STATEMENT("binary", write_binary, 4),
    STATEMENT("unary", write_unary, 3),
    STATEMENT("clamp", write_clamp, 3),
    STATEMENT("product", write_product, 3),
    STATEMENT("shift", write_shift_or_quotient, 2),
    STATEMENT("select", write_select, 3),
    STATEMENT("cast", write_cast, 3),
    STATEMENT("rescale", write_rescale, 2),
    STATEMENT("table", write_table, 1),
    STATEMENT("reduction", write_reduction, 3),
    STATEMENT("transpose", write_transpose, 4),
    STATEMENT("reshape", write_reshape, 3),
    STATEMENT("slice", write_slice, 3),
    STATEMENT("pad", write_pad, 3),
    STATEMENT("along-axis", write_along_axis, 3),
    STATEMENT("gather", write_gather, 1),
    STATEMENT("matmul", write_matmul, 2),
    STATEMENT("convolution", write_convolution, 3),
    STATEMENT("pool", write_pool, 2),
    STATEMENT("resize", write_resize, 1),
    {0},
};
