#include "checker/report/explain/ir_diff.h"

#include <string.h>

#include "checker/report/explain/alignment.h"

static int affinity_of_lines(const void *state, int earlier, int later) {
  const TcIrLines *sides = state;
  const TcIrLine *a = sides[0].items[earlier];
  const TcIrLine *b = sides[1].items[later];

  // Conversions come and go in numbers, and must not pull the lines between them out of step.
  if (a->is_layout || b->is_layout) return a->form == b->form && a->is_layout == b->is_layout;
  if (a->form == b->form) return a->layouts == b->layouts ? TC_FULL_AFFINITY : 3;
  if (a->is_kept_constant || b->is_kept_constant) return 0;
  return a->op == b->op ? 2 : a->operands && a->operands == b->operands;
}

static TcSpan key_of(const TcIrLine *line) {
  return (TcSpan){(const char *)&line->form, sizeof line->form};
}

static void find_kept_constants(TcIrLines own, TcIrLines others) {
  TcMap forms = {0};
  for (int i = 0; i < others.count; i++) tc_map_put(&forms, key_of(others.items[i]), others.items[i]);
  for (int i = 0; i < own.count; i++)
    own.items[i]->is_kept_constant = own.items[i]->is_constant && tc_map_get(&forms, key_of(own.items[i]));
  tc_map_free(&forms);
}

static bool is_same_value(const TcIrToken *earlier, const TcIrToken *later) {
  const TcIrLine *a = earlier->definer;
  const TcIrLine *b = later->definer;
  if (!a || !b) return true;
  if (earlier->position != later->position) return false;
  // A line that was moved has no partner, and one constant is as good as another of its value.
  return b->partner == a || (a->form == b->form && (!b->partner || b->is_constant));
}

static int affinity_of_tokens(const void *state, int earlier, int later) {
  const TcDiffRow *row = state;
  const TcIrToken *a = &row->earlier->tokens.items[earlier];
  const TcIrToken *b = &row->later->tokens.items[later];
  if (a->kind != b->kind) return 0;
  if (a->kind == TC_IR_USE) return is_same_value(a, b) ? TC_FULL_AFFINITY : 0;
  bool is_same_text = a->text.length == b->text.length && memcmp(a->text.start, b->text.start, a->text.length) == 0;
  return a->kind != TC_IR_WORD || is_same_text ? TC_FULL_AFFINITY : 0;
}

static TcRowChange mark_tokens(TcDiffRow *row) {
  TcArena arena = {0};
  TcAlignment pairs = tc_align(&arena, row->earlier->tokens.count, row->later->tokens.count, affinity_of_tokens, row);
  TcRowChange change = row->earlier->layouts == row->later->layouts ? TC_ROW_SAME : TC_ROW_LAYOUTS;
  for (int i = 0; i < pairs.count; i++) {
    TcAlignedPair pair = pairs.items[i];
    if (pair.earlier >= 0 && pair.later >= 0) continue;
    TcIrToken *token =
        pair.later < 0 ? &row->earlier->tokens.items[pair.earlier] : &row->later->tokens.items[pair.later];
    token->has_changed = token->kind != TC_IR_LAYOUT;
    if (token->has_changed) change = row->later->is_layout ? TC_ROW_LAYOUTS : TC_ROW_CHANGED;
  }
  tc_arena_free(&arena);
  return change;
}

TcDiffRows tc_diff_ir(TcArena *arena, const TcContext *earlier, const TcContext *later) {
  TcIrLines sides[] = {tc_read_ir_lines(arena, earlier), tc_read_ir_lines(arena, later)};
  find_kept_constants(sides[0], sides[1]);
  find_kept_constants(sides[1], sides[0]);
  TcAlignment pairs = tc_align(arena, sides[0].count, sides[1].count, affinity_of_lines, sides);
  TcDiffRows rows = {0};
  for (int i = 0; i < pairs.count; i++) {
    TcAlignedPair pair = pairs.items[i];
    TcDiffRow row = {.earlier = pair.earlier < 0 ? NULL : sides[0].items[pair.earlier],
                     .later = pair.later < 0 ? NULL : sides[1].items[pair.later]};
    const TcIrLine *only = row.earlier ? row.earlier : row.later;
    if (row.earlier && row.later) {
      row.later->partner = row.earlier;
      row.change = mark_tokens(&row);
    } else {
      row.change = only && (only->is_layout || only->is_kept_constant) ? TC_ROW_LAYOUTS : TC_ROW_CHANGED;
    }
    TC_PUSH(arena, &rows, row);
  }
  return rows;
}
