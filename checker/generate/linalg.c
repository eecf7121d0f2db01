// Structured ops: generics with all sorts of maps, contractions, and named ops.
#include <ctype.h>

#include "checker/generate/statements.h"
#include "checker/generate/views.h"

TcGenValue *tc_gen_empty(TcGen *gen, TcGenType type) {
  tc_gen_op(gen, type, "tensor.empty($V) : $r", tc_gen_sizes(gen, type));
  return tc_gen_withdraw(gen);
}

TcGenValue *tc_gen_destination(TcGen *gen, TcGenType type) {
  return tc_gen_chance(gen, 70) ? tc_gen_empty(gen, type) : tc_gen_value(gen, type);
}

TcGenValue *tc_gen_filled(TcGen *gen, TcGenType type) {
  TcGenValue *value = tc_gen_value(gen, tc_gen_scalar(type.element));
  return tc_gen_op(gen, type, "linalg.fill ins($v : $t) outs($v : $r) -> $r", value, value, tc_gen_empty(gen, type));
}

static TcGenValue *accumulator(TcGen *gen, TcGenType type) {
  return tc_gen_chance(gen, 45) ? tc_gen_filled(gen, type) : tc_gen_value(gen, type);
}

static TcGenValue *some_tensor(TcGen *gen) {
  return tc_gen_any(gen, (TcGenQuery){.kinds = TC_GEN_TENSOR, .least_rank = 1, .most_rank = 4});
}

static TcGenValues elements_of(TcGen *gen, TcGenValues arrays) {
  TcGenValues elements = {0};
  for (int i = 0; i < arrays.count; i++)
    tc_gen_add(&elements, tc_gen_name(gen, tc_gen_scalar(arrays.at[i]->type.element)));
  return elements;
}

typedef struct Generic {
  TcGenInts extents; // Of the loops.
  unsigned reductions;
  TcGenValues inputs;
  TcGenValues outputs;
  const char *maps;
} Generic;

static void add_operand(TcGen *gen, Generic *generic, TcGenValues *operands, TcGenValue *operand, TcGenInts loops) {
  tc_gen_add(operands, operand);
  tc_gen_join(gen, &generic->maps, tc_gen_projection(gen, generic->extents.count, loops));
}

// Opens the body, and gives the arguments that stand for the inputs and for the outputs.
static void open_generic(TcGen *gen, const Generic *generic, TcGenValues *read, TcGenValues *old) {
  bool has_results = generic->outputs.at[0]->type.kind == TC_GEN_TENSOR;
  const char *iterators = tc_gen_iterators(gen, generic->extents.count, generic->reductions);
  tc_gen_open(gen, has_results ? tc_gen_names_like(gen, generic->outputs) : TC_GEN_NO_VALUES,
              "linalg.generic {indexing_maps = [$s], iterator_types = [$s]} ins($V : $T) outs($V : $T) {",
              generic->maps, iterators, generic->inputs, generic->inputs, generic->outputs, generic->outputs);
  gen->function->scope->is_scalar = true;
  *read = elements_of(gen, generic->inputs);
  *old = elements_of(gen, generic->outputs);
  tc_gen_line(gen, "^bb0($A, $A):", *read, *old);
}

static void close_generic(TcGen *gen, TcGenValues yielded) {
  tc_gen_terminator(gen, "linalg.yield", yielded);
  tc_gen_close(gen, gen->function->scope->results.count > 0 ? "} -> ($r)" : "}");
}

static TcGenInts usual_order(TcGen *gen, TcGenInts loops) {
  return tc_gen_chance(gen, 70) ? loops : tc_gen_permuted(loops, tc_gen_permutation(gen, loops.count));
}

