// The LLVM dialect: addresses, accesses and the stack.
#include "ir/dialects/llvm/llvm_memory.h"

#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "ir/verify.h"

static bool require_sized(const TcOp *op, const TcType *type, TcError *error) {
  return tc_llvm_is_sized(type) ||
         tc_op_unsupported(op, error, "has the type %s, which is not supported", type->spelling);
}

static bool verify_alignment(const TcOp *op, TcError *error) {
  int64_t alignment = tc_op_int(op, "alignment", 1);
  return (alignment >= 0 && (alignment & (alignment - 1)) == 0) ||
         tc_op_error(op, error, "needs an alignment that is a power of two");
}

static bool verify_access(const TcOp *op, TcError *error) {
  const TcValue *value = op->results.count > 0 ? tc_op_result(op) : op->operands.items[0];
  return verify_alignment(op, error) && require_sized(op, value->type, error);
}

static bool verify_alloca(const TcOp *op, TcError *error) {
  return verify_alignment(op, error) && require_sized(op, tc_op_attr(op, "elem_type")->type, error);
}

static const struct {
  const char *word;
  unsigned bits;
} wrap_flags[] = {{"inbounds", TC_GEP_IN_BOUNDS | TC_GEP_NO_SIGNED_WRAP},
                  {"nusw", TC_GEP_NO_SIGNED_WRAP},
                  {"nuw", TC_GEP_NO_UNSIGNED_WRAP}};

static bool parse_wrap_flags(TcParser *parser, TcOpDraft *draft) {
  unsigned bits = 0;
  do {
    for (int i = 0; i < TC_COUNT(wrap_flags); i++)
      bits |= tc_accept(parser, wrap_flags[i].word) ? wrap_flags[i].bits : 0;
  } while (tc_accept(parser, "|"));
  if (bits)
    tc_draft_set_attr(parser, draft, "noWrapFlags",
                      tc_attr_int(parser->context, tc_type_integer(parser->context, 32), bits));
  return true;
}

static void print_wrap_flags(TcPrinter *printer, const TcOp *op) {
  unsigned left = (unsigned)tc_op_int(op, "noWrapFlags", 0);
  const char *separator = " ";
  for (int i = 0; i < TC_COUNT(wrap_flags); i++) {
    if ((left & wrap_flags[i].bits) != wrap_flags[i].bits) continue;
    tc_emit(printer, "%s%s", separator, wrap_flags[i].word);
    left &= ~wrap_flags[i].bits;
    separator = "|";
  }
}

bool tc_llvm_gep_terms(const TcOp *gep, TcArena *arena, TcGepTerms *terms) {
  TcIntList indices = tc_op_ints(gep, "rawConstantIndices");
  const TcType *type = tc_op_attr(gep, "elem_type")->type;
  int next_operand = 1;
  for (int i = 0; i < indices.count; i++) {
    int64_t index = indices.items[i];
    if (i > 0 && tc_type_is_named(type, "llvm.struct")) {
      if (index < 0 || index >= tc_llvm_member_count(type)) return false;
      TC_PUSH(arena, terms, (TcGepTerm){.index = tc_llvm_member_offset(type, index), .size = 1});
      type = tc_llvm_member(type, index);
      continue;
    }
    if (i > 0 && !tc_llvm_is_aggregate(type) && type->kind != TC_TYPE_VECTOR) return false;
    if (i > 0) type = tc_llvm_member(type, 0);
    int operand = index == TC_DYNAMIC ? next_operand++ : 0;
    TC_PUSH(arena, terms, (TcGepTerm){operand, index, tc_llvm_size(type)});
  }
  return true;
}

