// memref ops, and the scf loops that run over memrefs in parallel.
#include "checker/generate/buffers.h"

#include "checker/generate/views.h"

static TcGenValue *global_handle(TcGen *gen, TcGenType type, const char *symbol) {
  TcGenValue *handle = tc_gen_op(gen, type, "memref.get_global $s : $r", symbol);
  handle->symbol = symbol;
  return handle;
}

TcGenValue *tc_gen_allocate(TcGen *gen, TcGenType type) {
  const TcGenScope *scope = gen->function->scope;
  if (!type.dynamic && tc_gen_product(type.shape) <= 32 && !scope->is_parallel && tc_gen_chance(gen, 25)) {
    const char *symbol = tc_gen_text(gen, "@g$d", gen->name_count);
    tc_text_add(&gen->module,
                tc_gen_text(gen, "memref.global \"private\" $s : $y = $s\n", symbol, type, tc_gen_dense(gen, type)));
    return global_handle(gen, type, symbol);
  }
  TcGenValue *value = tc_gen_value(gen, tc_gen_scalar(type.element));
  bool is_on_heap = tc_gen_chance(gen, 70);
  TcGenValues sizes = tc_gen_sizes(gen, type);
  TcGenValue *memref = tc_gen_op(gen, type, "memref.$s($V) : $r", is_on_heap ? "alloc" : "alloca", sizes);
  memref->is_on_heap = is_on_heap;
  if (!tc_gen_affine_fill(gen, memref, value)) {
    tc_gen_line(gen, "linalg.fill ins($v : $t) outs($v : $t)", value, value, memref, memref);
  }
  return memref;
}

// A new buffer inside a loop is an argument, so that the loop's body stays plain.
static TcGenValue *fresh_like(TcGen *gen, const TcGenValue *model) {
  TcGenType type = tc_gen_with_shape(model->type, model->type.shape);
  bool is_in_loop = gen->function->is_entry && gen->function->scope->depth > 0;
  return is_in_loop && tc_gen_chance(gen, 92) ? tc_gen_argument(gen, type) : tc_gen_fresh(gen, type);
}

TcGenValue *tc_gen_buffer(TcGen *gen, bool is_written) {
  const TcGenScope *scope = gen->function->scope;
  if (is_written && scope->is_parallel) return scope->owned;
  TcGenValue *memref = tc_gen_any(gen, (TcGenQuery){.kinds = TC_GEN_MEMREF});
  return gen->function->is_entry && tc_gen_chance(gen, is_written ? 25 : 10) ? fresh_like(gen, memref) : memref;
}

static TcGenValues indices_for(TcGen *gen, const TcGenValue *memref) {
  const TcGenScope *scope = gen->function->scope;
  TcGenValues indices = memref == scope->owned ? scope->owned_indices : TC_GEN_NO_VALUES;
  while (indices.count < memref->type.shape.count) {
    int last = memref->type.shape.at[indices.count] - 1;
    tc_gen_add(&indices, tc_gen_between(gen, TC_GEN_INDEX, 0, last, TC_GEN_NOT_AFFINE));
  }
  return indices;
}

// The dialect of an access, and its operands after the value.
typedef struct Access {
  const char *dialect;
  const char *place;
} Access;

static Access access_to(TcGen *gen, TcGenValue *memref) {
  const char *indices = tc_gen_affine_indices(gen, memref, 1);
  const char *dialect = indices ? "affine" : "memref";
  if (!indices) indices = tc_gen_text(gen, "$V", indices_for(gen, memref));
  return (Access){dialect, tc_gen_text(gen, "$v[$s] : $t", memref, indices, memref)};
}

static Access load_from(TcGen *gen, TcGenValue *memref) {
  Access access = access_to(gen, memref);
  tc_gen_op(gen, tc_gen_scalar(memref->type.element), "$s.load $s", access.dialect, access.place);
  return access;
}

static void store_to(TcGen *gen, TcGenValue *memref, const Access *known) {
  TcGenValue *value = tc_gen_outcome(gen, tc_gen_scalar(memref->type.element));
  Access access = known ? *known : access_to(gen, memref);
  tc_gen_line(gen, "$s.store $v, $s", access.dialect, value, access.place);
  memref->touched = ++gen->clock;
}

void tc_gen_store_outcome(TcGen *gen) {
  store_to(gen, tc_gen_buffer(gen, true), NULL);
}

void tc_gen_load(TcGen *gen) {
  load_from(gen, tc_gen_buffer(gen, false));
}

