#include "base/file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/interrupt.h"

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

FILE *tc_open_file(const char *path) {
  return strcmp(path, "-") == 0 ? fdopen(dup(STDIN_FILENO), "rb") : fopen(path, "rb");
}

bool tc_read_file(const char *path, size_t limit, TcText *contents, TcError *error) {
  FILE *stream = tc_open_file(path);
  if (!stream) return tc_error_in_file(error, path, "cannot open: %s", strerror(errno));
  bool ok = read_stream(stream, strcmp(path, "-") == 0 ? "<stdin>" : path, limit, contents, error);
  fclose(stream);
  return ok;
}

static bool write_stream(FILE *stream, const TcSpan *parts, int part_count) {
  bool ok = true;
  for (int i = 0; ok && i < part_count; i++) {
    ok = parts[i].length == 0 || fwrite(parts[i].start, 1, parts[i].length, stream) == parts[i].length;
  }
  return ok && fflush(stream) == 0;
}

static bool write_in_place(const char *path, const TcSpan *parts, int part_count) {
  FILE *stream = fopen(path, "wb");
  if (!stream) return false;
  bool ok = write_stream(stream, parts, part_count);
  return fclose(stream) == 0 && ok;
}

// `old` describes the file that is there, or is NULL.
static bool write_and_rename(const char *path, const struct stat *old, const TcSpan *parts, int part_count) {
  TcText temporary = {0};
  tc_text_format(&temporary, "%s.%ld.partial", path, (long)getpid());
  tc_defer_interrupts();
  bool ok = write_in_place(temporary.bytes, parts, part_count);
  if (ok && old) chmod(temporary.bytes, old->st_mode & ACCESSPERMS);
  ok = ok && rename(temporary.bytes, path) == 0;
  int cause = errno;
  if (!ok) unlink(temporary.bytes);
  tc_allow_interrupts();
  tc_text_free(&temporary);
  errno = cause;
  return ok;
}

static bool is_open_as(FILE *stream, const struct stat *file) {
  struct stat open;
  return fstat(fileno(stream), &open) == 0 && open.st_dev == file->st_dev && open.st_ino == file->st_ino;
}

static bool write_parts(const char *path, const TcSpan *parts, int part_count) {
  struct stat old;
  if (strcmp(path, "-") == 0) return write_stream(stdout, parts, part_count);
  if (lstat(path, &old) != 0) return write_and_rename(path, NULL, parts, part_count);
  if (stat(path, &old) != 0 || !S_ISREG(old.st_mode)) return write_in_place(path, parts, part_count);
  // /dev/stdout leads to a plain file if the shell has redirected it.
  if (is_open_as(stdout, &old)) return write_stream(stdout, parts, part_count);
  if (is_open_as(stderr, &old)) return write_stream(stderr, parts, part_count);
  char target[PATH_MAX];
  return realpath(path, target) && write_and_rename(target, &old, parts, part_count);
}

bool tc_write_file(const char *path, const TcSpan *parts, int part_count, TcError *error) {
  return write_parts(path, parts, part_count) || tc_error_in_file(error, path, "cannot write: %s", strerror(errno));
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
