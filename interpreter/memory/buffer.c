// The lives of buffers, and their addresses.
#include "interpreter/races/races.h"

// Arguments are numbered from 1, a program's own buffers after them, and globals from here.
enum { FIRST_GLOBAL_NUMBER = 1 << 23 };

static TcBuffer *create(TcExec *exec, TcArena *arena, TcStorage storage, const uint8_t *initial, int64_t size,
                        int64_t number) {
  uint8_t *bytes = initial ? tc_claim_copy(exec, initial, size) : tc_claim_memory(exec, size, 1);
  if (!bytes) return NULL;
  TcBuffer *buffer = TC_NEW(arena, TcBuffer);
  *buffer = (TcBuffer){
      .bytes = bytes,
      .size = size,
      .address = (uint64_t)number << TC_ADDRESS_OFFSET_BITS,
      .storage = storage,
      .argument = -1,
      .rank = tc_running_rank(exec),
      .made_by = tc_site(exec, -1).op,
      .checks = TC_NEW(arena, TcBufferChecks),
  };
  return buffer;
}

TcBuffer *tc_argument_buffer(TcExec *exec, int argument, const uint8_t *bytes, int64_t size) {
  TcBuffer *buffer = create(exec, &exec->machine->arena, TC_STORAGE_ARGUMENT, bytes, size, argument + 1);
  if (!buffer) return NULL;
  int arity = tc_entry_arity(exec->machine);
  buffer->argument = argument % arity;
  if (exec->options->warns)
    buffer->checks->strided_view = tc_strided_view_of(exec->machine->launch->entry, buffer->argument);
  if (exec->machine->is_distributed) buffer->rank = argument / arity;
  return buffer;
}

static bool check_count(TcExec *exec, int64_t count) {
  if (count >= 0 && count <= TC_MAX_ELEMENTS) return true;
  return tc_limit_reached(exec, TC_FINDING_MEMORY_LIMIT, "makes a buffer whose size is negative or over the limits");
}

static bool leave_unwritten(TcExec *exec, TcBuffer *buffer, TcScalarType element) {
  return tc_poison_buffer(exec, buffer, tc_scalar_size(element), tc_poison(buffer->made_by, TC_POISON_UNINITIALISED));
}

static int64_t next_number(const TcExec *exec) {
  return 1 + exec->machine->arguments.count + exec->actor->program->buffers.count;
}

uint64_t tc_next_buffer_address(const TcExec *exec) {
  return (uint64_t)next_number(exec) << TC_ADDRESS_OFFSET_BITS;
}

TcBuffer *tc_buffer_create(TcExec *exec, TcStorage storage, TcScalarType element, int64_t count) {
  TcProgram *program = exec->actor->program;
  int64_t number = next_number(exec);
  if (!check_count(exec, count)) return NULL;
  if (number == FIRST_GLOBAL_NUMBER) {
    tc_limit_reached(exec, TC_FINDING_MEMORY_LIMIT, "makes more buffers than the limit of %d", FIRST_GLOBAL_NUMBER);
    return NULL;
  }
  TcBuffer *buffer = create(exec, &program->arena, storage, NULL, count * tc_scalar_size(element), number);
  if (!buffer) return NULL;
  buffer->checks->made_at = program->time;
  TC_PUSH(&program->arena, &program->buffers, buffer);
  if (storage == TC_STORAGE_STACK) TC_PUSH(&program->arena, &exec->actor->stack, buffer);
  return leave_unwritten(exec, buffer, element) ? buffer : NULL;
}

