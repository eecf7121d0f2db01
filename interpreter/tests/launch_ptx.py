"""Runs a few lines of PTX as a kernel, for the tests beside this file."""

import json
import subprocess

import numpy as np

KERNEL = """.version 8.0
.target sm_90
.address_size 64
{outside}
.visible .entry kernel(.param .u64 first, .param .u64 second) {directives} {{
  .reg .pred p, q;
  .reg .b32 thread, at, r<16>;
  .reg .b64 x, y, own_x, own_y, w<4>;
  .shared .align 128 .b8 tile[1024];
  ld.param.u64 x, [first];
  ld.param.u64 y, [second];
  mov.u32 thread, %tid.x;
  mad.wide.u32 own_x, thread, {stride}, x;
  mad.wide.u32 own_y, thread, {stride}, y;
  mov.u32 at, tile;
  mad.lo.u32 at, thread, 4, at;
  {body}
  ret;
}}
"""


def launch_kernel(folder, body, x=None, threads=64, stride=4, outside="", directives="", flags=()):
    """Gives the report, and what is then in y, which starts as zeros."""
    x = np.arange(threads, dtype=np.int32) if x is None else x
    text = KERNEL.format(body=body, stride=stride, outside=outside, directives=directives)
    (folder / "kernel.ptx").write_text(text)
    np.save(folder / "x.npy", x)
    np.save(folder / "y.npy", np.zeros_like(x))
    command = ["tilecheck", "run", "kernel.ptx", "--block", str(threads), "--arg", "x.npy", "--arg", "y.npy"]
    done = subprocess.run([*command, *flags, "--out", "out", "--json"], cwd=folder, capture_output=True)
    report = json.loads(done.stdout)
    return report, np.load(folder / "out/arg1.npy") if report["verdict"] == "ok" else None
