"""Elementary functions, against mpmath at 200 bits, within the errors that docs/reference/semantics.md states."""

import mpmath
import numpy as np
import pytest
from interpret import apply

mpmath.mp.prec = 200

# The reference, and the range of each operand.
FUNCTIONS = {
    "sqrt": (mpmath.sqrt, (0, 1e30)),
    "rsqrt": (lambda x: 1 / mpmath.sqrt(x), (1e-30, 1e30)),
    "cbrt": (lambda x: mpmath.sign(x) * mpmath.cbrt(abs(x)), (-1e30, 1e30)),
    "exp": (mpmath.exp, (-100, 88)),
    "exp2": (lambda x: mpmath.power(2, x), (-140, 127)),
    "expm1": (mpmath.expm1, (-100, 88)),
    "log": (mpmath.log, (1e-30, 1e30)),
    "log2": (lambda x: mpmath.log(x, 2), (1e-30, 1e30)),
    "log10": (mpmath.log10, (1e-30, 1e30)),
    "log1p": (mpmath.log1p, (-0.999, 1e30)),
    "sin": (mpmath.sin, (-1e30, 1e30)),
    "cos": (mpmath.cos, (-1e30, 1e30)),
    "tan": (mpmath.tan, (-1e30, 1e30)),
    "asin": (mpmath.asin, (-1, 1)),
    "acos": (mpmath.acos, (-1, 1)),
    "atan": (mpmath.atan, (-1e30, 1e30)),
    "sinh": (mpmath.sinh, (-88, 88)),
    "cosh": (mpmath.cosh, (-88, 88)),
    "tanh": (mpmath.tanh, (-1e30, 1e30)),
    "asinh": (mpmath.asinh, (-1e30, 1e30)),
    "acosh": (mpmath.acosh, (1, 1e30)),
    "atanh": (mpmath.atanh, (-0.999, 0.999)),
    "erf": (mpmath.erf, (-10, 10)),
    "erfc": (mpmath.erfc, (-10, 10)),
    "atan2": (mpmath.atan2, (-100, 100), (-100, 100)),
    "powf": (mpmath.power, (0.01, 100), (-15, 15)),
}
ALLOWED_ULPS = {"f32": 0.500001, "f64": 1.5}
COUNT = 403  # Not a multiple of the vector width.


def sample(random, low, high):
    sizes = np.exp(random.uniform(np.log(1e-12), np.log(max(-low, high)), 100 * COUNT))
    spread = sizes * random.choice([-1, 1], sizes.size)
    spread = spread[(spread >= low) & (spread <= high)][: COUNT // 2]
    return np.concatenate([spread, random.uniform(max(low, -10), min(high, 10), COUNT - spread.size)])


@pytest.mark.parametrize(("type_", "dtype"), [("f32", np.float32), ("f64", np.float64)])
@pytest.mark.parametrize("name", FUNCTIONS)
def test_error(tmp_path, name, type_, dtype):
    reference, *ranges = FUNCTIONS[name]
    random = np.random.default_rng(1)
    operands = [sample(random, *range_).astype(dtype) for range_ in ranges]
    body = f"%result = math.{name} {', '.join(['%a', '%b'][: len(ranges)])} : tensor<{type_}>"
    results = apply(tmp_path, body, [type_] * len(ranges), type_, *operands)
    for got, *point in zip(results, *operands, strict=True):
        want = reference(*(mpmath.mpf(float(value)) for value in point))
        ulp = float(np.spacing(dtype(abs(float(want)))))
        assert abs(float(got) - want) <= ALLOWED_ULPS[type_] * ulp, point


def test_a_lane_gets_the_same_bits_wherever_it_stands(tmp_path):
    values = np.random.default_rng(2).uniform(-5, 5, 3)
    results = apply(tmp_path, "%result = math.exp %a : tensor<f64>", ["f64"], "f64", np.tile(values, 5))
    np.testing.assert_array_equal(results, np.tile(results[-3:], 5))
