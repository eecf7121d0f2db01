#include "ir/dialects/tile/print_format.h"

#include <ctype.h>
#include <string.h>

enum { MAX_WIDTH_DIGITS = 2 };

TcFormatPiece tc_next_format_piece(const char **format) {
  TcFormatPiece piece = {.text = {*format, strcspn(*format, "%")}};
  const char *at = *format + piece.text.length;
  if (at[0] == '%' && at[1] == '%') {
    piece.text.length++;
    at += 2;
  } else if (at[0] == '%') {
    at++;
    for (int i = 0; i < MAX_WIDTH_DIGITS && isdigit((unsigned char)*at); i++)
      piece.width = piece.width * 10 + *at++ - '0';
    piece.conversion = (char)(*at && strchr("duxfg", *at) ? *at++ : '?');
  }
  *format = at;
  return piece;
}

void tc_format_add_text(TcText *format, const char *text) {
  for (; *text; text++) {
    if (*text == '%') tc_text_add_char(format, '%');
    tc_text_add_char(format, *text);
  }
}
