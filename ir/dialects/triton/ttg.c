// TTGIR at tile level: layouts, shared memory, async copies and warp specialisation.
#include "ir/dialects/control/function.h"
#include "ir/dialects/triton/triton.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "ir/verify.h"

// The result is the last dimensions of the source, or a part of them.
static bool verify_part(const TcOp *op, int offset_count, TcError *error) {
  const TcType *source = op->operands.items[0]->type;
  const TcType *result = tc_op_result(op)->type;
  if (!tc_triton_verify_static(op, error)) return false;
  if (offset_count != source->rank) return tc_op_error(op, error, "needs %d offsets", source->rank);
  bool fits = result->rank <= source->rank;
  for (int i = 1; fits && i <= result->rank; i++)
    fits = result->shape[result->rank - i] <= source->shape[source->rank - i];
  return fits || tc_op_error(op, error, "needs a result that fits in its source");
}

static bool verify_index(const TcOp *op, TcError *error) {
  int rank = op->operands.items[0]->type->rank;
  return rank > 0 ? verify_part(op, rank, error) : tc_op_error(op, error, "needs a dimension to index");
}

static bool verify_subview(const TcOp *op, TcError *error) {
  return verify_part(op, tc_op_group(op, "offsets").count, error);
}

static bool verify_subslice(const TcOp *op, TcError *error) {
  return verify_part(op, tc_op_ints(op, "offsets").count, error);
}

static bool verify_async_copy(const TcOp *op, TcError *error) {
  const TcType *pointee = tc_element_type(op->operands.items[0]->type)->element;
  return pointee == tc_op_operand(op, "dst")->type->element
             ? tc_triton_verify_static(op, error)
             : tc_op_error(op, error, "needs a target of the type that it loads");
}

static bool verify_unpack(const TcOp *op, TcError *error) {
  const TcType *source = op->operands.items[0]->type;
  int64_t axis = tc_op_int(op, "axis", 0);
  if (axis < 0 || axis >= source->rank || source->element->width != 8)
    return tc_op_error(op, error, "needs bytes, and an axis below %d", source->rank);
  if (!tc_triton_verify_static(op, error)) return false;
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < source->rank; i++) shape[i] = source->shape[i] * (i == axis ? 2 : 1);
  return tc_triton_verify_shape(op, tc_op_result(op), source->rank, shape, error);
}

static bool verify_scratch(const TcOp *op, TcError *error) {
  return tc_op_int(op, "nbytes", 0) >= 0 || tc_op_error(op, error, "cannot have a negative size");
}

// The first region takes nothing and yields the results; the others take the operands and yield nothing.
static bool verify_regions(const TcOp *op, TcError *error) {
  if (op->regions.count == 0) return tc_op_error(op, error, "needs a region");
  TcArena arena = {0};
  TcTypeList none = {0};
  bool ok = true;
  for (int i = 0; ok && i < op->regions.count; i++) {
    ok = tc_verify_arguments(op, i, i == 0 ? none : tc_types_of(&arena, op->operands), error);
    TcTypeList yielded = i == 0 ? tc_types_of(&arena, op->results) : none;
    TC_EACH_BLOCK (block, op->regions.items[i]) {
      if (ok && block->last->successors.count == 0)
        ok = tc_verify_types(block->last, "operands", block->last->operands, yielded, error);
    }
  }
  tc_arena_free(&arena);
  return ok;
}

static bool verify_warp_specialize(const TcOp *op, TcError *error) {
  const TcBlock *holder = op->regions.count == 2 ? tc_op_body(op, 1) : NULL;
  if (holder && tc_op_is_named(holder->first, "ttg.warp_specialize.partitions"))
    return tc_op_unsupported(op, error, "is read only in custom form");
  if (tc_op_ints(op, "partitionNumWarps").count != op->regions.count - 1)
    return tc_op_error(op, error, "needs a number of warps for each partition");
  return verify_regions(op, error);
}

