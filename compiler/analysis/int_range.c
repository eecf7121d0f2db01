#include "compiler/analysis/int_range.h"

// Nothing is cached, so the search is kept shallow.
enum { MAX_DEPTH = 10 };

static TcIntRange range_of(const TcValue *value, int depth);

static int64_t smaller(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b) {
  return a < b ? b : a;
}

static TcIntRange whole_type(const TcValue *value) {
  int width = (int)smaller(tc_element_type(value->type)->width, 64);
  return (TcIntRange){INT64_MIN >> (64 - width), INT64_MAX >> (64 - width), 0};
}

static TcIntRange either(TcIntRange a, TcIntRange b) {
  return (TcIntRange){smaller(a.min, b.min), larger(a.max, b.max), (int)smaller(a.zero_bits, b.zero_bits)};
}

static TcIntRange unbounded(int64_t zero_bits) {
  return (TcIntRange){INT64_MIN, INT64_MAX, (int)smaller(zero_bits, 62)};
}

static TcIntRange sum(TcIntRange a, TcIntRange b) {
  TcIntRange result = unbounded(smaller(a.zero_bits, b.zero_bits));
  if (__builtin_add_overflow(a.min, b.min, &result.min) || __builtin_add_overflow(a.max, b.max, &result.max)) {
    return unbounded(result.zero_bits);
  }
  return result;
}

static TcIntRange product(TcIntRange a, TcIntRange b) {
  TcIntRange any = unbounded(a.zero_bits + b.zero_bits);
  TcIntRange result = {INT64_MAX, INT64_MIN, any.zero_bits};
  for (int corner = 0; corner < 4; corner++) {
    int64_t value = 0;
    if (__builtin_mul_overflow(corner & 1 ? a.max : a.min, corner & 2 ? b.max : b.min, &value)) return any;
    result = either(result, (TcIntRange){value, value, any.zero_bits});
  }
  return result;
}

static TcIntRange binary_range(const TcOp *op, TcIntRange a, TcIntRange b) {
  if (tc_op_is(op, TC_OP_ARITH_ADDI)) return sum(a, b);
  if (tc_op_is(op, TC_OP_ARITH_SUBI)) return sum(a, product(b, (TcIntRange){-1, -1, 0}));
  if (tc_op_is(op, TC_OP_ARITH_MULI)) return product(a, b);
  if (tc_op_is(op, TC_OP_ARITH_MINSI) || tc_op_is(op, TC_OP_ARITH_MAXSI)) return either(a, b);
  if (tc_op_is(op, TC_OP_ARITH_SHLI) && b.min == b.max && b.min >= 0 && b.min < 62) {
    return product(a, (TcIntRange){INT64_C(1) << b.min, INT64_C(1) << b.min, (int)b.min});
  }
  if (tc_op_is(op, TC_OP_ARITH_DIVSI) && a.min >= 0 && b.min > 0) return (TcIntRange){0, a.max / b.min, 0};
  if (tc_op_is(op, TC_OP_ARITH_REMSI) && a.min >= 0)
    return (TcIntRange){0, b.min > 0 ? smaller(a.max, b.max) : a.max, 0};
  return unbounded(0);
}

// The step is positive, so a signed induction variable lies between the bounds.
static TcIntRange argument_range(const TcValue *argument, int depth) {
  const TcOp *loop = argument->block->region->op;
  if (!tc_op_is(loop, TC_OP_SCF_FOR) || argument->index != 0 || tc_op_flag(loop, "unsignedCmp")) return unbounded(0);
  TcIntRange lower = range_of(loop->operands.items[0], depth);
  TcIntRange step = range_of(loop->operands.items[2], depth);
  return (TcIntRange){lower.min, range_of(loop->operands.items[1], depth).max, either(lower, step).zero_bits};
}

// As if the op's arithmetic did not wrap.
static TcIntRange ideal_range(const TcValue *value, int depth) {
  const TcOp *op = value->op;
  int64_t constant = 0;
  if (!op) return argument_range(value, depth);
  if (tc_value_is_int_constant(value, &constant)) {
    return (TcIntRange){constant, constant, constant ? (int)smaller(__builtin_ctzll((uint64_t)constant), 62) : 62};
  }
  if (tc_op_is(op, TC_OP_TILE_PROGRAM_ID)) return (TcIntRange){0, INT32_MAX, 0};
  if (tc_op_is(op, TC_OP_TILE_NUM_PROGRAMS)) return (TcIntRange){1, INT32_MAX, 0};
  if (tc_op_is(op, TC_OP_TILE_IOTA)) return (TcIntRange){0, value->type->shape[tc_op_int(op, "axis", 0)] - 1, 0};
  TcValue *const *operands = op->operands.items;
  if (tc_op_is(op, TC_OP_ARITH_SELECT)) return either(range_of(operands[1], depth), range_of(operands[2], depth));
  if (tc_op_is(op, TC_OP_ARITH_EXTSI) || tc_op_is(op, TC_OP_ARITH_TRUNCI) || tc_op_is(op, TC_OP_ARITH_INDEX_CAST) ||
      tc_op_is(op, TC_OP_TILE_BROADCAST) || tc_op_is(op, TC_OP_TILE_RESHAPE)) {
    return range_of(operands[0], depth);
  }
  if (tc_op_is(op, TC_OP_ARITH_EXTUI)) {
    TcIntRange source = range_of(operands[0], depth);
    return source.min >= 0 ? source : (TcIntRange){0, whole_type(operands[0]).max * 2 + 1, source.zero_bits};
  }
  if (!tc_op_in_dialect(op, TC_DIALECT_ARITH) || op->operands.count != 2 || operands[0]->type != value->type)
    return unbounded(0);
  return binary_range(op, range_of(operands[0], depth), range_of(operands[1], depth));
}

static TcIntRange range_of(const TcValue *value, int depth) {
  TcIntRange whole = whole_type(value);
  if (depth == MAX_DEPTH) return whole;
  TcIntRange range = ideal_range(value, depth + 1);
  whole.zero_bits = range.zero_bits;
  return range.min >= whole.min && range.max <= whole.max ? range : whole;
}

TcIntRange tc_int_range(const TcValue *value) {
  return range_of(value, 0);
}

bool tc_adds_without_wrapping(const TcValue *value, int64_t span, bool is_signed) {
  TcIntRange range = tc_int_range(value);
  int64_t largest = whole_type(value).max;
  if (span > largest) return false;
  // The sum then differs from the value in its low bits alone.
  if (span >> range.zero_bits == 0) return true;
  return range.max <= largest - span && (is_signed || range.min >= 0);
}
