// What each scalar PTX instruction computes. One that has a suffix which nothing here reads is not run.
#include <math.h>

#include "interpreter/ops/device/ptx_graph.h"

typedef const TcPtxValue *Value;

typedef struct Builder {
  TcPtxGraph *graph;
  TcPtxInstruction *instruction;
  TcPtxType type;
  TcRounding rounding;
  bool flushes;
  bool saturates;
  bool rectifies;
} Builder;

// Predicates of arith.cmpi and arith.cmpf.
enum { INTEGERS_EQUAL = 0, FLOATS_EQUAL = 1, FLOATS_LESS = 4, FLOATS_ORDERED = 7, FLOATS_UNORDERED = 14 };

static const TcScalarType predicate_type = {.width = 1};
static const TcScalarType word_type = {.width = 32};

static Value unsupported(const Builder *builder) {
  const char *start = builder->instruction->name.start;
  return tc_ptx_fail(builder->graph, "'%.*s'", (int)strcspn(start, " \t\n;"), start);
}

static bool is(const Builder *builder, const char *name) {
  return tc_span_is(builder->instruction->name, name);
}

static int take_one_of(const Builder *builder, const char *choices) {
  return tc_ptx_take_one_of(&builder->instruction->suffixes, choices);
}

static bool take(const Builder *builder, const char *suffix) {
  return take_one_of(builder, suffix) >= 0;
}

static TcPtxType take_type(const Builder *builder) {
  TcPtxType type = {word_type, false, 1};
  if (!tc_ptx_take_type(&builder->instruction->suffixes, &type)) unsupported(builder);
  return type;
}

// With `to_whole`, the modes that end in `i`.
static bool take_rounding(Builder *builder, bool to_whole) {
  static const TcRounding modes[] = {TC_ROUND_NEAREST_EVEN, TC_ROUND_TOWARD_ZERO, TC_ROUND_DOWN, TC_ROUND_UP};
  int mode = take_one_of(builder, to_whole ? "rni rzi rmi rpi" : "rn rz rm rp");
  if (mode >= 0) builder->rounding = modes[mode];
  return mode >= 0;
}

static Value source(const Builder *builder, int index, int part, TcScalarType type) {
  if (index >= builder->instruction->sources.count) return unsupported(builder);
  const TcPtxOperand *operand = &builder->instruction->sources.items[index];
  if (operand->literal && part == 0) return tc_ptx_literal(builder->graph, operand->literal, type);
  if (operand->values.count != 1) return unsupported(builder);
  Value value = tc_ptx_part(builder->graph, operand->values.items[0], part, type);
  return builder->flushes && type.format ? tc_ptx_plain(builder->graph, "flush", TC_PTX_VALUES(value)) : value;
}

static Value finish_float(const Builder *builder, Value value) {
  if (builder->flushes) value = tc_ptx_plain(builder->graph, "flush", TC_PTX_VALUES(value));
  if (builder->saturates) value = tc_ptx_plain(builder->graph, "saturate", TC_PTX_VALUES(value));
  return builder->rectifies ? tc_ptx_plain(builder->graph, "relu", TC_PTX_VALUES(value)) : value;
}

static void take_float_suffixes(Builder *builder) {
  take_rounding(builder, false);
  builder->flushes = take(builder, "ftz");
  builder->saturates = take(builder, "sat");
  builder->rectifies = take(builder, "relu");
}

// The op on all the sources, for each half of a packed pair.
static Value apply(const Builder *builder, const char *op) {
  TcPtxGraph *graph = builder->graph;
  TcScalarType type = builder->type.scalar;
  TcPtxValues parts = {0};
  for (int part = 0; part < builder->type.count; part++) {
    TcPtxValues in = {0};
    for (int i = 0; i < builder->instruction->sources.count; i++)
      TC_PUSH(graph->arena, &in, source(builder, i, part, type));
    Value result = tc_ptx_apply(graph, op, (TcLaneTypes){.result = type, .rounding = builder->rounding}, in);
    TC_PUSH(graph->arena, &parts, finish_float(builder, result));
  }
  return tc_ptx_pack(graph, parts);
}

