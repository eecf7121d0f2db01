#include "conformance/logs/command.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): unistd.h has it only under _GNU_SOURCE.

static const char triton_variables[] = "export MLIR_ENABLE_DUMP=1 TRITON_ALWAYS_COMPILE=1";
static const char dump_flags[] =
    "--mlir-print-ir-after-all --mlir-print-ir-module-scope --mlir-disable-threading --mlir-print-debuginfo";

static bool is_regular_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

// The path reaches the script as $1, so that the shell never reads it as code.
static int spawn_shell(const char *script, const char *path, FILE *input, const int pipe_ends[2], pid_t *child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (input) posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, pipe_ends[1], STDERR_FILENO);
  posix_spawn_file_actions_addclose(&actions, pipe_ends[0]);
  posix_spawn_file_actions_addclose(&actions, pipe_ends[1]);
  const char *arguments[] = {"sh", "-c", script, "sh", path, NULL};
  int cause = posix_spawn(child, "/bin/sh", &actions, NULL, (char *const *)arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  return cause;
}

static int wait_for(pid_t child) {
  enum { SIGNAL_BASE = 128 };
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return WIFSIGNALED(status) ? SIGNAL_BASE + WTERMSIG(status) : WEXITSTATUS(status);
}

static bool run_script(TcDumpReader *reader, const char *script, const char *path, FILE *input, int *status,
                       TcError *error) {
  int pipe_ends[2];
  if (pipe(pipe_ends) != 0) return tc_error(error, "cannot make a pipe: %s", strerror(errno));
  pid_t child = 0;
  int cause = spawn_shell(script, path, input, pipe_ends, &child);
  close(pipe_ends[1]);
  if (cause != 0) {
    close(pipe_ends[0]);
    return tc_error(error, "cannot start a shell: %s", strerror(cause));
  }
  bool ok = tc_read_dumps(reader, pipe_ends[0], "<log>", error);
  *status = wait_for(child);
  return ok;
}

static FILE *temporary_copy(TcSpan text) {
  FILE *copy = tmpfile();
  if (!copy) return NULL;
  bool is_written = text.length == 0 || fwrite(text.start, 1, text.length, copy) == text.length;
  if (is_written && fflush(copy) == 0 && fseek(copy, 0, SEEK_SET) == 0) return copy;
  fclose(copy);
  return NULL;
}

bool tc_read_command_dumps(TcDumpReader *reader, const char *command, TcSource source, int *status, TcError *error) {
  FILE *input = NULL;
  if (source.file && !is_regular_file(source.file) && !(input = temporary_copy(source.text)))
    return tc_error(error, "cannot write a temporary file: %s", strerror(errno));
  TcText script = {0};
  if (source.file) {
    tc_text_format(&script, "%s %s -- \"$1\"", command, dump_flags);
  } else {
    tc_text_format(&script, "%s; %s", triton_variables, command);
  }
  bool ok = run_script(reader, script.bytes, input ? "-" : source.file, input, status, error);
  tc_text_free(&script);
  if (input) fclose(input);
  return ok;
}
