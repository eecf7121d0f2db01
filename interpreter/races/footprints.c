// The byte ranges that each program touches. They may be wider than the truth, which costs a replay and no more.
#include <stdlib.h>

#include "interpreter/races/races.h"

// Past this many ranges, each program records one for each buffer.
enum { MAX_EXACT_RANGES = 1 << 18 };

typedef struct Range {
  TcByteRange bytes;
  int64_t program;
  int argument;
  TcAccessKind kind;
} Range;

struct TcFootprints {
  TC_LIST(Range) ranges;
  int first_of_program;
  int argument_count;
  bool writes_globals;
  TcByteRange (*growing)[TC_ACCESS_KINDS]; // For each argument: the latest range, which the next access may extend.
};

TcFootprints *tc_footprints_create(int argument_count) {
  TcFootprints *footprints = tc_allocate(sizeof *footprints);
  footprints->argument_count = argument_count;
  footprints->growing = tc_allocate((size_t)argument_count * sizeof *footprints->growing);
  return footprints;
}

static void free_footprints(TcFootprints *footprints) {
  free(footprints->ranges.items);
  free(footprints->growing);
  free(footprints);
}

static void close_range(TcFootprints *footprints, int argument, TcAccessKind kind) {
  TcByteRange *range = &footprints->growing[argument][kind];
  if (range->end > 0) TC_PUSH(NULL, &footprints->ranges, (Range){*range, 0, argument, kind});
  *range = (TcByteRange){0};
}

void tc_footprints_add(TcFootprints *footprints, TcBuffer *buffer, TcAccessKind kind, TcByteRange bytes) {
  // Most buffers are only ever read, and for those one loose range a program is enough.
  bool is_written = atomic_load_explicit(&buffer->checks->is_written, memory_order_relaxed);
  if (!is_written && kind >= TC_ACCESS_ATOMIC_WRITE) buffer->checks->is_written = is_written = true;
  TcByteRange *range = &footprints->growing[buffer->argument][kind];
  bool is_apart = bytes.start > range->end || bytes.end < range->start;
  if (is_apart && is_written && footprints->ranges.count < MAX_EXACT_RANGES)
    close_range(footprints, buffer->argument, kind);
  tc_widen_range(range, bytes);
}

void tc_footprints_add_global_write(TcFootprints *footprints) {
  footprints->writes_globals = true;
}

void tc_footprints_end_program(TcFootprints *footprints, int64_t program) {
  for (int argument = 0; argument < footprints->argument_count; argument++) {
    for (TcAccessKind kind = 0; kind < TC_ACCESS_KINDS; kind++) close_range(footprints, argument, kind);
  }
  while (footprints->first_of_program < footprints->ranges.count)
    footprints->ranges.items[footprints->first_of_program++].program = program;
}

void tc_footprints_merge(TcFootprints *to, TcFootprints *from) {
  for (int i = 0; i < from->ranges.count; i++) TC_PUSH(NULL, &to->ranges, from->ranges.items[i]);
  to->writes_globals |= from->writes_globals;
  free_footprints(from);
}

static int compare_ranges(const void *first, const void *second) {
  const Range *a = first;
  const Range *b = second;
  if (a->argument != b->argument) return a->argument - b->argument;
  return (a->bytes.start > b->bytes.start) - (a->bytes.start < b->bytes.start);
}

// Of the ranges so far: the furthest end, and the furthest that any other program has.
typedef struct Reach {
  int64_t end;
  int64_t program;
  int64_t other_end;
} Reach;

static void extend(Reach *reach, const Range *range) {
  if (range->bytes.end > reach->end) {
    if (range->program != reach->program) reach->other_end = reach->end;
    reach->end = range->bytes.end;
    reach->program = range->program;
  } else if (range->program != reach->program && range->bytes.end > reach->other_end) {
    reach->other_end = range->bytes.end;
  }
}

static void drop_unwritten(TcFootprints *footprints) {
  bool *is_written = tc_allocate((size_t)footprints->argument_count);
  Range *ranges = footprints->ranges.items;
  for (int i = 0; i < footprints->ranges.count; i++)
    is_written[ranges[i].argument] |= ranges[i].kind >= TC_ACCESS_ATOMIC_WRITE;
  int kept = 0;
  for (int i = 0; i < footprints->ranges.count; i++) {
    if (is_written[ranges[i].argument]) ranges[kept++] = ranges[i];
  }
  footprints->ranges.count = kept;
  free(is_written);
}

bool tc_footprints_find_overlaps(TcFootprints *footprints, TcByteRange *contested) {
  drop_unwritten(footprints);
  Range *ranges = footprints->ranges.items;
  if (ranges) qsort(ranges, (size_t)footprints->ranges.count, sizeof *ranges, compare_ranges);
  bool found = footprints->writes_globals;
  Reach reaches[TC_ACCESS_KINDS];
  for (int i = 0; i < footprints->ranges.count; i++) {
    const Range *range = &ranges[i];
    if (i == 0 || range->argument != ranges[i - 1].argument) memset(reaches, 0, sizeof reaches);
    for (TcAccessKind kind = 0; kind < TC_ACCESS_KINDS; kind++) {
      int64_t end = reaches[kind].program == range->program ? reaches[kind].other_end : reaches[kind].end;
      if (end <= range->bytes.start || !tc_accesses_conflict(kind, range->kind)) continue;
      tc_widen_range(&contested[range->argument],
                     (TcByteRange){range->bytes.start, end < range->bytes.end ? end : range->bytes.end});
      found = true;
    }
    extend(&reaches[range->kind], range);
  }
  free_footprints(footprints);
  return found;
}
