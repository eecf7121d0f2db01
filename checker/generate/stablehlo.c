// StableHLO. Integers wrap and indices are clamped or dropped, so only divisors and conversions to integers need care.
#include <inttypes.h>

#include "checker/generate/statements.h"

enum { MOST_ELEMENTS = 200 };

static TcGenType tensor_of(TcGenElement element, TcGenInts shape) {
  return tc_gen_shaped(TC_GEN_TENSOR, element, shape);
}

static TcGenType single(TcGenElement element) {
  return tensor_of(element, (TcGenInts){0});
}

static TcGenValue *op(TcGen *gen, TcGenType type, const char *name, TcGenValues operands, const char *attributes) {
  return tc_gen_op(gen, type, "\"stablehlo.$s\"($V) {$s} : ($T) -> $r", name, operands, attributes, operands);
}

static const char *array(TcGen *gen, const char *name, TcGenInts list) {
  return tc_gen_text(gen, list.count ? "$s = array<i64: $l>" : "$s = array<i64>", name, list);
}

// Other statements do not take it up.
static TcGenValue *constant(TcGen *gen, TcGenType type, const char *dense) {
  tc_gen_op(gen, type, "stablehlo.constant $s : $r", dense);
  return tc_gen_withdraw(gen);
}

static TcGenValue *splat(TcGen *gen, TcGenType type, int number) {
  return constant(gen, type, tc_gen_text(gen, tc_gen_is_float(type.element) ? "dense<$d.0>" : "dense<$d>", number));
}

static TcGenValue *fresh(TcGen *gen, TcGenType type) {
  if (tc_gen_chance(gen, 60) || tc_gen_product(type.shape) > MOST_ELEMENTS) return tc_gen_argument(gen, type);
  if (type.shape.count > 0 && tc_gen_chance(gen, 20))
    return tc_gen_op(gen, type, "stablehlo.iota dim = $d : $r", tc_gen_draw(gen, 0, type.shape.count - 1));
  return constant(gen, type, tc_gen_dense(gen, tc_gen_chance(gen, 45) ? single(type.element) : type));
}

static TcGenValue *value_of(TcGen *gen, TcGenType type) {
  TcGenValue *found = tc_gen_chance(gen, 75) ? tc_gen_find(gen, (TcGenQuery){.type = &type}) : NULL;
  return found ? found : fresh(gen, type);
}

static TcGenElement some_element(TcGen *gen) {
  static const TcGenElement integers[] = {TC_GEN_I8, TC_GEN_I16, TC_GEN_I32, TC_GEN_I64};
  static const TcGenElement floats[] = {TC_GEN_F16, TC_GEN_BF16, TC_GEN_F64};
  if (tc_gen_habit(gen, TC_GEN_FLOATS, 70))
    return tc_gen_habit(gen, TC_GEN_NARROW_FLOATS, 40) ? TC_GEN_ONE_OF(gen, floats) : TC_GEN_F32;
  return tc_gen_habit(gen, TC_GEN_MIXED_WIDTHS, 60) ? TC_GEN_ONE_OF(gen, integers) : TC_GEN_I32;
}

static int some_size(TcGen *gen, int most) {
  return tc_gen_habit(gen, TC_GEN_UNIT_SIZES, 30) ? 1 : tc_gen_draw(gen, 1, most);
}

// A tensor of numbers, whose rank is from `least_rank` to 4.
static TcGenValue *input_of(TcGen *gen, int least_rank) {
  TcGenQuery query = {TC_GEN_TENSOR, .least_rank = least_rank, .most_rank = 4};
  TcGenValue *found = tc_gen_chance(gen, 88) ? tc_gen_find(gen, query) : NULL;
  if (found && found->type.element != TC_GEN_I1 && tc_gen_product(found->type.shape) <= MOST_ELEMENTS) return found;
  TcGenInts shape = {0};
  int rank = tc_gen_draw(gen, least_rank, 4);
  while (shape.count < rank) tc_gen_append(&shape, some_size(gen, rank > 2 ? 3 : 6));
  return fresh(gen, tensor_of(some_element(gen), shape));
}

