// Inline PTX becomes a graph of element-wise ops, so that poison and shadows flow through it as through any others.
#pragma once

#include "interpreter/ops/device/device_ops.h"
#include "ir/dialects/llvm/ptx_text.h"

enum { TC_PTX_MAX_PARTS = 4 };

typedef enum TcPtxKind {
  TC_PTX_INPUT,
  TC_PTX_CONSTANT,
  TC_PTX_UNWRITTEN,
  TC_PTX_APPLY,
  TC_PTX_SELECT,
  TC_PTX_LOAD,
  TC_PTX_STORE,
  TC_PTX_TIME
} TcPtxKind;

// One lane for each group of packed elements.
typedef struct TcPtxValue {
  TcPtxKind kind;
  TcScalarType type;
  int number;   // In the graph.
  int operand;  // Of an input,
  int position; // and its place in the group.
  TcLane constant;
  const TcLaneOp *op;
  TcLaneTypes types;
  const struct TcPtxValue *in[TC_MAX_LANE_OPERANDS];
  int in_count;
  // What was packed to make it, low bits first. Unpacking gives these back, each with its own poison.
  const struct TcPtxValue *parts[TC_PTX_MAX_PARTS];
  int part_count;
} TcPtxValue;

typedef TC_LIST(const TcPtxValue *) TcPtxValues;
#define TC_PTX_VALUES(...) TC_LIST_OF(TcPtxValues, const TcPtxValue *, __VA_ARGS__)

typedef struct TcPtxGraph {
  TcArena *arena;
  TcPtxValues values;  // Each after those that it uses.
  TcPtxValues outputs; // For each result, each place in the group.
  const char *problem; // What cannot be run, if anything. Building goes on regardless, so that callers need not check.
} TcPtxGraph;

// The graph of a tt.elementwise_inline_asm.
const TcPtxGraph *tc_ptx_read(const TcOp *op, TcArena *arena);

// Records the first problem, and gives a value to go on with.
const TcPtxValue *tc_ptx_fail(TcPtxGraph *graph, const char *format, ...) TC_PRINTF(2);
const TcPtxValue *tc_ptx_add(TcPtxGraph *graph, TcPtxValue value);
const TcPtxValue *tc_ptx_constant(TcPtxGraph *graph, TcScalarType type, uint64_t bits);
// `name` is for tc_device_op. The operand type of `types` is filled in.
const TcPtxValue *tc_ptx_apply(TcPtxGraph *graph, const char *name, TcLaneTypes types, TcPtxValues in);
// With a result of the first operand's type.
const TcPtxValue *tc_ptx_plain(TcPtxGraph *graph, const char *name, TcPtxValues in);
// The same bits as another type, cut short or extended with zeros.
const TcPtxValue *tc_ptx_as(TcPtxGraph *graph, const TcPtxValue *value, TcScalarType type);
// The parts are of one width, low bits first.
const TcPtxValue *tc_ptx_pack(TcPtxGraph *graph, TcPtxValues parts);
const TcPtxValue *tc_ptx_part(TcPtxGraph *graph, const TcPtxValue *value, int index, TcScalarType type);

// One operand of an instruction: a register, a number, or a list of them in braces.
typedef struct TcPtxOperand {
  TcPtxValues values;
  const char *literal; // If it is a lone number, whose meaning depends on the instruction's type.
} TcPtxOperand;

typedef struct TcPtxInstruction {
  TcSpan name;
  TcPtxSuffixes suffixes;
  int destination_count;
  TC_LIST(TcPtxOperand) sources;
} TcPtxInstruction;

// A value for each destination.
TcPtxValues tc_ptx_instruction(TcPtxGraph *graph, TcPtxInstruction *instruction);
// `text` starts with a number.
const TcPtxValue *tc_ptx_literal(TcPtxGraph *graph, const char *text, TcScalarType type);
// Of a constant or a literal, as an integer in canonical form.
int64_t tc_ptx_constant_bits(const TcPtxValue *value);
