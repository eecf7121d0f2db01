// Loops, branches and calls, over whatever values the family computes with.
#include "checker/generate/buffers.h"

TcGenValues tc_gen_carried(TcGen *gen, int least, int most) {
  TcGenQuery query = {.kinds = tc_gen_value_kinds(gen)};
  if (gen->request.family == TC_FAMILY_VECTOR) query.kinds |= TC_GEN_TENSOR;
  TcGenValues values = {0};
  for (int count = tc_gen_draw(gen, least, most); count > 0; count--) {
    TcGenQuery shaped = {.kinds = query.kinds & ~(unsigned)TC_GEN_SCALAR};
    TcGenValue *value = tc_gen_any(gen, shaped.kinds && tc_gen_chance(gen, 75) ? shaped : query);
    tc_gen_add(&values, !value->type.dynamic && tc_gen_chance(gen, 20) ? tc_gen_constant(gen, value->type) : value);
  }
  return values;
}

static const char *assignments(TcGen *gen, TcGenValues arguments, TcGenValues initial) {
  const char *list = "";
  for (int i = 0; i < initial.count; i++) {
    tc_gen_join(gen, &list, tc_gen_text(gen, "$s = $v", arguments.at[i]->name, initial.at[i]));
  }
  return list;
}

const char *tc_gen_iter_args(TcGen *gen, TcGenValues arguments, TcGenValues initial) {
  if (initial.count == 0) return "";
  return tc_gen_text(gen, " iter_args($s) -> ($T)", assignments(gen, arguments, initial), initial);
}

static TcGenValues outcomes_like(TcGen *gen, TcGenValues models) {
  TcGenValues values = {0};
  for (int i = 0; i < models.count; i++) {
    tc_gen_add(&values, tc_gen_outcome(gen, models.at[i]->type));
    values.at[i]->uses++;
  }
  return values;
}

TcGenValues tc_gen_next_values(TcGen *gen, TcGenValues carried) {
  if (tc_gen_chance(gen, 12)) return tc_gen_values_like(gen, carried);
  TcGenValues next = outcomes_like(gen, carried);
  for (int i = 0; i < carried.count; i++) {
    bool may_mix = carried.at[i]->type.kind & tc_gen_value_kinds(gen) && !carried.at[i]->type.dynamic;
    if (may_mix && (carried.at[i]->uses == 0 || next.at[i] == carried.at[i]) && tc_gen_chance(gen, 80)) {
      TcGenValue *term = next.at[i] == carried.at[i] ? tc_gen_value(gen, next.at[i]->type) : next.at[i];
      next.at[i] = tc_gen_binary(gen, tc_gen_combiner(gen, term->type.element), carried.at[i], term);
    }
  }
  return next;
}

TcGenValue *tc_gen_counter(TcGen *gen, TcGenElement element, int64_t low, int64_t high) {
  TcGenValue *counter = tc_gen_name(gen, tc_gen_scalar(element));
  counter->range = (TcGenRange){low, high < low ? low : high};
  counter->is_counter = true;
  return counter;
}

TcGenValues tc_gen_bounds(TcGen *gen, int limit) {
  TcGenElement element = tc_gen_counter_element(gen);
  TcGenType type = tc_gen_scalar(element);
  TcGenValues bounds = TC_GEN_VALUES(tc_gen_integer(gen, type, 0), NULL, NULL);
  if (tc_gen_chance(gen, 45)) bounds.at[0] = tc_gen_between(gen, element, 0, limit / 2, TC_GEN_SYMBOL);
  bounds.at[1] = tc_gen_integer(gen, type, limit);
  if (tc_gen_habit(gen, TC_GEN_RUNTIME_SIZES, 70) || tc_gen_chance(gen, 15)) {
    bounds.at[1] = tc_gen_between(gen, element, tc_gen_chance(gen, 50) ? 0 : -3, limit, TC_GEN_SYMBOL);
  }
  bounds.at[2] =
      tc_gen_chance(gen, 65) ? tc_gen_integer(gen, type, 1) : tc_gen_between(gen, element, 1, 4, TC_GEN_SYMBOL);
  return bounds;
}

