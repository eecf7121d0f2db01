// The element-wise functions that NVIDIA's libdevice and PTX have beyond those of arith and math.
#pragma once

#include "interpreter/values/lanewise.h"

typedef struct TcDeviceOp {
  const char *name; // NULL ends a table.
  const TcLaneOp *op;
} TcDeviceOp;

extern const TcDeviceOp tc_device_integer_ops[], tc_device_float_ops[], tc_device_special_ops[];

// One of those, or an op of a dialect such as "arith.addf". Under a directed rounding, arithmetic and conversions from
// integers give a variant that rounds just once. NULL if there is none.
const TcLaneOp *tc_device_op(const char *name, TcRounding rounding);
// "rn", "rz", and libdevice's "rd" and "ru" or PTX's "rm" and "rp".
bool tc_device_rounding(TcSpan name, TcRounding *rounding);

// Defines `name_op` by an expression over `in` and `types`, whose value goes to the lane's `field`.
#define TC_DEVICE_OP(name, operand_count, field, expression, ...)                                                      \
  static int name##_loop(const TcLaneTypes *types, const TcLane *const *operands, TcLane *out, int64_t count) {        \
    (void)types;                                                                                                       \
    for (int64_t lane = 0; lane < count; lane++) {                                                                     \
      TcLane in[operand_count];                                                                                        \
      for (int i = 0; i < (operand_count); i++) in[i] = operands[i][lane];                                             \
      out[lane].field = (expression);                                                                                  \
    }                                                                                                                  \
    return TC_FAULT_NONE;                                                                                              \
  }                                                                                                                    \
  static const TcLaneOp name##_op = {.loop = name##_loop, .arity = (operand_count), __VA_ARGS__}
