// The flags that name what is under test, which fuzz and reduce share.
#pragma once

#include "checker/fuzz/attempt.h"
#include "tools/flags/flags.h"

extern const TcFlag tc_subject_flags[];

// With neither --passes nor --with, the subject is our whole compiler for the target. The list of passes is checked.
bool tc_read_subject_flags(const TcCall *call, TcSubject *subject, TcError *error);
// As `tilecheck diff` takes them, each after a space.
const char *tc_spell_subject_flags(TcCall *call, const TcSubject *subject);
