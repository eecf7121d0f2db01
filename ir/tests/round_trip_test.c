// Printing and then parsing gives the same IR, in either form: for the files named on the command line, and for seeded
// changes to their text and to their ops. A changed program may be refused, but only with an error that has a place.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/file.h"
#include "ir/edit.h"
#include "ir/parse.h"
#include "ir/print.h"
#include "ir/verify.h"

enum { CHANGES_PER_FILE = 50, LONGEST_PIECE = 12 };

typedef struct Files {
  char **paths;
  int count;
} Files;

static size_t pick(uint64_t *seed, size_t count) {
  *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return (size_t)(*seed >> 33) % count;
}

static TcOp *load(TcContext *context, const TcText *text, TcError *error) {
  TcOp *module = tc_parse(context, (TcSource){"text", {text->bytes, text->length}, 1}, error);
  return module && tc_verify(module, error) ? module : NULL;
}

static void check_form(const TcOp *module, bool is_generic) {
  TcText printed = {0};
  tc_print(&printed, module, (TcPrintOptions){.generic = is_generic});
  TcContext *context = tc_context_create();
  TcError error = {0};
  const TcOp *again = load(context, &printed, &error);
  if (!again) fail_msg("%s\nat line %d: %s", error.message, error.line, error.excerpt);

  TcText reprinted = {0};
  tc_print(&reprinted, again, (TcPrintOptions){.generic = is_generic});
  assert_string_equal(tc_text_string(&reprinted), printed.bytes);
  tc_text_free(&reprinted);
  tc_text_free(&printed);
  tc_context_destroy(context);
}

static bool has_unread_op(const TcOp *module) {
  TcOpList ops = tc_op_collect(&module->context->arena, module);
  for (int i = 0; i < ops.count; i++) {
    if (ops.items[i]->unread_text) return true;
  }
  return false;
}

static void check_text(const TcText *text) {
  TcContext *context = tc_context_create();
  TcError error = {0};
  const TcOp *module = load(context, text, &error);
  if (!module) {
    assert_int_not_equal(error.kind, TC_ERROR_NONE);
    assert_int_not_equal(error.line, 0);
  } else if (!has_unread_op(module)) {
    check_form(module, false);
    check_form(module, true);
  }
  tc_context_destroy(context);
}

// The file's program with no comments, which changes would be wasted on. Empty if the file is meant not to load.
static TcText print_file(const char *path, bool is_generic) {
  TcContext *context = tc_context_create();
  TcText text = {0};
  const TcOp *module = tc_load_module(context, path, &(TcError){0});
  if (module) tc_print(&text, module, (TcPrintOptions){.generic = is_generic});
  tc_context_destroy(context);
  return text;
}

static void files_read_back(void **state) {
  const Files *files = *state;
  assert_true(files->count > 0);
  for (int i = 0; i < files->count; i++) {
    TcText text = {0};
    assert_true(tc_read_file(files->paths[i], TC_MAX_TEXT_SIZE, &text, &(TcError){0}));
    check_text(&text);
    tc_text_free(&text);
  }
}

// Replaces a piece of the text by another piece of it, or a digit by a number at some edge.
static TcText change_text(const TcText *text, uint64_t *seed) {
  static const char *const numbers[] = {"0", "1", "2", "17", "-1", "?", "4294967296", "9223372036854775807"};
  size_t start = pick(seed, text->length);
  size_t removed = pick(seed, LONGEST_PIECE);
  TcSpan piece = {text->bytes + pick(seed, text->length), 0};
  piece.length = strnlen(piece.start, pick(seed, LONGEST_PIECE));
  if (pick(seed, 2) == 0) {
    start += strcspn(text->bytes + start, "0123456789");
    removed = 1;
    piece = tc_span(numbers[pick(seed, TC_COUNT(numbers))]);
  }
  TcText changed = {0};
  tc_text_add_bytes(&changed, text->bytes, start);
  tc_text_add_bytes(&changed, piece.start, piece.length);
  tc_text_add(&changed, text->bytes + start + strnlen(text->bytes + start, removed));
  return changed;
}

static void changed_text_reads_back_or_is_refused(void **state) {
  const Files *files = *state;
  for (int i = 0; i < files->count * 2; i++) {
    TcText text = print_file(files->paths[i / 2], i % 2);
    uint64_t seed = text.length;
    for (int round = 0; text.length > 0 && round < CHANGES_PER_FILE / 2; round++) {
      TcText changed = change_text(&text, &seed);
      check_text(&changed);
      tc_text_free(&changed);
    }
    tc_text_free(&text);
  }
}

// Gives an op a type or an attribute of another. The text of such a change seldom gets as far as the verifier's hooks.
static void change_op(TcOpList ops, uint64_t *seed) {
  TcOp *op = ops.items[pick(seed, (size_t)ops.count)];
  const TcOp *other = ops.items[pick(seed, (size_t)ops.count)];
  if (op->attributes.count > 0 && pick(seed, 2) == 0) {
    const char *name = op->attributes.items[pick(seed, (size_t)op->attributes.count)].name;
    TcAttrDict given = other->attributes;
    tc_op_set_attr(op, name, given.count > 0 ? given.items[pick(seed, (size_t)given.count)].value : NULL);
  } else if (op->operands.count > 0 && other->results.count > 0 && pick(seed, 2) == 0) {
    tc_op_set_operand(op, (int)pick(seed, (size_t)op->operands.count), tc_op_result(other));
  } else if (op->results.count > 0 && other->results.count > 0) {
    tc_op_result(op)->type = tc_op_result(other)->type;
  }
}

static void changed_ops_read_back_or_are_refused(void **state) {
  const Files *files = *state;
  for (int i = 0; i < files->count; i++) {
    TcText text = print_file(files->paths[i], false);
    uint64_t seed = text.length;
    for (int round = 0; text.length > 0 && round < CHANGES_PER_FILE; round++) {
      TcContext *context = tc_context_create();
      const TcOp *module = load(context, &text, &(TcError){0});
      assert_non_null(module);
      change_op(tc_op_collect(&context->arena, module), &seed);
      TcText changed = {0};
      tc_print(&changed, module, (TcPrintOptions){.generic = true});
      check_text(&changed);
      tc_text_free(&changed);
      tc_context_destroy(context);
    }
    tc_text_free(&text);
  }
}

int main(int argument_count, char **arguments) {
  Files files = {arguments + 1, argument_count - 1};
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate(files_read_back, &files),
      cmocka_unit_test_prestate(changed_text_reads_back_or_is_refused, &files),
      cmocka_unit_test_prestate(changed_ops_read_back_or_are_refused, &files),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
