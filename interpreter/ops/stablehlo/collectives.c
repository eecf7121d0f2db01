// StableHLO's collectives. The members of a group meet, each copies what the others offer, and they meet again.
// Process (replica, partition) is rank replica * partitions + partition.
#include <inttypes.h>

#include "interpreter/ops/stablehlo/call.h"
#include "interpreter/schedule/concurrency.h"
#include "interpreter/schedule/ranks.h"
#include "ir/dialects/stablehlo/sdy.h"

typedef struct Grid {
  int replicas;
  int partitions;
  int own;
} Grid;

static bool find_grid(const TcHloCall *call, Grid *grid) {
  const TcOp *module = call->op;
  while (!tc_op_has_trait(module, TC_SYMBOL_TABLE)) module = tc_op_parent(module);
  int ranks = tc_process_count(call->exec);
  int64_t partitions = tc_op_int(module, "mhlo.num_partitions", 1);
  int64_t replicas = tc_op_int(module, "mhlo.num_replicas", partitions > 0 ? ranks / partitions : 0);
  *grid = (Grid){(int)replicas, (int)partitions, tc_own_process(call->exec)};
  return (partitions > 0 && partitions <= ranks && replicas > 0 && replicas <= ranks &&
          replicas * partitions == ranks) ||
         tc_unchecked(call->exec, "needs --ranks to be the module's mhlo.num_replicas times its mhlo.num_partitions");
}

static bool process_id(TcHloCall *call) {
  Grid grid;
  if (!find_grid(call, &grid)) return false;
  int id = tc_op_is(call->op, TC_OP_STABLEHLO_REPLICA_ID) ? grid.own / grid.partitions : grid.own % grid.partitions;
  return tc_give(call, tc_number(call->scope, call->out[0].type, id));
}

// What the numbers in the op's table stand for.
typedef enum Numbering { REPLICAS, PARTITIONS, WHOLE_REPLICAS, RANKS } Numbering;

static int64_t channel_of(const TcOp *op) {
  const TcAttr *channel = tc_op_attr(op, "channel_handle");
  int64_t handle = 0;
  return channel && tc_term_is_int(tc_term_with_key(channel->term, "handle"), &handle) ? handle : 0;
}

static Numbering numbering_of(const TcOp *op, const Grid *grid) {
  // These always have a channel, so it does not say that they cross partitions.
  bool transfers = tc_op_is(op, TC_OP_STABLEHLO_SEND) || tc_op_is(op, TC_OP_STABLEHLO_RECV);
  if (channel_of(op) <= 0 || (transfers && grid->partitions == 1)) return REPLICAS;
  if (tc_op_flag(op, "use_global_device_ids")) return RANKS;
  bool joins = tc_op_is(op, TC_OP_STABLEHLO_ALL_GATHER) || tc_op_is(op, TC_OP_STABLEHLO_ALL_REDUCE) ||
               tc_op_is(op, TC_OP_STABLEHLO_REDUCE_SCATTER);
  return joins ? WHOLE_REPLICAS : PARTITIONS;
}

// The ranks of one row of the table, which -1 pads. A table with no numbers has one row of all.
static bool read_group(TcHloCall *call, const Grid *grid, const TcAttr *table, int64_t row, TcIntList *ranks) {
  Numbering numbering = numbering_of(call->op, grid);
  int limit = numbering == PARTITIONS ? grid->partitions : grid->replicas * (numbering == RANKS ? grid->partitions : 1);
  bool has_all = tc_type_element_count(table->type) == 0;
  int64_t width = has_all ? limit : table->type->shape[1];
  for (int round = 0; round < (numbering == WHOLE_REPLICAS ? grid->partitions : 1); round++) {
    for (int64_t i = 0; i < width; i++) {
      int64_t number = has_all ? i : tc_attr_bits(table, row * width + i);
      if (number == -1) continue;
      if (number < 0 || number >= limit)
        return tc_unchecked(call->exec, "names process %" PRId64 ", which needs more --ranks", number);
      int64_t partition = numbering == WHOLE_REPLICAS ? round : grid->own % grid->partitions;
      TC_PUSH(call->arena, ranks,
              numbering == RANKS        ? number
              : numbering == PARTITIONS ? grid->own - partition + number
                                        : number * grid->partitions + partition);
    }
  }
  return true;
}

static int position_in(TcIntList ranks, int64_t rank) {
  for (int i = 0; i < ranks.count; i++) {
    if (ranks.items[i] == rank) return i;
  }
  return -1;
}

