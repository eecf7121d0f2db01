// The element-wise driver. An op says what happens to one lane; the driver knows of shapes, poison and shadows.
#pragma once

#include "interpreter/step.h"

enum { TC_MAX_LANE_OPERANDS = 4 };

// What one lane's function can report. Any value of TcPoisonCause makes the lane poison.
typedef enum TcFault {
  TC_FAULT_NONE = 0,
  TC_FAULT_DIVISION = 16, // Undefined behaviour at once.
  TC_FAULT_DIVISION_OVERFLOW,
} TcFault;

typedef enum TcLaneFlag {
  TC_NO_SIGNED_WRAP = 1 << 0,
  TC_NO_UNSIGNED_WRAP = 1 << 1,
  TC_EXACT = 1 << 2,
  TC_NON_NEGATIVE = 1 << 3,
  TC_NO_NANS = 1 << 4,
  TC_NO_INFINITIES = 1 << 5,
  TC_NO_SIGNED_ZEROS = 1 << 6,
  TC_SATURATE = 1 << 7,   // A float conversion clamps to the largest finite value.
  TC_REWRITABLE = 1 << 8, // fastmath lets a pass replace the op by what is equal in real numbers.
  TC_PROMISED = 1 << 9,   // LLVM's `disjoint`, `is_zero_poison` or `is_int_min_poison`.
} TcLaneFlag;

typedef struct TcLaneTypes {
  TcScalarType operand; // Of the first.
  TcScalarType result;
  unsigned flags;
  int predicate;
  TcRounding rounding;
} TcLaneTypes;

// An op on `count` lanes. Gives the bitwise or of the TcFault or TcPoisonCause of each. The driver brings an integer
// result to canonical form, and rounds a float.
typedef int TcLaneLoop(const TcLaneTypes *types, const TcLane *const *in, TcLane *out, int64_t count);

// How errors in the operands, and the op's own, add up in a wide run.
typedef enum TcErrorRule {
  TC_RULE_INTEGER, // Integers to integers.
  TC_RULE_SUM,
  TC_RULE_DIFFERENCE,
  TC_RULE_PRODUCT,
  TC_RULE_QUOTIENT,
  TC_RULE_FMA,
  TC_RULE_EXACT,       // Floats to a float with no rounding: negation, minimum, widening.
  TC_RULE_ROUNDED,     // Floats to a correctly rounded float.
  TC_RULE_APPROXIMATE, // Floats to a float, within `budget`.
  TC_RULE_STEP,        // Floats to a float that jumps: floor, remainder.
  TC_RULE_TO_INTEGER,  // Floats to an integer: comparison, conversion.
  TC_RULE_FROM_INTEGER,
  TC_RULE_BITCAST,
} TcErrorRule;

static inline bool tc_rule_is_arithmetic(TcErrorRule rule) {
  return rule >= TC_RULE_SUM && rule <= TC_RULE_FMA;
}

// What an integer op does to regular operands.
typedef enum TcShortcut {
  TC_NO_SHORTCUT,
  TC_KEEPS_VALUE,
  TC_ADDS,
  TC_SUBTRACTS,
  TC_MULTIPLIES,
  TC_COMPARES,
  TC_MOVES_ADDRESS,
} TcShortcut;

typedef struct TcLaneOp {
  TcLaneLoop *loop;
  TcLaneLoop *f32_loop; // Optional, for f32 alone. It also rounds, to nearest even.
  int arity;
  TcErrorRule rule;
  TcBudget budget;
  TcShortcut shortcut;
  unsigned integer_operands; // A bit for each operand of a float op that is an integer.
  bool keeps_bits;           // A float result needs no rounding, and a NaN keeps its payload.
  bool traps_on_poison;      // Poison in the last operand could be a zero divisor.
  bool orders_zeros_freely;  // Of two zeros, either may be the result.
  enum { TC_ABSORBS_NOTHING, TC_ABSORBS_ZEROS, TC_ABSORBS_ONES } absorbs; // Defines an unspecified other operand.
} TcLaneOp;

// Loops over lanes are compiled for wider vectors too, and chosen as the program starts. The results are the same.
#if defined(__x86_64__)
#define TC_VECTORISED __attribute__((target_clones("avx512dq", "avx2", "default")))
#define TC_WITH_FMA __attribute__((target_clones("fma", "default")))
#else
#define TC_VECTORISED
#define TC_WITH_FMA
#endif

// Defines `function_op`, a TcLaneOp around `int function(const TcLaneTypes *, const TcLane *in, TcLane *out)`, which
// computes one lane and gives its fault. The rest are more of its fields.
#define TC_LANE_OP(function, operand_count, ...)                                                                       \
  TC_LANE_LOOP(function, operand_count)                                                                                \
  static const TcLaneOp function##_op = {.loop = function##_loop, .arity = (operand_count), __VA_ARGS__}

