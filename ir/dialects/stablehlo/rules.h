// What StableHLO's rows and their rules are written with.
#pragma once

#include "ir/dialects/stablehlo/stablehlo.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"

#define TC_HLO_RULE(...)                                                                                               \
  .verify = tc_hlo_verify, .details = &(const TcHloRule) {                                                             \
    __VA_ARGS__                                                                                                        \
  }

bool tc_hlo_verify(const TcOp *op, TcError *error);

// Gives the condition. If that is false, and no problem is known yet, this is it.
bool tc_hlo_need(TcHloShapes *shapes, bool condition, const char *problem);
// Either may be dynamic. `*size` learns from the other.
bool tc_hlo_merge_size(int64_t *size, int64_t other);
bool tc_hlo_merge_shape(TcHloShapes *shapes, TcDims *shape, const TcDims *other);
// Each is an axis, and none comes twice.
bool tc_hlo_need_axes(TcHloShapes *shapes, const TcDims *axes, int rank);
bool tc_hlo_need_axis(TcHloShapes *shapes, int64_t axis, int rank);
// So many operands, from the first, have the element of the first result.
bool tc_hlo_need_one_element(TcHloShapes *shapes, int count);
bool tc_hlo_need_kind(TcHloShapes *shapes, int operand, unsigned kinds);
// Of an axis with that padding between its elements and at its ends. Negative if there is none such.
int64_t tc_hlo_padded_size(int64_t size, int64_t low, int64_t high, int64_t interior);

// The region takes two scalars of each of these types, and gives one. A type may be wider than its operand's element.
bool tc_hlo_need_reducer(TcHloShapes *shapes, int region, int count);

// elementwise.c
bool tc_infer_elementwise(TcHloShapes *shapes);

// text.c. These read `(a, b) -> c`, or the short form of the op.
bool tc_hlo_parse_types(TcParser *parser, TcOpDraft *draft);
bool tc_hlo_parse_select_types(TcParser *parser, TcOpDraft *draft);
bool tc_hlo_parse_complex_types(TcParser *parser, TcOpDraft *draft);
void tc_hlo_print_types(TcPrinter *printer, const TcOp *op);
bool tc_hlo_parse_function_type(TcParser *parser, TcOpDraft *draft);
// A word, into an attribute such as `#stablehlo<fft_type RFFT>`. `kind` is its first word.
bool tc_hlo_parse_enum(TcParser *parser, TcOpDraft *draft, const char *name, const char *kind);
bool tc_hlo_parse_compare(TcParser *parser, TcOpDraft *draft);
bool tc_hlo_parse_format(TcParser *parser, TcOpDraft *draft);
bool tc_hlo_parse_slice(TcParser *parser, TcOpDraft *draft);
bool tc_hlo_parse_dot(TcParser *parser, TcOpDraft *draft);
bool tc_hlo_parse_precision(TcParser *parser, TcOpDraft *draft);
bool tc_hlo_parse_convolution(TcParser *parser, TcOpDraft *draft);
bool tc_hlo_parse_reduce(TcParser *parser, TcOpDraft *draft);
// Before 2024, lists of sizes and axes were dense tensors.
bool tc_hlo_upgrade_lists(TcParser *parser, TcOpDraft *draft);
