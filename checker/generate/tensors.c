// The tensor dialect, with packing and loops over slices.
#include "checker/generate/statements.h"
#include "checker/generate/views.h"

static TcGenValue *cast(TcGen *gen, TcGenValue *tensor, unsigned dynamic) {
  TcGenType type = tensor->type;
  type.dynamic = dynamic;
  return tc_gen_op(gen, type, "tensor.cast $v : $t to $r", tensor, tensor);
}

TcGenValue *tc_gen_static(TcGen *gen, TcGenValue *tensor) {
  return tensor->type.dynamic ? cast(gen, tensor, 0) : tensor;
}

static TcGenValue *some_tensor(TcGen *gen, int most_rank) {
  return tc_gen_any(gen, (TcGenQuery){.kinds = TC_GEN_TENSOR, .least_rank = 1, .most_rank = most_rank});
}

static TcGenValue *scalar_for(TcGen *gen, const TcGenValue *tensor) {
  return tc_gen_value(gen, tc_gen_scalar(tensor->type.element));
}

static TcGenValue *extract_slice(TcGen *gen, TcGenValue *tensor, TcGenSlice slice, int dropped) {
  TcGenType type = tc_gen_with_shape(tensor->type, tc_gen_without(slice.sizes, dropped));
  return tc_gen_op(gen, type, "tensor.extract_slice $v$s : $t to $r", tensor, slice.text, tensor);
}

static void insert_slice(TcGen *gen, TcGenValue *part, TcGenValue *whole, TcGenSlice slice) {
  tc_gen_op(gen, whole->type, "tensor.insert_slice $v into $v$s : $t into $r", part, whole, slice.text, part);
}

static TcGenSlice some_slice(TcGen *gen, const TcGenValue *tensor) {
  return tc_gen_place_slice(gen, tc_gen_smaller_shape(gen, tensor->type.shape), tensor->type.shape, true);
}

static void write_extract_slice(TcGen *gen) {
  TcGenValue *tensor = some_tensor(gen, 0);
  TcGenSlice slice = some_slice(gen, tensor);
  extract_slice(gen, tensor, slice, tc_gen_dropped_dimension(gen, slice.sizes));
}

// The latest tensor goes into a larger one.
static void write_insert_slice(TcGen *gen) {
  TcGenValue *part = tc_gen_static(gen, some_tensor(gen, 4));
  TcGenInts sizes = part->type.shape;
  if (sizes.count < 3 && tc_gen_chance(gen, 20)) sizes = tc_gen_with(sizes, tc_gen_draw(gen, 0, sizes.count), 1);
  TcGenQuery query = {
      .kinds = TC_GEN_TENSOR, .element = &part->type.element, .least_rank = sizes.count, .most_rank = sizes.count};
  TcGenValue *whole = tc_gen_find(gen, query);
  TcGenInts shape = sizes;
  for (int d = 0; d < sizes.count; d++) {
    if (whole && (whole == part || whole->type.shape.at[d] < sizes.at[d])) whole = NULL;
    if (tc_gen_product(shape) < 100) shape.at[d] += tc_gen_draw(gen, 0, tc_gen_chance(gen, 50) ? 2 : sizes.at[d] + 2);
  }
  TcGenType type = tc_gen_with_shape(part->type, shape);
  if (!whole) whole = tc_gen_chance(gen, 40) ? tc_gen_filled(gen, type) : tc_gen_fresh(gen, type);
  insert_slice(gen, part, whole, tc_gen_place_slice(gen, sizes, whole->type.shape, true));
}

// Works on a slice and puts it back, mostly where it came from.
static void write_slice_update(TcGen *gen) {
  TcGenValue *whole = some_tensor(gen, 0);
  TcGenSlice slice = some_slice(gen, whole);
  TcGenValue *part = extract_slice(gen, whole, slice, tc_gen_dropped_dimension(gen, slice.sizes));
  tc_gen_statements(gen, 1, 2);
  TcGenValue *updated = tc_gen_outcome(gen, part->type);
  if (updated == part && tc_gen_chance(gen, 70)) updated = tc_gen_mix(gen, part, tc_gen_value(gen, part->type));
  if (tc_gen_chance(gen, 25)) slice = tc_gen_place_slice(gen, slice.sizes, whole->type.shape, true);
  insert_slice(gen, updated, whole, slice);
}

