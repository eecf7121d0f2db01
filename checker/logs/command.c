#include "checker/logs/command.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/process.h"
#include "base/temporary.h"

// Triton prints its PTX on standard output.
static const char triton_variables[] =
    "export MLIR_ENABLE_DUMP=1 NVPTX_ENABLE_DUMP=1 TRITON_ALWAYS_COMPILE=1 PYTHONUNBUFFERED=1; exec 1>&2";
static const char dump_flags[] =
    "--mlir-print-ir-after-all --mlir-print-ir-module-scope --mlir-disable-threading --mlir-print-debuginfo";

static bool is_regular_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool run_script(TcDumpReader *reader, const char *script, const char *path, FILE *input, int *status,
                       TcError *error) {
  int pipe_ends[2];
  if (pipe(pipe_ends) != 0) return tc_error(error, "cannot make a pipe: %s", strerror(errno));
  for (int i = 0; i < TC_COUNT(pipe_ends); i++) fcntl(pipe_ends[i], F_SETFD, FD_CLOEXEC);
  int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  TcProcess shell = {0};
  int streams[] = {input ? fileno(input) : -1, nowhere, pipe_ends[1]};
  bool ok = tc_process_start_guarded_shell(&shell, script, path, streams, error);
  if (nowhere >= 0) close(nowhere);
  close(pipe_ends[1]);
  if (!ok) {
    close(pipe_ends[0]);
    return false;
  }
  ok = tc_read_dumps(reader, pipe_ends[0], "<log>", error);
  *status = tc_shell_status(tc_process_reap(&shell));
  return ok;
}

bool tc_read_command_dumps(TcDumpReader *reader, const char *command, TcSource source, int *status, TcError *error) {
  FILE *input = NULL;
  if (source.file && !is_regular_file(source.file) && !(input = tc_make_temporary_file(source.text, error)))
    return false;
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
