#include "base/packed.h"

#include <string.h>

static const struct {
  const char *magic;
  const char *message;
} formats[] = {
    {"\x1F\x8B", "is compressed with gzip; unpack it with `gunzip`"},
    {"\x28\xB5\x2F\xFD", "is compressed with zstd; unpack it with `zstd -d`"},
    {"\xFD\x37zXZ", "is compressed with xz; unpack it with `xz -d`"},
    {"BZh", "is compressed with bzip2; unpack it with `bunzip2`"},
    {"\x04\x22\x4D\x18", "is compressed with lz4; unpack it with `lz4 -d`"},
    {"PK\x03\x04", "is a zip archive; unpack it with `unzip`"},
    {"{\n \"cells\":", "is a notebook; save the cell's output as a text file"},
};

bool tc_refuse_packed(TcSpan start, const char *file, TcError *error) {
  for (int i = 0; i < TC_COUNT(formats); i++) {
    size_t length = strlen(formats[i].magic);
    if (start.length >= length && memcmp(start.start, formats[i].magic, length) == 0)
      return tc_error_in_file(error, file, "%s", formats[i].message);
  }
  return true;
}
