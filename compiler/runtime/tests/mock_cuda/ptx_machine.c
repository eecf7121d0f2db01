// Blocks, threads, calls and memory. Blocks run one after another, and threads from the last to the first, which is
// the reverse of the interpreter's order.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/runtime/tests/mock_cuda/ptx.h"

enum { ALLOCATION_ALIGNMENT = 256, JUNK = 0xCD };

static void *junk(size_t size) {
  size = (size / ALLOCATION_ALIGNMENT + 1) * ALLOCATION_ALIGNMENT;
  void *bytes = aligned_alloc(ALLOCATION_ALIGNMENT, size);
  return bytes ? memset(bytes, JUNK, size) : NULL;
}

uint8_t *ptx_allocate(Gpu *gpu, const char *name, size_t size) {
  uint8_t *bytes = junk(size);
  if (bytes) TC_PUSH(&gpu->arena, &gpu->memory, (Range){name, bytes, size, false});
  return bytes;
}

static void *pointer_to(uint64_t address) {
  return (void *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr): registers hold addresses.
}

static bool lies_in(Range range, uint64_t address, size_t size) {
  uint64_t offset = address - (uintptr_t)range.start;
  return offset <= range.size && size <= range.size - offset;
}

const Range *ptx_range_around(const Gpu *gpu, uint64_t address, size_t size) {
  for (int i = gpu->memory.count - 1; i >= 0; i--) {
    if (lies_in(gpu->memory.items[i], address, size)) return &gpu->memory.items[i];
  }
  return NULL;
}

void *ptx_access(Thread *thread, const Instruction *instruction, uint64_t address, size_t size) {
  static uint64_t scrap[4];
  Gpu *gpu = thread->gpu;
  if (HAS(instruction, shared)) address = (uintptr_t)gpu->shared + (uint32_t)address;
  bool is_valid = true;
  if (HAS(instruction, global)) is_valid = ptx_range_around(gpu, address, size) != NULL;
  if (HAS(instruction, shared))
    is_valid = lies_in((Range){.start = gpu->shared, .size = gpu->shared_size}, address, size);
  if (!gpu->status && !is_valid) gpu->status = ILLEGAL_ADDRESS;
  if (!gpu->status && address % size != 0) gpu->status = MISALIGNED_ADDRESS;
  return gpu->status ? scrap : pointer_to(address);
}

uint64_t ptx_extend(Type type, uint64_t bits) {
  int unused = 64 - type.bits * (1 + type.is_pair);
  return type.kind == 's' ? (uint64_t)((int64_t)(bits << unused) >> unused) : bits << unused >> unused;
}

uint64_t ptx_get(const Thread *thread, const Operand *operand) {
  switch (operand->kind) {
  case REGISTER: return thread->frame->registers[operand->number] + operand->value;
  case SPECIAL: return thread->special[operand->number];
  case IN_FRAME: return (uintptr_t)thread->frame->bytes + operand->value;
  default: return operand->value;
  }
}

void ptx_set(Thread *thread, const Operand *operand, uint64_t value) {
  thread->frame->registers[operand->number] = value;
}

static int width_of(const Operand *operand) {
  return operand->kind == LIST ? operand->parts.count : 1;
}

static const Operand *part_of(const Operand *operand, int i) {
  return operand->kind == LIST ? &operand->parts.items[i] : operand;
}

static void load(Thread *thread, const Instruction *instruction) {
  const Operand *target = &instruction->operands[0];
  size_t size = (size_t)instruction->types[0].bits / 8;
  const uint8_t *bytes =
      ptx_access(thread, instruction, ptx_get(thread, &instruction->operands[1]), size * (size_t)width_of(target));
  for (int i = 0; i < width_of(target); i++, bytes += size) {
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    ptx_set(thread, part_of(target, i), ptx_extend(instruction->types[0], value));
  }
}

static void store(Thread *thread, const Instruction *instruction) {
  const Operand *source = &instruction->operands[1];
  size_t size = (size_t)instruction->types[0].bits / 8;
  uint8_t *bytes =
      ptx_access(thread, instruction, ptx_get(thread, &instruction->operands[0]), size * (size_t)width_of(source));
  for (int i = 0; i < width_of(source); i++, bytes += size)
    memcpy(bytes, &(uint64_t){ptx_get(thread, part_of(source, i))}, size);
}

// From global to shared memory. A last operand may give fewer bytes to read, and the rest are then zero.
static void copy(Thread *thread, const Instruction *instruction) {
  const Operand *operands = instruction->operands;
  size_t size = ptx_get(thread, &operands[2]);
  size_t read = instruction->operand_count > 3 ? (uint32_t)ptx_get(thread, &operands[3]) : size;
  Instruction to = {.modifiers = UINT64_C(1) << MODIFIER_shared};
  Instruction from = {.modifiers = UINT64_C(1) << MODIFIER_global};
  void *target = memset(ptx_access(thread, &to, ptx_get(thread, &operands[0]), size), 0, size);
  if (read > 0) memcpy(target, ptx_access(thread, &from, ptx_get(thread, &operands[1]), read), read);
}

