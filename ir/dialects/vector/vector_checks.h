// What the rows of the vector dialect share.
#pragma once

#include "ir/text/parser.h"

// The type has this shape. A scalar has the shape of rank 0. `what` names the value in the message.
bool tc_verify_shape(const TcOp *op, const char *what, const TcType *type, int rank, const int64_t *shape,
                     TcError *error);
// For a row whose `parse` hook only works out the result's type.
void tc_print_nothing(TcPrinter *printer, const TcOp *op);
// The type of a group's first operand; NULL after an error if it is no vector.
const TcType *tc_draft_vector_type(TcParser *parser, const TcOpDraft *draft, int group);
