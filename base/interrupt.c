#include "base/interrupt.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

#include "base/process.h"

static atomic_int deferrals;
static atomic_int pending_signal;
static _Atomic time_t pending_since;

static void end_by(int number) {
  signal(number, SIG_DFL);
  raise(number);
}

static void on_signal(int number) {
  int saved_errno = errno;
  // `timeout` and some shells send one signal twice, so only a later one means that the user is tired of waiting.
  if (deferrals == 0 || (pending_signal && time(NULL) > pending_since + 1)) end_by(number);
  if (!pending_signal) pending_since = time(NULL);
  pending_signal = number;
  tc_terminate_children();
  errno = saved_errno;
}

void tc_catch_interrupts(void) {
  static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
  for (int i = 0; i < TC_COUNT(numbers); i++) {
    struct sigaction old;
    sigaction(numbers[i], NULL, &old);
    if (old.sa_handler == SIG_IGN) continue; // As under `nohup`.
    sigaction(numbers[i], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
  }
}

void tc_defer_interrupts(void) {
  deferrals++;
}

void tc_allow_interrupts(void) {
  if (--deferrals == 0 && pending_signal) end_by(pending_signal);
}

bool tc_is_interrupted(void) {
  return pending_signal != 0;
}

void tc_forget_deferrals(void) {
  deferrals = 0;
  pending_signal = 0;
}
