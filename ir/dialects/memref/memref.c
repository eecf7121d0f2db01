
#include "ir/dialects/memref/atomic_kinds.h"
#include "ir/dialects/memref/prefetch.h"
#include "ir/dialects/tensor/slices.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "ir/verify.h"

static const TcType *type_of(const TcOp *op, const char *operand) {
  return tc_op_operand(op, operand)->type;
}

static bool verify_alloc(const TcOp *op, TcError *error) {
  return tc_verify_dynamic_sizes(op, "dynamicSizes", error);
}

static bool verify_realloc(const TcOp *op, TcError *error) {
  if (type_of(op, "source")->rank != 1 || tc_op_result(op)->type->rank != 1)
    return tc_op_error(op, error, "needs memrefs of rank 1");
  return verify_alloc(op, error);
}

static bool verify_scope(const TcOp *op, TcError *error) {
  return tc_verify_arguments(op, 0, (TcTypeList){0}, error) &&
         tc_verify_yield(op, 0, tc_types_of(&op->context->arena, op->results), error);
}

static bool verify_access(const TcOp *op, TcError *error) {
  return tc_verify_indices(op, "memref", error);
}

static bool verify_generic_atomic(const TcOp *op, TcError *error) {
  TcTypeList element = TC_TYPES(tc_op_result(op)->type);
  return verify_access(op, error) && tc_verify_arguments(op, 0, element, error) &&
         tc_verify_yield(op, 0, element, error);
}

static bool verify_subview(const TcOp *op, TcError *error) {
  return tc_verify_slice(op, type_of(op, "source"), tc_op_result(op)->type, error);
}

static bool verify_reinterpret_cast(const TcOp *op, TcError *error) {
  int rank = tc_op_result(op)->type->rank;
  return tc_verify_mixed(op, "offsets", "static_offsets", 1, error) &&
         tc_verify_mixed(op, "sizes", "static_sizes", rank, error) &&
         tc_verify_mixed(op, "strides", "static_strides", rank, error);
}

static bool verify_view(const TcOp *op, TcError *error) {
  const TcType *source = type_of(op, "source");
  if (source->rank != 1 || source->element != tc_type_integer(op->context, 8))
    return tc_op_error(op, error, "needs a source of rank 1, of i8");
  return verify_alloc(op, error);
}

static bool verify_metadata(const TcOp *op, TcError *error) {
  const TcType *source = type_of(op, "source");
  bool ok = op->results.count == 2 + 2 * source->rank;
  for (int i = 0; ok && i < op->results.count; i++) {
    const TcType *type = op->results.items[i]->type;
    ok = i > 0 ? type->kind == TC_TYPE_INDEX
               : type->kind == TC_TYPE_MEMREF && type->rank == 0 && type->element == source->element;
  }
  return ok || tc_op_error(op, error, "needs as results a memref of rank 0 and %d indices", 1 + 2 * source->rank);
}

static bool verify_alignment(const TcOp *op, TcError *error) {
  return tc_op_int(op, "alignment", 0) > 0 || tc_op_error(op, error, "needs a positive alignment");
}

static bool parse_permutation(TcParser *parser, TcOpDraft *draft) {
  TcAffineMap map;
  if (!tc_parse_affine_map(parser, false, &map)) return false;
  tc_draft_set_attr(parser, draft, "permutation", tc_attr_map(parser->context, map));
  return true;
}

static void print_permutation(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, " ");
  tc_affine_map_print(printer->out, &tc_op_attr(op, "permutation")->map, false);
}

static bool verify_transpose(const TcOp *op, TcError *error) {
  const TcAffineMap *map = &tc_op_attr(op, "permutation")->map;
  int rank = type_of(op, "in")->rank;
  bool ok = map->dimension_count == rank && map->results.count == rank && tc_op_result(op)->type->rank == rank;
  unsigned seen = 0;
  for (int axis = 0; ok && axis < rank; axis++) {
    if (map->results.items[axis]->kind == TC_AFFINE_DIMENSION) seen |= 1U << map->results.items[axis]->value;
  }
  return (ok && seen == (1U << rank) - 1) || tc_op_error(op, error, "needs a permutation of %d axes", rank);
}

