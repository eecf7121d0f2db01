// The dist dialect. Each statement that reaches another rank's window orders itself against the statements before and
// after it, so a rank may touch its own windows anywhere in between.
#include "checker/generate/statements.h"
#include "checker/generate/views.h"

static TcGenValue *rank_of(TcGen *gen) {
  TcGenValue *rank = tc_gen_op(gen, tc_gen_scalar(TC_GEN_INDEX), "dist.rank");
  rank->range = (TcGenRange){0, gen->ranks - 1};
  return rank;
}

static TcGenValue *size_of(TcGen *gen) {
  TcGenValue *size = tc_gen_op(gen, tc_gen_scalar(TC_GEN_INDEX), "dist.size");
  size->range = (TcGenRange){1, gen->ranks};
  return size;
}

static TcGenValue *some_window(TcGen *gen) {
  TcGenValue *model = tc_gen_any(
      gen, (TcGenQuery){.kinds = TC_GEN_WINDOW | TC_GEN_TENSOR, .least_rank = 1, .most_rank = 3, .is_static = true});
  if (model->type.kind == TC_GEN_WINDOW) return model;
  TcGenValue *window = tc_gen_argument(gen, tc_gen_shaped(TC_GEN_WINDOW, model->type.element, model->type.shape));
  tc_gen_line(gen, "dist.put $v, $v [$l] : $t, $t", model, window, tc_gen_repeated(model->type.shape.count, 0), model,
              window);
  return window;
}

// A box of a window, with the tensor that is to be put there, if any.
typedef struct Box {
  TcGenValue *window;
  TcGenType type;
  TcGenValues offsets;
  TcGenValue *source;
} Box;

static Box some_box(TcGen *gen, TcGenValue *window, bool puts) {
  TcGenInts starts = window->type.shape, sizes = tc_gen_chance(gen, 35) ? starts : tc_gen_smaller_shape(gen, starts);
  for (int d = 0; d < sizes.count; d++) starts.at[d] -= sizes.at[d] - 1;
  if (sizes.count > 1 && sizes.at[0] == 1 && tc_gen_chance(gen, 50)) sizes = tc_gen_without(sizes, 0);
  Box box = {window, tc_gen_shaped(TC_GEN_TENSOR, window->type.element, sizes), tc_gen_indices(gen, starts), NULL};
  if (puts) box.source = tc_gen_value(gen, box.type);
  return box;
}

// With no peer, the window is this rank's own.
static void move(TcGen *gen, Box box, TcGenValue *peer) {
  const char *where = peer ? tc_gen_text(gen, " $s $v", box.source ? "to" : "from", peer) : "";
  if (box.source)
    tc_gen_line(gen, "dist.put $v, $v [$V]$s : $t, $t", box.source, box.window, box.offsets, where, box.source,
                box.window);
  else
    tc_gen_op(gen, box.type, "dist.get $v [$V]$s : $t -> $r", box.window, box.offsets, where, box.window);
}

static void write_local_move(TcGen *gen) {
  TcGenValue *window = some_window(gen);
  move(gen, some_box(gen, window, tc_gen_chance(gen, 45)), NULL);
}

static void write_rank_query(TcGen *gen) {
  if (tc_gen_chance(gen, 75))
    rank_of(gen);
  else
    size_of(gen);
}

// What a statement stands in: nothing, a loop that all ranks run alike, or a domain. Returns whether it is to be
// closed.
static bool open_setting(TcGen *gen, TcGenValue *domain) {
  if (domain) {
    tc_gen_open(gen, TC_GEN_NO_VALUES, "dist.domain_scope $v {", domain);
    return true;
  }
  if (tc_gen_chance(gen, 80)) return false;
  TcGenValues bounds = {0}, carried;
  int numbers[] = {0, tc_gen_draw(gen, 0, 3), 1};
  for (int i = 0; i < 3; i++) tc_gen_add(&bounds, tc_gen_index(gen, numbers[i]));
  tc_gen_open_for(gen, bounds, TC_GEN_NO_VALUES, &carried);
  return true;
}

