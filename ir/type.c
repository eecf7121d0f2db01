#include "ir/type.h"

#include <inttypes.h>

#include "ir/attr.h"

void tc_type_list_print(TcText *out, TcTypeList types) {
  for (int i = 0; i < types.count; i++) {
    if (i > 0) tc_text_add(out, ", ");
    tc_text_add(out, types.items[i]->spelling);
  }
}

void tc_result_types_print(TcText *out, TcTypeList results) {
  bool is_bare = results.count == 1 && results.items[0]->kind != TC_TYPE_FUNCTION;
  if (!is_bare) tc_text_add_char(out, '(');
  tc_type_list_print(out, results);
  if (!is_bare) tc_text_add_char(out, ')');
}

void tc_function_type_print(TcText *out, TcTypeList inputs, TcTypeList results) {
  tc_text_add_char(out, '(');
  tc_type_list_print(out, inputs);
  tc_text_add(out, ") -> ");
  tc_result_types_print(out, results);
}

static void spell_container(TcText *out, const char *name, const TcType *type) {
  tc_text_add(out, name);
  tc_text_add(out, type->rank == TC_UNRANKED ? "<*x" : "<");
  for (int i = 0; i < type->rank; i++) {
    if (type->shape[i] == TC_DYNAMIC) {
      tc_text_add(out, "?x");
    } else {
      tc_text_format(out, "%" PRId64 "x", type->shape[i]);
    }
  }
  tc_text_add(out, type->element->spelling);
  if (type->layout) {
    tc_text_add(out, ", ");
    tc_attr_print(out, type->layout);
  }
  if (type->space) {
    tc_text_add(out, ", ");
    tc_attr_print_briefly(out, type->space);
  }
  if (type->parameters) tc_text_format(out, ", %s", type->parameters);
  tc_text_add_char(out, '>');
}

static void spell_dialect_type(TcText *out, const TcType *type) {
  tc_text_add_char(out, '!');
  if (type->element) {
    spell_container(out, type->name, type);
    return;
  }
  tc_text_add(out, type->name);
  if (type->parameters) tc_text_format(out, "<%s>", type->parameters);
}

static void spell(TcText *out, const TcType *type) {
  switch (type->kind) {
  case TC_TYPE_INTEGER:
    if (type->signedness) tc_text_add_char(out, type->signedness);
    tc_text_format(out, "i%d", type->width);
    break;
  case TC_TYPE_INDEX: tc_text_add(out, "index"); break;
  case TC_TYPE_FLOAT: tc_text_add(out, type->format->name); break;
  case TC_TYPE_COMPLEX: tc_text_format(out, "complex<%s>", type->part->spelling); break;
  case TC_TYPE_POINTER: spell_container(out, "!tt.ptr", type); break;
  case TC_TYPE_TENSOR: spell_container(out, "tensor", type); break;
  case TC_TYPE_VECTOR: spell_container(out, "vector", type); break;
  case TC_TYPE_MEMREF: spell_container(out, "memref", type); break;
  case TC_TYPE_FUNCTION: tc_function_type_print(out, type->inputs, type->results); break;
  case TC_TYPE_DIALECT: spell_dialect_type(out, type); break;
  case TC_TYPE_OPAQUE: tc_text_add(out, type->spelling); break;
  }
}

static TcTypeList copy_types(TcArena *arena, TcTypeList types) {
  TcTypeList copy = {TC_NEW_ARRAY(arena, const TcType *, types.count), types.count, 0};
  for (int i = 0; i < types.count; i++) copy.items[i] = types.items[i];
  return copy;
}

static const char *copy_string(TcArena *arena, const char *string) {
  return string ? tc_arena_string(arena, string, strlen(string)) : NULL;
}

static const TcType *add_type(TcContext *context, const TcType *draft, const char *spelling) {
  TcArena *arena = &context->arena;
  TcType *type = tc_arena_copy(arena, draft, sizeof *draft);
  type->spelling = copy_string(arena, spelling);
  type->name = copy_string(arena, draft->name);
  type->parameters = copy_string(arena, draft->parameters);
  type->term = draft->parameters ? tc_term_parse(context, draft->parameters) : NULL;
  type->shape = tc_arena_copy(arena, draft->shape, draft->rank > 0 ? (size_t)draft->rank * sizeof(int64_t) : 0);
  type->inputs = copy_types(arena, draft->inputs);
  type->results = copy_types(arena, draft->results);
  tc_map_put(&context->types, tc_span(type->spelling), type);
  return type;
}

