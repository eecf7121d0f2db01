// The operands of the statement that is being decoded.
#include "interpreter/ops/device/ptx_graph.h"
#include "interpreter/simt/translate/ptx_decoder.h"

typedef struct TcPtxResize {
  const TcPtxArgument *argument;
  TcRegister value;
  int width;
  bool is_signed;
} TcPtxResize;

TcRegister tc_ptx_refuse(TcPtxDecoder *decoder) {
  return tc_refuse(decoder->builder, "has PTX that is not supported: '%.*s'", TC_SPAN_ARGS(decoder->statement.opcode));
}

bool tc_ptx_is(const TcPtxDecoder *decoder, const char *name) {
  TcSpan own = decoder->statement.name;
  return own.start[0] == name[0] && tc_span_is(own, name);
}

bool tc_ptx_has_arguments(TcPtxDecoder *decoder, int least, int most) {
  int count = decoder->statement.arguments.count;
  if (count < least || count > most) tc_ptx_refuse(decoder);
  return count >= least && count <= most;
}

const TcPtxArgument *tc_ptx_argument(TcPtxDecoder *decoder, int index) {
  static const TcPtxArgument zero = {TC_PTX_NUMBER, .text = {"0", 1}};
  return tc_ptx_has_arguments(decoder, index + 1, INT32_MAX) ? &decoder->statement.arguments.items[index] : &zero;
}

TcPtxType tc_ptx_type(TcPtxDecoder *decoder) {
  TcPtxType type = {{.width = 32}, false, 1};
  if (!tc_ptx_take_type(decoder->suffixes, &type)) tc_ptx_refuse(decoder);
  return type;
}

int tc_ptx_width_of(TcPtxDecoder *decoder, const TcPtxArgument *argument) {
  const TcPtxName *name = argument->kind == TC_PTX_NAME ? tc_ptx_find(decoder, argument->text) : NULL;
  return name ? name->width : 0;
}

static TcRegister read_number(TcPtxDecoder *decoder, const char *text, TcScalarType type) {
  TcPtxGraph graph = {.arena = &decoder->builder->scratch};
  const TcPtxValue *value = tc_ptx_literal(&graph, text, type);
  if (graph.problem) return tc_refuse(decoder->builder, "has PTX that is not supported: %s", graph.problem);
  return tc_constant(decoder->builder, tc_ptx_constant_bits(value));
}

// Gives the width that it has.
static int read_name(TcPtxDecoder *decoder, TcSpan text, TcRegister *value) {
  TcCodeBuilder *builder = decoder->builder;
  const TcPtxName *name = tc_ptx_find(decoder, text);
  if (name) {
    *value = name->global ? tc_global_address(builder, name->global) : name->value;
    return name->width ? name->width : 64;
  }
  *value = tc_special_register(builder, text);
  if (!*value) *value = tc_refuse(builder, "reads %.*s, which is not declared or not supported", TC_SPAN_ARGS(text));
  return 64;
}

TcRegister tc_ptx_read_as(TcPtxDecoder *decoder, const TcPtxArgument *argument, TcScalarType type) {
  TcCodeBuilder *builder = decoder->builder;
  if (argument->kind == TC_PTX_LIST && argument->parts.count == 1) argument = argument->parts.items;
  if (argument->kind != TC_PTX_NAME && argument->kind != TC_PTX_NUMBER) return tc_ptx_refuse(decoder);
  TcRegister value = argument->kind == TC_PTX_NUMBER ? read_number(decoder, argument->text.start, type) : 0;
  if (!value) {
    int width = read_name(decoder, argument->text, &value);
    value = tc_resize(builder, value, width, type.width, false);
  }
  if (argument->offset) {
    TcRegister offset = tc_constant(builder, tc_int_canonical(type.width, (uint64_t)argument->offset));
    value = tc_compute_integer(builder, "arith.addi", type.width, TC_REGISTERS(value, offset));
  }
  return argument->is_negated ? tc_negate(builder, value) : value;
}

TcRegister tc_ptx_source(TcPtxDecoder *decoder, int index, int width) {
  return tc_ptx_read_as(decoder, tc_ptx_argument(decoder, index), (TcScalarType){.width = width});
}

TcRegisters tc_ptx_sources(TcPtxDecoder *decoder, int index, TcScalarType type) {
  const TcPtxArgument *list = tc_ptx_argument(decoder, index);
  TcRegisters sources = {0};
  for (int i = 0; i < tc_ptx_part_count(list); i++) {
    TcRegister source = tc_ptx_read_as(decoder, tc_ptx_part_of(list, i), type);
    TC_PUSH(&decoder->builder->scratch, &sources, source);
  }
  return sources;
}

