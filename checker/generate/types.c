#include "checker/generate/types.h"

#include <assert.h>

#include "checker/inputs/fill.h"

void tc_gen_append(TcGenInts *list, int number) {
  assert(list->count < TC_GEN_LIST_LIMIT);
  list->at[list->count++] = number;
}

TcGenInts tc_gen_without(TcGenInts list, int position) {
  TcGenInts result = {0};
  for (int i = 0; i < list.count; i++) {
    if (i != position) tc_gen_append(&result, list.at[i]);
  }
  return result;
}

TcGenInts tc_gen_with(TcGenInts list, int position, int number) {
  tc_gen_append(&list, number);
  for (int i = list.count - 1; i > position; i--) list.at[i] = list.at[i - 1];
  list.at[position] = number;
  return list;
}

TcGenInts tc_gen_permuted(TcGenInts list, TcGenInts order) {
  TcGenInts result = {0};
  for (int i = 0; i < order.count; i++) tc_gen_append(&result, list.at[order.at[i]]);
  return result;
}

TcGenInts tc_gen_counting(int count) {
  TcGenInts result = {0};
  for (int i = 0; i < count; i++) tc_gen_append(&result, i);
  return result;
}

TcGenInts tc_gen_repeated(int count, int number) {
  TcGenInts result = {0};
  for (int i = 0; i < count; i++) tc_gen_append(&result, number);
  return result;
}

int tc_gen_product(TcGenInts list) {
  int product = 1;
  for (int i = 0; i < list.count; i++) product *= list.at[i];
  return product;
}

int tc_gen_position(TcGenInts list, int number) {
  for (int i = 0; i < list.count; i++) {
    if (list.at[i] == number) return i;
  }
  return -1;
}

TcGenType tc_gen_scalar(TcGenElement element) {
  return (TcGenType){.kind = TC_GEN_SCALAR, .element = element};
}

TcGenType tc_gen_shaped(TcGenKind kind, TcGenElement element, TcGenInts shape) {
  return (TcGenType){.kind = kind, .element = element, .shape = shape};
}

TcGenType tc_gen_with_element(TcGenType type, TcGenElement element) {
  type.element = element;
  return type;
}

TcGenType tc_gen_with_shape(TcGenType type, TcGenInts shape) {
  if (type.kind == TC_GEN_VECTOR && shape.count == 0) return tc_gen_scalar(type.element);
  return tc_gen_shaped(type.kind, type.element, shape);
}

static bool same_ints(TcGenInts a, TcGenInts b) {
  return a.count == b.count && memcmp(a.at, b.at, sizeof(int) * (size_t)a.count) == 0;
}

bool tc_gen_same_type(TcGenType a, TcGenType b) {
  return a.kind == b.kind && a.element == b.element && same_ints(a.shape, b.shape) && a.dynamic == b.dynamic &&
         same_ints(a.strides, b.strides) && a.offset == b.offset;
}

TcGenInts tc_gen_strides(TcGenType memref) {
  if (memref.strides.count > 0) return memref.strides;
  TcGenInts strides = tc_gen_repeated(memref.shape.count, 1);
  for (int d = strides.count - 2; d >= 0; d--) strides.at[d] = strides.at[d + 1] * memref.shape.at[d + 1];
  return strides;
}

bool tc_gen_is_float(TcGenElement element) {
  return element >= TC_GEN_F16;
}

static const struct {
  const char *name;
  TcScalarType type;
} elements[] = {
    [TC_GEN_I1] = {"i1", {.width = 1}},
    [TC_GEN_I8] = {"i8", {.width = 8}},
    [TC_GEN_I16] = {"i16", {.width = 16}},
    [TC_GEN_I32] = {"i32", {.width = 32}},
    [TC_GEN_I64] = {"i64", {.width = 64}},
    [TC_GEN_INDEX] = {"index", {.width = 64}},
    [TC_GEN_F16] = {"f16", {16, .format = &tc_f16}},
    [TC_GEN_BF16] = {"bf16", {16, .format = &tc_bf16}},
    [TC_GEN_F32] = {"f32", {32, .format = &tc_f32}},
    [TC_GEN_F64] = {"f64", {64, .format = &tc_f64}},
};

TcScalarType tc_gen_scalar_type(TcGenElement element) {
  return elements[element].type;
}

const char *tc_gen_element_name(TcGenElement element) {
  return elements[element].name;
}

static void print_layout(TcText *out, TcGenType type) {
  tc_text_add(out, ", strided<[");
  for (int d = 0; d < type.strides.count; d++) tc_text_format(out, "%s%d", d ? ", " : "", type.strides.at[d]);
  tc_text_add(out, "]");
  if (type.offset < 0) tc_text_add(out, ", offset: ?");
  if (type.offset > 0) tc_text_format(out, ", offset: %d", type.offset);
  tc_text_add(out, ">");
}

static const char *container_name(TcGenType type) {
  switch (type.kind) {
  case TC_GEN_SCALAR: return NULL;
  case TC_GEN_VECTOR: return "vector";
  case TC_GEN_MEMREF: return "memref";
  case TC_GEN_WINDOW: return "!dist.tensor";
  case TC_GEN_POINTER: return type.shape.count > 0 ? "tensor" : NULL;
  default: return "tensor";
  }
}

void tc_gen_print_type(TcText *out, TcGenType type) {
  const char *container = container_name(type);
  if (container) tc_text_format(out, "%s<", container);
  for (int d = 0; d < type.shape.count; d++) {
    if (type.dynamic >> d & 1)
      tc_text_add(out, "?x");
    else
      tc_text_format(out, "%dx", type.shape.at[d]);
  }
  if (type.kind == TC_GEN_POINTER)
    tc_text_format(out, "!tt.ptr<%s>", elements[type.element].name);
  else
    tc_text_add(out, elements[type.element].name);
  if (type.strides.count > 0) print_layout(out, type);
  if (container) tc_text_add(out, ">");
}

TcGenRange tc_gen_full_range(TcGenElement element) {
  int64_t largest = tc_largest_integer(elements[element].type.width);
  return (TcGenRange){-largest - 1, largest};
}

bool tc_gen_within(TcGenRange inner, TcGenRange outer) {
  return inner.low >= outer.low && inner.high <= outer.high;
}
