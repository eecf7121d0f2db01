// What follows a finding: where in the IR it starts, a folder that replays it, and a page that shows it.
#pragma once

#include "checker/cases/case.h"
#include "checker/compare/differ.h"

// A zeroed one is ready.
typedef struct TcExplainer {
  const char *save_folder; // With none, a failing set that was generated goes to a temporary folder.
  TcFoundWith found_with;  // For the saved case.
  bool wants_page;
  // These are about the finding, and are kept for tc_write_page.
  TcText page_sections;
  TcText place;
} TcExplainer;

// For TcDifferOptions.on_failure. It adds to the report's explanation, replay command and warnings.
void tc_explain_failure(TcExplainer *explainer, const TcFailure *failure, TcReport *report);
// One HTML file that needs no other. `subject` says what was checked.
bool tc_write_page(const TcExplainer *explainer, const TcReport *report, const char *subject, const char *path,
                   TcError *error);
void tc_explainer_free(TcExplainer *explainer);
