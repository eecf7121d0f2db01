// The specification's ERROR_IF conditions on shapes and attributes, and the shape of each op's result.
#include <inttypes.h>

#include "ir/dialects/tosa/tosa.h"

typedef struct Inference {
  const TcOp *op;
  const TcTosaOperand *in;
  TcTosaShape *out;
  TcError *error;
} Inference;

#define FAIL(...) tc_op_error(inference->op, inference->error, __VA_ARGS__)

bool tc_tosa_is_list(const TcOp *op, int operand) {
  return tc_type_is_named(op->operands.items[operand]->type, "tosa.shape") ||
         (operand == 1 && (tc_op_is(op, TC_OP_TOSA_PAD) || tc_op_is(op, TC_OP_TOSA_TRANSPOSE)));
}

static bool read_constant_list(TcArena *arena, const TcValue *value, TcIntList *values) {
  enum { LONGEST = 2 * TC_MAX_RANK };
  const TcAttr *attr = tc_constant_value(value->op);
  if (!attr || attr->kind != TC_ATTR_DENSE || !attr->dense.bytes) return false;
  int64_t count = tc_type_element_count(attr->type);
  // MLIR has written the shape of rank 0 with one element.
  if (value->type->term && tc_term_is(tc_term_at(value->type->term, 0), "0")) count = 0;
  for (int64_t i = 0; i < count && i <= LONGEST; i++) TC_PUSH(arena, values, tc_attr_bits(attr, i));
  return true;
}

const TcTosaOperand *tc_tosa_static_operands(TcArena *arena, const TcOp *op) {
  TcTosaOperand *operands = TC_NEW_ARRAY(arena, TcTosaOperand, op->operands.count + 1);
  for (int i = 0; i < op->operands.count; i++) {
    const TcValue *value = op->operands.items[i];
    operands[i] = (TcTosaOperand){value->type->rank, value->type->shape, {0}};
    if (value->type->rank == TC_UNRANKED) return NULL;
    if (tc_tosa_is_list(op, i) && !read_constant_list(arena, value, &operands[i].values)) return NULL;
  }
  return operands;
}

TcIntList tc_tosa_list(const TcOp *op, const TcTosaOperand *operands, const char *name) {
  TcRange group = tc_op_group(op, name);
  return group.count > 0 ? operands[group.start].values : tc_op_ints(op, name);
}

// size * factor + addend, or a size past every limit.
static int64_t scaled(int64_t size, int64_t factor, int64_t addend) {
  const int64_t huge = INT64_C(1) << 60;
  if (size == TC_DYNAMIC || factor == TC_DYNAMIC || addend == TC_DYNAMIC) return TC_DYNAMIC;
  __int128 value = ((__int128)size * factor) + addend;
  return value > huge ? huge : value < -huge ? -huge : (int64_t)value;
}

static int64_t count_of(const TcTosaOperand *operand) {
  int64_t count = 1;
  for (int i = 0; i < operand->rank; i++) count = scaled(count, operand->sizes[i], 0);
  return count;
}

static bool agree(int64_t a, int64_t b) {
  return a == b || a == TC_DYNAMIC || b == TC_DYNAMIC;
}

static bool need_size(const Inference *inference, int operand, int axis, int64_t size) {
  int64_t own = inference->in[operand].sizes[axis];
  return agree(own, size) ||
         FAIL("needs axis %d of operand %d to have size %" PRId64 ", not %" PRId64, axis, operand, size, own);
}

static bool need_rank(const Inference *inference, int operand, int rank) {
  return inference->in[operand].rank == rank || FAIL("needs operand %d to have rank %d", operand, rank);
}

static bool need_list(const Inference *inference, const char *name, TcIntList list, int count, int64_t lowest) {
  if (list.count != count) return FAIL("needs %d integers in '%s'", count, name);
  for (int i = 0; i < count; i++) {
    if (list.items[i] < lowest || list.items[i] > INT32_MAX)
      return FAIL("cannot have %" PRId64 " in '%s'", list.items[i], name);
  }
  return true;
}

static bool read_list(const Inference *inference, const char *name, int count, int64_t lowest, TcIntList *list) {
  *list = tc_tosa_list(inference->op, inference->in, name);
  return need_list(inference, name, *list, count, lowest);
}