static TcGenValue *binary(TcGen *gen, const char *name, TcGenValue *left, TcGenValue *right) {
  return tc_gen_op(gen, left->type, "stablehlo.$s $v, $v : $r", name, left, right);
}

static TcGenValue *compare(TcGen *gen, const char *direction, TcGenValue *left, TcGenValue *right) {
  TcGenValues pair = TC_GEN_VALUES(left, right);
  return tc_gen_op(gen, tc_gen_with_element(left->type, TC_GEN_I1), "stablehlo.compare $s, $V : ($T) -> $r", direction,
                   pair, pair);
}

static TcGenValue *clamped(TcGen *gen, TcGenValue *value, int low, int high) {
  TcGenValues operands = TC_GEN_VALUES(splat(gen, single(value->type.element), low), value);
  tc_gen_add(&operands, splat(gen, single(value->type.element), high));
  return op(gen, value->type, "clamp", operands, "");
}

static TcGenValue *without_nans(TcGen *gen, TcGenValue *value) {
  if (!tc_gen_is_float(value->type.element)) return value;
  TcGenValues operands = TC_GEN_VALUES(compare(gen, "EQ", value, value), value);
  tc_gen_add(&operands, splat(gen, value->type, 1));
  return op(gen, value->type, "select", operands, "");
}

static void write_unary(TcGen *gen) {
  TcGenValue *x = input_of(gen, 0);
  const char *names = tc_gen_is_float(x->type.element)
                          ? "abs negate sign ceil floor round_nearest_afz round_nearest_even exponential log "
                            "log_plus_one exponential_minus_one tanh logistic sqrt rsqrt"
                          : "abs negate sign not popcnt count_leading_zeros";
  op(gen, x->type, tc_gen_word(gen, names), TC_GEN_VALUES(x), "");
}

static void write_binary(TcGen *gen) {
  TcGenValue *x = input_of(gen, 0);
  TcGenValue *y = value_of(gen, x->type);
  bool is_float = tc_gen_is_float(x->type.element);
  const char *name = tc_gen_word(gen, is_float ? "add subtract multiply divide maximum minimum"
                                               : "add subtract multiply divide remainder maximum minimum and or xor "
                                                 "shift_left shift_right_logical shift_right_arithmetic");
  if (!is_float && (name[0] == 'd' || name[0] == 'r')) y = clamped(gen, y, 1, 100);
  binary(gen, name, x, y);
}

static void write_select(TcGen *gen) {
  TcGenValue *x = input_of(gen, 0);
  TcGenValue *y = value_of(gen, x->type);
  TcGenValues operands = TC_GEN_VALUES(compare(gen, tc_gen_word(gen, "EQ NE LT LE GT GE"), x, y), x);
  tc_gen_add(&operands, value_of(gen, x->type));
  op(gen, x->type, "select", operands, "");
}

static void write_convert(TcGen *gen) {
  TcGenValue *x = input_of(gen, 0);
  TcGenElement element = some_element(gen);
  // Whatever the target cannot hold is left open.
  x = clamped(gen, tc_gen_is_float(element) ? x : without_nans(gen, x), -100, 100);
  op(gen, tc_gen_with_element(x->type, element), "convert", TC_GEN_VALUES(x), "");
}

static void write_broadcast(TcGen *gen) {
  TcGenValue *x = input_of(gen, 0);
  TcGenInts places = tc_gen_permutation(gen, x->type.shape.count + tc_gen_chance(gen, 70));
  TcGenInts shape = tc_gen_repeated(places.count, some_size(gen, 3));
  places.count = x->type.shape.count;
  for (int i = 0; i < places.count; i++) {
    if (x->type.shape.at[i] > 1 || tc_gen_chance(gen, 50)) shape.at[places.at[i]] = x->type.shape.at[i];
  }
  op(gen, tensor_of(x->type.element, shape), "broadcast_in_dim", TC_GEN_VALUES(x),
     array(gen, "broadcast_dimensions", places));
}

