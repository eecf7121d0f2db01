#include "checker/compare/golden.h"

#include <errno.h>
#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/file.h"
#include "checker/cases/npy.h"
#include "checker/cases/values.h"
#include "checker/compare/compare.h"
#include "checker/inputs/rank_inputs.h"

static const char first_line[] = "tilecheck golden 1\n";
enum { LARGEST_GOLDEN = 1 << 30, GZIP_WINDOW_BITS = 15 + 16, MEMORY_LEVEL = 8 };

static void print_outcome(TcText *out, const TcRunResult *result) {
  tc_text_add(out, tc_verdict_name(tc_verdict_of_run(result->status)));
  if (result->status != TC_RUN_OK) tc_text_format(out, " %s", tc_finding_kind_name(result->finding.kind));
}

static const TcArray *given_argument(const TcLaunch *launch, const TcOutput *output) {
  return &tc_rank_arguments(launch->arguments, launch->ranks, output->rank).items[output->index];
}

static bool is_unchanged_argument(const TcLaunch *launch, const TcOutput *output) {
  if (output->is_result) return false;
  const TcArray *given = given_argument(launch, output);
  size_t size = tc_array_size(given);
  return size == tc_array_size(&output->array) && memcmp(given->bytes, output->array.bytes, size) == 0;
}

static void print_record(TcText *out, const TcLaunch *launch, const TcOutput *output) {
  TcText header = {0};
  // Released goldens store every integer as a signed one.
  TcArray signless = output->array;
  signless.element.is_unsigned = false;
  tc_npy_print_header(&header, &signless);
  tc_output_name_print(out, output, launch->ranks);
  tc_text_format(out, " %zu\n", header.length + tc_array_size(&output->array));
  tc_text_add_bytes(out, header.bytes, header.length);
  tc_text_add_bytes(out, output->array.bytes, tc_array_size(&output->array));
  tc_text_free(&header);
}

void tc_golden_print(TcText *out, const TcLaunch *launch, const TcRunResult *result) {
  tc_text_add(out, first_line);
  print_outcome(out, result);
  tc_text_add_char(out, '\n');
  for (int i = 0; result->status == TC_RUN_OK && i < result->outputs.count; i++) {
    if (!is_unchanged_argument(launch, &result->outputs.items[i])) print_record(out, launch, &result->outputs.items[i]);
  }
}

bool tc_golden_read(const char *path, TcText *contents, TcError *error) {
  gzFile file = gzopen(path, "rb");
  if (!file) return tc_error_in_file(error, path, "cannot open: %s", strerror(errno));
  char chunk[1 << 14];
  int status = Z_OK;
  while (status == Z_OK && !gzeof(file) && contents->length < LARGEST_GOLDEN) {
    int size = gzread(file, chunk, sizeof chunk);
    gzerror(file, &status);
    if (size > 0) tc_text_add_bytes(contents, chunk, (size_t)size);
  }
  gzclose(file);
  if (status != Z_OK) return tc_error_in_file(error, path, "this golden is damaged");
  if (tc_starts_with(tc_text_string(contents), first_line)) return true;
  return tc_error_in_file(error, path, "this is not a golden of version 1");
}

bool tc_golden_write(const char *path, TcSpan contents, TcError *error) {
  if (contents.length >= LARGEST_GOLDEN) return tc_error_in_file(error, path, "a golden holds less than 1 GiB");
  z_stream stream = {.next_in = (const Bytef *)contents.start, .avail_in = (uInt)contents.length};
  if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY)) {
    return tc_error_in_file(error, path, "there is not enough memory to compress this");
  }
  stream.avail_out = (uInt)deflateBound(&stream, contents.length);
  char *compressed = tc_allocate(stream.avail_out);
  stream.next_out = (Bytef *)compressed;
  bool ok = deflate(&stream, Z_FINISH) == Z_STREAM_END
                ? tc_write_file(path, &(TcSpan){compressed, stream.total_out}, 1, error)
                : tc_error_in_file(error, path, "cannot compress this");
  deflateEnd(&stream);
  free(compressed);
  return ok;
}

static TcSpan take_bytes(TcSpan *rest, size_t count) {
  TcSpan taken = {rest->start, count < rest->length ? count : rest->length};
  *rest = (TcSpan){rest->start + taken.length, rest->length - taken.length};
  return taken;
}

static TcSpan take_until(TcSpan *rest, char separator) {
  const char *end = memchr(rest->start, separator, rest->length);
  TcSpan taken = take_bytes(rest, end ? (size_t)(end - rest->start) : rest->length);
  take_bytes(rest, 1);
  return taken;
}

// The .npy file of an output; its start is NULL if the golden has none.
static TcSpan find_record(TcSpan records, const char *name) {
  while (records.length > 0) {
    TcSpan own_name = take_until(&records, ' ');
    TcSpan digits = take_until(&records, '\n');
    size_t size = 0;
    for (size_t i = 0; i < digits.length; i++) size = size * 10 + (size_t)(digits.start[i] - '0');
    TcSpan file = take_bytes(&records, size);
    if (tc_span_is(own_name, name)) return file;
  }
  return (TcSpan){0};
}

// Even the bits of a NaN count here.
static void print_moved_elements(TcText *out, const char *name, const TcOutput *old, const TcOutput *now) {
  int64_t count = tc_array_count(&now->array);
  int64_t moved = 0;
  int64_t first = 0;
  for (int64_t i = 0; i < count; i++) {
    if (tc_array_get(&old->array, i) != tc_array_get(&now->array, i) && moved++ == 0) first = i;
  }
  if (moved == 0) return;
  tc_text_format(out, "  %s", name);
  tc_index_print(out, &now->array, first);
  tc_text_add(out, " is ");
  tc_element_print(out, now, first);
  tc_text_add(out, ", was ");
  tc_element_print(out, old, first);
  tc_text_add(out, "; ");
  tc_count_print(out, moved);
  tc_text_add(out, " of ");
  tc_count_print(out, count);
  tc_text_add(out, " elements moved\n");
}

static void print_output_changes(TcText *out, TcSpan records, const TcLaunch *launch, const TcOutput *output) {
  TcText name = {0};
  tc_output_name_print(&name, output, launch->ranks);
  TcSpan file = find_record(records, name.bytes);
  TcOutput old = {0};
  TcError error;
  if (file.start) {
    tc_npy_parse(file, name.bytes, output->array.element, &old.array, &error);
  } else if (!output->is_result) {
    old.array = *given_argument(launch, output);
  }
  if (old.array.bytes && tc_outputs_are_comparable(&old, output)) {
    print_moved_elements(out, name.bytes, &old, output);
  } else {
    tc_text_format(out, "  %s is new, or has another type\n", name.bytes);
  }
  if (file.start) tc_array_free(&old.array);
  tc_text_free(&name);
}

void tc_golden_print_changes(TcText *out, TcSpan contents, const TcLaunch *launch, const TcRunResult *result) {
  size_t length_before = out->length;
  take_until(&contents, '\n');
  TcSpan old_outcome = take_until(&contents, '\n');
  TcText outcome = {0};
  print_outcome(&outcome, result);
  if (!tc_span_is(old_outcome, outcome.bytes)) {
    tc_text_format(out, "  the run is '%s', was '%.*s'\n", outcome.bytes, TC_SPAN_ARGS(old_outcome));
  } else {
    for (int i = 0; i < result->outputs.count; i++)
      print_output_changes(out, contents, launch, &result->outputs.items[i]);
  }
  if (out->length == length_before) tc_text_add(out, "  the golden holds outputs that the run does not\n");
  tc_text_free(&outcome);
}
