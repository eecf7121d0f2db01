// What memref.prefetch and affine.prefetch share.
#pragma once

#include "ir/op.h"

// `read, locality<3>, data`
bool tc_parse_prefetch_hints(TcParser *parser, TcOpDraft *draft);
void tc_print_prefetch_hints(TcPrinter *printer, const TcOp *op);