// False if the ranks are not evenly spaced.
static bool as_domain(TcIntList ranks, TcDomain *domain) {
  int64_t first = INT64_MAX;
  int64_t last = 0;
  for (int i = 0; i < ranks.count; i++) {
    first = ranks.items[i] < first ? ranks.items[i] : first;
    last = ranks.items[i] > last ? ranks.items[i] : last;
  }
  *domain = (TcDomain){first, ranks.count > 1 ? (last - first) / (ranks.count - 1) : 1, ranks.count};
  for (int i = 0; i < ranks.count; i++) {
    if (domain->step == 0 || position_in(ranks, tc_domain_member(*domain, i)) < 0) return false;
  }
  return true;
}

typedef struct Group {
  TcIntList ranks; // Empty if this process is in none. Of a permutation, its source alone.
  TcDomain meeting;
  int own;
} Group;

// All ranks meet, unless each group is a domain.
static bool find_group(TcHloCall *call, const Grid *grid, Group *group) {
  bool permutes = tc_op_is(call->op, TC_OP_STABLEHLO_COLLECTIVE_PERMUTE);
  const TcAttr *table = tc_op_attr(call->op, permutes ? "source_target_pairs" : "replica_groups");
  int64_t rows = tc_type_element_count(table->type) > 0 ? table->type->shape[0] : !permutes;
  bool are_domains = !permutes;
  *group = (Group){.meeting = {grid->own, 1, 1}};
  for (int64_t row = 0; row < rows; row++) {
    TcIntList ranks = {0};
    TcDomain domain;
    if (!read_group(call, grid, table, row, &ranks)) return false;
    are_domains &= as_domain(ranks, &domain);
    int own = permutes ? (ranks.count == 2 && ranks.items[1] == grid->own ? 0 : -1) : position_in(ranks, grid->own);
    if (own < 0) continue;
    if (group->ranks.count > 0) return tc_undefined(call->exec, TC_FINDING_COLLECTIVE, -1, "names a process twice");
    if (permutes) ranks.count = 1;
    *group = (Group){ranks, domain, own};
  }
  if (!are_domains) group->meeting = (TcDomain){0, 1, tc_process_count(call->exec)};
  return true;
}

static bool do_nothing(TcExec *exec, const void *state) {
  (void)exec;
  (void)state;
  return true;
}

// Members must agree on the op, its attributes and the shapes of its operands.
static const char *purpose_of(const TcHloCall *call) {
  TcText text = {0};
  tc_text_format(&text, "%s ", tc_op_name(call->op));
  tc_attr_dict_print(&text, call->op->attributes);
  for (int i = 0; i < call->op->operands.count; i++) {
    tc_text_add(&text, " ");
    for (int axis = 0; axis < call->in[i].data->rank; axis++)
      tc_text_format(&text, "%" PRId64 "x", call->in[i].data->shape[axis]);
    tc_text_add(&text, call->op->operands.items[i]->type->element->spelling);
  }
  return tc_text_finish(&text, call->arena);
}

// Gives copies of the members' operands, one member after another.
static TcTensor *exchange(TcHloCall *call, const Group *group, const TcTensor *own) {
  int count = call->op->results.count;
  bool is_alone = group->meeting.count == 1;
  const char *purpose = is_alone ? NULL : purpose_of(call);
  if (!is_alone) tc_offer(call->exec, own);
  if (!is_alone && (!tc_interleave(call->exec) || !tc_meet(call->exec, group->meeting, purpose, do_nothing, NULL)))
    return NULL;
  TcTensor *copies = TC_NEW_ARRAY(call->arena, TcTensor, group->ranks.count * count + 1);
  for (int i = 0; i < group->ranks.count * count && !call->scope->has_failed; i++) {
    const TcTensor *offered = is_alone ? own : tc_offer_of(call->exec, (int)group->ranks.items[i / count]);
    copies[i] = tc_hold(call->scope, tc_data_clone(call->exec, offered[i % count].data), offered[i % count].type);
  }
  return !call->scope->has_failed && (is_alone || tc_meet(call->exec, group->meeting, purpose, do_nothing, NULL))
             ? copies
             : NULL;
}

