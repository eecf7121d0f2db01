#include "base/quote.h"

#include <string.h>

void tc_add_shell_word(TcText *out, const char *word) {
  static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./,";
  const char *quote = word[0] && word[strspn(word, plain)] == '\0' ? "" : "'";
  tc_text_add(out, quote);
  for (; *word; word++) {
    if (*word == '\'') tc_text_add(out, "'\\'");
    tc_text_add_char(out, *word);
  }
  tc_text_add(out, quote);
}

void tc_add_shell_path(TcText *out, const char *path) {
  if (path[0] == '-') tc_text_add(out, "./");
  tc_add_shell_word(out, path);
}
