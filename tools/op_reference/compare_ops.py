"""Lists the ops, attributes and enum cases that a release's .td files have and our rows lack.

Exits with 1 if it lists any. With --known, only what that file does not list counts.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tablegen import Op, Records


def our_rows(program: str) -> dict[str, dict[str, str]]:
    """The kind of each attribute, by every name of each op."""
    rows: dict[str, Any] = json.loads(subprocess.run([program], check=True, capture_output=True).stdout)
    return {name: row["attributes"] for own, row in rows.items() for name in (own, *row["older_names"].split())}


def gaps_in(op: Op, ours: dict[str, str]) -> Iterator[str]:
    for name, cases in op.attributes.items():
        if name not in ours:
            yield f"attribute {op.name} {name}"
        elif listed := re.search(r"\((.*)\)", ours[name]):
            yield from (f"case {op.name} {name} {case}" for case in cases if case not in listed[1].split(","))


def gaps(records: Records, rows: dict[str, dict[str, str]]) -> Iterator[str]:
    """Dialects in which we have no op at all are left out."""
    dialects = {name.partition(".")[0] for name in rows}
    ops = [op for op in records.ops() if op.name.partition(".")[0] in dialects]
    if not ops:
        sys.exit("compare_ops: the .td files declare no op of a dialect that tilecheck has")
    for op in ops:
        yield from gaps_in(op, rows[op.name]) if op.name in rows else [f"op {op.name}"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="searched for .td files, such as triton/include")
    parser.add_argument("--rows", default="bazel-bin/tools/op_reference/op_rows", help="the built op_rows program")
    parser.add_argument("--known", type=Path, help="an earlier output, whose lines are not listed again")
    options = parser.parse_args()

    records = Records(file for folder in options.folders for file in sorted(folder.rglob("*.td")))
    known = set(options.known.read_text("utf-8").splitlines()) if options.known else set()
    new = sorted(set(gaps(records, our_rows(options.rows))) - known)
    sys.stdout.writelines(f"{line}\n" for line in new)
    return 1 if new else 0


if __name__ == "__main__":
    sys.exit(main())
