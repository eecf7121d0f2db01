#include "checker/mutants/sample.h"

#include <stdlib.h>

#include "base/file.h"
#include "checker/inputs/fill.h"
#include "checker/mutants/suite.h"
#include "compiler/pipeline.h"
#include "ir/print.h"

static TcSuiteProgram *program_with_text(TcStudy *study, const char *folder, const char *path, const char *text) {
  for (int i = 0; i < study->programs.count; i++) {
    if (tc_span_is(study->programs.items[i].source.text, text)) return &study->programs.items[i];
  }
  TC_PUSH(&study->arena, &study->programs, (TcSuiteProgram){.source = {path, tc_span(text), 1}, .folder = folder});
  return &study->programs.items[study->programs.count - 1];
}

static bool add_case(TcStudy *study, const char *folder, TcError *error) {
  TcCase description;
  TcText contents = {0};
  bool ok = tc_case_read(&study->arena, folder, &description, error) &&
            tc_read_file(description.program, TC_MAX_TEXT_SIZE, &contents, error);
  const char *text = tc_text_finish(&contents, &study->arena);
  if (!ok || description.undefined) return ok;
  if (tc_case_passes(&description, (TcSource){description.program, tc_span(text), 1}, &study->passes)) {
    TcSuiteProgram *program = program_with_text(study, folder, description.program, text);
    TC_PUSH(&study->arena, &program->cases, description);
  } else {
    TC_PUSH(&study->arena, &study->left_out, folder);
  }
  return true;
}

typedef struct Collector {
  TcStudy *study;
  int program;
  const char *text;
  int first_new_op; // By id.
} Collector;

static const char *print_module(TcArena *arena, const TcOp *module) {
  TcText text = {0};
  tc_print(&text, module, (TcPrintOptions){0});
  return tc_text_finish(&text, arena);
}

static int number_pass(TcStudy *study, const char *name) {
  for (int i = 0; i < study->pass_names.count; i++) {
    if (strcmp(study->pass_names.items[i], name) == 0) return i;
  }
  TC_PUSH(&study->arena, &study->pass_names, name);
  return study->pass_names.count - 1;
}

// The body of a named linalg op is not in the text, and so cannot be changed.
static bool is_implied(const TcOp *op) {
  const TcOp *parent = tc_op_parent(op);
  return parent && tc_op_in_dialect(parent, TC_DIALECT_LINALG) && !tc_op_is(parent, TC_OP_LINALG_GENERIC);
}

static bool find_sites(TcArena *arena, TcOpList ops, int first_id, TcPassOutput *output) {
  bool has_sites = false;
  for (int kind = 0; kind < TC_FAULT_KIND_COUNT; kind++) output->sites[kind].count = 0;
  for (int i = 0; i < ops.count; i++) {
    for (int kind = 0; kind < TC_FAULT_KIND_COUNT && !is_implied(ops.items[i]); kind++) {
      // An older barrier may only now have come to matter, as when a program is split among threads.
      if (ops.items[i]->id < first_id && kind != TC_FAULT_DROPPED_WAIT) continue;
      int count = tc_count_faults(ops.items[i], (TcFaultKind)kind);
      for (int variant = 0; variant < count; variant++) TC_PUSH(arena, &output->sites[kind], (TcFaultSite){i, variant});
      has_sites |= count > 0 && ops.items[i]->id >= first_id;
    }
  }
  return has_sites;
}

// Faults go into the ops that the pass made. If none fits there, as after a pass that only erases, they go anywhere.
static bool note_output(void *state, const TcPassEvent *event) {
  Collector *collector = state;
  TcArena *arena = &collector->study->arena;
  TcArena scratch = {0};
  const char *text = print_module(&scratch, event->module);
  if (strcmp(text, collector->text) != 0) {
    TcPassOutput output = {.program = collector->program, .before = collector->text};
    collector->text = output.after = tc_arena_string(arena, text, strlen(text));
    TcOpList ops = tc_op_collect(&scratch, event->module);
    if (find_sites(arena, ops, collector->first_new_op, &output) || find_sites(arena, ops, 0, &output)) {
      output.pass = number_pass(collector->study, event->pass->name);
      TC_PUSH(arena, &collector->study->outputs, output);
    }
  }
  collector->first_new_op = event->module->context->op_count;
  tc_arena_free(&scratch);
  return true;
}