static bool need_attribute(const Inference *inference, const char *name, int count, int64_t lowest) {
  return need_list(inference, name, tc_op_ints(inference->op, name), count, lowest);
}

// From `first` on, the operands are zero points and the like.
static bool need_single_elements(const Inference *inference, int first) {
  for (int i = first; i < inference->op->operands.count; i++) {
    if (!agree(count_of(&inference->in[i]), 1)) return FAIL("needs operand %d to have one element", i);
  }
  return true;
}

static void start_from_input(const Inference *inference) {
  inference->out->rank = inference->in[0].rank;
  for (int i = 0; i < inference->in[0].rank; i++) inference->out->sizes[i] = inference->in[0].sizes[i];
}

// All but the last `spared` axes of the first operands, aligned at the right.
static bool broadcast(const Inference *inference, int count, int spared) {
  TcTosaShape *out = inference->out;
  for (int i = 0; i < count; i++) out->rank = inference->in[i].rank > out->rank ? inference->in[i].rank : out->rank;
  for (int axis = 0; axis < out->rank - spared; axis++) {
    int64_t *size = &out->sizes[axis];
    *size = 1;
    for (int i = 0; i < count; i++) {
      int own_axis = axis - out->rank + inference->in[i].rank;
      int64_t own = own_axis < 0 ? 1 : inference->in[i].sizes[own_axis];
      if (own != 1 && *size != 1 && !need_size(inference, i, own_axis, *size)) return false;
      if (own != 1 && (*size == 1 || *size == TC_DYNAMIC)) *size = own;
    }
  }
  return need_single_elements(inference, count);
}

static bool read_axis(const Inference *inference, int *axis) {
  int64_t given = tc_op_int(inference->op, "axis", 0);
  *axis = (int)given;
  return (given >= 0 && given < inference->in[0].rank) || FAIL("names an axis that it does not have");
}

static bool infer_reduction(const Inference *inference, bool drops_axis) {
  TcTosaShape *out = inference->out;
  int axis = 0;
  if (!read_axis(inference, &axis)) return false;
  if (drops_axis && out->sizes[axis] == 0) return FAIL("searches an empty axis");
  out->sizes[axis] = 1;
  out->rank -= drops_axis;
  for (int i = axis; drops_axis && i < out->rank; i++) out->sizes[i] = out->sizes[i + 1];
  return true;
}

TcTosaWindow tc_tosa_window(const TcOp *op, const int64_t *weight_sizes) {
  TcIntList dilation = tc_op_ints(op, "dilation");
  TcIntList pad = tc_op_ints(op, tc_op_is(op, TC_OP_TOSA_TRANSPOSE_CONV2D) ? "out_pad" : "pad");
  const int64_t *kernel =
      weight_sizes ? weight_sizes + !tc_op_is(op, TC_OP_TOSA_DEPTHWISE_CONV2D) : tc_op_ints(op, "kernel").items;
  TcTosaWindow window = {.rank = pad.count / 2};
  for (int64_t i = 0; i < window.rank; i++) {
    window.kernel[i] = kernel[i];
    window.stride[i] = tc_op_ints(op, "stride").items[i];
    window.dilation[i] = dilation.count > 0 ? dilation.items[i] : 1;
    window.before[i] = pad.items[2 * i];
    window.after[i] = pad.items[(2 * i) + 1];
  }
  return window;
}

static bool slide(const Inference *inference, TcTosaWindow window) {
  for (int i = 0; i < window.rank; i++) {
    int64_t *size = &inference->out->sizes[1 + i];
    int64_t padding = window.before[i] + window.after[i];
    if (window.kernel[i] == 0) return FAIL("has an empty kernel");
    if (tc_op_is(inference->op, TC_OP_TOSA_TRANSPOSE_CONV2D)) {
      *size = scaled(scaled(*size, 1, -1), window.stride[i], scaled(window.kernel[i], 1, padding));
      continue;
    }
    int64_t room = scaled(scaled(window.kernel[i], 1, -1), -window.dilation[i], scaled(*size, 1, padding - 1));
    if (room < 0 && room != TC_DYNAMIC) return FAIL("has a window that is larger than its padded input");
    *size = room == TC_DYNAMIC ? room : (room / window.stride[i]) + 1;
  }
  return true;
}

