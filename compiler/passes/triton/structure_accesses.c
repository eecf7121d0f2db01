// Turns gathers and scatters into strided loads and stores, and masks into valid extents.
//
//   %p = tile.addptr %x_in_each_lane, %iota
//   %m = arith.cmpi slt, %iota, %n_in_each_lane    =>    %t = tile.load %x strides [1] valid [%n]
//   %t = tile.gather %p mask %m
//
// A dimension that is not regular stays indexed while the others get strides, and a remark says why.
// docs/internals/lowering.md states what this assumes about offsets that wrap.
#include "compiler/analysis/mask_analysis.h"
#include "compiler/build/fold.h"
#include "compiler/build/rewrite.h"
#include "compiler/pass.h"
#include "ir/dialects/tile/tile_ops.h"

enum { MAX_SMALL_STEP = 1 << 16 };

typedef struct Plan {
  TcLanes *lanes;
  TcOp *op;
  const TcType *type;
  TcTileAccess access; // With the mask taken apart, and no strides yet.
  TcStride strides[TC_MAX_RANK];
  TcDimensions regular; // Always.
  TcDimensions guarded; // If the guard is true.
  TcValue *guard;
  TcValue *condition; // The part of the mask that is the same in all lanes; may be NULL.
} Plan;

static TcMixed mixed(TcValue *value) {
  int64_t constant = 0;
  bool is_constant = tc_value_is_int_constant(value, &constant) && constant != TC_DYNAMIC;
  return is_constant ? (TcMixed){.constant = constant} : (TcMixed){.value = value};
}

static void plan_mask(Plan *plan, const TcBuilder *builder) {
  if (!plan->access.mask) return;
  TcMaskParts parts = tc_split_mask(plan->lanes, builder, plan->access.mask);
  plan->access.mask = parts.rest;
  plan->condition = parts.condition;
  for (int i = 0; i < plan->type->rank; i++) {
    TcValue *extent = parts.extents[i] ? parts.extents[i] : tc_build_index(builder, plan->type->shape[i]);
    // Where the condition is false the other parts may be unspecified, so it overrides each extent.
    if (parts.condition && (parts.extents[i] || i == 0)) {
      extent = tc_build_folded(builder, TC_OP_ARITH_SELECT, NULL,
                               TC_VALUES(parts.condition, extent, tc_build_index(builder, 0)));
    }
    plan->access.valid[i] = mixed(extent);
    plan->access.has_valid |= plan->access.valid[i].value || plan->access.valid[i].constant < plan->type->shape[i];
  }
}

// Two active neighbours lie in one buffer, so no wrap can have come between them. But a mask may switch off all lanes
// before one that a large step has wrapped back into the buffer.
static bool could_hide_a_wrap(const Plan *plan, int dimension) {
  TcStride stride = plan->strides[dimension];
  int64_t step = 0;
  if (!stride.may_wrap || !plan->access.mask || tc_lanes_repeat(plan->lanes, plan->access.mask, dimension))
    return false;
  return !tc_value_is_int_constant(stride.step, &step) || step > MAX_SMALL_STEP || step < -MAX_SMALL_STEP;
}

static void explain(const TcPassRun *run, const Plan *plan, int dimension, const char *reason) {
  tc_pass_remark(run, plan->op, "dimension %d of this %s is indexed: %s", dimension,
                 plan->op->results.count ? "load" : "store", reason);
}

static void plan_dimension(const TcPassRun *run, Plan *plan, const TcBuilder *builder, int dimension) {
  TcStride stride = plan->strides[dimension] = tc_lane_stride(plan->lanes, plan->access.base, dimension);
  if (!stride.step) {
    const char *source = stride.blocker ? tc_op_name(stride.blocker) : "an argument of a function or a block";
    explain(run, plan, dimension, tc_arena_format(run->scratch, "its addresses come from %s", source));
  } else if (could_hide_a_wrap(plan, dimension)) {
    explain(run, plan, dimension, "its offsets may wrap around in lanes that the mask switches off");
  } else if (stride.guard) {
    explain(run, plan, dimension,
            "only if a division or a remainder wraps within the tile, which is tested at run time");
    plan->guarded |= 1U << dimension;
    plan->guard = tc_build_conjunction(builder, plan->guard, stride.guard);
  } else {
    plan->regular |= 1U << dimension;
  }
}

// One base and a tile of offsets are cheaper than a tile of pointers.
static void peel_offsets(TcLanes *lanes, TcTileAccess *access) {
  const TcOp *op = access->base->op;
  if (!tc_type_is_shaped(access->base->type) || !tc_op_is(op, TC_OP_TILE_ADDPTR)) return;
  TcValue *base = tc_lanes_uniform(lanes, op->operands.items[0]);
  if (!base) return;
  access->base = base;
  access->offset = op->operands.items[1];
}

