// The way into a program: arrays to arguments.
#include <inttypes.h>

#include "interpreter/races/races.h"
#include "interpreter/values/complex.h"
#include "interpreter/values/packed.h"

static const TcType *argument_type(const TcMachine *machine, int argument) {
  return tc_function_type(machine->launch->entry)->inputs.items[argument % tc_entry_arity(machine)];
}

static bool is_alias(const TcMachine *machine, int argument) {
  return argument > 0 && argument == machine->launch->choices.alias;
}

// Where a memref's layout puts the elements of its array. Strides that the type leaves open are row-major, or have gaps
// if the launch chooses to skew them.
static TcView lay_out_argument(const TcMachine *machine, int argument) {
  enum { SKEWED_OFFSET = 3 };
  const TcChoices *choices = &machine->launch->choices;
  const TcArray *array = &machine->launch->arguments.items[argument];
  const TcType *type = argument_type(machine, argument);
  const TcAttr *layout =
      type->kind == TC_TYPE_MEMREF && type->layout && type->layout->kind == TC_ATTR_STRIDED ? type->layout : NULL;
  bool has_vectors = type->element && tc_type_is_shaped(type->element);
  bool is_skewed = choices->skews_layouts && layout && !has_vectors;
  TcView view = {.offset = layout && layout->integer != TC_DYNAMIC ? layout->integer : is_skewed * SKEWED_OFFSET};
  int64_t span = 1;
  for (int i = array->rank - 1; i >= 0; i--) {
    bool is_fixed = layout && i < layout->ints.count && layout->ints.items[i] != TC_DYNAMIC;
    // Gaps could push a dimension past a fixed stride outside it.
    for (int outer = 0; is_skewed && outer < i; outer++) is_skewed = layout->ints.items[outer] == TC_DYNAMIC;
    view.strides[i] = is_fixed ? layout->ints.items[i] : span + is_skewed;
    if (array->shape[i] > 0) span = (int64_t)((uint64_t)view.strides[i] * (uint64_t)array->shape[i]);
  }
  bool is_misaligned = argument < 31 && (choices->misaligned >> argument & 1);
  view.origin = has_vectors ? 0 : is_alias(machine, argument) ? choices->alias_shift : is_misaligned;
  view.offset += view.origin;
  return view;
}