// An input whose one computed index slides, strides, runs backwards or stands still.
static void add_skewed_input(TcGen *gen, Generic *generic, TcGenType like, TcGenInts loops) {
  TcGenInts shape = tc_gen_permuted(generic->extents, loops);
  int skewed = tc_gen_draw(gen, 0, loops.count - 1);
  int loop = loops.at[skewed], other = tc_gen_draw(gen, 0, generic->extents.count - 1);
  int extent = shape.at[skewed], number = tc_gen_draw(gen, 1, 2);
  const struct {
    const char *text;
    int size;
  } indices[] = {
      {tc_gen_text(gen, "d$d + d$d", loop, other), extent + generic->extents.at[other] - 1},
      {tc_gen_text(gen, "d$d * 2 + d$d", loop, other), 2 * extent + generic->extents.at[other] - 2},
      {tc_gen_text(gen, "d$d + $d", loop, number), extent + number},
      {tc_gen_text(gen, "d$d * 2", loop), 2 * extent},
      {tc_gen_text(gen, "$d - d$d", extent - 1, loop), extent},
      {tc_gen_text(gen, "d$d floordiv 2", loop), (extent + 1) / 2},
      {tc_gen_text(gen, "d$d mod 2", loop), 2},
      {tc_gen_text(gen, "$d", number), number + 1},
      {"0", 1},
  };
  int choice = tc_gen_draw(gen, 0, TC_COUNT(indices) - 1);
  shape.at[skewed] = indices[choice].size;
  const char *results = "";
  for (int d = 0; d < loops.count; d++) {
    tc_gen_join(gen, &results, d == skewed ? indices[choice].text : tc_gen_text(gen, "d$d", loops.at[d]));
  }
  tc_gen_add(&generic->inputs, tc_gen_value(gen, tc_gen_with_shape(like, shape)));
  tc_gen_join(gen, &generic->maps, tc_gen_map(gen, generic->extents.count, results));
}

static void add_input(TcGen *gen, Generic *generic, TcGenType like, bool spans_all) {
  TcGenInts loops = usual_order(gen, tc_gen_counting(generic->extents.count));
  if (!spans_all && tc_gen_chance(gen, 30)) loops = tc_gen_without(loops, tc_gen_draw(gen, 0, loops.count - 1));
  if (tc_gen_chance(gen, 15)) like.element = tc_gen_any_element(gen, TC_GEN_ANY_NUMBERS);
  if (!spans_all && loops.count > 0 && tc_gen_chance(gen, 22)) {
    add_skewed_input(gen, generic, like, loops);
    return;
  }
  TcGenType type = tc_gen_with_shape(like, tc_gen_permuted(generic->extents, loops));
  add_operand(gen, generic, &generic->inputs, tc_gen_value(gen, loops.count ? type : tc_gen_scalar(like.element)),
              loops);
}

// A memref that no input overlaps.
static TcGenValue *separate_output(TcGen *gen, const Generic *generic, TcGenType type) {
  TcGenValue *output = tc_gen_value(gen, type);
  for (int i = 0; i < generic->inputs.count; i++) {
    if (generic->inputs.at[i]->buffer == output->buffer) return tc_gen_fresh(gen, type);
  }
  return output;
}

// `is_read` says whether the body may read the old value.
static void add_output(TcGen *gen, Generic *generic, TcGenType like, bool is_read) {
  TcGenInts loops = {0};
  for (int d = 0; d < generic->extents.count; d++) {
    if (!(generic->reductions >> d & 1)) tc_gen_append(&loops, d);
  }
  loops = usual_order(gen, loops);
  bool is_diagonal = loops.count == 1 && generic->extents.at[loops.at[0]] <= 8 && tc_gen_chance(gen, 12);
  if (is_diagonal) tc_gen_append(&loops, loops.at[0]);
  if (tc_gen_chance(gen, 12)) like.element = tc_gen_any_element(gen, TC_GEN_ANY_NUMBERS);
  TcGenType type = tc_gen_with_shape(like, tc_gen_permuted(generic->extents, loops));
  type.dynamic = like.dynamic & ((1u << loops.count) - 1);
  TcGenValue *output = type.kind == TC_GEN_MEMREF ? separate_output(gen, generic, type)
                       : is_read || is_diagonal   ? accumulator(gen, type)
                                                  : tc_gen_destination(gen, type);
  add_operand(gen, generic, &generic->outputs, output, loops);
}

static void offer_position(TcGen *gen, TcGenInts extents) {
  int loop = tc_gen_draw(gen, 0, extents.count - 1);
  TcGenValue *index = tc_gen_op(gen, tc_gen_scalar(TC_GEN_INDEX), "linalg.index $d : index", loop);
  index->range = (TcGenRange){0, extents.at[loop] - 1};
  TcGenValue *table = tc_gen_chance(gen, 35) ? tc_gen_find(gen, (TcGenQuery){.kinds = TC_GEN_TENSOR}) : NULL;
  if (table) tc_gen_extract(gen, table);
}

