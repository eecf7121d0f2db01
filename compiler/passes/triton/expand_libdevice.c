// Replaces calls of NVIDIA's libdevice with arith and math ops. The special functions become tile.libdevice.
//
//   %y = tt.extern_elementwise %x {symbol = "__nv_tanhf"}    =>    %y = math.tanh %x
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/build/fold.h"
#include "compiler/conversion.h"
#include "compiler/names.h"
#include "ir/verify_row.h"

// A formula is in postfix form. Its words are:
//   a, b, c, d    an operand
//   a number      that constant, in the type of the first operand
//   an op         that op, on as many values as it takes; a cast converts to the type of the call's result
//   cmpf:olt      a comparison, of floats or with cmpi of integers
//   signed        a whole float as the result's integer, clamped to its range; likewise `unsigned`
// An op with two results gives the second.
typedef struct Function {
  const char *symbols; // Without "__nv_".
  const char *formula;
} Function;

#define MATH(name) {#name " " #name "f", "a math." #name}

static const Function functions[] = {
    MATH(acos),
    MATH(acosh),
    MATH(asin),
    MATH(asinh),
    MATH(atan),
    MATH(atanh),
    MATH(cbrt),
    MATH(ceil),
    MATH(cos),
    MATH(cosh),
    MATH(erf),
    MATH(erfc),
    MATH(exp),
    MATH(exp2),
    MATH(expm1),
    MATH(floor),
    MATH(log),
    MATH(log10),
    MATH(log1p),
    MATH(log2),
    MATH(round),
    MATH(rsqrt),
    MATH(sin),
    MATH(sinh),
    MATH(sqrt),
    MATH(tan),
    MATH(tanh),
    MATH(trunc),
    {"fast_cosf", "a math.cos"},
    {"fast_sinf", "a math.sin"},
    {"fast_tanf", "a math.tan"},
    {"fast_tanhf", "a math.tanh"},
    {"fast_expf", "a math.exp"},
    {"fast_logf", "a math.log"},
    {"fast_log2f", "a math.log2"},
    {"fast_log10f", "a math.log10"},
    {"fabs fabsf", "a math.absf"},
    {"rint rintf nearbyint nearbyintf", "a math.roundeven"},
    {"atan2 atan2f", "a b math.atan2"},
    {"copysign copysignf", "a b math.copysign"},
    {"pow powf fast_powf", "a b math.powf"},
    {"powi powif", "a b math.fpowi"},
    {"fmod fmodf", "a b arith.remf"},
    {"fmax fmaxf", "a b arith.maxnumf"},
    {"fmin fminf", "a b arith.minnumf"},
    {"fma fmaf fma_rn fmaf_rn", "a b c math.fma"},
    {"fadd_rn dadd_rn", "a b arith.addf"},
    {"fsub_rn dsub_rn", "a b arith.subf"},
    {"fmul_rn dmul_rn", "a b arith.mulf"},
    {"fdiv_rn ddiv_rn fast_fdividef", "a b arith.divf"},
    {"fsqrt_rn dsqrt_rn", "a math.sqrt"},
    {"frcp_rn drcp_rn", "1 a arith.divf"},
    {"exp10 exp10f fast_exp10f", "10 a math.powf"},
    {"saturatef", "a 0 arith.maxnumf 1 arith.minnumf"},
    {"fdim fdimf", "a b cmpf:ole 0 a b arith.subf arith.select"},
    {"isnanf isnand", "a math.isnan arith.extui"},
    {"isinff isinfd", "a math.isinf arith.extui"},
    {"finitef isfinited", "a math.isfinite arith.extui"},
    {"signbitf signbitd", "1 a math.copysign 0 cmpf:olt arith.extui"},

    {"abs llabs", "a math.absi"},
    {"clz", "a math.ctlz"},
    {"clzll", "a math.ctlz arith.trunci"},
    {"popc", "a math.ctpop"},
    {"popcll", "a math.ctpop arith.trunci"},
    {"ffs", "a 0 cmpi:eq 0 a math.cttz 1 arith.addi arith.select"},
    {"ffsll", "a 0 cmpi:eq 0 a math.cttz 1 arith.addi arith.select arith.trunci"},
    {"mulhi mul64hi", "a b arith.mulsi_extended"},
    {"umulhi umul64hi", "a b arith.mului_extended"},
    {"mul24", "a 8 arith.shli 8 arith.shrsi b 8 arith.shli 8 arith.shrsi arith.muli"},
    {"umul24", "a 16777215 arith.andi b 16777215 arith.andi arith.muli"},
    {"hadd", "a b arith.andi a b arith.xori 1 arith.shrsi arith.addi"},
    {"uhadd", "a b arith.andi a b arith.xori 1 arith.shrui arith.addi"},
    {"rhadd", "a b arith.ori a b arith.xori 1 arith.shrsi arith.subi"},
    {"urhadd", "a b arith.ori a b arith.xori 1 arith.shrui arith.subi"},
    {"sad", "a b arith.maxsi a b arith.minsi arith.subi c arith.addi"},
    {"usad", "a b arith.maxui a b arith.minui arith.subi c arith.addi"},

    {"float_as_int float_as_uint int_as_float uint_as_float double_as_longlong longlong_as_double", "a arith.bitcast"},
    {"double2float_rn", "a arith.truncf"},
    {"int2float_rn int2double_rn ll2float_rn ll2double_rn", "a arith.sitofp"},
    {"uint2float_rn uint2double_rn ull2float_rn ull2double_rn", "a arith.uitofp"},
    {"llround llroundf", "a math.round signed"},
    {"llrint llrintf float2int_rn float2ll_rn double2int_rn double2ll_rn", "a math.roundeven signed"},
    {"float2int_rz float2ll_rz double2int_rz double2ll_rz", "a math.trunc signed"},
    {"float2int_rd float2ll_rd double2int_rd double2ll_rd", "a math.floor signed"},
    {"float2int_ru float2ll_ru double2int_ru double2ll_ru", "a math.ceil signed"},
    {"float2uint_rn float2ull_rn double2uint_rn double2ull_rn", "a math.roundeven unsigned"},
    {"float2uint_rz float2ull_rz double2uint_rz double2ull_rz", "a math.trunc unsigned"},
    {"float2uint_rd float2ull_rd double2uint_rd double2ull_rd", "a math.floor unsigned"},
    {"float2uint_ru float2ull_ru double2uint_ru double2ull_ru", "a math.ceil unsigned"},
};

