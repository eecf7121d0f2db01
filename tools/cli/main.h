// The command line as a function, so that tests can build a program with passes of their own.
#pragma once

#include "compiler/pass.h"

// `extra_passes` is NULL, or ended by NULL. Gives the exit code.
int tc_main(int argc, char **argv, const TcPass *const *extra_passes);
