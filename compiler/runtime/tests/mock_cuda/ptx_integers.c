// Instructions on integers, bits and predicates.
#include <string.h>

#include "compiler/runtime/tests/mock_cuda/ptx.h"

typedef unsigned __int128 Wide;

// The sources, extended as the instruction's type says.
typedef struct Sources {
  Thread *thread;
  const Instruction *instruction;
  int bits;
  bool is_signed;
  uint64_t a;
  uint64_t b;
  uint64_t c;
} Sources;

static uint64_t raw(Sources in, int operand) {
  return ptx_get(in.thread, &in.instruction->operands[operand]);
}

static Sources sources_of(Thread *thread, const Instruction *instruction) {
  Type type = instruction->types[0];
  Sources in = {thread, instruction, type.bits, .is_signed = type.kind == 's'};
  in.a = ptx_extend(type, raw(in, 1));
  in.b = ptx_extend(type, raw(in, 2));
  in.c = ptx_extend(type, raw(in, 3));
  return in;
}

static uint64_t unsigned_bits(Sources in, uint64_t value) {
  return ptx_extend((Type){'u', in.bits, false}, value);
}

static bool is_less(Sources in, uint64_t a, uint64_t b) {
  return in.is_signed ? (int64_t)a < (int64_t)b : a < b;
}

static uint64_t sum(Sources in, uint64_t a, uint64_t b, bool carry) {
  Wide total = (Wide)unsigned_bits(in, a) + unsigned_bits(in, b) + carry;
  if (HAS(in.instruction, cc)) in.thread->carry = total >> in.bits;
  return (uint64_t)total;
}

static uint64_t difference(Sources in, bool borrow) {
  if (HAS(in.instruction, cc)) in.thread->carry = unsigned_bits(in, in.a) < (Wide)unsigned_bits(in, in.b) + borrow;
  return in.a - in.b - borrow;
}

static uint64_t product(Sources in) {
  Wide whole = in.is_signed ? (Wide)((__int128)(int64_t)in.a * (int64_t)in.b) : (Wide)in.a * in.b;
  return (uint64_t)(HAS(in.instruction, hi) ? whole >> in.bits : whole);
}

static uint64_t multiply_add(Sources in, bool carry) {
  return HAS(in.instruction, wide) ? product(in) + raw(in, 3) : sum(in, product(in), in.c, carry);
}

static uint64_t quotient(Sources in) {
  if (in.b == 0) return UINT64_MAX;
  return in.is_signed ? (uint64_t)((__int128)(int64_t)in.a / (int64_t)in.b) : in.a / in.b;
}

static uint64_t shift_right(Sources in) {
  uint32_t amount = (uint32_t)raw(in, 2);
  if (in.is_signed) return (uint64_t)((int64_t)in.a >> (amount < 64 ? amount : 63));
  return amount < 64 ? in.a >> amount : 0;
}

static uint64_t funnel(Sources in) {
  uint64_t amount = HAS(in.instruction, wrap) ? in.c & 31 : in.c < 32 ? in.c : 32;
  uint64_t both = in.b << 32 | in.a;
  return HAS(in.instruction, l) ? both << amount >> 32 : both >> amount;
}

static uint64_t extract_field(Sources in) {
  uint64_t start = in.b & 0xFF;
  int length = (int)(in.c & 0xFF);
  if (length == 0 || (start >= 64 && !in.is_signed)) return 0;
  if (start >= 64) start = 63;
  uint64_t moved = in.is_signed ? (uint64_t)((int64_t)in.a >> start) : in.a >> start;
  return ptx_extend((Type){in.is_signed ? 's' : 'u', length < 64 ? length : 64, false}, moved);
}

static uint64_t insert_field(Sources in) {
  uint64_t start = in.c & 0xFF;
  uint64_t length = raw(in, 4) & 0xFF;
  if (start >= 64) return in.b;
  uint64_t mask = (length < 64 ? (UINT64_C(1) << length) - 1 : UINT64_MAX) << start;
  return (in.b & ~mask) | (in.a << start & mask);
}

static uint64_t permute(Sources in) {
  uint64_t result = 0;
  for (int i = 0; i < 4; i++) {
    uint64_t selector = in.c >> 4 * i;
    uint64_t byte = (in.b << 32 | in.a) >> (selector & 7) * 8 & 0xFF;
    result |= (selector & 8 ? (byte >> 7) * 0xFF : byte) << 8 * i;
  }
  return result;
}

static uint64_t look_up_bits(Sources in) {
  uint64_t result = 0;
  for (int bit = 0; bit < 32; bit++) {
    uint64_t row = (in.a >> bit & 1) << 2 | (in.b >> bit & 1) << 1 | (in.c >> bit & 1);
    result |= (raw(in, 4) >> row & 1) << bit;
  }
  return result;
}