static TcTileAccess strided_along(const Plan *plan, TcDimensions dimensions) {
  TcTileAccess access = plan->access;
  access.base = tc_lanes_anchor(plan->lanes, access.base, dimensions);
  peel_offsets(plan->lanes, &access);
  for (int i = 0; i < plan->type->rank; i++) {
    if (dimensions >> i & 1) access.strides[i] = mixed(plan->strides[i].step);
  }
  return access;
}

// Gives the results of the access.
static TcValueList build_access(const Plan *plan, const TcBuilder *builder, TcTileAccess access) {
  if (plan->op->results.count > 0) return tc_build_tile_read(builder, &access, plan->type)->op->results;
  return tc_build_tile_write(builder, &access, tc_op_operand(plan->op, "value"))->results;
}

static TcValueList build_guarded_access(const Plan *plan, const TcBuilder *builder) {
  TcTileAccess accesses[] = {strided_along(plan, plan->regular | plan->guarded), strided_along(plan, plan->regular)};
  TcValue *guard = plan->guard;
  if (plan->condition) {
    // The guard may be unspecified where the condition is false, and a branch would observe it.
    guard = tc_build_value(builder, TC_OP_ARITH_SELECT, NULL, TC_VALUES(plan->condition, guard, plan->condition));
  }
  TcOpDraft draft = {.operands = {TC_VALUES(guard)}, .results = tc_op_draft(plan->op).results};
  TcOp *choice = tc_build(builder, TC_OP_SCF_IF, &draft);
  for (int i = 0; i < TC_COUNT(accesses); i++) {
    TcBuilder inner =
        tc_builder_in(builder, tc_region_add_block(builder->context, choice->regions.items[i], (TcTypeList){0}));
    tc_build(&inner, TC_OP_SCF_YIELD, &(TcOpDraft){.operands = {build_access(plan, &inner, accesses[i])}});
  }
  return choice->results;
}

// As triton-to-tile makes them: a pointer for each lane, and at most a mask.
static bool is_plain_access(const TcOp *op) {
  if (!tc_op_is(op, TC_OP_TILE_GATHER) && !tc_op_is(op, TC_OP_TILE_SCATTER)) return false;
  TcTileAccess access = tc_tile_access_of(op);
  const TcType *type = tc_tile_access_type(op);
  for (int i = 0; i < type->rank; i++) {
    if (access.strides[i].value || access.strides[i].constant) return false;
  }
  return type->rank > 0 && !access.offset && !access.has_valid && access.base->type->kind == type->kind &&
         tc_shapes_agree(access.base->type, type);
}

// The old op is left for later, since the analysis may hold on to its result.
static TcValueList structure_access(const TcPassRun *run, TcLanes *lanes, TcOp *op) {
  Plan plan = {.lanes = lanes, .op = op, .type = tc_tile_access_type(op), .access = tc_tile_access_of(op)};
  TcBuilder builder = tc_builder_before(op);
  plan_mask(&plan, &builder);
  for (int i = 0; i < plan.type->rank; i++) plan_dimension(run, &plan, &builder, i);
  if (plan.guard) return build_guarded_access(&plan, &builder);
  return build_access(&plan, &builder, strided_along(&plan, plan.regular));
}

static bool structure_accesses(TcPassRun *run, TcOp *root) {
  if (tc_pass_flag(run, "force-fallback")) return true;
  TcOpList ops = tc_op_collect(run->scratch, root);
  TcValueList *replacements = TC_NEW_ARRAY(run->scratch, TcValueList, ops.count);
  TcLanes lanes = tc_lanes_create(run->context, run->scratch);
  for (int i = 0; i < ops.count; i++) {
    if (is_plain_access(ops.items[i])) replacements[i] = structure_access(run, &lanes, ops.items[i]);
  }
  for (int i = 0; i < ops.count; i++) {
    if (is_plain_access(ops.items[i])) tc_op_replace(ops.items[i], replacements[i]);
  }
  tc_lanes_free(&lanes);
  if (run->context->op_count > lanes.first_built) tc_erase_dead_code(root);
  return true;
}

const TcPass tc_pass_structure_accesses = {
    .name = "structure-accesses",
    .summary = "Turns gathers and scatters into strided loads and stores, and masks into valid extents.",
    .needs = "no-tt",
    .creates = "tile arith scf",
    .options = "force-fallback=false",
    .run = structure_accesses,
};
