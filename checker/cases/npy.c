#include "checker/cases/npy.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/file.h"
#include "checker/cases/values.h"

static const char magic[] = "\x93NUMPY";
enum { MAGIC_SIZE = sizeof magic - 1, HEADER_ALIGNMENT = 64, LARGEST_HEADER = 1 << 16, LONGEST_DESCR = 15 };
#define LARGEST_ARRAY ((size_t)TC_DEFAULT_MEMORY_LIMIT)

typedef struct Header {
  char descr[LONGEST_DESCR + 1]; // "<f4"
  bool is_fortran_order;
  int rank; // -1 until the shape is read.
  int64_t shape[TC_MAX_RANK];
} Header;

// The header is a Python dictionary.

static bool accept(const char **cursor, const char *token) {
  *cursor += strspn(*cursor, " \t\r\n");
  if (!tc_starts_with(*cursor, token)) return false;
  *cursor += strlen(token);
  return true;
}

static bool parse_string(const char **cursor, TcSpan *string) {
  if (!accept(cursor, "'") && !accept(cursor, "\"")) return false;
  const char *end = strchr(*cursor, (*cursor)[-1]);
  if (!end) return false;
  *string = (TcSpan){*cursor, (size_t)(end - *cursor)};
  *cursor = end + 1;
  return true;
}

static bool parse_shape(const char **cursor, Header *header) {
  if (!accept(cursor, "(")) return false;
  for (header->rank = 0; !accept(cursor, ")"); header->rank++) {
    if (header->rank == TC_MAX_RANK || !isdigit((unsigned char)**cursor)) return false;
    int64_t size = 0;
    for (; isdigit((unsigned char)**cursor); ++*cursor) {
      size = size * 10 + (**cursor - '0');
      if (size > TC_MAX_ELEMENTS) return false;
    }
    header->shape[header->rank] = size;
    accept(cursor, "L"); // Python 2 wrote long integers so.
    accept(cursor, ",");
  }
  return true;
}

static bool parse_descr(const char **cursor, Header *header) {
  TcSpan descr;
  if (!parse_string(cursor, &descr) || descr.length < 2 || descr.length > LONGEST_DESCR) return false;
  for (size_t i = 0; i < descr.length; i++) {
    if (!isgraph((unsigned char)descr.start[i])) return false;
    header->descr[i] = descr.start[i];
  }
  header->descr[descr.length] = '\0';
  return true;
}

static bool parse_entry(const char **cursor, Header *header) {
  TcSpan key;
  if (!parse_string(cursor, &key) || !accept(cursor, ":")) return false;
  if (tc_span_is(key, "descr")) return parse_descr(cursor, header);
  if (tc_span_is(key, "shape")) return parse_shape(cursor, header);
  if (!tc_span_is(key, "fortran_order")) return false;
  header->is_fortran_order = accept(cursor, "True");
  return header->is_fortran_order || accept(cursor, "False");
}

static bool parse_dictionary(TcSpan bytes, Header *header) {
  TcText text = {0};
  tc_text_add_bytes(&text, bytes.start, bytes.length);
  const char *cursor = tc_text_string(&text);
  *header = (Header){.rank = -1};
  bool ok = accept(&cursor, "{");
  while (ok && !accept(&cursor, "}")) {
    ok = parse_entry(&cursor, header);
    accept(&cursor, ",");
  }
  tc_text_free(&text);
  return ok && header->descr[0] && header->rank >= 0;
}

static bool refuse_header(const char *path, TcError *error) {
  return tc_error_in_file(error, path, "the header is not that of a plain array of at most %d dimensions", TC_MAX_RANK);
}

// Leaves the stream at the elements.
static bool read_header(FILE *stream, const char *path, Header *header, TcError *error) {
  uint8_t start[MAGIC_SIZE + 2];
  if (fread(start, sizeof start, 1, stream) != 1 || memcmp(start, magic, MAGIC_SIZE) != 0)
    return tc_error_in_file(error, path, "this is not a .npy file; write one with numpy.save");
  int version = start[MAGIC_SIZE];
  if (version < 1 || version > 3) return tc_error_in_file(error, path, ".npy version %d is not 1, 2 or 3", version);

  uint32_t length = 0;
  char dictionary[LARGEST_HEADER];
  bool has_length = fread(&length, version == 1 ? 2 : 4, 1, stream) == 1;
  if (length > LARGEST_HEADER) return refuse_header(path, error);
  if (!has_length || fread(dictionary, 1, length, stream) != length)
    return tc_error_in_file(error, path, "the file ends within its header");
  return parse_dictionary((TcSpan){dictionary, length}, header) || refuse_header(path, error);
}

// Narrower ones are stored with their parts along the last axis.
static bool is_numpy_complex(TcScalarType type) {
  return type.is_complex && type.format && type.width >= 32;
}

// NumPy's letter for the type: the formats that it lacks are stored as their bits.
static char kind_of(TcScalarType type) {
  if (is_numpy_complex(type)) return 'c';
  if (type.format == &tc_f16 || (type.format && tc_scalar_size(type) >= 4)) return 'f';
  if (type.format) return 'u';
  return type.width == 1 ? 'b' : type.is_unsigned ? 'u' : 'i';
}