void tc_gen_update(TcGen *gen) {
  for (int count = tc_gen_draw(gen, 1, 3) / 2 + tc_gen_chance(gen, 50); count > 0; count--) tc_gen_load(gen);
  TcGenValue *target = tc_gen_buffer(gen, true);
  bool reads_target = tc_gen_chance(gen, 55);
  Access read = reads_target ? load_from(gen, target) : (Access){0};
  if (tc_gen_chance(gen, 35)) tc_gen_statements(gen, 1, 2);
  TcGenValues terms = tc_gen_unused(gen, TC_GEN_SCALAR, 1);
  if (terms.count > 0 && tc_gen_chance(gen, 50)) tc_gen_mix(gen, terms.at[0], tc_gen_value(gen, terms.at[0]->type));
  store_to(gen, target, reads_target && tc_gen_chance(gen, 50) ? &read : NULL);
}

// A store and a load of one cell, with other statements between them.
static void write_round_trip(TcGen *gen) {
  TcGenValue *memref = tc_gen_buffer(gen, true);
  Access access = access_to(gen, memref);
  TcGenType type = tc_gen_scalar(memref->type.element);
  if (tc_gen_chance(gen, 70))
    store_to(gen, memref, &access);
  else
    tc_gen_op(gen, type, "$s.load $s", access.dialect, access.place);
  tc_gen_statements(gen, 1, 2);
  if (tc_gen_chance(gen, 25))
    store_to(gen, memref, &access);
  else
    tc_gen_op(gen, type, "$s.load $s", access.dialect, access.place);
}

static void write_atomic(TcGen *gen) {
  TcGenValue *memref = tc_gen_buffer(gen, true);
  TcGenValue *value = tc_gen_outcome(gen, tc_gen_scalar(memref->type.element));
  bool is_float = tc_gen_is_float(memref->type.element);
  const char *kind = tc_gen_word(gen, is_float ? "addf mulf assign" : "addi muli maxs maxu mins minu andi ori assign");
  tc_gen_op(gen, value->type, "memref.atomic_rmw $s $v, $v[$V] : ($r, $t) -> $r", kind, value, memref,
            indices_for(gen, memref), memref);
}

static TcGenValue *subview_of(TcGen *gen, TcGenValue *memref, TcGenInts sizes, bool may_drop) {
  TcGenSlice slice = tc_gen_place_slice(gen, sizes, memref->type.shape, true);
  TcGenType type = tc_gen_with_shape(memref->type, sizes);
  type.strides = tc_gen_strides(memref->type);
  type.offset = memref->type.offset;
  for (int d = 0; d < sizes.count; d++) {
    type.offset =
        type.offset < 0 || slice.offsets.at[d] < 0 ? -1 : type.offset + slice.offsets.at[d] * type.strides.at[d];
    type.strides.at[d] *= slice.strides.at[d];
  }
  int dropped = may_drop ? tc_gen_dropped_dimension(gen, sizes) : -1;
  type.shape = tc_gen_without(type.shape, dropped);
  type.strides = tc_gen_without(type.strides, dropped);
  TcGenValue *view = tc_gen_op(gen, type, "memref.subview $v$s : $t to $r", memref, slice.text, memref);
  view->buffer = memref->buffer;
  return view;
}

static TcGenValue *static_buffer(TcGen *gen) {
  return tc_gen_any(gen, (TcGenQuery){.kinds = TC_GEN_MEMREF, .is_static = true});
}

static void write_subview(TcGen *gen) {
  TcGenValue *memref = static_buffer(gen);
  subview_of(gen, memref, tc_gen_smaller_shape(gen, memref->type.shape), true);
}

static TcGenValue *reinterpreted(TcGen *gen, TcGenValue *memref) {
  int count = tc_gen_product(memref->type.shape);
  int offset = count > 1 ? tc_gen_draw(gen, 0, count / 2) : 0;
  TcGenType type = tc_gen_with_shape(memref->type, tc_gen_reshaped(gen, TC_GEN_INTS(count - offset)));
  type.strides = tc_gen_strides(type);
  type.offset = offset;
  return tc_gen_op(gen, type, "memref.reinterpret_cast $v to offset: [$d], sizes: [$l], strides: [$l] : $t to $r",
                   memref, offset, type.shape, type.strides, memref);
}

