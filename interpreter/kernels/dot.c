#include "interpreter/kernels/dot.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "interpreter/kernels/dot_kernels.h"
#include "interpreter/rounding/perturb.h"
#include "interpreter/rounding/unstable.h"

// One matrix product of a batch: its sizes, and the lanes at which its matrices start.
typedef struct Product {
  TcDotSizes sizes;
  int64_t a;
  int64_t b;
  int64_t sum;
} Product;

static bool is_f32(TcScalarType type) {
  return type.format == &tc_f32;
}

static double drop_low_bits(double value) {
  enum { DROPPED = (1 << 13) - 1 };
  return tc_float_decode(&tc_f32, tc_float_encode(&tc_f32, value) & ~(uint64_t)DROPPED);
}

static TcData *as_tf32(TcExec *exec, const TcData *operand) {
  TcData *narrow = tc_data_clone(exec, operand);
  for (int64_t i = 0; narrow && i < operand->count; i++) {
    double value = operand->lanes[i].real;
    narrow->lanes[i].real = drop_low_bits(value);
    if (!exec->options->wide) continue;
    TcShadow shadow = tc_lane_shadow(operand, i);
    if (shadow.error > 0 || narrow->lanes[i].real != value)
      tc_data_set_shadow(narrow, i, tc_shadow_approximate(&tc_tf32, shadow, (TcBudget){.ulps = 1}));
  }
  return narrow;
}

// What splitting f32 operands into narrower terms, and dropping the smallest products, can cost each product.
static double splitting_ulps(const TcDot *dot) {
  if (!is_f32(dot->operand)) return 0;
  switch (dot->precision) {
  case TC_DOT_TF32X3: return 24;
  case TC_DOT_BF16X3: return 1024;
  case TC_DOT_BF16X6: return 8;
  default: return 0;
  }
}

// How the products and the sums of a dot may be rounded.
typedef struct Leeway {
  const TcFloatFormat *product_format;
  TcFloatFormat sum_format;
  TcBudget splitting;
  double least_factor; // Where sums are truncated: a smaller factor, even 0, is aligned as if it were this large.
} Leeway;

static bool runs_on_tensor_cores(const TcExec *exec, const TcDot *dot) {
  return exec->options->has_tensor_cores && dot->operand.format &&
         (dot->operand.width < 32 || (is_f32(dot->operand) && dot->precision != TC_DOT_IEEE));
}

// A tensor core aligns the addends of a block to the largest, truncates them, and truncates their sum. It keeps 24 or
// 25 fraction bits, or 13 for fp8, so each addition loses less than one that is rounded to these.
static Leeway leeway_of(const TcExec *exec, const TcDot *dot) {
  enum { COARSE_FRACTION_BITS = 12, TRUNCATED_FP8_BITS = 11, TRUNCATED_BITS = 22 };
  Leeway leeway = {dot->result.format, *dot->result.format, {.ulps = splitting_ulps(dot)}, 0};
  int kept_bits = dot->has_coarse_sums ? COARSE_FRACTION_BITS : leeway.sum_format.fraction_bits;
  if (runs_on_tensor_cores(exec, dot)) {
    kept_bits = dot->operand.width <= 8 ? TRUNCATED_FP8_BITS : TRUNCATED_BITS;
    leeway.least_factor = tc_float_smallest_normal(dot->operand.format);
  }
  if (leeway.sum_format.fraction_bits > kept_bits) leeway.sum_format.fraction_bits = kept_bits;
  return leeway;
}

// What the addends may lose beside a product whose exponent is larger than its value.
static double loss_to_alignment(const Leeway *leeway, const TcShadow *a, const TcShadow *b, int64_t depth) {
  double largest = 0;
  for (int64_t k = 0; k < depth; k++) {
    double a_size = fabs(a[k].wide);
    double b_size = fabs(b[k].wide);
    if (fmin(a_size, b_size) < leeway->least_factor)
      largest = fmax(largest, fmax(a_size, leeway->least_factor) * fmax(b_size, leeway->least_factor));
  }
  return (double)(depth + 1) * tc_unit_roundoff(&leeway->sum_format) * largest;
}

static TcShadow add_shadow_products(const Leeway *leeway, TcShadow total, const TcShadow *a, const TcShadow *b,
                                    int64_t depth) {
  TcShadow all;
  if (tc_shadow_sum_of_products(leeway->product_format, &leeway->sum_format, leeway->splitting.ulps, a, b, depth, &all))
    return tc_shadow_add(&leeway->sum_format, total, all);
  for (int64_t k = 0; k < depth; k++) {
    TcShadow term = tc_shadow_multiply(leeway->product_format, a[k], b[k]);
    if (leeway->splitting.ulps > 0) term = tc_shadow_approximate(&tc_f32, term, leeway->splitting);
    total = tc_shadow_add(&leeway->sum_format, total, term);
  }
  return total;
}

