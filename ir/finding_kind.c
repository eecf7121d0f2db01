#include "ir/finding_kind.h"

#include <assert.h>
#include <string.h>

static const char *const names[TC_FINDING_KIND_COUNT] = {
    [TC_FINDING_OUT_OF_BOUNDS] = "out-of-bounds",
    [TC_FINDING_MISALIGNED] = "misaligned",
    [TC_FINDING_USE_AFTER_FREE] = "use-after-free",
    [TC_FINDING_DOUBLE_FREE] = "double-free",
    [TC_FINDING_INVALID_FREE] = "invalid-free",
    [TC_FINDING_READ_ONLY] = "read-only",
    [TC_FINDING_POISON] = "poison",
    [TC_FINDING_DIVISION] = "division",
    [TC_FINDING_RACE] = "race",
    [TC_FINDING_DEADLOCK] = "deadlock",
    [TC_FINDING_PROMISE] = "promise",
    [TC_FINDING_ASSERT] = "assert",
    [TC_FINDING_COLLECTIVE] = "collective",
    [TC_FINDING_DIRECTION] = "direction",
    [TC_FINDING_CONTEXT] = "context",
    [TC_FINDING_SHAPE] = "shape",
    [TC_FINDING_STEP] = "step",
    [TC_FINDING_UNREACHABLE] = "unreachable",
    [TC_FINDING_OVERLAP] = "overlap",
    [TC_FINDING_BARRIER] = "barrier",
    [TC_FINDING_DESCRIPTOR] = "descriptor",
    [TC_FINDING_CRASH] = "crash",
    [TC_FINDING_ENDLESS_LOOP] = "endless-loop",
    [TC_FINDING_UNSUPPORTED] = "unsupported",
    [TC_FINDING_STEP_LIMIT] = "step-limit",
    [TC_FINDING_MEMORY_LIMIT] = "memory-limit",
    [TC_FINDING_SAME_VALUE] = "same-value",
    [TC_FINDING_GAP] = "gap",
    [TC_FINDING_WRAPPED] = "wrapped",
    [TC_FINDING_LARGE_OFFSET] = "large-offset",
    [TC_FINDING_STRAY_UPDATE] = "stray-update",
};

const char *tc_finding_kind_name(TcFindingKind kind) {
  assert(kind == TC_FINDING_NONE || names[kind]);
  return names[kind];
}

TcFindingKind tc_finding_kind_named(const char *name) {
  for (TcFindingKind kind = TC_FINDING_NONE + 1; kind < TC_FINDING_KIND_COUNT; kind++) {
    if (strcmp(name, names[kind]) == 0) return kind;
  }
  return TC_FINDING_NONE;
}