static uint64_t compare(Sources in) {
  const Instruction *instruction = in.instruction;
  bool if_at_most = HAS(instruction, le) || HAS(instruction, ls);
  bool if_at_least = HAS(instruction, ge) || HAS(instruction, hs);
  if (in.a == in.b) return HAS(instruction, eq) || if_at_most || if_at_least;
  if (HAS(instruction, ne)) return true;
  return is_less(in, in.a, in.b) ? HAS(instruction, lt) || HAS(instruction, lo) || if_at_most
                                 : HAS(instruction, gt) || HAS(instruction, hi) || if_at_least;
}

static uint64_t updated(Sources in, uint64_t old) {
  const Instruction *instruction = in.instruction;
  if (HAS(instruction, cas)) return old == in.b ? in.c : old;
  if (HAS(instruction, exch)) return in.b;
  if (HAS(instruction, and)) return old & in.b;
  if (HAS(instruction, or)) return old | in.b;
  if (HAS(instruction, xor)) return old ^ in.b;
  Type type = instruction->types[0];
  if (HAS(instruction, add) && strchr("fB", type.kind))
    return ptx_real_bits(type, ptx_real(type, old) + ptx_real(type, in.b));
  if (HAS(instruction, add)) return old + in.b;
  return is_less(in, old, in.b) == HAS(instruction, min) ? old : in.b;
}

static uint64_t atomic(Sources in) {
  size_t size = (size_t)in.bits / 8;
  void *place = ptx_access(in.thread, in.instruction, raw(in, 1), size);
  uint64_t old = 0;
  memcpy(&old, place, size);
  memcpy(place, &(uint64_t){updated(in, ptx_extend(in.instruction->types[0], old))}, size);
  return old;
}

// Bits above the result's width do not matter, since whatever reads a register cuts them off.
#define INSTRUCTIONS(X)                                                                                                \
  X(add, sum(in, in.a, in.b, false))                                                                                   \
  X(addc, sum(in, in.a, in.b, thread->carry))                                                                          \
  X(sub, difference(in, false))                                                                                        \
  X(subc, difference(in, thread->carry))                                                                               \
  X(mul, product(in))                                                                                                  \
  X(mad, multiply_add(in, false))                                                                                      \
  X(madc, multiply_add(in, thread->carry))                                                                             \
  X(div, quotient(in))                                                                                                 \
  X(rem, in.a - quotient(in) * in.b)                                                                                   \
  X(neg, 0 - in.a)                                                                                                     \
  X(abs, is_less(in, in.a, 0) ? 0 - in.a : in.a)                                                                       \
  X(min, is_less(in, in.a, in.b) ? in.a : in.b)                                                                        \
  X(max, is_less(in, in.a, in.b) ? in.b : in.a)                                                                        \
  X(and, in.a & in.b)                                                                                                  \
  X(or, in.a | in.b)                                                                                                   \
  X(xor, in.a ^ in.b)                                                                                                  \
  X(not, ~in.a)                                                                                                        \
  X(shl, (uint32_t)raw(in, 2) < 64 ? in.a << (uint32_t)raw(in, 2) : 0)                                                 \
  X(shr, shift_right(in))                                                                                              \
  X(shf, funnel(in))                                                                                                   \
  X(bfe, extract_field(in))                                                                                            \
  X(bfi, insert_field(in))                                                                                             \
  X(prmt, permute(in))                                                                                                 \
  X(lop3, look_up_bits(in))                                                                                            \
  X(sad, in.c + (is_less(in, in.a, in.b) ? in.b - in.a : in.a - in.b))                                                 \
  X(popc, (uint64_t)__builtin_popcountll(in.a))                                                                        \
  X(clz, (uint64_t)(in.a ? __builtin_clzll(in.a) - (64 - in.bits) : in.bits))                                          \
  X(brev, __builtin_bitreverse64(in.a) >> (64 - in.bits))                                                              \
  X(selp, in.c & 1 ? in.a : in.b)                                                                                      \
  X(setp, compare(in))                                                                                                 \
  X(red, atomic(in))                                                                                                   \
  X(atom, atomic(in))

#define DEFINE(name, value)                                                                                            \
  static void run_##name(Thread *thread, const Instruction *instruction) {                                             \
    if (ptx_try_float(thread, instruction)) return;                                                                    \
    Sources in = sources_of(thread, instruction);                                                                      \
    ptx_set(thread, &instruction->operands[0], value);                                                                 \
  }
INSTRUCTIONS(DEFINE)

#define ROW(name, value) {#name, .execute = run_##name},
const Opcode ptx_integer_opcodes[] = {INSTRUCTIONS(ROW){0}};