// Likewise, for a float op that is hot enough to round in the same loop.
#define TC_HOT_LANE_OP(function, operand_count, ...)                                                                   \
  static inline int function##_f32(const TcLaneTypes *types, const TcLane *in, TcLane *out) {                          \
    int fault = function(types, in, out);                                                                              \
    out->real = tc_round_to_f32(out->real);                                                                            \
    return fault;                                                                                                      \
  }                                                                                                                    \
  TC_LANE_LOOP(function##_f32, operand_count)                                                                          \
  TC_LANE_OP(function, operand_count, .f32_loop = function##_f32_loop, __VA_ARGS__)

// The loop is compiled a second time for ops with no flags, where their checks fall away and it can be vectorised.
#define TC_LANE_LOOP(function, operand_count)                                                                          \
  static inline __attribute__((always_inline)) int function##_lanes(                                                   \
      TcLaneTypes types, unsigned flags, const TcLane *const *in, TcLane *out, int64_t count) {                        \
    types.flags = flags;                                                                                               \
    const TcLane *operands[operand_count];                                                                             \
    for (int i = 0; i < (operand_count); i++) operands[i] = in[i];                                                     \
    int faults = 0;                                                                                                    \
    for (int64_t lane = 0; lane < count; lane++) {                                                                     \
      TcLane lanes[operand_count];                                                                                     \
      for (int i = 0; i < (operand_count); i++) lanes[i] = operands[i][lane];                                          \
      TcLane result = {0};                                                                                             \
      faults |= function(&types, lanes, &result);                                                                      \
      out[lane] = result;                                                                                              \
    }                                                                                                                  \
    return faults;                                                                                                     \
  }                                                                                                                    \
  TC_VECTORISED static int function##_loop(const TcLaneTypes *types, const TcLane *const *in, TcLane *out,             \
                                           int64_t count) {                                                            \
    if (types->flags == 0) return function##_lanes(*types, 0, in, out, count);                                         \
    return function##_lanes(*types, types->flags, in, out, count);                                                     \
  }

// Applies the op to each lane of `out`, which must be none of `in`. An operand with one lane serves all lanes.
bool tc_apply(TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in, TcData *out);
// The values alone, of operands that have `count` lanes each. Gives the faults. `in` is left in any state.
int tc_compute_all_lanes(TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types, const TcLane **in, TcLane *out,
                         int64_t count);
// Whether one lane has a NaN or an infinity that its flags rule out.
bool tc_breaks_fast_math(const TcLaneOp *op, const TcLaneTypes *types, const TcLane *in, TcLane out);
// Like tc_apply, into a result of the step, which takes the shape of the operands.
bool tc_apply_to_result(TcExec *exec, const TcStep *step, int result, const TcLaneOp *op, const TcLaneTypes *types,
                        const TcData *const *in);
// Likewise, from the step's own operands into its first result.
bool tc_apply_to_operands(TcExec *exec, const TcStep *step, const TcLaneOp *op, const TcLaneTypes *types);
// A result with the shape that the operands share.
TcData *tc_out_lanewise(TcExec *exec, const TcStep *step, int result, const TcData *const *in, int count);
// In a loop, a plain conditional would be compiled to gathers.
static inline TcLane tc_choose_lane(TcLane condition, TcLane chosen, TcLane other) {
  uint64_t mask = -(uint64_t)(condition.integer != 0);
  return (TcLane){.bits = (chosen.bits & mask) | (other.bits & ~mask)};
}
// Lane by lane, `chosen` where the condition is true and `other` where it is false. One lane serves all.
bool tc_select(TcExec *exec, const TcData *condition, const TcData *chosen, const TcData *other, TcScalarType type,
               TcData *out);

// The lane op of an element-wise op, such as "arith.addf", for reductions, atomics and named ops. NULL if it has none.
// The search is slow, so it belongs in `prepare`.
const TcLaneOp *tc_lane_op(TcOpId id);
// The types of the op's first operand and first result, and what its attributes say.
TcLaneTypes tc_lane_types_of(const TcOp *op);

static inline double tc_round_to_f32(double value) {
  return __builtin_isnan(value) ? __builtin_nan("") : (double)(float)value;
}

// Rounds lanes to nearest even, and makes every NaN the positive quiet one.
void tc_round_lanes(const TcFloatFormat *format, TcLane *lanes, int64_t count);
// a * b + c for the format: rounding the result to it gives what one rounding of the exact value would.
double tc_fused_multiply_add(const TcFloatFormat *format, double a, double b, double c);

static inline uint64_t tc_unsigned(TcScalarType type, int64_t value) {
  return (uint64_t)value & (UINT64_MAX >> (64 - type.width));
}

// As a signed number, true is -1.
static inline int64_t tc_signed(TcScalarType type, int64_t value) {
  return type.width == 1 ? -value : value;
}
