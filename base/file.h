// Files, read whole and written whole or not at all.
#pragma once

#include <stdio.h>

#include "base/error.h"

// For reading; standard input for "-". NULL sets errno.
FILE *tc_open_file(const char *path);
// Appends the file, or standard input for "-", to `contents`. A file over `limit` bytes is refused.
bool tc_read_file(const char *path, size_t limit, TcText *contents, TcError *error);

// Writes the parts to a temporary file, which then takes the place of the file that `path` leads to. A pipe or a device
// is written directly, and "-" is standard output.
bool tc_write_file(const char *path, const TcSpan *parts, int part_count, TcError *error);
bool tc_write_text_file(const char *path, const TcText *text, TcError *error);

// Makes the folder and any missing parents.
bool tc_make_folder(const char *path, TcError *error);
bool tc_is_folder(const char *path);
bool tc_path_exists(const char *path);
