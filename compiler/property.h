// Properties: facts about a program that passes need, produce and invalidate. Each has a verifier.
//
// Two families exist by themselves: "no-DIALECT" (no-linalg) and "no-OP" (no-func.call) say that there is no such op.
// Any other property is a file: compiler/properties/NAME.c defines tc_property_NAME, and the build registers it.
#pragma once

#include "compiler/census.h"

typedef struct TcProperty {
  const char *name;
  const char *summary;
  // The property holds if this is true of every op.
  bool (*allows)(const TcOp *op);
} TcProperty;

// Ended by NULL.
extern const TcProperty *const tc_properties[];

bool tc_property_exists(const char *name);
// The first op, of the root and those within it, that the property does not allow. NULL if the property holds.
const TcOp *tc_property_violation(const char *name, const TcOp *root);
// The same, among the ops of a census.
const TcOp *tc_property_violation_in(const char *name, const TcCensus *census);
