// NumPy's .npy files. docs/reference/formats.md says how each element type is stored.
#pragma once

#include "ir/array.h"

// Reads versions 1 to 3, in either memory order and either byte order. The file must hold elements of this type.
// `path` is for messages.
bool tc_npy_parse(TcSpan bytes, const char *path, TcScalarType element, TcArray *array, TcError *error);
bool tc_npy_read(const char *path, TcScalarType element, TcArray *array, TcError *error);

// The type that the file's own dtype stands for. False if it is no .npy file of plain numbers.
bool tc_npy_element(const char *path, TcScalarType *element);

// What comes before the elements.
void tc_npy_print_header(TcText *out, const TcArray *array);
// Whole or not at all.
bool tc_npy_write(const char *path, const TcArray *array, TcError *error);
