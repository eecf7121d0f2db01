// The lives of data.
#include <assert.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "interpreter/machine.h"
#include "interpreter/rounding/perturb.h"
#include "interpreter/values/complex.h"

// Touching fresh pages one by one costs more than the arithmetic on them.
static void prefer_huge_pages(char *memory, size_t size) {
  const size_t huge_page = (size_t)2 << 20;
  size_t skipped = (huge_page - (uintptr_t)memory % huge_page) % huge_page;
  if (size >= skipped + huge_page) madvise(memory + skipped, (size - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
}

static void *claim(TcExec *exec, int64_t size, bool is_zeroed) {
  void *memory = NULL;
  if (atomic_fetch_sub(&exec->machine->memory_left, size) >= size)
    memory = is_zeroed ? calloc((size_t)size + 1, 1) : malloc((size_t)size + 1);
  if (memory) {
    prefer_huge_pages(memory, (size_t)size);
    return memory;
  }
  atomic_fetch_add(&exec->machine->memory_left, size);
  tc_limit_reached(exec, TC_FINDING_MEMORY_LIMIT, "needs %lld more bytes, which is over the memory limit",
                   (long long)size);
  return NULL;
}

void *tc_claim_memory(TcExec *exec, int64_t count, size_t item_size) {
  return claim(exec, count * (int64_t)item_size, true);
}

uint8_t *tc_claim_copy(TcExec *exec, const uint8_t *bytes, int64_t size) {
  enum { SMALLEST_SPARSE_SIZE = 1 << 26 };
  bool is_sparse = size >= SMALLEST_SPARSE_SIZE;
  uint8_t *copy = claim(exec, size, is_sparse);
  if (copy && is_sparse) tc_copy_sparsely(copy, bytes, (size_t)size);
  if (copy && !is_sparse && size > 0) memcpy(copy, bytes, (size_t)size);
  return copy;
}

void tc_return_memory(TcMachine *machine, void *memory, int64_t count, size_t item_size) {
  if (!memory) return;
  atomic_fetch_add(&machine->memory_left, count * (int64_t)item_size);
  free(memory);
}

// Data and its lanes are one block, counted in lanes. Vectors are faster if the lanes start a cache line.
enum { HEADER_LANES = (sizeof(TcData) + TC_CACHE_LINE) / sizeof(TcLane) };

static int size_class(int64_t count) {
  return count <= 1 ? 0 : 64 - __builtin_clzll((uint64_t)count - 1);
}

// A model's layers repeat their sizes, and fresh pages are slow to come.
static TcData *take_large(TcRunHeap *heap, int64_t count) {
  for (int i = 0; i < TC_LARGE_SPARES; i++) {
    TcData *data = heap->large[i];
    if (!data || data->capacity < count || data->capacity > count + count / 4) continue;
    heap->large[i] = NULL;
    return data;
  }
  return NULL;
}

static TcData *take_data(TcExec *exec, int64_t count) {
  TcRunHeap *heap = &exec->actor->worker->heap;
  int class = size_class(count);
  if (class < TC_HEAP_CLASSES && heap->spare[class].count > 0)
    return heap->spare[class].items[--heap->spare[class].count];
  TcData *large = class < TC_HEAP_CLASSES ? NULL : take_large(heap, count);
  if (large) return large;

  int64_t capacity = class < TC_HEAP_CLASSES ? INT64_C(1) << class : count;
  TcData *data = claim(exec, (HEADER_LANES + capacity) * (int64_t)sizeof(TcLane), false);
  if (!data) return NULL;
  *data = (TcData){.storage = tc_align_pointer(data + 1, TC_CACHE_LINE), .capacity = capacity, .heap = heap};
  return data;
}

static void drop_side_arrays(TcData *data) {
  if (data->imaginary) tc_data_drop_imaginary(data);
  if (!data->poison && !data->shadows && !data->view && !data->packed) return;
  free(data->packed);
  data->packed = NULL;
  free(data->poison);
  free(data->shadows);
  free(data->view);
  data->poison = NULL;
  data->shadows = NULL;
  data->view = NULL;
}

static void free_block(TcData *data) {
  tc_return_memory(data->heap->machine, data, HEADER_LANES + data->capacity, sizeof(TcLane));
}

// The oldest makes room. Spares count towards the memory limit, so none is kept near it.
static void keep_large(TcRunHeap *heap, TcData *data) {
  enum { MOST_LANES = 1 << 20, AMPLE_BYTES = 1 << 30 };
  if (data->capacity > MOST_LANES || heap->machine->memory_left < AMPLE_BYTES) {
    free_block(data);
    return;
  }
  for (int i = 0; data && i < TC_LARGE_SPARES; i++) {
    TcData *older = heap->large[i];
    heap->large[i] = data;
    data = older;
  }
  if (data) free_block(data);
}

void tc_heap_free(TcRunHeap *heap) {
  for (int i = 0; i < TC_LARGE_SPARES; i++) {
    if (heap->large[i]) free_block(heap->large[i]);
  }
  for (int class = 0; class < TC_HEAP_CLASSES; class++) {
    for (int i = 0; i < heap->spare[class].count; i++) free_block(heap->spare[class].items[i]);
    free((void *)heap->spare[class].items);
  }
}

TcData *tc_data_retain(const TcData *data) {
  TcData *shared = (TcData *)data;
  if (shared) shared->references++;
  return shared;
}

void tc_data_release(const TcData *data) {
  TcData *own = (TcData *)data;
  assert(!own || own->references > 0);
  if (!own || --own->references > 0) return;
  drop_side_arrays(own);
  int class = size_class(own->capacity);
  if (class < TC_HEAP_CLASSES) {
    TC_PUSH(NULL, &own->heap->spare[class], own);
  } else {
    keep_large(own->heap, own);
  }
}

// Puts fresh data in a slot, reusing what is there if nothing else holds it.
static TcData *renew_any(TcExec *exec, TcData **slot, int rank, const int64_t *shape) {
  int64_t count = rank == 0 ? 1 : tc_shape_element_count(rank, shape);
  if (count < 0 || rank > TC_MAX_RANK) {
    tc_limit_reached(exec, TC_FINDING_MEMORY_LIMIT, "makes a value whose shape is negative or over the limits");
    return NULL;
  }
  // Wide values cost steps too, so that the limit bounds the time of an endless loop over tiles.
  exec->steps_left -= count / TC_LANES_PER_STEP;

  TcData *old = *slot;
  TcData *data = old && old->references == 1 && old->capacity >= count ? old : take_data(exec, count);
  if (!data) return NULL;
  drop_side_arrays(data);
  data->lanes = data->storage;
  data->is_regular = false;
  data->references = 1;
  data->count = count;
  data->rank = rank;
  for (int i = 0; i < rank; i++) data->shape[i] = shape[i];
  if (old != data) tc_data_release(old);
  *slot = data;
  return data;
}

static inline TcData *renew(TcExec *exec, TcData **slot, int rank, const int64_t *shape) {
  return rank == 0 && tc_is_reusable_scalar(*slot) ? *slot : renew_any(exec, slot, rank, shape);
}

TcData *tc_data_create(TcExec *exec, int rank, const int64_t *shape) {
  TcData *data = NULL;
  return renew(exec, &data, rank, shape);
}

TcData *tc_data_clone(TcExec *exec, const TcData *data) {
  TcData *copy = tc_data_create(exec, data->rank, data->shape);
  if (copy) tc_copy_all(exec, copy, data);
  return copy;
}

static TcShadow shadow_of_constant(const TcExec *exec, const TcFloatFormat *format, double value) {
  if (tc_step_is_shared(exec)) return tc_shadow_exact(value);
  TcShadow shadow = tc_shadow_constant(format, value);
  if (tc_perturbs_wide_values(exec) && shadow.slack > 0)
    shadow.wide += shadow.slack * tc_bias_at(exec->options->perturbation, tc_double_bits(value));
  return shadow;
}

static bool from_complex_attr(TcExec *exec, const TcAttr *attr, TcData *data) {
  TcData *parts = tc_data_create(exec, 1, (int64_t[]){2 * data->count});
  if (!parts) return false;
  for (int64_t i = 0; i < parts->count; i++) {
    parts->lanes[i].real = tc_attr_real(attr, i);
    if (exec->options->wide)
      tc_data_set_shadow(parts, i, shadow_of_constant(exec, tc_lane_type(attr->type).format, parts->lanes[i].real));
  }
  tc_fill_from_parts(data, parts);
  tc_data_release(parts);
  return true;
}

bool tc_data_from_attr(TcExec *exec, const TcAttr *attr, TcData *data) {
  if (attr->kind == TC_ATTR_DENSE && !attr->dense.bytes) {
    return tc_unchecked(exec,
                        "has elements that the text leaves out; print without --mlir-elide-elementsattrs-if-larger and "
                        "--mlir-elide-resource-strings-if-larger, and with --mlir-print-ir-module-scope");
  }
  TcScalarType type = tc_lane_type(attr->type);
  if (type.is_complex) return from_complex_attr(exec, attr, data);
  bool is_splat = attr->kind != TC_ATTR_DENSE || attr->dense.is_splat;
  int64_t distinct = is_splat && data->count > 0 ? 1 : data->count;
  bool is_plain_copy = !is_splat && !exec->options->wide;
  if (is_plain_copy) tc_bytes_to_lanes(type, attr->dense.bytes, data->lanes, distinct);
  for (int64_t i = 0; !is_plain_copy && i < distinct; i++) {
    data->lanes[i] = tc_lane_from_bits(type, (uint64_t)tc_attr_bits(attr, i));
    if (exec->options->wide && type.format)
      tc_data_set_shadow(data, i, shadow_of_constant(exec, type.format, data->lanes[i].real));
  }
  // Doubling the filled part copies at the speed of memory.
  for (int64_t filled = distinct; filled < data->count; filled *= 2)
    tc_copy_lanes(data, filled, data, 0, filled < data->count - filled ? filled : data->count - filled);
  return true;
}

TcData *tc_out_shaped(TcExec *exec, const TcStep *step, int result, int rank, const int64_t *shape) {
  return renew(exec, &exec->slots[step->results[result]], rank, shape);
}

TcData *tc_out(TcExec *exec, const TcStep *step, int result) {
  const TcType *type = step->op->results.items[result]->type;
  return tc_out_shaped(exec, step, result, type->rank, type->shape);
}

static bool set_int(TcData *data, int64_t value) {
  if (data) data->lanes[0].integer = value;
  return data != NULL;
}

bool tc_out_int(TcExec *exec, const TcStep *step, int result, int64_t value) {
  return set_int(tc_out_shaped(exec, step, result, 0, NULL), value);
}

static void share(TcData **slot, const TcData *data) {
  TcData *old = *slot;
  *slot = tc_data_retain(data);
  tc_data_release(old);
}

void tc_out_share(TcExec *exec, const TcStep *step, int result, const TcData *data) {
  share(&exec->slots[step->results[result]], data);
}

// A reference to an operand: the slot's own, if nothing reads the slot again.
static TcData *take_operand(TcExec *exec, const TcStep *step, int operand) {
  TcData **slot = &exec->slots[step->operands[operand]];
  TcData *data = *slot;
  assert(data && "a value is read after its last use");
  if (!step->is_last_use[operand]) return tc_data_retain(data);
  *slot = NULL;
  return data;
}

static void give(TcData **slot, TcData *data) {
  tc_data_release(*slot);
  *slot = data;
}

TcData *tc_out_copy(TcExec *exec, const TcStep *step, int result, int operand) {
  const TcData *source = tc_in(exec, step, operand);
  bool is_reusable = step->is_last_use[operand] && source->references == 1;
  TcData *copy = is_reusable ? take_operand(exec, step, operand) : tc_data_clone(exec, source);
  if (copy) copy->is_regular = false;
  give(&exec->slots[step->results[result]], copy);
  return copy;
}

void tc_out_yielded(TcExec *exec, const TcStep *step, const TcStep *terminator, int first) {
  for (int i = 0; i < step->op->results.count; i++)
    give(&exec->slots[step->results[i]], take_operand(exec, terminator, first + i));
}

TcData *tc_out_view(TcExec *exec, const TcStep *step, int result, const TcView *view, int rank, const int64_t *shape) {
  TcData *data = tc_out_shaped(exec, step, result, 0, NULL);
  if (data) tc_make_view(data, view, rank, shape);
  return data;
}

TcData *tc_view_create(TcExec *exec, const TcView *view) {
  TcData *data = tc_data_create(exec, 0, NULL);
  if (data) tc_make_view(data, view, 0, NULL);
  return data;
}

void tc_make_view(TcData *data, const TcView *view, int rank, const int64_t *shape) {
  assert(!data->view && data->count == 1);
  data->view = tc_reallocate(NULL, sizeof *view);
  *data->view = *view;
  data->lanes[0].bits = 0;
  data->rank = rank;
  for (int i = 0; i < rank; i++) data->shape[i] = shape[i];
}

void tc_set_argument(TcExec *exec, const TcCode *code, int argument, const TcData *data) {
  share(&exec->slots[code->arguments[argument]], data);
}

TcData *tc_new_argument(TcExec *exec, const TcCode *code, int argument, int rank, const int64_t *shape) {
  return renew(exec, &exec->slots[code->arguments[argument]], rank, shape);
}

bool tc_set_int_argument(TcExec *exec, const TcCode *code, int argument, int64_t value) {
  return set_int(tc_new_argument(exec, code, argument, 0, NULL), value);
}

void tc_pass_arguments(TcExec *exec, const TcStep *from, TcRange operands, const TcCode *code, int first_argument) {
  enum { USUAL_COUNT = 16 };
  TcData *usual[USUAL_COUNT];
  TcData **passed =
      operands.count <= USUAL_COUNT ? usual : (TcData **)tc_allocate((size_t)operands.count * sizeof(TcData *));
  for (int i = 0; i < operands.count; i++) passed[i] = take_operand(exec, from, operands.start + i);
  for (int i = 0; i < operands.count; i++) give(&exec->slots[code->arguments[first_argument + i]], passed[i]);
  if (passed != usual) free((void *)passed);
}
