"""Writes a case folder for each program here into the folder that it is given.

The arrays are too large to keep in the repository. So launch.json is a case.json that gives their shapes and types.
"""

import json
import shutil
import sys
from pathlib import Path

import numpy as np

ELEMENT_TYPES = {"f16": np.float16, "f32": np.float32}


def write_case(source: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    case = json.loads((source / "launch.json").read_text())
    # Unlike NumPy's newer generators, this one gives the same numbers in every release.
    random = np.random.RandomState(0)
    for number, argument in enumerate(case["args"]):
        if isinstance(argument, dict):
            case["args"][number] = f"arg{number}.npy"
            array = random.standard_normal(tuple(argument["shape"])).astype(ELEMENT_TYPES[argument["type"]])
            np.save(folder / case["args"][number], array)
    shutil.copyfile(source / "program.mlir", folder / "program.mlir")
    (folder / "case.json").write_text(json.dumps(case))


def main() -> None:
    for launch in Path(__file__).parent.glob("*/launch.json"):
        write_case(launch.parent, Path(sys.argv[1]) / launch.parent.name)


if __name__ == "__main__":
    main()
