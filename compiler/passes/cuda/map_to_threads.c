// Rewrites each function of a block as what one of its threads does. A tile becomes the vector of that thread's lanes.
//
//   %x = tile.load %p strides [1]                %t = gpu.thread_id x
//     : ... -> tensor<512xf32, ...>        =>    %x = tile.load (%p + 4 * %t) strides [1] : ... -> vector<4xf32>
//   %y = math.exp %x : tensor<512xf32, ...>      %y = math.exp %x : vector<4xf32>
//
// Every thread computes every scalar, and the first one alone stores, updates or prints it.
#include "compiler/build/fold.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/tiles.h"
#include "compiler/passes/cuda/registers.h"
#include "ir/dialects/tile/threads.h"

#include <inttypes.h>

// The code grows with the lanes that a thread holds. This is enough for the largest tile of Triton.
enum { MAX_REGISTERS = 4096 };

static bool map_constant(TcRewriter *rewriter, TcOp *op) {
  const TcAttr *value = tc_op_attr(op, "value");
  if (!value->dense.is_splat || !value->dense.bytes) return false;
  const TcType *type = tc_registers_type(op->context, tc_op_result(op)->type);
  const TcAttr *splat = tc_attr_dense(op->context, type, TC_INTS(tc_attr_bits(value, 0)));
  return tc_replace_op(rewriter, op, TC_VALUES(tc_build_constant(&rewriter->builder, splat)));
}

static bool map_iota(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  const TcType *tile = tc_op_result(op)->type;
  TcValue *indices = tc_lane_coordinates(builder, tile, tc_axis_of(op), tc_register_positions(builder, tile));
  return tc_replace_op(rewriter, op, TC_VALUES(tc_build_int_resize(builder, indices, tile->element, true)));
}

static bool map_view(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  const TcType *tile = tc_op_result(op)->type;
  TcValue *source = op->operands.items[0];
  TcIntList positions = tc_register_positions(builder, tile);
  if (!tc_is_tensor_tile(source))
    return tc_replace_op(rewriter, op, TC_VALUES(tc_row_spread(builder, source, positions.count)));
  if (tc_moves_between_threads(op)) return false;
  TcLaneMap map = tc_operand_map(op, tile, 0);
  return tc_replace_op(rewriter, op,
                       TC_VALUES(tc_mapped_registers(builder, tc_converted(rewriter, source), &map, positions)));
}

static bool needs_rule(const TcOp *op) {
  if (tc_op_has_trait(op, TC_ELEMENTWISE) ||
      !(tc_op_in_dialect(op, TC_DIALECT_TILE) || tc_op_is(op, TC_OP_ARITH_CONSTANT)))
    return false;
  for (int i = 0; i < op->operands.count; i++) {
    if (tc_is_tensor_tile(op->operands.items[i])) return true;
  }
  return op->results.count > 0 && tc_is_tensor_tile(tc_op_result(op));
}

static bool happens_once(const TcOp *op) {
  bool has_effect = tc_is_tile_write(op) || tc_is_atomic(op) || tc_op_flag(op, "volatile") ||
                    tc_op_is(op, TC_OP_MEMREF_STORE) || tc_op_is(op, TC_OP_TILE_PRINT);
  return has_effect && !needs_rule(op);
}

static bool check_size(const TcOp *op, TcError *error) {
  for (int i = 0; i < op->results.count; i++) {
    if (!tc_is_tensor_tile(op->results.items[i])) continue;
    int64_t count = tc_registers_type(op->context, op->results.items[i]->type)->shape[0];
    if (count > MAX_REGISTERS)
      return tc_op_unsupported(op, error, "gives each thread %" PRId64 " lanes, and the limit is %d", count,
                               MAX_REGISTERS);
  }
  return true;
}

static bool fits_block(const TcOp *op, TcValueList values, TcError *error) {
  for (int i = 0; i < values.count; i++) {
    if (1 << tc_layout_of(values.items[i]->type).bit_count > tc_block_size(op))
      return tc_op_unsupported(op, error, "has a layout for more than the %d threads of its function",
                               tc_block_size(op));
  }
  return true;
}

// The verifier lets the layouts of an op's tiles differ. Reshapes and dots are left to their rules.
static bool check_layouts(const TcOp *op, TcError *error) {
  if (!fits_block(op, op->operands, error) || !fits_block(op, op->results, error)) return false;
  if (tc_op_is(op, TC_OP_TILE_RESHAPE) || tc_op_is(op, TC_OP_TILE_DOT) || !tc_works_on_lanes(op)) return true;
  for (int i = 0; i < op->operands.count; i++) {
    if (!tc_is_tensor_tile(op->operands.items[i])) continue;
    TcLayout needed = tc_layout_of(tc_mapped_type(op->context, tc_operand_map(op, tc_worked_type(op), i)));
    TcLayout given = tc_layout_of(op->operands.items[i]->type);
    if (!tc_layouts_equal(&needed, &given))
      return tc_op_unsupported(op, error, "has operand %d in a layout that does not go with its others", i + 1);
  }
  return true;
}

