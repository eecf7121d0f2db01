// Reads and prints the text of a pipeline.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "compiler/named_pipelines.h"
#include "compiler/names.h"
#include "compiler/property.h"

enum { MAX_PIPELINE_DEPTH = 8 };

typedef struct Reader {
  TcPipeline *pipeline;
  const TcPass *const *extra_passes;
  TcError *error;
  const char *at;
  int depth;
} Reader;

static bool read_stages(Reader *reader, TcStageList *stages);

static void skip_spaces(Reader *reader) {
  reader->at += strspn(reader->at, " \t\n");
}

static bool accept(Reader *reader, char character) {
  skip_spaces(reader);
  if (*reader->at != character) return false;
  reader->at++;
  return true;
}

static bool expected(const Reader *reader, const char *what) {
  if (!*reader->at) return tc_error(reader->error, "expected %s at the end of the pipeline", what);
  return tc_error(reader->error, "expected %s in the pipeline at '%.40s'", what, reader->at);
}

static const char *read_word(Reader *reader) {
  skip_spaces(reader);
  size_t length = strcspn(reader->at, " \t\n,(){}=");
  reader->at += length;
  return tc_arena_string(&reader->pipeline->arena, reader->at - length, length);
}

static bool read_whole(Reader reader, const char *text, TcStageList *stages) {
  reader.at = text;
  if (!read_stages(&reader, stages)) return false;
  return !*reader.at || expected(&reader, "','");
}

static const TcPass *find_pass(const TcPass *const *passes, const char *name) {
  for (; passes && *passes; passes++) {
    if (strcmp((*passes)->name, name) == 0) return *passes;
  }
  return NULL;
}

static bool report_unknown_pass(const Reader *reader, const char *name) {
  TcSuggestion suggestion = {.wrong = tc_span(name)};
  for (const TcNamedPipeline *named = tc_named_pipelines; named->name; named++) tc_consider(&suggestion, named->name);
  for (const TcPass *const *pass = tc_passes; *pass; pass++) tc_consider(&suggestion, (*pass)->name);
  for (const TcPass *const *pass = reader->extra_passes; pass && *pass; pass++) tc_consider(&suggestion, (*pass)->name);
  if (!suggestion.best) return tc_error(reader->error, "no pass is called '%.40s'; see `tilecheck passes`", name);
  return tc_error(reader->error, "no pass is called '%.40s'; did you mean '%s'?", name, suggestion.best);
}

static bool read_properties(const Reader *reader, const TcPass *pass, const char *words, TcNameList *names) {
  *names = tc_names_split(&reader->pipeline->arena, words);
  for (int i = 0; i < names->count; i++) {
    if (tc_property_exists(names->items[i])) continue;
    return tc_error(reader->error, "pass '%s' declares '%s', which is not a property", pass->name, names->items[i]);
  }
  return true;
}

static bool read_declarations(const Reader *reader, TcStage *stage) {
  TcArena *arena = &reader->pipeline->arena;
  const TcPass *pass = stage->pass;
  TcNameList options = tc_names_split(arena, pass->options);
  for (int i = 0; i < options.count; i++) {
    const char *text = options.items[i];
    size_t length = strcspn(text, "=");
    TcOption option = {.name = tc_arena_string(arena, text, length), .value = text[length] ? text + length + 1 : ""};
    TC_PUSH(arena, &stage->options, option);
  }
  stage->creates = tc_names_split(arena, pass->creates);
  return read_properties(reader, pass, pass->needs, &stage->needs) &&
         read_properties(reader, pass, pass->produces, &stage->produces) &&
         read_properties(reader, pass, pass->invalidates, &stage->invalidates);
}

static bool is_flag(const char *text) {
  return strcmp(text, "true") == 0 || strcmp(text, "false") == 0;
}

static bool is_count(const char *text) {
  char *end = NULL;
  errno = 0;
  long long value = strtoll(text, &end, 10);
  return end != text && !*end && errno == 0 && value >= 0;
}

static bool read_option_value(Reader *reader, const TcPass *pass, TcOption *option) {
  const char *value = accept(reader, '=') ? read_word(reader) : "true";
  const char *kind = NULL;
  if (is_flag(option->value) && !is_flag(value)) kind = "true or false";
  if (is_count(option->value) && !is_count(value)) kind = "a whole number";
  if (kind) {
    return tc_error(reader->error, "option '%s' of pass '%s' takes %s, not '%.40s'", option->name, pass->name, kind,
                    value);
  }
  option->value = value;
  option->is_given = true;
  return true;
}