const TcType *tc_type_get(TcContext *context, const TcType *draft) {
  TcText spelling = {0};
  spell(&spelling, draft);
  const TcType *type = tc_map_get(&context->types, (TcSpan){spelling.bytes, spelling.length});
  if (!type) type = add_type(context, draft, spelling.bytes);
  tc_text_free(&spelling);
  return type;
}

const TcType *tc_type_integer(TcContext *context, int width) {
  return tc_type_get(context, &(TcType){.kind = TC_TYPE_INTEGER, .width = width});
}

const TcType *tc_type_index(TcContext *context) {
  return tc_type_get(context, &(TcType){.kind = TC_TYPE_INDEX, .width = 64});
}

const TcType *tc_type_float(TcContext *context, const TcFloatFormat *format) {
  return tc_type_get(context, &(TcType){.kind = TC_TYPE_FLOAT, .width = format->width, .format = format});
}

const TcType *tc_type_complex(TcContext *context, const TcType *part) {
  return tc_type_get(context, &(TcType){.kind = TC_TYPE_COMPLEX, .width = 2 * part->width, .part = part});
}

const TcType *tc_type_pointer(TcContext *context, const TcType *pointee) {
  return tc_type_get(context, &(TcType){.kind = TC_TYPE_POINTER, .width = 64, .element = pointee});
}

const TcType *tc_type_function(TcContext *context, TcTypeList inputs, TcTypeList results) {
  return tc_type_get(context, &(TcType){.kind = TC_TYPE_FUNCTION, .inputs = inputs, .results = results});
}

const TcType *tc_type_shaped(TcContext *context, TcTypeKind kind, int rank, const int64_t *shape,
                             const TcType *element) {
  return tc_type_get(context, &(TcType){.kind = kind, .rank = rank, .shape = shape, .element = element});
}

const TcType *tc_type_with_element(TcContext *context, const TcType *type, const TcType *element) {
  if (!tc_type_is_shaped(type)) return element;
  TcType draft = *type;
  draft.element = element;
  return tc_type_get(context, &draft);
}

const TcType *tc_type_with_shape(TcContext *context, const TcType *type, int rank, const int64_t *shape) {
  TcType draft = *type;
  draft.rank = rank;
  draft.shape = shape;
  return tc_type_get(context, &draft);
}

bool tc_type_is_named(const TcType *type, const char *name) {
  return type->kind == TC_TYPE_DIALECT && strcmp(type->name, name) == 0;
}

int tc_type_dynamic_count(const TcType *type) {
  int count = 0;
  for (int i = 0; i < type->rank; i++) count += type->shape[i] == TC_DYNAMIC;
  return count;
}

bool tc_type_is_static(const TcType *type) {
  return type->rank != TC_UNRANKED && tc_type_dynamic_count(type) == 0;
}

int64_t tc_shape_element_count(int rank, const int64_t *shape) {
  // Empty sizes are left out of the product, so that strides of an empty shape cannot overflow either.
  int64_t product = 1;
  bool is_empty = false;
  for (int i = 0; i < rank; i++) {
    if (shape[i] < 0) return -1;
    if (shape[i] == 0) {
      is_empty = true;
    } else if (__builtin_mul_overflow(product, shape[i], &product) || product > TC_MAX_ELEMENTS) {
      return -1;
    }
  }
  return is_empty ? 0 : product;
}

int64_t tc_type_element_count(const TcType *type) {
  return tc_type_is_static(type) ? tc_shape_element_count(type->rank, type->shape) : TC_DYNAMIC;
}

int tc_type_byte_size(const TcType *scalar) {
  int size = 1;
  while (size * 8 < scalar->width) size *= 2;
  return size;
}

bool tc_shapes_agree(const TcType *a, const TcType *b) {
  if (tc_type_is_shaped(a) != tc_type_is_shaped(b)) return false;
  if (a->rank == TC_UNRANKED || b->rank == TC_UNRANKED) return true;
  if (a->rank != b->rank) return false;
  for (int i = 0; i < a->rank; i++) {
    if (a->shape[i] != b->shape[i] && a->shape[i] != TC_DYNAMIC && b->shape[i] != TC_DYNAMIC) return false;
  }
  return true;
}
