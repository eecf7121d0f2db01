// Instructions on floats. Each computes in f64, which is wide enough to round once more without harm.
#include <fenv.h>
#include <math.h>
#include <string.h>

#include "compiler/runtime/tests/mock_cuda/ptx.h"
#include "ir/float_format.h"

#pragma STDC FENV_ACCESS ON

static bool is_float(Type type) {
  return type.kind == 'f' || type.kind == 'B';
}

static const TcFloatFormat *format_of(Type type) {
  return type.kind == 'B' ? &tc_bf16 : type.bits == 16 ? &tc_f16 : type.bits == 32 ? &tc_f32 : &tc_f64;
}

double ptx_real(Type type, uint64_t bits) {
  return tc_float_decode(format_of(type), ptx_extend((Type){'b', type.bits, false}, bits));
}

uint64_t ptx_real_bits(Type type, double value) {
  if (type.bits == 32) value = (float)value;
  if (type.bits == 16) value = tc_float_round(format_of(type), value, TC_ROUND_NEAREST_EVEN);
  return tc_float_encode(format_of(type), value);
}

static double flushed(const Instruction *instruction, double value) {
  bool is_tiny = HAS(instruction, ftz) && fabs(value) < (instruction->types[0].bits == 64 ? 0x1p-1022 : 0x1p-126);
  return is_tiny ? copysign(0, value) : value;
}

static uint64_t result_bits(const Instruction *instruction, double value) {
  if (HAS(instruction, sat)) value = value > 0 ? fmin(value, 1) : 0;
  return ptx_real_bits(instruction->types[0], flushed(instruction, value));
}

static void set_rounding(const Instruction *instruction, bool is_on) {
  int mode = HAS(instruction, rz)   ? FE_TOWARDZERO
             : HAS(instruction, rm) ? FE_DOWNWARD
             : HAS(instruction, rp) ? FE_UPWARD
                                    : FE_TONEAREST;
  if (mode != FE_TONEAREST) fesetround(is_on ? mode : FE_TONEAREST);
}

static double extreme(const Instruction *instruction, double a, double b, bool is_least) {
  if (isnan(a) || isnan(b)) return HAS(instruction, NaN) ? NAN : isnan(a) ? b : a;
  bool is_less = a < b || (a == b && signbit(a));
  return is_less == is_least ? a : b;
}

// NaN for an instruction that it does not know.
static double evaluate(const Instruction *instruction, double a, double b, double c) {
  const char *name = instruction->opcode->name;
  bool is_f32 = instruction->types[0].bits == 32;
  if (strcmp(name, "fma") == 0) return is_f32 ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
  if (strcmp(name, "add") == 0) return a + b;
  if (strcmp(name, "mul") == 0) return a * b;
  if (strcmp(name, "sub") == 0) return a - b;
  if (strcmp(name, "div") == 0) return a / b;
  if (strcmp(name, "min") == 0) return extreme(instruction, a, b, true);
  if (strcmp(name, "max") == 0) return extreme(instruction, a, b, false);
  if (strcmp(name, "neg") == 0) return -a;
  if (strcmp(name, "abs") == 0) return fabs(a);
  if (strcmp(name, "copysign") == 0) return copysign(b, a);
  if (strcmp(name, "rcp") == 0) return 1 / a;
  if (strcmp(name, "sqrt") == 0) return sqrt(a);
  if (strcmp(name, "rsqrt") == 0) return 1 / sqrt(a);
  if (strcmp(name, "ex2") == 0) return exp2(a);
  if (strcmp(name, "lg2") == 0) return log2(a);
  return NAN;
}

static double source(const Thread *thread, const Instruction *instruction, int operand, int half) {
  return flushed(instruction,
                 ptx_real(instruction->types[0], ptx_get(thread, &instruction->operands[operand]) >> 16 * half));
}

