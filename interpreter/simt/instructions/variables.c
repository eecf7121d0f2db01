// Variables in global and constant memory, which are buffers that all blocks share.
#include <ctype.h>
#include <stdlib.h>

#include "interpreter/ops/device/ptx_graph.h"
#include "interpreter/ops/llvm/globals.h"
#include "interpreter/simt/machine/warp.h"
#include "interpreter/simt/translate/ptx_decoder.h"

typedef struct Variable {
  const TcOp *declaration;
  // The rest is of one in PTX.
  TcScalarType element;
  int64_t count;
  TcIntList values; // Zeros follow.
  bool is_constant;
} Variable;

static TcBuffer *buffer_of(TcExec *exec, const Variable *variable) {
  if (tc_op_is(variable->declaration, TC_OP_LLVM_MLIR_GLOBAL))
    return tc_llvm_global_buffer(exec, variable->declaration);
  bool is_new = false;
  TcBuffer *buffer = tc_global_buffer(exec, variable->declaration, variable->element, variable->count, &is_new);
  if (!is_new) return buffer;
  TcData *contents = buffer ? tc_data_create(exec, 1, &variable->count) : NULL;
  for (int64_t i = 0; contents && i < variable->count; i++)
    contents->lanes[i].integer = i < variable->values.count ? variable->values.items[i] : 0;
  bool ok =
      contents && tc_store(exec, (TcAccess){.element = variable->element}, buffer, 0, contents, 0, variable->count);
  tc_data_release(contents);
  if (!ok) return NULL;
  tc_end_initialising(buffer, variable->is_constant);
  return buffer;
}

static TcProgress run_address(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const TcBuffer *buffer = buffer_of(warp->exec, instruction->plan);
  if (buffer) tc_write_uniform(warp, instruction->results.items[0], lanes, (int64_t)buffer->address);
  return buffer != NULL;
}

static void read_initialiser(TcCodeBuilder *builder, const TcPtxDeclaration *declared, Variable *variable) {
  TcPtxGraph graph = {.arena = &builder->scratch};
  const char *at = declared->initialiser.start;
  for (const char *end = at + declared->initialiser.length; at && (at += strspn(at, "{}, \t\r\n")) < end;
       at += strcspn(at, ",}")) {
    const TcPtxValue *value =
        isdigit((unsigned char)*at) || *at == '-' ? tc_ptx_literal(&graph, at, declared->type.scalar) : NULL;
    if (!value || graph.problem || variable->values.count == variable->count) {
      tc_refuse(builder, "uses %.*s, whose initial value is not supported", TC_SPAN_ARGS(declared->name));
      return;
    }
    TC_PUSH(builder->arena, &variable->values, tc_ptx_constant_bits(value));
  }
}

TcRegister tc_global_address(TcCodeBuilder *builder, const TcOp *declaration) {
  Variable variable = {.declaration = declaration};
  TcPtxDeclarations declared = {0};
  if (tc_op_is(declaration, TC_OP_PTX_VARIABLE) &&
      tc_ptx_parse_declarations(&builder->scratch, tc_span(tc_op_string(declaration, "text")), &declared)) {
    variable.element.width = tc_scalar_size(declared.items[0].type.scalar) * 8;
    variable.count = declared.items[0].size / tc_scalar_size(variable.element);
    variable.is_constant = declared.items[0].space == TC_SPACE_CONSTANT;
    read_initialiser(builder, declared.items, &variable);
  }
  TcRegister address = tc_new_register(builder);
  tc_add_instruction(builder, (TcInstruction){run_address, TC_PURE, .results = TC_REGISTERS(address),
                                              .plan = TC_PLAN(builder, variable)});
  return address;
}
