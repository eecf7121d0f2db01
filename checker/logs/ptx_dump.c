#include "checker/logs/ptx_dump.h"

#include <ctype.h>
#include <string.h>

bool tc_starts_ptx_dump(const char *line) {
  return tc_starts_with(line, "// -----// NVPTX Dump //");
}

bool tc_add_ptx_line(TcPtxDump *dump, const char *line) {
  const char *start = line + strspn(line, " \t");
  bool is_comment = tc_starts_with(start, "//");
  bool is_directive = start[0] == '.' && isalpha((unsigned char)start[1]);
  bool is_bracket = start[0] == '\0' || (strchr("{(;", start[0]) && start[1] == '\0');
  if (strstr(line, "IR Dump") || !(dump->depth > 0 || is_comment || is_directive || is_bracket)) return false;
  // A file's name may hold anything.
  for (const char *at = start; *at && *at != '"' && !tc_starts_with(at, "//"); at++)
    dump->depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
  tc_text_add(&dump->text, line);
  tc_text_add_char(&dump->text, '\n');
  return true;
}
