// The families that need these are not written yet, and make arith programs.
#include "conformance/generate/statements.h"

TcGenValue *tc_gen_fresh_tile(TcGen *gen, TcGenType type) {
  return tc_gen_constant(gen, type);
}

TcGenValue *tc_gen_allocate(TcGen *gen, TcGenType type) {
  return tc_gen_argument(gen, type);
}

TcGenValue *tc_gen_filled(TcGen *gen, TcGenType type) {
  return tc_gen_constant(gen, type);
}

void tc_gen_store_outcome(TcGen *gen) {
  tc_gen_statements(gen, 1, 1);
}
