#include "compiler/names.h"

#include <string.h>

TcNameList tc_names_split(TcArena *arena, const char *words) {
  TcNameList names = {0};
  while (words && *(words += strspn(words, " "))) {
    size_t length = strcspn(words, " ");
    TC_PUSH(arena, &names, tc_arena_string(arena, words, length));
    words += length;
  }
  return names;
}

bool tc_names_have(TcNameList names, const char *name) {
  for (int i = 0; i < names.count; i++) {
    if (strcmp(names.items[i], name) == 0) return true;
  }
  return false;
}

void tc_names_add(TcArena *arena, TcNameList *names, const char *name) {
  if (!tc_names_have(*names, name)) TC_PUSH(arena, names, name);
}

bool tc_name_is_in(const char *name, const char *family) {
  if (!tc_starts_with(name, family)) return false;
  char next = name[strlen(family)];
  return next == '\0' || (next == '.' && !strchr(family, '.'));
}
