// Runs the code: arithmetic, branches and loops.
#include <stdlib.h>

#include "interpreter/lockstep/code.h"
#include "interpreter/ops/control/loops.h"

static int count_active(const TcLockstep *block) {
  if (!block->active) return block->threads;
  int count = 0;
  for (int thread = 0; thread < block->threads; thread++) count += (int)block->active[thread].integer;
  return count;
}

static bool run_code(TcLockstep *block, const TcBlockCode *code) {
  block->exec->steps_left -= count_active(block);
  bool ok = block->exec->steps_left >= 0;
  for (int i = 0; ok && i < code->ops.count; i++) {
    const TcBlockOp *op = &code->ops.items[i];
    block->exec->step = op->step;
    memset(block->has_poison + op->out, 0, (size_t)op->out_count);
    ok = !tc_misuses_poison(block, op) && op->run(block, op);
  }
  return ok;
}

static void fill_row(const TcLockstep *block, int row, TcLane lane) {
  TcLane *lanes = tc_row(block, row);
  for (int thread = 0, count = block->threads; thread < count; thread++) lanes[thread] = lane;
}

bool tc_lockstep_spread(TcLockstep *block, const TcBlockOp *op) {
  const int *slot = op->plan ? op->plan : op->step->results;
  if (!op->plan && !op->step->run(block->exec, op->step)) return false;
  const TcData *data = tc_with_lanes(block->exec->slots[*slot]);
  if (data->poison || data->count != op->out_count) return false;
  for (int i = 0; i < op->out_count; i++) fill_row(block, op->out + i, data->lanes[i]);
  return true;
}

bool tc_lockstep_thread_id(TcLockstep *block, const TcBlockOp *op) {
  for (int thread = 0; thread < block->threads; thread++) tc_row(block, op->out)[thread].integer = thread;
  return true;
}

// How many elements from `first` on have rows that follow one another in every operand.
static int count_in_line(const TcBlockOp *op, int first) {
  for (int count = 1;; count++) {
    if (first + count == op->out_count) return count;
    for (int i = 0; i < op->lane_op->arity; i++) {
      if (tc_row_for(op->in[i], first + count) != tc_row_for(op->in[i], first) + count) return count;
    }
  }
}

bool tc_lockstep_lanewise(TcLockstep *block, const TcBlockOp *op) {
  for (int first = 0, count; first < op->out_count; first += count) {
    count = count_in_line(op, first);
    const TcLane *in[TC_MAX_LANE_OPERANDS];
    for (int i = 0; i < op->lane_op->arity; i++) in[i] = tc_row(block, tc_row_for(op->in[i], first));
    TcLane *out = tc_row(block, op->out + first);
    if (tc_compute_all_lanes(block->exec, op->lane_op, op->plan, in, out, (int64_t)count * block->threads))
      return false;
  }
  for (int operand = 0; operand < op->lane_op->arity; operand++) {
    for (int i = 0; i < op->out_count; i++)
      tc_add_row_poison(block, op->out + i, tc_poison_row(block, tc_row_for(op->in[operand], i)), NULL, true);
  }
  return true;
}

TC_VECTORISED static void blend(const TcLane *condition, const TcLane *chosen, const TcLane *other, TcLane *out,
                                int count) {
  for (int i = 0; i < count; i++) out[i] = tc_choose_lane(condition[i], chosen[i], other[i]);
}

void tc_blend_rows(const TcLane *condition, const TcLane *chosen, const TcLane *other, TcLane *out, int count) {
  blend(condition, chosen, other, out, count);
}

bool tc_lockstep_select(TcLockstep *block, const TcBlockOp *op) {
  for (int i = 0; i < op->out_count; i++) {
    int condition = tc_row_for(op->in[0], i);
    int chosen = tc_row_for(op->in[1], i);
    int other = tc_row_for(op->in[2], i);
    blend(tc_row(block, condition), tc_row(block, chosen), tc_row(block, other), tc_row(block, op->out + i),
          block->threads);
    tc_add_row_poison(block, op->out + i, tc_poison_row(block, condition), NULL, true);
    tc_add_row_poison(block, op->out + i, tc_poison_row(block, chosen), tc_row(block, condition), true);
    tc_add_row_poison(block, op->out + i, tc_poison_row(block, other), tc_row(block, condition), false);
  }
  return true;
}

static void copy_rows(const TcLockstep *block, int to, TcRows from) {
  for (int i = 0; i < from.count; i++)
    memmove(tc_row(block, to + i), tc_row(block, from.items[i]), (size_t)block->threads * sizeof(TcLane));
}

