// The ops of Shardy that JAX emits.
#include "ir/dialects/stablehlo/sdy.h"

#include "ir/dialects/stablehlo/rules.h"
#include "ir/verify.h"

enum { MOST_PROCESSES = 1 << 20 };

// Processes count through the mesh in row-major order. Gives the size of the axis, or 0 if the mesh has none such.
static int64_t find_axis(const TcTerm *axes, TcSpan name, int64_t process, int64_t *index, int64_t *processes) {
  int64_t found = 0;
  *processes = 1;
  for (int i = axes->parts.count - 1; i >= 0; i--) {
    const TcTerm *axis = axes->parts.items[i];
    int64_t size = 0;
    if (!axis->key || !tc_term_is_int(axis, &size) || size < 1 || size > MOST_PROCESSES / *processes)
      return *processes = 0;
    if (tc_span_is(name, axis->key)) {
      found = size;
      *index = process / *processes % size;
    }
    *processes *= size;
  }
  return found;
}

// `{"x", "y"}`. Axes that are not manual are left to the compiler, so they cut nothing.
static const char *read_dimension(const TcOp *op, const TcTerm *axes, const char *first, const char *text,
                                  int64_t process, TcShard *shard) {
  int64_t count = 1;
  int64_t block = 0;
  for (text += strspn(text, "{?, "); *text == '"' && strchr(text + 1, '"'); text += strspn(text, "?, ")) {
    TcSpan name = {text, (size_t)(strchr(text + 1, '"') + 1 - text)};
    int64_t index = 0;
    int64_t size = find_axis(axes, name, process, &index, &shard->processes);
    const TcTerm *manual = tc_term_at(tc_op_attr(op, "manual_axes")->term, 0);
    // An axis that came twice would leave blocks to no process.
    for (const char *earlier = first; earlier < text; earlier++) size *= strncmp(earlier, name.start, name.length) != 0;
    if (size == 0) return NULL;
    for (int i = 0; manual && i < manual->parts.count; i++) {
      if (!tc_span_is(name, manual->parts.items[i]->word)) continue;
      block = block * size + index;
      count *= size;
      break;
    }
    text += name.length;
  }
  tc_dims_add(&shard->counts, count);
  tc_dims_add(&shard->indices, block);
  return *text == '}' ? text + 1 + strspn(text + 1, ", ") : NULL;
}

// The attribute is `#sdy.sharding_per_value<[<@mesh, [{"x"}, {}]>, ...]>`.
bool tc_shard_of(const TcOp *op, bool is_result, int position, int64_t process, TcShard *shard) {
  const TcAttr *shardings = tc_op_attr(op, is_result ? "out_shardings" : "in_shardings");
  const TcTerm *name = tc_term_at(tc_term_at(tc_term_at(shardings->term, 0), position), 0);
  const TcOp *mesh = name && name->word[0] == '@' ? tc_symbol_lookup(op, name->word + 1) : NULL;
  const TcTerm *description =
      tc_op_is(mesh, TC_OP_SDY_MESH) && tc_op_attr(mesh, "mesh") ? tc_op_attr(mesh, "mesh")->term : NULL;
  if (!description || description->parts.count != 1) return false;
  const TcTerm *axes = description->parts.items[0];
  const char *text = shardings->string;
  for (int i = 0; text && i <= position; i++) text = strstr(text + 1, "<@");
  text = text ? strchr(text, '[') : NULL;
  *shard = (TcShard){0};
  find_axis(axes, tc_span(""), process, &(int64_t){0}, &shard->processes);
  const char *first = text = text ? text + 1 : NULL;
  while (text && *text == '{' && shard->counts.count >= 0) text = read_dimension(op, axes, first, text, process, shard);
  return text && *text == ']' && shard->processes > 0;
}

