"""Runs MLIR text on the interpreter, for the tests beside this file."""

import subprocess

import numpy as np


def interpret(folder, text, *arguments, entry="main"):
    """Return the entry's results as arrays."""
    program = folder / "program.mlir"
    program.write_text(text)
    command = ["tilecheck", "run", str(program), "--entry", entry, "--out", str(folder / "out")]
    for number, argument in enumerate(arguments):
        np.save(folder / f"in{number}.npy", argument)
        command += ["--arg", str(folder / f"in{number}.npy")]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    count = len(list((folder / "out").glob("result*.npy")))
    return [np.load(folder / "out" / f"result{number}.npy") for number in range(count)]


def apply(folder, body, types, result_type, *arguments):
    """Return %result of `body`, whose operands are %a, %b and %c. `tensor<T>` gets their length."""
    parameters = ", ".join(f"%{name}: tensor<{type_}>" for name, type_ in zip("abc", types, strict=False))
    text = (
        f"func.func @main({parameters}) -> tensor<{result_type}> {{\n{body}\nreturn %result : tensor<{result_type}>\n}}"
    )
    return interpret(folder, text.replace("tensor<", f"tensor<{len(arguments[0])}x"), *arguments)[0]
