// The types of generated values. They are plain values, and hold the sizes that a run will have even where the text
// says `?`.
#pragma once

#include "ir/array.h"

typedef enum TcGenElement {
  TC_GEN_I1,
  TC_GEN_I8,
  TC_GEN_I16,
  TC_GEN_I32,
  TC_GEN_I64,
  TC_GEN_INDEX,
  TC_GEN_F16,
  TC_GEN_BF16,
  TC_GEN_F32,
  TC_GEN_F64,
} TcGenElement;

// Bits, so that one number can name several.
typedef enum TcGenKind {
  TC_GEN_SCALAR = 1,
  TC_GEN_VECTOR = 2,
  TC_GEN_TENSOR = 4,
  TC_GEN_MEMREF = 8,
  TC_GEN_WINDOW = 16,
  TC_GEN_POINTER = 32, // One, or a tensor of them.
} TcGenKind;

#define TC_GEN_LIST_LIMIT 8

// A shape, a permutation or the like.
typedef struct TcGenInts {
  int count;
  int at[TC_GEN_LIST_LIMIT];
} TcGenInts;

#define TC_GEN_INTS(...) ((TcGenInts){(int)(sizeof((int[]){__VA_ARGS__}) / sizeof(int)), {__VA_ARGS__}})

typedef struct TcGenType {
  TcGenKind kind;
  TcGenElement element;
  TcGenInts shape;
  unsigned dynamic;  // Bit N: size N is spelled `?`.
  TcGenInts strides; // Of a memref with a layout; else empty.
  int offset;        // Negative for `?`.
} TcGenType;

// Of signed integers, with both ends included.
typedef struct TcGenRange {
  int64_t low;
  int64_t high;
} TcGenRange;

void tc_gen_append(TcGenInts *list, int number);
TcGenInts tc_gen_without(TcGenInts list, int position);
TcGenInts tc_gen_with(TcGenInts list, int position, int number);
// Entry N of the result is entry order[N] of the list.
TcGenInts tc_gen_permuted(TcGenInts list, TcGenInts order);
TcGenInts tc_gen_counting(int count);
TcGenInts tc_gen_repeated(int count, int number);
int tc_gen_product(TcGenInts list);
// -1 if it is absent.
int tc_gen_position(TcGenInts list, int number);

TcGenType tc_gen_scalar(TcGenElement element);
TcGenType tc_gen_shaped(TcGenKind kind, TcGenElement element, TcGenInts shape);
TcGenType tc_gen_with_element(TcGenType type, TcGenElement element);
// The same kind and element. A vector with no dimensions becomes a scalar.
TcGenType tc_gen_with_shape(TcGenType type, TcGenInts shape);
bool tc_gen_same_type(TcGenType a, TcGenType b);
TcGenInts tc_gen_strides(TcGenType memref);

bool tc_gen_is_float(TcGenElement element);
TcScalarType tc_gen_scalar_type(TcGenElement element);
const char *tc_gen_element_name(TcGenElement element);
void tc_gen_print_type(TcText *out, TcGenType type);

TcGenRange tc_gen_full_range(TcGenElement element);
bool tc_gen_within(TcGenRange inner, TcGenRange outer);
