// What the rows of loops and conditionals share.
#pragma once

#include "ir/text/parser.h"
#include "ir/text/printer.h"

// `-> (f32, i32)`, or nothing.
bool tc_parse_arrow_results(TcParser *parser, TcOpDraft *draft);
void tc_print_arrow_results(TcPrinter *printer, const TcOp *op);

// `(%i, %j)`, each an index.
bool tc_parse_induction_variables(TcParser *parser, TcArgumentList *arguments);
void tc_print_induction_variables(TcPrinter *printer, const TcOp *op, int count);

// `keyword(%a = %x) -> (f32)`, or nothing. Appends to the arguments, and sets the draft's results.
bool tc_parse_carried_values(TcParser *parser, const char *keyword, TcOpDraft *draft, TcValueList *initial,
                             TcArgumentList *arguments);
// The values go to the last arguments of the body.
void tc_print_carried_values(TcPrinter *printer, const char *keyword, const TcOp *op, TcValueList initial);
// The first region, whose arguments the op's own syntax has declared.
void tc_print_loop_body(TcPrinter *printer, const TcOp *op);
// `indexing_maps = [...], iterator_types = ["parallel"]`, of an op whose loops are implied.
void tc_print_loop_attributes(TcPrinter *printer, const TcOp *op);

// The body takes `count` induction variables of the type, then arguments like the carried values.
bool tc_verify_loop_arguments(const TcOp *op, int count, const TcType *type, TcValueList carried, TcError *error);
// The region's block yields values like the op's results.
bool tc_verify_yields_results(const TcOp *op, int region, TcError *error);
// Each region takes no argument and yields the results. The second may be empty if there are none.
bool tc_verify_if(const TcOp *op, TcError *error);
