#include "interpreter/kernels/contraction.h"

#include <math.h>
#include <stdlib.h>

#include "interpreter/kernels/dot.h"
#include "interpreter/kernels/matrix_product.h"
#include "interpreter/rounding/perturb.h"
#include "interpreter/schedule/sharing.h"
#include "interpreter/values/lanewise.h"
#include "interpreter/values/packed.h"

// What a loop runs over. The first two are the lines of a factor.
typedef enum Role { OVER_FIRST, OVER_SECOND, OVER_TERMS, OVER_BATCH } Role;

static Role role_of(const TcContraction *contraction, int loop) {
  if (contraction->sum_walk.strides[loop] == 0) return OVER_TERMS;
  if (contraction->factor_walks[1].strides[loop] == 0) return OVER_FIRST;
  return contraction->factor_walks[0].strides[loop] == 0 ? OVER_SECOND : OVER_BATCH;
}

static int64_t point_count(const TcContraction *contraction, Role role) {
  int64_t count = 1;
  for (int loop = 0; loop < contraction->loop_count; loop++)
    count *= role_of(contraction, loop) == role ? contraction->sizes[loop] : 1;
  return count;
}

// Of each point of the loops that have the role, in order.
static const int64_t *offsets_of(TcArena *arena, const TcContraction *contraction, Role role, const TcWalk *walk) {
  int64_t *offsets = TC_NEW_ARRAY(arena, int64_t, point_count(contraction, role));
  int64_t filled = 1;
  for (int loop = contraction->loop_count - 1; loop >= 0; loop--) {
    if (role_of(contraction, loop) != role) continue;
    for (int64_t i = filled; i < filled * contraction->sizes[loop]; i++)
      offsets[i] = offsets[i - filled] + walk->strides[loop];
    filled *= contraction->sizes[loop];
  }
  return offsets;
}

// One of the batch. Its tables start at 0, and `starts` moves them.
typedef struct Product {
  const TcContraction *contraction;
  TcFactor factors[2];
  int64_t depth;
  int64_t starts[2];
  int64_t sum_start;
} Product;

static TcFactor placed_factor(const Product *product, int which) {
  const TcData *data = product->contraction->factors[which];
  TcFactor factor = product->factors[which];
  if (data->packed) {
    factor.bytes = data->packed->bytes + product->starts[which] * (int64_t)sizeof(float);
  } else {
    factor.lanes = data->lanes + product->starts[which];
  }
  return factor;
}

// Rows are read one number at a time, and so need no copy if their terms are adjacent. Columns fill the vectors.
static int choose_rows(const Product *product) {
  bool is_in_place[2];
  for (int i = 0; i < 2; i++)
    is_in_place[i] =
        product->contraction->factors[i]->packed && product->depth > 1 && product->factors[i].terms[1] == 1;
  enum { FEWEST_COLUMNS = 8 };
  for (int i = 0; i < 2; i++) {
    if (product->factors[i].line_count < FEWEST_COLUMNS && product->factors[1 - i].line_count >= FEWEST_COLUMNS &&
        !is_in_place[1 - i])
      return i;
  }
  if (is_in_place[0] != is_in_place[1]) return is_in_place[1];
  return product->factors[0].line_count > 1 && product->factors[0].sum_offsets[1] == 1;
}

static int64_t sum_lane(const Product *product, int64_t first, int64_t second) {
  return product->sum_start + product->factors[0].sum_offsets[first] + product->factors[1].sum_offsets[second];
}

// Gives the flags that a sum of their products inherits.
static uint32_t gather_shadows(const Product *product, int which, int64_t line, TcShadow *shadows) {
  const TcFactor *factor = &product->factors[which];
  uint32_t flags = 0;
  for (int64_t k = 0; k < product->depth; k++) {
    shadows[k] = tc_lane_shadow(product->contraction->factors[which],
                                product->starts[which] + factor->lines[line] + factor->terms[k]);
    flags |= shadows[k].flags & TC_SHADOW_INHERITED;
  }
  return flags;
}

static void add_shadows(const Product *product) {
  enum { BLOCK = 16 };
  int64_t depth = product->depth;
  TcData *sum = product->contraction->sum;
  TcArena arena = {0};
  TcShadow *block = TC_NEW_ARRAY(&arena, TcShadow, (BLOCK + 1) * depth);
  TcShadow *other = block + BLOCK * depth;
  for (int64_t top = 0; top < product->factors[0].line_count; top += BLOCK) {
    int64_t height = product->factors[0].line_count - top < BLOCK ? product->factors[0].line_count - top : BLOCK;
    uint32_t flags[BLOCK];
    for (int64_t row = 0; row < height; row++) flags[row] = gather_shadows(product, 0, top + row, block + row * depth);
    for (int64_t column = 0; column < product->factors[1].line_count; column++) {
      uint32_t column_flags = gather_shadows(product, 1, column, other);
      for (int64_t row = 0; row < height; row++) {
        int64_t lane = sum_lane(product, top + row, column);
        TcShadow start = tc_lane_shadow(sum, lane);
        TcShadow total = tc_add_f32_product_shadows(start, block + row * depth, other, depth);
        total.flags |= flags[row] | column_flags | (start.flags & TC_SHADOW_INHERITED);
        tc_data_set_shadow(sum, lane, total);
      }
    }
  }
  tc_arena_free(&arena);
}

