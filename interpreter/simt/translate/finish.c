// Tidies the code for speed. A kernel's first dump has many dead values, and its registers would not fit in a cache.
#include "interpreter/simt/machine/warp.h"
#include "interpreter/simt/translate/builder.h"

typedef struct Life {
  int reads;
  int writes;
  int first; // The places of its first and last mention.
  int last;
  bool is_local; // An instruction with no guard writes it first, and all of its life is in that one's stretch.
  TcRegister renamed;
} Life;

typedef struct Finisher {
  TcCodeBuilder *builder;
  Life *lives;
  bool *is_dropped;
  TcRegisters spare;
} Finisher;

static void count_mentions(Life *lives, const TcInstruction *instruction, int change) {
  lives[instruction->guard].reads += change;
  for (int i = 0; i < instruction->sources.count; i++) lives[instruction->sources.items[i]].reads += change;
  for (int i = 0; i < instruction->results.count; i++) lives[instruction->results.items[i]].writes += change;
}

static void drop(Finisher *finisher, int place) {
  finisher->is_dropped[place] = true;
  count_mentions(finisher->lives, &finisher->builder->code.items[place], -1);
}

static void drop_dead_code(Finisher *finisher) {
  for (int place = finisher->builder->code.count - 1; place >= 0; place--) {
    const TcInstruction *instruction = &finisher->builder->code.items[place];
    bool is_dead = instruction->kind == TC_PURE;
    for (int i = 0; is_dead && i < instruction->results.count; i++)
      is_dead = finisher->lives[instruction->results.items[i]].reads == 0;
    if (is_dead) drop(finisher, place);
  }
}

// A value that is made only to be moved is made in its place.
static void drop_needless_moves(Finisher *finisher) {
  TcInstruction *previous = NULL;
  for (int place = 0; place < finisher->builder->code.count; place++) {
    TcInstruction *instruction = &finisher->builder->code.items[place];
    if (finisher->is_dropped[place]) continue;
    TcRegister source = instruction->run == tc_run_move ? instruction->sources.items[0] : 0;
    bool follows_maker = source && previous && previous->kind == TC_PURE && !previous->guard &&
                         previous->results.count == 1 && previous->results.items[0] == source;
    if (!follows_maker || finisher->lives[source].reads > 1 || finisher->lives[source].writes > 1) {
      previous = instruction;
      continue;
    }
    previous->results.items[0] = instruction->results.items[0];
    previous->guard = instruction->guard;
    finisher->is_dropped[place] = true;
  }
}

// Gives each label, and each place of the old code, its new place.
static void collect_code(Finisher *finisher, int *label_places, int *new_places) {
  TcCodeBuilder *builder = finisher->builder;
  TcKernel *kernel = builder->kernel;
  kernel->code.items = TC_NEW_ARRAY(builder->arena, TcInstruction, builder->code.count);
  kernel->stretch_count = 1;
  for (int place = 0; place < builder->code.count; place++) {
    TcInstruction instruction = builder->code.items[place];
    new_places[place] = kernel->code.count;
    if (instruction.kind == TC_LABEL) label_places[instruction.target] = kernel->code.count;
    instruction.stretch = kernel->stretch_count - 1;
    kernel->stretch_count +=
        instruction.kind == TC_LABEL || instruction.kind == TC_BRANCH || instruction.kind == TC_EXIT;
    if (instruction.kind != TC_LABEL && !finisher->is_dropped[place])
      kernel->code.items[kernel->code.count++] = instruction;
  }
}

static void note_mention(const TcKernel *kernel, Life *life, int place, bool is_fresh_write) {
  if (life->last == 0) {
    life->first = place;
    life->is_local = is_fresh_write;
  }
  life->is_local &= kernel->code.items[life->first].stretch == kernel->code.items[place].stretch;
  life->last = place + 1;
}

