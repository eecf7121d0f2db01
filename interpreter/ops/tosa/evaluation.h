// One run of a TOSA op, written as steps on whole tensors. Each step is an element-wise op or a kernel that linalg
// uses too, so poison and rounding are followed in the same way.
//
// The evaluation owns all data that these functions give. After a finding they give NULL, and they all take NULL.
#pragma once

#include "interpreter/values/lanewise.h"
#include "interpreter/values/shapes.h"
#include "ir/dialects/tosa/tosa.h"

typedef struct TcTosa {
  TcExec *exec;
  const TcStep *step;
  const TcOp *op;
  const TcTosaOperand *operands;
  TcShape shape;       // Of the results.
  TcScalarType input;  // The element of the first operand.
  TcScalarType output; // Likewise, of the results.
  TcScalarType sum;    // See tc_tosa_accumulator.
  bool has_failed;
  TcArena arena;
  TC_LIST(const TcData *) owned;
} TcTosa;

// The `details` of a meaning. `evaluate` gives the first result.
typedef struct TcTosaMeaning {
  const TcData *(*evaluate)(TcTosa *tosa);
  TcOpId on_floats; // For functions that several ops share.
  TcOpId on_integers;
} TcTosaMeaning;

const void *tc_prepare_tosa(const TcOp *op, TcArena *arena);
bool tc_run_tosa(TcExec *exec, const TcStep *step);
#define TC_TOSA_MEANING(id, ...)                                                                                       \
  {                                                                                                                    \
    TC_OP_TOSA_##id, tc_run_tosa, .prepare = tc_prepare_tosa, .details = &(const TcTosaMeaning) {                      \
      .evaluate = __VA_ARGS__                                                                                          \
    }                                                                                                                  \
  }

#define TC_TOSA_WIDE ((TcScalarType){.width = 64})
#define TC_TOSA_I32 ((TcScalarType){.width = 32})
#define TC_TOSA_BOOL ((TcScalarType){.width = 1})

static inline const TcData *tc_tosa_in(const TcTosa *tosa, int operand) {
  return tc_in(tosa->exec, tosa->step, operand);
}

static inline TcScalarType tc_tosa_element(const TcTosa *tosa, int operand) {
  return tc_lane_type(tosa->op->operands.items[operand]->type);
}

// Takes over the caller's reference. NULL stands for a finding.
TcData *tc_tosa_own(TcTosa *tosa, const TcData *data);
// Frees all that was made since `owned.count` was `mark`, but for `kept`. Loops call it once a trip.
void tc_tosa_release_since(TcTosa *tosa, int mark, const TcData *const *kept, int kept_count);
// Records that the op breaks a REQUIRE condition of the specification.
const TcData *tc_tosa_unpredictable(TcTosa *tosa, int64_t lane);

TcData *tc_tosa_create(TcTosa *tosa, TcShape shape);
const TcData *tc_tosa_integer(TcTosa *tosa, int64_t value);
const TcData *tc_tosa_real(TcTosa *tosa, double value);
// Integers that an operand holds, or an attribute before TOSA 1.0. With neither, one zero.
const TcData *tc_tosa_parameter(TcTosa *tosa, const char *name);

TcData *tc_tosa_walked(TcTosa *tosa, const TcData *data, const TcWalk *walk, TcShape shape);
// Repeats data along the axes that it lacks, at the left, and those of size 1.
TcWalk tc_tosa_broadcast_walk(const TcData *data, int rank);
TcData *tc_tosa_broadcast(TcTosa *tosa, const TcData *data, TcShape shape);

// The operands have one shape, or one lane. Overflow under TC_NO_SIGNED_WRAP, and a bad shift, are unpredictable.
const TcData *tc_tosa_apply(TcTosa *tosa, const TcLaneOp *op, TcLaneTypes types, const TcData *const *in);
// An arith or math op from and to one type. Integer sums and differences must not overflow. `b` is unused if the op is
// unary.
const TcData *tc_tosa_math(TcTosa *tosa, TcOpId id, TcScalarType type, const TcData *a, const TcData *b);
// The predicate is one of arith.cmpf or arith.cmpi, as the type requires.
const TcData *tc_tosa_compare(TcTosa *tosa, int predicate, TcScalarType type, const TcData *a, const TcData *b);
const TcData *tc_tosa_select(TcTosa *tosa, TcScalarType type, const TcData *condition, const TcData *chosen,
                             const TcData *other);
// The meaning's arith op for the type. For a maximum or a minimum, as `nan_mode` says.
TcOpId tc_tosa_scalar_op(const TcTosa *tosa, TcScalarType type);
// Between floats, or between signed integers.
const TcData *tc_tosa_convert(TcTosa *tosa, const TcData *data, TcScalarType from, TcScalarType to);

// quantised.c

// An operand less its zero point, in a type that holds that. Floats stay as they are, and their zero point must be 0.
const TcData *tc_tosa_centred(TcTosa *tosa, int operand, const char *zero_point);
// Adds `output_zp` to integers, and saturates them to the result's type.
const TcData *tc_tosa_requantised(TcTosa *tosa, const TcData *data);
// The specification's apply_scale_32, with single rounding.
const TcData *tc_tosa_scaled(TcTosa *tosa, const TcData *data, const TcData *multiplier, const TcData *shift);