static void make_shared(TcOp *allocation) {
  TcBuilder builder = tc_builder_before(allocation);
  tc_op_replace(allocation, TC_VALUES(tc_build_value(&builder, TC_OP_TILE_SHARED, tc_op_result(allocation)->type,
                                                     (TcValueList){0})));
}

// What follows from the thread's id alone is computed once, at the start.
static void hoist_thread_constants(TcArena *arena, TcOp *function) {
  TcBlock *entry = tc_op_body(function, 0);
  bool *is_hoisted = TC_NEW_ARRAY(arena, bool, function->context->value_count);
  TcOpList ops = tc_op_collect(arena, function);
  TcOp *rest = entry->first;
  for (int i = 1; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    bool may_move = op->regions.count == 0 && tc_op_is_pure(op) && !tc_op_has_trait(op, TC_MAY_TRAP);
    for (int j = 0; j < op->operands.count; j++) may_move &= is_hoisted[op->operands.items[j]->id];
    if (!may_move) continue;
    if (op == rest)
      rest = op->next;
    else
      tc_op_move(op, entry, rest);
    for (int j = 0; j < op->results.count; j++) is_hoisted[op->results.items[j]->id] = true;
  }
}

static bool map_function(TcPassRun *run, TcOp *function) {
  static const TcRule rules[] = {
      TC_RULE(TC_OP_ARITH_CONSTANT, map_constant), TC_RULE(TC_OP_TILE_IOTA, map_iota),
      TC_RULE(TC_OP_TILE_BROADCAST, map_view),     TC_RULE(TC_OP_TILE_RESHAPE, map_view),
      TC_RULE(TC_OP_TILE_TRANSPOSE, map_view),     TC_RULE(TC_OP_TILE_LOAD, tc_map_access),
      TC_RULE(TC_OP_TILE_GATHER, tc_map_access),   TC_RULE(TC_OP_TILE_STORE, tc_map_access),
      TC_RULE(TC_OP_TILE_SCATTER, tc_map_access),  TC_RULE(TC_OP_TILE_ATOMIC, tc_map_atomic),
      TC_RULE(TC_OP_TILE_REDUCE, tc_map_reduce),   TC_RULE(TC_OP_TILE_COMPARE_EXCHANGE, tc_map_atomic),
      TC_RULE(TC_OP_TILE_SCAN, tc_map_scan),       TC_RULE(TC_OP_TILE_DOT, tc_map_dot),
  };
  int thread_count = tc_block_size(function);
  TcOpList ops = tc_op_collect(run->scratch, function);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (!check_layouts(op, run->error) || !check_size(op, run->error)) return false;
    TcBuilder builder = tc_builder_before(op);
    if (happens_once(op)) tc_guard(op, tc_thread_lacks_bits(&builder, thread_count - 1));
    if (thread_count > 1 && tc_is_scratch_allocation(op)) make_shared(op);
  }
  TcConversion conversion = {
      .is_illegal = needs_rule, .rules = rules, .rule_count = TC_COUNT(rules), .convert_type = tc_registers_type};
  if (!tc_convert(run, function, &conversion)) return false;

  if (tc_op_attr(function, TC_BLOCK_SIZE) && !tc_is_called(run->scratch, function))
    tc_op_set_attr(function, TC_THREADS_ATTRIBUTE, tc_op_attr(function, TC_BLOCK_SIZE));
  tc_op_set_attr(function, TC_BLOCK_SIZE, NULL);
  hoist_thread_constants(run->scratch, function);
  return true;
}

static bool map_to_threads(TcPassRun *run, TcOp *module) {
  TcOpList functions = tc_functions_in(run->scratch, module);
  for (int i = 0; i < functions.count; i++) {
    if (!map_function(run, functions.items[i])) return false;
  }
  tc_merge_common_ops(run->scratch, module);
  tc_erase_dead_code(module);
  return true;
}

const TcPass tc_pass_map_to_threads = {
    .name = "map-to-threads",
    .summary = "Rewrites the tile code of a block as what each of its threads does.",
    .needs = "no-tt no-linalg no-vector no-scf.parallel no-tile.slice no-tile.insert no-tile.take",
    .invalidates = "whole-blocks",
    .creates = "tile arith scf gpu vector ub",
    .needs_module = true,
    .run = map_to_threads,
};
