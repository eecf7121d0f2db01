// Builds a kernel's code. After a problem, building goes on regardless, so that callers need not check.
#pragma once

#include "interpreter/simt/machine/arithmetic.h"

typedef struct TcCodeBuilder {
  TcKernel *kernel;
  TcArena *arena;   // For what the kernel keeps.
  TcArena scratch;  // For the rest.
  const TcOp *op;   // That is being translated.
  TcRegister guard; // Of the instructions to come; may be 0.
  TC_LIST(TcInstruction) code;
  TC_LIST(const TcConstant *) constants; // By register; NULL for those that are none.
  int label_count;
  int depth; // Of inlined calls.
  TcMap constants_by_value;
  TcMap lane_ops; // By name.
  const TcLaneOp *bitwise_ops[32];
  TcMap variables; // The addresses of those in shared memory, by op.
  TcRegister dynamic_shared;
} TcCodeBuilder;

// Records the first problem. The text follows the op's name. Gives a register to go on with.
TcRegister tc_refuse(TcCodeBuilder *builder, const char *format, ...) TC_PRINTF(2);

TcRegister tc_new_register(TcCodeBuilder *builder);
TcRegisters tc_new_registers(TcCodeBuilder *builder, int64_t count);
// Of an integer in canonical form.
TcRegister tc_constant(TcCodeBuilder *builder, int64_t value);
TcRegister tc_undefined_constant(TcCodeBuilder *builder, TcPoisonCause cause);
bool tc_is_constant(const TcCodeBuilder *builder, TcRegister source, int64_t *value);

// Copies its lists, and gives it the builder's op and guard.
void tc_add_instruction(TcCodeBuilder *builder, TcInstruction instruction);
// A copy that the kernel keeps.
#define TC_PLAN(builder, ...) tc_arena_copy((builder)->arena, &(__VA_ARGS__), sizeof(__VA_ARGS__))

int tc_new_label(TcCodeBuilder *builder);
void tc_place_label(TcCodeBuilder *builder, int label);
// `condition` may be 0.
void tc_add_branch(TcCodeBuilder *builder, TcRegister condition, int label);
void tc_add_move(TcCodeBuilder *builder, TcRegister target, TcRegister source);
// All at once, so that they may swap.
void tc_add_moves(TcCodeBuilder *builder, TcRegisters targets, TcRegisters sources);
// The builder's op counts as reached once the code here is.
void tc_mark_op(TcCodeBuilder *builder);

// These compute into a new register whatever the guard is, or give a constant.
TcRegister tc_compute(TcCodeBuilder *builder, TcArithmetic plan, TcRegisters sources);
// `name` is for tc_device_op. All operands have the operand type.
TcRegister tc_compute_named(TcCodeBuilder *builder, const char *name, TcLaneTypes types, TcRegisters sources);
// With operands and a result of one width.
TcRegister tc_compute_integer(TcCodeBuilder *builder, const char *name, int width, TcRegisters sources);
// `predicate` is that of arith.cmpi.
enum { TC_EQUAL = 0, TC_UNSIGNED_LESS = 6 }; // Predicates, as arith.cmpi numbers them.
TcRegister tc_compare(TcCodeBuilder *builder, int predicate, int width, TcRegister lhs, TcRegister rhs);
// Of a predicate.
TcRegister tc_negate(TcCodeBuilder *builder, TcRegister predicate);
TcRegister tc_select_register(TcCodeBuilder *builder, TcRegister condition, TcRegister chosen, TcRegister other);
TcRegister tc_resize(TcCodeBuilder *builder, TcRegister source, int from, int to, bool is_signed);
// The same bits in parts of another width, with the first lowest.
TcRegisters tc_regroup(TcCodeBuilder *builder, TcRegisters parts, int from, int to);

// Each gives the offset. A shared variable of size 0 is the dynamic one, and starts where the launch's memory does.
int64_t tc_reserve_local(TcCodeBuilder *builder, int64_t size, int64_t alignment);
int64_t tc_reserve_parameter(TcCodeBuilder *builder, int64_t size, int64_t alignment);
TcRegister tc_shared_variable(TcCodeBuilder *builder, const TcOp *declaration, int64_t size, int64_t alignment);

// finish.c. Drops dead code, shares registers, resolves labels, and hands all that to the kernel.
void tc_finish_code(TcCodeBuilder *builder);
// joins.c. For code whose labels are resolved.
void tc_find_joins(TcKernel *kernel);
