"""Each function of libdevice that compiles is held against the interpreter's, after each pass and on the CPU."""

import numpy as np
import pytest

TYPES = {"f": "f32", "d": "f64", "i": "i32", "l": "i64"}
DTYPES = {"f": np.float32, "d": np.float64, "i": np.int32, "l": np.int64}
FLOATS = [0.0, -0.0, 0.001, 0.3, -0.45, 0.5, 0.75, -0.999, 1.0, 1.25, 1.9, 2.5, -3.5, 9.25, 30.5, np.inf, np.nan]
INTEGERS = [0, 1, 2, 3, 5, 8, -1, -2, -7, 12, 40, 0x12345678, -0x76543210, 2**31 - 1, -(2**31), 255, 0x4321]

# The letters give the types of the operands and then of the result; x stands for both float types.
FUNCTIONS = {
    "xx": "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 exp10 expm1 fabs floor log log10 "
    "log1p log2 logb nearbyint rint round rsqrt sin sinh sqrt tan tanh trunc rcbrt sinpi cospi lgamma tgamma erfcx "
    "erfinv erfcinv normcdf normcdfinv cyl_bessel_i0 cyl_bessel_i1 j0 j1 y0 y1",
    "xxx": "atan2 copysign pow fmod fmax fmin fdim hypot rhypot remainder nextafter",
    "xxxx": "fma norm3d rnorm3d",
    "xxxxx": "norm4d rnorm4d",
    "xix": "ldexp scalbn powi",
    "ixx": "jn yn",
    "xi": "ilogb",
    "xl": "llrint llround",
    "ff": "fast_cosf fast_sinf fast_tanf fast_expf fast_exp10f fast_logf fast_log2f fast_log10f saturatef fsqrt_rn "
    "frsqrt_rn frcp_rn",
    "fff": "fadd_rn fsub_rn fmul_rn fdiv_rn fast_fdividef fast_powf",
    "fi": "isnanf isinff finitef signbitf float_as_int float2int_rn float2int_rz float2int_rd float2int_ru "
    "float2uint_rn float2uint_rz float2uint_rd float2uint_ru",
    "di": "isnand isinfd isfinited signbitd double2int_rn double2uint_rz",
    "dl": "double2ll_rd double2ull_ru double_as_longlong",
    "df": "double2float_rn",
    "if": "int2float_rn uint2float_rn int_as_float",
    "ld": "ll2double_rn ull2double_rn",
    "ii": "abs clz popc ffs brev",
    "li": "clzll popcll ffsll",
    "iii": "mulhi umulhi mul24 umul24 hadd uhadd rhadd urhadd",
    "lll": "mul64hi umul64hi",
    "iiii": "sad usad byte_perm",
}


def calls():
    for kinds, names in FUNCTIONS.items():
        for name in names.split():
            if "x" in kinds:
                yield name + "f", kinds.replace("x", "f")
            yield name, kinds.replace("x", "d")


def operand(name, kind, position):
    values = FLOATS if kind in "fd" else INTEGERS
    if kind == "i" and name.rstrip("f") in ("jn", "yn", "powi"):
        values = [value % 6 for value in values]
    return np.roll(np.array(values, dtype=DTYPES[kind]), 5 * position)


@pytest.mark.parametrize(("name", "kinds"), list(calls()))
def test_function(diff, tmp_path, name, kinds):
    *types, result = [f"tensor<{len(FLOATS)}x{TYPES[kind]}>" for kind in kinds]
    names = [f"%x{i}" for i in range(len(types))]
    parameters = ", ".join(f"{name}: {type_}" for name, type_ in zip(names, types, strict=True))
    (tmp_path / "program.mlir").write_text(
        f"func.func @f({parameters}) -> {result} {{\n"
        f'  %y = tt.extern_elementwise {", ".join(names)} {{pure = true, symbol = "__nv_{name}"}}'
        f" : ({', '.join(types)}) -> {result}\n"
        f"  return %y : {result}\n}}\n"
    )
    arguments = []
    for position, kind in enumerate(kinds[:-1]):
        np.save(tmp_path / f"{position}.npy", operand(name, kind, position))
        arguments += ["--arg", tmp_path / f"{position}.npy"]
    report = diff(tmp_path / "program.mlir", "--on", "cpu", *arguments)
    assert report["verdict"] in ("identical", "rounding"), [step for step in report["steps"] if "message" in step]
