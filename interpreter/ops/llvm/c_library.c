#include "interpreter/ops/llvm/c_library.h"

#include <stdlib.h>

#include "interpreter/machine.h"
#include "interpreter/ops/llvm/values.h"

enum { TARGET, SOURCE, LENGTH, WORD = 8 };

// Poison is kept for each element, and most have four bytes.
TcBuffer *tc_allocate_bytes(TcExec *exec, TcStorage storage, int64_t size) {
  int unit = size % 4 == 0 ? 4 : 1;
  return tc_buffer_create(exec, storage, (TcScalarType){.width = unit * 8}, size / unit);
}

static bool allocate(TcExec *exec, const TcStep *step) {
  int64_t size = 0;
  if (!tc_in_int(exec, step, step->op->operands.count - 1, "size", &size)) return false;
  const TcBuffer *buffer = tc_allocate_bytes(exec, TC_STORAGE_HEAP, size);
  return buffer && tc_out_int(exec, step, 0, (int64_t)buffer->address);
}

static bool release(TcExec *exec, const TcStep *step) {
  int64_t address = 0;
  if (!tc_in_int(exec, step, 0, "address", &address)) return false;
  TcBuffer *buffer = tc_buffer_at(exec, (uint64_t)address);
  if (buffer && buffer->address == (uint64_t)address) return tc_buffer_free(exec, buffer);
  return address == 0 || tc_undefined(exec, TC_FINDING_INVALID_FREE, -1, "frees an address that no allocation gave");
}

// As the source's own elements, so that their poison and their shadows move with them.
static TcAccess unit_for(const TcBuffer *source, int64_t multiples) {
  const TcBufferChecks *checks = source->checks;
  int size = checks->shadows ? checks->shadow_granule : checks->poison ? checks->poison_granule : WORD;
  while (multiples % size != 0) size /= 2;
  return (TcAccess){.element.width = size * 8};
}

bool tc_run_byte_copy(TcExec *exec, const TcStep *step) {
  TcBuffer *buffers[2];
  int64_t offsets[2];
  int64_t length = 0;
  if (!tc_in_int(exec, step, LENGTH, "length", &length)) return false;
  if (length == 0) return true;
  for (int i = TARGET; i <= SOURCE; i++) {
    if (!tc_in_address(exec, step, i, &buffers[i], &offsets[i])) return false;
  }
  int64_t distance = llabs(offsets[TARGET] - offsets[SOURCE]);
  if (tc_op_is(step->op, TC_OP_LLVM_INTR_MEMCPY) && buffers[TARGET] == buffers[SOURCE] && distance > 0 &&
      distance < length)
    return tc_undefined(exec, TC_FINDING_OVERLAP, -1, "copies between ranges that overlap");
  if (length < 0 || length > buffers[SOURCE]->size)
    return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1, "copies more bytes than its source has");
  TcAccess unit = unit_for(buffers[SOURCE], offsets[TARGET] | offsets[SOURCE] | length);
  TcData *data = tc_data_create(exec, 1, &(int64_t){length / tc_scalar_size(unit.element)});
  bool ok = data && tc_load(exec, unit, buffers[SOURCE], offsets[SOURCE], data, 0, data->count) &&
            tc_store(exec, unit, buffers[TARGET], offsets[TARGET], data, 0, data->count);
  tc_data_release(data);
  return ok;
}

bool tc_run_byte_fill(TcExec *exec, const TcStep *step) {
  TcBuffer *buffer = NULL;
  int64_t offset = 0;
  int64_t length = 0;
  if (!tc_in_int(exec, step, LENGTH, "length", &length)) return false;
  if (length == 0) return true;
  if (!tc_in_address(exec, step, TARGET, &buffer, &offset)) return false;
  if (length < 0 || length > buffer->size)
    return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1, "fills more bytes than its target has");
  TcData *data = tc_data_create(exec, 1, &length);
  if (data) tc_fill_lanes(data, tc_in(exec, step, SOURCE), 0);
  bool ok = data && tc_store(exec, (TcAccess){.element.width = 8}, buffer, offset, data, 0, length);
  tc_data_release(data);
  return ok;
}

static bool read_words(TcExec *exec, uint64_t address, int count, int64_t *words) {
  TcBuffer *buffer = NULL;
  int64_t offset = 0;
  TcData *data = tc_data_create(exec, 1, &(int64_t){count});
  bool ok = data && tc_resolve_address(exec, &(TcData){&(TcLane){.bits = address}, .count = 1}, 0, &buffer, &offset) &&
            tc_load(exec, (TcAccess){.element.width = 64}, buffer, offset, data, 0, count) &&
            tc_require_defined(exec, data, NULL, "descriptor");
  for (int i = 0; ok && i < count; i++) words[i] = data->lanes[i].integer;
  tc_data_release(data);
  return ok;
}

