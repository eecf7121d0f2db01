// JSON strings and files.
#pragma once

#include <jansson.h>

#include "base/error.h"

// Bytes that are not UTF-8 are replaced.
json_t *tc_json_text(const char *text);

// NULL on an error.
json_t *tc_json_read(const char *path, TcError *error);
// Whole or not at all.
bool tc_json_write(const char *path, const json_t *value, TcError *error);
