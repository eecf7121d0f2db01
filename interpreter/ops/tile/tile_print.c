// Printing in the tile dialect.
#include <inttypes.h>

#include "interpreter/step.h"
#include "ir/dialects/tile/print_format.h"

static void print_value(TcText *out, TcFormatPiece piece, const TcData *data) {
  TcLane lane = data->lanes[0];
  switch (tc_lane_poison(data, 0) ? '?' : piece.conversion) {
  case 'd': tc_text_format(out, "%0*" PRId64, piece.width, lane.integer); break;
  case 'u': tc_text_format(out, "%0*" PRIu64, piece.width, (uint64_t)lane.integer); break;
  case 'x': tc_text_format(out, "%0*" PRIx64, piece.width, (uint64_t)lane.integer); break;
  case 'f': tc_text_format(out, "%0*f", piece.width, lane.real); break;
  case 'g': tc_text_format(out, "%0*g", piece.width, lane.real); break;
  default: tc_text_add(out, "poison");
  }
}

static bool print(TcExec *exec, const TcStep *step) {
  if (!exec->options->printed) return true;
  TcText text = {0};
  int operand = 0;
  for (const char *format = tc_op_string(step->op, "format"); *format;) {
    TcFormatPiece piece = tc_next_format_piece(&format);
    tc_text_add_bytes(&text, piece.text.start, piece.text.length);
    if (piece.conversion) print_value(&text, piece, tc_in(exec, step, operand++));
  }
  bool ok = tc_program_print(exec, tc_text_string(&text));
  tc_text_free(&text);
  return ok;
}

static const TcOpMeaning ops[] = {{TC_OP_TILE_PRINT, .run = print}};

const TcOpTable tc_ops_tile_print = {ops, TC_COUNT(ops)};