TcView tc_view_of_argument(const TcMachine *machine, int argument) {
  TcView view = lay_out_argument(machine, argument);
  view.buffer = machine->arguments.items[is_alias(machine, argument) ? machine->launch->choices.carrier : argument];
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

bool tc_view_is_dense(const TcView *view, int rank, const int64_t *shape) {
  TcWalk dense = tc_row_major(rank, shape);
  return view->offset == 0 && memcmp(view->strides, dense.strides, (size_t)rank * sizeof(int64_t)) == 0;
}

static bool fill_buffer(TcExec *exec, const TcView *view, const TcArray *array) {
  if (tc_array_count(array) == 0) return true;
  TcData *data = tc_data_create(exec, array->rank, array->shape);
  if (data) tc_bytes_to_lanes(array->element, array->bytes, data->lanes, data->count);
  bool ok = data && tc_store_view(exec, array->element, view, array->rank, array->shape, data);
  tc_data_release(data);
  return ok;
}

static bool make_buffer(TcExec *exec, int argument) {
  TcMachine *machine = exec->machine;
  const TcArray *array = &machine->launch->arguments.items[argument];
  TcView view = lay_out_argument(machine, argument);
  int64_t extent = extent_of(&view, array);
  if (extent < 0) return tc_unchecked(exec, "takes argument %d in a layout that is not supported", argument);
  int size = tc_scalar_size(array->element);
  const TcChoices *choices = &machine->launch->choices;
  if (is_alias(machine, argument)) return true;
  if (choices->alias > 0 && argument == choices->carrier) {
    TcView alias = lay_out_argument(machine, choices->alias);
    int64_t alias_extent = extent_of(&alias, &machine->launch->arguments.items[choices->alias]);
    if (alias_extent > extent) extent = alias_extent;
  }
  bool is_copy = extent == tc_array_count(array) && tc_view_is_dense(&view, array->rank, array->shape);
  view.buffer = machine->arguments.items[argument] =
      tc_argument_buffer(exec, argument, is_copy ? array->bytes : NULL, extent * size);
  const TcOp *entry = machine->launch->entry;
  const TcAttr *is_writable =
      tc_function_argument_attr(entry, argument % tc_entry_arity(machine), "bufferization.writable");
  if (!view.buffer) return false;
  bool ok = is_copy || fill_buffer(exec, &view, array);
  view.buffer->is_read_only = is_writable && is_writable->kind == TC_ATTR_INTEGER && !is_writable->integer;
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
  const TcChoices *choices = &exec->machine->launch->choices;
  bool overlaps = choices->alias > 0 && (argument == choices->alias || argument == choices->carrier);
  if (overlaps && tc_function_argument_attr(exec->machine->launch->entry, argument, "llvm.noalias"))
    return tc_undefined(exec, TC_FINDING_PROMISE, -1, "promises with llvm.noalias that argument %d overlaps no other",
                        argument);
  bool is_pointer = type->kind == TC_TYPE_POINTER;
  if (!(is_pointer || tc_type_is_int(type)) || !divisor || divisor->kind != TC_ATTR_INTEGER || divisor->integer <= 0)
    return true;
  int64_t value = is_pointer ? lay_out_argument(exec->machine, argument).offset * tc_scalar_size(array->element)
                             : tc_array_get(array, 0);
  if (value % divisor->integer == 0) return true;
  return tc_undefined(exec, TC_FINDING_PROMISE, -1,
                      "promises with tt.divisibility that argument %d is a multiple of %" PRId64 ", but it is %" PRId64,
                      argument, divisor->integer, value);
}

static bool check_choices(TcExec *exec) {
  const TcMachine *machine = exec->machine;
  const TcChoices *choices = &machine->launch->choices;
  if (choices->alias == 0) return true;
  bool fits = choices->carrier >= 0 && choices->carrier < choices->alias && choices->alias < tc_entry_arity(machine) &&
              !machine->is_distributed && tc_type_is_buffer(argument_type(machine, choices->carrier)) &&
              tc_type_is_buffer(argument_type(machine, choices->alias)) &&
              machine->launch->arguments.items[choices->carrier].element.width ==
                  machine->launch->arguments.items[choices->alias].element.width;
  return fits || tc_unchecked(exec, "has no arguments %d and %d that could overlap", choices->carrier, choices->alias);
}

bool tc_make_argument_buffers(TcExec *exec) {
  TcMachine *machine = exec->machine;
  if (!machine->entry->entry) return tc_refuse_function(exec, machine->launch->entry);
  int count = machine->launch->arguments.count;
  machine->arguments = (TcBufferList){TC_NEW_ARRAY(&machine->arena, TcBuffer *, count), count, 0};
  const TcByteRange *contested = machine->contested;
  machine->contested = NULL;
  bool ok = check_choices(exec);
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
  TcView view = tc_view_of_argument(machine, argument);
  // The array of a memref of vectors has the vector's dimensions last.
  int rank = array->rank >= element->rank ? array->rank - element->rank : 0;
  for (int i = 0; i < rank && tc_type_element_count(element) > 0; i++)
    view.strides[i] /= tc_type_element_count(element);
  tc_make_view(data, &view, rank, array->shape);
  return true;
}

static bool bind_complex(TcExec *exec, const TcArray *array, int position) {
  TcData *parts = tc_data_create(exec, array->rank, array->shape);
  TcData *data =
      parts ? tc_new_argument(exec, exec->machine->entry->entry, position, array->rank - 1, array->shape) : NULL;
  if (data) {
    tc_bytes_to_lanes(array->element, array->bytes, parts->lanes, parts->count);
    tc_fill_from_parts(data, parts);
  }
  tc_data_release(parts);
  return data != NULL;
}

static bool bind_argument(TcExec *exec, int argument, int position) {
  const TcMachine *machine = exec->machine;
  const TcCode *code = machine->entry->entry;
  const TcArray *array = &machine->launch->arguments.items[argument];
  if (argument_type(machine, argument)->kind == TC_TYPE_MEMREF) return bind_memref(exec, argument, position);
  if (tc_type_is_buffer(argument_type(machine, argument))) {
    TcView view = tc_view_of_argument(machine, argument);
    return tc_set_int_argument(exec, code, position,
                               (int64_t)view.buffer->address + view.offset * tc_scalar_size(array->element));
  }
  if (tc_lane_type(argument_type(machine, argument)).is_complex) return bind_complex(exec, array, position);
  if (tc_may_pack(exec) && tc_users_take_packed(code->block->arguments.items[position])) {
    TcPacked packed = {array->bytes, array->element, tc_row_major(array->rank, array->shape)};
    return tc_make_packed(tc_new_argument(exec, code, position, 0, NULL), &packed, array->rank, array->shape);
  }
  TcData *data = tc_new_argument(exec, code, position, array->rank, array->shape);
  if (data) tc_bytes_to_lanes(array->element, array->bytes, data->lanes, data->count);
  return data != NULL;
}

bool tc_bind_arguments(TcExec *exec) {
  int arity = tc_entry_arity(exec->machine);
  int first = tc_own_rank(exec) * arity;
  for (int i = 0; i < arity; i++) {
    // The programs of a grid share a frame. An op that takes over an argument's storage empties its slot.
    bool is_bound = !exec->machine->is_distributed && exec->slots[exec->machine->entry->entry->arguments[i]];
    if (!is_bound && !bind_argument(exec, first + i, i)) return false;
  }
  return true;
}