static bool infer_convolution(const Inference *inference) {
  const TcOp *op = inference->op;
  int spatial = tc_op_is(op, TC_OP_TOSA_CONV3D) ? 3 : 2;
  int last = spatial + 1;
  bool has_window =
      tc_op_is(op, TC_OP_TOSA_TRANSPOSE_CONV2D)
          ? need_attribute(inference, "out_pad", 2 * spatial, INT32_MIN)
          : need_attribute(inference, "pad", 2 * spatial, 0) && need_attribute(inference, "dilation", spatial, 1);
  if (!has_window || !need_attribute(inference, "stride", spatial, 1) || !need_rank(inference, 0, last + 1) ||
      !need_rank(inference, 1, last + 1) || !need_rank(inference, 2, 1) || !need_single_elements(inference, 3))
    return false;
  const int64_t *weights = inference->in[1].sizes;
  bool is_depthwise = tc_op_is(op, TC_OP_TOSA_DEPTHWISE_CONV2D);
  int64_t channels = is_depthwise ? scaled(weights[2], weights[3], 0) : weights[0];
  inference->out->sizes[last] = channels;
  return need_size(inference, 0, last, weights[is_depthwise ? 2 : last]) &&
         (inference->in[2].sizes[0] == 1 || need_size(inference, 2, 0, channels)) &&
         slide(inference, tc_tosa_window(op, weights));
}

static bool infer_pool(const Inference *inference) {
  if (!need_rank(inference, 0, 4) || !need_attribute(inference, "kernel", 2, 1) ||
      !need_attribute(inference, "stride", 2, 1) || !need_attribute(inference, "pad", 4, 0) ||
      !need_single_elements(inference, 1))
    return false;
  TcTosaWindow window = tc_tosa_window(inference->op, NULL);
  for (int i = 0; i < window.rank; i++) {
    if (window.before[i] >= window.kernel[i] || window.after[i] >= window.kernel[i] ||
        inference->in[0].sizes[1 + i] == 0)
      return FAIL("has a window that holds only padding");
  }
  return slide(inference, window);
}

static bool infer_matmul(const Inference *inference) {
  const TcTosaOperand *a = &inference->in[0];
  const TcTosaOperand *b = &inference->in[1];
  TcTosaShape *out = inference->out;
  int is_transposed = tc_op_is(inference->op, TC_OP_TOSA_MATMUL_T);
  if (a->rank < 2 || b->rank < 2) return FAIL("needs matrices");
  if (a->rank >= TC_MAX_RANK || b->rank >= TC_MAX_RANK) return FAIL("has more than %d loops", TC_MAX_RANK);
  if (!broadcast(inference, 2, 2)) return false;
  out->sizes[out->rank - 2] = a->sizes[a->rank - 2];
  out->sizes[out->rank - 1] = b->sizes[b->rank - 1 - is_transposed];
  return need_size(inference, 1, b->rank - 2 + is_transposed, a->sizes[a->rank - 1]);
}

static bool infer_concat(const Inference *inference) {
  TcTosaShape *out = inference->out;
  int along = 0;
  if (!read_axis(inference, &along)) return false;
  for (int i = 1; i < inference->op->operands.count; i++) {
    if (!need_rank(inference, i, out->rank)) return false;
    for (int axis = 0; axis < out->rank; axis++) {
      if (axis != along && !need_size(inference, i, axis, out->sizes[axis])) return false;
    }
    out->sizes[along] = scaled(out->sizes[along], 1, inference->in[i].sizes[along]);
  }
  return true;
}

static bool infer_pad(const Inference *inference) {
  TcTosaShape *out = inference->out;
  TcIntList padding = inference->in[1].values;
  if (!need_list(inference, "padding", padding, 2 * out->rank, 0)) return false;
  for (int64_t i = 0; i < out->rank; i++)
    out->sizes[i] = scaled(out->sizes[i], 1, padding.items[2 * i] + padding.items[(2 * i) + 1]);
  return need_single_elements(inference, 2);
}

