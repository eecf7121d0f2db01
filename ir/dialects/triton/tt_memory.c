// Triton IR: pointers, block pointers, tensor descriptors, and the accesses through them.
#include "ir/dialects/triton/triton.h"

static bool is_storable(const TcType *type) {
  return tc_type_is_int(type) || type->format || type->kind == TC_TYPE_POINTER;
}

static bool verify_plain_pointers(const TcOp *op, TcError *error) {
  const TcType *pointee = tc_element_type(op->operands.items[0]->type)->element;
  return is_storable(pointee) ? tc_triton_verify_static(op, error)
                              : tc_op_error(op, error, "needs pointers to scalars, not to %s", pointee->spelling);
}

static bool verify_access(const TcOp *op, TcError *error) {
  const TcType *block = tc_triton_block_type(op->operands.items[0]->type);
  if (!block) return verify_plain_pointers(op, error);
  if (op->operands.count + op->results.count > 2) return tc_op_error(op, error, "cannot mask a block pointer");
  TcIntList checked = tc_op_ints(op, "boundaryCheck");
  for (int i = 0; i < checked.count; i++) {
    if (checked.items[i] < 0 || checked.items[i] >= block->rank)
      return tc_op_error(op, error, "needs 'boundaryCheck' to list dimensions below %d", block->rank);
  }
  if (tc_op_int(op, "padding", 0) == TC_TT_PAD_NAN && !block->element->format)
    return tc_op_error(op, error, "cannot pad integers with NaN");
  return tc_triton_verify_static(op, error);
}

static bool verify_atomic(const TcOp *op, TcError *error) {
  return tc_triton_verify_update(op, error) && verify_plain_pointers(op, error);
}

// Each group after the first has a value for each dimension of the result's block.
static bool verify_block_lists(const TcOp *op, TcError *error) {
  const TcType *block = tc_triton_block_type(tc_op_result(op)->type);
  if (!block || block->rank < 1 || !is_storable(block->element))
    return tc_op_error(op, error, "needs a result that has a block of scalars");
  for (int group = 1; group < op->info->operands.count; group++) {
    if (op->group_sizes[group] != block->rank)
      return tc_op_error(op, error, "needs %d '%s'", block->rank, op->info->operands.items[group].name);
  }
  return tc_triton_verify_static(op, error);
}

static bool verify_new_block(const TcOp *op, TcError *error) {
  return verify_block_lists(op, error) && verify_plain_pointers(op, error);
}

static bool verify_block_load(const TcOp *op, TcError *error) {
  return tc_triton_verify_block_access(op, tc_op_result(op), error);
}

static bool verify_block_store(const TcOp *op, TcError *error) {
  return tc_triton_verify_block_access(op, tc_op_operand(op, "src"), error);
}

static bool verify_row_load(const TcOp *op, TcError *error) {
  return tc_triton_verify_row_access(op, tc_op_result(op), error);
}

static bool verify_row_store(const TcOp *op, TcError *error) {
  return tc_triton_verify_row_access(op, tc_op_operand(op, "src"), error);
}

#define LOAD_OPERANDS "$ptr{, $mask}{, $other} " TC_TT_CACHE_SYNTAX " attr-dict : "
#define STORE_OPERANDS "$ptr, $value{, $mask} " TC_TT_CACHE_SYNTAX " attr-dict : "
#define DESCRIPTOR "desc:scalar&pointer|!tt.tensordesc"
#define READS .traits = TC_MAY_TRAP, .effects = TC_READS
#define WRITES .traits = TC_MAY_TRAP | TC_STORE, .effects = TC_WRITES
#define UPDATES .traits = TC_MAY_TRAP | TC_ATOMIC, .effects = TC_READS | TC_WRITES

static const char bad_access[] = "An active lane is out of bounds, misaligned or in a race.";