static bool parse_global(TcParser *parser, TcOpDraft *draft) {
  TcContext *context = parser->context;
  const char *name = tc_parse_symbol(parser);
  const TcType *type = name && tc_expect(parser, ":") ? tc_parse_type(parser) : NULL;
  if (!type) return false;
  if (type->kind != TC_TYPE_MEMREF || !tc_type_is_static(type))
    return tc_parse_fail(parser, "a global needs a memref type of static shape");
  tc_draft_set_attr(parser, draft, "sym_name", tc_attr_text(context, TC_ATTR_STRING, name));
  tc_draft_set_attr(parser, draft, "type", tc_attr_type(context, type));
  if (!tc_accept(parser, "=")) return true;
  const TcType *contents = tc_type_shaped(context, TC_TYPE_TENSOR, type->rank, type->shape, type->element);
  const TcAttr *value =
      tc_accept(parser, "uninitialized") ? tc_attr_unit(context) : tc_parse_elements(parser, contents);
  tc_draft_set_attr(parser, draft, "initial_value", value);
  return value != NULL;
}

static void print_global(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, " ");
  tc_emit_symbol(printer, tc_op_string(op, "sym_name"));
  tc_emit(printer, " : %s", tc_op_attr(op, "type")->type->spelling);
  const TcAttr *value = tc_op_attr(op, "initial_value");
  if (!value) return;
  tc_emit(printer, value->kind == TC_ATTR_UNIT ? " = uninitialized" : " = ");
  if (value->kind == TC_ATTR_UNIT) return;
  tc_attr_print(printer->out, value);
  tc_text_truncate(printer->out, printer->out->length - strlen(" : ") - strlen(value->type->spelling));
}

static bool verify_global(const TcOp *op, TcError *error) {
  const TcType *type = tc_op_attr(op, "type")->type;
  const TcAttr *value = tc_op_attr(op, "initial_value");
  if (type->kind != TC_TYPE_MEMREF || !tc_type_is_static(type))
    return tc_op_error(op, error, "needs a memref type of static shape");
  if (!value || value->kind == TC_ATTR_UNIT) return true;
  if (value->kind != TC_ATTR_DENSE) return tc_op_unsupported(op, error, "has an initial value that is not dense");
  return (value->type->element == type->element && tc_shapes_agree(value->type, type)) ||
         tc_op_error(op, error, "needs an initial value of its own shape and element type");
}

static bool verify_get_global(const TcOp *op, TcError *error) {
  const char *name = tc_op_string(op, "name");
  const TcOp *global = tc_symbol_lookup(op, name);
  if (!global) return tc_op_error(op, error, "uses @%s, which the module does not have", name);
  if (global->unread_text) return true;
  const TcAttr *type = tc_op_is(global, TC_OP_MEMREF_GLOBAL) ? tc_op_attr(global, "type") : NULL;
  return (type && type->type == tc_op_result(op)->type) ||
         tc_op_error(op, error, "needs @%s to be a global of its result's type", name);
}

static bool kind_suits(TcSpan kind, const TcType *type) {
  return kind.length > 0 && (tc_span_is(kind, "assign") || (kind.start[kind.length - 1] == 'f') == !!type->format);
}

static void set_kind(TcParser *parser, TcOpDraft *draft, TcSpan kind) {
  const char *name = tc_arena_string(parser->arena, kind.start, kind.length);
  tc_draft_set_attr(parser, draft, "kind", tc_attr_text(parser->context, TC_ATTR_STRING, name));
}

static bool parse_kind(TcParser *parser, TcOpDraft *draft) {
  const char *name = tc_parse_name(parser);
  if (!name) return false;
  set_kind(parser, draft,
           tc_span(strcmp(name, "maxf") == 0   ? "maximumf"
                   : strcmp(name, "minf") == 0 ? "minimumf"
                                               : name));
  return true;
}

static void print_kind(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, " %s", tc_op_string(op, "kind"));
}

