#include "interpreter/kernels/matrix_product.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

// The sums of one tile stay in registers all along the depth. A block of columns stays in the second cache.
enum { TILE_ROWS = 8, TILE_COLUMNS = 32, BLOCK_FLOATS = 1 << 17, CACHE_LINE = 64 };

typedef float Unaligned __attribute__((aligned(1)));

typedef struct Tile {
  const Unaligned *rows[TILE_ROWS];
  const float *panel; // For each k, TILE_COLUMNS factors.
  int64_t depth;
  float sums[TILE_ROWS][TILE_COLUMNS];
} Tile;

// Defines a function that adds to a tile, in parts of `height` rows of two vectors of `width` floats.
#define DEFINE_ADD_TILE(name, features, height, width)                                                                 \
  features static void name(Tile *tile) {                                                                              \
    typedef float Vector __attribute__((vector_size((width) * sizeof(float)), aligned(sizeof(float))));                \
    for (int top = 0; top < TILE_ROWS; top += (height)) {                                                              \
      for (int left = 0; left < TILE_COLUMNS; left += 2 * (width)) {                                                   \
        Vector sums[height][2];                                                                                        \
        for (int row = 0; row < (height); row++) memcpy(sums[row], &tile->sums[top + row][left], sizeof sums[row]);    \
        for (int64_t k = 0; k < tile->depth; k++) {                                                                    \
          const Vector *right = (const Vector *)(tile->panel + k * TILE_COLUMNS + left);                               \
          _Pragma("unroll") for (int row = 0; row < (height); row++) {                                                 \
            sums[row][0] += tile->rows[top + row][k] * right[0];                                                       \
            sums[row][1] += tile->rows[top + row][k] * right[1];                                                       \
          }                                                                                                            \
        }                                                                                                              \
        for (int row = 0; row < (height); row++) memcpy(&tile->sums[top + row][left], sums[row], sizeof sums[row]);    \
      }                                                                                                                \
    }                                                                                                                  \
  }

DEFINE_ADD_TILE(add_tile_anywhere, , 4, 4)
#if defined(__x86_64__)
DEFINE_ADD_TILE(add_tile_with_avx2, __attribute__((target("avx2"))), 4, 8)
DEFINE_ADD_TILE(add_tile_with_avx512, __attribute__((target("avx512f"), min_vector_width(512))), 8, 16)
#endif

typedef void AddTile(Tile *tile);

static AddTile *choose_add_tile(void) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f")) return add_tile_with_avx512;
  if (__builtin_cpu_supports("avx2")) return add_tile_with_avx2;
#endif
  return add_tile_anywhere;
}

static int64_t at_most(int64_t count, int64_t limit) {
  return count < limit ? count : limit;
}

static bool are_consecutive(const int64_t *offsets, int64_t count) {
  for (int64_t i = 1; i < count; i++) {
    if (offsets[i] != offsets[0] + i) return false;
  }
  return true;
}

// Lines that follow one another in memory are copied as one run.
static void pack_panel(float *panel, const TcFactor *factor, int64_t first, int64_t depth) {
  const int64_t *lines = factor->lines + first;
  int64_t width = at_most(factor->line_count - first, TILE_COLUMNS);
  if (width < TILE_COLUMNS) memset(panel, 0, (size_t)depth * TILE_COLUMNS * sizeof *panel);
  for (int64_t start = 0, end = 0; start < width; start = end) {
    for (end = start + 1; end < width && lines[end] == lines[end - 1] + 1;) end++;
    for (int64_t k = 0; k < depth; k++) {
      float *to = panel + k * TILE_COLUMNS + start;
      int64_t from = lines[start] + factor->terms[k];
      if (factor->bytes) memcpy(to, factor->bytes + from * (int64_t)sizeof *to, (size_t)(end - start) * sizeof *to);
      for (int64_t i = 0; factor->lanes && i < end - start; i++) to[i] = (float)factor->lanes[from + i].real;
    }
  }
}

// `room` is NULL if the rows can be read where they are. A tile past the last row repeats it.
static void find_rows(Tile *tile, const TcFactor *factor, int64_t first, float *room) {
  for (int row = 0; row < TILE_ROWS; row++) {
    int64_t line = factor->lines[at_most(first + row, factor->line_count - 1)];
    for (int64_t k = 0; room && k < tile->depth; k++)
      room[row * tile->depth + k] = tc_factor_at(factor, line + factor->terms[k]);
    tile->rows[row] = room ? room + row * tile->depth : (const Unaligned *)factor->bytes + line + factor->terms[0];
  }
}

