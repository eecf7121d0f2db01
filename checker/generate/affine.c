// The affine dialect: loop nests with dependences, conditions, and expressions.
#include "checker/generate/buffers.h"
#include "checker/generate/views.h"

// An affine expression, and the range of its values.
typedef struct Term {
  const char *text;
  int low;
  int high;
  bool is_symbol;
} Term;

static const TcGenRange small = {-99, 99};

static Term leaf(const char *text, const TcGenValue *value) {
  return (Term){text, (int)value->range.low, (int)value->range.high, value->role == TC_GEN_SYMBOL};
}

static Term plus(TcGen *gen, Term term, int number) {
  if (number == 0) return term;
  const char *text = tc_gen_text(gen, "$s $s $d", term.text, number < 0 ? "-" : "+", number < 0 ? -number : number);
  return (Term){text, term.low + number, term.high + number, false};
}

static Term sum(TcGen *gen, Term a, Term b) {
  return (Term){tc_gen_text(gen, "$s + $s", a.text, b.text), a.low + b.low, a.high + b.high, false};
}

static const char *applied(TcGen *gen, Term term, const char *operator, const char *operand) {
  return tc_gen_text(gen, strchr(term.text, ' ') ? "($s) $s $s" : "$s $s $s", term.text, operator, operand);
}

static Term number_term(TcGen *gen, int number) {
  return (Term){tc_gen_text(gen, "$d", number), number, number, false};
}

static Term times(TcGen *gen, Term term, int factor) {
  int a = term.low * factor, b = term.high * factor;
  return (Term){applied(gen, term, "*", tc_gen_text(gen, "$d", factor)), a < b ? a : b, a < b ? b : a, false};
}

static Term modulo(TcGen *gen, Term term, Term divisor) {
  return (Term){applied(gen, term, "mod", divisor.text), 0, divisor.high - 1, false};
}

static Term quotient(TcGen *gen, Term term, Term divisor) {
  const char *text = applied(gen, term, tc_gen_word(gen, "floordiv floordiv ceildiv"), divisor.text);
  int low = term.low < 0 ? (term.low - divisor.low + 1) / divisor.low : 0;
  return (Term){text, low, term.high > 0 ? (term.high + divisor.low - 1) / divisor.low : 0, false};
}

// One more operation on the term, which may bring in the other.
static Term grown(TcGen *gen, Term term, Term other) {
  static const int factors[] = {2, 2, -1, -1, 3, 4, -2, 6};
  Term divisor = other.is_symbol && other.low > 0 ? other : number_term(gen, tc_gen_draw(gen, 2, 4));
  switch (tc_gen_draw(gen, 0, 6)) {
  case 0:
  case 1: return times(gen, term, TC_GEN_ONE_OF(gen, factors));
  case 2: return sum(gen, term, other);
  case 3: return sum(gen, term, times(gen, other, TC_GEN_ONE_OF(gen, factors)));
  case 4: return plus(gen, term, tc_gen_draw(gen, -4, 4));
  case 5: return modulo(gen, term, divisor);
  default: return quotient(gen, term, divisor);
  }
}

static Term fitted(TcGen *gen, Term term, int size) {
  if (term.high - term.low >= size) return modulo(gen, term, number_term(gen, size));
  int least = -term.low, most = size - 1 - term.high;
  int near = tc_gen_chance(gen, 45) ? 0 : tc_gen_draw(gen, -1, 1);
  return plus(gen, term, near >= least && near <= most ? near : tc_gen_draw(gen, least, most));
}

static TcGenValues affine_counters(TcGen *gen) {
  TcGenValues counters = {0};
  TcGenPool values = gen->function->values;
  for (int i = 0; i < values.count && counters.count < TC_GEN_LIST_LIMIT; i++) {
    if (values.items[i]->is_counter && values.items[i]->role == TC_GEN_DIMENSION)
      tc_gen_add(&counters, values.items[i]);
  }
  return counters;
}

