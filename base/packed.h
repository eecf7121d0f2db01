// Recognises files that hold their text in another format, so that a message can name the real cause.
#pragma once

#include "base/error.h"

// Fails if a file that starts with these bytes is an archive, is compressed, or is a notebook.
bool tc_refuse_packed(TcSpan start, const char *file, TcError *error);
