// Finds 32-bit offsets that would wrap on arrays larger than any test uses. It looks at the IR alone.
#include "interpreter/run.h"

enum { MAX_VISITS = 256 };

// What a value grows with.
typedef enum Growth { WITH_ARGUMENT = 1 << 0, WITH_POSITION = 1 << 1 } Growth;

static bool is_narrow(const TcValue *value) {
  const TcType *element = tc_element_type(value->type);
  return tc_type_is_int(element) && element->width == 32;
}

static bool is_plain_arithmetic(const TcOp *op) {
  return op->regions.count == 0 && op->info->def->effects == 0;
}

static unsigned growth_of(const TcValue *value, int *visits) {
  if (!is_narrow(value) || ++*visits > MAX_VISITS) return 0;
  const TcOp *op = value->op;
  if (!op) return tc_op_has_trait(value->block->region->op, TC_FUNCTION) ? WITH_ARGUMENT : WITH_POSITION;
  if (tc_op_has_trait(op, TC_PROGRAM_ID) || !is_plain_arithmetic(op)) return WITH_POSITION;
  unsigned growth = 0;
  for (int i = 0; i < op->operands.count; i++) growth |= growth_of(op->operands.items[i], visits);
  return growth;
}

// A position times a constant stays below a size that fits its own argument. Times a stride, it need not.
static bool is_position_times_stride(const TcOp *op) {
  if (!tc_op_is(op, TC_OP_ARITH_MULI) || !is_narrow(tc_op_result(op))) return false;
  unsigned left = growth_of(op->operands.items[0], &(int){0});
  unsigned right = growth_of(op->operands.items[1], &(int){0});
  return ((left & WITH_POSITION) && (right & WITH_ARGUMENT)) || ((left & WITH_ARGUMENT) && (right & WITH_POSITION));
}

static const TcOp *find_product(const TcValue *value, int *visits) {
  const TcOp *op = value->op;
  if (!op || !is_plain_arithmetic(op) || tc_op_has_trait(op, TC_MAY_TRAP) || ++*visits > MAX_VISITS) return NULL;
  const TcOp *found = is_position_times_stride(op) ? op : NULL;
  for (int i = 0; !found && i < op->operands.count; i++) found = find_product(op->operands.items[i], visits);
  return found;
}

bool tc_find_large_offset(const TcOp *entry, TcFinding *warning) {
  TcArena arena = {0};
  TcOpList ops = tc_op_collect(&arena, entry);
  const TcOp *product = NULL;
  for (int i = 0; !product && i < ops.count; i++) {
    if (tc_op_is(ops.items[i], TC_OP_TT_ADDPTR)) product = find_product(ops.items[i]->operands.items[1], &(int){0});
  }
  tc_arena_free(&arena);
  if (!product) return false;
  *warning = (TcFinding){
      .kind = TC_FINDING_LARGE_OFFSET,
      .message = "arith.muli makes an offset in 32 bits, which wraps past 2^31 elements; widen a factor first",
      .site = {.op = product, .program = {-1}, .lane = -1},
      .argument = -1};
  return true;
}
