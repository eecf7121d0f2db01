// Loads and stores through one address for each lane.
#include "interpreter/machine.h"
#include "interpreter/values/regular.h"

typedef struct Transfer {
  TcExec *exec;
  TcAccess access;
  const TcData *addresses;
  const TcLane *on;   // NULL if all lanes are.
  TcData *to;         // NULL for a store,
  const TcData *from; // and this for a load.
} Transfer;

static bool resolve(TcExec *exec, uint64_t address, int64_t shown_lane, TcBuffer **buffer, int64_t *offset) {
  *buffer = tc_buffer_at(exec, address);
  if (!*buffer)
    return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, shown_lane, "uses an address that is far from every buffer");
  *offset = (int64_t)(address - (*buffer)->address);
  return true;
}

bool tc_resolve_address(TcExec *exec, const TcData *addresses, int64_t lane, TcBuffer **buffer, int64_t *offset) {
  int64_t shown_lane = addresses->count > 1 ? lane : -1;
  if (tc_lane_poison(addresses, lane)) return tc_poison_used(exec, addresses->poison[lane], shown_lane, "address");
  if (addresses->shadows) tc_note_if_unstable(exec, addresses, lane);
  return resolve(exec, addresses->lanes[lane].bits, shown_lane, buffer, offset);
}

static bool move_run(const Transfer *transfer, uint64_t address, int64_t lane, int64_t count) {
  TcBuffer *buffer = NULL;
  int64_t offset = 0;
  if (!resolve(transfer->exec, address, transfer->addresses->count > 1 ? lane : -1, &buffer, &offset)) return false;
  return transfer->to ? tc_load(transfer->exec, transfer->access, buffer, offset, transfer->to, lane, count)
                      : tc_store(transfer->exec, transfer->access, buffer, offset, transfer->from, lane, count);
}

// How many lanes from `first` on are on, and follow one another in memory.
TC_VECTORISED static int64_t run_length(const TcData *addresses, const TcLane *mask, int64_t first, uint64_t size) {
  enum { STRETCH = 16 };
  const TcLane *lanes = addresses->lanes + first;
  int64_t left = addresses->count - first;
  int64_t length = 1;
  if (left > 1 && lanes[1].bits != lanes[0].bits + size) return 1;
  // Whole stretches are tested without branching, which the C compiler can vectorise.
  for (; length + STRETCH <= left; length += STRETCH) {
    uint64_t mismatch = 0;
    for (int64_t i = length; i < length + STRETCH; i++) mismatch |= lanes[i].bits - lanes[i - 1].bits - size;
    for (int64_t i = length; mask && i < length + STRETCH; i++) mismatch |= mask[first + i].bits ^ 1;
    if (mismatch) break;
  }
  while (length < left && lanes[length].bits == lanes[length - 1].bits + size &&
         (!mask || mask[first + length].integer))
    length++;
  return length;
}

static bool move_lanes(const Transfer *transfer) {
  const TcData *addresses = tc_with_lanes(transfer->addresses);
  for (int64_t lane = 0, count = 1; lane < addresses->count; lane += count) {
    count = 1;
    if (transfer->on && !transfer->on[lane].integer) continue;
    count = run_length(addresses, transfer->on, lane, (uint64_t)tc_scalar_size(transfer->access.element));
    if (!move_run(transfer, addresses->lanes[lane].bits, lane, count)) return false;
  }
  return true;
}

// How many lanes are the same as the first.
TC_VECTORISED static int64_t count_alike(const TcLane *lanes, int64_t most) {
  enum { STRETCH = 32 };
  int64_t count = 0;
  for (; count + STRETCH <= most; count += STRETCH) {
    uint64_t mismatch = 0;
    for (int64_t i = count; i < count + STRETCH; i++) mismatch |= lanes[i].bits ^ lanes[0].bits;
    if (mismatch) break;
  }
  while (count < most && lanes[count].bits == lanes[0].bits) count++;
  return count;
}

static bool move_row(const Transfer *transfer, uint64_t address, int64_t first, int64_t length) {
  if (!transfer->on) return move_run(transfer, address, first, length);
  int64_t size = tc_scalar_size(transfer->access.element);
  for (int64_t done = 0, count; done < length; done += count) {
    const TcLane *on = transfer->on + first + done;
    count = count_alike(on, length - done);
    if (on->integer && !move_run(transfer, address + (uint64_t)(done * size), first + done, count)) return false;
  }
  return true;
}

