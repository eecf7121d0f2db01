#include "interpreter/kernels/matrix_product.h"

#include <math.h>
#include <stdlib.h>

#include "interpreter/schedule/sharing.h"

// The sums of one tile stay in registers all along the depth. A block of columns stays in the second cache.
enum { TILE_ROWS = 8, TILE_COLUMNS = 32, BLOCK_FLOATS = 1 << 17 };

typedef float Unaligned __attribute__((aligned(1)));

typedef struct Tile {
  const Unaligned *rows[TILE_ROWS];
  const float *panel; // For each k, TILE_COLUMNS factors.
  int64_t depth;
  float sums[TILE_ROWS * TILE_COLUMNS];
} Tile;

// Defines a function that adds to a tile, in parts of `height` rows of two vectors of `width` floats.
#define DEFINE_ADD_TILE(name, features, height, width)                                                                 \
  features static void name(Tile *tile) {                                                                              \
    typedef float Vector __attribute__((vector_size((width) * sizeof(float)), aligned(sizeof(float))));                \
    for (int top = 0; top < TILE_ROWS; top += (height)) {                                                              \
      for (int left = 0; left < TILE_COLUMNS; left += 2 * (width)) {                                                   \
        Vector sums[height][2];                                                                                        \
        float *corner = tile->sums + top * TILE_COLUMNS + left;                                                        \
        for (int row = 0; row < (height); row++) memcpy(sums[row], corner + row * TILE_COLUMNS, sizeof sums[row]);     \
        for (int64_t k = 0; k < tile->depth; k++) {                                                                    \
          const Vector *right = (const Vector *)(tile->panel + k * TILE_COLUMNS + left);                               \
          _Pragma("unroll") for (int row = 0; row < (height); row++) {                                                 \
            sums[row][0] += tile->rows[top + row][k] * right[0];                                                       \
            sums[row][1] += tile->rows[top + row][k] * right[1];                                                       \
          }                                                                                                            \
        }                                                                                                              \
        for (int row = 0; row < (height); row++) memcpy(corner + row * TILE_COLUMNS, sums[row], sizeof sums[row]);     \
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

static inline float factor_at(const TcFactor *factor, int64_t offset) {
  if (factor->lanes) return (float)factor->lanes[offset].real;
  float value;
  memcpy(&value, factor->bytes + offset * (int64_t)sizeof value, sizeof value);
  return value;
}

// Called while the line is in the cache.
static double size_of_line(const Unaligned *terms, int64_t pitch, int64_t depth) {
  enum { SAMPLE_SIZE = 32 };
  double squares = 0;
  int count = 0;
  for (int64_t k = 0; k < depth; k += depth / SAMPLE_SIZE | 1, count++)
    squares += (double)terms[k * pitch] * terms[k * pitch];
  return sqrt(squares / count);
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
  for (int64_t i = 0; factor->sizes && i < width; i++)
    factor->sizes[first + i] = size_of_line(panel + i, TILE_COLUMNS, depth);
}

// `room` is NULL if the rows can be read where they are. A tile past the last row repeats it.
static void find_rows(Tile *tile, const TcFactor *factor, int64_t first, float *room) {
  for (int row = 0; row < TILE_ROWS; row++) {
    int64_t line = factor->lines[at_most(first + row, factor->line_count - 1)];
    for (int64_t k = 0; room && k < tile->depth; k++)
      room[row * tile->depth + k] = factor_at(factor, line + factor->terms[k]);
    tile->rows[row] = room ? room + row * tile->depth : (const Unaligned *)factor->bytes + line + factor->terms[0];
  }
}

// The places of a tile's sums. The lines whose sums are nearer to each other go innermost.
typedef struct TilePlaces {
  const int64_t *offsets[2];
  int64_t counts[2];
  int pitches[2]; // In the tile.
} TilePlaces;

static TilePlaces place_tile(const TcMatrixProduct *product, int64_t top, int64_t left) {
  const int64_t *rows = product->rows.sum_offsets + top;
  const int64_t *columns = product->columns.sum_offsets + left;
  int64_t height = at_most(product->rows.line_count - top, TILE_ROWS);
  int64_t width = at_most(product->columns.line_count - left, TILE_COLUMNS);
  if (height > 1 && rows[1] == rows[0] + 1) return (TilePlaces){{columns, rows}, {width, height}, {1, TILE_COLUMNS}};
  return (TilePlaces){{rows, columns}, {height, width}, {TILE_COLUMNS, 1}};
}

static void run_tile(const TcMatrixProduct *product, AddTile *add_tile, Tile *tile, int64_t top, int64_t left) {
  TilePlaces places = place_tile(product, top, left);
  const int64_t *inner = places.offsets[1];
  for (int64_t line = 0; line < places.counts[0]; line++) {
    const TcLane *sums = product->sums + places.offsets[0][line];
    float *held = tile->sums + line * places.pitches[0];
    // A later tile goes on where this one ends, and another core may hold that.
    __builtin_prefetch(sums + inner[places.counts[1] - 1] + 1, 1, 2);
    for (int64_t i = 0; i < places.counts[1]; i++) held[i * places.pitches[1]] = (float)sums[inner[i]].real;
  }
  add_tile(tile);
  for (int64_t line = 0; line < places.counts[0]; line++) {
    TcLane *sums = product->sums + places.offsets[0][line];
    const float *held = tile->sums + line * places.pitches[0];
    for (int64_t i = 0; i < places.counts[1]; i++) {
      float sum = held[i * places.pitches[1]];
      sums[inner[i]].real = isnan(sum) ? NAN : sum;
    }
  }
}

static int64_t count_of(int64_t size, int64_t unit) {
  return (size + unit - 1) / unit;
}

// Columns that are packed together, and then multiplied by all the rows.
typedef struct Block {
  const TcMatrixProduct *product;
  float *panels;
  int64_t first_column;
  int64_t panel_count;
} Block;

static void pack_panels(void *state, int thread, int64_t first, int64_t end) {
  (void)thread;
  const Block *block = state;
  int64_t depth = block->product->depth;
  for (int64_t left = first * TILE_COLUMNS; left < end * TILE_COLUMNS; left += TILE_COLUMNS)
    pack_panel(block->panels + left * depth, &block->product->columns, block->first_column + left, depth);
}

// Counted in tiles.
static void multiply_rows(void *state, int thread, int64_t first, int64_t end) {
  (void)thread;
  const Block *block = state;
  const TcMatrixProduct *product = block->product;
  bool reads_in_place = product->rows.bytes && are_consecutive(product->rows.terms, product->depth);
  float *room = reads_in_place ? NULL : tc_reallocate(NULL, (size_t)product->depth * TILE_ROWS * sizeof *room);
  AddTile *add_tile = choose_add_tile();
  Tile tile = {.depth = product->depth};
  for (int64_t top = first * TILE_ROWS; top < end * TILE_ROWS; top += TILE_ROWS) {
    find_rows(&tile, &product->rows, top, room);
    for (int64_t left = 0; left < block->panel_count * TILE_COLUMNS; left += TILE_COLUMNS) {
      tile.panel = block->panels + left * tile.depth;
      run_tile(product, add_tile, &tile, top, block->first_column + left);
    }
    double *sizes = block->first_column == 0 ? product->rows.sizes : NULL;
    for (int row = 0; sizes && row < TILE_ROWS && top + row < product->rows.line_count; row++)
      sizes[top + row] = size_of_line(tile.rows[row], 1, tile.depth);
  }
  free(room);
}

typedef struct Job {
  const TcMatrixProduct *product;
  const TcExec *sharer; // NULL unless threads share each block.
} Job;

static void run_stage(const Job *job, TcBatch *batch, Block *block, int64_t count) {
  if (job->sharer) {
    tc_share(job->sharer, batch, block, count);
  } else {
    batch(block, 0, 0, count);
  }
}

// Counted in panels.
static void multiply_columns(void *state, int thread, int64_t first, int64_t end) {
  (void)thread;
  const Job *job = state;
  const TcMatrixProduct *product = job->product;
  int64_t panel_size = product->depth * TILE_COLUMNS;
  int64_t most_panels = at_most(BLOCK_FLOATS / panel_size + 2, end - first);
  char *storage = tc_reallocate(NULL, (size_t)(most_panels * panel_size) * sizeof(float) + TC_CACHE_LINE);
  Block block = {product, .panels = tc_align_pointer(storage, TC_CACHE_LINE)};
  for (int64_t panel = first; panel < end; panel += most_panels) {
    block.first_column = panel * TILE_COLUMNS;
    block.panel_count = at_most(end - panel, most_panels);
    run_stage(job, pack_panels, &block, block.panel_count);
    run_stage(job, multiply_rows, &block, count_of(product->rows.line_count, TILE_ROWS));
  }
  free(storage);
}

void tc_multiply_matrices(const TcExec *exec, const TcMatrixProduct *product) {
  enum { PANELS_FOR_A_THREAD = 8 };
  bool is_shared =
      exec && product->rows.line_count * product->columns.line_count * product->depth >= TC_FEWEST_SHARED_PRODUCTS;
  int64_t panels = count_of(product->columns.line_count, TILE_COLUMNS);
  if (is_shared && panels >= (int64_t)PANELS_FOR_A_THREAD * tc_spare_threads(exec) && tc_spare_threads(exec) > 1) {
    tc_share(exec, multiply_columns, &(Job){.product = product}, panels);
  } else {
    multiply_columns(&(Job){product, is_shared ? exec : NULL}, 0, 0, panels);
  }
}
