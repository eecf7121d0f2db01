#include "checker/fuzz/steering.h"

#include <math.h>
#include <xxhash.h>

// This share of the choices ignores what was learnt, so that nothing is ruled out for good.
#define EXPLORATION 0.1
// How many programs' worth of trust an estimate puts in its prior.
#define PRIOR_WEIGHT 4.0

static uint64_t next(uint64_t *state) {
  *state = XXH3_64bits(state, sizeof *state);
  return *state;
}

static double next_fraction(uint64_t *state) {
  return (double)(next(state) >> 11) * 0x1p-53;
}

static double rate(TcYield yield, double prior) {
  return ((double)yield.hits + PRIOR_WEIGHT * prior) / ((double)yield.tries + PRIOR_WEIGHT);
}

static bool are_hits_rare(const TcYield *yields, int count) {
  TcYield total = {0};
  for (int i = 0; i < count; i++) total = (TcYield){total.tries + yields[i].tries, total.hits + yields[i].hits};
  return tc_is_rare(total.hits, total.tries);
}

// Draws in proportion to the squares of the rates, in one sweep, or to their fourth powers while hits are rare.
// `allows` may be NULL.
static int draw(uint64_t *state, const TcYield *yields, const bool *allows, int count, bool explores) {
  int chosen = 0;
  double total = 0;
  int power = are_hits_rare(yields, count) ? 4 : 2;
  for (int i = 0; i < count; i++) {
    if (allows && !allows[i]) continue;
    double usual = rate(yields[i], 0.5);
    double weight = explores ? 1 : pow(usual, power);
    total += weight;
    if (next_fraction(state) * total < weight) chosen = i;
  }
  return chosen;
}

// From -1, if only programs without the feature are hits, to 1, if only those with it are.
static double benefit(TcYield family, TcYield with) {
  double usual = rate(family, 0.5);
  double rate_with = rate(with, usual);
  double rate_without = rate((TcYield){family.tries - with.tries, family.hits - with.hits}, usual);
  return (rate_with - rate_without) / (rate_with + rate_without);
}

// Every feature seems to help a little, since long programs have many. So the one that helps most is turned on, and
// the others are thinned out, as far as they fall short of it, to leave it room.
static TcFeatures bias(const TcSteering *steering, TcFamily family, TcFeatures features, uint64_t *state) {
  double gains[TC_MOST_FEATURES];
  double best = 0;
  int count = tc_feature_count(family);
  for (int i = 0; i < count; i++) {
    gains[i] = benefit(steering->origins[family], steering->features[family][i]);
    best = fmax(best, gains[i]);
  }
  for (int i = 0; i < count; i++) {
    TcFeatures bit = (TcFeatures)1 << i;
    double chance = next_fraction(state);
    if (chance < gains[i] * gains[i] * gains[i]) features |= bit;
    if (1 - chance < fmin(best - gains[i], 1 - EXPLORATION)) features &= ~bit;
  }
  return features;
}

TcChoice tc_choose(const TcSteering *steering, int64_t number) {
  uint64_t state = XXH3_64bits_withSeed(&number, sizeof number, steering->seed);
  bool explores = next_fraction(&state) < EXPLORATION;
  TcChoice choice = {.number = number, .seed = next(&state)};
  choice.origin = draw(&state, steering->origins, steering->allows, TC_ORIGIN_COUNT, explores);
  if (choice.origin == TC_FAMILY_CASES) {
    choice.seed_case = draw(&state, steering->cases, NULL, steering->case_count, explores);
    return choice;
  }
  TcFamily family = (TcFamily)choice.origin;
  choice.features = tc_random_features(family, next(&state));
  if (!explores) choice.features = bias(steering, family, choice.features, &state);
  return choice;
}

static void count(TcYield *yield, bool is_hit) {
  yield->tries++;
  yield->hits += is_hit;
}

void tc_learn(TcSteering *steering, const TcChoice *choice, TcFeatures used, bool is_hit) {
  count(&steering->origins[choice->origin], is_hit);
  if (choice->origin == TC_FAMILY_CASES) {
    count(&steering->cases[choice->seed_case], is_hit);
    return;
  }
  for (int i = 0; i < TC_MOST_FEATURES; i++) {
    if (used >> i & 1) count(&steering->features[choice->origin][i], is_hit);
  }
}
