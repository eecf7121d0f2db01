// Arefs. They exist only while a program is still one sequence of ops, so a stage is always ready or never will be.
#include <inttypes.h>

#include "interpreter/ops/triton/shared_memory.h"
#include "interpreter/ops/triton/triton_descriptor.h"

enum { MAX_STAGES = 64 };

typedef struct Aref {
  const TcOp *made_by;
  TcView *buffers;
  int64_t stage_count;
  int64_t entered;        // The stage, or -1.
  uint64_t full_parities; // A bit for each stage, which flips each time that it is filled.
} Aref;

typedef TC_LIST(Aref) Arefs;

// The value of an aref is its place in this list.
static Arefs *arefs_of(TcExec *exec) {
  static const char key = 0;
  return tc_program_state(exec, &key, sizeof(Arefs));
}

static bool create(TcExec *exec, const TcStep *step) {
  TcValueList buffers = step->op->operands;
  Aref aref = {step->op, TC_NEW_ARRAY(tc_program_arena(exec), TcView, buffers.count), .entered = -1};
  for (int i = 0; i < buffers.count; i++) {
    const TcView *view = tc_shared_view(exec, step, i);
    if (!view) return false;
    aref.buffers[i] = *view;
  }
  aref.stage_count = buffers.count > 0 && buffers.items[0]->type->rank > 0 ? buffers.items[0]->type->shape[0] : 1;
  if (aref.stage_count > MAX_STAGES) return tc_unchecked(exec, "has more than the limit of %d stages", MAX_STAGES);
  Arefs *arefs = arefs_of(exec);
  TC_PUSH(tc_program_arena(exec), arefs, aref);
  return tc_out_int(exec, step, 0, arefs->count - 1);
}

// Without an operand, the stage is the one that was entered, or the next.
static Aref *aref_and_stage(TcExec *exec, const TcStep *step, bool advances, int64_t *stage) {
  int64_t place = 0;
  if (!tc_in_int(exec, step, 0, "aref", &place)) return NULL;
  Arefs *arefs = arefs_of(exec);
  if (place < 0 || place >= arefs->count) {
    tc_unchecked(exec, "uses an aref that another group of warps made");
    return NULL;
  }
  Aref *aref = &arefs->items[place];
  *stage = advances ? (aref->entered + 1) % aref->stage_count : aref->entered;
  if (!tc_in_ints(exec, step, tc_op_group(step->op, "stage"), "stage", stage)) return NULL;
  if (*stage >= 0 && *stage < aref->stage_count) return aref;
  tc_undefined(exec, TC_FINDING_BARRIER, -1, "uses stage %" PRId64 " of %" PRId64, *stage, aref->stage_count);
  return NULL;
}

static bool out_buffer(TcExec *exec, const TcStep *step, const Aref *aref, int result, int64_t stage) {
  const TcType *type = step->op->results.items[result]->type;
  const TcType *whole = result < aref->made_by->operands.count ? aref->made_by->operands.items[result]->type : NULL;
  bool fits = whole && whole->rank == type->rank + 1 && whole->element == type->element && stage < whole->shape[0];
  for (int i = 0; fits && i < type->rank; i++) fits = type->shape[i] == whole->shape[i + 1];
  if (!fits) return tc_unchecked(exec, "gives %s, which is not one stage of its buffer", type->spelling);
  TcView view = aref->buffers[result];
  view.offset += stage * view.strides[0];
  memmove(view.strides, view.strides + 1, sizeof view.strides - sizeof view.strides[0]);
  return tc_out_view(exec, step, result, &view, type->rank, type->shape) != NULL;
}

static bool out_buffers(TcExec *exec, const TcStep *step, const Aref *aref, int64_t stage) {
  for (int i = 0; i < step->op->results.count; i++) {
    bool is_buffer = tc_type_is_named(step->op->results.items[i]->type, "ttg.memdesc");
    if (!(is_buffer ? out_buffer(exec, step, aref, i, stage) : tc_out_int(exec, step, i, 0))) return false;
  }
  return true;
}

// Each filling has been read by the time of the next, so a stage's two mbarriers have one parity.
static bool enter(TcExec *exec, const TcStep *step) {
  int64_t stage = 0;
  Aref *aref = aref_and_stage(exec, step, tc_op_is(step->op, TC_OP_NVWS_AREF_PUT_ENTER), &stage);
  if (!aref) return false;
  int64_t parity = (int64_t)(aref->full_parities >> stage & 1);
  int64_t phase = parity ^ 1;
  // Until a pass assigns them, one constant stands in for both the stage and the phase.
  bool has_phase = tc_op_operand(step->op, "phase") != tc_op_operand(step->op, "stage");
  if (has_phase && !tc_in_ints(exec, step, tc_op_group(step->op, "phase"), "phase", &phase)) return false;
  if ((phase & 1) == parity)
    return tc_undefined(exec, TC_FINDING_DEADLOCK, -1, "waits for a phase of stage %" PRId64 " that has not ended",
                        stage);
  aref->entered = stage;
  return out_buffers(exec, step, aref, stage);
}

static bool leave(TcExec *exec, const TcStep *step) {
  int64_t stage = 0;
  Aref *aref = aref_and_stage(exec, step, false, &stage);
  if (!aref) return false;
  if (tc_op_is(step->op, TC_OP_NVWS_AREF_PUT_EXIT)) aref->full_parities ^= UINT64_C(1) << stage;
  TcAttrList waited_for = tc_op_attr(step->op, "async_ops")->elements;
  for (int i = 0; i < waited_for.count; i++) {
    if (!tc_attr_has_word(waited_for.items[i], "tc5mma")) continue;
    tc_async_commit(exec, TC_ASYNC_MMAS);
    tc_async_wait(exec, TC_ASYNC_MMAS, 0);
  }
  return true;
}

static bool buffer(TcExec *exec, const TcStep *step) {
  int64_t stage = 0;
  const Aref *aref = aref_and_stage(exec, step, false, &stage);
  return aref && out_buffers(exec, step, aref, stage);
}

static bool descriptor_load(TcExec *exec, const TcStep *step) {
  return tc_descriptor_load_to_shared(exec, step, NULL);
}

static const TcOpMeaning ops[] = {
    {TC_OP_NVWS_AREF_CREATE, .run = create},
    {TC_OP_NVWS_AREF_PUT_ENTER, .run = enter},
    {TC_OP_NVWS_AREF_GET_ENTER, .run = enter},
    {TC_OP_NVWS_AREF_PUT_EXIT, .run = leave},
    {TC_OP_NVWS_AREF_GET_EXIT, .run = leave},
    {TC_OP_NVWS_AREF_BUFFER, .run = buffer},
    {TC_OP_NVWS_DESCRIPTOR_LOAD, .run = descriptor_load},
    {TC_OP_NVWS_DESCRIPTOR_GATHER, .run = descriptor_load},
};

const TcOpTable tc_ops_nvws = {ops, TC_COUNT(ops)};
