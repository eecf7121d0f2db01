// Chooses programs, with a growing taste for the families, features and cases on which the subject does something.
#pragma once

#include "checker/fuzz/specimen.h"

typedef struct TcYield {
  int64_t tries;
  int64_t hits;
} TcYield;

enum { TC_MOST_FEATURES = 64 };

// Under one in a hundred, of enough to tell.
static inline bool tc_is_rare(int64_t hits, int64_t tries) {
  return tries >= 200 && 100 * hits < tries;
}

typedef struct TcSteering {
  uint64_t seed;
  bool allows[TC_ORIGIN_COUNT];
  TcYield origins[TC_ORIGIN_COUNT];
  TcYield features[TC_FAMILY_COUNT][TC_MOST_FEATURES]; // Of the programs that have the feature.
  TcYield *cases;
  int case_count;
} TcSteering;

// It depends on the seed, the number and what has been learnt, and on nothing else.
TcChoice tc_choose(const TcSteering *steering, int64_t number);
// A hit is a program that the subject changed into one that could be judged.
void tc_learn(TcSteering *steering, const TcChoice *choice, TcFeatures used, bool is_hit);