static TcGenValue *transposed(TcGen *gen, TcGenValue *memref) {
  TcGenType type = memref->type;
  type.shape = tc_gen_permuted(type.shape, TC_GEN_INTS(1, 0));
  type.strides = tc_gen_permuted(tc_gen_strides(memref->type), TC_GEN_INTS(1, 0));
  return tc_gen_op(gen, type, "memref.transpose $v (d0, d1) -> (d1, d0) : $t to $r", memref, memref);
}

static void merge_buffers(TcGenPool values, const TcGenValue *from, const TcGenValue *to) {
  for (int i = 0; i < values.count; i++) {
    TcGenValue *value = values.items[i];
    if (value->buffer == from) value->buffer = to;
    if (value->buffer == to) value->is_on_heap = false;
  }
}

// One of two buffers. From here on they count as one, which is never freed.
static TcGenValue *either(TcGen *gen, TcGenValue *memref) {
  TcGenValue *other = tc_gen_value(gen, memref->type);
  const TcGenValue *absorbed = other->buffer;
  merge_buffers(gen->function->arguments, absorbed, memref->buffer);
  merge_buffers(gen->function->values, absorbed, memref->buffer);
  return tc_gen_select(gen, tc_gen_condition(gen, tc_gen_scalar(TC_GEN_I1)), memref, other);
}

// Another name for all of a buffer, or for most of it.
static void write_alias(TcGen *gen) {
  TcGenValue *memref = static_buffer(gen);
  bool is_dense = memref->type.strides.count == 0;
  TcGenValue *alias;
  if (memref->symbol && tc_gen_chance(gen, 70)) {
    alias = global_handle(gen, memref->type, memref->symbol);
  } else if (is_dense && tc_gen_chance(gen, 12)) {
    alias = either(gen, memref);
  } else if (is_dense && tc_gen_chance(gen, 45)) {
    alias = tc_gen_regroup(gen, memref);
  } else if (is_dense && tc_gen_chance(gen, 30)) {
    alias = reinterpreted(gen, memref);
  } else if (memref->type.shape.count == 2 && tc_gen_chance(gen, 25)) {
    alias = transposed(gen, memref);
  } else {
    TcGenType type = memref->type;
    type.dynamic = 1;
    alias = tc_gen_op(gen, type, "memref.cast $v : $t to $r", memref, memref);
  }
  alias->buffer = memref->buffer;
}

static void copy(TcGen *gen, TcGenValue *source, TcGenValue *target) {
  tc_gen_line(gen, "memref.copy $v, $v : $t to $t", source, target, source, target);
}

static void write_copy(TcGen *gen) {
  TcGenValue *one = static_buffer(gen);
  if (tc_gen_chance(gen, 35)) one = subview_of(gen, one, tc_gen_smaller_shape(gen, one->type.shape), false);
  TcGenValue *other = tc_gen_value(gen, tc_gen_with_shape(one->type, one->type.shape));
  if (other->buffer == one->buffer) other = fresh_like(gen, one);
  if (tc_gen_chance(gen, 50))
    copy(gen, one, other);
  else
    copy(gen, other, one);
}

static TcGenValue *temporary(TcGen *gen) {
  TcGenValue *model = tc_gen_buffer(gen, false);
  return tc_gen_allocate(gen,
                         tc_gen_with_shape(model->type, tc_gen_chance(gen, 80) ? model->type.shape : TC_GEN_INTS(1)));
}

static void write_temporary(TcGen *gen) {
  temporary(gen);
}

// A temporary that is freed after a few statements, and forgotten along with its views.
static void write_release(TcGen *gen) {
  TcGenValue *memref = temporary(gen);
  tc_gen_statements(gen, 1, 2);
  if (!memref->is_on_heap) return;
  copy(gen, memref, tc_gen_argument(gen, memref->type));
  tc_gen_line(gen, "memref.dealloc $v : $t", memref, memref);
  TcGenPool *values = &gen->function->values;
  int kept = 0;
  for (int i = 0; i < values->count; i++) {
    if (values->items[i]->buffer != memref) values->items[kept++] = values->items[i];
  }
  values->count = kept;
}

void tc_gen_expose_buffers(TcGen *gen) {
  if (tc_gen_unused(gen, TC_GEN_MEMREF, 1).count > 0 ||
      (gen->request.family == TC_FAMILY_LOOPS && tc_gen_chance(gen, 30))) {
    if (tc_gen_allows(gen, tc_gen_affine_nests))
      tc_gen_affine_nests(gen);
    else
      tc_gen_update(gen);
  }
  TcGenPool values = gen->function->values;
  for (int i = 0; i < values.count; i++) {
    TcGenValue *value = values.items[i];
    if (value->type.kind == TC_GEN_MEMREF && value->buffer == value && tc_gen_chance(gen, 60)) {
      copy(gen, value, tc_gen_argument(gen, value->type));
    }
  }
}