TcGenValue *tc_gen_open_for(TcGen *gen, TcGenValues bounds, TcGenValues initial, TcGenValues *carried) {
  TcGenValue *lower = bounds.at[0], *upper = bounds.at[1];
  TcGenElement element = lower->type.element;
  TcGenValue *counter = tc_gen_counter(gen, element, lower->range.low, upper->range.high - 1);
  *carried = tc_gen_names_like(gen, initial);
  const char *iter_args = tc_gen_iter_args(gen, *carried, initial);
  const char *type = element == TC_GEN_INDEX ? "" : tc_gen_text(gen, " : $t", counter);
  tc_gen_open(gen, tc_gen_names_like(gen, initial), "scf.for $s = $v to $v step $v$s$s {", counter->name, lower, upper,
              bounds.at[2], iter_args, type);
  // What is safe only because the loop runs at all must not be hoisted.
  if (upper->range.low <= lower->range.low && tc_gen_chance(gen, 60) && !upper->literal) {
    tc_gen_narrow(gen, upper, (TcGenRange){lower->range.low + 1, INT64_MAX});
  }
  tc_gen_offer(gen, counter);
  tc_gen_offer_all(gen, *carried);
  return counter;
}

void tc_gen_close_for(TcGen *gen, TcGenValues next) {
  tc_gen_terminator(gen, "scf.yield", next);
  static const char *const hints[] = {"flatten", "flatten", "num_stages = 2 : i32", "num_stages = 3 : i32",
                                      "loop_unroll_factor = 2 : i32"};
  if (tc_gen_is_kernel(gen) && tc_gen_chance(gen, 55))
    tc_gen_close(gen, "} {tt.$s}", TC_GEN_ONE_OF(gen, hints));
  else
    tc_gen_close(gen, "}");
}

// A family with memory can make its loops matter by what they store.
static int least_carried(const TcGen *gen) {
  return gen->request.family == TC_FAMILY_LOOPS ? 0 : 1;
}

static void write_body(TcGen *gen, TcGenValues results) {
  tc_gen_statements(gen, 1, 3);
  if (results.count == 0) tc_gen_store_outcome(gen);
}

static void write_loop_over(TcGen *gen, TcGenValues bounds) {
  TcGenValues carried;
  tc_gen_open_for(gen, bounds, tc_gen_carried(gen, least_carried(gen), 2), &carried);
  write_body(gen, carried);
  tc_gen_close_for(gen, tc_gen_next_values(gen, carried));
}

static void write_loop(TcGen *gen) {
  write_loop_over(gen, tc_gen_bounds(gen, tc_gen_draw(gen, 1, 6)));
}

// Two loops with nothing between them, the inner of which takes over what the outer carries.
static void write_loop_nest(TcGen *gen) {
  TcGenValues outer_bounds = tc_gen_bounds(gen, tc_gen_draw(gen, 2, 4));
  TcGenValues inner_bounds = tc_gen_bounds(gen, tc_gen_draw(gen, 2, 4));
  if (tc_gen_chance(gen, 30)) inner_bounds.at[1] = outer_bounds.at[1];
  TcGenValues outer, inner;
  TcGenValue *counter = tc_gen_open_for(gen, outer_bounds, tc_gen_carried(gen, least_carried(gen), 2), &outer);
  if (tc_gen_chance(gen, 15)) inner_bounds.at[tc_gen_draw(gen, 0, 1)] = counter;
  TcGenValues initial = tc_gen_chance(gen, 85) ? outer : tc_gen_values_like(gen, outer);
  tc_gen_open_for(gen, inner_bounds, initial, &inner);
  TcGenValues results = gen->function->scope->results;
  write_body(gen, inner);
  tc_gen_close_for(gen, tc_gen_next_values(gen, inner));
  tc_gen_close_for(gen, tc_gen_chance(gen, 85) ? results : tc_gen_next_values(gen, outer));
}

// A few trips between bounds that are negative, far apart or close to the ends of their type. No counter overflows.
static void write_edge_loop(TcGen *gen) {
  static const TcGenElement elements[] = {TC_GEN_I8, TC_GEN_I32, TC_GEN_I64, TC_GEN_INDEX};
  bool is_free = tc_gen_since(gen, 17) && !tc_gen_is_kernel(gen);
  TcGenType type = tc_gen_scalar(is_free ? TC_GEN_ONE_OF(gen, elements) : tc_gen_counter_element(gen));
  TcGenRange full = tc_gen_full_range(type.element);
  int64_t step = tc_gen_chance(gen, 30) ? full.high / 4 : tc_gen_draw(gen, 1, 4);
  int trips = tc_gen_draw(gen, 0, 5);
  int64_t starts[] = {full.low + 4, -step * (trips / 2) - 1, full.high - 4 * trips};
  int64_t lower = step > 4 ? full.low + 4 : TC_GEN_ONE_OF(gen, starts);
  int64_t upper = lower;
  for (int i = 0; i < trips; i++) upper += step;
  TcGenValues bounds = TC_GEN_VALUES(tc_gen_integer(gen, type, lower));
  tc_gen_add(&bounds, tc_gen_integer(gen, type, upper - tc_gen_draw(gen, 0, 2)));
  tc_gen_add(&bounds, tc_gen_integer(gen, type, step));
  write_loop_over(gen, bounds);
}

