// Edits of the text itself. A size also stands in attributes that we keep as text, which no edit of the IR would reach.
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "checker/reduce/edits.h"
#include "ir/edit.h"

typedef struct Resizing {
  int64_t from;
  int64_t to;
  bool has_numbers; // Numbers outside shapes change too.
} Resizing;

static bool is_in_word(char character) {
  return isalnum((unsigned char)character) || (character && strchr("_%#^@.$", character));
}

// Both 4 and 8 in <4x8xf32>.
static bool is_size(const char *text, const char *start, const char *end) {
  if (*end != 'x') return false;
  while (start > text && strchr("0123456789x?", start[-1])) start--;
  return start > text && start[-1] == '<';
}

static void print_resized(TcText *out, const char *text, Resizing resizing) {
  for (const char *next = text; *next;) {
    size_t length = strspn(next, "0123456789");
    if (length == 0) {
      tc_text_add_char(out, *next++);
      continue;
    }
    const char *end = next + length;
    bool is_number = !is_in_word(*end) && (next == text || !is_in_word(next[-1]));
    bool is_meant = is_size(text, next, end) || (resizing.has_numbers && is_number);
    if (is_meant && strtoll(next, NULL, 10) == resizing.from)
      tc_text_format(out, "%" PRId64, resizing.to);
    else
      tc_text_add_bytes(out, next, length);
    next = end;
  }
}

static void resize_inputs(TcDraft *draft, Resizing resizing) {
  TcTypeList types = tc_function_type(draft->entry)->inputs;
  for (int i = 0; i < draft->inputs.arguments.count; i++) {
    TcArray *array = &draft->inputs.arguments.items[i];
    const TcType *type = types.items[i % types.count];
    if (resizing.has_numbers && tc_type_is_int(type) && tc_array_get(array, 0) == resizing.from)
      tc_array_set(array, 0, resizing.to);
    int64_t shape[TC_MAX_RANK];
    for (int axis = 0; axis < array->rank; axis++) {
      bool shrinks = type->kind != TC_TYPE_POINTER && array->shape[axis] == resizing.from;
      shape[axis] = shrinks ? resizing.to : array->shape[axis];
    }
    tc_crop_array(array, shape);
  }
}

// NULL if the attribute lists no elements along the size.
static const TcAttr *cropped_elements(TcContext *context, const TcAttr *dense, Resizing resizing) {
  if (dense->kind != TC_ATTR_DENSE || !dense->dense.bytes || dense->dense.is_splat) return NULL;
  const TcType *whole = dense->type;
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < whole->rank; i++) shape[i] = whole->shape[i] == resizing.from ? resizing.to : whole->shape[i];
  const TcType *part = tc_type_with_shape(context, whole, whole->rank, shape);
  if (part == whole || tc_type_element_count(part) == 0) return NULL;
  TcWalk walk = tc_row_major(whole->rank, whole->shape);
  int64_t index[TC_MAX_RANK] = {0};
  TcIntList bits = {0};
  do {
    TC_PUSH(&context->arena, &bits, tc_attr_bits(dense, tc_walk_at(&walk, whole->rank, index)));
  } while (tc_next_index(whole->rank, shape, index));
  return tc_attr_dense(context, part, bits);
}

// The types around them are left to the edit of the text. That is the original if there is nothing to crop.
static const char *text_with_cropped_constants(TcDraft *draft, Resizing resizing) {
  bool has_cropped = false;
  for (int i = 0; i < draft->ops.count; i++) {
    TcAttrDict attributes = draft->ops.items[i]->attributes;
    for (int j = 0; j < attributes.count; j++) {
      const TcAttr *cropped = cropped_elements(draft->context, attributes.items[j].value, resizing);
      if (cropped) tc_op_set_attr(draft->ops.items[i], attributes.items[j].name, cropped);
      has_cropped |= cropped != NULL;
    }
  }
  if (!has_cropped) return draft->context->text;
  TcText text = {0};
  tc_draft_print(&text, draft);
  return tc_text_finish(&text, &draft->context->arena);
}

static void add_sizes(TcArena *arena, TcValueList values, TcIntList *sizes) {
  for (int i = 0; i < values.count; i++) {
    const TcType *type = values.items[i]->type;
    for (int axis = 0; tc_type_is_shaped(type) && axis < type->rank; axis++) TC_PUSH(arena, sizes, type->shape[axis]);
  }
}

