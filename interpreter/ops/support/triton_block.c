#include "interpreter/ops/support/triton_block.h"

#include <inttypes.h>
#include <math.h>

#include "interpreter/ops/support/triton_atomic.h"
#include "interpreter/unsteady.h"

// A block of a strided array. Strides count bytes.
typedef struct Window {
  uint64_t base;
  TcScalarType element;
  TcTritonPadding padding;
  int rank;
  const int64_t *block;
  int64_t sizes[TC_MAX_RANK];
  int64_t strides[TC_MAX_RANK];
  int64_t offsets[TC_MAX_RANK];
  bool is_checked[TC_MAX_RANK];
  const TcData *rows; // If given, the places along the first dimension, one block for each.
} Window;

// The address of each lane of a window, and whether it lies within the array.
typedef struct Footprint {
  TcData *addresses;
  TcData *mask;
} Footprint;

static int64_t wrapping_product(int64_t a, int64_t b) {
  return (int64_t)((uint64_t)a * (uint64_t)b);
}

static bool is_inside(const Window *window, int dimension, int64_t place) {
  return !window->is_checked[dimension] || (place >= 0 && place < window->sizes[dimension]);
}

static void trace_line(const Window *window, const int64_t *index, TcLane *addresses, TcLane *mask) {
  int last = window->rank - 1;
  uint64_t start = 0;
  bool is_line_inside = true;
  for (int i = 0; i < last; i++) {
    int64_t place = window->rows ? window->rows->lanes[index[i]].integer : window->offsets[i] + index[i];
    start += (uint64_t)wrapping_product(place, window->strides[i]);
    is_line_inside = is_line_inside && is_inside(window, i, place);
  }
  for (int64_t i = 0; i < window->block[last]; i++) {
    int64_t place = window->offsets[last] + i;
    uint64_t bytes = start + (uint64_t)wrapping_product(place, window->strides[last]);
    addresses[i].bits = tc_address_add(window->base, (int64_t)bytes);
    mask[i].integer = is_line_inside && is_inside(window, last, place);
  }
}

static bool trace(TcExec *exec, const Window *window, int64_t count, Footprint *footprint) {
  footprint->addresses = tc_data_create(exec, 1, &count);
  footprint->mask = footprint->addresses ? tc_data_create(exec, 1, &count) : NULL;
  if (!footprint->mask) return false;
  int64_t index[TC_MAX_RANK] = {0};
  for (int64_t lane = 0; lane < count; lane += window->block[window->rank - 1]) {
    trace_line(window, index, footprint->addresses->lanes + lane, footprint->mask->lanes + lane);
    tc_next_index(window->rank - 1, window->block, index);
  }
  return true;
}

static void release_footprint(Footprint footprint) {
  tc_data_release(footprint.addresses);
  tc_data_release(footprint.mask);
}

static void fill(TcData *data, TcLane lane) {
  for (int64_t i = 0; i < data->count; i++) data->lanes[i] = lane;
}

void tc_fill_as_masked(TcExec *exec, TcData *data) {
  if (exec->options->zero_masked_loads) {
    fill(data, (TcLane){0});
  } else {
    tc_data_poison_all(data, tc_poison(exec->step->op, TC_POISON_MASKED_LOAD));
  }
}

static bool load_window(TcExec *exec, const Window *window, TcData *to) {
  if (window->padding == TC_TT_PAD_NOTHING) {
    tc_fill_as_masked(exec, to);
  } else {
    fill(to, (TcLane){.real = window->padding == TC_TT_PAD_NAN && window->element.format ? NAN : 0});
  }
  Footprint footprint;
  bool ok = trace(exec, window, to->count, &footprint) &&
            tc_gather(exec, (TcAccess){.element = window->element}, footprint.addresses, footprint.mask, to);
  release_footprint(footprint);
  return ok;
}

static bool store_window(TcExec *exec, const Window *window, const TcLaneOp *update, const TcData *from) {
  Footprint footprint;
  bool ok = trace(exec, window, from->count, &footprint);
  if (ok && update) {
    TcAtomic atomic = {window->element, update, TC_TT_RELAXED};
    ok = tc_atomic_update(exec, &atomic, footprint.addresses, footprint.mask, NULL, from, NULL);
  } else if (ok) {
    ok = tc_scatter(exec, (TcAccess){.element = window->element}, footprint.addresses, footprint.mask, from);
  }
  release_footprint(footprint);
  return ok;
}

// Block pointers

static TcData *make_record(TcExec *exec, const TcStep *step, int64_t spare_lanes) {
  int count = step->op->operands.count;
  TcData *record = tc_out_shaped(exec, step, 0, 1, (int64_t[]){count + spare_lanes});
  for (int i = 0; record && i < count; i++) tc_copy_lane(record, i, tc_in(exec, step, i), 0);
  return record;
}

