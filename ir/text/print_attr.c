// Attributes as text. Printing loses nothing: floats that six digits cannot hold get seventeen, or their bits.
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "ir/attr.h"

void tc_string_print(TcText *out, const char *string) {
  tc_text_add_char(out, '"');
  for (const unsigned char *next = (const unsigned char *)string; *next; next++) {
    if (*next == '\\') {
      tc_text_add(out, "\\\\");
    } else if (*next == '"' || *next < ' ' || *next > '~') {
      tc_text_format(out, "\\%02X", *next);
    } else {
      tc_text_add_char(out, (char)*next);
    }
  }
  tc_text_add_char(out, '"');
}

void tc_name_print(TcText *out, const char *name) {
  bool is_bare = isalpha((unsigned char)name[0]) || name[0] == '_';
  for (const char *next = name; is_bare && *next; next++)
    is_bare = isalnum((unsigned char)*next) || strchr("_$.", *next);
  if (is_bare) {
    tc_text_add(out, name);
  } else {
    tc_string_print(out, name);
  }
}

static void print_float(TcText *out, const TcFloatFormat *format, uint64_t bits) {
  double value = tc_float_decode(format, bits);
  if (!isfinite(value)) {
    tc_text_format(out, "0x%" PRIX64, bits);
    return;
  }
  char digits[40];
  snprintf(digits, sizeof digits, "%.6e", value);
  if (tc_float_round(format, strtod(digits, NULL), TC_ROUND_NEAREST_EVEN) != value) {
    snprintf(digits, sizeof digits, "%.*e", format == &tc_f64 ? 16 : 8, value);
  }
  tc_text_add(out, digits);
}

static void print_number(TcText *out, const TcType *type, int64_t bits) {
  if (type->format) {
    print_float(out, type->format, (uint64_t)bits);
  } else if (tc_type_is_bool(type)) {
    tc_text_add(out, bits ? "true" : "false");
  } else if (type->signedness == 'u' && type->width <= 64) {
    tc_text_format(out, "%" PRIu64, (uint64_t)bits & (UINT64_MAX >> (64 - type->width)));
  } else {
    tc_text_format(out, "%" PRId64, bits);
  }
}

static void print_element(TcText *out, const TcAttr *attr, int64_t element) {
  const TcType *part = attr->type->element->part;
  if (!part) {
    print_number(out, attr->type->element, tc_attr_bits(attr, element));
    return;
  }
  tc_text_add_char(out, '(');
  print_number(out, part, tc_attr_bits(attr, 2 * element));
  tc_text_add_char(out, ',');
  print_number(out, part, tc_attr_bits(attr, 2 * element + 1));
  tc_text_add_char(out, ')');
}

static void print_elements(TcText *out, const TcAttr *attr, int dimension, int64_t *next) {
  if (dimension == attr->type->rank) {
    print_element(out, attr, (*next)++);
    return;
  }
  tc_text_add_char(out, '[');
  for (int64_t i = 0; i < attr->type->shape[dimension]; i++) {
    if (i > 0) tc_text_add(out, ", ");
    print_elements(out, attr, dimension + 1, next);
  }
  tc_text_add_char(out, ']');
}

static void print_dense(TcText *out, const TcAttr *attr) {
  if (!attr->dense.bytes) {
    tc_text_add(out, "dense_resource<");
    tc_name_print(out, attr->string);
  } else {
    tc_text_add(out, "dense<");
    int64_t next = 0;
    if (attr->dense.is_splat) {
      print_element(out, attr, 0);
    } else if (tc_type_element_count(attr->type) > 0) {
      print_elements(out, attr, 0, &next);
    }
  }
  tc_text_format(out, "> : %s", attr->type->spelling);
}

static void print_extent(TcText *out, int64_t extent) {
  if (extent == TC_DYNAMIC) {
    tc_text_add_char(out, '?');
  } else {
    tc_text_format(out, "%" PRId64, extent);
  }
}

static void print_strided(TcText *out, const TcAttr *attr) {
  tc_text_add(out, "strided<[");
  for (int i = 0; i < attr->ints.count; i++) {
    if (i > 0) tc_text_add(out, ", ");
    print_extent(out, attr->ints.items[i]);
  }
  tc_text_add_char(out, ']');
  if (attr->integer != 0) {
    tc_text_add(out, ", offset: ");
    print_extent(out, attr->integer);
  }
  tc_text_add_char(out, '>');
}

static void print_int_array(TcText *out, const TcAttr *attr) {
  tc_text_format(out, "array<%s", attr->type->spelling);
  for (int i = 0; i < attr->ints.count; i++) {
    tc_text_add(out, i > 0 ? ", " : ": ");
    print_number(out, attr->type, attr->ints.items[i]);
  }
  tc_text_add_char(out, '>');
}

static void print_array(TcText *out, TcAttrList elements) {
  tc_text_add_char(out, '[');
  for (int i = 0; i < elements.count; i++) {
    if (i > 0) tc_text_add(out, ", ");
    tc_attr_print_briefly(out, elements.items[i]);
  }
  tc_text_add_char(out, ']');
}

void tc_attr_dict_print(TcText *out, TcAttrDict dict) {
  tc_text_add_char(out, '{');
  for (int i = 0; i < dict.count; i++) {
    if (i > 0) tc_text_add(out, ", ");
    tc_name_print(out, dict.items[i].name);
    if (dict.items[i].value->kind == TC_ATTR_UNIT) continue;
    tc_text_add(out, " = ");
    tc_attr_print(out, dict.items[i].value);
  }
  tc_text_add_char(out, '}');
}

void tc_attr_print_briefly(TcText *out, const TcAttr *attr) {
  if (attr->kind == TC_ATTR_INTEGER && strcmp(attr->type->spelling, "i64") == 0) {
    print_number(out, attr->type, attr->integer);
  } else {
    tc_attr_print(out, attr);
  }
}

void tc_attr_print(TcText *out, const TcAttr *attr) {
  switch (attr->kind) {
  case TC_ATTR_UNIT: tc_text_add(out, "unit"); break;
  case TC_ATTR_INTEGER:
  case TC_ATTR_FLOAT:
    print_number(out, attr->type, attr->integer);
    if (!tc_type_is_bool(attr->type)) tc_text_format(out, " : %s", attr->type->spelling);
    break;
  case TC_ATTR_STRING: tc_string_print(out, attr->string); break;
  case TC_ATTR_SYMBOL:
    tc_text_add_char(out, '@');
    tc_name_print(out, attr->string);
    break;
  case TC_ATTR_TYPE: tc_text_add(out, attr->type->spelling); break;
  case TC_ATTR_ARRAY: print_array(out, attr->elements); break;
  case TC_ATTR_DICTIONARY: tc_attr_dict_print(out, attr->entries); break;
  case TC_ATTR_INT_ARRAY: print_int_array(out, attr); break;
  case TC_ATTR_DENSE: print_dense(out, attr); break;
  case TC_ATTR_AFFINE_MAP:
  case TC_ATTR_INTEGER_SET:
    tc_text_add(out, attr->kind == TC_ATTR_AFFINE_MAP ? "affine_map<" : "affine_set<");
    tc_affine_map_print(out, &attr->map, attr->kind == TC_ATTR_INTEGER_SET);
    tc_text_add_char(out, '>');
    break;
  case TC_ATTR_STRIDED: print_strided(out, attr); break;
  case TC_ATTR_OPAQUE: tc_text_add(out, attr->string); break;
  }
}