static void calculate(Thread *thread, const Instruction *instruction) {
  uint64_t bits = 0;
  set_rounding(instruction, true);
  for (int half = 0; half <= instruction->types[0].is_pair; half++) {
    double value = evaluate(instruction, source(thread, instruction, 1, half), source(thread, instruction, 2, half),
                            source(thread, instruction, 3, half));
    bits |= result_bits(instruction, value) << 16 * half;
  }
  set_rounding(instruction, false);
  ptx_set(thread, &instruction->operands[0], bits);
}

static bool compare(const Instruction *instruction, double a, double b) {
  bool if_less = HAS(instruction, ltu) || HAS(instruction, leu) || HAS(instruction, neu);
  bool if_equal = HAS(instruction, equ) || HAS(instruction, leu) || HAS(instruction, geu);
  bool if_greater = HAS(instruction, gtu) || HAS(instruction, geu) || HAS(instruction, neu);
  if (isunordered(a, b)) return if_less || if_equal || if_greater || HAS(instruction, nan);
  if (HAS(instruction, num)) return true;
  if (a == b) return if_equal || HAS(instruction, eq) || HAS(instruction, le) || HAS(instruction, ge);
  if (HAS(instruction, ne)) return true;
  return a < b ? if_less || HAS(instruction, lt) || HAS(instruction, le)
               : if_greater || HAS(instruction, gt) || HAS(instruction, ge);
}

bool ptx_try_float(Thread *thread, const Instruction *instruction) {
  if (!is_float(instruction->types[0]) || strcmp(instruction->opcode->name, "selp") == 0) return false;
  if (strcmp(instruction->opcode->name, "setp") == 0)
    ptx_set(thread, &instruction->operands[0],
            compare(instruction, source(thread, instruction, 1, 0), source(thread, instruction, 2, 0)));
  else
    calculate(thread, instruction);
  return true;
}

static uint64_t saturated(Type type, double value) {
  double limit = ldexp(1, type.bits - (type.kind == 's'));
  uint64_t largest = UINT64_MAX >> (64 - type.bits + (type.kind == 's'));
  if (isnan(value) || (type.kind != 's' && value < 0)) return 0;
  if (value >= limit || value <= -limit) return value > 0 ? largest : ~largest;
  return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
}

static uint64_t convert_one(const Instruction *instruction, uint64_t bits) {
  Type to = instruction->types[0];
  Type from = instruction->types[1];
  if (!is_float(from)) {
    bits = ptx_extend(from, bits);
    if (!is_float(to)) return ptx_extend(to, bits);
    long double exact = from.kind == 's' ? (long double)(int64_t)bits : (long double)bits;
    return result_bits(instruction, to.bits == 32 ? (float)exact : (double)exact);
  }
  double value = flushed(instruction, ptx_real(from, bits));
  if (HAS(instruction, rni)) value = nearbyint(value);
  if (HAS(instruction, rzi)) value = trunc(value);
  if (HAS(instruction, rmi)) value = floor(value);
  if (HAS(instruction, rpi)) value = ceil(value);
  return is_float(to) ? result_bits(instruction, value) : saturated(to, value);
}

// Of a pair, the first source becomes the upper half.
static void convert(Thread *thread, const Instruction *instruction) {
  set_rounding(instruction, true);
  uint64_t bits = convert_one(instruction, ptx_get(thread, &instruction->operands[1]));
  if (instruction->types[0].is_pair)
    bits = bits << 16 | convert_one(instruction, ptx_get(thread, &instruction->operands[2]));
  set_rounding(instruction, false);
  ptx_set(thread, &instruction->operands[0], bits);
}

const Opcode ptx_float_opcodes[] = {
    {"cvt", .execute = convert},   {"fma", .execute = calculate},  {"copysign", .execute = calculate},
    {"rcp", .execute = calculate}, {"sqrt", .execute = calculate}, {"rsqrt", .execute = calculate},
    {"ex2", .execute = calculate}, {"lg2", .execute = calculate},  {0},
};
