#include "base/process.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/interrupt.h"

extern char **environ; // NOLINT(readability-redundant-declaration): unistd.h has it only under _GNU_SOURCE.

enum { POLLS_PER_SECOND = 200 };

bool tc_process_fork(TcProcess *process, int orphan_signal, void (*work)(void *state), void *state, TcError *error) {
  pid_t parent = getpid();
  pid_t child = fork();
  if (child < 0) return tc_error_unsupported(error, "cannot start a process: %s", strerror(errno));
  if (child > 0) {
    process->id = child;
    return true;
  }
  tc_forget_deferrals();
  prctl(PR_SET_PDEATHSIG, orphan_signal);
  if (getppid() != parent) _exit(EXIT_FAILURE); // It ended before the signal was asked for.
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  work(state);
  _exit(EXIT_SUCCESS);
}

bool tc_process_start_shell(TcProcess *process, const char *script, const char *argument, const int streams[3],
                            TcError *error) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
    if (streams[stream] >= 0) posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  }
  const char *words[] = {"sh", "-c", script, "sh", argument, NULL};
  int cause = posix_spawn(&process->id, "/bin/sh", &actions, NULL, (char *const *)words, environ);
  posix_spawn_file_actions_destroy(&actions);
  return cause == 0 || tc_error(error, "cannot start a shell: %s", strerror(cause));
}

void tc_terminate_children(void) {
  int list = open("/proc/thread-self/children", O_RDONLY);
  pid_t child = 0;
  for (char next = 0; read(list, &next, 1) == 1;) {
    bool is_digit = next >= '0' && next <= '9';
    if (!is_digit && child > 0) kill(child, SIGTERM);
    child = is_digit ? child * 10 + (next - '0') : 0;
  }
  close(list);
}

// The children of each child that ends become this process's own.
static void end_descendants(int number) {
  do {
    tc_terminate_children();
  } while (wait(NULL) > 0);
  _exit(TC_SIGNAL_STATUS + number);
}

typedef struct Script {
  const char *text;
  const char *argument;
  const int *streams;
} Script;

static void guard_script(void *state) {
  enum { CANNOT_START = 126 };
  const Script *script = state;
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  signal(SIGTERM, end_descendants);
  TcProcess shell = {0};
  if (!tc_process_start_shell(&shell, script->text, script->argument, script->streams, &(TcError){0}))
    _exit(CANNOT_START);
  // A pipe that stayed open here would keep its other end waiting.
  closefrom(STDERR_FILENO + 1);
  _exit(tc_shell_status(tc_process_reap(&shell)));
}

bool tc_process_start_guarded_shell(TcProcess *process, const char *script, const char *argument, const int streams[3],
                                    TcError *error) {
  return tc_process_fork(process, SIGTERM, guard_script, &(Script){script, argument, streams}, error);
}

static bool observe_end(const TcProcess *process, int flags) {
  assert(process->id > 0);
  siginfo_t info = {0};
  int result = 0;
  do {
    result = waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOWAIT | flags);
  } while (result < 0 && errno == EINTR);
  return result < 0 || info.si_pid != 0;
}

bool tc_process_has_ended(const TcProcess *process) {
  return observe_end(process, WNOHANG);
}

bool tc_process_ends_within(const TcProcess *process, int seconds) {
  for (int64_t polls = 0; polls < (int64_t)seconds * POLLS_PER_SECOND; polls++) {
    if (tc_process_has_ended(process)) return true;
    nanosleep(&(struct timespec){.tv_nsec = 1000000000 / POLLS_PER_SECOND}, NULL);
  }
  return false;
}

void tc_process_await_end(const TcProcess *process) {
  observe_end(process, 0);
}

int tc_process_reap(TcProcess *process) {
  assert(process->id > 0);
  int status = 0;
  while (waitpid(process->id, &status, 0) < 0 && errno == EINTR) continue;
  process->id = 0;
  return status;
}

void tc_process_stop(TcProcess *process, int grace_seconds) {
  assert(process->id > 0 && "0 would signal our own process group");
  kill(process->id, SIGTERM);
  if (!tc_process_ends_within(process, grace_seconds)) kill(process->id, SIGKILL);
  tc_process_reap(process);
}

int tc_shell_status(int wait_status) {
  return WIFSIGNALED(wait_status) ? TC_SIGNAL_STATUS + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}
