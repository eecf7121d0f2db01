// tt.extern_elementwise: the functions of NVIDIA's libdevice, by symbol.
#include "interpreter/ops/device/device_ops.h"
#include "interpreter/ops/triton/libdevice.h"

typedef struct Function {
  // Without `__nv_` and any rounding such as `_rz`. An `f` after a name is its f32 form.
  const char *names;
  const char *kinds; // `f` or `i` for each operand, and then for the result.
  const char *op;    // A name for tc_device_op, or a dialect that has an op of this name. NULL for the name itself.
  TcRounding rounding;
} Function;

static const Function functions[] = {
    {"acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor log log10 log1p log2 round "
     "rsqrt sin sinh sqrt tan tanh trunc",
     "ff", .op = "math"},
    {"atan2 copysign", "fff", .op = "math"},
    {"fma", "ffff", .op = "math"},
    {"cospi cyl_bessel_i0 cyl_bessel_i1 erfcinv erfcx erfinv exp10 j0 j1 lgamma logb normcdf normcdfinv rcbrt saturate "
     "sinpi tgamma y0 y1",
     .kinds = "ff"},
    {"fdim hypot nextafter remainder rhypot", .kinds = "fff"},
    {"norm3d rnorm3d", .kinds = "ffff"},
    {"norm4d rnorm4d", .kinds = "fffff"},
    {"jn yn", .kinds = "iff"},
    {"fabs", "ff", .op = "math.absf"},
    {"rint nearbyint", "ff", .op = "math.roundeven"},
    {"pow", "fff", .op = "math.powf"},
    {"powi", "fif", .op = "math.fpowi"},
    {"fmod", "fff", .op = "arith.remf"},
    {"fmax", "fff", .op = "arith.maxnumf"},
    {"fmin", "fff", .op = "arith.minnumf"},
    {"ldexp scalbn", "fif", .op = "ldexp"},

    {"fadd dadd", "fff", .op = "arith.addf"},
    {"fsub dsub", "fff", .op = "arith.subf"},
    {"fmul dmul", "fff", .op = "arith.mulf"},
    {"fdiv ddiv", "fff", .op = "arith.divf"},
    {"fsqrt dsqrt", "ff", .op = "math.sqrt"},
    {"frsqrt", "ff", .op = "math.rsqrt"},
    {"frcp drcp", "ff", .op = "rcp"},
    {"fdivide", "fff", .op = "div.approx"},

    {"isnan isnand", "fi", .op = "math.isnan"},
    {"isinf isinfd", "fi", .op = "math.isinf"},
    {"finite isfinited", "fi", .op = "math.isfinite"},
    {"signbit signbitd", "fi", .op = "signbit"},
    {"ilogb double2hiint double2loint", .kinds = "fi"},
    {"hiloint2double", .kinds = "iif"},
    {"float2int float2ll double2int double2ll llrint", "fi", .op = "to_signed"},
    {"llround", "fi", "to_signed", TC_ROUND_NEAREST_AWAY},
    {"float2uint float2ull double2uint double2ull", "fi", .op = "to_unsigned"},
    {"int2float int2double ll2float ll2double", "if", .op = "arith.sitofp"},
    {"uint2float uint2double ull2float ull2double", "if", .op = "arith.uitofp"},
    {"double2float", "ff", .op = "arith.truncf"},
    {"float_as_int float_as_uint double_as_longlong", "fi", .op = "arith.bitcast"},
    {"int_as_float uint_as_float longlong_as_double", "if", .op = "arith.bitcast"},

    {"abs llabs", "ii", .op = "math.absi"},
    {"clz clzll", "ii", .op = "math.ctlz"},
    {"popc popcll", "ii", .op = "math.ctpop"},
    {"brev brevll", "ii", .op = "brev"},
    {"ffs ffsll", "ii", .op = "ffs"},
    {"mulhi mul64hi", "iii", .op = "mulhi"},
    {"umulhi umul64hi", "iii", .op = "tt.mulhiui"},
    {"hadd mul24 rhadd uhadd umul24 urhadd", .kinds = "iii"},
    {"byte_perm sad usad", .kinds = "iiii"},
};