static Term operand_term(TcGen *gen, TcGenValue *value) {
  return leaf(tc_gen_text(gen, value->role == TC_GEN_SYMBOL ? "symbol($v)" : "$v", value), value);
}

static Term symbol_term(TcGen *gen, int low, int high) {
  TcGenValue *value = tc_gen_between(gen, TC_GEN_INDEX, low, high, TC_GEN_SYMBOL);
  return value->literal ? number_term(gen, (int)value->range.low) : operand_term(gen, value);
}

// Mostly the counter that goes with the dimension: the innermost goes with the last.
static Term index_term(TcGen *gen, TcGenValues counters, int from_last, int size) {
  if (counters.count == 0 || (from_last >= counters.count && tc_gen_chance(gen, 60)) || tc_gen_chance(gen, 12)) {
    return symbol_term(gen, 0, size - 1);
  }
  int usual =
      from_last < counters.count && tc_gen_chance(gen, 80) ? from_last : tc_gen_draw(gen, 0, counters.count - 1);
  Term term = operand_term(gen, counters.at[counters.count - 1 - usual]);
  if (tc_gen_chance(gen, 20)) {
    TcGenValue *other = counters.at[tc_gen_draw(gen, 0, counters.count - 1)];
    term = grown(gen, term, tc_gen_chance(gen, 70) ? operand_term(gen, other) : symbol_term(gen, 1, 2));
  }
  return fitted(gen, term, size);
}

const char *tc_gen_affine_indices(TcGen *gen, const TcGenValue *memref, int width) {
  const TcGenScope *scope = gen->function->scope;
  TcGenValues counters = affine_counters(gen);
  TcGenValues fixed = memref == scope->owned ? scope->owned_indices : TC_GEN_NO_VALUES;
  if (fixed.count > 0 && fixed.at[0]->role != TC_GEN_DIMENSION) return NULL;
  int percent = counters.count > 0 ? 94 : scope->depth > 0 ? 10 : 70;
  if (width == 1 && (!tc_gen_chance(gen, percent) || (counters.count == 0 && !tc_gen_allows(gen, tc_gen_affine_nests))))
    return NULL;
  const char *indices = tc_gen_text(gen, "$V", fixed);
  for (int d = fixed.count, last = memref->type.shape.count - 1; d <= last; d++) {
    int size = memref->type.shape.at[d] - (d == last ? width - 1 : 0);
    tc_gen_join(gen, &indices, index_term(gen, counters, last - d, size).text);
  }
  return indices;
}

typedef struct Bounds {
  const char *text; // "1 to 6 step 2"
  int low;
  int high;
} Bounds;

static Bounds plain_bounds(TcGen *gen, int low, int end) {
  return (Bounds){tc_gen_text(gen, "$d to $d", low, end), low, end - 1};
}

static Bounds bounds_within(TcGen *gen, int size, TcGenValue *outer) {
  int low = size > 2 && tc_gen_chance(gen, 30) ? 1 : tc_gen_chance(gen, 6) ? -2 : 0;
  int end = size > 2 && tc_gen_chance(gen, 35) ? size - tc_gen_draw(gen, 1, 2) : size;
  if (tc_gen_chance(gen, 5)) end = low + tc_gen_draw(gen, -1, 1);
  Bounds bounds = plain_bounds(gen, low, end);
  if (outer && tc_gen_chance(gen, 15)) {
    const char *shapes[] = {"affine_map<(d0) -> (d0)>($v) to $d", "0 to min affine_map<(d0) -> (d0 + 1, $d)>($v)"};
    bool starts_there = tc_gen_chance(gen, 50);
    bounds.text = starts_there ? tc_gen_text(gen, shapes[0], outer, end) : tc_gen_text(gen, shapes[1], end, outer);
    bounds.low = starts_there ? (int)outer->range.low : 0;
  } else if (tc_gen_habit(gen, TC_GEN_RUNTIME_SIZES, 30)) {
    TcGenValue *limit = tc_gen_between(gen, TC_GEN_INDEX, tc_gen_chance(gen, 50) ? 0 : -2, size, TC_GEN_SYMBOL);
    bounds = (Bounds){tc_gen_text(gen, "$d to $v", low, limit), low, (int)limit->range.high - 1};
  }
  if (tc_gen_chance(gen, 15)) bounds.text = tc_gen_text(gen, "$s step $d", bounds.text, tc_gen_draw(gen, 2, 3));
  return bounds;
}

