// A case folder: program.mlir, arrays, and a case.json that says how to run it. docs/reference/formats.md describes it.
#pragma once

#include "checker/cases/inputs.h"

// What a saved finding was found with. Each may be NULL.
typedef struct TcFoundWith {
  const char *passes;  // As --passes takes it.
  const char *command; // As --with does.
  const char *target;  // As --on does.
} TcFoundWith;

typedef struct TcCase {
  const char *program; // A path.
  TcInputRequest inputs;
  const char *undefined; // The kind that a run must report; may be NULL.
  TcFoundWith found_with;
  const char *warning; // Of a key that looks misspelt; may be NULL.
} TcCase;

// The strings live in the arena.
bool tc_case_read(TcArena *arena, const char *folder, TcCase *result, TcError *error);

// Writes case.json and the arrays into a folder, which is made if need be.
bool tc_case_write_inputs(const char *folder, const TcOp *entry, const TcInputSet *inputs, TcError *error);

// Writes a file, such as program.mlir, into a folder, which is made if need be.
bool tc_case_write_text(const char *folder, const char *name, TcSpan text, TcError *error);
// Adds to a case.json that is there.
bool tc_case_write_found_with(const char *folder, TcFoundWith found_with, TcError *error);

// The program of a case folder; any other path itself.
const char *tc_program_path(TcArena *arena, const char *path);
