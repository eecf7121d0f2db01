#include "checker/compare/precision.h"

#include "ir/array.h"
#include "ir/dialects/tosa/tosa.h"
#include "ir/dialects/triton/triton.h"

static bool computes_in_tosa(const TcOp *op) {
  if (!tc_op_in_dialect(op, TC_DIALECT_TOSA) || !tc_tosa_op(op) || tc_op_is(op, TC_OP_TOSA_IDENTITY)) return false;
  return tc_tosa_op(op)->form != TC_TOSA_OWN || tc_op_is(op, TC_OP_TOSA_RESIZE) || tc_op_is(op, TC_OP_TOSA_FFT2D) ||
         tc_op_is(op, TC_OP_TOSA_RFFT2D);
}

static bool sums_by_itself(const TcOp *op) {
  return tc_op_is(op, TC_OP_VECTOR_REDUCTION) || tc_op_is(op, TC_OP_VECTOR_MULTI_REDUCTION) ||
         tc_op_is(op, TC_OP_VECTOR_SCAN) || tc_op_is(op, TC_OP_LINALG_SOFTMAX) || computes_in_tosa(op) ||
         tc_op_is(op, TC_OP_TM_TENSOR_ATTENTION) || tc_op_is(op, TC_OP_IREE_LINALG_EXT_ATTENTION);
}

static bool may_round(const TcOp *op) {
  if (sums_by_itself(op)) return true;
  return !tc_op_has_trait(op, TC_CONSTANT) && tc_op_effects(op) == 0 && op->operands.count > 0 &&
         tc_op_has_trait(op, TC_ELEMENTWISE | TC_CONTRACTION);
}

// Of the formats that the program computes in, as opposed to those that it only loads.
static int fewest_fraction_bits(const TcOp *module) {
  TcArena arena = {0};
  TcOpList ops = tc_op_collect(&arena, module);
  int fewest = tc_f64.fraction_bits;
  int most = 0;
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    const TcFloatFormat *format = op->results.count > 0 ? tc_element_type(tc_op_result(op)->type)->format : NULL;
    if (format && format->fraction_bits < fewest && may_round(op)) fewest = format->fraction_bits;
    if (format && format->fraction_bits > most) most = format->fraction_bits;
  }
  tc_arena_free(&arena);
  // Atomics and collectives compute too, in a format that the program has.
  return most > 0 && most < fewest ? most : fewest;
}

bool tc_has_coarser_format(const TcOp *earlier, const TcOp *later) {
  return fewest_fraction_bits(later) < fewest_fraction_bits(earlier);
}

bool tc_has_narrow_format(const TcOp *module) {
  return fewest_fraction_bits(module) < tc_f32.fraction_bits;
}

typedef enum Family { NO_FAMILY, DOTS, DIVISIONS, ROOTS, FAMILY_COUNT } Family;

// From the finest. A division or a root is one of the first two.
typedef enum Level { CORRECT, BF16X6, APPROXIMATE = BF16X6, TF32X3, BF16X3, TF32, LEVEL_COUNT } Level;

typedef struct Grade {
  Family family;
  Level level;
} Grade;

static bool takes_f32(const TcOp *op) {
  return op->operands.count > 0 && tc_scalar_type_of(op->operands.items[0]->type).format == &tc_f32;
}

static Level level_of_dot(const TcOp *op) {
  static const Level levels[] = {[TC_TT_IEEE] = CORRECT,
                                 [TC_TT_BF16X6] = BF16X6,
                                 [TC_TT_TF32X3] = TF32X3,
                                 [TC_TT_BF16X3] = BF16X3,
                                 [TC_TT_TF32] = TF32};
  if (tc_op_is(op, TC_OP_TTNG_TC_GEN5_MMA) || tc_op_flag(op, "tf32")) return TF32;
  return levels[tc_op_int(op, "inputPrecision", TC_TT_IEEE)];
}

// Only Triton approximates the plain division and root.
static bool is_in_triton(const TcOp *op) {
  while (op && !tc_op_is(op, TC_OP_TT_FUNC) && !tc_op_attr(op, "ttg.num-warps")) op = tc_op_parent(op);
  return op != NULL;
}