static TcGenValue *affine_counter(TcGen *gen, Bounds bounds) {
  TcGenValue *counter = tc_gen_counter(gen, TC_GEN_INDEX, bounds.low, bounds.high);
  counter->role = TC_GEN_DIMENSION;
  return counter;
}

// `carried` comes in as the initial values.
static TcGenValue *open_loop(TcGen *gen, Bounds bounds, TcGenValues *carried) {
  TcGenValue *counter = affine_counter(gen, bounds);
  TcGenValues initial = *carried;
  *carried = tc_gen_names_like(gen, initial);
  const char *iter_args = tc_gen_iter_args(gen, *carried, initial);
  tc_gen_open(gen, tc_gen_names_like(gen, initial), "affine.for $s = $s$s {", counter->name, bounds.text, iter_args);
  tc_gen_offer(gen, counter);
  tc_gen_offer_all(gen, *carried);
  return counter;
}

static void close_region(TcGen *gen, TcGenValues yielded) {
  if (yielded.count > 0) tc_gen_terminator(gen, "affine.yield", yielded);
  tc_gen_close(gen, "}");
}

bool tc_gen_affine_fill(TcGen *gen, TcGenValue *memref, TcGenValue *value) {
  if (tc_gen_chance(gen, 20) || !tc_gen_allows(gen, tc_gen_affine_nests)) return false;
  TcGenValues counters = {0}, none = {0};
  for (int d = 0; d < memref->type.shape.count; d++) {
    tc_gen_add(&counters, open_loop(gen, plain_bounds(gen, 0, memref->type.shape.at[d]), &none));
  }
  tc_gen_line(gen, "affine.store $v, $v[$V] : $t", value, memref, counters, memref);
  for (int d = 0; d < counters.count; d++) close_region(gen, none);
  return true;
}

// Loops over the first of the sizes, and within it over the others. Returns the loop's results.
static TcGenValues write_nest(TcGen *gen, TcGenInts sizes, TcGenValue *outer, TcGenValues carried, bool is_plain) {
  Bounds bounds = is_plain ? plain_bounds(gen, 0, sizes.at[0]) : bounds_within(gen, sizes.at[0], outer);
  TcGenValue *counter = open_loop(gen, bounds, &carried);
  TcGenValues results = gen->function->scope->results;
  if (sizes.count == 1) {
    tc_gen_update(gen);
    if (tc_gen_chance(gen, 25)) tc_gen_update(gen);
    if (carried.count > 0 && tc_gen_chance(gen, 60)) tc_gen_load(gen);
    close_region(gen, tc_gen_next_values(gen, carried));
    return results;
  }
  if (tc_gen_chance(gen, 12)) tc_gen_statements(gen, 1, 1);
  TcGenValues handed = carried.count == 0 && tc_gen_chance(gen, 15) ? tc_gen_carried(gen, 1, 1) : carried;
  TcGenValues inner = write_nest(gen, tc_gen_without(sizes, 0), counter, handed, is_plain);
  if (tc_gen_chance(gen, inner.count > carried.count ? 60 : 8)) tc_gen_store_outcome(gen);
  close_region(gen, carried.count > 0 && tc_gen_chance(gen, 85) ? inner : tc_gen_next_values(gen, carried));
  return results;
}

