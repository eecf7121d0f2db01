#include "checker/lit/parts.h"

#include "ir/splits.h"

typedef TC_LIST(TcSource) Sources;

static int count_lines(TcSpan text) {
  int count = 0;
  for (size_t i = 0; i < text.length; i++) count += text.start[i] == '\n';
  return count;
}

static Sources split(TcArena *arena, TcSource source) {
  Sources parts = {0};
  char *text = tc_arena_string(arena, source.text.start, source.text.length);
  char *start = text;
  int line = 1;
  for (char *marker; (marker = tc_find_split(start, start));) {
    TcSpan part = {start, (size_t)(marker - start)};
    TC_PUSH(arena, &parts, (TcSource){source.file, part, line});
    line += count_lines(part);
    start = marker + strcspn(marker, "\n");
    *marker = '\0';
  }
  TC_PUSH(arena, &parts, (TcSource){source.file, {start, source.text.length - (size_t)(start - text)}, line});
  return parts;
}

// Spoils the markers, which leaves them comments.
static TcSource join(TcArena *arena, TcSource source) {
  char *text = tc_arena_string(arena, source.text.start, source.text.length);
  for (char *marker = text; (marker = tc_find_split(text, marker));) marker[strlen("//")] = '/';
  source.text.start = text;
  return source;
}

bool tc_pair_parts(TcArena *arena, TcSource before, TcSource after, TcPartPairs *parts, TcError *error) {
  Sources inputs = split(arena, before);
  Sources outputs = split(arena, after);
  // The tool was not told to split its input.
  if (outputs.count == 1) inputs = split(arena, join(arena, before));
  if (inputs.count != outputs.count) {
    return tc_error_in_file(error, after.file, "it has %d parts between `// -----` lines, and %s has %d", outputs.count,
                            before.file, inputs.count);
  }
  for (int i = 0; i < inputs.count; i++) TC_PUSH(arena, parts, (TcPartPair){inputs.items[i], outputs.items[i]});
  return true;
}
