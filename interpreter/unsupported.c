// Lists all that keeps a program from running, so that one report shows the whole gap.
#include <stdio.h>

#include "interpreter/run.h"
#include "ir/parse.h"

typedef TC_LIST(TcSpan) Names;

static void add_name(TcArena *arena, Names *names, TcSpan name) {
  for (int i = 0; i < names->count; i++) {
    TcSpan known = names->items[i];
    if (known.length == name.length && memcmp(known.start, name.start, name.length) == 0) return;
  }
  TC_PUSH(arena, names, name);
}

static void add_names_in_text(TcArena *arena, Names *names, const TcOp *unread) {
  for (const char *line = unread->unread_text; *line; line += strspn(line, "\n")) {
    TcSpan name = tc_op_name_on_line(line);
    const TcOpInfo *info = tc_map_get(&unread->context->op_infos, name);
    bool runs = info && info->dialect && tc_interpreter_runs(info->def);
    if (!runs && memchr(name.start, '.', name.length)) add_name(arena, names, name);
    line += strcspn(line, "\n");
  }
}

void tc_print_unsupported_ops(TcText *out, const TcOp *anywhere) {
  enum { MOST_SHOWN = 100 };
  while (tc_op_parent(anywhere)) anywhere = tc_op_parent(anywhere);
  TcArena arena = {0};
  TcOpList ops = tc_op_collect(&arena, anywhere);
  Names names = {0};
  for (int i = 0; i < ops.count && names.count < MOST_SHOWN; i++) {
    const TcOp *op = ops.items[i];
    if (op->unread_text) {
      add_names_in_text(&arena, &names, op);
    } else if (!op->info->dialect || !tc_interpreter_runs(op->info->def)) {
      add_name(&arena, &names, tc_span(tc_op_name(op)));
    }
  }
  for (int i = 0; names.count > 1 && i < names.count; i++) {
    tc_text_format(out, "%s%.*s", i == 0 ? "\n  unsupported ops: " : ", ", TC_SPAN_ARGS(names.items[i]));
  }
  tc_arena_free(&arena);
}

bool tc_finding_is_unread_op(const TcFinding *finding, TcError *error) {
  const TcOp *op = finding->site.op;
  if (finding->kind != TC_FINDING_UNSUPPORTED || !op || !op->unread_reason) return false;
  TcText others = {0};
  tc_print_unsupported_ops(&others, op);
  *error = *op->unread_reason;
  size_t length = strlen(error->message);
  snprintf(error->message + length, sizeof error->message - length, "%s", tc_text_string(&others));
  tc_text_free(&others);
  return true;
}
