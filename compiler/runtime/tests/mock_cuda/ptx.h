// A simulator of the PTX that LLVM makes, written from the PTX ISA. It shares nothing with the emitter or the
// interpreter. Addresses are those of this process, except that shared ones are offsets. What it does not know, it
// refuses.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/list.h"
#include "ir/float_format.h"

enum { WARP = 32, MOST_OPERANDS = 6, SHARED_SIZE = 227 << 10 };
enum {
  ILLEGAL_ADDRESS = 700,
  ASSERTION_FAILED = 710,
  STACK_ERROR = 714,
  ILLEGAL_INSTRUCTION = 715,
  MISALIGNED_ADDRESS = 716
};

// clang-format off
#define MODIFIERS(X) \
  X(lo) X(hi) X(wide) X(cc) X(l) X(wrap) \
  X(sat) X(satfinite) X(relu) X(ftz) X(NaN) X(rna) X(rz) X(rm) X(rp) X(rni) X(rzi) X(rmi) X(rpi) \
  X(to) X(global) X(shared) X(bfly) X(up) X(down) X(trans) \
  X(eq) X(ne) X(lt) X(le) X(gt) X(ge) X(ls) X(hs) X(equ) X(neu) X(ltu) X(leu) X(gtu) X(geu) X(num) X(nan) X(infinite) \
  X(cas) X(exch) X(add) X(and) X(or) X(xor) X(min) X(max)
// clang-format on
#define MODIFIER_NUMBER(name) MODIFIER_##name,
enum { MODIFIERS(MODIFIER_NUMBER) };
#define HAS(instruction, name) ((instruction)->modifiers >> MODIFIER_##name & 1)

typedef struct Type {
  char kind; // b, s, u or f as in PTX; B for bf16, T for tf32, and 4 and 5 for e4m3 and e5m2.
  int bits;  // Of one half, for a pair.
  bool is_pair;
} Type;

typedef struct Operand {
  enum { CONSTANT, REGISTER, SPECIAL, IN_FRAME, LIST } kind;
  int number;     // Of a register, or of a special register. Of a variable in the frame, its size.
  uint64_t value; // A constant, or what is added to an address.
  TC_LIST(struct Operand) parts;
  const char *name; // Of a label or a function, until it is resolved.
} Operand;

typedef struct Thread Thread;
typedef struct Instruction Instruction;
typedef void Execute(Thread *thread, const Instruction *instruction);

struct Instruction {
  const struct Opcode *opcode;
  uint64_t modifiers;
  Type types[4];
  int guard; // A register, or -1.
  bool is_guard_negated;
  Operand operands[MOST_OPERANDS];
  int operand_count;
};

typedef struct Opcode {
  const char *name;
  Execute *execute; // For a warp's instruction, it gets the first of the warp's threads.
  enum { OF_THREAD, OF_WARP, OF_BLOCK } scope;
} Opcode;

typedef struct Function {
  const char *name;
  TC_LIST(Instruction) code;
  TC_LIST(Operand) parameters;
  Operand result;
  int register_count;
  int frame_size;
  int threads;
  int shared_limit;
} Function;

typedef struct Range {
  const char *name;
  uint8_t *start;
  size_t size;
  bool is_on_heap;
} Range;

typedef struct Gpu {
  TcArena arena;
  TC_LIST(Function *) functions;
  TC_LIST(Range) memory; // Variables and allocations.
  uint8_t *shared;
  size_t shared_size;
  size_t stack_size; // What `alloca` may take of each thread's.
  int capability;
  int status; // The first fault.
} Gpu;

typedef struct Launch {
  const Function *kernel;
  unsigned grid[3];
  size_t shared_size;
  void **parameters;
} Launch;

typedef struct Frame {
  struct Frame *caller;
  const Function *function;
  const Instruction *next;
  uint64_t *registers;
  uint8_t *bytes;
  TC_LIST(void *) allocas;
  size_t stack_used; // By those, and by its callers'.
} Frame;

enum { TID, CTAID = 3, NCTAID = 6, SPECIAL_COUNT = 9 };

struct Thread {
  Gpu *gpu;
  Frame *frame; // NULL once it has ended.
  const Instruction *waits_at;
  uint32_t special[SPECIAL_COUNT];
  bool carry;
};

// ptx_parse.c
bool ptx_load(Gpu *gpu, const char *text, TcError *error);
// The latest that was loaded; NULL if there is none.
Function *ptx_function(const Gpu *gpu, const char *name);

// ptx_machine.c
uint8_t *ptx_allocate(Gpu *gpu, const char *name, size_t size);
void ptx_launch(Gpu *gpu, const Launch *launch);
// Extended to 64 bits as the type says.
uint64_t ptx_extend(Type type, uint64_t bits);
uint64_t ptx_get(const Thread *thread, const Operand *operand);
void ptx_set(Thread *thread, const Operand *operand, uint64_t value);
// NULL unless all of it lies in one variable or allocation.
const Range *ptx_range_around(const Gpu *gpu, uint64_t address, size_t size);
// After a fault, it is that of scrap memory.
void *ptx_access(Thread *thread, const Instruction *instruction, uint64_t address, size_t size);

// ptx_floats.c
const TcFloatFormat *ptx_format(Type type);
double ptx_real(Type type, uint64_t bits);
uint64_t ptx_real_bits(Type type, double value);
// Runs an instruction that integers have too, if its type is a float. False if not.
bool ptx_try_float(Thread *thread, const Instruction *instruction);

// ptx_tensor_cores.c
// Adds `count` products of the type's values to an f32 sum.
double ptx_tensor_core_sum(int capability, Type type, const double *a, const double *b, int count, double sum);

// Each is ended by a row with no name.
extern const Opcode ptx_control_opcodes[], ptx_integer_opcodes[], ptx_float_opcodes[], ptx_warp_opcodes[];
