// The structured attributes of StableHLO's ops.
#include "ir/dialects/stablehlo/stablehlo.h"
#include "ir/quantization.h"

const TcType *tc_hlo_element(const TcType *type) {
  const TcType *element = tc_element_type(type);
  return element->quantization ? element->quantization->expressed : element;
}

TcHloKind tc_hlo_kind(const TcType *type) {
  const TcType *element = tc_hlo_element(type);
  if (element->format) return TC_HLO_FLOAT;
  if (tc_type_is_complex(element)) return TC_HLO_COMPLEX;
  if (tc_type_is_bool(element)) return TC_HLO_BOOL;
  if (!tc_type_is_int(element) || element->width > 64) return 0;
  return element->signedness == 'u' ? TC_HLO_UNSIGNED : TC_HLO_SIGNED;
}

TcOpId tc_hlo_applied_op(const TcOp *op) {
  const TcHloRule *rule = op->info->def->details;
  return rule && rule->applies ? rule->applies : tc_op_id(op);
}

static void add_known(TcDims *dims, int64_t value) {
  tc_dims_add(dims, value == TC_DYNAMIC ? INT64_MAX : value);
}

TcDims tc_hlo_attr_list(const TcOp *op, const char *name) {
  const TcAttr *attr = tc_op_attr(op, name);
  TcDims dims = {0};
  if (!attr) return dims;
  if (tc_attr_is_int_list(attr)) {
    for (int i = 0; i < attr->ints.count; i++) add_known(&dims, attr->ints.items[i]);
    return dims;
  }
  if (attr->kind != TC_ATTR_DENSE || !attr->dense.bytes || !tc_type_is_int(attr->type->element))
    return (TcDims){.count = -1};
  for (int64_t i = 0; i < tc_type_element_count(attr->type) && dims.count >= 0; i++)
    add_known(&dims, tc_attr_bits(attr, i));
  return dims;
}

TcDims tc_hlo_list(const TcHloShapes *shapes, const char *name) {
  const TcOp *op = shapes->op;
  if (tc_field_index(op->info->operands, tc_span(name)) < 0) return tc_hlo_attr_list(op, name);
  int operand = tc_op_group(op, name).start;
  if (shapes->values) return shapes->values[operand];
  const TcType *type = op->operands.items[operand]->type;
  int64_t count = tc_type_element_count(type);
  bool holds_sizes = (tc_hlo_kind(type) & TC_HLO_INTEGER) && count >= 0 && count <= TC_MAX_DIMS;
  return holds_sizes ? tc_dims_filled((int)count, TC_DYNAMIC) : (TcDims){.count = -1};
}

static int find_word(const TcAttr *attr, const char *const *words, int count) {
  for (int i = 0; i < count; i++) {
    if (tc_attr_has_word(attr, words[i])) return i;
  }
  return -1;
}

int tc_hlo_direction(const TcOp *op) {
  static const char *const words[] = {"EQ", "NE", "GE", "GT", "LE", "LT"};
  if (tc_op_is(op, TC_OP_COMPLEX_EQ) || tc_op_is(op, TC_OP_COMPLEX_NEQ))
    return tc_op_is(op, TC_OP_COMPLEX_EQ) ? TC_HLO_EQ : TC_HLO_NE;
  return find_word(tc_op_attr(op, "comparison_direction"), words, TC_COUNT(words));
}

int tc_hlo_transform(const TcOp *op) {
  static const char *const words[] = {"FFT", "IFFT", "RFFT", "IRFFT"};
  return find_word(tc_op_attr(op, "fft_type"), words, TC_COUNT(words));
}

int tc_hlo_transpose(const TcOp *op) {
  static const char *const words[] = {"NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"};
  return find_word(tc_op_attr(op, "transpose_a"), words, TC_COUNT(words));
}

