// The LLVM dialect: arithmetic, casts, and the intrinsics that compute.
#include "ir/dialects/arith/elementwise.h"
#include "ir/dialects/llvm/llvm_types.h"
#include "ir/text/parser_state.h"
#include "ir/text/printer.h"

static bool parse_predicate(TcParser *parser, TcOpDraft *draft) {
  const char *word = tc_parse_string(parser);
  int value = word ? tc_enum_value(parser->state->op->attributes.items[0].kind, tc_span(word)) : -1;
  if (value < 0) return tc_parse_fail(parser, "expected a predicate");
  tc_draft_set_attr(parser, draft, "predicate",
                    tc_attr_int(parser->context, tc_type_integer(parser->context, 64), value));
  return true;
}

static void print_predicate(TcPrinter *printer, const TcOp *op) {
  TcSpan word = tc_enum_word(op->info->attributes.items[0].kind, tc_op_int(op, "predicate", 0));
  tc_emit(printer, " \"%.*s\"", TC_SPAN_ARGS(word));
}

static int64_t bit_count(const TcType *type) {
  return tc_type_element_count(type) * tc_element_type(type)->width;
}

static bool verify_bitcast(const TcOp *op, TcError *error) {
  const TcType *from = op->operands.items[0]->type;
  const TcType *to = tc_op_result(op)->type;
  if (from == to) return true;
  bool are_plain =
      tc_llvm_is_sized(from) && tc_llvm_is_sized(to) && !tc_llvm_is_aggregate(from) && !tc_llvm_is_aggregate(to);
  if (!are_plain) return tc_op_unsupported(op, error, "has a type that is not supported");
  return bit_count(from) == bit_count(to) || tc_op_error(op, error, "needs types of one size");
}

static bool verify_select(const TcOp *op, TcError *error) {
  const TcType *condition = op->operands.items[0]->type;
  return !tc_type_is_shaped(condition) || tc_shapes_agree(condition, tc_op_result(op)->type) ||
         tc_op_error(op, error, "needs a scalar condition, or one of its result's shape");
}

static bool verify_no_aggregates(const TcOp *op, TcError *error) {
  const TcType *from = tc_element_type(op->operands.items[0]->type);
  const TcType *to = tc_element_type(tc_op_result(op)->type);
  bool fits = (tc_type_is_int(from) || tc_llvm_is_pointer(from)) && (tc_type_is_int(to) || tc_llvm_is_pointer(to));
  return fits || tc_op_error(op, error, "needs integers or pointers");
}

static bool verify_with_overflow(const TcOp *op, TcError *error) {
  const TcType *type = op->operands.items[0]->type;
  const TcType *flags = tc_type_with_element(op->context, type, tc_type_integer(op->context, 1));
  return tc_op_result(op)->type == tc_llvm_struct_type(op->context, TC_TYPES(type, flags)) ||
         tc_op_error(op, error, "needs to give a struct of its operands' type and a flag");
}

#define LIKE(op) .summary = "As " op "."
#define OVERFLOW_ATTRIBUTE "overflowFlags:#llvm.overflow(none,nsw,nuw)?"
#define OVERFLOW_SYNTAX "{overflow$overflowFlags}"
#define FASTMATH "fastmathFlags:#llvm.fastmath(none,reassoc,nnan,ninf,nsz,arcp,contract,afn,fast)?"
#define PURE .traits = TC_ELEMENTWISE
#define DIVISION .traits = (TC_ELEMENTWISE | TC_MAY_TRAP)
#define WRAPPING TC_BINARY_FIELDS("int", OVERFLOW_ATTRIBUTE, OVERFLOW_SYNTAX), PURE
#define FLAGGED(word, name)                                                                                            \
  .operands = "lhs:int rhs", .results = "result", .attributes = name ":unit?", .types = "rhs = lhs; result = lhs",     \
  .syntax = "{" word "$" name "} $lhs, $rhs attr-dict : type($lhs)"