// `min.xorsign.abs`: of the sizes, with the sign of a product.
static Value choose_by_size(const Builder *builder, const char *op) {
  TcPtxGraph *graph = builder->graph;
  TcScalarType type = builder->type.scalar;
  TcScalarType bits = {.width = type.width};
  TcPtxValues parts = {0};
  for (int part = 0; part < builder->type.count; part++) {
    Value a = source(builder, 0, part, type);
    Value b = source(builder, 1, part, type);
    Value signs =
        tc_ptx_plain(graph, "arith.xori", TC_PTX_VALUES(tc_ptx_as(graph, a, bits), tc_ptx_as(graph, b, bits)));
    Value sizes[] = {tc_ptx_plain(graph, "math.absf", TC_PTX_VALUES(a)),
                     tc_ptx_plain(graph, "math.absf", TC_PTX_VALUES(b))};
    Value size = tc_ptx_plain(graph, op, TC_PTX_VALUES(sizes[0], sizes[1]));
    TC_PUSH(graph->arena, &parts,
            tc_ptx_plain(graph, "math.copysign", TC_PTX_VALUES(size, tc_ptx_as(graph, signs, type))));
  }
  return tc_ptx_pack(graph, parts);
}

static Value float_arithmetic(Builder *builder) {
  static const struct {
    const char *name;
    const char *suffix; // NULL if it needs none.
    const char *op;
  } ops[] = {
      {"add", NULL, "arith.addf"},     {"sub", NULL, "arith.subf"},      {"mul", NULL, "arith.mulf"},
      {"fma", NULL, "math.fma"},       {"mad", NULL, "math.fma"},        {"neg", NULL, "arith.negf"},
      {"abs", NULL, "math.absf"},      {"div", "approx", "div.approx"},  {"div", "full", "div.approx"},
      {"div", NULL, "arith.divf"},     {"rcp", "approx", "rcp.approx"},  {"rcp", NULL, "rcp"},
      {"sqrt", "approx", "math.sqrt"}, {"sqrt", NULL, "math.sqrt"},      {"rsqrt", "approx", "math.rsqrt"},
      {"ex2", "approx", "math.exp2"},  {"lg2", "approx", "math.log2"},   {"sin", "approx", "math.sin"},
      {"cos", "approx", "math.cos"},   {"tanh", "approx", "math.tanh"},  {"min", "NaN", "arith.minimumf"},
      {"min", NULL, "arith.minnumf"},  {"max", "NaN", "arith.maximumf"}, {"max", NULL, "arith.maxnumf"},
  };
  take_float_suffixes(builder);
  bool is_by_size = (is(builder, "min") || is(builder, "max")) && take(builder, "xorsign");
  if (is_by_size && !take(builder, "abs")) return unsupported(builder);
  for (int i = 0; i < TC_COUNT(ops); i++) {
    if (is(builder, ops[i].name) && (!ops[i].suffix || take(builder, ops[i].suffix)))
      return (is_by_size ? choose_by_size : apply)(builder, ops[i].op);
  }
  if (!is(builder, "copysign")) return unsupported(builder);
  TcScalarType type = builder->type.scalar;
  return tc_ptx_plain(builder->graph, "math.copysign",
                      TC_PTX_VALUES(source(builder, 1, 0, type), source(builder, 0, 0, type)));
}

static Value resize(const Builder *builder, Value value, bool is_signed, TcScalarType type) {
  if (!is_signed || type.width <= value->type.width) return tc_ptx_as(builder->graph, value, type);
  return tc_ptx_apply(builder->graph, "arith.extsi", (TcLaneTypes){.result = type}, TC_PTX_VALUES(value));
}

static Value multiply(const Builder *builder) {
  TcPtxType type = builder->type;
  Value factors[] = {source(builder, 0, 0, type.scalar), source(builder, 1, 0, type.scalar)};
  const char *op = "arith.muli";
  if (take(builder, "hi")) {
    op = type.is_signed ? "mulhi" : "tt.mulhiui";
  } else if (type.scalar.width < 64 && take(builder, "wide")) {
    type.scalar.width *= 2;
    for (int i = 0; i < 2; i++) factors[i] = resize(builder, factors[i], type.is_signed, type.scalar);
  } else if (!take(builder, "lo")) {
    return unsupported(builder);
  }
  Value product = tc_ptx_plain(builder->graph, op, TC_PTX_VALUES(factors[0], factors[1]));
  if (is(builder, "mul")) return product;
  return tc_ptx_plain(builder->graph, "arith.addi", TC_PTX_VALUES(product, source(builder, 2, 0, type.scalar)));
}