static bool infer_reshape(const Inference *inference) {
  TcTosaShape *out = inference->out;
  TcIntList shape = tc_tosa_list(inference->op, inference->in, "shape");
  if (shape.count > TC_MAX_RANK) return FAIL("has a rank above the limit of %d", TC_MAX_RANK);
  out->rank = shape.count;
  int inferred = -1;
  int64_t product = 1;
  for (int i = 0; i < shape.count; i++) {
    out->sizes[i] = shape.items[i];
    if (shape.items[i] >= 0) {
      product = scaled(product, shape.items[i], 0);
    } else if (inferred < 0 && (shape.items[i] == -1 || shape.items[i] == TC_DYNAMIC)) {
      inferred = i;
    } else {
      return FAIL("may leave only one size open, as -1");
    }
  }
  int64_t count = count_of(&inference->in[0]);
  if (inferred >= 0) {
    out->sizes[inferred] = count == TC_DYNAMIC ? count : product == 0 ? 0 : count / product;
    product = scaled(product, out->sizes[inferred], 0);
  }
  return agree(count, product) || FAIL("changes the number of elements");
}

static bool infer_slice(const Inference *inference) {
  TcTosaShape *out = inference->out;
  TcIntList start;
  TcIntList size;
  if (!read_list(inference, "start", out->rank, 0, &start) || !read_list(inference, "size", out->rank, -1, &size))
    return false;
  for (int i = 0; i < out->rank; i++) {
    int64_t rest = scaled(out->sizes[i], 1, -start.items[i]);
    if (rest != TC_DYNAMIC && (rest < 0 || size.items[i] > rest)) return FAIL("reaches outside axis %d", i);
    out->sizes[i] = size.items[i] < 0 ? rest : size.items[i];
  }
  return true;
}

static bool infer_tile(const Inference *inference) {
  TcTosaShape *out = inference->out;
  TcIntList multiples;
  if (!read_list(inference, "multiples", out->rank, -1, &multiples)) return false;
  for (int i = 0; i < out->rank; i++) {
    if (multiples.items[i] < 0) return tc_op_unsupported(inference->op, inference->error, "leaves a multiple open");
    out->sizes[i] = scaled(out->sizes[i], multiples.items[i], 0);
  }
  return true;
}

static bool infer_transpose(const Inference *inference) {
  TcTosaShape *out = inference->out;
  TcIntList order;
  if (!read_list(inference, "perms", out->rank, 0, &order)) return false;
  unsigned seen = 0;
  for (int i = 0; i < out->rank; i++) {
    if (order.items[i] >= out->rank || (seen >> order.items[i] & 1)) return FAIL("needs 'perms' to be a permutation");
    seen |= 1U << order.items[i];
    out->sizes[i] = inference->in[0].sizes[order.items[i]];
  }
  return true;
}

static bool infer_gather(const Inference *inference) {
  TcTosaShape *out = inference->out;
  if (!need_rank(inference, 0, 3) || !need_rank(inference, 1, 2) || !need_size(inference, 1, 0, out->sizes[0]))
    return false;
  int64_t rows = inference->in[1].sizes[1];
  if (tc_op_is(inference->op, TC_OP_TOSA_GATHER)) {
    out->sizes[1] = rows;
    return true;
  }
  return need_rank(inference, 2, 3) && need_size(inference, 2, 0, out->sizes[0]) && need_size(inference, 2, 1, rows) &&
         need_size(inference, 2, 2, out->sizes[2]);
}

static bool infer_resize(const Inference *inference) {
  TcIntList scale;
  TcIntList offset;
  TcIntList border;
  if (!need_rank(inference, 0, 4) || !read_list(inference, "scale", 4, 1, &scale) ||
      !read_list(inference, "offset", 2, INT32_MIN, &offset) || !read_list(inference, "border", 2, INT32_MIN, &border))
    return false;
  for (int64_t i = 0; i < 2; i++) {
    int64_t *size = &inference->out->sizes[1 + i];
    int64_t reach = scaled(scaled(*size, 1, -1), scale.items[2 * i], border.items[i] - offset.items[i]);
    if (*size == 0 || *size > INT32_MAX || (reach < 0 && reach != TC_DYNAMIC))
      return FAIL("cannot resize axis %d", (int)i + 1);
    *size = reach == TC_DYNAMIC ? reach : (reach / scale.items[(2 * i) + 1]) + 1;
  }
  return true;
}

static bool infer_rescale(const Inference *inference) {
  const TcOp *op = inference->op;
  const TcTosaShape *out = inference->out;
  bool is_per_channel = tc_op_flag(op, "per_channel");
  if (is_per_channel && out->rank == 0) return FAIL("has no channels");
  int64_t channels = is_per_channel ? out->sizes[out->rank - 1] : 1;
  bool has_operands = op->operands.count > 1;
  int64_t multipliers = has_operands ? count_of(&inference->in[1]) : tc_op_ints(op, "multiplier").count;
  int64_t shifts = has_operands ? count_of(&inference->in[2]) : tc_op_ints(op, "shift").count;
  if (!agree(multipliers, channels) || !agree(shifts, channels))
    return FAIL("needs a multiplier and a shift for each channel");
  return need_single_elements(inference, 3);
}

