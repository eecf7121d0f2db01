#include "compiler/runtime/process.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/process.h"

typedef struct Message {
  enum { OUTPUT, FAILED, FINISHED } kind;
  TcCpuOutput output; // Its bytes follow the message.
  TcGridFailure failure;
  char text[512];
  double seconds;
} Message;

static void send_bytes(const TcChild *child, const void *bytes, size_t size) {
  for (size_t sent = 0; sent < size;) {
    ssize_t count = write(child->pipe, (const char *)bytes + sent, size - sent);
    if (count < 0 && errno != EINTR) _exit(1);
    if (count > 0) sent += (size_t)count;
  }
}

void tc_child_send(const TcChild *child, const TcCpuOutput *output) {
  send_bytes(child, &(Message){OUTPUT, .output = *output}, sizeof(Message));
  send_bytes(child, output->array.bytes, tc_array_size(&output->array));
}

void tc_child_send_bytes(const TcChild *child, const void *bytes, size_t size) {
  tc_child_send(child, &(TcCpuOutput){.array = {{.width = 8}, 1, {(int64_t)size}, (uint8_t *)bytes}});
}

_Noreturn void tc_child_fail(TcChild *child, TcGridFailure failure, const char *format, ...) {
  pthread_mutex_lock(&child->lock);
  Message message = {FAILED, .failure = failure};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message.text, sizeof message.text, format, arguments);
  va_end(arguments);
  send_bytes(child, &message, sizeof message);
  _exit(0);
}

void tc_child_finish(const TcChild *child, double seconds) {
  send_bytes(child, &(Message){FINISHED, .seconds = seconds}, sizeof(Message));
}

typedef struct Start {
  const TcChildJob *job;
  int ends[2]; // Of the pipe.
} Start;

static void run_job(void *state) {
  const Start *start = state;
  const TcChildJob *job = start->job;
  close(start->ends[0]);
  // Signals end the child quietly, whatever handlers the program has set.
  static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGALRM};
  for (int i = 0; i < TC_COUNT(signals); i++) signal(signals[i], SIG_DFL);
  alarm((unsigned)job->time_limit);
  TcChild child = {start->ends[1], PTHREAD_MUTEX_INITIALIZER};
  tc_child_finish(&child, job->serve(&child, job->state));
}

static bool receive_bytes(int pipe, void *bytes, size_t size) {
  for (size_t received = 0; received < size;) {
    ssize_t count = read(pipe, (char *)bytes + received, size - received);
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    if (count > 0) received += (size_t)count;
  }
  return true;
}

// Takes outputs until another message comes. False if the child ends first.
static bool receive_outputs(int pipe, TcCpuResult *result, Message *last) {
  while (receive_bytes(pipe, last, sizeof *last)) {
    if (last->kind != OUTPUT) return true;
    TcCpuOutput output = last->output;
    if (!tc_array_allocate(&output.array)) {
      *last = (Message){FAILED, .failure = TC_GRID_LIMIT, .text = "there is no memory for the outputs"};
      return true;
    }
    TC_PUSH(NULL, &result->outputs, output);
    if (!receive_bytes(pipe, output.array.bytes, tc_array_size(&output.array))) return false;
  }
  return false;
}

static bool explain_early_end(const TcChildJob *job, int status, TcCpuResult *result, TcError *error) {
  int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (number == SIGALRM)
    return tc_error_unsupported(error, "%s ran for over %d seconds", job->subject, job->time_limit);
  if (number == 0 || number == SIGKILL) return tc_error_unsupported(error, "%s was stopped from outside", job->subject);
  result->fault = TC_FINDING_CRASH;
  snprintf(result->message, sizeof result->message, "%s crashed (%s); the interpreter may say why", job->subject,
           strsignal(number));
  return true;
}

bool tc_run_in_child(const TcChildJob *job, TcCpuResult *result, TcError *error) {
  static const TcFindingKind faults[] = {[TC_GRID_ASSERTION] = TC_FINDING_ASSERT,
                                         [TC_GRID_CRASH] = TC_FINDING_CRASH,
                                         [TC_GRID_OUT_OF_BOUNDS] = TC_FINDING_OUT_OF_BOUNDS};
  *result = (TcCpuResult){0};
  Start start = {.job = job};
  if (pipe(start.ends) != 0) return tc_error_unsupported(error, "cannot make a pipe: %s", strerror(errno));
  TcProcess child = {0};
  bool has_started = tc_process_fork(&child, SIGKILL, run_job, &start, error);
  close(start.ends[1]);
  Message last;
  bool has_reported = has_started && receive_outputs(start.ends[0], result, &last);
  close(start.ends[0]);
  if (!has_started) return false;
  int status = tc_process_reap(&child);

  if (has_reported && last.kind == FINISHED) {
    result->seconds = last.seconds;
    return true;
  }
  tc_cpu_result_free(result);
  if (!has_reported) return explain_early_end(job, status, result, error);
  if (last.failure == TC_GRID_LIMIT) return tc_error_unsupported(error, "%s", last.text);
  result->fault = faults[last.failure];
  snprintf(result->message, sizeof result->message, "%s", last.text);
  return true;
}
