#include "ir/op_info.h"

#include <assert.h>
#include <stdlib.h>

#include "ir/text/syntax.h"

static const TcOpDef unknown_op = {.name = "",
                                   .operands = "operands*",
                                   .results = "results*",
                                   .regions = TC_VARIADIC,
                                   .successors = TC_VARIADIC,
                                   .traits = TC_MAY_TRAP | TC_BRANCHING_REGIONS,
                                   .effects = TC_ANY_EFFECT};

static const char *const op_names[] = {TC_OP_NAMES};

static int compare_names(const void *name, const void *entry) {
  return strcmp(name, *(const char *const *)entry);
}

TcOpId tc_op_id_named(const char *name) {
  const char *const *found = bsearch(name, op_names, TC_OP_ID_COUNT, sizeof *op_names, compare_names);
  return found ? (TcOpId)(found - op_names) : TC_OP_UNKNOWN;
}

const char *tc_op_id_name(TcOpId id) {
  return op_names[id];
}

// Takes the next run of characters that are not separators. Its length is 0 at the end.
static TcSpan next_word(const char **cursor, const char *separators) {
  *cursor += strspn(*cursor, separators);
  TcSpan word = {*cursor, strcspn(*cursor, separators)};
  *cursor += word.length;
  return word;
}

static void register_name(TcContext *context, TcOpInfo *info, TcSpan name) {
  tc_map_put(&context->op_infos, name, info);
  const TcDialect *dialect = info->dialect;
  size_t prefix = strlen(dialect->name);
  if (dialect->older_name && tc_starts_with(name.start, dialect->name) && name.start[prefix] == '.') {
    TcSpan rest = {name.start + prefix, name.length - prefix};
    const char *older = tc_arena_format(&context->arena, "%s%.*s", dialect->older_name, TC_SPAN_ARGS(rest));
    tc_map_put(&context->op_infos, tc_span(older), info);
  }
}

static void register_op(TcContext *context, const TcDialect *dialect, const TcOpDef *def) {
  TcOpInfo *info = TC_NEW(&context->arena, TcOpInfo);
  *info = (TcOpInfo){.id = tc_op_id_named(def->name), .name = def->name, .def = def, .dialect = dialect};
  assert(info->id != TC_OP_UNKNOWN && "a row does not open its line with its name");
  register_name(context, info, tc_span(def->name));

  const char *cursor = def->older_names ? def->older_names : "";
  for (TcSpan name = next_word(&cursor, " "); name.length > 0; name = next_word(&cursor, " ")) {
    register_name(context, info, name);
  }
}

void tc_register_dialects(TcContext *context) {
  for (const TcDialect *const *dialect = tc_dialects; *dialect; dialect++) {
    for (int i = 0; i < (*dialect)->op_count; i++) register_op(context, *dialect, &(*dialect)->ops[i]);
  }
}

static TcFieldList read_fields(TcArena *arena, const char *declaration) {
  TcFieldList fields = {0};
  const char *cursor = declaration ? declaration : "";
  for (TcSpan word = next_word(&cursor, " "); word.length > 0; word = next_word(&cursor, " ")) {
    char last = word.start[word.length - 1];
    TcField field = {.kind = "any", .arity = TC_ARITY_ONE};
    if (last == '?') field.arity = TC_ARITY_OPTIONAL;
    if (last == '*') field.arity = TC_ARITY_MANY;

    char *name = tc_arena_string(arena, word.start, word.length - (field.arity != TC_ARITY_ONE));
    char *colon = strchr(name, ':');
    if (colon) {
      *colon = '\0';
      field.kind = colon + 1;
    }
    field.name = name;
    TC_PUSH(arena, &fields, field);
  }
  return fields;
}

static const TcType *fixed_type(TcContext *context, TcSpan name) {
  const TcFloatFormat *format = tc_float_format_named(name);
  if (format) return tc_type_float(context, format);
  if (tc_span_is(name, "index")) return tc_type_index(context);
  if (name.start[0] == '!') {
    const char *type_name = tc_arena_string(&context->arena, name.start + 1, name.length - 1);
    return tc_type_get(context, &(TcType){.kind = TC_TYPE_DIALECT, .name = type_name});
  }
  assert(name.start[0] == 'i' && "a type rule names neither a group nor a type");
  return tc_type_integer(context, (int)strtol(name.start + 1, NULL, 10));
}

static TcTypeRelation relation_named(TcSpan name) {
  if (tc_span_is(name, "bool")) return TC_RELATION_BOOL;
  if (tc_span_is(name, "element")) return TC_RELATION_ELEMENT;
  if (tc_span_is(name, "pointee")) return TC_RELATION_POINTEE;
  if (tc_span_is(name, "shape")) return TC_RELATION_SHAPE;
  assert(tc_span_is(name, "elements") && "a type rule has an unknown relation");
  return TC_RELATION_ELEMENTS;
}

static void read_rules(TcContext *context, TcOpInfo *info) {
  static const char separators[] = " =;()";
  const char *cursor = info->def->types ? info->def->types : "";
  for (TcSpan target = next_word(&cursor, separators); target.length > 0; target = next_word(&cursor, separators)) {
    TcTypeRule rule = {.relation = TC_RELATION_SAME};
    bool has_target = tc_find_group(info, target, &rule.target);
    assert(has_target && "a type rule names an unknown group");

    TcSpan source = next_word(&cursor, separators);
    if (*cursor == '(') {
      rule.relation = relation_named(source);
      source = next_word(&cursor, separators);
    }
    if (!tc_find_group(info, source, &rule.source)) {
      rule.relation = TC_RELATION_FIXED;
      rule.fixed = fixed_type(context, source);
    }
    TC_PUSH(&context->arena, &info->rules, rule);
  }
}

