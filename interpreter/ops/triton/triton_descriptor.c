#include "interpreter/ops/triton/triton_descriptor.h"
#include "interpreter/ops/device/device_ops.h"

#include <inttypes.h>

#include "interpreter/ops/triton/shared_memory.h"
#include "interpreter/ops/triton/triton_window.h"

// A record has a base address, the sizes, the strides, and last the padding.
bool tc_descriptor_make(TcExec *exec, const TcStep *step) {
  TcData *record = tc_out_window_record(exec, step, 1);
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
  // By PTX's numbers for the types, which are not the CUDA driver's. The others convert or pad as they copy.
  static const int element_sizes[] = {1, 2, 4, 4, 8, 8, 2, 4, 0, 8, 2};
  const TcOp *op = step->op;
  uint64_t element = (uint64_t)tc_op_int(op, "elem_type", 0);
  if (element >= TC_COUNT(element_sizes) || element_sizes[element] == 0 || tc_op_int(op, "interleave_layout", 0) != 0)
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
  memset(words->lanes, 0, MAP_WORDS * sizeof(TcLane));
  bool ok = describe_map(exec, step, words->lanes) &&
            tc_resolve_address(exec, tc_in(exec, step, 0), 0, &buffer, &offset) &&
            tc_store(exec, word_access, buffer, offset, words, 0, MAP_WORDS);
  tc_data_release(words);
  return ok;
}

