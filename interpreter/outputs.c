// The way out of a program: buffers and results to outputs.
#include "interpreter/effects.h"
#include "interpreter/races/races.h"
#include "interpreter/schedule/sharing.h"
#include "interpreter/values/complex.h"

typedef struct Conversion {
  const TcData *from;
  TcArray *to;
} Conversion;

static void convert_lanes(void *state, int64_t first, int64_t count) {
  const Conversion *conversion = state;
  TcScalarType element = conversion->to->element;
  tc_lanes_to_bytes(element, conversion->from->lanes + first, conversion->to->bytes + first * tc_scalar_size(element),
                    count);
}

static bool output_lanes(TcExec *exec, const TcData *data, TcOutput *output) {
  TcArray *array = &output->array;
  array->rank = data->rank;
  memcpy(array->shape, data->shape, (size_t)data->rank * sizeof(int64_t));
  if (!tc_array_allocate(array))
    return tc_limit_reached(exec, TC_FINDING_MEMORY_LIMIT, "has an output that does not fit in memory");
  tc_share_lanes(exec, convert_lanes, &(Conversion){data, array}, data->count);
  for (int64_t i = 0; data->poison && i < data->count; i++) {
    if (!data->poison[i]) continue;
    if (!output->poison) output->poison = tc_allocate((size_t)data->count * sizeof(TcPoison));
    output->poison[i] = data->poison[i];
    // Whatever an undefined element holds must not depend on how the run got there.
    tc_array_set(array, i, 0);
  }
  if (data->shadows) {
    output->shadows = tc_allocate((size_t)data->count * sizeof(TcShadow));
    memcpy(output->shadows, data->shadows, (size_t)data->count * sizeof(TcShadow));
  }
  return true;
}

static bool output_data(TcExec *exec, const TcData *data, TcOutput *output) {
  if (!output->array.element.is_complex) return output_lanes(exec, data, output);
  TcData *parts = tc_data_of_parts(exec, data);
  bool ok = parts && output_lanes(exec, parts, output);
  tc_data_release(parts);
  return ok;
}

bool tc_add_effect(TcExec *exec, TcOutputList *effects, TcOutput output, const TcData *data) {
  output.index = effects->count;
  TC_PUSH(NULL, effects, output);
  return output_data(exec, data, &effects->items[output.index]);
}

static bool is_watched(const TcRunOptions *options, const TcOutput *output) {
  return options->watch.is_on && options->watch.is_result == output->is_result &&
         options->watch.index == output->index && options->watch.rank == output->rank;
}

static void watch_view(TcMachine *machine, const TcOutput *output, const TcView *view, const TcData *data) {
  const TcRunOptions *options = machine->options;
  if (!is_watched(options, output)) return;
  int64_t element = view->offset;
  int64_t rest = options->watch.element;
  for (int i = data->rank - 1; i >= 0 && data->count > 0; rest /= data->shape[i--])
    element += rest % data->shape[i] * view->strides[i];
  machine->address_to_watch = view->buffer->address + (uint64_t)(element * tc_scalar_size(output->array.element));
}

static bool output_view(TcExec *exec, const TcView *view, int rank, const int64_t *shape, TcOutput *output) {
  TcData *data = tc_data_create(exec, rank, shape);
  bool ok =
      data && tc_load_view(exec, output->array.element, view, rank, shape, data) && output_data(exec, data, output);
  if (ok) watch_view(exec->machine, output, view, data);
  tc_data_release(data);
  return ok;
}

static bool output_memref(TcExec *exec, const TcData *memref, const TcType *element, TcOutput *output) {
  if (!tc_require_defined(exec, memref, NULL, "result")) return false;
  if (!memref->view || memref->rank + element->rank > TC_MAX_RANK)
    return tc_unchecked(exec, "returns a memref that cannot be read");
  TcView view = *memref->view;
  int64_t shape[TC_MAX_RANK];
  int64_t width = tc_type_element_count(element);
  view.offset *= width;
  for (int i = 0; i < memref->rank; i++) {
    shape[i] = memref->shape[i];
    view.strides[i] *= width;
  }
  TcWalk within = tc_row_major(element->rank, element->shape);
  for (int i = 0; i < element->rank; i++) {
    shape[memref->rank + i] = element->shape[i];
    view.strides[memref->rank + i] = within.strides[i];
  }
  return output_view(exec, &view, memref->rank + element->rank, shape, output);
}

bool tc_collect_results(TcExec *exec, const TcStep *terminator) {
  TcMachine *machine = exec->machine;
  const TcRunOptions *options = machine->options;
  exec->step = terminator;
  for (int i = 0; i < terminator->op->operands.count; i++) {
    const TcValue *value = terminator->op->operands.items[i];
    const TcData *data = tc_in(exec, terminator, i);
    if (tc_type_is_tuple(value->type) ||
        (value->type->kind == TC_TYPE_DIALECT && tc_starts_with(value->type->name, "dist.")))
      return tc_unchecked(exec, "gives %s, which cannot be an output", value->type->spelling);
    TC_PUSH(NULL, &machine->results,
            (TcOutput){
                .is_result = true, .index = i, .rank = tc_own_rank(exec), .array.element = tc_lane_type(value->type)});
    TcOutput *output = &machine->results.items[machine->results.count - 1];
    bool is_memref = value->type->kind == TC_TYPE_MEMREF;
    if (!(is_memref ? output_memref(exec, data, value->type->element, output) : output_data(exec, data, output)))
      return false;
    if (is_watched(options, output) && !is_memref) {
      machine->result->watched = (TcSite){.op = value->op ? value->op : terminator->op, .program = {-1}, .lane = -1};
    }
  }
  return true;
}

// A buffer of plain bytes becomes the output as it is, with no copy.
static void hand_over(TcMachine *machine, TcBuffer *buffer, TcOutput *output) {
  const TcRunOptions *options = machine->options;
  if (is_watched(options, output)) {
    machine->address_to_watch =
        buffer->address + (uint64_t)(options->watch.element * tc_scalar_size(output->array.element));
  }
  tc_free_race_cells(machine, buffer);
  output->array.bytes = buffer->bytes;
  buffer->bytes = NULL;
}

bool tc_collect_arguments(TcExec *exec) {
  TcMachine *machine = exec->machine;
  TcRunResult *result = machine->result;
  for (int i = 0; i < machine->arguments.count; i++) {
    TcView view = tc_view_of_argument(machine, i);
    if (!view.buffer) continue;
    const TcArray *input = &machine->launch->arguments.items[i];
    int arity = tc_entry_arity(machine);
    TC_PUSH(NULL, &result->outputs, (TcOutput){.index = i % arity, .rank = i / arity, .array = *input});
    TcOutput *output = &result->outputs.items[result->outputs.count - 1];
    output->array.bytes = NULL;
    bool is_plain = machine->launch->choices.alias == 0 && tc_view_is_dense(&view, input->rank, input->shape);
    if (is_plain && !view.buffer->checks->poison && !view.buffer->checks->shadows) {
      hand_over(machine, view.buffer, output);
    } else if (!output_view(exec, &view, input->rank, input->shape, output)) {
      return false;
    }
  }
  return tc_collect_globals(exec);
}
