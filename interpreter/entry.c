// The way in and out of a program: arrays to arguments, and buffers and results to outputs.
#include <inttypes.h>

#include "interpreter/races/races.h"
#include "interpreter/values/packed.h"

static const TcType *argument_type(const TcMachine *machine, int argument) {
  return tc_function_type(machine->launch->entry)->inputs.items[argument % tc_entry_arity(machine)];
}

// Where a memref's layout puts the elements of its array. Strides that the type leaves open are row-major.
static TcView view_of_argument(const TcMachine *machine, int argument) {
  const TcArray *array = &machine->launch->arguments.items[argument];
  const TcType *type = argument_type(machine, argument);
  const TcAttr *layout =
      type->kind == TC_TYPE_MEMREF && type->layout && type->layout->kind == TC_ATTR_STRIDED ? type->layout : NULL;
  TcView view = {.offset = layout && layout->integer != TC_DYNAMIC ? layout->integer : 0};
  int64_t span = 1;
  for (int i = array->rank - 1; i >= 0; i--) {
    view.strides[i] =
        layout && i < layout->ints.count && layout->ints.items[i] != TC_DYNAMIC ? layout->ints.items[i] : span;
    if (array->shape[i] > 0) span = (int64_t)((uint64_t)view.strides[i] * (uint64_t)array->shape[i]);
  }
  return view;
}

// How many elements the view's buffer needs; -1 if it reaches backwards or too far.
static int64_t extent_of(const TcView *view, const TcArray *array) {
  if (tc_array_count(array) == 0) return 0;
  double last = (double)view->offset;
  for (int i = 0; i < array->rank; i++) {
    if (view->strides[i] < 0) return -1;
    last += (double)view->strides[i] * (double)(array->shape[i] - 1);
  }
  return view->offset >= 0 && last < (double)TC_MAX_ELEMENTS ? (int64_t)last + 1 : -1;
}

static bool is_dense(const TcView *view, int rank, const int64_t *shape) {
  TcWalk dense = tc_row_major(rank, shape);
  return view->offset == 0 && memcmp(view->strides, dense.strides, (size_t)rank * sizeof(int64_t)) == 0;
}

static bool make_buffer(TcExec *exec, int argument) {
  TcMachine *machine = exec->machine;
  const TcArray *array = &machine->launch->arguments.items[argument];
  TcView view = view_of_argument(machine, argument);
  int64_t extent = extent_of(&view, array);
  if (extent < 0) return tc_unchecked(exec, "takes argument %d in a layout that is not supported", argument);
  int size = tc_scalar_size(array->element);
  view.buffer = machine->arguments.items[argument] = tc_argument_buffer(exec, argument, extent * size);
  if (!view.buffer || extent == 0) return view.buffer != NULL;
  if (is_dense(&view, array->rank, array->shape)) {
    memcpy(view.buffer->bytes, array->bytes, tc_array_size(array));
    return true;
  }
  TcData *data = tc_data_create(exec, array->rank, array->shape);
  if (data) tc_bytes_to_lanes(array->element, array->bytes, data->lanes, data->count);
  bool ok = data && tc_store_view(exec, array->element, &view, array->rank, array->shape, data);
  tc_data_release(data);
  return ok;
}

static bool check_argument(TcExec *exec, int argument) {
  const TcType *type = argument_type(exec->machine, argument);
  const TcArray *array = &exec->machine->launch->arguments.items[argument];
  bool has_strides = type->kind != TC_TYPE_MEMREF || !type->layout || type->layout->kind == TC_ATTR_STRIDED;
  if (!tc_type_fits_lanes(type) || tc_scalar_type_of(type).width == 0 || !has_strides) {
    return tc_unchecked(exec, "takes an argument of type %s, which is not supported", type->spelling);
  }
  const TcAttr *divisor = tc_function_argument_attr(exec->machine->launch->entry,
                                                    argument % tc_entry_arity(exec->machine), "tt.divisibility");
  if (!tc_type_is_int(type) || !divisor || divisor->kind != TC_ATTR_INTEGER || divisor->integer <= 0) return true;
  int64_t value = tc_array_get(array, 0);
  if (value % divisor->integer == 0) return true;
  return tc_undefined(exec, TC_FINDING_PROMISE, -1,
                      "promises with tt.divisibility that argument %d is a multiple of %" PRId64 ", but it is %" PRId64,
                      argument, divisor->integer, value);
}