// Also packs and unpacks.
static void move(Thread *thread, const Instruction *instruction) {
  const Operand *target = &instruction->operands[0];
  const Operand *source = &instruction->operands[1];
  Type part = {'b', instruction->types[0].bits / width_of(source), false};
  uint64_t value = 0;
  for (int i = 0; i < width_of(source); i++)
    value |= ptx_extend(part, ptx_get(thread, part_of(source, i))) << i * part.bits;
  part.bits = instruction->types[0].bits / width_of(target);
  for (int i = 0; i < width_of(target); i++)
    ptx_set(thread, part_of(target, i), ptx_extend(part, value >> i * part.bits));
}

static void convert_address(Thread *thread, const Instruction *instruction) {
  uint64_t start = HAS(instruction, shared) ? (uintptr_t)thread->gpu->shared : 0;
  uint64_t address = ptx_get(thread, &instruction->operands[1]);
  ptx_set(thread, &instruction->operands[0], HAS(instruction, to) ? address - start : address + start);
}

static void branch(Thread *thread, const Instruction *instruction) {
  const Operand *target = &instruction->operands[0];
  if (instruction->operand_count > 1) target = &instruction->operands[1].parts.items[(uint32_t)ptx_get(thread, target)];
  thread->frame->next = thread->frame->function->code.items + target->value;
}

static Frame *enter(Thread *thread, const Function *function) {
  Frame *frame = tc_allocate(sizeof *frame);
  *frame = (Frame){.caller = thread->frame,
                   .function = function,
                   .next = function->code.items,
                   .registers = junk((size_t)function->register_count * sizeof(uint64_t)),
                   .bytes = junk((size_t)function->frame_size),
                   .stack_used = thread->frame ? thread->frame->stack_used : 0};
  return thread->frame = frame;
}

static void allocate_on_stack(Thread *thread, const Instruction *instruction) {
  Frame *frame = thread->frame;
  uint64_t size = ptx_get(thread, &instruction->operands[1]);
  if (size > thread->gpu->stack_size - frame->stack_used) {
    thread->gpu->status = STACK_ERROR;
    return;
  }
  frame->stack_used += size;
  void *bytes = junk(size);
  TC_PUSH(NULL, &frame->allocas, bytes);
  ptx_set(thread, &instruction->operands[0], (uintptr_t)bytes);
}

static void save_stack(Thread *thread, const Instruction *instruction) {
  ptx_set(thread, &instruction->operands[0], thread->frame->stack_used);
}

static void restore_stack(Thread *thread, const Instruction *instruction) {
  thread->frame->stack_used = ptx_get(thread, &instruction->operands[0]);
}

static void leave(Thread *thread) {
  Frame *frame = thread->frame;
  thread->frame = frame->caller;
  for (int i = 0; i < frame->allocas.count; i++) free(frame->allocas.items[i]);
  free((void *)frame->allocas.items);
  free(frame->registers);
  free(frame->bytes);
  free(frame);
}

static void end_thread(Thread *thread, const Instruction *instruction) {
  (void)instruction;
  while (thread->frame) leave(thread);
}

static void return_from_call(Thread *thread, const Instruction *instruction) {
  (void)instruction;
  const Frame *frame = thread->frame;
  const Operand *result = &frame->function->result;
  if (frame->caller && result->number > 0) {
    const Operand *place = frame->caller->next[-1].operands[0].parts.items;
    memcpy(frame->caller->bytes + place->value, frame->bytes + result->value, (size_t)result->number);
  }
  leave(thread);
}

// Each conversion takes a word.
static void print(const char *format, const uint64_t *words) {
  while (*format) {
    size_t length = *format == '%' ? strcspn(format + 1, "duxfg%") + 2 : 1;
    char piece[32];
    snprintf(piece, sizeof piece, "%.*s", (int)length, format);
    format += length;
    if (length == 1 || format[-1] == '%')
      putchar(format[-1]);
    else if (strchr("fg", format[-1]))
      printf(piece, ptx_real((Type){'f', 64, false}, *words++));
    else
      printf(piece, *words++);
  }
}

static uint64_t allocate_on_heap(Gpu *gpu, size_t size) {
  const uint8_t *bytes = ptx_allocate(gpu, NULL, size);
  if (bytes) gpu->memory.items[gpu->memory.count - 1].is_on_heap = true;
  return (uintptr_t)bytes;
}

static uint64_t call_driver(Thread *thread, const char *name, const Operand *arguments) {
  uint64_t words[2] = {0};
  for (int i = 0; i < TC_COUNT(words) && i < arguments->parts.count; i++)
    memcpy(&words[i], pointer_to(ptx_get(thread, &arguments->parts.items[i])), sizeof *words);
  if (strcmp(name, "malloc") == 0) return allocate_on_heap(thread->gpu, words[0]);
  if (strcmp(name, "vprintf") == 0) {
    print(pointer_to(words[0]), pointer_to(words[1]));
  } else if (strcmp(name, "__assertfail") == 0) {
    fprintf(stderr, "Assertion `%s` failed.\n", (const char *)pointer_to(words[0]));
    thread->gpu->status = ASSERTION_FAILED;
  } else if (strcmp(name, "free") != 0) {
    thread->gpu->status = ILLEGAL_INSTRUCTION;
  }
  return 0;
}