static void write_transpose(TcGen *gen) {
  TcGenValue *x = input_of(gen, 2);
  TcGenInts order = tc_gen_permutation(gen, x->type.shape.count);
  op(gen, tensor_of(x->type.element, tc_gen_permuted(x->type.shape, order)), "transpose", TC_GEN_VALUES(x),
     array(gen, "permutation", order));
}

static void write_reshape(TcGen *gen) {
  TcGenValue *x = input_of(gen, 1);
  op(gen, tensor_of(x->type.element, tc_gen_reshaped(gen, x->type.shape)), "reshape", TC_GEN_VALUES(x), "");
}

static void write_slice(TcGen *gen) {
  TcGenValue *x = input_of(gen, 1);
  TcGenType type = x->type;
  const char *ranges = "";
  for (int i = 0; i < type.shape.count; i++) {
    int limit = tc_gen_chance(gen, 50) ? type.shape.at[i] : tc_gen_draw(gen, 1, type.shape.at[i]);
    int start = tc_gen_chance(gen, 50) ? 0 : tc_gen_draw(gen, 0, limit - 1);
    int stride = 1 + tc_gen_chance(gen, 25);
    tc_gen_join(gen, &ranges, tc_gen_text(gen, "$d:$d:$d", start, limit, stride));
    type.shape.at[i] = (limit - start + stride - 1) / stride;
  }
  tc_gen_op(gen, type, "stablehlo.slice $v [$s] : ($t) -> $r", x, ranges, x);
}

static void write_pad(TcGen *gen) {
  TcGenValue *x = input_of(gen, 1);
  TcGenType type = x->type;
  TcGenInts low = tc_gen_repeated(type.shape.count, 0);
  TcGenInts high = low;
  TcGenInts interior = low;
  for (int i = 0; i < type.shape.count; i++) {
    int *size = &type.shape.at[i];
    if (tc_gen_chance(gen, 40)) continue;
    *size += (*size - 1) * (interior.at[i] = tc_gen_chance(gen, 30));
    *size += low.at[i] = tc_gen_draw(gen, -(*size > 1), 2);
    *size += high.at[i] = tc_gen_draw(gen, -(*size > 1), 2);
  }
  TcGenValues operands = TC_GEN_VALUES(x, value_of(gen, single(type.element)));
  tc_gen_op(gen, type, "stablehlo.pad $V, low = [$l], high = [$l], interior = [$l] : ($T) -> $r", operands, low, high,
            interior, operands);
}

static void write_along_axis(TcGen *gen) {
  TcGenValue *x = input_of(gen, 1);
  TcGenType type = x->type;
  int axis = tc_gen_draw(gen, 0, type.shape.count - 1);
  if (tc_gen_chance(gen, 35)) {
    op(gen, type, "reverse", TC_GEN_VALUES(x), array(gen, "dimensions", TC_GEN_INTS(axis)));
    return;
  }
  TcGenValues parts = TC_GEN_VALUES(x);
  for (int left = tc_gen_draw(gen, 0, 2); left > 0; left--) {
    TcGenType part = x->type;
    if (tc_gen_chance(gen, 50)) part.shape.at[axis] = some_size(gen, 3);
    tc_gen_add(&parts, value_of(gen, part));
    type.shape.at[axis] += part.shape.at[axis];
  }
  op(gen, type, "concatenate", parts, tc_gen_text(gen, "dimension = $d : i64", axis));
}

static TcGenInts part_of(TcGen *gen, TcGenInts shape) {
  for (int i = 0; i < shape.count; i++) {
    if (tc_gen_chance(gen, 60)) shape.at[i] = tc_gen_draw(gen, 1, shape.at[i]);
  }
  return shape;
}

// Most lie within a tensor, and some beyond either end.
static TcGenValue *indices_of(TcGen *gen, TcGenInts shape) {
  TcGenValue *any = value_of(gen, tensor_of(TC_GEN_I32, shape));
  binary(gen, "remainder", any, splat(gen, any->type, tc_gen_draw(gen, 2, 5)));
  return tc_gen_withdraw(gen);
}

