#include "checker/inputs/signature.h"

#include <stdlib.h>

#include "checker/inputs/rank_inputs.h"
#include "checker/inputs/survey.h"
#include "ir/dialects/triton/triton.h"

// As much of a type as says which arrays it takes.
typedef struct Form {
  TcTypeKind kind;
  TcArray array; // Without bytes. Sizes may be dynamic.
  bool is_buffer;
} Form;

typedef enum Role { SOURCE_ARGUMENT, OUT_PARAMETER, DESCRIPTOR_NUMBER, DESCRIPTOR_FLAG } Role;

typedef struct Parameter {
  Form form;
  Role role;
  int index; // Of the source's argument, or for an out-parameter of the source's result. A flag's value.
  bool pads_with_nan;
  // Of a descriptor that the source has as a pointer: how many of the source's arguments, after that, it leaves out.
  int dropped;
} Parameter;

// Where a version leaves one output of the source.
typedef struct Output {
  bool is_source_result;
  int source_index;
  bool is_result;
  int index;
  Form form;
  int returned_argument; // For a result that is always one same argument, that one; else -1.
} Output;

struct TcSignature {
  TC_LIST(Parameter) parameters;
  TC_LIST(Output) outputs;
  int result_count;
};

static Form form_of(const TcType *type) {
  Form form = {type->kind, {.element = tc_scalar_type_of(type)}, tc_type_is_buffer(type)};
  const TcType *shaped = type->kind == TC_TYPE_DIALECT && type->element && !type->rank ? type->element : type;
  if (!tc_type_is_shaped(shaped) && !tc_type_is_window(type) && type->kind != TC_TYPE_COMPLEX) return form;
  form.array.rank = shaped->rank;
  for (int i = 0; i < shaped->rank; i++) form.array.shape[i] = shaped->shape[i];
  if (type->kind == TC_TYPE_MEMREF) tc_append_vector_dimensions(&form.array, type);
  tc_array_add_parts_axis(&form.array);
  return form;
}

static bool same_element(TcScalarType a, TcScalarType b) {
  return a.width == b.width && a.format == b.format;
}

// Whether `later` takes every array that `earlier` does.
static bool can_become(const Form *earlier, const Form *later) {
  if (!same_element(earlier->array.element, later->array.element)) return false;
  if (earlier->is_buffer && earlier->kind != later->kind) return false;
  if (earlier->array.rank != later->array.rank) return false;
  for (int i = 0; i < later->array.rank; i++) {
    if (later->array.shape[i] != TC_DYNAMIC && later->array.shape[i] != earlier->array.shape[i]) return false;
  }
  return true;
}

// A result's type may also come to say more about its sizes. The comparison holds the arrays against each other.
static bool can_return(const Form *earlier, const Form *later) {
  return same_element(earlier->array.element, later->array.element) && earlier->array.rank == later->array.rank;
}

static int returned_argument(const TcOp *entry, int result) {
  int argument = -1;
  TC_EACH_BLOCK (block, entry->regions.items[0]) {
    if (!block->last || block->last->successors.count > 0 || block->last->operands.count <= result) continue;
    const TcValue *value = block->last->operands.items[result];
    while (tc_op_is(value->op, TC_OP_MEMREF_CAST)) value = value->op->operands.items[0];
    bool is_argument = value->block == tc_op_body(entry, 0) && tc_type_is_buffer(value->type);
    if (!is_argument || (argument >= 0 && argument != value->index)) return -1;
    argument = value->index;
  }
  return argument;
}

static Output place_in_result(Output output, const TcOp *entry, int result) {
  output.is_result = true;
  output.index = result;
  output.form = form_of(tc_function_type(entry)->results.items[result]);
  output.returned_argument = entry->regions.count > 0 ? returned_argument(entry, result) : -1;
  return output;
}

static Output place_in_argument(Output output, int argument) {
  output.is_result = false;
  output.index = argument;
  return output;
}