void tc_gen_own(TcGen *gen, TcGenValue *memref, TcGenValues counters) {
  TcGenScope *scope = gen->function->scope;
  scope->is_parallel = true;
  scope->owned = memref;
  scope->owned_indices = counters;
  tc_gen_offer_all(gen, counters);
}

static void reduce_iterations(TcGen *gen, TcGenType type) {
  TcGenValue *term = tc_gen_outcome(gen, type);
  tc_gen_open(gen, TC_GEN_NO_VALUES, tc_gen_since(gen, 18) ? "scf.reduce($v : $t) {" : "scf.reduce($v) : $t {", term,
              term);
  tc_gen_combining_block(gen, type, "scf.reduce.return");
  tc_gen_close(gen, "}");
}

static void write_parallel_loop(TcGen *gen) {
  TcGenValue *memref = tc_gen_buffer(gen, true);
  TcGenValues counters = {0}, lower = {0}, upper = {0}, steps = {0};
  for (int d = 0, count = tc_gen_draw(gen, 1, memref->type.shape.count); d < count; d++) {
    TcGenValues bounds = tc_gen_bounds(gen, memref->type.shape.at[d]);
    tc_gen_add(&lower, bounds.at[0]);
    tc_gen_add(&upper, bounds.at[1]);
    tc_gen_add(&steps, bounds.at[2]);
    tc_gen_add(&counters, tc_gen_counter(gen, TC_GEN_INDEX, bounds.at[0]->range.low, bounds.at[1]->range.high - 1));
  }
  TcGenValues initial = tc_gen_chance(gen, 25) ? tc_gen_carried(gen, 1, 1) : TC_GEN_NO_VALUES;
  bool is_forall = initial.count == 0 && tc_gen_since(gen, 17) && tc_gen_chance(gen, 30);
  const char *reduction = initial.count ? tc_gen_text(gen, " init ($V) -> $T", initial, initial) : "";
  tc_gen_open(gen, tc_gen_names_like(gen, initial), "scf.$s ($V) = ($V) to ($V) step ($V)$s {",
              is_forall ? "forall" : "parallel", counters, lower, upper, steps, reduction);
  tc_gen_own(gen, memref, counters);
  tc_gen_update(gen);
  if (initial.count) reduce_iterations(gen, initial.at[0]->type);
  tc_gen_close(gen, "}");
}

static void write_parallel_loops(TcGen *gen) {
  for (int count = tc_gen_chance(gen, 35) ? 2 : 1; count > 0; count--) write_parallel_loop(gen);
}

static void write_linalg_on_buffers(TcGen *gen) {
  tc_gen_generic(gen, TC_GEN_MEMREF);
}

const TcGenStatement tc_gen_buffers[] = {
    {"loads", tc_gen_load, 3, 0, 0},
    {"stores", tc_gen_store_outcome, 3, 0, 0},
    {"updates", tc_gen_update, 2, TC_GEN_NESTS, 0},
    {"round-trips", write_round_trip, 2, TC_GEN_NESTS, 0},
    {"atomics", write_atomic, 1, 0, 0},
    {"subviews", write_subview, 3, TC_GEN_SEQUENTIAL, 0},
    {"aliases", write_alias, 3, TC_GEN_SEQUENTIAL, 0},
    {"copies", write_copy, 1, TC_GEN_SEQUENTIAL, 0},
    {"temporaries", write_temporary, 2, TC_GEN_SEQUENTIAL, 0},
    {"releases", write_release, 1, TC_GEN_NESTS | TC_GEN_OUTERMOST, 0},
    {"parallel-loops", write_parallel_loops, 3, TC_GEN_NESTS | TC_GEN_SEQUENTIAL, 0},
    {"linalg-on-buffers", write_linalg_on_buffers, 2, TC_GEN_SEQUENTIAL, 0},
    {0},
};

const TcGenStatement tc_gen_views[] = {
    {"subviews", write_subview, 2, 0, 0},
    {"aliases", write_alias, 1, 0, 0},
    {"stores", tc_gen_store_outcome, 1, 0, 0},
    {0},
};
