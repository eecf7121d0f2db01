#include "checker/inputs/sets.h"

#include <stdlib.h>

void tc_generated_set_free(TcGeneratedSet *set) {
  for (int i = 0; i < set->arguments.count; i++) tc_array_free(&set->arguments.items[i]);
  free(set->arguments.items);
  *set = (TcGeneratedSet){0};
}

void tc_generated_free(TcGenerated *generated) {
  for (int i = 0; i < generated->sets.count; i++) tc_generated_set_free(&generated->sets.items[i]);
  free(generated->sets.items);
  free((void *)generated->unreached.items);
  *generated = (TcGenerated){0};
}
