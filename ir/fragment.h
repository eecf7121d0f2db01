// Parses pieces of text into IR that exists already. The text can use no alias.
#pragma once

#include "ir/edit.h"

// Puts the ops before another, whose origin they take. In the text, $0, $1 and so on stand for the values.
// Gives the last op, or NULL on an error. The ops are not yet verified.
TcOp *tc_parse_ops_before(TcOp *before, const char *text, TcValueList values, TcError *error);
// NULL on an error.
const TcAttr *tc_parse_attr_text(TcContext *context, const char *text, TcError *error);
