// Triton IR: functions, arithmetic and ops with regions. tt_shape.c and tt_memory.c have the rest.
#include "ir/dialects/arith/elementwise.h"
#include "ir/dialects/control/function.h"
#include "ir/dialects/triton/triton.h"
#include "ir/text/parser.h"
#include "ir/verify.h"

// Triton stores `all` as 0xFFFF.
static bool upgrade_clamp(TcParser *parser, TcOpDraft *draft) {
  const TcAttr *mode = tc_attr_dict_get(draft->attributes, "propagateNan");
  if (mode && mode->kind == TC_ATTR_INTEGER && mode->integer == 0xFFFF)
    tc_draft_set_attr(parser, draft, "propagateNan", tc_attr_int(parser->context, mode->type, 1));
  return true;
}

static bool upgrade_scaled_dot(TcParser *parser, TcOpDraft *draft) {
  tc_draft_rename_attr(parser, draft, "lhs_type", "a_elem_type");
  tc_draft_rename_attr(parser, draft, "rhs_type", "b_elem_type");
  return true;
}

static bool verify_bitcast(const TcOp *op, TcError *error) {
  const TcType *from = tc_element_type(op->operands.items[0]->type);
  const TcType *to = tc_element_type(tc_op_result(op)->type);
  if (tc_triton_block_type(from) || tc_triton_block_type(to))
    return tc_op_error(op, error, "cannot take or make a block pointer");
  return (from->width == to->width && (from->kind == TC_TYPE_POINTER) == (to->kind == TC_TYPE_POINTER)) ||
         tc_op_error(op, error, "needs two pointers, or two numbers of one width");
}

static bool verify_address_cast(const TcOp *op, TcError *error) {
  const TcType *from = tc_element_type(op->operands.items[0]->type);
  const TcType *to = tc_element_type(tc_op_result(op)->type);
  return (from->width == to->width && !tc_triton_block_type(from) && !tc_triton_block_type(to)) ||
         tc_op_error(op, error, "needs a pointer to a scalar and an i64");
}

static bool verify_one_shape(const TcOp *op, TcValueList values, const TcType *model, TcError *error) {
  for (int i = 0; i < values.count; i++) {
    if (!tc_triton_verify_shape(op, values.items[i], model->rank, model->shape, error)) return false;
  }
  return true;
}

static bool verify_elementwise(const TcOp *op, TcError *error) {
  if (op->results.count == 0) return tc_op_error(op, error, "needs a result");
  const TcType *model = tc_op_result(op)->type;
  return tc_triton_verify_static(op, error) && verify_one_shape(op, op->operands, model, error) &&
         verify_one_shape(op, op->results, model, error);
}

// The element type of each value, `repeats` times in a row.
static void add_element_types(TcArena *arena, TcTypeList *types, TcValueList values, int64_t repeats) {
  for (int i = 0; i < values.count; i++) {
    for (int j = 0; j < repeats; j++) TC_PUSH(arena, types, tc_element_type(values.items[i]->type));
  }
}

static bool verify_combiner(const TcOp *op, TcError *error) {
  TcArena arena = {0};
  TcTypeList types = {0};
  add_element_types(&arena, &types, op->operands, 1);
  TcTypeList one_side = types;
  add_element_types(&arena, &types, op->operands, 1);
  bool ok = tc_verify_arguments(op, 0, types, error) && tc_verify_yield(op, 0, one_side, error);
  tc_arena_free(&arena);
  return ok;
}

static bool verify_scan(const TcOp *op, TcError *error) {
  if (op->operands.count == 0) return tc_op_error(op, error, "needs an operand");
  const TcType *source = op->operands.items[0]->type;
  int64_t axis = tc_op_int(op, "axis", 0);
  if (axis < 0 || axis >= source->rank) return tc_op_error(op, error, "needs an axis below %d", source->rank);
  return tc_triton_verify_static(op, error) && verify_one_shape(op, op->operands, source, error) &&
         verify_combiner(op, error);
}

