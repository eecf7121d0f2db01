// The integer functions of libdevice and PTX. Where signs matter, a name that starts with `u` is the unsigned one.
#include "interpreter/ops/device/device_ops.h"

#define INTEGER(name, operand_count, expression)                                                                       \
  TC_DEVICE_OP(name, operand_count, bits, (uint64_t)(expression), .rule = TC_RULE_INTEGER)
#define SIGNED(i) ((__int128)in[i].integer)
#define UNSIGNED(i) ((unsigned __int128)tc_unsigned(types->operand, in[i].integer))
#define WIDTH (types->operand.width)

static uint64_t low_bits(uint64_t value, uint64_t count) {
  return count < 64 ? value & ((UINT64_C(1) << count) - 1) : value;
}

// The amount is a u32, and counts as the width if it is more.
static unsigned clamped_shift(TcLane amount, int width) {
  uint32_t shift = (uint32_t)amount.bits;
  return shift < (unsigned)width ? shift : (unsigned)width;
}

static uint64_t funnel(const TcLane *in) {
  return in[1].bits << 32 | (uint32_t)in[0].bits;
}

// Each nibble of the selector picks one of eight bytes. Its top bit asks for that byte's sign instead.
static uint32_t permute_bytes(const TcLane *in, uint64_t selector) {
  uint32_t result = 0;
  for (int i = 0; i < 4; i++, selector >>= 4) {
    uint32_t byte = funnel(in) >> (selector & 7) * 8 & 0xFF;
    if (selector & 8) byte = byte & 0x80 ? 0xFF : 0;
    result |= byte << i * 8;
  }
  return result;
}

static uint64_t look_up(const TcLane *in) {
  uint64_t result = 0;
  for (int row = 0; row < 8; row++) {
    uint64_t matches = UINT64_MAX;
    for (int i = 0; i < 3; i++) matches &= row >> (2 - i) & 1 ? in[i].bits : ~in[i].bits;
    if (in[3].bits >> row & 1) result |= matches;
  }
  return result;
}

// `value` has been extended beyond its width, with zeros or its sign.
static uint64_t extract_field(__int128 value, const TcLane *in, int width, bool is_signed) {
  uint64_t position = in[1].bits & 0xFF;
  uint64_t length = in[2].bits & 0xFF;
  if (length == 0) return 0;
  uint64_t field = low_bits((uint64_t)(value >> (position < (uint64_t)width ? position : (uint64_t)width)), length);
  bool is_negative = is_signed && length < 64 && field >> (length - 1);
  return is_negative ? field | UINT64_MAX << length : field;
}

static uint64_t insert_field(const TcLane *in) {
  uint64_t position = in[2].bits & 0xFF;
  if (position >= 64) return in[1].bits;
  uint64_t mask = low_bits(UINT64_MAX, in[3].bits & 0xFF) << position;
  return (in[1].bits & ~mask) | (in[0].bits << position & mask);
}

// The place of the highest bit that is set; -1 if there is none.
static int highest_bit(uint64_t value) {
  return value == 0 ? -1 : 63 - __builtin_clzll(value);
}

INTEGER(inc, 2, UNSIGNED(0) >= UNSIGNED(1) ? 0 : UNSIGNED(0) + 1);
INTEGER(dec, 2, UNSIGNED(0) == 0 || UNSIGNED(0) > UNSIGNED(1) ? UNSIGNED(1) : UNSIGNED(0) - 1);
INTEGER(div, 2, in[1].bits ? SIGNED(0) / SIGNED(1) : 0);
INTEGER(rem, 2, in[1].bits ? SIGNED(0) % SIGNED(1) : 0);
INTEGER(udiv, 2, in[1].bits ? UNSIGNED(0) / UNSIGNED(1) : 0);
INTEGER(urem, 2, in[1].bits ? UNSIGNED(0) % UNSIGNED(1) : 0);
INTEGER(bfind, 1, highest_bit(in[0].integer < 0 ? ~in[0].bits : in[0].bits));
INTEGER(ubfind, 1, highest_bit((uint64_t)UNSIGNED(0)));
INTEGER(brev, 1, __builtin_bitreverse64(in[0].bits) >> (64 - WIDTH));
INTEGER(ffs, 1, __builtin_ffsll(in[0].integer));
INTEGER(mulhi, 2, SIGNED(0) * SIGNED(1) >> WIDTH);
INTEGER(mul24, 2, tc_int_canonical(24, in[0].bits) * tc_int_canonical(24, in[1].bits));
INTEGER(umul24, 2, low_bits(in[0].bits, 24) * low_bits(in[1].bits, 24));
INTEGER(hadd, 2, (SIGNED(0) + SIGNED(1)) >> 1);
INTEGER(uhadd, 2, (UNSIGNED(0) + UNSIGNED(1)) >> 1);
INTEGER(rhadd, 2, (SIGNED(0) + SIGNED(1) + 1) >> 1);
INTEGER(urhadd, 2, (UNSIGNED(0) + UNSIGNED(1) + 1) >> 1);
INTEGER(sad, 3, (SIGNED(0) > SIGNED(1) ? SIGNED(0) - SIGNED(1) : SIGNED(1) - SIGNED(0)) + SIGNED(2));
INTEGER(usad, 3, (UNSIGNED(0) > UNSIGNED(1) ? UNSIGNED(0) - UNSIGNED(1) : UNSIGNED(1) - UNSIGNED(0)) + UNSIGNED(2));
INTEGER(shl, 2, UNSIGNED(0) << clamped_shift(in[1], WIDTH));
INTEGER(shr, 2, SIGNED(0) >> clamped_shift(in[1], WIDTH));
INTEGER(ushr, 2, UNSIGNED(0) >> clamped_shift(in[1], WIDTH));
INTEGER(funnel_left, 3, funnel(in) << clamped_shift(in[2], 32) >> 32);
INTEGER(funnel_right, 3, funnel(in) >> clamped_shift(in[2], 32));
INTEGER(prmt, 3, permute_bytes(in, in[2].bits));
INTEGER(byte_perm, 3, permute_bytes(in, in[2].bits & 0x7777));
INTEGER(lop3, 4, look_up(in));
INTEGER(bfe, 3, extract_field(SIGNED(0), in, WIDTH, true));
INTEGER(ubfe, 3, extract_field((__int128)UNSIGNED(0), in, WIDTH, false));
INTEGER(bfi, 4, insert_field(in));

const TcDeviceOp tc_device_integer_ops[] = {
    {"inc", &inc_op},
    {"dec", &dec_op},
    {"div", &div_op},
    {"rem", &rem_op},
    {"udiv", &udiv_op},
    {"urem", &urem_op},
    {"bfind", &bfind_op},
    {"ubfind", &ubfind_op},
    {"brev", &brev_op},
    {"ffs", &ffs_op},
    {"mulhi", &mulhi_op},
    {"mul24", &mul24_op},
    {"umul24", &umul24_op},
    {"hadd", &hadd_op},
    {"uhadd", &uhadd_op},
    {"rhadd", &rhadd_op},
    {"urhadd", &urhadd_op},
    {"sad", &sad_op},
    {"usad", &usad_op},
    {"shl", &shl_op},
    {"shr", &shr_op},
    {"ushr", &ushr_op},
    {"shf.l", &funnel_left_op},
    {"shf.r", &funnel_right_op},
    {"prmt", &prmt_op},
    {"byte_perm", &byte_perm_op},
    {"lop3", &lop3_op},
    {"bfe", &bfe_op},
    {"ubfe", &ubfe_op},
    {"bfi", &bfi_op},
    {NULL, NULL},
};