static bool read_map(TcExec *exec, TcBuffer *buffer, int64_t offset, TcWindow *window) {
  TcData *map = tc_data_create(exec, 1, (int64_t[]){MAP_WORDS});
  if (!map) return false;
  const TcLane *words = map->lanes;
  bool ok = tc_load(exec, word_access, buffer, offset, map, 0, MAP_WORDS) &&
            tc_require_defined(exec, map, NULL, "descriptor");
  if (ok && (words[MAP_MARK].integer != MAP_MARK_VALUE || window->rank > TC_TT_MAX_DESCRIPTOR_RANK))
    ok = tc_unchecked(exec, "uses a descriptor that the host wrote, whose bytes are opaque");
  if (ok && words[MAP_RANK].integer != window->rank)
    ok = tc_undefined(exec, TC_FINDING_DESCRIPTOR, -1, "uses a descriptor of rank %" PRId64, words[MAP_RANK].integer);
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
static bool read_host_descriptor(TcExec *exec, const TcBuffer *buffer, TcWindow *window) {
  TcArrayList arguments = tc_launch_of(exec)->arguments;
  TcLane record[1 + 2 * TC_MAX_RANK] = {{.bits = buffer->address}};
  for (int i = 1; i <= 2 * window->rank; i++) {
    const TcArray *number = buffer->argument + i < arguments.count ? &arguments.items[buffer->argument + i] : NULL;
    if (!number || number->rank != 0 || number->element.format)
      return tc_unchecked(exec, "uses a descriptor argument that its sizes and strides do not follow");
    record[i].integer = tc_array_get(number, 0);
  }
  tc_read_window_record(record, window);
  if (tc_function_argument_attr(tc_launch_of(exec)->entry, buffer->argument, TC_TT_NAN_PADDING_ATTRIBUTE))
    window->padding = TC_TT_PAD_NAN;
  return true;
}

static bool is_host_descriptor(const TcExec *exec, const TcBuffer *buffer) {
  if (buffer->storage != TC_STORAGE_ARGUMENT) return false;
  return tc_type_is_named(tc_function_type(tc_launch_of(exec)->entry)->inputs.items[buffer->argument], "tt.tensordesc");
}

static bool read_descriptor(TcExec *exec, const TcData *descriptor, TcWindow *window) {
  if (!tc_require_defined(exec, descriptor, NULL, "descriptor")) return false;
  if (descriptor->count == 2 + 2 * window->rank) {
    tc_read_window_record(descriptor->lanes, window);
    window->padding = (TcTritonPadding)descriptor->lanes[descriptor->count - 1].integer;
    return true;
  }
  TcBuffer *buffer;
  int64_t offset;
  if (!tc_resolve_address(exec, descriptor, 0, &buffer, &offset)) return false;
  return is_host_descriptor(exec, buffer) ? read_host_descriptor(exec, buffer, window)
                                          : read_map(exec, buffer, offset, window);
}

static bool check_descriptor(TcExec *exec, const TcWindow *window) {
  enum { ALIGNMENT = 16 };
  int last = window->rank - 1;
  if (window->strides[last] != tc_scalar_size(window->element))
    return tc_undefined(exec, TC_FINDING_DESCRIPTOR, -1, "uses a descriptor whose last stride is not one element");
  bool is_aligned = window->base % ALIGNMENT == 0;
  for (int i = 0; i < last; i++) is_aligned = is_aligned && window->strides[i] % ALIGNMENT == 0;
  return is_aligned || tc_undefined(exec, TC_FINDING_MISALIGNED, -1,
                                    "uses a descriptor whose base or stride is not a multiple of 16 bytes");
}

static bool descriptor_window(TcExec *exec, const TcStep *step, const TcType *type, TcWindow *window) {
  const TcOp *op = step->op;
  bool has_rows = tc_field_index(op->info->operands, tc_span("x_offsets")) >= 0;
  const TcType *block = tc_triton_block_type(op->operands.items[0]->type);
  if (!block || has_rows) block = type;
  *window =
      (TcWindow){.element = tc_lane_type(type), .padding = TC_TT_PAD_ZERO, .rank = block->rank, .block = block->shape};
  for (int i = 0; i < block->rank; i++) window->is_checked[i] = true;
  if (!read_descriptor(exec, tc_in(exec, step, 0), window) || !check_descriptor(exec, window)) return false;
  if (!has_rows) return tc_in_ints(exec, step, tc_op_group(op, "indices"), "index", window->offsets);
  window->rows = tc_in_named(exec, step, "x_offsets");
  return tc_require_defined(exec, window->rows, NULL, "index") &&
         tc_in_ints(exec, step, tc_op_group(op, "y_offset"), "index", window->offsets + 1);
}

bool tc_descriptor_load(TcExec *exec, const TcStep *step, const TcType *type, TcData *to) {
  TcWindow window;
  return descriptor_window(exec, step, type, &window) && tc_load_window(exec, &window, to);
}

bool tc_descriptor_load_to_shared(TcExec *exec, const TcStep *step, const TcAsyncGroup *group) {
  int shared = tc_op_group(step->op, "shared").start;
  const TcType *type = step->op->operands.items[shared]->type;
  TcData *data = tc_data_create(exec, type->rank, type->shape);
  bool ok = data && tc_descriptor_load(exec, step, type, data) && tc_shared_write(exec, step, shared, group, data);
  tc_data_release(data);
  return ok;
}

bool tc_descriptor_store(TcExec *exec, const TcStep *step, const TcType *type, const TcData *from) {
  if (step->meaning->prepare && !step->plan) return tc_unchecked(exec, "has no such reduction for %s", type->spelling);
  TcWindow window;
  return descriptor_window(exec, step, type, &window) && tc_store_window(exec, &window, step->plan, from);
}

const void *tc_descriptor_prepare_reduce(const TcOp *op, TcArena *arena) {
  static const struct {
    TcOpId for_signed;
    TcOpId for_unsigned;
    TcOpId for_floats;
  } combiners[] = {
      [TC_TT_REDUCE_ADD] = {TC_OP_ARITH_ADDI, TC_OP_ARITH_ADDI, TC_OP_ARITH_ADDF},
      [TC_TT_REDUCE_MIN] = {TC_OP_ARITH_MINSI, TC_OP_ARITH_MINUI, TC_OP_ARITH_MINNUMF},
      [TC_TT_REDUCE_MAX] = {TC_OP_ARITH_MAXSI, TC_OP_ARITH_MAXUI, TC_OP_ARITH_MAXNUMF},
      [TC_TT_REDUCE_AND] = {TC_OP_ARITH_ANDI, TC_OP_ARITH_ANDI, TC_OP_UNKNOWN},
      [TC_TT_REDUCE_OR] = {TC_OP_ARITH_ORI, TC_OP_ARITH_ORI, TC_OP_UNKNOWN},
      [TC_TT_REDUCE_XOR] = {TC_OP_ARITH_XORI, TC_OP_ARITH_XORI, TC_OP_UNKNOWN},
  };
  (void)arena;
  const TcType *block = tc_triton_block_type(op->operands.items[0]->type);
  if (!block) return NULL;
  int64_t kind = tc_op_int(op, "kind", 0);
  if (block->element->format) return combiners[kind].for_floats ? tc_lane_op(combiners[kind].for_floats) : NULL;
  if (kind == TC_TT_REDUCE_INC || kind == TC_TT_REDUCE_DEC)
    return tc_device_op(kind == TC_TT_REDUCE_INC ? "inc" : "dec", TC_ROUND_NEAREST_EVEN);
  return tc_lane_op(block->element->signedness == 'u' ? combiners[kind].for_unsigned : combiners[kind].for_signed);
}
