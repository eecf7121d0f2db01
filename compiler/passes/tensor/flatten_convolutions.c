// Turns a large convolution on tensors into a matrix product, by copying its windows into a matrix (im2col). Its tiles
// are then as long as all the pixels and as deep as a whole window, however small the image and the filter are.
//
//   out[f, y, x] += image[c, y + i, x + j] * filter[f, c, i, j]   =>   patches[c, i, j, y, x] = image[c, y + i, x + j]
//                                                                      out[f, yx] += patches[cij, yx] * filter[f, cij]
//
// Only neighbouring loops are merged, so each sum keeps its order.
#include "compiler/build/containers.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/rewrite.h"
#include "compiler/pass.h"
#include "compiler/passes/tensor/generic.h"

enum { OUTPUT = 2, OPERAND_COUNT, LEAST_REUSE = 8, MOST_PATCH_ELEMENTS = 1 << 26 };

typedef struct Convolution {
  TcBuilder builder;
  TcArena *arena;
  TcStructured generic;
  int image; // Its place among the inputs.
  int64_t extents[TC_MAX_LOOPS];
  TcIntList axes[OPERAND_COUNT]; // The loop of each axis; for the image, of each axis of its patches.
  int64_t merged[TC_MAX_LOOPS];  // The loop of the product that each loop becomes part of.
} Convolution;

// -1 if it is absent.
static int position_of(TcIntList loops, int64_t loop) {
  for (int i = 0; i < loops.count; i++) {
    if (loops.items[i] == loop) return i;
  }
  return -1;
}

// False unless each result of the map is a different loop.
static bool read_axes(TcArena *arena, const TcAffineMap *map, TcIntList *axes) {
  *axes = (TcIntList){0};
  for (int i = 0; i < map->results.count; i++) {
    const TcAffineExpr *index = map->results.items[i];
    if (index->kind != TC_AFFINE_DIMENSION || position_of(*axes, index->value) >= 0) return false;
    TC_PUSH(arena, axes, index->value);
  }
  return axes->count > 0;
}

static bool moves_in_image(const Convolution *convolution, int loop) {
  const TcAffineMap *map = &convolution->generic.maps[convolution->image];
  for (int i = 0; i < map->results.count; i++) {
    if (tc_affine_uses_dimension(map->results.items[i], loop)) return true;
  }
  return false;
}

static bool read_operands(Convolution *convolution) {
  const TcStructured *generic = &convolution->generic;
  if (generic->inputs.count != 2 || generic->outputs.count != 1) return false;
  bool is_plain[OPERAND_COUNT];
  for (int i = 0; i < OPERAND_COUNT; i++) {
    const TcType *type = (i == OUTPUT ? generic->outputs.items[0] : generic->inputs.items[i])->type;
    if (!tc_type_is_tensor(type) || type->layout || !tc_type_is_static(type)) return false;
    is_plain[i] = read_axes(convolution->arena, &generic->maps[i], &convolution->axes[i]);
  }
  convolution->image = is_plain[0];
  for (int loop = 0; loop < generic->loop_count; loop++) {
    convolution->extents[loop] = tc_loop_static_size(generic, loop);
    if (generic->is_reduction[loop] != (position_of(convolution->axes[OUTPUT], loop) < 0)) return false;
  }
  return is_plain[OUTPUT] && is_plain[0] != is_plain[1];
}

// The copy must be read many times over.
static bool is_worthwhile(const Convolution *convolution, int64_t least_products) {
  double patch_elements = 1;
  double reuse = 1;
  double depth = 1;
  for (int loop = 0; loop < convolution->generic.loop_count; loop++) {
    double extent = (double)convolution->extents[loop];
    *(moves_in_image(convolution, loop) ? &patch_elements : &reuse) *= extent;
    if (convolution->generic.is_reduction[loop]) depth *= extent;
  }
  return depth > 1 && reuse >= LEAST_REUSE && patch_elements > 0 && patch_elements <= MOST_PATCH_ELEMENTS &&
         patch_elements * reuse >= (double)least_products;
}

