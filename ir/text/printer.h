// What the hooks of op rows print with. A hook writes its own leading space.
#pragma once

#include "ir/print.h"

struct TcPrinter {
  TcText *out;
  TcPrintOptions options;
  int indent;
  int *numbers; // By value id, from 1; 0 for a value that is defined outside what is printed.
  int *labels;  // By block id.
};

void tc_emit(TcPrinter *printer, const char *format, ...) TC_PRINTF(2);
void tc_emit_newline(TcPrinter *printer);
void tc_emit_value(TcPrinter *printer, const TcValue *value);
// "%0, %1"
void tc_emit_values(TcPrinter *printer, TcValueList values);
// "f32, i32"
void tc_emit_types(TcPrinter *printer, TcValueList values);
// "%0, %1 : f32, i32", or nothing
void tc_emit_typed_values(TcPrinter *printer, TcValueList values);
// "(%arg0: f32, %arg1: i32)"
void tc_emit_arguments(TcPrinter *printer, TcValueList arguments);
// "f32" or "(f32, i32)"
void tc_emit_result_types(TcPrinter *printer, TcValueList values);
// "(f32, i32) -> f32"
void tc_emit_function_type(TcPrinter *printer, TcValueList operands, TcValueList results);
// "(%arg0 = %0, %arg1 = %1)"
void tc_emit_assignments(TcPrinter *printer, TcValueList arguments, TcValueList values);
// "[%0, 4]", between the given brackets
void tc_emit_mixed(TcPrinter *printer, const char *brackets, TcValueList operands, TcIntList constants);
// "%0 + 1, symbol(%1)". The operands are the dimensions, then the symbols.
void tc_emit_affine_operands(TcPrinter *printer, const TcAffineMap *map, TcValueList operands);
// "@name"
void tc_emit_symbol(TcPrinter *printer, const char *name);
// "^bb1(%0 : f32)"
void tc_emit_branch(TcPrinter *printer, const TcBlock *target, TcValueList operands);
// The prefix and "{...}", or nothing if no attribute is left. `omitted` lists names, separated by spaces.
void tc_emit_attr_dict(TcPrinter *printer, const char *prefix, TcAttrDict attributes, const char *omitted);
// "{ ... }". Without `show_arguments`, the op's own syntax has declared the entry block's arguments.
void tc_emit_region(TcPrinter *printer, const TcRegion *region, bool show_arguments);
