// How large a program and its inputs are. Each step of a reduction makes this less, so that the steps end.
#pragma once

#include "checker/reduce/draft.h"

typedef struct TcSize {
  int ops; // As the text shows them: all but the module, and terminators that hand nothing on.
  // From the most to the least important.
  double measures[5];
} TcSize;

TcSize tc_size_of(const TcDraft *draft);
bool tc_is_smaller(const TcSize *size, const TcSize *other);