static void find_lives(const TcKernel *kernel, Life *lives) {
  for (int place = 0; place < kernel->code.count; place++) {
    const TcInstruction *instruction = &kernel->code.items[place];
    note_mention(kernel, &lives[instruction->guard], place, false);
    for (int i = 0; i < instruction->sources.count; i++)
      note_mention(kernel, &lives[instruction->sources.items[i]], place, false);
    for (int i = 0; i < instruction->results.count; i++)
      note_mention(kernel, &lives[instruction->results.items[i]], place, !instruction->guard);
  }
}

static TcRegister rename_register(Finisher *finisher, TcRegister old) {
  TcCodeBuilder *builder = finisher->builder;
  TcKernel *kernel = builder->kernel;
  Life *life = &finisher->lives[old];
  if (old == 0 || life->renamed) return life->renamed;
  bool reuses = life->is_local && finisher->spare.count > 0;
  life->renamed = reuses ? finisher->spare.items[--finisher->spare.count] : kernel->register_count++;
  const TcConstant *constant = builder->constants.items[old];
  if (constant)
    TC_PUSH(builder->arena, &kernel->constants, (TcConstant){life->renamed, constant->value, constant->poison});
  if (old != builder->dynamic_shared) return life->renamed;
  kernel->dynamic_shared_start =
      (kernel->shared_end + 2 * (int64_t)TC_SHARED_START - 1) / TC_SHARED_START * TC_SHARED_START;
  TC_PUSH(builder->arena, &kernel->constants, (TcConstant){life->renamed, kernel->dynamic_shared_start, 0});
  return life->renamed;
}

// A register is freed only after its last reader has its results, which are therefore none of its sources.
static void rename_registers(Finisher *finisher) {
  TcCodeBuilder *builder = finisher->builder;
  TcKernel *kernel = builder->kernel;
  kernel->register_count = 1;
  TcRegisters mentioned = {0};
  for (int place = 0; place < kernel->code.count; place++) {
    TcInstruction *instruction = &kernel->code.items[place];
    TcRegisters lists[] = {{&instruction->guard, 1, 0}, instruction->sources, instruction->results};
    mentioned.count = 0;
    for (int list = 0; list < TC_COUNT(lists); list++) {
      for (int i = 0; i < lists[list].count; i++) {
        TC_PUSH(&builder->scratch, &mentioned, lists[list].items[i]);
        lists[list].items[i] = rename_register(finisher, lists[list].items[i]);
      }
    }
    for (int i = 0; i < mentioned.count; i++) {
      Life *life = &finisher->lives[mentioned.items[i]];
      if (!life->is_local || life->last != place + 1) continue;
      TC_PUSH(&builder->scratch, &finisher->spare, life->renamed);
      life->is_local = false;
    }
  }
}

void tc_finish_code(TcCodeBuilder *builder) {
  TcKernel *kernel = builder->kernel;
  TcArena *scratch = &builder->scratch;
  builder->guard = 0;
  tc_add_instruction(builder, (TcInstruction){.kind = TC_EXIT});
  if (kernel->problem) return;
  Finisher finisher = {builder, TC_NEW_ARRAY(scratch, Life, builder->constants.count + 1),
                       .is_dropped = TC_NEW_ARRAY(scratch, bool, builder->code.count)};
  for (int place = 0; place < builder->code.count; place++)
    count_mentions(finisher.lives, &builder->code.items[place], 1);
  drop_dead_code(&finisher);
  drop_needless_moves(&finisher);

  int *label_places = TC_NEW_ARRAY(scratch, int, builder->label_count);
  int *new_places = TC_NEW_ARRAY(scratch, int, builder->code.count);
  collect_code(&finisher, label_places, new_places);
  for (int place = 0; place < kernel->code.count; place++) {
    TcInstruction *instruction = &kernel->code.items[place];
    if (instruction->kind == TC_BRANCH) instruction->target = label_places[instruction->target];
  }
  for (int i = 0; i < kernel->op_places.count; i++) {
    int *stretch = &kernel->op_places.items[i].stretch;
    *stretch = kernel->code.items[new_places[*stretch]].stretch;
  }
  find_lives(kernel, finisher.lives);
  rename_registers(&finisher);
  tc_find_joins(kernel);
}
