// The precision that a version's ops are allowed, which counts even where the interpreter gives the same bits.
#pragma once

#include "ir/op.h"

// Whether the later version computes in a format with fewer digits than any that the earlier one does.
bool tc_has_coarser_format(const TcOp *earlier, const TcOp *later);
// Whether it computes in a format with fewer digits than f32.
bool tc_has_narrow_format(const TcOp *module);
// Whether the later one lets a dot, a division or a root be less precise. If so, and `out` is not NULL, this says
// where.
bool tc_grants_less_precision(const TcOp *earlier, const TcOp *later, TcText *out);