static bool lists(const char *names, TcSpan name) {
  while (*names) {
    size_t length = strcspn(names, " ");
    if (length == name.length && memcmp(names, name.start, length) == 0) return true;
    names += length + (names[length] == ' ');
  }
  return false;
}

// Shortens the name to the one that is listed.
static const Function *find(TcSpan *name) {
  for (int i = 0; i < TC_COUNT(functions); i++) {
    if (lists(functions[i].names, *name)) return &functions[i];
  }
  if (name->length == 0 || name->start[name->length - 1] != 'f') return NULL;
  name->length--;
  return find(name);
}

static bool has_kinds(const TcOp *op, const char *kinds) {
  if ((int)strlen(kinds) != op->operands.count + 1) return false;
  for (int i = 0; kinds[i]; i++) {
    const TcValue *value = i < op->operands.count ? op->operands.items[i] : tc_op_result(op);
    TcScalarType type = tc_lane_type(value->type);
    if ((kinds[i] == 'f') != (type.format != NULL) || (type.width != 32 && type.width != 64)) return false;
  }
  return true;
}

const TcBorrowed *tc_find_in_libdevice(const TcOp *op, const char *symbol, TcArena *arena) {
  if (!tc_starts_with(symbol, "__nv_")) return NULL;
  TcSpan name = tc_span(symbol + strlen(tc_starts_with(symbol, "__nv_fast_") ? "__nv_fast_" : "__nv_"));
  const char *suffix = strrchr(name.start, '_');
  TcRounding rounding = TC_ROUND_NEAREST_EVEN;
  if (suffix && tc_device_rounding(tc_span(suffix + 1), &rounding)) name.length = (size_t)(suffix - name.start);
  const Function *function = find(&name);
  if (!function || !has_kinds(op, function->kinds)) return NULL;

  const char *op_name = function->op;
  if (!op_name || strcmp(op_name, "math") == 0)
    op_name = tc_arena_format(arena, "%s%.*s", op_name ? "math." : "", TC_SPAN_ARGS(name));
  TcBorrowed *call = tc_borrow(op, arena, tc_device_op(op_name, rounding));
  call->types.rounding = function->rounding != TC_ROUND_NEAREST_EVEN ? function->rounding : rounding;
  // The driver learns from `integer_operands` which operands of a float function are integers.
  if (call->op->integer_operands) call->types.operand = call->types.result;
  return call;
}

static const void *prepare(const TcOp *op, TcArena *arena) {
  return tc_find_in_libdevice(op, tc_op_string(op, "symbol"), arena);
}

// A Bessel function takes time in proportion to its order, which is the only integer that comes first.
static bool check_orders(TcExec *exec, const TcBorrowed *call, const TcData *first) {
  enum { LARGEST_ORDER = 10000 };
  for (int64_t i = 0; (call->op->integer_operands & 1) && i < first->count; i++) {
    if (first->lanes[i].integer > LARGEST_ORDER) return tc_unchecked(exec, "has an order above %d", LARGEST_ORDER);
  }
  return true;
}

static bool extern_elementwise(TcExec *exec, const TcStep *step) {
  const TcBorrowed *call = step->plan;
  if (!call) return tc_unchecked(exec, "calls %s, which is not supported", tc_op_string(step->op, "symbol"));
  return check_orders(exec, call, tc_in(exec, step, 0)) && tc_run_borrowed(exec, step);
}

static const TcOpMeaning ops[] = {
    {TC_OP_TT_EXTERN_ELEMENTWISE, extern_elementwise, prepare, .is_lanewise = true},
    {TC_OP_TILE_LIBDEVICE, extern_elementwise, prepare, .is_lanewise = true},
};

const TcOpTable tc_ops_tt_libdevice = {ops, TC_COUNT(ops)};
