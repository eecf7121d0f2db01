// The format of tile.print: text with %d, %u and %x for an i64, %f and %g for an f64, and %% for itself.
// A number before the letter is a width, which is filled with zeros.
#pragma once

#include "base/text.h"

typedef struct TcFormatPiece {
  TcSpan text;
  char conversion; // The letter that follows the text; 0 if there is none, and '?' if it is malformed.
  int width;
} TcFormatPiece;

// Moves the format past the piece. It is used up when it is empty.
TcFormatPiece tc_next_format_piece(const char **format);
// Adds text that is to be printed as it is.
void tc_format_add_text(TcText *format, const char *text);