// Opens the block of an op that computes each element from its indices.
static void open_element_block(TcGen *gen, TcGenInts shape, bool offers_indices) {
  TcGenValues indices = {0};
  for (int d = 0; d < shape.count; d++) {
    tc_gen_add(&indices, tc_gen_name(gen, tc_gen_scalar(TC_GEN_INDEX)));
    indices.at[d]->range = (TcGenRange){0, shape.at[d] - 1};
  }
  tc_gen_line(gen, "^bb0($A):", indices);
  gen->function->scope->is_scalar = true;
  if (offers_indices) tc_gen_offer_all(gen, indices);
}

// With no padding given, each element of it is computed from its indices.
static void close_pad(TcGen *gen, TcGenValue *source, TcGenValue *padding) {
  TcGenType type = gen->function->scope->results.at[0]->type;
  open_element_block(gen, type.shape, !padding);
  if (!padding) padding = tc_gen_outcome(gen, tc_gen_scalar(type.element));
  tc_gen_terminator(gen, "tensor.yield", TC_GEN_VALUES(padding));
  tc_gen_close(gen, "} : $t to $r", source);
}

static void write_pad(TcGen *gen) {
  TcGenValue *tensor = some_tensor(gen, 3);
  TcGenType type = tensor->type;
  TcGenInts low = {0}, high = {0};
  for (int d = 0; d < type.shape.count; d++) {
    tc_gen_append(&low, tc_gen_chance(gen, 50) ? tc_gen_draw(gen, 1, 2) : 0);
    tc_gen_append(&high, tc_gen_chance(gen, 50) ? tc_gen_draw(gen, 1, 2) : 0);
    type.shape.at[d] += low.at[d] + high.at[d];
  }
  unsigned hidden = tc_gen_habit(gen, TC_GEN_RUNTIME_SIZES, 20) ? 1u << tc_gen_draw(gen, 0, low.count - 1) : 0;
  type.dynamic |= hidden;
  const char *lows = tc_gen_mixed_list(gen, low, hidden);
  TcGenValue *padding = tc_gen_chance(gen, 88) ? scalar_for(gen, tensor) : NULL;
  tc_gen_open(gen, TC_GEN_VALUES(tc_gen_name(gen, type)), "tensor.pad $v$s low[$s] high[$l] {", tensor,
              tc_gen_chance(gen, 10) ? " nofold" : "", lows, high);
  close_pad(gen, tensor, padding);
}

// The first rows of a tensor, as at the edge of a tiling. Only a run tells how many, and there may be none. They are
// padded to full size again, summed, or changed and put back.
static void write_ragged_slice(TcGen *gen) {
  TcGenValue *whole = tc_gen_static(gen, some_tensor(gen, 3));
  TcGenType type = whole->type, row_type = tc_gen_with_shape(type, tc_gen_without(type.shape, 0));
  TcGenValue *count = tc_gen_between(gen, TC_GEN_INDEX, 0, type.shape.at[0], TC_GEN_NOT_AFFINE);
  TcGenInts zeros = tc_gen_repeated(type.shape.count, 0);
  const char *comma = row_type.shape.count > 0 ? ", " : "";
  TcGenSlice slice = {.text = tc_gen_text(gen, "[$l] [$v$s$l] [$l]", zeros, count, comma, row_type.shape,
                                          tc_gen_repeated(zeros.count, 1))};
  type.dynamic = 1;
  tc_gen_op(gen, type, "tensor.extract_slice $v$s : $t to $r", whole, slice.text, whole);
  TcGenValue *part = tc_gen_withdraw(gen);
  int ending = tc_gen_draw(gen, 0, 2);
  if (ending == 0 || tc_gen_chance(gen, 40)) {
    tc_gen_open(gen, TC_GEN_VALUES(tc_gen_name(gen, type)),
                "linalg.generic {indexing_maps = [$s], iterator_types = [$s]} outs($v : $r) {",
                tc_gen_projection(gen, zeros.count, tc_gen_counting(zeros.count)),
                tc_gen_iterators(gen, zeros.count, 0), part);
    TcGenValue *element = tc_gen_name(gen, tc_gen_scalar(type.element));
    tc_gen_line(gen, "^bb0($A):", TC_GEN_VALUES(element));
    tc_gen_terminator(gen, "linalg.yield", TC_GEN_VALUES(tc_gen_mix(gen, element, scalar_for(gen, part))));
    tc_gen_close(gen, "} -> $r");
    part = tc_gen_withdraw(gen);
  }
  if (ending == 0) {
    insert_slice(gen, part, tc_gen_value(gen, whole->type), slice);
  } else if (ending == 1) {
    tc_gen_reduce(gen, part, TC_GEN_INTS(0), row_type);
  } else {
    TcGenValue *rest = tc_gen_binary(gen, "arith.subi", tc_gen_index(gen, type.shape.at[0]), count);
    TcGenValue *padding = scalar_for(gen, part);
    tc_gen_open(gen, TC_GEN_VALUES(tc_gen_name(gen, whole->type)), "tensor.pad $v low[$l] high[$v$s$l] {", part, zeros,
                rest, comma, tc_gen_without(zeros, 0));
    close_pad(gen, part, padding);
  }
}

