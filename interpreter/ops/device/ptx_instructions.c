// What each scalar PTX instruction computes. One that has a suffix which nothing here reads is not run.
#include "interpreter/ops/device/ptx_graph.h"

typedef const TcPtxValue *Value;

typedef struct Type {
  TcScalarType scalar;
  bool is_signed;
  int count; // 2 for a packed pair.
} Type;

typedef struct Builder {
  TcPtxGraph *graph;
  TcPtxInstruction *instruction;
  Type type;
  TcRounding rounding;
  bool flushes;
  bool saturates;
  bool rectifies;
} Builder;

static const TcScalarType predicate_type = {.width = 1};
static const TcScalarType word_type = {.width = 32};

static Value unsupported(const Builder *builder) {
  const char *start = builder->instruction->name.start;
  return tc_ptx_fail(builder->graph, "'%.*s'", (int)strcspn(start, " \t\n;"), start);
}

static bool is(const Builder *builder, const char *name) {
  return tc_span_is(builder->instruction->name, name);
}

static void remove_suffix(const Builder *builder, int index) {
  TcSpan *suffixes = builder->instruction->suffixes.items;
  int count = --builder->instruction->suffixes.count;
  for (int i = index; i < count; i++) suffixes[i] = suffixes[i + 1];
}

static bool take(const Builder *builder, const char *suffix) {
  for (int i = 0; i < builder->instruction->suffixes.count; i++) {
    if (!tc_span_is(builder->instruction->suffixes.items[i], suffix)) continue;
    remove_suffix(builder, i);
    return true;
  }
  return false;
}

static bool read_type(TcSpan name, Type *type) {
  static const struct {
    const char *name;
    TcScalarType scalar;
  } types[] = {{"pred", {.width = 1}},
               {"8", {.width = 8}},
               {"16", {.width = 16}},
               {"32", {.width = 32}},
               {"64", {.width = 64}},
               {"f16", {16, .format = &tc_f16}},
               {"bf16", {16, .format = &tc_bf16}},
               {"f32", {32, .format = &tc_f32}},
               {"f64", {64, .format = &tc_f64}},
               {"tf32", {32, .format = &tc_tf32}},
               {"e4m3", {8, .format = &tc_f8e4m3fn}},
               {"e5m2", {8, .format = &tc_f8e5m2}},
               {"e2m1", {4, .format = &tc_f4e2m1fn}}};
  bool is_pair = name.length > 2 && memcmp(name.start + name.length - 2, "x2", 2) == 0;
  bool is_integer = name.length > 1 && strchr("bus", name.start[0]) && name.start[1] != 'f';
  TcSpan rest = {name.start + is_integer, name.length - is_integer - (is_pair ? 2 : 0)};
  for (int i = 0; i < TC_COUNT(types); i++) {
    if (!tc_span_is(rest, types[i].name)) continue;
    *type = (Type){types[i].scalar, name.start[0] == 's', is_pair ? 2 : 1};
    return true;
  }
  return false;
}

static Type take_type(const Builder *builder) {
  Type type = {word_type, false, 1};
  for (int i = 0; i < builder->instruction->suffixes.count; i++) {
    if (!read_type(builder->instruction->suffixes.items[i], &type)) continue;
    remove_suffix(builder, i);
    return type;
  }
  unsupported(builder);
  return type;
}

// With `to_whole`, the modes that end in `i`.
static bool take_rounding(Builder *builder, bool to_whole) {
  for (int i = 0; i < builder->instruction->suffixes.count; i++) {
    TcSpan suffix = builder->instruction->suffixes.items[i];
    if (to_whole && suffix.start[--suffix.length] != 'i') continue;
    if (!tc_device_rounding(suffix, &builder->rounding)) continue;
    remove_suffix(builder, i);
    return true;
  }
  return false;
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
  for (int i = 0; i < TC_COUNT(ops); i++) {
    if (is(builder, ops[i].name) && (!ops[i].suffix || take(builder, ops[i].suffix))) return apply(builder, ops[i].op);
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
  Type type = builder->type;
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
  Type type = builder->type;
  for (int i = 0; i < TC_COUNT(ops); i++) {
    if (is(builder, ops[i].name))
      return apply(builder, type.is_signed || !ops[i].unsigned_op ? ops[i].op : ops[i].unsigned_op);
  }
  if (type.count > 1) return unsupported(builder);
  if (is(builder, "mul") || is(builder, "mad")) return multiply(builder);
  if (is(builder, "shf")) return funnel_shift(builder);

  Value first = source(builder, 0, 0, type.scalar);
  if (is(builder, "not"))
    return tc_ptx_plain(graph, "arith.xori", TC_PTX_VALUES(first, tc_ptx_constant(graph, type.scalar, UINT64_MAX)));
  if (is(builder, "neg"))
    return tc_ptx_plain(graph, "arith.subi", TC_PTX_VALUES(tc_ptx_constant(graph, type.scalar, 0), first));
  if (!is(builder, "shl") && !is(builder, "shr")) return unsupported(builder);
  const char *shift = is(builder, "shl") ? "shl" : type.is_signed ? "shr" : "ushr";
  return tc_ptx_plain(graph, shift, TC_PTX_VALUES(first, source(builder, 1, 0, word_type)));
}

static Value convert_to_float(const Builder *builder, Value value, Type from, bool to_whole, unsigned flags) {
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

// A narrow result fills its register by its own signedness.
static Value convert_to_integer(const Builder *builder, Value value, Type from) {
  Type to = builder->type;
  if (from.scalar.format) {
    TcLaneTypes types = {.result = to.scalar, .rounding = builder->rounding};
    value = tc_ptx_apply(builder->graph, to.is_signed ? "to_signed" : "to_unsigned", types, TC_PTX_VALUES(value));
  } else if (builder->saturates) {
    return unsupported(builder);
  }
  value = resize(builder, value, from.is_signed, to.scalar);
  return to.scalar.width < 32 ? resize(builder, value, to.is_signed, word_type) : value;
}

static Value convert(Builder *builder) {
  Type to = builder->type;
  Type from = take_type(builder);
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

static void compare(Builder *builder, TcPtxValues *results) {
  TcScalarType type = builder->type.scalar;
  TcLaneTypes types = {.result = predicate_type, .predicate = take_comparison(builder)};
  builder->flushes = take(builder, "ftz");
  if (types.predicate < 0) unsupported(builder);
  for (int part = 0; part < builder->type.count; part++) {
    Value sides[] = {source(builder, 0, part, type), source(builder, 1, part, type)};
    TC_PUSH(builder->graph->arena, results,
            tc_ptx_apply(builder->graph, type.format ? "arith.cmpf" : "arith.cmpi", types,
                         TC_PTX_VALUES(sides[0], sides[1])));
  }
}

static Value choose(const Builder *builder) {
  TcScalarType type = builder->type.scalar;
  TcPtxValue choice = {
      TC_PTX_SELECT, type, .in_count = 3,
      .in = {source(builder, 2, 0, predicate_type), source(builder, 0, 0, type), source(builder, 1, 0, type)}};
  return tc_ptx_add(builder->graph, choice);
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
    compare(&builder, &results);
  } else {
    TC_PUSH(graph->arena, &results, compute(&builder));
  }
  if (instruction->suffixes.count > 0) unsupported(&builder);
  return results;
}
