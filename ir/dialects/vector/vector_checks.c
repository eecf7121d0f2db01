#include "ir/dialects/vector/vector_checks.h"

#include <inttypes.h>

bool tc_verify_shape(const TcOp *op, const char *what, const TcType *type, int rank, const int64_t *shape,
                     TcError *error) {
  bool fits = type->rank == rank && (type->kind == TC_TYPE_VECTOR || !tc_type_is_shaped(type));
  for (int i = 0; fits && i < rank; i++) fits = type->shape[i] == shape[i];
  if (fits) return true;
  TcText sizes = {0};
  for (int i = 0; i < rank; i++) tc_text_format(&sizes, "%s%" PRId64, i > 0 ? ", " : "", shape[i]);
  tc_op_error(op, error, "needs its %s to have the shape [%s], unlike %s", what, tc_text_string(&sizes),
              type->spelling);
  tc_text_free(&sizes);
  return false;
}

void tc_print_nothing(TcPrinter *printer, const TcOp *op) {
  (void)printer;
  (void)op;
}

const TcType *tc_draft_vector_type(TcParser *parser, const TcOpDraft *draft, int group) {
  const TcType *type = draft->operands[group].items[0]->type;
  if (type->kind == TC_TYPE_VECTOR) return type;
  tc_parse_fail(parser, "expected a vector, not %s", type->spelling);
  return NULL;
}
