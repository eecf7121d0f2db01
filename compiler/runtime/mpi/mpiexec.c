#include "compiler/runtime/mpi/mpiexec.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/list.h"
#include "base/process.h"
#include "compiler/runtime/mpi/mpi_library.h"

enum { GRACE_SECONDS = 10, NOT_FOUND = 127 };

typedef TC_LIST(const char *) Words;

bool tc_is_under_launcher(void) {
  return getenv("PMI_RANK") || getenv("PMIX_RANK");
}

static bool is_on_path(TcArena *arena, const char *program) {
  if (strchr(program, '/')) return access(program, X_OK) == 0;
  for (const char *path = getenv("PATH"); path && *path; path += *path == ':') {
    int length = (int)strcspn(path, ":");
    if (access(tc_arena_format(arena, "%.*s/%s", length, path, program), X_OK) == 0) return true;
    path += length;
  }
  return false;
}

// On Debian, the plain name may be Open MPI's.
static const char *launcher_name(TcArena *arena) {
  const char *plain = tc_mpi_prefix() ? tc_arena_format(arena, "%s/bin/mpiexec", tc_mpi_prefix()) : "mpiexec";
  const char *debians = tc_arena_format(arena, "%s.mpich", plain);
  return is_on_path(arena, debians) ? debians : plain;
}

static void add_words(TcArena *arena, Words *command, const char *const *words) {
  for (; *words; words++) TC_PUSH(arena, command, *words);
}

static Words make_command(TcArena *arena, const TcMpiJob *job, const char *program) {
  static const char *const on_this_machine[][4] = {
      {"-launcher", "fork"},           {"-hosts", "127.0.0.1"},         {"-localhost", "127.0.0.1"},
      {"-genv", "UCX_TLS", "self,sm"}, {"-genv", "FI_PROVIDER", "tcp"}, {"-genv", "FI_TCP_IFACE", "lo"},
  };
  Words command = {0};
  TC_PUSH(arena, &command, launcher_name(arena));
  for (int i = 0; i < TC_COUNT(on_this_machine); i++) add_words(arena, &command, on_this_machine[i]);
  add_words(arena, &command,
            (const char *[]){"-outfile-pattern", tc_arena_format(arena, "%s/printed%%r", job->folder), "-n",
                             tc_arena_format(arena, "%d", job->ranks), program, NULL});
  add_words(arena, &command, job->words);
  TC_PUSH(arena, &command, NULL);
  return command;
}

static _Noreturn void become_launcher(void *state) {
  const Words *command = state;
  int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
  if (nothing >= 0 && dup2(nothing, STDIN_FILENO) >= 0 && dup2(nothing, STDOUT_FILENO) >= 0)
    execvp(command->items[0], (char *const *)command->items);
  _exit(NOT_FOUND);
}

// Each rank keeps the time limit by itself, and says so. The later limit here is for one that cannot.
static bool supervise(const TcMpiJob *job, TcProcess *launcher, TcError *error) {
  for (int64_t second = 0; second < (int64_t)job->time_limit + GRACE_SECONDS; second++) {
    if (tc_process_ends_within(launcher, 1))
      return tc_shell_status(tc_process_reap(launcher)) != NOT_FOUND || tc_error_unsupported(error, TC_NO_MPI);
    if (!job->has_failed(job->state)) continue;
    tc_process_stop(launcher, GRACE_SECONDS);
    return true;
  }
  tc_process_stop(launcher, GRACE_SECONDS);
  return tc_error_unsupported(error, "the ranks ran for over %d seconds", job->time_limit);
}

bool tc_mpiexec(const TcMpiJob *job, TcError *error) {
  char program[PATH_MAX] = {0};
  if (readlink("/proc/self/exe", program, sizeof program - 1) <= 0)
    return tc_error_unsupported(error, "cannot find this program, to start it for each rank");
  TcArena arena = {0};
  Words command = make_command(&arena, job, program);
  TcProcess launcher = {0};
  // mpiexec stops its ranks when it is told to end, so none outlives this program.
  bool has_started = tc_process_fork(&launcher, SIGTERM, become_launcher, &command, error);
  tc_arena_free(&arena);
  return has_started && supervise(job, &launcher, error);
}

bool tc_mpi_is_installed(void) {
  TcArena arena = {0};
  bool has_launcher = is_on_path(&arena, launcher_name(&arena));
  tc_arena_free(&arena);
  return has_launcher && tc_mpi_load(&(TcMpi){0}, &(TcError){0});
}
