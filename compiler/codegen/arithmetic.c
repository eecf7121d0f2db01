// The element-wise ops of arith and math. No flag that allows other results is passed on to LLVM.
#include "compiler/codegen/device_emitter.h"

#include <math.h>

enum { MOST_OPERANDS = 3 };

typedef struct Lanes {
  TcEmitter *emitter;
  LLVMBuilderRef builder;
  const struct Formula *formula;
  const TcOp *op;        // NULL in an atomic.
  const TcType *operand; // The element types of the first operand and of the result.
  const TcType *result;
  int result_index;
  LLVMValueRef in[MOST_OPERANDS];
  int count;
} Lanes;

// What the operands and the result are turned into and back from.
typedef enum Precision { AS_THEY_ARE, AT_LEAST_F32, F64 } Precision;

typedef struct Formula {
  TcOpId op;
  LLVMValueRef (*build)(const Lanes *lanes);
  Precision precision;
  const char *function; // An intrinsic, or one of SLEEF's.
  int code;
} Formula;

static LLVMTypeRef result_type(const Lanes *lanes) {
  return tc_llvm_shaped_like(lanes->in[0], tc_llvm_type(lanes->emitter, lanes->result));
}

static LLVMValueRef integer(const Lanes *lanes, int64_t value) {
  return tc_llvm_int(LLVMTypeOf(lanes->in[0]), value);
}

static LLVMValueRef real(const Lanes *lanes, double value) {
  return tc_llvm_real(LLVMTypeOf(lanes->in[0]), value);
}

static LLVMValueRef instruction(const Lanes *lanes) {
  return LLVMBuildBinOp(lanes->builder, (LLVMOpcode)lanes->formula->code, lanes->in[0], lanes->in[1], "");
}

static LLVMValueRef intrinsic(const Lanes *lanes) {
  LLVMValueRef in[MOST_OPERANDS] = {lanes->in[0], lanes->in[1], lanes->in[2]};
  return tc_llvm_intrinsic(lanes->emitter, lanes->formula->function, in, (unsigned)lanes->count);
}

// The last argument of these intrinsics says whether 0 or MIN gives poison.
static LLVMValueRef total_intrinsic(const Lanes *lanes) {
  LLVMValueRef no = tc_llvm_int(tc_llvm_int_type(lanes->emitter, 1), 0);
  return tc_llvm_intrinsic(lanes->emitter, lanes->formula->function, TC_LLVM_ARGUMENTS(lanes->in[0], no));
}

static LLVMValueRef call_library(const Lanes *lanes, const char *name, const LLVMValueRef *arguments, int count) {
  return (lanes->emitter->device ? tc_llvm_device_math : tc_llvm_elementary)(lanes->emitter, name, arguments, count);
}

// For a GPU, LLVM expands the instruction into a formula that is not exact.
static LLVMValueRef remf(const Lanes *lanes) {
  return lanes->emitter->device ? call_library(lanes, "fmod", lanes->in, lanes->count) : instruction(lanes);
}

static LLVMValueRef elementary(const Lanes *lanes) {
  return call_library(lanes, lanes->formula->function, lanes->in, lanes->count);
}

// `code` is 1 to round up and -1 to round down.
static LLVMValueRef rounded_signed_division(const Lanes *lanes) {
  LLVMBuilderRef builder = lanes->builder;
  LLVMValueRef quotient = LLVMBuildSDiv(builder, lanes->in[0], lanes->in[1], "");
  LLVMValueRef remainder = LLVMBuildSRem(builder, lanes->in[0], lanes->in[1], "");
  LLVMValueRef signs = LLVMBuildXor(builder, remainder, lanes->in[1], "");
  LLVMValueRef was_cut =
      LLVMBuildICmp(builder, lanes->formula->code > 0 ? LLVMIntSGE : LLVMIntSLT, signs, integer(lanes, 0), "");
  LLVMValueRef moves = LLVMBuildAnd(builder, LLVMBuildIsNotNull(builder, remainder, ""), was_cut, "");
  LLVMValueRef moved = LLVMBuildAdd(builder, quotient, integer(lanes, lanes->formula->code), "");
  return LLVMBuildSelect(builder, moves, moved, quotient, "");
}

static LLVMValueRef ceildivui(const Lanes *lanes) {
  LLVMBuilderRef builder = lanes->builder;
  LLVMValueRef is_inexact = LLVMBuildIsNotNull(builder, LLVMBuildURem(builder, lanes->in[0], lanes->in[1], ""), "");
  LLVMValueRef carry = LLVMBuildIntCast2(builder, is_inexact, result_type(lanes), false, "");
  return LLVMBuildAdd(builder, LLVMBuildUDiv(builder, lanes->in[0], lanes->in[1], ""), carry, "");
}

