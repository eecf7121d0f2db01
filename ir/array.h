// The inputs and outputs of a run, as the interpreter and every hardware target see them.
// Arrays belong to no context, so one set serves all the versions of a program.
#pragma once

#include "ir/op.h"

typedef struct TcScalarType {
  int width;                   // An index has 64 bits.
  const TcFloatFormat *format; // NULL for an integer.
  bool is_unsigned;            // Only a matter of how it is shown and stored: the bits are the same.
  bool is_complex;             // The rest describes a part. An array has the two parts along one more axis, its last.
} TcScalarType;

// Dense, row-major and little-endian. Each element takes tc_scalar_size bytes. A scalar has rank 0.
typedef struct TcArray {
  TcScalarType element;
  int rank;
  int64_t shape[TC_MAX_RANK];
  uint8_t *bytes; // From the heap.
} TcArray;

typedef TC_LIST(TcArray) TcArrayList;

enum { TC_ORDER_COUNT = 4 };

// What the IR leaves open, and the interpreter may choose. A zeroed one is the plainest choice of each.
// Hardware makes its own choices, and ignores these.
typedef struct TcChoices {
  int order;           // Of programs, parallel iterations, reductions, and lanes that may be reordered.
  int skews_layouts;   // Open offsets and strides of memref arguments are not the dense ones.
  int misaligned;      // A bit for each argument that starts one element past an aligned address.
  int changes_globals; // Those that could have been written start with other values.
  int repeats_memory;  // A pointer argument's elements repeat without end, so that far offsets need no memory.
  int alias;           // If not 0, this argument lies in the memory of an earlier one,
  int carrier;         // which is this one,
  int alias_shift;     // so many elements in.
} TcChoices;

static inline bool tc_choices_are_plain(const TcChoices *choices) {
  return memcmp(choices, &(TcChoices){0}, sizeof *choices) == 0;
}

typedef struct TcLaunch {
  const TcOp *entry;     // A function of a verified module.
  TcArrayList arguments; // One for each argument of the entry, with its element type. A run never changes them.
  int64_t grid[3];       // 1, 1, 1 for a program that has none.
  int threads;           // 0 for one on each core.
  int ranks; // 0 unless the program is distributed. `arguments` then holds those of rank 0, then rank 1, and so on.
  TcChoices choices;
} TcLaunch;

// The numbers that a value of this type holds or points to, through any containers and pointers.
TcScalarType tc_scalar_type_of(const TcType *type);
// Gives an array of complex numbers the axis of their parts. Any other stays as it is.
void tc_array_add_parts_axis(TcArray *array);
// Whether an argument of this type is memory that the program may write: a pointer, a memref or a descriptor.
bool tc_type_is_buffer(const TcType *type);

static inline int tc_scalar_size(TcScalarType type) {
  return type.width <= 8 ? 1 : type.width <= 16 ? 2 : type.width <= 32 ? 4 : 8;
}

int64_t tc_array_count(const TcArray *array);
size_t tc_array_size(const TcArray *array);
// Gives an array whose other fields are set its zeroed bytes. False if there is not that much memory.
bool tc_array_allocate(TcArray *array);
void tc_array_free(TcArray *array);

// The memory that takes the copy must hold zeros. The pages that stay so are never touched.
void tc_copy_sparsely(uint8_t *to, const uint8_t *from, size_t size);

// A float's bits, or an integer in canonical form.
static inline int64_t tc_array_get(const TcArray *array, int64_t index) {
  size_t size = (size_t)tc_scalar_size(array->element);
  const uint8_t *bytes = array->bytes + (size_t)index * size;
  // A fixed size needs no call.
  uint32_t word = 0;
  uint64_t other = 0;
  if (size == sizeof word) {
    memcpy(&word, bytes, sizeof word);
  } else {
    memcpy(&other, bytes, size);
  }
  uint64_t bits = word | other;
  return array->element.format ? (int64_t)bits : tc_int_canonical(array->element.width, bits);
}

void tc_array_set(TcArray *array, int64_t index, int64_t bits);
