#include "checker/logs/sequence.h"

#include <string.h>
#include <xxhash.h>

#include "checker/logs/scan.h"

static const char lacks_output[] = "the log lacks its output";
static const char lacks_input[] = "the log lacks its input; give that as PROGRAM, or add --mlir-print-ir-before-all";
static const char other_target[] = "its output is lowered for AMD or to SPIR-V, which cannot be run";
static const char below_tile_level[] = "its output is below tile level, and does not fit the last module";
static const char lost_entry[] = "its output has none of the public functions that its input had";
static const char cut_short[] = "the log ends within its output";
static const char interleaved[] = "two dumps are interleaved, or one stops short; add --mlir-disable-threading";
static const char other_kernel[] =
    "the next dump is of another kernel; if several compile at once, add --mlir-disable-threading or use one thread";
static const char elided[] =
    "constants are elided; remove --mlir-elide-elementsattrs-if-larger, or add it with a size that none exceeds";

static TcLogEvent event_for(const TcHeader *header) {
  return (TcLogEvent){.pass = header->pass, .header = header->number};
}

static void pass_over(TcSequence *sequence, TcLogEvent event, TcLogEventKind kind, const char *reason) {
  event.kind = kind;
  event.reason = reason;
  event.has_output = reason == below_tile_level || reason == other_target;
  if (!event.is_interim) sequence->handler(sequence->state, &event);
}

static void show(TcSequence *sequence, TcLogEvent event, TcSplice *program) {
  const char *text = tc_splice_text(program);
  uint64_t hash = XXH3_64bits(text, program->text.length);
  event.is_lowered = tc_is_below_tile_level(text);
  if (event.is_lowered && tc_is_for_another_target(text)) {
    pass_over(sequence, event, TC_LOG_SKIPPED, other_target);
  } else if (strstr(text, "<__elided__>") || strstr(text, "elided_large_const")) {
    pass_over(sequence, event, TC_LOG_UNREADABLE, elided);
  } else if (hash == sequence->shown && event.pass) {
    pass_over(sequence, event, TC_LOG_UNCHANGED, NULL);
  } else {
    sequence->shown = hash;
    event.kind = TC_LOG_PROGRAM;
    event.program = tc_splice_source(program);
    event.is_spliced = program->pieces.count > 0;
    event.is_partial = sequence->is_partial;

    sequence->handler(sequence->state, &event);
  }
}

// Says so, if the pass ran on a function that does not matter. Such a dump costs nothing for the rest of the module.
static bool pass_over_irrelevant(TcSequence *sequence, TcLogEvent event, TcSpan function) {
  if (function.length == 0) return false;
  if (!tc_splice_is_out_of_focus(&sequence->program, function) && sequence->is_relevant(sequence->state, function))
    return false;
  event.function = function;
  pass_over(sequence, event, TC_LOG_ELSEWHERE, NULL);
  return true;
}

static void show_dump(TcSequence *sequence, TcLogEvent event, const TcDump *dump) {
  if (!pass_over_irrelevant(sequence, event, tc_dump_symbol(dump))) show(sequence, event, &sequence->program);
}

static bool is_open(const TcSequence *sequence, TcSpan symbol) {
  const int *count = tc_map_get(&sequence->open_counts, symbol);
  return count && *count > 0;
}

static void open_pass(TcSequence *sequence, const TcHeader *header, TcSpan symbol) {
  symbol.start = tc_arena_string(&sequence->arena, symbol.start, symbol.length);
  if (!tc_map_get(&sequence->open_counts, symbol))
    tc_map_put(&sequence->open_counts, symbol, TC_NEW(&sequence->arena, int));
  ++*(int *)tc_map_get(&sequence->open_counts, symbol);
  TC_PUSH(&sequence->arena, &sequence->open, (TcOpenPass){*header, symbol.start});
}

// Passes mostly close in the order that they opened in, so it is the front of the list that moves up.
static TcHeader close_pass(TcSequence *sequence, int index) {
  TcOpenPass pass = sequence->open.items[index];
  --*(int *)tc_map_get(&sequence->open_counts, tc_span(pass.symbol));
  memmove(sequence->open.items + 1, sequence->open.items, sizeof pass * (size_t)index);
  sequence->open.items++;
  sequence->open.count--;
  sequence->open.capacity--;
  return pass.header;
}

