"""tilecheck.jax, with XLA's results as the oracle."""

import functools

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import tilecheck

X = np.random.default_rng(0).standard_normal((4, 6)).astype(np.float32)


def assert_outputs_are_jaxs(result, returned):
    leaves = jax.tree.leaves(returned)
    assert len(result.outputs) == len(leaves)
    for number, leaf in enumerate(leaves):
        output = result.outputs[f"result{number}"]
        assert output.dtype == leaf.dtype
        np.testing.assert_allclose(output.astype(np.complex128), np.asarray(leaf, np.complex128), rtol=1e-5, atol=1e-6)


def test_a_gradient_goes_through_every_pass():
    gradient = jax.jit(jax.grad(lambda weights, x: jnp.tanh(x @ weights["kernel"] + weights["bias"]).sum()))
    weights = {"kernel": X.T, "bias": X[0, :4]}
    result = tilecheck.jax.check(gradient, weights, X, on="cpu")
    assert "lower-stablehlo" in [step.name for step in result.steps] and result.steps[-1].name == "cpu"
    assert_outputs_are_jaxs(result, gradient(weights, X))


def test_keys_static_and_unused_arguments_and_every_kind_of_element():
    @functools.partial(jax.jit, static_argnums=1)
    def draw(key, count, unused, z):
        return jax.random.bits(key, (count,)), z * z, z.real.astype(jnp.bfloat16), z.imag > 0

    args = (jax.random.key(7), 5, X, X[0] + 1j * X[1])
    assert_outputs_are_jaxs(tilecheck.jax.check(draw, *args), draw(*args))


def test_a_broken_promise_is_placed_in_the_python_source():
    def add_twice(x, indices):
        return x.at[indices].add(1, unique_indices=True)

    with pytest.raises(tilecheck.Finding, match=r"(?s)unique_indices.*functions\.py"):
        tilecheck.jax.check(add_twice, X, np.array([1, 1]))


def test_a_wrong_outside_compiler_is_caught(tmp_path):
    header = "// -----// IR Dump After Swap (swap) //----- //"
    swap = 'for file; do :; done; sed s/stablehlo.minimum/stablehlo.maximum/ "$file" >&2'
    (tmp_path / "opt.sh").write_text(f"echo '{header}' >&2; {swap}")
    with pytest.raises(tilecheck.Finding) as raised:
        tilecheck.jax.check(jnp.minimum, X, X[::-1], compiler=f"sh {tmp_path}/opt.sh")
    assert (raised.value.result.verdict, raised.value.result.guilty.name) == ("differs", "swap")


def test_what_does_not_compile_is_named_and_still_runs():
    matrix = (X + 1j * X[::-1]).astype(np.complex64)
    with pytest.raises(tilecheck.Unchecked, match="lapack_c(geqrf|ungqr)_ffi"):
        tilecheck.jax.check(jnp.linalg.qr, matrix)
    assert_outputs_are_jaxs(tilecheck.jax.check(jnp.linalg.qr, matrix, diff_passes=False), jnp.linalg.qr(matrix))


def test_a_shard_map_runs_on_ranks():
    spec = jax.sharding.PartitionSpec
    product = jax.shard_map(
        lambda a, b: jax.lax.psum(a @ b, "y"),
        mesh=jax.make_mesh((2, 2), ("x", "y"), axis_types=(jax.sharding.AxisType.Auto,) * 2),
        in_specs=(spec("x", "y"), spec("y")),
        out_specs=spec("x"),
    )
    outputs = tilecheck.jax.check(product, X, X.T, diff_passes=False).outputs
    np.testing.assert_allclose(outputs["rank3/result0"], X @ X.T, atol=1e-5)


def test_a_saved_case_runs_and_is_not_overwritten(tmp_path):
    tilecheck.jax.save(tmp_path / "case", jnp.cumsum, X)
    assert_outputs_are_jaxs(tilecheck.run(tmp_path / "case"), jnp.cumsum(X))
    with pytest.raises(tilecheck.Error, match="exists already"):
        tilecheck.jax.save(tmp_path / "case", jnp.sum, X)