static bool merges_with_previous(const Convolution *convolution, int loop) {
  if (loop == 0 || moves_in_image(convolution, loop) != moves_in_image(convolution, loop - 1)) return false;
  for (int i = 0; i < OPERAND_COUNT; i++) {
    if (i == convolution->image) continue;
    int previous = position_of(convolution->axes[i], loop - 1);
    if (position_of(convolution->axes[i], loop) != (previous < 0 ? -1 : previous + 1)) return false;
  }
  return true;
}

// The patches' rows run the way that the output's do, if the image has that loop.
static void plan(Convolution *convolution) {
  int count = convolution->generic.loop_count;
  for (int loop = 1; loop < count; loop++)
    convolution->merged[loop] = convolution->merged[loop - 1] + !merges_with_previous(convolution, loop);
  TcIntList output = convolution->axes[OUTPUT];
  int64_t last = convolution->merged[output.items[output.count - 1]];
  TcIntList *axes = &convolution->axes[convolution->image];
  *axes = (TcIntList){0};
  for (int is_last = 0; is_last <= 1; is_last++) {
    for (int loop = 0; loop < count; loop++) {
      if (moves_in_image(convolution, loop) && (convolution->merged[loop] == last) == is_last)
        TC_PUSH(convolution->arena, axes, loop);
    }
  }
}

static const TcAffineExpr *renumber(TcArena *arena, const TcAffineExpr *index, TcIntList loops) {
  if (index->kind == TC_AFFINE_DIMENSION)
    return tc_affine_leaf(arena, TC_AFFINE_DIMENSION, position_of(loops, index->value));
  if (!index->lhs) return index;
  return tc_affine_binary(arena, index->kind, renumber(arena, index->lhs, loops), renumber(arena, index->rhs, loops));
}

static TcValue *copy_patches(const Convolution *convolution) {
  TcArena *arena = convolution->arena;
  TcValue *image = convolution->generic.inputs.items[convolution->image];
  TcIntList loops = convolution->axes[convolution->image];
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < loops.count; i++) shape[i] = convolution->extents[loops.items[i]];
  const TcType *type =
      tc_type_shaped(convolution->builder.context, TC_TYPE_TENSOR, loops.count, shape, image->type->element);
  TcValue *empty = tc_build_value(&convolution->builder, TC_OP_TENSOR_EMPTY, type, (TcValueList){0});

  const TcAffineMap *windows = &convolution->generic.maps[convolution->image];
  TcAffineMap maps[] = {{.dimension_count = loops.count}, tc_affine_identity(arena, loops.count)};
  for (int i = 0; i < windows->results.count; i++)
    TC_PUSH(arena, &maps[0].results, renumber(arena, windows->results.items[i], loops));
  TcStructured copy = {TC_VALUES(image), TC_VALUES(empty), loops.count, .maps = maps};
  TcBuilder inside;
  TcOp *op = tc_generic_build(&convolution->builder, &copy, &inside);
  tc_generic_yield(&inside, tc_values_slice(inside.block->arguments, 0, 1));
  return tc_op_result(op);
}

// How an operand's axes merge.
typedef struct Grouping {
  const TcAttr *reassociation;
  TcIntList shape;
  TcIntList loops; // Of the product.
} Grouping;

static Grouping group_axes(const Convolution *convolution, TcIntList axes) {
  TcContext *context = convolution->builder.context;
  TcArena *arena = convolution->arena;
  Grouping grouping = {0};
  TcAttrList groups = {0};
  for (int axis = 0; axis < axes.count;) {
    int64_t loop = convolution->merged[axes.items[axis]];
    int64_t size = 1;
    TcAttrList members = {0};
    for (; axis < axes.count && convolution->merged[axes.items[axis]] == loop; axis++) {
      size *= convolution->extents[axes.items[axis]];
      TC_PUSH(arena, &members, tc_attr_int(context, tc_type_integer(context, 64), axis));
    }
    TC_PUSH(arena, &groups, tc_attr_array(context, members));
    TC_PUSH(arena, &grouping.shape, size);
    TC_PUSH(arena, &grouping.loops, loop);
  }
  grouping.reassociation = tc_attr_array(context, groups);
  return grouping;
}