// The first open pass whose output a dump of this function, or of the module, would show; -1 if there is none.
static int find_open(const TcSequence *sequence, TcSpan symbol) {
  if (symbol.length > 0 && !is_open(sequence, symbol) && !is_open(sequence, tc_span(""))) return -1;
  for (int i = 0; i < sequence->open.count; i++) {
    const char *own = sequence->open.items[i].symbol;
    if (symbol.length == 0 || own[0] == '\0' || tc_span_is(symbol, own)) return i;
  }
  return -1;
}

static void pass_over_open(TcSequence *sequence, TcSpan symbol, TcLogEventKind kind, const char *reason) {
  for (int index; (index = find_open(sequence, symbol)) >= 0;) {
    TcHeader header = close_pass(sequence, index);
    pass_over(sequence, event_for(&header), kind, reason);
  }
}

// The event for an After header, which takes the place of the pass's Before header.
static TcLogEvent end_pass(TcSequence *sequence, const TcHeader *header, TcSpan symbol) {
  TcLogEvent event = event_for(header);
  int index = find_open(sequence, symbol);
  if (index >= 0 && strcmp(sequence->open.items[index].header.pass, header->pass) == 0) {
    close_pass(sequence, index);
  } else if (sequence->enclosing.number && strcmp(sequence->enclosing.pass, header->pass) == 0 && !header->is_nested &&
             symbol.length == 0) {
    event.opening_header = sequence->enclosing.number;
  }
  pass_over_open(sequence, symbol, TC_LOG_SKIPPED, lacks_output);
  return event;
}

static void add_unusable(TcSequence *sequence, const TcDump *dump, TcLogEventKind kind, const char *reason) {
  TcSpan symbol = dump->state == TC_DUMP_WHOLE ? tc_dump_symbol(dump) : tc_span("");
  if (dump->header.is_after) {
    pass_over(sequence, end_pass(sequence, &dump->header, symbol), kind, reason);
  } else {
    pass_over_open(sequence, symbol, kind, reason);
    open_pass(sequence, &dump->header, symbol);
  }
}

void tc_sequence_skip(TcSequence *sequence, const TcDump *dump, const char *reason) {
  add_unusable(sequence, dump, TC_LOG_SKIPPED, reason);
}

static TcSource source_of(const TcDump *dump) {
  return (TcSource){dump->file, {dump->text.bytes, dump->text.length}, dump->first_line};
}

// If it cannot be put in, this reports so.
static bool put_dump(TcSequence *sequence, const TcDump *dump) {
  TcError error = {0};
  if (dump->is_module) {
    tc_splice_set_module(&sequence->program, source_of(dump));
  } else if (!tc_splice_put_function(&sequence->program, dump, &error)) {
    TcText reason = {0};
    tc_text_format(&reason, "%s; add --mlir-print-ir-module-scope --mlir-disable-threading", error.message);
    bool is_lowered = tc_is_below_tile_level(tc_splice_text(&sequence->program));
    add_unusable(sequence, dump, is_lowered ? TC_LOG_SKIPPED : TC_LOG_UNREADABLE,
                 is_lowered ? below_tile_level : reason.bytes);
    tc_text_free(&reason);
    return false;
  }
  return true;
}

// A module shows the outputs of passes on several functions at once. All but the last are seen one at a time here.
static void show_function_outputs(TcSequence *sequence, const TcDump *dump) {
  while (dump->is_module && sequence->open.count > 1) {
    const TcOpenPass *first = sequence->open.items;
    bool is_irrelevant = pass_over_irrelevant(sequence, event_for(&first->header), tc_span(first->symbol));
    TcHeader header = close_pass(sequence, 0);
    if (is_irrelevant) continue;
    TcSplice partial = {0};
    tc_text_add(&partial.resources, tc_text_string(&sequence->program.resources));
    tc_splice_set_module(&partial, source_of(dump));
    for (int i = 0; i < sequence->open.count; i++) {
      tc_splice_restore_function(&partial, &sequence->program, sequence->open.items[i].symbol);
    }
    show(sequence, event_for(&header), &partial);
    tc_splice_free(&partial);
  }
}

