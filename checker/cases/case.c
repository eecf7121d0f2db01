#include "checker/cases/case.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/suggest.h"
#include "checker/cases/confinement.h"
#include "checker/cases/json.h"
#include "checker/cases/npy.h"
#include "checker/cases/values.h"

enum { CASE_VERSION = 1 };

static const char *copy_string(TcArena *arena, const json_t *string) {
  return string ? tc_arena_string(arena, json_string_value(string), json_string_length(string)) : NULL;
}

static bool ends_with(const char *text, const char *suffix) {
  return strlen(text) >= strlen(suffix) && strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

// {"shape": [4, 8], "type": "f32"} is "4x8xf32".
static const char *array_type_text(TcArena *arena, const json_t *array) {
  const json_t *shape = json_object_get(array, "shape");
  const char *text = json_string_value(json_object_get(array, "type"));
  for (size_t axis = json_array_size(shape); text && axis-- > 0;) {
    const json_t *size = json_array_get(shape, axis);
    text = json_is_integer(size) ? tc_arena_format(arena, "%" PRId64 "x%s", (int64_t)json_integer_value(size), text)
                                 : NULL;
  }
  return json_array_size(shape) > 0 ? text : NULL;
}

// Any other string is a number that JSON cannot spell, such as "nan". What --arg would read as a file is one here too,
// so that it is looked for in the case's folder and not in the current one.
static bool names_file(const char *text) {
  char *end = NULL;
  strtod(text, &end);
  return ends_with(text, ".npy") || strchr(text, '/') || (*end && tc_path_exists(text));
}

// As --arg takes it.
static const char *argument_text(TcArena *arena, const char *folder, const json_t *argument) {
  if (json_is_integer(argument)) return tc_arena_format(arena, "%" PRId64, (int64_t)json_integer_value(argument));
  if (json_is_real(argument)) return tc_arena_format(arena, "%.17g", json_real_value(argument));
  if (json_is_boolean(argument)) return json_is_true(argument) ? "1" : "0";
  if (json_is_object(argument)) return array_type_text(arena, argument);
  if (!json_is_string(argument)) return NULL;
  const char *text = copy_string(arena, argument);
  return names_file(text) ? tc_arena_format(arena, "%s/%s", folder, text) : text;
}

static bool read_grid(const json_t *sizes, int64_t grid[3]) {
  size_t count = json_array_size(sizes);
  for (size_t i = 0; i < 3; i++) {
    grid[i] = i < count ? json_integer_value(json_array_get(sizes, i)) : 1;
    if (grid[i] < 1 || grid[i] > TC_LARGEST_GRID) return false;
  }
  return count >= 1 && count <= 3;
}

static const struct {
  const char *key;
  size_t offset;
  int largest;
} choice_fields[] = {
    {"order", offsetof(TcChoices, order), TC_ORDER_COUNT - 1},
    {"skews_layouts", offsetof(TcChoices, skews_layouts), 1},
    {"misaligned", offsetof(TcChoices, misaligned), INT32_MAX},
    {"changes_globals", offsetof(TcChoices, changes_globals), 1},
    {"repeats_memory", offsetof(TcChoices, repeats_memory), 1},
    {"alias", offsetof(TcChoices, alias), INT32_MAX},
    {"carrier", offsetof(TcChoices, carrier), INT32_MAX},
    {"alias_shift", offsetof(TcChoices, alias_shift), INT32_MAX},
};

static int *choice_field(TcChoices *choices, int field) {
  return (int *)((char *)choices + choice_fields[field].offset);
}

static bool read_choices(const json_t *object, TcChoices *choices) {
  size_t known = 0;
  for (int i = 0; i < TC_COUNT(choice_fields); i++) {
    const json_t *value = json_object_get(object, choice_fields[i].key);
    if (value && (!json_is_integer(value) || json_integer_value(value) < 0 ||
                  json_integer_value(value) > choice_fields[i].largest))
      return false;
    *choice_field(choices, i) = (int)json_integer_value(value);
    known += value != NULL;
  }
  return json_is_object(object) && json_object_size(object) == known;
}

static json_t *choices_json(TcChoices choices) {
  json_t *object = json_object();
  for (int i = 0; i < TC_COUNT(choice_fields); i++) {
    if (*choice_field(&choices, i))
      json_object_set_new(object, choice_fields[i].key, json_integer(*choice_field(&choices, i)));
  }
  return object;
}

// Gives what is wrong, or NULL.
static const char *read_fields(TcArena *arena, const char *folder, const json_t *root, TcCase *result) {
  const json_t *version = json_object_get(root, "version");
  const json_t *entry = json_object_get(root, "entry");
  const json_t *grid = json_object_get(root, "grid");
  const json_t *arguments = json_object_get(root, "args");
  const json_t *undefined = json_object_get(root, "undefined");
  const json_t *ranks = json_object_get(root, "ranks");
  if (!json_is_object(root)) return "it must hold an object";
  if (version && json_integer_value(version) != CASE_VERSION) return "this tilecheck reads only \"version\": 1";
  if (entry && !json_is_string(entry)) return "\"entry\" must be a string";
  if (undefined && !json_is_string(undefined)) return "\"undefined\" must be a string";
  if (grid && !read_grid(grid, result->inputs.grid)) return "\"grid\" must list one to three positive 32-bit sizes";
  if (arguments && !json_is_array(arguments)) return "\"args\" must be a list";
  if (ranks && (json_integer_value(ranks) < 1 || json_integer_value(ranks) > TC_MOST_RANKS))
    return "\"ranks\" must be a number from 1 to 4096";

  const json_t *choices = json_object_get(root, "tilecheck.choices");
  if (choices && !read_choices(choices, &result->inputs.choices))
    return "\"tilecheck.choices\" has an unknown key, or a number out of range";

  result->inputs.ranks = (int)json_integer_value(ranks);
  result->inputs.entry = copy_string(arena, entry);
  result->undefined = copy_string(arena, undefined);
  for (size_t i = 0; i < json_array_size(arguments); i++) {
    const char *text = argument_text(arena, folder, json_array_get(arguments, i));
    if (!text)
      return "each of \"args\" must be a number or the name of a .npy file, or have a \"shape\" and a \"type\"";
    TC_PUSH(arena, &result->inputs.arguments, text);
  }
  return NULL;
}

static const char *read_found_with(TcArena *arena, const json_t *root, TcFoundWith *found_with) {
  const char *const keys[] = {"passes", "with", "on"};
  const char **fields[] = {&found_with->passes, &found_with->command, &found_with->target};
  for (int i = 0; i < TC_COUNT(keys); i++) {
    const json_t *value = json_object_get(root, keys[i]);
    if (value && !json_is_string(value)) return tc_arena_format(arena, "\"%s\" must be a string", keys[i]);
    *fields[i] = copy_string(arena, value);
  }
  return NULL;
}

// The missing key that an unknown one may stand for, or NULL.
static const char *key_meant_by(const json_t *root, const char *key) {
  static const char *const keys[] = {"args", "entry", "grid", "ranks", "undefined"};
  TcSuggestion suggestion = {.wrong = tc_span(key)};
  for (int i = 0; i < TC_COUNT(keys); i++) {
    if (strcmp(key, keys[i]) == 0) return NULL;
    if (!json_object_get(root, keys[i])) tc_consider(&suggestion, keys[i]);
  }
  bool may_list_arguments = json_is_array(json_object_get(root, key)) && !json_object_get(root, "args");
  return !suggestion.best && may_list_arguments ? "args" : suggestion.best;
}

// Unknown keys are legal, since other tools keep their own there.
static const char *warn_of_misspelling(TcArena *arena, const char *path, json_t *root) {
  for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
    const char *key = json_object_iter_key(at);
    const char *meant = key_meant_by(root, key);
    if (meant) return tc_arena_format(arena, "%s: the key \"%s\" is ignored; did you mean \"%s\"?", path, key, meant);
  }
  return NULL;
}