static void make_ready(TcContext *context, TcOpInfo *info) {
  TcArena *arena = &context->arena;
  const TcOpDef *def = info->def;
  info->operands = read_fields(arena, def->operands);
  info->results = read_fields(arena, def->results);
  info->attributes = read_fields(arena, def->attributes);
  info->hints = read_fields(arena, def->hints);
  assert(info->operands.count <= TC_MAX_OPERAND_GROUPS && info->results.count <= TC_MAX_OPERAND_GROUPS);
  read_rules(context, info);

  if (def->syntax) TC_PUSH(arena, &info->syntaxes, tc_syntax_compile(arena, info, def->syntax));
  for (int i = 0; i < TC_MAX_OLDER_SYNTAXES && def->older_syntax[i]; i++) {
    TC_PUSH(arena, &info->syntaxes, tc_syntax_compile(arena, info, def->older_syntax[i]));
  }
  info->is_ready = true;
}

const TcOpInfo *tc_op_info_find(TcContext *context, TcSpan name) {
  TcOpInfo *info = tc_map_get(&context->op_infos, name);
  if (!info || !info->dialect) return NULL;
  if (!info->is_ready) make_ready(context, info);
  return info;
}

const TcOpInfo *tc_op_info(TcContext *context, TcOpId id) {
  assert(id != TC_OP_UNKNOWN);
  return tc_op_info_find(context, tc_span(op_names[id]));
}

const TcOpInfo *tc_op_info_get(TcContext *context, TcSpan name) {
  TcOpInfo *info = tc_map_get(&context->op_infos, name);
  if (!info) {
    info = TC_NEW(&context->arena, TcOpInfo);
    *info = (TcOpInfo){.name = tc_arena_string(&context->arena, name.start, name.length), .def = &unknown_op};
    tc_map_put(&context->op_infos, (TcSpan){info->name, name.length}, info);
  }
  if (!info->is_ready) make_ready(context, info);
  return info;
}

const TcShapedTypeDef *tc_shaped_type_find(TcSpan name) {
  for (const TcDialect *const *dialect = tc_dialects; *dialect; dialect++) {
    for (int i = 0; i < (*dialect)->type_count; i++) {
      const TcShapedTypeDef *type = &(*dialect)->types[i];
      if (tc_span_is(name, type->name) || (type->older_name && tc_span_is(name, type->older_name))) return type;
    }
  }
  return NULL;
}

int tc_field_index(TcFieldList fields, TcSpan name) {
  for (int i = 0; i < fields.count; i++) {
    if (tc_span_is(name, fields.items[i].name)) return i;
  }
  return -1;
}

bool tc_find_group(const TcOpInfo *info, TcSpan name, TcGroupRef *group) {
  *group = (TcGroupRef){.is_result = false, .index = tc_field_index(info->operands, name)};
  if (group->index < 0) *group = (TcGroupRef){.is_result = true, .index = tc_field_index(info->results, name)};
  return group->index >= 0;
}

const TcField *tc_group_field(const TcOpInfo *info, TcGroupRef group) {
  return &(group.is_result ? info->results : info->operands).items[group.index];
}

static int count_variadic(TcFieldList fields) {
  int count = 0;
  for (int i = 0; i < fields.count; i++) count += fields.items[i].arity != TC_ARITY_ONE;
  return count;
}

bool tc_op_info_has_segments(const TcOpInfo *info) {
  return count_variadic(info->operands) > 1 && !(info->def->traits & TC_EQUAL_GROUPS);
}

bool tc_split_into_groups(TcFieldList fields, int count, int *sizes) {
  int variadic = count_variadic(fields);
  int spare = count - (fields.count - variadic);
  if (spare < 0 || (variadic == 0 ? spare > 0 : spare % variadic != 0)) return false;
  int share = variadic > 0 ? spare / variadic : 0;
  for (int i = 0; i < fields.count; i++) {
    sizes[i] = fields.items[i].arity == TC_ARITY_ONE ? 1 : share;
    if (fields.items[i].arity == TC_ARITY_OPTIONAL && share > 1) return false;
  }
  return true;
}

const TcType *tc_type_rule_apply(TcContext *context, const TcTypeRule *rule, const TcType *source) {
  if (rule->relation == TC_RELATION_FIXED) return rule->fixed;
  if (!source) return NULL;
  const TcType *element = tc_element_type(source);
  switch (rule->relation) {
  case TC_RELATION_SAME: return source;
  case TC_RELATION_BOOL: return tc_type_with_element(context, source, tc_type_integer(context, 1));
  case TC_RELATION_ELEMENT: return element;
  case TC_RELATION_POINTEE:
    return element->kind == TC_TYPE_POINTER ? tc_type_with_element(context, source, element->element) : NULL;
  default: return NULL;
  }
}

TcSpan tc_enum_word(const char *kind, int64_t value) {
  const char *cursor = strchr(kind, '(');
  TcSpan word = next_word(&cursor, "(,)");
  for (int64_t i = 0; i < value && word.length > 0; i++) word = next_word(&cursor, "(,)");
  return value < 0 || tc_span_is(word, "_") ? (TcSpan){"", 0} : word;
}

int tc_enum_value(const char *kind, TcSpan word) {
  const char *cursor = strchr(kind, '(');
  for (int value = 0;; value++) {
    TcSpan candidate = next_word(&cursor, "(,)");
    if (candidate.length == 0) return -1;
    if (candidate.length == word.length && memcmp(candidate.start, word.start, word.length) == 0) return value;
  }
}