static LLVMValueRef extended_sum(const Lanes *lanes) {
  LLVMValueRef sum = LLVMBuildAdd(lanes->builder, lanes->in[0], lanes->in[1], "");
  return lanes->result_index == 0 ? sum : LLVMBuildICmp(lanes->builder, LLVMIntULT, sum, lanes->in[0], "");
}

// Here and in casts, `code` says whether the integers are signed.
static LLVMValueRef extended_product(const Lanes *lanes) {
  LLVMBuilderRef builder = lanes->builder;
  if (lanes->result_index == 0) return LLVMBuildMul(builder, lanes->in[0], lanes->in[1], "");
  LLVMTypeRef wide = tc_llvm_shaped_like(lanes->in[0], tc_llvm_int_type(lanes->emitter, 2 * lanes->operand->width));
  LLVMValueRef a = LLVMBuildIntCast2(builder, lanes->in[0], wide, lanes->formula->code, "");
  LLVMValueRef b = LLVMBuildIntCast2(builder, lanes->in[1], wide, lanes->formula->code, "");
  LLVMValueRef high =
      LLVMBuildLShr(builder, LLVMBuildMul(builder, a, b, ""), tc_llvm_int(wide, lanes->operand->width), "");
  return LLVMBuildTrunc(builder, high, result_type(lanes), "");
}

// Squares and multiplies, once for each bit of the exponent. A negative one gives 0, unless the base is 1 or -1.
static LLVMValueRef ipowi(const Lanes *lanes) {
  LLVMBuilderRef builder = lanes->builder;
  LLVMValueRef power = integer(lanes, 1);
  LLVMValueRef square = lanes->in[0];
  for (int bit = 0; bit < lanes->operand->width; bit++) {
    LLVMValueRef picked = LLVMBuildAnd(builder, lanes->in[1], integer(lanes, (int64_t)(UINT64_C(1) << bit)), "");
    LLVMValueRef product = LLVMBuildMul(builder, power, square, "");
    power = LLVMBuildSelect(builder, LLVMBuildIsNull(builder, picked, ""), power, product, "");
    square = LLVMBuildMul(builder, square, square, "");
  }
  LLVMValueRef raised = LLVMBuildAdd(builder, lanes->in[0], integer(lanes, 1), "");
  LLVMValueRef is_large = LLVMBuildICmp(builder, LLVMIntUGT, raised, integer(lanes, 2), "");
  LLVMValueRef is_negative = LLVMBuildICmp(builder, LLVMIntSLT, lanes->in[1], integer(lanes, 0), "");
  return LLVMBuildSelect(builder, LLVMBuildAnd(builder, is_large, is_negative, ""), integer(lanes, 0), power, "");
}

static LLVMValueRef cmpi(const Lanes *lanes) {
  static const LLVMIntPredicate predicates[] = {LLVMIntEQ,  LLVMIntNE,  LLVMIntSLT, LLVMIntSLE, LLVMIntSGT,
                                                LLVMIntSGE, LLVMIntULT, LLVMIntULE, LLVMIntUGT, LLVMIntUGE};
  return LLVMBuildICmp(lanes->builder, predicates[tc_op_int(lanes->op, "predicate", 0)], lanes->in[0], lanes->in[1],
                       "");
}

static LLVMValueRef cmpf(const Lanes *lanes) {
  static const LLVMRealPredicate predicates[] = {LLVMRealPredicateFalse,
                                                 LLVMRealOEQ,
                                                 LLVMRealOGT,
                                                 LLVMRealOGE,
                                                 LLVMRealOLT,
                                                 LLVMRealOLE,
                                                 LLVMRealONE,
                                                 LLVMRealORD,
                                                 LLVMRealUEQ,
                                                 LLVMRealUGT,
                                                 LLVMRealUGE,
                                                 LLVMRealULT,
                                                 LLVMRealULE,
                                                 LLVMRealUNE,
                                                 LLVMRealUNO,
                                                 LLVMRealPredicateTrue};
  return LLVMBuildFCmp(lanes->builder, predicates[tc_op_int(lanes->op, "predicate", 0)], lanes->in[0], lanes->in[1],
                       "");
}

static LLVMValueRef choose(const Lanes *lanes) {
  return LLVMBuildSelect(lanes->builder, lanes->in[0], lanes->in[1], lanes->in[2], "");
}