static const TcOpDef ops[] = {
    {"tt.addptr", .operands = "ptr:pointer offset:int", .results = "result",
     .types = "offset = shape(ptr); result = ptr", .syntax = "$ptr, $offset attr-dict : type($ptr), type($offset)",
     .verify = verify_plain_pointers, .traits = TC_ELEMENTWISE, .summary = "Moves pointers by a number of elements."},
    {"tt.load", .operands = "ptr:pointer mask? other?", .results = "result",
     .attributes = TC_TT_CACHE_ATTRIBUTES " boundaryCheck:ints? padding:enum32(_,zero,nan)? isVolatile:bool?",
     .types = "result = pointee(ptr); mask = bool(ptr); other = pointee(ptr)", .syntax = LOAD_OPERANDS "type($ptr)",
     .older_syntax = {LOAD_OPERANDS "type($ptr) -> type($result)", LOAD_OPERANDS "type($result)"},
     .verify = verify_access, READS, .summary = "Loads. Masked lanes take `other`, or are unspecified.",
     .undefined = bad_access},
    {"tt.store", .operands = "ptr:pointer value mask?",
     .attributes = TC_TT_CACHE_ATTRIBUTES " boundaryCheck:ints? ignore_cta:unit?",
     .types = "value = pointee(ptr); mask = bool(ptr)", .syntax = STORE_OPERANDS "type($ptr)",
     .older_syntax = {STORE_OPERANDS "type($ptr), type($value)", STORE_OPERANDS "type($value)"},
     .verify = verify_access, WRITES, .summary = "Stores the lanes that are not masked.", .undefined = bad_access},
    {"tt.atomic_rmw", .operands = "ptr:pointer val:int|float mask?", .results = "result",
     .attributes = TC_TT_UPDATE_ATTRIBUTE " " TC_TT_ORDERING_ATTRIBUTES,
     .types = "val = pointee(ptr); mask = bool(ptr); result = val",
     .syntax = "$atomic_rmw_op, $sem, $scope, $ptr, $val{, $mask} attr-dict : functional-type", .verify = verify_atomic,
     UPDATES, .summary = "Updates memory atomically, and gives the old values.", .undefined = bad_access},
    {"tt.atomic_cas", .operands = "ptr:pointer cmp val", .results = "result", .attributes = TC_TT_ORDERING_ATTRIBUTES,
     .types = "val = pointee(ptr); cmp = val; result = val",
     .syntax = "$sem, $scope, $ptr, $cmp, $val attr-dict : functional-type", .verify = verify_plain_pointers, UPDATES,
     .summary = "Stores where memory has the expected bits, and gives the old values.", .undefined = bad_access},
    {"tt.atomic_load", .operands = "ptr:pointer mask?", .results = "result", .attributes = TC_TT_ORDERING_ATTRIBUTES,
     .types = "result = pointee(ptr); mask = bool(ptr)",
     .syntax = "$sem, $scope, $ptr{, $mask} attr-dict : functional-type", .verify = verify_plain_pointers, UPDATES,
     .summary = "Loads atomically. Masked lanes are unspecified.", .undefined = bad_access},
    {"tt.atomic_store", .operands = "ptr:pointer value mask?", .attributes = TC_TT_ORDERING_ATTRIBUTES,
     .types = "value = pointee(ptr); mask = bool(ptr)",
     .syntax = "$sem, $scope, $ptr, $value{, $mask} attr-dict : type($ptr)", .verify = verify_plain_pointers,
     .traits = TC_MAY_TRAP | TC_ATOMIC | TC_STORE, .effects = TC_WRITES, .summary = "Stores atomically.",
     .undefined = bad_access},
    {"tt.atomic_poll", .operands = "ptr:pointer expected:int timeout:i64?", .results = "result",
     .attributes = TC_TT_ORDERING_ATTRIBUTES, .types = "expected = pointee(ptr); result = bool(ptr)",
     .syntax = "$sem, $scope, $ptr, $expected {timeout $timeout} attr-dict : type($ptr), type($expected) -> "
               "type($result)",
     .verify = verify_plain_pointers, UPDATES,
     .summary = "Waits until memory holds the expected values, and gives whether it did in time.",
     .undefined = "With no timeout, it never does."},

    {"tt.make_tensor_ptr", .operands = "base:scalar&pointer shape:i64* strides:i64* offsets:i32*",
     .results = "result:pointer", .attributes = "order:ints",
     .syntax = "$base, [$shape], [$strides], [$offsets] attr-dict : type($result)", .verify = verify_new_block,
     .traits = TC_EQUAL_GROUPS, .summary = "A pointer to a block of a strided array."},
    {"tt.advance", .operands = "ptr:pointer offsets:i32*", .results = "result", .types = "result = ptr",
     .syntax = "$ptr, [$offsets] attr-dict : type($ptr)", .verify = verify_block_lists,
     .summary = "Moves a block pointer."},

    {"tt.make_tensor_descriptor", .operands = "base:scalar&pointer shape:i32* strides:i64*",
     .results = "result:!tt.tensordesc", .attributes = "padding:enum32(_,zero,nan)?",
     .syntax = "$base, [$shape], [$strides] attr-dict : type($base), type($result)", .verify = verify_new_block,
     .traits = TC_EQUAL_GROUPS, .summary = "Describes a strided array that is accessed in blocks."},
    {"tt.descriptor_load", .older_names = "tt.experimental_descriptor_load", .operands = DESCRIPTOR " indices:i32*",
     .results = "result:tensor", .attributes = TC_TT_CACHE_ATTRIBUTES,
     .syntax = "$desc[$indices] " TC_TT_CACHE_SYNTAX " attr-dict : type($desc) -> type($result)",
     .verify = verify_block_load, READS, .summary = "Loads a block, padding what lies outside the array.",
     .undefined = bad_access},
    {"tt.descriptor_store", .older_names = "tt.experimental_descriptor_store",
     .operands = DESCRIPTOR " src:tensor indices:i32*",
     .syntax = "$desc[$indices], $src attr-dict : type($desc), type($src)", .verify = verify_block_store, WRITES,
     .summary = "Stores a block, dropping what lies outside the array.", .undefined = bad_access},
    {"tt.descriptor_reduce", .operands = DESCRIPTOR " src:tensor indices:i32*", .attributes = TC_TT_REDUCTION_ATTRIBUTE,
     .syntax = "$kind, $desc[$indices], $src attr-dict : type($desc), type($src)", .verify = verify_block_store,
     UPDATES, .summary = "Updates each element of a block atomically.", .undefined = bad_access},
    {"tt.descriptor_gather", .older_names = "tt.experimental_descriptor_gather",
     .operands = "desc:!tt.tensordesc x_offsets:tensor&int y_offset:i32", .results = "result:tensor",
     .syntax = "$desc[$x_offsets, $y_offset] attr-dict : functional-type", .verify = verify_row_load, READS,
     .summary = "Loads the listed rows.", .undefined = bad_access},
    {"tt.descriptor_scatter", .older_names = "tt.experimental_descriptor_scatter",
     .operands = "desc:!tt.tensordesc x_offsets:tensor&int y_offset:i32 src:tensor",
     .syntax = "$desc[$x_offsets, $y_offset], $src attr-dict : type($desc), type($x_offsets), type($y_offset), "
               "type($src)",
     .verify = verify_row_store, WRITES, .summary = "Stores the listed rows.", .undefined = bad_access},
};

static const TcShapedTypeDef types[] = {{"tt.tensordesc", NULL}};

const TcDialect tc_dialect_tt_memory = {"tt", .ops = ops, .op_count = TC_COUNT(ops), .types = types,
                                        .type_count = TC_COUNT(types)};