static void write_dynamic_slice(TcGen *gen) {
  TcGenValue *x = input_of(gen, 1);
  TcGenType part = tensor_of(x->type.element, part_of(gen, x->type.shape));
  TcGenValues operands = TC_GEN_VALUES(x);
  bool updates = tc_gen_chance(gen, 50);
  if (updates) tc_gen_add(&operands, value_of(gen, part));
  for (int i = 0; i < part.shape.count; i++) tc_gen_add(&operands, indices_of(gen, (TcGenInts){0}));
  op(gen, updates ? x->type : part, updates ? "dynamic_update_slice" : "dynamic_slice", operands,
     updates ? "" : array(gen, "slice_sizes", part.shape));
}

// Opens an op whose block takes two elements, and gives them.
static TcGenValues open_on_pairs(TcGen *gen, TcGenType type, const char *name, TcGenValues operands) {
  TcGenValues pair = TC_GEN_VALUES(tc_gen_name(gen, single(type.element)));
  tc_gen_add(&pair, tc_gen_name(gen, single(type.element)));
  tc_gen_open(gen, TC_GEN_VALUES(tc_gen_name(gen, type)), "\"stablehlo.$s\"($V) ({", name, operands);
  tc_gen_reopen(gen, "^bb0($A):", pair);
  return pair;
}

static void give(TcGen *gen, TcGenValues values) {
  tc_gen_terminator(gen, "stablehlo.return", values);
}

// The specification lets a reduction take its initial value any number of times.
static TcGenValue *neutral(TcGen *gen, TcGenElement element, const char *combiner) {
  bool is_least = strcmp(combiner, "maximum") == 0;
  if (!is_least && strcmp(combiner, "minimum") != 0)
    return splat(gen, single(element), strcmp(combiner, "and") == 0 ? -1 : strcmp(combiner, "multiply") == 0);
  static const char *const infinities[][2] = {[TC_GEN_F16] = {"0x7C00", "0xFC00"},
                                              [TC_GEN_BF16] = {"0x7F80", "0xFF80"},
                                              [TC_GEN_F32] = {"0x7F800000", "0xFF800000"},
                                              [TC_GEN_F64] = {"0x7FF0000000000000", "0xFFF0000000000000"}};
  if (tc_gen_is_float(element))
    return constant(gen, single(element), tc_gen_text(gen, "dense<$s>", infinities[element][is_least]));
  TcGenRange range = tc_gen_full_range(element);
  return constant(gen, single(element),
                  tc_arena_format(&gen->arena, "dense<%" PRId64 ">", is_least ? range.low : range.high));
}

static void fold(TcGen *gen, TcGenType type, const char *name, TcGenValues operands, bool has_initial,
                 const char *attributes) {
  const char *combiner = tc_gen_word(gen, tc_gen_is_float(type.element) ? "add add maximum minimum"
                                                                        : "add multiply maximum minimum and or xor");
  if (has_initial) tc_gen_add(&operands, neutral(gen, type.element, combiner));
  TcGenValues pair = open_on_pairs(gen, type, name, operands);
  give(gen, TC_GEN_VALUES(binary(gen, combiner, pair.at[0], pair.at[1])));
  tc_gen_close(gen, "}) {$s} : ($T) -> $y", attributes, operands, type);
}

static void write_reduce(TcGen *gen) {
  TcGenValue *x = input_of(gen, 1);
  TcGenInts axes = tc_gen_permutation(gen, x->type.shape.count);
  axes.count = tc_gen_draw(gen, 1, axes.count);
  TcGenInts shape = {0};
  for (int i = 0; i < x->type.shape.count; i++) {
    if (tc_gen_position(axes, i) < 0) tc_gen_append(&shape, x->type.shape.at[i]);
  }
  fold(gen, tensor_of(x->type.element, shape), "reduce", TC_GEN_VALUES(x), true, array(gen, "dimensions", axes));
}

