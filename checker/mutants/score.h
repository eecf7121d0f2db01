// A study of mutants, summed up for people and as JSON.
#pragma once

#include "checker/mutants/study.h"

// How many mutants met the fate. `pass` and `kind` narrow the count, unless they are -1.
int tc_count_mutants(const TcStudy *study, TcFate fate, int pass, int kind);
void tc_print_score(TcText *out, const TcStudy *study);
json_t *tc_score_json(const TcStudy *study);
