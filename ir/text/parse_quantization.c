// The parameters of a quantised type.
#include <math.h>
#include <stdlib.h>

#include "ir/quantization.h"
#include "ir/text/parser_state.h"

enum { WIDEST_STORAGE = 32 };

// NULL unless it is an integer: `i8`, `u8` or `ui8`.
static const TcType *accept_storage(TcParser *parser) {
  TcSpan word = tc_peek_word(parser);
  size_t letters = strspn(word.start, "sui");
  char *end = NULL;
  long width = strtol(word.start + letters, &end, 10);
  if (letters == 0 || end != word.start + word.length || width < 2 || width > WIDEST_STORAGE) return NULL;
  parser->cursor = end;
  TcType draft = {.kind = TC_TYPE_INTEGER, .width = (int)width, .signedness = word.start[0] == 'u' ? 'u' : 0};
  return tc_type_get(parser->context, &draft);
}

static bool parse_range(TcParser *parser, const TcType *storage, TcQuantization *quantization) {
  int64_t least = storage->signedness ? 0 : -(INT64_C(1) << (storage->width - 1));
  int64_t most = least + (INT64_C(1) << storage->width) - 1;
  *quantization = (TcQuantization){.least = least, .most = most, .axis = -1};
  if (!tc_accept(parser, "<")) return true;
  if (!tc_parse_int(parser, &quantization->least) || !tc_expect(parser, ":") ||
      !tc_parse_int(parser, &quantization->most))
    return false;
  bool fits = least <= quantization->least && quantization->least <= quantization->most && quantization->most <= most;
  return fits ? tc_expect(parser, ">") : tc_parse_fail(parser, "this range does not fit in %s", storage->spelling);
}

static bool parse_step(TcParser *parser, TcQuantization *quantization) {
  int64_t bits = 0;
  TcQuantizationStep step = {0};
  if (!tc_parse_number_bits(parser, tc_type_float(parser->context, &tc_f64), &bits)) return false;
  step.scale = tc_double_from_bits((uint64_t)bits);
  if (!(step.scale > 0) || isinf(step.scale)) return tc_parse_fail(parser, "a scale is positive and finite");
  if (tc_accept(parser, ":") && !tc_parse_int(parser, &step.zero_point)) return false;
  TC_PUSH(parser->arena, &quantization->steps, step);
  return true;
}

static bool parse_steps(TcParser *parser, TcQuantization *quantization) {
  if (!tc_accept(parser, ":")) return tc_expect(parser, ",") && parse_step(parser, quantization);
  if (!tc_parse_int(parser, &quantization->axis)) return false;
  if (quantization->axis < 0) return tc_parse_fail(parser, "a quantised axis is not negative");
  if (!tc_expect(parser, ",") || !tc_expect(parser, "{")) return false;
  do {
    if (!parse_step(parser, quantization)) return false;
  } while (tc_accept(parser, ","));
  return tc_expect(parser, "}");
}

static bool has_blocks(TcParser reader) {
  return tc_accept(&reader, ":") && tc_at(&reader, "{");
}

static bool parse_quantization(TcParser *parser, TcType *draft) {
  const TcType *storage = tc_accept(parser, "<") ? accept_storage(parser) : NULL;
  if (!storage) return true;
  TcQuantization *quantization = TC_NEW(&parser->context->arena, TcQuantization);
  if (!parse_range(parser, storage, quantization) || !tc_expect(parser, ":")) return false;
  quantization->expressed = tc_parse_type(parser);
  if (!quantization->expressed) return false;
  if (!quantization->expressed->format || has_blocks(*parser)) return true;
  if (!parse_steps(parser, quantization)) return false;
  draft->part = storage;
  draft->quantization = quantization;
  return true;
}

bool tc_peek_quantization(TcParser *parser, TcType *draft) {
  const char *start = parser->cursor;
  bool ok = parse_quantization(parser, draft);
  parser->cursor = start;
  return ok;
}
