#include "checker/generate/program.h"

#include <stdlib.h>

#include "checker/generate/arguments.h"
#include "checker/generate/buffers.h"
#include "checker/generate/kernels.h"
#include "checker/inputs/recipe.h"

enum { DEEPEST = 3, MOST_RESULTS = 4 };

typedef struct Family {
  const char *name;
  struct {
    const TcGenStatement *statements;
    int weight;
  } groups[7];
} Family;

static const Family families[TC_FAMILY_COUNT] = {
    [TC_FAMILY_ARITH] =
        {"arith",
         {{tc_gen_arithmetic, 3}, {tc_gen_control, 1}, {tc_gen_upstream_control, 1}, {tc_gen_index_arithmetic, 2}}},
    [TC_FAMILY_LOOPS] = {"loops",
                         {{tc_gen_arithmetic, 1},
                          {tc_gen_control, 3},
                          {tc_gen_upstream_control, 1},
                          {tc_gen_index_arithmetic, 1},
                          {tc_gen_buffers, 3},
                          {tc_gen_affine, 4}}},
    [TC_FAMILY_VECTOR] = {"vector",
                          {{tc_gen_arithmetic, 1},
                           {tc_gen_control, 1},
                           {tc_gen_vectors, 3},
                           {tc_gen_transfers, 4},
                           {tc_gen_views, 3},
                           {tc_gen_slices, 1}}},
    [TC_FAMILY_LINALG] = {"linalg",
                          {{tc_gen_arithmetic, 1},
                           {tc_gen_control, 1},
                           {tc_gen_upstream_control, 1},
                           {tc_gen_linalg, 3},
                           {tc_gen_slices, 3},
                           {tc_gen_tensors, 3}}},
    [TC_FAMILY_TRITON] =
        {"triton", {{tc_gen_arithmetic, 1}, {tc_gen_control, 2}, {tc_gen_tiles, 3}, {tc_gen_kernel_accesses, 3}}},
    [TC_FAMILY_DISTRIBUTED] = {"distributed",
                               {{tc_gen_arithmetic, 1},
                                {tc_gen_control, 1},
                                {tc_gen_linalg, 1},
                                {tc_gen_slices, 1},
                                {tc_gen_communication, 8}}},
    [TC_FAMILY_TOSA] = {"tosa", {{tc_gen_tosa, 1}}},
    [TC_FAMILY_STABLEHLO] = {"stablehlo", {{tc_gen_stablehlo, 1}}},
};

// A family's statements, by feature. The places of the habits are empty.
typedef struct Menu {
  int count;
  const TcGenStatement *statements[64];
  int weights[64];
} Menu;

static Menu menu_of(TcFamily family) {
  Menu menu = {.count = TC_GEN_HABIT_COUNT};
  for (int group = 0; families[family].groups[group].statements; group++) {
    for (const TcGenStatement *statement = families[family].groups[group].statements; statement->name; statement++) {
      menu.weights[menu.count] = statement->weight * families[family].groups[group].weight;
      menu.statements[menu.count++] = statement;
    }
  }
  return menu;
}

// One feature, in proportion to the weights. -1 if they are all zero.
static int draw_feature(TcGen *gen, const Menu *menu) {
  int total = 0;
  for (int i = 0; i < menu->count; i++) total += menu->weights[i];
  if (total == 0) return -1;
  int feature = 0;
  for (int left = tc_gen_draw(gen, 0, total - 1); left >= menu->weights[feature]; feature++) {
    left -= menu->weights[feature];
  }
  return feature;
}

const char *tc_family_name(TcFamily family) {
  return families[family].name;
}

int tc_feature_count(TcFamily family) {
  return menu_of(family).count;
}

TcFeatures tc_random_features(TcFamily family, uint64_t seed) {
  static const int draw_counts[] = {2, 3, 4, 6, 9, 14, 24, 60};
  TcGen gen = {.request.seed = ~seed};
  Menu menu = menu_of(family);
  TcFeatures features = tc_gen_bits(&gen) & (((TcFeatures)1 << TC_GEN_HABIT_COUNT) - 1);
  for (int left = TC_GEN_ONE_OF(&gen, draw_counts); left > 0; left--) {
    features |= (TcFeatures)1 << draw_feature(&gen, &menu);
  }
  return features;
}

static bool may_stand_here(const TcGen *gen, const TcGenStatement *statement) {
  const TcGenScope *scope = gen->function->scope;
  if (!tc_gen_since(gen, statement->since)) return false;
  if (scope->is_scalar && !(statement->traits & TC_GEN_IN_BODIES)) return false;
  if (statement->traits & TC_GEN_NESTS && (scope->depth >= DEEPEST || gen->statements_left <= 0)) return false;
  if (statement->traits & TC_GEN_SEQUENTIAL && scope->is_parallel) return false;
  return !(statement->traits & TC_GEN_OUTERMOST) || (scope->depth == 0 && gen->function->is_entry);
}

