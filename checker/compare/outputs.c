#include "checker/compare/outputs.h"

static const TcOutput *find_effect(TcOutputList effects, const TcOutput *output) {
  if (output->effect != TC_EFFECT_GLOBAL) return output->index < effects.count ? &effects.items[output->index] : NULL;
  for (int i = 0; i < effects.count; i++) {
    if (strcmp(effects.items[i].name, output->name) == 0) return &effects.items[i];
  }
  return NULL;
}

const TcOutput *tc_counterpart(const TcRunResult *result, const TcOutput *output) {
  if (output->effect != TC_NO_EFFECT) return find_effect(result->effects[output->effect], output);
  for (int i = 0; i < result->outputs.count; i++) {
    const TcOutput *other = &result->outputs.items[i];
    if (other->is_result == output->is_result && other->index == output->index && other->rank == output->rank)
      return other;
  }
  return NULL;
}

bool tc_outputs_are_comparable(const TcOutput *earlier, const TcOutput *later) {
  const TcArray *a = &earlier->array;
  const TcArray *b = &later->array;
  return a->element.width == b->element.width && a->element.format == b->element.format && a->rank == b->rank &&
         memcmp(a->shape, b->shape, sizeof a->shape[0] * (size_t)a->rank) == 0;
}

TcShadow tc_output_shadow(const TcOutput *wide, int64_t element, double value) {
  if (!wide) return tc_shadow_unbounded(value);
  bool is_known = wide->shadows && (wide->shadows[element].flags & TC_SHADOW_KNOWN);
  return is_known ? wide->shadows[element] : tc_shadow_exact(value);
}
