#include "base/sandbox.h"

#include <assert.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/temporary.h"

// A command that prints without end is stopped here, before it fills the disk.
enum { LARGEST_FILE = 256 << 20 };

void *tc_map_shared(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) tc_out_of_memory();
  return memory;
}

void tc_unmap_shared(void *memory, size_t size) {
  munmap(memory, size);
}

static void end_group(int number) {
  (void)number;
  kill(0, SIGKILL);
}

typedef struct Job {
  void (*work)(void *state);
  void *state;
  FILE *printed;
} Job;

static void run_job(void *state) {
  const Job *job = state;
  setpgid(0, 0);
  signal(SIGTERM, end_group);
  signal(SIGALRM, SIG_DFL);
  signal(SIGCHLD, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGEST_FILE, LARGEST_FILE});
  dup2(fileno(job->printed), STDOUT_FILENO);
  dup2(fileno(job->printed), STDERR_FILENO);
  job->work(job->state);
}

bool tc_sandbox_start(TcSandbox *sandbox, void (*work)(void *state), void *state, TcError *error) {
  Job job = {work, state, tc_make_temporary_file(tc_span(""), error)};
  if (!job.printed) return false;
  if (!tc_process_fork(&sandbox->process, SIGTERM, run_job, &job, error)) {
    fclose(job.printed);
    return false;
  }
  setpgid(sandbox->process.id, sandbox->process.id);
  sandbox->printed = job.printed;
  return true;
}

// The group goes before its leader is reaped, while no other process can have that id.
static int close_sandbox(TcSandbox *sandbox, TcText *printed) {
  assert(sandbox->process.id > 0 && "0 would signal our own process group");
  kill(-sandbox->process.id, SIGKILL);
  int status = tc_process_reap(&sandbox->process);
  if (printed) tc_read_back(sandbox->printed, printed);
  fclose(sandbox->printed);
  *sandbox = (TcSandbox){0};
  return status;
}

int tc_sandbox_finish(TcSandbox *sandbox, TcText *printed) {
  tc_process_await_end(&sandbox->process);
  return close_sandbox(sandbox, printed);
}

void tc_sandbox_kill(TcSandbox *sandbox) {
  if (sandbox->process.id) close_sandbox(sandbox, NULL);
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

void tc_read_back(FILE *file, TcText *out) {
  char block[1 << 14];
  ssize_t count = 0;
  for (off_t at = 0; at < LARGEST_FILE && (count = pread(fileno(file), block, sizeof block, at)) > 0; at += count) {
    tc_text_add_bytes(out, block, (size_t)count);
  }
}
