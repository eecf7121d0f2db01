#include "ir/dialects/arith/elementwise.h"
#include "ir/dialects/control/function.h"
#include "ir/dialects/tile/threads.h"
#include "ir/dialects/tile/tile_layout.h"
#include "ir/dialects/tile/tile_ops.h"
#include "ir/verify.h"

#include <inttypes.h>

static bool verify_tile_type(const TcOp *op, const TcType *type, TcError *error) {
  if (type->kind != TC_TYPE_TENSOR && type->kind != TC_TYPE_VECTOR) return true;
  if (!tc_type_is_tile(type)) return tc_op_error(op, error, "needs a tile of fixed shape, not %s", type->spelling);
  int64_t capacity = tc_tile_capacity(type);
  if (capacity < 0) return tc_op_error(op, error, "needs a space written as #tile.space<NAME, BYTES>");
  if (!tc_layout_is_valid(type))
    return tc_op_error(op, error, "needs a layout of 1 to %d steps, each 0 or a different power of two within the tile",
                       TC_MAX_THREAD_BITS);
  int64_t size = tc_type_element_count(type) * tc_type_byte_size(type->element);
  if (size <= 0) return tc_op_error(op, error, "cannot have the empty tile %s", type->spelling);
  return size <= capacity ||
         tc_op_error(op, error, "has a tile of %" PRId64 " bytes in a space of %" PRId64, size, capacity);
}

// What holds for every op of the dialect.
static bool verify_tiles(const TcOp *op, TcError *error) {
  for (int i = 0; i < op->operands.count; i++) {
    if (!verify_tile_type(op, op->operands.items[i]->type, error)) return false;
  }
  for (int i = 0; i < op->results.count; i++) {
    if (!verify_tile_type(op, op->results.items[i]->type, error)) return false;
  }
  return true;
}

static const TcType *operand_type(const TcOp *op, const char *name) {
  return tc_op_operand(op, name)->type;
}

// A scalar, or a tile of the same rank each of whose sizes is the target's or 1.
static bool broadcasts_to(const TcType *type, const TcType *target) {
  if (!tc_type_is_tile(type)) return true;
  if (!tc_type_is_tile(target) || type->rank != target->rank) return false;
  for (int i = 0; i < type->rank; i++) {
    if (type->shape[i] != 1 && type->shape[i] != target->shape[i]) return false;
  }
  return true;
}

static bool verify_axis(const TcOp *op, int rank, TcError *error) {
  int64_t axis = tc_op_int(op, "axis", 0);
  return (axis >= 0 && axis < rank) || tc_op_error(op, error, "needs an axis from 0 to %d", rank - 1);
}

static bool verify_grid_axis(const TcOp *op, TcError *error) {
  return verify_tiles(op, error) && verify_axis(op, 3, error);
}

static bool verify_optional_mixed(const TcOp *op, const char *group, const char *attribute, int rank, TcError *error) {
  if (!tc_op_attr(op, attribute) && tc_op_operands(op, group).count == 0) return true;
  return tc_verify_mixed(op, group, attribute, rank, error);
}

static const TcType *pointee_of(const TcType *base) {
  return base->kind == TC_TYPE_MEMREF ? base->element : tc_element_type(base)->element;
}

static bool verify_access(const TcOp *op, TcError *error) {
  const TcType *type = tc_tile_access_type(op);
  if (!verify_tiles(op, error) || !verify_optional_mixed(op, "strides", "static_strides", type->rank, error) ||
      !verify_optional_mixed(op, "valid", "static_valid", type->rank, error))
    return false;
  TcTileAccess access = tc_tile_access_of(op);
  if (access.is_speculative && (access.fill || op->results.count == 0))
    return tc_op_error(op, error, "can be speculative only as a read with no fill");
  int64_t alignment = tc_op_int(op, "alignment", 1);
  if (alignment < 1 || alignment > TC_MAX_TILE_ALIGNMENT || (alignment & (alignment - 1)))
    return tc_op_error(op, error, "needs an alignment that is a power of two up to %d", TC_MAX_TILE_ALIGNMENT);
  if (pointee_of(access.base->type) != tc_element_type(type))
    return tc_op_error(op, error, "needs a base that holds %s", tc_element_type(type)->spelling);
  bool fits = broadcasts_to(access.base->type, type) && (!access.offset || broadcasts_to(access.offset->type, type));
  return fits || tc_op_error(op, error, "needs a base and an offset that broadcast to %s", type->spelling);
}

