// Prints docs/ops.md from the rows of the dialects and the interpreter's tables.
#include <stdio.h>
#include <stdlib.h>

#include "interpreter/run.h"

typedef TC_LIST(const TcOpDef *) Rows;

static int compare_names(const void *a, const void *b) {
  return strcmp((*(const TcOpDef *const *)a)->name, (*(const TcOpDef *const *)b)->name);
}

static void print_cell(const char *text) {
  printf(" ");
  for (const char *next = text ? text : ""; *next; next++) printf(strchr("|*<", *next) ? "\\%c" : "%c", *next);
  printf(" |");
}

static void print_row(const TcOpDef *row) {
  printf("| `%s` | %s |", row->name, tc_interpreter_runs(row) ? "yes" : "**no**");
  print_cell(row->summary);
  print_cell(row->undefined);
  printf("\n");
}

int main(void) {
  Rows rows = {0};
  for (const TcDialect *const *dialect = tc_dialects; *dialect; dialect++) {
    for (int i = 0; i < (*dialect)->op_count; i++) TC_PUSH(NULL, &rows, &(*dialect)->ops[i]);
  }
  qsort((void *)rows.items, (size_t)rows.count, sizeof(const TcOpDef *), compare_names);

  printf("# Ops\n\n"
         "A run that reaches an op marked **no**, or one that is not listed, is `unchecked`.\n\n"
         "This page is generated from the ops' rows: `tools/bazel run //tools/op_reference > docs/ops.md`.\n");
  for (int i = 0; i < rows.count; i++) {
    const char *name = rows.items[i]->name;
    size_t prefix = strcspn(name, ".");
    if (i == 0 || strncmp(name, rows.items[i - 1]->name, prefix + 1) != 0) {
      printf("\n## %.*s\n\n| op | runs | meaning | undefined |\n| --- | --- | --- | --- |\n", (int)prefix, name);
    }
    print_row(rows.items[i]);
  }
  free((void *)rows.items);
  return 0;
}
