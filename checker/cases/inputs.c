#include "checker/cases/inputs.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "base/suggest.h"
#include "checker/cases/npy.h"
#include "checker/cases/values.h"
#include "checker/inputs/fill.h"
#include "ir/dialects/triton/triton.h"
#include "ir/parse.h"

static const char *symbol_of(const TcOp *op) {
  return tc_op_string(op, "sym_name");
}

// Those with a body, and those that could not be read.
static void collect_functions(TcArena *arena, const TcOp *module, TcOpList *functions) {
  if (!tc_op_body(module, 0)) return;
  TC_EACH_OP (op, tc_op_body(module, 0)) {
    if (tc_op_has_trait(op, TC_SYMBOL_TABLE)) {
      collect_functions(arena, op, functions);
    } else if (symbol_of(op) && (op->unread_text || (tc_op_has_trait(op, TC_FUNCTION) && tc_op_body(op, 0)))) {
      TC_PUSH(arena, functions, op);
    }
  }
}

static const char *list_names(TcArena *arena, TcOpList functions) {
  enum { MOST_SHOWN = 8 };
  TcText names = {0};
  for (int i = 0; i < functions.count && i < MOST_SHOWN; i++) {
    tc_text_format(&names, "%s%s", i ? ", " : "", symbol_of(functions.items[i]));
  }
  if (functions.count > MOST_SHOWN) tc_text_add(&names, ", ...");
  return tc_text_finish(&names, arena);
}

static const TcOp *find_named(TcArena *arena, TcOpList functions, const char *name, TcError *error) {
  const char *file = functions.items[0]->context->file;
  TcSuggestion suggestion = {.wrong = tc_span(name)};
  for (int i = 0; i < functions.count; i++) {
    if (strcmp(symbol_of(functions.items[i]), name) == 0) return functions.items[i];
    tc_consider(&suggestion, symbol_of(functions.items[i]));
  }
  if (suggestion.best) {
    tc_error_in_file(error, file, "there is no function '%s'; did you mean '%s'?", name, suggestion.best);
  } else {
    tc_error_in_file(error, file, "there is no function '%s'; there is %s", name, list_names(arena, functions));
  }
  return NULL;
}

static bool is_within_function(const TcOp *op, const char *name) {
  while (op && !tc_op_has_trait(op, TC_FUNCTION)) op = tc_op_parent(op);
  return op && symbol_of(op) && strcmp(symbol_of(op), name) == 0;
}

bool tc_is_public(const TcOp *function) {
  const char *visibility = tc_op_string(function, "sym_visibility");
  return !visibility || strcmp(visibility, "public") == 0;
}

TcMap tc_called_functions(TcOpList ops) {
  TcMap called = {0};
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    const char *callee = tc_op_has_trait(op, TC_CALL) ? tc_op_string(op, "callee") : NULL;
    if (callee && !is_within_function(op, callee)) tc_map_put(&called, tc_span(callee), op);
  }
  return called;
}

static const TcOp *find_only_root(TcArena *arena, const TcOp *module, TcOpList functions, TcError *error) {
  if (functions.count == 1) return functions.items[0];
  TcMap called = tc_called_functions(tc_op_collect(arena, module));
  TcOpList roots = {0};
  for (int i = 0; i < functions.count && roots.count < 2; i++) {
    if (tc_is_public(functions.items[i]) && !tc_map_get(&called, tc_span(symbol_of(functions.items[i]))))
      TC_PUSH(arena, &roots, functions.items[i]);
  }
  tc_map_free(&called);
  if (roots.count == 1) return roots.items[0];
  tc_error_in_file(error, module->context->file, "choose a function with --entry: %s", list_names(arena, functions));
  tc_hint_at_wrapping(module->context->text, error);
  return NULL;
}

