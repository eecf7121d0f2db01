#include "ir/dialects/llvm/llvm_types.h"

#include <inttypes.h>
#include <stdlib.h>

static const char packed_prefix[] = "packed ";

const TcType *tc_llvm_pointer_in(TcContext *context) {
  return tc_type_get(context, &(TcType){.kind = TC_TYPE_DIALECT, .name = "llvm.ptr", .width = 64});
}

const TcType *tc_llvm_struct_type(TcContext *context, TcTypeList members) {
  TcType draft = {.kind = TC_TYPE_DIALECT, .name = "llvm.struct", .inputs = members};
  tc_llvm_finish_aggregate(&context->arena, &draft, false);
  return tc_type_get(context, &draft);
}

static bool is_array(const TcType *type) {
  return tc_type_is_named(type, "llvm.array");
}

static bool is_struct(const TcType *type) {
  return tc_type_is_named(type, "llvm.struct");
}

// Within one of the dialect's types, another goes without its prefix.
static const char *inner_spelling(const TcType *type) {
  return type->spelling + (tc_starts_with(type->spelling, "!llvm.") ? strlen("!llvm.") : 0);
}

bool tc_llvm_finish_aggregate(TcArena *arena, TcType *draft, bool is_packed) {
  TcText text = {0};
  if (is_array(draft)) {
    tc_text_format(&text, "%" PRId64 " x %s", draft->repeats, inner_spelling(draft->inputs.items[0]));
  } else {
    tc_text_format(&text, "%s(", is_packed ? packed_prefix : "");
    for (int i = 0; i < draft->inputs.count; i++)
      tc_text_format(&text, "%s%s", i > 0 ? ", " : "", inner_spelling(draft->inputs.items[i]));
    tc_text_add_char(&text, ')');
  }
  draft->parameters = tc_text_finish(&text, arena);
  if (!is_array(draft) || !tc_llvm_is_sized(draft)) return true;
  const TcType *member = draft->inputs.items[0];
  double weight = (double)(tc_llvm_size(member) + tc_llvm_leaf_count(member) + 1);
  return (double)draft->repeats * weight <= (double)TC_MAX_ELEMENTS;
}

bool tc_llvm_is_pointer(const TcType *type) {
  return type->width == 64 && tc_type_is_named(type, "llvm.ptr");
}

bool tc_llvm_is_aggregate(const TcType *type) {
  return is_struct(type) || is_array(type);
}

TcAddressSpace tc_llvm_address_space(const TcType *pointer) {
  const char *number = tc_element_type(pointer)->parameters;
  return number ? (TcAddressSpace)strtol(number, NULL, 10) : TC_SPACE_GENERIC;
}

static bool is_leaf(const TcType *type) {
  return ((tc_type_is_int(type) || type->format) && type->width <= 64) || tc_llvm_is_pointer(type);
}

bool tc_llvm_is_sized(const TcType *type) {
  if (is_leaf(type)) return true;
  if (type->kind == TC_TYPE_VECTOR) return type->rank <= 1 && is_leaf(type->element);
  for (int i = 0; i < type->inputs.count; i++) {
    bool repeats_last = i > 0 && type->inputs.items[i] == type->inputs.items[i - 1];
    if (!repeats_last && !tc_llvm_is_sized(type->inputs.items[i])) return false;
  }
  return tc_llvm_is_aggregate(type);
}

bool tc_llvm_is_value_type(const TcType *type) {
  return tc_llvm_is_sized(type) && tc_llvm_leaf_count(type) <= TC_LLVM_MOST_LEAVES;
}

int64_t tc_llvm_member_count(const TcType *type) {
  if (type->kind == TC_TYPE_VECTOR) return tc_type_element_count(type);
  return is_struct(type) ? type->inputs.count : type->repeats;
}

const TcType *tc_llvm_member(const TcType *type, int64_t index) {
  if (type->kind == TC_TYPE_VECTOR) return type->element;
  return type->inputs.items[is_struct(type) ? index : 0];
}

static int64_t round_up(int64_t value, int64_t step) {
  return (value + step - 1) / step * step;
}

static bool is_packed(const TcType *type) {
  return tc_starts_with(type->parameters, packed_prefix);
}

// `index` may be the number of members, which gives the end of the last.
int64_t tc_llvm_member_offset(const TcType *type, int64_t index) {
  if (!is_struct(type)) return index * tc_llvm_size(tc_llvm_member(type, 0));
  int64_t offset = 0;
  for (int i = 0; i < type->inputs.count; i++) {
    if (!is_packed(type)) offset = round_up(offset, tc_llvm_alignment(type->inputs.items[i]));
    if (i == index) break;
    offset += tc_llvm_size(type->inputs.items[i]);
  }
  return offset;
}

