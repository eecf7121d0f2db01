#include "interpreter/ops/triton/shared_placement.h"

#include <inttypes.h>

// Beyond any GPU's shared memory.
enum { LARGEST_OFFSET = 1 << 24 };

typedef struct Bytes {
  int64_t start;
  int64_t end;
} Bytes;

// A write to some of the bytes of one allocation, through another.
typedef struct Damage {
  Bytes bytes;
  TcSite site;
} Damage;

typedef struct Placed {
  const TcBuffer *buffer;
  Bytes bytes;
  TC_LIST(Damage) damage;
} Placed;

typedef TC_LIST(Placed) Placement;

static Placement *placement_of(TcExec *exec) {
  static const char key = 0;
  return tc_program_state(exec, &key, sizeof(Placement));
}

static bool meet(Bytes a, Bytes b) {
  return a.start < b.end && b.start < a.end;
}

// Offsets in a callee are relative to its call. Padding, packing and several CTAs change an allocation's size.
static bool has_known_bytes(const TcExec *exec, const TcOp *op) {
  const TcOp *entry = tc_launch_of(exec)->entry;
  const TcOp *module = tc_op_parent(entry);
  const TcType *type = tc_op_result(op)->type;
  bool has_one_cta = tc_op_int(module, "ttg.num-ctas", 1) == 1 && tc_op_int(module, "triton_gpu.num-ctas", 1) == 1;
  const TcTerm *encoding = tc_term_at(type->term, 0);
  bool is_padded =
      tc_term_is(encoding, "#ttg.padded_shared") || tc_term_is(tc_term_with_key(encoding, "fp4Padded"), "true");
  return tc_op_contains(entry, op) && !is_padded && has_one_cta && type->element->width % 8 == 0;
}

void tc_placement_begin(TcExec *exec, const TcBuffer *buffer) {
  int64_t offset = tc_op_int(buffer->made_by, "allocation.offset", -1);
  if (offset < 0 || offset > LARGEST_OFFSET || !has_known_bytes(exec, buffer->made_by)) return;
  Placement *placement = placement_of(exec);
  // An op in a loop allocates the same bytes each time, so the list stays as short as the program.
  int place = 0;
  while (place < placement->count && placement->items[place].buffer->made_by != buffer->made_by) place++;
  if (place == placement->count) TC_PUSH(tc_program_arena(exec), placement, (Placed){0});
  Placed *placed = &placement->items[place];
  placed->buffer = buffer;
  placed->bytes = (Bytes){offset, offset + buffer->size};
  placed->damage.count = 0;
}

static bool find_bytes(const Placed *placed, const TcView *view, const TcType *type, Bytes *bytes) {
  const TcType *whole = tc_op_result(placed->buffer->made_by)->type;
  int64_t element_size = type->element->width / 8;
  int64_t size = tc_type_element_count(type) * element_size;
  bool is_one_index = type->rank + 1 == whole->rank && size * whole->shape[0] == placed->buffer->size;
  if (size != placed->buffer->size && !is_one_index) return false;
  bytes->start = placed->bytes.start + view->offset * element_size;
  bytes->end = bytes->start + size;
  return true;
}

static void repair(Placed *placed, Bytes bytes) {
  int kept = 0;
  for (int i = 0; i < placed->damage.count; i++) {
    if (!meet(placed->damage.items[i].bytes, bytes)) placed->damage.items[kept++] = placed->damage.items[i];
  }
  placed->damage.count = kept;
}

static void record_write(TcExec *exec, Placed *written, Bytes bytes) {
  Placement *placement = placement_of(exec);
  for (int i = 0; i < placement->count; i++) {
    Placed *placed = &placement->items[i];
    if (!meet(placed->bytes, bytes)) continue;
    repair(placed, bytes);
    if (placed != written) TC_PUSH(tc_program_arena(exec), &placed->damage, (Damage){bytes, tc_site(exec, -1)});
  }
}

static bool require_intact(TcExec *exec, const Placed *placed, Bytes bytes) {
  for (int i = 0; i < placed->damage.count; i++) {
    const Damage *damage = &placed->damage.items[i];
    if (!meet(damage->bytes, bytes)) continue;
    int64_t first = damage->bytes.start > bytes.start ? damage->bytes.start : bytes.start;
    tc_undefined(exec, TC_FINDING_OVERLAP, -1,
                 "reads byte %" PRId64 " of shared memory, which another allocation has written", first);
    return tc_relate_finding(exec, "written by", damage->site);
  }
  return true;
}

bool tc_placement_access(TcExec *exec, const TcView *view, const TcType *type, bool writes) {
  Placement *placement = placement_of(exec);
  for (int i = 0; i < placement->count; i++) {
    Placed *placed = &placement->items[i];
    if (placed->buffer != view->buffer) continue;
    Bytes bytes;
    if (!find_bytes(placed, view, type, &bytes)) {
      if (writes) repair(placed, placed->bytes);
    } else if (writes) {
      record_write(exec, placed, bytes);
    } else {
      return require_intact(exec, placed, bytes);
    }
  }
  return true;
}
