// Edits that put the values of a run in the place of the ops that computed them.
#include <stdlib.h>

#include "checker/reduce/edits.h"
#include "ir/builder.h"

// A longer constant would be harder to read than the ops that it replaces.
enum { LONGEST_CONSTANT = 16, LONGEST_ARGUMENT = 1 << 20 };

typedef struct Observations {
  TcArena *arena;
  TcIntList *bits; // By value id: its lanes when it was first or last computed.
  bool keeps_last;
} Observations;

static bool holds_numbers(const TcType *type) {
  const TcType *element = tc_element_type(type);
  bool is_value = type == element || type->kind == TC_TYPE_TENSOR || type->kind == TC_TYPE_VECTOR;
  return is_value && (tc_type_is_int(element) || element->format) && element->width <= 64 && tc_type_is_static(type) &&
         tc_type_element_count(type) > 0 && tc_type_element_count(type) <= LONGEST_ARGUMENT;
}

// The body of a reduction runs on many lanes at once, so there may be more of them than the type has.
static void observe(void *state, const TcValue *value, const TcData *data, const int64_t program[3]) {
  (void)program;
  const Observations *seen = state;
  TcIntList *bits = &seen->bits[value->id];
  if ((bits->count > 0 && !seen->keeps_last) || !holds_numbers(value->type)) return;
  bits->count = 0;
  TcScalarType type = tc_lane_type(value->type);
  for (int64_t i = 0; i < tc_type_element_count(value->type) && i < data->count; i++) {
    uint64_t lane = tc_lane_poison(data, i) ? 0 : tc_lane_to_bits(type, data->lanes[i]);
    TC_PUSH(seen->arena, bits, type.format ? (int64_t)lane : tc_int_canonical(type.width, lane));
  }
}

static Observations observe_run(const TcDraft *draft, bool keeps_last) {
  TcArena *arena = &draft->context->arena;
  Observations seen = {arena, TC_NEW_ARRAY(arena, TcIntList, draft->context->value_count), keeps_last};
  TcRunOptions options = *draft->run;
  options.observer = observe;
  options.observer_state = &seen;
  TcLaunch launch = tc_draft_launch(draft);
  TcRunResult result = {0};
  tc_interpret(&launch, &options, &result);
  tc_run_result_free(&result);
  return seen;
}

// Zeros for a value that was never computed.
static int64_t lane_of(TcIntList bits, int64_t lane) {
  return lane < bits.count ? bits.items[lane] : 0;
}

static bool is_uniform(TcIntList bits) {
  for (int i = 1; i < bits.count; i++) {
    if (bits.items[i] != bits.items[0]) return false;
  }
  return true;
}

static const TcAttr *uniform_attr(TcContext *context, const TcType *type, int64_t bits) {
  if (tc_type_is_shaped(type)) return tc_attr_dense(context, type, TC_INTS(bits));
  return tc_attr_new(context,
                     (TcAttr){.kind = type->format ? TC_ATTR_FLOAT : TC_ATTR_INTEGER, .type = type, .integer = bits});
}

static TcValue *as_constant(TcDraft *draft, const TcValue *value, TcIntList bits) {
  TcBuilder builder = tc_builder_before(value->op);
  bool is_listed =
      !is_uniform(bits) && bits.count <= LONGEST_CONSTANT && bits.count == tc_type_element_count(value->type);
  return tc_build_constant(&builder, is_listed ? tc_attr_dense(draft->context, value->type, bits)
                                               : uniform_attr(draft->context, value->type, lane_of(bits, 0)));
}

static TcValue *as_argument(TcDraft *draft, const TcValue *value, TcIntList bits) {
  TcArray array = {.element = tc_scalar_type_of(value->type),
                   .rank = tc_type_is_shaped(value->type) ? value->type->rank : 0};
  for (int i = 0; i < array.rank; i++) array.shape[i] = value->type->shape[i];
  array.bytes = tc_allocate(tc_array_size(&array));
  int64_t count = tc_array_count(&array);
  for (int64_t i = 0; i < count; i++) tc_array_set(&array, i, lane_of(bits, i));
  return tc_draft_add_argument(draft, value->type, array);
}

static bool can_be_constant(const TcDraft *draft, const TcValue *value) {
  (void)draft;
  return !tc_op_has_trait(value->op, TC_CONSTANT);
}

// A kernel takes no tensors, and each rank would need a value of its own.
static bool can_be_argument(const TcDraft *draft, const TcValue *value) {
  const TcAttr *constant = tc_constant_value(value->op);
  if (constant && (constant->kind != TC_ATTR_DENSE || constant->dense.is_splat)) return false;
  return draft->inputs.ranks == 0 && tc_op_contains(draft->entry, value->op) &&
         (!tc_type_is_shaped(value->type) || tc_op_is(draft->entry, TC_OP_FUNC_FUNC));
}

static void replace_values(TcDraft *draft, bool (*is_site)(const TcDraft *, const TcValue *),
                           TcValue *(*replacement)(TcDraft *, const TcValue *, TcIntList), bool keeps_last) {
  TcValueList chosen = {0};
  for (int i = 0; i < draft->ops.count; i++) {
    TcValueList results = draft->ops.items[i]->results;
    for (int j = 0; j < results.count; j++) {
      TcValue *value = results.items[j];
      if (value->uses && holds_numbers(value->type) && is_site(draft, value) && tc_draft_takes(draft))
        TC_PUSH(&draft->context->arena, &chosen, value);
    }
  }
  if (chosen.count == 0) return;
  Observations seen = observe_run(draft, keeps_last);
  for (int i = 0; i < chosen.count; i++) {
    TcValue *value = chosen.items[i];
    // Its users may have gone already.
    if (value->uses) tc_value_replace_uses(value, replacement(draft, value, seen.bits[value->id]));
    if (!tc_has_used_result(value->op) && !(tc_op_effects(value->op) & TC_WRITES)) tc_op_erase(value->op);
  }
}

void tc_make_constants(TcDraft *draft) {
  replace_values(draft, can_be_constant, as_constant, false);
}

void tc_make_arguments(TcDraft *draft) {
  replace_values(draft, can_be_argument, as_argument, false);
}

void tc_make_arguments_of_last_values(TcDraft *draft) {
  replace_values(draft, can_be_argument, as_argument, true);
}

static void offer_constant(TcDraft *draft, TcOp *op, int64_t bits) {
  if (tc_draft_takes(draft)) tc_op_set_attr(op, "value", uniform_attr(draft->context, tc_op_result(op)->type, bits));
}

void tc_simplify_constants(TcDraft *draft) {
  enum { SMALL = 4 };
  for (int i = 0; i < draft->ops.count; i++) {
    TcOp *op = draft->ops.items[i];
    if (!tc_op_is(op, TC_OP_ARITH_CONSTANT) || !holds_numbers(tc_op_result(op)->type)) continue;
    const TcAttr *value = tc_op_attr(op, "value");
    int64_t integer = 0;
    if (tc_value_is_int_constant(tc_op_result(op), &integer)) {
      if (integer >= -SMALL && integer <= SMALL) continue;
      offer_constant(draft, op, integer < 0 ? -1 : 2);
      offer_constant(draft, op, integer / 2);
    } else if (value->kind == TC_ATTR_DENSE && value->dense.bytes && !value->dense.is_splat) {
      offer_constant(draft, op, tc_attr_bits(value, 0));
    }
  }
}
