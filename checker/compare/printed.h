// Compares what two runs printed. The order of lines is free, since that of programs and parallel iterations is.
#pragma once

#include "interpreter/run.h"

// False if the two agree. Else appends how they do not. A line that showed poison may become any other.
// `has_copies` is for Triton's threads, which each print their copy of an element, and pad its index with spaces.
bool tc_printed_text_changed(const TcText *earlier, const TcText *later, bool has_copies, TcText *description);
// Whether the texts differ only in their numbers, and both runs kept the values behind all of those.
bool tc_prints_other_numbers(const TcText *earlier_text, const TcRunResult *earlier, const TcText *later_text,
                             const TcRunResult *later);
