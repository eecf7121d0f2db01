// What the rules that turn vector ops into tile ops share.
#pragma once

#include "compiler/conversion.h"

const TcType *tc_vector_of(TcContext *context, int rank, const int64_t *shape, const TcType *element);
// A vector of zeros.
TcValue *tc_vector_zeros(const TcBuilder *builder, const TcType *type);

// The value's lanes in the given shape: its dimension i goes to `dimensions[i]`, and it repeats along the others.
TcValue *tc_vector_arrange(const TcBuilder *builder, TcValue *value, const int *dimensions, int rank,
                           const int64_t *shape);
// Likewise, with its dimensions as the last ones of the shape of `like`.
TcValue *tc_vector_repeat(const TcBuilder *builder, TcValue *value, const TcType *like);
// `chosen` where the mask, which may be NULL, is on.
TcValue *tc_vector_select(const TcBuilder *builder, TcValue *mask, TcValue *chosen, TcValue *other);

// The mask of the vector.mask around the op, or NULL. If there is one, the rewriter now builds before it.
TcValue *tc_vector_leave_mask(TcRewriter *rewriter, const TcOp *op);

// The stages of lower-vector, in order. The last one refuses whatever is left.
bool tc_lower_vector_elements(TcPassRun *run, TcOp *root);
bool tc_lower_vector_memory(TcPassRun *run, TcOp *root);
bool tc_lower_vector_math(TcPassRun *run, TcOp *root);
bool tc_lower_vector_shapes(TcPassRun *run, TcOp *root);