// Either the ranks of this one's parity, or the same few for all.
static TcGenValue *make_domain(TcGen *gen) {
  TcGenValue *first, *count;
  int step = tc_gen_draw(gen, 1, 2);
  TcGenValue *stride = tc_gen_index(gen, step);
  if (tc_gen_chance(gen, 50)) {
    first = tc_gen_binary(gen, "arith.remui", rank_of(gen), stride);
    count = tc_gen_binary(gen, "arith.ceildivui", tc_gen_binary(gen, "arith.subi", size_of(gen), first), stride);
  } else {
    int start = tc_gen_draw(gen, 0, gen->ranks - 1);
    first = tc_gen_index(gen, start);
    count = tc_gen_index(gen, tc_gen_draw(gen, 1, (gen->ranks - 1 - start) / step + 1));
  }
  TcGenValue *domain = tc_gen_name(gen, tc_gen_scalar(TC_GEN_INDEX));
  tc_gen_line(gen, "$v = dist.domain first $v step $v count $v", domain, first, stride, count);
  return domain;
}

static void write_collective_in_domain(TcGen *gen);

static void signal_around(TcGen *gen, TcGenValue *receiver, TcGenValue *sender) {
  int signal = tc_gen_draw(gen, 0, 7);
  tc_gen_line(gen, "dist.notify $v signal $d", receiver, signal);
  tc_gen_line(gen, "dist.wait $v signal $d", sender, signal);
}

// Each rank reaches the one that lies a fixed distance further round the ring.
static void write_exchange(TcGen *gen) {
  TcGenValue *window = some_window(gen);
  bool has_domain = tc_gen_chance(gen, 25) && tc_gen_allows(gen, write_collective_in_domain);
  bool is_open = open_setting(gen, has_domain ? make_domain(gen) : NULL);
  Box box = some_box(gen, window, tc_gen_chance(gen, 50));
  TcGenValue *rank = rank_of(gen), *size = size_of(gen);
  TcGenValue *distance = tc_gen_binary(gen, "arith.remui", tc_gen_index(gen, tc_gen_draw(gen, 1, 3)), size);
  TcGenValue *next = tc_gen_binary(gen, "arith.remui", tc_gen_binary(gen, "arith.addi", rank, distance), size);
  if (tc_gen_chance(gen, 40)) {
    tc_gen_line(gen, "dist.barrier");
    move(gen, box, next);
    tc_gen_line(gen, "dist.barrier");
  } else {
    TcGenValue *back = tc_gen_binary(gen, "arith.subi", tc_gen_binary(gen, "arith.addi", rank, size), distance);
    TcGenValue *previous = tc_gen_binary(gen, "arith.remui", back, size);
    signal_around(gen, previous, next);
    move(gen, box, next);
    signal_around(gen, next, previous);
  }
  if (is_open && !box.source) {
    box.source = tc_gen_outcome(gen, box.type);
    move(gen, box, NULL);
  }
  if (is_open) tc_gen_close(gen, "}");
}

// One window, or one and another with a row like it for each rank.
static TcGenValues collective_windows(TcGen *gen) {
  TcGenValues windows = TC_GEN_VALUES(some_window(gen));
  if (tc_gen_chance(gen, 55)) return windows;
  TcGenType rows = windows.at[0]->type;
  rows.shape = tc_gen_with(rows.shape, 0, gen->ranks + tc_gen_chance(gen, 30));
  tc_gen_add(&windows, tc_gen_value(gen, rows));
  return windows;
}

