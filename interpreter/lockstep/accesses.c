// Loads and stores in lockstep. Between two barriers, threads cannot have raced if no buffer was read where it was
// written, and every write still stands.
#include "interpreter/lockstep/code.h"
#include "interpreter/values/planes.h"

bool tc_lockstep_shared(TcLockstep *block, const TcBlockOp *op) {
  const TcType *type = tc_op_result(op->step->op)->type;
  TcBuffer *buffer = tc_buffer_create(block->exec, TC_STORAGE_LOCAL, tc_lane_type(type), tc_type_element_count(type));
  if (!buffer) return false;
  uint8_t *is_written = tc_arena_allocate(tc_program_arena(block->exec), (size_t)buffer->size + 1);
  TC_PUSH(NULL, &block->touched, (TcTouched){buffer, .is_written = is_written});
  tc_copy_line(tc_row(block, op->out), 1, &(TcLane){.bits = buffer->address}, 0, block->threads);
  return true;
}

bool tc_end_interval(TcLockstep *block) {
  for (int i = 0; i < block->touched.count; i++) {
    TcTouched *touched = &block->touched.items[i];
    if (touched->read.start < touched->written.end && touched->written.start < touched->read.end) return false;
    touched->read = touched->written = (TcByteRange){0};
  }
  for (; block->writes.count > 0; block->writes.count--) {
    const TcWrite *write = &block->writes.items[block->writes.count - 1];
    if (memcmp(write->place, write->bytes, (size_t)write->size) != 0) return false;
  }
  return true;
}

bool tc_lockstep_barrier(TcLockstep *block, const TcBlockOp *op) {
  (void)op;
  return !block->active && tc_end_interval(block);
}

static TcTouched *find_touched(TcLockstep *block, TcBuffer *buffer) {
  for (int i = 0; i < block->touched.count; i++) {
    if (block->touched.items[i].buffer == buffer) return &block->touched.items[i];
  }
  if (!buffer || buffer->storage != TC_STORAGE_ARGUMENT) return NULL;
  TC_PUSH(NULL, &block->touched, (TcTouched){.buffer = buffer});
  return &block->touched.items[block->touched.count - 1];
}

typedef struct Reach {
  uint64_t lowest;
  uint64_t highest;
  uint64_t all_bits;
} Reach;

// Turns addresses into offsets. A thread that is off takes that of one that is on, so that loads need not ask.
TC_VECTORISED static Reach make_offsets(uint64_t *addresses, const TcLane *is_on, int count, uint64_t start,
                                        uint64_t stand_in) {
  Reach reach = {.lowest = UINT64_MAX};
  for (int i = 0; i < count; i++) {
    uint64_t offset = tc_choose_lane(is_on[i], (TcLane){.bits = addresses[i]}, (TcLane){.bits = stand_in}).bits - start;
    addresses[i] = offset;
    reach.lowest = offset < reach.lowest ? offset : reach.lowest;
    reach.highest = offset > reach.highest ? offset : reach.highest;
    reach.all_bits |= offset;
  }
  return reach;
}

static int first_on(const TcLockstep *block) {
  int thread = 0;
  while (thread < block->threads && !block->is_on[thread].integer) thread++;
  return thread;
}

// Checks and notes an access of `size` bytes by each thread that is on, of which there is one at least.
static TcTouched *place_access(TcLockstep *block, int size, uint64_t alignment, bool is_store) {
  uint64_t stand_in = block->addresses[first_on(block)];
  TcTouched *touched = find_touched(block, tc_buffer_at(block->exec, stand_in));
  if (!touched) return NULL;
  TcBuffer *buffer = touched->buffer;
  Reach reach = make_offsets(block->addresses, block->is_on, block->threads, buffer->address, stand_in);
  bool is_inside = buffer->size >= size && reach.highest <= (uint64_t)(buffer->size - size);
  if (!is_inside || (alignment & (alignment - 1)) || (reach.all_bits & (alignment - 1))) return NULL;
  for (int thread = 0; buffer->storage == TC_STORAGE_ARGUMENT && thread < block->threads; thread++) {
    if (block->is_on[thread].integer &&
        !tc_plain_bytes(block->exec, buffer, (int64_t)block->addresses[thread], size, is_store))
      return NULL;
  }
  tc_widen_range(is_store ? &touched->written : &touched->read,
                 (TcByteRange){(int64_t)reach.lowest, (int64_t)reach.highest + size});
  return touched;
}

static inline void stage_sized(const TcLockstep *block, const uint8_t *bytes, size_t size) {
  uint8_t *to = block->staged_bytes;
  const uint64_t *offsets = block->addresses;
  for (size_t i = 0, count = (size_t)block->threads; i < count; i++) memcpy(to + i * size, bytes + offsets[i], size);
}

// A fixed size needs no call.
static void stage(const TcLockstep *block, const uint8_t *bytes, int size) {
  switch (size) {
  case 4: stage_sized(block, bytes, 4); break;
  case 8: stage_sized(block, bytes, 8); break;
  case 16: stage_sized(block, bytes, 16); break;
  default: stage_sized(block, bytes, (size_t)size);
  }
}

const TcBuffer *tc_lockstep_read(TcLockstep *block, TcScalarType element, int count, uint64_t alignment) {
  int size = count * tc_scalar_size(element);
  const TcTouched *touched = place_access(block, size, alignment, false);
  if (!touched) return NULL;
  if (touched->is_written) {
    stage(block, touched->is_written, size);
    if (memchr(block->staged_bytes, 0, (size_t)size * (size_t)block->threads)) return NULL;
  }
  stage(block, touched->buffer->bytes, size);
  tc_bytes_to_lanes(element, block->staged_bytes, block->staged_lanes, (int64_t)count * block->threads);
  return touched->buffer;
}