TcDims tc_hlo_broadcast_axes(const TcOp *op, int rank, int result_rank) {
  if (rank > 0 && rank < result_rank && tc_op_attr(op, "broadcast_dimensions"))
    return tc_hlo_attr_list(op, "broadcast_dimensions");
  TcDims axes = {0};
  for (int i = 0; i < rank; i++) tc_dims_add(&axes, result_rank - rank + i);
  return axes;
}

static TcDims list_in(const TcAttr *attr, const char *key) {
  const TcTerm *list = tc_term_with_key(attr->term, key);
  TcDims dims = {0};
  for (int i = 0; list && i < list->parts.count; i++) {
    int64_t value = 0;
    add_known(&dims, tc_term_is_int(list->parts.items[i], &value) ? value : INT64_MAX);
  }
  return dims;
}

TcHloDot tc_hlo_dot(const TcOp *op) {
  bool is_ragged = tc_op_is(op, TC_OP_CHLO_RAGGED_DOT);
  const TcAttr *numbers = tc_op_attr(op, is_ragged ? "ragged_dot_dimension_numbers" : "dot_dimension_numbers");
  if (!numbers)
    return (TcHloDot){.contracted = {tc_dims_filled(1, op->operands.items[0]->type->rank - 1), tc_dims_filled(1, 0)}};
  return (TcHloDot){
      {list_in(numbers, "lhs_batching_dimensions"), list_in(numbers, "rhs_batching_dimensions")},
      {list_in(numbers, "lhs_contracting_dimensions"), list_in(numbers, "rhs_contracting_dimensions")},
      list_in(numbers, "lhs_ragged_dimensions"),
      is_ragged ? list_in(numbers, "rhs_group_dimensions") : (TcDims){0},
  };
}

const TcFloatFormat *tc_hlo_dot_operand_format(const TcOp *op, int operand) {
  const TcAttr *algorithm = tc_op_attr(op, "algorithm");
  if (!algorithm || !tc_term_is(tc_term_with_key(algorithm->term, "num_primitive_operations"), "1")) return NULL;
  const TcTerm *type = tc_term_with_key(algorithm->term, operand == 0 ? "lhs_precision_type" : "rhs_precision_type");
  return type ? tc_float_format_named(tc_span(type->word)) : NULL;
}

bool tc_hlo_has_default_precision(const TcOp *op) {
  bool is_ours = tc_op_in_dialect(op, TC_DIALECT_STABLEHLO) || tc_op_in_dialect(op, TC_DIALECT_CHLO);
  if (!is_ours || !tc_op_has_trait(op, TC_CONTRACTION) || tc_op_attr(op, "algorithm")) return false;
  const TcAttr *config = tc_op_attr(op, "precision_config");
  for (int i = 0; config && config->kind == TC_ATTR_ARRAY && i < config->elements.count; i++) {
    if (!tc_attr_has_word(config->elements.items[i], "DEFAULT")) return false;
  }
  return true;
}

// `[b, 0, 1, f]`
static bool read_layout(const TcTerm *term, int rank, const char *batch, const char *feature, TcHloLayout *layout) {
  if (!term || term->parts.count != rank || rank < 2) return false;
  *layout = (TcHloLayout){-1, -1, tc_dims_filled(rank - 2, -1)};
  for (int axis = 0; axis < rank; axis++) {
    const TcTerm *part = term->parts.items[axis];
    int64_t spatial = 0;
    if (tc_term_is(part, batch)) layout->batch = axis;
    if (tc_term_is(part, feature)) layout->feature = axis;
    if (tc_term_is_int(part, &spatial) && spatial >= 0 && spatial < rank - 2) layout->spatial.at[spatial] = axis;
  }
  return layout->batch >= 0 && layout->feature >= 0 && tc_dims_find(&layout->spatial, -1) < 0;
}

bool tc_hlo_convolution_layouts(const TcOp *op, int rank, TcHloLayout layouts[3]) {
  const TcTerm *numbers = tc_op_attr(op, "dimension_numbers")->term;
  return read_layout(tc_term_at(numbers, 0), rank, "b", "f", &layouts[0]) &&
         read_layout(tc_term_at(numbers, 1), rank, "o", "i", &layouts[1]) &&
         read_layout(tc_term_at(numbers, 2), rank, "b", "f", &layouts[2]);
}

