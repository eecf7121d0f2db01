// Emits LLVM IR. Floats narrower than f32 are held as integers, and a memref as a struct of its words.
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

#include "compiler/codegen/llvm_versions.h"
#include "compiler/codegen/native.h"
#include "ir/dialects/tile/tile_ops.h"

#define TC_LLVM_ENTRY_NAME "tilecheck_entry"
// This keeps the program's names apart from those of LLVM and of the C library.
#define TC_LLVM_FUNCTION_PREFIX "func."

typedef struct TcHost {
  int vector_bytes;
  bool converts_f16;
  bool has_fma;
  int masked_bytes; // The smallest element that its masked loads and stores take; 0 if it has none.
} TcHost;

typedef struct TcEmitter {
  TcHost host;
  struct TcDevice *device; // NULL unless the target is a GPU: see device_emitter.h.
  TcError *error;
  LLVMContextRef context;
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  TcArena arena;
  LLVMValueRef *values;             // By value id.
  LLVMValueRef *variables;          // By value id: the stack slot through which a loop or a branch hands the value on.
  LLVMBasicBlockRef *blocks;        // By block id.
  LLVMValueRef *symbols;            // By op id: functions and globals.
  TC_LIST(const TcOp *) functions;  // Declared so far.
  LLVMValueRef function;            // The one being emitted.
  TC_LIST(const TcBlock *) reached; // Its blocks that a branch leads to.
  int64_t stack_size;
  bool depends_on_order;
} TcEmitter;

// Emits an op, or fails with the emitter's error.
typedef bool TcEmitOp(TcEmitter *emitter, const TcOp *op);

typedef struct TcOpEmitter {
  TcOpId id;
  TcEmitOp *emit;
} TcOpEmitter;

// Each is ended by a row with no name.
extern const TcOpEmitter tc_llvm_control_ops[], tc_llvm_tile_ops[], tc_llvm_atomic_ops[], tc_llvm_memref_ops[],
    tc_llvm_vector_ops[], tc_llvm_dist_ops[];

static inline const char *tc_llvm_target_name(const TcEmitter *emitter) {
  return emitter->device ? "GPU" : "CPU";
}

// library.c

// On success the emitter holds a context and a module, which are the caller's.
bool tc_llvm_build_module(TcEmitter *emitter, LLVMTargetMachineRef machine, const TcOp *root);
bool tc_llvm_verify(LLVMModuleRef module, TcError *error);
// On one function, or with NULL on the module.
bool tc_llvm_run_passes(LLVMModuleRef module, LLVMValueRef function, const char *passes, LLVMTargetMachineRef machine,
                        TcError *error);
// NULL on failure.
LLVMMemoryBufferRef tc_llvm_make_file(LLVMModuleRef module, LLVMTargetMachineRef machine, LLVMCodeGenFileType type,
                                      TcError *error);

// module.c

// Emits a function with those that it calls and its TcNativeEntry; or, given a module, all its functions.
bool tc_llvm_emit(TcEmitter *emitter, const TcOp *root);
LLVMValueRef tc_llvm_function(TcEmitter *emitter, const TcOp *function);
bool tc_llvm_emit_block(TcEmitter *emitter, const TcBlock *block);
void tc_llvm_start_function(TcEmitter *emitter, LLVMValueRef function);
// Finds an argument or a result that cannot cross as words.
bool tc_llvm_check_entry(TcEmitter *emitter, const TcOp *function);
// `words` points to the arguments. Gives the struct of results.
LLVMValueRef tc_llvm_call_with_words(TcEmitter *emitter, const TcOp *function, LLVMValueRef program,
                                     LLVMValueRef words);
void tc_llvm_store_results(TcEmitter *emitter, const TcOp *function, LLVMValueRef results, LLVMValueRef words);

// control.c

// Each value is read from the variable of the target in the same position.
void tc_llvm_receive(TcEmitter *emitter, TcValueList values, TcValueList targets);

