#include "compiler/build/loop_nest.h"

TcLoopNest tc_nest_open(const TcBuilder *builder, TcValueList initial) {
  return (TcLoopNest){.inside = *builder, .carried = initial};
}

TcBuilder tc_open_loop(const TcBuilder *builder, TcValueList bounds, TcValueList initial) {
  TcContext *context = builder->context;
  TcOpDraft draft = {.operands = {bounds, initial}, .results = tc_types_of(&context->arena, initial)};
  TcOp *loop = tc_build(builder, TC_OP_SCF_FOR, &draft);
  TcBlock *body = tc_region_add_block(context, loop->regions.items[0], TC_TYPES(bounds.items[0]->type));
  for (int i = 0; i < initial.count; i++) tc_block_add_argument(context, body, initial.items[i]->type);
  return tc_builder_in(builder, body);
}

TcValue *tc_nest_add_loop(TcLoopNest *nest, TcValue *end, int64_t step) {
  TcValue *start = tc_build_index(&nest->inside, 0);
  int64_t constant_end;
  if (tc_value_is_int_constant(end, &constant_end) && constant_end > 0 && constant_end <= step) return start;
  nest->inside = tc_open_loop(&nest->inside, TC_VALUES(start, end, tc_build_index(&nest->inside, step)), nest->carried);
  const TcBlock *body = nest->inside.block;
  TC_PUSH(&nest->inside.context->arena, &nest->loops, body->region->op);
  nest->carried = tc_values_from(body->arguments, 1);
  return body->arguments.items[0];
}

TcValueList tc_nest_close(TcLoopNest *nest, TcValueList next) {
  for (int i = nest->loops.count - 1; i >= 0; i--) {
    TcBuilder end = tc_builder_in(&nest->inside, tc_op_body(nest->loops.items[i], 0));
    tc_nest_yield(&end, next);
    next = nest->loops.items[i]->results;
  }
  return next;
}

TcValue *tc_nest_if(const TcBuilder *builder, TcValue *condition, const TcType *type, TcBuilder branches[2]) {
  TcOpDraft draft = {.operands = {TC_VALUES(condition)}, .results = {&type, type != NULL, 0}};
  TcOp *op = tc_build(builder, TC_OP_SCF_IF, &draft);
  for (int i = 0; i < 2; i++) {
    TcBlock *block = tc_region_add_block(builder->context, op->regions.items[i], (TcTypeList){0});
    branches[i] = tc_builder_in(builder, block);
  }
  return type ? tc_op_result(op) : NULL;
}

void tc_nest_yield(const TcBuilder *builder, TcValueList values) {
  tc_build(builder, TC_OP_SCF_YIELD, &(TcOpDraft){.operands = {values}});
}

TcValueList tc_nest_copy_block(const TcBuilder *builder, const TcBlock *block, TcValueList arguments) {
  TcMapping mapping = {0};
  for (int i = 0; i < block->arguments.count; i++) {
    tc_mapping_put(&mapping, block->arguments.items[i], arguments.items[i]);
  }
  for (const TcOp *op = block->first; op != block->last; op = op->next) {
    tc_op_move(tc_op_clone(op, &mapping), builder->block, builder->before);
  }
  TcValueList yielded = {0};
  for (int i = 0; i < block->last->operands.count; i++) {
    TC_PUSH(&builder->context->arena, &yielded, tc_mapping_get(&mapping, block->last->operands.items[i]));
  }
  tc_mapping_free(&mapping);
  return yielded;
}
