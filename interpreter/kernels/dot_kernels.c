#include "interpreter/kernels/dot_kernels.h"

#include <math.h>

#include "interpreter/values/lanewise.h"

TC_VECTORISED static void add_scaled_row(TcLane *sum, uint64_t factor, const TcLane *row, int64_t count) {
  for (int64_t i = 0; i < count; i++) sum[i].bits += factor * row[i].bits;
}

void tc_dot_integers(int width, TcDotSizes sizes, const TcLane *a, const TcLane *b, TcLane *sum) {
  for (int64_t row = 0; row < sizes.rows; row++, sum += sizes.columns) {
    for (int64_t k = 0; k < sizes.depth; k++)
      add_scaled_row(sum, a[row * sizes.depth + k].bits, b + k * sizes.columns, sizes.columns);
    for (int64_t i = 0; i < sizes.columns; i++) sum[i].integer = tc_int_canonical(width, sum[i].bits);
  }
}

void tc_dot_floats(const TcFloatFormat *format, TcDotSizes sizes, const TcLane *a, const TcLane *b, TcLane *sum) {
  for (int64_t row = 0; row < sizes.rows; row++, sum += sizes.columns) {
    for (int64_t k = 0; k < sizes.depth; k++) {
      double factor = a[row * sizes.depth + k].real;
      for (int64_t i = 0; i < sizes.columns; i++)
        sum[i].real = tc_fused_multiply_add(format, factor, b[k * sizes.columns + i].real, sum[i].real);
      tc_round_lanes(format, sum, sizes.columns);
    }
  }
}

// The sums of one part of a tile stay in registers all along the depth.
enum { TILE_ROWS = 8, TILE_COLUMNS = 32 };

static int64_t round_up(int64_t size, int64_t multiple) {
  return (size + multiple - 1) / multiple * multiple;
}

static TcDotSizes padded(TcDotSizes sizes) {
  return (TcDotSizes){round_up(sizes.rows, TILE_ROWS), round_up(sizes.columns, TILE_COLUMNS), sizes.depth};
}

int64_t tc_dot_scratch_count(TcDotSizes sizes) {
  TcDotSizes room = padded(sizes);
  return (room.rows + room.columns) * room.depth + room.rows * room.columns;
}

// Fills `room` floats, with zeros beyond the matrix.
TC_VECTORISED static void pack(float *to, int64_t room, int64_t pitch, const TcLane *from, int64_t rows,
                               int64_t columns) {
  if (room > rows * columns) memset(to, 0, (size_t)room * sizeof *to);
  if (pitch == columns) {
    columns *= rows;
    rows = 1;
  }
  for (int64_t row = 0; row < rows; row++) {
    for (int64_t i = 0; i < columns; i++) to[row * pitch + i] = (float)from[row * columns + i].real;
  }
}

TC_VECTORISED static void unpack(TcLane *to, int64_t rows, int64_t columns, const float *from, int64_t pitch) {
  for (int64_t row = 0; row < rows; row++) {
    for (int64_t i = 0; i < columns; i++) {
      float value = from[row * pitch + i];
      to[row * columns + i].real = isnan(value) ? NAN : value;
    }
  }
}

typedef void AddTile(const float *a, const float *b, float *sum, int64_t pitch, int64_t depth);

// Defines one that works in parts of `height` rows of two vectors of `width` floats. A fused multiply-add is correctly
// rounded whether the processor or the C library does it. Subtracting 0 spreads a number, and keeps -0.
#define DEFINE_ADD_TILE(name, features, height, width)                                                                 \
  features static void name(const float *a, const float *b, float *sum, int64_t pitch, int64_t depth) {                \
    typedef float Vector __attribute__((vector_size((width) * sizeof(float)), aligned(sizeof(float))));                \
    for (int top = 0; top < TILE_ROWS; top += (height)) {                                                              \
      for (int left = 0; left < TILE_COLUMNS; left += 2 * (width)) {                                                   \
        Vector sums[height][2];                                                                                        \
        for (int row = 0; row < (height); row++)                                                                       \
          memcpy(sums[row], sum + (top + row) * pitch + left, sizeof sums[row]);                                       \
        for (int64_t k = 0; k < depth; k++) {                                                                          \
          const Vector *right = (const Vector *)(b + k * pitch + left);                                                \
          _Pragma("unroll") for (int row = 0; row < (height); row++) {                                                 \
            Vector factor = a[(top + row) * depth + k] - (Vector){0};                                                  \
            sums[row][0] = __builtin_elementwise_fma(factor, right[0], sums[row][0]);                                  \
            sums[row][1] = __builtin_elementwise_fma(factor, right[1], sums[row][1]);                                  \
          }                                                                                                            \
        }                                                                                                              \
        for (int row = 0; row < (height); row++)                                                                       \
          memcpy(sum + (top + row) * pitch + left, sums[row], sizeof sums[row]);                                       \
      }                                                                                                                \
    }                                                                                                                  \
  }

DEFINE_ADD_TILE(add_tile_anywhere, , 4, 4)
#if defined(__x86_64__)
DEFINE_ADD_TILE(add_tile_with_fma, __attribute__((target("fma"))), 4, 8)
DEFINE_ADD_TILE(add_tile_with_avx512, __attribute__((target("avx512f"), min_vector_width(512))), 8, 16)
#endif

static AddTile *choose_add_tile(void) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f")) return add_tile_with_avx512;
  if (__builtin_cpu_supports("fma")) return add_tile_with_fma;
#endif
  return add_tile_anywhere;
}

void tc_dot_f32(TcDotSizes sizes, const TcLane *a, const TcLane *b, TcLane *sum, float *scratch) {
  TcDotSizes room = padded(sizes);
  float *left = scratch;
  float *right = left + room.rows * room.depth;
  float *total = right + room.depth * room.columns;
  pack(left, room.rows * room.depth, room.depth, a, sizes.rows, sizes.depth);
  pack(right, room.depth * room.columns, room.columns, b, sizes.depth, sizes.columns);
  pack(total, room.rows * room.columns, room.columns, sum, sizes.rows, sizes.columns);
  AddTile *add_tile = choose_add_tile();
  for (int64_t column = 0; column < room.columns; column += TILE_COLUMNS) {
    for (int64_t row = 0; row < room.rows; row += TILE_ROWS)
      add_tile(left + row * room.depth, right + column, total + row * room.columns + column, room.columns, room.depth);
  }
  unpack(sum, sizes.rows, sizes.columns, total, room.columns);
}