static Value funnel_shift(const Builder *builder) {
  TcPtxGraph *graph = builder->graph;
  Value amount = source(builder, 2, 0, word_type);
  if (!take(builder, "clamp") && take(builder, "wrap"))
    amount = tc_ptx_plain(graph, "arith.andi", TC_PTX_VALUES(amount, tc_ptx_constant(graph, word_type, 31)));
  const char *op = take(builder, "l") ? "shf.l" : take(builder, "r") ? "shf.r" : NULL;
  if (!op) return unsupported(builder);
  return tc_ptx_plain(graph, op,
                      TC_PTX_VALUES(source(builder, 0, 0, word_type), source(builder, 1, 0, word_type), amount));
}

static Value constant(const Builder *builder, TcScalarType type, int64_t value) {
  return tc_ptx_constant(builder->graph, type, (uint64_t)value);
}

static Value test(const Builder *builder, int predicate, Value first, Value second) {
  TcLaneTypes types = {.result = predicate_type, .predicate = predicate};
  const char *op = first->type.format ? "arith.cmpf" : "arith.cmpi";
  return tc_ptx_apply(builder->graph, op, types, TC_PTX_VALUES(first, second));
}

static Value choice(const Builder *builder, Value condition, Value if_true, Value if_false) {
  TcPtxValue value = {TC_PTX_SELECT, if_true->type, .in = {condition, if_true, if_false}, .in_count = 3};
  return tc_ptx_add(builder->graph, value);
}

// The result of a division by zero is unspecified, and the least integer over -1 wraps: neither traps.
static Value divide(const Builder *builder) {
  TcPtxGraph *graph = builder->graph;
  TcPtxType type = builder->type;
  Value divisor = source(builder, 1, 0, type.scalar);
  const char *op = is(builder, "div") ? (type.is_signed ? "div" : "udiv") : (type.is_signed ? "rem" : "urem");
  Value result = tc_ptx_plain(graph, op, TC_PTX_VALUES(source(builder, 0, 0, type.scalar), divisor));
  Value unspecified = tc_ptx_add(graph, (TcPtxValue){TC_PTX_UNWRITTEN, .type = type.scalar});
  return choice(builder, test(builder, INTEGERS_EQUAL, divisor, constant(builder, type.scalar, 0)), unspecified,
                result);
}

static Value find_bit(const Builder *builder) {
  TcScalarType type = builder->type.scalar;
  Value place = tc_ptx_as(builder->graph, apply(builder, builder->type.is_signed ? "bfind" : "ubfind"), word_type);
  if (!take(builder, "shiftamt")) return place;
  Value shift =
      tc_ptx_plain(builder->graph, "arith.subi", TC_PTX_VALUES(constant(builder, word_type, type.width - 1), place));
  return choice(builder, test(builder, INTEGERS_EQUAL, place, constant(builder, word_type, -1)), place, shift);
}

static Value dot_of_bytes(const Builder *builder) {
  TcPtxGraph *graph = builder->graph;
  bool are_signed[] = {builder->type.is_signed, take_type(builder).is_signed};
  Value sum = source(builder, 2, 0, word_type);
  for (int byte = 0; byte < 4; byte++) {
    Value factors[2];
    for (int i = 0; i < 2; i++)
      factors[i] = resize(builder, source(builder, i, byte, (TcScalarType){.width = 8}), are_signed[i], word_type);
    Value product = tc_ptx_plain(graph, "arith.muli", TC_PTX_VALUES(factors[0], factors[1]));
    sum = tc_ptx_plain(graph, "arith.addi", TC_PTX_VALUES(sum, product));
  }
  return sum;
}

