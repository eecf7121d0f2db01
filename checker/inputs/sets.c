#include "checker/inputs/sets.h"

#include <stdlib.h>

void tc_generated_set_free(TcGeneratedSet *set) {
  for (int i = 0; i < set->arguments.count; i++) tc_array_free(&set->arguments.items[i]);
  free(set->arguments.items);
  *set = (TcGeneratedSet){0};
}
