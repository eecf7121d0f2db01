#include "interpreter/ops/triton/shared_memory.h"

#include <stdlib.h>

#include "interpreter/kernels/moves.h"
#include "interpreter/ops/triton/shared_placement.h"

typedef struct Access {
  TcView view;
  const TcType *type;
  bool writes;
  const TcAsyncGroup *group;
  TcSite site;
} Access;

typedef struct Barrier {
  int64_t offset;
  void *state;
} Barrier;

typedef struct Allocation {
  TC_LIST(Access) in_flight;
  TC_LIST(Barrier) barriers;
} Allocation;

static Allocation *allocation_of(TcExec *exec, TcBuffer *buffer) {
  if (!buffer->dialect_state) buffer->dialect_state = TC_NEW(tc_program_arena(exec), Allocation);
  return buffer->dialect_state;
}

static int64_t last_element(const Access *access) {
  int64_t last = access->view.offset;
  for (int i = 0; i < access->type->rank; i++) last += (access->type->shape[i] - 1) * access->view.strides[i];
  return last;
}

// Marks the elements of an access that lie from `first` to `last`. True if one was marked before.
static bool mark(const Access *access, int64_t first, int64_t last, bool *marks) {
  TcWalk walk = {.offset = access->view.offset};
  memcpy(walk.strides, access->view.strides, sizeof walk.strides);
  int64_t index[TC_MAX_RANK] = {0};
  do {
    int64_t element = tc_walk_at(&walk, access->type->rank, index);
    if (element < first || element > last) continue;
    if (marks[element - first]) return true;
    marks[element - first] = true;
  } while (tc_next_index(access->type->rank, access->type->shape, index));
  return false;
}

static bool overlap(const Access *a, const Access *b) {
  int64_t first = a->view.offset > b->view.offset ? a->view.offset : b->view.offset;
  int64_t last = last_element(a) < last_element(b) ? last_element(a) : last_element(b);
  if (first > last) return false;
  bool *marks = tc_allocate((size_t)(last - first + 1));
  bool meet = mark(a, first, last, marks) || mark(b, first, last, marks);
  free(marks);
  return meet;
}

static bool conflict(const Access *earlier, const Access *later) {
  if (later->group && later->group->keeps_order && earlier->group->keeps_order) return false;
  return (earlier->writes || later->writes) && overlap(earlier, later);
}

static bool begin_access(TcExec *exec, const Access *access) {
  if (!access->group && !access->view.buffer->dialect_state) return true;
  Allocation *allocation = allocation_of(exec, access->view.buffer);
  int kept = 0;
  for (int i = 0; i < allocation->in_flight.count; i++) {
    const Access *earlier = &allocation->in_flight.items[i];
    if (earlier->group->is_done) continue;
    if (conflict(earlier, access)) {
      tc_undefined(exec, TC_FINDING_RACE, -1, "%s shared memory that %s is still %s, with no wait between them",
                   access->writes ? "writes" : "reads", tc_op_name(earlier->site.op),
                   earlier->writes ? "writing" : "reading");
      return tc_relate_finding(exec, "races with", earlier->site);
    }
    allocation->in_flight.items[kept++] = *earlier;
  }
  allocation->in_flight.count = kept;
  if (access->group) TC_PUSH(tc_program_arena(exec), &allocation->in_flight, *access);
  return true;
}

bool tc_check_stores_ended(TcExec *exec, const TcBuffer *buffer) {
  const Allocation *allocation = buffer->dialect_state;
  for (int i = 0; allocation && i < allocation->in_flight.count; i++) {
    const Access *access = &allocation->in_flight.items[i];
    if (!access->group->is_store || access->group->is_done) continue;
    tc_undefined(exec, TC_FINDING_RACE, -1,
                 "gives up shared memory that %s is still reading, with no wait between them",
                 tc_op_name(access->site.op));
    return tc_relate_finding(exec, "races with", access->site);
  }
  return true;
}

const TcView *tc_shared_view(TcExec *exec, const TcStep *step, int operand) {
  const TcData *data = tc_in(exec, step, operand);
  if (tc_lane_poison(data, 0)) {
    tc_poison_used(exec, tc_lane_poison(data, 0), -1, "shared memory descriptor");
    return NULL;
  }
  if (data->view && data->view->buffer->storage == TC_STORAGE_LOCAL) return data->view;
  tc_unchecked(exec, "uses shared memory that the program did not allocate");
  return NULL;
}

