#include "interpreter/ops/device/ptx_graph.h"

#include <ctype.h>
#include <stdlib.h>

const TcPtxValue *tc_ptx_fail(TcPtxGraph *graph, const char *format, ...) {
  if (!graph->problem) {
    TcText text = {0};
    va_list arguments;
    va_start(arguments, format);
    tc_text_format_arguments(&text, format, arguments);
    va_end(arguments);
    graph->problem = tc_text_finish(&text, graph->arena);
  }
  return tc_ptx_constant(graph, (TcScalarType){.width = 32}, 0);
}

const TcPtxValue *tc_ptx_add(TcPtxGraph *graph, TcPtxValue value) {
  value.number = graph->values.count;
  const TcPtxValue *added = tc_arena_copy(graph->arena, &value, sizeof value);
  TC_PUSH(graph->arena, &graph->values, added);
  return added;
}

const TcPtxValue *tc_ptx_constant(TcPtxGraph *graph, TcScalarType type, uint64_t bits) {
  TcLane lane = tc_lane_from_bits(type, tc_unsigned(type, (int64_t)bits));
  return tc_ptx_add(graph, (TcPtxValue){TC_PTX_CONSTANT, type, .constant = lane});
}

const TcPtxValue *tc_ptx_literal(TcPtxGraph *graph, const char *text, TcScalarType type) {
  char marker = text[0] == '0' ? (char)tolower((unsigned char)text[1]) : '\0';
  if (marker == 'f' || marker == 'd') {
    TcScalarType own = marker == 'f' ? (TcScalarType){32, .format = &tc_f32} : (TcScalarType){64, .format = &tc_f64};
    if (own.width != type.width) return tc_ptx_fail(graph, "a float constant of another width");
    return tc_ptx_as(graph, tc_ptx_constant(graph, own, strtoull(text + 2, NULL, 16)), type);
  }
  char *end = NULL;
  uint64_t bits = strtoull(text, &end, 0);
  bool is_whole = *end == 'U' || !(isalnum((unsigned char)*end) || *end == '.');
  if (!type.format && is_whole) return tc_ptx_constant(graph, type, bits);
  if (!type.format || (is_whole && bits != 0)) return tc_ptx_fail(graph, "a constant of another type");
  double value = tc_float_round(type.format, strtod(text, NULL), TC_ROUND_NEAREST_EVEN);
  return tc_ptx_constant(graph, type, tc_float_encode(type.format, value));
}

int64_t tc_ptx_constant_bits(const TcPtxValue *value) {
  while (value->kind != TC_PTX_CONSTANT) value = value->in[0];
  return tc_int_canonical(value->type.width, tc_lane_to_bits(value->type, value->constant));
}

const TcPtxValue *tc_ptx_apply(TcPtxGraph *graph, const char *name, TcLaneTypes types, TcPtxValues in) {
  TcPtxValue value = {TC_PTX_APPLY, types.result, .op = tc_device_op(name, types.rounding), .in_count = in.count};
  if (value.op->arity != in.count) return tc_ptx_fail(graph, "an instruction with the wrong number of operands");
  if (graph->problem) return in.items[0];
  value.types = types;
  value.types.operand = in.items[0]->type;
  for (int i = 0; i < in.count; i++) value.in[i] = in.items[i];
  return tc_ptx_add(graph, value);
}

const TcPtxValue *tc_ptx_plain(TcPtxGraph *graph, const char *name, TcPtxValues in) {
  return tc_ptx_apply(graph, name, (TcLaneTypes){.result = in.items[0]->type}, in);
}

static const TcPtxValue *convert(TcPtxGraph *graph, const char *name, const TcPtxValue *value, TcScalarType type) {
  if (value->type.width == type.width && value->type.format == type.format) return value;
  return tc_ptx_apply(graph, name, (TcLaneTypes){.result = type}, TC_PTX_VALUES(value));
}

const TcPtxValue *tc_ptx_as(TcPtxGraph *graph, const TcPtxValue *value, TcScalarType type) {
  if (value->type.width != type.width) {
    const char *resize = type.width > value->type.width ? "arith.extui" : "arith.trunci";
    value = convert(graph, "arith.bitcast", value, (TcScalarType){.width = value->type.width});
    value = convert(graph, resize, value, (TcScalarType){.width = type.width});
  }
  return convert(graph, "arith.bitcast", value, type);
}

static const TcPtxValue *shift(TcPtxGraph *graph, const char *name, const TcPtxValue *value, int distance) {
  const TcPtxValue *amount = tc_ptx_constant(graph, (TcScalarType){.width = 32}, (uint64_t)distance);
  return distance == 0 ? value : tc_ptx_plain(graph, name, TC_PTX_VALUES(value, amount));
}

const TcPtxValue *tc_ptx_pack(TcPtxGraph *graph, TcPtxValues parts) {
  if (parts.count == 1) return parts.items[0];
  int width = parts.items[0]->type.width;
  TcScalarType whole = {.width = width * parts.count};
  if (parts.count > TC_PTX_MAX_PARTS || whole.width > 64) return tc_ptx_fail(graph, "a vector that is too wide");

  const TcPtxValue *packed = tc_ptx_as(graph, parts.items[0], whole);
  for (int i = 1; i < parts.count; i++) {
    const TcPtxValue *part = shift(graph, "shl", tc_ptx_as(graph, parts.items[i], whole), i * width);
    packed = tc_ptx_plain(graph, "arith.ori", TC_PTX_VALUES(packed, part));
  }
  TcPtxValue remembered = *packed;
  remembered.part_count = parts.count;
  for (int i = 0; i < parts.count; i++) remembered.parts[i] = parts.items[i];
  return tc_ptx_add(graph, remembered);
}

const TcPtxValue *tc_ptx_part(TcPtxGraph *graph, const TcPtxValue *value, int index, TcScalarType type) {
  if (index < value->part_count && value->parts[0]->type.width == type.width)
    return tc_ptx_as(graph, value->parts[index], type);
  if (index == 0) return tc_ptx_as(graph, value, type);
  const TcPtxValue *bits = tc_ptx_as(graph, value, (TcScalarType){.width = value->type.width});
  return tc_ptx_as(graph, shift(graph, "ushr", bits, index * type.width), type);
}