// Bodies range from a bare copy, or a value from outside, to a few statements.
static TcGenValue *write_term(TcGen *gen, TcGenType type) {
  if (tc_gen_chance(gen, 7)) return tc_gen_fresh(gen, type);
  if (tc_gen_chance(gen, 55)) tc_gen_statements(gen, 1, 2);
  return tc_gen_outcome(gen, type);
}

static TcGenValue *combine(TcGen *gen, TcGenValue *total, TcGenValue *term) {
  const char *name = tc_gen_combiner(gen, total->type.element);
  return tc_gen_chance(gen, 50) ? tc_gen_binary(gen, name, total, term) : tc_gen_binary(gen, name, term, total);
}

void tc_gen_generic(TcGen *gen, TcGenKind kind) {
  TcGenValue *first = tc_gen_any(gen, (TcGenQuery){.kinds = kind, .least_rank = 1, .most_rank = 4});
  TcGenInts loops = usual_order(gen, tc_gen_counting(first->type.shape.count));
  Generic generic = {.extents = first->type.shape, .maps = ""};
  for (int d = 0; d < loops.count; d++) generic.extents.at[loops.at[d]] = first->type.shape.at[d];
  bool has_more_loops = loops.count < 3 && tc_gen_product(generic.extents) <= 32 && tc_gen_chance(gen, 20);
  if (has_more_loops) tc_gen_append(&generic.extents, tc_gen_draw(gen, 1, 4));
  if (tc_gen_chance(gen, 30)) generic.reductions = (unsigned)tc_gen_draw(gen, 1, (1 << generic.extents.count) - 1);
  if (kind == TC_GEN_MEMREF && generic.reductions + 1 == 1u << generic.extents.count) generic.reductions--;
  bool reads_old = generic.reductions || tc_gen_chance(gen, 20);

  add_operand(gen, &generic, &generic.inputs, first, loops);
  if (kind == TC_GEN_MEMREF && !has_more_loops && !generic.reductions && tc_gen_chance(gen, 35)) {
    add_operand(gen, &generic, &generic.outputs, first, loops);
  } else {
    if (has_more_loops && generic.reductions >> loops.count) add_input(gen, &generic, first->type, true);
    while (generic.inputs.count < 3 && tc_gen_chance(gen, 45)) add_input(gen, &generic, first->type, false);
    add_output(gen, &generic, first->type, reads_old);
    if (kind == TC_GEN_TENSOR && tc_gen_chance(gen, 12)) add_output(gen, &generic, first->type, reads_old);
  }

  TcGenValues read, old, yielded = {0};
  open_generic(gen, &generic, &read, &old);
  tc_gen_offer_all(gen, read);
  if (reads_old && !generic.reductions) tc_gen_offer_all(gen, old);
  if (tc_gen_chance(gen, 22)) offer_position(gen, generic.extents);
  for (int i = 0; i < old.count; i++) {
    TcGenValue *term = write_term(gen, old.at[i]->type);
    term->uses++;
    tc_gen_add(&yielded, term);
  }
  for (int i = 0; generic.reductions && i < old.count; i++) yielded.at[i] = combine(gen, old.at[i], yielded.at[i]);
  close_generic(gen, yielded);
}

static void write_generic(TcGen *gen) {
  tc_gen_generic(gen, TC_GEN_TENSOR);
}

static TcGenValue *factor(TcGen *gen, TcGenValue *value, TcGenElement element, bool is_bitcast) {
  if (!is_bitcast) return tc_gen_convert(gen, value, element);
  return tc_gen_op(gen, tc_gen_scalar(element), "arith.bitcast $v : $t to $r", value, value);
}

