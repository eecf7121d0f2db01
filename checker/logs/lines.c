#include "checker/logs/lines.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/packed.h"
#include "ir/size_limits.h"

enum { CHUNK_SIZE = 1 << 16 };
static const char digits[] = "0123456789";

void tc_lines_open(TcLines *lines, int descriptor, const char *file) {
  *lines = (TcLines){.stream = gzdopen(descriptor, "rb"), .file = file, .chunk = tc_allocate(CHUNK_SIZE)};
}

void tc_lines_close(TcLines *lines) {
  gzclose(lines->stream);
  free(lines->chunk);
  tc_text_free(&lines->line);
  tc_text_free(&lines->prefix);
}

// A gzip stream that stops short is no failure here: a crash leaves one, and what it holds is good.
static bool refill(TcLines *lines) {
  int size = gzread(lines->stream, lines->chunk, CHUNK_SIZE);
  if (size < 0) return tc_error_in_file(&lines->failure, lines->file, "cannot read: it is damaged, or is not a file");
  int status = Z_OK;
  gzerror(lines->stream, &status);
  lines->is_truncated |= status == Z_BUF_ERROR;
  lines->chunk_next = 0;
  lines->chunk_end = (size_t)size;
  bool is_start = lines->number == 0 && lines->line.length == 0;
  return size > 0 &&
         (!is_start || tc_refuse_packed((TcSpan){lines->chunk, lines->chunk_end}, lines->file, &lines->failure));
}

// Escape sequences are ESC [ parameters letter. A log that was copied from a web page has no-break spaces.
static void clean(TcText *line) {
  char *end = line->bytes + line->length;
  char *to = line->bytes + strcspn(line->bytes, "\x1B\xC2");
  for (const char *from = to; from < end; from++) {
    if (from[0] == '\x1B' && from[1] == '[') {
      from += 2 + strspn(from + 2, "0123456789;:?");
    } else if (tc_starts_with(from, "\xC2\xA0")) {
      *to++ = ' ';
      from++;
    } else if (*from != '\0') {
      *to++ = *from;
    }
  }
  while (to > line->bytes && (to[-1] == ' ' || to[-1] == '\t')) to--;
  tc_text_truncate(line, (size_t)(to - line->bytes));
}

// A line ends with LF, CR or both.
static const char *find_line_end(const char *start, size_t length) {
  for (const char *end = start + length; start < end; start++) {
    if (*start == '\n' || *start == '\r') return start;
  }
  return NULL;
}

bool tc_lines_next(TcLines *lines) {
  tc_text_truncate(&lines->line, 0);
  lines->is_unended = true;
  while (lines->is_unended && (lines->chunk_next < lines->chunk_end || refill(lines))) {
    lines->chunk_next += lines->follows_return && lines->chunk[lines->chunk_next] == '\n';
    const char *start = lines->chunk + lines->chunk_next;
    size_t left = lines->chunk_end - lines->chunk_next;
    const char *newline = find_line_end(start, left);
    lines->follows_return = newline && *newline == '\r';
    size_t length = newline ? (size_t)(newline - start) : left;
    if (lines->line.length + length > TC_MAX_TEXT_SIZE)
      return tc_error_in_file(&lines->failure, lines->file, "a line is longer than %zu MiB", TC_MAX_TEXT_SIZE >> 20);
    tc_text_add_bytes(&lines->line, start, length);
    lines->chunk_next += newline ? length + 1 : length;
    lines->is_unended = !newline;
  }
  if (lines->is_unended && lines->line.length == 0) return false;
  if (lines->number < INT32_MAX) lines->number++;
  clean(&lines->line);
  return true;
}

void tc_lines_learn_prefix(TcLines *lines, size_t length) {
  tc_text_truncate(&lines->prefix, 0);
  tc_text_add_bytes(&lines->prefix, lines->line.bytes, length);
}

// The length of a number with the spaces that pad it; 0 if none starts here.
static size_t number_length(const char *text) {
  size_t padding = strspn(text, " ");
  return isdigit((unsigned char)text[padding]) ? padding + strspn(text + padding, digits) : 0;
}

const char *tc_lines_content(const TcLines *lines) {
  const char *line = tc_text_string(&lines->line);
  const char *at = line;
  // A header may follow other output on its line, such as pytest's dots. The next lines share only whole words with it.
  const char *past_words = line;
  for (const char *model = tc_text_string(&lines->prefix); *model;) {
    if (number_length(model) && number_length(at)) {
      model += number_length(model);
      at += number_length(at);
    } else if (*model == *at) {
      if (*at == ' ' && at > line && at[-1] != ' ') past_words = at + 1;
      model++;
      at++;
    } else {
      // An empty line may have lost the space that ends its prefix.
      return *at == '\0' && model[strspn(model, " \t")] == '\0' ? at : past_words;
    }
  }
  return at;
}