static int larger_first(const void *one, const void *other) {
  int64_t a = *(const int64_t *)one;
  int64_t b = *(const int64_t *)other;
  return (a < b) - (a > b);
}

// Dynamic sizes are among them, as large as the inputs have them.
static TcIntList list_sizes(const TcDraft *draft) {
  TcArena *arena = &draft->context->arena;
  TcIntList sizes = {0};
  for (int i = 0; i < draft->ops.count; i++) add_sizes(arena, draft->ops.items[i]->results, &sizes);
  TcTypeList types = tc_function_type(draft->entry)->inputs;
  for (int i = 0; i < types.count; i++) {
    const TcArray *array = &draft->inputs.arguments.items[i];
    for (int axis = 0; types.items[i]->kind != TC_TYPE_POINTER && axis < array->rank; axis++)
      TC_PUSH(arena, &sizes, array->shape[axis]);
  }
  if (sizes.count > 0) qsort(sizes.items, (size_t)sizes.count, sizeof *sizes.items, larger_first);
  return sizes;
}

static void offer_size(TcDraft *draft, Resizing resizing) {
  if (!tc_draft_takes(draft) || draft->text.length > 0) return;
  print_resized(&draft->text, text_with_cropped_constants(draft, resizing), resizing);
  resize_inputs(draft, resizing);
}

static void shrink_sizes(TcDraft *draft, bool has_numbers) {
  enum { SMALL = 8 };
  TcIntList sizes = list_sizes(draft);
  for (int i = 0; i < sizes.count && sizes.items[i] > 1; i++) {
    int64_t size = sizes.items[i];
    if (i > 0 && size == sizes.items[i - 1]) continue;
    offer_size(draft, (Resizing){size, size > 2 ? 2 : 1, has_numbers});
    if (size > 5) offer_size(draft, (Resizing){size, size / 2, has_numbers});
    if (size > 3 && size <= SMALL) offer_size(draft, (Resizing){size, size - 1, has_numbers});
  }
}

void tc_shrink_types(TcDraft *draft) {
  shrink_sizes(draft, false);
}

void tc_shrink_types_and_numbers(TcDraft *draft) {
  shrink_sizes(draft, true);
}

// An op's text runs from the start of its line to the end of one on which no bracket is open, and after which no line
// is indented further.
static size_t statement_length(const char *start) {
  size_t indent = strspn(start, " \t");
  const char *next = start;
  int depth = 0;
  while (*next) {
    char character = *next++;
    depth += (strchr("({[", character) != NULL) - (strchr(")}]", character) != NULL);
    if (character == '\n' && depth <= 0 && strspn(next, " \t") <= indent) break;
  }
  return (size_t)(next - start);
}

static bool has_other_user(const TcOp *op, const bool *is_dropped) {
  for (int i = 0; i < op->results.count; i++) {
    for (const TcUse *use = op->results.items[i]->uses; use; use = use->next) {
      if (!is_dropped[use->user->id]) return true;
    }
  }
  return false;
}

void tc_drop_lines(TcDraft *draft) {
  TcArena *arena = &draft->context->arena;
  const char *text = draft->context->text;
  bool *is_dropped = TC_NEW_ARRAY(arena, bool, draft->context->op_count);
  bool *starts_dropped_op = TC_NEW_ARRAY(arena, bool, strlen(text) + 2); // By line.
  for (int i = 0; i < draft->ops.count; i++) {
    const TcOp *op = draft->ops.items[i];
    bool is_orphan = draft->was_used[op->id] && !has_other_user(op, is_dropped) && !(tc_op_effects(op) & TC_WRITES);
    is_dropped[op->id] = is_orphan || (tc_can_drop(draft, op) && tc_draft_takes(draft));
    starts_dropped_op[op->origin.line] |= is_dropped[op->id];
  }
  const char *kept_from = text;
  const char *next = text;
  for (int line = 1; *next; line++) {
    size_t length = strcspn(next, "\n");
    length += next[length] == '\n';
    if (next >= kept_from && starts_dropped_op[line]) kept_from = next + statement_length(next);
    if (next >= kept_from) tc_text_add_bytes(&draft->text, next, length);
    next += length;
  }
}