bool tc_case_read(TcArena *arena, const char *folder, TcCase *result, TcError *error) {
  const char *path = tc_arena_format(arena, "%s/case.json", folder);
  *result = (TcCase){.program = tc_program_path(arena, folder)};
  json_t *root = tc_json_read(path, error);
  if (!root) return false;
  const char *problem = read_fields(arena, folder, root, result);
  if (!problem) problem = read_found_with(arena, root, &result->found_with);
  result->warning = warn_of_misspelling(arena, path, root);
  json_decref(root);
  if (problem) return tc_error_in_file(error, path, "%s", problem);
  return tc_check_confinement(folder, result->inputs.arguments, error);
}

static json_t *scalar_json(const TcArray *array) {
  if (!array->element.format) return json_integer(tc_array_get(array, 0));
  TcText text = {0};
  tc_element_print(&text, &(TcOutput){.array = *array}, 0);
  json_t *string = json_string(text.bytes);
  tc_text_free(&text);
  return string;
}

static bool write_arguments(TcArena *arena, const char *folder, const TcOp *entry, TcArrayList arrays, json_t *list,
                            TcError *error) {
  TcTypeList types = tc_function_type(entry)->inputs;
  for (int i = 0; i < arrays.count; i++) {
    bool is_scalar = i < types.count ? !types.items[i]->element : arrays.items[i].rank == 0;
    if (is_scalar) {
      json_array_append_new(list, scalar_json(&arrays.items[i]));
      continue;
    }
    const char *name = tc_arena_format(arena, "arg%d.npy", i);
    if (!tc_npy_write(tc_arena_format(arena, "%s/%s", folder, name), &arrays.items[i], error)) return false;
    json_array_append_new(list, json_string(name));
  }
  return true;
}