static bool read_option(Reader *reader, TcStage *stage) {
  const TcPass *pass = stage->pass;
  const char *name = read_word(reader);
  if (!*name) return expected(reader, "an option or '}'");
  for (int i = 0; i < stage->options.count; i++) {
    if (strcmp(stage->options.items[i].name, name) == 0)
      return read_option_value(reader, pass, &stage->options.items[i]);
  }
  return tc_error(reader->error, "pass '%s' has no option '%.40s'; it has %s", pass->name, name,
                  pass->options ? pass->options : "none");
}

static bool read_nested(Reader *reader, TcStage *stage) {
  const TcPass *pass = stage->pass;
  bool is_given = accept(reader, '(');
  if (!pass->pipeline) return !is_given || tc_error(reader->error, "pass '%s' takes no nested pipeline", pass->name);
  if (++reader->depth > MAX_PIPELINE_DEPTH) {
    return tc_error(reader->error, "pipelines nest more than %d deep", MAX_PIPELINE_DEPTH);
  }
  if (!(is_given ? read_stages(reader, &stage->nested) : read_whole(*reader, pass->pipeline, &stage->nested)))
    return false;
  reader->depth--;
  for (int i = 0; i < stage->nested.count; i++) {
    TcNameList creates = stage->nested.items[i].creates;
    for (int j = 0; j < creates.count; j++) tc_names_add(&reader->pipeline->arena, &stage->creates, creates.items[j]);
  }
  return !is_given || accept(reader, ')') || expected(reader, "')'");
}

static bool read_stage(Reader *reader, TcStageList *stages) {
  const char *name = read_word(reader);
  if (!*name) return expected(reader, "the name of a pass");
  for (const TcNamedPipeline *named = tc_named_pipelines; named->name; named++) {
    if (strcmp(named->name, name) != 0) continue;
    reader->pipeline->verify_each |= named->verify_each;
    return read_whole(*reader, named->text, stages);
  }

  TcStage stage = {.pass = find_pass(reader->extra_passes, name)};
  if (!stage.pass) stage.pass = find_pass(tc_passes, name);
  if (!stage.pass) return report_unknown_pass(reader, name);
  if (!read_declarations(reader, &stage)) return false;
  if (accept(reader, '{')) {
    while (!accept(reader, '}')) {
      if (!read_option(reader, &stage)) return false;
      accept(reader, ',');
    }
  }
  if (!read_nested(reader, &stage)) return false;
  TC_PUSH(&reader->pipeline->arena, stages, stage);
  return true;
}

static bool read_stages(Reader *reader, TcStageList *stages) {
  do {
    skip_spaces(reader);
    if (!*reader->at || *reader->at == ')') return true;
    if (!read_stage(reader, stages)) return false;
  } while (accept(reader, ','));
  return true;
}

bool tc_pipeline_parse(TcPipeline *pipeline, const char *text, const TcPass *const *extra_passes, TcError *error) {
  *pipeline = (TcPipeline){0};
  Reader reader = {.pipeline = pipeline, .extra_passes = extra_passes, .error = error};
  return read_whole(reader, text, &pipeline->stages);
}

void tc_pipeline_free(TcPipeline *pipeline) {
  tc_arena_free(&pipeline->arena);
  *pipeline = (TcPipeline){0};
}

void tc_stage_print(TcText *out, const TcStage *stage) {
  tc_text_add(out, stage->pass->name);
  int given = 0;
  for (int i = 0; i < stage->options.count; i++) {
    const TcOption *option = &stage->options.items[i];
    if (option->is_given) tc_text_format(out, "%c%s=%s", given++ ? ' ' : '{', option->name, option->value);
  }
  if (given) tc_text_add_char(out, '}');
  if (!stage->pass->pipeline) return;
  tc_text_add_char(out, '(');
  for (int i = 0; i < stage->nested.count; i++) {
    if (i) tc_text_add_char(out, ',');
    tc_stage_print(out, &stage->nested.items[i]);
  }
  tc_text_add_char(out, ')');
}
