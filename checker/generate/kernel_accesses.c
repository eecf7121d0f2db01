// The loads, stores and atomics of Triton kernels.
#include "checker/generate/kernels.h"

// Triton keeps an i1 in a byte.
static TcGenType in_memory(TcGenType type) {
  return type.element == TC_GEN_I1 ? tc_gen_with_element(type, TC_GEN_I8) : type;
}

static TcGenValue *load(TcGen *gen, const TcGenAddresses *addresses) {
  TcGenType pointers = addresses->pointers->type;
  TcGenType type = tc_gen_tile_type(pointers.element, pointers.shape);
  TcGenValues operands = TC_GEN_VALUES(addresses->pointers);
  if (!addresses->mask) return tc_gen_op(gen, type, "tt.load $V : $y", operands, pointers);
  TcGenValue *other = tc_gen_chance(gen, 20) ? tc_gen_find(gen, (TcGenQuery){.type = &type}) : NULL;
  if (!other) other = tc_gen_constant(gen, type);
  bool is_selected = tc_gen_chance(gen, 15);
  tc_gen_add(&operands, addresses->mask);
  if (!is_selected || tc_gen_chance(gen, 50)) tc_gen_add(&operands, is_selected ? tc_gen_constant(gen, type) : other);
  TcGenValue *loaded = tc_gen_op(gen, type, "tt.load $V : $y", operands, pointers);
  return is_selected ? tc_gen_select(gen, addresses->mask, tc_gen_withdraw(gen), other) : loaded;
}

static TcGenValues access_operands(const TcGenAddresses *addresses, TcGenValue *value) {
  TcGenValues operands = TC_GEN_VALUES(addresses->pointers, value);
  if (addresses->mask) tc_gen_add(&operands, addresses->mask);
  return operands;
}

static void store_at(TcGen *gen, const TcGenAddresses *addresses, TcGenValue *value) {
  tc_gen_line(gen, "tt.store $V : $t", access_operands(addresses, value), addresses->pointers);
}

static TcGenValue *load_new(TcGen *gen, TcGenType type) {
  TcGenAddresses addresses = tc_gen_addresses(gen, in_memory(type), TC_GEN_READ_ONLY);
  return tc_gen_convert(gen, load(gen, &addresses), type.element);
}

static void store_new(TcGen *gen, TcGenValue *value) {
  value = tc_gen_convert(gen, value, in_memory(value->type).element);
  TcGenAddresses addresses = tc_gen_addresses(gen, value->type, TC_GEN_PRIVATE);
  store_at(gen, &addresses, value);
}

TcGenValue *tc_gen_fresh_tile(TcGen *gen, TcGenType type) {
  if (tc_gen_chance(gen, 72)) return load_new(gen, type);
  if (tc_gen_chance(gen, 35)) return tc_gen_constant(gen, type);
  if (type.shape.count > 1 || tc_gen_chance(gen, 60))
    return tc_gen_splat_tile(gen, tc_gen_value(gen, tc_gen_scalar(type.element)), type.shape);
  return tc_gen_convert(gen, tc_gen_range_tile(gen, type.shape.at[0]), type.element);
}

static TcGenValue *some_value(TcGen *gen) {
  return tc_gen_any(gen, (TcGenQuery){.kinds = tc_gen_chance(gen, 85) ? TC_GEN_TENSOR : TC_GEN_SCALAR});
}

void tc_gen_store_results(TcGen *gen) {
  TcGenValues results = tc_gen_unused(gen, TC_GEN_TENSOR | TC_GEN_SCALAR, 3);
  if (results.count == 0) tc_gen_add(&results, some_value(gen));
  for (int i = 0; i < results.count; i++) store_new(gen, results.at[i]);
}

// The type of a value in scope, so that the two can meet.
static TcGenType some_type(TcGen *gen) {
  TcGenValue *model = tc_gen_chance(gen, 70) ? tc_gen_find(gen, (TcGenQuery){.kinds = TC_GEN_TENSOR}) : NULL;
  if (model) return in_memory(model->type);
  TcGenElement element = tc_gen_element(gen, TC_GEN_ANY_NUMBERS);
  return in_memory(tc_gen_tile_type(element, tc_gen_shape(gen, tc_gen_chance(gen, 85), 2)));
}

// Once this is allowed, any access may be irregular.
void tc_gen_irregular_load(TcGen *gen) {
  load_new(gen, some_type(gen));
}

