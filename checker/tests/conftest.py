"""Runs tilecheck in a temporary folder, on programs and arrays that a test writes there."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

EXIT_CODES = {"ok": 0, "identical": 0, "rounding": 0, "differs": 1, "undefined": 1, "error": 2, "unchecked": 3}


class Tilecheck:
    def __init__(self, folder):
        self.folder = folder
        self.example = Path("examples/softmax").absolute()

    def __call__(self, *words, **options):
        command = ["tilecheck", *map(str, words)]
        options.setdefault("cwd", self.folder)
        return subprocess.run(command, capture_output=True, text=True, check=False, **options)

    def json(self, *words):
        done = self(*words, "--json")
        report = json.loads(done.stdout)
        assert done.returncode == EXIT_CODES[report["verdict"]]
        return report

    def refuse(self, *words):
        """Requires one message and exit code 2, with and without --json. Gives the message."""
        done = self(*words)
        assert (done.returncode, done.stdout, done.stderr.count("error: ")) == (2, "", 1), done.stderr
        assert self.json(*words)["message"] in done.stderr
        return done.stderr

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def args(self, *values):
        words = []
        for index, value in enumerate(values):
            is_array = isinstance(value, np.ndarray)
            if is_array:
                np.save(self.folder / f"in{index}.npy", value)
            words += ["--arg", f"in{index}.npy" if is_array else value]
        return words

    def diff(self, before, after, *values, flags=()):
        programs = self.write("before.mlir", before), self.write("after.mlir", after)
        return self.json("diff", *programs, *self.args(*values), *flags)


@pytest.fixture
def tilecheck(tmp_path):
    return Tilecheck(tmp_path)