static void write_copy(TcGen *gen) {
  TcGenValue *tensor = some_tensor(gen, 0);
  if (!tc_gen_since(gen, 18) || tc_gen_chance(gen, 60)) {
    tc_gen_op(gen, tensor->type, "bufferization.alloc_tensor() copy($v) : $r", tensor);
  } else {
    tc_gen_op(gen, tensor->type, "bufferization.materialize_in_destination $v in $v : ($r, $r) -> $r", tensor,
              tc_gen_empty(gen, tensor->type));
  }
}

static void write_generate(TcGen *gen) {
  TcGenType type = tc_gen_shaped(TC_GEN_TENSOR, tc_gen_element(gen, TC_GEN_ANY_NUMBERS), (TcGenInts){0});
  type.shape = tc_gen_shape(gen, 1, 2);
  if (tc_gen_chance(gen, 25)) {
    tc_gen_op(gen, type, "tensor.splat $v : $r", tc_gen_value(gen, tc_gen_scalar(type.element)));
  } else if (tc_gen_product(type.shape) <= TC_GEN_LIST_LIMIT && tc_gen_chance(gen, 60)) {
    TcGenValues elements = {0};
    while (elements.count < tc_gen_product(type.shape))
      tc_gen_add(&elements, tc_gen_value(gen, tc_gen_scalar(type.element)));
    tc_gen_op(gen, type, "tensor.from_elements $V : $r", elements);
  } else {
    type.dynamic = tc_gen_habit(gen, TC_GEN_RUNTIME_SIZES, 30);
    TcGenValue *table = tc_gen_find(gen, (TcGenQuery){.kinds = TC_GEN_TENSOR});
    tc_gen_open(gen, TC_GEN_VALUES(tc_gen_name(gen, type)), "tensor.generate $V {", tc_gen_sizes(gen, type));
    open_element_block(gen, type.shape, true);
    if (table && tc_gen_chance(gen, 50)) tc_gen_extract(gen, table);
    tc_gen_statements(gen, 0, 1);
    tc_gen_terminator(gen, "tensor.yield", TC_GEN_VALUES(tc_gen_outcome(gen, tc_gen_scalar(type.element))));
    tc_gen_close(gen, "} : $r");
  }
}

TcGenValue *tc_gen_extract(TcGen *gen, TcGenValue *tensor) {
  TcGenValues indices = tc_gen_indices(gen, tensor->type.shape);
  return tc_gen_op(gen, tc_gen_scalar(tensor->type.element), "tensor.extract $v[$V] : $t", tensor, indices, tensor);
}