static LLVMValueRef negf(const Lanes *lanes) {
  return LLVMBuildFNeg(lanes->builder, lanes->in[0], "");
}

static LLVMValueRef fused_multiply_add(const Lanes *lanes) {
  const TcFloatFormat *format = lanes->result->format;
  if (format->width >= 32) return intrinsic(lanes);
  LLVMValueRef in[MOST_OPERANDS];
  for (int i = 0; i < MOST_OPERANDS; i++) in[i] = tc_llvm_widen(lanes->emitter, lanes->in[i], format, 64);
  LLVMValueRef sum = tc_llvm_sum_to_odd(lanes->emitter, LLVMBuildFMul(lanes->builder, in[0], in[1], ""), in[2]);
  return tc_llvm_narrow(lanes->emitter, sum, format, TC_ROUND_NEAREST_EVEN, false);
}

static LLVMValueRef clampf(const Lanes *lanes) {
  LLVMValueRef lowered =
      tc_llvm_intrinsic(lanes->emitter, "llvm.minimum", TC_LLVM_ARGUMENTS(lanes->in[0], lanes->in[2]));
  return tc_llvm_intrinsic(lanes->emitter, "llvm.maximum", TC_LLVM_ARGUMENTS(lowered, lanes->in[1]));
}

static LLVMValueRef rsqrt(const Lanes *lanes) {
  return LLVMBuildFDiv(lanes->builder, real(lanes, 1), intrinsic(lanes), "");
}

static LLVMValueRef fpowi(const Lanes *lanes) {
  LLVMValueRef exponent = LLVMBuildSIToFP(lanes->builder, lanes->in[1], LLVMTypeOf(lanes->in[0]), "");
  return call_library(lanes, "pow", TC_LLVM_ARGUMENTS(lanes->in[0], exponent));
}

static LLVMValueRef sine_and_cosine(const Lanes *lanes) {
  return call_library(lanes, lanes->result_index == 0 ? "sin" : "cos", lanes->in, 1);
}

static LLVMValueRef compare_magnitude(const Lanes *lanes, LLVMRealPredicate predicate, double bound) {
  LLVMValueRef magnitude = tc_llvm_intrinsic(lanes->emitter, "llvm.fabs", TC_LLVM_ARGUMENTS(lanes->in[0]));
  return LLVMBuildFCmp(lanes->builder, predicate, magnitude, real(lanes, bound), "");
}

// `code` is the predicate.
static LLVMValueRef against_infinity(const Lanes *lanes) {
  return compare_magnitude(lanes, (LLVMRealPredicate)lanes->formula->code, INFINITY);
}

static LLVMValueRef is_normal(const Lanes *lanes) {
  LLVMValueRef is_large = compare_magnitude(lanes, LLVMRealOGE, tc_float_smallest_normal(lanes->operand->format));
  return LLVMBuildAnd(lanes->builder, is_large, compare_magnitude(lanes, LLVMRealOLT, INFINITY), "");
}

static LLVMValueRef resize(const Lanes *lanes) {
  return LLVMBuildIntCast2(lanes->builder, lanes->in[0], result_type(lanes), lanes->formula->code, "");
}

static LLVMValueRef bitcast(const Lanes *lanes) {
  return LLVMBuildBitCast(lanes->builder, lanes->in[0], result_type(lanes), "");
}

static LLVMValueRef to_integer(const Lanes *lanes) {
  return LLVMBuildCast(lanes->builder, lanes->formula->code ? LLVMFPToSI : LLVMFPToUI, lanes->in[0], result_type(lanes),
                       "");
}

static LLVMValueRef from_integer(const Lanes *lanes) {
  bool is_signed = lanes->formula->code;
  if (lanes->result->width >= 32)
    return LLVMBuildCast(lanes->builder, is_signed ? LLVMSIToFP : LLVMUIToFP, lanes->in[0], result_type(lanes), "");
  LLVMValueRef wide = tc_llvm_int_to_odd(lanes->emitter, lanes->in[0], is_signed);
  return tc_llvm_narrow(lanes->emitter, wide, lanes->result->format, TC_ROUND_NEAREST_EVEN, false);
}