// A sum that is large beside its terms' sizes shows that they were larger.
TC_VECTORISED static void estimate_norms(double *term_norms, const TcLane *sums, const double *sizes, double row_size,
                                         double root, int64_t count) {
  for (int64_t i = 0; i < count; i++) {
    double by_sizes = root * row_size * sizes[i];
    double by_sum = fabs(sums[i].real) * (1 / root);
    term_norms[i] = by_sizes > by_sum ? by_sizes : by_sum;
  }
}

static void perturb_sums(TcExec *exec, const Product *product, double *const sizes[2]) {
  TcArena arena = {0};
  TcProductSum kind = {&tc_f32, tc_unit_roundoff(&tc_f32), .term_count = product->depth};
  // The lines whose sums are neighbours go innermost.
  int inner = product->factors[1].line_count > 1 && product->factors[1].sum_offsets[1] == 1;
  const TcFactor *outer = &product->factors[1 - inner];
  const int64_t *offsets = product->factors[inner].sum_offsets;
  int64_t count = product->factors[inner].line_count;
  double *term_norms = TC_NEW_ARRAY(&arena, double, count);
  for (int64_t row = 0; row < outer->line_count; row++) {
    TcLane *sums = product->contraction->sum->lanes + product->sum_start + outer->sum_offsets[row];
    for (int64_t start = 0, end; start < count; start = end) {
      for (end = start + 1; end < count && offsets[end] == offsets[end - 1] + 1;) end++;
      estimate_norms(term_norms, sums + offsets[start], sizes[inner] + start, sizes[1 - inner][row],
                     sqrt((double)product->depth), end - start);
      tc_perturb_sums(exec, &kind, term_norms, sums + offsets[start], end - start);
    }
  }
  tc_arena_free(&arena);
}

static TcMatrixProduct matrices_of(const Product *product, int rows) {
  return (TcMatrixProduct){placed_factor(product, rows), placed_factor(product, 1 - rows), product->depth,
                           product->contraction->sum->lanes + product->sum_start};
}

static void run_product(TcExec *exec, const Product *product) {
  // Shadows come first, since they start from the lanes as they were.
  if (exec->options->wide) add_shadows(product);
  int rows = choose_rows(product);
  TcMatrixProduct matrices = matrices_of(product, rows);
  double *sizes[2] = {0};
  for (int i = 0; tc_perturbs_lanes(exec) && i < 2; i++)
    sizes[i] = tc_allocate((size_t)product->factors[i].line_count * sizeof(double));
  matrices.rows.sizes = sizes[rows];
  matrices.columns.sizes = sizes[1 - rows];
  tc_multiply_matrices(exec, &matrices);
  if (tc_perturbs_lanes(exec)) perturb_sums(exec, product, sizes);
  for (int i = 0; i < 2; i++) free(sizes[i]);
}

typedef struct Batch {
  Product product;
  const int64_t *starts[2];
  const int64_t *sum_starts;
} Batch;

static Product product_at(const Batch *batch, int64_t index) {
  Product product = batch->product;
  for (int i = 0; i < 2; i++) product.starts[i] = product.contraction->factor_walks[i].offset + batch->starts[i][index];
  product.sum_start = product.contraction->sum_walk.offset + batch->sum_starts[index];
  return product;
}

static void multiply_products(void *state, int thread, int64_t first, int64_t end) {
  (void)thread;
  for (int64_t index = first; index < end; index++) {
    Product product = product_at(state, index);
    TcMatrixProduct matrices = matrices_of(&product, choose_rows(&product));
    tc_multiply_matrices(NULL, &matrices);
  }
}

// Threads then wait for each other once, not for each product. Shadows and noise are added in order.
static bool shares_whole_products(const TcExec *exec, int64_t count, double products) {
  enum { PRODUCTS_FOR_A_THREAD = 4 };
  return !exec->options->wide && !tc_perturbs_lanes(exec) && products >= TC_FEWEST_SHARED_PRODUCTS &&
         count >= (int64_t)PRODUCTS_FOR_A_THREAD * tc_spare_threads(exec);
}

bool tc_contract(TcExec *exec, const TcContraction *contraction) {
  double products = 1;
  for (int loop = 0; loop < contraction->loop_count; loop++) products *= (double)contraction->sizes[loop];
  if (!tc_count_products(exec, products)) return false;

  TcArena arena = {0};
  Batch batch = {{contraction, .depth = point_count(contraction, OVER_TERMS)},
                 .sum_starts = offsets_of(&arena, contraction, OVER_BATCH, &contraction->sum_walk)};
  for (int i = 0; i < 2; i++) {
    const TcWalk *walk = &contraction->factor_walks[i];
    batch.product.factors[i] =
        (TcFactor){.lines = offsets_of(&arena, contraction, (Role)i, walk),
                   .terms = offsets_of(&arena, contraction, OVER_TERMS, walk),
                   .line_count = point_count(contraction, (Role)i),
                   .sum_offsets = offsets_of(&arena, contraction, (Role)i, &contraction->sum_walk)};
    batch.starts[i] = offsets_of(&arena, contraction, OVER_BATCH, walk);
  }
  int64_t count = point_count(contraction, OVER_BATCH);
  if (shares_whole_products(exec, count, products)) {
    tc_share(exec, multiply_products, &batch, count);
  } else {
    for (int64_t index = 0; index < count; index++) {
      Product product = product_at(&batch, index);
      run_product(exec, &product);
    }
  }
  tc_arena_free(&arena);
  return true;
}