static bool name_kind(TcParser *parser, TcOpDraft *draft) {
  const TcAttr *kind = tc_attr_dict_get(draft->attributes, "kind");
  if (!kind || kind->kind != TC_ATTR_INTEGER || draft->results.count != 1) return true;
  TcSpan today = tc_enum_word(TC_RMW_KINDS_TODAY, kind->integer);
  TcSpan before = tc_enum_word(TC_RMW_KINDS_BEFORE, kind->integer);
  bool suits_today = kind_suits(today, draft->results.items[0]);
  bool is_renumbered = tc_enum_value(TC_RMW_KINDS_BEFORE, today) != kind->integer;
  if (suits_today && is_renumbered && kind_suits(before, draft->results.items[0])) {
    return tc_parse_unsupported_at(parser, parser->cursor,
                                   "this atomic kind is %.*s or %.*s, by the release; print it in custom form",
                                   TC_SPAN_ARGS(today), TC_SPAN_ARGS(before));
  }
  set_kind(parser, draft, suits_today ? today : before);
  return true;
}

static bool verify_atomic(const TcOp *op, TcError *error) {
  TcSpan kind = tc_span(tc_op_string(op, "kind"));
  const TcType *type = tc_op_result(op)->type;
  if (tc_enum_value(TC_RMW_KINDS_TODAY, kind) < 0 || !kind_suits(kind, type))
    return tc_op_error(op, error, "has no kind '%.*s' for %s", TC_SPAN_ARGS(kind), type->spelling);
  return verify_access(op, error);
}

#define ANY_MEMREF "memref|unranked"
#define ALLOCATION                                                                                                     \
  .operands = "dynamicSizes:index* symbolOperands:index*", .results = "memref:memref",                                 \
  .syntax = "($dynamicSizes){[$symbolOperands]} attr-dict : type($memref)", .verify = verify_alloc,                    \
  .attributes = "alignment:i64?",                                                                                      \
  .older_syntax = {"($dynamicSizes){[$symbolOperands]} alignment = $alignment attr-dict : type($memref)"},             \
  .effects = TC_ALLOCATES, .undefined = "A size is negative."
#define CONVERSION                                                                                                     \
  .operands = "source:" ANY_MEMREF, .results = "dest:" ANY_MEMREF,                                                     \
  .types = "dest = shape(source); dest = elements(source)",                                                            \
  .syntax = "$source attr-dict : type($source) to type($dest)"

static const char bad_access[] = "An index is out of range, or the buffer has been freed.";
static const char bad_write[] = "An index is out of range, or the buffer is constant or has been freed.";
static const char bad_free[] = "The buffer is already free, or is not from the heap.";
static const char sizes_disagree[] = "The sizes do not agree at run time.";

