#include "checker/report/explain/alignment.h"

#include <stdbool.h>
#include <stdlib.h>

// Beyond this many pairs, the stretch between the first and last change is shown as replaced.
enum { MAX_TABLE_SIZE = 1 << 24 };

// What is left once the items that are alike are taken off both ends.
typedef struct Middle {
  TcAffinity *affinity;
  const void *state;
  int start;
  int earlier_count;
  int later_count;
} Middle;

static int larger(int a, int b) {
  return a > b ? a : b;
}

static int worth_of(const Middle *middle, int i, int j) {
  return middle->affinity(middle->state, middle->start + i, middle->start + j);
}

// For each pair of starts, the worth of the best alignment of what follows. NULL if that is too large a table.
static int *best_worths(const Middle *middle) {
  size_t width = (size_t)middle->later_count + 1;
  size_t size = ((size_t)middle->earlier_count + 1) * width;
  if (size > MAX_TABLE_SIZE) return NULL;
  int *table = tc_allocate(sizeof(int) * size);
  for (int i = middle->earlier_count - 1; i >= 0; i--) {
    int *row = table + (size_t)i * width;
    const int *below = row + width;
    for (int j = middle->later_count - 1; j >= 0; j--) {
      row[j] = larger(below[j + 1] + worth_of(middle, i, j), larger(below[j], row[j + 1]));
    }
  }
  return table;
}

static void align_middle(TcArena *arena, TcAlignment *pairs, const Middle *middle) {
  int *table = best_worths(middle);
  size_t width = (size_t)middle->later_count + 1;
  for (int i = 0, j = 0; i < middle->earlier_count || j < middle->later_count;) {
    size_t here = (size_t)i * width + (size_t)j;
    bool has_earlier = i < middle->earlier_count;
    bool has_later = j < middle->later_count;
    int worth = table && has_earlier && has_later ? worth_of(middle, i, j) : 0;
    if (worth > 0 && table[here] == table[here + width + 1] + worth) {
      TC_PUSH(arena, pairs, (TcAlignedPair){middle->start + i++, middle->start + j++});
    } else if (!has_later || (has_earlier && (!table || table[here + width] >= table[here + 1]))) {
      TC_PUSH(arena, pairs, (TcAlignedPair){middle->start + i++, -1});
    } else {
      TC_PUSH(arena, pairs, (TcAlignedPair){-1, middle->start + j++});
    }
  }
  free(table);
}

TcAlignment tc_align(TcArena *arena, int earlier_count, int later_count, TcAffinity *affinity, const void *state) {
  int shorter = earlier_count < later_count ? earlier_count : later_count;
  int head = 0;
  int tail = 0;
  while (head < shorter && affinity(state, head, head) == TC_FULL_AFFINITY) head++;
  while (head + tail < shorter && affinity(state, earlier_count - tail - 1, later_count - tail - 1) == TC_FULL_AFFINITY)
    tail++;
  TcAlignment pairs = {0};
  for (int i = 0; i < head; i++) TC_PUSH(arena, &pairs, (TcAlignedPair){i, i});
  align_middle(arena, &pairs, &(Middle){affinity, state, head, earlier_count - head - tail, later_count - head - tail});
  for (int i = tail; i > 0; i--) TC_PUSH(arena, &pairs, (TcAlignedPair){earlier_count - i, later_count - i});
  return pairs;
}
