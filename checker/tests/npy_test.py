"""What NumPy writes is read, and what is written NumPy reads."""

import ml_dtypes
import numpy as np
import pytest

NUMBERS = np.arange(24).reshape(2, 3, 4) % 7


def identity(tilecheck, element, shape="?x?x?x"):
    tensor = f"tensor<{shape}{element}>"
    return tilecheck.write("p.mlir", f"func.func @f(%x: {tensor}) -> {tensor} {{ return %x : {tensor} }}")


def through(tilecheck, element, array, version=None):
    with (tilecheck.folder / "x.npy").open("wb") as file:
        np.lib.format.write_array(file, array, version)
    program = identity(tilecheck, element, "?x" * array.ndim)
    assert tilecheck.json("run", program, "--arg", "x.npy", "--out", "out")["verdict"] == "ok"
    return np.load(tilecheck.folder / "out/result0.npy")


@pytest.mark.parametrize(
    ("element", "given", "written"),
    [
        ("i1", bool, bool),
        ("i8", np.uint8, np.int8),
        ("i16", np.int16, np.int16),
        ("i32", np.uint32, np.int32),
        ("index", np.int64, np.int64),
        ("f16", np.float16, np.float16),
        ("f32", np.float32, np.float32),
        ("f64", np.float64, np.float64),
        ("bf16", np.uint16, np.uint16),
        ("bf16", ml_dtypes.bfloat16, np.uint16),
        ("f8E5M2", ml_dtypes.float8_e5m2, np.uint8),
        ("f8E4M3FN", ml_dtypes.float8_e4m3fn, np.uint8),
    ],
)
def test_element_types(tilecheck, element, given, written):
    array = NUMBERS.astype(given)
    np.testing.assert_array_equal(through(tilecheck, element, array), array.view(written), strict=True)


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("dtype", ["<f4", ">f4"])
def test_layouts(tilecheck, version, order, dtype):
    array = NUMBERS.astype(dtype, order=order)
    np.testing.assert_array_equal(through(tilecheck, "f32", array, version), NUMBERS.astype("<f4"), strict=True)


@pytest.mark.parametrize("order", ["C", "F"])
def test_a_long_file_with_stretches_of_zeros(tilecheck, order):
    array = np.zeros((300, 501), np.int32, order)
    array[::40, ::170] = array[-1, -1] = 5
    np.testing.assert_array_equal(through(tilecheck, "i32", array), array, strict=True)


@pytest.mark.parametrize("shape", [(), (1,), (0,), (3, 0)])
def test_small_shapes(tilecheck, shape):
    array = np.ones(shape, np.int32)
    np.testing.assert_array_equal(through(tilecheck, "i32", array), array, strict=True)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "not a .npy file"),
        (lambda data: data[:6] + b"\x04" + data[7:], "version 4"),
        (lambda data: data[:9], "ends within its header"),
        (lambda data: data[:40], "ends within its header"),
        (lambda data: data[:-1], "needs 96 bytes of elements, but the file has 95"),
        (lambda data: data + b"\0", "the file has 97"),
        (lambda data: data.replace(b"(2, 3, 4)", b"(2,-3, 4)"), "not that of a plain array"),
        (lambda data: data.replace(b"(2, 3, 4), }" + b" " * 8, b"(2, 3, 400000000), }"), "larger than the limit"),
        (lambda data: data.replace(b"'<f4'", b"'|O' "), "holds '|O'"),
    ],
)
def test_damaged_files(tilecheck, damage, message):
    words = tilecheck.args(NUMBERS.astype(np.float32))
    path = tilecheck.folder / words[1]
    path.write_bytes(damage(path.read_bytes()))
    assert message in tilecheck.refuse("run", identity(tilecheck, "f32"), *words)
