// Finds out by experiment which orders of a pipeline's passes work. See docs/internals/compiler.md.
#pragma once

#include "checker/order/experiment.h"

typedef struct TcObjection {
  TcMove move;
  const char *folder; // The smallest case that breaks.
  TcError reason;
  TcError declared; // What the declarations have against the move; of kind TC_ERROR_NONE if nothing.
} TcObjection;

typedef struct TcOrderReport {
  TC_LIST(TcObjection) objections;
  int tried;       // Cases.
  int passed_over; // Those that fail in the pipeline's own order too.
} TcOrderReport;

typedef struct TcOrderStudy {
  TcArena *arena; // For the report.
  const TcPipeline *pipeline;
  TcStringList folders;
  int ranks; // If not 0, it overrides that of each case.
} TcOrderStudy;

// Finds the first `pass` that follows an `other`, and the nearest such `other`.
bool tc_order_find_move(const TcPipeline *pipeline, const char *pass, const char *other, TcMove *move, TcError *error);

// Tries one move on each case, the smallest first, until one breaks.
bool tc_order_try(const TcOrderStudy *study, TcMove move, TcOrderReport *report, TcError *error);
// Moves each pass as early as the declarations allow. An objection is then a dependency that nobody declares.
bool tc_order_audit(const TcOrderStudy *study, TcOrderReport *report, TcError *error);