bool tc_block_pointer_make(TcExec *exec, const TcStep *step) {
  return make_record(exec, step, 0) != NULL;
}

bool tc_block_pointer_advance(TcExec *exec, const TcStep *step) {
  int rank = step->op->operands.count - 1;
  TcData *record = tc_out_copy(exec, step, 0, 0);
  // A block pointer with no record is poison as a whole, and stays so.
  for (int i = 0; record && record->count == 1 + 3 * rank && i < rank; i++) {
    const TcData *distance = tc_in(exec, step, 1 + i);
    int64_t lane = 1 + 2 * rank + i;
    record->lanes[lane].integer = tc_int_canonical(32, record->lanes[lane].bits + distance->lanes[0].bits);
    if (tc_lane_poison(distance, 0)) tc_data_set_poison(record, lane, tc_lane_poison(distance, 0));
    if (tc_lane_is_unsteady(distance, 0)) tc_data_set_shadow(record, lane, distance->shadows[0]);
  }
  return record != NULL;
}

// The fields that both kinds of record start with.
static void read_record(const TcLane *record, Window *window) {
  window->base = record[0].bits;
  for (int i = 0; i < window->rank; i++) {
    window->sizes[i] = record[1 + i].integer;
    window->strides[i] = wrapping_product(record[1 + window->rank + i].integer, tc_scalar_size(window->element));
  }
}

static bool block_pointer_window(TcExec *exec, const TcStep *step, Window *window) {
  const TcType *block = tc_triton_block_type(step->op->operands.items[0]->type);
  const TcData *record = tc_in(exec, step, 0);
  *window = (Window){.element = tc_lane_type(block), .rank = block->rank, .block = block->shape};
  if (!tc_require_defined(exec, record, NULL, "block pointer")) return false;
  if (block->rank < 1 || record->count != 1 + 3 * block->rank)
    return tc_unchecked(exec, "uses a block pointer that the program did not make");

  read_record(record->lanes, window);
  for (int i = 0; i < block->rank; i++) window->offsets[i] = record->lanes[1 + 2 * block->rank + i].integer;
  TcIntList checked = tc_op_ints(step->op, "boundaryCheck");
  for (int i = 0; i < checked.count; i++) window->is_checked[checked.items[i]] = true;
  window->padding = (TcTritonPadding)tc_op_int(step->op, "padding", TC_TT_PAD_NOTHING);
  return true;
}

bool tc_block_pointer_load(TcExec *exec, const TcStep *step, TcData *to) {
  Window window;
  return block_pointer_window(exec, step, &window) && load_window(exec, &window, to);
}

bool tc_block_pointer_store(TcExec *exec, const TcStep *step, const TcData *from) {
  Window window;
  return block_pointer_window(exec, step, &window) && store_window(exec, &window, NULL, from);
}

// Descriptors

// A record has a base address, the sizes, the strides, and last the padding.
bool tc_descriptor_make(TcExec *exec, const TcStep *step) {
  TcData *record = make_record(exec, step, 1);
  if (record) record->lanes[record->count - 1].integer = tc_op_int(step->op, "padding", TC_TT_PAD_ZERO);
  return record != NULL;
}

// The hardware's 128 bytes are opaque, so the words in them are our own. Strides count bytes.
enum {
  MAP_MARK,
  MAP_RANK,
  MAP_BASE,
  MAP_PADDING,
  MAP_SIZES,
  MAP_STRIDES = MAP_SIZES + TC_TT_MAX_DESCRIPTOR_RANK,
  MAP_WORDS = 16,
};
#define MAP_MARK_VALUE INT64_C(0x70616d726f736e74)

static const TcAccess word_access = {.element = {.width = 64}};

