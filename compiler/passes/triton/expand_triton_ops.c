// Expands the ops of Triton that the tile dialect has no counterpart of: cat, join, split, histogram, map_elementwise.
//
//   %pair = tt.join %a, %b    =>    %left = tile.broadcast %a_column
//                                   %pair = tile.insert %b_column into %left [0, 1]
#include "compiler/build/fold.h"
#include "compiler/build/index_math.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/outlining.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/symbols.h"
#include "compiler/build/tiles.h"
#include "compiler/conversion.h"

static const TcIntList unit_steps;

static const TcType *matrix_of(TcContext *context, const TcType *element, int64_t rows, int64_t columns) {
  return tc_type_shaped(context, TC_TYPE_TENSOR, 2, (int64_t[]){rows, columns}, element);
}

static TcValue *flattened(const TcBuilder *builder, TcValue *tile) {
  int64_t count = tc_type_element_count(tile->type);
  return tc_build_tile_reshape(builder, tile, tc_type_with_shape(builder->context, tile->type, 1, &count));
}

// Puts the two operands side by side: as the rows of a matrix for axis 0, and as its columns for axis 1.
static bool stack_operands(TcRewriter *rewriter, TcOp *op, int axis) {
  const TcBuilder *builder = &rewriter->builder;
  const TcType *type = tc_op_result(op)->type;
  int64_t count = tc_type_element_count(type) / 2;
  const TcType *half = matrix_of(op->context, type->element, axis ? count : 1, axis ? 1 : count);
  const TcType *whole = matrix_of(op->context, type->element, axis ? count : 2, axis ? 2 : count);
  TcValue *twice = tc_build_value(builder, TC_OP_TILE_BROADCAST, whole,
                                  TC_VALUES(tc_build_tile_reshape(builder, op->operands.items[0], half)));
  TcMixed place[2] = {0};
  place[axis].constant = 1;
  TcValue *both = tc_build_tile_insert(builder, tc_build_tile_reshape(builder, op->operands.items[1], half), twice,
                                       place, unit_steps);
  return tc_replace_op(rewriter, op, TC_VALUES(tc_build_tile_reshape(builder, both, type)));
}

static bool expand_cat(TcRewriter *rewriter, TcOp *op) {
  return stack_operands(rewriter, op, 0);
}

static bool expand_join(TcRewriter *rewriter, TcOp *op) {
  return stack_operands(rewriter, op, 1);
}

static bool expand_split(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  const TcType *type = tc_op_result(op)->type;
  int64_t count = tc_type_element_count(type);
  TcValue *pairs =
      tc_build_tile_reshape(builder, op->operands.items[0], matrix_of(op->context, tc_element_type(type), count, 2));
  TcValue *halves[2];
  for (int i = 0; i < 2; i++) {
    const TcType *column = matrix_of(op->context, tc_element_type(type), count, 1);
    halves[i] = tc_build_tile_reshape(
        builder, tc_build_tile_slice(builder, pairs, (TcMixed[]){{0}, {.constant = i}}, unit_steps, column), type);
  }
  return tc_replace_op(rewriter, op, (TcValueList){halves, 2, 0});
}

static TcMixed position_ahead(const TcBuilder *builder, TcValue *index, int ahead) {
  return (TcMixed){.value = tc_index_add(builder, index, tc_build_index(builder, ahead))};
}

static TcValue *lane_at(const TcBuilder *builder, TcValue *tile, TcMixed position) {
  return tc_build_tile_slice(builder, tile, &position, unit_steps, tile->type->element);
}

// A value that is in no bin is not counted.
static bool expand_histogram(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  const TcType *type = tc_op_result(op)->type;
  TcValue *values = tc_build_int_resize(builder, tc_op_operand(op, "src"), tc_type_integer(op->context, 64), true);
  TcValue *mask = tc_op_operand(op, "mask");
  if (mask)
    values = tc_build_value(builder, TC_OP_ARITH_SELECT, NULL,
                            TC_VALUES(mask, values, tc_build_int(builder, values->type, -1)));
  values = flattened(builder, values);
  TcValue *bins = tc_build_tile_iota(builder, tc_type_with_element(op->context, type, values->type->element), 0);

  TcValueList zeros = TC_VALUES(tc_build_int(builder, type, 0));
  TcLoopNest nest = tc_nest_open(builder, zeros);
  TcMixed position = {.value = tc_nest_add_loop(&nest, tc_build_index(builder, values->type->shape[0]), 1)};
  const TcBuilder *body = &nest.inside;
  TcValue *value = tc_build_tile_broadcast(body, lane_at(body, values, position), bins->type);
  TcValue *hits = tc_build_int_resize(body, tc_build_folded_compare(body, TC_EQ, bins, value), type->element, false);
  TcValue *counts = tc_build_value(body, TC_OP_ARITH_ADDI, NULL, TC_VALUES(nest.carried.items[0], hits));
  return tc_replace_op(rewriter, op, tc_nest_close(&nest, TC_VALUES(counts)));
}