static const TcOp *find_function(const TcOp *module, const char *name, TcError *error) {
  TcArena arena = {0};
  TcOpList functions = {0};
  collect_functions(&arena, module, &functions);
  const TcOp *entry = NULL;
  if (functions.count == 0) {
    tc_error_in_file(error, module->context->file, "there is no function to run");
  } else if (name) {
    entry = find_named(&arena, functions, name + (name[0] == '@'), error);
  } else {
    entry = find_only_root(&arena, module, functions, error);
  }
  tc_arena_free(&arena);
  return entry;
}

static const TcOp *require_read(const TcOp *entry, TcError *error) {
  if (!entry || !entry->unread_reason) return entry;
  tc_finding_is_unread_op(&(TcFinding){.kind = TC_FINDING_UNSUPPORTED, .site.op = entry}, error);
  return NULL;
}

const TcOp *tc_find_entry(const TcOp *module, const char *name, TcError *error) {
  return require_read(find_function(module, name, error), error);
}

const TcOp *tc_find_entry_to_run(const TcOp *module, const char *name, TcError *error) {
  const TcOp *entry = find_function(module, name, error);
  bool is_partly_read = entry && entry->partly_read && tc_op_has_trait(entry->partly_read, TC_FUNCTION);
  return is_partly_read ? entry->partly_read : require_read(entry, error);
}

// Integers are signless, so both the signed and the unsigned range fit.
static bool parse_integer(const char *text, int width, int64_t *bits) {
  if (width == 1 && (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)) {
    *bits = text[0] == 't';
    return true;
  }
  bool is_negative = text[0] == '-';
  const char *digits = text + (is_negative || text[0] == '+');
  if (*digits < '0' || *digits > '9') return false;
  char *end = NULL;
  errno = 0;
  uint64_t size = strtoull(digits, &end, tc_starts_with(digits, "0x") ? 16 : 10);
  uint64_t largest = is_negative ? UINT64_C(1) << (width - 1) : UINT64_MAX >> (64 - width);
  *bits = tc_int_canonical(width, is_negative ? -size : size);
  return !*end && errno == 0 && size <= largest;
}

static bool parse_real(const char *text, double *value) {
  char *end = NULL;
  *value = strtod(text, &end);
  return end != text && !*end;
}

static bool parse_float(const char *text, const TcFloatFormat *format, int64_t *bits) {
  double value = 0;
  if (!parse_real(text, &value)) return false;
  double rounded = tc_float_round(format, value, TC_ROUND_NEAREST_EVEN);
  *bits = (int64_t)tc_float_encode(format, rounded);
  return isfinite(rounded) == isfinite(value) && isinf(rounded) == isinf(value);
}

static bool read_scalar(const char *text, TcArray *array, TcError *error) {
  TcScalarType type = array->element;
  int64_t bits = 0;
  if (type.format ? !parse_float(text, type.format, &bits) : !parse_integer(text, type.width, &bits)) {
    return tc_error(error, "'%s' is not a number that it can hold", text);
  }
  if (!tc_array_allocate(array)) return tc_error(error, "there is not enough memory");
  tc_array_set(array, 0, bits);
  return true;
}

static bool fits_shape(const TcType *type, const TcArray *array) {
  if (tc_element_type(type)->kind == TC_TYPE_COMPLEX) {
    bool fits = array->rank > 0 && array->rank == type->rank + 1 && array->shape[array->rank - 1] == 2;
    for (int i = 0; fits && i < type->rank; i++)
      fits = type->shape[i] == TC_DYNAMIC || type->shape[i] == array->shape[i];
    return fits;
  }
  if (!type->element) return array->rank == 0;
  bool has_own_shape = type->kind == TC_TYPE_TENSOR || type->kind == TC_TYPE_VECTOR || type->kind == TC_TYPE_MEMREF ||
                       tc_type_is_window(type);
  if (!has_own_shape || type->rank == TC_UNRANKED) return true;
  int lane_rank = type->element->kind == TC_TYPE_VECTOR ? type->element->rank : 0;
  if (array->rank != type->rank + lane_rank) return false;
  for (int i = 0; i < array->rank; i++) {
    int64_t size = i < type->rank ? type->shape[i] : type->element->shape[i - type->rank];
    if (size != TC_DYNAMIC && size != array->shape[i]) return false;
  }
  return true;
}

