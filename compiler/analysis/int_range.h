// What is known of an integer from the ops that make it. Promises such as tt.divisibility are not trusted.
#pragma once

#include "ir/op.h"

// Holds for every lane, read as signed.
typedef struct TcIntRange {
  int64_t min;
  int64_t max;
  int zero_bits; // So many low bits are 0.
} TcIntRange;

TcIntRange tc_int_range(const TcValue *value);
// Whether adding any number from 0 to `span` to the value keeps it within its type, as signed or as unsigned.
bool tc_adds_without_wrapping(const TcValue *value, int64_t span, bool is_signed);
