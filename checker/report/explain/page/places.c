// The ops that a finding names, each with its line of Python and its line of IR.
#include <sys/stat.h>

#include "base/file.h"
#include "checker/report/explain/page/parts.h"

enum { LARGEST_SOURCE = 4 << 20, CONTEXT_LINES = 2, LONGEST_LINE = 400 };

// A log may name any file, and pages are passed around. So only Python is quoted.
static bool read_python(const char *path, TcText *text) {
  const char *suffix = strrchr(path, '.');
  struct stat status;
  return suffix && strcmp(suffix, ".py") == 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
         tc_read_file(path, LARGEST_SOURCE, text, &(TcError){0});
}

static TcSpan shortened(const char *line) {
  size_t length = strcspn(line, "\n");
  return (TcSpan){line, length < LONGEST_LINE ? length : LONGEST_LINE};
}

static void add_python(TcText *out, const TcLocation *location) {
  TcText source = {0};
  if (location && read_python(location->file, &source)) {
    tc_text_add(out, "<pre class=python>");
    const char *line = tc_text_string(&source);
    for (int number = 1; *line && number - CONTEXT_LINES <= location->line; number++) {
      if (number + CONTEXT_LINES >= location->line) {
        tc_text_format(out, "<span%s><var>%4d</var>  ", number == location->line ? " class=here" : "", number);
        tc_html_add_text(out, shortened(line));
        tc_text_add(out, "</span>");
      }
      line += strcspn(line, "\n");
      line += *line == '\n';
    }
    tc_text_add(out, "</pre>\n");
  }
  tc_text_free(&source);
}

const TcLocation *tc_users_location(const TcOp *op) {
  const TcLocation *location = op->origin.location;
  return location && location->caller && strstr(location->file, "-packages/") ? location->caller : location;
}

static void add_place(TcText *out, const char *role, TcSite site) {
  TcOp shown = *site.op;
  shown.origin.location = tc_users_location(site.op);
  site.op = &shown;
  TcText where = {0};
  tc_site_print(&where, site);
  tc_text_format(out, "<div class=place><h3>%s <span>", role);
  tc_html_add_built(out, &where);
  tc_text_add(out, "</span></h3>\n");
  add_python(out, site.op->origin.location);
  TcArena arena = {0};
  tc_text_add(out, "<pre>");
  tc_html_add_text(out, shortened(tc_ir_line_text(&arena, site.op->context, site.op->origin.line)));
  tc_text_add(out, "</pre></div>\n");
  tc_arena_free(&arena);
}

void tc_html_add_places(TcText *out, const TcFailure *failure, TcDivergence divergence) {
  const TcRunResult *result = &failure->later->trials.items[failure->set].result;
  const TcFinding *finding = result->status == TC_RUN_UNDEFINED ? &result->finding : NULL;
  tc_text_add(out, "<div class=places>\n");
  if (divergence.value && divergence.value->op != divergence.symptom.op)
    add_place(out, "first new value at", (TcSite){.op = divergence.value->op, .program = {-1}, .lane = -1});
  const char *role = !finding ? "stored at" : finding->kind == TC_FINDING_RACE ? "the access at" : "undefined at";
  if (divergence.symptom.op) add_place(out, role, divergence.symptom);
  if (finding && finding->related.op) add_place(out, finding->relation, finding->related);
  tc_text_add(out, "</div>\n");
}
