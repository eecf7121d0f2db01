#include "ir/dialects/tile/tile_layout.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define ATTRIBUTE_NAME "#tile.layout"

static bool read_layout(const TcType *type, TcLayout *layout) {
  *layout = (TcLayout){0};
  const TcTerm *encoding = type->layout ? type->layout->term : NULL;
  if (!tc_term_is(encoding, ATTRIBUTE_NAME)) return true;
  if (encoding->parts.count == 0 || encoding->parts.count > TC_MAX_THREAD_BITS) return false;
  for (int i = 0; i < encoding->parts.count; i++) {
    if (!tc_term_is_int(encoding->parts.items[i], &layout->steps[layout->bit_count++])) return false;
  }
  return true;
}

TcLayout tc_layout_of(const TcType *type) {
  TcLayout layout;
  read_layout(type, &layout);
  return layout;
}

static int64_t padded(int64_t size) {
  int64_t power = 1;
  while (power < size) power *= 2;
  return power;
}

// The number of positions in the axes from `first` on.
static int64_t position_count(const TcType *tile, int first) {
  int64_t count = 1;
  for (int axis = first; axis < tile->rank; axis++) count *= padded(tile->shape[axis]);
  return count;
}

bool tc_layout_is_valid(const TcType *tile) {
  TcLayout layout;
  if (!read_layout(tile, &layout)) return false;
  int64_t unused = position_count(tile, 0) - 1;
  for (int bit = 0; bit < layout.bit_count; bit++) {
    int64_t step = layout.steps[bit];
    if (step < 0 || (step & unused) != step || (step & (step - 1)) != 0) return false;
    unused -= step;
  }
  return true;
}

const TcType *tc_type_with_layout(TcContext *context, const TcType *tile, const TcLayout *layout) {
  TcType draft = *tile;
  draft.layout = NULL;
  if (layout->bit_count > 0) {
    TcText text = {0};
    for (int bit = 0; bit < layout->bit_count; bit++)
      tc_text_format(&text, "%s%" PRId64, bit == 0 ? ATTRIBUTE_NAME "<" : ", ", layout->steps[bit]);
    tc_text_add_char(&text, '>');
    draft.layout = tc_attr_text(context, TC_ATTR_OPAQUE, tc_text_finish(&text, &context->arena));
  }
  return tc_type_get(context, &draft);
}

int64_t tc_axis_bits(const TcType *tile, int axis) {
  return position_count(tile, axis) - position_count(tile, axis + 1);
}

int64_t tc_register_bits(const TcType *tile) {
  TcLayout layout = tc_layout_of(tile);
  int64_t bits = position_count(tile, 0) - 1;
  for (int bit = 0; bit < layout.bit_count; bit++) bits &= ~layout.steps[bit];
  return bits;
}
