// StableHLO's random numbers, from the generators of Salmon and others (SC 2011), laid out as XLA does.
#include "interpreter/ops/stablehlo/call.h"
#include "interpreter/ops/stablehlo/scalar_math.h"

typedef unsigned __int128 Block;

static Block philox(uint64_t key, Block counter) {
  enum { ROUNDS = 10 };
  uint32_t keys[] = {(uint32_t)key, (uint32_t)(key >> 32)};
  uint32_t words[4];
  memcpy(words, &counter, sizeof words);
  for (int round = 0; round < ROUNDS; round++, keys[0] += 0x9E3779B9, keys[1] += 0xBB67AE85) {
    uint64_t first = words[0] * UINT64_C(0xD2511F53);
    uint64_t second = words[2] * UINT64_C(0xCD9E8D57);
    uint32_t next[] = {(uint32_t)(second >> 32) ^ words[1] ^ keys[0], (uint32_t)second,
                       (uint32_t)(first >> 32) ^ words[3] ^ keys[1], (uint32_t)first};
    memcpy(words, next, sizeof words);
  }
  memcpy(&counter, words, sizeof words);
  return counter;
}

static uint64_t threefry(uint64_t key, uint64_t counter) {
  static const int rotations[] = {13, 15, 26, 6, 17, 29, 16, 24};
  enum { ROUNDS = 20 };
  uint32_t keys[] = {(uint32_t)key, (uint32_t)(key >> 32), (uint32_t)(key ^ key >> 32) ^ 0x1BD11BDA};
  uint32_t low = (uint32_t)counter + keys[0];
  uint32_t high = (uint32_t)(counter >> 32) + keys[1];
  for (uint32_t round = 1; round <= ROUNDS; round++) {
    int rotation = rotations[(round - 1) % 8];
    low += high;
    high = (high << rotation | high >> (32 - rotation)) ^ low;
    if (round % 4 != 0) continue;
    low += keys[round / 4 % 3];
    high += keys[(round / 4 + 1) % 3] + round / 4;
  }
  return (uint64_t)high << 32 | low;
}

// Gives how many blocks it used. Neighbours along the first even axis, or else the longest, share a block.
static int64_t fill_by_threefry(uint64_t key, uint64_t counter, int width, TcData *out) {
  int axis = 0;
  for (int i = 1; i < out->rank && out->shape[axis] % 2 != 0; i++)
    axis = out->shape[i] % 2 == 0 || out->shape[i] > out->shape[axis] ? i : axis;
  int64_t length = out->rank > 0 ? out->shape[axis] : 1;
  int64_t stride = out->rank > 0 ? tc_row_major(out->rank, out->shape).strides[axis] : 1;
  int64_t used = 0;
  for (int64_t lane = 0; lane < out->count; lane++) {
    int64_t index = lane / stride % length;
    int64_t block =
        width == 64 ? lane : (lane / stride / length * ((length + 1) / 2) + index / 2) * stride + lane % stride;
    out->lanes[lane].bits = threefry(key, counter + (uint64_t)block) >> (width == 64 ? 0 : 32 * (index % 2));
    used = block >= used ? block + 1 : used;
  }
  return used;
}

static int64_t fill_by_philox(uint64_t key, Block counter, int width, TcData *out) {
  int taken = width == 64 ? 64 : 32;
  int64_t each = 128 / taken;
  for (int64_t lane = 0; lane < out->count; lane++)
    out->lanes[lane].bits = (uint64_t)(philox(key, counter + (uint64_t)(lane / each)) >> taken * (lane % each));
  return (out->count + each - 1) / each;
}

static void leave_all_open(TcHloCall *call, TcData *data) {
  for (int64_t lane = 0; lane < data->count; lane++) tc_leave_open(call->exec, data, lane);
}