static bool verify_atomic(const TcOp *op, TcError *error) {
  TcSpan kind = tc_tile_atomic_kind(op);
  const TcType *element = tc_element_type(tc_op_result(op)->type);
  bool fits = kind.start[kind.length - 1] == 'f' ? element->format != NULL : tc_type_is_int(element);
  if (fits || tc_span_is(kind, "exchange")) return verify_tiles(op, error);
  return tc_op_error(op, error, "cannot apply %.*s to %s", TC_SPAN_ARGS(kind), element->spelling);
}

static bool verify_pointer_of(const TcOp *op, TcError *error) {
  return pointee_of(operand_type(op, "memref")) == pointee_of(tc_op_result(op)->type) ||
         tc_op_error(op, error, "needs a pointer to the memref's element type");
}

static bool verify_pointer_cast(const TcOp *op, TcError *error) {
  const TcType *from = tc_element_type(operand_type(op, "in"));
  const TcType *to = tc_element_type(tc_op_result(op)->type);
  bool fits = from->width == 64 && to->width == 64 && (from->kind == TC_TYPE_POINTER || to->kind == TC_TYPE_POINTER);
  return fits ? verify_tiles(op, error) : tc_op_error(op, error, "needs a pointer, and a pointer or a 64-bit integer");
}

static bool verify_iota(const TcOp *op, TcError *error) {
  return verify_tiles(op, error) && verify_axis(op, tc_op_result(op)->type->rank, error);
}

static bool verify_broadcast(const TcOp *op, TcError *error) {
  if (!verify_tiles(op, error)) return false;
  return broadcasts_to(operand_type(op, "source"), tc_op_result(op)->type) ||
         tc_op_error(op, error, "needs a scalar, or a tile of its result's rank whose sizes are the result's or 1");
}

static bool verify_reshape(const TcOp *op, TcError *error) {
  if (!verify_tiles(op, error)) return false;
  return tc_type_element_count(operand_type(op, "source")) == tc_type_element_count(tc_op_result(op)->type) ||
         tc_op_error(op, error, "cannot change the number of elements");
}

static bool verify_transpose(const TcOp *op, TcError *error) {
  const TcType *source = operand_type(op, "source");
  const TcType *result = tc_op_result(op)->type;
  if (!verify_tiles(op, error) || !tc_verify_permutation(op, "permutation", source->rank, error)) return false;
  TcIntList permutation = tc_op_ints(op, "permutation");
  bool fits = result->rank == source->rank;
  for (int i = 0; fits && i < result->rank; i++) fits = result->shape[i] == source->shape[permutation.items[i]];
  return fits || tc_op_error(op, error, "needs a result with the permuted shape");
}

static bool verify_window(const TcOp *op, const TcType *part, TcError *error) {
  const TcType *tile = operand_type(op, "tile");
  if (!verify_tiles(op, error) || !tc_verify_mixed(op, "offsets", "static_offsets", tile->rank, error)) return false;
  if (part->rank != 0 && part->rank != tile->rank)
    return tc_op_error(op, error, "needs a part that is a scalar or has the tile's rank");
  TcIntList steps = tc_op_ints(op, "steps");
  if (steps.count != 0 && steps.count != tile->rank) return tc_op_error(op, error, "needs a step for each dimension");
  TcIntList offsets = tc_op_ints(op, "static_offsets");
  for (int i = 0; i < tile->rank; i++) {
    int64_t step = steps.count > 0 ? steps.items[i] : 1;
    int64_t first = offsets.items[i] == TC_DYNAMIC ? 0 : offsets.items[i];
    int64_t size = part->rank > 0 ? part->shape[i] : 1;
    bool fits = step > 0 && step <= TC_MAX_ELEMENTS && first >= 0 && first < tile->shape[i] &&
                size - 1 <= (tile->shape[i] - 1 - first) / step;
    if (!fits) return tc_op_error(op, error, "reaches outside the tile in dimension %d", i);
  }
  return true;
}

static bool verify_slice(const TcOp *op, TcError *error) {
  return verify_window(op, tc_op_result(op)->type, error);
}

static bool verify_insert(const TcOp *op, TcError *error) {
  return verify_window(op, operand_type(op, "part"), error);
}