typedef struct Window {
  TcGenInts sizes;
  TcGenInts strides;
  TcGenInts base_dilations;
  TcGenInts dilations;
  TcGenInts places;
  const char *padding;
} Window;

static Window draw_window(TcGen *gen, TcGenInts shape) {
  Window window = {.padding = ""};
  for (int i = 0; i < shape.count; i++) {
    bool is_plain = shape.count > 2 && tc_gen_chance(gen, 50);
    int base_dilation = 1 + (!is_plain && tc_gen_chance(gen, 15));
    int dilation = 1 + (!is_plain && tc_gen_chance(gen, 20));
    int low = is_plain ? 0 : tc_gen_draw(gen, 0, 2);
    int high = is_plain ? 0 : tc_gen_draw(gen, -(shape.at[i] > 1), 1);
    int room = ((shape.at[i] - 1) * base_dilation) + low + high;
    int size = is_plain ? 1 : 1 + (tc_gen_draw(gen, 0, room < 3 ? room : 3) / dilation);
    int stride = is_plain ? 1 : tc_gen_draw(gen, 1, 2);
    tc_gen_append(&window.sizes, size);
    tc_gen_append(&window.strides, stride);
    tc_gen_append(&window.base_dilations, base_dilation);
    tc_gen_append(&window.dilations, dilation);
    tc_gen_append(&window.places, ((room - ((size - 1) * dilation)) / stride) + 1);
    tc_gen_join(gen, &window.padding, tc_gen_text(gen, "[$d, $d]", low, high));
  }
  window.padding = tc_gen_text(gen, "padding = dense<[$s]> : tensor<$dx2xi64>, $s", window.padding, shape.count,
                               array(gen, "window_strides", window.strides));
  return window;
}

static void write_reduce_window(TcGen *gen) {
  TcGenValue *x = input_of(gen, 1);
  Window window = draw_window(gen, x->type.shape);
  const char *attributes = window.padding;
  tc_gen_join(gen, &attributes, array(gen, "window_dimensions", window.sizes));
  tc_gen_join(gen, &attributes, array(gen, "base_dilations", window.base_dilations));
  tc_gen_join(gen, &attributes, array(gen, "window_dilations", window.dilations));
  fold(gen, tensor_of(x->type.element, window.places), "reduce_window", TC_GEN_VALUES(x), true, attributes);
}

// Padding times an infinity is a NaN by the specification, and nothing in most compilers.
static TcGenValue *finite(TcGen *gen, TcGenValue *value) {
  return tc_gen_is_float(value->type.element) ? clamped(gen, without_nans(gen, value), -100, 100) : value;
}

static void write_convolution(TcGen *gen) {
  TcGenValue *x = input_of(gen, 3);
  // Where the batch, the features and each spatial axis lie in the input. The result has them in that order.
  TcGenInts order = tc_gen_permutation(gen, x->type.shape.count);
  TcGenInts sizes = tc_gen_permuted(x->type.shape, order);
  Window window = draw_window(gen, tc_gen_without(tc_gen_without(sizes, 0), 0));
  int groups = tc_gen_chance(gen, 30) ? sizes.at[1] : 1;
  int features = groups * some_size(gen, 3);
  static const char *const labels[] = {"b", "f", "0", "1"};
  const char *layout = "";
  for (int i = 0; i < order.count; i++) tc_gen_join(gen, &layout, labels[tc_gen_position(order, i)]);
  const char *space = order.count == 3 ? "0" : "0, 1";
  const char *attributes = tc_gen_text(gen,
                                       "dimension_numbers = #stablehlo.conv<[$s]x[o, i, $s]->[b, f, $s]>, "
                                       "feature_group_count = $d : i64, batch_group_count = 1 : i64, $s",
                                       layout, space, space, groups, window.padding);
  tc_gen_join(gen, &attributes, array(gen, "lhs_dilation", window.base_dilations));
  tc_gen_join(gen, &attributes, array(gen, "rhs_dilation", window.dilations));
  TcGenInts kernel = tc_gen_with(tc_gen_with(window.sizes, 0, features), 1, sizes.at[1] / groups);
  TcGenInts shape = tc_gen_with(tc_gen_with(window.places, 0, sizes.at[0]), 1, features);
  TcGenValues operands = TC_GEN_VALUES(x, finite(gen, value_of(gen, tensor_of(x->type.element, kernel))));
  op(gen, tensor_of(x->type.element, shape), "convolution", operands, attributes);
}

