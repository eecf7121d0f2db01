#include "ir/attr.h"

#include <ctype.h>

const TcAttr *tc_attr_new(TcContext *context, TcAttr draft) {
  if (draft.kind == TC_ATTR_OPAQUE) draft.term = tc_term_at(tc_term_parse(context, draft.string), 0);
  return tc_arena_copy(&context->arena, &draft, sizeof draft);
}

const TcAttr *tc_attr_unit(TcContext *context) {
  return tc_attr_new(context, (TcAttr){.kind = TC_ATTR_UNIT});
}

const TcAttr *tc_attr_bool(TcContext *context, bool value) {
  return tc_attr_int(context, tc_type_integer(context, 1), value);
}

const TcAttr *tc_attr_int(TcContext *context, const TcType *type, int64_t value) {
  int64_t integer = tc_int_canonical(type->width, (uint64_t)value);
  return tc_attr_new(context, (TcAttr){.kind = TC_ATTR_INTEGER, .type = type, .integer = integer});
}

const TcAttr *tc_attr_float(TcContext *context, const TcType *type, double value) {
  uint64_t bits = tc_float_encode(type->format, tc_float_round(type->format, value, TC_ROUND_NEAREST_EVEN));
  return tc_attr_new(context, (TcAttr){.kind = TC_ATTR_FLOAT, .type = type, .integer = (int64_t)bits});
}

const TcAttr *tc_attr_text(TcContext *context, TcAttrKind kind, const char *text) {
  return tc_attr_new(context, (TcAttr){.kind = kind, .string = tc_arena_string(&context->arena, text, strlen(text))});
}

const TcAttr *tc_attr_type(TcContext *context, const TcType *type) {
  return tc_attr_new(context, (TcAttr){.kind = TC_ATTR_TYPE, .type = type});
}

const TcAttr *tc_attr_map(TcContext *context, TcAffineMap map) {
  return tc_attr_new(context, (TcAttr){.kind = TC_ATTR_AFFINE_MAP, .map = map});
}

const TcAttr *tc_attr_array(TcContext *context, TcAttrList elements) {
  TcAttr array = {.kind = TC_ATTR_ARRAY, .elements = {0}};
  for (int i = 0; i < elements.count; i++) {
    const TcAttr *element = elements.items[i];
    TC_PUSH(&context->arena, &array.elements, element);
    if (element->kind == TC_ATTR_INTEGER) TC_PUSH(&context->arena, &array.ints, element->integer);
  }
  if (array.ints.count != elements.count) array.ints = (TcIntList){0};
  array.ints.capacity = array.elements.capacity = 0;
  return tc_attr_new(context, array);
}

const TcAttr *tc_attr_int_array(TcContext *context, int width, TcIntList values) {
  int64_t *items = tc_arena_copy(&context->arena, values.items, (size_t)values.count * sizeof *items);
  for (int i = 0; i < values.count; i++) items[i] = tc_int_canonical(width, (uint64_t)items[i]);
  const TcType *type = tc_type_integer(context, width);
  return tc_attr_new(context, (TcAttr){.kind = TC_ATTR_INT_ARRAY, .type = type, .ints = {items, values.count, 0}});
}

const TcAttr *tc_attr_dense(TcContext *context, const TcType *type, TcIntList bits) {
  size_t size = (size_t)tc_type_byte_size(type->element);
  uint8_t *bytes = tc_arena_allocate(&context->arena, size * (size_t)bits.count);
  for (int i = 0; i < bits.count; i++) memcpy(bytes + (size_t)i * size, &bits.items[i], size);
  return tc_attr_new(context, (TcAttr){.kind = TC_ATTR_DENSE, .type = type, .dense = {bytes, bits.count == 1}});
}

bool tc_attr_is_int_list(const TcAttr *attr) {
  return attr->kind == TC_ATTR_INT_ARRAY || (attr->kind == TC_ATTR_ARRAY && attr->ints.count == attr->elements.count);
}