static void write_store(TcGen *gen) {
  store_new(gen, some_value(gen));
}

static void write_update(TcGen *gen) {
  TcGenType type = some_type(gen);
  TcGenAddresses addresses = tc_gen_addresses(gen, type, TC_GEN_PRIVATE);
  TcGenValue *old = load(gen, &addresses);
  tc_gen_statements(gen, 0, 2);
  TcGenValue *outcome = tc_gen_outcome(gen, type);
  store_at(gen, &addresses, tc_gen_mix(gen, outcome, tc_gen_value(gen, type)));
  // The old value must outlive the store, and a later load must see the new one.
  if (tc_gen_chance(gen, 40)) tc_gen_mix(gen, old, tc_gen_chance(gen, 50) ? load(gen, &addresses) : old);
}

// What a contended atomic returns depends on the order of the lanes, so nothing uses it.
static void write_atomic(TcGen *gen) {
  TcGenValue *value = some_value(gen);
  bool is_float = tc_gen_is_float(value->type.element), is_private = tc_gen_chance(gen, 40);
  value = tc_gen_convert(gen, value,
                         is_float                            ? TC_GEN_F32
                         : value->type.element == TC_GEN_I64 ? TC_GEN_I64
                                                             : TC_GEN_I32);
  TcGenAddresses addresses = tc_gen_addresses(gen, value->type, is_private ? TC_GEN_PRIVATE : TC_GEN_CONTENDED);
  const char *order = tc_gen_word(gen, "acq_rel acq_rel relaxed");
  TcGenValues operands = access_operands(&addresses, value);
  if (is_private && !is_float && !addresses.mask && tc_gen_chance(gen, 40)) {
    tc_gen_add(&operands, tc_gen_constant(gen, value->type));
    tc_gen_op(gen, value->type, "tt.atomic_cas $s, gpu, $V : ($T) -> $r", order, operands, operands);
    return;
  }
  const char *kind = is_float ? "fadd" : tc_gen_word(gen, "add add add and or xor max min umax umin");
  if (is_private && !is_float && tc_gen_chance(gen, 20)) kind = "exch";
  tc_gen_op(gen, value->type, "tt.atomic_rmw $s, $s, gpu, $V : ($T) -> $r", kind, order, operands, operands);
  if (!is_private || addresses.mask) tc_gen_withdraw(gen);
}

// Mostly all lanes move by the step. Else some lanes stay behind, or all do on some trips.
static TcGenValue *next_pointers(TcGen *gen, TcGenValue *pointers, TcGenValue *step) {
  TcGenValue *steps = tc_gen_splat_tile(gen, step, pointers->type.shape);
  if (tc_gen_chance(gen, 15)) {
    TcGenValue *moves = tc_gen_condition(gen, steps->type);
    steps = tc_gen_select(gen, moves, steps, tc_gen_integer(gen, steps->type, 0));
  }
  TcGenValue *next = tc_gen_advance(gen, pointers, steps);
  return tc_gen_chance(gen, 12) ? tc_gen_select(gen, tc_gen_condition(gen, step->type), next, pointers) : next;
}

// A loop that carries pointers along, and sums up what it loads or the dots of it.
static void write_walk(TcGen *gen) {
  TcGenType types[3];
  int stream_count = tc_gen_chance(gen, 35) ? 2 : 1;
  if (stream_count == 2)
    tc_gen_dot_types(gen, types);
  else
    types[0] = types[2] = some_type(gen);
  TcGenValues bounds = tc_gen_bounds(gen, tc_gen_draw(gen, 2, 4)), initial = {0}, steps = {0}, carried;
  TcGenAddresses streams[2];
  for (int i = 0; i < stream_count; i++) {
    streams[i] = tc_gen_addresses(gen, types[i], TC_GEN_READ_ONLY);
    tc_gen_add(&initial, streams[i].pointers);
    tc_gen_add(&steps, tc_gen_between(gen, TC_GEN_I32, 0, 16, TC_GEN_SYMBOL));
    int length = streams[i].end + (int)((bounds.at[1]->range.high - 1) * steps.at[i]->range.high);
    if (streams[i].argument->length < length) streams[i].argument->length = length;
  }
  tc_gen_add(&initial, tc_gen_constant(gen, types[2]));
  tc_gen_open_for(gen, bounds, initial, &carried);
  TcGenValues loaded = {0}, next = {0};
  for (int i = 0; i < stream_count; i++) {
    streams[i].pointers = carried.at[i];
    tc_gen_add(&loaded, load(gen, &streams[i]));
    tc_gen_add(&next, next_pointers(gen, carried.at[i], steps.at[i]));
  }
  TcGenValue *sum = carried.at[stream_count];
  if (stream_count == 2) {
    tc_gen_add(&next, tc_gen_dot(gen, loaded.at[0], loaded.at[1], sum));
  } else {
    tc_gen_statements(gen, 0, 2);
    tc_gen_add(&next, tc_gen_next_values(gen, TC_GEN_VALUES(sum)).at[0]);
  }
  tc_gen_close_for(gen, next);
}

