#include "ir/dialects/linalg/structured.h"

#include <ctype.h>
#include <inttypes.h>

#include "ir/dialects/linalg/named_op.h"
#include "ir/verify.h"

typedef TC_LIST(TcAffineMap) MapList;

static const TcNamedOp *named_op(const TcOp *op) {
  return op->info->def->details;
}

static int rank_of(const TcValue *value) {
  return tc_type_is_shaped(value->type) ? value->type->rank : 0;
}

static const TcValue *operand_of(const TcStructured *structured, int operand) {
  int inputs = structured->inputs.count;
  return operand < inputs ? structured->inputs.items[operand] : structured->outputs.items[operand - inputs];
}

static bool is_listed(TcIntList list, int64_t value) {
  for (int i = 0; i < list.count; i++) {
    if (list.items[i] == value) return true;
  }
  return false;
}

// A stride or a dilation.
static int64_t window_step(const TcOp *op, const char *name, int window) {
  const TcAttr *steps = tc_op_attr(op, name);
  if (!steps) return 1;
  return steps->kind == TC_ATTR_DENSE ? tc_attr_bits(steps, window) : steps->ints.items[window];
}

static const TcAffineExpr *scaled_loop(TcArena *arena, const char *loops, char letter, int64_t factor) {
  const TcAffineExpr *loop = tc_affine_leaf(arena, TC_AFFINE_DIMENSION, strchr(loops, letter) - loops);
  if (factor == 1) return loop;
  return tc_affine_binary(arena, TC_AFFINE_MUL, loop, tc_affine_leaf(arena, TC_AFFINE_CONSTANT, factor));
}

static MapList spelled_maps(TcArena *arena, const TcOp *op) {
  const char *loops = named_op(op)->loops;
  const TcAffineMap empty = {.dimension_count = (int)strlen(loops)};
  MapList maps = {0};
  TC_PUSH(arena, &maps, empty);
  int window = 0;
  for (const char *next = named_op(op)->maps; *next; next++) {
    TcAffineMap *map = &maps.items[maps.count - 1];
    if (*next == ' ') {
      TC_PUSH(arena, &maps, empty);
    } else if (*next == '(') {
      const TcAffineExpr *start = scaled_loop(arena, loops, next[1], window_step(op, "strides", window));
      const TcAffineExpr *offset = scaled_loop(arena, loops, next[2], window_step(op, "dilations", window));
      TC_PUSH(arena, &map->results, tc_affine_binary(arena, TC_AFFINE_ADD, start, offset));
      window++;
      next += strlen("hH)");
    } else if (*next != '-') {
      TC_PUSH(arena, &map->results, scaled_loop(arena, loops, *next, 1));
    }
  }
  return maps;
}

static TcAffineMap map_without(TcArena *arena, int loop_count, TcIntList dropped) {
  TcIntList kept = {0};
  for (int loop = 0; loop < loop_count; loop++) {
    if (!is_listed(dropped, loop)) TC_PUSH(arena, &kept, loop);
  }
  return tc_affine_projection(arena, loop_count, kept);
}

static TcAffineMap inverse_permutation(TcArena *arena, TcIntList permutation) {
  int64_t inverse[TC_MAX_RANK];
  for (int i = 0; i < permutation.count; i++) inverse[permutation.items[i]] = i;
  return tc_affine_projection(arena, permutation.count, (TcIntList){inverse, permutation.count, 0});
}

static TcAffineMap implied_map(TcArena *arena, const TcOp *op, int operand) {
  TcMapSource source = named_op(op)->source;
  bool is_input = operand < tc_op_group(op, "inputs").count;
  int loop_count = rank_of(op->operands.items[source == TC_MAPS_REDUCE ? 0 : op->operands.count - 1]);
  if (source == (is_input ? TC_MAPS_BROADCAST : TC_MAPS_REDUCE))
    return map_without(arena, loop_count, tc_op_ints(op, "dimensions"));
  if (source == TC_MAPS_TRANSPOSE && is_input) return inverse_permutation(arena, tc_op_ints(op, "permutation"));
  if (rank_of(op->operands.items[operand]) == 0) return (TcAffineMap){.dimension_count = loop_count};
  return tc_affine_identity(arena, loop_count);
}

static MapList maps_of(TcArena *arena, const TcOp *op) {
  MapList maps = {0};
  const TcAttr *given = tc_op_attr(op, "indexing_maps");
  if (given && given->elements.count > 0) {
    for (int i = 0; i < given->elements.count; i++) TC_PUSH(arena, &maps, given->elements.items[i]->map);
  } else if (named_op(op)->source == TC_MAPS_SPELLED) {
    maps = spelled_maps(arena, op);
  } else {
    for (int i = 0; i < op->operands.count; i++) TC_PUSH(arena, &maps, implied_map(arena, op, i));
  }
  return maps;
}