static bool describe_map(TcExec *exec, const TcStep *step, TcLane *words) {
  // By CUDA's numbers for the types. The later ones convert or pad as they copy.
  static const int element_sizes[] = {1, 2, 4, 4, 8, 8, 2, 4, 8, 2};
  const TcOp *op = step->op;
  uint64_t element = (uint64_t)tc_op_int(op, "elem_type", 0);
  if (element >= TC_COUNT(element_sizes) || tc_op_int(op, "interleave_layout", 0) != 0)
    return tc_unchecked(exec, "has an element type or an interleaving that is not supported");

  int64_t sizes[TC_TT_MAX_DESCRIPTOR_RANK];
  int64_t steps[TC_TT_MAX_DESCRIPTOR_RANK];
  int64_t strides[TC_TT_MAX_DESCRIPTOR_RANK] = {element_sizes[element]};
  if (!tc_in_int(exec, step, 1, "address", &words[MAP_BASE].integer) ||
      !tc_in_ints(exec, step, tc_op_group(op, "global_dim"), "size", sizes) ||
      !tc_in_ints(exec, step, tc_op_group(op, "global_stride"), "stride", strides + 1) ||
      !tc_in_ints(exec, step, tc_op_group(op, "element_stride"), "stride", steps))
    return false;
  int rank = tc_op_group(op, "global_dim").count;
  for (int i = 0; i < rank; i++) {
    if (steps[i] != 1) return tc_unchecked(exec, "skips elements, which is not supported");
    words[MAP_SIZES + i].integer = sizes[rank - 1 - i];
    words[MAP_STRIDES + i].integer = strides[rank - 1 - i];
  }
  words[MAP_MARK].integer = MAP_MARK_VALUE;
  words[MAP_RANK].integer = rank;
  words[MAP_PADDING].integer = tc_op_int(op, "fill_mode", 0) ? TC_TT_PAD_NAN : TC_TT_PAD_ZERO;
  return true;
}

bool tc_descriptor_write(TcExec *exec, const TcStep *step) {
  TcBuffer *buffer;
  int64_t offset;
  TcData *words = tc_data_create(exec, 1, (int64_t[]){MAP_WORDS});
  if (!words) return false;
  fill(words, (TcLane){0});
  bool ok = describe_map(exec, step, words->lanes) &&
            tc_resolve_address(exec, tc_in(exec, step, 0), 0, &buffer, &offset) &&
            tc_store(exec, word_access, buffer, offset, words, 0, MAP_WORDS);
  tc_data_release(words);
  return ok;
}

static bool read_map(TcExec *exec, TcBuffer *buffer, int64_t offset, Window *window) {
  TcData *map = tc_data_create(exec, 1, (int64_t[]){MAP_WORDS});
  if (!map) return false;
  const TcLane *words = map->lanes;
  bool ok = tc_load(exec, word_access, buffer, offset, map, 0, MAP_WORDS) &&
            tc_require_defined(exec, map, NULL, "descriptor");
  if (ok && (words[MAP_MARK].integer != MAP_MARK_VALUE || window->rank > TC_TT_MAX_DESCRIPTOR_RANK))
    ok = tc_unchecked(exec, "uses a descriptor that the host wrote, whose bytes are opaque");
  if (ok && words[MAP_RANK].integer != window->rank)
    ok = tc_undefined(exec, "descriptor", -1, "uses a descriptor of rank %" PRId64, words[MAP_RANK].integer);
  for (int i = 0; ok && i < window->rank; i++) {
    window->base = words[MAP_BASE].bits;
    window->padding = words[MAP_PADDING].integer == TC_TT_PAD_NAN ? TC_TT_PAD_NAN : TC_TT_PAD_ZERO;
    window->sizes[i] = words[MAP_SIZES + i].integer;
    window->strides[i] = words[MAP_STRIDES + i].integer;
  }
  tc_data_release(map);
  return ok;
}

// Triton passes the sizes and then the strides of a host's descriptor as the arguments after it.
static bool read_host_descriptor(TcExec *exec, const TcBuffer *buffer, Window *window) {
  TcArrayList arguments = tc_launch_of(exec)->arguments;
  TcLane record[1 + 2 * TC_MAX_RANK] = {{.bits = buffer->address}};
  for (int i = 1; i <= 2 * window->rank; i++) {
    const TcArray *number = buffer->argument + i < arguments.count ? &arguments.items[buffer->argument + i] : NULL;
    if (!number || number->rank != 0 || number->element.format)
      return tc_unchecked(exec, "uses a descriptor argument that its sizes and strides do not follow");
    record[i].integer = tc_array_get(number, 0);
  }
  read_record(record, window);
  return true;
}

static bool is_host_descriptor(const TcExec *exec, const TcBuffer *buffer) {
  if (buffer->storage != TC_STORAGE_ARGUMENT) return false;
  return tc_type_is_named(tc_function_type(tc_launch_of(exec)->entry)->inputs.items[buffer->argument], "tt.tensordesc");
}

static bool read_descriptor(TcExec *exec, const TcData *descriptor, Window *window) {
  if (!tc_require_defined(exec, descriptor, NULL, "descriptor")) return false;
  if (descriptor->count == 2 + 2 * window->rank) {
    read_record(descriptor->lanes, window);
    window->padding = (TcTritonPadding)descriptor->lanes[descriptor->count - 1].integer;
    return true;
  }
  TcBuffer *buffer;
  int64_t offset;
  if (!tc_resolve_address(exec, descriptor, 0, &buffer, &offset)) return false;
  return is_host_descriptor(exec, buffer) ? read_host_descriptor(exec, buffer, window)
                                          : read_map(exec, buffer, offset, window);
}

