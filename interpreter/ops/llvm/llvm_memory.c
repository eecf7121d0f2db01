// The LLVM dialect: addresses, loads, stores and the stack.
#include "ir/dialects/llvm/llvm_memory.h"

#include <inttypes.h>

#include "interpreter/ops/llvm/c_library.h"
#include "interpreter/ops/llvm/values.h"
#include "interpreter/rounding/unstable.h"
#include "interpreter/values/shapes.h"

static const void *prepare_gep(const TcOp *op, TcArena *arena) {
  TcGepTerms *terms = TC_NEW(arena, TcGepTerms);
  tc_llvm_gep_terms(op, arena, terms);
  return terms;
}

static bool is_in_bounds(TcExec *exec, uint64_t address) {
  const TcBuffer *buffer = tc_buffer_at(exec, address);
  return buffer && address - buffer->address <= (uint64_t)buffer->size;
}

static TcPoisonCause move_address(TcExec *exec, int64_t promises, int64_t index, int64_t size, uint64_t *address) {
  int64_t bytes = 0;
  bool wraps = __builtin_mul_overflow(index, size, &bytes);
  uint64_t before = *address;
  *address = tc_address_add(before, bytes);
  if ((promises & TC_GEP_NO_SIGNED_WRAP) && wraps) return TC_POISON_OVERFLOW;
  if ((promises & TC_GEP_NO_UNSIGNED_WRAP) && (wraps || bytes < 0)) return TC_POISON_OVERFLOW;
  bool strays =
      (promises & TC_GEP_IN_BOUNDS) && bytes != 0 && !(is_in_bounds(exec, before) && is_in_bounds(exec, *address));
  return strays ? TC_POISON_OUT_OF_RANGE : 0;
}

static bool get_element_pointer(TcExec *exec, const TcStep *step) {
  const TcGepTerms *terms = step->plan;
  int64_t promises = tc_op_int(step->op, "noWrapFlags", 0);
  const TcData *base = tc_in(exec, step, 0);
  TcData *result = tc_out(exec, step, 0);
  for (int64_t lane = 0; result && lane < result->count; lane++) {
    tc_copy_lane(result, lane, base, base->count > 1 ? lane : 0);
    TcPoison poison = tc_lane_poison(result, lane);
    for (int i = 0; i < terms->count; i++) {
      TcGepTerm term = terms->items[i];
      const TcData *indices = term.operand ? tc_in(exec, step, term.operand) : NULL;
      int64_t own = indices && indices->count > 1 ? lane : 0;
      if (indices) {
        term.index = tc_signed(tc_lane_type(step->op->operands.items[term.operand]->type), indices->lanes[own].integer);
        poison = tc_worse_poison(poison, tc_lane_poison(indices, own));
        if (indices->shadows) tc_note_unstable_lanes(exec, indices);
      }
      TcPoisonCause cause = move_address(exec, promises, term.index, term.size, &result->lanes[lane].bits);
      if (cause && !poison) poison = tc_poison(step->op, cause);
    }
    tc_data_set_poison(result, lane, poison);
  }
  return result != NULL;
}

static bool allocate_on_stack(TcExec *exec, const TcStep *step) {
  int64_t count = 0;
  if (!tc_in_int(exec, step, 0, "size", &count)) return false;
  const TcBuffer *buffer = tc_allocate_bytes(
      exec, TC_STORAGE_STACK, tc_byte_offset(count, tc_llvm_size(tc_op_attr(step->op, "elem_type")->type)));
  return buffer && tc_out_int(exec, step, 0, (int64_t)buffer->address);
}

static bool save_stack(TcExec *exec, const TcStep *step) {
  return tc_out_int(exec, step, 0, tc_stack_mark(exec));
}

static bool restore_stack(TcExec *exec, const TcStep *step) {
  int64_t mark = 0;
  if (!tc_in_int(exec, step, 0, "mark", &mark)) return false;
  if (mark < 0 || mark > tc_stack_mark(exec))
    return tc_undefined(exec, TC_FINDING_INVALID_FREE, -1, "restores no mark of the stack");
  tc_stack_pop(exec, (int)mark);
  return true;
}