static void add_before(TcSequence *sequence, const TcDump *dump) {
  TcSpan symbol = tc_dump_symbol(dump);
  bool is_nested = dump->header.is_nested || !dump->is_module;
  show_function_outputs(sequence, dump);
  if (!put_dump(sequence, dump)) return;
  int index = find_open(sequence, symbol);
  if (index >= 0) {
    bool was_on_module = sequence->open.items[index].symbol[0] == '\0';
    TcHeader header = close_pass(sequence, index);
    if (is_nested && was_on_module && !header.is_nested) sequence->enclosing = header;
    show_dump(sequence, event_for(&header), dump);
  } else {
    TcLogEvent event = {.pass = "(between dumps)", .header = dump->header.number};
    if (is_nested && sequence->enclosing.number) event = event_for(&sequence->enclosing);
    event.is_interim = true;
    show_dump(sequence, event, dump);
  }
  open_pass(sequence, &dump->header, symbol);
}

static void add_after(TcSequence *sequence, const TcDump *dump) {
  if (!put_dump(sequence, dump)) return;
  show_dump(sequence, end_pass(sequence, &dump->header, tc_dump_symbol(dump)), dump);
}

// Of many functions with no module, the program is just the entry, or else the one that was dumped, with its callees.
// Returns whether the program has become another.
static bool focus_for(TcSequence *sequence, const TcDump *dump) {
  TcSplice *program = &sequence->program;
  if (program->has_module || program->pieces.count <= TC_MOST_CHECKED_FUNCTIONS) return false;
  const char *entry = sequence->entry.name;
  // Inputs alone are for the function that no other calls, and it takes all of them to tell which that is.
  if (!entry && sequence->entry.has_inputs) return false;
  if (entry) entry += entry[0] == '@';
  if (entry && tc_splice_has_function(program, tc_span(entry))) return tc_splice_focus(program, tc_span(entry));
  bool is_declaration = !memchr(dump->text.bytes + dump->op_start, '{', dump->op_end - dump->op_start);
  return !is_declaration && tc_splice_focus(program, tc_dump_symbol(dump));
}

// The program as it stands becomes the reference of a new pipeline.
static void restart(TcSequence *sequence) {
  sequence->handler(sequence->state, &(TcLogEvent){.kind = TC_LOG_PIPELINE});
  show(sequence, (TcLogEvent){0}, &sequence->program);
}

// The dump is the first sight of its program, or of a function that the program lacked.
static void start_from_dump(TcSequence *sequence, const TcDump *dump, bool is_interrupted) {
  if (!put_dump(sequence, dump)) return;
  sequence->is_partial = !dump->is_module;
  focus_for(sequence, dump);
  sequence->handler(sequence->state, &(TcLogEvent){.kind = TC_LOG_PIPELINE});
  if (dump->header.is_after) {
    pass_over(sequence, event_for(&dump->header), is_interrupted ? TC_LOG_UNREADABLE : TC_LOG_SKIPPED,
              is_interrupted ? lost_entry : lacks_input);
  } else {
    open_pass(sequence, &dump->header, tc_dump_symbol(dump));
  }
  show(sequence, (TcLogEvent){0}, &sequence->program);
}

static void start_from_source(TcSequence *sequence, const TcDump *dump) {
  restart(sequence);
  if (dump->header.is_after) {
    add_after(sequence, dump);
  } else if (put_dump(sequence, dump)) {
    open_pass(sequence, &dump->header, tc_dump_symbol(dump));
  }
}

static bool repeats_first_pass(const TcSequence *sequence, const TcDump *dump) {
  return dump->header.is_after == sequence->first.is_after && strcmp(dump->header.pass, sequence->first.pass) == 0;
}