// The bytes from the lowest address on, if a load needs no more than one check of them all. Notes the access.
static const uint8_t *plain_span(const Transfer *transfer) {
  const TcRegular *addresses = &transfer->addresses->regular;
  if (!transfer->to || transfer->on || transfer->access.is_atomic || transfer->to->poison || transfer->to->shadows)
    return NULL;
  TcBuffer *buffer = tc_buffer_at(transfer->exec, (uint64_t)addresses->lowest);
  // In a buffer that is written, the gaps between rows would seem to race with other programs' stores.
  if (!buffer || buffer->checks->shadows || buffer->checks->is_written) return NULL;
  int64_t size = tc_scalar_size(transfer->access.element);
  int64_t alignment = addresses->first;
  for (int axis = 0; axis < TC_MAX_REGULAR_RANK; axis++) alignment |= addresses->strides[axis];
  uint64_t reach = (uint64_t)addresses->highest - (uint64_t)addresses->lowest;
  if (alignment % size != 0 || reach >= (uint64_t)buffer->size) return NULL;
  int64_t offset = (int64_t)((uint64_t)addresses->lowest - buffer->address);
  return tc_plain_bytes(transfer->exec, buffer, offset, (int64_t)reach + size, false);
}

enum { STAGE_SIZE = 4096 };

// Short rows are put side by side first, since long runs convert faster.
static void load_short_rows(const Transfer *transfer, const uint8_t *span, int rank, int64_t length) {
  const TcData *addresses = transfer->addresses;
  size_t row_size = (size_t)(length * tc_scalar_size(transfer->access.element));
  _Alignas(64) uint8_t stage[STAGE_SIZE];
  int64_t index[TC_MAX_REGULAR_RANK] = {0};
  for (int64_t lane = 0, count; lane < addresses->count; lane += count) {
    count = 0;
    for (size_t used = 0; used + row_size <= sizeof stage && lane + count < addresses->count; used += row_size) {
      memcpy(stage + used, span + (tc_regular_at(&addresses->regular, rank, index) - addresses->regular.lowest),
             row_size);
      tc_next_index(rank, addresses->shape, index);
      count += length;
    }
    tc_bytes_to_lanes(transfer->access.element, stage, transfer->to->lanes + lane, count);
  }
}

// Trailing axes that follow one another in memory make one row.
static bool move_regularly(const Transfer *transfer) {
  const TcData *addresses = transfer->addresses;
  int64_t size = tc_scalar_size(transfer->access.element);
  int rank = addresses->rank;
  int64_t length = 1;
  while (rank > 0 && (addresses->shape[rank - 1] == 1 || addresses->regular.strides[rank - 1] == length * size))
    length *= addresses->shape[--rank];
  const uint8_t *span = rank > 0 && length * size <= STAGE_SIZE ? plain_span(transfer) : NULL;
  if (span) {
    load_short_rows(transfer, span, rank, length);
    return true;
  }

  int64_t index[TC_MAX_REGULAR_RANK] = {0};
  int64_t lane = 0;
  do {
    if (!move_row(transfer, (uint64_t)tc_regular_at(&addresses->regular, rank, index), lane, length)) return false;
    lane += length;
  } while (tc_next_index(rank, addresses->shape, index));
  return true;
}

static bool move(Transfer transfer, const TcData *mask) {
  if (mask && !tc_require_defined(transfer.exec, mask, NULL, "mask")) return false;
  if (mask && mask->count == 1 && !mask->lanes[0].integer) return true;
  if (!tc_require_defined(transfer.exec, transfer.addresses, mask, "address")) return false;
  transfer.on = mask && mask->count > 1 ? mask->lanes : NULL;
  if (transfer.addresses->is_regular ? move_regularly(&transfer) : move_lanes(&transfer)) return true;
  tc_explain_address(transfer.exec, transfer.addresses);
  return false;
}

bool tc_gather(TcExec *exec, TcAccess access, const TcData *addresses, const TcData *mask, TcData *to) {
  return move((Transfer){exec, access, addresses, .to = to}, mask);
}

bool tc_scatter(TcExec *exec, TcAccess access, const TcData *addresses, const TcData *mask, const TcData *from) {
  return move((Transfer){exec, access, addresses, .from = from}, mask);
}