static bool is_reduction(const TcOp *op, const TcAffineMap *output_map, int loop) {
  const TcNamedOp *named = named_op(op);
  if (named->source == TC_MAPS_SPELLED) return isupper((unsigned char)named->loops[loop]);
  if (named->source == TC_MAPS_GENERIC)
    return tc_attr_has_word(tc_op_attr(op, "iterator_types")->elements.items[loop], "reduction");
  for (int i = 0; i < output_map->results.count; i++) {
    if (tc_affine_uses_dimension(output_map->results.items[i], loop)) return false;
  }
  return true;
}

bool tc_is_structured(const TcOp *op) {
  return op && op->info->def->verify == tc_verify_structured;
}

TcStructured tc_structured(TcArena *arena, const TcOp *op) {
  MapList maps = maps_of(arena, op);
  TcStructured structured = {
      .inputs = tc_op_operands(op, "inputs"),
      .outputs = tc_op_operands(op, "outputs"),
      .loop_count = maps.items[0].dimension_count,
      .maps = maps.items,
      .body = tc_op_body(op, 0),
  };
  for (int loop = 0; loop < structured.loop_count; loop++)
    structured.is_reduction[loop] = is_reduction(op, &maps.items[maps.count - 1], loop);
  return structured;
}

// The first axis that the loop alone indexes; operand -1 if there is none.
static TcOperandAxis find_axis(const TcStructured *structured, int loop, bool must_be_static) {
  for (int operand = 0; operand < structured->inputs.count + structured->outputs.count; operand++) {
    const TcAffineMap *map = &structured->maps[operand];
    for (int axis = 0; axis < map->results.count; axis++) {
      const TcAffineExpr *index = map->results.items[axis];
      if (index->kind != TC_AFFINE_DIMENSION || index->value != loop) continue;
      if (!must_be_static || operand_of(structured, operand)->type->shape[axis] != TC_DYNAMIC)
        return (TcOperandAxis){operand, axis};
    }
  }
  return (TcOperandAxis){-1, 0};
}

TcOperandAxis tc_loop_source(const TcStructured *structured, int loop) {
  return find_axis(structured, loop, false);
}

int64_t tc_loop_static_size(const TcStructured *structured, int loop) {
  TcOperandAxis found = find_axis(structured, loop, true);
  return found.operand < 0 ? TC_DYNAMIC : operand_of(structured, found.operand)->type->shape[found.axis];
}

const TcAttr *tc_iterator_type(TcContext *context, bool is_reduction) {
  const char *text = is_reduction ? "#linalg.iterator_type<reduction>" : "#linalg.iterator_type<parallel>";
  return tc_attr_text(context, TC_ATTR_OPAQUE, text);
}

TcAttrDict tc_generic_attributes(TcContext *context, const TcAffineMap *maps, int map_count, const bool *is_reduction) {
  TcArena *arena = &context->arena;
  TcAttrList map_attrs = {0};
  for (int i = 0; i < map_count; i++) TC_PUSH(arena, &map_attrs, tc_attr_map(context, maps[i]));
  TcAttrList iterators = {0};
  for (int loop = 0; loop < maps[0].dimension_count; loop++)
    TC_PUSH(arena, &iterators, tc_iterator_type(context, is_reduction[loop]));
  TcAttrDict attributes = {0};
  tc_attr_dict_set(arena, &attributes, "indexing_maps", tc_attr_array(context, map_attrs));
  tc_attr_dict_set(arena, &attributes, "iterator_types", tc_attr_array(context, iterators));
  return attributes;
}

static bool verify_window_steps(const TcOp *op, const char *name, TcError *error) {
  const TcAttr *steps = tc_op_attr(op, name);
  int windows = 0;
  for (const char *next = named_op(op)->maps; *next; next++) windows += *next == '(';
  if (!steps || windows == 0) return true;
  bool is_dense = steps->kind == TC_ATTR_DENSE && steps->dense.bytes && tc_type_is_int(steps->type->element);
  int64_t count = is_dense ? tc_type_element_count(steps->type) : steps->ints.count;
  return count == windows || tc_op_error(op, error, "needs %d integers in '%s'", windows, name);
}

static bool verify_given_maps(const TcOp *op, TcError *error) {
  const TcAttr *maps = tc_op_attr(op, "indexing_maps");
  TcMapSource source = named_op(op)->source;
  bool is_needed = source == TC_MAPS_GENERIC || source == TC_MAPS_CONTRACT;
  if (!maps && !is_needed) return true;
  bool ok = maps && maps->kind == TC_ATTR_ARRAY && (maps->elements.count > 0 || !is_needed);
  for (int i = 0; ok && i < maps->elements.count; i++) ok = maps->elements.items[i]->kind == TC_ATTR_AFFINE_MAP;
  return ok || tc_op_error(op, error, "needs 'indexing_maps' to list affine maps");
}

