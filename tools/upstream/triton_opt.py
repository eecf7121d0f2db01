"""Runs the passes of Triton's NVIDIA back end as a filter, in the manner of mlir-opt, for `tilecheck fuzz --with`.

Run it with a Python that has Triton. It needs no GPU.
"""

import argparse
import os
import sys
import tempfile
import zlib
from pathlib import Path

from triton._C.libtriton import ir
from triton.backends.compiler import GPUTarget
from triton.backends.nvidia.compiler import CUDABackend

MARKER = "// -----\n"


def transform(text: str, options: argparse.Namespace) -> str | None:
    """None if Triton rejects the program. It has then said why on standard error."""
    backend = CUDABackend(GPUTarget("cuda", options.capability, 32))
    warps = options.warps[zlib.crc32(text.strip().encode()) % len(options.warps)]
    settings = backend.parse_options({"num_warps": warps})
    metadata = {"target": backend.target, **vars(settings)}
    context = ir.context()
    ir.load_dialects(context)
    backend.load_dialects(context)
    with tempfile.NamedTemporaryFile("w", suffix=".ttir") as file:
        file.write(text)
        file.flush()
        try:
            module = ir.parse_mlir_module(file.name, context)
            module.context = context
            module = backend.make_ttir(module, metadata, settings, options.capability)
            if options.to != "ttir":
                module = backend.make_ttgir(module, metadata, settings, options.capability)
            if options.to == "ptx" and "tt.func" in text:
                llvm_ir = backend.make_llir(module, metadata, settings, options.capability)
                return str(backend.make_ptx(llvm_ir, metadata, settings, options.capability)) + "\n"
        except RuntimeError:
            return None
    return str(module.str_nodebug())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", default="-")
    parser.add_argument("--to", choices=["ttir", "ttgir", "ptx"], default="ttgir")
    parser.add_argument("--capability", type=int, default=80)
    parser.add_argument("--warps", type=int, nargs="+", default=[4], help="of several, each program's text picks one")
    parser.add_argument("--split-input-file", action="store_true")
    parser.add_argument("--mlir-print-ir-after-all", action="store_true", help="turn on Triton's own dumps")
    options, _ = parser.parse_known_args()
    if options.mlir_print_ir_after_all:
        os.environ["MLIR_ENABLE_DUMP"] = "1"
    text = sys.stdin.read() if options.file == "-" else Path(options.file).read_text()
    outputs = [transform(part, options) for part in (text.split(MARKER) if options.split_input_file else [text])]
    sys.stdout.write(MARKER.join(output or "" for output in outputs))
    return int(None in outputs)


if __name__ == "__main__":
    raise SystemExit(main())
