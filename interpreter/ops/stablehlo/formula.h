// Whole tensors as the terms of formulas. Each step goes through the element-wise driver, so a formula has the poison,
// the shadows and the noise of the same steps written as ops.
#pragma once

#include "interpreter/values/borrowed.h"
#include "ir/dialects/stablehlo/stablehlo.h"

// After a finding it has no data, and nor has anything that is made in its scope.
typedef struct TcTensor {
  const TcData *data;
  TcScalarType type;
} TcTensor;

// Owns the tensors that are made in it.
typedef struct TcScope {
  TcExec *exec;
  TC_LIST(const TcData *) held;
  bool has_failed;
} TcScope;

// Takes over the caller's reference. NULL stands for a finding.
TcTensor tc_hold(TcScope *scope, const TcData *data, TcScalarType type);
// Fresh lanes, to be filled in. NULL after a finding.
TcData *tc_scope_create(TcScope *scope, const TcDims *shape);
// Frees what was made since the scope held `mark` tensors, but for those that are kept.
void tc_scope_trim(TcScope *scope, int mark, const TcTensor *kept, int count);
void tc_scope_free(TcScope *scope);

TcDims tc_dims_of_data(const TcData *data);
int64_t tc_dims_product(const TcDims *dims);
// The strides of some axes of a walk.
TcWalk tc_walk_along(const TcWalk *walk, const TcDims *axes);
// An index that may be unsigned, kept small enough to compute with.
int64_t tc_index_at(TcTensor indices, int64_t lane);

// Says that the specification lets the implementation choose a lane among a few values, or else among all.
void tc_leave_open(const TcExec *exec, TcData *data, int64_t lane);
void tc_leave_free(const TcExec *exec, TcData *data, int64_t lane, TcScalarType type);

// formula.c. Operands have one shape, but for scalars.
TcTensor tc_number(TcScope *scope, TcScalarType type, double value);
TcTensor tc_walked(TcScope *scope, TcTensor from, const TcWalk *walk, const TcDims *shape);
// Axis i of the tensor is axis `axes[i]` of the result. It repeats along the others, and along its own of size 1.
TcTensor tc_repeated(TcScope *scope, TcTensor from, const TcDims *axes, const TcDims *shape);
TcTensor tc_padded(TcScope *scope, TcTensor from, TcTensor filler, const TcDims *low, const TcDims *interior,
                   const TcDims *shape);
// The input of a window, dilated and padded along some axes.
TcTensor tc_window_base(TcScope *scope, TcTensor from, TcTensor filler, const TcHloWindow *window, const TcDims *axes);
TcTensor tc_applied(TcScope *scope, const TcBorrowed *kernel, const TcTensor *in);
TcTensor tc_chosen(TcScope *scope, TcTensor condition, TcTensor chosen, TcTensor other);
TcTensor tc_real(TcScope *scope, TcTensor value);
TcTensor tc_imaginary(TcScope *scope, TcTensor value);
TcTensor tc_complex(TcScope *scope, TcTensor real, TcTensor imaginary);
// Lane ops report an open result as unspecified. This leaves it free instead.
void tc_settle_open_lanes(const TcExec *exec, TcData *data, TcScalarType type);

// arithmetic.c. These compute what StableHLO's op of that id does.
TcTensor tc_unary(TcScope *scope, TcOpId id, TcTensor operand);
TcTensor tc_binary(TcScope *scope, TcOpId id, TcTensor lhs, TcTensor rhs);
TcTensor tc_compared(TcScope *scope, TcHloDirection direction, TcTensor lhs, TcTensor rhs);
TcTensor tc_converted_to(TcScope *scope, TcTensor value, TcScalarType type);

// complex_functions.c. The second operand has no data unless the function takes one.
TcTensor tc_complex_function(TcScope *scope, TcOpId id, TcTensor lhs, TcTensor rhs);

// lane_kernels.c. For real types. The kernel has no op if there is none such.
TcBorrowed tc_lane_kernel(TcOpId id, TcScalarType type);
TcBorrowed tc_comparison_kernel(TcHloDirection direction, bool is_total, TcScalarType type);
TcBorrowed tc_conversion_kernel(TcScalarType from, TcScalarType to);
TcBorrowed tc_precision_kernel(int64_t exponent_bits, int64_t mantissa_bits, TcScalarType type);
// special_functions.c
const TcLaneOp *tc_special_function(TcOpId id);