static void write_element_access(TcGen *gen) {
  TcGenValue *tensor = tc_gen_any(gen, (TcGenQuery){.kinds = TC_GEN_TENSOR});
  if (tc_gen_chance(gen, 50)) {
    tc_gen_extract(gen, tensor);
    return;
  }
  TcGenValue *element = scalar_for(gen, tensor);
  tc_gen_op(gen, tensor->type, "tensor.insert $v into $v[$V] : $r", element, tensor,
            tc_gen_indices(gen, tensor->type.shape));
}

static void write_reshape(TcGen *gen) {
  TcGenValue *tensor = some_tensor(gen, 0);
  if (tc_gen_chance(gen, 85)) {
    tensor = tc_gen_regroup(gen, tensor);
    if (tc_gen_chance(gen, 35)) tc_gen_regroup(gen, tensor);
    return;
  }
  TcGenInts shape = tc_gen_reshaped(gen, tensor->type.shape);
  TcGenType list = tc_gen_shaped(TC_GEN_TENSOR, TC_GEN_INDEX, TC_GEN_INTS(shape.count));
  TcGenValue *sizes = tc_gen_splat(gen, list, tc_gen_text(gen, "[$l]", shape));
  tc_gen_op(gen, tc_gen_with_shape(tensor->type, shape), "tensor.reshape $v($v) : ($t, $t) -> $r", tensor, sizes,
            tensor, sizes);
}

static void write_size_op(TcGen *gen) {
  TcGenValue *tensor = some_tensor(gen, 0);
  int rank = tensor->type.shape.count;
  tensor = cast(gen, tensor, (unsigned)tc_gen_draw(gen, 0, (1 << rank) - 1));
  if (tc_gen_chance(gen, 60)) return;
  int d = tc_gen_draw(gen, 0, rank - 1);
  TcGenValue *size =
      tc_gen_op(gen, tc_gen_scalar(TC_GEN_INDEX), "tensor.dim $v, $v : $t", tensor, tc_gen_index(gen, d), tensor);
  size->range = (TcGenRange){tensor->type.shape.at[d], tensor->type.shape.at[d]};
}

static void write_concat(TcGen *gen) {
  TcGenValues parts = TC_GEN_VALUES(tc_gen_static(gen, some_tensor(gen, 3)));
  TcGenType type = parts.at[0]->type, part = type;
  int d = tc_gen_draw(gen, 0, type.shape.count - 1);
  for (int count = 1 + tc_gen_chance(gen, 30); count > 0; count--) {
    if (tc_gen_chance(gen, 50)) part.shape.at[d] = tc_gen_draw(gen, 1, 3);
    tc_gen_add(&parts, tc_gen_value(gen, part));
    type.shape.at[d] += part.shape.at[d];
  }
  tc_gen_op(gen, type, "tensor.concat dim($d) $V : ($T) -> $r", d, parts, parts);
}

typedef struct Packing {
  TcGenInts shape; // Once packed.
  bool is_padded;
  const char *attributes;
} Packing;

static Packing packing_of(TcGen *gen, TcGenInts shape) {
  TcGenInts tiled = tc_gen_permutation(gen, shape.count), tiles = {0};
  tiled.count = tc_gen_draw(gen, 1, shape.count < 2 ? 1 : 2);
  Packing packing = {.attributes = ""};
  for (int i = 0; i < tiled.count; i++) {
    int *size = &shape.at[tiled.at[i]];
    int tile = tc_gen_chance(gen, 15) && *size <= 8 ? *size : tc_gen_draw(gen, 1, 4);
    packing.is_padded |= *size % tile != 0;
    *size = (*size + tile - 1) / tile;
    tc_gen_append(&tiles, tile);
  }
  if (tc_gen_chance(gen, 40)) {
    TcGenInts order = tc_gen_permutation(gen, shape.count);
    shape = tc_gen_permuted(shape, order);
    packing.attributes = tc_gen_text(gen, "outer_dims_perm = [$l] ", order);
  }
  for (int i = 0; i < tiles.count; i++) tc_gen_append(&shape, tiles.at[i]);
  packing.shape = shape;
  packing.attributes = tc_gen_text(gen, "$sinner_dims_pos = [$l] inner_tiles = [$l]", packing.attributes, tiled, tiles);
  return packing;
}