// A generic that is a matrix product, or looks much like one.
static void write_contraction(TcGen *gen) {
  TcGenValue *left = tc_gen_any(gen, (TcGenQuery){.kinds = TC_GEN_TENSOR, .least_rank = 2, .most_rank = 3});
  int batch = left->type.shape.count - 2, m = batch, n = batch + 1, k = batch + 2;
  TcGenInts loops[] = {TC_GEN_INTS(m, k), TC_GEN_INTS(k, n), TC_GEN_INTS(m, n)};
  for (int i = 0; i < 3; i++) {
    if (tc_gen_chance(gen, 20)) loops[i] = tc_gen_permuted(loops[i], TC_GEN_INTS(1, 0));
    if (batch) loops[i] = tc_gen_with(loops[i], tc_gen_chance(gen, 90) ? 0 : 1, 0);
  }
  Generic generic = {.extents = tc_gen_repeated(k + 1, 0), .reductions = 1u << k, .maps = ""};
  for (int d = 0; d < loops[0].count; d++) generic.extents.at[loops[0].at[d]] = left->type.shape.at[d];
  generic.extents.at[n] =
      generic.extents.at[m] <= 8 && tc_gen_chance(gen, 50) ? generic.extents.at[m] : tc_gen_draw(gen, 1, 5);
  TcGenElement element = tc_gen_chance(gen, 70) ? left->type.element : tc_gen_any_element(gen, TC_GEN_ANY_NUMBERS);
  TcGenType right = tc_gen_with_shape(left->type, tc_gen_permuted(generic.extents, loops[1]));
  TcGenType result = tc_gen_shaped(TC_GEN_TENSOR, element, tc_gen_permuted(generic.extents, loops[2]));
  add_operand(gen, &generic, &generic.inputs, left, loops[0]);
  add_operand(gen, &generic, &generic.inputs, tc_gen_value(gen, right), loops[1]);
  add_operand(gen, &generic, &generic.outputs, accumulator(gen, result), loops[2]);

  TcGenValues read, old;
  open_generic(gen, &generic, &read, &old);
  bool is_float = tc_gen_is_float(element);
  bool is_bitcast = left->type.element == TC_GEN_I32 && element == TC_GEN_F32 && tc_gen_chance(gen, 40);
  TcGenValue *a = factor(gen, read.at[0], element, is_bitcast);
  TcGenValue *b = factor(gen, read.at[1], element, is_bitcast);
  TcGenValue *product =
      tc_gen_chance(gen, 85) ? tc_gen_binary(gen, is_float ? "arith.mulf" : "arith.muli", a, b) : tc_gen_mix(gen, a, b);
  bool is_sum = tc_gen_chance(gen, 80);
  const char *sum = is_float ? "arith.addf" : "arith.addi";
  close_generic(gen,
                TC_GEN_VALUES(is_sum ? tc_gen_binary(gen, sum, old.at[0], product) : combine(gen, old.at[0], product)));
}

// Each word of `shapes` is an operand's, with a letter for each size. H and W stand for what the output sizes h and w
// read through windows of sizes r and s.
typedef struct Named {
  const char *name;
  const char *shapes[3];
  bool has_strides;
} Named;

static const Named products[] = {
    {"matmul", {"mk", "kn", "mn"}, false},
    {"matmul", {"mk", "kn", "mn"}, false},
    {"matvec", {"mk", "k", "m"}, false},
    {"vecmat", {"k", "kn", "n"}, false},
    {"dot", {"k", "k", ""}, false},
    {"batch_matmul", {"bmk", "bkn", "bmn"}, false},
    {"batch_matvec", {"bmk", "bk", "bm"}, false},
    {"batch_reduce_matmul", {"bmk", "bkn", "mn"}, false},
    {"mmt4d", {"mkab", "nkcb", "mnac"}, false},
};

static const Named windows[] = {
    {"conv_1d", {"W", "s", "w"}, false},
    {"conv_2d", {"HW", "rs", "hw"}, false},
    {"conv_1d_nwc_wcf", {"nWc", "scf", "nwf"}, true},
    {"conv_1d_ncw_fcw", {"ncW", "fcs", "nfw"}, true},
    {"conv_2d_nhwc_hwcf", {"nHWc", "rscf", "nhwf"}, true},
    {"conv_2d_nchw_fchw", {"ncHW", "fcrs", "nfhw"}, true},
    {"depthwise_conv_1d_nwc_wc", {"nWc", "sc", "nwc"}, true},
    {"depthwise_conv_2d_nhwc_hwc", {"nHWc", "rsc", "nhwc"}, true},
    {"depthwise_conv_2d_nhwc_hwcm", {"nHWc", "rscm", "nhwcm"}, true},
    {"pooling_nwc_sum", {"nWc", "s", "nwc"}, true},
    {"pooling_nhwc_max", {"nHWc", "rs", "nhwc"}, true},
    {"pooling_nhwc_min", {"nHWc", "rs", "nhwc"}, true},
    {"pooling_nchw_sum", {"ncHW", "rs", "nchw"}, true},
};

