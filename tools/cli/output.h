// Writing to the standard streams.
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "conformance/harness/verdict.h"

// One that takes escape sequences.
bool tc_is_terminal(FILE *stream);

// Writes the text and frees it.
void tc_flush_text(TcText *text, FILE *stream);
// Likewise. On a terminal, unless NO_COLOR is set, the last line takes the verdict's colour.
void tc_flush_verdict(TcText *text, TcVerdict verdict, FILE *stream);
// Writes the value to standard output and releases it.
void tc_flush_json(json_t *value);