// Values from around the region become further arguments of the function, and of its call.
static void capture_outer_values(TcOp *function, TcValueList *arguments) {
  TcContext *context = function->context;
  TcValueList captured = tc_captured_values(&context->arena, function, function);
  for (int i = 0; i < captured.count; i++) {
    TcValue *value = captured.items[i];
    tc_replace_uses_within(function, value, tc_block_add_argument(context, tc_op_body(function, 0), value->type));
    TC_PUSH(&context->arena, arguments, value);
  }
}

// The region may branch, which only a function's body can do from here on.
static TcValueList call_outlined(const TcBuilder *builder, TcOp *map, TcValueList arguments) {
  TcContext *context = map->context;
  TcOp *outer = tc_function_around(map);
  const char *name = tc_symbol_fresh_name(tc_op_parent(outer), "map");
  TcBuilder beside = tc_builder_after(outer);
  TcOp *function = tc_build(&beside, TC_OP_TT_FUNC, &(TcOpDraft){0});
  tc_region_take_blocks(function->regions.items[0], map->regions.items[0]);
  TcTypeList results = {0};
  for (int i = 0; i < map->results.count * tc_op_int(map, "pack", 1); i++) {
    TC_PUSH(&context->arena, &results, map->results.items[i / tc_op_int(map, "pack", 1)]->type->element);
  }
  TC_EACH_BLOCK (block, function->regions.items[0]) {
    TcOp *last = block->last;
    if (!tc_op_is(last, TC_OP_TT_MAP_ELEMENTWISE_RETURN)) continue;
    TcBuilder end = tc_builder_before(last);
    tc_build(&end, TC_OP_TT_RETURN, &(TcOpDraft){.operands = {last->operands}});
    tc_op_erase(last);
  }
  capture_outer_values(function, &arguments);
  tc_set_signature(function, tc_types_of(&context->arena, arguments), results);
  tc_op_set_attr(function, "sym_name", tc_attr_text(context, TC_ATTR_STRING, name));
  tc_op_set_attr(function, "sym_visibility", tc_attr_text(context, TC_ATTR_STRING, "private"));
  TcAttrDict attributes = TC_ATTRS({"callee", tc_attr_text(context, TC_ATTR_SYMBOL, name)});
  return tc_build(builder, TC_OP_TT_CALL,
                  &(TcOpDraft){.operands = {arguments}, .results = results, .attributes = attributes})
      ->results;
}

static bool expand_map(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  TcArena *arena = rewriter->run->scratch;
  int pack = (int)tc_op_int(op, "pack", 1);
  TcValueList sources = {0};
  TcValueList tiles = {0};
  for (int i = 0; i < op->operands.count; i++) TC_PUSH(arena, &sources, flattened(builder, op->operands.items[i]));
  for (int i = 0; i < op->results.count; i++) {
    TC_PUSH(arena, &tiles,
            flattened(builder, tc_build_value(builder, TC_OP_UB_POISON, op->results.items[i]->type, (TcValueList){0})));
  }

  TcLoopNest nest = tc_nest_open(builder, tiles);
  TcValue *index =
      tc_nest_add_loop(&nest, tc_build_index(builder, tc_type_element_count(tc_op_result(op)->type)), pack);
  const TcBuilder *body = &nest.inside;
  TcValueList lanes = {0};
  for (int i = 0; i < sources.count * pack; i++)
    TC_PUSH(arena, &lanes, lane_at(body, sources.items[i / pack], position_ahead(body, index, i % pack)));
  lanes = call_outlined(body, op, lanes);
  for (int i = 0; i < lanes.count; i++) {
    TcMixed position = position_ahead(body, index, i % pack);
    TcValue *tile = (i % pack == 0 ? nest.carried : tiles).items[i / pack];
    tiles.items[i / pack] = tc_build_tile_insert(body, lanes.items[i], tile, &position, unit_steps);
  }
  TcValueList results = tc_nest_close(&nest, tiles);
  for (int i = 0; i < tiles.count; i++)
    tiles.items[i] = tc_build_tile_reshape(builder, results.items[i], op->results.items[i]->type);
  return tc_replace_op(rewriter, op, tiles);
}

static bool expand_triton_ops(TcPassRun *run, TcOp *module) {
  static const TcRule rules[] = {
      TC_RULE(TC_OP_TT_CAT, expand_cat),
      TC_RULE(TC_OP_TT_JOIN, expand_join),
      TC_RULE(TC_OP_TT_SPLIT, expand_split),
      TC_RULE(TC_OP_TT_HISTOGRAM, expand_histogram),
      TC_RULE(TC_OP_TT_MAP_ELEMENTWISE, expand_map),
  };
  TcConversion conversion = {.illegal_ops = TC_OP_IDS(TC_OP_TT_CAT, TC_OP_TT_JOIN, TC_OP_TT_SPLIT, TC_OP_TT_HISTOGRAM,
                                                      TC_OP_TT_MAP_ELEMENTWISE),
                             .rules = rules,
                             .rule_count = TC_COUNT(rules)};
  return tc_convert(run, module, &conversion);
}

const TcPass tc_pass_expand_triton_ops = {
    .name = "expand-triton-ops",
    .summary = "Expands cat, join, split, histogram and map_elementwise.",
    .produces = "no-tt.cat no-tt.join no-tt.split no-tt.histogram no-tt.map_elementwise",
    .creates = "tile arith scf ub",
    .needs_module = true,
    .run = expand_triton_ops,
};