static TcGenInts spelled_shape(TcGen *gen, const char *letters, int sizes[128]) {
  TcGenInts shape = {0};
  for (; *letters; letters++) {
    int *size = &sizes[(int)*letters];
    if (*size == 0) *size = tc_gen_draw(gen, 1, 4);
    tc_gen_append(&shape, *size);
  }
  return shape;
}

// Takes the sizes from the first operand, and returns the op's attributes.
static const char *bind_sizes(TcGen *gen, const Named *op, TcGenInts shape, int sizes[128]) {
  TcGenInts strides = {0}, dilations = {0};
  for (int d = 0; d < shape.count; d++) {
    int letter = (unsigned char)op->shapes[0][d], size = shape.at[d];
    sizes[letter] = size;
    if (!isupper(letter)) continue;
    int stride = 1 + (op->has_strides && tc_gen_chance(gen, 35));
    int dilation = 1 + (op->has_strides && tc_gen_chance(gen, 25));
    int window = tc_gen_draw(gen, 1, 3);
    while ((window - 1) * dilation >= size) window--;
    sizes[letter == 'H' ? 'r' : 's'] = window;
    sizes[letter == 'H' ? 'h' : 'w'] = (size - 1 - (window - 1) * dilation) / stride + 1;
    tc_gen_append(&strides, stride);
    tc_gen_append(&dilations, dilation);
  }
  if (!op->has_strides) return "";
  return tc_gen_text(gen, " {strides = dense<[$l]> : tensor<$dxi64>, dilations = dense<[$l]> : tensor<$dxi64>}",
                     strides, strides.count, dilations, dilations.count);
}

static void write_named(TcGen *gen, const Named *op) {
  int rank = (int)strlen(op->shapes[0]);
  TcGenValue *left = tc_gen_any(gen, (TcGenQuery){.kinds = TC_GEN_TENSOR, .least_rank = rank, .most_rank = rank});
  int sizes[128] = {0};
  const char *attributes = bind_sizes(gen, op, left->type.shape, sizes);
  TcGenValue *right = tc_gen_value(gen, tc_gen_with_shape(left->type, spelled_shape(gen, op->shapes[1], sizes)));
  TcGenType type = tc_gen_with_shape(left->type, spelled_shape(gen, op->shapes[2], sizes));
  // Older releases do not widen the operands of a batch_reduce_matmul.
  bool is_wider = tc_gen_scalar_type(type.element).width < 32 && !strstr(op->name, "reduce") && tc_gen_chance(gen, 55);
  if (is_wider) type.element = tc_gen_is_float(type.element) ? TC_GEN_F32 : TC_GEN_I32;
  tc_gen_op(gen, type, "linalg.$s$s ins($v, $v : $t, $t) outs($v : $r) -> $r", op->name, attributes, left, right, left,
            right, accumulator(gen, type));
}

static void write_product(TcGen *gen) {
  write_named(gen, &TC_GEN_ONE_OF(gen, products));
}

static void write_window_op(TcGen *gen) {
  write_named(gen, &TC_GEN_ONE_OF(gen, windows));
}

static void write_elementwise(TcGen *gen) {
  TcGenValues inputs = TC_GEN_VALUES(some_tensor(gen));
  TcGenType type = inputs.at[0]->type;
  const char *name = "copy";
  if (tc_gen_since(gen, 19) && type.element != TC_GEN_I1 && tc_gen_chance(gen, 85)) {
    bool is_unary = tc_gen_is_float(type.element) && tc_gen_chance(gen, 40);
    name = tc_gen_word(gen, is_unary ? "abs ceil floor negf exp square sqrt tanh round" : "add sub mul max min");
    if (!is_unary) tc_gen_add(&inputs, tc_gen_value(gen, type));
  }
  tc_gen_op(gen, type, "linalg.$s ins($V : $T) outs($v : $r) -> $r", name, inputs, inputs,
            tc_gen_destination(gen, type));
}