#define FLOAT_BINARY TC_BINARY_FIELDS("float", FASTMATH, ""), PURE
#define CAST(from, to) TC_CAST_FIELDS(from, to, FASTMATH, ""), PURE
#define UNSIGNED_CAST(to)                                                                                              \
  .operands = "in:int", .results = "out:" to, .attributes = "nonNeg:unit?", .types = "out = shape(in)",                \
  .syntax = "{nneg$nonNeg} $in attr-dict : type($in) to type($out)", PURE
#define POINTER_CAST TC_CAST_FIELDS("any", "any", NULL, ""), .verify = verify_no_aggregates, PURE
#define COMPARISON(kind, predicates)                                                                                   \
  .operands = "lhs:" kind " rhs", .results = "result", .attributes = "predicate:enum64(" predicates ") " FASTMATH,     \
  .types = "rhs = lhs; result = bool(lhs)", .syntax = "custom $lhs, $rhs attr-dict : type($lhs)",                      \
  .parse = parse_predicate, .print = print_predicate, .custom_attributes = "predicate", PURE

#define INTRINSIC(list) .results = "res", .syntax = "(" list ") attr-dict : functional-type", PURE
#define UNARY(kind) .operands = "a:" kind, .types = "res = a", INTRINSIC("$a")
#define BINARY(kind) .operands = "a:" kind " b", .types = "b = a; res = a", INTRINSIC("$a, $b")
#define TERNARY(kind) .operands = "a:" kind " b c", .types = "b = a; c = a; res = a", INTRINSIC("$a, $b, $c")
#define FLOAT_FUNCTION(fields) fields("float"), .attributes = FASTMATH
#define WITH_OVERFLOW .operands = "a:int b", .results = "res", .types = "b = a", .verify = verify_with_overflow
#define REDUCTION(kind) .operands = "in:vector&" kind, .results = "res", .types = "res = element(in)"
#define FLOAT_REDUCTION REDUCTION("float"), .attributes = FASTMATH, .syntax = "($in) attr-dict : functional-type"
#define ORDERED_REDUCTION                                                                                              \
  .operands = "start in:vector&float", .results = "res", .attributes = FASTMATH,                                       \
  .types = "start = element(in); res = start"
#define MASKED_REDUCTION(kind)                                                                                         \
  .operands = "start in:vector&" kind " mask length:i32", .results = "res",                                            \
  .types = "start = element(in); mask = bool(in); res = start"
#define FOLDS(op) .summary = "Combines the lanes by " op "."
#define FOLDS_SOME(op) .summary = "Combines a value with the first lanes that a mask leaves on, by " op "."