// `clause` goes before the colon.
static void collective(TcGen *gen, TcGenValues windows, const char *clause) {
  TcGenValue *row = windows.at[0], *rows = windows.at[windows.count - 1];
  const char *kind = tc_gen_combiner(gen, row->type.element) + strlen("arith.");
  if (windows.count == 2 && tc_gen_chance(gen, 50)) {
    tc_gen_line(gen, "dist.allgather $v into $v$s : $t, $t", row, rows, clause, row, rows);
  } else if (windows.count == 2) {
    tc_gen_line(gen, "dist.reduce_scatter $s $v into $v$s : $t, $t", kind, rows, row, clause, rows, row);
  } else if (tc_gen_chance(gen, 70)) {
    tc_gen_line(gen, "dist.allreduce $s $v$s : $t", kind, row, clause, row);
  } else {
    TcGenValue *root = tc_gen_index(gen, *clause ? 0 : tc_gen_draw(gen, 0, 3));
    if (!*clause) root = tc_gen_binary(gen, "arith.remui", root, size_of(gen));
    tc_gen_line(gen, "dist.broadcast $v root $v$s : $t", row, root, clause, row);
  }
}

static void write_collective(TcGen *gen) {
  TcGenValues windows = collective_windows(gen);
  bool is_open = open_setting(gen, NULL);
  collective(gen, windows, "");
  if (is_open) tc_gen_close(gen, "}");
  if (tc_gen_chance(gen, 40)) move(gen, some_box(gen, windows.at[0], false), NULL);
}

static void write_collective_in_domain(TcGen *gen) {
  TcGenValues windows = collective_windows(gen);
  TcGenValue *domain = make_domain(gen);
  if (tc_gen_chance(gen, 40)) {
    gen->is_host = true;
    collective(gen, windows, tc_gen_text(gen, " in $v", domain));
    return;
  }
  open_setting(gen, domain);
  collective(gen, windows, "");
  tc_gen_close(gen, "}");
}

static TcGenValues parameters_like(TcGen *gen, TcGenValues windows) {
  TcGenValues parameters = {0};
  for (int i = 0; i < windows.count; i++) tc_gen_add(&parameters, tc_gen_argument(gen, windows.at[i]->type));
  return parameters;
}

// A collective in a kernel that the entry calls, or that an orchestration function submits.
static void write_task(TcGen *gen) {
  TcGenValues windows = collective_windows(gen);
  const char *name = tc_gen_text(gen, "@kernel$d", gen->name_count++);
  TcGenFunction kernel = {0}, orchestration = {0};
  TcGenFunction *entry = tc_gen_begin_function(gen, &kernel);
  collective(gen, parameters_like(gen, windows), "");
  tc_gen_end_function(gen, tc_gen_text(gen, "private $s", name), "", TC_GEN_NO_VALUES, entry);
  if (tc_gen_chance(gen, 60)) {
    gen->is_host = true;
    tc_gen_begin_function(gen, &orchestration);
    TcGenValues parameters = parameters_like(gen, windows);
    for (int count = tc_gen_draw(gen, 1, 2); count > 0; count--) {
      tc_gen_line(gen, "dist.submit $s($V) [\"inout\"$s] : ($T) -> ()", name, parameters,
                  windows.count == 2 ? ", \"inout\"" : "", parameters);
    }
    name = tc_gen_text(gen, "@tasks$d", gen->name_count++);
    tc_gen_end_function(gen, tc_gen_text(gen, "private $s", name), "dist.kind = \"orchestration\"", TC_GEN_NO_VALUES,
                        entry);
  }
  tc_gen_line(gen, "func.call $s($V) : ($T) -> ()", name, windows, windows);
}

const TcGenStatement tc_gen_communication[] = {
    {"collectives", write_collective, 3, TC_GEN_OUTERMOST, 0},
    {"rank-queries", write_rank_query, 1, TC_GEN_OUTERMOST, 0},
    {"local-moves", write_local_move, 3, TC_GEN_OUTERMOST, 0},
    {"exchanges", write_exchange, 4, TC_GEN_OUTERMOST, 0},
    {"domains", write_collective_in_domain, 2, TC_GEN_OUTERMOST, 0},
    {"tasks", write_task, 2, TC_GEN_OUTERMOST, 0},
    {0},
};
