#include "compiler/runtime/mpi/rank.h"

#include <sched.h>
#include <stdatomic.h>

#include "compiler/runtime/mpi/mpi_library.h"
#include "ir/dialects/dist/dist.h"

// A few microseconds' worth: a peer that is running answers sooner than a system call returns.
enum { POLLS_BEFORE_YIELDING = 4096 };

// Compiled code holds one as a word.
typedef union Domain {
  struct {
    uint16_t first;
    uint16_t step;
    uint16_t count;
  };
  int64_t word;
} Domain;

typedef struct Window {
  TcMpiHandle handle;
  uint8_t *bytes;
  int64_t size;
  uint8_t **peers; // Each rank's bytes, if the ranks share memory; else NULL.
} Window;

struct TcRank {
  TcArena *arena;
  TcMpi mpi;
  int number;
  int count;
  bool shares_memory; // With all the others. Transfers and signals are then plain accesses.
  Domain domain;
  TC_LIST(Window) windows; // The first counts the notifications that have come, by sender and signal.
  int64_t *taken;          // Those that a wait has taken, likewise.
};

static int count_neighbours(const TcMpi *mpi) {
  TcMpiHandle neighbours = 0;
  int count = 0;
  mpi->comm_split_type(TC_MPI_COMM_WORLD, TC_MPI_COMM_TYPE_SHARED, 0, TC_MPI_INFO_NULL, &neighbours);
  mpi->comm_size(neighbours, &count);
  mpi->comm_free(&neighbours);
  return count;
}

TcRank *tc_rank_join(TcArena *arena, int ranks, TcError *error) {
  TcRank *rank = TC_NEW_ARRAY(arena, TcRank, 1);
  if (!tc_mpi_load(&rank->mpi, error)) return NULL;
  int threading = 0;
  int size = 0;
  rank->mpi.init_thread(NULL, NULL, TC_MPI_THREAD_SERIALIZED, &threading);
  rank->mpi.comm_rank(TC_MPI_COMM_WORLD, &rank->number);
  rank->mpi.comm_size(TC_MPI_COMM_WORLD, &size);
  if (size != ranks) {
    rank->mpi.finalize();
    tc_error_unsupported(error, "--ranks is %d, but the launcher started %d", ranks, size);
    return NULL;
  }
  rank->arena = arena;
  rank->count = ranks;
  rank->shares_memory = count_neighbours(&rank->mpi) == ranks;
  rank->domain = (Domain){.step = 1, .count = (uint16_t)ranks};
  rank->taken = TC_NEW_ARRAY(arena, int64_t, ranks *TC_DIST_SIGNALS);
  tc_rank_add_window(rank, sizeof(int64_t) * (size_t)ranks * TC_DIST_SIGNALS);
  return rank;
}

int tc_rank_number(const TcRank *rank) {
  return rank->number;
}

// MPICH packs the ranks' windows side by side, so only a padded size keeps each aligned.
uint8_t *tc_rank_add_window(TcRank *rank, size_t size) {
  enum { ALIGNMENT = 64 };
  Window window = {.size = (int64_t)size};
  ptrdiff_t padded = (ptrdiff_t)(size / ALIGNMENT + 1) * ALIGNMENT;
  TcMpiAllocate *allocate = rank->shares_memory ? rank->mpi.win_allocate_shared : rank->mpi.win_allocate;
  allocate(padded, 1, TC_MPI_INFO_NULL, TC_MPI_COMM_WORLD, (void *)&window.bytes, &window.handle);
  if (rank->shares_memory) window.peers = TC_NEW_ARRAY(rank->arena, uint8_t *, rank->count);
  for (int peer = 0; window.peers && peer < rank->count; peer++)
    rank->mpi.win_shared_query(window.handle, peer, &(ptrdiff_t){0}, &(int){0}, (void *)&window.peers[peer]);
  rank->mpi.win_lock_all(TC_MPI_MODE_NOCHECK, window.handle);
  TC_PUSH(rank->arena, &rank->windows, window);
  return window.bytes;
}

// Orders this rank's own loads and stores with the other ranks' accesses.
static void synchronise_windows(const TcRank *rank) {
  for (int i = 0; i < rank->windows.count; i++) rank->mpi.win_sync(rank->windows.items[i].handle);
}

static void meet_all(const TcRank *rank) {
  synchronise_windows(rank);
  rank->mpi.barrier(TC_MPI_COMM_WORLD);
  synchronise_windows(rank);
}

void tc_rank_begin_run(TcRank *rank) {
  const Window *signals = &rank->windows.items[0];
  memset(signals->bytes, 0, (size_t)signals->size);
  memset(rank->taken, 0, (size_t)signals->size);
  meet_all(rank);
}

void tc_rank_end_run(TcRank *rank) {
  meet_all(rank);
}

void tc_rank_leave(TcRank *rank) {
  for (int i = 0; i < rank->windows.count; i++) {
    rank->mpi.win_unlock_all(rank->windows.items[i].handle);
    rank->mpi.win_free(&rank->windows.items[i].handle);
  }
  rank->mpi.finalize();
}

// -1 if the rank is no member.
static int position_in(Domain domain, int number) {
  int distance = number - domain.first;
  return distance >= 0 && distance % domain.step == 0 && distance / domain.step < domain.count ? distance / domain.step
                                                                                               : -1;
}

// -1 if there is no such member.
static int member_at(Domain domain, int64_t position) {
  return position >= 0 && position < domain.count ? domain.first + (int)position * domain.step : -1;
}

