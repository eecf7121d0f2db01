// The state of translating a function of the LLVM dialect, and the parts of that work.
#pragma once

#include "interpreter/simt/translate/translate.h"

// The warps that run a region, where a kernel has given some to other work.
typedef struct TcWarpGroup {
  int first_warp;
  int warp_count; // 0 for all of the block.
  int barrier;
} TcWarpGroup;

// Each inlined call has its own.
typedef struct TcFrame {
  TcCodeBuilder *builder;
  TcMap values; // The registers of each, by id.
  TcMap labels; // Of each block, by id.
  TcWarpGroup group;
  TcOpList specialisations;
  int idle_label;      // Where the extra warps wait. The labels after it are where each specialisation starts.
  int exit_label;      // Where a return or a yield goes; -1 in the kernel itself.
  TcRegisters results; // Which it fills.
} TcFrame;

// from_llvm.c
TcRegisters tc_registers_of(TcFrame *frame, const TcValue *value);
// Of several values, one after another.
TcRegisters tc_registers_of_all(TcFrame *frame, TcValueList values);
// Of an operand that is a scalar.
TcRegister tc_scalar_operand(TcFrame *frame, const TcOp *op, int operand);
void tc_bind_registers(TcFrame *frame, const TcValue *value, TcRegisters registers);
// Shares the registers among the values.
void tc_bind_all(TcFrame *frame, TcValueList values, TcRegisters registers);
TcRegisters tc_fresh_registers_for(TcFrame *frame, TcValueList values);
// 0 with the op refused, if the type is none of the dialect's.
int64_t tc_leaf_count(TcFrame *frame, const TcType *type);
// Its terminators fill `results`, and go on after it.
void tc_translate_region(TcFrame *frame, const TcRegion *region, TcRegisters arguments, TcRegisters results);

// Each of these gives false if the op is none of its own.
typedef bool TcTranslateOp(TcFrame *frame, const TcOp *op);
TcTranslateOp tc_translate_value_op, tc_translate_memory_op, tc_translate_assembly_op;

// llvm_memory.c. For an atomic access or a fence. A cluster has one block.
bool tc_is_block_scoped(const TcOp *op);

// warp_specialise.c. The first gives the default warps their group, and sends the others away to wait for work.
void tc_part_warps(TcFrame *frame, const TcOp *function);
void tc_translate_specialisation(TcFrame *frame, const TcOp *op);
// Before the default warps exit.
void tc_dismiss_warps(TcFrame *frame);
