#include "interpreter/ops/llvm/host_tensor_map.h"

#include "ir/dialects/triton/triton.h"

static TcMapElement element_of(const TcType *type) {
  if (type->format == &tc_f16) return TC_MAP_F16;
  if (type->format == &tc_bf16) return TC_MAP_BF16;
  if (type->format == &tc_f32) return TC_MAP_F32;
  if (type->format == &tc_f64) return TC_MAP_F64;
  if (type->width == 32) return type->signedness == 'u' ? TC_MAP_U32 : TC_MAP_S32;
  if (type->width == 64) return type->signedness == 'u' ? TC_MAP_U64 : TC_MAP_S64;
  return type->width == 16 ? TC_MAP_U16 : TC_MAP_U8;
}

// Releases keep the layout on the block's type, or on the descriptor's.
static const TcTerm *layout_of(const TcType *descriptor) {
  const TcAttr *inner = descriptor->element->layout;
  const TcTerm *layout = inner ? inner->term : tc_term_at(descriptor->term, 0);
  return tc_term_is(layout, "#ttg.nvmma_shared") ? layout : NULL;
}

bool tc_make_host_tensor_map(TcExec *exec, const TcStep *step, int operand, TcTensorMap *map) {
  enum { LARGEST_BOX = 256, LEAST_SWIZZLE = 32 };
  const TcOp *op = step->op;
  const TcType *block = tc_triton_block_type(op->operands.items[operand]->type);
  const TcTerm *layout = layout_of(op->operands.items[operand]->type);
  int64_t swizzle = 0;
  int rank = block ? block->rank : 0;
  if (rank < 1 || rank > TC_TENSOR_MAP_RANK || operand + 2 * rank >= op->operands.count ||
      !tc_term_is_int(tc_term_with_key(layout, "swizzlingByteWidth"), &swizzle) ||
      tc_term_is(tc_term_with_key(layout, "fp4Padded"), "true") ||
      tc_term_is(tc_term_with_key(layout, "transposed"), "true"))
    return tc_unchecked(exec, "takes a descriptor whose layout in shared memory is not known, or not supported");
  int size = tc_type_byte_size(block->element);
  *map = (TcTensorMap){.address = tc_in(exec, step, operand)->lanes[0].bits,
                       .last_axis = (uint32_t)rank - 1,
                       .element = element_of(block->element)};
  map->pads_with_nan = tc_function_argument_attr(tc_op_parent(op), operand, TC_TT_NAN_PADDING_ATTRIBUTE) != NULL;
  for (int64_t width = LEAST_SWIZZLE; width <= swizzle; width *= 2) map->swizzle++;
  for (int axis = 0; axis < rank; axis++) {
    int outer = rank - 1 - axis;
    map->sizes[axis] = (uint32_t)tc_in(exec, step, operand + 1 + outer)->lanes[0].bits;
    map->box[axis] = (uint32_t)(block->shape[outer] < LARGEST_BOX ? block->shape[outer] : LARGEST_BOX);
    map->steps[axis] = 1;
    if (axis > 0)
      map->strides[axis - 1] = tc_in(exec, step, operand + 1 + rank + outer)->lanes[0].bits * (uint64_t)size;
  }
  if (swizzle > 0) map->box[0] = (uint32_t)(swizzle / size);
  return true;
}