static bool verify_take(const TcOp *op, TcError *error) {
  const TcType *source = operand_type(op, "source");
  const TcType *indices = operand_type(op, "indices");
  if (!verify_tiles(op, error) || !verify_axis(op, source->rank, error)) return false;
  bool fits = indices->rank == source->rank;
  for (int i = 0; fits && i < source->rank; i++)
    fits = i == tc_op_int(op, "axis", 0) || indices->shape[i] == source->shape[i];
  return fits || tc_op_error(op, error, "needs indices with the source's shape, except along the axis");
}

static bool verify_dot(const TcOp *op, TcError *error) {
  if (!verify_tiles(op, error)) return false;
  const TcType *a = operand_type(op, "a");
  const TcType *b = operand_type(op, "b");
  const TcType *c = operand_type(op, "c");
  int rows = c->rank - 2;
  bool fits = (c->rank == 2 || c->rank == 3) && a->rank == c->rank && b->rank == c->rank &&
              a->shape[rows] == c->shape[rows] && a->shape[rows + 1] == b->shape[rows] &&
              b->shape[rows + 1] == c->shape[rows + 1] &&
              (c->rank == 2 || (a->shape[0] == c->shape[0] && b->shape[0] == c->shape[0]));
  if (!fits) return tc_op_error(op, error, "needs shapes MxK, KxN and MxN, with at most one batch size before them");
  bool is_float = c->element->format != NULL;
  if ((a->element->format != NULL) != is_float || (b->element->format != NULL) != is_float)
    return tc_op_error(op, error, "cannot mix integers and floats");
  return (a->element->width <= c->element->width && b->element->width <= c->element->width) ||
         tc_op_error(op, error, "needs an accumulator at least as wide as its operands");
}

static bool has_shape_without(const TcType *result, const TcType *source, int64_t axis) {
  if (result->rank != source->rank - 1) return false;
  for (int i = 0; i < result->rank; i++) {
    if (result->shape[i] != source->shape[i < axis ? i : i + 1]) return false;
  }
  return true;
}

static bool verify_combining_region(const TcOp *op, TcError *error) {
  int count = op->operands.count;
  TcArena arena = {0};
  TcTypeList arguments = {0};
  for (int i = 0; i < 2 * count; i++) TC_PUSH(&arena, &arguments, op->operands.items[i % count]->type->element);
  bool ok = tc_verify_arguments(op, 0, arguments, error) &&
            tc_verify_yield(op, 0, (TcTypeList){arguments.items, count, 0}, error);
  tc_arena_free(&arena);
  return ok;
}

static bool verify_combiner(const TcOp *op, TcError *error) {
  int count = op->operands.count;
  if (count == 0 || op->results.count != count) return tc_op_error(op, error, "needs one result for each operand");
  const TcType *first = op->operands.items[0]->type;
  if (!verify_tiles(op, error) || !verify_axis(op, first->rank, error)) return false;
  for (int i = 0; i < count; i++) {
    const TcType *result = op->results.items[i]->type;
    if (!tc_shapes_agree(op->operands.items[i]->type, first))
      return tc_op_error(op, error, "needs operands of one shape");
    bool fits = tc_op_is(op, TC_OP_TILE_SCAN) ? tc_shapes_agree(result, first)
                                              : has_shape_without(result, first, tc_op_int(op, "axis", 0));
    if (!fits || tc_element_type(result) != op->operands.items[i]->type->element)
      return tc_op_error(op, error, "cannot give %s from %s", result->spelling, op->operands.items[i]->type->spelling);
  }
  return verify_combining_region(op, error);
}

#define TILE "tensor|vector"
#define LANES "int|float|pointer"
#define STRIDED_PLACE "base:scalar&pointer|memref offset:index?"
#define INDEXED_PLACE "base:pointer|memref offset:int?"
#define EXTENT_OPERANDS " strides:index* valid:index* mask:bool?"
#define EXTENT_ATTRIBUTES "static_strides:ints? static_valid:ints? alignment:i64?"
#define PLACE_SYNTAX                                                                                                   \
  "$base{[$offset]} {strides mixed($strides, $static_strides)} {valid mixed($valid, $static_valid)} {mask $mask}"
#define READ(place, place_types)                                                                                       \
  .operands = place EXTENT_OPERANDS " fill:scalar?", .results = "result:" LANES,                                       \
  .attributes = EXTENT_ATTRIBUTES " volatile:unit? speculative:unit?",                                                 \
  .types = "mask = bool(result); fill = element(result)",                                                              \
  .syntax = PLACE_SYNTAX " {fill $fill} {volatile$volatile} {speculative$speculative} attr-dict : " place_types        \
                         " -> type($result)",                                                                          \
  .verify = verify_access, .traits = TC_MAY_TRAP, .effects = TC_READS, .undefined = bad_access
