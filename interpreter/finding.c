// Recording findings, and putting them into words.
#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

#include "interpreter/deferred.h"
#include "interpreter/machine.h"
#include "interpreter/rounding/unstable.h"

TcSite tc_site(const TcExec *exec, int64_t lane) {
  const TcOp *op = exec->step ? exec->step->op : exec->machine->launch->entry;
  int rank = tc_running_rank(exec);
  return (TcSite){
      op, {rank >= 0 ? rank : exec->program[0], exec->program[1], exec->program[2]}, lane, .is_rank = rank >= 0};
}

// A statement of PTX goes by its instruction.
static TcSpan name_of(const TcOp *op) {
  enum { LONGEST = 100 };
  const char *name = tc_op_is(op, TC_OP_PTX_STATEMENT) ? tc_op_string(op, "text") : tc_op_name(op);
  if (*name == '@') name += strcspn(name, " \t\r\n");
  name += strspn(name, " \t\r\n");
  size_t length = strcspn(name, " \t\r\n");
  return (TcSpan){name, length < LONGEST ? length : LONGEST};
}

static void describe(const TcExec *exec, TcFinding *finding, TcFindingKind kind, int64_t lane, const char *format,
                     va_list arguments) {
  *finding = (TcFinding){.kind = kind, .site = tc_site(exec, lane), .argument = -1};
  const TcOp *op = finding->site.op;
  TcSpan name = op->unread_text ? tc_span("the run") : name_of(op);
  size_t length = (size_t)snprintf(finding->message, sizeof finding->message, "%.*s ", TC_SPAN_ARGS(name));
  vsnprintf(finding->message + length, sizeof finding->message - length, format, arguments);
}

static bool record(TcExec *exec, TcRunStatus status, TcFindingKind kind, int64_t lane, const char *format,
                   va_list arguments) {
  describe(exec, exec->actor->worker->finding, kind, lane, format, arguments);
  if (!exec->machine->is_threaded) exec->machine->result->status = status;
  exec->machine->has_stopped = true;
  return false;
}

bool tc_undefined(TcExec *exec, TcFindingKind kind, int64_t lane, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(exec, TC_RUN_UNDEFINED, kind, lane, format, arguments);
  va_end(arguments);
  return false;
}

bool tc_unchecked(TcExec *exec, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(exec, TC_RUN_UNCHECKED, TC_FINDING_UNSUPPORTED, -1, format, arguments);
  va_end(arguments);
  return false;
}

bool tc_limit_reached(TcExec *exec, TcFindingKind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(exec, TC_RUN_UNCHECKED, kind, -1, format, arguments);
  va_end(arguments);
  return false;
}

bool tc_has_warned(const TcExec *exec, TcFindingKind kind) {
  return exec->machine->result->warnings[kind - TC_FIRST_WARNING].kind != TC_FINDING_NONE;
}

TcFinding *tc_warn(TcExec *exec, TcFindingKind kind, const char *format, ...) {
  if (!tc_needs_order(exec) || tc_has_warned(exec, kind)) return NULL;
  TcFinding *warning = &exec->machine->result->warnings[kind - TC_FIRST_WARNING];
  va_list arguments;
  va_start(arguments, format);
  describe(exec, warning, kind, -1, format, arguments);
  va_end(arguments);
  return warning;
}

bool tc_relate_finding(TcExec *exec, const char *relation, TcSite site) {
  TcFinding *finding = exec->actor->worker->finding;
  finding->relation = relation;
  finding->related = site;
  return false;
}

bool tc_needs_order(TcExec *exec) {
  if (exec->machine->is_threaded) exec->machine->has_stopped = true;
  return !exec->machine->is_threaded;
}

void tc_note_if_unstable(TcExec *exec, const TcData *data, int64_t lane) {
  if (!data->shadows || !(data->shadows[lane].flags & TC_SHADOW_KNOWN) || data->shadows[lane].error == 0) return;
  TcRunResult *result = exec->machine->result;
  const TcOp *op = tc_site(exec, lane).op;
  if (!result->unstable_branch) result->unstable_branch = op;
  result->has_unstable_condition |= op->regions.count > 0 || op->successors.count > 0;
  result->unstable_hash = XXH3_64bits_withSeed(&data->lanes[lane], sizeof(TcLane), result->unstable_hash);
}

void tc_note_unstable_lanes(TcExec *exec, const TcData *data) {
  for (int64_t lane = 0; data && data->shadows && lane < data->count; lane++) {
    if (!tc_lane_poison(data, lane)) tc_note_if_unstable(exec, data, lane);
  }
}

