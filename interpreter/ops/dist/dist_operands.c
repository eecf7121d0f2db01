#include "interpreter/ops/dist/dist_operands.h"

#include <inttypes.h>

TcBuffer *tc_in_window(TcExec *exec, const TcStep *step, const char *group) {
  TcBuffer *buffer = NULL;
  int64_t offset = 0;
  if (!tc_resolve_address(exec, tc_in_named(exec, step, group), 0, &buffer, &offset)) return NULL;
  TcTypeList arguments = tc_function_type(tc_launch_of(exec)->entry)->inputs;
  if (buffer->argument >= 0 && arguments.items[buffer->argument] == tc_op_operand(step->op, group)->type) return buffer;
  tc_unchecked(exec, "has a distributed tensor that is no argument of the entry");
  return NULL;
}

bool tc_in_domain(TcExec *exec, const TcStep *step, TcDomain *domain) {
  const TcData *record = tc_in_named(exec, step, "domain");
  *domain = *tc_current_domain(exec);
  if (!record) return true;
  if (!tc_require_defined(exec, record, NULL, "domain")) return false;
  if (record->count != TC_DOMAIN_LANES) return tc_unchecked(exec, "has a domain that dist.domain did not make");
  *domain = (TcDomain){record->lanes[0].integer, record->lanes[1].integer, record->lanes[2].integer};
  return true;
}

bool tc_in_member(TcExec *exec, const TcStep *step, const char *group, TcDomain domain, int *rank) {
  int64_t index = 0;
  if (!tc_in_int(exec, step, tc_op_group(step->op, group).start, group, &index)) return false;
  if (index < 0 || index >= domain.count) {
    return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1,
                        "has the %s %" PRId64 ", but its domain has %" PRId64 " members", group, index, domain.count);
  }
  *rank = tc_domain_member(domain, index);
  return true;
}