int64_t tc_ptx_immediate(TcPtxDecoder *decoder, int index) {
  int64_t value = 0;
  if (!tc_is_constant(decoder->builder, tc_ptx_source(decoder, index, 32), &value)) tc_ptx_refuse(decoder);
  return value;
}

// NULL for the sink `_`.
static const TcPtxName *find_target(TcPtxDecoder *decoder, const TcPtxArgument *argument) {
  if (argument->kind == TC_PTX_NAME && tc_span_is(argument->text, "_")) return NULL;
  const TcPtxName *name = argument->kind == TC_PTX_NAME ? tc_ptx_find(decoder, argument->text) : NULL;
  if (name && name->width > 0) return name;
  tc_refuse(decoder->builder, "writes to what is no register that it has declared");
  return NULL;
}

void tc_ptx_assign(TcPtxDecoder *decoder, const TcPtxArgument *argument, TcRegister value, int width, bool is_signed) {
  const TcPtxName *name = find_target(decoder, argument);
  if (name)
    tc_add_move(decoder->builder, name->value, tc_resize(decoder->builder, value, width, name->width, is_signed));
}

TcRegister tc_ptx_target(TcPtxDecoder *decoder, const TcPtxArgument *argument, int width, bool is_signed) {
  const TcPtxName *name = find_target(decoder, argument);
  if (name && name->width == width) return name->value;
  TcPtxResize resize = {argument, tc_new_register(decoder->builder), width, is_signed};
  TC_PUSH(&decoder->builder->scratch, &decoder->resizes, resize);
  return resize.value;
}

TcRegisters tc_ptx_targets(TcPtxDecoder *decoder, int index, int width, bool is_signed) {
  const TcPtxArgument *list = tc_ptx_argument(decoder, index);
  TcRegisters targets = {0};
  for (int i = 0; i < tc_ptx_part_count(list); i++) {
    TcRegister target = tc_ptx_target(decoder, tc_ptx_part_of(list, i), width, is_signed);
    TC_PUSH(&decoder->builder->scratch, &targets, target);
  }
  return targets;
}

void tc_ptx_finish_targets(TcPtxDecoder *decoder) {
  for (int i = 0; i < decoder->resizes.count; i++) {
    const TcPtxResize *resize = &decoder->resizes.items[i];
    tc_ptx_assign(decoder, resize->argument, resize->value, resize->width, resize->is_signed);
  }
  decoder->resizes.count = 0;
}

TcPtxAddress tc_ptx_address(TcPtxDecoder *decoder, int index, TcAddressSpace space) {
  const TcPtxArgument *argument = tc_ptx_argument(decoder, index);
  if (argument->kind != TC_PTX_ADDRESS) return (TcPtxAddress){space, tc_ptx_refuse(decoder), 0};
  TcPtxArgument base = argument->parts.items[0];
  TcPtxAddress address = {space, .offset = base.offset};
  const TcPtxName *name = base.kind == TC_PTX_NAME ? tc_ptx_find(decoder, base.text) : NULL;
  if (name && name->width == 0) address.space = name->space;
  base.offset = 0;
  address.base = tc_ptx_read_as(decoder, &base, (TcScalarType){.width = name && name->width ? name->width : 64});
  return address;
}

TcRegister tc_to_generic(TcCodeBuilder *builder, TcRegister address, TcAddressSpace space) {
  if (!tc_window_of(space)) return address;
  TcRegister offset =
      tc_compute_integer(builder, "arith.andi", 64, TC_REGISTERS(address, tc_constant(builder, UINT32_MAX)));
  return tc_compute_integer(builder, "arith.ori", 64,
                            TC_REGISTERS(offset, tc_constant(builder, (int64_t)tc_window_of(space))));
}

TcRegister tc_from_generic(TcCodeBuilder *builder, TcRegister address, TcAddressSpace space) {
  if (!tc_window_of(space)) return address;
  return tc_compute_integer(builder, "arith.subi", 64,
                            TC_REGISTERS(address, tc_constant(builder, (int64_t)tc_window_of(space))));
}

TcRegister tc_ptx_generic_address(TcPtxDecoder *decoder, int index, TcAddressSpace space) {
  TcCodeBuilder *builder = decoder->builder;
  TcPtxAddress address = tc_ptx_address(decoder, index, space);
  TcRegister sum = address.base;
  if (address.offset)
    sum = tc_compute_integer(builder, "arith.addi", 64, TC_REGISTERS(sum, tc_constant(builder, address.offset)));
  // Hand-written code passes generic addresses of shared memory too, whose low bits are the same.
  return tc_to_generic(builder, sum, address.space);
}
