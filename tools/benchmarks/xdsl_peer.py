"""Print the seconds that xDSL's interpreter takes on scalar_matmul.mlir, whose path is the argument.

The whole product takes it many minutes. All rows are the same work, so a few are timed, and the time is scaled.
"""

import sys
import time
from pathlib import Path

from xdsl.context import Context
from xdsl.dialects import arith, builtin, func, memref, scf
from xdsl.interpreter import Interpreter
from xdsl.interpreters import register_implementations
from xdsl.interpreters.shaped_array import ShapedArray
from xdsl.interpreters.utils.ptr import TypedPtr
from xdsl.parser import Parser

SIZE = 128
TIMED_ROWS = 2


def main() -> None:
    context = Context()
    for dialect in (builtin.Builtin, arith.Arith, func.Func, memref.MemRef, scf.Scf):
        context.load_dialect(dialect)
    interpreter = Interpreter(Parser(context, Path(sys.argv[1]).read_text()).parse_module())
    register_implementations(interpreter, context)
    arrays = tuple(ShapedArray(TypedPtr.new_float32([1.0] * SIZE * SIZE), [SIZE, SIZE]) for _ in range(3))
    start = time.perf_counter()
    interpreter.call_op("main", (*arrays, builtin.IntegerAttr.from_index_int_value(TIMED_ROWS)))
    print((time.perf_counter() - start) * SIZE / TIMED_ROWS)


if __name__ == "__main__":
    main()
