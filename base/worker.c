#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity.
#include "base/worker.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/temporary.h"

// A command that prints without end is stopped here, before it fills the disk.
enum { LARGEST_FILE = 256 << 20 };

void *tc_map_shared(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) abort();
  return memory;
}

void tc_unmap_shared(void *memory, size_t size) {
  munmap(memory, size);
}

static void end_group(int number) {
  (void)number;
  kill(0, SIGKILL);
}

static void become_worker(pid_t parent, FILE *errors) {
  setpgid(0, 0);
  signal(SIGTERM, end_group);
  signal(SIGALRM, SIG_DFL);
  signal(SIGCHLD, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != parent) _exit(EXIT_FAILURE);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGEST_FILE, LARGEST_FILE});
  dup2(fileno(errors), STDOUT_FILENO);
  dup2(fileno(errors), STDERR_FILENO);
}

bool tc_process_start(TcProcess *worker, void (*work)(void *state), void *state, TcError *error) {
  FILE *errors = tc_make_temporary_file(tc_span(""), error);
  if (!errors) return false;
  pid_t parent = getpid();
  pid_t child = fork();
  if (child < 0) {
    tc_error_unsupported(error, "cannot start a process: %s", strerror(errno));
    fclose(errors);
    return false;
  }
  if (child == 0) {
    become_worker(parent, errors);
    work(state);
    _exit(EXIT_SUCCESS);
  }
  setpgid(child, child);
  *worker = (TcProcess){child, errors};
  return true;
}

// It is not reaped, so its id cannot go to another process before its group is killed.
static bool await_end(const TcProcess *worker, int flags) {
  siginfo_t info = {0};
  int result = 0;
  do {
    result = waitid(P_PID, (id_t)worker->id, &info, WEXITED | WNOWAIT | flags);
  } while (result < 0 && errno == EINTR);
  return result < 0 || info.si_pid != 0;
}

bool tc_process_has_ended(const TcProcess *worker) {
  return await_end(worker, WNOHANG);
}

static int reap(TcProcess *worker, TcText *errors) {
  kill(-worker->id, SIGKILL);
  int status = 0;
  while (waitpid(worker->id, &status, 0) < 0 && errno == EINTR) continue;
  if (errors) tc_read_back(worker->errors, errors);
  fclose(worker->errors);
  *worker = (TcProcess){0};
  return status;
}

int tc_process_finish(TcProcess *worker, TcText *errors) {
  await_end(worker, 0);
  return reap(worker, errors);
}

void tc_process_kill(TcProcess *worker) {
  if (worker->id) reap(worker, NULL);
}

static void set_timer(int which, double seconds) {
  struct timeval time = {(time_t)seconds, (suseconds_t)((seconds - (double)(time_t)seconds) * 1e6)};
  setitimer(which, &(struct itimerval){.it_value = time}, NULL);
}

void tc_limit_time(double processor_seconds, double clock_seconds) {
  set_timer(ITIMER_PROF, processor_seconds);
  set_timer(ITIMER_REAL, clock_seconds);
}

bool tc_is_timeout_signal(int number) {
  return number == SIGALRM || number == SIGPROF || number == SIGXCPU;
}

int tc_core_count(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void tc_read_back(FILE *file, TcText *out) {
  char block[1 << 14];
  ssize_t count = 0;
  for (off_t at = 0; at < LARGEST_FILE && (count = pread(fileno(file), block, sizeof block, at)) > 0; at += count) {
    tc_text_add_bytes(out, block, (size_t)count);
  }
}