// `(%a: i32) num_warps(4) { ... }`
static bool parse_partition(TcParser *parser, TcOpDraft *draft, TcIntList *warp_counts) {
  TcArgumentList arguments = {0};
  if (!tc_expect(parser, "(")) return false;
  if (!tc_parse_typed_arguments(parser, &arguments)) return false;
  int64_t warps = 0;
  if (!tc_expect(parser, "num_warps") || !tc_expect(parser, "(") || !tc_parse_int(parser, &warps)) return false;
  TC_PUSH(parser->arena, warp_counts, warps);
  return tc_expect(parser, ")") && tc_parse_region(parser, draft, arguments);
}

static bool parse_partitions(TcParser *parser, TcOpDraft *draft) {
  TcIntList warp_counts = {0};
  while (tc_accept(parser, tc_arena_format(parser->arena, "partition%d", warp_counts.count))) {
    if (!parse_partition(parser, draft, &warp_counts)) return false;
  }
  tc_draft_set_attr(parser, draft, "partitionNumWarps", tc_attr_int_array(parser->context, 32, warp_counts));
  return true;
}

static void print_partitions(TcPrinter *printer, const TcOp *op) {
  for (int i = 1; i < op->regions.count; i++) {
    tc_emit_newline(printer);
    tc_emit(printer, "partition%d", i - 1);
    tc_emit_arguments(printer, tc_op_body(op, i)->arguments);
    tc_emit(printer, " num_warps(%d) ", (int)tc_op_ints(op, "partitionNumWarps").items[i - 1]);
    tc_emit_region(printer, op->regions.items[i], false);
  }
}

// Before Triton 3.5 the keyword is left out.
static bool parse_tokens(TcParser *parser, TcOpDraft *draft) {
  tc_accept(parser, "tokens");
  return tc_parse_operands(parser, &draft->operands[0]);
}

static void print_tokens(TcPrinter *printer, const TcOp *op) {
  if (op->operands.count > 0) tc_emit(printer, " tokens ");
  tc_emit_values(printer, op->operands);
}

static const struct {
  const char *word;
  TcTritonAddressSpace bits;
} address_spaces[] = {
    {"all", TC_TT_SPACE_ALL},
    {"local", TC_TT_SPACE_LOCAL},
    {"global_read", TC_TT_SPACE_GLOBAL_READ},
    {"global_write", TC_TT_SPACE_GLOBAL_WRITE},
    {"tensor_read", TC_TT_SPACE_TENSOR_READ},
    {"tensor_write", TC_TT_SPACE_TENSOR_WRITE},
};

static bool parse_address_space(TcParser *parser, int64_t *spaces) {
  for (int i = 0; i < TC_COUNT(address_spaces); i++) {
    if (!tc_accept(parser, address_spaces[i].word)) continue;
    *spaces |= address_spaces[i].bits;
    return true;
  }
  return tc_accept(parser, "none") || tc_parse_unsupported_at(parser, parser->cursor, "this address space is unknown");
}

// `local|global_read`
static bool parse_address_spaces(TcParser *parser, TcOpDraft *draft) {
  int64_t spaces = 0;
  do {
    if (!parse_address_space(parser, &spaces)) return false;
  } while (tc_accept(parser, "|"));
  const TcType *i32 = tc_type_integer(parser->context, 32);
  tc_draft_set_attr(parser, draft, "addrSpace", tc_attr_int(parser->context, i32, spaces));
  return true;
}

static void print_address_spaces(TcPrinter *printer, const TcOp *op) {
  int64_t left = tc_op_int(op, "addrSpace", 0) & TC_TT_SPACE_ALL;
  if (left == 0) tc_emit(printer, " none");
  const char *separator = " ";
  for (int i = 0; i < TC_COUNT(address_spaces); i++) {
    if ((left & address_spaces[i].bits) != address_spaces[i].bits) continue;
    tc_emit(printer, "%s%s", separator, address_spaces[i].word);
    left &= ~(int64_t)address_spaces[i].bits;
    separator = "|";
  }
}

#define MEMDESC "!ttg.memdesc"
#define TOKEN "!ttg.async.token"
#define VIEW(more_operands)                                                                                            \
  .operands = "src:" MEMDESC more_operands, .results = "result:" MEMDESC, .types = "result = elements(src)"