static bool run_branch(TcLockstep *block, const TcBlockOp *op, int region) {
  const TcLane *outer = block->active;
  const TcLane *condition = tc_row(block, op->in[0].items[0]);
  TcLane *taken = tc_row(block, op->spare);
  for (int thread = 0, count = block->threads; thread < count; thread++)
    taken[thread].integer = (condition[thread].integer != region) & (!outer || outer[thread].integer);
  block->active = taken;
  int count = count_active(block);
  if (count == block->threads) block->active = NULL;
  const TcBlockCode *code = &op->regions[region];
  bool ok = count == 0 || run_code(block, code);
  for (int i = 0; ok && count > 0 && i < code->yielded.count; i++) {
    TcLane *out = tc_row(block, op->out + i);
    blend(taken, tc_row(block, code->yielded.items[i]), out, out, block->threads);
    tc_add_row_poison(block, op->out + i, tc_poison_row(block, code->yielded.items[i]), taken, true);
  }
  block->active = outer;
  return ok;
}

bool tc_lockstep_if(TcLockstep *block, const TcBlockOp *op) {
  return run_branch(block, op, 0) && (!op->step->regions[1] || run_branch(block, op, 1));
}

// False unless all active threads have the same.
static bool read_bound(const TcLockstep *block, int row, int64_t *bound) {
  const TcLane *lanes = tc_row(block, row);
  int first = 0;
  while (block->active && !block->active[first].integer) first++;
  *bound = lanes[first].integer;
  for (int thread = first; thread < block->threads; thread++) {
    if (lanes[thread].integer != *bound && (!block->active || block->active[thread].integer)) return false;
  }
  return true;
}

// The results are the body's arguments too. The spare rows are the counter, and room to swap carried values in.
bool tc_lockstep_for(TcLockstep *block, const TcBlockOp *op) {
  enum { LOWER, UPPER, STEP, CARRIED };
  int64_t bounds[CARRIED];
  for (int i = LOWER; i < CARRIED; i++) {
    if (!read_bound(block, op->in[i].items[0], &bounds[i])) return false;
  }
  TcLoop loop;
  if (!tc_loop_between(block->exec, bounds[LOWER], bounds[UPPER], bounds[STEP], &loop)) return false;
  TcRows yielded = op->regions->yielded;
  bool swaps = false;
  for (int i = 0; i < yielded.count; i++) swaps |= yielded.items[i] >= op->out && yielded.items[i] < op->out + i;
  copy_rows(block, op->out, op->in[CARRIED]);
  for (uint64_t trip = 0; trip < loop.trips; trip++) {
    fill_row(block, op->spare, (TcLane){.bits = (uint64_t)loop.start + trip * (uint64_t)loop.step});
    if (!run_code(block, op->regions)) return false;
    for (int i = 0; i < yielded.count; i++) {
      if (block->has_poison[yielded.items[i]]) return false;
    }
    copy_rows(block, swaps ? op->spare + 1 : op->out, yielded);
    size_t size = (size_t)op->out_count * (size_t)block->threads * sizeof(TcLane);
    if (swaps) memcpy(tc_row(block, op->out), tc_row(block, op->spare + 1), size);
  }
  return true;
}

const TcStep *tc_run_in_lockstep(TcExec *exec, TcLockstep *block) {
  block->exec = exec;
  block->active = NULL;
  block->touched.count = 0;
  block->writes.count = 0;
  int64_t steps_left = exec->steps_left;
  block->has_run_prologue = block->has_run_prologue || run_code(block, &block->prologue);
  exec->steps_left = steps_left;
  if (block->has_run_prologue && run_code(block, &block->body) && tc_end_interval(block))
    return &block->entry->steps[block->entry->step_count - 1];
  exec->machine->has_stopped = true;
  return NULL;
}

TcLockstep *tc_lockstep_create(const TcFunctionCode *entry) {
  enum { MOST_LANES = 1 << 23 };
  int threads = tc_function_threads(entry->function);
  if (threads <= 0 || threads % TC_WARP_SIZE != 0 || !entry->entry) return NULL;
  TcLockstep *block = tc_allocate(sizeof *block);
  *block = (TcLockstep){.threads = threads, .entry = entry->entry};
  if (!tc_translate_for_lockstep(block) || block->row_count > MOST_LANES / threads) {
    tc_lockstep_free(block);
    return NULL;
  }
  TcArena *arena = &block->arena;
  char *storage = tc_arena_allocate(arena, (size_t)block->row_count * (size_t)threads * sizeof(TcLane) + TC_CACHE_LINE);
  block->lanes = tc_align_pointer(storage, TC_CACHE_LINE);
  block->poison = TC_NEW_ARRAY(arena, TcLane, block->row_count * threads);
  block->has_poison = TC_NEW_ARRAY(arena, bool, block->row_count + 1);
  block->addresses = TC_NEW_ARRAY(arena, uint64_t, threads);
  block->is_on = TC_NEW_ARRAY(arena, TcLane, threads);
  block->staged_bytes = TC_NEW_ARRAY(arena, uint8_t, threads *TC_LONGEST_RUN);
  block->staged_lanes = TC_NEW_ARRAY(arena, TcLane, threads * TC_LONGEST_RUN);
  return block;
}

void tc_lockstep_free(TcLockstep *block) {
  if (!block) return;
  free(block->touched.items);
  free(block->writes.items);
  tc_arena_free(&block->arena);
  free(block);
}
