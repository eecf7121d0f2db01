// Instructions on floats. Each computes in f64, which is wide enough to round once more without harm.
#include <fenv.h>
#include <math.h>
#include <string.h>

#include "compiler/runtime/tests/mock_cuda/ptx.h"

#pragma STDC FENV_ACCESS ON

static bool is_float(Type type) {
  return type.kind && strchr("fBT45", type.kind);
}

const TcFloatFormat *ptx_format(Type type) {
  if (type.bits == 8) return type.kind == '4' ? &tc_f8e4m3fn : &tc_f8e5m2;
  return type.kind == 'B' ? &tc_bf16 : type.bits == 16 ? &tc_f16 : type.bits == 32 ? &tc_f32 : &tc_f64;
}

// A tf32 is an f32 whose low bits do not count.
double ptx_real(Type type, uint64_t bits) {
  if (type.kind == 'T') bits &= ~UINT64_C(0x1FFF);
  return tc_float_decode(ptx_format(type), ptx_extend((Type){'b', type.bits, false}, bits));
}

uint64_t ptx_real_bits(Type type, double value) {
  if (type.bits == 32) value = (float)value;
  if (type.bits < 32) value = tc_float_round(ptx_format(type), value, TC_ROUND_NEAREST_EVEN);
  return tc_float_encode(ptx_format(type), value);
}

static double flushed(const Instruction *instruction, double value) {
  // A conversion flushes only f32.
  bool converts = instruction->types[1].bits > 0;
  const TcFloatFormat *format = converts ? &tc_f32 : ptx_format(instruction->types[0]);
  bool is_tiny = HAS(instruction, ftz) && fabs(value) < tc_float_smallest_normal(format);
  return is_tiny ? copysign(0, value) : value;
}

static uint64_t result_bits(const Instruction *instruction, double value) {
  if (HAS(instruction, sat)) value = value > 0 ? fmin(value, 1) : 0;
  Type type = instruction->types[0];
  const TcFloatFormat *format = type.kind == 'T' ? &tc_tf32 : ptx_format(type);
  if (HAS(instruction, relu) && signbit(value) && !isnan(value)) value = 0;
  if (HAS(instruction, satfinite) && fabs(value) > format->largest) value = copysign(format->largest, value);
  if (HAS(instruction, rna)) value = tc_float_round(format, value, TC_ROUND_NEAREST_AWAY);
  if (HAS(instruction, rz) && type.bits < 32) value = tc_float_round(format, value, TC_ROUND_TOWARD_ZERO);
  return ptx_real_bits(type, flushed(instruction, ptx_real(type, ptx_real_bits(type, value))));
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

static double fused(Type type, double a, double b, double c) {
  if (type.bits == 32) return fmaf((float)a, (float)b, (float)c);
  if (type.bits == 64) return fma(a, b, c);
  // The product is exact. If the sum is not, an odd last bit keeps it off the ties of the narrow format.
  double sum = a * b + c;
  double lost = fabs(a * b) > fabs(c) ? c - (sum - a * b) : a * b - (sum - c);
  bool must_move = isfinite(sum) && lost != 0 && tc_double_bits(sum) % 2 == 0;
  return must_move ? nextafter(sum, copysign(INFINITY, lost)) : sum;
}

// NaN for an instruction that it does not know.
static double evaluate(const Instruction *instruction, double a, double b, double c) {
  const char *name = instruction->opcode->name;
  if (strcmp(name, "fma") == 0 || strcmp(name, "mad") == 0) return fused(instruction->types[0], a, b, c);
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
  if (strcmp(name, "sin") == 0) return sin(a);
  if (strcmp(name, "cos") == 0) return cos(a);
  if (strcmp(name, "tanh") == 0) return tanh(a);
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
  const char *name = instruction->opcode->name;
  bool only_moves = strcmp(name, "selp") == 0 || strcmp(name, "atom") == 0 || strcmp(name, "red") == 0;
  if (!is_float(instruction->types[0]) || only_moves) return false;
  if (strcmp(name, "setp") == 0)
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
  if (is_float(to)) return result_bits(instruction, value);
  if (isnan(value) && (to.bits == 64 || from.bits == 64)) return UINT64_C(1) << (to.bits - 1);
  return saturated(to, value);
}

// Of a pair, the first source becomes the upper half.
static void convert(Thread *thread, const Instruction *instruction) {
  set_rounding(instruction, true);
  Type from = instruction->types[1];
  uint64_t first = ptx_get(thread, &instruction->operands[1]);
  uint64_t bits = convert_one(instruction, from.is_pair ? first >> from.bits : first);
  if (instruction->types[0].is_pair) {
    uint64_t lower = from.is_pair ? first : ptx_get(thread, &instruction->operands[2]);
    bits = bits << instruction->types[0].bits | convert_one(instruction, lower);
  }
  set_rounding(instruction, false);
  ptx_set(thread, &instruction->operands[0], bits);
}

// The parser knows no other test.
static void test_for_infinity(Thread *thread, const Instruction *instruction) {
  ptx_set(thread, &instruction->operands[0], isinf(source(thread, instruction, 1, 0)) != 0);
}

const Opcode ptx_float_opcodes[] = {
    {"testp", .execute = test_for_infinity},
    {"cvt", .execute = convert},
    {"fma", .execute = calculate},
    {"copysign", .execute = calculate},
    {"rcp", .execute = calculate},
    {"sqrt", .execute = calculate},
    {"rsqrt", .execute = calculate},
    {"ex2", .execute = calculate},
    {"lg2", .execute = calculate},
    {"sin", .execute = calculate},
    {"cos", .execute = calculate},
    {"tanh", .execute = calculate},
    {0},
};
