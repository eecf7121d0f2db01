// Strings for JSON.
#pragma once

#include <jansson.h>

// Bytes that are not UTF-8 are replaced.
json_t *tc_json_text(const char *text);
