// The vector ops that touch no memory.
#include "checker/generate/statements.h"
#include "checker/generate/views.h"

static TcGenValue *some_vector(TcGen *gen, int least_rank, int most_rank) {
  return tc_gen_any(gen, (TcGenQuery){.kinds = TC_GEN_VECTOR, .least_rank = least_rank, .most_rank = most_rank});
}

static TcGenType part_type(const TcGenValue *vector, int leading) {
  TcGenInts shape = vector->type.shape;
  while (leading-- > 0) shape = tc_gen_without(shape, 0);
  return tc_gen_with_shape(vector->type, shape);
}

TcGenValue *tc_gen_mask(TcGen *gen, TcGenInts shape) {
  TcGenType type = tc_gen_shaped(TC_GEN_VECTOR, TC_GEN_I1, shape);
  if (tc_gen_chance(gen, 25)) return tc_gen_condition(gen, tc_gen_with_element(type, TC_GEN_I32));
  if (tc_gen_chance(gen, 15)) return tc_gen_constant(gen, type);
  if (tc_gen_chance(gen, 35)) {
    TcGenInts sizes = tc_gen_chance(gen, 85) ? tc_gen_smaller_shape(gen, shape) : tc_gen_repeated(shape.count, 0);
    return tc_gen_op(gen, type, "vector.constant_mask [$l] : $r", sizes);
  }
  TcGenValues sizes = {0};
  for (int d = 0; d < shape.count; d++) {
    int beyond = tc_gen_chance(gen, 25);
    tc_gen_add(&sizes, tc_gen_between(gen, TC_GEN_INDEX, beyond ? -1 : 1, shape.at[d] + beyond, TC_GEN_NOT_AFFINE));
  }
  return tc_gen_op(gen, type, "vector.create_mask $V : $r", sizes);
}

static void write_mask(TcGen *gen) {
  TcGenValue *vector = some_vector(gen, 1, 0);
  TcGenValue *mask = tc_gen_mask(gen, vector->type.shape);
  if (tc_gen_chance(gen, 65)) tc_gen_select(gen, mask, vector, tc_gen_value(gen, vector->type));
}

// Adds a leading dimension, stretches those of size 1, or both.
static void write_broadcast(TcGen *gen) {
  TcGenValue *source = tc_gen_any(gen, (TcGenQuery){.kinds = TC_GEN_VECTOR | TC_GEN_SCALAR, .most_rank = 3});
  TcGenInts shape = source->type.shape;
  if (source->type.element == TC_GEN_INDEX) source = tc_gen_convert(gen, source, TC_GEN_I32);
  if (shape.count == 1 && tc_gen_chance(gen, 35)) {
    tc_gen_append(&shape, 1);
    source = tc_gen_op(gen, tc_gen_with_shape(source->type, shape), "vector.shape_cast $v : $t to $r", source, source);
  }
  bool is_stretched = false;
  for (int d = 0; d < shape.count; d++) {
    if (shape.at[d] > 1 || tc_gen_chance(gen, 25)) continue;
    shape.at[d] = tc_gen_draw(gen, 2, 4);
    is_stretched = true;
  }
  if (shape.count == 0)
    shape = tc_gen_shape(gen, 1, 2);
  else if (!is_stretched || tc_gen_chance(gen, 25))
    shape = tc_gen_with(shape, 0, tc_gen_draw(gen, 1, 3));
  tc_gen_op(gen, tc_gen_shaped(TC_GEN_VECTOR, source->type.element, shape), "vector.broadcast $v : $t to $r", source,
            source);
}

// Older releases only split or join dimensions.
static void write_shape_cast(TcGen *gen) {
  TcGenValue *vector = some_vector(gen, 1, 0);
  TcGenInts shape = vector->type.shape;
  int unit = tc_gen_position(shape, 1);
  if (unit >= 0 && shape.count > 1 && tc_gen_chance(gen, 40))
    shape = tc_gen_without(shape, unit);
  else if (shape.count < 4 && tc_gen_chance(gen, 40))
    shape = tc_gen_with(shape, tc_gen_draw(gen, 0, shape.count), 1);
  else if (shape.count == 1 || (tc_gen_since(gen, 21) && tc_gen_chance(gen, 70)))
    shape = tc_gen_reshaped(gen, shape);
  else
    shape = TC_GEN_INTS(tc_gen_product(shape));
  tc_gen_op(gen, tc_gen_with_shape(vector->type, shape), "vector.shape_cast $v : $t to $r", vector, vector);
}

static void write_transpose(TcGen *gen) {
  TcGenValue *vector = some_vector(gen, 2, 0);
  TcGenInts order =
      vector->type.shape.count == 2 ? TC_GEN_INTS(1, 0) : tc_gen_permutation(gen, vector->type.shape.count);
  tc_gen_op(gen, tc_gen_with_shape(vector->type, tc_gen_permuted(vector->type.shape, order)),
            "vector.transpose $v, [$l] : $t to $r", vector, order, vector);
}