// A matrix in memory, and a block of it that may hang over its edges.
typedef struct Block {
  TcGenType type;
  TcGenValue *base;
  TcGenValues sizes;
  TcGenValues strides;
  TcGenValues offsets;
} Block;

// The rows and the offsets along them are multiples of 16 bytes, as a descriptor needs.
static Block some_block(TcGen *gen) {
  TcGenElement element = tc_gen_element(gen, TC_GEN_ANY_NUMBERS);
  int rows = 1 << tc_gen_draw(gen, 1, 3), columns = 16, height = tc_gen_draw(gen, 1, 2 * rows), stride = 32;
  Block block = {.type = in_memory(tc_gen_tile_type(element, TC_GEN_INTS(rows, columns)))};
  block.base = tc_gen_pointer_argument(gen, block.type.element, TC_GEN_READ_ONLY, height * stride);
  tc_gen_add(&block.sizes, tc_gen_between(gen, TC_GEN_I32, 1, height, TC_GEN_SYMBOL));
  tc_gen_add(&block.sizes, tc_gen_between(gen, TC_GEN_I32, 12, stride, TC_GEN_SYMBOL));
  tc_gen_add(&block.strides, tc_gen_integer(gen, tc_gen_scalar(TC_GEN_I64), stride));
  tc_gen_add(&block.strides, tc_gen_integer(gen, tc_gen_scalar(TC_GEN_I64), 1));
  tc_gen_add(&block.offsets, tc_gen_between(gen, TC_GEN_I32, -2, height, TC_GEN_NOT_AFFINE));
  tc_gen_add(&block.offsets, tc_gen_integer(gen, tc_gen_scalar(TC_GEN_I32), tc_gen_chance(gen, 70) ? 0 : columns));
  return block;
}

static void write_block_load(TcGen *gen) {
  Block block = some_block(gen);
  TcGenValue *handle = tc_gen_name(gen, block.type);
  if (tc_gen_chance(gen, 40)) {
    tc_gen_line(gen, "$v = tt.make_tensor_descriptor $v, [$V], [$V] : <$e>, <$t>", handle, block.base, block.sizes,
                block.strides, handle, handle);
    tc_gen_op(gen, block.type, "tt.descriptor_load $v[$V] : !tt.tensordesc<$r> -> $r", handle, block.offsets);
    return;
  }
  for (int d = 0; d < 2; d++) block.sizes.at[d] = tc_gen_convert(gen, block.sizes.at[d], TC_GEN_I64);
  tc_gen_line(gen, "$v = tt.make_tensor_ptr $v, [$V], [$V], [$V] {order = array<i32: 1, 0>} : <$t>", handle, block.base,
              block.sizes, block.strides, block.offsets, handle);
  if (tc_gen_chance(gen, 40)) {
    TcGenValue *start = handle;
    TcGenValue *step = tc_gen_between(gen, TC_GEN_I32, -2, 4, TC_GEN_NOT_AFFINE);
    handle = tc_gen_name(gen, block.type);
    tc_gen_line(gen, "$v = tt.advance $v, [$v, $v] : <$t>", handle, start, step, step, handle);
  }
  tc_gen_op(gen, block.type, "tt.load $v {boundaryCheck = array<i32: 0, 1>, padding = 1 : i32} : !tt.ptr<$r>", handle);
}

const TcGenStatement tc_gen_kernel_accesses[] = {
    {"irregular-addresses", tc_gen_irregular_load, 6, 0, 0},
    {"stores", write_store, 2, 0, 0},
    {"updates", write_update, 2, TC_GEN_NESTS, 0},
    {"atomics", write_atomic, 3, 0, 0},
    {"walks", write_walk, 3, TC_GEN_NESTS, 0},
    {"blocks", write_block_load, 1, 0, 0},
    {0},
};
