#include "interpreter/ops/stablehlo/dense.h"

#include "interpreter/rounding/perturb.h"
#include "interpreter/values/complex.h"

// All of an operand or a result: its real and imaginary parts, and one problem's numbers.
typedef struct Array {
  TcData *parts[2];
  TcScalarType type;
  int64_t count;
  TcComplex *numbers;
} Array;

typedef struct Batch {
  TcHloCall *call;
  const TcDenseKernel *kernel;
  Array in[TC_MAX_DENSE_ARRAYS];
  Array out[TC_MAX_DENSE_ARRAYS];
  TcDenseProblem problem;
} Batch;

static TcComplex *claim_numbers(TcScope *scope, int64_t count) {
  TcData *data = tc_scope_create(scope, &(TcDims){2, {count, 2}});
  return data ? (TcComplex *)data->lanes : NULL;
}

static double noisy(TcExec *exec, double value, double amplitude) {
  return isfinite(amplitude) ? value + amplitude * tc_noise_at(exec->options->perturbation, tc_draw_keys(exec, 1))
                             : value;
}

static void add_noise(const Batch *batch, const Array *array, double depth, bool is_normwise) {
  TcExec *exec = batch->call->exec;
  if (exec->options->perturbation.scale == 0 || !array->type.format) return;
  // Wide values differ between versions only as f64 rounds.
  double unit = sqrt(depth) * 2 * tc_unit_roundoff(exec->options->wide ? &tc_f64 : array->type.format);
  double squares = 0;
  for (int64_t i = 0; is_normwise && i < array->count; i++)
    squares += creal(tc_times(array->numbers[i], conj(array->numbers[i])));
  for (int64_t i = 0; i < array->count; i++) {
    TcComplex number = array->numbers[i];
    double amplitude = unit * (tc_modulus(number) + sqrt(squares / (double)array->count)) / 2;
    double real = noisy(exec, creal(number), amplitude);
    array->numbers[i] = tc_pair(real, array->type.is_complex ? noisy(exec, cimag(number), amplitude) : 0);
  }
}

// What all the results of a problem inherit from its operands.
typedef struct Taint {
  TcPoison poison;
  uint32_t flags;
} Taint;

static void load(const Array *array, int64_t problem, bool is_wide, Taint *taint) {
  for (int64_t i = 0, lane = problem * array->count; i < array->count; i++, lane++) {
    double values[2] = {0};
    for (int part = 0; part <= array->type.is_complex; part++) {
      TcShadow shadow = is_wide ? tc_lane_shadow(array->parts[part], lane) : (TcShadow){0};
      values[part] = is_wide ? shadow.wide : array->parts[part]->lanes[lane].real;
      taint->flags |= shadow.flags & TC_SHADOW_INHERITED;
    }
    array->numbers[i] = tc_pair(values[0], values[1]);
  }
}

static void store_lanes(const Array *array, int64_t problem, Taint taint) {
  for (int64_t i = 0, lane = problem * array->count; i < array->count; i++, lane++) {
    for (int part = 0; part <= array->type.is_complex; part++) {
      TcLane value = {.real = part ? cimag(array->numbers[i]) : creal(array->numbers[i])};
      if (array->type.format) tc_round_lanes(array->type.format, &value, 1);
      if (!array->type.format) value.integer = tc_int_canonical(array->type.width, (uint64_t)value.real);
      array->parts[part]->lanes[lane] = value;
    }
    tc_data_set_poison(array->parts[0], lane, taint.poison);
  }
}

static void store_shadows(const Array *array, int64_t problem, Taint taint) {
  for (int64_t i = 0, lane = problem * array->count; i < array->count; i++, lane++) {
    for (int part = 0; part <= array->type.is_complex; part++) {
      double wide = part ? cimag(array->numbers[i]) : creal(array->numbers[i]);
      if (!array->type.format && wide == (double)array->parts[0]->lanes[lane].integer) continue;
      TcShadow shadow = tc_shadow_bounded(wide, INFINITY, INFINITY);
      shadow.flags |= TC_SHADOW_ANY_ZERO | taint.flags;
      tc_data_set_shadow(array->parts[part], lane, shadow);
    }
  }
}

