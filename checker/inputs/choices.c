#include "checker/inputs/choices.h"

#include "checker/inputs/novelty.h"
#include "interpreter/effects.h"
#include "ir/dialects/triton/triton.h"

static bool is_atomic(const TcOp *op) {
  return tc_op_has_trait(op, TC_ATOMIC);
}

bool tc_is_parallel_loop(const TcOp *op) {
  return tc_op_is(op, TC_OP_SCF_PARALLEL) || tc_op_is(op, TC_OP_SCF_FORALL) || tc_op_is(op, TC_OP_AFFINE_PARALLEL);
}

// More than one op, such as an argmax: it may pick among equals.
static bool has_compound_combiner(const TcOp *op) {
  const TcOp *parent = tc_op_parent(op);
  bool is_combiner =
      tc_op_is(parent, TC_OP_TT_REDUCE) || tc_op_is(parent, TC_OP_TILE_REDUCE) || tc_op_is(parent, TC_OP_SCF_REDUCE);
  return is_combiner && op->next && op->previous;
}

static bool reads_shared_outputs(const TcOp *op) {
  if (!tc_op_is(op, TC_OP_SCF_FORALL)) return false;
  TcValueList arguments = tc_op_body(op, 0)->arguments;
  for (int i = arguments.count - op->results.count; i < arguments.count; i++) {
    for (const TcUse *use = arguments.items[i]->uses; use; use = use->next) {
      if (!tc_op_is(use->user, TC_OP_TENSOR_PARALLEL_INSERT_SLICE)) return true;
    }
  }
  return false;
}

static bool may_reorder(const TcOp *op) {
  return tc_triton_may_reorder(op) || reads_shared_outputs(op) || has_compound_combiner(op);
}

bool tc_has_free_order(const TcOp *module) {
  return tc_count_ops(module, may_reorder) > 0 || tc_count_ops(module, is_atomic) > 0;
}

static bool depends_on_order(const TcOp *module, const TcLaunch *launch) {
  bool has_programs = tc_shape_element_count(3, launch->grid) > 1 || tc_count_ops(module, tc_is_parallel_loop) > 0;
  return tc_count_ops(module, may_reorder) > 0 || (has_programs && tc_count_ops(module, is_atomic) > 0);
}

static bool has_open_layout(const TcOp *entry) {
  TcTypeList types = tc_function_type(entry)->inputs;
  for (int i = 0; i < types.count; i++) {
    const TcAttr *layout = types.items[i]->kind == TC_TYPE_MEMREF ? types.items[i]->layout : NULL;
    if (!layout || layout->kind != TC_ATTR_STRIDED) continue;
    bool is_open = layout->integer == TC_DYNAMIC;
    for (int axis = 0; axis < layout->ints.count; axis++) is_open |= layout->ints.items[axis] == TC_DYNAMIC;
    if (is_open) return true;
  }
  return false;
}

static bool is_memory(const TcType *type) {
  return (type->kind == TC_TYPE_MEMREF || type->kind == TC_TYPE_POINTER) && !tc_type_is_shaped(type->element);
}

// A pass may turn a descriptor into several arguments, after which their numbers would not hold.
static bool keeps_its_numbers(const TcOp *source) {
  TcTypeList types = tc_function_type(source)->inputs;
  for (int i = 0; i < types.count; i++) {
    if (types.items[i]->kind == TC_TYPE_DIALECT) return false;
  }
  return true;
}

static bool promises_alignment(const TcOp *op) {
  return tc_op_is(op, TC_OP_MEMREF_ASSUME_ALIGNMENT) || tc_op_attr(op, "tt.divisibility") ||
         ((tc_op_effects(op) & (TC_READS | TC_WRITES)) && op->regions.count == 0 && tc_op_attr(op, "alignment"));
}

// One at a time, since the source itself may rely on the alignment of some.
static void add_misalignments(TcArena *arena, TcChoicesList *list, const TcOp *source, const TcOp *entry) {
  enum { MOST_ARGUMENTS = 16 };
  bool has_promises = tc_count_ops(tc_op_parent(entry), promises_alignment) > 0;
  TcTypeList types = tc_function_type(source)->inputs;
  for (int i = 0; i < types.count && i < MOST_ARGUMENTS; i++) {
    bool is_promised =
        tc_function_argument_attr(source, i, "tt.divisibility") || tc_function_argument_attr(source, i, "llvm.align");
    bool matters = has_promises || tc_function_argument_attr(entry, i, "tt.divisibility");
    if (is_memory(types.items[i]) && !is_promised && matters) TC_PUSH(arena, list, (TcChoices){.misaligned = 1 << i});
  }
}

static bool is_distinct(const TcOp *source, int argument) {
  return tc_function_argument_attr(source, argument, "llvm.noalias") != NULL;
}

static void add_aliases(TcArena *arena, TcChoicesList *list, const TcOp *source) {
  enum { MOST_CHOICES = 64 };
  TcTypeList types = tc_function_type(source)->inputs;
  for (int alias = 1; alias < types.count; alias++) {
    for (int carrier = 0; carrier < alias && list->count < MOST_CHOICES; carrier++) {
      const TcType *a = types.items[carrier];
      const TcType *b = types.items[alias];
      if (!is_memory(a) || !is_memory(b) || a->element != b->element || is_distinct(source, alias) ||
          is_distinct(source, carrier))
        continue;
      for (int shift = 0; shift < 2; shift++)
        TC_PUSH(arena, list, (TcChoices){.alias = alias, .carrier = carrier, .alias_shift = shift});
    }
  }
}

TcChoicesList tc_choices_to_try(TcArena *arena, const TcOp *source, const TcOp *entry, const TcLaunch *launch,
                                bool may_alias) {
  const TcOp *module = tc_op_parent(entry);
  TcChoicesList list = {0};
  if (launch->ranks > 0) return list;
  if (depends_on_order(module, launch)) TC_PUSH(arena, &list, (TcChoices){.order = 1});
  if (!source) return list;
  if (has_open_layout(entry)) TC_PUSH(arena, &list, (TcChoices){.skews_layouts = true});
  if (tc_count_ops(module, tc_global_may_have_changed) > 0) TC_PUSH(arena, &list, (TcChoices){.changes_globals = true});
  if (!keeps_its_numbers(source)) return list;
  add_misalignments(arena, &list, source, entry);
  if (may_alias) add_aliases(arena, &list, source);
  return list;
}

void tc_choices_print(TcText *out, const TcChoices *choices) {
  if (choices->order)
    tc_text_add(out, "programs, parallel iterations, reductions and reorderable lanes in another order");
  if (choices->skews_layouts) tc_text_add(out, "offsets and gaps in the layouts of memref arguments");
  if (choices->misaligned)
    tc_text_format(out, "arg%d one element past an aligned address", __builtin_ctz((unsigned)choices->misaligned));
  if (choices->changes_globals) tc_text_add(out, "globals that have been written before");
  if (choices->repeats_memory) tc_text_add(out, "buffers of many GB, whose elements repeat");
  if (choices->alias)
    tc_text_format(out, "arg%d starting at element %d of arg%d", choices->alias, choices->alias_shift,
                   choices->carrier);
}