static bool run_passes(TcStudy *study, const TcPipeline *pipeline, int program, TcError *error) {
  TcContext *context = tc_context_create();
  TcOp *module = tc_parse(context, study->programs.items[program].source, error);
  bool ok = module != NULL;
  if (ok) {
    Collector collector = {study, program, print_module(&study->arena, module), context->op_count};
    ok = tc_pipeline_run(pipeline, module, &(TcPipelineOptions){.after_pass = note_output, .state = &collector}, error);
  }
  tc_context_destroy(context);
  return ok;
}

bool tc_collect_pass_outputs(TcStudy *study, TcError *error) {
  TcPipeline pipeline;
  bool ok = tc_pipeline_parse(&pipeline, study->passes.passes, study->passes.extra_passes, error);
  for (int i = 0; ok && i < study->folders.count; i++) ok = add_case(study, study->folders.items[i], error);
  for (int i = 0; ok && i < study->programs.count; i++) ok = run_passes(study, &pipeline, i, error);
  tc_pipeline_free(&pipeline);
  return ok;
}

// Drawing

typedef struct Lottery {
  uint64_t seed;
  uint64_t draws;
} Lottery;

static int draw(Lottery *lottery, int count) {
  return (int)(tc_random_at(lottery->seed, lottery->draws++) % (uint64_t)count);
}

static TcIntList kinds_left(TcArena *arena, const TcPassOutput *output) {
  TcIntList kinds = {0};
  for (int kind = 0; kind < TC_FAULT_KIND_COUNT; kind++) {
    if (output->sites[kind].count > 0) TC_PUSH(arena, &kinds, kind);
  }
  return kinds;
}

// The site is used up, and so is its output once it has no other.
static TcMutant draw_mutant(TcStudy *study, Lottery *lottery, TcIntList *outputs) {
  int64_t *place = &outputs->items[draw(lottery, outputs->count)];
  TcPassOutput *output = &study->outputs.items[*place];
  TcIntList kinds = kinds_left(&study->arena, output);
  TcMutant mutant = {.output = (int)*place, .kind = (TcFaultKind)kinds.items[draw(lottery, kinds.count)]};
  TcFaultSite *site = &output->sites[mutant.kind].items[draw(lottery, output->sites[mutant.kind].count)];
  mutant.site = *site;
  *site = output->sites[mutant.kind].items[--output->sites[mutant.kind].count];
  if (kinds_left(&study->arena, output).count == 0) *place = outputs->items[--outputs->count];
  return mutant;
}

static int in_order(const void *one, const void *other) {
  const TcMutant *a = one;
  const TcMutant *b = other;
  if (a->output != b->output) return a->output - b->output;
  if (a->site.op != b->site.op) return a->site.op - b->site.op;
  return a->kind != b->kind ? (int)a->kind - (int)b->kind : a->site.variant - b->site.variant;
}

void tc_draw_mutants(TcStudy *study) {
  TcIntList *outputs = TC_NEW_ARRAY(&study->arena, TcIntList, study->pass_names.count); // Of each pass.
  for (int i = 0; i < study->outputs.count; i++) TC_PUSH(&study->arena, &outputs[study->outputs.items[i].pass], i);
  Lottery lottery = {.seed = study->seed};
  for (int drawn = -1; drawn < study->mutants.count;) {
    drawn = study->mutants.count;
    for (int pass = 0; pass < study->pass_names.count && study->mutants.count < study->count; pass++) {
      if (outputs[pass].count > 0)
        TC_PUSH(&study->arena, &study->mutants, draw_mutant(study, &lottery, &outputs[pass]));
    }
  }
  if (study->mutants.count > 0) qsort(study->mutants.items, (size_t)study->mutants.count, sizeof(TcMutant), in_order);
}
