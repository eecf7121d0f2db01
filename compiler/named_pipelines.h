// The names that stand for whole pipelines in the text of a pipeline.
#pragma once

#include <stdbool.h>

typedef struct TcNamedPipeline {
  const char *name; // NULL ends the table.
  const char *summary;
  const char *text;
  bool verify_each; // As in TcPipeline.
} TcNamedPipeline;

extern const TcNamedPipeline tc_named_pipelines[];