void tc_gen_affine_nests(TcGen *gen) {
  const TcGenScope *scope = gen->function->scope;
  TcGenInts sizes = tc_gen_buffer(gen, scope->is_parallel)->type.shape;
  TcGenValues counters = affine_counters(gen);
  if (scope->depth > 0)
    sizes = TC_GEN_INTS(sizes.at[sizes.count - 1]);
  else if (sizes.count < 3 && tc_gen_chance(gen, 20))
    sizes = tc_gen_with(sizes, tc_gen_draw(gen, 0, sizes.count), 3);
  bool is_plain = tc_gen_chance(gen, 40);
  do {
    TcGenValues carried = tc_gen_chance(gen, 18) ? tc_gen_carried(gen, 1, 2) : TC_GEN_NO_VALUES;
    write_nest(gen, sizes, counters.count > 0 ? counters.at[counters.count - 1] : NULL, carried, is_plain);
    gen->statements_left--;
  } while (scope->depth == 0 && gen->statements_left > 0 && tc_gen_chance(gen, 35));
}

static void write_parallel_loop(TcGen *gen) {
  TcGenValue *memref = tc_gen_buffer(gen, true);
  TcGenValues counters = {0};
  TcGenInts lower = {0}, upper = {0}, steps = {0};
  for (int d = 0, count = tc_gen_draw(gen, 1, memref->type.shape.count); d < count; d++) {
    tc_gen_append(&upper, memref->type.shape.at[d]);
    tc_gen_append(&lower, upper.at[d] > 1 && tc_gen_chance(gen, 25));
    tc_gen_append(&steps, 1 + tc_gen_chance(gen, 20));
    tc_gen_add(&counters, affine_counter(gen, plain_bounds(gen, lower.at[d], upper.at[d])));
  }
  TcGenValues results = {0};
  const char *reduction = "";
  if (tc_gen_chance(gen, 20)) {
    tc_gen_add(&results, tc_gen_name(gen, tc_gen_scalar(memref->type.element)));
    const char *kinds = tc_gen_is_float(memref->type.element) ? "addf mulf" : "addi addi muli";
    reduction = tc_gen_text(gen, " reduce (\"$s\") -> ($T)", tc_gen_word(gen, kinds), results);
  }
  tc_gen_open(gen, results, "affine.parallel ($V) = ($l) to ($l) step ($l)$s {", counters, lower, upper, steps,
              reduction);
  tc_gen_own(gen, memref, counters);
  if (counters.count < memref->type.shape.count && tc_gen_chance(gen, 70))
    tc_gen_affine_nests(gen);
  else
    tc_gen_update(gen);
  if (results.count > 0) tc_gen_load(gen);
  close_region(gen, results.count > 0 ? TC_GEN_VALUES(tc_gen_outcome(gen, results.at[0]->type)) : results);
}

// The operands of a map or a set: "(d0, d1)[s0]" and "(%i, %j)[%n]".
typedef struct Operands {
  Term leaves[3];
  int count;
  const char *heading;
  const char *text;
} Operands;

static Operands map_operands(TcGen *gen) {
  Operands operands = {.count = tc_gen_draw(gen, 1, 3)};
  TcGenValues dimensions = {0}, symbols = {0};
  const char *symbol_names = "";
  TcGenElement index = TC_GEN_INDEX;
  TcGenQuery query = {.kinds = TC_GEN_SCALAR, .element = &index, .range = &small, .least_role = TC_GEN_DIMENSION};
  for (int i = 0; i < operands.count; i++) {
    TcGenValue *value = tc_gen_chance(gen, 75) ? tc_gen_find(gen, query) : NULL;
    if (!value) value = tc_gen_between(gen, index, tc_gen_chance(gen, 30) ? 1 : -9, 9, TC_GEN_SYMBOL);
    bool is_symbol = value->role == TC_GEN_SYMBOL && tc_gen_chance(gen, 60);
    const char *name = tc_gen_text(gen, is_symbol ? "s$d" : "d$d", is_symbol ? symbols.count : dimensions.count);
    if (is_symbol) tc_gen_join(gen, &symbol_names, name);
    tc_gen_add(is_symbol ? &symbols : &dimensions, value);
    operands.leaves[i] = leaf(name, value);
    operands.leaves[i].is_symbol = is_symbol;
  }
  operands.heading =
      tc_gen_text(gen, "($s)[$s]", tc_gen_dimension_names(gen, tc_gen_counting(dimensions.count)), symbol_names);
  operands.text = tc_gen_text(gen, "($V)[$V]", dimensions, symbols);
  return operands;
}

