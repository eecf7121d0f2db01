"""Every 4- to 16-bit float conversion, against ml_dtypes."""

import itertools

import ml_dtypes
import numpy as np
import pytest
from interpret import apply

FORMATS = {
    "f16": np.float16,
    "bf16": ml_dtypes.bfloat16,
    "f8E5M2": ml_dtypes.float8_e5m2,
    "f8E4M3": ml_dtypes.float8_e4m3,
    "f8E3M4": ml_dtypes.float8_e3m4,
    "f8E4M3FN": ml_dtypes.float8_e4m3fn,
    "f8E5M2FNUZ": ml_dtypes.float8_e5m2fnuz,
    "f8E4M3FNUZ": ml_dtypes.float8_e4m3fnuz,
    "f8E4M3B11FNUZ": ml_dtypes.float8_e4m3b11fnuz,
    "f8E8M0FNU": ml_dtypes.float8_e8m0fnu,
    "f6E2M3FN": ml_dtypes.float6_e2m3fn,
    "f6E3M2FN": ml_dtypes.float6_e3m2fn,
    "f4E2M1FN": ml_dtypes.float4_e2m1fn,
}
NARROWINGS = [
    pair
    for pair in itertools.product(FORMATS, FORMATS)
    if ml_dtypes.finfo(FORMATS[pair[0]]).bits > ml_dtypes.finfo(FORMATS[pair[1]]).bits and "f8E8M0FNU" not in pair
]


def width(name):
    return ml_dtypes.finfo(FORMATS[name]).bits


def all_bits(name):
    return np.arange(1 << width(name), dtype=np.int32)


def cast(values, dtype):
    with np.errstate(all="ignore"):
        return values.astype(dtype)


def all_values(name):
    storage = np.uint16 if width(name) == 16 else np.uint8
    return cast(all_bits(name).astype(storage).view(FORMATS[name]), np.float32)


def from_bits(name):
    return f"""%bits = arith.trunci %a : tensor<i32> to tensor<i{width(name)}>
        %value = arith.bitcast %bits : tensor<i{width(name)}> to tensor<{name}>\n"""


def narrow_and_widen(value, source, target):
    return f"""%narrow = arith.truncf {value} : tensor<{source}> to tensor<{target}>
        %result = arith.extf %narrow : tensor<{target}> to tensor<f32>"""


def assert_same(got, want):
    np.testing.assert_array_equal(got, want)
    np.testing.assert_array_equal(np.signbit(got[got == 0]), np.signbit(want[want == 0]))


@pytest.mark.parametrize("name", FORMATS)
def test_every_value_widens(tmp_path, name):
    body = from_bits(name) + f"%result = arith.extf %value : tensor<{name}> to tensor<f32>"
    assert_same(apply(tmp_path, body, ["i32"], "f32", all_bits(name)), all_values(name))


@pytest.mark.parametrize("name", FORMATS)
def test_a_bitcast_keeps_every_pattern(tmp_path, name):
    body = f"""{from_bits(name)}%back = arith.bitcast %value : tensor<{name}> to tensor<i{width(name)}>
        %result = arith.extui %back : tensor<i{width(name)}> to tensor<i32>"""
    np.testing.assert_array_equal(apply(tmp_path, body, ["i32"], "i32", all_bits(name)), all_bits(name))


@pytest.mark.parametrize(("source", "target"), NARROWINGS)
def test_every_value_narrows(tmp_path, source, target):
    values = all_values(source)
    # A format with no NaN has no right answer for one.
    kept = ~np.isnan(values) | (width(target) >= 8)
    body = from_bits(source) + narrow_and_widen("%value", source, target)
    got = apply(tmp_path, body, ["i32"], "f32", all_bits(source)[kept])
    assert_same(got, cast(cast(values[kept], FORMATS[target]), np.float32))


def midpoints(name):
    values = np.unique(cast(all_values(name), np.float64))
    values = values[np.isfinite(values)]
    return values[:-1], (values[:-1] + values[1:]) / 2, values[1:]


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "f8E8M0FNU"])
def test_f32_rounds_at_and_beside_every_tie(tmp_path, name):
    lower, ties, upper = midpoints(name)
    overflow = upper[-1] + (upper[-1] - lower[-1]) / 2
    ties = np.append(ties, [overflow, -overflow, np.inf, -np.inf]).astype(np.float32)
    values = np.concatenate([ties, np.nextafter(ties, np.float32(np.inf)), np.nextafter(ties, np.float32(-np.inf))])
    got = apply(tmp_path, narrow_and_widen("%a", "f32", name), ["f32"], "f32", values)
    assert_same(got, cast(cast(values, FORMATS[name]), np.float32))


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "f8E8M0FNU"])
def test_f64_rounds_only_once(tmp_path, name):
    lower, ties, upper = midpoints(name)
    values = np.concatenate([np.nextafter(ties, -np.inf), np.nextafter(ties, np.inf)])
    got = apply(tmp_path, narrow_and_widen("%a", "f64", name), ["f64"], "f32", values)
    np.testing.assert_array_equal(got, np.concatenate([lower, upper]))
