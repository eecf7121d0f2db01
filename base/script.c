#include "base/script.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): unistd.h has it only under _GNU_SOURCE.

bool tc_script_start(const char *script, const char *argument, const int streams[3], pid_t *shell, TcError *error) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
    if (streams[stream] >= 0) posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  }
  const char *words[] = {"sh", "-c", script, "sh", argument, NULL};
  int cause = posix_spawn(shell, "/bin/sh", &actions, NULL, (char *const *)words, environ);
  posix_spawn_file_actions_destroy(&actions);
  return cause == 0 || tc_error(error, "cannot start a shell: %s", strerror(cause));
}

int tc_script_wait(pid_t shell) {
  int status = 0;
  while (waitpid(shell, &status, 0) < 0 && errno == EINTR) continue;
  return WIFSIGNALED(status) ? TC_SIGNAL_STATUS + WTERMSIG(status) : WEXITSTATUS(status);
}