// One of the equal parts along the axis that an attribute names.
static TcTensor part_of(TcHloCall *call, TcTensor whole, const char *axis_name, const Group *group) {
  if (!whole.data) return whole;
  int64_t axis = tc_op_int(call->op, axis_name, 0);
  TcDims shape = tc_dims_of_data(whole.data);
  if (shape.at[axis] % group->ranks.count != 0 ||
      tc_op_int(call->op, "split_count", group->ranks.count) != group->ranks.count) {
    tc_undefined(call->exec, TC_FINDING_SHAPE, -1, "cannot split its operand among %d members", group->ranks.count);
    return tc_hold(call->scope, NULL, whole.type);
  }
  TcWalk walk = tc_row_major(shape.count, shape.at);
  shape.at[axis] /= group->ranks.count;
  walk.offset = group->own * shape.at[axis] * walk.strides[axis];
  return tc_walked(call->scope, whole, &walk, &shape);
}

static TcTensor joined(TcHloCall *call, const Group *group, const TcTensor *copies) {
  bool splits = tc_op_is(call->op, TC_OP_STABLEHLO_ALL_TO_ALL);
  int64_t axis = tc_op_int(call->op, splits ? "concat_dimension" : "all_gather_dim", 0);
  TcData *whole = NULL;
  for (int64_t i = 0; i < group->ranks.count; i++) {
    TcTensor part = copies[i * call->op->results.count];
    if (splits) part = part_of(call, part, "split_dimension", group);
    if (!part.data) return part;
    TcDims shape = tc_dims_of_data(part.data);
    shape.at[axis] *= group->ranks.count;
    if (i == 0) whole = tc_scope_create(call->scope, &shape);
    if (!whole) break;
    TcWalk place = tc_row_major(shape.count, shape.at);
    TcWalk in_order = tc_row_major(shape.count, part.data->shape);
    place.offset = i * part.data->shape[axis] * place.strides[axis];
    tc_copy_box(whole, &place, part.data, &in_order, shape.count, part.data->shape);
  }
  return (TcTensor){whole, copies->type};
}

static TcTensor combined(TcHloCall *call, const Group *group, const TcTensor *copies) {
  const TcCode *code = call->step->regions[0];
  TcDims shape = tc_dims_of_data(copies->data);
  TcTensor total = tc_converted_to(call->scope, *copies, tc_argument_type(code, 0));
  for (int64_t i = 1; i < group->ranks.count; i++) {
    TcTensor terms[] = {total, tc_converted_to(call->scope, copies[i * call->op->results.count], total.type)};
    if (!tc_map_region(call->scope, code, &shape, terms, &total)) return (TcTensor){NULL, total.type};
  }
  return total;
}

// -1 after a finding.
static int64_t root_of(TcHloCall *call, const Group *group, int result) {
  if (!tc_op_flag(call->op, "has_dynamic_root")) return 0;
  TcTensor roots = call->in[call->op->results.count];
  if (!tc_require_defined(call->exec, roots.data, NULL, "root")) return -1;
  int64_t root = result < roots.data->count && !roots.type.format ? tc_index_at(roots, result) : -1;
  return (root >= 0 && root < group->ranks.count) ||
                 tc_undefined(call->exec, TC_FINDING_COLLECTIVE, -1, "has a root outside its group")
             ? root
             : -1;
}

static TcTensor zeros_for(TcHloCall *call, int result, const TcDims *shape) {
  const TcType *element = call->op->results.items[result]->type->element;
  TcTensor zeros =
      tc_repeated(call->scope, tc_number(call->scope, tc_lane_type(tc_hlo_element(element)), 0), &(TcDims){0}, shape);
  return element->quantization ? tc_quantized(call->scope, zeros, element) : zeros;
}

static TcTensor result_of(TcHloCall *call, const Group *group, const TcTensor *copies, int result) {
  TcOpId id = tc_op_id(call->op);
  bool needs_group = id != TC_OP_STABLEHLO_COLLECTIVE_PERMUTE && id != TC_OP_STABLEHLO_COLLECTIVE_BROADCAST &&
                     id != TC_OP_STABLEHLO_COLLECTIVE_REDUCE;
  if (group->ranks.count == 0 && needs_group)
    tc_undefined(call->exec, TC_FINDING_COLLECTIVE, -1, "leaves this process out of its groups");
  int64_t root = group->ranks.count > 0 ? root_of(call, group, result) : needs_group ? -1 : 0;
  if (root < 0) return tc_hold(call->scope, NULL, call->out[result].type);
  if (group->ranks.count == 0 || (id == TC_OP_STABLEHLO_COLLECTIVE_REDUCE && root != group->own)) {
    TcDims shape = tc_dims_of_data(call->in[result].data);
    return zeros_for(call, result, &shape);
  }
  if (id == TC_OP_STABLEHLO_ALL_GATHER || id == TC_OP_STABLEHLO_ALL_TO_ALL) return joined(call, group, copies + result);
  if (call->op->regions.count == 0) return copies[root * call->op->results.count + result];
  TcTensor total = combined(call, group, copies + result);
  return id == TC_OP_STABLEHLO_REDUCE_SCATTER ? part_of(call, total, "scatter_dimension", group) : total;
}