static bool verify_gep(const TcOp *op, TcError *error) {
  int count = tc_op_ints(op, "rawConstantIndices").count;
  if (!tc_verify_mixed(op, "dynamicIndices", "rawConstantIndices", count, error) ||
      !require_sized(op, tc_op_attr(op, "elem_type")->type, error))
    return false;
  const TcType *result = tc_op_result(op)->type;
  bool fits =
      tc_llvm_is_pointer(tc_element_type(result)) && tc_llvm_is_pointer(tc_element_type(op->operands.items[0]->type));
  for (int i = 0; fits && i < op->operands.count; i++)
    fits = !tc_type_is_shaped(op->operands.items[i]->type) || tc_shapes_agree(op->operands.items[i]->type, result);
  if (!fits) return tc_op_error(op, error, "needs pointers, and vectors of one size");
  TcArena arena = {0};
  fits = tc_llvm_gep_terms(op, &arena, &(TcGepTerms){0});
  tc_arena_free(&arena);
  return fits || tc_op_error(op, error, "has an index that names no member");
}

static bool type_exchange(TcParser *parser, TcOpDraft *draft) {
  if (draft->results.count > 0 || draft->operands[2].count != 1) return true;
  TcTypeList members = TC_TYPES(draft->operands[2].items[0]->type, tc_type_integer(parser->context, 1));
  TC_PUSH(parser->arena, &draft->results, tc_llvm_struct_type(parser->context, members));
  return true;
}

static bool verify_exchange(const TcOp *op, TcError *error) {
  TcTypeList members = TC_TYPES(op->operands.items[2]->type, tc_type_integer(op->context, 1));
  return tc_verify_types(op, "results", op->results, TC_TYPES(tc_llvm_struct_type(op->context, members)), error);
}

static bool verify_lanes(const TcOp *op, TcError *error) {
  const TcType *pointers = tc_op_operand(op, "data")->type;
  const TcType *value = (op->results.count > 0 ? tc_op_result(op) : op->operands.items[0])->type;
  bool is_gathered = tc_op_is(op, TC_OP_LLVM_INTR_MASKED_GATHER) || tc_op_is(op, TC_OP_LLVM_INTR_MASKED_SCATTER);
  bool fits = tc_llvm_is_pointer(tc_element_type(pointers)) &&
              (is_gathered ? tc_shapes_agree(pointers, value) : !tc_type_is_shaped(pointers));
  if (!fits) return tc_op_error(op, error, "needs %s", is_gathered ? "a pointer for each lane" : "a pointer");
  return verify_access(op, error) &&
         (value->element->width >= 8 || tc_op_unsupported(op, error, "has elements narrower than a byte"));
}

// `["align"(%p, %c : !llvm.ptr, i64)]`
static bool parse_bundle(TcParser *parser, TcOpDraft *draft) {
  if (!tc_accept(parser, "[")) return true;
  const char *start = parser->cursor;
  const char *tag = tc_parse_string(parser);
  if (!tag || !tc_expect(parser, "(") || !tc_parse_typed_operands(parser, &draft->operands[1])) return false;
  if (strcmp(tag, "align") != 0 || !tc_accept(parser, ")") || !tc_accept(parser, "]"))
    return tc_parse_unsupported_at(parser, start, "only one assumption of alignment is supported");
  return true;
}

static void print_bundle(TcPrinter *printer, const TcOp *op) {
  if (op->operands.count == 1) return;
  tc_emit(printer, " [\"align\"(");
  tc_emit_typed_values(printer, tc_values_from(op->operands, 1));
  tc_emit(printer, ")]");
}

static bool verify_bundle(const TcOp *op, TcError *error) {
  TcValueList values = op->operands;
  bool fits = values.count == 1 ||
              (values.count == 3 && tc_llvm_is_pointer(values.items[1]->type) && tc_type_is_int(values.items[2]->type));
  return fits || tc_op_unsupported(op, error, "has an assumption other than a pointer's alignment");
}

