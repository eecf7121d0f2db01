// StableHLO's collectives. The sizes that depend on how many processes meet are checked as they do.
#include "ir/dialects/stablehlo/rules.h"

static bool need_table(TcHloShapes *shapes) {
  bool has_pairs = tc_op_attr(shapes->op, "source_target_pairs") != NULL;
  const TcAttr *table = tc_op_attr(shapes->op, has_pairs ? "source_target_pairs" : "replica_groups");
  bool ok = table->kind == TC_ATTR_DENSE && table->dense.bytes && tc_type_is_int(table->type->element) &&
            table->type->rank == 2 && (!has_pairs || table->type->shape[1] == 2);
  return tc_hlo_need(shapes, ok, "needs a table of process numbers");
}

// Each result is like its operand, but for the sizes of the axes that these attributes name.
static bool infer_collective(TcHloShapes *shapes) {
  static const char *const axes[] = {"all_gather_dim", "scatter_dimension", "split_dimension", "concat_dimension"};
  const TcOp *op = shapes->op;
  bool has_root = tc_op_flag(op, "has_dynamic_root");
  bool ok = need_table(shapes) &&
            tc_hlo_need(shapes, op->results.count > 0 && op->operands.count == op->results.count + has_root,
                        "needs a result for each operand");
  for (int i = 0; ok && i < op->results.count; i++) {
    TcDims shape = shapes->operands[i];
    const TcType *result = op->results.items[i]->type;
    for (int j = 0; ok && j < TC_COUNT(axes); j++) {
      if (!tc_op_attr(op, axes[j])) continue;
      int64_t axis = tc_op_int(op, axes[j], 0);
      ok = tc_hlo_need_axis(shapes, axis, shape.count);
      if (ok) shape.at[axis] = TC_DYNAMIC;
    }
    const TcBlock *body = op->regions.count > 0 ? tc_op_body(op, 0) : NULL;
    const TcType *given =
        body && body->arguments.count > 0 ? body->arguments.items[0]->type : op->operands.items[i]->type;
    ok = ok && tc_hlo_merge_shape(shapes, &shapes->results[i], &shape) &&
         tc_hlo_need(shapes, result->element == given->element, "has a result of the wrong element type");
  }
  if (!ok || op->regions.count == 0) return ok;
  const TcBlock *body = tc_op_body(op, 0);
  ok = body && body->arguments.count == 2 && tc_op_is(body->last, TC_OP_STABLEHLO_RETURN) &&
       body->last->operands.count == 1;
  const TcType *scalar = ok ? body->arguments.items[0]->type : NULL;
  ok = ok && scalar->rank == 0 && body->arguments.items[1]->type == scalar &&
       body->last->operands.items[0]->type == scalar;
  return tc_hlo_need(shapes, ok, "needs a region that combines two scalars");
}

static bool infer_id(TcHloShapes *shapes) {
  shapes->results[0] = (TcDims){0};
  return tc_hlo_need(shapes, tc_hlo_kind(tc_op_result(shapes->op)->type) & TC_HLO_INTEGER, "gives an integer");
}

static bool verify_transfer(const TcOp *op, TcError *error) {
  TcValueList values = tc_op_is(op, TC_OP_STABLEHLO_SEND) ? op->operands : op->results;
  if (values.count == 0 || !tc_type_is_named(values.items[values.count - 1]->type, "stablehlo.token"))
    return tc_op_error(op, error, "needs a token after what it transfers");
  TcHloShapes shapes = {.op = op};
  return !tc_op_attr(op, "source_target_pairs") || need_table(&shapes) || tc_op_error(op, error, "%s", shapes.problem);
}

#define TRANSFER                                                                                                       \
  .attributes = "channel_handle is_host_transfer:bool? source_target_pairs?", .verify = verify_transfer,               \
  .traits = TC_SYNCHRONISES, .effects = TC_WRITES
#define COLLECTIVE(more)                                                                                               \
  .operands = "operands:tensor*", .results = "results:tensor*", .attributes = "channel_handle? " more,                 \
  .traits = TC_SYNCHRONISES, .effects = TC_WRITES, TC_HLO_RULE(.infer = infer_collective), .undefined = mismatched
#define GROUPS "replica_groups use_global_device_ids:unit? "
#define COMBINER .regions = 1, .terminator = TC_OP_STABLEHLO_RETURN
#define PROCESS_ID .results = "result:tensor", .syntax = "attr-dict : type($result)", TC_HLO_RULE(.infer = infer_id)

static const char mismatched[] = "A member of the group does not come, or comes to another collective.";

static const TcOpDef ops[] = {
    {"stablehlo.all_gather", COLLECTIVE(GROUPS "all_gather_dim:i64"),
     .summary = "Joins the operands of a group's members."},
    {"stablehlo.all_reduce", COLLECTIVE(GROUPS), COMBINER, .summary = "Combines them, in the group's order."},
    {"stablehlo.reduce_scatter", COLLECTIVE(GROUPS "scatter_dimension:i64"), COMBINER,
     .summary = "Combines them, and gives each member a part."},
    {"stablehlo.all_to_all", COLLECTIVE("replica_groups split_dimension:i64 concat_dimension:i64 split_count:i64"),
     .summary = "Gives each member a part of each member's operand."},
    {"stablehlo.collective_broadcast", COLLECTIVE("replica_groups has_dynamic_root:unit?"),
     .summary = "The operand of the group's root; zeros outside a group."},
    {"stablehlo.collective_reduce", COLLECTIVE(GROUPS "has_dynamic_root:unit?"), COMBINER,
     .summary = "Combines the operands for the group's root. The others get zeros."},
    {"stablehlo.collective_permute", COLLECTIVE("source_target_pairs"),
     .summary = "The operand of this process's source; zeros if it has none."},
    {"stablehlo.send", .operands = "inputs*", .results = "result:!stablehlo.token", TRANSFER,
     .summary = "Sends tensors to this process's target, and does not wait. A transfer to the host is unchecked.",
     .undefined = "There are no pairs."},
    {"stablehlo.recv", .operands = "token:!stablehlo.token", .results = "results*", TRANSFER,
     .summary = "Waits for what this process's source sends on the channel; zeros if it has none.",
     .undefined = "There are no pairs, nothing comes, or what comes has other types."},
    {"stablehlo.replica_id", PROCESS_ID, .summary = "The rank, divided by the number of partitions."},
    {"stablehlo.partition_id", PROCESS_ID, .summary = "The remainder of that division."},
};

const TcDialect tc_dialect_stablehlo_collectives = {"stablehlo", .ops = ops, .op_count = TC_COUNT(ops)};
