// Writing to the standard streams.
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "checker/report/verdict.h"

// One line of standard error, which each call replaces. It is shown only on a terminal.
void tc_show_progress(const char *format, ...) TC_PRINTF(1);
void tc_clear_progress(void);
// On standard error, unless the message is NULL.
void tc_show_warning(const char *message);
// Writes the text and frees it.
void tc_flush_text(TcText *text, FILE *stream);
// Likewise. On a terminal, unless NO_COLOR is set, the last line takes the verdict's colour.
void tc_flush_verdict(TcText *text, TcVerdict verdict, FILE *stream);
// Writes the value to standard output and releases it.
void tc_flush_json(json_t *value);
