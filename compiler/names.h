// Lists of names, as passes and conversions declare them.
#pragma once

#include "compiler/pipeline.h"

// Takes apart a list that is separated by spaces. NULL is an empty list.
TcNameList tc_names_split(TcArena *arena, const char *words);
bool tc_names_have(TcNameList names, const char *name);
// Does nothing if the name is there.
void tc_names_add(TcArena *arena, TcNameList *names, const char *name);

// Whether `name` is the op or dialect `family`, or an op of that dialect.
bool tc_name_is_in(const char *name, const char *family);