static const char *position_in(TcGen *gen, TcGenInts shape, int count) {
  const char *position = "";
  for (int d = 0; d < count; d++) {
    bool is_computed = shape.count == 1 && tc_gen_since(gen, 18) && tc_gen_chance(gen, 25);
    TcGenValue *index = is_computed ? tc_gen_between(gen, TC_GEN_INDEX, 0, shape.at[d] - 1, TC_GEN_NOT_AFFINE) : NULL;
    tc_gen_join(gen, &position,
                index ? tc_gen_text(gen, "$v", index) : tc_gen_text(gen, "$d", tc_gen_draw(gen, 0, shape.at[d] - 1)));
  }
  return position;
}

static void write_extract(TcGen *gen) {
  TcGenValue *vector = some_vector(gen, 1, 0);
  int count = tc_gen_draw(gen, 1, vector->type.shape.count);
  const char *position = position_in(gen, vector->type.shape, count);
  const char *format = tc_gen_since(gen, 18) ? "vector.extract $v[$s] : $r from $t" : "vector.extract $v[$s] : $t";
  tc_gen_op(gen, part_type(vector, count), format, vector, position, vector);
}

static void write_insert(TcGen *gen) {
  TcGenValue *vector = some_vector(gen, 1, 0);
  do {
    int count = tc_gen_draw(gen, 1, vector->type.shape.count);
    TcGenValue *part = tc_gen_value(gen, part_type(vector, count));
    const char *position = position_in(gen, vector->type.shape, count);
    vector = tc_gen_op(gen, vector->type, "vector.insert $v, $v[$s] : $t into $r", part, vector, position, part);
  } while (tc_gen_chance(gen, 40));
}

static TcGenInts offsets_within(TcGen *gen, TcGenInts sizes, TcGenInts shape) {
  for (int d = 0; d < sizes.count; d++) sizes.at[d] = tc_gen_draw(gen, 0, shape.at[d] - sizes.at[d]);
  return sizes;
}

static void write_strided_slice(TcGen *gen) {
  TcGenValue *vector = some_vector(gen, 1, 0);
  TcGenInts shape = vector->type.shape, sizes = tc_gen_smaller_shape(gen, shape);
  if (tc_gen_chance(gen, 45)) {
    TcGenInts offsets = offsets_within(gen, sizes, shape);
    if (sizes.count > 1 && tc_gen_chance(gen, 35)) sizes = tc_gen_without(sizes, 0);
    TcGenValue *part = tc_gen_value(gen, tc_gen_with_shape(vector->type, sizes));
    tc_gen_op(gen, vector->type, "vector.insert_strided_slice $v, $v {offsets = [$l], strides = [$l]} : $t into $r",
              part, vector, offsets, tc_gen_repeated(sizes.count, 1), part);
    return;
  }
  sizes.count = tc_gen_draw(gen, 1, sizes.count);
  TcGenType type = vector->type;
  for (int d = 0; d < sizes.count; d++) type.shape.at[d] = sizes.at[d];
  tc_gen_op(gen, type, "vector.extract_strided_slice $v {offsets = [$l], sizes = [$l], strides = [$l]} : $t to $r",
            vector, offsets_within(gen, sizes, shape), sizes, tc_gen_repeated(sizes.count, 1), vector);
}

TcGenValue *tc_gen_shuffle(TcGen *gen, TcGenValue *first, TcGenValue *second, int rows) {
  const char *picks = "";
  int last = first->type.shape.at[0] + second->type.shape.at[0] - 1;
  for (int i = 0; i < rows; i++) tc_gen_join(gen, &picks, tc_gen_text(gen, "$d", tc_gen_draw(gen, 0, last)));
  TcGenType type = first->type;
  type.shape.at[0] = rows;
  return tc_gen_op(gen, type, "vector.shuffle $v, $v [$s] : $t, $t", first, second, picks, first, second);
}

static void write_shuffle(TcGen *gen) {
  TcGenValue *first = some_vector(gen, 1, 0);
  TcGenType type = first->type;
  if (tc_gen_chance(gen, 25)) type.shape.at[0] = tc_gen_draw(gen, 1, 4);
  TcGenValue *second = tc_gen_value(gen, type);
  tc_gen_shuffle(gen, first, second, tc_gen_chance(gen, 65) ? first->type.shape.at[0] : tc_gen_draw(gen, 1, 4));
}

