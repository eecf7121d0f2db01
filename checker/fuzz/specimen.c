#include "checker/fuzz/specimen.h"

#include <stdlib.h>

#include "base/file.h"
#include "checker/cases/case.h"
#include "checker/cases/find_cases.h"
#include "checker/generate/mutate.h"

enum { SETS_PER_PROGRAM = 3, TRIES_PER_MUTANT = 8 };

const char *tc_origin_name(int origin) {
  return origin == TC_FAMILY_CASES ? "cases" : tc_family_name((TcFamily)origin);
}

static bool load_program(TcSeedCases *cases, const char *path, const TcInputRequest *request, TcError *error) {
  TcText text = {0};
  TcVersion *version = NULL;
  if (tc_read_file(path, TC_MAX_TEXT_SIZE, &text, error))
    version = tc_version_parse((TcSource){path, {tc_text_string(&text), text.length}, 1}, error);
  tc_text_free(&text);
  if (!version) return false;
  TC_PUSH(NULL, cases, (TcSeedCase){.version = version});
  TcInputs *inputs = &cases->items[cases->count - 1].inputs;
  version->entry = tc_find_entry(version->module, request->entry, error);
  if (!version->entry || !tc_make_inputs(version->entry, request, &(TcRunOptions){0}, inputs, error)) return false;
  return inputs->set_count > 0 ||
         tc_error_in_file(error, path, "is defined on no generated input; make it a case folder");
}

// A case that is meant to be undefined has no defined mutants worth looking for.
static bool load_folder(TcArena *arena, TcSeedCases *cases, const char *folder, TcError *error) {
  TcCase found = {0};
  return tc_case_read(arena, folder, &found, error) &&
         (found.undefined || load_program(cases, found.program, &found.inputs, error));
}

static bool load_folders(TcArena *arena, TcSeedCases *cases, const char *root, TcError *error) {
  TcStringList folders = {0};
  bool ok = tc_find_case_folders(arena, TC_LIST_OF(TcStringList, const char *, root), &folders, error);
  for (int i = 0; ok && i < folders.count; i++) ok = load_folder(arena, cases, folders.items[i], error);
  return ok;
}

bool tc_load_seed_cases(TcSeedCases *cases, const char *path, TcError *error) {
  if (!tc_is_folder(path)) return load_program(cases, path, &(TcInputRequest){0}, error);
  TcArena arena = {0};
  int count = cases->count;
  bool ok = load_folders(&arena, cases, path, error);
  tc_arena_free(&arena);
  return ok && (cases->count > count || tc_error_in_file(error, path, "holds no case to mutate"));
}

void tc_seed_cases_free(TcSeedCases *cases) {
  for (int i = 0; i < cases->count; i++) {
    tc_inputs_free(&cases->items[i].inputs);
    tc_version_destroy(cases->items[i].version);
  }
  free(cases->items);
  *cases = (TcSeedCases){0};
}

static TcFuzzSpecimen mutate(const TcSeedCase *original, uint64_t seed) {
  TcFuzzSpecimen specimen = {
      .inputs = {
          .entry = tc_op_string(original->version->entry, "sym_name"),
          .sets = tc_input_set(&original->inputs, (int)(seed % (uint64_t)original->inputs.set_count)),
          .set_count = 1,
      }};
  TcSource source = {"program.mlir", tc_span(original->version->context->text), 1};
  for (uint64_t i = 0; i < TRIES_PER_MUTANT; i++) {
    if (tc_mutate_program(source, specimen.inputs.entry, specimen.inputs.sets, seed + i, &specimen.program.text)) break;
  }
  return specimen;
}

TcFuzzSpecimen tc_make_specimen(const TcChoice *choice, const TcSeedCases *cases, int mlir_version) {
  if (choice->origin == TC_FAMILY_CASES) return mutate(&cases->items[choice->seed_case], choice->seed);
  TcProgramRequest request = {
      .family = (TcFamily)choice->origin,
      .seed = choice->seed,
      .features = choice->features,
      .mlir_version = mlir_version,
      .set_count = SETS_PER_PROGRAM,
  };
  TcFuzzSpecimen specimen = {.inputs.entry = TC_GENERATED_ENTRY};
  tc_generate_program(&request, &specimen.program);
  specimen.inputs.sets = specimen.program.sets.items;
  specimen.inputs.set_count = specimen.program.sets.count;
  return specimen;
}

TcSpan tc_specimen_text(const TcFuzzSpecimen *specimen) {
  return (TcSpan){tc_text_string(&specimen->program.text), specimen->program.text.length};
}
