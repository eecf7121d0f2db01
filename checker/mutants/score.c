#include "checker/mutants/score.h"

static const char *const fate_names[TC_FATE_COUNT] = {"caught", "survived", "equivalent", "unproven", "invalid"};

static const TcPassOutput *output_of(const TcStudy *study, const TcMutant *mutant) {
  return &study->outputs.items[mutant->output];
}

int tc_count_mutants(const TcStudy *study, TcFate fate, int pass, int kind) {
  int count = 0;
  for (int i = 0; i < study->mutants.count; i++) {
    const TcMutant *mutant = &study->mutants.items[i];
    count += mutant->fate == fate && (pass < 0 || output_of(study, mutant)->pass == pass) &&
             (kind < 0 || (int)mutant->kind == kind);
  }
  return count;
}

static void print_heading(TcText *out, const char *name) {
  tc_text_format(out, "%-28s %6s", name, "score");
  for (int fate = 0; fate < TC_FATE_COUNT; fate++) tc_text_format(out, " %10s", fate_names[fate]);
  tc_text_add_char(out, '\n');
}

// The share is rounded down, so that it never flatters.
static void print_row(TcText *out, const TcStudy *study, const char *name, int pass, int kind) {
  int64_t caught = tc_count_mutants(study, TC_FATE_CAUGHT, pass, kind);
  int64_t changing = caught + tc_count_mutants(study, TC_FATE_SURVIVED, pass, kind);
  int permille = changing > 0 ? (int)(1000 * caught / changing) : 0;
  if (changing > 0)
    tc_text_format(out, "%-28s %3d.%d%%", name, permille / 10, permille % 10);
  else
    tc_text_format(out, "%-28s %6s", name, "-");
  for (int fate = 0; fate < TC_FATE_COUNT; fate++)
    tc_text_format(out, " %10d", tc_count_mutants(study, (TcFate)fate, pass, kind));
  tc_text_add_char(out, '\n');
}

static void print_survivor(TcText *out, const TcStudy *study, const TcMutant *mutant) {
  const TcPassOutput *output = output_of(study, mutant);
  tc_text_format(out, "survivor: %s after %s, line %d: %s, %s\n  the suite says %s; on other inputs, %s\n",
                 study->programs.items[output->program].folder, study->pass_names.items[output->pass], mutant->line,
                 tc_fault_kind_name(mutant->kind), mutant->description, tc_verdict_name(mutant->verdict),
                 mutant->witness);
  if (mutant->folder) tc_text_format(out, "  saved in %s\n", mutant->folder);
}

void tc_print_score(TcText *out, const TcStudy *study) {
  for (int i = 0; i < study->left_out.count; i++)
    tc_text_format(out, "left out: %s does not pass with no fault planted\n", study->left_out.items[i]);
  for (int i = 0; i < study->mutants.count; i++) {
    if (study->mutants.items[i].fate == TC_FATE_SURVIVED) print_survivor(out, study, &study->mutants.items[i]);
  }
  if (out->length > 0) tc_text_add_char(out, '\n');
  print_heading(out, "pass");
  for (int i = 0; i < study->pass_names.count; i++) print_row(out, study, study->pass_names.items[i], i, -1);
  tc_text_add_char(out, '\n');
  print_heading(out, "fault");
  for (int i = 0; i < TC_FAULT_KIND_COUNT; i++) print_row(out, study, tc_fault_kind_name((TcFaultKind)i), -1, i);
  tc_text_add_char(out, '\n');
  print_row(out, study, "all", -1, -1);
}

static json_t *counts_json(const TcStudy *study, int pass, int kind) {
  json_t *counts = json_object();
  for (int fate = 0; fate < TC_FATE_COUNT; fate++)
    json_object_set_new(counts, fate_names[fate], json_integer(tc_count_mutants(study, (TcFate)fate, pass, kind)));
  return counts;
}

static json_t *survivor_json(const TcStudy *study, const TcMutant *mutant) {
  const TcPassOutput *output = output_of(study, mutant);
  return json_pack("{s:o, s:o, s:i, s:s, s:o, s:s, s:o, s:o*}", "case",
                   tc_json_text(study->programs.items[output->program].folder), "pass",
                   tc_json_text(study->pass_names.items[output->pass]), "line", mutant->line, "fault",
                   tc_fault_kind_name(mutant->kind), "change", tc_json_text(mutant->description), "verdict",
                   tc_verdict_name(mutant->verdict), "message", tc_json_text(mutant->witness), "folder",
                   mutant->folder ? tc_json_text(mutant->folder) : NULL);
}

json_t *tc_score_json(const TcStudy *study) {
  json_t *passes = json_object();
  json_t *faults = json_object();
  json_t *survivors = json_array();
  json_t *left_out = json_array();
  for (int i = 0; i < study->pass_names.count; i++)
    json_object_set_new(passes, study->pass_names.items[i], counts_json(study, i, -1));
  for (int i = 0; i < TC_FAULT_KIND_COUNT; i++)
    json_object_set_new(faults, tc_fault_kind_name((TcFaultKind)i), counts_json(study, -1, i));
  for (int i = 0; i < study->mutants.count; i++) {
    if (study->mutants.items[i].fate == TC_FATE_SURVIVED)
      json_array_append_new(survivors, survivor_json(study, &study->mutants.items[i]));
  }
  for (int i = 0; i < study->left_out.count; i++)
    json_array_append_new(left_out, tc_json_text(study->left_out.items[i]));
  return json_pack("{s:s, s:o, s:o, s:o, s:o, s:o}", "verdict", "ok", "all", counts_json(study, -1, -1), "passes",
                   passes, "faults", faults, "survivors", survivors, "left_out", left_out);
}