typedef struct Machine {
  const TcBuilder *builder;
  TcArena *arena;
  const TcType *result_type;
  TcValueList operands;
  TcValueList stack;
} Machine;

static TcValueList pop(Machine *machine, int count) {
  machine->stack.count -= count;
  return (TcValueList){machine->stack.items + machine->stack.count, count, 0};
}

static TcValue *build_comparison(const TcBuilder *builder, const char *word, TcValueList operands) {
  TcOpId id = tc_starts_with(word, "cmpf") ? TC_OP_ARITH_CMPF : TC_OP_ARITH_CMPI;
  return tc_build_comparison(builder, id, strchr(word, ':') + 1, operands.items[0], operands.items[1]);
}

static TcValue *unless_compared(const TcBuilder *builder, TcValue *usual, const char *comparison, TcValue *value,
                                double limit, int64_t instead) {
  TcValue *condition =
      build_comparison(builder, comparison, TC_VALUES(value, tc_build_float(builder, value->type, limit)));
  return tc_build_value(builder, TC_OP_ARITH_SELECT, NULL,
                        TC_VALUES(condition, tc_build_int(builder, usual->type, instead), usual));
}

static TcValue *build_clamped_integer(const Machine *machine, TcValue *value, bool is_signed) {
  const TcBuilder *builder = machine->builder;
  int width = tc_element_type(machine->result_type)->width;
  if (width < 32 || width > 64 || !tc_element_type(value->type)->format) return NULL;
  double limit = ldexp(1, width - is_signed);
  int64_t smallest = is_signed ? INT64_MIN >> (64 - width) : 0;
  TcValue *integer = tc_build_value(builder, is_signed ? TC_OP_ARITH_FPTOSI : TC_OP_ARITH_FPTOUI, machine->result_type,
                                    TC_VALUES(value));
  integer = unless_compared(builder, integer, "cmpf:oge", value, limit, ~smallest);
  integer = unless_compared(builder, integer, "cmpf:ole", value, is_signed ? -limit : 0, smallest);
  // As on NVIDIA's hardware.
  int64_t for_nan = width == 32 && tc_element_type(value->type)->width == 32 ? 0 : INT64_MIN >> (64 - width);
  return unless_compared(builder, integer, "cmpf:uno", value, 0, for_nan);
}

