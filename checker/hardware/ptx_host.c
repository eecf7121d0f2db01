#include "checker/hardware/ptx_host.h"

#include <stddef.h>

#include "compiler/codegen/device.h"
#include "compiler/runtime/words.h"
#include "interpreter/machine.h"
#include "interpreter/ops/llvm/c_library.h"
#include "interpreter/ops/llvm/lowered_values.h"
#include "interpreter/schedule/thread_block.h"
#include "interpreter/values/lanewise.h"
#include "ir/dialects/llvm/abi.h"
#include "ir/parse.h"

enum { MAILBOX_WORDS = sizeof(TcMailbox) / sizeof(int64_t), FIRST_WORD = offsetof(TcMailbox, words) / sizeof(int64_t) };
static const TcAccess word_access = {.element = {.width = 64}};

bool tc_load_ptx_program(TcPtxProgram *program, const TcOp *entry, const char *ptx, TcError *error) {
  *program = (TcPtxProgram){tc_context_create(), .job = {.ptx = ptx}};
  TcArena *arena = &program->context->arena;
  const TcOp *module = tc_parse(program->context, (TcSource){.file = "<ptx>", .text = tc_span(ptx)}, error);
  if (!module || !tc_cuda_read_header(arena, entry, &program->job, error)) return false;
  for (int i = 0; i < program->job.kernels.count; i++) {
    const TcOp *function = tc_symbol_lookup(module, program->job.kernels.items[i].name);
    if (!function) return tc_error(error, "the PTX lacks the kernel %s", program->job.kernels.items[i].name);
    const TcKernel *kernel = tc_translate_kernel(function);
    if (!tc_require_runnable(kernel, error)) return false;
    TC_PUSH(arena, &program->kernels, kernel);
  }
  program->entry = tc_make_wrapper(tc_symbol_lookup(module, program->job.entry->name), entry);
  return true;
}

void tc_free_ptx_program(TcPtxProgram *program) {
  tc_context_destroy(program->context);
}

static TcBlockLaunch launch_of(const TcPtxProgram *program, const TcCudaKernel *kernel, const TcKernelArgument *words) {
  return (TcBlockLaunch){program->kernels.items[kernel - program->job.kernels.items],
                         words,
                         {kernel->threads, 1, 1},
                         kernel->shared_bytes};
}

static bool run_block(TcExec *exec, void *launch) {
  return tc_run_block(exec, launch);
}

static bool run_grid(TcExec *exec, TcBlockLaunch launch, const int64_t *grid) {
  TcExec inner = *exec;
  memcpy(inner.grid, grid, sizeof inner.grid);
  bool ok = tc_run_launched_grid(&inner, run_block, &launch);
  exec->steps_left = inner.steps_left;
  return ok;
}

static void pass_arguments(TcExec *exec, const TcStep *step, TcKernelArgument *words) {
  for (int i = 0; i < step->op->operands.count; i++) {
    const TcType *type = step->op->operands.items[i]->type;
    const TcData *value = tc_in(exec, step, i);
    words[0].bits =
        value->view ? tc_address_of_memref(value, type) : tc_lane_to_bits(tc_lane_type(type), value->lanes[0]);
    for (int axis = 0; value->view && axis < type->rank; axis++) {
      words[TC_MEMREF_SIZES + axis].bits = (uint64_t)value->shape[axis];
      words[TC_MEMREF_SIZES + type->rank + axis].bits = (uint64_t)value->view->strides[axis];
    }
    words += tc_word_count(type);
  }
}

// NULL if no kernel has touched it.
static TcBuffer *find_mailbox(const TcExec *exec) {
  for (int i = 0; i < exec->machine->globals.count; i++) {
    TcBuffer *buffer = exec->machine->globals.items[i];
    if (strstr(tc_op_string(buffer->made_by, "text"), TC_MAILBOX_NAME)) return buffer;
  }
  return NULL;
}

static bool read_mailbox(TcExec *exec, TcData *mail, TcMailbox *mailbox) {
  TcBuffer *buffer = find_mailbox(exec);
  memset(mail->lanes, 0, sizeof *mailbox);
  if (buffer && !tc_load(exec, word_access, buffer, 0, mail, 0, MAILBOX_WORDS)) return false;
  memcpy(mailbox, mail->lanes, sizeof *mailbox);
  return !mailbox->exhausted || tc_unchecked(exec, "runs out of the GPU's stack or heap");
}