// All that maps_of reads.
static bool verify_attributes(const TcOp *op, TcError *error) {
  if (tc_op_group(op, "outputs").count == 0 && !tc_op_is(op, TC_OP_LINALG_GENERIC))
    return tc_op_error(op, error, "needs an output");
  if (!verify_given_maps(op, error)) return false;
  switch (named_op(op)->source) {
  case TC_MAPS_SPELLED: return verify_window_steps(op, "strides", error) && verify_window_steps(op, "dilations", error);
  case TC_MAPS_TRANSPOSE: return tc_verify_permutation(op, "permutation", rank_of(op->operands.items[1]), error);
  default: return true;
  }
}

static bool verify_maps(const TcOp *op, MapList maps, TcError *error) {
  if (maps.count != op->operands.count)
    return tc_op_error(op, error, "has %d operands for %d indexing maps", op->operands.count, maps.count);
  const TcNamedOp *named = named_op(op);
  int loop_count = named->source == TC_MAPS_GENERIC   ? tc_op_attr(op, "iterator_types")->elements.count
                   : named->source == TC_MAPS_SPELLED ? (int)strlen(named->loops)
                                                      : maps.items[0].dimension_count;
  if (loop_count > TC_MAX_LOOPS) return tc_op_unsupported(op, error, "has more than %d loops", TC_MAX_LOOPS);
  for (int i = 0; i < maps.count; i++) {
    const TcAffineMap *map = &maps.items[i];
    if (map->dimension_count != loop_count || map->symbol_count > 0)
      return tc_op_error(op, error, "needs indexing map %d to have %d dimensions and no symbols", i, loop_count);
    if (map->results.count != rank_of(op->operands.items[i]))
      return tc_op_error(op, error, "needs operand %d to have rank %d", i, map->results.count);
  }
  return true;
}

static bool verify_loop_sizes(const TcOp *op, const TcStructured *structured, TcError *error) {
  int64_t sizes[TC_MAX_LOOPS];
  for (int loop = 0; loop < structured->loop_count; loop++) {
    if (tc_loop_source(structured, loop).operand < 0)
      return tc_op_error(op, error, "has no operand that gives the size of loop %d", loop);
    sizes[loop] = tc_loop_static_size(structured, loop);
  }
  for (int operand = 0; operand < op->operands.count; operand++) {
    for (int axis = 0; axis < structured->maps[operand].results.count; axis++) {
      const TcAffineExpr *index = structured->maps[operand].results.items[axis];
      int64_t size = op->operands.items[operand]->type->shape[axis];
      if (index->kind != TC_AFFINE_DIMENSION || size == TC_DYNAMIC || size == sizes[index->value]) continue;
      return tc_op_error(op, error, "needs axis %d of operand %d to have size %" PRId64 ", not %" PRId64, axis, operand,
                         sizes[index->value], size);
    }
  }
  return true;
}

static bool verify_body_and_results(TcArena *arena, const TcOp *op, TcError *error) {
  TcTypeList arguments = {0};
  TcTypeList yielded = {0};
  TcTypeList results = {0};
  for (int i = 0; i < op->operands.count; i++) {
    const TcType *type = op->operands.items[i]->type;
    const TcType *element = tc_element_type(type);
    TC_PUSH(arena, &arguments, element);
    if (i < tc_op_group(op, "inputs").count) continue;
    TC_PUSH(arena, &yielded, element);
    if (type->kind == TC_TYPE_TENSOR) TC_PUSH(arena, &results, type);
  }
  if (results.count > 0 && results.count < yielded.count)
    return tc_op_error(op, error, "cannot have both tensors and memrefs as outputs");
  return tc_verify_types(op, "results", op->results, results, error) && tc_verify_arguments(op, 0, arguments, error) &&
         tc_verify_yield(op, 0, yielded, error);
}

static bool verify_loop_indices(const TcStructured *structured, TcError *error) {
  TC_EACH_OP (inner, structured->body) {
    if (tc_op_is(inner, TC_OP_LINALG_INDEX) && tc_op_int(inner, "dim", 0) >= structured->loop_count)
      return tc_op_error(inner, error, "names a loop that does not exist");
  }
  return true;
}

static bool verify_in(TcArena *arena, const TcOp *op, TcError *error) {
  for (int i = 0; i < op->operands.count; i++) {
    if (op->operands.items[i]->type->kind == TC_TYPE_VECTOR) return tc_op_unsupported(op, error, "takes a vector");
  }
  if (!verify_attributes(op, error) || !verify_maps(op, maps_of(arena, op), error)) return false;
  TcStructured structured = tc_structured(arena, op);
  return verify_loop_sizes(op, &structured, error) && verify_body_and_results(arena, op, error) &&
         verify_loop_indices(&structured, error);
}

bool tc_verify_structured(const TcOp *op, TcError *error) {
  TcArena arena = {0};
  bool ok = verify_in(&arena, op, error);
  tc_arena_free(&arena);
  return ok;
}