// libdevice.c, parallel.c and print.c

bool tc_llvm_emit_libdevice(TcEmitter *emitter, const TcOp *op);
bool tc_llvm_emit_parallel(TcEmitter *emitter, const TcOp *op);
bool tc_llvm_emit_print(TcEmitter *emitter, const TcOp *op);

// values.c

bool tc_llvm_has_type(const TcType *type);
LLVMTypeRef tc_llvm_type(const TcEmitter *emitter, const TcType *type);
LLVMTypeRef tc_llvm_int_type(const TcEmitter *emitter, int width);
LLVMTypeRef tc_llvm_pointer_type(const TcEmitter *emitter);
// 0 for a scalar.
unsigned tc_llvm_lanes(LLVMTypeRef type);
// The element, as a vector if `like` is one.
LLVMTypeRef tc_llvm_shaped_like(LLVMValueRef like, LLVMTypeRef element);
// Constants, of a scalar type or with all lanes alike.
LLVMValueRef tc_llvm_int(LLVMTypeRef type, int64_t value);
LLVMValueRef tc_llvm_real(LLVMTypeRef type, double value);
LLVMValueRef tc_llvm_index(const TcEmitter *emitter, int64_t value);
LLVMValueRef tc_llvm_iota(TcEmitter *emitter, LLVMTypeRef vector);
LLVMValueRef tc_llvm_splat(TcEmitter *emitter, LLVMValueRef scalar, unsigned lanes);
// `count` lanes, `step` apart. Those past the end hold anything.
LLVMValueRef tc_llvm_pick(TcEmitter *emitter, LLVMValueRef vector, unsigned first, unsigned step, unsigned count);

static inline LLVMValueRef tc_llvm_value(const TcEmitter *emitter, const TcValue *value) {
  return value ? emitter->values[value->id] : NULL;
}

static inline LLVMValueRef tc_llvm_operand(const TcEmitter *emitter, const TcOp *op, const char *name) {
  return tc_llvm_value(emitter, tc_op_operand(op, name));
}

static inline LLVMValueRef tc_llvm_mixed(const TcEmitter *emitter, TcMixed mixed) {
  return mixed.value ? tc_llvm_value(emitter, mixed.value) : tc_llvm_index(emitter, mixed.constant);
}

// Gives the op its one result. Returns true.
static inline bool tc_llvm_define(TcEmitter *emitter, const TcOp *op, LLVMValueRef value) {
  emitter->values[tc_op_result(op)->id] = value;
  return true;
}

// `name` is like "alwaysinline".
void tc_llvm_add_attribute(const TcEmitter *emitter, LLVMValueRef function, const char *name);
// A stack slot, made once on entry to the function.
LLVMValueRef tc_llvm_slot(TcEmitter *emitter, LLVMTypeRef type);
LLVMValueRef tc_llvm_slot_holding(TcEmitter *emitter, LLVMValueRef value);
LLVMBasicBlockRef tc_llvm_new_block(TcEmitter *emitter);
// Ends the current block with a jump, and goes on in the target.
void tc_llvm_continue_in(TcEmitter *emitter, LLVMBasicBlockRef block);
// Goes on in a block that runs only if the condition holds. Gives the block that runs otherwise.
LLVMBasicBlockRef tc_llvm_only_if(TcEmitter *emitter, LLVMValueRef condition);
// The address of one of an array of 64-bit values.
LLVMValueRef tc_llvm_word_at(TcEmitter *emitter, LLVMValueRef words, int position);
// Calls a function that is defined elsewhere, or an intrinsic. The result type is NULL for none.
LLVMValueRef tc_llvm_call(TcEmitter *emitter, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                          unsigned count);
// An intrinsic that is overloaded on the type of its first argument.
LLVMValueRef tc_llvm_intrinsic(TcEmitter *emitter, const char *name, LLVMValueRef *arguments, unsigned count);
// Calls the function at that offset in TcNativeProgram. The program is passed before the arguments.
LLVMValueRef tc_llvm_service(TcEmitter *emitter, size_t offset, LLVMTypeRef result, LLVMValueRef *arguments,
                             unsigned count);

