#include "checker/generate/writer.h"

#include <assert.h>

#include "checker/inputs/fill.h"

uint64_t tc_gen_bits(TcGen *gen) {
  return tc_random_at(gen->request.seed, gen->draws++);
}

int tc_gen_draw(TcGen *gen, int low, int high) {
  assert(low <= high);
  return low + (int)(tc_gen_bits(gen) % (uint64_t)(high - low + 1));
}

bool tc_gen_chance(TcGen *gen, int percent) {
  return tc_gen_draw(gen, 0, 99) < percent;
}

bool tc_gen_habit(TcGen *gen, TcGenHabit habit, int percent) {
  TcFeatures feature = (TcFeatures)1 << habit;
  if (!(gen->request.features & feature) || !tc_gen_chance(gen, percent)) return false;
  gen->used |= feature;
  return true;
}

const char *tc_gen_word(TcGen *gen, const char *words) {
  int spaces = 0;
  for (const char *at = words; *at; at++) spaces += *at == ' ';
  for (int skipped = tc_gen_draw(gen, 0, spaces); skipped > 0; skipped--) words += strcspn(words, " ") + 1;
  return tc_arena_string(&gen->arena, words, strcspn(words, " "));
}

TcGenInts tc_gen_permutation(TcGen *gen, int count) {
  TcGenInts order = {0};
  for (int i = 0; i < count; i++) order = tc_gen_with(order, tc_gen_draw(gen, 0, i), i);
  return order;
}

bool tc_gen_since(const TcGen *gen, int version) {
  return gen->request.mlir_version == 0 || gen->request.mlir_version >= version;
}

bool tc_gen_is_kernel(const TcGen *gen) {
  return gen->request.family == TC_FAMILY_TRITON;
}

void tc_gen_add(TcGenValues *values, TcGenValue *value) {
  assert(values->count < TC_GEN_LIST_LIMIT);
  values->at[values->count++] = value;
}

TcGenValue *tc_gen_name(TcGen *gen, TcGenType type) {
  TcGenValue *value = TC_NEW(&gen->arena, TcGenValue);
  value->name = tc_arena_format(&gen->arena, "%%%d", gen->name_count++);
  value->type = type;
  value->range = tc_gen_full_range(type.element);
  value->buffer = value;
  value->touched = ++gen->clock;
  return value;
}

TcGenValues tc_gen_names_like(TcGen *gen, TcGenValues models) {
  TcGenValues names = {0};
  for (int i = 0; i < models.count; i++) tc_gen_add(&names, tc_gen_name(gen, models.at[i]->type));
  return names;
}

TcGenValue *tc_gen_offer(TcGen *gen, TcGenValue *value) {
  value->touched = ++gen->clock;
  if (gen->function->scope->depth == 0) value->role = TC_GEN_SYMBOL;
  TC_PUSH(&gen->arena, &gen->function->values, value);
  return value;
}

void tc_gen_offer_all(TcGen *gen, TcGenValues values) {
  for (int i = 0; i < values.count; i++) tc_gen_offer(gen, values.at[i]);
}

TcGenValue *tc_gen_withdraw(TcGen *gen) {
  TcGenPool *values = &gen->function->values;
  return values->items[--values->count];
}

static void print_value(TcGen *gen, TcText *out, char directive, TcGenValue *value) {
  switch (directive) {
  case 'v':
  case 'V':
    value->uses++;
    value->touched = ++gen->clock;
    tc_text_add(out, value->name);
    break;
  case 'e': tc_text_add(out, tc_gen_element_name(value->type.element)); break;
  case 'A': tc_text_format(out, "%s: ", value->name); __attribute__((fallthrough));
  default: tc_gen_print_type(out, value->type);
  }
}

static void print_values(TcGen *gen, TcText *out, char directive, TcGenValue *const *values, int count) {
  for (int i = 0; i < count; i++) {
    if (i > 0) tc_text_add(out, ", ");
    print_value(gen, out, directive, values[i]);
  }
}

static void print_directive(TcGen *gen, TcText *out, char directive, va_list *arguments) {
  if (strchr("vte", directive)) {
    print_value(gen, out, directive, va_arg(*arguments, TcGenValue *));
  } else if (strchr("VTA", directive)) {
    TcGenValues values = va_arg(*arguments, TcGenValues);
    print_values(gen, out, directive, values.at, values.count);
  } else if (directive == 'l') {
    TcGenInts list = va_arg(*arguments, TcGenInts);
    for (int i = 0; i < list.count; i++) tc_text_format(out, "%s%d", i ? ", " : "", list.at[i]);
  } else if (directive == 'y') {
    tc_gen_print_type(out, va_arg(*arguments, TcGenType));
  } else if (directive == 'd') {
    tc_text_format(out, "%d", va_arg(*arguments, int));
  } else {
    assert(directive == 's');
    tc_text_add(out, va_arg(*arguments, const char *));
  }
}

static void expand(TcGen *gen, TcText *out, TcGenValues results, const char *format, va_list *arguments) {
  for (const char *mark; (mark = strchr(format, '$')); format = mark + 2) {
    tc_text_add_bytes(out, format, (size_t)(mark - format));
    if (mark[1] == 'r')
      print_values(gen, out, 'T', results.at, results.count);
    else
      print_directive(gen, out, mark[1], arguments);
  }
  tc_text_add(out, format);
}