static const TcView *access_operand(TcExec *exec, const TcStep *step, int operand, bool writes,
                                    const TcAsyncGroup *group) {
  const TcView *view = tc_shared_view(exec, step, operand);
  if (!view) return NULL;
  Access access = {*view, step->op->operands.items[operand]->type, writes, group, tc_site(exec, -1)};
  return begin_access(exec, &access) && tc_placement_access(exec, view, access.type, writes) ? view : NULL;
}

static bool out_row_major_view(TcExec *exec, const TcStep *step, TcView *view) {
  const TcType *type = tc_op_result(step->op)->type;
  TcWalk walk = tc_row_major(type->rank, type->shape);
  memcpy(view->strides, walk.strides, sizeof view->strides);
  return tc_out_view(exec, step, 0, view, type->rank, type->shape) != NULL;
}

bool tc_shared_allocate(TcExec *exec, const TcStep *step) {
  const TcType *type = tc_op_result(step->op)->type;
  TcScalarType element = tc_lane_type(type->element);
  TcView view = {.buffer = tc_buffer_create(exec, TC_STORAGE_LOCAL, element, tc_type_element_count(type))};
  if (!view.buffer || !out_row_major_view(exec, step, &view)) return false;
  tc_placement_begin(exec, view.buffer);
  if (step->op->operands.count == 0) return true;
  return tc_placement_access(exec, &view, type, true) &&
         tc_store_view(exec, element, &view, type->rank, type->shape, tc_in(exec, step, 0));
}

bool tc_shared_load(TcExec *exec, const TcStep *step) {
  return tc_out_given(exec, step, 0, tc_shared_read(exec, step, 0, NULL));
}

bool tc_shared_reshape(TcExec *exec, const TcStep *step) {
  const TcType *from = step->op->operands.items[0]->type;
  const TcData *source = tc_in(exec, step, 0);
  if (tc_lane_poison(source, 0) || !source->view) return tc_run_identity(exec, step);
  TcView view = *source->view;
  TcWalk dense = tc_row_major(from->rank, from->shape);
  for (int i = 0; i < from->rank; i++) {
    if (from->shape[i] > 1 && view.strides[i] != dense.strides[i])
      return tc_unchecked(exec, "reshapes a transposed or partial view, which is not supported");
  }
  return out_row_major_view(exec, step, &view);
}

TcData *tc_shared_read(TcExec *exec, const TcStep *step, int operand, const TcAsyncGroup *group) {
  const TcType *type = step->op->operands.items[operand]->type;
  const TcView *view = access_operand(exec, step, operand, false, group);
  TcData *data = view ? tc_data_create(exec, type->rank, type->shape) : NULL;
  if (data && tc_load_view(exec, tc_lane_type(type->element), view, type->rank, type->shape, data)) return data;
  tc_data_release(data);
  return NULL;
}

bool tc_shared_write(TcExec *exec, const TcStep *step, int operand, const TcAsyncGroup *group, const TcData *from) {
  const TcType *type = step->op->operands.items[operand]->type;
  const TcView *view = access_operand(exec, step, operand, true, group);
  return view && tc_store_view(exec, tc_lane_type(type->element), view, type->rank, type->shape, from);
}

bool tc_shared_transpose(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  if (tc_lane_poison(source, 0) || !source->view) return tc_run_identity(exec, step);
  const TcType *type = tc_op_result(step->op)->type;
  TcIntList order = tc_op_ints(step->op, "order");
  TcView view = *source->view;
  for (int i = 0; i < order.count; i++) view.strides[i] = source->view->strides[order.items[i]];
  return tc_out_view(exec, step, 0, &view, type->rank, type->shape) != NULL;
}

void *tc_shared_barrier(TcExec *exec, const TcStep *step, int operand, size_t size) {
  const TcView *view = tc_shared_view(exec, step, operand);
  if (!view) return NULL;
  if (!view->buffer->bytes) {
    tc_undefined(exec, TC_FINDING_USE_AFTER_FREE, -1, "uses an mbarrier in shared memory that has been freed");
    return NULL;
  }
  Allocation *allocation = allocation_of(exec, view->buffer);
  for (int i = 0; i < allocation->barriers.count; i++) {
    if (allocation->barriers.items[i].offset == view->offset) return allocation->barriers.items[i].state;
  }
  void *state = tc_arena_allocate(tc_program_arena(exec), size);
  TC_PUSH(tc_program_arena(exec), &allocation->barriers, (Barrier){view->offset, state});
  return state;
}
