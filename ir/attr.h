// Attributes: the constant data of ops. They never change once parsed, and live in their context's arena.
#pragma once

#include "ir/affine.h"
#include "ir/type.h"

typedef enum TcAttrKind {
  TC_ATTR_UNIT,
  TC_ATTR_INTEGER, // Booleans are integers of type i1.
  TC_ATTR_FLOAT,
  TC_ATTR_STRING,
  TC_ATTR_SYMBOL,
  TC_ATTR_TYPE,
  TC_ATTR_ARRAY,
  TC_ATTR_DICTIONARY,
  TC_ATTR_INT_ARRAY, // array<i64: 1, 2>
  TC_ATTR_DENSE,     // dense<...> and dense_resource<...>
  TC_ATTR_AFFINE_MAP,
  TC_ATTR_INTEGER_SET,
  TC_ATTR_STRIDED,
  TC_ATTR_OPAQUE, // Dialect attributes, and built-in ones that nothing here reads. Aliases in them are expanded.
} TcAttrKind;

typedef struct TcNamedAttr {
  const char *name;
  const TcAttr *value;
} TcNamedAttr;

typedef TC_LIST(const TcAttr *) TcAttrList;
typedef TC_LIST(TcNamedAttr) TcAttrDict;
#define TC_ATTRS(...) TC_LIST_OF(TcAttrDict, TcNamedAttr, __VA_ARGS__)

struct TcAttr {
  TcAttrKind kind;
  // Of an integer, float or dense attribute; the element type of an int array; the value of a type attribute.
  const TcType *type;
  // An integer, sign-extended from its width (but true is 1); a float's bits; a strided layout's offset.
  int64_t integer;
  // A string; a symbol's name; the whole text of an opaque attribute; a dense resource's name.
  const char *string;
  const TcTerm *term; // The structure of an opaque attribute.
  // An int array; a strided layout's strides; an array's elements too, when they are all integers.
  TcIntList ints;
  union {
    TcAttrList elements;
    TcAttrDict entries;
    TcAffineMap map;
    struct {
      const uint8_t *bytes; // Little-endian, tc_type_byte_size each. NULL if the text elided them.
      bool is_splat;
    } dense;
  };
};

const TcAttr *tc_attr_new(TcContext *context, TcAttr draft);
const TcAttr *tc_attr_unit(TcContext *context);
const TcAttr *tc_attr_bool(TcContext *context, bool value);
const TcAttr *tc_attr_int(TcContext *context, const TcType *type, int64_t value);
// Rounds to the type, to nearest.
const TcAttr *tc_attr_float(TcContext *context, const TcType *type, double value);
// A string, a symbol or an opaque attribute.
const TcAttr *tc_attr_text(TcContext *context, TcAttrKind kind, const char *text);
const TcAttr *tc_attr_type(TcContext *context, const TcType *type);
const TcAttr *tc_attr_map(TcContext *context, TcAffineMap map);
// These copy their lists.
const TcAttr *tc_attr_array(TcContext *context, TcAttrList elements);
const TcAttr *tc_attr_int_array(TcContext *context, int width, TcIntList values);
// The bits of one element for a splat, else of every element.
const TcAttr *tc_attr_dense(TcContext *context, const TcType *type, TcIntList bits);

// An int array, or an array whose elements are all integers. `ints` holds them.
bool tc_attr_is_int_list(const TcAttr *attr);

// The bits of an integer, a float, or one element of a dense attribute. Integers are extended as `integer` is.
// Each part of a complex number counts as an element.
int64_t tc_attr_bits(const TcAttr *attr, int64_t element);
double tc_attr_real(const TcAttr *attr, int64_t element);

// Whether an opaque attribute has the word between its angle brackets: "nsw" in #arith.overflow<nsw, nuw>.
// A string has the word that it is, since older releases spell enums so. False for NULL.
bool tc_attr_has_word(const TcAttr *attr, const char *word);

// Either may be NULL. Both are of one context.
bool tc_attrs_equal(const TcAttr *a, const TcAttr *b);
bool tc_attr_dicts_equal(TcAttrDict a, TcAttrDict b);

// NULL if absent.
const TcAttr *tc_attr_dict_get(TcAttrDict dict, const char *name);
// Keeps the names sorted, and leaves other copies of the dictionary as they were. A NULL value removes the name.
void tc_attr_dict_set(TcArena *arena, TcAttrDict *dict, const char *name, const TcAttr *value);

// The canonical form of an integer's bits: sign-extended from the width, except that i1 is 0 or 1.
static inline int64_t tc_int_canonical(int width, uint64_t bits) {
  if (width == 1) return (int64_t)(bits & 1);
  int unused = width < 64 ? 64 - width : 0;
  return (int64_t)(bits << unused) >> unused;
}

void tc_attr_print(TcText *out, const TcAttr *attr);
// Leaves out the type of an i64, as MLIR does inside arrays.
void tc_attr_print_briefly(TcText *out, const TcAttr *attr);
void tc_attr_dict_print(TcText *out, TcAttrDict dict);
void tc_string_print(TcText *out, const char *string);
// Bare if it is an identifier, else quoted.
void tc_name_print(TcText *out, const char *name);
