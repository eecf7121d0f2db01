#include "checker/generate/values.h"

#include "checker/generate/kernels.h"

enum { MOST_ELEMENTS = 96, MOST_KERNEL_ELEMENTS = 256 };

static bool has_numbers(TcGenElement element, TcGenNumbers numbers) {
  return numbers == TC_GEN_ANY_NUMBERS || tc_gen_is_float(element) == (numbers == TC_GEN_REALS);
}

static bool may_access(const TcGenScope *scope, const TcGenValue *memref, const TcGenQuery *query) {
  if (!scope->is_parallel) return true;
  if (memref == scope->owned) return !query->is_whole;
  return !query->is_writable && !(scope->owned && memref->buffer == scope->owned->buffer);
}

static bool matches(const TcGenScope *scope, const TcGenValue *value, const TcGenQuery *query) {
  const TcGenType *type = &value->type;
  if (query->kinds && !(type->kind & query->kinds)) return false;
  if (query->type && !tc_gen_same_type(*type, *query->type)) return false;
  if (query->element ? type->element != *query->element : !has_numbers(type->element, query->numbers)) return false;
  if (query->range && !tc_gen_within(value->range, *query->range)) return false;
  if (type->shape.count < query->least_rank || (query->most_rank && type->shape.count > query->most_rank)) return false;
  if ((query->is_static && type->dynamic) || (query->is_counter && !value->is_counter)) return false;
  if (value->role < query->least_role || tc_gen_product(type->shape) > 2 * MOST_KERNEL_ELEMENTS) return false;
  return type->kind != TC_GEN_MEMREF || may_access(scope, value, query);
}

TcGenValue *tc_gen_find(TcGen *gen, TcGenQuery query) {
  const TcGenFunction *function = gen->function;
  bool wants_latest = tc_gen_chance(gen, 55);
  TcGenValue *best = NULL;
  int best_score = -1;
  for (int i = 0; i < function->arguments.count + function->values.count; i++) {
    int after_arguments = i - function->arguments.count;
    TcGenValue *value = after_arguments < 0 ? function->arguments.items[i] : function->values.items[after_arguments];
    if (!matches(function->scope, value, &query)) continue;
    int score = wants_latest ? value->touched : tc_gen_draw(gen, 0, value->uses ? 100 : 300);
    if (score > best_score) {
      best = value;
      best_score = score;
    }
  }
  if (best) best->touched = 0; // So that the next operand is another.
  return best;
}

static TcGenKind one_kind(TcGen *gen, unsigned kinds) {
  for (;;) {
    unsigned kind = 1u << tc_gen_draw(gen, 0, 5);
    if (kind & kinds) return (TcGenKind)kind;
  }
}

TcGenValue *tc_gen_any(TcGen *gen, TcGenQuery query) {
  TcGenValue *found = tc_gen_chance(gen, 88) ? tc_gen_find(gen, query) : NULL;
  if (found) return found;
  TcGenType type = {.kind = one_kind(gen, query.kinds)};
  type.element = query.element ? *query.element : tc_gen_element(gen, query.numbers);
  if (type.kind != TC_GEN_SCALAR) {
    int least = query.least_rank ? query.least_rank : 1;
    int usual = tc_gen_chance(gen, 75) ? 2 : 3;
    int most = query.most_rank && query.most_rank < usual ? query.most_rank : usual;
    type.shape = tc_gen_shape(gen, least, most < least ? least : most);
  }
  bool may_be_dynamic = type.kind & (TC_GEN_TENSOR | TC_GEN_MEMREF) && !query.is_static && !tc_gen_is_kernel(gen);
  if (may_be_dynamic && tc_gen_habit(gen, TC_GEN_RUNTIME_SIZES, 30)) {
    type.dynamic = (unsigned)tc_gen_draw(gen, 1, (1 << type.shape.count) - 1);
  }
  return tc_gen_fresh(gen, type);
}

TcGenValue *tc_gen_value(TcGen *gen, TcGenType type) {
  if (type.kind == TC_GEN_SCALAR && tc_gen_chance(gen, 20)) return tc_gen_constant(gen, type);
  TcGenValue *found = tc_gen_chance(gen, 80) ? tc_gen_find(gen, (TcGenQuery){.type = &type, .is_whole = true}) : NULL;
  return found ? found : tc_gen_fresh(gen, type);
}

TcGenValues tc_gen_values_like(TcGen *gen, TcGenValues models) {
  TcGenValues values = {0};
  for (int i = 0; i < models.count; i++) {
    TcGenValue *found = tc_gen_find(gen, (TcGenQuery){.type = &models.at[i]->type});
    tc_gen_add(&values, found ? found : tc_gen_fresh(gen, models.at[i]->type));
  }
  return values;
}

