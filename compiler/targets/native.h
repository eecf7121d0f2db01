// What compiled code, the runtime that runs it, and the loadable library that makes it agree on.
#pragma once

#include "ir/op.h"

// Every compiled function takes a pointer to this first.
typedef struct TcNativeProgram TcNativeProgram;
struct TcNativeProgram {
  int32_t id[3];
  int32_t grid[3];
  void *(*allocate)(TcNativeProgram *program, int64_t size);
  void (*release)(TcNativeProgram *program, void *memory);
  void (*copy)(TcNativeProgram *program, int64_t element_size, int64_t rank, const int64_t *from, const int64_t *to);
  void (*fail)(TcNativeProgram *program, const char *message); // Does not return.
  void (*poll)(TcNativeProgram *program);                      // The program may be waiting for another.
};

// Values cross as 64-bit words. A scalar or a pointer takes one; a memref takes these, then its sizes and its strides.
enum { TC_MEMREF_BUFFER, TC_MEMREF_OFFSET, TC_MEMREF_SIZES };

static inline int tc_word_count(const TcType *type) {
  return type->kind == TC_TYPE_MEMREF ? TC_MEMREF_SIZES + 2 * type->rank : 1;
}

typedef void TcNativeEntry(TcNativeProgram *program, const int64_t *arguments, int64_t *results);

typedef struct TcNativeCode {
  TcNativeEntry *entry;
  int64_t stack_size;    // Of its buffers of fixed size.
  bool depends_on_order; // What its atomics give or leave depends on the order of the programs.
  void *jit;
} TcNativeCode;

enum { TC_LLVM_LIBRARY_VERSION = 1 };

// The library defines one of these as tc_llvm_library. It has its own copy of ir/, so it only reads the IR, and does
// not compare float formats by address.
typedef struct TcLlvmLibrary {
  int version;
  bool (*compile)(const TcOp *entry, TcNativeCode *code, TcError *error);
  void (*release)(TcNativeCode *code);
  bool (*print)(const TcOp *module, TcText *out, TcError *error);
} TcLlvmLibrary;
