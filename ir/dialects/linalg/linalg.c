// The linalg ops that are not in the table of named ops, linalg_named.c.
#include "ir/dialects/linalg/structured_text.h"
#include "ir/verify.h"

static bool verify_index(const TcOp *op, TcError *error) {
  const TcOp *around = tc_op_parent(op);
  while (around && !tc_is_structured(around) && !tc_op_has_trait(around, TC_ISOLATED)) around = tc_op_parent(around);
  if (!tc_is_structured(around)) return tc_op_error(op, error, "must stand in a structured op");
  return tc_op_int(op, "dim", 0) >= 0 || tc_op_error(op, error, "names a loop that does not exist");
}

static bool verify_softmax(const TcOp *op, TcError *error) {
  const TcType *output = tc_op_operand(op, "output")->type;
  int64_t axis = tc_op_int(op, "dimension", 0);
  if (axis < 0 || axis >= output->rank) return tc_op_error(op, error, "names an axis that it does not have");
  if (!output->element->format) return tc_op_error(op, error, "needs floats");
  return tc_verify_types(op, "results", op->results, (TcTypeList){&output, output->kind == TC_TYPE_TENSOR, 0}, error);
}

static bool verify_tiling(const TcOp *op, const TcType *plain, const TcType *packed, TcError *error) {
  TcIntList axes = tc_op_ints(op, "inner_dims_pos");
  if (packed->rank != plain->rank + axes.count)
    return tc_op_error(op, error, "needs its packed side to have rank %d", plain->rank + axes.count);
  unsigned seen = 0;
  for (int i = 0; i < axes.count; i++) {
    if (axes.items[i] < 0 || axes.items[i] >= plain->rank || (seen >> axes.items[i] & 1))
      return tc_op_error(op, error, "needs 'inner_dims_pos' to list different axes");
    seen |= 1U << axes.items[i];
  }
  return tc_verify_mixed(op, "inner_tiles", "static_inner_tiles", axes.count, error) &&
         (tc_op_ints(op, "outer_dims_perm").count == 0 ||
          tc_verify_permutation(op, "outer_dims_perm", plain->rank, error));
}

static bool verify_pack(const TcOp *op, TcError *error) {
  return verify_tiling(op, op->operands.items[0]->type, op->operands.items[1]->type, error);
}

static bool verify_unpack(const TcOp *op, TcError *error) {
  return verify_tiling(op, op->operands.items[1]->type, op->operands.items[0]->type, error);
}

#define SHAPED "tensor|memref"
#define SHORT_FORM(...)                                                                                                \
  TC_STRUCTURED_FIELDS, .parse = tc_parse_short_form, .print = tc_print_short_form, .details = &(const TcNamedOp) {    \
    __VA_ARGS__                                                                                                        \
  }
#define TILING_ATTRIBUTES "outer_dims_perm:ints? inner_dims_pos:ints static_inner_tiles:ints"
#define TILING_SYNTAX                                                                                                  \
  "{outer_dims_perm = $outer_dims_perm} inner_dims_pos = $inner_dims_pos"                                              \
  " inner_tiles = mixed($inner_tiles, $static_inner_tiles) into $dest attr-dict : type($source) -> type($dest)"

// Before MLIR 21 the text gave `m(4) r(3)` for `fmr(F_4_3)`.
#define WINOGRAD_OPERANDS " ins($input : type($input)) outs($output : type($output)) -> type($result)"
#define WINOGRAD                                                                                                       \
  .operands = "input:tensor output:tensor", .results = "result:tensor",                                                \
  .attributes = "fmr:enum32(F_2_3,F_4_3,F_2_5)? m:i64? r:i64?", .syntax = "attr-dict fmr($fmr)" WINOGRAD_OPERANDS,     \
  .older_syntax = {"attr-dict m($m) r($r)" WINOGRAD_OPERANDS}

static const char sizes_disagree[] = "The sizes do not agree at run time.";

