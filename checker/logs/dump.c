// MLIR prints a dump's op from the first column, and indents all within it but labels. That is how its end is found.
#include "checker/logs/dump.h"

#include <stdio.h>
#include <string.h>

#include "checker/logs/ptx_dump.h"
#include "checker/logs/scan.h"
#include "ir/size_limits.h"

typedef enum Place {
  OUTSIDE,
  BEFORE_OP,
  IN_OP,
  AFTER_OP,
  BEFORE_RESOURCES,
  IN_RESOURCES,
} Place;

typedef struct Cutter {
  TcDumpReader *reader;
  TcLines lines;
  TcDump dump;
  bool has_dump;
  TcPtxDump ptx;
  Place place;
  size_t last_line_start;
  int last_noise_line;
  bool saw_output;
  bool in_internal_dump;
} Cutter;

static bool ends_with(const char *line, char last) {
  size_t length = strlen(line);
  return length > 0 && line[length - 1] == last;
}

static bool starts_module(const char *line) {
  return tc_starts_with(line, "module ") || tc_starts_with(line, "builtin.module ") ||
         tc_starts_with(line, "\"builtin.module\"(");
}

// Passes run on modules and on symbols, whose names are like func.func.
static bool starts_op(const char *line) {
  bool has_no_name = tc_starts_with(line, "util.initializer ") || tc_starts_with(line, "vm.initializer ") ||
                     tc_starts_with(line, "spirv.module ");
  if (starts_module(line) || has_no_name) return ends_with(line, '{');
  bool is_generic = line[0] == '"';
  const char *name = is_generic ? line + 1 : line;
  size_t length = tc_identifier_length(name);
  if (!memchr(name, '.', length)) return false;
  return is_generic ? tc_starts_with(name + length, "\"(") : name[length] == ' ' && strchr(name, '@');
}

static bool is_caret(const char *line) {
  return strchr(line, '^') && line[strspn(line, " \t^~")] == '\0';
}

static void add_line(Cutter *cutter, const char *line) {
  cutter->last_line_start = cutter->dump.text.length;
  tc_text_add(&cutter->dump.text, line);
  tc_text_add_char(&cutter->dump.text, '\n');
}

static void note_error(TcDumpReader *reader, const char *line) {
  bool is_better = reader->first_error[0] == '\0' || (strstr(line, "rror") && !strstr(reader->first_error, "rror"));
  if (is_better) snprintf(reader->first_error, sizeof reader->first_error, "%s", line);
}

// An empty line stands in for it, so that messages still give the lines of the log.
static void drop_line(Cutter *cutter, const char *line) {
  note_error(cutter->reader, line);
  cutter->last_noise_line = cutter->lines.number;
  add_line(cutter, "");
}

// A diagnostic quotes a line of source, which may well be IR, and then puts a caret under it.
static void drop_quotation(Cutter *cutter) {
  if (cutter->last_noise_line == cutter->lines.number - 2) {
    tc_text_truncate(&cutter->dump.text, cutter->last_line_start);
    add_line(cutter, "");
  }
  add_line(cutter, "");
}

static void add_outer_line(Cutter *cutter, const char *line) {
  add_line(cutter, line);
  bool may_be_cut = cutter->lines.is_unended && !ends_with(line, '}') && !ends_with(line, ')');
  cutter->place = ends_with(line, '{') || may_be_cut ? IN_OP : AFTER_OP;
  cutter->dump.op_end = cutter->dump.text.length;
}

static void read_before_op(Cutter *cutter, const char *line) {
  if (starts_op(line)) {
    cutter->dump.op_start = cutter->dump.text.length;
    cutter->dump.is_module = starts_module(line);
    add_outer_line(cutter, line);
  } else if (tc_alias_definition_length(line)) {
    add_line(cutter, line);
  } else {
    drop_line(cutter, line);
  }
}

static void read_in_op(Cutter *cutter, const char *line) {
  if (line[0] == '}') {
    add_outer_line(cutter, line);
  } else if (is_caret(line)) {
    drop_quotation(cutter);
  } else if (line[0] == ' ' || line[0] == '^' || line[0] == '\0') {
    add_line(cutter, line);
  } else {
    if (starts_op(line) || line[0] == '%') cutter->dump.state = TC_DUMP_INTERLEAVED;
    drop_line(cutter, line);
  }
}

static void read_outside(Cutter *cutter, const char *line) {
  note_error(cutter->reader, line);
  if (strstr(line, "internal IR Dump")) cutter->in_internal_dump = true;
  if (!cutter->in_internal_dump && (starts_module(line) || strcmp(line, "// -----") == 0)) cutter->saw_output = true;
}

