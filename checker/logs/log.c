#include "checker/logs/log.h"

#include "base/file.h"
#include "checker/logs/command.h"
#include "checker/logs/router.h"
#include "checker/logs/tree.h"

static bool read_dumps(const TcLogOptions *options, TcDumpReader *reader, int *status, TcError *error) {
  if (options->command) return tc_read_command_dumps(reader, options->command, options->source, status, error);
  if (tc_is_folder(options->path)) return tc_read_dump_tree(reader, options->path, error);
  return tc_read_dump_file(reader, options->path, error);
}

static bool refuse_empty_log(const TcLogOptions *options, const TcDumpReader *reader, int status, TcError *error) {
  if (status != 0) return tc_error(error, "the command failed with status %d: %s", status, reader->first_error);
  if (options->command)
    return tc_error(error, "the command printed no IR dump; it must run passes on PROGRAM, or compile a Triton kernel");
  return tc_error_in_file(error, options->path,
                          "holds no IR dump; add --mlir-print-ir-after-all to the compiler, or set MLIR_ENABLE_DUMP=1 "
                          "TRITON_ALWAYS_COMPILE=1 for Triton, and keep standard error");
}

// The passes that it never came to are unchecked.
static void report_failure(const TcRouter *router, const TcDumpReader *reader, int status) {
  TcText reason = {0};
  if (status == 0) {
    tc_text_add(&reason, "the gzip file stops short");
  } else {
    tc_text_format(&reason, "the command failed with status %d: %s", status, reader->first_error);
  }
  TcLogEvent event = {.kind = TC_LOG_UNREADABLE, .pass = "(after the last dump)", .reason = reason.bytes};
  router->handler(router->state, &event);
  tc_text_free(&reason);
}

bool tc_read_log(const TcLogOptions *options, TcLogEntry entry, TcLogHandler *handler, TcLogFilter *is_relevant,
                 void *state, TcError *error) {
  TcRouter router = {
      .handler = handler, .is_relevant = is_relevant, .state = state, .source = options->source, .entry = entry};
  tc_router_start(&router);
  const TcSequence *sequence = &router.routes[TC_LOG_MAIN].sequence;
  TcDumpReader reader = {.handler = tc_router_add, .state = &router};
  if (options->command && !options->source.file && !options->ptx.file) reader.ptx_handler = tc_router_add_ptx;
  int status = 0;
  bool ok = read_dumps(options, &reader, &status, error);
  if (ok && options->ptx.file && reader.header_count > 0) tc_router_add_ptx(&router, options->ptx);
  tc_router_finish(&router);
  if (!ok) return false;
  if (reader.header_count == 0) return refuse_empty_log(options, &reader, status, error);
  if (sequence->has_started && sequence->source.file)
    return tc_error_in_file(error, sequence->source.file, "the log holds none of this program's functions");
  if (status != 0 || reader.is_truncated) report_failure(&router, &reader, status);
  return true;
}