static void write_interleave(TcGen *gen) {
  TcGenValue *vector = some_vector(gen, 1, 2);
  TcGenType type = vector->type;
  int *last = &type.shape.at[type.shape.count - 1];
  if (*last % 2 == 0 && tc_gen_chance(gen, 55)) {
    *last /= 2;
    TcGenValues halves = TC_GEN_VALUES(tc_gen_name(gen, type));
    tc_gen_add(&halves, tc_gen_name(gen, type));
    tc_gen_results(gen, halves, "vector.deinterleave $v : $t -> $y", vector, vector, type);
  } else {
    *last *= 2;
    tc_gen_op(gen, type, "vector.interleave $v, $v : $t -> $r", vector, tc_gen_value(gen, vector->type), vector);
  }
}

static void write_bitcast(TcGen *gen) {
  TcGenValue *vector = tc_gen_any(gen, (TcGenQuery){.kinds = TC_GEN_VECTOR, .numbers = TC_GEN_INTEGERS});
  if (vector->type.element == TC_GEN_I1 || vector->type.element == TC_GEN_INDEX)
    vector = tc_gen_convert(gen, vector, TC_GEN_I8);
  TcGenType type = tc_gen_with_element(vector->type, (TcGenElement)tc_gen_draw(gen, TC_GEN_I8, TC_GEN_I64));
  int *last = &type.shape.at[type.shape.count - 1];
  int bits = *last * tc_gen_scalar_type(vector->type.element).width;
  while (bits % tc_gen_scalar_type(type.element).width != 0) type.element--;
  *last = bits / tc_gen_scalar_type(type.element).width;
  tc_gen_op(gen, type, "vector.bitcast $v : $t to $r", vector, vector);
}

static void write_from_elements(TcGen *gen) {
  TcGenType type =
      tc_gen_shaped(TC_GEN_VECTOR, tc_gen_element(gen, TC_GEN_ANY_NUMBERS), TC_GEN_INTS(tc_gen_draw(gen, 1, 4)));
  if (tc_gen_chance(gen, 35)) {
    tc_gen_convert(gen, tc_gen_op(gen, tc_gen_with_element(type, TC_GEN_INDEX), "vector.step : $r"), type.element);
    return;
  }
  TcGenValues elements = {0};
  while (elements.count < type.shape.at[0]) tc_gen_add(&elements, tc_gen_value(gen, tc_gen_scalar(type.element)));
  tc_gen_op(gen, type, "vector.from_elements $V : $r", elements);
}

static const char *combining_kind(TcGen *gen, TcGenElement element) {
  if (!tc_gen_is_float(element)) return tc_gen_word(gen, "add add add mul minsi maxsi minui maxui and or xor");
  return tc_gen_word(gen, tc_gen_since(gen, 18) ? "add add add mul minimumf maximumf" : "add add mul");
}

// At times the op stands in a vector.mask over these lanes.
static void write_maskable(TcGen *gen, TcGenType type, TcGenInts lanes, const char *op) {
  if (!tc_gen_since(gen, 17) || tc_gen_chance(gen, 75)) {
    tc_gen_op(gen, type, "$s", op);
    return;
  }
  TcGenValue *mask = tc_gen_mask(gen, lanes);
  tc_gen_op(gen, type, "vector.mask $v { $s } : $t -> $r", mask, op, mask);
}

static void write_reduction(TcGen *gen) {
  TcGenValue *vector = some_vector(gen, 1, 3);
  TcGenInts shape = vector->type.shape, reduced;
  TcGenType type = tc_gen_with_shape(vector->type, tc_gen_split_dimensions(gen, shape, &reduced));
  const char *kind = combining_kind(gen, type.element), *op;
  if (shape.count == 1 && tc_gen_chance(gen, 70)) {
    TcGenValues operands = TC_GEN_VALUES(vector);
    if (tc_gen_chance(gen, 50)) tc_gen_add(&operands, tc_gen_value(gen, type));
    op = tc_gen_text(gen, "vector.reduction <$s>, $V : $t into $y", kind, operands, vector, type);
  } else {
    op = tc_gen_text(gen, "vector.multi_reduction <$s>, $v, $v [$l] : $t to $y", kind, vector, tc_gen_value(gen, type),
                     reduced, vector, type);
  }
  write_maskable(gen, type, shape, op);
}

static void write_scan(TcGen *gen) {
  TcGenValue *vector = some_vector(gen, 2, 3);
  int d = tc_gen_draw(gen, 0, vector->type.shape.count - 1);
  TcGenValue *initial = tc_gen_value(gen, tc_gen_with_shape(vector->type, tc_gen_without(vector->type.shape, d)));
  const char *kind = combining_kind(gen, vector->type.element);
  tc_gen_results(gen, tc_gen_names_like(gen, TC_GEN_VALUES(vector, initial)),
                 "vector.scan <$s>, $v, $v {inclusive = $s, reduction_dim = $d : i64} : $r", kind, vector, initial,
                 tc_gen_word(gen, "true false"), d);
}

