// Prints a tensor one lane at a time, in the words that Triton uses.
//
//   tt.print "x: " : %x    =>    scf.for %i = 0 to 8 {
//                                  tile.print "pid (%d, %d, %d) idx (%d)x: %f\n" : %p0, %p1, %p2, %i, %x_at_i
#include "compiler/build/fold.h"
#include "compiler/build/loop_nest.h"
#include "compiler/conversion.h"
#include "ir/dialects/tile/print_format.h"
#include "ir/dialects/tile/tile_ops.h"

typedef struct Line {
  TcBuilder builder;
  TcText format;
  TcValueList values;
} Line;

static void add_integer(Line *line, const char *format, TcValue *value, bool is_signed) {
  TcContext *context = line->builder.context;
  tc_text_add(&line->format, format);
  TC_PUSH(&context->arena, &line->values,
          tc_build_int_resize(&line->builder, value, tc_type_integer(context, 64), is_signed));
}

static Line start_line(TcBuilder builder) {
  Line line = {.builder = builder};
  for (int axis = 0; axis < 3; axis++) {
    TcAttrDict attributes =
        TC_ATTRS({"axis", tc_attr_int(builder.context, tc_type_integer(builder.context, 32), axis)});
    TcOp *id = tc_build(&builder, TC_OP_TILE_PROGRAM_ID, &(TcOpDraft){.attributes = attributes});
    add_integer(&line, axis == 0 ? "pid (%d" : ", %d", tc_op_result(id), true);
  }
  tc_text_add(&line.format, ")");
  return line;
}

static void end_line(Line *line) {
  TcContext *context = line->builder.context;
  tc_text_add_char(&line->format, '\n');
  const TcAttr *format = tc_attr_text(context, TC_ATTR_STRING, tc_text_finish(&line->format, &context->arena));
  tc_build(&line->builder, TC_OP_TILE_PRINT,
           &(TcOpDraft){.operands = {line->values}, .attributes = TC_ATTRS({"format", format})});
}

static void add_lane(Line *line, const TcOp *op, int operand, TcValue *lane) {
  TcContext *context = op->context;
  const TcType *type = lane->type;
  bool is_pointer = type->kind == TC_TYPE_POINTER;
  if (is_pointer || tc_op_flag(op, "hex")) {
    const TcType *bits = tc_type_integer(context, type->width);
    if (!tc_type_is_int(type))
      lane = tc_build_value(&line->builder, is_pointer ? TC_OP_TILE_POINTER_CAST : TC_OP_ARITH_BITCAST, bits,
                            TC_VALUES(lane));
    add_integer(line, tc_arena_format(&context->arena, "0x%%%dx", (type->width + 3) / 4), lane, false);
  } else if (type->format) {
    if (type->format != &tc_f64)
      lane = tc_build_value(&line->builder, TC_OP_ARITH_EXTF, tc_type_float(context, &tc_f64), TC_VALUES(lane));
    tc_text_add(&line->format, "%f");
    TC_PUSH(&context->arena, &line->values, lane);
  } else {
    TcIntList signs = tc_op_ints(op, "isSigned");
    bool is_signed = type->width > 1 && (operand >= signs.count || signs.items[operand]);
    add_integer(line, is_signed ? "%d" : "%u", lane, is_signed);
  }
}

static void print_operand(TcBuilder builder, const TcOp *op, int operand) {
  TcValue *value = op->operands.items[operand];
  int rank = value->type->rank;
  TcMixed position[TC_MAX_RANK] = {0};
  for (int i = 0; i < rank; i++) {
    TcValueList bounds = TC_VALUES(tc_build_index(&builder, 0), tc_build_index(&builder, value->type->shape[i]),
                                   tc_build_index(&builder, 1));
    builder = tc_open_loop(&builder, bounds, (TcValueList){0});
    tc_nest_yield(&builder, (TcValueList){0});
    builder.before = builder.block->last;
    position[i].value = builder.block->arguments.items[0];
  }
  Line line = start_line(builder);
  tc_text_add(&line.format, " idx (");
  for (int i = 0; i < rank; i++) add_integer(&line, i == 0 ? "%d" : ", %d", position[i].value, true);
  tc_text_add(&line.format, ")");
  tc_format_add_text(&line.format, tc_op_string(op, "prefix"));
  if (op->operands.count > 1) tc_text_format(&line.format, "(operand %d) ", operand);
  if (tc_type_is_shaped(value->type))
    value = tc_build_tile_slice(&builder, value, position, (TcIntList){0}, value->type->element);
  add_lane(&line, op, operand, value);
  end_line(&line);
}

static bool expand_print(TcRewriter *rewriter, TcOp *op) {
  if (op->operands.count == 0) {
    Line line = start_line(rewriter->builder);
    tc_format_add_text(&line.format, tc_op_string(op, "prefix"));
    end_line(&line);
  }
  for (int i = 0; i < op->operands.count; i++) print_operand(rewriter->builder, op, i);
  return tc_erase_op(rewriter, op);
}

static bool expand_prints(TcPassRun *run, TcOp *root) {
  const TcRule rule = TC_RULE(TC_OP_TT_PRINT, expand_print);
  TcConversion conversion = {.illegal_ops = TC_OP_IDS(rule.op), .rules = &rule, .rule_count = 1};
  return tc_convert(run, root, &conversion);
}

const TcPass tc_pass_expand_prints = {
    .name = "expand-prints",
    .summary = "Turns tt.print into loops that print one lane at a time.",
    .produces = "no-tt.print",
    .creates = "tile arith scf",
    .run = expand_prints,
};