TcShadow tc_add_f32_product_shadows(TcShadow total, const TcShadow *a, const TcShadow *b, int64_t depth) {
  return add_shadow_products(&(Leeway){&tc_f32, tc_f32, {0}, 0}, total, a, b, depth);
}

// Gives the flags that a sum of their products inherits.
static uint32_t gather_shadows(TcShadow *to, const TcData *from, int64_t first, int64_t stride, int64_t count) {
  uint32_t flags = 0;
  for (int64_t i = 0; i < count; i++) {
    to[i] = tc_lane_shadow(from, first + i * stride);
    flags |= to[i].flags & TC_SHADOW_INHERITED;
  }
  return flags;
}

static void add_float_shadows(const TcExec *exec, const TcDot *dot, const Product *product, const TcData *a,
                              const TcData *b, TcData *sum) {
  TcDotSizes sizes = product->sizes;
  if (sizes.depth == 0) return;
  Leeway leeway = leeway_of(exec, dot);
  TcShadow *rows = tc_allocate((size_t)((sizes.rows + 1) * sizes.depth) * sizeof *rows);
  TcShadow *one_column = rows + sizes.rows * sizes.depth;
  uint32_t row_flags = gather_shadows(rows, a, product->a, 1, sizes.rows * sizes.depth);
  for (int64_t column = 0; column < sizes.columns; column++) {
    uint32_t flags = row_flags | gather_shadows(one_column, b, product->b + column, sizes.columns, sizes.depth);
    for (int64_t row = 0; row < sizes.rows; row++) {
      int64_t lane = product->sum + row * sizes.columns + column;
      TcShadow total = tc_lane_shadow(sum, lane);
      uint32_t inherited = flags | (total.flags & TC_SHADOW_INHERITED);
      total = add_shadow_products(&leeway, total, rows + row * sizes.depth, one_column, sizes.depth);
      if (leeway.least_factor > 0 && isfinite(total.wide))
        total.error += loss_to_alignment(&leeway, rows + row * sizes.depth, one_column, sizes.depth);
      total.flags |= inherited;
      tc_data_set_shadow(sum, lane, total);
    }
  }
  free(rows);
}

static double norm_of(const TcLane *lanes, int64_t stride, int64_t count, double least) {
  double squares = 0;
  for (int64_t i = 0; i < count; i++) squares += lanes[i * stride].real * lanes[i * stride].real + least * least;
  return sqrt(squares);
}

static void perturb_sums(TcExec *exec, const TcDot *dot, TcDotSizes sizes, const TcLane *a, const TcLane *b,
                         TcLane *sum) {
  if (sizes.depth == 0) return;
  Leeway leeway = leeway_of(exec, dot);
  bool is_tf32 = dot->precision == TC_DOT_TF32 && is_f32(dot->operand);
  TcProductSum kind = {
      .format = dot->result.format,
      .roundoff = tc_unit_roundoff(&leeway.sum_format),
      .term_roundoff = is_tf32 ? 2 * tc_unit_roundoff(&tc_tf32) : leeway.splitting.ulps * tc_unit_roundoff(&tc_f32),
      .term_count = sizes.depth,
  };
  // Truncation always errs towards zero, so its losses add up where those of rounding would cancel.
  if (leeway.least_factor > 0) kind.term_roundoff += kind.roundoff * (double)sizes.depth / 16;
  double *column_norms = tc_allocate((size_t)sizes.columns * 2 * sizeof *column_norms);
  double *term_norms = column_norms + sizes.columns;
  for (int64_t i = 0; i < sizes.columns; i++)
    column_norms[i] = norm_of(b + i, sizes.columns, sizes.depth, leeway.least_factor);
  for (int64_t row = 0; row < sizes.rows; row++, sum += sizes.columns) {
    double row_size = norm_of(a + row * sizes.depth, 1, sizes.depth, leeway.least_factor) / sqrt((double)sizes.depth);
    for (int64_t i = 0; i < sizes.columns; i++) term_norms[i] = row_size * column_norms[i];
    tc_perturb_sums(exec, &kind, term_norms, sum, sizes.columns);
  }
  free(column_norms);
}