static void write_arm(TcGen *gen, TcGenValues results) {
  if (results.count == 0 || tc_gen_chance(gen, 75)) write_body(gen, results);
  tc_gen_terminator(gen, "scf.yield", outcomes_like(gen, results));
}

static const char *result_types(TcGen *gen, TcGenValues results) {
  return results.count > 0 ? tc_gen_text(gen, " -> ($T)", results) : "";
}

static void write_branch(TcGen *gen) {
  TcGenValues results = tc_gen_names_like(gen, tc_gen_carried(gen, least_carried(gen), 2));
  TcGenValue *guarded = NULL, *condition;
  if (tc_gen_chance(gen, 25)) {
    guarded = tc_gen_any(gen, (TcGenQuery){.kinds = TC_GEN_SCALAR, .numbers = TC_GEN_INTEGERS});
    condition = tc_gen_compare(gen, "sgt", guarded, tc_gen_integer(gen, guarded->type, 0));
  } else {
    condition = tc_gen_condition(gen, tc_gen_scalar(TC_GEN_I1));
  }
  tc_gen_open(gen, results, "scf.if $v$s {", condition, result_types(gen, results));
  if (guarded) tc_gen_narrow(gen, guarded, (TcGenRange){1, INT64_MAX});
  write_arm(gen, results);
  if (results.count > 0 || tc_gen_chance(gen, 40)) {
    tc_gen_reopen(gen, "} else {");
    write_arm(gen, results);
  }
  tc_gen_close(gen, "}");
}

// The first value that it carries counts the trips.
static void write_while(TcGen *gen) {
  TcGenValues bounds = tc_gen_bounds(gen, tc_gen_draw(gen, 1, 5));
  TcGenElement element = bounds.at[0]->type.element;
  TcGenValues initial = TC_GEN_VALUES(bounds.at[0]);
  TcGenValues others = tc_gen_carried(gen, 1, 2);
  for (int i = 0; i < others.count; i++) tc_gen_add(&initial, others.at[i]);
  TcGenValues models = initial;
  if (tc_gen_chance(gen, 50)) tc_gen_add(&models, others.at[0]);
  TcGenValues before = tc_gen_names_like(gen, initial), after = tc_gen_names_like(gen, models);
  after.at[0] = tc_gen_counter(gen, element, bounds.at[0]->range.low, bounds.at[1]->range.high - 1);

  tc_gen_open(gen, tc_gen_names_like(gen, models), "scf.while ($s) : ($T) -> ($r) {", assignments(gen, before, initial),
              initial);
  tc_gen_offer_all(gen, before);
  TcGenValue *goes_on = tc_gen_compare(gen, "slt", before.at[0], bounds.at[1]);
  if (tc_gen_chance(gen, 15)) goes_on = tc_gen_binary(gen, "arith.andi", goes_on, tc_gen_condition(gen, goes_on->type));
  if (tc_gen_chance(gen, 60)) tc_gen_statements(gen, 1, 2);
  TcGenValues forwarded = tc_gen_values_like(gen, models);
  forwarded.at[0] = before.at[0];
  if (models.count > initial.count && tc_gen_chance(gen, 60)) forwarded.at[initial.count] = forwarded.at[1];
  tc_gen_line(gen, "scf.condition($v) $V : $T", goes_on, forwarded, forwarded);

  tc_gen_reopen(gen, "} do {");
  tc_gen_line(gen, "^bb0($A):", after);
  tc_gen_offer_all(gen, after);
  tc_gen_statements(gen, 1, 2);
  TcGenValues carried = {0};
  for (int i = 1; i < initial.count; i++) tc_gen_add(&carried, after.at[i]);
  carried = tc_gen_next_values(gen, carried);
  TcGenValue *next = tc_gen_binary(gen, "arith.addi", after.at[0], bounds.at[2]);
  tc_gen_line(gen, "scf.yield $v, $V : $t, $T", next, carried, next, carried);
  tc_gen_close(gen, "}");
}

static void write_switch(TcGen *gen) {
  TcGenValues results = tc_gen_names_like(gen, tc_gen_carried(gen, 1, 1));
  TcGenValue *choice = tc_gen_chance(gen, 70) ? tc_gen_between(gen, TC_GEN_INDEX, -1, 3, TC_GEN_NOT_AFFINE)
                                              : tc_gen_value(gen, tc_gen_scalar(TC_GEN_INDEX));
  int first = tc_gen_draw(gen, 0, 1);
  tc_gen_open(gen, results, "scf.index_switch $v -> $r case $d {", choice, first);
  write_arm(gen, results);
  if (tc_gen_chance(gen, 50)) {
    tc_gen_reopen(gen, "} case $d {", first + tc_gen_draw(gen, 1, 2));
    write_arm(gen, results);
  }
  tc_gen_reopen(gen, "} default {");
  write_arm(gen, results);
  tc_gen_close(gen, "}");
}