const char *tc_gen_text(TcGen *gen, const char *format, ...) {
  TcText text = {0};
  va_list arguments;
  va_start(arguments, format);
  expand(gen, &text, TC_GEN_NO_VALUES, format, &arguments);
  va_end(arguments);
  return tc_text_finish(&text, &gen->arena);
}

void tc_gen_join(TcGen *gen, const char **list, const char *item) {
  *list = **list ? tc_gen_text(gen, "$s, $s", *list, item) : item;
}

static void write_line(TcGen *gen, int depth, bool names_results, TcGenValues results, const char *format,
                       va_list *arguments) {
  TcText *out = &gen->function->body;
  for (int i = 0; i <= depth; i++) tc_text_add(out, "  ");
  for (int i = 0; names_results && i < results.count; i++) {
    tc_text_add(out, results.at[i]->name);
    tc_text_add(out, i + 1 < results.count ? ", " : " = ");
  }
  expand(gen, out, results, format, arguments);
  tc_text_add_char(out, '\n');
}

#define WRITE_LINE(gen, depth, names_results, results, format)                                                         \
  do {                                                                                                                 \
    va_list arguments;                                                                                                 \
    va_start(arguments, format);                                                                                       \
    write_line(gen, depth, names_results, results, format, &arguments);                                                \
    va_end(arguments);                                                                                                 \
  } while (0)

void tc_gen_line(TcGen *gen, const char *format, ...) {
  WRITE_LINE(gen, gen->function->scope->depth, false, TC_GEN_NO_VALUES, format);
}

TcGenValue *tc_gen_op(TcGen *gen, TcGenType type, const char *format, ...) {
  TcGenValue *result = tc_gen_name(gen, type);
  WRITE_LINE(gen, gen->function->scope->depth, true, TC_GEN_VALUES(result), format);
  return tc_gen_offer(gen, result);
}

void tc_gen_results(TcGen *gen, TcGenValues results, const char *format, ...) {
  WRITE_LINE(gen, gen->function->scope->depth, true, results, format);
  tc_gen_offer_all(gen, results);
}

void tc_gen_open(TcGen *gen, TcGenValues results, const char *format, ...) {
  TcGenFunction *function = gen->function;
  WRITE_LINE(gen, function->scope->depth, true, results, format);
  TcGenScope *scope = tc_arena_copy(&gen->arena, function->scope, sizeof *scope);
  scope->outer = function->scope;
  scope->results = results;
  scope->first_value = function->values.count;
  scope->depth++;
  function->scope = scope;
}

void tc_gen_reopen(TcGen *gen, const char *format, ...) {
  const TcGenScope *scope = gen->function->scope;
  gen->function->values.count = scope->first_value;
  WRITE_LINE(gen, scope->depth - 1, false, scope->results, format);
}

void tc_gen_close(TcGen *gen, const char *format, ...) {
  const TcGenScope *scope = gen->function->scope;
  gen->function->values.count = scope->first_value;
  WRITE_LINE(gen, scope->depth - 1, false, scope->results, format);
  gen->function->scope = scope->outer;
  tc_gen_offer_all(gen, scope->results);
}

void tc_gen_terminator(TcGen *gen, const char *name, TcGenValues values) {
  tc_gen_line(gen, values.count > 0 ? "$s $V : $T" : "$s", name, values, values);
}

TcGenFunction *tc_gen_begin_function(TcGen *gen, TcGenFunction *function) {
  TcGenFunction *outer = gen->function;
  function->scope = TC_NEW(&gen->arena, TcGenScope);
  gen->function = function;
  return outer;
}

static void print_constant(TcText *out, const TcGenValue *constant) {
  tc_text_format(out, "  %s = arith.constant %s", constant->name, constant->literal);
  if (!tc_gen_same_type(constant->type, tc_gen_scalar(TC_GEN_I1))) {
    tc_text_add(out, " : ");
    tc_gen_print_type(out, constant->type);
  }
  tc_text_add_char(out, '\n');
}

void tc_gen_end_function(TcGen *gen, const char *heading, const char *attributes, TcGenValues results,
                         TcGenFunction *outer) {
  TcGenFunction *function = gen->function;
  bool is_kernel = tc_gen_is_kernel(gen);
  tc_gen_terminator(gen, is_kernel ? "tt.return" : "return", results);
  TcText *out = &gen->module;
  tc_text_format(out, "%s.func %s(", is_kernel ? "tt" : "func", heading);
  print_values(gen, out, 'A', function->arguments.items, function->arguments.count);
  tc_text_add(out, results.count > 0 ? tc_gen_text(gen, ") -> ($T)", results) : ")");
  if (*attributes) tc_text_format(out, " attributes {%s}", attributes);
  tc_text_add(out, " {\n");
  for (int i = 0; i < function->constants.count; i++) {
    if (function->constants.items[i]->uses > 0) print_constant(out, function->constants.items[i]);
  }
  tc_text_format(out, "%s}\n", tc_text_string(&function->body));
  tc_text_free(&function->body);
  gen->function = outer;
}