// Of "4x8xf32", which stands for ordinary numbers. False for any other text.
static bool parse_shape(const char *text, TcArray *array) {
  if (!array->element.format || array->element.is_complex) return false;
  for (array->rank = 0; array->rank < TC_MAX_RANK && isdigit((unsigned char)*text); array->rank++) {
    char *end = NULL;
    array->shape[array->rank] = strtoll(text, &end, 10);
    if (*end != 'x') return false;
    text = end + 1;
  }
  return array->rank > 0 && strcmp(text, array->element.format->name) == 0;
}

static bool fill_ordinarily(TcArray *array, uint64_t seed, TcError *error) {
  enum { MOST_ELEMENTS = 1 << 30 };
  int64_t count = tc_shape_element_count(array->rank, array->shape);
  if (count < 0 || count > MOST_ELEMENTS || !tc_array_allocate(array)) return tc_error(error, "the array is too large");
  const TcFloatFormat *format = array->element.format;
  for (int64_t i = 0; i < count; i++)
    tc_array_set(array, i, tc_nearest_float_bits(format, tc_fill_float(TC_FLOATS_ORDINARY, format, seed, i)));
  return true;
}

static bool read_array(const char *path, const TcType *type, int index, TcArray *array, TcError *error) {
  double number = 0;
  if (parse_real(path, &number)) return tc_error(error, "it takes a .npy file, not the number %s", path);
  TcArray shaped = *array;
  bool is_shape = parse_shape(path, &shaped);
  if (is_shape) *array = shaped;
  if (is_shape ? !fill_ordinarily(array, (uint64_t)index, error) : !tc_npy_read(path, array->element, array, error))
    return false;
  if (fits_shape(type, array)) return true;
  TcText shape = {0};
  tc_array_type_print(&shape, array);
  tc_error_in_file(error, path, "the array is %s", shape.bytes);
  tc_text_free(&shape);
  return false;
}

// Ranks may each have their own scalar, in a file.
static bool read_value(const char *text, const TcType *type, int index, bool is_of_rank, TcArray *array,
                       TcError *error) {
  const char *suffix = strrchr(text, '.');
  bool is_file = type->element || array->element.is_complex || (is_of_rank && suffix && strcmp(suffix, ".npy") == 0);
  return is_file ? read_array(text, type, index, array, error) : read_scalar(text, array, error);
}

static bool read_argument(const TcOp *entry, int index, const char *text, bool is_of_rank, TcArray *array,
                          TcError *error) {
  const TcType *type = tc_function_type(entry)->inputs.items[index];
  *array = (TcArray){.element = tc_scalar_type_of(type)};
  if (array->element.width < 1 || array->element.width > 64) {
    return tc_op_unsupported(entry, error, "takes %s, for which no input can be given", type->spelling);
  }
  if (read_value(text, type, index, is_of_rank, array, error)) return true;
  TcError cause = *error;
  return tc_error_in_file(error, cause.file, "arg%d of @%s is %s: %s", index, symbol_of(entry), type->spelling,
                          cause.message);
}

static bool refuse_count(const TcOp *entry, int given, TcError *error) {
  TcTypeList types = tc_function_type(entry)->inputs;
  TcText list = {0};
  tc_type_list_print(&list, types);
  tc_error(error, "%d --arg given, but @%s takes %d: (%s)", given, symbol_of(entry), types.count,
           tc_text_string(&list));
  tc_text_free(&list);
  return false;
}