static void write_region(TcGen *gen) {
  TcGenValues results = tc_gen_names_like(gen, tc_gen_carried(gen, least_carried(gen), 2));
  tc_gen_open(gen, results, "scf.execute_region$s {", result_types(gen, results));
  write_arm(gen, results);
  tc_gen_close(gen, "}");
}

// A block that is skipped, or runs once or several times.
static void write_blocks(TcGen *gen) {
  TcGenValues bounds = tc_gen_bounds(gen, tc_gen_draw(gen, 1, 4));
  TcGenValues initial = tc_gen_carried(gen, 1, 2);
  TcGenValues carried = tc_gen_names_like(gen, initial);
  TcGenValue *counter = tc_gen_counter(gen, TC_GEN_INDEX, bounds.at[0]->range.low, bounds.at[1]->range.high - 1);
  int label = gen->name_count;
  const char *branch = "cf.cond_br $v, ^body$d($v, $V : $t, $T), ^end$d($V : $T)";
  TcGenValue *enters = tc_gen_compare(gen, "slt", bounds.at[0], bounds.at[1]);
  tc_gen_line(gen, branch, enters, label, bounds.at[0], initial, counter, initial, label, initial, initial);
  tc_gen_open(gen, TC_GEN_NO_VALUES, "^body$d($A, $A):", label, TC_GEN_VALUES(counter), carried);
  tc_gen_offer(gen, counter);
  tc_gen_offer_all(gen, carried);
  tc_gen_statements(gen, 1, 2);
  TcGenValues next = tc_gen_next_values(gen, carried);
  TcGenValue *count = tc_gen_binary(gen, "arith.addi", counter, bounds.at[2]);
  TcGenValue *repeats = tc_gen_compare(gen, "slt", count, bounds.at[1]);
  tc_gen_line(gen, branch, repeats, label, count, next, counter, next, label, next, next);
  TcGenValues results = tc_gen_names_like(gen, initial);
  tc_gen_close(gen, "^end$d($A):", label, results);
  tc_gen_offer_all(gen, results);
}

static void write_call(TcGen *gen) {
  TcGenValues operands = tc_gen_carried(gen, 1, 2);
  TcGenValue *memref = tc_gen_find(gen, (TcGenQuery){.kinds = TC_GEN_MEMREF});
  if (memref) tc_gen_add(&operands, memref);
  const char *name = tc_gen_text(gen, "@f$d", gen->name_count++);
  TcGenFunction callee = {0};
  TcGenFunction *caller = tc_gen_begin_function(gen, &callee);
  for (int i = 0; i < operands.count; i++) {
    TcGenValue *parameter = tc_gen_argument(gen, operands.at[i]->type);
    parameter->range = operands.at[i]->range;
    parameter->has_fixed_bits = false;
  }
  tc_gen_statements(gen, 1, 2);
  if (memref) tc_gen_store_outcome(gen);
  TcGenValues returned = tc_gen_unused(gen, TC_GEN_SCALAR | TC_GEN_VECTOR | TC_GEN_TENSOR, 2);
  if (returned.count == 0 || tc_gen_chance(gen, 15)) tc_gen_add(&returned, callee.arguments.items[0]);
  tc_gen_end_function(gen, tc_gen_text(gen, "private $s", name), "", returned, caller);

  tc_gen_results(gen, tc_gen_names_like(gen, returned), "func.call $s($V) : ($T) -> ($r)", name, operands, operands);
}

const TcGenStatement tc_gen_control[] = {
    {"loops", write_loop, 5, TC_GEN_NESTS, 0},           {"loop-nests", write_loop_nest, 2, TC_GEN_NESTS, 0},
    {"edge-loops", write_edge_loop, 1, TC_GEN_NESTS, 0}, {"branches", write_branch, 3, TC_GEN_NESTS, 0},
    {"while-loops", write_while, 2, TC_GEN_NESTS, 0},    {0},
};

const TcGenStatement tc_gen_upstream_control[] = {
    {"switches", write_switch, 1, TC_GEN_NESTS, 0},
    {"regions", write_region, 1, TC_GEN_NESTS, 0},
    {"blocks", write_blocks, 1, TC_GEN_NESTS | TC_GEN_OUTERMOST, 0},
    {"calls", write_call, 2, TC_GEN_NESTS | TC_GEN_OUTERMOST, 0},
    {0},
};
