import triton
import triton.language as tl


@triton.jit
def add(x, y, out, n, BLOCK: tl.constexpr):
    offsets = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    inside = offsets < n
    total = tl.load(x + offsets, mask=inside) + tl.load(y + offsets, mask=inside)
    tl.store(out + offsets, total, mask=inside)


@triton.jit
def copy_rows(source, target, source_strides, target_strides, ROWS: tl.constexpr, COLUMNS: tl.constexpr):
    rows, columns = tl.arange(0, ROWS)[:, None], tl.arange(0, COLUMNS)[None, :]
    tile = tl.load(source + rows * source_strides[0] + columns * source_strides[1])
    tl.store(target + rows * target_strides[0] + columns * target_strides[1], tile)


@triton.jit
def store_then_load(written, read, out):
    tl.store(written, 7)
    tl.store(out, tl.load(read))


@triton.jit
def total(x, out, n, BLOCK: tl.constexpr):
    offsets = tl.arange(0, BLOCK)
    tl.store(out, tl.sum(tl.load(x + offsets, mask=offsets < n)))


@triton.jit
def matmul(a, b, c, K, BLOCK: tl.constexpr):
    row, column = tl.program_id(0) * BLOCK, tl.program_id(1) * BLOCK
    sums = tl.zeros((BLOCK, BLOCK), tl.float32)
    for k in range(0, K, BLOCK):
        sums = tl.dot(a.load([row, k]), b.load([k, column]), sums)
    c.store([row, column], sums)


@triton.jit
def read_clock(out):
    tl.store(out, tl.inline_asm_elementwise("mov.u32 $0, %clock;", "=r", [], tl.int32, False, 1))


@triton.jit
def follow(addresses, out):
    tl.store(out, tl.load(tl.load(addresses).to(tl.pointer_type(tl.float32))))


@triton.autotune([triton.Config({"BLOCK": 32}), triton.Config({"BLOCK": 64}, num_warps=2)], key=["n"])
@triton.heuristics({"WHOLE": lambda args: args["n"] % args["most"] == 0})
@triton.jit
def increment(x, n, most, BLOCK: tl.constexpr, WHOLE: tl.constexpr):
    """Skips the mask if `most` divides n, which is right only if `most` is the largest BLOCK."""
    offsets = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    inside = None if WHOLE else offsets < n
    tl.store(x + offsets, tl.load(x + offsets, mask=inside) + 1, mask=inside)


def blocks_of(n):
    return lambda meta: (triton.cdiv(n, meta["BLOCK"]),)
