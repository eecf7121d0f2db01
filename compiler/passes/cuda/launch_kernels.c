// Decides what runs on blocks of threads. A kernel of a grid gets a block for each program. In other code, the
// iterations of an outermost parallel loop become blocks, or threads if they have no tiles; any other stretch of tile
// code becomes one block. What is left is host code, for one thread. Other parallel loops become serial.
//
//   scf.parallel (%i) = (%c0) to (%n) ... { BODY }    =>    tile.launch @main_block_0 grid [%n, 1, 1] (...)
//
// Each kernel gets its own copies of the functions that it calls.
#include "compiler/build/fold.h"
#include "compiler/build/index_math.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/outlining.h"
#include "compiler/build/parallel_loops.h"
#include "compiler/build/symbols.h"
#include "compiler/passes/cuda/host_code.h"
#include "compiler/property.h"
#include "ir/dialects/tile/threads.h"

enum { USUAL_BLOCK_SIZE = 128, LANES_PER_THREAD = 8, LARGE_TILE = 128 * 128 };

typedef struct Kernel {
  TcOp *loop;
  int block_size;
} Kernel;

typedef struct Launcher {
  TcPassRun *run;
  TcMap hosts; // By name.
  TC_LIST(Kernel) kernels;
} Launcher;

static int choose_block_size(TcArena *arena, TcOp *root) {
  int64_t largest = tc_largest_tile(tc_reachable_ops(arena, root));
  if (largest == 0) return 1;
  if (largest >= LARGE_TILE) return 2 * USUAL_BLOCK_SIZE;
  int size = TC_WARP_SIZE;
  while (size < USUAL_BLOCK_SIZE && largest / size > LANES_PER_THREAD) size *= 2;
  return size;
}

static void set_size(TcOp *function, const char *attribute, int size) {
  tc_op_set_attr(function, attribute, tc_attr_int(function->context, tc_type_integer(function->context, 64), size));
}

static void copy_callees(TcArena *arena, TcMap *copies, const TcOp *root, int block_size) {
  TcContext *context = root->context;
  TcOpList ops = tc_op_collect(arena, root);
  for (int i = 0; i < ops.count; i++) {
    if (!tc_op_is(ops.items[i], TC_OP_FUNC_CALL)) continue;
    const char *name = tc_op_string(ops.items[i], "callee");
    TcOp *copy = tc_map_get(copies, tc_span(name));
    if (!copy) {
      TcOp *callee = tc_symbol_lookup(root, name);
      copy = tc_op_clone(callee, NULL);
      const char *fresh = tc_symbol_fresh_name(tc_op_parent(callee), name);
      tc_op_set_attr(copy, "sym_name", tc_attr_text(context, TC_ATTR_STRING, fresh));
      tc_op_set_attr(copy, "sym_visibility", tc_attr_text(context, TC_ATTR_STRING, "private"));
      set_size(copy, TC_BLOCK_SIZE, block_size);
      tc_op_move(copy, callee->block, callee);
      tc_map_put(copies, tc_span(name), copy);
      copy_callees(arena, copies, copy, block_size);
    }
    tc_op_set_attr(ops.items[i], "callee", tc_attr_text(context, TC_ATTR_SYMBOL, tc_op_string(copy, "sym_name")));
  }
}

// Gives the size of the block.
static int prepare_kernel(TcArena *arena, TcOp *root) {
  int block_size = choose_block_size(arena, root);
  TcMap copies = {0};
  copy_callees(arena, &copies, root, block_size);
  tc_map_free(&copies);
  return block_size;
}

static bool may_launch(const Launcher *launcher, TcOp *loop) {
  if (loop->results.count > 0 || !tc_op_body(loop, 0)->first->next) return false;
  const TcOp *obstacle = tc_obstacle_to_blocks(launcher->run->scratch, loop, false);
  if (obstacle) tc_pass_remark(launcher->run, loop, "runs in order, because of '%s'", tc_op_name(obstacle));
  return !obstacle;
}

static void visit_host(Launcher *launcher, const TcOp *function);