static bool serve_request(TcExec *exec, const TcPtxProgram *program, TcData *mail, const TcMailbox *mailbox) {
  if (mailbox->request == TC_HOST_ALLOCATE) {
    const TcBuffer *buffer = tc_allocate_bytes(exec, TC_STORAGE_HEAP, mailbox->words[0]);
    if (buffer) mail->lanes[FIRST_WORD].bits = buffer->address;
    return buffer && tc_store(exec, word_access, find_mailbox(exec), offsetof(TcMailbox, words), mail, FIRST_WORD, 1);
  }
  if (mailbox->request == TC_HOST_RELEASE) {
    TcBuffer *buffer = tc_buffer_at(exec, (uint64_t)mailbox->words[0]);
    return !buffer || tc_buffer_free(exec, buffer);
  }
  if (mailbox->request != TC_HOST_LAUNCH || mailbox->kernel < 0 || mailbox->kernel >= program->kernels.count)
    return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1, "writes over the runtime's own memory");
  TcKernelArgument words[TC_MOST_KERNEL_WORDS];
  for (int i = 0; i < TC_MOST_KERNEL_WORDS; i++)
    words[i] = (TcKernelArgument){(uint64_t)mailbox->words[i], .poison = tc_lane_poison(mail, FIRST_WORD + i)};
  return run_grid(exec, launch_of(program, &program->job.kernels.items[mailbox->kernel], words), mailbox->grid);
}

static bool give_results(TcExec *exec, const TcStep *step, const TcData *mail) {
  int64_t first = FIRST_WORD;
  for (int i = 0; i < step->op->results.count; i++) {
    const TcType *type = step->op->results.items[i]->type;
    bool is_memref = type->kind == TC_TYPE_MEMREF;
    // Its words are those of LLVM's descriptor, less the first.
    TcData *result = is_memref ? tc_raise_descriptor(exec, mail, first - 1, type) : tc_data_create(exec, 0, NULL);
    if (!result) return false;
    if (!is_memref) {
      TcScalarType scalar = tc_lane_type(type);
      result->lanes[0] = tc_lane_from_bits(scalar, tc_unsigned(scalar, mail->lanes[first].integer));
      tc_data_set_poison(result, 0, tc_lane_poison(mail, first));
    }
    tc_out_share(exec, step, i, result);
    tc_data_release(result);
    first += tc_word_count(type);
  }
  return true;
}

static bool run_entry(TcExec *exec, const TcStep *step, const void *state) {
  const TcPtxProgram *program = state;
  TcKernelArgument words[TC_MOST_KERNEL_WORDS] = {0};
  pass_arguments(exec, step, words);
  TcBlockLaunch entry = launch_of(program, program->job.entry, words);
  bool is_host = program->job.entry->is_host;
  if (!is_host && step->op->results.count == 0) return tc_run_block(exec, &entry);
  if (tc_shape_element_count(3, exec->grid) > 1)
    return tc_unchecked(exec, "runs a host, or gives results, in a grid of several programs");
  TcData *mail = tc_data_create(exec, 1, &(int64_t){MAILBOX_WORDS});
  TcMailbox mailbox;
  bool ok = mail != NULL;
  while (ok && (ok = run_grid(exec, entry, exec->grid) && read_mailbox(exec, mail, &mailbox)) &&
         mailbox.request != TC_HOST_FINISHED)
    ok = serve_request(exec, program, mail, &mailbox);
  ok = ok && give_results(exec, step, mail);
  tc_data_release(mail);
  return ok;
}

bool tc_interpret_ptx_program(void *state, const TcLaunch *launch, TcRunResult *result, TcError *error) {
  const TcPtxProgram *program = state;
  TcLaunch own = *launch;
  own.entry = program->entry;
  if (!tc_check_dense_arguments(&own, error)) return false;
  tc_interpret(&own, &(TcRunOptions){.call_lowered = run_entry, .call_state = program}, result);
  if (program->job.entry->is_ordered) result->unstable_branch = launch->entry;
  return true;
}