static void write_map(TcGen *gen) {
  TcGenValues inputs = TC_GEN_VALUES(some_tensor(gen));
  TcGenType type = inputs.at[0]->type;
  if (tc_gen_chance(gen, 50)) tc_gen_add(&inputs, tc_gen_value(gen, type));
  TcGenValue *output = tc_gen_destination(gen, type);
  TcGenValues read = elements_of(gen, inputs), arguments = read;
  if (tc_gen_since(gen, 22)) tc_gen_add(&arguments, tc_gen_name(gen, read.at[0]->type));
  tc_gen_open(gen, TC_GEN_VALUES(tc_gen_name(gen, type)), "linalg.map ins($V : $T) outs($v : $r) ($A) {", inputs,
              inputs, output, arguments);
  gen->function->scope->is_scalar = true;
  tc_gen_offer_all(gen, read);
  tc_gen_terminator(gen, "linalg.yield", TC_GEN_VALUES(write_term(gen, read.at[0]->type)));
  tc_gen_close(gen, "}");
}

void tc_gen_reduce(TcGen *gen, TcGenValue *input, TcGenInts dimensions, TcGenType type) {
  TcGenValue *initial = accumulator(gen, type);
  TcGenValues pair = elements_of(gen, TC_GEN_VALUES(input, initial));
  tc_gen_open(gen, TC_GEN_VALUES(tc_gen_name(gen, type)),
              "linalg.reduce ins($v : $t) outs($v : $r) dimensions = [$l] ($A) {", input, input, initial, dimensions,
              pair);
  tc_gen_terminator(gen, "linalg.yield", TC_GEN_VALUES(combine(gen, pair.at[1], pair.at[0])));
  tc_gen_close(gen, "}");
}

static void write_reduce(TcGen *gen) {
  TcGenValue *input = tc_gen_static(gen, some_tensor(gen));
  TcGenInts reduced, kept = tc_gen_split_dimensions(gen, input->type.shape, &reduced);
  tc_gen_reduce(gen, input, reduced, tc_gen_with_shape(input->type, kept));
}

static void write_rearrangement(TcGen *gen) {
  TcGenValue *input = some_tensor(gen);
  TcGenInts shape = input->type.shape, list = tc_gen_permutation(gen, shape.count);
  bool is_broadcast = shape.count == 1 || (shape.count < 4 && tc_gen_product(shape) <= 32 && tc_gen_chance(gen, 35));
  if (is_broadcast) list = TC_GEN_INTS(tc_gen_draw(gen, 0, shape.count));
  shape = is_broadcast ? tc_gen_with(shape, list.at[0], tc_gen_draw(gen, 1, 4)) : tc_gen_permuted(shape, list);
  TcGenType type = tc_gen_with_shape(input->type, shape);
  // Both ops want the sizes spelled alike on either side.
  input = tc_gen_static(gen, input);
  tc_gen_op(gen, type, "linalg.$s ins($v : $t) outs($v : $r) $s = [$l]", is_broadcast ? "broadcast" : "transpose",
            input, input, tc_gen_destination(gen, type), is_broadcast ? "dimensions" : "permutation", list);
}

static void write_fill(TcGen *gen) {
  TcGenValue *model = some_tensor(gen);
  tc_gen_filled(gen,
                tc_gen_with_shape(model->type, tc_gen_chance(gen, 50) ? model->type.shape : tc_gen_shape(gen, 1, 2)));
}

static void write_softmax(TcGen *gen) {
  TcGenValue *input = tc_gen_any(gen, (TcGenQuery){.kinds = TC_GEN_TENSOR, .numbers = TC_GEN_REALS, .least_rank = 1});
  int dimension = tc_gen_draw(gen, 0, input->type.shape.count - 1);
  tc_gen_op(gen, input->type, "linalg.softmax dimension($d) ins($v : $r) outs($v : $r) -> $r", dimension, input,
            tc_gen_empty(gen, input->type));
}

const TcGenStatement tc_gen_linalg[] = {
    {"generics", write_generic, 12, 0, 0},
    {"contractions", write_contraction, 3, 0, 0},
    {"products", write_product, 3, 0, 0},
    {"windows", write_window_op, 2, 0, 0},
    {"elementwise-ops", write_elementwise, 2, 0, 0},
    {"maps", write_map, 1, 0, 0},
    {"reductions", write_reduce, 2, 0, 0},
    {"rearrangements", write_rearrangement, 3, 0, 0},
    {"fills", write_fill, 2, 0, 0},
    {"softmax", write_softmax, 1, 0, 17},
    {0},
};