#define ORDERING "enum64(not_atomic,unordered,monotonic,_,acquire,release,acq_rel,seq_cst)"
#define ACCESS_ATTRIBUTES "alignment:i64? volatile_:unit? syncscope:string? "
#define ACCESS_HINTS "nontemporal invariantGroup access_groups alias_scopes noalias_scopes tbaa"
#define ATOMICITY "{atomic {syncscope($syncscope)} $ordering}"
#define OUTSIDE "An address is poison, outside its buffer or misaligned."
#define MASKED_READ                                                                                                    \
  .operands = "data mask:vector&bool pass_thru?", .results = "res:vector", .attributes = "alignment:i32?",             \
  .types = "mask = bool(res); pass_thru = res", .hints = "nontemporal arg_attrs", .verify = verify_lanes,              \
  .traits = TC_MAY_TRAP, .effects = TC_READS, .undefined = OUTSIDE
#define MASKED_WRITE                                                                                                   \
  .operands = "value:vector data mask", .attributes = "alignment:i32?", .types = "mask = bool(value)",                 \
  .hints = "nontemporal arg_attrs", .verify = verify_lanes, .traits = TC_MAY_TRAP | TC_STORE, .effects = TC_WRITES,    \
  .undefined = OUTSIDE
#define READ_SYNTAX .syntax = "$data, $mask{, $pass_thru} attr-dict : functional-type"
#define WRITE_SYNTAX .syntax = "$value, $data, $mask attr-dict : type($value), type($mask) into type($data)"
#define BYTES(source)                                                                                                  \
  .operands = "dst:!llvm.ptr " source " len:integer", .hints = "isVolatile arg_attrs " ACCESS_HINTS,                   \
  .traits = TC_MAY_TRAP | TC_STORE, .effects = TC_READS | TC_WRITES