TcSignature *tc_signature_create(const TcOp *entry) {
  const TcType *type = tc_function_type(entry);
  TcSignature *signature = tc_allocate(sizeof *signature);
  for (int i = 0; i < type->inputs.count; i++) {
    Form form = form_of(type->inputs.items[i]);
    TC_PUSH(NULL, &signature->parameters,
            (Parameter){.form = form,
                        .index = i,
                        .pads_with_nan = tc_function_argument_attr(entry, i, TC_TT_NAN_PADDING_ATTRIBUTE) != NULL});
    if (form.is_buffer) TC_PUSH(NULL, &signature->outputs, (Output){.source_index = i, .index = i});
  }
  for (int i = 0; i < type->results.count; i++) {
    TC_PUSH(NULL, &signature->outputs,
            place_in_result((Output){.is_source_result = true, .source_index = i}, entry, i));
  }
  signature->result_count = type->results.count;
  return signature;
}

void tc_signature_destroy(TcSignature *signature) {
  if (!signature) return;
  free(signature->parameters.items);
  free(signature->outputs.items);
  free(signature);
}

// Gives the entry's next argument a role, if it has one left.
static const Form *take(TcSignature *later, TcTypeList inputs, Parameter parameter) {
  if (later->parameters.count == inputs.count) return NULL;
  parameter.form = form_of(inputs.items[later->parameters.count]);
  TC_PUSH(NULL, &later->parameters, parameter);
  return &later->parameters.items[later->parameters.count - 1].form;
}

// A descriptor's sizes and strides are the arguments after it. Triton gives its pointer wide copies of them, and flags,
// the first of which pads with NaN.
static bool follow_descriptor(const TcSignature *earlier, int descriptor, TcSignature *later, TcTypeList inputs) {
  if (inputs.count == earlier->parameters.count) return true;
  for (int i = 1; i <= 2 * earlier->parameters.items[descriptor].form.array.rank; i++) {
    if (descriptor + i == earlier->parameters.count) return false;
    const Parameter *number = &earlier->parameters.items[descriptor + i];
    const Form *form = take(later, inputs, (Parameter){.role = DESCRIPTOR_NUMBER, .index = number->index});
    if (!form || form->kind != TC_TYPE_INTEGER || number->form.kind != TC_TYPE_INTEGER) return false;
  }
  bool is_on = earlier->parameters.items[descriptor].pads_with_nan;
  while (later->parameters.count < inputs.count && tc_type_is_bool(inputs.items[later->parameters.count])) {
    take(later, inputs, (Parameter){.role = DESCRIPTOR_FLAG, .index = is_on});
    is_on = false;
  }
  return true;
}

// The reverse, for a source that was saved after that pass, while its log starts before. Gives how many to leave out.
static int count_descriptor_parts(const TcSignature *earlier, int pointer, int rank) {
  int end = pointer + 1 + 2 * rank;
  while (end < earlier->parameters.count && earlier->parameters.items[end].form.array.element.width == 1) end++;
  return end + 2 * rank <= earlier->parameters.count ? end - pointer - 1 : 0;
}

// A descriptor has its sizes and strides once, and no flags.
static bool fits_descriptor(const Parameter *descriptor, TcArrayList source) {
  int numbers = 2 * descriptor->form.array.rank;
  const TcArray *dropped = &source.items[descriptor->index + 1];
  for (int i = 0; i < descriptor->dropped; i++) {
    if (dropped[i].rank != 0 || (i < numbers && dropped[descriptor->dropped + i].rank != 0)) return false;
    int64_t implied = i < numbers ? tc_array_get(&dropped[descriptor->dropped + i], 0) : 0;
    if (tc_array_get(&dropped[i], 0) != implied) return false;
  }
  return true;
}

// `moved` receives the new position of each earlier argument.
static bool follow_arguments(const TcSignature *earlier, TcSignature *later, TcTypeList inputs, int *moved) {
  for (int i = 0; i < earlier->parameters.count; i++) {
    const Parameter *parameter = &earlier->parameters.items[i];
    moved[i] = later->parameters.count;
    const Form *form = take(later, inputs, *parameter);
    if (!form) return false;
    if (parameter->form.kind == TC_TYPE_POINTER && form->kind == TC_TYPE_DIALECT && form->is_buffer) {
      int dropped = count_descriptor_parts(earlier, i, form->array.rank);
      if (dropped == 0 || !same_element(parameter->form.array.element, form->array.element)) return false;
      later->parameters.items[moved[i]].dropped = dropped;
      i += dropped;
      continue;
    }
    bool is_unpacked = parameter->form.kind == TC_TYPE_DIALECT && form->kind == TC_TYPE_POINTER &&
                       same_element(parameter->form.array.element, form->array.element);
    if (is_unpacked ? !follow_descriptor(earlier, i, later, inputs) : !can_become(&parameter->form, form)) return false;
  }
  return true;
}