static bool collective(TcHloCall *call) {
  Grid grid;
  Group group;
  const TcTensor *copies =
      find_grid(call, &grid) && find_group(call, &grid, &group) ? exchange(call, &group, call->in) : NULL;
  for (int i = 0; copies && i < call->op->results.count; i++) {
    const TcData *result = (call->out[i] = result_of(call, &group, copies, i)).data;
    if (!result) return false;
    for (int axis = 0; axis < result->rank; axis++) {
      int64_t size = call->shapes.results[i].at[axis];
      if (size != TC_DYNAMIC && size != result->shape[axis])
        return tc_undefined(call->exec, TC_FINDING_SHAPE, -1, "has a result that does not fit a group of %d",
                            group.ranks.count);
    }
  }
  return copies != NULL;
}

// The other process of the pair that has this one in a column; -1 if there is none.
static bool find_peer(TcHloCall *call, TcValueList transferred, int column, int *peer) {
  const TcAttr *pairs = tc_op_attr(call->op, "source_target_pairs");
  if (tc_op_flag(call->op, "is_host_transfer"))
    return tc_unchecked(call->exec, "is a transfer with the host, which is not supported");
  if (!pairs || tc_type_element_count(pairs->type) == 0)
    return tc_undefined(call->exec, TC_FINDING_COLLECTIVE, -1, "has no pairs of source and target");
  for (int i = 0; i < transferred.count - 1; i++) {
    if (transferred.items[i]->type->kind != TC_TYPE_TENSOR || !tc_type_is_static(transferred.items[i]->type))
      return tc_unchecked(call->exec, "transfers what is not a tensor of static shape, which is not supported");
  }
  Grid grid;
  if (!find_grid(call, &grid)) return false;
  if (tc_process_count(call->exec) == 1) return tc_unchecked(call->exec, "needs more --ranks");
  for (int64_t row = 0; row < pairs->type->shape[0]; row++) {
    TcIntList ranks = {0};
    if (!read_group(call, &grid, pairs, row, &ranks)) return false;
    if (ranks.count != 2 || ranks.items[column] != grid.own) continue;
    if (*peer >= 0) return tc_undefined(call->exec, TC_FINDING_COLLECTIVE, -1, "names a process twice");
    *peer = (int)ranks.items[1 - column];
  }
  return true;
}

static bool give_token(TcHloCall *call) {
  call->out[call->op->results.count - 1] = tc_number(call->scope, (TcScalarType){.width = 1}, 0);
  return true;
}

static bool send(TcHloCall *call) {
  TcValueList sent = call->op->operands;
  int target = -1;
  if (!find_peer(call, sent, 0, &target)) return false;
  for (int i = 0; target >= 0 && i < sent.count; i++)
    tc_post_parcel(call->exec, target,
                   (TcParcel){tc_own_process(call->exec), channel_of(call->op), sent.items[i]->type, call->in[i].data});
  return give_token(call);
}

// The token comes too, and so marks the end of a message.
static bool receive(TcHloCall *call) {
  TcValueList received = call->op->results;
  TcParcel parcel = {.sender = -1, .channel = channel_of(call->op)};
  if (!find_peer(call, received, 1, &parcel.sender)) return false;
  for (int i = 0; parcel.sender < 0 && i < received.count - 1; i++)
    call->out[i] = zeros_for(call, i, &call->shapes.results[i]);
  for (int i = 0; parcel.sender >= 0 && i < received.count; i++) {
    if (!tc_collect_parcel(call->exec, &parcel)) return false;
    call->out[i] = tc_hold(call->scope, tc_data_clone(call->exec, parcel.data), call->out[i].type);
    tc_data_release(parcel.data);
    if (parcel.type != received.items[i]->type)
      return tc_undefined(call->exec, TC_FINDING_COLLECTIVE, -1, "expects %s, but rank %d sent %s",
                          received.items[i]->type->spelling, parcel.sender, parcel.type->spelling);
  }
  return give_token(call);
}