int64_t tc_attr_bits(const TcAttr *attr, int64_t element) {
  if (attr->kind != TC_ATTR_DENSE) return attr->integer;
  const TcType *part = attr->type->element->part;
  const TcType *type = part ? part : attr->type->element;
  size_t size = (size_t)tc_type_byte_size(type);
  if (attr->dense.is_splat) element = part ? element % 2 : 0;
  uint64_t bits = 0;
  memcpy(&bits, attr->dense.bytes + (size_t)element * size, size);
  return type->format ? (int64_t)bits : tc_int_canonical(type->width, bits);
}

double tc_attr_real(const TcAttr *attr, int64_t element) {
  const TcType *type = tc_element_type(attr->type);
  return tc_float_decode((type->part ? type->part : type)->format, (uint64_t)tc_attr_bits(attr, element));
}

bool tc_attr_has_word(const TcAttr *attr, const char *word) {
  if (!attr) return false;
  if (attr->kind == TC_ATTR_STRING) return strcmp(attr->string, word) == 0;
  return tc_term_with_word(attr->term, word) != NULL;
}

static bool int_lists_equal(TcIntList a, TcIntList b) {
  return a.count == b.count && (a.count == 0 || memcmp(a.items, b.items, (size_t)a.count * sizeof *a.items) == 0);
}

static bool arrays_equal(TcAttrList a, TcAttrList b) {
  if (a.count != b.count) return false;
  for (int i = 0; i < a.count; i++) {
    if (!tc_attrs_equal(a.items[i], b.items[i])) return false;
  }
  return true;
}

static bool dense_equal(const TcAttr *a, const TcAttr *b) {
  if (!a->dense.bytes || !b->dense.bytes) return false;
  int64_t count = a->dense.is_splat && b->dense.is_splat ? 1 : tc_type_element_count(a->type);
  if (a->type->element->part) count *= 2;
  for (int64_t i = 0; i < count; i++) {
    if (tc_attr_bits(a, i) != tc_attr_bits(b, i)) return false;
  }
  return true;
}

bool tc_attrs_equal(const TcAttr *a, const TcAttr *b) {
  if (a == b) return true;
  if (!a || !b || a->kind != b->kind || a->type != b->type || a->integer != b->integer) return false;
  switch (a->kind) {
  case TC_ATTR_STRING:
  case TC_ATTR_SYMBOL:
  case TC_ATTR_OPAQUE: return strcmp(a->string, b->string) == 0;
  case TC_ATTR_ARRAY: return arrays_equal(a->elements, b->elements);
  case TC_ATTR_DICTIONARY: return tc_attr_dicts_equal(a->entries, b->entries);
  case TC_ATTR_INT_ARRAY:
  case TC_ATTR_STRIDED: return int_lists_equal(a->ints, b->ints);
  case TC_ATTR_DENSE: return dense_equal(a, b);
  case TC_ATTR_AFFINE_MAP:
  case TC_ATTR_INTEGER_SET: return tc_affine_maps_equal(&a->map, &b->map);
  default: return true;
  }
}

bool tc_attr_dicts_equal(TcAttrDict a, TcAttrDict b) {
  if (a.count != b.count) return false;
  for (int i = 0; i < a.count; i++) {
    if (!tc_attrs_equal(a.items[i].value, tc_attr_dict_get(b, a.items[i].name))) return false;
  }
  return true;
}

const TcAttr *tc_attr_dict_get(TcAttrDict dict, const char *name) {
  for (int i = 0; i < dict.count; i++) {
    if (strcmp(dict.items[i].name, name) == 0) return dict.items[i].value;
  }
  return NULL;
}

void tc_attr_dict_set(TcArena *arena, TcAttrDict *dict, const char *name, const TcAttr *value) {
  if (!value && !tc_attr_dict_get(*dict, name)) return;
  TcAttrDict updated = {TC_NEW_ARRAY(arena, TcNamedAttr, dict->count + 1), 0, 0};
  int next = 0;
  while (next < dict->count && strcmp(dict->items[next].name, name) < 0)
    updated.items[updated.count++] = dict->items[next++];
  if (next < dict->count && strcmp(dict->items[next].name, name) == 0) next++;
  if (value) updated.items[updated.count++] = (TcNamedAttr){name, value};
  while (next < dict->count) updated.items[updated.count++] = dict->items[next++];
  *dict = updated;
}