static bool follow_outputs(const TcSignature *earlier, TcSignature *later, const TcOp *entry, const int *moved) {
  const TcType *type = tc_function_type(entry);
  int new_arguments = type->inputs.count - later->parameters.count;
  bool drops_results = earlier->result_count > type->results.count + new_arguments;
  for (int i = 0; i < earlier->outputs.count; i++) {
    Output output = earlier->outputs.items[i];
    Form form = output.form;
    bool is_array = form.kind == TC_TYPE_MEMREF || form.kind == TC_TYPE_TENSOR;
    if (!output.is_result) {
      output = place_in_argument(output, moved[output.index]);
    } else if (drops_results && output.returned_argument >= 0) {
      output = place_in_argument(output, moved[output.returned_argument]);
    } else if (is_array && later->parameters.count < type->inputs.count) {
      output = place_in_argument(output, later->parameters.count);
      const Form *out = take(later, type->inputs, (Parameter){.role = OUT_PARAMETER, .index = output.source_index});
      if (!out->is_buffer || !can_return(&form, out)) return false;
    } else {
      if (later->result_count == type->results.count) return false;
      output = place_in_result(output, entry, later->result_count++);
      if (!can_return(&form, &output.form)) return false;
    }
    TC_PUSH(NULL, &later->outputs, output);
  }
  return later->parameters.count == type->inputs.count && later->result_count == type->results.count;
}

TcSignature *tc_signature_follow(const TcSignature *earlier, const TcOp *entry, TcError *error) {
  TcSignature *later = tc_allocate(sizeof *later);
  int *moved = tc_allocate(sizeof(int) * (size_t)(earlier->parameters.count + 1));
  const TcType *type = tc_function_type(entry);
  bool ok = follow_arguments(earlier, later, type->inputs, moved) && follow_outputs(earlier, later, entry, moved);
  free(moved);
  if (ok) return later;
  tc_signature_destroy(later);
  tc_op_unsupported(entry, error, "has a new type whose inputs and outputs cannot be matched with the old: %s",
                    type->spelling);
  return NULL;
}

static const TcOutput *find_output(const TcRunResult *result, int rank, bool is_result, int index) {
  for (int i = 0; result && i < result->outputs.count; i++) {
    const TcOutput *output = &result->outputs.items[i];
    if (output->rank == rank && output->is_result == is_result && output->index == index) return output;
  }
  return NULL;
}

// An out-parameter starts as junk, so that an element which the program fails to write shows.
static bool make_argument(const Parameter *parameter, TcArrayList source, int rank, const TcRunResult *earlier,
                          TcArray *array) {
  enum { JUNK = 0x5B };
  const TcOutput *model = find_output(earlier, rank, true, parameter->index);
  *array = parameter->role == OUT_PARAMETER && model ? model->array : parameter->form.array;
  if (!tc_array_allocate(array)) return false;
  if (parameter->role == OUT_PARAMETER) {
    memset(array->bytes, array->element.width < 8 ? 1 : JUNK, tc_array_size(array));
  } else if (parameter->role == DESCRIPTOR_FLAG) {
    tc_array_set(array, 0, parameter->index);
  } else if (parameter->role == DESCRIPTOR_NUMBER) {
    tc_array_set(array, 0, tc_array_get(&source.items[parameter->index], 0));
  }
  return true;
}

bool tc_signature_needs_model(const TcSignature *signature) {
  for (int i = 0; i < signature->parameters.count; i++) {
    if (signature->parameters.items[i].role == OUT_PARAMETER) return true;
  }
  return false;
}

