#include "tools/api/job.h"

#include <stdlib.h>

struct TcJob {
  TcArena arena;
  TC_LIST(char *) words;
  TcArrayList arguments;
  TcError mistake; // The first.
};

static const TcFlag flags[] = {{.name = "--on", .value = "TARGET"}, {.name = "--save", .value = "DIR"}, {0}};

static const TcFlag *const tables[TC_MAX_FLAG_TABLES] = {flags, tc_launch_flags, tc_tolerance_flags, tc_plugin_flags};
static const TcFlagSet job_flags = {.owner = "a job", .tables = tables, .advice = ""};

const char *tc_version(void) {
  return TC_VERSION;
}

TcJob *tc_job_create(void) {
  return tc_allocate(sizeof(TcJob));
}

void tc_job_destroy(TcJob *job) {
  if (!job) return;
  for (int i = 0; i < job->arguments.count; i++) tc_array_free(&job->arguments.items[i]);
  tc_arena_free(&job->arena);
  free(job);
}

void tc_job_add_flag(TcJob *job, const char *flag, const char *value) {
  if (job->mistake.kind != TC_ERROR_NONE) return;
  if (!flag || !tc_starts_with(flag, "--") || !flag[2]) {
    tc_error(&job->mistake, "a flag is spelt with its dashes, such as --grid, not '%s'", flag ? flag : "");
    return;
  }
  TC_PUSH(&job->arena, &job->words, tc_arena_format(&job->arena, "%s%s%s", flag, value ? "=" : "", value ? value : ""));
}

static bool read_element_type(const char *name, TcScalarType *type) {
  const TcFloatFormat *format = tc_float_format_named(tc_span(name));
  if (format || strcmp(name, "index") == 0) {
    *type = (TcScalarType){format ? format->width : 64, .format = format};
    return true;
  }
  const char *integer = name + (name[0] == 's' || name[0] == 'u');
  char *end = NULL;
  long width = integer[0] == 'i' ? strtol(integer + 1, &end, 10) : 0;
  *type = (TcScalarType){.width = (int)width};
  return width >= 1 && width <= 64 && !*end;
}

static bool copy_array(TcArray *array, const char *type, const int64_t *shape, const void *data, TcError *error) {
  if (!type || !read_element_type(type, &array->element)) {
    return tc_error(error, "'%s' is not the type of an element, such as f32 or i8", type ? type : "");
  }
  if (array->rank < 0 || array->rank > TC_MAX_RANK || (array->rank > 0 && !shape)) {
    return tc_error(error, "an argument needs a rank from 0 to %d, and that many sizes", TC_MAX_RANK);
  }
  for (int i = 0; i < array->rank; i++) array->shape[i] = shape[i];
  int64_t count = tc_shape_element_count(array->rank, array->shape);
  if (count < 0) return tc_error(error, "an argument has a negative size, or too many elements");
  if (count > 0 && !data) return tc_error(error, "an argument has no data");
  if (!tc_array_allocate(array)) return tc_error(error, "there is not enough memory for an argument");
  tc_copy_sparsely(array->bytes, data, tc_array_size(array));
  return true;
}

void tc_job_add_argument(TcJob *job, const char *type, int rank, const int64_t *shape, const void *data) {
  TcArray array = {.rank = rank};
  if (job->mistake.kind == TC_ERROR_NONE && copy_array(&array, type, shape, data, &job->mistake)) {
    TC_PUSH(&job->arena, &job->arguments, array);
  }
}

static bool lend_arguments(const TcJob *job, TcSettings *settings, TcError *error) {
  TcInputRequest *inputs = &settings->flags.inputs;
  if (job->arguments.count == 0) return true;
  if (inputs->arguments.count > 0) return tc_error(error, "a job takes arguments in memory or --arg, not both");
  settings->arguments = (TcInputSet){.arguments = job->arguments, .ranks = inputs->ranks};
  for (int i = 0; i < 3; i++) settings->arguments.grid[i] = inputs->grid[0] ? inputs->grid[i] : 1;
  inputs->sets = &settings->arguments;
  inputs->set_count = 1;
  return true;
}

bool tc_read_settings(const TcJob *job, TcSettings *settings, TcError *error) {
  *settings = (TcSettings){0};
  TcCall *call = &settings->call;
  *error = job->mistake;
  return error->kind == TC_ERROR_NONE && tc_call_parse(call, &job_flags, job->words.count, job->words.items, error) &&
         tc_load_plugins(call, error) && tc_read_launch_flags(call, &settings->flags, error) &&
         tc_read_target_flag(call, &settings->target, error) && lend_arguments(job, settings, error);
}
