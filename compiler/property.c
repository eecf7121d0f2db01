#include "compiler/property.h"

#include <string.h>

#include "compiler/names.h"

static const char ABSENCE[] = "no-";

static const TcProperty *find_property(const char *name) {
  for (const TcProperty *const *property = tc_properties; *property; property++) {
    if (strcmp((*property)->name, name) == 0) return *property;
  }
  return NULL;
}

static bool is_op_or_dialect(const char *name) {
  for (const TcDialect *const *dialect = tc_dialects; *dialect; dialect++) {
    for (int i = 0; i < (*dialect)->op_count; i++) {
      if (tc_name_is_in((*dialect)->ops[i].name, name)) return true;
    }
  }
  return false;
}

bool tc_property_exists(const char *name) {
  return find_property(name) || (tc_starts_with(name, ABSENCE) && is_op_or_dialect(name + strlen(ABSENCE)));
}

static bool allows(const TcProperty *property, const char *name, const TcOp *op) {
  if (property) return property->allows(op);
  return !tc_starts_with(name, ABSENCE) || !tc_name_is_in(tc_op_name(op), name + strlen(ABSENCE));
}

const TcOp *tc_property_violation_in(const char *name, const TcCensus *census) {
  const TcProperty *property = find_property(name);
  TcOpList ops = property ? census->ops : census->kinds;
  for (int i = 0; i < ops.count; i++) {
    if (!allows(property, name, ops.items[i])) return ops.items[i];
  }
  return NULL;
}

const TcOp *tc_property_violation(const char *name, const TcOp *root) {
  TcCensus census = tc_census_take(root);
  const TcOp *violation = tc_property_violation_in(name, &census);
  tc_census_free(&census);
  return violation;
}