static Value integer_arithmetic(const Builder *builder) {
  static const struct {
    const char *name;
    const char *op;
    const char *unsigned_op; // NULL if it is the same.
  } ops[] = {
      {"add", "arith.addi", NULL},
      {"sub", "arith.subi", NULL},
      {"and", "arith.andi", NULL},
      {"or", "arith.ori", NULL},
      {"xor", "arith.xori", NULL},
      {"abs", "math.absi", NULL},
      {"popc", "math.ctpop", NULL},
      {"clz", "math.ctlz", NULL},
      {"brev", "brev", NULL},
      {"prmt", "prmt", NULL},
      {"lop3", "lop3", NULL},
      {"bfi", "bfi", NULL},
      {"bfe", "bfe", "ubfe"},
      {"sad", "sad", "usad"},
      {"min", "arith.minsi", "arith.minui"},
      {"max", "arith.maxsi", "arith.maxui"},
  };
  TcPtxGraph *graph = builder->graph;
  TcPtxType type = builder->type;
  for (int i = 0; i < TC_COUNT(ops); i++) {
    if (is(builder, ops[i].name))
      return apply(builder, type.is_signed || !ops[i].unsigned_op ? ops[i].op : ops[i].unsigned_op);
  }
  if (type.count > 1) return unsupported(builder);
  if (is(builder, "mul") || is(builder, "mad")) return multiply(builder);
  if (is(builder, "shf")) return funnel_shift(builder);
  if (is(builder, "div") || is(builder, "rem")) return divide(builder);
  if (is(builder, "bfind")) return find_bit(builder);
  if (is(builder, "dp4a")) return dot_of_bytes(builder);
  if (is(builder, "mul24") && take(builder, "lo")) return apply(builder, type.is_signed ? "mul24" : "umul24");

  Value first = source(builder, 0, 0, type.scalar);
  if (is(builder, "not"))
    return tc_ptx_plain(graph, "arith.xori", TC_PTX_VALUES(first, tc_ptx_constant(graph, type.scalar, UINT64_MAX)));
  if (is(builder, "neg"))
    return tc_ptx_plain(graph, "arith.subi", TC_PTX_VALUES(tc_ptx_constant(graph, type.scalar, 0), first));
  if (!is(builder, "shl") && !is(builder, "shr")) return unsupported(builder);
  const char *shift = is(builder, "shl") ? "shl" : type.is_signed ? "shr" : "ushr";
  return tc_ptx_plain(graph, shift, TC_PTX_VALUES(first, source(builder, 1, 0, word_type)));
}

static Value convert_to_float(const Builder *builder, Value value, TcPtxType from, bool to_whole, unsigned flags) {
  TcLaneTypes types = {.result = builder->type.scalar, .flags = flags, .rounding = builder->rounding};
  const char *op = from.is_signed ? "arith.sitofp" : "arith.uitofp";
  if (from.scalar.format) op = to_whole ? "to_whole" : "arith.truncf";
  if (types.result.format == &tc_tf32) {
    if (!from.scalar.format || flags) return unsupported(builder);
    op = "to_tf32";
    types.result.format = &tc_f32;
  }
  return finish_float(builder, tc_ptx_apply(builder->graph, op, types, TC_PTX_VALUES(value)));
}

// To the range of the instruction's first type. The result has 64 bits.
static Value clamp(const Builder *builder, Value value, TcPtxType from) {
  TcPtxGraph *graph = builder->graph;
  TcPtxType to = builder->type;
  TcScalarType wide = {.width = 64};
  uint64_t largest = UINT64_MAX >> (64 - to.scalar.width + to.is_signed);
  value = resize(builder, value, from.is_signed, wide);
  if (!from.is_signed)
    return tc_ptx_plain(graph, "arith.minui", TC_PTX_VALUES(value, tc_ptx_constant(graph, wide, largest)));
  Value least = tc_ptx_constant(graph, wide, to.is_signed ? ~largest : 0);
  value = tc_ptx_plain(graph, "arith.maxsi", TC_PTX_VALUES(value, least));
  return tc_ptx_plain(graph, "arith.minsi", TC_PTX_VALUES(value, tc_ptx_constant(graph, wide, largest & INT64_MAX)));
}