static bool infer_table(const Inference *inference) {
  int width = inference->op->operands.items[0]->type->element->width;
  if (width != 8 && width != 16) return FAIL("needs an input of i8 or i16");
  return need_rank(inference, 1, 1) && need_size(inference, 1, 0, width == 8 ? 256 : 513);
}

static bool infer_fft(const Inference *inference) {
  int64_t *sizes = inference->out->sizes;
  if (!need_rank(inference, 0, 3)) return false;
  if (tc_op_is(inference->op, TC_OP_TOSA_RFFT2D)) {
    if (sizes[2] != TC_DYNAMIC) sizes[2] = (sizes[2] / 2) + 1;
    return true;
  }
  return need_rank(inference, 1, 3) && need_size(inference, 1, 0, sizes[0]) && need_size(inference, 1, 1, sizes[1]) &&
         need_size(inference, 1, 2, sizes[2]);
}

static bool infer_own(const Inference *inference) {
  switch (tc_op_id(inference->op)) {
  case TC_OP_TOSA_CONCAT: return infer_concat(inference);
  case TC_OP_TOSA_PAD: return infer_pad(inference);
  case TC_OP_TOSA_RESHAPE: return infer_reshape(inference);
  case TC_OP_TOSA_REVERSE: return read_axis(inference, &(int){0});
  case TC_OP_TOSA_SLICE: return infer_slice(inference);
  case TC_OP_TOSA_TILE: return infer_tile(inference);
  case TC_OP_TOSA_TRANSPOSE: return infer_transpose(inference);
  case TC_OP_TOSA_GATHER:
  case TC_OP_TOSA_SCATTER: return infer_gather(inference);
  case TC_OP_TOSA_RESIZE: return infer_resize(inference);
  case TC_OP_TOSA_RESCALE: return infer_rescale(inference);
  case TC_OP_TOSA_TABLE: return infer_table(inference);
  default: return infer_fft(inference);
  }
}

static bool infer(const Inference *inference) {
  const TcTosaOp *kind = tc_tosa_op(inference->op);
  switch (kind->form) {
  case TC_TOSA_BROADCAST: return broadcast(inference, kind->data_count, 0);
  case TC_TOSA_LIKE_INPUT: return need_single_elements(inference, 1);
  case TC_TOSA_REDUCE:
  case TC_TOSA_SEARCH: return infer_reduction(inference, kind->form == TC_TOSA_SEARCH);
  case TC_TOSA_CONVOLUTION: return infer_convolution(inference);
  case TC_TOSA_POOL: return infer_pool(inference);
  case TC_TOSA_MATMUL: return infer_matmul(inference);
  case TC_TOSA_OWN: return infer_own(inference);
  }
  return false;
}

// Also takes from the type the sizes that the operands leave open.
static bool meet_type(const Inference *inference, const TcType *type) {
  TcTosaShape *out = inference->out;
  if (type->rank != TC_UNRANKED && type->rank != out->rank) return FAIL("gives a result of rank %d", out->rank);
  for (int i = 0; i < out->rank; i++) {
    if (out->sizes[i] == TC_DYNAMIC && type->rank != TC_UNRANKED) out->sizes[i] = type->shape[i];
    bool is_negative = out->sizes[i] < 0 && out->sizes[i] != TC_DYNAMIC;
    if (is_negative || (type->rank != TC_UNRANKED && !agree(out->sizes[i], type->shape[i])))
      return FAIL("gives axis %d the size %" PRId64 ", which %s does not allow", i, out->sizes[i], type->spelling);
  }
  return true;
}

bool tc_tosa_infer(const TcOp *op, const TcTosaOperand *operands, TcTosaShape *shape, TcError *error) {
  Inference inference = {op, operands, shape, error};
  start_from_input(&inference);
  bool ok = infer(&inference);
  for (int i = 0; ok && i < op->results.count; i++) ok = meet_type(&inference, op->results.items[i]->type);
  return ok;
}