static TcValue *collapse(const TcBuilder *builder, TcValue *tensor, const Grouping *grouping) {
  TcIntList shape = grouping->shape;
  if (shape.count == tensor->type->rank) return tensor;
  TcOpDraft draft = {
      .operands = {TC_VALUES(tensor)},
      .results =
          TC_TYPES(tc_type_shaped(builder->context, TC_TYPE_TENSOR, shape.count, shape.items, tensor->type->element)),
      .attributes = TC_ATTRS({"reassociation", grouping->reassociation}),
  };
  return tc_op_result(tc_build(builder, TC_OP_TENSOR_COLLAPSE_SHAPE, &draft));
}

static TcValue *expand(const TcBuilder *builder, TcValue *tensor, const Grouping *grouping, const TcType *type) {
  if (tensor->type == type) return tensor;
  const TcAttr *shape = tc_attr_int_array(builder->context, 64, (TcIntList){(int64_t *)type->shape, type->rank, 0});
  TcOpDraft draft = {
      .operands = {TC_VALUES(tensor)},
      .results = TC_TYPES(type),
      .attributes = TC_ATTRS({"reassociation", grouping->reassociation}, {"static_output_shape", shape}),
  };
  return tc_op_result(tc_build(builder, TC_OP_TENSOR_EXPAND_SHAPE, &draft));
}

static void flatten(Convolution *convolution, TcOp *op) {
  const TcBuilder *builder = &convolution->builder;
  const TcStructured *generic = &convolution->generic;
  plan(convolution);
  TcValue *operands[OPERAND_COUNT];
  TcAffineMap maps[OPERAND_COUNT];
  Grouping groupings[OPERAND_COUNT];
  TcStructured product = {{operands, 2, 0}, {operands + OUTPUT, 1, 0}, .maps = maps};
  product.loop_count = (int)convolution->merged[generic->loop_count - 1] + 1;
  for (int loop = 0; loop < generic->loop_count; loop++)
    product.is_reduction[convolution->merged[loop]] = generic->is_reduction[loop];
  for (int i = 0; i < OPERAND_COUNT; i++) {
    groupings[i] = group_axes(convolution, convolution->axes[i]);
    TcValue *whole = i == convolution->image ? copy_patches(convolution) : op->operands.items[i];
    operands[i] = collapse(builder, whole, &groupings[i]);
    maps[i] = tc_affine_projection(convolution->arena, product.loop_count, groupings[i].loops);
  }
  TcBuilder inside;
  TcValue *result = tc_op_result(tc_generic_build(builder, &product, &inside));
  tc_generic_yield(&inside, tc_nest_copy_block(&inside, generic->body, inside.block->arguments));
  tc_op_replace(op, TC_VALUES(expand(builder, result, &groupings[OUTPUT], tc_op_result(op)->type)));
}

static bool flatten_convolutions(TcPassRun *run, TcOp *root) {
  TcArena *arena = &run->context->arena;
  TcOpList ops = tc_op_collect(run->scratch, root);
  // Backwards, so that the ops inside a body are done before it is copied.
  for (int i = ops.count - 1; i > 0; i--) {
    TcOp *op = ops.items[i];
    if (!tc_op_is(op, TC_OP_LINALG_GENERIC) || tc_generic_index_ops(run->scratch, op).count > 0) continue;
    Convolution convolution = {tc_builder_before(op), arena, .generic = tc_structured(arena, op)};
    if (read_operands(&convolution) && is_worthwhile(&convolution, tc_pass_int_option(run, "least-products")))
      flatten(&convolution, op);
  }
  return true;
}

const TcPass tc_pass_flatten_convolutions = {
    .name = "flatten-convolutions",
    .summary = "Turns each convolution of at least `least-products` products into a copy of its windows and a matmul.",
    .needs = "only-generics",
    .creates = "tensor",
    .options = "least-products=1048576",
    .run = flatten_convolutions,
};
