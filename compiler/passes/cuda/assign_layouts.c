// Gives each tile of a block's functions a layout, which says which threads hold its lanes.
//
//   %t = tile.load %p strides [1]             %t = tile.load %p strides [1]
//     : ... -> tensor<1024xf32>        =>       : ... -> tensor<1024xf32, #tile.layout<4, 8, 16, 32, 64, 128, 256>>
//
// An op that needs another layout gets a tile.reshape that changes it, or else a copy of the ops that make the tile.
// cuda/layout_choice.c chooses the layouts.
#include "compiler/build/rewrite.h"
#include "compiler/build/symbols.h"
#include "compiler/passes/cuda/layout_choice.h"

typedef struct Need {
  TcOp *op;
  int operand;
  TcLayout layout;
} Need;

typedef struct Assigner {
  TcArena *arena;
  const TcLayoutChoice *choice;
  TcMap versions; // Of tiles, by id and type.
} Assigner;

static TcSpan key_of(const Assigner *assigner, const TcValue *tile, const TcType *type) {
  return tc_span(tc_arena_format(assigner->arena, "%d %s", tile->id, type->spelling));
}

// The copy stands right after the original, so that it dominates all that the original does.
static TcValue *recompute(Assigner *assigner, const TcValue *tile, const TcLayout *layout) {
  TcOp *op = tile->op;
  TcValue *known =
      tc_map_get(&assigner->versions, key_of(assigner, tile, tc_type_with_layout(op->context, tile->type, layout)));
  if (known) return known;
  TcOp *copy = tc_op_clone(op, NULL);
  for (int i = 0; i < op->operands.count; i++) {
    if (!tc_is_tensor_tile(op->operands.items[i])) continue;
    TcLaneMap map = tc_operand_map(op, tile->type, i);
    TcLayout needed = tc_map_layout(&map, layout);
    tc_op_set_operand(copy, i, recompute(assigner, op->operands.items[i], &needed));
  }
  tc_op_move(copy, op->block, op->next);
  for (int i = 0; i < copy->results.count; i++) {
    TcValue *result = copy->results.items[i];
    tc_value_set_type(result, tc_type_with_layout(op->context, result->type, layout));
    tc_map_put(&assigner->versions, key_of(assigner, op->results.items[i], result->type), result);
  }
  return copy->results.items[tile->index];
}

// As late as can be, so that loads are in flight together, but outside the loops that the tile is made outside of.
static TcBuilder place_of_change(const TcValue *tile, TcOp *user) {
  TcBlock *block = tc_value_block(tile);
  user = tc_op_ancestor_in(block, user);
  return tc_builder_before(user ? user : block->last);
}

// Users come in text order, so the first one's version serves the others, unless they are in other blocks of a region.
static TcValue *version_of(Assigner *assigner, TcValue *tile, const Need *need) {
  if (tc_is_recomputed(assigner->choice, tile)) return recompute(assigner, tile, &need->layout);
  TcSpan key = key_of(assigner, tile, tc_type_with_layout(need->op->context, tile->type, &need->layout));
  TcValue *version = tc_value_block(tile)->region->first->next ? NULL : tc_map_get(&assigner->versions, key);
  if (version) return version;
  TcBuilder builder = place_of_change(tile, need->op);
  version = tc_build_layout_change(&builder, tile, &need->layout);
  tc_map_put(&assigner->versions, key, version);
  return version;
}

static void define_layouts(const Assigner *assigner, TcContext *context, TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    TcValue *value = values.items[i];
    if (!tc_is_tensor_tile(value) || tc_is_recomputed(assigner->choice, value)) continue;
    TcLayout layout = tc_defined_layout(assigner->choice, value);
    value->type = tc_type_with_layout(context, value->type, &layout);
  }
}

static const TcType *with_default_layout(const TcOp *function, const TcType *tile) {
  TcLayout layout = tc_default_layout(tile, tc_block_size(function));
  return tc_type_with_layout(function->context, tile, &layout);
}

static void assign_in(TcArena *arena, TcOp *function) {
  Assigner assigner = {arena, .choice = tc_choose_layouts(arena, function)};
  TC_LIST(Need) needs = {0};
  TcOpList ops = tc_op_collect(arena, function);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (op->results.count > 0 && tc_is_recomputed(assigner.choice, tc_op_result(op))) continue;
    define_layouts(&assigner, op->context, op->results);
    for (int j = 0; j < op->regions.count; j++) {
      TC_EACH_BLOCK (block, op->regions.items[j]) define_layouts(&assigner, op->context, block->arguments);
    }
    for (int j = 0; j < op->operands.count; j++) {
      if (tc_is_tensor_tile(op->operands.items[j]))
        TC_PUSH(arena, &needs, (Need){op, j, tc_needed_layout(assigner.choice, op, j)});
    }
  }
  for (int i = 0; i < needs.count; i++) {
    const Need *need = &needs.items[i];
    tc_op_set_operand(need->op, need->operand, version_of(&assigner, need->op->operands.items[need->operand], need));
  }
  tc_retype_signature(function, tc_type_is_tile, with_default_layout);
  tc_map_free(&assigner.versions);
}

static bool assign_layouts(TcPassRun *run, TcOp *module) {
  TcOpList functions = tc_functions_in(run->scratch, module);
  for (int i = 0; i < functions.count; i++) {
    if (tc_block_size(functions.items[i]) > 1) assign_in(run->scratch, functions.items[i]);
  }
  tc_erase_unused_tiles(run, module);
  return true;
}

const TcPass tc_pass_assign_layouts = {
    .name = "assign-layouts",
    .summary = "Says which threads of a block hold each lane of its tiles.",
    .needs = "no-tt no-linalg no-vector no-scf.parallel no-tile.slice no-tile.insert no-tile.take",
    .produces = "laid-out-tiles",
    .invalidates = "staged-exchanges ordered-accesses",
    .creates = "tile",
    .needs_module = true,
    .run = assign_layouts,
};
