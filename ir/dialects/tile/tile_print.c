// Printing in the tile dialect.
#include "ir/dialects/tile/print_format.h"
#include "ir/op.h"

static bool verify_print(const TcOp *op, TcError *error) {
  int count = 0;
  for (const char *format = tc_op_string(op, "format"); *format;) {
    char conversion = tc_next_format_piece(&format).conversion;
    if (!conversion) continue;
    if (conversion == '?') return tc_op_error(op, error, "needs d, u, x, f, g or %% after each %% of its format");
    bool is_float = conversion == 'f' || conversion == 'g';
    if (count < op->operands.count && is_float != (op->operands.items[count]->type->format != NULL)) {
      return tc_op_error(op, error, "needs an %s for %%%c", is_float ? "f64" : "i64", conversion);
    }
    count++;
  }
  return count == op->operands.count || tc_op_error(op, error, "needs %d operands for its format", count);
}

static const TcOpDef ops[] = {
    {"tile.print", .operands = "values:i64|f64*", .attributes = "format:string",
     .syntax = "$format attr-dict {: $values : type($values)}", .verify = verify_print, .effects = TC_WRITES,
     .summary = "Prints scalars by a format, as C's printf does."},
};

const TcDialect tc_dialect_tile_print = {"tile", .ops = ops, .op_count = TC_COUNT(ops)};