static void read_after_op(Cutter *cutter, const char *line) {
  bool is_alias = tc_alias_definition_length(line) > 0;
  if (line[0] == '\0') {
    cutter->place = BEFORE_RESOURCES;
  } else if (strcmp(line, "{-#") == 0) {
    add_line(cutter, line);
    cutter->place = IN_RESOURCES;
  } else if (cutter->place == AFTER_OP && is_alias) {
    if (!cutter->lines.is_unended) add_line(cutter, line);
  } else {
    if (is_alias || starts_op(line)) cutter->place = OUTSIDE;
    read_outside(cutter, line);
  }
}

static void read_in_resources(Cutter *cutter, const char *line) {
  bool is_last = strcmp(line, "#-}") == 0;
  if (is_last || line[0] == ' ') add_line(cutter, line);
  if (is_last) cutter->place = OUTSIDE;
}

static bool is_unfinished(const Cutter *cutter) {
  return cutter->place == BEFORE_OP || cutter->place == IN_OP || cutter->place == IN_RESOURCES;
}

static void finish_dump(Cutter *cutter, TcDumpState if_unfinished) {
  if (!cutter->has_dump) return;
  if (is_unfinished(cutter)) cutter->dump.state = if_unfinished;
  cutter->reader->handler(cutter->reader->state, &cutter->dump);
}

static void start_dump(Cutter *cutter, const char *header) {
  TcDump *dump = &cutter->dump;
  TcDumpState state = is_unfinished(cutter) ? TC_DUMP_INTERLEAVED : TC_DUMP_WHOLE;
  finish_dump(cutter, TC_DUMP_INTERLEAVED);
  tc_text_truncate(&dump->text, 0);
  *dump = (TcDump){.header = tc_header_parse(header),
                   .state = state,
                   .file = cutter->lines.file,
                   .first_line = cutter->lines.number,
                   .text = dump->text,
                   .follows_output = cutter->saw_output};
  dump->header.number = ++cutter->reader->header_count;
  add_line(cutter, "");
  tc_lines_learn_prefix(&cutter->lines, (size_t)(header - cutter->lines.line.bytes));
  cutter->has_dump = true;
  cutter->place = BEFORE_OP;
  cutter->saw_output = cutter->in_internal_dump = false;
}

static void finish_ptx(Cutter *cutter) {
  TcPtxDump *ptx = &cutter->ptx;
  if (!ptx->is_open) return;
  TcSource source = {cutter->lines.file, {tc_text_string(&ptx->text), ptx->text.length}, ptx->first_line};
  cutter->reader->ptx_handler(cutter->reader->state, source);
  tc_text_free(&ptx->text);
  *ptx = (TcPtxDump){0};
}

// False if the line is none of a PTX dump's.
static bool read_ptx(Cutter *cutter, const char *line) {
  if (cutter->ptx.is_open && tc_add_ptx_line(&cutter->ptx, line)) return true;
  finish_ptx(cutter);
  if (!cutter->reader->ptx_handler || !tc_starts_ptx_dump(line)) return false;
  finish_dump(cutter, TC_DUMP_INTERLEAVED);
  cutter->has_dump = false;
  cutter->place = OUTSIDE;
  cutter->ptx = (TcPtxDump){.is_open = true, .first_line = cutter->lines.number + 1};
  return true;
}

static void read_line(Cutter *cutter) {
  if (read_ptx(cutter, tc_text_string(&cutter->lines.line))) return;
  const char *header = tc_header_find(tc_text_string(&cutter->lines.line));
  if (header) {
    start_dump(cutter, header);
    return;
  }
  const char *line = tc_lines_content(&cutter->lines);
  switch (cutter->place) {
  case OUTSIDE: read_outside(cutter, line); break;
  case BEFORE_OP: read_before_op(cutter, line); break;
  case IN_OP: read_in_op(cutter, line); break;
  case AFTER_OP:
  case BEFORE_RESOURCES: read_after_op(cutter, line); break;
  case IN_RESOURCES: read_in_resources(cutter, line); break;
  }
}

bool tc_read_dumps(TcDumpReader *reader, int descriptor, const char *file, TcError *error) {
  Cutter cutter = {.reader = reader};
  TcError *failure = &cutter.lines.failure;
  tc_lines_open(&cutter.lines, descriptor, file);
  while (failure->kind == TC_ERROR_NONE && tc_lines_next(&cutter.lines)) {
    read_line(&cutter);
    if (cutter.dump.text.length > TC_MAX_TEXT_SIZE || cutter.ptx.text.length > TC_MAX_TEXT_SIZE)
      tc_error_in_file(failure, file, "a dump is larger than the limit of %zu MiB", TC_MAX_TEXT_SIZE >> 20);
  }
  bool ok = failure->kind == TC_ERROR_NONE;
  if (ok) {
    finish_dump(&cutter, TC_DUMP_CUT_SHORT);
    finish_ptx(&cutter);
    reader->is_truncated |= cutter.lines.is_truncated;
  } else {
    *error = *failure;
  }
  tc_text_free(&cutter.dump.text);
  tc_text_free(&cutter.ptx.text);
  tc_lines_close(&cutter.lines);
  return ok;
}