TcBuffer *tc_global_buffer(TcExec *exec, const TcOp *global, TcScalarType element, int64_t count, bool *is_new) {
  TcMachine *machine = exec->machine;
  *is_new = false;
  if (!tc_needs_order(exec) || !check_count(exec, count)) return NULL;
  for (int i = 0; i < machine->globals.count; i++) {
    TcBuffer *buffer = machine->globals.items[i];
    if (buffer->made_by == global && buffer->rank == tc_running_rank(exec)) return buffer;
  }
  TcBuffer *buffer = create(exec, &machine->arena, TC_STORAGE_GLOBAL, NULL, count * tc_scalar_size(element),
                            FIRST_GLOBAL_NUMBER + machine->globals.count);
  if (!buffer) return NULL;
  *is_new = true;
  buffer->made_by = global;
  buffer->checks->initialised_by = exec->step;
  TC_PUSH(&machine->arena, &machine->globals, buffer);
  return leave_unwritten(exec, buffer, element) ? buffer : NULL;
}

void tc_end_initialising(TcBuffer *global, bool is_constant) {
  global->checks->initialised_by = NULL;
  global->is_read_only = is_constant;
}

void tc_buffer_destroy(TcMachine *machine, TcBuffer *buffer) {
  if (!buffer || !buffer->bytes) return;
  tc_free_buffer_state(machine, buffer);
  tc_free_race_cells(machine, buffer);
  tc_return_memory(machine, buffer->bytes, buffer->size, 1);
  buffer->bytes = NULL;
}

bool tc_buffer_free(TcExec *exec, TcBuffer *buffer) {
  if (!buffer->bytes) {
    tc_undefined(exec, TC_FINDING_DOUBLE_FREE, -1, "frees a buffer that is already freed");
    return tc_relate_finding(exec, "freed at", (TcSite){.op = buffer->freed_by, .program = {-1}, .lane = -1});
  }
  if (buffer->storage != TC_STORAGE_HEAP && buffer->storage != TC_STORAGE_LOCAL) {
    return tc_undefined(exec, TC_FINDING_INVALID_FREE, -1, "frees an argument, a global or stack memory");
  }
  if (exec->actor->program->loops.count > 0 && tc_is_checked_exactly(exec, buffer)) {
    TcTouch touch = {TC_ACCESS_WRITE, buffer, {0, buffer->size}, .element_size = 1, .lane = -1};
    if (!tc_check_races(exec, &touch)) return false;
  }
  buffer->freed_by = exec->step->op;
  tc_buffer_destroy(exec->machine, buffer);
  return true;
}

int tc_stack_mark(const TcExec *exec) {
  return exec->actor->stack.count;
}

void tc_stack_pop(TcExec *exec, int mark) {
  TcBufferList *stack = &exec->actor->stack;
  while (stack->count > mark) {
    TcBuffer *buffer = stack->items[--stack->count];
    buffer->freed_by = tc_site(exec, -1).op;
    tc_buffer_destroy(exec->machine, buffer);
  }
}

TcBuffer *tc_buffer_at(TcExec *exec, uint64_t address) {
  const TcMachine *machine = exec->machine;
  int64_t number = (int64_t)tc_address_buffer_number(address);
  const TcBufferList *buffers = &exec->actor->program->buffers;
  int64_t index = number - 1 - machine->arguments.count;
  if (number >= FIRST_GLOBAL_NUMBER) {
    buffers = &machine->globals;
    index = number - FIRST_GLOBAL_NUMBER;
  } else if (index < 0) {
    buffers = &machine->arguments;
    index = number - 1;
  }
  TcBuffer *buffer = index >= 0 && index < buffers->count ? buffers->items[index] : NULL;
  // An address means nothing to another rank.
  return buffer && buffer->rank == tc_running_rank(exec) ? buffer : NULL;
}

void tc_buffer_print(TcText *out, const TcBuffer *buffer) {
  if (buffer->argument >= 0) {
    tc_text_format(out, "arg%d", buffer->argument);
    if (buffer->rank >= 0) tc_text_format(out, " of rank %d", buffer->rank);
    return;
  }
  tc_text_add(out, "the buffer made at ");
  tc_origin_print(out, buffer->made_by->context, buffer->made_by->origin);
}