typedef struct Transfer {
  TcLeafList leaves;
  int64_t alignment;
  bool is_atomic;
} Transfer;

static const void *prepare_transfer(const TcOp *op, TcArena *arena) {
  const TcType *type = (op->results.count > 0 ? tc_op_result(op) : op->operands.items[0])->type;
  bool is_masked = !tc_op_is(op, TC_OP_LLVM_LOAD) && !tc_op_is(op, TC_OP_LLVM_STORE);
  int64_t alignment = tc_op_int(op, "alignment", 0);
  Transfer transfer = {tc_llvm_leaves(arena, type),
                       alignment > 0 ? alignment
                       : is_masked   ? 1
                                     : tc_llvm_alignment(type),
                       tc_op_int(op, "ordering", TC_LLVM_NOT_ATOMIC) != TC_LLVM_NOT_ATOMIC};
  return tc_arena_copy(arena, &transfer, sizeof transfer);
}

static bool check_alignment(TcExec *exec, const Transfer *transfer, int64_t offset) {
  if (offset % transfer->alignment != 0)
    return tc_undefined(exec, TC_FINDING_MISALIGNED, -1,
                        "needs an alignment of %" PRId64 ", but is at byte %" PRId64 " of its buffer",
                        transfer->alignment, offset);
  return true;
}

// `to` is NULL for a store, and `from` for a load.
static bool move_leaf(TcExec *exec, TcAccess access, TcBuffer *buffer, int64_t offset, TcData *to, const TcData *from,
                      int64_t lane) {
  if (offset % tc_scalar_size(access.element) != 0)
    return tc_unchecked(exec, "accesses a value that is not aligned to its size, which is not supported");
  return to ? tc_load(exec, access, buffer, offset, to, lane, 1)
            : tc_store(exec, access, buffer, offset, from, lane, 1);
}

// The lanes from `first` on that share one byte. Gives how many those are, or 0 after a finding.
static int move_packed(TcExec *exec, const Transfer *transfer, TcBuffer *buffer, int64_t offset, TcData *to,
                       const TcData *from, int first) {
  const TcLeaf *leaves = transfer->leaves.items;
  TcAccess access = {{.width = 8}, transfer->is_atomic};
  TcData *byte = tc_data_create(exec, 0, NULL);
  if (byte) byte->lanes[0].bits = 0;
  bool ok = byte && (!to || move_leaf(exec, access, buffer, offset, byte, NULL, 0));
  int lane = first;
  for (; ok && lane < transfer->leaves.count && leaves[lane].offset == leaves[first].offset; lane++) {
    if (to) {
      to->lanes[lane] = tc_lane_from_bits(leaves[lane].type,
                                          tc_unsigned(leaves[lane].type, byte->lanes[0].integer >> leaves[lane].bit));
      tc_data_set_poison(to, lane, tc_lane_poison(byte, 0));
    } else {
      byte->lanes[0].bits |= tc_lane_to_bits(leaves[lane].type, from->lanes[lane]) << leaves[lane].bit;
      tc_data_set_poison(byte, 0, tc_worse_poison(tc_lane_poison(byte, 0), tc_lane_poison(from, lane)));
    }
  }
  if (from) tc_note_unstable_lanes(exec, from);
  ok = ok && (to || move_leaf(exec, access, buffer, offset, NULL, byte, 0));
  tc_data_release(byte);
  return ok ? lane - first : 0;
}

static bool load_or_store(TcExec *exec, const TcStep *step) {
  const Transfer *transfer = step->plan;
  bool is_load = step->op->results.count > 0;
  const TcData *from = is_load ? NULL : tc_in(exec, step, 0);
  TcData *to = is_load ? tc_out_leaves(exec, step) : NULL;
  TcBuffer *buffer = NULL;
  int64_t offset = 0;
  if ((is_load && !to) || !tc_in_address(exec, step, !is_load, &buffer, &offset) ||
      !check_alignment(exec, transfer, offset))
    return false;
  for (int lane = 0, count = 0; lane < transfer->leaves.count; lane += count) {
    TcLeaf leaf = transfer->leaves.items[lane];
    count = leaf.bit >= 0 ? move_packed(exec, transfer, buffer, offset + leaf.offset, to, from, lane)
                          : move_leaf(exec, (TcAccess){leaf.type, transfer->is_atomic}, buffer, offset + leaf.offset,
                                      to, from, lane);
    if (count == 0) return false;
  }
  return true;
}

