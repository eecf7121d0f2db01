// Writing to the standard streams.
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "ir/support/text.h"

// Writes the text and frees it.
void tc_flush_text(TcText *text, FILE *stream);
// Writes the value to standard output and releases it.
void tc_flush_json(json_t *value);