static TcGenInts run_of(TcGenInts list, int first, int count) {
  TcGenInts run = {0};
  for (int i = 0; i < count; i++) tc_gen_append(&run, list.at[first + i]);
  return run;
}

static void write_dot(TcGen *gen) {
  TcGenValue *x = input_of(gen, 1);
  // Both list the batching axes, then the contracted ones, then the rest.
  TcGenInts left = tc_gen_permutation(gen, x->type.shape.count);
  int batched = tc_gen_draw(gen, 0, left.count / 2);
  int contracted = tc_gen_chance(gen, 70) ? 1 : tc_gen_draw(gen, 0, left.count - batched);
  int shared = batched + contracted;
  TcGenInts right = tc_gen_permutation(gen, shared + (shared < 4 && tc_gen_chance(gen, 80)));
  TcGenInts other = tc_gen_repeated(right.count, some_size(gen, 5));
  for (int i = 0; i < shared; i++) other.at[right.at[i]] = x->type.shape.at[left.at[i]];
  TcGenInts shape = run_of(tc_gen_permuted(x->type.shape, left), 0, batched);
  for (int i = 0; i < left.count; i++) {
    if (tc_gen_position(left, i) >= shared) tc_gen_append(&shape, x->type.shape.at[i]);
  }
  if (right.count > shared) tc_gen_append(&shape, other.at[right.at[shared]]);
  TcGenValues operands = TC_GEN_VALUES(x, value_of(gen, tensor_of(x->type.element, other)));
  tc_gen_op(gen, tensor_of(x->type.element, shape),
            "stablehlo.dot_general $V, batching_dims = [$l] x [$l], contracting_dims = [$l] x [$l] : ($T) -> $r",
            operands, run_of(left, 0, batched), run_of(right, 0, batched), run_of(left, batched, contracted),
            run_of(right, batched, contracted), operands);
}

// A list of slices, each one element thick along the axis that its index names.
static void write_gather(TcGen *gen) {
  TcGenValue *x = input_of(gen, 1);
  int axis = tc_gen_draw(gen, 0, x->type.shape.count - 1);
  int place = tc_gen_draw(gen, 0, x->type.shape.count - 1);
  int count = some_size(gen, 4);
  TcGenInts sizes = part_of(gen, x->type.shape);
  sizes.at[axis] = 1;
  TcGenType slices = tensor_of(x->type.element, tc_gen_with(tc_gen_without(sizes, axis), place, count));
  TcGenInts within = tc_gen_without(tc_gen_counting(sizes.count), place);
  TcGenValues operands = TC_GEN_VALUES(x, indices_of(gen, TC_GEN_INTS(count, 1)));
  if (tc_gen_chance(gen, 55)) {
    op(gen, slices, "gather", operands,
       tc_gen_text(gen,
                   "dimension_numbers = #stablehlo.gather<offset_dims = [$l], collapsed_slice_dims = [$d], "
                   "start_index_map = [$d], index_vector_dim = 1>, $s",
                   within, axis, axis, array(gen, "slice_sizes", sizes)));
    return;
  }
  tc_gen_add(&operands, value_of(gen, slices));
  fold(gen, x->type, "scatter", operands, false,
       tc_gen_text(gen,
                   "scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [$l], "
                   "inserted_window_dims = [$d], scatter_dims_to_operand_dims = [$d], index_vector_dim = 1>",
                   within, axis, axis));
}