const char *tc_path_for_rank(TcArena *arena, const char *text, int rank) {
  TcText result = {0};
  for (const char *mark = NULL; (mark = strstr(text, TC_RANK_PLACEHOLDER)); text = mark + strlen(TC_RANK_PLACEHOLDER)) {
    tc_text_format(&result, "%.*s%d", (int)(mark - text), text, rank);
  }
  tc_text_add(&result, text);
  return tc_text_finish(&result, arena);
}

static bool read_rank(const TcOp *entry, const TcInputRequest *request, int rank, TcArrayList *arrays, TcError *error) {
  TcArena arena = {0};
  bool ok = true;
  for (int i = 0; ok && i < request->arguments.count; i++) {
    const char *text = request->arguments.items[i];
    if (request->ranks > 0) text = tc_path_for_rank(&arena, text, rank);
    TC_PUSH(NULL, arrays, (TcArray){0});
    ok = read_argument(entry, i, text, request->ranks > 0, &arrays->items[arrays->count - 1], error);
  }
  tc_arena_free(&arena);
  return ok;
}

static bool check_ranks(const TcOp *entry, const TcInputRequest *request, TcError *error) {
  if (request->ranks > 0) {
    bool has_grid = request->grid[0] > 1 || request->grid[1] > 1 || request->grid[2] > 1;
    return !has_grid || tc_error(error, "a rank is one program, so --ranks takes no --grid");
  }
  TcTypeList types = tc_function_type(entry)->inputs;
  for (int i = 0; i < types.count; i++) {
    if (tc_type_is_window(types.items[i]))
      return tc_error(error, "@%s takes a distributed tensor, so it needs --ranks N", symbol_of(entry));
  }
  return true;
}

// Where Triton has turned a descriptor into a pointer, copies of its sizes and strides and some flags follow that.
// Gives the place of the argument after those, or 0 if they are not the descriptor's own with its flags off.
static int skip_descriptor_parts(TcStringList given, int first, int numbers, int flags) {
  int end = first + numbers + flags;
  if (end + numbers > given.count) return 0;
  for (int i = first; i < end; i++) {
    if (strcmp(given.items[i], i < first + numbers ? given.items[i - first + end] : "0") != 0) return 0;
  }
  return end;
}

// Arguments that were saved with such a program also serve the dumps from before that pass. Empty if they do not fit.
static TcStringList without_descriptor_parts(TcArena *arena, TcTypeList types, TcStringList given, int flags) {
  TcStringList kept = {0};
  int next = 0;
  for (int i = 0; i < types.count && next < given.count; i++) {
    TC_PUSH(arena, &kept, given.items[next++]);
    if (!tc_type_is_named(types.items[i], "tt.tensordesc")) continue;
    next = skip_descriptor_parts(given, next, 2 * tc_triton_block_type(types.items[i])->rank, flags);
    if (next == 0) break;
  }
  return next == given.count && kept.count == types.count ? kept : (TcStringList){0};
}

static bool read_inputs(const TcOp *entry, const TcInputRequest *request, TcInputSet *set, TcError *error) {
  enum { MOST_DESCRIPTOR_FLAGS = 2 };
  TcTypeList types = tc_function_type(entry)->inputs;
  if (request->arguments.count != types.count) {
    TcArena arena = {0};
    TcInputRequest fewer = *request;
    for (int flags = 0; flags <= MOST_DESCRIPTOR_FLAGS && fewer.arguments.count != types.count; flags++)
      fewer.arguments = without_descriptor_parts(&arena, types, request->arguments, flags);
    bool fits = types.count > 0 && fewer.arguments.count == types.count;
    bool ok = fits ? read_inputs(entry, &fewer, set, error) : refuse_count(entry, request->arguments.count, error);
    tc_arena_free(&arena);
    return ok;
  }
  for (int i = 0; i < 3; i++) set->grid[i] = request->grid[0] ? request->grid[i] : 1;
  set->ranks = request->ranks;
  set->choices = request->choices;
  for (int rank = 0; rank < tc_rank_count(request->ranks); rank++) {
    if (!read_rank(entry, request, rank, &set->arguments, error)) return false;
  }
  return true;
}

