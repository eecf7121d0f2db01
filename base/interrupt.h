// Ctrl-C, SIGTERM and SIGHUP. Work that would leave files behind puts off the end that they bring.
#pragma once

#include <stdbool.h>

// For a program's main. A library leaves signals to its host, and the rest of this file then has no effect.
void tc_catch_interrupts(void);

// Between these two, which nest, a signal only stops the child processes. The last tc_allow_interrupts then ends this
// process by that signal. So does another signal, if it comes after more than a second.
void tc_defer_interrupts(void);
void tc_allow_interrupts(void);
// Long work asks this, and winds up early.
bool tc_is_interrupted(void);

// For a forked child, which has none of its parent's files to clean up.
void tc_forget_deferrals(void);