bool tc_signature_arguments(const TcSignature *signature, const TcLaunch *launch, const TcRunResult *earlier,
                            TcArrayList *arguments) {
  int count = signature->parameters.count * tc_rank_count(launch->ranks);
  *arguments = (TcArrayList){tc_allocate(sizeof(TcArray) * (size_t)(count + 1)), count, count};
  for (int i = 0; i < count; i++) {
    const Parameter *parameter = &signature->parameters.items[i % signature->parameters.count];
    int rank = i / signature->parameters.count;
    TcArrayList source = tc_rank_arguments(launch->arguments, launch->ranks, rank);
    if (parameter->role == SOURCE_ARGUMENT) {
      arguments->items[i] = source.items[parameter->index];
    } else if (!make_argument(parameter, source, rank, earlier, &arguments->items[i])) {
      return false;
    }
  }
  return true;
}

void tc_signature_free_arguments(const TcSignature *signature, TcArrayList *arguments) {
  for (int i = 0; i < arguments->count; i++) {
    if (signature->parameters.items[i % signature->parameters.count].role != SOURCE_ARGUMENT)
      tc_array_free(&arguments->items[i]);
  }
  free(arguments->items);
}

static void *duplicate(const void *bytes, size_t size) {
  return bytes ? memcpy(tc_allocate(size + 1), bytes, size) : NULL;
}

// Copies them, since one buffer may stand for several of the source's outputs.
static void renumber_outputs(const TcSignature *signature, int rank_count, TcRunResult *result) {
  TcRunResult own = {.outputs = result->outputs};
  memset(&result->outputs, 0, sizeof result->outputs);
  for (int i = 0; i < rank_count * signature->outputs.count; i++) {
    const Output *place = &signature->outputs.items[i % signature->outputs.count];
    const TcOutput *output = find_output(&own, i / signature->outputs.count, place->is_result, place->index);
    if (!output) continue;
    size_t count = (size_t)tc_array_count(&output->array);
    TcOutput copy = {.is_result = place->is_source_result,
                     .index = place->source_index,
                     .rank = output->rank,
                     .array = output->array,
                     .poison = duplicate(output->poison, count * sizeof(TcPoison)),
                     .shadows = duplicate(output->shadows, count * sizeof(TcShadow))};
    copy.array.bytes = duplicate(output->array.bytes, tc_array_size(&output->array));
    TC_PUSH(NULL, &result->outputs, copy);
  }
  tc_run_result_free(&own);
}

static bool is_numbered_as_source(const TcSignature *signature, int rank_count, const TcRunResult *result) {
  for (int i = 0; i < signature->outputs.count; i++) {
    const Output *place = &signature->outputs.items[i];
    if (place->is_result != place->is_source_result || place->index != place->source_index) return false;
  }
  return result->outputs.count == rank_count * signature->outputs.count;
}

static TcRunOptions move_watch(const TcSignature *signature, TcRunOptions options) {
  for (int i = 0; i < signature->outputs.count; i++) {
    const Output *place = &signature->outputs.items[i];
    if (place->is_source_result != options.watch.is_result || place->source_index != options.watch.index) continue;
    options.watch.is_result = place->is_result;
    options.watch.index = place->index;
    break;
  }
  return options;
}

void tc_interpret_as_source(const TcSignature *signature, const TcLaunch *launch, const TcRunResult *earlier,
                            const TcRunOptions *options, TcRunResult *result) {
  for (int i = 0; i < signature->parameters.count; i++) {
    const Parameter *parameter = &signature->parameters.items[i];
    if (parameter->form.kind != TC_TYPE_DIALECT || fits_descriptor(parameter, launch->arguments)) continue;
    TcFinding finding = {
        .kind = TC_FINDING_UNSUPPORTED, .message = "the source's arguments do not make a descriptor", .argument = -1};
    *result = (TcRunResult){.status = TC_RUN_UNCHECKED, .finding = finding};
    return;
  }
  TcLaunch own = *launch;
  if (tc_signature_arguments(signature, launch, earlier, &own.arguments)) {
    TcRunOptions own_options = move_watch(signature, *options);
    tc_interpret(&own, &own_options, result);
    int rank_count = tc_rank_count(launch->ranks);
    if (result->status == TC_RUN_OK && !is_numbered_as_source(signature, rank_count, result))
      renumber_outputs(signature, rank_count, result);
  } else {
    TcFinding finding = {.kind = TC_FINDING_MEMORY_LIMIT, .message = "cannot make an out-parameter", .argument = -1};
    *result = (TcRunResult){.status = TC_RUN_UNCHECKED, .finding = finding};
  }
  tc_signature_free_arguments(signature, &own.arguments);
}