static void start_pipeline(TcSequence *sequence, const TcDump *dump) {
  bool is_interrupted = sequence->has_started && !repeats_first_pass(sequence, dump) &&
                        !tc_is_below_tile_level(tc_splice_text(&sequence->program));
  pass_over_open(sequence, tc_span(""), is_interrupted ? TC_LOG_UNREADABLE : TC_LOG_SKIPPED,
                 is_interrupted ? other_kernel : lacks_output);
  if (!is_interrupted) sequence->first = dump->header;
  sequence->has_started = true;
  sequence->is_partial = false;
  sequence->enclosing.number = 0;
  tc_splice_free(&sequence->program);
  if (sequence->source.file) {
    tc_splice_set_module(&sequence->program, sequence->source);
    if (!tc_is_another_program(sequence->program.text.bytes, dump->text.bytes)) {
      sequence->source.file = NULL;
      start_from_source(sequence, dump);
      return;
    }
    tc_splice_free(&sequence->program);
  }
  start_from_dump(sequence, dump, is_interrupted);
}

static bool is_of_another_program(TcSplice *program, const TcDump *dump) {
  if (!dump->is_module && (!program->has_module || tc_splice_has_function(program, tc_dump_symbol(dump)))) return false;
  const char *earlier = tc_splice_text(program);
  const char *later = dump->text.bytes;
  if (tc_is_another_program(earlier, later)) return true;
  return dump->is_module && strstr(earlier, "llvm.func") && !tc_is_below_tile_level(later);
}

static bool starts_pipeline(TcSequence *sequence, const TcDump *dump) {
  if (!sequence->has_started || is_of_another_program(&sequence->program, dump)) return true;
  const char *later = dump->text.bytes;
  if (!repeats_first_pass(sequence, dump)) return false;
  // Triton compiles many kernels of one name, and starts each with the inliner.
  return dump->follows_output || (strcmp(dump->header.pass, "inline") == 0 && strstr(later, "tt.func"));
}

static void add_whole(TcSequence *sequence, const TcDump *dump) {
  TcSplice *program = &sequence->program;
  bool was_focused = dump->is_module && tc_splice_focus(program, tc_span(""));
  if (starts_pipeline(sequence, dump)) {
    start_pipeline(sequence, dump);
    return;
  }
  if (!program->has_module && dump->is_module) {
    sequence->is_partial = false;
    // Private functions are checked on their own until now, but a pass on the module may change what they compute.
    if (was_focused || tc_defines_private_symbol(tc_splice_text(program))) restart(sequence);
  } else if (!program->has_module && !tc_splice_has_function(program, tc_dump_symbol(dump))) {
    start_from_dump(sequence, dump, false);
    return;
  } else if (focus_for(sequence, dump)) {
    restart(sequence);
  }
  if (dump->header.is_after) {
    add_after(sequence, dump);
  } else {
    add_before(sequence, dump);
  }
}

void tc_sequence_add(void *state, const TcDump *dump) {
  TcSequence *sequence = state;
  if (dump->state == TC_DUMP_CUT_SHORT) {
    add_unusable(sequence, dump, TC_LOG_UNREADABLE, cut_short);
  } else if (dump->state == TC_DUMP_INTERLEAVED) {
    add_unusable(sequence, dump, TC_LOG_UNREADABLE, interleaved);
  } else if (dump->header.has_failed) {
    add_unusable(sequence, dump, TC_LOG_UNREADABLE, "the pass failed");
  } else {
    add_whole(sequence, dump);
  }
  if (dump->is_module && !dump->header.is_nested) sequence->enclosing.number = 0;
}

void tc_sequence_add_ptx(TcSequence *sequence, TcSource ptx) {
  pass_over_open(sequence, tc_span(""), TC_LOG_SKIPPED, lacks_output);
  sequence->handler(sequence->state, &(TcLogEvent){TC_LOG_PROGRAM, .pass = "ptx", .program = ptx, .is_lowered = true});
}

void tc_sequence_finish(TcSequence *sequence) {
  pass_over_open(sequence, tc_span(""), TC_LOG_SKIPPED, lacks_output);
  tc_map_free(&sequence->open_counts);
  tc_arena_free(&sequence->arena);
  tc_splice_free(&sequence->program);
}
