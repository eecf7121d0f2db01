// Which of the choices that the IR leaves open are worth trying on a version.
#pragma once

#include "ir/array.h"

typedef TC_LIST(TcChoices) TcChoicesList;

// `source` is the source's entry, or NULL if the inputs were given: those say how memory is laid out.
TcChoicesList tc_choices_to_try(TcArena *arena, const TcOp *source, const TcOp *entry, const TcLaunch *launch,
                                bool may_alias);
// Whether another order could change what the module computes, and not just its rounding.
bool tc_has_free_order(const TcOp *module);
bool tc_is_parallel_loop(const TcOp *op);
// Completes "with ...".
void tc_choices_print(TcText *out, const TcChoices *choices);