static void write_contraction(TcGen *gen) {
  // The loops of each operand. The last loop is the reduction.
  const TcGenInts forms[][3] = {
      {TC_GEN_INTS(0), TC_GEN_INTS(0), {0}},
      {TC_GEN_INTS(0, 1), TC_GEN_INTS(1), TC_GEN_INTS(0)},
      {TC_GEN_INTS(0, 1), TC_GEN_INTS(0, 1), TC_GEN_INTS(0)},
      {TC_GEN_INTS(0, 2), TC_GEN_INTS(2, 1), TC_GEN_INTS(0, 1)},
      {TC_GEN_INTS(0, 2), TC_GEN_INTS(2, 1), TC_GEN_INTS(0, 1)},
      {TC_GEN_INTS(0, 1, 3), TC_GEN_INTS(0, 3, 2), TC_GEN_INTS(0, 1, 2)},
  };
  const TcGenInts *form = TC_GEN_ONE_OF(gen, forms);
  TcGenValue *left = some_vector(gen, form[0].count, form[0].count);
  int loop_count = form[2].count + 1;
  TcGenInts extents = tc_gen_repeated(loop_count, tc_gen_draw(gen, 1, 4));
  TcGenValues operands = TC_GEN_VALUES(left);
  const char *maps = "";
  for (int i = 0; i < 3; i++) {
    TcGenInts loops =
        tc_gen_chance(gen, 70) ? form[i] : tc_gen_permuted(form[i], tc_gen_permutation(gen, form[i].count));
    for (int d = 0; i == 0 && d < loops.count; d++) extents.at[loops.at[d]] = left->type.shape.at[d];
    if (i > 0) tc_gen_add(&operands, tc_gen_value(gen, tc_gen_with_shape(left->type, tc_gen_permuted(extents, loops))));
    tc_gen_join(gen, &maps, tc_gen_projection(gen, loop_count, loops));
  }
  const char *kind = tc_gen_chance(gen, 75) ? "add" : combining_kind(gen, left->type.element);
  const char *op = tc_gen_text(
      gen, "vector.contract {indexing_maps = [$s], iterator_types = [$s], kind = #vector.kind<$s>} $V : $t, $t into $t",
      maps, tc_gen_iterators(gen, loop_count, 1u << (loop_count - 1)), kind, operands, left, operands.at[1],
      operands.at[2]);
  write_maskable(gen, operands.at[2]->type, extents, op);
}

static void write_product(TcGen *gen) {
  TcGenValue *left = some_vector(gen, 1, 1);
  if (tc_gen_is_float(left->type.element) && tc_gen_chance(gen, 40)) {
    tc_gen_op(gen, left->type, "vector.fma $v, $V : $r", left, tc_gen_values_like(gen, TC_GEN_VALUES(left, left)));
    return;
  }
  TcGenInts shape = left->type.shape,
            columns = tc_gen_chance(gen, 75) ? TC_GEN_INTS(tc_gen_draw(gen, 1, 4)) : (TcGenInts){0};
  if (columns.count > 0) tc_gen_append(&shape, columns.at[0]);
  TcGenValues operands = TC_GEN_VALUES(left, tc_gen_value(gen, tc_gen_with_shape(left->type, columns)));
  TcGenType type = tc_gen_with_shape(left->type, shape);
  if (tc_gen_chance(gen, 60)) tc_gen_add(&operands, tc_gen_value(gen, type));
  const char *kind = operands.count > 2 ? combining_kind(gen, type.element) : "add";
  tc_gen_op(gen, type, "vector.outerproduct $V {kind = #vector.kind<$s>} : $t, $t", operands, kind, left,
            operands.at[1]);
}

const TcGenStatement tc_gen_vectors[] = {
    {"masks", write_mask, 2, 0, 0},
    {"broadcasts", write_broadcast, 4, 0, 0},
    {"shape-casts", write_shape_cast, 4, 0, 0},
    {"transposes", write_transpose, 3, 0, 0},
    {"extractions", write_extract, 4, 0, 0},
    {"insertions", write_insert, 3, 0, 0},
    {"strided-slices", write_strided_slice, 4, 0, 0},
    {"shuffles", write_shuffle, 2, 0, 0},
    {"interleaves", write_interleave, 1, 0, 19},
    {"bitcasts", write_bitcast, 1, 0, 0},
    {"built-vectors", write_from_elements, 1, 0, 19},
    {"reductions", write_reduction, 3, 0, 0},
    {"scans", write_scan, 1, 0, 0},
    {"contractions", write_contraction, 2, 0, 0},
    {"products", write_product, 1, 0, 0},
    {0},
};
