#include "checker/generate/views.h"

const char *tc_gen_mixed_list(TcGen *gen, TcGenInts numbers, unsigned dynamic) {
  const char *list = "";
  for (int i = 0; i < numbers.count; i++) {
    TcGenValue *value = dynamic >> i & 1 ? tc_gen_hidden_index(gen, numbers.at[i]) : NULL;
    tc_gen_join(gen, &list, value ? tc_gen_text(gen, "$v", value) : tc_gen_text(gen, "$d", numbers.at[i]));
  }
  return list;
}

TcGenSlice tc_gen_place_slice(TcGen *gen, TcGenInts sizes, TcGenInts shape, bool may_stride) {
  TcGenSlice slice = {.sizes = sizes};
  const char *offsets = "";
  for (int d = 0; d < shape.count; d++) {
    int stride = may_stride && tc_gen_chance(gen, 45) ? tc_gen_draw(gen, 2, 3) : 1;
    while ((sizes.at[d] - 1) * stride >= shape.at[d]) stride--;
    int last = shape.at[d] - 1 - (sizes.at[d] - 1) * stride;
    bool is_computed = last > 0 && tc_gen_chance(gen, gen->function->scope->depth > 0 ? 60 : 20);
    int offset = is_computed ? -1 : tc_gen_draw(gen, 0, last);
    TcGenValue *computed = is_computed ? tc_gen_between(gen, TC_GEN_INDEX, 0, last, TC_GEN_NOT_AFFINE) : NULL;
    tc_gen_join(gen, &offsets, computed ? tc_gen_text(gen, "$v", computed) : tc_gen_text(gen, "$d", offset));
    tc_gen_append(&slice.offsets, offset);
    tc_gen_append(&slice.strides, stride);
  }
  slice.text = tc_gen_text(gen, "[$s] [$l] [$l]", offsets, sizes, slice.strides);
  return slice;
}

TcGenInts tc_gen_smaller_shape(TcGen *gen, TcGenInts shape) {
  for (int d = 0; d < shape.count; d++) {
    int size = shape.at[d];
    int choices[] = {size, size, size > 1 ? size - 1 : 1, (size + 1) / 2, (size + 1) / 2, tc_gen_draw(gen, 1, size)};
    shape.at[d] = TC_GEN_ONE_OF(gen, choices);
  }
  return shape;
}

int tc_gen_dropped_dimension(TcGen *gen, TcGenInts sizes) {
  return sizes.count > 1 && tc_gen_chance(gen, 65) ? tc_gen_position(sizes, 1) : -1;
}

TcGenInts tc_gen_split_dimensions(TcGen *gen, TcGenInts shape, TcGenInts *reduced) {
  TcGenInts kept = {0};
  *reduced = kept;
  int chosen = tc_gen_draw(gen, 1, (1 << shape.count) - 1);
  for (int d = 0; d < shape.count; d++) tc_gen_append(chosen >> d & 1 ? reduced : &kept, d);
  return tc_gen_permuted(shape, kept);
}

// Dimensions `first` and the next are one group, and each other is its own.
static const char *groups(TcGen *gen, int rank, int first) {
  const char *list = "";
  for (int d = 0; d < rank; d += d == first ? 2 : 1) {
    tc_gen_join(gen, &list, tc_gen_text(gen, "[$l]", d == first ? TC_GEN_INTS(d, d + 1) : TC_GEN_INTS(d)));
  }
  return list;
}

static const char *dialect_of(const TcGenValue *value) {
  return value->type.kind == TC_GEN_MEMREF ? "memref" : "tensor";
}

static TcGenValue *collapse(TcGen *gen, TcGenValue *value) {
  TcGenInts shape = value->type.shape;
  int first = tc_gen_draw(gen, 0, shape.count - 2);
  shape.at[first + 1] *= shape.at[first];
  TcGenType type = tc_gen_with_shape(value->type, tc_gen_without(shape, first));
  type.dynamic = (value->type.dynamic & ((2u << first) - 1)) | value->type.dynamic >> (first + 1) << first;
  return tc_gen_op(gen, type, "$s.collapse_shape $v [$s] : $t into $r", dialect_of(value), value,
                   groups(gen, shape.count, first), value);
}

static TcGenValue *expand(TcGen *gen, TcGenValue *value) {
  TcGenInts shape = value->type.shape;
  int split = tc_gen_draw(gen, 0, shape.count - 1);
  int factor = tc_gen_draw(gen, 2, 4);
  while (shape.at[split] % factor != 0) factor--;
  shape.at[split] /= factor;
  int added = split + tc_gen_draw(gen, 0, 1);
  TcGenType type = tc_gen_with_shape(value->type, tc_gen_with(shape, added, factor));
  type.dynamic = (value->type.dynamic & ((1u << added) - 1)) | value->type.dynamic >> added << (added + 1);
  const char *sizes = tc_gen_since(gen, 19)
                          ? tc_gen_text(gen, " output_shape [$s]", tc_gen_mixed_list(gen, type.shape, type.dynamic))
                          : "";
  return tc_gen_op(gen, type, "$s.expand_shape $v [$s]$s : $t into $r", dialect_of(value), value,
                   groups(gen, shape.count + 1, split), sizes, value);
}

TcGenValue *tc_gen_regroup(TcGen *gen, TcGenValue *value) {
  int rank = value->type.shape.count;
  return rank >= 4 || (rank > 1 && tc_gen_chance(gen, 50)) ? collapse(gen, value) : expand(gen, value);
}

const char *tc_gen_dimension_names(TcGen *gen, TcGenInts dimensions) {
  const char *list = "";
  for (int i = 0; i < dimensions.count; i++) tc_gen_join(gen, &list, tc_gen_text(gen, "d$d", dimensions.at[i]));
  return list;
}

const char *tc_gen_map(TcGen *gen, int dimension_count, const char *results) {
  return tc_gen_text(gen, "affine_map<($s) -> ($s)>", tc_gen_dimension_names(gen, tc_gen_counting(dimension_count)),
                     results);
}

const char *tc_gen_projection(TcGen *gen, int dimension_count, TcGenInts dimensions) {
  return tc_gen_map(gen, dimension_count, tc_gen_dimension_names(gen, dimensions));
}

const char *tc_gen_iterators(TcGen *gen, int count, unsigned reductions) {
  const char *list = "";
  for (int d = 0; d < count; d++) tc_gen_join(gen, &list, reductions >> d & 1 ? "\"reduction\"" : "\"parallel\"");
  return list;
}
