#include "compiler/named_pipelines.h"
#include "compiler/names.h"
#include "compiler/property.h"
#include "tools/cli/command.h"
#include "tools/cli/output.h"

static const TcFlag flags[] = {
    {.name = "--json", .help = "print one JSON object, with all that each pass declares"},
    {0},
};

static json_t *words_json(TcArena *arena, const char *words) {
  json_t *array = json_array();
  TcNameList names = tc_names_split(arena, words);
  for (int i = 0; i < names.count; i++) json_array_append_new(array, tc_json_text(names.items[i]));
  return array;
}

static json_t *options_json(TcArena *arena, const char *words) {
  json_t *object = json_object();
  TcNameList options = tc_names_split(arena, words);
  for (int i = 0; i < options.count; i++) {
    const char *text = options.items[i];
    size_t length = strcspn(text, "=");
    json_object_setn_new(object, text, length, tc_json_text(text[length] ? text + length + 1 : ""));
  }
  return object;
}

static json_t *entry_json(const char *name, const char *summary) {
  return json_pack("{s:s, s:o}", "name", name, "summary", tc_json_text(summary ? summary : ""));
}

static void add_passes(TcArena *arena, json_t *array, const TcPass *const *passes) {
  for (; passes && *passes; passes++) {
    const TcPass *pass = *passes;
    json_t *entry = entry_json(pass->name, pass->summary);
    json_object_set_new(entry, "needs", words_json(arena, pass->needs));
    json_object_set_new(entry, "produces", words_json(arena, pass->produces));
    json_object_set_new(entry, "invalidates", words_json(arena, pass->invalidates));
    json_object_set_new(entry, "creates", words_json(arena, pass->creates));
    json_object_set_new(entry, "options", options_json(arena, pass->options));
    json_object_set_new(entry, "nests", json_boolean(pass->pipeline));
    json_array_append_new(array, entry);
  }
}

static json_t *stages_json(const char *text) {
  json_t *array = json_array();
  TcPipeline pipeline;
  TcError error;
  bool is_read = tc_pipeline_parse(&pipeline, text, NULL, &error);
  for (int i = 0; is_read && i < pipeline.stages.count; i++) {
    TcText stage = {0};
    tc_stage_print(&stage, &pipeline.stages.items[i]);
    json_array_append_new(array, json_string(tc_text_finish(&stage, &pipeline.arena)));
  }
  tc_pipeline_free(&pipeline);
  return array;
}

static json_t *catalogue_json(TcCall *call) {
  json_t *passes = json_array();
  add_passes(&call->arena, passes, tc_passes);
  add_passes(&call->arena, passes, call->extra_passes);
  json_t *pipelines = json_array();
  for (const TcNamedPipeline *pipeline = tc_named_pipelines; pipeline->name; pipeline++) {
    json_t *entry = entry_json(pipeline->name, pipeline->summary);
    json_object_set_new(entry, "passes", stages_json(pipeline->text));
    json_array_append_new(pipelines, entry);
  }
  json_t *properties = json_array();
  for (const TcProperty *const *property = tc_properties; *property; property++) {
    json_array_append_new(properties, entry_json((*property)->name, (*property)->summary));
  }
  return json_pack("{s:o, s:o, s:o}", "passes", passes, "pipelines", pipelines, "properties", properties);
}

static void print_section(const char *title, const json_t *entries) {
  printf("%s:\n", title);
  for (size_t i = 0; i < json_array_size(entries); i++) {
    const json_t *entry = json_array_get(entries, i);
    printf("  %-28s %s\n", json_string_value(json_object_get(entry, "name")),
           json_string_value(json_object_get(entry, "summary")));
  }
}

static bool list_passes(TcCall *call, TcError *error) {
  (void)error;
  json_t *catalogue = catalogue_json(call);
  if (tc_has_flag(call, "--json")) {
    tc_flush_json(catalogue);
    return true;
  }
  print_section("Passes", json_object_get(catalogue, "passes"));
  print_section("\nPipelines", json_object_get(catalogue, "pipelines"));
  print_section("\nProperties", json_object_get(catalogue, "properties"));
  json_decref(catalogue);
  return true;
}

const TcCommand tc_command_passes = {
    .name = "passes",
    .summary = "List the passes and pipelines that --passes takes, and the properties that they declare.",
    .usage = "[--plugin FILE]... [--json]",
    .examples = "--json\n--plugin my_pass.so",
    .flags = {flags, tc_plugin_flags},
    .run = list_passes,
};