static const TcOpDef ops[] = {
    {"llvm.getelementptr", .operands = "base dynamicIndices:int*", .results = "res",
     .attributes = "rawConstantIndices:ints elem_type:type noWrapFlags:i32?",
     .syntax = "custom $base`mixed($dynamicIndices, $rawConstantIndices) attr-dict : functional-type, $elem_type",
     .parse = parse_wrap_flags, .print = print_wrap_flags, .custom_attributes = "noWrapFlags", .verify = verify_gep,
     .summary = "The address of an element or a member.",
     .undefined = "Poison if it leaves its buffer under inbounds, or wraps under nusw or nuw."},
    {"llvm.alloca", .operands = "arraySize:integer", .results = "res:!llvm.ptr",
     .attributes = "elem_type:type alignment:i64?", .syntax = "$arraySize x $elem_type attr-dict : functional-type",
     .verify = verify_alloca, .effects = TC_ALLOCATES, .summary = "Memory that lasts until the function returns."},
    {"llvm.load", .operands = "addr:!llvm.ptr", .results = "res",
     .attributes = ACCESS_ATTRIBUTES "invariant:unit? ordering:" ORDERING "?", .hints = ACCESS_HINTS,
     .syntax = "{volatile$volatile_} $addr " ATOMICITY " {invariant$invariant} attr-dict : type($addr) -> type($res)",
     .verify = verify_access, .traits = TC_MAY_TRAP, .effects = TC_READS, .summary = "Reads a value.",
     .undefined = OUTSIDE},
    {"llvm.store", .operands = "value addr:!llvm.ptr", .attributes = ACCESS_ATTRIBUTES "ordering:" ORDERING "?",
     .hints = ACCESS_HINTS,
     .syntax = "{volatile$volatile_} $value, $addr " ATOMICITY " attr-dict : type($value), type($addr)",
     .verify = verify_access, .traits = TC_MAY_TRAP | TC_STORE, .effects = TC_WRITES, .summary = "Writes a value.",
     .undefined = OUTSIDE},
    {"llvm.atomicrmw", .operands = "ptr:!llvm.ptr val:scalar", .results = "res", .types = "res = val",
     .attributes = ACCESS_ATTRIBUTES "ordering:" ORDERING " bin_op:enum64(xchg,add,sub,_and,nand,_or,_xor,max,min,"
                                     "umax,umin,fadd,fsub,fmax,fmin,_,_,_,_,fmaximum,fminimum)",
     .hints = ACCESS_HINTS,
     .syntax = "{volatile$volatile_} $bin_op $ptr, $val {syncscope($syncscope)} $ordering attr-dict : type($ptr), "
               "type($val)",
     .verify = verify_access, .traits = TC_MAY_TRAP | TC_ATOMIC, .effects = TC_READS | TC_WRITES,
     .summary = "Combines a value into memory, and gives what was there.", .undefined = OUTSIDE},
    {"llvm.cmpxchg", .operands = "ptr:!llvm.ptr cmp:integer val", .results = "res?", .types = "cmp = val",
     .attributes = ACCESS_ATTRIBUTES "weak:unit? success_ordering:" ORDERING " failure_ordering:" ORDERING,
     .hints = ACCESS_HINTS,
     .syntax = "{weak$weak} {volatile$volatile_} $ptr, $cmp, $val {syncscope($syncscope)} $success_ordering "
               "$failure_ordering attr-dict : type($ptr), type($val)",
     .upgrade = type_exchange, .verify = verify_exchange, .traits = TC_MAY_TRAP | TC_ATOMIC,
     .effects = TC_READS | TC_WRITES,
     .summary = "Stores a value if memory holds another. Gives the old one, and whether it did.", .undefined = OUTSIDE},
    {"llvm.fence", .attributes = "syncscope:string? ordering:" ORDERING,
     .syntax = "{syncscope($syncscope)} $ordering attr-dict", .traits = TC_SYNCHRONISES, .effects = TC_WRITES,
     .summary = "Orders a thread's accesses around its atomics."},

    {"llvm.intr.masked.load", MASKED_READ, READ_SYNTAX, .summary = "Reads the lanes that a mask leaves on."},
    {"llvm.intr.masked.gather", MASKED_READ, READ_SYNTAX, .summary = "The same, through a pointer for each lane."},
    {"llvm.intr.masked.expandload", MASKED_READ, .summary = "The same, from elements that follow one another."},
    {"llvm.intr.masked.store", MASKED_WRITE, WRITE_SYNTAX, .summary = "Writes the lanes that a mask leaves on."},
    {"llvm.intr.masked.scatter", MASKED_WRITE, WRITE_SYNTAX, .summary = "The same, through a pointer for each lane."},
    {"llvm.intr.masked.compressstore", MASKED_WRITE, .summary = "The same, to elements that follow one another."},
    {"llvm.intr.memcpy", BYTES("src:!llvm.ptr"), .summary = "Copies bytes.",
     .undefined = "The two ranges overlap in part."},
    {"llvm.intr.memmove", BYTES("src:!llvm.ptr"), .summary = "Copies bytes between ranges that may overlap."},
    {"llvm.intr.memset", BYTES("val:i8"), .summary = "Fills bytes."},
    {"llvm.intr.prefetch", .operands = "addr:!llvm.ptr", .hints = "rw hint cache", .effects = TC_WRITES,
     .summary = "A hint that memory will be used."},
    {"llvm.intr.stacksave", .results = "res:!llvm.ptr", .syntax = "attr-dict : type($res)", .effects = TC_WRITES,
     .summary = "Marks the stack."},
    {"llvm.intr.stackrestore", .operands = "ptr:!llvm.ptr", .syntax = "$ptr attr-dict : type($ptr)",
     .effects = TC_WRITES | TC_FREES, .summary = "Frees what was put on the stack since a mark."},
    {"llvm.intr.assume", .operands = "cond:i1 bundle*", .syntax = "$cond custom : type($cond) attr-dict",
     .parse = parse_bundle, .print = print_bundle, .verify = verify_bundle, .traits = TC_MAY_TRAP, .effects = TC_WRITES,
     .summary = "Promises that a condition holds, or that a pointer is aligned.",
     .undefined = "The promise is false or poison."},
};

const TcDialect tc_dialect_llvm_memory = {"llvm", .ops = ops, .op_count = TC_COUNT(ops)};