static const char *poison_origin(TcPoisonCause cause) {
  switch (cause) {
  case TC_POISON_MASKED_LOAD:
    return "a masked-off lane of a load with no fill value. NVIDIA code happens to zero such lanes; to assume that, "
           "pass --zero-masked-loads";
  case TC_POISON_UNINITIALISED: return "an element that was never written";
  case TC_POISON_UNWRITTEN_REGISTER: return "a register that nothing has written";
  case TC_POISON_UNSPECIFIED: return "a value that the op leaves unspecified";
  case TC_POISON_IN_FLIGHT: return "a product that is still in flight: a wait is missing";
  case TC_POISON_DEFERRED: return "a division by zero or a broken hint";
  case TC_POISON_EXPLICIT: return "an op that gives poison";
  case TC_POISON_OVERFLOW: return "an overflow that the op promises not to have";
  case TC_POISON_SHIFT: return "a shift by the width or more";
  case TC_POISON_INEXACT: return "an inexact result of an op marked exact";
  case TC_POISON_OUT_OF_RANGE: return "a value out of range";
  case TC_POISON_FAST_MATH: return "a NaN or an infinity under nnan or ninf";
  case TC_POISON_BROKEN_PROMISE: return "a broken promise";
  }
  return "";
}

static const TcOp *op_with_id(const TcOp *anywhere, int id) {
  while (tc_op_parent(anywhere)) anywhere = tc_op_parent(anywhere);
  TcArena arena = {0};
  TcOpList ops = tc_op_collect(&arena, anywhere);
  const TcOp *found = NULL;
  for (int i = 0; i < ops.count && !found; i++) {
    if (ops.items[i]->id == id) found = ops.items[i];
  }
  tc_arena_free(&arena);
  return found;
}

void tc_describe_poison(TcFinding *finding, const TcOp *anywhere, TcPoison poison) {
  size_t length = strlen(finding->message);
  snprintf(finding->message + length, sizeof finding->message - length, "; it comes from %s",
           poison_origin(tc_poison_cause(poison)));
  finding->relation = "made at";
  finding->related = (TcSite){
      .op = op_with_id(anywhere, (int)(poison & ((1U << TC_POISON_OP_BITS) - 1))), .program = {-1}, .lane = -1};
}

bool tc_poison_used(TcExec *exec, TcPoison poison, int64_t lane, const char *role) {
  if (!tc_raise_deferred(exec, poison)) return false;
  tc_undefined(exec, TC_FINDING_POISON, lane, "uses poison as its %s", role);
  tc_describe_poison(exec->actor->worker->finding, exec->machine->launch->entry, poison);
  return false;
}

static bool runs_on_grid(const TcOp *op) {
  while (tc_op_parent(op) && !tc_op_has_trait(op, TC_FUNCTION)) op = tc_op_parent(op);
  return tc_op_is(op, TC_OP_TT_FUNC);
}

void tc_site_print(TcText *out, TcSite site) {
  if (!site.op) {
    tc_text_add(out, "an unknown place");
    return;
  }
  tc_origin_print(out, site.op->context, site.op->origin);
  const int64_t *program = site.program;
  if (site.is_rank) {
    tc_text_format(out, " by rank %" PRId64, program[0]);
  } else if (program[0] >= 0 && (site.is_thread || runs_on_grid(site.op) || program[0] + program[1] + program[2] > 0)) {
    tc_text_format(out, " by program (%" PRId64 ", %" PRId64 ", %" PRId64 ")", program[0], program[1], program[2]);
  }
  if (site.lane >= 0) tc_text_format(out, ", %s %" PRId64, site.is_thread ? "thread" : "lane", site.lane);
}

void tc_finding_print(TcText *out, const TcFinding *finding) {
  tc_text_add(out, finding->message);
  if (finding->kind == TC_FINDING_UNSUPPORTED && finding->site.op) tc_print_unsupported_ops(out, finding->site.op);
  tc_text_add_char(out, '\n');
  if (finding->site.op) {
    tc_text_add(out, "  at ");
    tc_site_print(out, finding->site);
    tc_text_add_char(out, '\n');
  }
  if (finding->related.op) {
    tc_text_format(out, "  %s ", finding->relation);
    tc_site_print(out, finding->related);
    tc_text_format(out, " (%.*s)\n", TC_SPAN_ARGS(name_of(finding->related.op)));
  }
}