// A narrow result fills its register by its own signedness.
static Value convert_to_integer(const Builder *builder, Value value, TcPtxType from) {
  TcPtxType to = builder->type;
  if (from.scalar.format) {
    TcLaneTypes types = {.result = to.scalar, .rounding = builder->rounding};
    value = tc_ptx_apply(builder->graph, to.is_signed ? "to_signed" : "to_unsigned", types, TC_PTX_VALUES(value));
  } else if (builder->saturates) {
    value = clamp(builder, value, from);
    from = (TcPtxType){value->type, true, 1};
  }
  value = resize(builder, value, from.is_signed, to.scalar);
  return to.scalar.width < 32 ? resize(builder, value, to.is_signed, word_type) : value;
}

static Value convert(Builder *builder) {
  TcPtxType to = builder->type;
  TcPtxType from = take_type(builder);
  bool to_whole = take_rounding(builder, true);
  if (take(builder, "rna")) builder->rounding = TC_ROUND_NEAREST_AWAY;
  unsigned flags = take(builder, "satfinite") ? TC_SATURATE : 0;
  take_float_suffixes(builder);
  // Here `ftz` is for f32 alone.
  Builder reading = *builder;
  reading.flushes &= from.scalar.format == &tc_f32;
  builder->flushes &= to.scalar.format == &tc_f32;

  TcPtxValues parts = {0};
  for (int part = 0; part < to.count; part++) {
    // Of two sources, the first becomes the upper half.
    Value value =
        from.count > 1 ? source(&reading, 0, part, from.scalar) : source(&reading, to.count - 1 - part, 0, from.scalar);
    TC_PUSH(builder->graph->arena, &parts,
            to.scalar.format ? convert_to_float(builder, value, from, to_whole, flags)
                             : convert_to_integer(builder, value, from));
  }
  return tc_ptx_pack(builder->graph, parts);
}

// The predicate of arith.cmpi or arith.cmpf; -1 if there is none.
static int take_comparison(const Builder *builder) {
  static const struct {
    const char *name;
    int for_signed;
    int for_unsigned;
    int for_floats;
  } comparisons[] = {{"eq", 0, 0, 1},     {"ne", 1, 1, 6},     {"lt", 2, 6, 4},    {"le", 3, 7, 5},
                     {"gt", 4, 8, 2},     {"ge", 5, 9, 3},     {"lo", 6, 6, -1},   {"ls", 7, 7, -1},
                     {"hi", 8, 8, -1},    {"hs", 9, 9, -1},    {"equ", -1, -1, 8}, {"neu", -1, -1, 13},
                     {"ltu", -1, -1, 11}, {"leu", -1, -1, 12}, {"gtu", -1, -1, 9}, {"geu", -1, -1, 10},
                     {"num", -1, -1, 7},  {"nan", -1, -1, 14}};
  for (int i = 0; i < TC_COUNT(comparisons); i++) {
    if (!take(builder, comparisons[i].name)) continue;
    if (builder->type.scalar.format) return comparisons[i].for_floats;
    return builder->type.is_signed ? comparisons[i].for_signed : comparisons[i].for_unsigned;
  }
  return -1;
}

// A predicate for each half of a pair, or else one and perhaps its opposite. Each may be combined with a third source.
static TcPtxValues compare(Builder *builder) {
  static const char *const combiners[] = {"arith.andi", "arith.ori", "arith.xori"};
  TcPtxGraph *graph = builder->graph;
  TcScalarType type = builder->type.scalar;
  int predicate = take_comparison(builder);
  int combiner = take_one_of(builder, "and or xor");
  builder->flushes = take(builder, "ftz");
  if (predicate < 0) unsupported(builder);
  TcPtxValues results = {0};
  for (int part = 0; part < builder->type.count; part++)
    TC_PUSH(graph->arena, &results,
            test(builder, predicate, source(builder, 0, part, type), source(builder, 1, part, type)));
  if (results.count < builder->instruction->destination_count) {
    Value opposite =
        tc_ptx_plain(graph, "arith.xori", TC_PTX_VALUES(results.items[0], constant(builder, predicate_type, 1)));
    TC_PUSH(graph->arena, &results, opposite);
  }
  for (int i = 0; combiner >= 0 && i < results.count; i++)
    results.items[i] = tc_ptx_plain(graph, combiners[combiner],
                                    TC_PTX_VALUES(results.items[i], source(builder, 2, 0, predicate_type)));
  return results;
}

