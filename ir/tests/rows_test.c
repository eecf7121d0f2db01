// Rows are read on first use, and a malformed one stops the program. So this test uses them all.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "ir/edit.h"
#include "ir/verify.h"

static void for_each_row(void (*check)(TcContext *context, const TcOpDef *def)) {
  TcContext *context = tc_context_create();
  for (const TcDialect *const *dialect = tc_dialects; *dialect; dialect++) {
    for (int i = 0; i < (*dialect)->op_count; i++) check(context, &(*dialect)->ops[i]);
  }
  tc_context_destroy(context);
}

static void check_row(TcContext *context, const TcOpDef *def) {
  const TcOpInfo *info = tc_op_info_find(context, tc_span(def->name));
  if (!info || info->def != def) fail_msg("%s has two rows", def->name);
  if (!def->summary) fail_msg("%s has no summary", def->name);
  if (strcmp(tc_op_id_name(info->id), def->name) != 0) fail_msg("%s has the id of another", def->name);
}

static void every_row_is_well_formed(void **state) {
  (void)state;
  for_each_row(check_row);
  int rows = 0;
  for (const TcDialect *const *dialect = tc_dialects; *dialect; dialect++) rows += (*dialect)->op_count;
  assert_int_equal(rows + 1, TC_OP_ID_COUNT);
}

// An op with nothing in it is what a hook is least likely to expect.
static void check_bare_op(TcContext *context, const TcOpDef *def) {
  const TcOpInfo *info = tc_op_info_find(context, tc_span(def->name));
  TcError error = {0};
  bool is_valid = tc_verify(tc_op_create(context, info, &(TcOpDraft){0}), &error);
  if (!is_valid && !strstr(error.message, def->name)) fail_msg("%s is refused with: %s", def->name, error.message);
}

static void a_bare_op_is_valid_or_is_named_in_the_error(void **state) {
  (void)state;
  for_each_row(check_bare_op);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_row_is_well_formed),
      cmocka_unit_test(a_bare_op_is_valid_or_is_named_in_the_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