// What a row or a column passes on to each sum that uses it.
typedef struct Taint {
  TcPoison poison;
  bool is_unstable;
} Taint;

static Taint taint_of(const TcData *data, int64_t first, int64_t stride, int64_t count) {
  Taint taint = {0};
  for (int64_t i = 0; (data->poison || data->shadows) && i < count; i++) {
    int64_t lane = first + i * stride;
    taint.poison = tc_worse_poison(taint.poison, tc_lane_poison(data, lane));
    taint.is_unstable |= tc_lane_is_unstable(data, lane);
  }
  return taint;
}

static void spread_taint(const TcDot *dot, Taint taint, TcData *sum, int64_t first, int64_t stride, int64_t count) {
  bool loses_bounds = taint.is_unstable && !dot->result.format;
  for (int64_t i = 0; (taint.poison || loses_bounds) && i < count; i++) {
    int64_t lane = first + i * stride;
    if (taint.poison) tc_data_set_poison(sum, lane, tc_worse_poison(taint.poison, tc_lane_poison(sum, lane)));
    if (loses_bounds) tc_data_set_shadow(sum, lane, tc_shadow_unbounded((double)sum->lanes[lane].integer));
  }
}

static void spread_taints(const TcDot *dot, const Product *product, const TcData *a, const TcData *b, TcData *sum) {
  if (!a->poison && !a->shadows && !b->poison && !b->shadows) return;
  TcDotSizes sizes = product->sizes;
  for (int64_t row = 0; row < sizes.rows; row++) {
    Taint taint = taint_of(a, product->a + row * sizes.depth, 1, sizes.depth);
    spread_taint(dot, taint, sum, product->sum + row * sizes.columns, 1, sizes.columns);
  }
  for (int64_t column = 0; column < sizes.columns; column++) {
    Taint taint = taint_of(b, product->b + column, sizes.columns, sizes.depth);
    spread_taint(dot, taint, sum, product->sum + column, sizes.columns, sizes.rows);
  }
}

static bool add_lanes(TcExec *exec, const TcDot *dot, TcDotSizes sizes, const TcLane *a, const TcLane *b, TcLane *sum) {
  if (!dot->result.format) {
    tc_dot_integers(dot->result.width, sizes, a, b, sum);
  } else if (!is_f32(dot->result) || dot->operand.width > 32) {
    tc_dot_floats(dot->result.format, sizes, a, b, sum);
  } else {
    TcData *scratch = tc_data_create(exec, 1, (int64_t[]){tc_dot_scratch_count(sizes) / 2 + 1});
    if (!scratch) return false;
    tc_dot_f32(sizes, a, b, sum, (float *)scratch->lanes);
    tc_data_release(scratch);
  }
  return true;
}

static bool add_products(TcExec *exec, const TcDot *dot, const TcData *a, const TcData *b, TcData *sum) {
  int last = sum->rank - 1;
  assert(last >= 1 && a->rank == sum->rank && b->rank == sum->rank);
  assert(a->shape[last] == b->shape[last - 1]);
  TcDotSizes sizes = {.rows = sum->shape[last - 1], .columns = sum->shape[last], .depth = a->shape[last]};
  for (Product product = {.sizes = sizes}; product.sum < sum->count; product.sum += sizes.rows * sizes.columns) {
    // Shadows come first, since they start from the lanes as they were.
    if (exec->options->wide && dot->result.format) add_float_shadows(exec, dot, &product, a, b, sum);
    if (!add_lanes(exec, dot, sizes, a->lanes + product.a, b->lanes + product.b, sum->lanes + product.sum))
      return false;
    if (tc_perturbs_lanes(exec) && dot->result.format)
      perturb_sums(exec, dot, sizes, a->lanes + product.a, b->lanes + product.b, sum->lanes + product.sum);
    spread_taints(dot, &product, a, b, sum);
    product.a += sizes.rows * sizes.depth;
    product.b += sizes.depth * sizes.columns;
  }
  return true;
}

bool tc_dot(TcExec *exec, const TcDot *dot, const TcData *a, const TcData *b, TcData *sum) {
  if (dot->precision != TC_DOT_TF32 || !is_f32(dot->operand)) return add_products(exec, dot, a, b, sum);
  TcData *narrow_a = as_tf32(exec, a);
  TcData *narrow_b = narrow_a ? as_tf32(exec, b) : NULL;
  bool ok = narrow_b && add_products(exec, dot, narrow_a, narrow_b, sum);
  tc_data_release(narrow_a);
  tc_data_release(narrow_b);
  return ok;
}
