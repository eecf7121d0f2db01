// The conversion driver. It makes one sweep, applies each rewrite at once, and never rolls back.
#pragma once

#include "compiler/pass.h"

typedef struct TcRewriter {
  TcBuilder builder; // Stands before the op that is being converted.
  TcPassRun *run;
  void *state; // The conversion's.
  struct TcDriver *driver;
} TcRewriter;

#define TC_ANY_OP TC_OP_UNKNOWN

typedef struct TcRule {
  TcOpId op;        // TC_ANY_OP for any illegal op.
  const char *name; // For messages. May be NULL.
  // True once the op is replaced or made legal. A rule that does not apply returns false and has changed nothing;
  // if it has also set run->error, the conversion ends with that error.
  bool (*apply)(TcRewriter *rewriter, TcOp *op);
} TcRule;

#define TC_RULE(op, function) {op, #function, function}

typedef TC_LIST(TcOpId) TcOpIdList;
#define TC_OP_IDS(...) TC_LIST_OF(TcOpIdList, TcOpId, __VA_ARGS__)
#define TC_DIALECTS(...) TC_LIST_OF(TcStringList, const char *, __VA_ARGS__)

typedef struct TcConversion {
  TcOpIdList illegal_ops;
  TcStringList illegal_dialects;
  bool (*is_illegal)(const TcOp *op); // Makes further ops illegal. May be NULL.
  const TcRule *rules;                // Tried in order.
  int rule_count;
  bool is_partial; // An illegal op that no rule converts is left as it is, and is no error.
  void *state;

  // What a type becomes; the type itself if it stays. May be NULL. An op that takes, gives or binds a type that changes
  // is illegal. When no rule takes an op that is illegal only for its types, the driver changes its types in place:
  // that serves functions, calls, branches, loops and selects.
  const TcType *(*convert_type)(TcContext *context, const TcType *type);
  // Builds a value of the type from one of another, where converted and unconverted code still meet at the end.
  // May be NULL, or return NULL: then such a meeting is an error.
  TcValue *(*materialize)(const TcBuilder *builder, TcValue *value, const TcType *type);
} TcConversion;

// Visits ops in text order, each before those within it. The ops that a rule builds are converted in their turn.
bool tc_convert(TcPassRun *run, TcOp *root, const TcConversion *conversion);

// The value in its converted type. Rules read through this the operands whose types change.
TcValue *tc_converted(TcRewriter *rewriter, TcValue *value);
// Replaces the op's results, with values of their own or their converted types, and erases it. Returns true.
bool tc_replace_op(TcRewriter *rewriter, TcOp *op, TcValueList values);
// It is an error if the op still has users. Returns true.
bool tc_erase_op(TcRewriter *rewriter, TcOp *op);