static bool holds(const char *descr, TcScalarType type) {
  char kind = descr[1];
  if (is_numpy_complex(type))
    return kind == 'c' && strchr("<>=", descr[0]) && strcmp(descr + 2, type.width == 32 ? "8" : "16") == 0;
  if (!strchr("<>|=", descr[0]) || descr[2] != '0' + tc_scalar_size(type) || descr[3]) return false;
  if (kind == kind_of(type)) return true;
  // ml_dtypes writes raw bytes, except that it calls f8E5M2 a float of one byte.
  if (type.format && kind_of(type) == 'u') return kind == 'V' || (kind == 'f' && type.format == &tc_f8e5m2);
  if (type.format) return false;
  // Integers are signless, and Triton's frontend hands booleans over as i8.
  return kind == 'i' || kind == 'u' || (kind == 'b' && type.width == 8) || (kind == 'V' && type.width < 8);
}

static void print_numpy_type(TcText *out, const char *descr) {
  static const char kinds[] = "fiuc";
  static const char *const names[] = {"float", "int", "uint", "complex"};
  const char *kind = strchr(kinds, descr[1]);
  if (strcmp(descr + 1, "b1") == 0) {
    tc_text_add(out, "bool");
  } else if (strcmp(descr + 1, "c16") == 0) {
    tc_text_add(out, "complex128");
  } else if (kind && isdigit((unsigned char)descr[2]) && !descr[3]) {
    tc_text_format(out, "%s%d", names[kind - kinds], (descr[2] - '0') * 8);
  } else {
    tc_text_format(out, "'%s'", descr);
  }
}

static void write_descr(TcScalarType type, char descr[LONGEST_DESCR + 1]) {
  int size = tc_scalar_size(type) * (is_numpy_complex(type) ? 2 : 1);
  snprintf(descr, LONGEST_DESCR + 1, "%c%c%d", size == 1 ? '|' : '<', kind_of(type), size);
}

static bool refuse_type(const char *path, const char *descr, TcScalarType type, TcError *error) {
  char wanted[LONGEST_DESCR + 1];
  write_descr(type, wanted);
  TcText text = {0};
  tc_text_add(&text, "the array holds ");
  print_numpy_type(&text, descr);
  tc_text_add(&text, ", but ");
  tc_scalar_type_print(&text, type);
  tc_text_add(&text, " needs ");
  print_numpy_type(&text, wanted);
  if (type.format && kind_of(type) == 'u') tc_text_add(&text, " bits, or an array of ml_dtypes");
  tc_error_in_file(error, path, "%s", text.bytes);
  tc_text_free(&text);
  return false;
}

static void copy_from_fortran_order(TcArray *array, const uint8_t *elements) {
  size_t size = (size_t)tc_scalar_size(array->element);
  TcWalk walk = {.strides = {1}};
  for (int i = 1; i < array->rank; i++) walk.strides[i] = walk.strides[i - 1] * array->shape[i - 1];
  for (int i = 0; is_numpy_complex(array->element) && i < array->rank; i++)
    walk.strides[i] = i + 1 < array->rank ? 2 * walk.strides[i] : 1;
  int64_t index[TC_MAX_RANK] = {0};
  uint8_t *next = array->bytes;
  do {
    memcpy(next, elements + (size_t)tc_walk_at(&walk, array->rank, index) * size, size);
    next += size;
  } while (tc_next_index(array->rank, array->shape, index));
}

static void swap_bytes(TcArray *array) {
  int unused = 64 - 8 * tc_scalar_size(array->element);
  int64_t count = tc_array_count(array);
  for (int64_t i = 0; i < count; i++) {
    uint64_t bits = 0;
    size_t size = (size_t)tc_scalar_size(array->element);
    memcpy(&bits, array->bytes + (size_t)i * size, size);
    tc_array_set(array, i, (int64_t)(__builtin_bswap64(bits) >> unused));
  }
}

// A byte may hold more than its element has room for. As in NumPy, any byte but 0 is true.
static bool fit_narrow_integers(TcArray *array, const char *path, TcError *error) {
  int width = array->element.width;
  for (int64_t i = 0, count = tc_array_count(array); i < count; i++) {
    int value = array->bytes[i] > INT8_MAX ? array->bytes[i] - (UINT8_MAX + 1) : array->bytes[i];
    if (width == 1) {
      array->bytes[i] = value != 0;
    } else if (value < -(1 << (width - 1)) || value >= 1 << width) {
      tc_array_free(array);
      return tc_error_in_file(error, path, "element %" PRId64 " is %d, which does not fit in %d bits", i, value, width);
    }
  }
  return true;
}

static bool allocate(TcArray *array, const char *path, TcError *error) {
  return tc_array_allocate(array) || tc_error_in_file(error, path, "there is not enough memory for this array");
}