static LLVMValueRef convert(const Lanes *lanes) {
  const TcOp *op = lanes->op;
  TcRounding rounding =
      tc_op_flag(op, "toward_zero") ? TC_ROUND_TOWARD_ZERO : (TcRounding)tc_op_int(op, "roundingmode", 0);
  LLVMValueRef wide =
      tc_llvm_widen(lanes->emitter, lanes->in[0], lanes->operand->format, lanes->operand->width > 32 ? 64 : 32);
  return tc_llvm_narrow(lanes->emitter, wide, lanes->result->format, rounding, tc_op_flag(op, "saturate"));
}

// `code` is the instruction that applies the scale's power of two.
static LLVMValueRef convert_scaled(const Lanes *lanes) {
  TcEmitter *emitter = lanes->emitter;
  const TcFloatFormat *scale_format = tc_element_type(lanes->op->operands.items[1]->type)->format;
  LLVMValueRef scale = tc_llvm_widen(emitter, lanes->in[1], scale_format, 64);
  scale = tc_llvm_narrow(emitter, tc_llvm_intrinsic(emitter, "llvm.fabs", &scale, 1), &tc_f8e8m0fnu,
                         TC_ROUND_TOWARD_ZERO, false);
  LLVMValueRef scaled = LLVMBuildBinOp(lanes->builder, (LLVMOpcode)lanes->formula->code,
                                       tc_llvm_widen(emitter, lanes->in[0], lanes->operand->format, 64),
                                       tc_llvm_widen(emitter, scale, &tc_f8e8m0fnu, 64), "");
  return tc_llvm_narrow(emitter, scaled, lanes->result->format, (TcRounding)tc_op_int(lanes->op, "roundingmode", 0),
                        false);
}

#define INSTRUCTION(id, precision, opcode) {id, instruction, precision, NULL, opcode}
#define INTRINSIC(id, precision, function) {id, intrinsic, precision, "llvm." function, 0}
// SLEEF's f32 forms of some functions are less accurate, or cover less than the whole range.
#define ELEMENTARY(id, function, precision) {id, elementary, precision, function, 0}

