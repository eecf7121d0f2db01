#include "ir/context.h"

#include <stdlib.h>
#include <string.h>

#include "ir/op_info.h"

TcContext *tc_context_create(void) {
  TcContext *context = tc_allocate(sizeof *context);
  context->file = "<generated>";
  context->text = "";
  context->first_line = 1;
  tc_register_dialects(context);
  return context;
}

void tc_context_destroy(TcContext *context) {
  if (!context) return;
  tc_map_free(&context->types);
  tc_map_free(&context->terms);
  tc_map_free(&context->op_infos);
  tc_map_free(&context->symbols);
  tc_map_free(&context->translations);
  tc_arena_free(&context->arena);
  free(context);
}

void tc_context_locate(const TcContext *context, TcOrigin origin, TcError *error) {
  if (origin.line < context->first_line) return;
  const char *line_start = context->text;
  for (int line = context->first_line; line < origin.line; line++) {
    line_start = strchr(line_start, '\n');
    if (!line_start) return;
    line_start++;
  }
  size_t offset = strnlen(line_start, (size_t)origin.column - 1);
  tc_error_locate(error, context->file, origin.line, line_start, offset);
}

void tc_origin_print(TcText *out, const TcContext *context, TcOrigin origin) {
  const TcLocation *location = origin.location;
  if (!location || !location->file) {
    tc_text_add(out, context->file);
    if (origin.line > 0) tc_text_format(out, ":%d:%d", origin.line, origin.column);
    return;
  }
  tc_text_format(out, "%s:%d:%d", location->file, location->line, location->column);
  const TcLocation *caller = location->caller;
  if (caller) tc_text_format(out, " (called from %s:%d:%d)", caller->file, caller->line, caller->column);
}
