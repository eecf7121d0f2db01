#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse_size(const char *path, size_t limit, TcError *error) {
  return tc_error_in_file(error, path, "larger than the limit of %zu MiB", limit >> 20);
}

static bool read_stream(FILE *stream, const char *path, size_t limit, TcText *contents, TcError *error) {
  struct stat status;
  if (fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) && (size_t)status.st_size > limit) {
    return refuse_size(path, limit, error);
  }
  char chunk[1 << 16];
  size_t total = 0;
  size_t size = sizeof chunk;
  while (size == sizeof chunk) {
    size = fread(chunk, 1, sizeof chunk, stream);
    if (ferror(stream)) return tc_error_in_file(error, path, "cannot read: %s", strerror(errno));
    total += size;
    if (total > limit) return refuse_size(path, limit, error);
    tc_text_add_bytes(contents, chunk, size);
  }
  return true;
}

bool tc_read_file(const char *path, size_t limit, TcText *contents, TcError *error) {
  if (strcmp(path, "-") == 0) return read_stream(stdin, "<stdin>", limit, contents, error);
  FILE *stream = fopen(path, "rb");
  if (!stream) return tc_error_in_file(error, path, "cannot open: %s", strerror(errno));
  bool ok = read_stream(stream, path, limit, contents, error);
  fclose(stream);
  return ok;
}

static bool write_parts(const char *path, const TcSpan *parts, int part_count) {
  FILE *stream = fopen(path, "wb");
  if (!stream) return false;
  bool ok = true;
  for (int i = 0; ok && i < part_count; i++) {
    ok = parts[i].length == 0 || fwrite(parts[i].start, 1, parts[i].length, stream) == parts[i].length;
  }
  return fclose(stream) == 0 && ok;
}

bool tc_write_file(const char *path, const TcSpan *parts, int part_count, TcError *error) {
  TcText temporary = {0};
  tc_text_format(&temporary, "%s.%ld.partial", path, (long)getpid());
  bool ok = write_parts(temporary.bytes, parts, part_count) && rename(temporary.bytes, path) == 0;
  if (!ok) {
    tc_error_in_file(error, path, "cannot write: %s", strerror(errno));
    unlink(temporary.bytes);
  }
  tc_text_free(&temporary);
  return ok;
}

bool tc_write_text_file(const char *path, const TcText *text, TcError *error) {
  return tc_write_file(path, &(TcSpan){text->bytes, text->length}, 1, error);
}

bool tc_make_folder(const char *path, TcError *error) {
  TcText prefix = {0};
  int cause = ENOENT;
  for (const char *next = path; *next; next++) {
    tc_text_add_char(&prefix, *next);
    bool ends_name = next[1] == '/' || next[1] == '\0';
    if (ends_name && mkdir(prefix.bytes, 0777) != 0) cause = errno;
  }
  tc_text_free(&prefix);
  return tc_is_folder(path) || tc_error_in_file(error, path, "cannot make this folder: %s", strerror(cause));
}

bool tc_is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool tc_path_exists(const char *path) {
  return access(path, F_OK) == 0;
}
