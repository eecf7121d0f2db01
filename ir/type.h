// Types. A context holds one of each, so types of one context are equal exactly when their pointers are.
#pragma once

#include "ir/context.h"
#include "ir/float_format.h"
#include "ir/size_limits.h"
#include "ir/term.h"

// A size, stride or offset that is known only at run time.
#define TC_DYNAMIC INT64_MIN
#define TC_UNRANKED (-1)

typedef struct TcAttr TcAttr;
typedef struct TcType TcType;
typedef TC_LIST(const TcType *) TcTypeList;
#define TC_TYPES(...) TC_LIST_OF(TcTypeList, const TcType *, __VA_ARGS__)

typedef enum TcTypeKind {
  TC_TYPE_INTEGER,
  TC_TYPE_INDEX,
  TC_TYPE_FLOAT,
  TC_TYPE_COMPLEX,
  TC_TYPE_POINTER, // !tt.ptr. The element is the pointee: a tensor, for a block pointer.
  TC_TYPE_TENSOR,
  TC_TYPE_VECTOR,
  TC_TYPE_MEMREF,
  TC_TYPE_FUNCTION,
  TC_TYPE_DIALECT, // Has a shape and an element if its dialect declares it as shaped.
  TC_TYPE_OPAQUE,  // Built in, but only its spelling is kept: tuple, f128.
} TcTypeKind;

struct TcType {
  TcTypeKind kind;
  const char *spelling;

  int width;                   // Of a scalar. An index and a pointer have 64 bits.
  char signedness;             // 's' or 'u' for si32 and ui32, else 0.
  const TcFloatFormat *format; // NULL unless a float.
  const TcType *part;          // Of a complex number, the type of its two parts; of a quantised one, what stores it.
  const struct TcQuantization *quantization; // NULL unless it is a !quant.uniform.

  int rank;
  const int64_t *shape;
  const TcType *element;
  const TcAttr *layout; // A tensor's encoding or a memref's layout; may be NULL.
  const TcAttr *space;  // A memref's memory space; may be NULL.

  const char *name;       // Of a dialect type: "ttg.memdesc".
  const char *parameters; // The text between its angle brackets, after any shape and element. May be NULL.
  const TcTerm *term;     // The structure of that text.

  TcTypeList inputs; // Of a function; the members of a tuple, a future or an LLVM struct; an LLVM array's element.
  TcTypeList results;
  int64_t repeats; // Of an LLVM array.
};

// The context's type with the fields of `draft`, whose spelling is ignored unless it is opaque.
const TcType *tc_type_get(TcContext *context, const TcType *draft);

const TcType *tc_type_integer(TcContext *context, int width);
const TcType *tc_type_index(TcContext *context);
const TcType *tc_type_float(TcContext *context, const TcFloatFormat *format);
const TcType *tc_type_complex(TcContext *context, const TcType *part);
const TcType *tc_type_pointer(TcContext *context, const TcType *pointee);
const TcType *tc_type_function(TcContext *context, TcTypeList inputs, TcTypeList results);
// A tensor, vector or memref.
const TcType *tc_type_shaped(TcContext *context, TcTypeKind kind, int rank, const int64_t *shape,
                             const TcType *element);

// The same container around another element. For a scalar, that is the element itself.
const TcType *tc_type_with_element(TcContext *context, const TcType *type, const TcType *element);
const TcType *tc_type_with_shape(TcContext *context, const TcType *type, int rank, const int64_t *shape);

static inline bool tc_type_is_shaped(const TcType *type) {
  return type->element && type->kind != TC_TYPE_POINTER;
}

// The element of a shaped type; any other type itself.
static inline const TcType *tc_element_type(const TcType *type) {
  return tc_type_is_shaped(type) ? type->element : type;
}

// An integer or an index.
static inline bool tc_type_is_int(const TcType *type) {
  return type->kind == TC_TYPE_INTEGER || type->kind == TC_TYPE_INDEX;
}

static inline bool tc_type_is_bool(const TcType *type) {
  return type->kind == TC_TYPE_INTEGER && type->width == 1;
}

// Only complex numbers of f16 and wider floats have values.
static inline bool tc_type_is_complex(const TcType *type) {
  return type->kind == TC_TYPE_COMPLEX && type->part->format && type->part->width % 16 == 0;
}

static inline bool tc_type_is_tuple(const TcType *type) {
  return type->kind == TC_TYPE_OPAQUE && tc_starts_with(type->spelling, "tuple<");
}

bool tc_type_is_named(const TcType *type, const char *name);
bool tc_type_is_static(const TcType *type);
int tc_type_dynamic_count(const TcType *type);
// 1 for a scalar; TC_DYNAMIC unless the shape is static.
int64_t tc_type_element_count(const TcType *type);
// The bytes that a scalar takes in memory: its width, rounded up to a power of two.
int tc_type_byte_size(const TcType *scalar);

// Whether the shapes can be equal at run time. A scalar has the shape of a scalar alone.
bool tc_shapes_agree(const TcType *a, const TcType *b);
// The product of the sizes, or -1 if one is negative or the product exceeds TC_MAX_ELEMENTS.
int64_t tc_shape_element_count(int rank, const int64_t *shape);

// "f32, i64"
void tc_type_list_print(TcText *out, TcTypeList types);
// "(f32, i64) -> f32"
void tc_function_type_print(TcText *out, TcTypeList inputs, TcTypeList results);
// "f32" or "(f32, i64)"
void tc_result_types_print(TcText *out, TcTypeList results);
