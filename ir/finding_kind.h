// What a run can find, on the interpreter or on hardware. docs/reference/semantics.md explains each kind.
#pragma once

typedef enum TcFindingKind {
  TC_FINDING_NONE,

  // Undefined behaviour
  TC_FINDING_OUT_OF_BOUNDS,
  TC_FINDING_MISALIGNED,
  TC_FINDING_USE_AFTER_FREE,
  TC_FINDING_DOUBLE_FREE,
  TC_FINDING_INVALID_FREE,
  TC_FINDING_READ_ONLY,
  TC_FINDING_POISON,
  TC_FINDING_DIVISION,
  TC_FINDING_RACE,
  TC_FINDING_DEADLOCK,
  TC_FINDING_PROMISE,
  TC_FINDING_ASSERT,
  TC_FINDING_COLLECTIVE,
  TC_FINDING_DIRECTION,
  TC_FINDING_CONTEXT,
  TC_FINDING_SHAPE,
  TC_FINDING_STEP,
  TC_FINDING_UNREACHABLE,
  TC_FINDING_OVERLAP,
  TC_FINDING_BARRIER,
  TC_FINDING_DESCRIPTOR,
  TC_FINDING_CRASH,
  TC_FINDING_ENDLESS_LOOP,

  // Why a run is unchecked
  TC_FINDING_UNSUPPORTED,
  TC_FINDING_STEP_LIMIT,
  TC_FINDING_MEMORY_LIMIT,

  // Warnings
  TC_FINDING_SAME_VALUE,
  TC_FINDING_GAP,
  TC_FINDING_WRAPPED,
  TC_FINDING_LARGE_OFFSET,

  TC_FINDING_KIND_COUNT,
} TcFindingKind;

enum { TC_FIRST_WARNING = TC_FINDING_SAME_VALUE, TC_WARNING_COUNT = TC_FINDING_KIND_COUNT - TC_FIRST_WARNING };

// The word that reports and goldens give, such as "out-of-bounds". NULL for TC_FINDING_NONE.
const char *tc_finding_kind_name(TcFindingKind kind);
// TC_FINDING_NONE if no kind has the name.
TcFindingKind tc_finding_kind_named(const char *name);