// Poison where the kernel does not read, as in the other triangle, is harmless. It reads as NaN, and taints what that
// does.
static TcPoison spoil(const Array *array, int64_t problem) {
  TcPoison worst = 0;
  for (int64_t i = 0; array->parts[0]->poison && i < array->count; i++) {
    TcPoison poison = array->parts[0]->poison[problem * array->count + i];
    if (poison) array->numbers[i] = NAN;
    worst = tc_worse_poison(worst, poison);
  }
  return worst;
}

static bool has_nan(const Array *array) {
  for (int64_t i = 0; i < array->count; i++) {
    if (isnan(creal(array->numbers[i])) || (!array->type.format && array->numbers[i] != 0)) return true;
  }
  return false;
}

static void solve(const Batch *batch, int64_t problem, bool is_wide) {
  const TcOp *op = batch->call->op;
  bool is_noisy = is_wide == batch->call->exec->options->wide;
  Taint taint = {0};
  for (int i = 0; i < op->operands.count; i++) {
    load(&batch->in[i], problem, is_wide, &taint);
    taint.poison = tc_worse_poison(taint.poison, spoil(&batch->in[i], problem));
    if (is_noisy) add_noise(batch, &batch->in[i], 1, false);
  }
  for (int i = 0; i < op->results.count; i++)
    memset(batch->out[i].numbers, 0, (size_t)batch->out[i].count * sizeof(TcComplex));
  memset(batch->problem.scratch, 0, (size_t)batch->kernel->scratch * sizeof(TcComplex));
  batch->kernel->solve(&batch->problem);
  bool is_spoilt = false;
  for (int i = 0; taint.poison && i < op->results.count; i++) is_spoilt |= has_nan(&batch->out[i]);
  if (!is_spoilt) taint.poison = 0;
  for (int i = 0; i < op->results.count; i++) {
    if (is_noisy) add_noise(batch, &batch->out[i], batch->kernel->depth, batch->kernel->is_normwise);
    (is_wide ? store_shadows : store_lanes)(&batch->out[i], problem, taint);
  }
}

static bool prepare_arrays(Batch *batch) {
  TcHloCall *call = batch->call;
  TcScope *scope = call->scope;
  int64_t problems = batch->kernel->batch > 0 ? batch->kernel->batch : 1;
  for (int i = 0; i < call->op->operands.count; i++) {
    Array *array = &batch->in[i];
    *array = (Array){
        {(TcData *)tc_real(scope, call->in[i]).data}, call->in[i].type, .count = call->in[i].data->count / problems};
    if (array->type.is_complex) array->parts[1] = (TcData *)tc_imaginary(scope, call->in[i]).data;
    batch->problem.in[i] = array->numbers = claim_numbers(scope, array->count);
  }
  for (int i = 0; i < call->op->results.count; i++) {
    Array *array = &batch->out[i];
    *array = (Array){
        {tc_fresh_result(call, i)}, call->out[i].type, .count = tc_dims_product(&call->shapes.results[i]) / problems};
    if (array->type.is_complex) array->parts[1] = tc_scope_create(scope, &call->shapes.results[i]);
    batch->problem.out[i] = array->numbers = claim_numbers(scope, array->count);
  }
  batch->problem.scratch = claim_numbers(scope, batch->kernel->scratch);
  return !scope->has_failed;
}

bool tc_run_dense(TcHloCall *call, const TcDenseKernel *kernel) {
  Batch batch = {call, kernel, .problem.call = call};
  if (!tc_count_products(call->exec, (double)kernel->batch * (kernel->products + 1)) || !prepare_arrays(&batch))
    return false;
  for (int64_t problem = 0; problem < kernel->batch; problem++) {
    solve(&batch, problem, false);
    if (call->exec->options->wide) solve(&batch, problem, true);
  }
  for (int i = 0; i < call->op->results.count; i++) {
    if (batch.out[i].type.is_complex) tc_set_imaginary_part(batch.out[i].parts[0], batch.out[i].parts[1]);
  }
  return true;
}
