#include "interpreter/ops/triton/promises.h"

#include <inttypes.h>

#include "interpreter/deferred.h"
#include "interpreter/kernels/moves.h"

typedef struct Promised {
  const TcData *data;
  TcWalk walk;
  int64_t step; // Between contiguous values: 1, or the size of what a pointer points to.
  int64_t divisibility[TC_MAX_RANK];
  int64_t contiguity[TC_MAX_RANK];
  int64_t constancy[TC_MAX_RANK];
} Promised;

bool tc_op_makes_promises(const TcOp *op) {
  if (op->results.count != 1 || op->attributes.count == 0) return false;
  const TcType *element = tc_element_type(tc_op_result(op)->type);
  bool is_address = element->kind == TC_TYPE_POINTER && !tc_type_is_shaped(element->element);
  if (!is_address && !tc_type_is_int(element)) return false;
  return tc_op_attr(op, "tt.divisibility") || tc_op_attr(op, "tt.contiguity") || tc_op_attr(op, "tt.constancy");
}

// One number for each dimension; 1 promises nothing.
static void read_promise(const TcOp *op, const char *name, int rank, int64_t *values) {
  const TcAttr *attr = tc_op_attr(op, name);
  bool is_list = attr && attr->kind == TC_ATTR_DENSE && attr->dense.bytes && tc_type_is_int(attr->type->element) &&
                 tc_type_element_count(attr->type) == rank;
  bool is_number = attr && attr->kind == TC_ATTR_INTEGER && rank == 1;
  for (int i = 0; i < rank; i++) {
    int64_t value = is_list || is_number ? tc_attr_bits(attr, i) : 1;
    values[i] = value > 1 ? value : 1;
  }
}

// Poison in the lane before could be any value, so it keeps every promise.
static bool follows_by(const Promised *promised, int64_t lane, int dimension, int64_t step) {
  int64_t before = lane - promised->walk.strides[dimension];
  const TcLane *lanes = promised->data->lanes;
  return tc_lane_poison(promised->data, before) || lanes[lane].bits - lanes[before].bits == (uint64_t)step;
}

static bool broken(TcExec *exec, const Promised *promised, int64_t lane, const char *name, int64_t number) {
  return tc_undefined(exec, TC_FINDING_PROMISE, lane, "gives %" PRId64 ", which breaks its promise of %s = %" PRId64,
                      promised->data->lanes[lane].integer, name, number);
}

static bool check_lane(TcExec *exec, const Promised *promised, const int64_t *index, int64_t lane) {
  // Divisibility is promised only of the values that start a contiguous run.
  bool starts_run = true;
  int64_t divisor = 1;
  for (int i = 0; i < promised->data->rank; i++) {
    bool continues = index[i] > 0 && follows_by(promised, lane, i, promised->step);
    if (index[i] % promised->contiguity[i] != 0 && !continues)
      return broken(exec, promised, lane, "tt.contiguity", promised->contiguity[i]);
    if (index[i] % promised->constancy[i] != 0 && !follows_by(promised, lane, i, 0))
      return broken(exec, promised, lane, "tt.constancy", promised->constancy[i]);
    starts_run = starts_run && !continues;
    if (promised->divisibility[i] > divisor) divisor = promised->divisibility[i];
  }
  if (promised->data->rank == 0) divisor = promised->divisibility[0];
  return !starts_run || promised->data->lanes[lane].integer % divisor == 0 ||
         broken(exec, promised, lane, "tt.divisibility", divisor);
}

// The compiler may rely on a hint for any lane, so all are affected.
static bool defer(TcExec *exec, const TcStep *step, const TcData *data) {
  if (!tc_defers_findings(exec)) return false;
  TcPoison poison = tc_defer_finding(exec);
  TcData *poisoned = tc_data_clone(exec, data);
  if (poisoned) tc_data_poison_all(poisoned, poison);
  return tc_out_given(exec, step, 0, poisoned);
}

bool tc_check_promises(TcExec *exec, const TcStep *step) {
  const TcData *data = tc_with_lanes(exec->slots[step->results[0]]);
  const TcType *type = tc_op_result(step->op)->type;
  const TcType *element = tc_element_type(type);
  // A scalar op that runs on many lanes at once promises nothing about their order.
  if (data->rank != type->rank) return true;

  Promised promised = {data, tc_row_major(data->rank, data->shape),
                       .step = element->kind == TC_TYPE_POINTER ? tc_type_byte_size(element->element) : 1};
  int rank = data->rank > 0 ? data->rank : 1;
  read_promise(step->op, "tt.divisibility", rank, promised.divisibility);
  read_promise(step->op, "tt.contiguity", rank, promised.contiguity);
  read_promise(step->op, "tt.constancy", rank, promised.constancy);

  int64_t index[TC_MAX_RANK] = {0};
  for (int64_t lane = 0; lane < data->count; lane++) {
    if (!tc_lane_poison(data, lane) && !check_lane(exec, &promised, index, lane)) return defer(exec, step, data);
    tc_next_index(data->rank, data->shape, index);
  }
  return true;
}
