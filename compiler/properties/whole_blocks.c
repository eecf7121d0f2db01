#include "compiler/property.h"
#include "ir/dialects/tile/threads.h"

static bool allows(const TcOp *op) {
  return !tc_op_attr(op, TC_THREADS_ATTRIBUTE);
}

const TcProperty tc_property_whole_blocks = {"whole-blocks", "No function is the code of one thread yet.", allows};
