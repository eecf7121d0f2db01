#include "interpreter/kernels/dot_kernels.h"

#include <math.h>

#include "interpreter/values/lanewise.h"
#include "interpreter/values/planes.h"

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

static int64_t padded_rows(TcDotSizes sizes) {
  return (sizes.rows + TILE_ROWS - 1) / TILE_ROWS * TILE_ROWS;
}

int64_t tc_dot_scratch_count(TcDotSizes sizes) {
  return (padded_rows(sizes) + TILE_COLUMNS) * sizes.depth;
}

// Fills `room` floats, with zeros beyond the lanes.
TC_VECTORISED static void pack_rows(float *restrict to, int64_t room, const TcLane *restrict from, int64_t count) {
  for (int64_t i = 0; i < count; i++) to[i] = (float)from[i].real;
  for (int64_t i = count; i < room; i++) to[i] = 0;
}

// Likewise, with zeros beyond `width` columns.
TC_VECTORISED static void pack_panel(float *restrict to, const TcLane *restrict from, TcDotSizes sizes, int64_t width) {
  for (int64_t k = 0; k < sizes.depth; k++, to += TILE_COLUMNS, from += sizes.columns) {
    if (width == TILE_COLUMNS) {
      for (int i = 0; i < TILE_COLUMNS; i++) to[i] = (float)from[i].real;
    } else {
      for (int i = 0; i < TILE_COLUMNS; i++) to[i] = i < width ? (float)from[i].real : 0;
    }
  }
}

static inline __attribute__((always_inline)) void load_sums(void *to, const TcLane *from, int count) {
  float sums[TILE_COLUMNS];
  for (int i = 0; i < count; i++) sums[i] = (float)from[i].real;
  memcpy(to, sums, (size_t)count * sizeof *sums);
}

static inline __attribute__((always_inline)) void store_sums(TcLane *to, const void *from, int count) {
  float sums[TILE_COLUMNS];
  memcpy(sums, from, (size_t)count * sizeof *sums);
  for (int i = 0; i < count; i++) to[i].real = isnan(sums[i]) ? NAN : sums[i];
}

// The rows of `b` are TILE_COLUMNS apart, and those of `sum` are `pitch` apart.
typedef void AddTile(const float *a, const float *b, TcLane *sum, int64_t pitch, int64_t depth);

// Defines one that works in parts of `height` rows of two vectors of `width` floats. A fused multiply-add is correctly
// rounded whether the processor or the C library does it. Subtracting 0 spreads a number, and keeps -0.
#define DEFINE_ADD_TILE(name, features, height, width)                                                                 \
  features static void name(const float *a, const float *b, TcLane *sum, int64_t pitch, int64_t depth) {               \
    typedef float Vector __attribute__((vector_size((width) * sizeof(float)), aligned(sizeof(float))));                \
    for (int top = 0; top < TILE_ROWS; top += (height)) {                                                              \
      for (int left = 0; left < TILE_COLUMNS; left += 2 * (width)) {                                                   \
        Vector sums[height][2];                                                                                        \
        _Pragma("unroll") for (int row = 0; row < (height); row++)                                                     \
            load_sums(sums[row], sum + (top + row) * pitch + left, 2 * (width));                                       \
        for (int64_t k = 0; k < depth; k++) {                                                                          \
          const Vector *right = (const Vector *)(b + k * TILE_COLUMNS + left);                                         \
          _Pragma("unroll") for (int row = 0; row < (height); row++) {                                                 \
            Vector factor = a[(top + row) * depth + k] - (Vector){0};                                                  \
            sums[row][0] = __builtin_elementwise_fma(factor, right[0], sums[row][0]);                                  \
            sums[row][1] = __builtin_elementwise_fma(factor, right[1], sums[row][1]);                                  \
          }                                                                                                            \
        }                                                                                                              \
        _Pragma("unroll") for (int row = 0; row < (height); row++)                                                     \
            store_sums(sum + (top + row) * pitch + left, sums[row], 2 * (width));                                      \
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

// A tile that the edge of the sum cuts short is worked on in a whole copy.
static void add_edge_tile(const float *a, const float *b, TcLane *sum, TcDotSizes sizes, const int64_t shape[2]) {
  TcLane whole[TILE_ROWS * TILE_COLUMNS] = {0};
  const int64_t whole_strides[] = {TILE_COLUMNS, 1};
  const int64_t sum_strides[] = {sizes.columns, 1};
  tc_copy_plane(whole, whole_strides, sum, sum_strides, shape);
  choose_add_tile()(a, b, whole, TILE_COLUMNS, sizes.depth);
  tc_copy_plane(sum, sum_strides, whole, whole_strides, shape);
}

void tc_dot_f32(TcDotSizes sizes, const TcLane *a, const TcLane *b, TcLane *sum, float *scratch) {
  float *panel = scratch;
  float *rows = panel + TILE_COLUMNS * sizes.depth;
  pack_rows(rows, padded_rows(sizes) * sizes.depth, a, sizes.rows * sizes.depth);
  AddTile *add_tile = choose_add_tile();
  for (int64_t left = 0; left < sizes.columns; left += TILE_COLUMNS) {
    int64_t width = sizes.columns - left < TILE_COLUMNS ? sizes.columns - left : TILE_COLUMNS;
    pack_panel(panel, b + left, sizes, width);
    for (int64_t top = 0; top < sizes.rows; top += TILE_ROWS) {
      int64_t height = sizes.rows - top < TILE_ROWS ? sizes.rows - top : TILE_ROWS;
      TcLane *corner = sum + top * sizes.columns + left;
      if (height == TILE_ROWS && width == TILE_COLUMNS) {
        add_tile(rows + top * sizes.depth, panel, corner, sizes.columns, sizes.depth);
      } else {
        add_edge_tile(rows + top * sizes.depth, panel, corner, sizes, (int64_t[]){height, width});
      }
    }
  }
}