static bool random_bits(TcHloCall *call) {
  TcTensor state = call->in[0];
  TcScalarType type = call->out[1].type;
  if (state.type.width != 64 || state.type.format || state.data->count < 2 || state.data->count > 3 || type.is_complex)
    return tc_unchecked(call->exec, "has a state other than two or three words of 64 bits, which is not supported");
  TcData *out = tc_require_defined(call->exec, state.data, NULL, "state") ? tc_fresh_result(call, 1) : NULL;
  TcData *next = out ? tc_result_copy(call, 0, 0) : NULL;
  if (!next) return false;
  uint64_t key = next->lanes[0].bits;
  Block counter = (Block)next->lanes[next->count == 3 ? 2 : 0].bits << 64 | next->lanes[1].bits;
  bool is_threefry = tc_attr_has_word(tc_op_attr(call->op, "rng_algorithm"), "THREE_FRY");
  counter += (uint64_t)(is_threefry ? fill_by_threefry(key, (uint64_t)counter, type.width, out)
                                    : fill_by_philox(key, counter, type.width, out));
  next->lanes[1].bits = (uint64_t)counter;
  if (next->count == 3) next->lanes[2].bits = (uint64_t)(counter >> 64);
  for (int64_t i = 0; i < out->count; i++)
    out->lanes[i] = tc_lane_from_bits(type, tc_unsigned(type, out->lanes[i].integer));
  leave_all_open(call, out);
  leave_all_open(call, next);
  return true;
}

static double fraction(uint64_t bits) {
  return (double)(bits >> 11) * 0x1p-53;
}

static TcLane draw(const TcHloCall *call, bool is_normal, Block bits) {
  TcScalarType type = call->in[0].type;
  TcLane a = call->in[0].data->lanes[0];
  TcLane b = call->in[1].data->lanes[0];
  if (!type.format)
    return tc_lane_from_bits(
        type, tc_unsigned(type, (int64_t)(a.bits + (uint64_t)bits % tc_unsigned(type, (int64_t)(b.bits - a.bits)))));
  double unit = fraction((uint64_t)bits);
  double value = is_normal ? a.real + b.real * sqrt(-2 * SLEEF(log, u10)(1 - unit)) *
                                          SLEEF(cospi, u05)(2 * fraction((uint64_t)(bits >> 64)))
                           : a.real + unit * (b.real - a.real);
  value = tc_float_round(type.format, value, TC_ROUND_NEAREST_EVEN);
  return (TcLane){.real = is_normal || value < b.real ? value : a.real};
}

static bool random_numbers(TcHloCall *call) {
  static const char key = 0;
  TcScope *scope = call->scope;
  bool is_normal = tc_attr_has_word(tc_op_attr(call->op, "rng_distribution"), "NORMAL");
  TcTensor least = is_normal ? tc_number(scope, call->in[0].type, 0) : call->in[0];
  TcTensor is_valid = tc_compared(scope, is_normal ? TC_HLO_LE : TC_HLO_LT, least, call->in[1]);
  TcData *out = tc_fresh_result(call, 0);
  if (!out || !tc_require_defined(call->exec, is_valid.data, NULL, "range")) return false;
  if (!is_valid.data->lanes[0].integer)
    return tc_undefined(call->exec, TC_FINDING_PROMISE, -1, "has no numbers to draw from");
  uint64_t *drawn = tc_program_state(call->exec, &key, sizeof *drawn);
  for (int64_t i = 0; i < out->count; i++) out->lanes[i] = draw(call, is_normal, philox(0, (*drawn)++));
  leave_all_open(call, out);
  return true;
}

static const TcOpMeaning ops[] = {
    {TC_OP_STABLEHLO_RNG_BIT_GENERATOR, TC_HLO(random_bits, TC_SEES_STORAGE)},
    {TC_OP_STABLEHLO_RNG, TC_HLO(random_numbers, TC_SEES_FLOATS)},
};

const TcOpTable tc_ops_stablehlo_random = {ops, TC_COUNT(ops)};