#define WRITE(place, place_types)                                                                                      \
  .operands = place EXTENT_OPERANDS " value:" LANES, .attributes = EXTENT_ATTRIBUTES, .types = "mask = bool(value)",   \
  .syntax = "$value, " PLACE_SYNTAX " attr-dict : type($value), " place_types, .verify = verify_access,                \
  .traits = TC_MAY_TRAP | TC_STORE, .effects = TC_WRITES, .undefined = bad_access
#define ATOMIC                                                                                                         \
  .results = "old", .traits = TC_MAY_TRAP | TC_ATOMIC, .effects = TC_READS | TC_WRITES, .undefined = bad_access
#define GRID_QUERY                                                                                                     \
  .results = "result", .attributes = "axis:i32", .types = "result = i32", .syntax = "$axis attr-dict",                 \
  .verify = verify_grid_axis
#define WINDOW_ATTRIBUTES "static_offsets:ints steps:ints?"
#define WINDOW_SYNTAX "$tile mixed($offsets, $static_offsets) {steps $steps} attr-dict"
#define COMBINING                                                                                                      \
  .operands = "sources:" TILE "*", .results = "results:" LANES "*", .regions = 1, .terminator = TC_OP_TILE_YIELD,      \
  .verify = verify_combiner
#define COMPOSITE TC_UNARY_FIELDS("float", NULL, ""), .verify = verify_tiles, .traits = TC_ELEMENTWISE

static const char bad_access[] = "An active lane is outside its buffer, or its address or mask is poison.";