static const char *make_domain(Domain outer, int64_t first, int64_t step, int64_t count, int64_t *answer) {
  if (count == 1 && step > 0) step = 1;
  bool is_small = step > 0 && step <= outer.count && count > 0 && count <= outer.count && member_at(outer, first) >= 0;
  if (!is_small || member_at(outer, first + (count - 1) * step) < 0) return "a domain has a member that does not exist";
  Domain domain = {.word = 0};
  domain.first = (uint16_t)member_at(outer, first);
  domain.step = count == 1 ? 1 : (uint16_t)(step * outer.step);
  domain.count = (uint16_t)count;
  *answer = domain.word;
  return NULL;
}

static int64_t enter_domain(TcRank *rank, Domain domain) {
  if (position_in(domain, rank->number) < 0) return TC_NOT_A_MEMBER;
  Domain outer = rank->domain;
  rank->domain = domain;
  return outer.word;
}

static const Window *window_of(const TcRank *rank, int64_t context) {
  for (int i = 1; i < rank->windows.count; i++) {
    if ((intptr_t)rank->windows.items[i].bytes == context) return &rank->windows.items[i];
  }
  return NULL;
}

static bool is_inside(const Window *window, int64_t size, int64_t offset, int64_t stride, int64_t count) {
  int64_t elements = window->size / size;
  int64_t last = 0;
  if (__builtin_mul_overflow(stride, count - 1, &last) || __builtin_add_overflow(last, offset, &last)) return false;
  return offset >= 0 && offset < elements && last >= 0 && last < elements;
}

static void move(const TcRank *rank, const Window *window, bool is_put, int peer, int64_t offset, uint8_t *local,
                 int size) {
  if (!window->peers) {
    (is_put ? rank->mpi.put : rank->mpi.get)(local, size, TC_MPI_BYTE, peer, offset, size, TC_MPI_BYTE, window->handle);
    return;
  }
  uint8_t *remote = window->peers[peer] + offset;
  memcpy(is_put ? remote : local, is_put ? local : remote, (size_t)size);
}

static const char *transfer(const TcRank *rank, bool is_put, int peer, const int64_t *words) {
  const Window *window = window_of(rank, words[TC_TRANSFER_CONTEXT]);
  int64_t size = words[TC_TRANSFER_ELEMENT_SIZE];
  int64_t offset = words[TC_TRANSFER_OFFSET];
  int64_t stride = words[TC_TRANSFER_STRIDE];
  int64_t count = words[TC_TRANSFER_COUNT];
  if (count <= 0) return NULL;
  if (!window || !is_inside(window, size, offset, stride, count)) return "an access is outside its window";
  uint8_t *local = NULL;
  memcpy((void *)&local, &words[TC_TRANSFER_LOCAL], sizeof local);
  int64_t run = stride == 1 ? count : 1;
  for (int64_t i = 0; i < count; i += run)
    move(rank, window, is_put, peer, (offset + i * stride) * size, local + i * size, (int)(run * size));
  if (!window->peers) rank->mpi.win_flush(peer, window->handle);
  return NULL;
}

// Applies the op to a counter of the owner's, with 1 for an operand. Gives the old count.
static int64_t update_counter(const TcRank *rank, int owner, int64_t counter, TcMpiHandle op) {
  uint8_t **peers = rank->windows.items[0].peers;
  if (peers) {
    _Atomic int64_t *count = (_Atomic int64_t *)peers[owner] + counter;
    return op == TC_MPI_SUM ? atomic_fetch_add(count, 1) : atomic_load(count);
  }
  TcMpiHandle signals = rank->windows.items[0].handle;
  int64_t one = 1;
  int64_t old = 0;
  rank->mpi.fetch_and_op(&one, &old, TC_MPI_INT64, owner, counter * (ptrdiff_t)sizeof old, op, signals);
  rank->mpi.win_flush(owner, signals);
  return old;
}

static void notify(const TcRank *rank, int peer, int64_t signal) {
  synchronise_windows(rank);
  update_counter(rank, peer, (int64_t)rank->number * TC_DIST_SIGNALS + signal, TC_MPI_SUM);
}

static void wait_for(TcRank *rank, int peer, int64_t signal) {
  int64_t counter = (int64_t)peer * TC_DIST_SIGNALS + signal;
  for (int64_t polls = 0; update_counter(rank, rank->number, counter, TC_MPI_NO_OP) == rank->taken[counter]; polls++) {
    if (!rank->shares_memory || polls > POLLS_BEFORE_YIELDING) sched_yield();
  }
  rank->taken[counter]++;
  synchronise_windows(rank);
}

static const char *serve_with_peer(TcRank *rank, TcRankRequest request, const int64_t *words) {
  int peer = member_at(rank->domain, words[0]);
  if (peer < 0) return "a peer is outside the domain";
  if (request == TC_RANK_GET || request == TC_RANK_PUT) return transfer(rank, request == TC_RANK_PUT, peer, words);
  if (request == TC_RANK_NOTIFY) {
    notify(rank, peer, words[1]);
  } else {
    wait_for(rank, peer, words[1]);
  }
  return NULL;
}

const char *tc_rank_serve(TcRank *rank, TcRankRequest request, const int64_t *words, int64_t *answer) {
  switch (request) {
  case TC_RANK_POSITION: *answer = position_in(rank->domain, rank->number); return NULL;
  case TC_RANK_SIZE: *answer = rank->domain.count; return NULL;
  case TC_RANK_MAKE_DOMAIN: return make_domain(rank->domain, words[0], words[1], words[2], answer);
  case TC_RANK_ENTER_DOMAIN: *answer = enter_domain(rank, (Domain){.word = words[0]}); return NULL;
  default: return serve_with_peer(rank, request, words);
  }
}