static bool verify_reduce(const TcOp *op, TcError *error) {
  if (!verify_scan(op, error)) return false;
  const TcType *source = op->operands.items[0]->type;
  int64_t shape[TC_MAX_RANK];
  int64_t axis = tc_op_int(op, "axis", 0);
  for (int i = 0; i < source->rank - 1; i++) shape[i] = source->shape[i + (i >= axis)];
  return verify_one_shape(op, op->results, &(TcType){.rank = source->rank - 1, .shape = shape}, error);
}

static bool verify_map_body(const TcOp *op, int64_t pack, TcArena *arena, TcError *error) {
  TcTypeList arguments = {0};
  TcTypeList results = {0};
  add_element_types(arena, &arguments, op->operands, pack);
  add_element_types(arena, &results, op->results, pack);
  if (!tc_verify_arguments(op, 0, arguments, error)) return false;
  TC_EACH_BLOCK (block, op->regions.items[0]) {
    const TcOp *last = block->last;
    if (last->successors.count == 0 && !tc_verify_types(last, "operands", last->operands, results, error)) return false;
  }
  return true;
}

static bool verify_map(const TcOp *op, TcError *error) {
  enum { LARGEST_PACK = 1024 };
  if (!verify_elementwise(op, error)) return false;
  int64_t pack = tc_op_int(op, "pack", 1);
  if (pack < 1 || pack > LARGEST_PACK || tc_type_element_count(tc_op_result(op)->type) % pack != 0)
    return tc_op_error(op, error, "needs 'pack' to divide its number of elements");
  TcArena arena = {0};
  bool ok = verify_map_body(op, pack, &arena, error);
  tc_arena_free(&arena);
  return ok;
}

// The rows and the depth of one operand of a scaled dot, once unpacked.
static bool verify_scaled_side(const TcOp *op, bool is_lhs, int64_t *depth, TcError *error) {
  const TcType *type = tc_op_operand(op, is_lhs ? "a" : "b")->type;
  const TcType *result = tc_op_result(op)->type;
  const TcValue *scale = tc_op_operand(op, is_lhs ? "a_scale" : "b_scale");
  const TcFloatFormat *format = tc_triton_scaled_format(tc_op_int(op, is_lhs ? "a_elem_type" : "b_elem_type", 0));
  int rank = result->rank;
  if (rank < 2 || type->rank != rank) return tc_op_error(op, error, "needs matrices of one rank");
  if (type->element->width != (format->width > 8 ? format->width : 8))
    return tc_op_error(op, error, "cannot hold %s in %s", format->name, type->spelling);

  int outer = is_lhs ? rank - 2 : rank - 1;
  int64_t rows = type->shape[outer];
  *depth = type->shape[is_lhs ? rank - 1 : rank - 2];
  if (format->width == 4) *(tc_op_int(op, is_lhs ? "lhs_k_pack" : "rhs_k_pack", 1) ? depth : &rows) *= 2;

  bool agrees = rows == result->shape[outer] && (!scale || scale->type->rank == rank);
  for (int i = 0; agrees && i < rank - 2; i++)
    agrees = type->shape[i] == result->shape[i] && (!scale || scale->type->shape[i] == result->shape[i]);
  if (agrees && scale) agrees = scale->type->shape[rank - 2] == rows && *depth % scale->type->shape[rank - 1] == 0;
  return agrees || tc_op_error(op, error, "has an operand or a scale whose shape does not go with its result");
}

static bool verify_scaled_dot(const TcOp *op, TcError *error) {
  int64_t lhs_depth = 0;
  int64_t rhs_depth = 0;
  return tc_triton_verify_static(op, error) && verify_scaled_side(op, true, &lhs_depth, error) &&
         verify_scaled_side(op, false, &rhs_depth, error) &&
         (lhs_depth == rhs_depth || tc_op_error(op, error, "needs shapes MxK, KxN and MxN"));
}

static bool verify_histogram(const TcOp *op, TcError *error) {
  return tc_triton_verify_static(op, error) &&
         (tc_op_result(op)->type->rank == 1 || tc_op_error(op, error, "needs a result of rank 1"));
}

#define GRID_QUERY                                                                                                     \
  .results = "result:i32", .attributes = "axis:enum32(x,y,z)", .syntax = "$axis attr-dict : type($result)",            \
  .older_syntax = {"attr-dict : type($result)"}
