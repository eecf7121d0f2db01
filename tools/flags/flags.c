#include "tools/flags/flags.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/suggest.h"
#include "tools/api/plugin.h"

const TcFlag tc_plugin_flags[] = {
    {.name = "--plugin", .value = "FILE", .help = "load a pass from a shared library", .repeats = true},
    {0},
};

static const TcFlag *find_flag(const TcFlagSet *accepted, TcSpan name, TcError *error) {
  TcSuggestion suggestion = {.wrong = name};
  for (int table = 0; table < TC_MAX_FLAG_TABLES; table++) {
    for (const TcFlag *flag = accepted->tables[table]; flag && flag->name; flag++) {
      if (tc_span_is(name, flag->name)) return flag;
      tc_consider(&suggestion, flag->name);
    }
  }
  if (suggestion.best) {
    tc_error(error, "%s has no flag %.*s; did you mean %s?", accepted->owner, TC_SPAN_ARGS(name), suggestion.best);
  } else {
    tc_error(error, "%s has no flag %.*s%s", accepted->owner, TC_SPAN_ARGS(name), accepted->advice);
  }
  return NULL;
}

// Reads the flag at words[*next], and its value.
static bool parse_flag(TcCall *call, const TcFlagSet *accepted, int count, char *const *words, int *next,
                       TcError *error) {
  const char *word = words[(*next)++];
  size_t length = strcspn(word, "=");
  const TcFlag *flag = find_flag(accepted, (TcSpan){word, length}, error);
  if (!flag) return false;
  if (!flag->repeats && tc_has_flag(call, flag->name)) return tc_error(error, "%s is given twice", flag->name);

  const char *value = word[length] ? word + length + 1 : NULL;
  if (value && !flag->value) return tc_error(error, "%s takes no value", flag->name);
  if (!value && flag->value) {
    if (*next == count || tc_starts_with(words[*next], "--")) {
      return tc_error(error, "%s needs a value: %s %s", flag->name, flag->name, flag->value);
    }
    value = words[(*next)++];
  }
  TC_PUSH(&call->arena, &call->flags, (TcGivenFlag){flag, value});
  return true;
}

bool tc_load_plugins(TcCall *call, TcError *error) {
  TcStringList paths = tc_flag_texts(call, "--plugin");
  for (int i = 0; i < paths.count; i++) {
    call->extra_passes = tc_plugin_load(&call->arena, paths.items[i], call->extra_passes, error);
    if (!call->extra_passes) return false;
  }
  return true;
}

bool tc_call_parse(TcCall *call, const TcFlagSet *accepted, int count, char *const *words, TcError *error) {
  bool flags_ended = false;
  for (int next = 0; next < count;) {
    const char *word = words[next];
    if (flags_ended || word[0] != '-' || word[1] == '\0') {
      TC_PUSH(&call->arena, &call->operands, word);
      next++;
    } else if (strcmp(word, "--") == 0) {
      flags_ended = true;
      next++;
    } else if (!parse_flag(call, accepted, count, words, &next, error)) {
      return false;
    }
  }
  return true;
}

static const TcGivenFlag *find_given(const TcCall *call, const char *name) {
  for (int i = 0; i < call->flags.count; i++) {
    if (strcmp(call->flags.items[i].flag->name, name) == 0) return &call->flags.items[i];
  }
  return NULL;
}

bool tc_has_flag(const TcCall *call, const char *name) {
  return find_given(call, name) != NULL;
}

const char *tc_flag_text(const TcCall *call, const char *name) {
  const TcGivenFlag *given = find_given(call, name);
  return given ? given->value : NULL;
}

TcStringList tc_flag_texts(TcCall *call, const char *name) {
  TcStringList texts = {0};
  for (int i = 0; i < call->flags.count; i++) {
    if (strcmp(call->flags.items[i].flag->name, name) == 0) TC_PUSH(&call->arena, &texts, call->flags.items[i].value);
  }
  return texts;
}

bool tc_flag_int(const TcCall *call, const char *name, int64_t least, int64_t most, int64_t *value, TcError *error) {
  const char *text = tc_flag_text(call, name);
  if (!text) return true;
  char *end = NULL;
  errno = 0;
  *value = strtoll(text, &end, 10);
  if (end != text && !*end && errno == 0 && *value >= least && *value <= most) return true;
  return tc_error(error, "%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'", name, least, most, text);
}

bool tc_flag_size(const TcCall *call, const char *name, double *value, TcError *error) {
  const char *text = tc_flag_text(call, name);
  if (!text) return true;
  char *end = NULL;
  *value = strtod(text, &end);
  if (end != text && !*end && isfinite(*value) && *value >= 0) return true;
  return tc_error(error, "%s takes a finite number that is not negative, not '%s'", name, text);
}

bool tc_flags_exclude(const TcCall *call, const char *name, const char *other, TcError *error) {
  if (!tc_has_flag(call, name) || !tc_has_flag(call, other)) return true;
  return tc_error(error, "%s and %s do not go together", name, other);
}
