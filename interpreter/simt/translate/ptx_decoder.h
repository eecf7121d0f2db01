// Turns PTX statements into instructions. It serves whole functions, inline assembly, and the ops of NVVM.
#pragma once

#include "interpreter/simt/translate/builder.h"
#include "ir/dialects/llvm/ptx_text.h"

// What a name stands for.
typedef struct TcPtxName {
  TcRegister value; // A register's own, or a variable's address in its space.
  int width;        // 0 for a variable.
  TcAddressSpace space;
  int64_t size;
  const TcOp *global; // A variable in a buffer, whose address is made where it is needed.
  int64_t range;      // Of `%r<8>`, whose registers are made as they are named.
  int label;
  TcIntList targets; // The labels of a .branchtargets list.
} TcPtxName;

typedef struct TcPtxScope {
  TcMap names;
  TcMap labels;
  struct TcPtxScope *outer;
} TcPtxScope;

typedef struct TcPtxLine {
  TcSpan text;
  const TcOp *op;
} TcPtxLine;

typedef TC_LIST(TcPtxLine) TcPtxLines;

typedef struct TcPtxDecoder {
  TcCodeBuilder *builder;
  TcPtxScope *scope;
  const TcOp *module; // Of whole PTX; else NULL.
  int return_label;   // -1 in a kernel.
  TcRegister carry;
  TcPtxStatement statement;
  TcPtxSuffixes *suffixes; // The statement's.
  TC_LIST(struct TcPtxResize) resizes;
} TcPtxDecoder;

// ptx_scopes.c

void tc_ptx_open_scope(TcPtxDecoder *decoder);
void tc_ptx_close_scope(TcPtxDecoder *decoder);
// The name is borrowed.
TcPtxName *tc_ptx_define(TcPtxDecoder *decoder, TcSpan name, TcPtxName meaning);
// NULL if nothing has the name.
const TcPtxName *tc_ptx_find(TcPtxDecoder *decoder, TcSpan name);
const TcPtxName *tc_ptx_find_label(TcPtxDecoder *decoder, TcSpan name);
// In a scope of their own.
void tc_ptx_decode_lines(TcPtxDecoder *decoder, TcPtxLines lines);

// One operand of inline assembly, which its text calls $0, $1 and so on.
typedef struct TcAsmOperand {
  TcRegister value;
  int width;
} TcAsmOperand;

typedef TC_LIST(TcAsmOperand) TcAsmOperands;
void tc_decode_inline_ptx(TcCodeBuilder *builder, const char *text, TcAsmOperands operands);

// ptx_operands.c. What is malformed or unknown is refused, and gives something to go on with.

TcRegister tc_ptx_refuse(TcPtxDecoder *decoder);
bool tc_ptx_is(const TcPtxDecoder *decoder, const char *name);
// Refuses any other number.
bool tc_ptx_has_arguments(TcPtxDecoder *decoder, int least, int most);
const TcPtxArgument *tc_ptx_argument(TcPtxDecoder *decoder, int index);
TcPtxType tc_ptx_type(TcPtxDecoder *decoder);

// A register, a number, a special register or a variable's address, with the type's width.
TcRegister tc_ptx_read_as(TcPtxDecoder *decoder, const TcPtxArgument *argument, TcScalarType type);
TcRegister tc_ptx_source(TcPtxDecoder *decoder, int index, int width);
TcRegisters tc_ptx_sources(TcPtxDecoder *decoder, int index, TcScalarType type);
// The width that a register has of its own; 0 for any other argument.
int tc_ptx_width_of(TcPtxDecoder *decoder, const TcPtxArgument *argument);
int64_t tc_ptx_immediate(TcPtxDecoder *decoder, int index);
// A register for an instruction to write. If the named one has another width, it gets the value afterwards.
TcRegister tc_ptx_target(TcPtxDecoder *decoder, const TcPtxArgument *argument, int width, bool is_signed);
TcRegisters tc_ptx_targets(TcPtxDecoder *decoder, int index, int width, bool is_signed);
void tc_ptx_assign(TcPtxDecoder *decoder, const TcPtxArgument *argument, TcRegister value, int width, bool is_signed);
void tc_ptx_finish_targets(TcPtxDecoder *decoder);

typedef struct TcPtxAddress {
  TcAddressSpace space;
  TcRegister base;
  int64_t offset;
} TcPtxAddress;

TcPtxAddress tc_ptx_address(TcPtxDecoder *decoder, int index, TcAddressSpace space);
// With its offset added, and generic.
TcRegister tc_ptx_generic_address(TcPtxDecoder *decoder, int index, TcAddressSpace space);
TcRegister tc_to_generic(TcCodeBuilder *builder, TcRegister address, TcAddressSpace space);
TcRegister tc_from_generic(TcCodeBuilder *builder, TcRegister address, TcAddressSpace space);

// The families of instructions. Each gives false if the statement is none of its own, and takes the suffixes that it
// has read: one that is left makes the statement unsupported.
typedef bool TcPtxFamily(TcPtxDecoder *decoder);
TcPtxFamily tc_decode_access, tc_decode_atomic, tc_decode_barrier, tc_decode_collective, tc_decode_async_copy,
    tc_decode_mbarrier, tc_decode_tensor_copy, tc_decode_tensor_map, tc_decode_matrix_move, tc_decode_mma,
    tc_decode_wgmma, tc_decode_control, tc_decode_compound, tc_decode_arithmetic;

// special_registers.c. 0 if the name is none.
TcRegister tc_special_register(TcCodeBuilder *builder, TcSpan name);
// variables.c. The address of a variable that lives in a buffer, which is made on first use.
TcRegister tc_global_address(TcCodeBuilder *builder, const TcOp *declaration);
// runtime_calls.c. Of vprintf or __assertfail; false for any other name.
bool tc_add_runtime_call(TcCodeBuilder *builder, TcSpan name, TcRegisters arguments);
// An instruction that is undefined to reach. `what` follows the op's name.
void tc_add_trap(TcCodeBuilder *builder, TcFindingKind kind, const char *what);