// Where a process's block lies in the whole. False after a finding.
static bool find_block(const TcHloCall *call, bool is_result, int position, int process, TcWalk *walk, TcDims *shape) {
  TcShard shard;
  tc_shard_of(call->op, is_result, position, process, &shard);
  *shape = tc_dims_of((is_result ? call->op->results : call->op->operands).items[position]->type);
  *walk = tc_row_major(shape->count, shape->at);
  for (int axis = 0; axis < shape->count; axis++) {
    shape->at[axis] /= shard.counts.at[axis];
    walk->offset += shard.indices.at[axis] * shape->at[axis] * walk->strides[axis];
  }
  return shard.processes == tc_process_count(call->exec) ||
         tc_unchecked(call->exec, "needs --ranks %" PRId64, shard.processes);
}

// Every rank has the whole operands, and gets the whole results. Of ranks with the same block, the first gives it.
static bool manual_computation(TcHloCall *call) {
  int count = call->op->results.count;
  for (const TcOp *around = tc_op_parent(call->op); around; around = tc_op_parent(around)) {
    if (tc_op_is(around, TC_OP_SDY_MANUAL_COMPUTATION))
      return tc_unchecked(call->exec, "lies in another, which is not supported");
  }
  TcWalk walk;
  TcDims shape;
  for (int i = 0; i < call->op->operands.count; i++) {
    if (!find_block(call, false, i, tc_own_process(call->exec), &walk, &shape)) return false;
    tc_set_argument(call->exec, call->step->regions[0], i, tc_walked(call->scope, call->in[i], &walk, &shape).data);
  }
  const TcStep *terminator = call->scope->has_failed ? NULL : tc_run_code(call->exec, call->step->regions[0]);
  if (!terminator) return false;
  TcTensor *blocks = TC_NEW_ARRAY(call->arena, TcTensor, count);
  for (int i = 0; i < count; i++) blocks[i] = (TcTensor){tc_in(call->exec, terminator, i), call->out[i].type};
  Group all = {.meeting = {0, 1, tc_process_count(call->exec)}};
  for (int rank = 0; rank < all.meeting.count; rank++) TC_PUSH(call->arena, &all.ranks, rank);
  const TcTensor *copies = exchange(call, &all, blocks);
  for (int i = 0; copies && i < count; i++) {
    TcData *whole = tc_fresh_result(call, i);
    for (int rank = all.ranks.count - 1; rank >= 0; rank--) {
      if (!whole || !find_block(call, true, i, rank, &walk, &shape)) return false;
      TcWalk in_order = tc_row_major(shape.count, shape.at);
      tc_copy_box(whole, &walk, copies[rank * count + i].data, &in_order, shape.count, shape.at);
    }
  }
  return copies != NULL;
}

static const TcOpMeaning ops[] = {
    {TC_OP_SDY_MANUAL_COMPUTATION, TC_HLO(manual_computation, TC_SEES_STORAGE)},
    {TC_OP_STABLEHLO_SEND, TC_HLO(send, TC_SEES_STORAGE)},
    {TC_OP_STABLEHLO_RECV, TC_HLO(receive, TC_SEES_STORAGE)},
    {TC_OP_SDY_RETURN, .run = NULL},
    {TC_OP_SDY_MESH, .run = NULL},
    {TC_OP_STABLEHLO_ALL_GATHER, TC_HLO(collective, TC_SEES_STORAGE)},
    {TC_OP_STABLEHLO_ALL_REDUCE, TC_HLO(collective, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_REDUCE_SCATTER, TC_HLO(collective, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_ALL_TO_ALL, TC_HLO(collective, TC_SEES_STORAGE)},
    {TC_OP_STABLEHLO_COLLECTIVE_BROADCAST, TC_HLO(collective, TC_SEES_STORAGE)},
    {TC_OP_STABLEHLO_COLLECTIVE_REDUCE, TC_HLO(collective, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_COLLECTIVE_PERMUTE, TC_HLO(collective, TC_SEES_STORAGE)},
    {TC_OP_STABLEHLO_REPLICA_ID, TC_HLO(process_id, TC_SEES_STORAGE)},
    {TC_OP_STABLEHLO_PARTITION_ID, TC_HLO(process_id, TC_SEES_STORAGE)},
};

const TcOpTable tc_ops_stablehlo_collectives = {ops, TC_COUNT(ops)};
