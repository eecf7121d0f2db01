// Instructions that only compute. interpreter/ops/device says what each is, as a graph of lane ops.
#include "interpreter/ops/device/ptx_graph.h"
#include "interpreter/simt/translate/ptx_decoder.h"

static TcPtxOperand operand_of(TcPtxDecoder *decoder, TcPtxGraph *graph, const TcPtxArgument *argument) {
  if (argument->kind == TC_PTX_NUMBER) return (TcPtxOperand){.literal = argument->text.start};
  TcPtxOperand operand = {0};
  for (int i = 0; i < tc_ptx_part_count(argument); i++) {
    const TcPtxArgument *part = tc_ptx_part_of(argument, i);
    int width = tc_ptx_width_of(decoder, part);
    bool is_f32 = part->kind == TC_PTX_NUMBER && (part->text.start[1] == 'f' || part->text.start[1] == 'F');
    TcScalarType type = {.width = width ? width : is_f32 ? 32 : 64};
    TcPtxValue input = {TC_PTX_INPUT, type, .operand = tc_ptx_read_as(decoder, part, type)};
    TC_PUSH(graph->arena, &operand.values, tc_ptx_add(graph, input));
  }
  return operand;
}

static TcRegister emit_value(TcCodeBuilder *builder, const TcPtxValue *value, const TcRegister *emitted) {
  TcRegister in[TC_MAX_LANE_OPERANDS] = {0};
  TcArithmetic plan = {value->op, .types = value->types};
  for (int i = 0; i < value->in_count; i++) {
    in[i] = emitted[value->in[i]->number];
    plan.operands[i] = value->in[i]->type;
  }
  switch (value->kind) {
  case TC_PTX_INPUT: return value->operand;
  case TC_PTX_UNWRITTEN: return tc_new_register(builder);
  case TC_PTX_SELECT: return tc_select_register(builder, in[0], in[1], in[2]);
  case TC_PTX_APPLY: return tc_compute(builder, plan, (TcRegisters){in, value->in_count, 0});
  default: return tc_constant(builder, tc_ptx_constant_bits(value));
  }
}

// A conversion fills a wider register by the sign of its first type.
static bool gives_signed(TcArena *arena, TcPtxSuffixes suffixes) {
  TcPtxSuffixes copy = {0};
  for (int i = 0; i < suffixes.count; i++) TC_PUSH(arena, &copy, suffixes.items[i]);
  TcPtxType type;
  return tc_ptx_take_type(&copy, &type) && type.is_signed;
}

bool tc_decode_arithmetic(TcPtxDecoder *decoder) {
  TcCodeBuilder *builder = decoder->builder;
  TcPtxStatement *statement = &decoder->statement;
  if (!tc_ptx_has_arguments(decoder, 2, INT32_MAX)) return true;
  const TcPtxArgument *targets = &statement->arguments.items[0];
  TcPtxGraph graph = {.arena = &builder->scratch};
  TcPtxInstruction instruction = {statement->name, statement->suffixes,
                                  .destination_count = tc_ptx_part_count(targets)};
  for (int i = 1; i < statement->arguments.count; i++) {
    TcPtxOperand operand = operand_of(decoder, &graph, &statement->arguments.items[i]);
    TC_PUSH(graph.arena, &instruction.sources, operand);
  }
  bool is_widened = tc_ptx_is(decoder, "cvt") && gives_signed(graph.arena, statement->suffixes);
  TcPtxValues results = instruction.destination_count > 0 ? tc_ptx_instruction(&graph, &instruction) : (TcPtxValues){0};
  statement->suffixes = instruction.suffixes;
  if (graph.problem || results.count != instruction.destination_count || results.count == 0)
    return tc_ptx_refuse(decoder);

  TcRegister *emitted = TC_NEW_ARRAY(graph.arena, TcRegister, graph.values.count);
  for (int i = 0; i < graph.values.count; i++) emitted[i] = emit_value(builder, graph.values.items[i], emitted);
  for (int i = 0; i < results.count; i++) {
    const TcPtxValue *result = results.items[i];
    tc_ptx_assign(decoder, tc_ptx_part_of(targets, i), emitted[result->number], result->type.width, is_widened);
  }
  return true;
}