int64_t tc_llvm_stored_size(const TcType *type) {
  if (type->kind == TC_TYPE_VECTOR) return round_up(tc_type_element_count(type) * type->element->width, 8) / 8;
  return tc_llvm_is_aggregate(type) ? tc_llvm_size(type) : tc_type_byte_size(type);
}

int64_t tc_llvm_size(const TcType *type) {
  if (is_array(type)) return type->repeats * tc_llvm_size(type->inputs.items[0]);
  int64_t size = is_struct(type) ? tc_llvm_member_offset(type, type->inputs.count) : tc_llvm_stored_size(type);
  return round_up(size, tc_llvm_alignment(type));
}

int64_t tc_llvm_alignment(const TcType *type) {
  int64_t alignment = 1;
  if (!tc_llvm_is_aggregate(type)) {
    while (alignment < tc_llvm_stored_size(type)) alignment *= 2;
    return alignment;
  }
  for (int i = 0; i < type->inputs.count && !is_packed(type); i++) {
    int64_t own = tc_llvm_alignment(type->inputs.items[i]);
    if (own > alignment) alignment = own;
  }
  return alignment;
}

int64_t tc_llvm_leaf_count(const TcType *type) {
  if (type->kind != TC_TYPE_DIALECT) return tc_type_element_count(type);
  if (is_array(type)) return type->repeats * tc_llvm_leaf_count(type->inputs.items[0]);
  int64_t count = tc_llvm_is_pointer(type);
  for (int i = 0; i < type->inputs.count; i++) count += tc_llvm_leaf_count(type->inputs.items[i]);
  return count;
}

static void add_leaves(TcArena *arena, TcLeafList *leaves, const TcType *type, int64_t offset) {
  if (is_leaf(type)) {
    TC_PUSH(arena, leaves, (TcLeaf){{type->width, .format = type->format}, offset, -1});
  } else if (type->kind == TC_TYPE_VECTOR && type->element->width < 8) {
    TcScalarType element = {type->element->width, .format = type->element->format};
    for (int64_t bit = 0; bit < tc_type_element_count(type) * element.width; bit += element.width)
      TC_PUSH(arena, leaves, (TcLeaf){element, offset + bit / 8, (int)(bit % 8)});
  } else if (tc_llvm_leaf_count(type) > 0) {
    for (int64_t i = 0; i < tc_llvm_member_count(type); i++)
      add_leaves(arena, leaves, tc_llvm_member(type, i), offset + tc_llvm_member_offset(type, i));
  }
}

TcLeafList tc_llvm_leaves(TcArena *arena, const TcType *type) {
  TcLeafList leaves = {0};
  add_leaves(arena, &leaves, type, 0);
  return leaves;
}

const TcType *tc_llvm_locate(const TcType *type, TcIntList position, int64_t *first_leaf) {
  *first_leaf = 0;
  for (int i = 0; i < position.count; i++) {
    int64_t index = position.items[i];
    if (!tc_llvm_is_aggregate(type) || index < 0 || index >= tc_llvm_member_count(type)) return NULL;
    if (is_array(type)) *first_leaf += index * tc_llvm_leaf_count(type->inputs.items[0]);
    for (int member = 0; is_struct(type) && member < index; member++)
      *first_leaf += tc_llvm_leaf_count(type->inputs.items[member]);
    type = tc_llvm_member(type, index);
  }
  return type;
}

uint64_t tc_llvm_constant_bits(const TcAttr *value, int64_t leaf, TcScalarType type) {
  const TcFloatFormat *own = tc_element_type(value->type)->format;
  if (!own || !type.format || own == type.format) return (uint64_t)tc_attr_bits(value, leaf);
  return tc_float_encode(type.format, tc_float_round(type.format, tc_attr_real(value, leaf), TC_ROUND_NEAREST_EVEN));
}

bool tc_llvm_constant_fits(const TcAttr *value, const TcType *type) {
  bool is_dense = value->kind == TC_ATTR_DENSE && value->dense.bytes;
  if ((!is_dense && value->kind != TC_ATTR_INTEGER && value->kind != TC_ATTR_FLOAT) || !tc_llvm_is_sized(type))
    return false;
  const TcType *leaf = type;
  while (is_array(leaf) || leaf->kind == TC_TYPE_VECTOR) leaf = tc_llvm_member(leaf, 0);
  const TcType *own = tc_element_type(value->type);
  bool is_convertible = own->format ? leaf->format || own->width == leaf->width : tc_type_is_int(own) && !leaf->format;
  return is_leaf(leaf) && is_convertible && tc_type_element_count(value->type) == tc_llvm_leaf_count(type);
}