static void call(Thread *thread, const Instruction *instruction) {
  const Operand *result = instruction->operands[0].parts.items;
  const Operand *name = &instruction->operands[result != NULL];
  const Operand *arguments = name + 1;
  const Function *callee = ptx_function(thread->gpu, name->name);
  if (!callee) {
    uint64_t value = call_driver(thread, name->name, arguments);
    if (result) memcpy(thread->frame->bytes + result->value, &value, (size_t)result->number);
    return;
  }
  Frame *frame = enter(thread, callee);
  for (int i = 0; i < arguments->parts.count; i++) {
    const Operand *parameter = &callee->parameters.items[i];
    memcpy(frame->bytes + parameter->value, frame->caller->bytes + arguments->parts.items[i].value,
           (size_t)parameter->number);
  }
}

static void do_nothing(Thread *thread, const Instruction *instruction) {
  (void)thread;
  (void)instruction;
}

static void trap(Thread *thread, const Instruction *instruction) {
  (void)instruction;
  thread->gpu->status = ILLEGAL_INSTRUCTION;
}

const Opcode ptx_control_opcodes[] = {
    {"ld", .execute = load},
    {"st", .execute = store},
    {"cp", .execute = copy},
    {"mov", .execute = move},
    {"cvta", .execute = convert_address},
    {"alloca", .execute = allocate_on_stack},
    {"stacksave", .execute = save_stack},
    {"stackrestore", .execute = restore_stack},
    {"bra", .execute = branch},
    {"brx", .execute = branch},
    {"call", .execute = call},
    {"ret", .execute = return_from_call},
    {"exit", .execute = end_thread},
    {"trap", .execute = trap},
    {"fence", .execute = do_nothing},
    {"bar", do_nothing, OF_BLOCK},
    {"bar.warp", do_nothing, OF_WARP},
    {0},
};

static void run_thread(Thread *thread) {
  while (thread->frame && !thread->waits_at && !thread->gpu->status) {
    const Instruction *instruction = thread->frame->next++;
    if (instruction->guard >= 0 && (thread->frame->registers[instruction->guard] & 1) == instruction->is_guard_negated)
      continue;
    if (instruction->opcode->scope == OF_THREAD)
      instruction->opcode->execute(thread, instruction);
    else
      thread->waits_at = instruction;
  }
}

// Runs the instruction that all these threads wait at, if there is one of this scope.
static bool release(Thread *threads, int count, unsigned scope) {
  const Instruction *instruction = threads->waits_at;
  for (int i = 0; i < count; i++) {
    if (!instruction || threads[i].waits_at != instruction) return false;
  }
  if (instruction->opcode->scope != scope) return false;
  instruction->opcode->execute(threads, instruction);
  for (int i = 0; i < count; i++) threads[i].waits_at = NULL;
  return true;
}

static void run_block(Thread *threads, int count) {
  do {
    for (int first = (count - 1) / WARP * WARP; first >= 0; first -= WARP) {
      int size = count - first < WARP ? count - first : WARP;
      do {
        for (int i = first + size - 1; i >= first; i--) run_thread(&threads[i]);
      } while (size == WARP && release(threads + first, WARP, OF_WARP));
    }
  } while (release(threads, count, OF_BLOCK));
  for (int i = 0; i < count; i++) {
    if (threads[i].frame && !threads->gpu->status) threads->gpu->status = ILLEGAL_INSTRUCTION;
    end_thread(&threads[i], NULL);
  }
}

void ptx_launch(Gpu *gpu, const Launch *launch) {
  const Function *kernel = launch->kernel;
  const unsigned *grid = launch->grid;
  gpu->shared_size = launch->shared_size;
  Thread *threads = tc_allocate((size_t)kernel->threads * sizeof *threads);
  for (unsigned block = 0; block < grid[0] * grid[1] * grid[2] && !gpu->status; block++) {
    memset(gpu->shared, JUNK, gpu->shared_size);
    for (int i = 0; i < kernel->threads; i++) {
      threads[i] = (Thread){gpu, .special = {(uint32_t)i, 0, 0, block % grid[0], block / grid[0] % grid[1],
                                             block / grid[0] / grid[1], grid[0], grid[1], grid[2]}};
      const Frame *frame = enter(&threads[i], kernel);
      for (int j = 0; j < kernel->parameters.count; j++)
        memcpy(frame->bytes + kernel->parameters.items[j].value, launch->parameters[j],
               (size_t)kernel->parameters.items[j].number);
    }
    run_block(threads, kernel->threads);
  }
  free(threads);
}