static Term expression(TcGen *gen, const Operands *operands, int most_steps) {
  Term term = operands->leaves[tc_gen_draw(gen, 0, operands->count - 1)];
  for (int steps = tc_gen_draw(gen, 0, most_steps); steps > 0; steps--) {
    Term other = operands->leaves[tc_gen_draw(gen, 0, operands->count - 1)];
    if (tc_gen_chance(gen, 25)) other = grown(gen, other, other);
    term = grown(gen, term, other);
  }
  return term;
}

static void write_arm(TcGen *gen, TcGenValues results) {
  tc_gen_update(gen);
  if (results.count > 0)
    tc_gen_terminator(gen, "affine.yield", TC_GEN_VALUES(tc_gen_outcome(gen, results.at[0]->type)));
}

static void write_condition(TcGen *gen) {
  Operands operands = map_operands(gen);
  const char *constraints = "";
  for (int count = 1 + tc_gen_chance(gen, 30); count > 0; count--) {
    Term term = expression(gen, &operands, 2);
    term = plus(gen, term, -tc_gen_draw(gen, term.low, term.high));
    tc_gen_join(gen, &constraints, tc_gen_text(gen, "$s $s 0", term.text, tc_gen_word(gen, ">= >= ==")));
  }
  TcGenValues results = tc_gen_names_like(gen, tc_gen_chance(gen, 25) ? tc_gen_carried(gen, 1, 1) : TC_GEN_NO_VALUES);
  tc_gen_open(gen, results,
              results.count ? "affine.if affine_set<$s : ($s)>$s -> $r {" : "affine.if affine_set<$s : ($s)>$s {",
              operands.heading, constraints, operands.text);
  write_arm(gen, results);
  if (results.count > 0 || tc_gen_chance(gen, 40)) {
    tc_gen_reopen(gen, "} else {");
    write_arm(gen, results);
  }
  tc_gen_close(gen, "}");
}

static void write_vector_access(TcGen *gen) {
  TcGenValue *memref = tc_gen_buffer(gen, true);
  TcGenInts strides = tc_gen_strides(memref->type);
  int size = memref->type.shape.at[strides.count - 1];
  if (size < 2 || strides.at[strides.count - 1] != 1 || memref->type.element == TC_GEN_I1) {
    tc_gen_store_outcome(gen);
    return;
  }
  int width = tc_gen_draw(gen, 2, size < 4 ? size : 4);
  TcGenType type = tc_gen_shaped(TC_GEN_VECTOR, memref->type.element, TC_GEN_INTS(width));
  TcGenValue *vector = tc_gen_constant(gen, type);
  if (tc_gen_chance(gen, 50)) {
    const char *indices = tc_gen_affine_indices(gen, memref, width);
    vector =
        tc_gen_mix(gen, tc_gen_op(gen, type, "affine.vector_load $v[$s] : $t, $r", memref, indices, memref), vector);
  }
  tc_gen_line(gen, "affine.vector_store $v, $v[$s] : $t, $t", vector, memref, tc_gen_affine_indices(gen, memref, width),
              memref, vector);
}

const TcGenStatement tc_gen_affine[] = {
    {"affine-nests", tc_gen_affine_nests, 12, TC_GEN_NESTS, 0},
    {"affine-parallel-loops", write_parallel_loop, 2, TC_GEN_NESTS | TC_GEN_SEQUENTIAL, 0},
    {"affine-conditions", write_condition, 2, TC_GEN_NESTS, 0},
    {"affine-vectors", write_vector_access, 1, TC_GEN_SEQUENTIAL, 0},
    {0},
};

