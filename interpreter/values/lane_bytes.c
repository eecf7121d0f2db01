// Between lanes and the bytes of memory. The loops for common types are property-tested against the plain conversion.
#include <math.h>

#include "interpreter/machine.h"
#include "interpreter/values/lanewise.h"

TcLane tc_lane_from_bits(TcScalarType type, uint64_t bits) {
  if (type.format) return (TcLane){.real = tc_float_decode(type.format, bits)};
  return (TcLane){.integer = tc_int_canonical(type.width, bits)};
}

uint64_t tc_lane_to_bits(TcScalarType type, TcLane lane) {
  return type.format ? tc_float_encode(type.format, lane.real) : tc_unsigned(type, lane.integer);
}

// The fast loops give false if they met a NaN, whose payload only the plain conversion keeps.

static inline bool load_f32(const uint8_t *bytes, TcLane *lanes, int64_t count) {
  int has_nan = 0;
  for (int64_t i = 0; i < count; i++) {
    float value;
    memcpy(&value, bytes + i * 4, sizeof value);
    has_nan |= isnan(value);
    lanes[i].real = value;
  }
  return !has_nan;
}

static inline bool store_f32(const TcLane *lanes, uint8_t *bytes, int64_t count) {
  int has_nan = 0;
  for (int64_t i = 0; i < count; i++) {
    float value = (float)lanes[i].real;
    has_nan |= isnan(value);
    memcpy(bytes + i * 4, &value, sizeof value);
  }
  return !has_nan;
}

// Shifted into place, a narrow float's bits are a double that is off by a power of two.
static inline bool load_16_bits(const TcFloatFormat *format, const uint8_t *bytes, TcLane *lanes, int64_t count) {
  int shift = 52 - format->fraction_bits;
  double scale = tc_double_from_bits((uint64_t)(2046 - format->bias) << 52);
  double largest = format->largest;
  int is_special = 0;
  for (int64_t i = 0; i < count; i++) {
    uint16_t bits;
    memcpy(&bits, bytes + i * 2, sizeof bits);
    double value = tc_double_from_bits((uint64_t)(bits & 0x7FFF) << shift | (uint64_t)(bits & 0x8000) << 48) * scale;
    is_special |= fabs(value) > largest;
    lanes[i].real = value;
  }
  return !is_special;
}

static inline bool store_16_bits(const TcFloatFormat *format, const TcLane *lanes, uint8_t *bytes, int64_t count) {
  int shift = 52 - format->fraction_bits;
  double scale = tc_double_from_bits((uint64_t)format->bias << 52);
  int is_special = 0;
  for (int64_t i = 0; i < count; i++) {
    is_special |= !isfinite(lanes[i].real);
    uint64_t wide = tc_double_bits(lanes[i].real * scale);
    uint16_t bits = (uint16_t)((wide >> shift & 0x7FFF) | (wide >> 48 & 0x8000));
    memcpy(bytes + i * 2, &bits, sizeof bits);
  }
  return !is_special;
}

static inline void load_i32(const uint8_t *bytes, TcLane *lanes, int64_t count) {
  for (int64_t i = 0; i < count; i++) {
    int32_t value;
    memcpy(&value, bytes + i * 4, sizeof value);
    lanes[i].integer = value;
  }
}

TC_VECTORISED static bool load_quickly(TcScalarType type, const uint8_t *bytes, TcLane *lanes, int64_t count) {
  if (type.format == &tc_f32) return load_f32(bytes, lanes, count);
  if (type.format == &tc_f16 || type.format == &tc_bf16) return load_16_bits(type.format, bytes, lanes, count);
  if (type.width == 32) load_i32(bytes, lanes, count);
  if (type.width == 64) memcpy(lanes, bytes, (size_t)count * sizeof *lanes);
  return type.width == 32 || type.width == 64;
}

TC_VECTORISED static bool store_quickly(TcScalarType type, const TcLane *lanes, uint8_t *bytes, int64_t count) {
  if (type.format == &tc_f32) return store_f32(lanes, bytes, count);
  if (type.format == &tc_f16 || type.format == &tc_bf16) return store_16_bits(type.format, lanes, bytes, count);
  for (int64_t i = 0; type.width == 32 && i < count; i++) memcpy(bytes + i * 4, &lanes[i].bits, 4);
  if (type.width == 64) memcpy(bytes, lanes, (size_t)count * sizeof *lanes);
  return type.width == 32 || type.width == 64;
}

void tc_bytes_to_lanes(TcScalarType type, const uint8_t *bytes, TcLane *lanes, int64_t count) {
  if (count == 1 && type.format == &tc_f32 && load_f32(bytes, lanes, 1)) return;
  if (load_quickly(type, bytes, lanes, count)) return;
  size_t size = (size_t)tc_scalar_size(type);
  for (int64_t i = 0; i < count; i++) {
    uint64_t bits = 0;
    for (size_t byte = 0; byte < size; byte++) bits |= (uint64_t)bytes[(size_t)i * size + byte] << 8 * byte;
    lanes[i] = tc_lane_from_bits(type, bits);
  }
}

void tc_lanes_to_bytes(TcScalarType type, const TcLane *lanes, uint8_t *bytes, int64_t count) {
  if (count == 1 && type.format == &tc_f32 && store_f32(lanes, bytes, 1)) return;
  if (store_quickly(type, lanes, bytes, count)) return;
  size_t size = (size_t)tc_scalar_size(type);
  for (int64_t i = 0; i < count; i++) {
    uint64_t bits = tc_lane_to_bits(type, lanes[i]);
    for (size_t byte = 0; byte < size; byte++) bytes[(size_t)i * size + byte] = (uint8_t)(bits >> 8 * byte);
  }
}