static const TcOpDef ops[] = {
    {"memref.alloc", ALLOCATION, .summary = "A new buffer on the heap, of unspecified values."},
    {"memref.alloca", ALLOCATION, .summary = "A new buffer that lasts until its function or scope ends."},
    {"memref.realloc", .hints = "alignment", .operands = "source:memref dynamicSizes:index?",
     .results = "result:memref", .types = "result = elements(source)",
     .syntax = "$source{($dynamicSizes)} attr-dict : type($source) to type($result)", .verify = verify_realloc,
     .effects = TC_ANY_EFFECT, .summary = "Moves a buffer's contents to one of a new size.", .undefined = bad_free},
    {"memref.dealloc", .operands = "memref:" ANY_MEMREF, .syntax = "$memref attr-dict : type($memref)",
     .effects = TC_FREES, .summary = "Frees a buffer.", .undefined = bad_free},
    {"memref.alloca_scope", .results = "results*", .regions = 1, .terminator = TC_OP_MEMREF_ALLOCA_SCOPE_RETURN,
     .syntax = "{-> (type($results))} region attr-dict", .older_syntax = {"-> type($results) region attr-dict"},
     .verify = verify_scope, .summary = "Runs a region, then frees its stack buffers."},
    {"memref.alloca_scope.return", .operands = "values*", .syntax = "attr-dict {$values : type($values)}",
     .traits = TC_TERMINATOR, .summary = "Ends a memref.alloca_scope."},
    {"memref.global", .hints = "alignment",
     .attributes = "sym_name:string sym_visibility:string? type:type initial_value? constant:unit?",
     .syntax = "{$sym_visibility} {constant$constant} custom attr-dict", .parse = parse_global, .print = print_global,
     .custom_attributes = "sym_name type initial_value", .verify = verify_global,
     .summary = "A buffer that lasts for the whole run."},
    {"memref.get_global", .results = "result:memref", .attributes = "name:symbol",
     .syntax = "$name : type($result) attr-dict", .verify = verify_get_global, .summary = "The buffer of a global."},

    {"memref.load", .hints = "alignment nontemporal invariant", .operands = "memref:memref indices*",
     .results = "result", .types = "indices = index; result = element(memref)",
     .syntax = "$memref[$indices] attr-dict : type($memref)", .verify = verify_access, .effects = TC_READS,
     .summary = "Reads one element.", .undefined = bad_access},
    {"memref.store", .hints = "alignment nontemporal", .operands = "value memref:memref indices*",
     .types = "indices = index; value = element(memref)",
     .syntax = "$value, $memref[$indices] attr-dict : type($memref)", .verify = verify_access, .effects = TC_WRITES,
     .traits = TC_STORE, .summary = "Writes one element.", .undefined = bad_write},
    {"memref.copy", .operands = "source:" ANY_MEMREF " target:" ANY_MEMREF,
     .types = "target = shape(source); target = elements(source)",
     .syntax = "$source, $target attr-dict : type($source) to type($target)", .effects = TC_READS | TC_WRITES,
     .traits = TC_STORE, .summary = "Copies every element.", .undefined = sizes_disagree},
    {"memref.tensor_store", .operands = "tensor:tensor|unranked memref:" ANY_MEMREF,
     .types = "memref = shape(tensor); memref = elements(tensor)",
     .syntax = "$tensor, $memref attr-dict : type($memref)", .effects = TC_WRITES, .traits = TC_STORE,
     .summary = "Writes a whole tensor, in MLIR 16 and 17.", .undefined = sizes_disagree},
    {"memref.atomic_rmw", .operands = "value:scalar memref:memref indices*", .results = "result",
     .attributes = "kind:string", .types = "indices = index; value = element(memref); result = value",
     .syntax = "custom $value, $memref[$indices] attr-dict : (type($value), type($memref)) -> type($result)",
     .parse = parse_kind, .print = print_kind, .custom_attributes = "kind", .upgrade = name_kind,
     .verify = verify_atomic, .effects = TC_READS | TC_WRITES, .traits = TC_ATOMIC,
     .summary = "Combines a value with an element atomically, and gives the old element.", .undefined = bad_write},
    {"memref.generic_atomic_rmw", .operands = "memref:memref indices*", .results = "result:scalar",
     .types = "indices = index; result = element(memref)", .regions = 1, .terminator = TC_OP_MEMREF_ATOMIC_YIELD,
     .syntax = "$memref[$indices] : type($memref) region attr-dict", .verify = verify_generic_atomic,
     .effects = TC_READS | TC_WRITES, .traits = TC_ATOMIC,
     .summary = "Replaces an element atomically with what its region yields, and gives the old element.",
     .undefined = bad_write},
    {"memref.atomic_yield", .operands = "value", .syntax = "$value attr-dict : type($value)", .traits = TC_TERMINATOR,
     .summary = "Ends a memref.generic_atomic_rmw."},
    {"memref.prefetch", .operands = "memref:memref indices:index*",
     .attributes = "isWrite:bool localityHint:i32 isDataCache:bool",
     .syntax = "$memref[$indices], custom attr-dict : type($memref)", .parse = tc_parse_prefetch_hints,
     .print = tc_print_prefetch_hints, .custom_attributes = "isWrite localityHint isDataCache", .verify = verify_access,
     .effects = TC_READS, .summary = "A hint to the cache, with no other effect."},

    {"memref.dim", .operands = "source:" ANY_MEMREF " axis:index", .results = "result", .types = "result = index",
     .syntax = "attr-dict $source, $axis : type($source)", .traits = TC_MAY_TRAP, .summary = "The size of an axis.",
     .undefined = "There is no such axis."},
    {"memref.rank", .operands = "memref:" ANY_MEMREF, .results = "result", .types = "result = index",
     .syntax = "$memref attr-dict : type($memref)", .summary = "The number of axes."},
    {"memref.extract_strided_metadata", .older_names = "iree_codegen.extract_strided_metadata",
     .operands = "source:memref", .results = "results*",
     .syntax = "$source : type($source) -> type($results) attr-dict", .verify = verify_metadata,
     .summary = "The buffer, offset, sizes and strides."},
    {"memref.extract_aligned_pointer_as_index", .operands = "source:" ANY_MEMREF, .results = "aligned_pointer",
     .types = "aligned_pointer = index", .syntax = "$source : type($source) -> type($aligned_pointer) attr-dict",
     .summary = "The address of the buffer."},
    {"memref.assume_alignment", .operands = "memref:" ANY_MEMREF, .results = "result?", .attributes = "alignment:i32",
     .types = "result = memref", .syntax = "$memref, $alignment attr-dict : type($memref)", .verify = verify_alignment,
     .summary = "Promises that the first element is aligned.", .undefined = "Poison if it is not."},
    {"memref.distinct_objects", .operands = "memrefs:memref*", .results = "results*", .types = "results = memrefs",
     .syntax = "$memrefs attr-dict : type($memrefs)", .traits = TC_MAY_TRAP,
     .summary = "Promises that memrefs share no element.", .undefined = "They share one."},

    {"memref.cast", CONVERSION, .traits = TC_MAY_TRAP, .summary = "Adds or forgets static sizes and strides.",
     .undefined = "The sizes, strides or offset are not those of the result's type."},
    {"memref.memory_space_cast", CONVERSION, .summary = "The same view in another memory space."},
    {"memref.subview", .operands = "source:memref " TC_SLICE_OPERANDS, .results = "result:memref",
     .attributes = TC_SLICE_ATTRIBUTES, .types = "result = elements(source)",
     .syntax = "$source`" TC_SLICE_SYNTAX " attr-dict : type($source) to type($result)", .verify = verify_subview,
     .traits = TC_MAY_TRAP, .summary = "A view of a strided box, which may drop axes of size 1.",
     .undefined = "The box reaches outside the source."},
    {"memref.reinterpret_cast", .operands = "source:" ANY_MEMREF " " TC_SLICE_OPERANDS, .results = "result:memref",
     .attributes = TC_SLICE_ATTRIBUTES, .types = "result = elements(source)",
     .syntax = "$source to offset: mixed($offsets, $static_offsets), sizes: mixed($sizes, $static_sizes),"
               " strides: mixed($strides, $static_strides) attr-dict : type($source) to type($result)",
     .verify = verify_reinterpret_cast, .summary = "A view of the source's buffer, with an offset from its start."},
    {"memref.view", .operands = "source:memref byte_shift:index dynamicSizes:index*", .results = "result:memref",
     .syntax = "$source[$byte_shift][$dynamicSizes] attr-dict : type($source) to type($result)", .verify = verify_view,
     .summary = "Bytes seen as another element type."},
    {"memref.transpose", .operands = "in:memref", .results = "result:memref", .attributes = "permutation:map",
     .types = "result = elements(in)", .syntax = "$in custom attr-dict : type($in) to type($result)",
     .parse = parse_permutation, .print = print_permutation, .custom_attributes = "permutation",
     .verify = verify_transpose, .summary = "A view with its axes reordered."},
    {"memref.expand_shape", TC_EXPAND_SHAPE_FIELDS("memref"), .traits = TC_MAY_TRAP,
     .summary = "A view with axes split.", .undefined = sizes_disagree},
    {"memref.collapse_shape", TC_COLLAPSE_SHAPE_FIELDS("memref"), .traits = TC_MAY_TRAP,
     .summary = "A view with neighbouring axes merged.", .undefined = "The merged axes are not contiguous."},
    {"memref.reshape", .operands = "source:" ANY_MEMREF " shape:memref", .results = "result:" ANY_MEMREF,
     .types = "result = elements(source)", .syntax = "$source($shape) attr-dict : functional-type",
     .verify = tc_verify_reshape, .effects = TC_READS, .summary = "A view in a shape given at run time.",
     .undefined = sizes_disagree},
};

const TcDialect tc_dialect_memref = {"memref", .ops = ops, .op_count = TC_COUNT(ops)};