static TcData *start_masked_result(TcExec *exec, const TcStep *step) {
  const TcData *others = tc_in_named(exec, step, "pass_thru");
  TcData *result = tc_out(exec, step, 0);
  if (result && others) tc_copy_lanes(result, 0, others, 0, result->count);
  if (result && !others) tc_data_poison_all(result, tc_poison(step->op, TC_POISON_UNSPECIFIED));
  return result;
}

static bool masked(TcExec *exec, const TcStep *step) {
  const Transfer *transfer = step->plan;
  const TcOp *op = step->op;
  const TcData *addresses = tc_in_named(exec, step, "data");
  const TcData *mask = tc_in_named(exec, step, "mask");
  const TcData *from = op->results.count > 0 ? NULL : tc_in(exec, step, 0);
  TcData *to = from ? NULL : start_masked_result(exec, step);
  if ((!from && !to) || !tc_require_defined(exec, mask, NULL, "mask")) return false;
  bool is_gathered = tc_op_is(op, TC_OP_LLVM_INTR_MASKED_GATHER) || tc_op_is(op, TC_OP_LLVM_INTR_MASKED_SCATTER);
  bool is_dense = tc_op_is(op, TC_OP_LLVM_INTR_MASKED_EXPANDLOAD) || tc_op_is(op, TC_OP_LLVM_INTR_MASKED_COMPRESSSTORE);
  for (int lane = 0, done = 0; lane < transfer->leaves.count; lane++) {
    TcBuffer *buffer = NULL;
    int64_t offset = 0;
    if (!mask->lanes[lane].integer) continue;
    if (!tc_resolve_address(exec, addresses, is_gathered ? lane : 0, &buffer, &offset) ||
        !check_alignment(exec, transfer, offset))
      return false;
    if (!is_gathered) offset += transfer->leaves.items[is_dense ? done++ : lane].offset;
    if (!move_leaf(exec, (TcAccess){.element = transfer->leaves.items[lane].type}, buffer, offset, to, from, lane))
      return false;
  }
  return true;
}

static const TcOpMeaning ops[] = {
    {TC_OP_LLVM_GETELEMENTPTR, get_element_pointer, .prepare = prepare_gep},
    {TC_OP_LLVM_ALLOCA, .run = allocate_on_stack},
    {TC_OP_LLVM_INTR_STACKSAVE, .run = save_stack},
    {TC_OP_LLVM_INTR_STACKRESTORE, .run = restore_stack},
    {TC_OP_LLVM_LOAD, load_or_store, .prepare = prepare_transfer},
    {TC_OP_LLVM_STORE, load_or_store, .prepare = prepare_transfer},
    {TC_OP_LLVM_INTR_MASKED_LOAD, masked, .prepare = prepare_transfer},
    {TC_OP_LLVM_INTR_MASKED_GATHER, masked, .prepare = prepare_transfer},
    {TC_OP_LLVM_INTR_MASKED_EXPANDLOAD, masked, .prepare = prepare_transfer},
    {TC_OP_LLVM_INTR_MASKED_STORE, masked, .prepare = prepare_transfer},
    {TC_OP_LLVM_INTR_MASKED_SCATTER, masked, .prepare = prepare_transfer},
    {TC_OP_LLVM_INTR_MASKED_COMPRESSSTORE, masked, .prepare = prepare_transfer},
    {TC_OP_LLVM_INTR_MEMCPY, .run = tc_run_byte_copy},
    {TC_OP_LLVM_INTR_MEMMOVE, .run = tc_run_byte_copy},
    {TC_OP_LLVM_INTR_MEMSET, .run = tc_run_byte_fill},
    {TC_OP_LLVM_INTR_PREFETCH, .run = tc_run_hint},
    {TC_OP_LLVM_FENCE, .run = tc_run_hint},
};

const TcOpTable tc_ops_llvm_memory = {ops, TC_COUNT(ops)};