// Scalars go into files too, since each rank may have its own.
static bool write_rank_arguments(TcArena *arena, const char *folder, const TcInputSet *inputs, json_t *list,
                                 TcError *error) {
  int count = tc_arguments_per_rank(inputs);
  for (int i = 0; i < inputs->arguments.count; i++) {
    const char *path = tc_arena_format(arena, "%s/arg%d.rank%d.npy", folder, i % count, i / count);
    if (!tc_npy_write(path, &inputs->arguments.items[i], error)) return false;
    if (i < count) json_array_append_new(list, json_sprintf("arg%d.rank" TC_RANK_PLACEHOLDER ".npy", i));
  }
  return true;
}

bool tc_case_write_inputs(const char *folder, const TcOp *entry, const TcInputSet *inputs, TcError *error) {
  TcArena arena = {0};
  json_t *arguments = json_array();
  json_t *root = json_pack("{s:i, s:o, s:[III], s:o}", "version", CASE_VERSION, "entry",
                           tc_json_text(tc_op_string(entry, "sym_name")), "grid", (json_int_t)inputs->grid[0],
                           (json_int_t)inputs->grid[1], (json_int_t)inputs->grid[2], "args", arguments);
  if (inputs->ranks > 0) json_object_set_new(root, "ranks", json_integer(inputs->ranks));
  if (!tc_choices_are_plain(&inputs->choices))
    json_object_set_new(root, "tilecheck.choices", choices_json(inputs->choices));
  bool ok = tc_make_folder(folder, error) &&
            (inputs->ranks > 0 ? write_rank_arguments(&arena, folder, inputs, arguments, error)
                               : write_arguments(&arena, folder, entry, inputs->arguments, arguments, error)) &&
            tc_json_write(tc_arena_format(&arena, "%s/case.json", folder), root, error);
  json_decref(root);
  tc_arena_free(&arena);
  return ok;
}

bool tc_case_write_text(const char *folder, const char *name, TcSpan text, TcError *error) {
  TcArena arena = {0};
  bool ok =
      tc_make_folder(folder, error) && tc_write_file(tc_arena_format(&arena, "%s/%s", folder, name), &text, 1, error);
  tc_arena_free(&arena);
  return ok;
}

bool tc_case_write_found_with(const char *folder, TcFoundWith found_with, TcError *error) {
  TcArena arena = {0};
  const char *path = tc_arena_format(&arena, "%s/case.json", folder);
  json_t *root = tc_json_read(path, error);
  if (found_with.passes) json_object_set_new(root, "passes", tc_json_text(found_with.passes));
  if (found_with.command) json_object_set_new(root, "with", tc_json_text(found_with.command));
  if (found_with.target) json_object_set_new(root, "on", tc_json_text(found_with.target));
  bool ok = root && tc_json_write(path, root, error);
  json_decref(root);
  tc_arena_free(&arena);
  return ok;
}

const char *tc_program_path(TcArena *arena, const char *path) {
  return tc_is_folder(path) ? tc_arena_format(arena, "%s/program.mlir", path) : path;
}
