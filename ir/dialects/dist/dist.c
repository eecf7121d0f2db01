#include "ir/dialects/dist/dist.h"
#include "ir/dialects/tile/tile_ops.h"
#include "ir/verify.h"

static bool is_one_of(const char *word, const char *choices) {
  return tc_enum_value(choices, (TcSpan){word, strlen(word)}) >= 0;
}

static const char *kind_around(const TcOp *op) {
  while (tc_op_parent(op) && !tc_op_has_trait(op, TC_FUNCTION)) op = tc_op_parent(op);
  return tc_dist_function_kind(op);
}

// What holds for every op of the dialect.
static bool verify_common(const TcOp *op, TcError *error) {
  if (!is_one_of(kind_around(op), "enum32(host,orchestration,kernel,spmd,group)"))
    return tc_op_error(op, error, "is in a function of the unknown dist.kind \"%s\"", kind_around(op));
  for (int i = 0; i < op->operands.count; i++) {
    const TcType *type = op->operands.items[i]->type;
    if (!tc_type_is_window(type)) continue;
    bool holds_numbers = tc_type_is_int(type->element) || type->element->format;
    if (!holds_numbers || type->rank < 1 || !tc_type_is_static(type) || tc_type_element_count(type) <= 0)
      return tc_op_error(op, error, "needs a window of numbers with a fixed shape, not %s", type->spelling);
  }
  return true;
}

// For the ops that may say `in %domain`.
static bool verify_placed(const TcOp *op, TcError *error) {
  if (tc_op_operand(op, "domain") && strcmp(kind_around(op), "host") != 0)
    return tc_op_error(op, error, "can name a domain only in a host function");
  return verify_common(op, error);
}

static const TcType *operand_type(const TcOp *op, const char *name) {
  return tc_op_operand(op, name)->type;
}

// What a get or a put moves.
static const TcType *moved_type(const TcOp *op) {
  return op->results.count > 0 ? tc_op_result(op)->type : operand_type(op, "value");
}

static bool verify_moved(const TcOp *op, TcError *error) {
  const TcType *type = moved_type(op);
  if (!verify_common(op, error)) return false;
  if (!tc_type_is_tile(type) || tc_type_element_count(type) <= 0)
    return tc_op_error(op, error, "needs a fixed shape with at least one element, not %s", type->spelling);
  return type->element == operand_type(op, "window")->element ||
         tc_op_error(op, error, "needs a window that holds %s", type->element->spelling);
}

static bool verify_box(const TcOp *op, TcError *error) {
  int rank = operand_type(op, "window")->rank;
  if (!verify_moved(op, error) || !tc_verify_mixed(op, "offsets", "static_offsets", rank, error)) return false;
  return moved_type(op)->rank <= rank || tc_op_error(op, error, "cannot move more dimensions than its window has");
}

static bool verify_tile_access(const TcOp *op, TcError *error) {
  const TcType *type = moved_type(op);
  if (!verify_moved(op, error) || !tc_verify_mixed(op, "strides", "static_strides", type->rank, error)) return false;
  bool has_valid = tc_op_attr(op, "static_valid") || tc_op_operands(op, "valid").count > 0;
  if (has_valid && !tc_verify_mixed(op, "valid", "static_valid", type->rank, error)) return false;
  return tc_type_element_count(type) * tc_type_byte_size(type->element) <= tc_tile_capacity(type) ||
         tc_op_error(op, error, "has a tile that does not fit its space: %s", type->spelling);
}

static bool verify_pointer(const TcOp *op, TcError *error) {
  if (!verify_common(op, error)) return false;
  return tc_op_result(op)->type->element == operand_type(op, "window")->element ||
         tc_op_error(op, error, "needs a pointer to the window's element type");
}

static bool verify_signal(const TcOp *op, TcError *error) {
  int64_t signal = tc_op_int(op, "signal", 0);
  if (signal >= 0 && signal < TC_DIST_SIGNALS) return verify_common(op, error);
  return tc_op_error(op, error, "needs a signal from 0 to %d", TC_DIST_SIGNALS - 1);
}

static bool verify_reduction(const TcOp *op, TcError *error) {
  TcSpan kind = tc_dist_reduction(op);
  const TcType *element = op->operands.items[0]->type->element;
  if ((kind.start[kind.length - 1] == 'f') == (element->format != NULL)) return verify_placed(op, error);
  return tc_op_error(op, error, "cannot apply %.*s to %s", TC_SPAN_ARGS(kind), element->spelling);
}

static bool verify_rows(const TcOp *op, const char *whole_name, const char *row_name, TcError *error) {
  const TcType *whole = operand_type(op, whole_name);
  const TcType *row = operand_type(op, row_name);
  bool fits = whole->element == row->element && whole->rank == row->rank + 1;
  for (int i = 0; fits && i < row->rank; i++) fits = whole->shape[i + 1] == row->shape[i];
  return fits || tc_op_error(op, error, "needs each row of its %s to be like its %s", whole_name, row_name);
}

