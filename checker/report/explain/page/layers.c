// How far each tensor of a model lies from its counterpart before the pass, in the order that they are computed.
#include <math.h>
#include <stdlib.h>

#include "checker/report/explain/page/parts.h"
#include "checker/report/explain/sketch.h"

enum { FEWEST_LAYERS = 8, MOST_BARS = 400 };

typedef struct Layer {
  const TcValue *value;
  double distance;
} Layer;

typedef struct Survey {
  TcSketches earlier;
  TC_LIST(Layer) layers;
} Survey;

// What is computed within a loop or a combiner is no layer.
static bool is_layer(const TcValue *value, const TcData *data) {
  return data && !data->view && value->op && !tc_op_has_trait(value->op, TC_CONSTANT) &&
         tc_op_has_trait(tc_op_parent(value->op), TC_FUNCTION) && tc_can_sketch(value, data) &&
         !tc_lane_poison(data, 0);
}

static void observe_earlier(void *state, const TcValue *value, const TcData *data, const int64_t program[3]) {
  (void)program;
  if (is_layer(value, data)) tc_add_sketch(&((Survey *)state)->earlier, data);
}

static void observe_later(void *state, const TcValue *value, const TcData *data, const int64_t program[3]) {
  (void)program;
  Survey *survey = state;
  double distance = is_layer(value, data) ? tc_distance_to_nearest(&survey->earlier, data) : INFINITY;
  if (isfinite(distance)) TC_PUSH(NULL, &survey->layers, (Layer){value, distance});
}

static TcBar bar_of(TcArena *arena, Layer layer, const TcValue *suspect) {
  const TcOp *op = layer.value->op;
  TcText label = {0};
  if (layer.value->name) tc_text_format(&label, "%%%s = ", layer.value->name);
  tc_text_format(&label, "%s at ", tc_op_name(op));
  tc_origin_print(&label, op->context, op->origin);
  tc_text_format(&label, ": %.1e", layer.distance);
  bool is_suspect = suspect && tc_op_contains(op, suspect->op);
  TcVerdict shade = is_suspect ? TC_VERDICT_DIFFERS : layer.distance > 0 ? TC_VERDICT_ROUNDING : TC_VERDICT_IDENTICAL;
  return (TcBar){layer.distance, shade, tc_text_finish(&label, arena)};
}

// In a deep model, a bar shows the worst of several layers.
static void add_section(TcText *out, const Survey *survey, const TcValue *suspect) {
  TcArena arena = {0};
  int group = (survey->layers.count + MOST_BARS - 1) / MOST_BARS;
  TcBar *bars = TC_NEW_ARRAY(&arena, TcBar, MOST_BARS);
  for (int i = 0; i < survey->layers.count; i++) {
    TcBar bar = bar_of(&arena, survey->layers.items[i], suspect);
    TcBar *shown = &bars[i / group];
    if (bar.shade > shown->shade || (bar.shade == shown->shade && bar.size > shown->size)) *shown = bar;
  }
  tc_text_add(out, "<h2>Error, layer by layer</h2>\n<p>The relative distance from each tensor to the nearest that the "
                   "program computed before the pass. The first new value is red. A lone tall bar is a tensor that "
                   "the pass added.</p>\n");
  tc_html_add_chart(out, bars, (survey->layers.count + group - 1) / group);
  tc_arena_free(&arena);
}

void tc_html_add_layers(TcText *out, const TcFailure *failure, const TcValue *suspect) {
  if (!tc_op_is(failure->later->entry, TC_OP_FUNC_FUNC) || failure->inputs->ranks > 0) return;
  Survey survey = {0};
  tc_observe_failure(failure, observe_earlier, observe_later, &survey);
  if (survey.layers.count >= FEWEST_LAYERS) add_section(out, &survey, suspect);
  free(survey.earlier.items);
  free(survey.layers.items);
}