#define VIEW_TYPES " attr-dict : type($src) -> type($result)"
#define SAME_LANES(a, b) a " = shape(" b "); " a " = elements(" b ")"

static const char in_flight[] = "An async copy or dot that touches the same elements has not been waited for.";

static const TcOpDef ops[] = {
    {"ttg.convert_layout", .hints = "force_warp_shuffle", .operands = "src:tensor", .results = "result:tensor",
     .types = SAME_LANES("result", "src"), TC_TT_CONVERSION_SYNTAX, .verify = tc_triton_verify_static,
     .summary = "The same values in another layout."},
    {"ttg.fp4_to_fp", .operands = "src:tensor&int", .results = "result:tensor&float", .attributes = "axis:i32",
     TC_TT_CONVERSION_SYNTAX, .verify = verify_unpack, .summary = "Unpacks two e2m1 floats from each byte."},
    {"ttg.global_scratch_alloc", .hints = "shared_cluster_state third_party_allocation backend",
     .results = "result:scalar&pointer", .attributes = "nbytes:i32 alignment:i32",
     .syntax = "attr-dict : type($result)", .verify = verify_scratch, .effects = TC_ALLOCATES,
     .summary = "Global memory for this program alone."},

    {"ttg.local_alloc", .hints = "alignment", .operands = "src:tensor?", .results = "result:" MEMDESC,
     .types = SAME_LANES("src", "result"), .syntax = "$src attr-dict : functional-type",
     .verify = tc_triton_verify_static, .effects = TC_ALLOCATES | TC_WRITES,
     .summary = "Shared memory, holding the operand or uninitialised."},
    {"ttg.local_dealloc", .operands = "src:" MEMDESC, .syntax = "$src attr-dict : type($src)", .effects = TC_FREES,
     .summary = "Frees shared memory."},
    {"ttg.local_load", .operands = "src:" MEMDESC " token:" TOKEN "?", .results = "result:tensor",
     .types = SAME_LANES("result", "src"), .syntax = "$src {token $token}" VIEW_TYPES,
     .verify = tc_triton_verify_static, .effects = TC_READS, .summary = "Loads from shared memory.",
     .undefined = in_flight},
    {"ttg.local_store", .operands = "src:tensor dst:" MEMDESC, .types = SAME_LANES("src", "dst"),
     .syntax = "$src, $dst attr-dict : type($src) -> type($dst)", .verify = tc_triton_verify_static,
     .effects = TC_WRITES, .traits = TC_STORE, .summary = "Stores to shared memory.", .undefined = in_flight},
    {"ttg.local_barrier", .syntax = "attr-dict", .effects = TC_WRITES, .traits = TC_SYNCHRONISES,
     .summary = "Orders the threads' accesses to shared memory."},
    {"ttg.barrier", .attributes = "addrSpace:i32", .syntax = "custom attr-dict", .parse = parse_address_spaces,
     .print = print_address_spaces, .custom_attributes = "addrSpace", .effects = TC_WRITES, .traits = TC_SYNCHRONISES,
     .summary = "Waits for all threads of the program, and orders their accesses to the listed kinds of memory."},

    {"ttg.memdesc_index", VIEW(" index:i32"), .syntax = "$src[$index]" VIEW_TYPES, .verify = verify_index,
     .summary = "A view of one place along the first dimension.", .undefined = "Poison if out of range."},
    {"ttg.memdesc_subview", VIEW(" offsets:i32*"), .syntax = "$src[$offsets]" VIEW_TYPES, .verify = verify_subview,
     .summary = "A view of a box, which may drop leading dimensions.", .undefined = "Poison if out of range."},
    {"ttg.memdesc_subslice", VIEW(""), .attributes = "offsets:ints", .syntax = "$src$offsets" VIEW_TYPES,
     .verify = verify_subslice, .summary = "A view of a box at constant offsets.",
     .undefined = "Poison if out of range."},
    {"ttg.memdesc_trans", VIEW(""), .attributes = "order:ints", .syntax = "$src" VIEW_TYPES,
     .verify = tc_triton_verify_transpose, .summary = "A view with the dimensions permuted."},
    {"ttg.memdesc_reshape", VIEW(""), .syntax = "$src" VIEW_TYPES, .verify = tc_triton_verify_same_count,
     .summary = "A view of the same elements in another shape."},
    {"ttg.memdesc_reinterpret", .operands = "src:" MEMDESC, .results = "result:" MEMDESC, .syntax = "$src" VIEW_TYPES,
     .summary = "A view of the same bytes as another type."},

    {"ttg.async_copy_global_to_local", .operands = "src:tensor&pointer dst:" MEMDESC " mask? other?",
     .results = "token", .attributes = TC_TT_CACHE_ATTRIBUTES " isVolatile:bool? contiguity:i32?",
     .types = "token = " TOKEN "; dst = shape(src); mask = bool(src); other = pointee(src)",
     .syntax = "$src, $dst {mask $mask} {other $other} " TC_TT_CACHE_SYNTAX " attr-dict : type($src) -> type($dst)",
     .verify = verify_async_copy, .traits = TC_MAY_TRAP | TC_STORE, .effects = TC_READS | TC_WRITES,
     .summary = "Starts a copy to shared memory. Masked lanes take `other`, or zero.", .undefined = in_flight},
    {"ttg.async_commit_group", .operands = "tokens:" TOKEN "*", .results = "token", .types = "token = " TOKEN,
     .syntax = "custom attr-dict", .parse = parse_tokens, .print = print_tokens, .effects = TC_WRITES,
     .summary = "Closes a group of async copies."},
    {"ttg.async_wait", .operands = "tokens:" TOKEN "*", .results = "token", .attributes = "num:i32",
     .types = "token = " TOKEN, .syntax = "$tokens attr-dict", .effects = TC_WRITES, .traits = TC_SYNCHRONISES,
     .summary = "Waits for all but the last `num` groups of async copies."},

    {"ttg.predicate_stage", .operands = "iv:integer ub step", .results = "result",
     .attributes = "maxStage:i32 stage:i32", .types = "ub = iv; step = iv; result = i1",
     .syntax = "$iv, $ub, $step maxStage $maxStage stage $stage attr-dict : type($iv) -> type($result)",
     .summary = "Whether a stage of a pipelined loop still has an iteration to run."},
    {"ttg.mask", .operands = "pred:i1", .results = "results*", .regions = 1,
     .syntax = "$pred region attr-dict {: type($results)}", .older_syntax = {"$pred region attr-dict :"},
     .verify = verify_regions, .summary = "Runs its region if the predicate holds; else its results are unspecified."},
    {"ttg.mask.return", TC_YIELD_FIELDS, .traits = TC_TERMINATOR, .summary = "Ends the region of a mask."},

    {"ttg.warp_specialize", .hints = "actualRegisters requestedRegisters warpGroupStartIds", .operands = "captures*",
     .results = "results*", .attributes = "partitionNumWarps:ints", .regions = TC_VARIADIC,
     .syntax = "($captures) attr-dict-with-keyword default region custom : functional-type", .parse = parse_partitions,
     .print = print_partitions, .custom_attributes = "partitionNumWarps", .verify = verify_warp_specialize,
     .traits = TC_BRANCHING_REGIONS, .effects = TC_ANY_EFFECT,
     .summary = "Runs its regions at the same time, and ends when all have.", .undefined = "They deadlock."},
    {"ttg.warp_yield", TC_YIELD_FIELDS, .traits = TC_TERMINATOR,
     .summary = "Ends the default region of a warp specialisation."},
    {"ttg.warp_return", .syntax = "attr-dict", .traits = TC_TERMINATOR, .summary = "Ends a partition."},
};

static const TcShapedTypeDef types[] = {{"ttg.memdesc", "tt.memdesc"}};

const TcDialect tc_dialect_ttg = {
    "ttg", "triton_gpu", .ops = ops, .op_count = TC_COUNT(ops), .types = types, .type_count = TC_COUNT(types)};
