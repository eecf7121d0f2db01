// The operands of dist ops. Each function that returns false or NULL has recorded a finding.
#pragma once

#include "interpreter/schedule/ranks.h"

// A window or a context is the address of this rank's own window. A domain is a record of a TcDomain's fields.
enum { TC_DOMAIN_LANES = 3 };

// This rank's window of the distributed tensor in an operand group.
TcBuffer *tc_in_window(TcExec *exec, const TcStep *step, const char *group);
// The op's domain, or the current one if it names none.
bool tc_in_domain(TcExec *exec, const TcStep *step, TcDomain *domain);
// The member of the domain that a peer or a root names, by its number among all ranks.
bool tc_in_member(TcExec *exec, const TcStep *step, const char *group, TcDomain domain, int *rank);
