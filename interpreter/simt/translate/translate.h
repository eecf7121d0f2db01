// The two front ends.
#pragma once

#include "interpreter/simt/translate/ptx_decoder.h"

void tc_translate_ptx(TcCodeBuilder *builder, const TcOp *function);
void tc_translate_llvm(TcCodeBuilder *builder, const TcOp *function);

// Adds one to the builder's depth. False, with the call refused, if that is too deep.
bool tc_enter_call(TcCodeBuilder *builder);
