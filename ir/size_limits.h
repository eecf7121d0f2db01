// The limits on IR text. docs/reference/command-line.md states them for users.
#pragma once

#include <stdint.h>

enum {
  TC_MAX_RANK = 16,
  TC_MAX_NESTING = 200, // Of regions, types, attributes and affine expressions together.
  TC_MAX_OPERAND_GROUPS = 12,
  TC_MAX_ATTRIBUTES = 1000,  // In one dictionary.
  TC_MAX_SPELLING = 1 << 20, // Bytes of one type, with its aliases expanded.
};

#define TC_MAX_TEXT_SIZE ((size_t)1 << 30)
#define TC_MAX_ELEMENTS (INT64_C(1) << 40)
