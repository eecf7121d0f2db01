// The tile dialect: launches, shared memory and matrix fragments.
#include "interpreter/kernels/dot.h"
#include "interpreter/memory/memrefs.h"
#include "interpreter/ops/tile/warp_ops.h"
#include "interpreter/schedule/threads.h"

static bool shared(TcExec *exec, const TcStep *step) {
  const TcType *type = tc_op_result(step->op)->type;
  TcView view = {.buffer = tc_block_buffer(exec, tc_lane_type(type->element), tc_type_element_count(type))};
  memcpy(view.strides, tc_row_major(type->rank, type->shape).strides, sizeof view.strides);
  return view.buffer && tc_out_view(exec, step, 0, &view, type->rank, type->shape);
}

enum { MMA_ROWS = 16, MMA_COLUMNS = 8 };

static int factors_in_register(const TcOp *mma) {
  return 32 / mma->operands.items[TC_MMA_A]->type->element->width;
}

static int64_t depth_of(const TcOp *mma) {
  return (int64_t)2 * TC_QUAD * factors_in_register(mma);
}

int64_t tc_fragment_position(const TcOp *mma, int operand, int lane, int element) {
  int per_register = operand == TC_MMA_C ? 2 : factors_in_register(mma);
  int panel = element / per_register;
  int line = lane / TC_QUAD;
  int along = lane % TC_QUAD * per_register + element % per_register;
  if (operand == TC_MMA_B) return (int64_t)(panel * TC_QUAD * per_register + along) * MMA_COLUMNS + line;
  int64_t columns = operand == TC_MMA_A ? depth_of(mma) : MMA_COLUMNS;
  return (panel % 2 * TC_PANEL_LINES + line) * columns + (int64_t)(panel / 2 * TC_QUAD * per_register + along);
}

bool tc_make_mma_matrices(TcExec *exec, const TcOp *mma, TcData **matrices) {
  matrices[TC_MMA_A] = tc_data_create(exec, 2, (int64_t[]){MMA_ROWS, depth_of(mma)});
  matrices[TC_MMA_B] = tc_data_create(exec, 2, (int64_t[]){depth_of(mma), MMA_COLUMNS});
  matrices[TC_MMA_C] = tc_data_create(exec, 2, (int64_t[]){MMA_ROWS, MMA_COLUMNS});
  return matrices[TC_MMA_A] && matrices[TC_MMA_B] && matrices[TC_MMA_C];
}

bool tc_multiply_fragments(TcExec *exec, const TcOp *mma, TcData *const *matrices) {
  TcDot dot = {tc_lane_type(mma->operands.items[TC_MMA_A]->type), tc_lane_type(tc_op_result(mma)->type),
               .precision = TC_DOT_TF32};
  return tc_dot(exec, &dot, matrices[TC_MMA_A], matrices[TC_MMA_B], matrices[TC_MMA_C]);
}

static bool multiply_in_warp(TcExec *lanes, const TcStep *step, TcData *const *matrices) {
  for (int operand = 0; operand < TC_MMA_OPERANDS; operand++) {
    for (int lane = 0; lane < TC_WARP_SIZE; lane++) {
      const TcData *fragment = tc_in(&lanes[lane], step, operand);
      for (int i = 0; i < fragment->count; i++)
        tc_copy_lane(matrices[operand], tc_fragment_position(step->op, operand, lane, i), fragment, i);
    }
  }
  if (!tc_multiply_fragments(lanes, step->op, matrices)) return false;
  for (int lane = 0; lane < TC_WARP_SIZE; lane++) {
    TcData *result = tc_out(&lanes[lane], step, 0);
    if (!result) return false;
    for (int i = 0; i < result->count; i++)
      tc_copy_lane(result, i, matrices[TC_MMA_C], tc_fragment_position(step->op, TC_MMA_C, lane, i));
  }
  return true;
}

static bool mma_warp(TcExec *lanes, const TcStep *step) {
  TcData *matrices[TC_MMA_OPERANDS];
  bool ok = tc_make_mma_matrices(lanes, step->op, matrices) && multiply_in_warp(lanes, step, matrices);
  for (int i = 0; i < TC_COUNT(matrices); i++) tc_data_release(matrices[i]);
  return ok;
}

static bool mma(TcExec *exec, const TcStep *step) {
  (void)step;
  return tc_meet_warp(exec, mma_warp);
}

// The row of a matrix that a thread names, as a view of shared memory.
static bool find_row(TcExec *exec, const TcStep *step, TcBuffer **buffer, int64_t *offset) {
  const TcData *base = tc_in(exec, step, 0);
  int64_t elements = 0;
  if (!tc_require_defined(exec, base, NULL, "address") ||
      (step->op->operands.count > 1 && !tc_in_int(exec, step, 1, "address", &elements)))
    return false;
  uint64_t address = base->lanes[0].bits;
  if (base->view && base->view->buffer)
    address = tc_address_add(base->view->buffer->address, tc_byte_offset(base->view->offset, TC_LDMATRIX_ELEMENT_SIZE));
  address = tc_address_add(address, tc_byte_offset(elements, TC_LDMATRIX_ELEMENT_SIZE));
  *buffer = tc_buffer_at(exec, address);
  if (!*buffer || !tc_op_is((*buffer)->made_by, TC_OP_TILE_SHARED))
    return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1, "has a row outside shared memory in thread %d",
                        tc_thread_id(exec));
  *offset = (int64_t)(address - (*buffer)->address);
  return *offset % ((int64_t)TC_PANEL_LINES * TC_LDMATRIX_ELEMENT_SIZE) == 0 ||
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
  for (int row = 0; row < type->shape[0] / 2 * TC_PANEL_LINES; row++) {
    if (!find_row(&lanes[row], step, &buffers[row], &offsets[row])) return false;
  }
  int run = transposes ? 1 : 2;
  for (int lane = 0; lane < TC_WARP_SIZE; lane++) {
    TcData *result = tc_out(&lanes[lane], step, 0);
    if (!result) return false;
    for (int i = 0; i < result->count; i += run) {
      int source = tc_ldmatrix_source(transposes, lane, i);
      int row = source / TC_PANEL_LINES;
      int64_t offset = offsets[row] + (int64_t)(source % TC_PANEL_LINES) * tc_scalar_size(access.element);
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