static void run_tile(const TcMatrixProduct *product, AddTile *add_tile, Tile *tile, int64_t top, int64_t left) {
  int64_t height = at_most(product->rows.line_count - top, TILE_ROWS);
  int64_t width = at_most(product->columns.line_count - left, TILE_COLUMNS);
  const int64_t *columns = product->columns.sum_offsets + left;
  for (int64_t row = 0; row < height; row++) {
    const TcLane *sums = product->sums + product->rows.sum_offsets[top + row];
    for (int64_t i = 0; i < width; i++) tile->sums[row][i] = (float)sums[columns[i]].real;
  }
  add_tile(tile);
  for (int64_t row = 0; row < height; row++) {
    TcLane *sums = product->sums + product->rows.sum_offsets[top + row];
    for (int64_t i = 0; i < width; i++) sums[columns[i]].real = isnan(tile->sums[row][i]) ? NAN : tile->sums[row][i];
  }
}

static void *multiply(void *argument) {
  const TcMatrixProduct *product = argument;
  int64_t depth = product->depth;
  int64_t columns = product->columns.line_count;
  int64_t block_width = (BLOCK_FLOATS / (depth * TILE_COLUMNS) + 2) * TILE_COLUMNS;
  size_t block_size = (size_t)(at_most(block_width, columns + TILE_COLUMNS) * depth) * sizeof(float);
  char *storage = tc_reallocate(NULL, block_size + CACHE_LINE);
  float *block = (float *)(storage + (CACHE_LINE - (uintptr_t)storage % CACHE_LINE));
  bool reads_in_place = product->rows.bytes && are_consecutive(product->rows.terms, depth);
  float *room = reads_in_place ? NULL : tc_reallocate(NULL, (size_t)depth * TILE_ROWS * sizeof *room);
  AddTile *add_tile = choose_add_tile();
  Tile tile = {.depth = depth};
  for (int64_t first = 0; first < columns; first += block_width) {
    int64_t width = at_most(columns - first, block_width);
    for (int64_t left = 0; left < width; left += TILE_COLUMNS)
      pack_panel(block + left * depth, &product->columns, first + left, depth);
    for (int64_t top = 0; top < product->rows.line_count; top += TILE_ROWS) {
      find_rows(&tile, &product->rows, top, room);
      for (int64_t left = 0; left < width; left += TILE_COLUMNS) {
        tile.panel = block + left * depth;
        run_tile(product, add_tile, &tile, top, first + left);
      }
    }
  }
  free(room);
  free(storage);
  return NULL;
}

// Along the longer side, in whole tiles.
static TcMatrixProduct share_of(TcMatrixProduct product, int share, int share_count) {
  TcFactor *side = product.rows.line_count > product.columns.line_count ? &product.rows : &product.columns;
  int64_t tiles = (side->line_count + TILE_COLUMNS - 1) / TILE_COLUMNS;
  int64_t first = at_most(tiles * share / share_count * TILE_COLUMNS, side->line_count);
  int64_t end = at_most(tiles * (share + 1) / share_count * TILE_COLUMNS, side->line_count);
  side->lines += first;
  side->sum_offsets += first;
  side->line_count = end - first;
  return product;
}

void tc_multiply_matrices(const TcMatrixProduct *product, int threads) {
  enum { MOST_THREADS = 64, FEWEST_PRODUCTS_FOR_A_THREAD = 1 << 21 };
  int64_t worth =
      product->rows.line_count * product->columns.line_count * product->depth / FEWEST_PRODUCTS_FOR_A_THREAD;
  int count = (int)at_most(at_most(threads, MOST_THREADS), worth + 1);
  TcMatrixProduct shares[MOST_THREADS];
  pthread_t handles[MOST_THREADS];
  bool has_started[MOST_THREADS] = {0};
  for (int i = 0; i < count; i++) {
    shares[i] = share_of(*product, i, count);
    has_started[i] = i > 0 && pthread_create(&handles[i], NULL, multiply, &shares[i]) == 0;
  }
  for (int i = 0; i < count; i++) {
    if (has_started[i]) {
      pthread_join(handles[i], NULL);
    } else {
      multiply(&shares[i]);
    }
  }
}