// In parts, so that the file is never in memory beside the array, and its zeros take no pages. Gives the bytes that the
// stream had, which it stops counting at the limit.
static size_t read_elements(FILE *stream, TcArray *array) {
  uint8_t part[1 << 16];
  size_t size = tc_array_size(array);
  size_t total = 0;
  for (size_t length; total <= LARGEST_ARRAY && (length = fread(part, 1, sizeof part, stream)) > 0; total += length) {
    if (total + length <= size) tc_copy_sparsely(array->bytes + total, part, length);
  }
  return total;
}

static bool put_in_c_order(TcArray *array, const char *path, TcError *error) {
  TcArray stored = *array;
  bool ok = allocate(array, path, error);
  if (ok) copy_from_fortran_order(array, stored.bytes);
  tc_array_free(&stored);
  return ok;
}

static bool read_array(FILE *stream, size_t limit, const char *path, TcArray *array, TcError *error) {
  TcScalarType element = array->element;
  Header header = {0};
  if (!read_header(stream, path, &header, error)) return false;
  if (!holds(header.descr, element)) return refuse_type(path, header.descr, element, error);

  *array = (TcArray){.element = element, .rank = header.rank};
  memcpy(array->shape, header.shape, sizeof array->shape);
  if (is_numpy_complex(element)) tc_array_add_parts_axis(array);
  if (tc_array_count(array) < 0) return tc_error_in_file(error, path, "the header's shape is impossibly large");
  size_t size = tc_array_size(array);
  if (size > limit) return tc_error_in_file(error, path, "larger than the limit of %zu MiB", limit >> 20);
  if (!allocate(array, path, error)) return false;
  size_t found = read_elements(stream, array);
  if (found != size) {
    tc_array_free(array);
    return tc_error_in_file(error, path, "the shape needs %zu bytes of elements, but the file has %zu", size, found);
  }
  if (header.is_fortran_order && size > 0 && !put_in_c_order(array, path, error)) return false;
  if (header.descr[0] == '>') swap_bytes(array);
  return element.format || element.width >= 8 || fit_narrow_integers(array, path, error);
}

// Closes the stream, which is NULL if it could not be opened.
static bool read_whole(FILE *stream, size_t limit, const char *path, TcArray *array, TcError *error) {
  if (!stream) return tc_error_in_file(error, path, "cannot open: %s", strerror(errno));
  bool ok = read_array(stream, limit, path, array, error);
  if (!ok && ferror(stream)) tc_error_in_file(error, path, "cannot read: %s", strerror(errno));
  fclose(stream);
  return ok;
}

bool tc_npy_parse(TcSpan bytes, const char *path, TcScalarType element, TcArray *array, TcError *error) {
  *array = (TcArray){.element = element};
  return read_whole(fmemopen((void *)bytes.start, bytes.length, "r"), bytes.length, path, array, error);
}

bool tc_npy_read(const char *path, TcScalarType element, TcArray *array, TcError *error) {
  *array = (TcArray){.element = element};
  return read_whole(tc_open_file(path), LARGEST_ARRAY, path, array, error);
}

bool tc_npy_element(const char *path, TcScalarType *element) {
  static const TcScalarType types[] = {{16, .format = &tc_f16},
                                       {32, .format = &tc_f32},
                                       {64, .format = &tc_f64},
                                       {.width = 8},
                                       {.width = 16},
                                       {.width = 32},
                                       {.width = 64},
                                       {16, .format = &tc_bf16},
                                       {8, .format = &tc_f8e5m2}};
  FILE *stream = tc_open_file(path);
  if (!stream) return false;
  TcError ignored = {0};
  Header header = {0};
  bool ok = read_header(stream, path, &header, &ignored);
  fclose(stream);
  for (int i = 0; ok && i < TC_COUNT(types); i++) {
    *element = types[i];
    if (holds(header.descr, types[i])) return true;
  }
  return false;
}

void tc_npy_print_header(TcText *out, const TcArray *array) {
  enum { PREFIX_SIZE = MAGIC_SIZE + 4 };
  int rank = array->rank - is_numpy_complex(array->element);
  char descr[LONGEST_DESCR + 1];
  write_descr(array->element, descr);
  TcText header = {0};
  tc_text_format(&header, "{'descr': '%s', 'fortran_order': False, 'shape': (", descr);
  for (int i = 0; i < rank; i++) tc_text_format(&header, "%s%" PRId64, i ? ", " : "", array->shape[i]);
  tc_text_add(&header, rank == 1 ? ",), }" : "), }");
  while ((PREFIX_SIZE + header.length + 1) % HEADER_ALIGNMENT != 0) tc_text_add_char(&header, ' ');
  tc_text_add_char(&header, '\n');

  const uint8_t version_and_length[] = {1, 0, header.length & 0xFF, (header.length >> 8) & 0xFF};
  tc_text_add(out, magic);
  tc_text_add_bytes(out, version_and_length, sizeof version_and_length);
  tc_text_add(out, header.bytes);
  tc_text_free(&header);
}

bool tc_npy_write(const char *path, const TcArray *array, TcError *error) {
  TcText header = {0};
  tc_npy_print_header(&header, array);
  const TcSpan parts[] = {{header.bytes, header.length}, {(const char *)array->bytes, tc_array_size(array)}};
  bool ok = tc_write_file(path, parts, TC_COUNT(parts), error);
  tc_text_free(&header);
  return ok;
}