static const TcOpDef ops[] = {
    {"tile.program_id", GRID_QUERY, .traits = TC_PROGRAM_ID,
     .summary = "This program's position along an axis of the grid."},
    {"tile.num_programs", GRID_QUERY, .summary = "The size of the grid along an axis."},

    {"tile.pointer", .operands = "memref:memref", .results = "result:scalar&pointer",
     .syntax = "$memref attr-dict : type($memref) -> type($result)", .verify = verify_pointer_of,
     .summary = "A pointer to the first element of a memref."},
    {"tile.addptr", .operands = "pointer:pointer offset:int", .results = "result",
     .types = "offset = shape(pointer); result = pointer",
     .syntax = "$pointer, $offset attr-dict : type($pointer), type($offset)", .verify = verify_tiles,
     .traits = TC_ELEMENTWISE, .summary = "Moves pointers by a signed number of elements."},
    {"tile.pointer_cast", TC_CAST_FIELDS("pointer|int", "pointer|int", NULL, ""), .verify = verify_pointer_cast,
     .traits = TC_ELEMENTWISE, .summary = "The same address as another pointer type, or to or from an integer."},

    {"tile.load", READ(STRIDED_PLACE, "type($base)"), .summary = "Reads a strided box of memory."},
    {"tile.store", WRITE(STRIDED_PLACE, "type($base)"), .summary = "Writes a strided box of memory."},
    {"tile.gather", READ(INDEXED_PLACE, "type($base){, type($offset)}"),
     .summary = "Reads through a tile of pointers or offsets."},
    {"tile.scatter", WRITE(INDEXED_PLACE, "type($base){, type($offset)}"),
     .summary = "Writes through a tile of pointers or offsets."},
    {"tile.prefetch", .operands = "base:scalar&pointer|memref offset:index stride:index",
     .attributes = "rows:i32 length:i32",
     .syntax = "$base[$offset] rows $rows stride $stride length $length attr-dict : type($base)",
     .summary = "Hints that rows of memory will soon be touched. It does nothing, whatever its operands are."},
    {"tile.atomic", ATOMIC, .operands = "pointers:pointer value mask:bool?", .attributes = "kind:" TC_ATOMIC_KINDS,
     .types = "value = pointee(pointers); mask = bool(pointers); old = value",
     .syntax = "$kind $pointers, $value {mask $mask} attr-dict : type($pointers)", .verify = verify_atomic,
     .summary = "Combines each lane with memory in one step, and gives the old value."},
    {"tile.compare_exchange", ATOMIC, .operands = "pointers:pointer expected value",
     .types = "expected = pointee(pointers); value = expected; old = expected",
     .syntax = "$pointers, $expected, $value attr-dict : type($pointers)", .verify = verify_tiles,
     .summary = "Stores each lane if memory holds the expected bits, in one step, and gives the old value."},

    {"tile.iota", .results = "result:tensor&int|vector&int", .attributes = "axis:i32",
     .syntax = "$axis attr-dict : type($result)", .verify = verify_iota, .summary = "Each lane's index along an axis."},
    {"tile.broadcast", .operands = "source:" LANES, .results = "result:" TILE, .types = "result = elements(source)",
     .syntax = "$source attr-dict : type($source) -> type($result)", .verify = verify_broadcast,
     .summary = "Repeats a scalar, or a tile along its dimensions of size 1."},
    {"tile.reshape", .operands = "source:" TILE, .results = "result:" TILE, .types = "result = elements(source)",
     .syntax = "$source attr-dict : type($source) -> type($result)", .verify = verify_reshape,
     .summary = "The same lanes, in row-major order, with another shape or space."},
    {"tile.transpose", .operands = "source:" TILE, .results = "result:" TILE, .attributes = "permutation:ints",
     .types = "result = elements(source)", .syntax = "$source $permutation attr-dict : type($source) -> type($result)",
     .verify = verify_transpose, .summary = "Dimension i of the result is dimension permutation[i] of the source."},
    {"tile.slice", .operands = "tile:" TILE " offsets:index*", .results = "part:" LANES,
     .attributes = WINDOW_ATTRIBUTES, .types = "part = elements(tile)",
     .syntax = WINDOW_SYNTAX " : type($tile) -> type($part)", .verify = verify_slice, .traits = TC_MAY_TRAP,
     .summary = "A box of a tile, or one lane.", .undefined = "The part reaches outside the tile."},
    {"tile.insert", .operands = "part:" LANES " tile:" TILE " offsets:index*", .results = "result",
     .attributes = WINDOW_ATTRIBUTES, .types = "part = elements(tile); result = tile",
     .syntax = "$part into " WINDOW_SYNTAX " : type($part) into type($tile)", .verify = verify_insert,
     .traits = TC_MAY_TRAP, .summary = "A tile with a box, or one lane, replaced.",
     .undefined = "The part reaches outside the tile."},
    {"tile.take", .operands = "source:" TILE " indices:tensor&int|vector&int", .results = "result:" TILE,
     .attributes = "axis:i32", .types = "result = shape(indices); result = elements(source)",
     .syntax = "$source[$indices] axis $axis attr-dict : type($source), type($indices) -> type($result)",
     .verify = verify_take, .summary = "Picks lanes along an axis by index.",
     .undefined = "Poison where an index is out of range."},

    {"tile.dot", .operands = "a:" TILE " b:" TILE " c:tensor&int|tensor&float|vector&int|vector&float",
     .results = "result", .attributes = "tf32:unit?", .types = "result = c",
     .syntax = "$a, $b, $c {tf32$tf32} attr-dict : type($a), type($b) -> type($c)", .verify = verify_dot,
     .traits = TC_CONTRACTION, .summary = "The matrix product of a and b, plus c, summed in any order."},
    {"tile.reduce", COMBINING, .attributes = "axis:i32",
     .syntax = "$sources axis $axis attr-dict : functional-type region",
     .summary = "Combines the lanes along an axis, in any order."},
    {"tile.scan", COMBINING, .attributes = "axis:i32 reverse:unit?",
     .syntax = "$sources axis $axis {reverse$reverse} attr-dict : functional-type region",
     .summary = "Combines each lane with all those before it along an axis."},
    {"tile.yield", TC_YIELD_FIELDS, .traits = TC_TERMINATOR | TC_YIELD, .summary = "Gives the combined values."},

    {"tile.convert",
     TC_CAST_FIELDS("float", "float", "toward_zero:unit? saturate:unit?",
                    "{toward_zero$toward_zero} {saturate$saturate}"),
     .verify = verify_tiles, .traits = TC_ELEMENTWISE, .summary = "Changes a float's format, rounding once."},
    {"tile.sin", COMPOSITE, .summary = "Sine, as a composite that lower-composites takes apart."},
    {"tile.cos", COMPOSITE, .summary = "Cosine, as a composite that lower-composites takes apart."},
};

const TcDialect tc_dialect_tile = {"tile", .ops = ops, .op_count = TC_COUNT(ops)};