#define CAST(from, to)                                                                                                 \
  .operands = "src:" from, .results = "result:" to, .types = "result = shape(src)", .traits = TC_ELEMENTWISE
#define SCALED_TYPES                                                                                                   \
  " lhs = $a_elem_type rhs = $b_elem_type attr-dict : type($a){, type($a_scale)} * type($b){, type($b_scale)} -> "     \
  "type($d)"

static const TcOpDef ops[] = {
    {"tt.func", TC_FUNCTION_FIELDS},
    {"tt.call", TC_CALL_FIELDS},
    {"tt.return", TC_RETURN_FIELDS},
    {"tt.get_program_id", GRID_QUERY, .traits = TC_PROGRAM_ID,
     .summary = "This program's place in the grid, along an axis."},
    {"tt.get_num_programs", GRID_QUERY, .summary = "The size of the grid along an axis."},

    {"tt.bitcast", CAST("int|float|pointer", "int|float|pointer"), TC_TT_CONVERSION_SYNTAX, .verify = verify_bitcast,
     .summary = "The same bits as another type, or the same address as another pointer."},
    {"tt.int_to_ptr", CAST("int", "pointer"), TC_TT_CONVERSION_SYNTAX, .verify = verify_address_cast,
     .summary = "A pointer to an address."},
    {"tt.ptr_to_int", CAST("pointer", "int"), TC_TT_CONVERSION_SYNTAX, .verify = verify_address_cast,
     .summary = "The address of a pointer."},
    {"tt.fp_to_fp", CAST("float", "float"), .attributes = "rounding:enum32(rtz,rtne)?",
     .syntax = "$src attr-dict{, rounding = $rounding} : type($src) -> type($result)",
     .older_syntax = {"$src attr-dict : functional-type"},
     .summary = "Converts a float, rounding once. Conversion to 8 bits saturates."},
    {"tt.clampf", .operands = "x:float min max", .results = "result", .attributes = "propagateNan:enum32(none,all)",
     .types = "min = x; max = x; result = x",
     .syntax = "$x, $min, $max, propagateNan = $propagateNan attr-dict : type($x)", .upgrade = upgrade_clamp,
     .traits = TC_ELEMENTWISE, .summary = "Limits a float to a range.",
     .undefined = "Unspecified if a bound is NaN or the bounds are reversed."},
    {"tt.precise_sqrt", TC_UNARY_FIELDS("float", NULL, ""), .traits = TC_ELEMENTWISE,
     .summary = "Square root, correctly rounded."},
    {"tt.precise_divf", TC_BINARY_FIELDS("float", NULL, ""), .traits = TC_ELEMENTWISE,
     .summary = "Division, correctly rounded."},
    {"tt.approx_divf", TC_BINARY_FIELDS("float", NULL, ""), .traits = TC_ELEMENTWISE,
     .summary = "Division, to within a few ULPs."},
    {"tt.mulhiui", TC_INT_BINARY_FIELDS, .traits = TC_ELEMENTWISE | TC_COMMUTATIVE,
     .summary = "The high half of an unsigned product."},
    {"tt.extern_elementwise", .older_names = "tt.pure_extern_elementwise tt.impure_extern_elementwise tt.ext_elemwise",
     .operands = "srcs:int|float|pointer*", .results = "result:int|float|pointer",
     .attributes = "symbol:string pure:bool? libname:string? libpath:string?",
     .syntax = "$srcs attr-dict : functional-type", .verify = verify_elementwise, .traits = TC_ELEMENTWISE,
     .summary = "Calls a function of libdevice on each lane."},
    {"tt.elementwise_inline_asm", .operands = "args:int|float|pointer*", .results = "result:int|float|pointer*",
     .attributes = "asm_string:string constraints:string pure:bool packed_element:i32",
     .syntax = "$asm_string attr-dict {$args : type($args)} -> type($result)", .verify = verify_elementwise,
     .effects = TC_READS | TC_WRITES, .summary = "Runs scalar PTX instructions on each group of lanes."},

    {"tt.dot", .operands = "a:tensor|!ttg.memdesc b:tensor|!ttg.memdesc c:tensor", .results = "d",
     .attributes = TC_TT_PRECISION_ATTRIBUTE " maxNumImpreciseAcc:i32?", .types = "d = c",
     .syntax = "$a, $b, $c{, inputPrecision = $inputPrecision} attr-dict : type($a) * type($b) -> type($d)",
     .upgrade = tc_triton_upgrade_dot, .verify = tc_triton_verify_dot, .traits = TC_CONTRACTION,
     .summary = "a * b + c, for matrices."},
    {"tt.dot_scaled", .operands = "a:tensor b:tensor c:tensor&float a_scale:tensor? b_scale:tensor?", .results = "d",
     .attributes = "a_elem_type:" TC_TT_SCALED_FORMAT " b_elem_type:" TC_TT_SCALED_FORMAT
                   " fastMath:bool? lhs_k_pack:bool? rhs_k_pack:bool?",
     .types = "d = c", .syntax = "$a {scale $a_scale}, $b {scale $b_scale}, $c" SCALED_TYPES,
     .older_syntax = {"$a, $a_scale, $b, $b_scale, $c" SCALED_TYPES, "$a, $a_scale, $b, $c" SCALED_TYPES},
     .upgrade = upgrade_scaled_dot, .verify = verify_scaled_dot, .traits = TC_CONTRACTION,
     .summary = "a * b + c, for packed narrow floats with a scale for each group."},
    {"tt.reduce", .operands = "srcs:tensor*", .results = "result*", .attributes = "axis:i32",
     .types = "result = elements(srcs)", .regions = 1, .terminator = TC_OP_TT_REDUCE_RETURN, .verify = verify_reduce,
     .summary = "Combines the elements along an axis, in any order."},
    {"tt.reduce.return", TC_YIELD_FIELDS, .traits = TC_TERMINATOR, .summary = "Ends the combiner of a reduction."},
    {"tt.scan", .operands = "srcs:tensor*", .results = "result*", .attributes = "axis:i32 reverse:bool?",
     .types = "result = srcs", .regions = 1, .terminator = TC_OP_TT_SCAN_RETURN, .verify = verify_scan,
     .summary = "Combines each element with those before it along an axis."},
    {"tt.scan.return", TC_YIELD_FIELDS, .traits = TC_TERMINATOR, .summary = "Ends the combiner of a scan."},
    {"tt.map_elementwise", .operands = "srcs:tensor*", .results = "result:tensor*", .attributes = "pack:i32",
     .regions = 1, .verify = verify_map, .traits = TC_BRANCHING_REGIONS,
     .summary = "Runs a scalar region on each group of lanes."},
    {"tt.map_elementwise.return", TC_YIELD_FIELDS, .traits = TC_TERMINATOR, .summary = "Ends the region of a map."},
    {"tt.histogram", .operands = "src:tensor&int mask?", .results = "result:tensor&int", .types = "mask = bool(src)",
     .syntax = "$src{, $mask} attr-dict : type($src) -> type($result)",
     .older_syntax = {"$src attr-dict : functional-type"}, .verify = verify_histogram,
     .summary = "Counts how often each of 0, 1, 2, ... occurs."},

    {"tt.grid_dependency_wait", .syntax = "attr-dict", .effects = TC_READS | TC_WRITES,
     .summary = "Waits for the grids launched before this one."},
    {"tt.grid_dependency_launch_dependents", .syntax = "attr-dict", .effects = TC_WRITES,
     .summary = "Lets the next grid start."},

    {"tt.print", .operands = "args:int|float|pointer*", .attributes = "prefix:string hex:bool? isSigned:ints?",
     .syntax = "$prefix attr-dict {: $args : type($args)}", .effects = TC_WRITES,
     .summary = "Prints each element of its operands."},
    {"tt.assert", .operands = "condition:int", .attributes = "message:string file:string? func:string? line:i32?",
     .syntax = "$condition, $message{, $file, $func, $line} attr-dict : type($condition)", .traits = TC_MAY_TRAP,
     .effects = TC_WRITES, .summary = "Checks a condition.", .undefined = "A lane is false."},
};

const TcDialect tc_dialect_tt = {"tt", .ops = ops, .op_count = TC_COUNT(ops)};