TcGenValue *tc_gen_argument(TcGen *gen, TcGenType type) {
  TcGenValue *argument = tc_gen_name(gen, type);
  argument->name = tc_gen_text(gen, "%arg$d", gen->function->arguments.count);
  argument->role = TC_GEN_SYMBOL;
  argument->has_fixed_bits = type.kind != TC_GEN_MEMREF;
  TC_PUSH(&gen->arena, &gen->function->arguments, argument);
  return argument;
}

TcGenValue *tc_gen_fresh(TcGen *gen, TcGenType type) {
  if (type.kind == TC_GEN_TENSOR && tc_gen_is_kernel(gen)) return tc_gen_fresh_tile(gen, type);
  bool is_plain = type.kind == TC_GEN_WINDOW || tc_gen_chance(gen, 75);
  if (gen->function->is_entry && is_plain) return tc_gen_argument(gen, type);
  if (type.kind == TC_GEN_MEMREF) return tc_gen_allocate(gen, type);
  if (type.kind == TC_GEN_TENSOR && (type.dynamic || tc_gen_chance(gen, 50))) return tc_gen_filled(gen, type);
  return tc_gen_constant(gen, type);
}

TcGenValues tc_gen_unused(TcGen *gen, unsigned kinds, int limit) {
  const TcGenFunction *function = gen->function;
  TcGenValues unused = {0};
  for (int i = function->values.count - 1; i >= function->scope->first_value && unused.count < limit; i--) {
    TcGenValue *value = function->values.items[i];
    if (value->uses == 0 && value->type.kind & kinds) tc_gen_add(&unused, value);
  }
  return unused;
}

// Brings a counter or any other integer into the range, as an address computation would.
static TcGenValue *fold_into(TcGen *gen, TcGenValue *value, TcGenRange range) {
  TcGenType type = value->type;
  int64_t room = range.high - range.low;
  bool is_small = tc_gen_within(value->range, (TcGenRange){-99, 99});
  int64_t span = is_small ? value->range.high - value->range.low : INT64_MAX;
  if (span <= room) {
    int64_t start = range.low + tc_gen_draw(gen, 0, (int)(room - span));
    bool is_reversed = tc_gen_chance(gen, 25);
    TcGenValue *shift = tc_gen_integer(gen, type, is_reversed ? start + value->range.high : start - value->range.low);
    return tc_gen_binary(gen, is_reversed ? "arith.subi" : "arith.addi", shift, value);
  }
  value = tc_gen_binary(gen, "arith.remui", value, tc_gen_integer(gen, type, room + 1));
  return range.low == 0 ? value : tc_gen_binary(gen, "arith.addi", value, tc_gen_integer(gen, type, range.low));
}

TcGenValue *tc_gen_between(TcGen *gen, TcGenElement element, int low, int high, TcGenAffineRole role) {
  TcGenType type = tc_gen_scalar(element);
  TcGenRange range = {low, high};
  TcGenQuery fitting = {.type = &type, .range = &range, .least_role = role};
  TcGenValue *found = tc_gen_chance(gen, 75) ? tc_gen_find(gen, fitting) : NULL;
  if (found) return found;
  if (low < high && role == TC_GEN_NOT_AFFINE && tc_gen_chance(gen, 60)) {
    found = tc_gen_find(gen, (TcGenQuery){.type = &type, .is_counter = tc_gen_chance(gen, 75)});
    if (found) return fold_into(gen, found, range);
  }
  if (low < high && gen->function->is_entry && tc_gen_habit(gen, TC_GEN_RUNTIME_SIZES, 55)) {
    found = tc_gen_argument(gen, type);
    found->range = range;
    return found;
  }
  return tc_gen_integer(gen, type, tc_gen_draw(gen, low, high));
}

TcGenValues tc_gen_indices(TcGen *gen, TcGenInts shape) {
  TcGenValues indices = {0};
  for (int d = 0; d < shape.count; d++) {
    tc_gen_add(&indices, tc_gen_between(gen, TC_GEN_INDEX, 0, shape.at[d] - 1, TC_GEN_NOT_AFFINE));
  }
  return indices;
}

TcGenValue *tc_gen_hidden_index(TcGen *gen, int number) {
  if (!gen->function->is_entry || tc_gen_chance(gen, 30)) return tc_gen_index(gen, number);
  TcGenType type = tc_gen_scalar(TC_GEN_INDEX);
  TcGenRange range = {number, number};
  TcGenValue *index = tc_gen_find(gen, (TcGenQuery){.type = &type, .range = &range});
  if (!index) index = tc_gen_argument(gen, type);
  index->range = range;
  return index;
}

TcGenValues tc_gen_sizes(TcGen *gen, TcGenType type) {
  TcGenValues sizes = {0};
  for (int d = 0; d < type.shape.count; d++) {
    if (type.dynamic >> d & 1) tc_gen_add(&sizes, tc_gen_hidden_index(gen, type.shape.at[d]));
  }
  return sizes;
}