static void find_kernels(Launcher *launcher, const TcOp *parent) {
  TcArena *arena = launcher->run->scratch;
  for (int i = 0; i < parent->regions.count; i++) {
    TC_EACH_BLOCK (block, parent->regions.items[i]) {
      tc_wrap_tile_code(arena, block);
      TC_EACH_OP (op, block) {
        if (tc_op_is(op, TC_OP_SCF_PARALLEL) && may_launch(launcher, op))
          TC_PUSH(arena, &launcher->kernels, (Kernel){.loop = op});
        else if (tc_op_is(op, TC_OP_FUNC_CALL))
          visit_host(launcher, tc_callee_of(op));
        else if (!tc_op_in_dialect(op, TC_DIALECT_TILE))
          find_kernels(launcher, op);
      }
    }
  }
}

static void visit_host(Launcher *launcher, const TcOp *function) {
  TcSpan name = tc_span(tc_op_string(function, "sym_name"));
  if (tc_map_get(&launcher->hosts, name)) return;
  tc_map_put(&launcher->hosts, name, function);
  find_kernels(launcher, function);
}

static bool runs_on_grid(TcArena *arena, TcOp *function) {
  TcValueList arguments = tc_op_body(function, 0)->arguments;
  for (int i = 0; i < arguments.count; i++) {
    if (arguments.items[i]->type->kind == TC_TYPE_POINTER) return true;
  }
  TcOpList ops = tc_reachable_ops(arena, function);
  for (int i = 0; i < ops.count; i++) {
    if (tc_op_is(ops.items[i], TC_OP_TILE_LAUNCH)) return false;
    if (tc_op_is(ops.items[i], TC_OP_TILE_PROGRAM_ID) || tc_op_is(ops.items[i], TC_OP_TILE_NUM_PROGRAMS)) return true;
  }
  return false;
}

static void make_grid_kernel(const TcPassRun *run, TcOp *function) {
  if (tc_function_threads(function) > 0 || tc_function_type(function)->results.count > 0) return;
  const TcOp *obstacle = tc_obstacle_to_blocks(run->scratch, function, true);
  if (obstacle)
    tc_pass_remark(run, function, "gets one thread for each program, because of '%s'", tc_op_name(obstacle));
  else
    set_size(function, TC_BLOCK_SIZE, prepare_kernel(run->scratch, function));
}

// Makes the body of a loop from 0 take its index from the grid. Gives the number of blocks.
static TcValue *index_by_grid(TcOp *loop, bool has_thread_per_iteration) {
  TcBlock *body = tc_op_body(loop, 0);
  TcOp *first = body->first;
  TcValue *count = tc_op_operand(loop, "upperBound");
  TcBuilder builder = tc_builder_before(first);
  TcOpDraft axis = {.attributes =
                        TC_ATTRS({"axis", tc_attr_int(loop->context, tc_type_integer(loop->context, 32), 0)})};
  TcValue *index =
      tc_build_int_resize(&builder, tc_op_result(tc_build(&builder, TC_OP_TILE_PROGRAM_ID, &axis)), count->type, true);
  if (has_thread_per_iteration) {
    TcValue *start = tc_index_mul(&builder, index, tc_build_index(&builder, USUAL_BLOCK_SIZE));
    index = tc_index_add(&builder, start, tc_build_thread_id(&builder));
    TcBuilder branches[2];
    tc_nest_if(&builder, tc_build_folded_compare(&builder, TC_ULT, index, count), NULL, branches);
    for (TcOp *test = first->previous; test->next != body->last;) tc_op_move(test->next, branches[0].block, NULL);
    for (int i = 0; i < 2; i++) tc_nest_yield(&branches[i], (TcValueList){0});
    builder = tc_builder_before(loop);
    count = tc_build_folded(&builder, TC_OP_ARITH_CEILDIVUI, count->type,
                            TC_VALUES(count, tc_build_index(&builder, USUAL_BLOCK_SIZE)));
  }
  tc_value_replace_uses(body->arguments.items[0], index);
  return count;
}