#define TC_LLVM_ARGUMENTS(...) (LLVMValueRef[]){__VA_ARGS__}, TC_COUNT(((LLVMValueRef[]){__VA_ARGS__}))

// vectors.c. A scalar counts as a vector, each of whose lanes is the scalar. So does a vector of one lane.

LLVMTypeRef tc_llvm_element(LLVMTypeRef type);
LLVMValueRef tc_llvm_lane(TcEmitter *emitter, LLVMValueRef value, unsigned lane);
LLVMValueRef tc_llvm_with_lane(TcEmitter *emitter, LLVMValueRef whole, unsigned lane, LLVMValueRef scalar);

// floats.c

// The value as f32 or f64, exactly. The format must be no wider.
LLVMValueRef tc_llvm_widen(TcEmitter *emitter, LLVMValueRef value, const TcFloatFormat *format, int width);
// An f32 or f64 in another format, rounded once.
LLVMValueRef tc_llvm_narrow(TcEmitter *emitter, LLVMValueRef value, const TcFloatFormat *format, TcRounding rounding,
                            bool saturates);
// These give f64 values whose last bit records any inexactness, so that narrowing them is one rounding.
LLVMValueRef tc_llvm_sum_to_odd(TcEmitter *emitter, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef tc_llvm_int_to_odd(TcEmitter *emitter, LLVMValueRef value, bool is_signed);

// arithmetic.c, elementary.c and polynomials.c

bool tc_llvm_emit_elementwise(TcEmitter *emitter, const TcOp *op);
// An arith op with two operands and a result of one type. NULL if there is no such op.
LLVMValueRef tc_llvm_combine(TcEmitter *emitter, TcOpId id, const TcType *type, LLVMValueRef a, LLVMValueRef b);
// Calls SLEEF on f32 or f64 lanes. `name` is like "exp".
LLVMValueRef tc_llvm_elementary(TcEmitter *emitter, const char *name, const LLVMValueRef *arguments, int count);
// The function in line on f32 lanes. NULL if it has no such form.
LLVMValueRef tc_llvm_polynomial(TcEmitter *emitter, const char *name, LLVMValueRef x);

// memory.c and memref.c

// The type in memory, where each element takes a power of two of bytes.
LLVMTypeRef tc_llvm_stored_type(const TcEmitter *emitter, const TcType *type);
LLVMValueRef tc_llvm_advance(TcEmitter *emitter, const TcType *element, LLVMValueRef pointer, LLVMValueRef count);
LLVMValueRef tc_llvm_load(TcEmitter *emitter, const TcType *type, LLVMValueRef pointer);
void tc_llvm_store(TcEmitter *emitter, const TcType *type, LLVMValueRef value, LLVMValueRef pointer);
LLVMValueRef tc_llvm_first_element(TcEmitter *emitter, const TcValue *memref);
// The operand `base`, with a memref as the address of its first element.
LLVMValueRef tc_llvm_base(TcEmitter *emitter, const TcOp *op);
// Gives the op's result, a memref of static shape, this buffer. Returns true.
bool tc_llvm_define_dense(TcEmitter *emitter, const TcOp *op, LLVMValueRef buffer);

// atomics.c

// Gives the old value. `kind` is as in tile.atomic. NULL if there is no such kind.
LLVMValueRef tc_llvm_atomic(TcEmitter *emitter, const TcOp *op, const char *kind, LLVMValueRef pointer,
                            LLVMValueRef value);
// Whether the op is in an scf.while, or in a block that a branch leads to.
bool tc_llvm_may_repeat_forever(const TcOp *op);
// Lets other programs run, if this one may be waiting for what the op reads.
void tc_llvm_poll_if_waiting(TcEmitter *emitter, const TcOp *op);
