"""Writes the cases of this suite that are missing. Run it with environment-jax.yml's Python.

Each is a JAX function's StableHLO for f32 arguments. What it expects is what JAX computes from them in f64.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, export, lax
from jax.interpreters import mlir
from jax.scipy import linalg, special

TYPES = {"float32": "f32", "complex64": "complex<f32>", "int32": "i32", "uint32": "ui32", "uint8": "ui8", "bool": "i1"}


def classifier_gradient(x: Array, hidden: Array, last: Array) -> Any:
    def loss(hidden: Array, last: Array) -> Array:
        scores = jax.nn.log_softmax(jax.nn.silu(x @ hidden) @ last)
        return -jnp.take_along_axis(scores, jnp.arange(len(x))[:, None] % 3, 1).mean()

    return jax.value_and_grad(loss, (0, 1))(hidden, last)


def pooled_convolution_gradient(image: Array, kernel: Array) -> Any:
    def energy(image: Array, kernel: Array) -> Array:
        features = lax.conv_general_dilated(image, kernel, (2, 1), "SAME", rhs_dilation=(1, 2), feature_group_count=2)
        return (lax.reduce_window(features, -jnp.inf, lax.max, (1, 1, 2, 3), (1, 1, 2, 2), "SAME") ** 2).mean()

    return jax.grad(energy, (0, 1))(image, kernel)


def causal_attention(query: Array, key: Array, value: Array) -> Array:
    scores = jnp.einsum("qhd,khd->hqk", query, key) / 2
    weights = jax.nn.softmax(jnp.where(jnp.tri(len(query), dtype=bool), scores, -jnp.inf))
    return jnp.einsum("hqk,khd->qhd", weights, value)


def routing(scores: Array, table: Array) -> Any:
    weights, experts = lax.top_k(scores, 2)
    load = jnp.zeros(4, scores.dtype).at[experts].add(weights, mode="drop")
    return table[experts].sum(1), load, jnp.argsort(scores[:, 0]).astype(jnp.int32), jnp.cumsum(weights, 0)


def recurrence(inputs: Array, matrix: Array) -> Any:
    def step(state: Array, x: Array) -> tuple[Array, Array]:
        state = lax.cond(x[0] > 0, lambda: jnp.tanh(matrix @ state + x), lambda: state[::-1])
        return state, state.max()

    return lax.scan(step, jnp.ones_like(inputs[0]), inputs)


def random_bits(x: Array) -> Any:
    bits = jax.random.bits(jax.random.key(3), x.shape, jnp.uint32)
    return bits % 1000, (bits >> 28).astype(jnp.uint8), jnp.where(bits > np.uint32(2**31), x, 0)


def spectrum(signal: Array) -> Any:
    bins = jnp.fft.rfft(signal)
    damped = bins * jnp.exp(0.25j * signal[:, :7]) / (2 + 1j * signal[:, 5:])
    return damped, jnp.fft.irfft(damped), jnp.abs(jnp.fft.fft2(signal))


def least_squares(design: Array, targets: Array) -> Array:
    return linalg.cho_solve(linalg.cho_factor(design.T @ design + jnp.eye(4, dtype=design.dtype)), design.T @ targets)


def factorisations(a: Array) -> Any:
    left, values, right = jnp.linalg.svd(a, full_matrices=False)
    spectrum, vectors = jnp.linalg.eigh(a.T @ a)
    rebuilt = (vectors * spectrum) @ vectors.T
    return *linalg.lu(a), *jnp.linalg.qr(a), values, (left * values) @ right, spectrum, rebuilt


def special_functions(x: Array) -> Any:
    size = jnp.abs(x) + 0.5
    return (
        special.gammaln(size),
        special.digamma(size),
        special.zeta(size + 1, size),
        special.i1e(x),
        special.erfinv(x / 4),
    )


def complex_solve(real: Array, imaginary: Array) -> Any:
    z = lax.complex(real, imaginary)
    hermitian = z @ z.conj().T + 4 * jnp.eye(len(z), dtype=z.dtype)
    factor = jnp.linalg.cholesky(hermitian)
    return jnp.linalg.solve(hermitian, z), linalg.solve_triangular(factor, z, "C", lower=True), jnp.sinh(z), jnp.cosh(z)


def any_batch(x: Array) -> Any:
    kernel = jnp.arange(12, dtype=x.dtype).reshape(2, 2, 3) / 8
    features = lax.conv_general_dilated(x, kernel, (1,), "SAME", feature_group_count=2)
    pooled = lax.reduce_window(features, -jnp.inf, lax.max, (1, 1, 2), (1, 1, 2), "SAME")
    picked = jnp.take_along_axis(x, jnp.argsort(x, 2), 2)
    return jnp.pad(pooled, ((0, 0), (1, 0), (0, 2))), picked, x.at[:, jnp.array([1, 1])].add(1)


CASES: dict[Callable[..., Any], list[tuple[int, ...]]] = {
    classifier_gradient: [(5, 4), (4, 6), (6, 3)],
    pooled_convolution_gradient: [(2, 4, 7, 6), (6, 2, 3, 2)],
    causal_attention: [(5, 2, 4)] * 3,
    routing: [(7, 5), (5, 3)],
    recurrence: [(6, 3), (3, 3)],
    random_bits: [(3, 5)],
    spectrum: [(3, 12)],
    least_squares: [(7, 4), (7, 2)],
    factorisations: [(5, 3)],
    special_functions: [(9,)],
    complex_solve: [(3, 3)] * 2,
    any_batch: [(3, 4, 5)],
}


def write_case(folder: Path, function: Callable[..., Any], shapes: list[tuple[int, ...]]) -> None:
    random = np.random.default_rng(0)
    arguments = [random.standard_normal(shape, np.float32) for shape in shapes]
    lowered = jax.jit(function).lower(*arguments)
    with jax.enable_x64():
        exact = jax.tree.leaves(function(*(jnp.asarray(argument, jnp.float64) for argument in arguments)))
    folder.mkdir()
    text = lowered.as_text()
    if function is any_batch:
        batch = jax.ShapeDtypeStruct((*export.symbolic_shape("b"), *shapes[0][1:]), np.float32)
        # Printing it again leaves out its locations.
        with mlir.make_ir_context():
            text = str(mlir.ir.Module.parse(export.export(jax.jit(function))(batch).mlir_module()))
    (folder / "program.mlir").write_text(text)
    for number, argument in enumerate(arguments):
        np.save(folder / f"arg{number}.npy", argument)
    expect = {}
    for number, (result, like) in enumerate(zip(exact, jax.tree.leaves(lowered.out_info), strict=True)):
        name = f"result{number}"
        np.save(folder / f"{name}.expected.npy", np.asarray(result).astype(like.dtype))
        expect[name] = {"file": f"{name}.expected.npy", "type": TYPES[like.dtype.name], "rtol": 2e-6, "atol": 2e-6}
    files = [f"arg{number}.npy" for number in range(len(arguments))]
    description: dict[str, object] = {"entry": "main", "args": files, "expect": expect}
    description |= {"oracle": "JAX on the CPU, float64", "producer": f"jax {jax.__version__}"}
    (folder / "case.json").write_text(json.dumps(description, indent=1) + "\n")


if __name__ == "__main__":
    for function, shapes in CASES.items():
        if not (folder := Path(__file__).parent / function.__name__).exists():
            write_case(folder, function, shapes)