void tc_gen_statements(TcGen *gen, int least, int most) {
  Menu menu = menu_of(gen->request.family);
  int count = tc_gen_draw(gen, least, most);
  for (int written = 0; written < count && (written < least || gen->statements_left > 0); written++) {
    for (int i = TC_GEN_HABIT_COUNT; i < menu.count; i++) {
      if (!(gen->request.features >> i & 1) || !may_stand_here(gen, menu.statements[i])) menu.weights[i] = 0;
    }
    int feature = draw_feature(gen, &menu);
    gen->statements_left--;
    if (feature >= 0) gen->used |= (TcFeatures)1 << feature;
    (feature >= 0 ? menu.statements[feature] : &tc_gen_arithmetic[0])->write(gen);
  }
}

bool tc_gen_allows(TcGen *gen, void (*write)(TcGen *gen)) {
  Menu menu = menu_of(gen->request.family);
  for (int i = TC_GEN_HABIT_COUNT; i < menu.count; i++) {
    if (menu.statements[i]->write != write || !(gen->request.features >> i & 1)) continue;
    gen->used |= (TcFeatures)1 << i;
    return true;
  }
  return false;
}

// What nothing uses, and at times an older value, which an update in place must then have spared.
static TcGenValues choose_results(TcGen *gen) {
  unsigned kinds = TC_GEN_SCALAR | TC_GEN_VECTOR | TC_GEN_TENSOR;
  TcGenValues results = tc_gen_unused(gen, kinds, MOST_RESULTS);
  TcGenValue *older = tc_gen_find(gen, (TcGenQuery){.kinds = results.count ? TC_GEN_TENSOR : kinds});
  if (older && (results.count == 0 || tc_gen_chance(gen, 25))) tc_gen_add(&results, older);
  return results;
}

static void write_kernel(TcGen *gen) {
  gen->request.mlir_version = 0;
  gen->grid[0] = tc_gen_draw(gen, 1, 3);
  gen->grid[1] = 1 + tc_gen_chance(gen, 20);
  gen->statements_left = tc_gen_draw(gen, 1, 5);
  tc_gen_statements(gen, 1, gen->statements_left);
  tc_gen_store_results(gen);
  tc_gen_end_function(gen, "public @" TC_GENERATED_ENTRY, "", TC_GEN_NO_VALUES, NULL);
}

static void write_function(TcGen *gen) {
  TcFamily family = gen->request.family;
  gen->statements_left = tc_gen_draw(gen, 3, family == TC_FAMILY_ARITH ? 12 : family == TC_FAMILY_DISTRIBUTED ? 4 : 8);
  tc_gen_statements(gen, 2, gen->statements_left);
  tc_gen_expose_buffers(gen);
  tc_gen_end_function(gen, "@" TC_GENERATED_ENTRY, gen->is_host ? "dist.kind = \"host\"" : "", choose_results(gen),
                      NULL);
}

// It communicates whatever its features are.
static void write_distributed_function(TcGen *gen) {
  gen->request.mlir_version = 0;
  gen->ranks = tc_gen_chance(gen, 10) ? 1 : tc_gen_draw(gen, 2, 4);
  tc_gen_communication[0].write(gen);
  write_function(gen);
}

void tc_generate_program(const TcProgramRequest *request, TcGeneratedProgram *program) {
  TcGen gen = {.request = *request, .grid = {1, 1, 1}};
  TcGenFunction entry = {.is_entry = true};
  tc_gen_begin_function(&gen, &entry);
  gen.usual_element = tc_gen_any_element(&gen, TC_GEN_ANY_NUMBERS);
  if (request->family == TC_FAMILY_TRITON)
    write_kernel(&gen);
  else if (request->family == TC_FAMILY_DISTRIBUTED)
    write_distributed_function(&gen);
  else
    write_function(&gen);

  *program = (TcGeneratedProgram){.text = gen.module, .used = gen.used};
  do {
    TcGeneratedSet set = tc_gen_input_set(&gen, entry.arguments, program->sets.count == 0);
    TC_PUSH(NULL, &program->sets, set);
  } while (program->sets.count < request->set_count);
  tc_arena_free(&gen.arena);
}

void tc_generated_program_free(TcGeneratedProgram *program) {
  for (int i = 0; i < program->sets.count; i++) tc_generated_set_free(&program->sets.items[i]);
  free(program->sets.items);
  tc_text_free(&program->text);
  *program = (TcGeneratedProgram){0};
}