static TcDims or_filled(TcDims dims, int count, int64_t value) {
  return dims.count == 0 ? tc_dims_filled(count, value) : dims;
}

TcHloWindow tc_hlo_window(const TcHloShapes *shapes, int rank) {
  const TcOp *op = shapes->op;
  bool is_convolution = tc_op_has_trait(op, TC_CONTRACTION);
  TcHloWindow window = {
      .strides = or_filled(tc_hlo_attr_list(op, "window_strides"), rank, 1),
      .base_dilations = or_filled(tc_hlo_attr_list(op, is_convolution ? "lhs_dilation" : "base_dilations"), rank, 1),
      .dilations = or_filled(tc_hlo_attr_list(op, is_convolution ? "rhs_dilation" : "window_dilations"), rank, 1),
      .reversed = or_filled(tc_hlo_attr_list(op, "window_reversal"), rank, 0),
  };
  TcDims padding = or_filled(tc_hlo_list(shapes, "padding"), 2 * rank, 0);
  for (int i = 0; i < padding.count; i++) tc_dims_add(i % 2 == 0 ? &window.low : &window.high, padding.at[i]);
  return window;
}

static TcHloIndexing selection_of(const TcOp *op) {
  int rank = op->operands.items[0]->type->rank;
  int index_rank = op->operands.items[1]->type->rank;
  int64_t axis = tc_op_int(op, "dim", 0);
  int64_t batch = tc_op_int(op, "batch_dims", 0);
  axis += axis < 0 ? rank : 0;
  batch += batch < 0 ? index_rank : 0;
  if (batch < 0 || batch > axis || batch > index_rank || axis >= rank) return (TcHloIndexing){.index_axis = -1};
  TcHloIndexing indexing = {.collapsed = tc_dims_filled(1, axis), .index_axis = index_rank};
  indexing.indexed = indexing.collapsed;
  indexing.operand_batch = indexing.indices_batch = tc_dims_up_to((int)batch);
  for (int64_t i = batch; i < rank; i++) {
    if (i != axis) tc_dims_add(&indexing.window, i < axis ? i : i - 1 + index_rank - batch);
  }
  return indexing;
}

TcDims tc_hlo_slice_sizes(const TcHloShapes *shapes, TcDims operand) {
  if (!tc_op_is(shapes->op, TC_OP_STABLEHLO_TORCH_INDEX_SELECT)) return tc_hlo_list(shapes, "slice_sizes");
  TcHloIndexing indexing = selection_of(shapes->op);

  TcDims dropped = tc_dims_joined(&indexing.collapsed, &indexing.operand_batch);
  for (int i = 0; i < dropped.count; i++) operand.at[dropped.at[i]] = 1;
  return operand;
}

TcHloIndexing tc_hlo_indexing(const TcOp *op) {
  if (tc_op_is(op, TC_OP_STABLEHLO_TORCH_INDEX_SELECT)) return selection_of(op);
  bool scatters = tc_op_is(op, TC_OP_STABLEHLO_SCATTER);
  const TcAttr *numbers = tc_op_attr(op, scatters ? "scatter_dimension_numbers" : "dimension_numbers");
  TcHloIndexing indexing = {
      list_in(numbers, scatters ? "update_window_dims" : "offset_dims"),
      list_in(numbers, scatters ? "inserted_window_dims" : "collapsed_slice_dims"),
      list_in(numbers, scatters ? "input_batching_dims" : "operand_batching_dims"),
      list_in(numbers, scatters ? "scatter_indices_batching_dims" : "start_indices_batching_dims"),
      list_in(numbers, scatters ? "scatter_dims_to_operand_dims" : "start_index_map"),
      .index_axis = 0,
  };
  tc_term_is_int(tc_term_with_key(numbers->term, "index_vector_dim"), &indexing.index_axis);
  return indexing;
}
