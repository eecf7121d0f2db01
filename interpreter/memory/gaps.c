// Warns of an access between the elements of a strided view. The bytes there belong to the same allocation, so no
// bound is broken, but they are not the argument's.
#include <inttypes.h>

#include "interpreter/machine.h"
#include "ir/dialects/triton/triton.h"

TcIntList tc_strided_view_of(const TcOp *entry, int argument) {
  const TcAttr *attr = tc_function_argument_attr(entry, argument, TC_TT_VIEW_ATTRIBUTE);
  bool is_valid = attr && attr->kind == TC_ATTR_INT_ARRAY && attr->ints.count % 2 == 0;
  for (int i = 0; is_valid && i < attr->ints.count; i++) is_valid = attr->ints.items[i] > 0;
  return is_valid ? attr->ints : (TcIntList){0};
}

static bool is_in_view(TcIntList view, int64_t offset) {
  for (int i = 0; i < view.count; i += 2) {
    if (offset / view.items[i + 1] >= view.items[i]) return false;
    offset %= view.items[i + 1];
  }
  return offset == 0;
}

void tc_warn_of_gaps(TcExec *exec, const TcBuffer *buffer, int64_t offset, int64_t size, int64_t count, bool is_store) {
  for (int64_t i = 0; i < count && !tc_has_warned(exec, TC_FINDING_GAP); i++, offset += size) {
    if (is_in_view(buffer->checks->strided_view, offset)) continue;
    tc_warn(exec, TC_FINDING_GAP, "%s byte %" PRId64 " of arg%d, which lies in a gap that its strides leave",
            is_store ? "writes" : "reads", offset, buffer->argument);
  }
}
