// The tile dialect: launches, shared memory and matrix fragments.
#include "interpreter/kernels/dot.h"
#include "interpreter/memory/memrefs.h"
#include "interpreter/schedule/threads.h"

static bool shared(TcExec *exec, const TcStep *step) {
  const TcType *type = tc_op_result(step->op)->type;
  TcView view = {.buffer = tc_block_buffer(exec, tc_lane_type(type->element), tc_type_element_count(type))};
  memcpy(view.strides, tc_row_major(type->rank, type->shape).strides, sizeof view.strides);
  return view.buffer && tc_out_view(exec, step, 0, &view, type->rank, type->shape);
}

// A fragment is a list of registers, each a part of a panel of 8 lines. A line is 4 registers, those of a quad of
// neighbouring threads. The panels of A and C go down first and then across; the lines of B are its columns.
enum { QUAD = 4, LINES = 8, MMA_ROWS = 16, MMA_COLUMNS = 8 };
enum { A, B, C };

// The position in its row-major matrix of an element of a thread's fragment.
static int64_t position_in(const TcData *matrix, int operand, int per_register, int lane, int element) {
  int panel = element / per_register;
  int line = lane / QUAD;
  int along = lane % QUAD * per_register + element % per_register;
  if (operand == B) return (int64_t)(panel * QUAD * per_register + along) * MMA_COLUMNS + line;
  return (panel % 2 * LINES + line) * matrix->shape[1] + (int64_t)(panel / 2 * QUAD * per_register + along);
}

static bool multiply_fragments(TcExec *lanes, const TcStep *step, TcData *const *matrices, int per_register) {
  for (int operand = A; operand <= C; operand++) {
    for (int lane = 0; lane < TC_WARP_SIZE; lane++) {
      const TcData *fragment = tc_in(&lanes[lane], step, operand);
      for (int i = 0; i < fragment->count; i++) {
        int64_t position = position_in(matrices[operand], operand, operand == C ? 2 : per_register, lane, i);
        tc_copy_lane(matrices[operand], position, fragment, i);
      }
    }
  }
  TcDot dot = {tc_lane_type(step->op->operands.items[A]->type), tc_lane_type(tc_op_result(step->op)->type),
               .precision = TC_DOT_TF32};
  if (!tc_dot(lanes, &dot, matrices[A], matrices[B], matrices[C])) return false;
  for (int lane = 0; lane < TC_WARP_SIZE; lane++) {
    TcData *result = tc_out(&lanes[lane], step, 0);
    if (!result) return false;
    for (int i = 0; i < result->count; i++)
      tc_copy_lane(result, i, matrices[C], position_in(matrices[C], C, 2, lane, i));
  }
  return true;
}

static bool mma_warp(TcExec *lanes, const TcStep *step) {
  int per_register = 32 / step->op->operands.items[A]->type->element->width;
  int64_t depth = (int64_t)2 * QUAD * per_register;
  TcData *matrices[] = {
      tc_data_create(lanes, 2, (int64_t[]){MMA_ROWS, depth}),
      tc_data_create(lanes, 2, (int64_t[]){depth, MMA_COLUMNS}),
      tc_data_create(lanes, 2, (int64_t[]){MMA_ROWS, MMA_COLUMNS}),
  };
  bool ok = matrices[A] && matrices[B] && matrices[C] && multiply_fragments(lanes, step, matrices, per_register);
  for (int i = 0; i < TC_COUNT(matrices); i++) tc_data_release(matrices[i]);
  return ok;
}

static bool mma(TcExec *exec, const TcStep *step) {
  (void)step;
  return tc_meet_warp(exec, mma_warp);
}

// The row of a matrix that a thread names, as a view of shared memory.
static bool find_row(TcExec *exec, const TcStep *step, TcBuffer **buffer, int64_t *offset) {
  enum { ELEMENT_SIZE = 2 };
  const TcData *base = tc_in(exec, step, 0);
  int64_t elements = 0;
  if (!tc_require_defined(exec, base, NULL, "address") ||
      (step->op->operands.count > 1 && !tc_in_int(exec, step, 1, "address", &elements)))
    return false;
  uint64_t address = base->lanes[0].bits;
  if (base->view && base->view->buffer)
    address = tc_address_add(base->view->buffer->address, tc_byte_offset(base->view->offset, ELEMENT_SIZE));
  address = tc_address_add(address, tc_byte_offset(elements, ELEMENT_SIZE));
  *buffer = tc_buffer_at(exec, address);
  if (!*buffer || !tc_op_is((*buffer)->made_by, TC_OP_TILE_SHARED))
    return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1, "has a row outside shared memory in thread %d",
                        tc_thread_id(exec));
  *offset = (int64_t)(address - (*buffer)->address);
  return *offset % ((int64_t)LINES * ELEMENT_SIZE) == 0 ||
         tc_undefined(exec, TC_FINDING_MISALIGNED, -1, "has a row that is not at a multiple of 16 bytes in thread %d",
                      tc_thread_id(exec));
}

// Each thread reads its own elements, so that races are found as for any load.
static bool ldmatrix_warp(TcExec *lanes, const TcStep *step) {
  const TcType *type = tc_op_result(step->op)->type;
  TcAccess access = {.element = tc_lane_type(type)};
  bool transposes = tc_op_flag(step->op, "transpose");
  TcBuffer *buffers[TC_WARP_SIZE] = {0};
  int64_t offsets[TC_WARP_SIZE] = {0};
  for (int row = 0; row < type->shape[0] / 2 * LINES; row++) {
    if (!find_row(&lanes[row], step, &buffers[row], &offsets[row])) return false;
  }
  int run = transposes ? 1 : 2;
  for (int lane = 0; lane < TC_WARP_SIZE; lane++) {
    TcData *result = tc_out(&lanes[lane], step, 0);
    if (!result) return false;
    for (int i = 0; i < result->count; i += run) {
      int line = lane / QUAD;
      int along = lane % QUAD * 2 + i % 2;
      int row = i / 2 * LINES + (transposes ? along : line);
      int64_t offset = offsets[row] + (int64_t)(transposes ? line : along) * tc_scalar_size(access.element);
      if (!tc_load(&lanes[lane], access, buffers[row], offset, result, i, run)) return false;
    }
  }
  return true;
}

static bool ldmatrix(TcExec *exec, const TcStep *step) {
  (void)step;
  return tc_meet_warp(exec, ldmatrix_warp);
}

static const TcOpMeaning ops[] = {
    {TC_OP_TILE_LAUNCH, .run = tc_run_launch},
    {TC_OP_TILE_SHARED, .run = shared},
    {TC_OP_TILE_MMA, .run = mma},
    {TC_OP_TILE_LDMATRIX, .run = ldmatrix},
};

const TcOpTable tc_ops_tile_threads = {ops, TC_COUNT(ops)};