static const Formula formulas[] = {
    INSTRUCTION(TC_OP_ARITH_ADDI, AS_THEY_ARE, LLVMAdd),
    INSTRUCTION(TC_OP_ARITH_SUBI, AS_THEY_ARE, LLVMSub),
    INSTRUCTION(TC_OP_ARITH_MULI, AS_THEY_ARE, LLVMMul),
    INSTRUCTION(TC_OP_ARITH_DIVSI, AS_THEY_ARE, LLVMSDiv),
    INSTRUCTION(TC_OP_ARITH_DIVUI, AS_THEY_ARE, LLVMUDiv),
    INSTRUCTION(TC_OP_ARITH_REMSI, AS_THEY_ARE, LLVMSRem),
    INSTRUCTION(TC_OP_ARITH_REMUI, AS_THEY_ARE, LLVMURem),
    INSTRUCTION(TC_OP_ARITH_ANDI, AS_THEY_ARE, LLVMAnd),
    INSTRUCTION(TC_OP_ARITH_ORI, AS_THEY_ARE, LLVMOr),
    INSTRUCTION(TC_OP_ARITH_XORI, AS_THEY_ARE, LLVMXor),
    INSTRUCTION(TC_OP_ARITH_SHLI, AS_THEY_ARE, LLVMShl),
    INSTRUCTION(TC_OP_ARITH_SHRSI, AS_THEY_ARE, LLVMAShr),
    INSTRUCTION(TC_OP_ARITH_SHRUI, AS_THEY_ARE, LLVMLShr),
    INTRINSIC(TC_OP_ARITH_MAXSI, AS_THEY_ARE, "smax"),
    INTRINSIC(TC_OP_ARITH_MINSI, AS_THEY_ARE, "smin"),
    INTRINSIC(TC_OP_ARITH_MAXUI, AS_THEY_ARE, "umax"),
    INTRINSIC(TC_OP_ARITH_MINUI, AS_THEY_ARE, "umin"),
    {TC_OP_ARITH_CEILDIVSI, rounded_signed_division, .code = 1},
    {TC_OP_ARITH_FLOORDIVSI, rounded_signed_division, .code = -1},
    {TC_OP_ARITH_CEILDIVUI, .build = ceildivui},
    {TC_OP_ARITH_ADDUI_EXTENDED, .build = extended_sum},
    {TC_OP_ARITH_MULSI_EXTENDED, extended_product, .code = true},
    {TC_OP_ARITH_MULUI_EXTENDED, extended_product, .code = false},
    {TC_OP_ARITH_CMPI, .build = cmpi},
    {TC_OP_ARITH_SELECT, .build = choose},
    {TC_OP_MATH_ABSI, total_intrinsic, .function = "llvm.abs"},
    {TC_OP_MATH_CTLZ, total_intrinsic, .function = "llvm.ctlz"},
    {TC_OP_MATH_CTTZ, total_intrinsic, .function = "llvm.cttz"},
    INTRINSIC(TC_OP_MATH_CTPOP, AS_THEY_ARE, "ctpop"),
    {TC_OP_MATH_IPOWI, .build = ipowi},

    INSTRUCTION(TC_OP_ARITH_ADDF, AT_LEAST_F32, LLVMFAdd),
    INSTRUCTION(TC_OP_ARITH_SUBF, AT_LEAST_F32, LLVMFSub),
    INSTRUCTION(TC_OP_ARITH_MULF, AT_LEAST_F32, LLVMFMul),
    INSTRUCTION(TC_OP_ARITH_DIVF, AT_LEAST_F32, LLVMFDiv),
    {TC_OP_ARITH_REMF, remf, AT_LEAST_F32, .code = LLVMFRem},
    INTRINSIC(TC_OP_ARITH_MAXIMUMF, AT_LEAST_F32, "maximum"),
    INTRINSIC(TC_OP_ARITH_MINIMUMF, AT_LEAST_F32, "minimum"),
    INTRINSIC(TC_OP_ARITH_MAXNUMF, AT_LEAST_F32, "maxnum"),
    INTRINSIC(TC_OP_ARITH_MINNUMF, AT_LEAST_F32, "minnum"),
    INTRINSIC(TC_OP_MATH_ABSF, AT_LEAST_F32, "fabs"),
    INTRINSIC(TC_OP_MATH_COPYSIGN, AT_LEAST_F32, "copysign"),
    INTRINSIC(TC_OP_MATH_CEIL, AT_LEAST_F32, "ceil"),
    INTRINSIC(TC_OP_MATH_FLOOR, AT_LEAST_F32, "floor"),
    INTRINSIC(TC_OP_MATH_ROUND, AT_LEAST_F32, "round"),
    INTRINSIC(TC_OP_MATH_ROUNDEVEN, AT_LEAST_F32, "roundeven"),
    INTRINSIC(TC_OP_MATH_TRUNC, AT_LEAST_F32, "trunc"),
    INTRINSIC(TC_OP_MATH_SQRT, AT_LEAST_F32, "sqrt"),
    {TC_OP_ARITH_NEGF, negf, .precision = AT_LEAST_F32},
    {TC_OP_ARITH_CMPF, cmpf, .precision = AT_LEAST_F32},
    {TC_OP_MATH_FMA, fused_multiply_add, .function = "llvm.fma"},
    {TC_OP_MATH_CLAMPF, clampf, .precision = AT_LEAST_F32},
    {TC_OP_MATH_RSQRT, rsqrt, F64, .function = "llvm.sqrt"},
    {TC_OP_MATH_ISFINITE, against_infinity, AT_LEAST_F32, .code = LLVMRealOLT},
    {TC_OP_MATH_ISINF, against_infinity, AT_LEAST_F32, .code = LLVMRealOEQ},
    {TC_OP_MATH_ISNAN, against_infinity, AT_LEAST_F32, .code = LLVMRealUNO},
    {TC_OP_MATH_ISNORMAL, is_normal, .precision = AT_LEAST_F32},

    ELEMENTARY(TC_OP_MATH_EXP, "exp", AT_LEAST_F32),
    ELEMENTARY(TC_OP_MATH_EXP2, "exp2", AT_LEAST_F32),
    ELEMENTARY(TC_OP_MATH_LOG, "log", AT_LEAST_F32),
    ELEMENTARY(TC_OP_MATH_LOG2, "log2", AT_LEAST_F32),
    ELEMENTARY(TC_OP_MATH_TANH, "tanh", AT_LEAST_F32),
    ELEMENTARY(TC_OP_MATH_ERF, "erf", AT_LEAST_F32),
    ELEMENTARY(TC_OP_MATH_EXPM1, "expm1", F64),
    ELEMENTARY(TC_OP_MATH_LOG10, "log10", F64),
    ELEMENTARY(TC_OP_MATH_LOG1P, "log1p", F64),
    ELEMENTARY(TC_OP_MATH_CBRT, "cbrt", F64),
    ELEMENTARY(TC_OP_MATH_SIN, "sin", F64),
    ELEMENTARY(TC_OP_MATH_COS, "cos", F64),
    ELEMENTARY(TC_OP_MATH_TAN, "tan", F64),
    ELEMENTARY(TC_OP_MATH_ASIN, "asin", F64),
    ELEMENTARY(TC_OP_MATH_ACOS, "acos", F64),
    ELEMENTARY(TC_OP_MATH_ATAN, "atan", F64),
    ELEMENTARY(TC_OP_MATH_ATAN2, "atan2", F64),
    ELEMENTARY(TC_OP_MATH_SINH, "sinh", F64),
    ELEMENTARY(TC_OP_MATH_COSH, "cosh", F64),
    ELEMENTARY(TC_OP_MATH_ASINH, "asinh", F64),
    ELEMENTARY(TC_OP_MATH_ACOSH, "acosh", F64),
    ELEMENTARY(TC_OP_MATH_ATANH, "atanh", F64),
    ELEMENTARY(TC_OP_MATH_ERFC, "erfc", F64),
    {TC_OP_MATH_POWF, elementary, F64, .function = "pow"},
    {TC_OP_MATH_FPOWI, fpowi, .precision = F64},
    {TC_OP_MATH_SINCOS, sine_and_cosine, .precision = F64},

    {TC_OP_ARITH_EXTSI, resize, .code = true},
    {TC_OP_ARITH_EXTUI, resize, .code = false},
    {TC_OP_ARITH_TRUNCI, resize, .code = false},
    {TC_OP_ARITH_INDEX_CAST, resize, .code = true},
    {TC_OP_ARITH_INDEX_CASTUI, resize, .code = false},
    {TC_OP_ARITH_BITCAST, .build = bitcast},
    {TC_OP_ARITH_FPTOSI, to_integer, AT_LEAST_F32, .code = true},
    {TC_OP_ARITH_FPTOUI, to_integer, AT_LEAST_F32, .code = false},
    {TC_OP_ARITH_SITOFP, from_integer, .code = true},
    {TC_OP_ARITH_UITOFP, from_integer, .code = false},
    {TC_OP_ARITH_EXTF, .build = convert},
    {TC_OP_ARITH_TRUNCF, .build = convert},
    {TC_OP_ARITH_SCALING_EXTF, convert_scaled, .code = LLVMFMul},
    {TC_OP_ARITH_SCALING_TRUNCF, convert_scaled, .code = LLVMFDiv},
    {TC_OP_TILE_CONVERT, .build = convert},
};

