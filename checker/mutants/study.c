#include "checker/mutants/study.h"

#include "checker/mutants/probes.h"
#include "checker/mutants/sample.h"
#include "checker/mutants/suite.h"
#include "ir/print.h"
#include "ir/verify.h"

// NULL if it does not verify.
static TcVersion *build_mutant(TcStudy *study, TcMutant *mutant) {
  TcContext *context = tc_context_create();
  TcError error = {0};
  TcOp *module = tc_parse(context, (TcSource){"", tc_span(study->outputs.items[mutant->output].after), 1}, &error);
  TcOpList ops = tc_op_collect(&context->arena, module);
  TcText description = {0};
  TcText text = {0};
  if (mutant->site.op < ops.count) {
    TcOp *op = ops.items[mutant->site.op];
    mutant->line = op->origin.line;
    tc_text_format(&description, "%s: ", tc_op_name(op));
    tc_plant_fault(op, mutant->kind, mutant->site.variant, &description);
    if (tc_verify(module, &error)) tc_print(&text, module, (TcPrintOptions){0});
  }
  mutant->description = tc_text_finish(&description, &study->arena);
  TcVersion *version = text.length > 0 ? tc_version_parse((TcSource){"mutant", tc_span(text.bytes), 1}, &error) : NULL;
  tc_text_free(&text);
  tc_context_destroy(context);
  return version;
}

// As a case that would catch it.
static bool save_survivor(TcStudy *study, TcMutant *mutant, const TcProbes *probes, const TcProbe *witness,
                          const TcVersion *version, TcError *error) {
  TcArena *arena = &study->arena;
  const TcPassOutput *output = &study->outputs.items[mutant->output];
  mutant->folder = tc_arena_format(arena, "%s/%s-%d", study->survivors_folder, study->pass_names.items[output->pass],
                                   (int)(mutant - study->mutants.items));
  return tc_case_write_inputs(mutant->folder, probes->source->entry, &witness->inputs, error) &&
         tc_case_write_text(mutant->folder, "program.mlir", tc_span(probes->source->context->text), error) &&
         tc_case_write_text(mutant->folder, "original.mlir", tc_span(output->after), error) &&
         tc_case_write_text(mutant->folder, "after.mlir", tc_span(version->context->text), error);
}

static bool decide_fate(TcStudy *study, TcMutant *mutant, TcProbes *probes, TcError *error) {
  const TcPassOutput *output = &study->outputs.items[mutant->output];
  TcVersion *version = build_mutant(study, mutant);
  mutant->fate = TC_FATE_INVALID;
  if (!version) return true;
  TcText difference = {0};
  const TcProbe *witness = tc_find_witness(probes, version, &difference);
  mutant->witness = tc_text_finish(&difference, &study->arena);
  mutant->verdict = tc_suite_verdict(&study->programs.items[output->program], output->before, version->context->text);
  if (tc_verdict_is_finding(mutant->verdict))
    mutant->fate = witness ? TC_FATE_CAUGHT : TC_FATE_UNPROVEN;
  else
    mutant->fate = witness ? TC_FATE_SURVIVED : TC_FATE_EQUIVALENT;
  bool ok = mutant->fate != TC_FATE_SURVIVED || !study->survivors_folder ||
            save_survivor(study, mutant, probes, witness, version, error);
  tc_version_destroy(version);
  return ok;
}

// Moves `next` past the mutants of one program.
static bool study_program(TcStudy *study, int *next, TcError *error) {
  int number = study->outputs.items[study->mutants.items[*next].output].program;
  const TcSuiteProgram *program = &study->programs.items[number];
  TcProbes probes;
  tc_probes_create(&probes, program->source, &program->cases.items[0].inputs, study->seed);
  bool ok = true;
  for (const TcPassOutput *last = NULL; ok && *next < study->mutants.count; ++*next) {
    TcMutant *mutant = &study->mutants.items[*next];
    const TcPassOutput *output = &study->outputs.items[mutant->output];
    if (output->program != number) break;
    if (output != last) tc_probes_set_original(&probes, output->after);
    last = output;
    ok = decide_fate(study, mutant, &probes, error);
    if (study->on_progress) study->on_progress(*next + 1, study->mutants.count);
  }
  tc_probes_free(&probes);
  return ok;
}

bool tc_study_mutants(TcStudy *study, TcError *error) {
  bool ok = tc_collect_pass_outputs(study, error);
  if (ok) tc_draw_mutants(study);
  for (int next = 0; ok && next < study->mutants.count;) ok = study_program(study, &next, error);
  return ok;
}
