// What a program's text says about the inputs that suit it.
#pragma once

#include "ir/array.h"

typedef enum TcInputKind {
  TC_INPUT_INTEGER,
  TC_INPUT_FLOAT,
  TC_INPUT_ARRAY,   // Its type gives its rank.
  TC_INPUT_POINTER, // Only a run tells how many elements it needs.
  TC_INPUT_EXTENT,  // A size or a stride of the descriptor before it.
} TcInputKind;

typedef struct TcInputType {
  TcInputKind kind;
  TcArray array;    // Without bytes. Sizes may be dynamic.
  int64_t multiple; // An integer is promised to be a multiple of this, and so is the last size of a descriptor.
  int descriptor;   // Of an extent.
} TcInputType;

typedef struct TcSurvey {
  TcArena arena;
  const TcOp *entry;
  TcOpList ops; // Of the whole module.
  TC_LIST(TcInputType) inputs;
  TcIntList integers; // The constants of the program, each once.
  TC_LIST(double) reals;
  TcIntList sizes;   // The static sizes of the arguments, each once.
  int64_t tile;      // In a kernel, the longest side of a tile; else 0.
  bool uses_axis[3]; // Of the grid.
} TcSurvey;

// Fails if an argument's type holds no numbers. The arena is to be freed even so.
bool tc_survey(const TcOp *entry, TcSurvey *survey, TcError *error);

// Whether any input passes the test.
bool tc_survey_has(const TcSurvey *survey, bool (*test)(const TcInputType *type));
bool tc_input_has_dynamic_size(const TcInputType *type);
bool tc_input_is_integer_array(const TcInputType *type);

// The array of a memref of vectors has the vectors' dimensions after the memref's own.
void tc_append_vector_dimensions(TcArray *array, const TcType *type);