static const TcOpDef ops[] = {
    {"linalg.generic", TC_STRUCTURED_FIELDS, .operands = TC_STRUCTURED_OPERANDS,
     .attributes = "indexing_maps:array iterator_types:array", .hints = "doc library_call",
     .parse = tc_parse_structured, .print = tc_print_generic, .upgrade = tc_upgrade_generic,
     .details = &(const TcNamedOp){.source = TC_MAPS_GENERIC}, .traits = TC_STRUCTURED,
     .summary = "Runs its body at each point of a loop nest, on the elements that its indexing maps select.",
     .undefined = "The sizes do not agree at run time, or a map reaches outside its operand."},
    {"linalg.yield", .operands = "values*", .syntax = "$values attr-dict {: type($values)}",
     .traits = TC_TERMINATOR | TC_YIELD, .summary = "Gives an element for each output."},
    {"linalg.index", .results = "result", .attributes = "dim:i64", .types = "result = index",
     .syntax = "$dim attr-dict : type($result)", .verify = verify_index, .summary = "The position in one loop."},

    {"linalg.map", SHORT_FORM(.source = TC_MAPS_POINTWISE), .operands = "inputs:" SHAPED "* outputs:" SHAPED,
     .upgrade = tc_upgrade_map, .traits = TC_STRUCTURED, .summary = "Runs its body on each element.",
     .undefined = sizes_disagree},
    {"linalg.reduce", SHORT_FORM(.source = TC_MAPS_REDUCE), .operands = "inputs:" SHAPED "* outputs:" SHAPED "*",
     .attributes = "dimensions:ints", .traits = TC_EQUAL_GROUPS | TC_STRUCTURED,
     .summary = "Folds axes into its outputs.", .undefined = sizes_disagree},
    {"linalg.transpose", SHORT_FORM(TC_MAPS_TRANSPOSE, .body = {.form = TC_BODY_INPUT}),
     .operands = "inputs:" SHAPED " outputs:" SHAPED, .attributes = "permutation:ints", .upgrade = tc_upgrade_named,
     .traits = TC_STRUCTURED, .summary = "Reorders axes.", .undefined = sizes_disagree},
    {"linalg.broadcast", SHORT_FORM(TC_MAPS_BROADCAST, .body = {.form = TC_BODY_INPUT}),
     .operands = "inputs:" SHAPED " outputs:" SHAPED, .attributes = "dimensions:ints", .upgrade = tc_upgrade_named,
     .traits = TC_STRUCTURED, .summary = "Repeats along new axes.", .undefined = sizes_disagree},

    {"linalg.softmax", .operands = "input:" SHAPED " output:" SHAPED, .results = "result?",
     .attributes = "dimension:i64", .types = "output = shape(input); output = elements(input)",
     .syntax = "attr-dict dimension($dimension) ins($input : type($input)) outs($output : type($output))"
               " {-> type($result)}",
     .verify = verify_softmax, .summary = "exp(x - max x) over its sum, along an axis.", .undefined = sizes_disagree},
    {"linalg.pack", .older_names = "tensor.pack",
     .operands = "source:tensor dest:tensor padding_value? inner_tiles:index*", .results = "result",
     .attributes = TILING_ATTRIBUTES, .types = "source = elements(dest); padding_value = element(dest); result = dest",
     .syntax = "$source {padding_value($padding_value : type($padding_value))} " TILING_SYNTAX, .verify = verify_pack,
     .traits = TC_MAY_TRAP, .summary = "Cuts axes into tiles, which become the last axes.",
     .undefined = "A tile is partial and there is no padding value, or the sizes do not agree."},
    {"linalg.unpack", .older_names = "tensor.unpack", .operands = "source:tensor dest:tensor inner_tiles:index*",
     .results = "result", .attributes = TILING_ATTRIBUTES, .types = "source = elements(dest); result = dest",
     .syntax = "$source " TILING_SYNTAX, .verify = verify_unpack, .traits = TC_MAY_TRAP,
     .summary = "Undoes linalg.pack, and drops the padding.", .undefined = sizes_disagree},

    {"linalg.winograd_filter_transform", WINOGRAD, .summary = "The filter's side of a Winograd convolution."},
    {"linalg.winograd_input_transform", WINOGRAD, .summary = "The input's side of a Winograd convolution."},
    {"linalg.winograd_output_transform", WINOGRAD, .summary = "The last step of a Winograd convolution."},
};

const TcDialect tc_dialect_linalg = {"linalg", .ops = ops, .op_count = TC_COUNT(ops)};