static bool check_set(const TcOp *entry, const TcInputSet *set, TcError *error) {
  TcTypeList types = tc_function_type(entry)->inputs;
  TcInputRequest launch = {.grid = {set->grid[0], set->grid[1], set->grid[2]}, .ranks = set->ranks};
  if (!check_ranks(entry, &launch, error)) return false;
  if (set->arguments.count != types.count * tc_rank_count(set->ranks)) {
    return tc_error(error, "%d arguments given, but @%s takes %d%s", set->arguments.count, symbol_of(entry),
                    types.count, set->ranks ? " for each rank" : "");
  }
  for (int i = 0; i < set->arguments.count; i++) {
    const TcArray *array = &set->arguments.items[i];
    const TcType *type = types.items[i % types.count];
    TcScalarType element = tc_scalar_type_of(type);
    if (element.width == array->element.width && element.format == array->element.format && fits_shape(type, array))
      continue;
    TcText given = {0};
    tc_array_type_print(&given, array);
    tc_error(error, "arg%d of @%s is %s, not %s", i % types.count, symbol_of(entry), type->spelling, given.bytes);
    tc_text_free(&given);
    return false;
  }
  return true;
}

bool tc_make_inputs(const TcOp *entry, const TcInputRequest *request, const TcRunOptions *options, TcInputs *inputs,
                    TcError *error) {
  if (request->set_count > 0) {
    *inputs = (TcInputs){.borrowed = request->sets, .set_count = request->set_count};
    for (int set = 0; set < request->set_count; set++) {
      if (!check_set(entry, &request->sets[set], error)) return false;
    }
    return true;
  }
  bool lacks_arguments = request->arguments.count == 0 && tc_function_type(entry)->inputs.count > 0;
  *inputs = (TcInputs){.are_generated = lacks_arguments};
  if (!check_ranks(entry, request, error)) return false;
  if (!inputs->are_generated) {
    inputs->set_count = 1;

    return read_inputs(entry, request, &inputs->given, error);
  }
  TcGenerateOptions generate = {
      .grid = request->grid[0] ? request->grid : NULL,
      .set_limit = request->set_limit,
      .step_limit = options->step_limit,
      .zero_masked_loads = options->zero_masked_loads,
      .traced_functions = options->traced_functions,
  };
  bool ok = request->ranks > 0 ? tc_generate_rank_inputs(entry, request->ranks, &generate, &inputs->generated, error)
                               : tc_generate_inputs(entry, &generate, &inputs->generated, error);
  if (!ok) return false;
  inputs->set_count = inputs->generated.sets.count;
  return true;
}

void tc_inputs_free(TcInputs *inputs) {
  tc_generated_set_free(&inputs->given);
  if (inputs->are_generated) tc_generated_free(&inputs->generated);
  *inputs = (TcInputs){0};
}

const TcInputSet *tc_input_set(const TcInputs *inputs, int set) {
  if (inputs->borrowed) return &inputs->borrowed[set];
  return inputs->are_generated ? &inputs->generated.sets.items[set] : &inputs->given;
}

int tc_arguments_per_rank(const TcInputSet *set) {
  return set->arguments.count / tc_rank_count(set->ranks);
}

TcLaunch tc_launch_on(const TcOp *entry, const TcInputSet *set, int threads) {
  return (TcLaunch){entry,   set->arguments,      {set->grid[0], set->grid[1], set->grid[2]},
                    threads, .ranks = set->ranks, .choices = set->choices};
}

void tc_print_why_no_inputs(TcText *out, const TcInputs *inputs) {
  if (inputs->generated.status == TC_RUN_UNDEFINED) {
    tc_text_add(out, "the program is undefined on all generated inputs; give valid ones with --arg. On the first, ");
  }
  tc_describe_finding(out, &inputs->generated.finding);
}
