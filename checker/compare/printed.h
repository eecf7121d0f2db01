// Compares what two runs printed. The order of lines is free, since that of programs and parallel iterations is.
#pragma once

#include "base/text.h"

// False if the two agree. Else appends how they do not. A line that showed poison may become any other.
bool tc_printed_text_changed(const TcText *earlier, const TcText *later, TcText *description);