static bool write_staged(TcLockstep *block, TcScalarType element, int count, uint64_t alignment) {
  enum { MOST_WRITES = 1 << 20 };
  int size = count * tc_scalar_size(element);
  const TcTouched *touched = place_access(block, size, alignment, true);
  if (!touched || block->writes.count > MOST_WRITES) return false;
  tc_lanes_to_bytes(element, block->staged_lanes, block->staged_bytes, (int64_t)count * block->threads);
  for (int thread = 0; thread < block->threads; thread++) {
    if (!block->is_on[thread].integer) continue;
    uint8_t *place = touched->buffer->bytes + block->addresses[thread];
    TC_PUSH(NULL, &block->writes, (TcWrite){place, .size = size});
    const uint8_t *bytes = block->staged_bytes + (ptrdiff_t)thread * size;
    memcpy(block->writes.items[block->writes.count - 1].bytes, bytes, TC_LONGEST_RUN);
    memcpy(place, bytes, (size_t)size);
    if (touched->is_written) memset(touched->is_written + block->addresses[thread], 1, (size_t)size);
  }
  return true;
}

TC_VECTORISED static void add_offsets(uint64_t *addresses, const TcLane *bases, const TcLane *offsets,
                                      uint64_t distance, uint64_t size, int count) {
  for (int i = 0; !offsets && i < count; i++) addresses[i] = tc_address_add(bases[i].bits, (int64_t)(distance * size));
  for (int i = 0; offsets && i < count; i++)
    addresses[i] = tc_address_add(bases[i].bits, (int64_t)((offsets[i].bits + distance) * size));
}

// Sets the address of an element, and which threads move it. Gives how many elements go with it.
static int aim_at(TcLockstep *block, const TcBlockOp *op, int element) {
  const TcBlockAccess *access = op->plan;
  TcRows offsets = op->in[TC_OFFSET_ROWS];
  TcRows mask = op->in[TC_MASK_ROWS];
  int size = tc_scalar_size(access->element);
  add_offsets(block->addresses, tc_row(block, tc_row_for(op->in[TC_BASE_ROWS], element)),
              offsets.count > 0 ? tc_row(block, tc_row_for(offsets, element)) : NULL,
              (uint64_t)element * (uint64_t)access->stride, (uint64_t)size, block->threads);
  TcLane *is_on = block->is_on;
  tc_copy_line(is_on, 1, block->active ? block->active : &(TcLane){1}, block->active != NULL, block->threads);
  const TcLane *wanted = mask.count > 0 ? tc_row(block, tc_row_for(mask, element)) : NULL;
  for (int thread = 0, count = block->threads; wanted && thread < count; thread++)
    is_on[thread].bits &= wanted[thread].bits;

  bool is_run = mask.count == 0 && access->stride == 1 && op->in[TC_BASE_ROWS].count == 1 && offsets.count <= 1;
  int left = access->count - element;
  return !is_run ? 1 : left < TC_LONGEST_RUN / size ? left : TC_LONGEST_RUN / size;
}

static uint64_t alignment_at(const TcBlockAccess *access, int element) {
  uint64_t size = (uint64_t)tc_scalar_size(access->element);
  return element == 0 && access->alignment > size ? access->alignment : size;
}

static void fill_masked(TcLockstep *block, const TcBlockOp *op, int element) {
  TcRows fill = op->in[TC_VALUE_ROWS];
  TcLane *out = tc_row(block, op->out + element);
  if (fill.count > 0) {
    tc_blend_rows(block->is_on, out, tc_row(block, fill.items[0]), out, block->threads);
    return;
  }
  TcLane *all = block->staged_lanes;
  tc_copy_line(all, 1, &(TcLane){1}, 0, block->threads);
  tc_add_row_poison(block, op->out + element, block->active ? block->active : all, block->is_on, false);
}

static bool stores_poison(const TcLockstep *block, int row) {
  const TcLane *poison = tc_poison_row(block, row);
  uint64_t any = 0;
  for (int thread = 0; poison && thread < block->threads; thread++)
    any |= poison[thread].bits & block->is_on[thread].bits;
  return any != 0;
}

bool tc_lockstep_load(TcLockstep *block, const TcBlockOp *op) {
  const TcBlockAccess *access = op->plan;
  for (int element = 0, count; element < access->count; element += count) {
    count = aim_at(block, op, element);
    if (first_on(block) < block->threads) {
      if (!tc_lockstep_read(block, access->element, count, alignment_at(access, element))) return false;
      tc_copy_plane(tc_row(block, op->out + element), (int64_t[]){block->threads, 1}, block->staged_lanes,
                    (int64_t[]){1, count}, (int64_t[]){count, block->threads});
    }
    if (op->in[TC_MASK_ROWS].count > 0) fill_masked(block, op, element);
  }
  return true;
}

bool tc_lockstep_store(TcLockstep *block, const TcBlockOp *op) {
  const TcBlockAccess *access = op->plan;
  for (int element = 0, count; element < access->count; element += count) {
    count = aim_at(block, op, element);
    if (first_on(block) == block->threads) continue;
    for (int i = 0; i < count; i++) {
      int row = tc_row_for(op->in[TC_VALUE_ROWS], element + i);
      if (stores_poison(block, row)) return false;
      tc_copy_line(block->staged_lanes + i, count, tc_row(block, row), 1, block->threads);
    }
    if (!write_staged(block, access->element, count, alignment_at(access, element))) return false;
  }
  return true;
}
