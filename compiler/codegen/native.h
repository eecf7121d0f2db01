// What compiled code, the runtime that runs it, and the loadable library that makes it agree on.
#pragma once

#include "ir/op.h"

// What compiled code asks of its rank's runtime, with the words that each request takes.
typedef enum TcRankRequest {
  TC_RANK_POSITION,     // In the current domain.
  TC_RANK_SIZE,         // Of the current domain.
  TC_RANK_MAKE_DOMAIN,  // First, step and count. Gives a domain.
  TC_RANK_ENTER_DOMAIN, // A domain. Gives the one that was current, or TC_NOT_A_MEMBER.
  TC_RANK_NOTIFY,       // A peer and a signal.
  TC_RANK_WAIT,         // Likewise.
  TC_RANK_GET,          // The words of a transfer.
  TC_RANK_PUT,          // Likewise.
} TcRankRequest;

enum { TC_NOT_A_MEMBER = -1 };

// The local side is dense. The last three count elements.
enum {
  TC_TRANSFER_PEER,
  TC_TRANSFER_CONTEXT,
  TC_TRANSFER_LOCAL,
  TC_TRANSFER_ELEMENT_SIZE,
  TC_TRANSFER_OFFSET,
  TC_TRANSFER_STRIDE,
  TC_TRANSFER_COUNT
};

typedef struct TcNativeProgram TcNativeProgram;

// Runs at least one iteration of a parallel loop: those from `first` up to `end`.
typedef void TcNativeIterations(TcNativeProgram *program, const void *captures, int64_t first, int64_t end);

// Every compiled function takes a pointer to this first.
struct TcNativeProgram {
  int32_t id[3];
  int32_t grid[3];
  void *(*allocate)(TcNativeProgram *program, int64_t size);
  void (*release)(TcNativeProgram *program, void *memory);
  void (*copy)(TcNativeProgram *program, int64_t element_size, int64_t rank, const int64_t *from, const int64_t *to);
  void (*fail)(TcNativeProgram *program, const char *message); // Does not return.
  void (*poll)(TcNativeProgram *program);                      // The program may be waiting for another.
  int64_t (*communicate)(TcNativeProgram *program, int64_t request, const int64_t *words);
  void (*share)(TcNativeProgram *program, TcNativeIterations *iterations, const void *captures, int64_t count);
};

// Values cross as 64-bit words. A scalar or a pointer takes one; a memref takes these, then its sizes and its strides.
enum { TC_MEMREF_BUFFER, TC_MEMREF_OFFSET, TC_MEMREF_SIZES };

static inline int tc_word_count(const TcType *type) {
  return type->kind == TC_TYPE_MEMREF ? TC_MEMREF_SIZES + 2 * type->rank : 1;
}

static inline int tc_count_words(TcTypeList types) {
  int count = 0;
  for (int i = 0; i < types.count; i++) count += tc_word_count(types.items[i]);
  return count;
}

typedef void TcNativeEntry(TcNativeProgram *program, const int64_t *arguments, int64_t *results);

typedef struct TcNativeCode {
  TcNativeEntry *entry;
  int64_t stack_size;    // Of its buffers of fixed size.
  bool depends_on_order; // What its atomics give or leave depends on the order of the programs.
  void *jit;
} TcNativeCode;

enum { TC_LLVM_LIBRARY_VERSION = 4 };

// The library defines one of these as tc_llvm_library. It has its own copy of ir/, so it only reads the IR, and does
// not compare float formats by address.
typedef struct TcLlvmLibrary {
  int version;
  // Appends an object file, which `load` then gives its entry.
  bool (*compile)(const TcOp *entry, TcNativeCode *code, TcText *object, TcError *error);
  bool (*load)(TcSpan object, TcNativeCode *code, TcError *error);
  void (*release)(TcNativeCode *code);
  bool (*print)(const TcOp *module, TcText *out, TcError *error);
  // The root is a module, or one entry. The architecture is 80 or 90.
  bool (*emit_ptx)(const TcOp *root, int architecture, TcText *out, TcError *error);
  void (*get_llvm_version)(unsigned *major, unsigned *minor, unsigned *patch);
} TcLlvmLibrary;