static TcValue *build_op(Machine *machine, const TcOpInfo *info) {
  bool is_cast = tc_field_index(info->results, tc_span("out")) >= 0;
  TcOpDraft draft = {.operands = {pop(machine, info->operands.count)}, .results = {&machine->result_type, is_cast, 0}};
  TcOp *op = tc_build(machine->builder, info->id, &draft);
  return op->results.items[op->results.count - 1];
}

// NULL if the call does not have the types that the function has.
static TcValue *evaluate_word(Machine *machine, const char *word) {
  const TcBuilder *builder = machine->builder;
  if (word[0] >= 'a' && word[0] <= 'd' && !word[1]) {
    return word[0] - 'a' < machine->operands.count ? machine->operands.items[word[0] - 'a'] : NULL;
  }
  if (strchr(word, ':')) return build_comparison(builder, word, pop(machine, 2));
  if (strstr(word, "signed")) return build_clamped_integer(machine, pop(machine, 1).items[0], word[0] == 's');
  const TcOpInfo *info = tc_op_info_find(builder->context, tc_span(word));
  if (info) return build_op(machine, info);
  const TcType *type = machine->operands.items[0]->type;
  if (tc_element_type(type)->format) return tc_build_float(builder, type, strtod(word, NULL));
  return tc_type_is_int(tc_element_type(type)) ? tc_build_int(builder, type, strtoll(word, NULL, 10)) : NULL;
}

static bool is_well_typed(const TcValue *value) {
  const TcOp *op = value->op;
  TcError ignored;
  return !op || (tc_verify_row(op, &ignored) && (!op->info->def->verify || op->info->def->verify(op, &ignored)));
}

static TcValue *evaluate(Machine *machine, const char *formula) {
  TcNameList words = tc_names_split(machine->arena, formula);
  TcValue *value = NULL;
  for (int i = 0; i < words.count; i++) {
    value = evaluate_word(machine, words.items[i]);
    if (!value || !is_well_typed(value)) return NULL;
    TC_PUSH(machine->arena, &machine->stack, value);
  }
  return value;
}

static const char *find_formula(TcArena *arena, const char *symbol) {
  static const char prefix[] = "__nv_";
  for (int i = 0; tc_starts_with(symbol, prefix) && i < TC_COUNT(functions); i++) {
    if (tc_names_have(tc_names_split(arena, functions[i].symbols), symbol + strlen(prefix)))
      return functions[i].formula;
  }
  return NULL;
}

static bool leave_to_target(TcRewriter *rewriter, TcOp *op) {
  TcOpDraft draft = tc_op_draft(op);
  draft.attributes = TC_ATTRS({"symbol", tc_op_attr(op, "symbol")});
  return tc_replace_op(rewriter, op, tc_build(&rewriter->builder, TC_OP_TILE_LIBDEVICE, &draft)->results);
}

static bool expand_call(TcRewriter *rewriter, TcOp *op) {
  const char *symbol = tc_op_string(op, "symbol");
  const char *formula = find_formula(rewriter->run->scratch, symbol);
  if (!formula) return op->operands.count > 0 && leave_to_target(rewriter, op);
  Machine machine = {.builder = &rewriter->builder,
                     .arena = rewriter->run->scratch,
                     .result_type = tc_op_result(op)->type,
                     .operands = op->operands};
  TcValue *value = op->operands.count > 0 ? evaluate(&machine, formula) : NULL;
  if (!value || value->type != machine.result_type) {
    return tc_op_error(op, rewriter->run->error, "calls '%s' with the wrong types", symbol);
  }
  return tc_replace_op(rewriter, op, TC_VALUES(value));
}

static bool expand_libdevice(TcPassRun *run, TcOp *root) {
  const TcRule rule = TC_RULE(TC_OP_TT_EXTERN_ELEMENTWISE, expand_call);
  TcConversion conversion = {.illegal_ops = TC_OP_IDS(rule.op), .rules = &rule, .rule_count = 1};
  return tc_convert(run, root, &conversion);
}

const TcPass tc_pass_expand_libdevice = {
    .name = "expand-libdevice",
    .summary = "Replaces calls of libdevice with arith and math ops.",
    .produces = "no-tt.extern_elementwise",
    .creates = "arith math tile",
    .run = expand_libdevice,
};