static void write_expression(TcGen *gen) {
  Operands operands = map_operands(gen);
  Term term = expression(gen, &operands, 4);
  const char *name = tc_gen_word(gen, "apply apply apply min max");
  bool is_apply = name[0] == 'a';
  if (!is_apply) {
    Term other = tc_gen_chance(gen, 50) ? expression(gen, &operands, 2) : number_term(gen, tc_gen_draw(gen, 0, 5));
    tc_gen_join(gen, &term.text, other.text);
    if (other.low < term.low) term.low = other.low;
    if (other.high > term.high) term.high = other.high;
  }
  TcGenValue *result = tc_gen_op(gen, tc_gen_scalar(TC_GEN_INDEX), "affine.$s affine_map<$s -> ($s)>$s", name,
                                 operands.heading, term.text, operands.text);
  result->range = (TcGenRange){term.low, term.high};
}

static void write_linear_index(TcGen *gen) {
  TcGenInts basis = tc_gen_shape(gen, 2, 3);
  TcGenType index = tc_gen_scalar(TC_GEN_INDEX);
  int last = tc_gen_product(basis) - 1;
  TcGenValue *linear;
  if (tc_gen_chance(gen, 50)) {
    TcGenValues indices = tc_gen_indices(gen, basis);
    const char *promise = tc_gen_chance(gen, 50) ? "disjoint " : "";
    linear = tc_gen_op(gen, index, "affine.linearize_index $s[$V] by ($l) : index", promise, indices, basis);
    linear->range = (TcGenRange){0, last};
    if (tc_gen_chance(gen, 40)) return;
    if (tc_gen_chance(gen, 60)) basis = tc_gen_reshaped(gen, basis);
  } else {
    linear = tc_gen_between(gen, TC_GEN_INDEX, 0, last, TC_GEN_NOT_AFFINE);
  }
  TcGenValues parts = {0};
  for (int d = 0; d < basis.count; d++) {
    tc_gen_add(&parts, tc_gen_name(gen, index));
    parts.at[d]->range = (TcGenRange){0, basis.at[d] - 1};
  }
  tc_gen_results(gen, parts, "affine.delinearize_index $v into ($l) : $r", linear, basis);
}

static void write_index_op(TcGen *gen) {
  TcGenType index = tc_gen_scalar(TC_GEN_INDEX);
  TcGenValue *left = tc_gen_value(gen, index);
  if (tc_gen_chance(gen, 45)) {
    const char *name = tc_gen_word(gen, "add sub mul and or xor maxs mins maxu minu");
    tc_gen_op(gen, index, "index.$s $v, $v", name, left, tc_gen_value(gen, index));
  } else if (tc_gen_chance(gen, 60)) {
    const char *name = tc_gen_word(gen, "divs divu rems remu ceildivs ceildivu floordivs shl shrs shru");
    int number = name[0] != 's' && tc_gen_chance(gen, 30) ? tc_gen_draw(gen, -5, -2) : tc_gen_draw(gen, 1, 33);
    tc_gen_op(gen, index, "index.$s $v, $v", name, left, tc_gen_index(gen, number));
  } else if (tc_gen_chance(gen, 50)) {
    const char *predicate = tc_gen_word(gen, "eq ne slt sle sgt sge ult ule ugt uge");
    tc_gen_op(gen, tc_gen_scalar(TC_GEN_I1), "index.cmp $s($v, $v)", predicate, left, tc_gen_value(gen, index));
  } else {
    TcGenValue *narrow =
        tc_gen_op(gen, tc_gen_scalar(TC_GEN_I32), "index.$s $v : index to $r", tc_gen_word(gen, "casts castu"), left);
    tc_gen_op(gen, index, "index.$s $v : i32 to $r", tc_gen_word(gen, "casts castu"), narrow);
  }
}

const TcGenStatement tc_gen_index_arithmetic[] = {
    {"affine-expressions", write_expression, 4, 0, 0},
    {"linear-indices", write_linear_index, 1, 0, 20},
    {"index-ops", write_index_op, 2, TC_GEN_IN_BODIES, 0},
    {0},
};