// As compare, with 1.0 or all ones for true.
static Value compare_to_number(Builder *builder) {
  TcPtxGraph *graph = builder->graph;
  TcPtxType to = builder->type;
  builder->type = take_type(builder);
  TcPtxValues parts = compare(builder);
  TcScalarType part = to.scalar.format ? to.scalar : (TcScalarType){.width = to.scalar.width / parts.count};
  uint64_t if_true = part.format ? tc_float_encode(part.format, 1) : UINT64_MAX;
  for (int i = 0; i < parts.count; i++)
    parts.items[i] = choice(builder, parts.items[i], tc_ptx_constant(graph, part, if_true), constant(builder, part, 0));
  return tc_ptx_pack(graph, parts);
}

static Value classify(const Builder *builder) {
  static const int predicates[] = {FLOATS_LESS, FLOATS_EQUAL, FLOATS_ORDERED, FLOATS_UNORDERED};
  TcScalarType type = builder->type.scalar;
  int kind = take_one_of(builder, "finite infinite number notanumber");
  if (kind < 0 || !type.format) return unsupported(builder);
  Value size = tc_ptx_plain(builder->graph, "math.absf", TC_PTX_VALUES(source(builder, 0, 0, type)));
  return test(builder, predicates[kind], size,
              tc_ptx_constant(builder->graph, type, tc_float_encode(type.format, INFINITY)));
}

static Value choose(const Builder *builder) {
  TcScalarType type = builder->type.scalar;
  return choice(builder, source(builder, 2, 0, predicate_type), source(builder, 0, 0, type),
                source(builder, 1, 0, type));
}

// Also packs a list of sources, and unpacks into a list of destinations.
static void move(const Builder *builder, TcPtxValues *results) {
  TcPtxGraph *graph = builder->graph;
  TcPtxValues listed = builder->instruction->sources.items[0].values;
  int width = builder->type.scalar.width * builder->type.count;
  int count = builder->instruction->destination_count;
  if (width % count != 0 || (listed.count > 0 && width % listed.count != 0)) {
    unsupported(builder);
    return;
  }
  for (int i = 0; listed.count > 1 && i < listed.count; i++) {
    if (listed.items[i]->type.width != width / listed.count)
      listed.items[i] = tc_ptx_as(graph, listed.items[i], (TcScalarType){.width = width / listed.count});
  }
  Value whole = listed.count > 0 ? tc_ptx_pack(graph, listed) : source(builder, 0, 0, builder->type.scalar);
  for (int i = 0; i < count; i++) {
    bool is_kept = count == 1 && whole->type.width == width;
    TC_PUSH(graph->arena, results,
            is_kept ? whole : tc_ptx_part(graph, whole, i, (TcScalarType){.width = width / count}));
  }
}

static Value compute(Builder *builder) {
  if (is(builder, "cvt")) return convert(builder);
  if (is(builder, "selp")) return choose(builder);
  if (is(builder, "set")) return compare_to_number(builder);
  if (is(builder, "testp")) return classify(builder);
  return builder->type.scalar.format ? float_arithmetic(builder) : integer_arithmetic(builder);
}

TcPtxValues tc_ptx_instruction(TcPtxGraph *graph, TcPtxInstruction *instruction) {
  Builder builder = {.graph = graph, .instruction = instruction};
  builder.type = take_type(&builder);
  TcPtxValues results = {0};
  if (instruction->sources.count == 0 || builder.type.scalar.width * builder.type.count > 64) {
    unsupported(&builder);
  } else if (is(&builder, "mov")) {
    move(&builder, &results);
  } else if (is(&builder, "setp")) {
    results = compare(&builder);
  } else {
    TC_PUSH(graph->arena, &results, compute(&builder));
  }
  if (instruction->suffixes.count > 0) unsupported(&builder);
  return results;
}