// What Triton lowers its divisions and roots to.
static Grade grade_of_call(const TcOp *op) {
  static const struct {
    const char *name;
    Grade grade;
  } calls[] = {
      {"llvm.nvvm.div.rn.f", {DIVISIONS, CORRECT}},      {"__nv_fdiv_rn", {DIVISIONS, CORRECT}},
      {"llvm.nvvm.div.full", {DIVISIONS, APPROXIMATE}},  {"llvm.nvvm.div.approx.f", {DIVISIONS, APPROXIMATE}},
      {"llvm.nvvm.sqrt.rn.f", {ROOTS, CORRECT}},         {"__nv_fsqrt_rn", {ROOTS, CORRECT}},
      {"llvm.nvvm.sqrt.approx.f", {ROOTS, APPROXIMATE}}, {"__nv_sqrtf", {ROOTS, APPROXIMATE}},
  };
  const char *name = tc_op_string(op, tc_op_is(op, TC_OP_LLVM_CALL) ? "callee" : "intrin");
  for (int i = 0; i < TC_COUNT(calls); i++) {
    if (strcmp(name, calls[i].name) == 0) return calls[i].grade;
  }
  return (Grade){0};
}

static Grade grade_of(const TcOp *op) {
  if (tc_op_is(op, TC_OP_TT_PRECISE_DIVF)) return (Grade){DIVISIONS, CORRECT};
  if (tc_op_is(op, TC_OP_TT_PRECISE_SQRT)) return (Grade){ROOTS, CORRECT};
  if (!takes_f32(op)) return (Grade){0};
  if (tc_op_is(op, TC_OP_LLVM_FDIV)) return (Grade){DIVISIONS, CORRECT};
  if (tc_op_is(op, TC_OP_LLVM_CALL) || tc_op_is(op, TC_OP_LLVM_CALL_INTRINSIC))
    return is_in_triton(op) ? grade_of_call(op) : (Grade){0};
  if (tc_op_has_trait(op, TC_CONTRACTION) && !tc_op_is(op, TC_OP_TT_DOT_SCALED)) return (Grade){DOTS, level_of_dot(op)};
  Family family = tc_op_is(op, TC_OP_ARITH_DIVF) || tc_op_is(op, TC_OP_TT_APPROX_DIVF) ? DIVISIONS
                  : tc_op_is(op, TC_OP_MATH_SQRT)                                      ? ROOTS
                                                                                       : NO_FAMILY;
  return (Grade){family, family && is_in_triton(op) ? APPROXIMATE : CORRECT};
}

typedef struct Census {
  int counts[FAMILY_COUNT][LEVEL_COUNT];
  const TcOp *examples[FAMILY_COUNT][LEVEL_COUNT];
} Census;

static Census census_of(const TcOp *module) {
  TcArena arena = {0};
  TcOpList ops = tc_op_collect(&arena, module);
  Census census = {0};
  for (int i = 0; i < ops.count; i++) {
    Grade grade = grade_of(ops.items[i]);
    if (census.counts[grade.family][grade.level]++ == 0) census.examples[grade.family][grade.level] = ops.items[i];
  }
  tc_arena_free(&arena);
  return census;
}

// Unrolling adds ops and folding drops some, so it takes both: fewer at one level, and more at a coarser one.
static bool has_coarsened(const Census *before, const Census *after, Family family, int fine, int coarse) {
  enum { TERMS_OF_A_SPLIT = 3 };
  int lost = before->counts[family][fine] - after->counts[family][fine];
  int gained = after->counts[family][coarse] - before->counts[family][coarse];
  bool is_split = family == DOTS && fine != CORRECT && gained >= TERMS_OF_A_SPLIT * lost;
  return lost > 0 && gained > 0 && !is_split;
}

static void describe(TcText *out, Family family, int fine, int coarse, const TcOp *op) {
  static const char *const names[] = {"ieee", "bf16x6", "tf32x3", "bf16x3", "tf32"};
  if (family == DOTS) {
    tc_text_format(out, "precision was lost: a dot in %s is now one in %s", names[fine], names[coarse]);
  } else {
    tc_text_format(out, "precision was lost: a correctly rounded %s is now '%s', which is approximate",
                   family == ROOTS ? "square root" : "division", tc_op_name(op));
  }
  tc_text_add(out, "\n  at ");
  tc_origin_print(out, op->context, op->origin);
}

bool tc_grants_less_precision(const TcOp *earlier, const TcOp *later, TcText *out) {
  Census before = census_of(earlier);
  Census after = census_of(later);
  for (Family family = DOTS; family < FAMILY_COUNT; family++) {
    for (int fine = 0; fine < LEVEL_COUNT; fine++) {
      for (int coarse = fine + 1; coarse < LEVEL_COUNT; coarse++) {
        if (!has_coarsened(&before, &after, family, fine, coarse)) continue;
        if (out) describe(out, family, fine, coarse, after.examples[family][coarse]);
        return true;
      }
    }
  }
  return false;
}