static const TcOpDef ops[] = {
    {"llvm.add", WRAPPING, LIKE("arith.addi")},
    {"llvm.sub", WRAPPING, LIKE("arith.subi")},
    {"llvm.mul", WRAPPING, LIKE("arith.muli")},
    {"llvm.shl", WRAPPING, LIKE("arith.shli")},
    {"llvm.sdiv", FLAGGED("exact", "isExact"), DIVISION, LIKE("arith.divsi")},
    {"llvm.udiv", FLAGGED("exact", "isExact"), DIVISION, LIKE("arith.divui")},
    {"llvm.srem", TC_INT_BINARY_FIELDS, DIVISION, LIKE("arith.remsi")},
    {"llvm.urem", TC_INT_BINARY_FIELDS, DIVISION, LIKE("arith.remui")},
    {"llvm.lshr", FLAGGED("exact", "isExact"), PURE, LIKE("arith.shrui")},
    {"llvm.ashr", FLAGGED("exact", "isExact"), PURE, LIKE("arith.shrsi")},
    {"llvm.and", TC_INT_BINARY_FIELDS, PURE, LIKE("arith.andi")},
    {"llvm.xor", TC_INT_BINARY_FIELDS, PURE, LIKE("arith.xori")},
    {"llvm.or", FLAGGED("disjoint", "isDisjoint"), PURE, LIKE("arith.ori"),
     .undefined = "Poison under disjoint if both have some bit set."},
    {"llvm.fadd", FLOAT_BINARY, LIKE("arith.addf")},
    {"llvm.fsub", FLOAT_BINARY, LIKE("arith.subf")},
    {"llvm.fmul", FLOAT_BINARY, LIKE("arith.mulf")},
    {"llvm.fdiv", FLOAT_BINARY, LIKE("arith.divf")},
    {"llvm.frem", FLOAT_BINARY, LIKE("arith.remf")},
    {"llvm.fneg", TC_UNARY_FIELDS("float", FASTMATH, ""), PURE, LIKE("arith.negf")},
    {"llvm.icmp", COMPARISON("any", "eq,ne,slt,sle,sgt,sge,ult,ule,ugt,uge"), .verify = verify_no_aggregates,
     LIKE("arith.cmpi")},
    {"llvm.fcmp", COMPARISON("float", "_false,oeq,ogt,oge,olt,ole,one,ord,ueq,ugt,uge,ult,ule,une,uno,_true"),
     LIKE("arith.cmpf")},
    {"llvm.select", .operands = "condition:bool trueValue falseValue", .results = "res", .attributes = FASTMATH,
     .types = "trueValue = res; falseValue = res",
     .syntax = "$condition, $trueValue, $falseValue attr-dict : type($condition), type($res)", .verify = verify_select,
     PURE, LIKE("arith.select")},

    {"llvm.trunc", TC_CAST_FIELDS("int", "int", OVERFLOW_ATTRIBUTE, OVERFLOW_SYNTAX), PURE, LIKE("arith.trunci")},
    {"llvm.sext", CAST("int", "int"), LIKE("arith.extsi")},
    {"llvm.zext", UNSIGNED_CAST("int"), LIKE("arith.extui")},
    {"llvm.sitofp", CAST("int", "float"), LIKE("arith.sitofp")},
    {"llvm.uitofp", UNSIGNED_CAST("float"), LIKE("arith.uitofp")},
    {"llvm.fptosi", CAST("float", "int"), LIKE("arith.fptosi")},
    {"llvm.fptoui", CAST("float", "int"), LIKE("arith.fptoui")},
    {"llvm.fpext", CAST("float", "float"), LIKE("arith.extf")},
    {"llvm.fptrunc", CAST("float", "float"), LIKE("arith.truncf")},
    {"llvm.ptrtoint", POINTER_CAST, .summary = "A pointer's address."},
    {"llvm.inttoptr", POINTER_CAST, .summary = "The pointer to an address."},
    {"llvm.addrspacecast", POINTER_CAST, .summary = "The same pointer in another address space."},
    {"llvm.bitcast", .operands = "in", .results = "out", .syntax = "$in attr-dict : type($in) to type($out)",
     .verify = verify_bitcast, .summary = "The same bits as another type, with the first lane lowest."},

    {"llvm.intr.fabs", FLOAT_FUNCTION(UNARY), LIKE("math.absf")},
    {"llvm.intr.sqrt", FLOAT_FUNCTION(UNARY), LIKE("math.sqrt")},
    {"llvm.intr.exp", FLOAT_FUNCTION(UNARY), LIKE("math.exp")},
    {"llvm.intr.exp2", FLOAT_FUNCTION(UNARY), LIKE("math.exp2")},
    {"llvm.intr.log", FLOAT_FUNCTION(UNARY), LIKE("math.log")},
    {"llvm.intr.log2", FLOAT_FUNCTION(UNARY), LIKE("math.log2")},
    {"llvm.intr.log10", FLOAT_FUNCTION(UNARY), LIKE("math.log10")},
    {"llvm.intr.sin", FLOAT_FUNCTION(UNARY), LIKE("math.sin")},
    {"llvm.intr.cos", FLOAT_FUNCTION(UNARY), LIKE("math.cos")},
    {"llvm.intr.tan", FLOAT_FUNCTION(UNARY), LIKE("math.tan")},
    {"llvm.intr.asin", FLOAT_FUNCTION(UNARY), LIKE("math.asin")},
    {"llvm.intr.acos", FLOAT_FUNCTION(UNARY), LIKE("math.acos")},
    {"llvm.intr.atan", FLOAT_FUNCTION(UNARY), LIKE("math.atan")},
    {"llvm.intr.sinh", FLOAT_FUNCTION(UNARY), LIKE("math.sinh")},
    {"llvm.intr.cosh", FLOAT_FUNCTION(UNARY), LIKE("math.cosh")},
    {"llvm.intr.tanh", FLOAT_FUNCTION(UNARY), LIKE("math.tanh")},
    {"llvm.intr.floor", FLOAT_FUNCTION(UNARY), LIKE("math.floor")},
    {"llvm.intr.ceil", FLOAT_FUNCTION(UNARY), LIKE("math.ceil")},
    {"llvm.intr.trunc", FLOAT_FUNCTION(UNARY), LIKE("math.trunc")},
    {"llvm.intr.round", FLOAT_FUNCTION(UNARY), LIKE("math.round")},
    {"llvm.intr.roundeven", FLOAT_FUNCTION(UNARY), LIKE("math.roundeven")},
    {"llvm.intr.rint", FLOAT_FUNCTION(UNARY), LIKE("math.roundeven")},
    {"llvm.intr.nearbyint", FLOAT_FUNCTION(UNARY), LIKE("math.roundeven")},
    {"llvm.intr.pow", FLOAT_FUNCTION(BINARY), LIKE("math.powf")},
    {"llvm.intr.atan2", FLOAT_FUNCTION(BINARY), LIKE("math.atan2")},
    {"llvm.intr.copysign", FLOAT_FUNCTION(BINARY), LIKE("math.copysign")},
    {"llvm.intr.maxnum", FLOAT_FUNCTION(BINARY), LIKE("arith.maxnumf")},
    {"llvm.intr.minnum", FLOAT_FUNCTION(BINARY), LIKE("arith.minnumf")},
    {"llvm.intr.maximum", FLOAT_FUNCTION(BINARY), LIKE("arith.maximumf")},
    {"llvm.intr.minimum", FLOAT_FUNCTION(BINARY), LIKE("arith.minimumf")},
    {"llvm.intr.fma", FLOAT_FUNCTION(TERNARY), LIKE("math.fma")},
    {"llvm.intr.fmuladd", FLOAT_FUNCTION(TERNARY), LIKE("math.fma")},
    {"llvm.intr.powi", .operands = "a:float b:int", .types = "res = a", .attributes = FASTMATH, INTRINSIC("$a, $b"),
     LIKE("math.fpowi")},
    {"llvm.intr.smax", BINARY("int"), LIKE("arith.maxsi")},
    {"llvm.intr.smin", BINARY("int"), LIKE("arith.minsi")},
    {"llvm.intr.umax", BINARY("int"), LIKE("arith.maxui")},
    {"llvm.intr.umin", BINARY("int"), LIKE("arith.minui")},
    {"llvm.intr.ctpop", UNARY("int"), LIKE("math.ctpop")},
    {"llvm.intr.abs", UNARY("int"), .attributes = "is_int_min_poison:bool", LIKE("math.absi"),
     .undefined = "Poison for the most negative integer, if so marked."},
    {"llvm.intr.ctlz", UNARY("int"), .attributes = "is_zero_poison:bool", LIKE("math.ctlz"),
     .undefined = "Poison for zero, if so marked."},
    {"llvm.intr.cttz", UNARY("int"), .attributes = "is_zero_poison:bool", LIKE("math.cttz"),
     .undefined = "Poison for zero, if so marked."},
    {"llvm.intr.bitreverse", UNARY("int"), .summary = "The bits in reverse order."},
    {"llvm.intr.is.fpclass", .operands = "in:float", .results = "res", .attributes = "bit:i32",
     .types = "res = bool(in)", PURE, .summary = "Whether a float is in one of the classes that a mask lists."},
    {"llvm.intr.uadd.with.overflow", WITH_OVERFLOW, .summary = "A sum, and whether it wrapped as an unsigned one."},

    {"llvm.intr.vector.reduce.add", REDUCTION("int"), FOLDS("arith.addi")},
    {"llvm.intr.vector.reduce.mul", REDUCTION("int"), FOLDS("arith.muli")},
    {"llvm.intr.vector.reduce.and", REDUCTION("int"), FOLDS("arith.andi")},
    {"llvm.intr.vector.reduce.or", REDUCTION("int"), FOLDS("arith.ori")},
    {"llvm.intr.vector.reduce.xor", REDUCTION("int"), FOLDS("arith.xori")},
    {"llvm.intr.vector.reduce.smax", REDUCTION("int"), FOLDS("arith.maxsi")},
    {"llvm.intr.vector.reduce.smin", REDUCTION("int"), FOLDS("arith.minsi")},
    {"llvm.intr.vector.reduce.umax", REDUCTION("int"), FOLDS("arith.maxui")},
    {"llvm.intr.vector.reduce.umin", REDUCTION("int"), FOLDS("arith.minui")},
    {"llvm.intr.vector.reduce.fmax", FLOAT_REDUCTION, FOLDS("arith.maxnumf")},
    {"llvm.intr.vector.reduce.fmin", FLOAT_REDUCTION, FOLDS("arith.minnumf")},
    {"llvm.intr.vector.reduce.fmaximum", FLOAT_REDUCTION, FOLDS("arith.maximumf")},
    {"llvm.intr.vector.reduce.fminimum", FLOAT_REDUCTION, FOLDS("arith.minimumf")},
    {"llvm.intr.vector.reduce.fadd", ORDERED_REDUCTION, FOLDS("arith.addf, after a first value")},
    {"llvm.intr.vector.reduce.fmul", ORDERED_REDUCTION, FOLDS("arith.mulf, after a first value")},
    {"llvm.intr.vp.reduce.add", MASKED_REDUCTION("int"), FOLDS_SOME("arith.addi")},
    {"llvm.intr.vp.reduce.mul", MASKED_REDUCTION("int"), FOLDS_SOME("arith.muli")},
    {"llvm.intr.vp.reduce.and", MASKED_REDUCTION("int"), FOLDS_SOME("arith.andi")},
    {"llvm.intr.vp.reduce.or", MASKED_REDUCTION("int"), FOLDS_SOME("arith.ori")},
    {"llvm.intr.vp.reduce.xor", MASKED_REDUCTION("int"), FOLDS_SOME("arith.xori")},
    {"llvm.intr.vp.reduce.smax", MASKED_REDUCTION("int"), FOLDS_SOME("arith.maxsi")},
    {"llvm.intr.vp.reduce.smin", MASKED_REDUCTION("int"), FOLDS_SOME("arith.minsi")},
    {"llvm.intr.vp.reduce.umax", MASKED_REDUCTION("int"), FOLDS_SOME("arith.maxui")},
    {"llvm.intr.vp.reduce.umin", MASKED_REDUCTION("int"), FOLDS_SOME("arith.minui")},
    {"llvm.intr.vp.reduce.fadd", MASKED_REDUCTION("float"), FOLDS_SOME("arith.addf")},
    {"llvm.intr.vp.reduce.fmul", MASKED_REDUCTION("float"), FOLDS_SOME("arith.mulf")},
    {"llvm.intr.vp.reduce.fmax", MASKED_REDUCTION("float"), FOLDS_SOME("arith.maxnumf")},
    {"llvm.intr.vp.reduce.fmin", MASKED_REDUCTION("float"), FOLDS_SOME("arith.minnumf")},
};

const TcDialect tc_dialect_llvm_arithmetic = {"llvm", .ops = ops, .op_count = TC_COUNT(ops)};