static void launch(TcArena *arena, Kernel kernel) {
  TcOp *loop = tc_flatten_parallel_loop(kernel.loop);
  tc_reload_captured_tiles(arena, loop);
  bool is_scalar = kernel.block_size == 1;
  TcValue *count = index_by_grid(loop, is_scalar);
  const TcBlock *body = tc_op_body(loop, 0);
  TcOp *function = tc_outline(arena, body->first, body->last->previous, "block");
  set_size(function, is_scalar ? TC_THREADS_ATTRIBUTE : TC_BLOCK_SIZE,
           is_scalar ? USUAL_BLOCK_SIZE : kernel.block_size);

  const TcOp *call = body->first;
  int64_t known = TC_DYNAMIC;
  TcValueList dynamic = {&count, !tc_value_is_int_constant(count, &known), 0};
  TcOpDraft draft = {
      .operands = {dynamic, call->operands},
      .attributes = TC_ATTRS({"callee", tc_op_attr(call, "callee")},
                             {"static_grid", tc_attr_int_array(loop->context, 64, TC_INTS(known, 1, 1))}),
  };
  TcBuilder builder = tc_builder_before(loop);
  tc_build(&builder, TC_OP_TILE_LAUNCH, &draft);
  tc_op_erase(loop);
}

// Those whose callers now call copies.
static void erase_unreached(TcArena *arena, TcOpList functions, TcOpList roots) {
  bool *is_reached = TC_NEW_ARRAY(arena, bool, functions.items[0]->context->op_count);
  for (int i = 0; i < roots.count; i++) {
    TcOpList ops = tc_reachable_ops(arena, roots.items[i]);
    for (int j = 0; j < ops.count; j++) is_reached[ops.items[j]->id] = true;
  }
  for (int i = 0; i < functions.count; i++) {
    if (!is_reached[functions.items[i]->id]) tc_op_erase(functions.items[i]);
  }
}

static bool launch_kernels(TcPassRun *run, TcOp *module) {
  TcArena *arena = run->scratch;
  const TcOp *distributed = tc_property_violation("no-dist", module);
  if (distributed) return tc_op_unsupported(distributed, run->error, "cannot be compiled for CUDA");
  TcOpList functions = tc_functions_in(arena, module);
  TcOpList roots = {0};
  for (int i = 0; i < functions.count; i++) {
    TcOp *function = functions.items[i];
    if (!tc_symbol_is_private(function) || tc_symbol_call_count(arena, function) == 0) TC_PUSH(arena, &roots, function);
  }
  Launcher launcher = {.run = run};
  for (int i = 0; i < roots.count; i++) {
    if (tc_function_threads(roots.items[i]) == 0 && !runs_on_grid(arena, roots.items[i]))
      visit_host(&launcher, roots.items[i]);
    else if (tc_symbol_call_count(arena, roots.items[i]) == 0)
      make_grid_kernel(run, roots.items[i]);
  }
  tc_map_free(&launcher.hosts);
  // All copies are made before any function gains a launch.
  for (int i = 0; i < launcher.kernels.count; i++)
    launcher.kernels.items[i].block_size = prepare_kernel(arena, launcher.kernels.items[i].loop);
  for (int i = 0; i < launcher.kernels.count; i++) launch(arena, launcher.kernels.items[i]);
  if (roots.count > 0) erase_unreached(arena, functions, roots);
  tc_serialize_parallel_loops(arena, module);
  return true;
}

const TcPass tc_pass_launch_kernels = {
    .name = "launch-kernels",
    .summary = "Turns parallel loops and other tile code into launches, and chooses the size of each kernel's blocks.",
    .needs = "no-tt no-linalg no-vector no-affine no-scf.forall",
    .produces = TC_PARALLEL_LOOP_PROPERTIES,
    .invalidates = "laid-out-tiles placed-scratch ordered-accesses",
    .creates = "func arith memref scf tile gpu",
    .needs_module = true,
    .run = launch_kernels,
};
