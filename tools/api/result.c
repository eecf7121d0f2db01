#include "tools/api/result.h"

#include <stdlib.h>

#include "checker/cases/values.h"
#include "checker/report/error_json.h"

TcResult *tc_new_result(TcVerdict verdict, json_t *report, TcText *text) {
  TcResult *result = tc_allocate(sizeof *result);
  *result = (TcResult){.verdict = verdict, .report = report, .json = json_dumps(report, JSON_INDENT(1)), .text = *text};
  *text = (TcText){0};
  return result;
}

TcResult *tc_new_error_result(const TcError *error) {
  TcText text = {0};
  tc_error_print(&text, error);
  return tc_new_result(tc_verdict_of_error(error), tc_error_json(error), &text);
}

void tc_take_outputs(TcResult *result, TcRunResult *run, int ranks) {
  for (int i = 0; i < run->outputs.count && run->status == TC_RUN_OK; i++) {
    TcOutput *output = &run->outputs.items[i];
    TcText name = {0};
    TcText type = {0};
    tc_output_name_print(&name, output, ranks);
    tc_scalar_type_print(&type, output->array.element);
    TcNamedOutput named = {tc_text_finish(&name, &result->arena), tc_text_finish(&type, &result->arena), output->array};
    TC_PUSH(&result->arena, &result->outputs, named);
    output->array.bytes = NULL;
  }
}

void tc_result_destroy(TcResult *result) {
  if (!result) return;
  for (int i = 0; i < result->outputs.count; i++) tc_array_free(&result->outputs.items[i].array);
  json_decref(result->report);
  free(result->json);
  tc_text_free(&result->text);
  tc_arena_free(&result->arena);
  free(result);
}

const char *tc_result_verdict(const TcResult *result) {
  return tc_verdict_name(result->verdict);
}

int tc_result_exit_code(const TcResult *result) {
  return tc_verdict_exit_code(result->verdict);
}

const char *tc_result_json(const TcResult *result) {
  return result->json;
}

const char *tc_result_text(const TcResult *result) {
  return tc_text_string(&result->text);
}

static const json_t *member(const json_t *value, const char *key, size_t length) {
  if (!json_is_array(value)) return json_object_getn(value, key, length);
  bool is_index = length > 0 && strspn(key, "0123456789") == length;
  return is_index ? json_array_get(value, strtoull(key, NULL, 10)) : NULL;
}

const char *tc_result_field(TcResult *result, const char *path) {
  const json_t *value = result->report;
  do {
    size_t length = strcspn(path, ".");
    value = member(value, path, length);
    path += length;
  } while (*path++);
  if (json_is_array(value)) return tc_arena_format(&result->arena, "%zu", json_array_size(value));
  if (json_is_number(value)) return tc_arena_format(&result->arena, "%.17g", json_number_value(value));
  if (json_is_boolean(value)) return json_is_true(value) ? "true" : "false";
  return json_string_value(value);
}

const void *tc_result_output(const TcResult *result, const char *name, const char **type, int *rank,
                             const int64_t **shape) {
  for (int i = 0; i < result->outputs.count; i++) {
    const TcNamedOutput *output = &result->outputs.items[i];
    if (strcmp(output->name, name) != 0) continue;
    if (type) *type = output->type;
    if (rank) *rank = output->array.rank;
    if (shape) *shape = output->array.shape;
    return output->array.bytes;
  }
  return NULL;
}