bool tc_make_argument_buffers(TcExec *exec) {
  TcMachine *machine = exec->machine;
  if (!machine->entry->entry) return tc_refuse_function(exec, machine->launch->entry);
  int count = machine->launch->arguments.count;
  machine->arguments = (TcBufferList){TC_NEW_ARRAY(&machine->arena, TcBuffer *, count), count, 0};
  const TcByteRange *contested = machine->contested;
  machine->contested = NULL;
  bool ok = true;
  for (int i = 0; ok && i < count; i++) {
    ok = check_argument(exec, i) && (!tc_type_is_buffer(argument_type(machine, i)) || make_buffer(exec, i));
  }
  machine->contested = contested;
  return ok;
}

// `argument` counts through those of all ranks, and `position` through those of the entry.
static bool bind_memref(TcExec *exec, int argument, int position) {
  const TcMachine *machine = exec->machine;
  const TcArray *array = &machine->launch->arguments.items[argument];
  const TcType *element = argument_type(machine, argument)->element;
  TcData *data = tc_new_argument(exec, machine->entry->entry, position, 0, NULL);
  if (!data) return false;
  TcView view = view_of_argument(machine, argument);
  view.buffer = machine->arguments.items[argument];
  // The array of a memref of vectors has the vector's dimensions last.
  int rank = array->rank >= element->rank ? array->rank - element->rank : 0;
  for (int i = 0; i < rank && tc_type_element_count(element) > 0; i++)
    view.strides[i] /= tc_type_element_count(element);
  tc_make_view(data, &view, rank, array->shape);
  return true;
}

static bool bind_argument(TcExec *exec, int argument, int position) {
  const TcMachine *machine = exec->machine;
  const TcCode *code = machine->entry->entry;
  const TcArray *array = &machine->launch->arguments.items[argument];
  const TcBuffer *buffer = machine->arguments.items[argument];
  if (argument_type(machine, argument)->kind == TC_TYPE_MEMREF) return bind_memref(exec, argument, position);
  if (buffer) return tc_set_int_argument(exec, code, position, (int64_t)buffer->address);
  if (tc_may_pack(exec) && tc_users_take_packed(code->block->arguments.items[position])) {
    TcPacked packed = {array->bytes, array->element, tc_row_major(array->rank, array->shape)};
    return tc_make_packed(tc_new_argument(exec, code, position, 0, NULL), &packed, array->rank, array->shape);
  }
  TcData *data = tc_new_argument(exec, code, position, array->rank, array->shape);
  if (data) tc_bytes_to_lanes(array->element, array->bytes, data->lanes, data->count);
  return data != NULL;
}

static int own_rank(const TcExec *exec) {
  return exec->machine->is_distributed ? tc_running_rank(exec) : 0;
}

bool tc_bind_arguments(TcExec *exec) {
  int arity = tc_entry_arity(exec->machine);
  int first = own_rank(exec) * arity;
  for (int i = 0; i < arity; i++) {
    if (!bind_argument(exec, first + i, i)) return false;
  }
  return true;
}

bool tc_output_data(TcExec *exec, const TcData *data, TcOutput *output) {
  TcArray *array = &output->array;
  array->rank = data->rank;
  memcpy(array->shape, data->shape, (size_t)data->rank * sizeof(int64_t));
  if (!tc_array_allocate(array))
    return tc_limit_reached(exec, TC_FINDING_MEMORY_LIMIT, "has an output that does not fit in memory");
  tc_lanes_to_bytes(array->element, data->lanes, array->bytes, data->count);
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
      data && tc_load_view(exec, output->array.element, view, rank, shape, data) && tc_output_data(exec, data, output);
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
    if (value->type->kind == TC_TYPE_DIALECT && strncmp(value->type->name, "dist.", strlen("dist.")) == 0)
      return tc_unchecked(exec, "gives %s, which cannot be an output", value->type->spelling);
    TC_PUSH(
        NULL, &machine->results,
        (TcOutput){.is_result = true, .index = i, .rank = own_rank(exec), .array.element = tc_lane_type(value->type)});
    TcOutput *output = &machine->results.items[machine->results.count - 1];
    bool is_memref = value->type->kind == TC_TYPE_MEMREF;
    if (!(is_memref ? output_memref(exec, data, value->type->element, output) : tc_output_data(exec, data, output)))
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
    TcView view = view_of_argument(machine, i);
    view.buffer = machine->arguments.items[i];
    if (!view.buffer) continue;
    const TcArray *input = &machine->launch->arguments.items[i];
    int arity = tc_entry_arity(machine);
    TC_PUSH(NULL, &result->outputs, (TcOutput){.index = i % arity, .rank = i / arity, .array = *input});
    TcOutput *output = &result->outputs.items[result->outputs.count - 1];
    output->array.bytes = NULL;
    if (is_dense(&view, input->rank, input->shape) && !view.buffer->checks->poison && !view.buffer->checks->shadows) {
      hand_over(machine, view.buffer, output);
    } else if (!output_view(exec, &view, input->rank, input->shape, output)) {
      return false;
    }
  }
  return true;
}
