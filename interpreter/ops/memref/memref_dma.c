// A copy happens at its wait, and until then its target is unspecified, so that a missing wait shows.
#include "interpreter/memory/memrefs.h"

typedef struct Transfer {
  TcScalarType element;
  TcView source;
  TcView target;
  TcView tag;
  int64_t shape[2]; // Chunks, and the elements of each.
} Transfer;

typedef TC_LIST(Transfer) Transfers;

static Transfers *pending_transfers(TcExec *exec) {
  static const char key = 0;
  return tc_program_state(exec, &key, sizeof(Transfers));
}

// Reads a memref and its indices, and steps past them.
static bool read_element(TcExec *exec, const TcStep *step, int *operand, TcView *element) {
  const TcData *memref = tc_in_memref(exec, step, *operand);
  if (!memref) return false;
  *element = (TcView){.buffer = memref->view->buffer};
  bool ok = tc_locate_element(exec, step, *operand, &element->offset);
  *operand += 1 + memref->rank;
  return ok;
}

static int64_t memory_space(const TcType *memref) {
  if (!memref->space) return 0;
  return memref->space->kind == TC_ATTR_INTEGER ? memref->space->integer : TC_DYNAMIC;
}

// The stride belongs to the slower memory, which has the lower number.
static bool read_chunks(TcExec *exec, const TcStep *step, int operand, const TcType *target, Transfer *transfer) {
  int64_t stride;
  int64_t chunk;
  if (!tc_in_int(exec, step, operand, "stride", &stride) || !tc_in_int(exec, step, operand + 1, "size", &chunk))
    return false;
  int64_t source_space = memory_space(step->op->operands.items[0]->type);
  int64_t target_space = memory_space(target);
  if (source_space == target_space || source_space == TC_DYNAMIC || target_space == TC_DYNAMIC)
    return tc_unchecked(exec, "has a stride, and no slower memory to apply it to");
  if (chunk <= 0 || transfer->shape[1] % chunk != 0) return tc_unchecked(exec, "does not copy whole chunks");
  transfer->shape[0] = transfer->shape[1] / chunk;
  transfer->shape[1] = chunk;
  transfer->source.strides[0] = source_space < target_space ? stride : chunk;
  transfer->target.strides[0] = source_space < target_space ? chunk : stride;
  return true;
}

// With `poison`, the target gets that in place of the source.
static bool write_target(TcExec *exec, const Transfer *transfer, TcPoison poison) {
  int rank = TC_COUNT(transfer->shape);
  TcData *elements = tc_data_create(exec, rank, transfer->shape);
  bool ok = elements && tc_load_view(exec, transfer->element, &transfer->source, rank, transfer->shape, elements);
  if (ok && poison) tc_data_poison_all(elements, poison);
  ok = ok && tc_store_view(exec, transfer->element, &transfer->target, rank, transfer->shape, elements);
  tc_data_release(elements);
  return ok;
}

static bool run_start(TcExec *exec, const TcStep *step) {
  const TcType *source = step->op->operands.items[0]->type;
  const TcType *target = step->op->operands.items[1 + source->rank]->type;
  if (tc_type_is_shaped(source->element)) return tc_unchecked(exec, "has elements that are not scalars");
  Transfer transfer = {tc_lane_type(source), .shape = {1, 0}};
  int operand = 0;
  if (!read_element(exec, step, &operand, &transfer.source)) return false;
  if (!read_element(exec, step, &operand, &transfer.target)) return false;
  if (!tc_in_int(exec, step, operand++, "size", &transfer.shape[1])) return false;
  if (!read_element(exec, step, &operand, &transfer.tag)) return false;
  if (transfer.shape[1] < 0) return tc_undefined(exec, TC_FINDING_SHAPE, -1, "copies a negative number of elements");
  transfer.source.strides[1] = transfer.target.strides[1] = 1;
  if (operand < step->op->operands.count && !read_chunks(exec, step, operand, target, &transfer)) return false;
  Transfers *pending = pending_transfers(exec);
  TC_PUSH(tc_program_arena(exec), pending, transfer);
  return write_target(exec, &transfer, tc_poison(step->op, TC_POISON_UNSPECIFIED));
}

static bool run_wait(TcExec *exec, const TcStep *step) {
  TcView tag;
  if (!read_element(exec, step, &(int){0}, &tag)) return false;
  Transfers *pending = pending_transfers(exec);
  for (int i = 0; i < pending->count; i++) {
    Transfer transfer = pending->items[i];
    if (transfer.tag.buffer != tag.buffer || transfer.tag.offset != tag.offset) continue;
    pending->count--;
    memmove(&pending->items[i], &pending->items[i + 1], (size_t)(pending->count - i) * sizeof transfer);
    return write_target(exec, &transfer, 0);
  }
  return tc_undefined(exec, TC_FINDING_DEADLOCK, -1, "waits for a copy that has not been started");
}

static const TcOpMeaning ops[] = {
    {TC_OP_MEMREF_DMA_START, .run = run_start},
    {TC_OP_MEMREF_DMA_WAIT, .run = run_wait},
};

const TcOpTable tc_ops_memref_dma = {ops, TC_COUNT(ops)};