static const Formula *formula_of(TcOpId id) {
  for (int i = 0; i < TC_COUNT(formulas); i++) {
    if (formulas[i].op == id) return &formulas[i];
  }
  return NULL;
}

static LLVMValueRef evaluate(Lanes lanes) {
  if (lanes.formula->precision == AS_THEY_ARE) return lanes.formula->build(&lanes);
  int width = lanes.formula->precision == F64 || lanes.operand->width > 32 ? 64 : 32;
  int floats = lanes.formula->build == fpowi ? 1 : lanes.count;
  for (int i = 0; i < floats; i++)
    lanes.in[i] = tc_llvm_widen(lanes.emitter, lanes.in[i], lanes.operand->format, width);
  LLVMValueRef value = lanes.formula->build(&lanes);
  const TcFloatFormat *format = lanes.result->format;
  return format ? tc_llvm_narrow(lanes.emitter, value, format, TC_ROUND_NEAREST_EVEN, false) : value;
}

LLVMValueRef tc_llvm_combine(TcEmitter *emitter, TcOpId id, const TcType *type, LLVMValueRef a, LLVMValueRef b) {
  const Formula *formula = formula_of(id);
  if (!formula) return NULL;
  return evaluate(
      (Lanes){emitter, emitter->builder, formula, .operand = type, .result = type, .in = {a, b}, .count = 2});
}

bool tc_llvm_emit_elementwise(TcEmitter *emitter, const TcOp *op) {
  const Formula *formula = formula_of(tc_op_id(op));
  if (!formula)
    return tc_op_unsupported(op, emitter->error, "cannot be compiled for the %s", tc_llvm_target_name(emitter));
  Lanes lanes = {emitter,
                 emitter->builder,
                 formula,
                 op,
                 tc_element_type(op->operands.items[0]->type),
                 .count = op->operands.count};
  for (int i = 0; i < lanes.count; i++) lanes.in[i] = tc_llvm_value(emitter, op->operands.items[i]);
  for (int i = 0; i < op->results.count; i++) {
    lanes.result = tc_element_type(op->results.items[i]->type);
    lanes.result_index = i;
    emitter->values[op->results.items[i]->id] = evaluate(lanes);
  }
  return true;
}