static bool verify_allgather(const TcOp *op, TcError *error) {
  return verify_placed(op, error) && verify_rows(op, "target", "source", error);
}

static bool verify_reduce_scatter(const TcOp *op, TcError *error) {
  return verify_reduction(op, error) && verify_rows(op, "source", "target", error);
}

static bool verify_directions(const TcOp *op, int count, TcError *error) {
  TcAttrList directions = tc_op_attr(op, "directions")->elements;
  bool fits = directions.count == count;
  for (int i = 0; fits && i < count; i++) {
    fits =
        directions.items[i]->kind == TC_ATTR_STRING && is_one_of(directions.items[i]->string, "enum32(in,out,inout)");
  }
  return fits || tc_op_error(op, error, "needs \"in\", \"out\" or \"inout\" for each of its %d arguments", count);
}

static bool verify_submit(const TcOp *op, TcError *error) {
  if (!verify_common(op, error) || !verify_directions(op, op->operands.count, error)) return false;
  if (!is_one_of(kind_around(op), "enum32(host,orchestration)"))
    return tc_op_error(op, error, "must stand in a host or an orchestration function");
  const char *name = tc_op_string(op, "callee");
  const TcOp *callee = tc_symbol_lookup(op, name);
  const TcType *type = callee && tc_op_has_trait(callee, TC_FUNCTION) ? tc_function_type(callee) : NULL;
  if (!type || type->results.count > 0 || !is_one_of(tc_dist_function_kind(callee), "enum32(kernel,spmd,group)"))
    return tc_op_error(op, error, "needs @%s to be a kernel or a wrapper with no results", name);
  return tc_verify_types(op, "operands", op->operands, type->inputs, error);
}

static bool verify_scope(const TcOp *op, TcError *error) {
  return verify_common(op, error) && tc_verify_arguments(op, 0, (TcTypeList){0}, error) &&
         tc_verify_yield(op, 0, (TcTypeList){0}, error);
}

#define WINDOW "!dist.tensor"
#define TILE "tensor|vector"
#define PEER " peer:index? context:!dist.context?"
#define IN_DOMAIN " domain:!dist.domain?"
#define QUERY                                                                                                          \
  .results = "result", .types = "result = index", .syntax = "attr-dict", .verify = verify_common, .effects = TC_READS
#define GETS .traits = TC_MAY_TRAP, .effects = TC_READS
#define PUTS .traits = TC_MAY_TRAP | TC_STORE, .effects = TC_WRITES
#define ACCESS .undefined = "The peer or an element is out of range, or the access races."
#define BOX_OPERANDS "window:" WINDOW " offsets:index*" PEER
#define BOX_SYNTAX(word) "$window mixed($offsets, $static_offsets) {" word " $peer} {context $context} attr-dict"
#define BOX .attributes = "static_offsets:ints", .verify = verify_box, ACCESS
#define TILE_OPERANDS "window:" WINDOW " offset:index strides:index* valid:index*" PEER
#define TILE_SYNTAX(word)                                                                                              \
  "$window[$offset] strides mixed($strides, $static_strides) {valid mixed($valid, $static_valid)} {" word " $peer} "   \
  "{context $context}"
#define TILE_ACCESS .attributes = "static_strides:ints static_valid:ints?", .verify = verify_tile_access, ACCESS
#define SYNCHRONISES .traits = TC_MAY_TRAP | TC_SYNCHRONISES, .effects = TC_READS | TC_WRITES
#define SIGNAL                                                                                                         \
  .operands = "peer:index", .attributes = "signal:i32", .syntax = "$peer signal $signal attr-dict",                    \
  .verify = verify_signal, SYNCHRONISES
#define COLLECTIVE SYNCHRONISES, .undefined = "The members disagree on the collective, or one never reaches it."
#define TWO_WINDOWS "source:" WINDOW " target:" WINDOW IN_DOMAIN
#define TWO_WINDOWS_SYNTAX "$source into $target {in $domain} attr-dict : type($source), type($target)"
#define SCOPE .regions = 1, .terminator = TC_OP_DIST_END, .verify = verify_scope, SYNCHRONISES