// The operand points to a rank, and a pointer to a descriptor of that rank.
static bool read_unranked(TcExec *exec, const TcStep *step, int operand, int size, TcView *view, int *rank,
                          int64_t *shape) {
  enum { ALIGNED = 0, OFFSET, SIZES };
  int64_t head[2];
  int64_t words[SIZES + 2 * TC_MAX_RANK];
  if (!tc_in_int(exec, step, operand, "address", head) || !read_words(exec, (uint64_t)head[0], 2, head)) return false;
  if (head[0] < 0 || head[0] > TC_MAX_RANK)
    return tc_undefined(exec, TC_FINDING_SHAPE, -1, "has a descriptor of no rank");
  *rank = (int)head[0];
  if (!read_words(exec, (uint64_t)head[1] + WORD, SIZES + 2 * *rank, words)) return false;
  memcpy(shape, words + SIZES, (size_t)*rank * sizeof *shape);
  memcpy(view->strides, words + SIZES + *rank, (size_t)*rank * sizeof *shape);
  if (tc_shape_element_count(*rank, shape) == 0) return true;
  int64_t start = 0;
  if (!tc_resolve_address(exec, &(TcData){&(TcLane){.integer = words[ALIGNED]}, .count = 1}, 0, &view->buffer, &start))
    return false;
  view->offset = (int64_t)((uint64_t)(start / size) + (uint64_t)words[OFFSET]);
  return start % size == 0 ||
         tc_undefined(exec, TC_FINDING_MISALIGNED, -1, "has a memref that is not aligned to its elements");
}

static bool copy_memref(TcExec *exec, const TcStep *step) {
  int64_t size = 0;
  if (!tc_in_int(exec, step, 0, "size", &size)) return false;
  if (size < 1 || size > WORD || (size & (size - 1)))
    return tc_unchecked(exec, "copies elements of a size that is not supported");
  TcView views[2] = {0};
  int ranks[2];
  int64_t shapes[2][TC_MAX_RANK];
  for (int i = 0; i < 2; i++) {
    if (!read_unranked(exec, step, 1 + i, (int)size, &views[i], &ranks[i], shapes[i])) return false;
  }
  if (ranks[0] != ranks[1] || memcmp(shapes[0], shapes[1], (size_t)ranks[0] * sizeof(int64_t)) != 0)
    return tc_undefined(exec, TC_FINDING_SHAPE, -1, "copies between memrefs of different shapes");
  TcScalarType element = {.width = (int)size * 8};
  TcData *data = tc_data_create(exec, ranks[0], shapes[0]);
  bool ok = data && tc_load_view(exec, element, &views[0], ranks[0], shapes[0], data) &&
            tc_store_view(exec, element, &views[1], ranks[0], shapes[0], data);
  tc_data_release(data);
  return ok;
}

// A lowered assertion prints its message, and aborts.
static bool put_string(TcExec *exec, const TcStep *step) {
  TcBuffer *buffer = NULL;
  int64_t offset = 0;
  if (!tc_in_address(exec, step, 0, &buffer, &offset)) return false;
  if (!buffer->bytes || offset < 0 || offset >= buffer->size ||
      !memchr(buffer->bytes + offset, 0, (size_t)(buffer->size - offset)))
    return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1, "prints a string that has no end");
  if (exec->options->printed && tc_needs_order(exec))
    tc_text_format(exec->options->printed, "%s\n", (const char *)buffer->bytes + offset);
  return true;
}

static bool stop(TcExec *exec, const TcStep *step) {
  (void)step;
  return tc_undefined(exec, TC_FINDING_ASSERT, -1, "aborts, as an assertion does that fails");
}

TcRunOp *tc_find_in_c_library(const TcOp *function) {
  static const struct {
    const char *name;
    const char *type;
    TcRunOp *run;
  } functions[] = {
      {"malloc", "(i64) -> !llvm.ptr", allocate}, {"aligned_alloc", "(i64, i64) -> !llvm.ptr", allocate},
      {"free", "(!llvm.ptr) -> ()", release},     {"memrefCopy", "(i64, !llvm.ptr, !llvm.ptr) -> ()", copy_memref},
      {"puts", "(!llvm.ptr) -> ()", put_string},  {"abort", "() -> ()", stop},
  };
  for (int i = 0; tc_op_is(function, TC_OP_LLVM_FUNC) && i < TC_COUNT(functions); i++) {
    if (strcmp(tc_op_string(function, "sym_name"), functions[i].name) == 0 &&
        strcmp(tc_function_type(function)->spelling, functions[i].type) == 0)
      return functions[i].run;
  }
  return NULL;
}