static bool verify_blocks(const TcOp *op, bool is_result, TcValueList whole, TcValueList parts, TcError *error) {
  if (whole.count != parts.count)
    return tc_op_error(op, error, "needs its region to have a part of each operand and result");
  for (int i = 0; i < whole.count; i++) {
    const TcType *type = whole.items[i]->type;
    const TcType *part = parts.items[i]->type;
    TcShard shard;
    if (!tc_shard_of(op, is_result, i, 0, &shard) || !tc_type_is_static(type))
      return tc_op_unsupported(op, error, "has a sharding, a mesh or a dynamic shape that is not supported");
    bool fits = part->kind == TC_TYPE_TENSOR && part->element == type->element && part->rank == type->rank &&
                shard.counts.count == type->rank;
    for (int axis = 0; fits && axis < type->rank; axis++)
      fits = type->shape[axis] % shard.counts.at[axis] == 0 &&
             type->shape[axis] / shard.counts.at[axis] == part->shape[axis];
    if (!fits) return tc_op_error(op, error, "does not cut %s into %s", type->spelling, part->spelling);
  }
  return true;
}

static bool verify_manual(const TcOp *op, TcError *error) {
  const TcBlock *body = tc_op_body(op, 0);
  if (!body || !tc_op_is(body->last, TC_OP_SDY_RETURN))
    return tc_op_error(op, error, "needs its region to end with 'sdy.return'");
  return verify_blocks(op, false, op->operands, body->arguments, error) &&
         verify_blocks(op, true, op->results, body->last->operands, error);
}

// What stands between brackets becomes an attribute, between `before` and `after`.
static bool parse_wrapped(TcParser *parser, TcOpDraft *draft, const char *name, const char *before, const char *after) {
  const char *text = tc_parse_bracketed(parser);
  if (!text) return false;
  text = tc_arena_format(parser->arena, "%s%s%s", before, text, after);
  tc_draft_set_attr(parser, draft, name, tc_attr_text(parser->context, TC_ATTR_OPAQUE, text));
  return true;
}

static bool parse_sharding(TcParser *parser, TcOpDraft *draft) {
  return parse_wrapped(parser, draft, "sharding", "#sdy.sharding<", ">");
}

static bool parse_mesh(TcParser *parser, TcOpDraft *draft) {
  const char *name = tc_parse_symbol(parser);
  if (name) tc_draft_set_attr(parser, draft, "sym_name", tc_attr_text(parser->context, TC_ATTR_STRING, name));
  return name && tc_expect(parser, "=") && parse_wrapped(parser, draft, "mesh", "#sdy.mesh<", ">");
}

static bool parse_manual(TcParser *parser, TcOpDraft *draft) {
  static const char *const fields[][3] = {{"in_shardings", "#sdy.sharding_per_value<[", "]>"},
                                          {"out_shardings", "#sdy.sharding_per_value<[", "]>"},
                                          {"manual_axes", "#sdy<manual_axes{", "}>"}};
  for (int i = 0; i < TC_COUNT(fields); i++) {
    if (!tc_expect(parser, fields[i][0]) || !tc_expect(parser, "=") ||
        !parse_wrapped(parser, draft, fields[i][0], fields[i][1], fields[i][2]))
      return false;
  }
  TcArgumentList arguments = {0};
  return tc_expect(parser, "(") && tc_parse_typed_arguments(parser, &arguments) &&
         tc_parse_region(parser, draft, arguments);
}

static const TcOpDef ops[] = {
    {"sdy.mesh", .attributes = "sym_name:string mesh", .syntax = "custom attr-dict", .parse = parse_mesh,
     .summary = "Names the axes of a grid of processes."},
    {"sdy.sharding_constraint", .operands = "input", .results = "result", .attributes = "sharding",
     .types = "result = input", .syntax = "$input custom attr-dict : type($input)", .parse = parse_sharding,
     .summary = "Its operand."},
    {"sdy.manual_computation", .operands = "tensors:tensor*", .results = "results:tensor*",
     .attributes = "in_shardings out_shardings manual_axes", .regions = 1, .terminator = TC_OP_SDY_RETURN,
     .syntax = "($tensors) custom attr-dict : functional-type", .parse = parse_manual, .verify = verify_manual,
     .traits = TC_SYNCHRONISES, .effects = TC_WRITES,
     .summary = "Runs its region on each rank's blocks of the operands, and joins the blocks that the ranks give."},
    {"sdy.return", .operands = "results*", .syntax = "$results attr-dict {: type($results)}",
     .traits = TC_TERMINATOR | TC_YIELD, .summary = "Hands blocks to the op around it."},
};

const TcDialect tc_dialect_sdy = {"sdy", .ops = ops, .op_count = TC_COUNT(ops)};