void tc_gen_narrow(TcGen *gen, const TcGenValue *value, TcGenRange range) {
  TcGenValue *narrowed = tc_arena_copy(&gen->arena, value, sizeof *value);
  if (range.low > narrowed->range.low) narrowed->range.low = range.low;
  if (range.high < narrowed->range.high) narrowed->range.high = range.high;
  if (!value->literal && narrowed->range.low <= narrowed->range.high) tc_gen_offer(gen, narrowed);
}

TcGenElement tc_gen_any_element(TcGen *gen, TcGenNumbers numbers) {
  static const TcGenElement integers[] = {TC_GEN_I1, TC_GEN_I8, TC_GEN_I8, TC_GEN_I16, TC_GEN_I64, TC_GEN_I64};
  if (numbers == TC_GEN_REALS || (numbers == TC_GEN_ANY_NUMBERS && tc_gen_habit(gen, TC_GEN_FLOATS, 60))) {
    if (tc_gen_habit(gen, TC_GEN_NARROW_FLOATS, 40)) return tc_gen_chance(gen, 60) ? TC_GEN_F16 : TC_GEN_BF16;
    return tc_gen_habit(gen, TC_GEN_MIXED_WIDTHS, 25) ? TC_GEN_F64 : TC_GEN_F32;
  }
  if (!tc_gen_habit(gen, TC_GEN_MIXED_WIDTHS, 65)) return TC_GEN_I32;
  if (gen->request.family == TC_FAMILY_ARITH && tc_gen_chance(gen, 20)) return TC_GEN_INDEX;
  return TC_GEN_ONE_OF(gen, integers);
}

TcGenElement tc_gen_element(TcGen *gen, TcGenNumbers numbers) {
  bool is_usual = has_numbers(gen->usual_element, numbers) && tc_gen_chance(gen, 80);
  return is_usual ? gen->usual_element : tc_gen_any_element(gen, numbers);
}

static int random_size(TcGen *gen) {
  static const int sizes[] = {2, 2, 3, 3, 4, 4, 4, 4, 5, 6, 6, 7, 8};
  if (tc_gen_habit(gen, TC_GEN_UNIT_SIZES, 25)) return 1;
  if (tc_gen_is_kernel(gen)) return 1 << tc_gen_draw(gen, 1, tc_gen_chance(gen, 85) ? 4 : 7);
  return tc_gen_chance(gen, 4) ? tc_gen_draw(gen, 9, 35) : TC_GEN_ONE_OF(gen, sizes);
}

TcGenInts tc_gen_shape(TcGen *gen, int least_rank, int most_rank) {
  int rank = tc_gen_draw(gen, least_rank, most_rank);
  TcGenInts shape = {0};
  // Long enough to be cut into several tiles.
  if (rank > 0 && rank < 3 && gen->request.family == TC_FAMILY_LINALG && tc_gen_chance(gen, 4)) {
    if (rank == 2) tc_gen_append(&shape, tc_gen_draw(gen, 1, 3));
    return tc_gen_with(shape, tc_gen_draw(gen, 0, shape.count), tc_gen_draw(gen, 63, 140));
  }
  for (int d = 0; d < rank; d++) {
    tc_gen_append(&shape, d > 0 && tc_gen_chance(gen, 25) ? shape.at[d - 1] : random_size(gen));
  }
  while (tc_gen_product(shape) > (tc_gen_is_kernel(gen) ? MOST_KERNEL_ELEMENTS : MOST_ELEMENTS)) {
    int *size = &shape.at[tc_gen_draw(gen, 0, rank - 1)];
    *size = (*size + 1) / 2;
  }
  return shape;
}

TcGenInts tc_gen_reshaped(TcGen *gen, TcGenInts shape) {
  int left = tc_gen_product(shape);
  TcGenInts result = {0};
  for (int rank = tc_gen_draw(gen, 1, 3); rank > 1; rank--) {
    int size = tc_gen_draw(gen, 1, left < 8 ? left : 8);
    while (left % size != 0) size--;
    tc_gen_append(&result, size);
    left /= size;
  }
  return tc_gen_with(result, tc_gen_draw(gen, 0, result.count), left);
}

unsigned tc_gen_value_kinds(const TcGen *gen) {
  if (gen->function->scope->is_scalar) return TC_GEN_SCALAR;
  switch (gen->request.family) {
  case TC_FAMILY_ARITH:
  case TC_FAMILY_LOOPS: return TC_GEN_SCALAR;
  case TC_FAMILY_VECTOR: return TC_GEN_SCALAR | TC_GEN_VECTOR;
  default: return TC_GEN_SCALAR | TC_GEN_TENSOR;
  }
}

TcGenElement tc_gen_counter_element(const TcGen *gen) {
  return tc_gen_is_kernel(gen) ? TC_GEN_I32 : TC_GEN_INDEX;
}