// A pack, an unpack, or both in either order.
static void write_packing(TcGen *gen) {
  const char *dialect = tc_gen_since(gen, 21) ? "linalg" : "tensor";
  TcGenValue *tensor = tc_gen_static(gen, some_tensor(gen, 3));
  TcGenType plain = tensor->type;
  Packing packing = packing_of(gen, plain.shape);
  TcGenType packed = tc_gen_with_shape(plain, packing.shape);
  bool packs = tc_gen_chance(gen, 65);
  if (!packs) tensor = tc_gen_value(gen, packed);
  for (int count = 1 + tc_gen_chance(gen, 45); count > 0; count--, packs = !packs) {
    bool has_padding = packs && (packing.is_padded || tc_gen_chance(gen, 15));
    TcGenValue *padding = has_padding ? scalar_for(gen, tensor) : NULL;
    const char *clause = padding ? tc_gen_text(gen, "padding_value($v : $t) ", padding, padding) : "";
    TcGenType type = packs ? packed : plain;
    tensor = tc_gen_op(gen, type, "$s.$s $v $s$s into $v : $t -> $r", dialect, packs ? "pack" : "unpack", tensor,
                       clause, packing.attributes, tc_gen_destination(gen, type), tensor);
  }
}

// Each iteration makes its own band of the first dimension.
static void write_forall(TcGen *gen) {
  TcGenValue *whole = some_tensor(gen, 3);
  TcGenInts sizes = whole->type.shape;
  int rows = sizes.at[0];
  sizes.at[0] = tc_gen_draw(gen, 1, rows < 3 ? rows : 3);
  int end = rows - sizes.at[0] + 1;
  TcGenValue *counter = tc_gen_counter(gen, TC_GEN_INDEX, 0, end - 1);
  TcGenValue *shared = tc_gen_name(gen, whole->type);
  tc_gen_open(gen, tc_gen_names_like(gen, TC_GEN_VALUES(whole)),
              "scf.forall ($v) = (0) to ($d) step ($d) shared_outs($v = $v) -> ($r) {", counter, end, sizes.at[0],
              shared, whole);
  tc_gen_offer(gen, counter);
  const char *offsets = counter->name;
  for (int d = 1; d < sizes.count; d++) tc_gen_join(gen, &offsets, "0");
  TcGenSlice slice = {.sizes = sizes};
  slice.text = tc_gen_text(gen, "[$s] [$l] [$l]", offsets, sizes, tc_gen_repeated(sizes.count, 1));
  TcGenValue *part = extract_slice(gen, tc_gen_chance(gen, 70) ? shared : whole, slice, -1);
  tc_gen_statements(gen, 1, 2);
  TcGenValue *updated = tc_gen_outcome(gen, part->type);
  if (updated == part) updated = tc_gen_mix(gen, part, tc_gen_value(gen, part->type));
  tc_gen_line(gen, "scf.forall.in_parallel { tensor.parallel_insert_slice $v into $v$s : $t into $t }", updated, shared,
              slice.text, updated, shared);
  tc_gen_close(gen, "}");
}

const TcGenStatement tc_gen_slices[] = {
    {"extracted-slices", write_extract_slice, 3, 0, 0},
    {"inserted-slices", write_insert_slice, 4, 0, 0},
    {"updated-slices", write_slice_update, 3, TC_GEN_NESTS, 0},
    {"elements", write_element_access, 2, 0, 0},
    {0},
};

const TcGenStatement tc_gen_tensors[] = {
    {"pads", write_pad, 3, 0, 0},
    {"ragged-slices", write_ragged_slice, 2, 0, 0},
    {"copies", write_copy, 1, 0, 0},
    {"generated-tensors", write_generate, 2, 0, 0},
    {"reshapes", write_reshape, 4, 0, 0},
    {"sizes", write_size_op, 1, 0, 0},
    {"concatenations", write_concat, 1, 0, 18},
    {"packing", write_packing, 3, 0, 0},
    {"forall-loops", write_forall, 2, TC_GEN_NESTS, 17},
    {0},
};
