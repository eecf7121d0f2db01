// Buffers: untyped bytes with bounds, poison and race checks. All accesses go through here.
#pragma once

#include "interpreter/step.h"

typedef enum TcStorage {
  TC_STORAGE_ARGUMENT,
  TC_STORAGE_HEAP,
  TC_STORAGE_STACK, // Freed as its function, or its scope, ends.
  TC_STORAGE_LOCAL, // Freed as its program ends: shared memory, scratch space.
  TC_STORAGE_GLOBAL,
} TcStorage;

typedef struct TcBuffer {
  uint8_t *bytes; // NULL once freed.
  int64_t size;
  uint64_t address;
  TcStorage storage;
  int argument;
  int rank; // Whose it is; -1 unless the run is distributed.
  bool is_read_only;
  const TcOp *made_by;
  const TcOp *freed_by;
  void *dialect_state; // For the dialect that made it, from tc_program_arena.
  struct TcBufferChecks *checks;
} TcBuffer;

// New bytes are uninitialised. NULL after a finding.
TcBuffer *tc_buffer_create(TcExec *exec, TcStorage storage, TcScalarType element, int64_t count);
// Finds a double free, and the freeing of what is neither heap nor local.
bool tc_buffer_free(TcExec *exec, TcBuffer *buffer);
// The buffer of a global op, made on first use; the caller then fills it in.
TcBuffer *tc_global_buffer(TcExec *exec, const TcOp *global, TcScalarType element, int64_t count, bool *is_new);
// Once a global has its first value, stores to it are checked as any others.
void tc_end_initialising(TcBuffer *global, bool is_constant);
// Stack buffers made after a mark are freed by popping it.
int tc_stack_mark(const TcExec *exec);
void tc_stack_pop(TcExec *exec, int mark);

// Buffers lie far apart, so an address names its buffer even when it is well outside it.
enum { TC_ADDRESS_OFFSET_BITS = 40 };
#define TC_WILD_ADDRESS UINT64_C(0)

static inline uint64_t tc_address_buffer_number(uint64_t address) {
  return (address + (UINT64_C(1) << (TC_ADDRESS_OFFSET_BITS - 1))) >> TC_ADDRESS_OFFSET_BITS;
}

// An address that would stray towards another buffer becomes wild instead.
static inline uint64_t tc_address_add(uint64_t address, int64_t bytes) {
  uint64_t moved = address + (uint64_t)bytes;
  return tc_address_buffer_number(moved) == tc_address_buffer_number(address) ? moved : TC_WILD_ADDRESS;
}

// NULL for a wild address.
TcBuffer *tc_buffer_at(TcExec *exec, uint64_t address);

// An offset that would wrap lands just before the buffer.
static inline int64_t tc_byte_offset(int64_t element, int64_t size) {
  int64_t bytes;
  return __builtin_mul_overflow(element, size, &bytes) ? -size : bytes;
}

typedef struct TcAccess {
  TcScalarType element;
  bool is_atomic;
} TcAccess;

// `count` neighbouring elements, from a byte offset, to or from the lanes that start at `lane`.
bool tc_load(TcExec *exec, TcAccess access, TcBuffer *buffer, int64_t offset, TcData *to, int64_t lane, int64_t count);
bool tc_store(TcExec *exec, TcAccess access, TcBuffer *buffer, int64_t offset, const TcData *from, int64_t lane,
              int64_t count);

// For a caller that moves bytes itself: notes the access, and gives them. NULL if it needs any check but that of its
// bounds, or fails that: tc_load or tc_store must then make it.
uint8_t *tc_plain_bytes(TcExec *exec, TcBuffer *buffer, int64_t offset, int64_t size, bool is_store);

// Through one address for each lane. Lanes that `mask` (which may be NULL) turns off are left as they are. These check
// for poison in the mask and the addresses, and say where a bad address wrapped in 32 bits. Regular addresses need no
// lanes.
bool tc_gather(TcExec *exec, TcAccess access, const TcData *addresses, const TcData *mask, TcData *to);
bool tc_scatter(TcExec *exec, TcAccess access, const TcData *addresses, const TcData *mask, const TcData *from);
// The buffer and byte offset of one lane's address, with the same checks.
bool tc_resolve_address(TcExec *exec, const TcData *addresses, int64_t lane, TcBuffer **buffer, int64_t *offset);

// Views. In a view of vectors, an element is a whole vector.
TcData *tc_out_view(TcExec *exec, const TcStep *step, int result, const TcView *view, int rank, const int64_t *shape);
// One of rank 0, to be released.
TcData *tc_view_create(TcExec *exec, const TcView *view);
// A box of a view of scalars, to or from all the lanes of data, in row-major order. Checks the buffer's bounds alone.
bool tc_load_view(TcExec *exec, TcScalarType element, const TcView *view, int rank, const int64_t *shape, TcData *to);
bool tc_store_view(TcExec *exec, TcScalarType element, const TcView *view, int rank, const int64_t *shape,
                   const TcData *from);