static bool check_descriptor(TcExec *exec, const Window *window) {
  enum { ALIGNMENT = 16 };
  int last = window->rank - 1;
  if (window->strides[last] != tc_scalar_size(window->element))
    return tc_undefined(exec, "descriptor", -1, "uses a descriptor whose last stride is not one element");
  bool is_aligned = window->base % ALIGNMENT == 0;
  for (int i = 0; i < last; i++) is_aligned = is_aligned && window->strides[i] % ALIGNMENT == 0;
  return is_aligned ||
         tc_undefined(exec, "misaligned", -1, "uses a descriptor whose base or stride is not a multiple of 16 bytes");
}

static bool descriptor_window(TcExec *exec, const TcStep *step, const TcType *type, Window *window) {
  const TcOp *op = step->op;
  bool has_rows = tc_field_index(op->info->operands, tc_span("x_offsets")) >= 0;
  const TcType *block = tc_triton_block_type(op->operands.items[0]->type);
  if (!block || has_rows) block = type;
  *window =
      (Window){.element = tc_lane_type(type), .padding = TC_TT_PAD_ZERO, .rank = block->rank, .block = block->shape};
  for (int i = 0; i < block->rank; i++) window->is_checked[i] = true;
  if (!read_descriptor(exec, tc_in(exec, step, 0), window) || !check_descriptor(exec, window)) return false;
  if (!has_rows) return tc_in_ints(exec, step, tc_op_group(op, "indices"), "index", window->offsets);
  window->rows = tc_in_named(exec, step, "x_offsets");
  return tc_require_defined(exec, window->rows, NULL, "index") &&
         tc_in_ints(exec, step, tc_op_group(op, "y_offset"), "index", window->offsets + 1);
}

bool tc_descriptor_load(TcExec *exec, const TcStep *step, const TcType *type, TcData *to) {
  Window window;
  return descriptor_window(exec, step, type, &window) && load_window(exec, &window, to);
}

bool tc_descriptor_store(TcExec *exec, const TcStep *step, const TcType *type, const TcData *from) {
  if (step->meaning->prepare && !step->plan) return tc_unchecked(exec, "has no such reduction for %s", type->spelling);
  Window window;
  return descriptor_window(exec, step, type, &window) && store_window(exec, &window, step->plan, from);
}

static int increment(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  uint64_t old = tc_unsigned(types->operand, in[0].integer);
  out->bits = old >= tc_unsigned(types->operand, in[1].integer) ? 0 : old + 1;
  return TC_FAULT_NONE;
}
TC_LANE_OP(increment, 2, .rule = TC_RULE_INTEGER);

static int decrement(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  uint64_t old = tc_unsigned(types->operand, in[0].integer);
  uint64_t limit = tc_unsigned(types->operand, in[1].integer);
  out->bits = old == 0 || old > limit ? limit : old - 1;
  return TC_FAULT_NONE;
}
TC_LANE_OP(decrement, 2, .rule = TC_RULE_INTEGER);

const void *tc_descriptor_prepare_reduce(const TcOp *op, TcArena *arena) {
  static const struct {
    const char *for_signed;
    const char *for_unsigned;
    const char *for_floats;
  } names[] = {
      [TC_TT_REDUCE_ADD] = {"arith.addi", "arith.addi", "arith.addf"},
      [TC_TT_REDUCE_MIN] = {"arith.minsi", "arith.minui", "arith.minnumf"},
      [TC_TT_REDUCE_MAX] = {"arith.maxsi", "arith.maxui", "arith.maxnumf"},
      [TC_TT_REDUCE_AND] = {"arith.andi", "arith.andi", NULL},
      [TC_TT_REDUCE_OR] = {"arith.ori", "arith.ori", NULL},
      [TC_TT_REDUCE_XOR] = {"arith.xori", "arith.xori", NULL},
  };
  (void)arena;
  const TcType *block = tc_triton_block_type(op->operands.items[0]->type);
  if (!block) return NULL;
  int64_t kind = tc_op_int(op, "kind", 0);
  if (block->element->format) return names[kind].for_floats ? tc_lane_op_named(names[kind].for_floats) : NULL;
  if (kind == TC_TT_REDUCE_INC) return &increment_op;
  if (kind == TC_TT_REDUCE_DEC) return &decrement_op;
  return tc_lane_op_named(block->element->signedness == 'u' ? names[kind].for_unsigned : names[kind].for_signed);
}