static const TcOpDef ops[] = {
    {"dist.rank", QUERY, .summary = "This rank's number in the current domain."},
    {"dist.size", QUERY, .summary = "The number of ranks in the current domain."},
    {"dist.pointer", .operands = "window:" WINDOW, .results = "result:scalar&pointer",
     .syntax = "$window attr-dict : type($window) -> type($result)", .verify = verify_pointer,
     .summary = "A pointer to the first element of this rank's window."},
    {"dist.get_context", .operands = "window:" WINDOW, .results = "result", .types = "result = !dist.context",
     .syntax = "$window attr-dict : type($window)", .verify = verify_common,
     .summary = "The communication context of a distributed tensor."},

    {"dist.get", BOX, .operands = BOX_OPERANDS, .results = "result:tensor",
     .syntax = BOX_SYNTAX("from") " : type($window) -> type($result)", GETS,
     .summary = "Reads a box of a rank's window as a tensor."},
    {"dist.put", BOX, .operands = BOX_OPERANDS " value:tensor",
     .syntax = "$value, " BOX_SYNTAX("to") " : type($value), type($window)", PUTS,
     .summary = "Writes a tensor to a box of a rank's window."},
    {"dist.tile_get", TILE_ACCESS, .operands = TILE_OPERANDS " staging:" TILE, .results = "result",
     .types = "result = staging",
     .syntax = TILE_SYNTAX("from") " into $staging attr-dict : type($window) -> type($staging)", GETS,
     .summary = "Reads strided elements of a rank's window into a staging tile."},
    {"dist.tile_put", TILE_ACCESS, .operands = TILE_OPERANDS " value:" TILE,
     .syntax = "$value, " TILE_SYNTAX("to") " attr-dict : type($value), type($window)", PUTS,
     .summary = "Writes a tile to strided elements of a rank's window."},
    {"dist.remote_load", TILE_ACCESS, .operands = TILE_OPERANDS " fill:scalar?", .results = "result:" TILE,
     .types = "fill = element(result)",
     .syntax = TILE_SYNTAX("from") " {fill $fill} attr-dict : type($window) -> type($result)", GETS,
     .summary = "Reads strided elements of a rank's window as a new tile."},

    {"dist.notify", SIGNAL, .summary = "Sends a peer one notification.", .undefined = "The peer is out of range."},
    {"dist.wait", SIGNAL, .summary = "Waits for one notification from a peer, and takes it.",
     .undefined = "The peer is out of range, or never notifies."},

    {"dist.barrier", COLLECTIVE, .operands = "domain:!dist.domain?", .syntax = "{in $domain} attr-dict",
     .verify = verify_placed, .summary = "Waits for all members."},
    {"dist.broadcast", COLLECTIVE, .operands = "window:" WINDOW " root:index" IN_DOMAIN,
     .syntax = "$window root $root {in $domain} attr-dict : type($window)", .verify = verify_placed,
     .summary = "Copies the root's window to every member's."},
    {"dist.allreduce", COLLECTIVE, .operands = "window:" WINDOW IN_DOMAIN, .attributes = "kind:" TC_DIST_REDUCTIONS,
     .syntax = "$kind $window {in $domain} attr-dict : type($window)", .verify = verify_reduction,
     .summary = "Replaces every member's window by the combination of them all."},
    {"dist.allgather", COLLECTIVE, .operands = TWO_WINDOWS, .syntax = TWO_WINDOWS_SYNTAX, .verify = verify_allgather,
     .summary = "Copies member i's source to row i of every member's target."},
    {"dist.reduce_scatter", COLLECTIVE, .operands = TWO_WINDOWS, .attributes = "kind:" TC_DIST_REDUCTIONS,
     .syntax = "$kind " TWO_WINDOWS_SYNTAX, .verify = verify_reduce_scatter,
     .summary = "Combines row i of every member's source into member i's target."},

    {"dist.domain", .operands = "first:index step:index count:index", .results = "result",
     .types = "result = !dist.domain", .syntax = "first $first step $step count $count attr-dict",
     .verify = verify_common, .traits = TC_MAY_TRAP, .effects = TC_READS,
     .summary = "Evenly spaced ranks of the current domain.",
     .undefined = "The step or the count is not positive, or a member is out of range."},
    {"dist.domain_scope", SCOPE, .operands = "domain:!dist.domain", .syntax = "$domain region attr-dict",
     .summary = "Runs its region on the members of a domain, with that as the current domain."},
    {"dist.runtime_scope", SCOPE, .syntax = "region attr-dict",
     .summary = "Runs its region, and waits for the tasks submitted in it."},
    {"dist.end", .syntax = "attr-dict", .traits = TC_TERMINATOR, .summary = "Ends a scope."},
    {"dist.submit", .operands = "operands*", .attributes = "callee:symbol directions:array",
     .syntax = "$callee($operands) $directions attr-dict : functional-type", .verify = verify_submit,
     .traits = TC_CALL | TC_MAY_TRAP, .effects = TC_ANY_EFFECT, .summary = "Runs a kernel or a wrapper as a task.",
     .undefined = "The task writes an argument declared in."},
};

static const TcShapedTypeDef types[] = {{.name = "dist.tensor"}};

const TcDialect tc_dialect_dist = {"dist", .ops = ops, .op_count = TC_COUNT(ops), .types = types,
                                   .type_count = TC_COUNT(types)};
