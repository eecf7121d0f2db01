// The families that need these are not written yet, and make arith programs.
#include "conformance/generate/statements.h"

TcGenValue *tc_gen_fresh_tile(TcGen *gen, TcGenType type) {
  return tc_gen_constant(gen, type);
}