static void write_sort(TcGen *gen) {
  TcGenValue *x = without_nans(gen, input_of(gen, 1));
  TcGenValues pair = open_on_pairs(gen, x->type, "sort", TC_GEN_VALUES(x));
  give(gen, TC_GEN_VALUES(compare(gen, tc_gen_word(gen, "LT GT"), pair.at[0], pair.at[1])));
  tc_gen_close(gen, "}) {dimension = $d : i64, is_stable = true} : ($t) -> $t",
               tc_gen_draw(gen, 0, x->type.shape.count - 1), x, x);
}

// The statements of a region, and a value that follows from both them and `value`.
static TcGenValue *step_from(TcGen *gen, TcGenValue *value) {
  tc_gen_statements(gen, 1, 2);
  const char *name = tc_gen_word(gen, "add subtract maximum");
  return binary(gen, name, value, value_of(gen, value->type));
}

static void write_while(TcGen *gen) {
  TcGenValues initial = TC_GEN_VALUES(input_of(gen, 0));
  tc_gen_add(&initial, splat(gen, single(TC_GEN_I32), 0));
  TcGenValue *limit = clamped(gen, value_of(gen, single(TC_GEN_I32)), 0, 3);
  TcGenValues carried = tc_gen_names_like(gen, initial);
  tc_gen_open(gen, tc_gen_names_like(gen, initial), "\"stablehlo.while\"($V) ({", initial);
  tc_gen_reopen(gen, "^bb0($A):", carried);
  give(gen, TC_GEN_VALUES(compare(gen, "LT", carried.at[1], limit)));
  tc_gen_reopen(gen, "}, {");
  tc_gen_reopen(gen, "^bb0($A):", carried);
  tc_gen_offer(gen, carried.at[0]);
  TcGenValues next = TC_GEN_VALUES(step_from(gen, carried.at[0]));
  tc_gen_add(&next, binary(gen, "add", carried.at[1], splat(gen, single(TC_GEN_I32), 1)));
  give(gen, next);
  tc_gen_close(gen, "}) : ($T) -> ($T)", initial, initial);
}

static void write_branches(TcGen *gen) {
  TcGenValue *x = input_of(gen, 0);
  TcGenValue *choice = indices_of(gen, (TcGenInts){0});
  bool is_case = tc_gen_chance(gen, 50);
  if (!is_case) choice = compare(gen, "GT", choice, splat(gen, choice->type, 0));
  tc_gen_open(gen, TC_GEN_VALUES(tc_gen_name(gen, x->type)), "\"stablehlo.$s\"($v) ({", is_case ? "case" : "if",
              choice);
  for (int left = is_case ? tc_gen_draw(gen, 1, 3) : 2; left > 0; left--) {
    give(gen, TC_GEN_VALUES(tc_gen_chance(gen, 20) ? x : step_from(gen, x)));
    if (left > 1) tc_gen_reopen(gen, "}, {");
  }
  tc_gen_close(gen, "}) : ($t) -> $t", choice, x);
}

const TcGenStatement tc_gen_stablehlo[] = {
    {"binary", write_binary, .weight = 5},
    {"unary", write_unary, .weight = 3},
    {"select", write_select, .weight = 2},
    {"convert", write_convert, .weight = 2},
    {"broadcast", write_broadcast, .weight = 4},
    {"transpose", write_transpose, .weight = 4},
    {"reshape", write_reshape, .weight = 3},
    {"slice", write_slice, .weight = 3},
    {"pad", write_pad, .weight = 3},
    {"along-axis", write_along_axis, .weight = 3},
    {"dynamic-slice", write_dynamic_slice, .weight = 2},
    {"reduce", write_reduce, .weight = 3},
    {"reduce-window", write_reduce_window, .weight = 2},
    {"convolution", write_convolution, .weight = 3},
    {"dot", write_dot, .weight = 3},
    {"gather", write_gather, .weight = 3},
    {"sort", write_sort, .weight = 1},
    {"while", write_while, .weight = 2, .traits = TC_GEN_NESTS},
    {"branches", write_branches, .weight = 2, .traits = TC_GEN_NESTS},
    {0},
};
