"""Both sides of the line between rounding and a changed result."""

import numpy as np
import pytest


def normal(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape).astype(np.float32)


def floats(*values):
    return np.array(values, np.float32)


def elementwise(*lines, result="f32"):
    """A function of three tensors %a, %b and %c that returns %r. F stands for their type, and I for one of i32."""
    text = "\n".join(
        [f"func.func @f(%a: F, %b: F, %c: F) -> tensor<64x{result}> {{", *lines, f"return %r : tensor<64x{result}>\n}}"]
    )
    for letter, element in {"F": "f32", "H": "f16", "I": "i32", "B": "i1"}.items():
        text = text.replace(f" {letter}", f" tensor<64x{element}>")
    return text


def diff_elementwise(tilecheck, before, after, *values, flags=(), result="f32"):
    arrays = [np.resize(value, 64) for value in values] + [normal(64, seed=seed) for seed in range(len(values), 3)]
    return tilecheck.diff(elementwise(*before, result=result), elementwise(*after, result=result), *arrays, flags=flags)


def row_sums(count, *, order="%k", first=0, parts=1, accumulator="f32"):
    """Sums each of 8 rows in `parts` interleaved partial sums. `order` is %k, or %back to go backwards."""
    narrow = (
        f"%term = arith.truncf %x : f32 to {accumulator}"
        if accumulator != "f32"
        else "%term = arith.addf %x, %x0 : f32"
    )
    widen = (
        f"%wide = arith.extf %part : {accumulator} to f32"
        if accumulator != "f32"
        else "%wide = arith.addf %part, %x0 : f32"
    )
    return f"""
    func.func @f(%in: memref<8x{count}xf32>, %out: memref<8xf32>) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %rows = arith.constant 8 : index
      %count = arith.constant {count} : index
      %last = arith.constant {count - 1} : index
      %first = arith.constant {first} : index
      %parts = arith.constant {parts} : index
      %x0 = arith.constant 0.0 : f32
      %zero = arith.constant 0.0 : {accumulator}
      scf.for %row = %c0 to %rows step %c1 {{
        %total = scf.for %p = %c0 to %parts step %c1 iter_args(%sum = %x0) -> f32 {{
          %start = arith.addi %first, %p : index
          %part = scf.for %k = %start to %count step %parts iter_args(%acc = %zero) -> {accumulator} {{
            %back = arith.subi %last, %k : index
            %x = memref.load %in[%row, {order}] : memref<8x{count}xf32>
            {narrow}
            %next = arith.addf %acc, %term : {accumulator}
            scf.yield %next : {accumulator}
          }}
          {widen}
          %more = arith.addf %sum, %wide : f32
          scf.yield %more : f32
        }}
        memref.store %total, %out[%row] : memref<8xf32>
      }}
      return
    }}"""


def diff_sums(tilecheck, terms, flags=(), **change):
    count = terms.shape[1]
    return tilecheck.diff(row_sums(count), row_sums(count, **change), terms, np.zeros(8, np.float32), flags=flags)


TERMS = {
    "signed": normal(8, 4096),
    "positive": np.abs(normal(8, 4096)),
    "cancelling": np.concatenate([normal(8, 2048), -normal(8, 2048)], axis=1) * np.float32(100),
}


@pytest.mark.parametrize("terms", TERMS)
@pytest.mark.parametrize("change", [{"order": "%back"}, {"parts": 32}])
def test_reordered_and_split_sums_pass(tilecheck, terms, change):
    assert diff_sums(tilecheck, TERMS[terms], **change)["verdict"] == "rounding"


@pytest.mark.parametrize("terms", TERMS)
@pytest.mark.parametrize("change", [{"first": 1}, {"accumulator": "f16"}, {"accumulator": "f16", "parts": 32}])
def test_dropped_terms_and_narrowed_sums_fail(tilecheck, terms, change):
    assert diff_sums(tilecheck, TERMS[terms], **change)["verdict"] == "differs"


def test_a_dropped_term_that_the_bound_would_hide_fails(tilecheck):
    terms = TERMS["positive"].copy()
    terms[:, 0] = 0.01
    assert "the formula changed" in diff_sums(tilecheck, terms, first=1)["message"]


@pytest.mark.parametrize("accumulator", ["f16", "bf16"])
def test_a_narrowed_sum_that_the_bound_would_hide_fails(tilecheck, accumulator):
    terms_that_narrow_exactly = np.round(normal(8, 65536) * 32) / 32
    report = diff_sums(tilecheck, terms_that_narrow_exactly, accumulator=accumulator, parts=64)
    assert "precision was lost" in report["message"]


def through_f16(program, value):
    """Rounds the f32 value to f16 and back, just after its definition."""
    head, tail = program.split(f"{value} = ")
    definition, rest = tail.split("\n", 1)
    there_and_back = f"%half = arith.truncf %full : f32 to f16\n{value} = arith.extf %half : f16 to f32"
    return f"{head}%full = {definition}\n{there_and_back}\n{rest}"


def test_narrowed_terms_of_a_wide_sum_fail(tilecheck):
    squares = row_sums(512).replace("arith.addf %x, %x0", "arith.mulf %x, %x")
    report = tilecheck.diff(squares, through_f16(squares, "%term"), normal(8, 512), np.zeros(8, np.float32))
    assert "precision was lost" in report["message"]


def test_a_bound_as_large_as_a_step_passes_no_flipped_sign(tilecheck):
    def signed(first, second):
        return [
            "%whole = arith.addf %a, %a : F",
            "%step = math.floor %whole : F",
            "%is_on_it = arith.cmpf oeq, %step, %whole : F",
            "%minus = arith.negf %b : F",
            f"%r = arith.select %is_on_it, {first}, {second} : B, F",
        ]

    report = diff_elementwise(tilecheck, signed("%b", "%minus"), signed("%minus", "%b"), floats(1, 2, 3))
    assert report["verdict"] == "unchecked"
    assert "too loose" in report["message"]


def test_the_last_rounding_hides_no_narrowed_step(tilecheck):
    def program(order):
        return f"""
        func.func @f(%in: tensor<512x3xf32>) -> tensor<512xbf16> {{
          %result = tensor.generate {{
          ^bb0(%i: index):
            %c0 = arith.constant 0 : index
            %c1 = arith.constant 1 : index
            %c2 = arith.constant 2 : index
            %a = tensor.extract %in[%i, %c{order[0]}] : tensor<512x3xf32>
            %b = tensor.extract %in[%i, %c{order[1]}] : tensor<512x3xf32>
            %c = tensor.extract %in[%i, %c{order[2]}] : tensor<512x3xf32>
            %part = arith.addf %a, %b : f32
            %sum = arith.addf %part, %c : f32
            %short = arith.truncf %sum : f32 to bf16
            tensor.yield %short : bf16
          }} : tensor<512xbf16>
          return %result : tensor<512xbf16>
        }}"""

    cancelling = normal(512, 3) + normal(512, 1, seed=1) * floats(1000, 0, -1000)
    assert tilecheck.diff(program("012"), program("021"), cancelling)["verdict"] == "rounding"
    alike = 0.6 + np.abs(normal(512, 3)) / 64
    report = tilecheck.diff(program("012"), through_f16(program("012"), "%part"), alike)
    assert "precision was lost" in report["message"]


@pytest.mark.parametrize(
    ("flags", "verdict"),
    [
        (["--exact"], "differs"),
        (["--rtol", 1e-3], "rounding"),
        (["--atol", 1], "rounding"),
        (["--rtol", 1e-9], "differs"),
    ],
)
def test_chosen_tolerances(tilecheck, flags, verdict):
    assert diff_sums(tilecheck, TERMS["positive"], flags, order="%back")["verdict"] == verdict


SEPARATE = ["%p = arith.mulf %a, %b : F", "%r = arith.addf %p, %c : F"]
FUSED = ["%r = math.fma %a, %b, %c : F"]
EXP = ["%r = math.exp %a : F"]


def exp_through_exp2(log2_e):
    return [f"%k = arith.constant dense<{log2_e}> : F", "%p = arith.mulf %a, %k : F", "%r = math.exp2 %p : F"]


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        (SEPARATE, FUSED, "rounding"),
        (FUSED, SEPARATE, "rounding"),
        (SEPARATE, ["%r = math.fma %a, %c, %b : F"], "differs"),
        (EXP, exp_through_exp2(1.44269504), "rounding"),
        (EXP, exp_through_exp2(1.4427), "differs"),
        (EXP, ["%h = arith.truncf %a : F to H", "%e = math.exp %h : H", "%r = arith.extf %e : H to F"], "differs"),
        (["%r = arith.addf %a, %b : F"], ["%r = arith.addf %b, %a : F"], "identical"),
    ],
)
def test_rewritten_formulas(tilecheck, before, after, verdict):
    assert diff_elementwise(tilecheck, before, after)["verdict"] == verdict


@pytest.mark.parametrize("rules", [("maximumf", "maxnumf"), ("maxnumf", "maximumf")])
def test_a_wrong_nan_rule_fails(tilecheck, rules):
    before, after = ([f"%r = arith.{rule} %a, %b : F"] for rule in rules)
    assert diff_elementwise(tilecheck, before, after, floats(1, np.nan))["verdict"] == "differs"


def test_all_nans_are_alike(tilecheck):
    report = diff_elementwise(tilecheck, ["%r = arith.negf %a : F"], ["%r = math.absf %a : F"], floats(np.nan))
    assert report["verdict"] == "identical"


def test_a_zero_keeps_its_sign_unless_addition_made_it(tilecheck):
    negated = ["%r = arith.negf %a : F"]
    subtracted = ["%zero = arith.constant dense<0.0> : F", "%r = arith.subf %zero, %a : F"]
    assert "the sign of a zero changed" in diff_elementwise(tilecheck, negated, subtracted, floats(0))["message"]
    assert diff_elementwise(tilecheck, subtracted, negated, floats(0))["verdict"] == "rounding"


def test_poison_may_become_anything_but_nothing_may_become_poison(tilecheck):
    poison, defined = ["%r = ub.poison : F"], ["%r = arith.negf %a : F"]
    assert "nothing to compare" in diff_elementwise(tilecheck, poison, defined)["message"]
    half = [
        "%p = ub.poison : F",
        "%n = arith.negf %a : F",
        "%is = arith.cmpf olt, %a, %b : F",
        "%r = arith.select %is, %p, %n : B, F",
    ]
    report = diff_elementwise(tilecheck, half, defined)
    assert (report["verdict"], len(report["warnings"])) == ("identical", 1)
    report = diff_elementwise(tilecheck, defined, poison)
    assert (report["verdict"], report["kind"], report["guilty"]["header"]) == ("undefined", "poison", 1)


# With these, a * b + c is 0 in two roundings and 2^-24 in one.
KNIFE_EDGE = floats(1 + 2**-12), floats(1 + 2**-12), floats(-1 - 2**-11)


def ending_with(start, *lines):
    return [line.replace("%r", "%s") for line in start] + list(lines)


def test_a_value_with_no_bound_passes_only_if_its_formula_is_the_same(tilecheck):
    before, after = (ending_with(start, "%r = arith.divf %a, %s : F") for start in (SEPARATE, FUSED))
    just_below_zero = *KNIFE_EDGE[:2], floats(-1 - 2**-11 - 2**-23)
    assert diff_elementwise(tilecheck, before, after, *just_below_zero)["verdict"] == "rounding"
    doubled = ending_with(FUSED, "%q = arith.divf %a, %s : F", "%r = arith.addf %q, %q : F")
    assert diff_elementwise(tilecheck, before, doubled, *just_below_zero)["verdict"] in ("unchecked", "differs")


def test_overflow_that_depends_on_fusion_passes(tilecheck):
    largest = np.finfo(np.float32).max
    report = diff_elementwise(tilecheck, SEPARATE, FUSED, floats(1.5), floats(largest), floats(-largest))
    assert report["verdict"] == "rounding"


FROM_THE_LEFT = ["%p = arith.mulf %a, %b : F", "%r = arith.mulf %p, %c : F"]
FROM_THE_RIGHT = ["%p = arith.mulf %b, %c : F", "%r = arith.mulf %a, %p : F"]


@pytest.mark.parametrize("factors", [(0, 1e30, 1e30), (1e-30, 1e30, 1e30), (1e30, 1e-30, 1e-30)], ids=str)
def test_a_product_that_leaves_the_range_in_another_order_passes(tilecheck, factors):
    assert diff_elementwise(tilecheck, FROM_THE_LEFT, FROM_THE_RIGHT, *map(floats, factors))["verdict"] == "rounding"


def test_infinity_times_what_may_underflow_passes(tilecheck):
    factors = map(floats, (np.inf, 1e-30, 1e-30))
    assert diff_elementwise(tilecheck, FROM_THE_LEFT, FROM_THE_RIGHT, *factors)["verdict"] == "rounding"


@pytest.mark.parametrize("factors", [(1e-30, 1e30, 1e30), (1e30, 1e-30, 1e-30)], ids=str)
def test_such_a_product_with_a_wrong_factor_differs(tilecheck, factors):
    wrong = ["%p = arith.mulf %a, %b : F", "%r = arith.mulf %p, %a : F"]
    assert diff_elementwise(tilecheck, FROM_THE_LEFT, wrong, *map(floats, factors))["verdict"] == "differs"


def test_an_integer_moves_only_as_far_as_its_floats_allow(tilecheck):
    def positive(start, predicate="ogt"):
        return ending_with(
            start, "%zero = arith.constant dense<0.0> : F", f"%r = arith.cmpf {predicate}, %s, %zero : F"
        )

    report = diff_elementwise(tilecheck, positive(SEPARATE), positive(FUSED), *KNIFE_EDGE, result="i1")
    assert report["verdict"] in ("rounding", "unchecked")
    assert diff_elementwise(tilecheck, positive(SEPARATE), positive(FUSED, "olt"), result="i1")["verdict"] == "differs"


def test_a_branch_that_rounding_steers_is_unchecked(tilecheck):
    def branching(start):
        return ending_with(
            start,
            "%c0 = arith.constant 0 : index",
            "%zero = arith.constant 0.0 : f32",
            "%first = tensor.extract %s[%c0] : F",
            "%is_positive = arith.cmpf ogt, %first, %zero : f32",
            "%r = scf.if %is_positive -> F { scf.yield %a : F } else { scf.yield %c : F }",
        )

    report = diff_elementwise(tilecheck, branching(SEPARATE), branching(FUSED), *KNIFE_EDGE)
    assert report["verdict"] == "unchecked"
    assert "rounding could have changed the course of 'scf.if'" in report["message"]


def test_a_mask_off_by_one_fails(tilecheck):
    text = (tilecheck.example / "program.mlir").read_text()
    narrower = "%one = arith.constant 1 : i32 %less = arith.subi %width, %one : i32 %widths = tt.splat %less"
    after = text.replace("%widths = tt.splat %width", narrower)
    report = tilecheck.json("diff", tilecheck.example, tilecheck.write("after.mlir", after))
    assert report["verdict"] == "differs"
    assert "200 of 200 elements differ" in report["message"]
    assert "stored at after.mlir:34:3 by program (0, 0, 0)" in report["message"]


def triton_dot(precision):
    def load(name):
        return f"""%{name}s = tt.splat %{name} : !tt.ptr<f32> -> tensor<32x32x!tt.ptr<f32>>
        %{name}p = tt.addptr %{name}s, %offsets : tensor<32x32x!tt.ptr<f32>>, tensor<32x32xi32>
        %{name}v = tt.load %{name}p : tensor<32x32x!tt.ptr<f32>>"""

    return f"""
    tt.func public @f(%a: !tt.ptr<f32>, %b: !tt.ptr<f32>, %c: !tt.ptr<f32>) {{
      %range = tt.make_range {{end = 1024 : i32, start = 0 : i32}} : tensor<1024xi32>
      %offsets = tt.reshape %range : tensor<1024xi32> -> tensor<32x32xi32>
      {load("a")} {load("b")} {load("c")}
      %d = tt.dot %av, %bv, %cv, inputPrecision = {precision}
        : tensor<32x32xf32> * tensor<32x32xf32> -> tensor<32x32xf32>
      tt.store %cp, %d : tensor<32x32x!tt.ptr<f32>>
      tt.return
    }}"""


def test_tf32_passes_only_where_the_op_allows_it(tilecheck):
    arrays = [normal(32, 32, seed=seed) for seed in range(3)]
    assert tilecheck.diff(triton_dot("tf32"), triton_dot("ieee"), *arrays)["verdict"] in ("identical", "rounding")
    assert tilecheck.diff(triton_dot("ieee"), triton_dot("tf32"), *arrays)["verdict"] == "differs"


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ("ieee", "bf16x3", "differs"),
        ("ieee", "tf32x3", "differs"),
        ("bf16x6", "bf16x3", "differs"),
        ("bf16x3", "ieee", "identical"),
    ],
)
def test_a_coarser_dot_differs_though_no_bit_moves(tilecheck, before, after, verdict):
    arrays = [normal(32, 32, seed=seed) for seed in range(3)]
    assert tilecheck.diff(triton_dot(before), triton_dot(after), *arrays)["verdict"] == verdict


def test_another_order_may_round_a_product_that_was_exact(tilecheck):
    def program(first, second, third):
        return f"""func.func @f(%a: f32, %b: f32, %c: f32) -> f32 {{
          %p = arith.mulf {first}, {second} : f32
          %r = arith.mulf %p, {third} : f32
          return %r : f32
        }}"""

    report = tilecheck.diff(program("%a", "%b", "%c"), program("%b", "%c", "%a"), 1.5, 21457876, -5894461)
    assert report["verdict"] == "rounding"


def test_a_product_that_overflows_f64_in_another_order_is_not_blamed(tilecheck):
    def program(first, last):
        return f"""func.func @f(%zero: f32, %factor: f32, %one: f32) -> f32 {{
          %start = arith.constant 0 : index
          %step = arith.constant 1 : index
          %end = arith.constant 120 : index
          %power = scf.for %i = %start to %end step %step iter_args(%so_far = {first}) -> f32 {{
            %next = arith.mulf %so_far, %factor : f32
            scf.yield %next : f32
          }}
          %r = arith.mulf %power, {last} : f32
          return %r : f32
        }}"""

    assert tilecheck.diff(program("%zero", "%one"), program("%one", "%zero"), 0, 1023, 1)["verdict"] == "unchecked"


def test_a_product_that_overflows_either_way_has_one_formula(tilecheck):
    def program(*lines):
        return "func.func @f(%a: f32, %b: f32, %c: f32) -> f32 {" + "\n".join(lines) + " return %r : f32 }"

    quotients = program("%p = arith.mulf %a, %b : f32", "%q = arith.divf %p, %c : f32", "%r = arith.subf %q, %p : f32")
    reciprocal = program(
        "%k = arith.constant 0.333333343 : f32",
        "%h = arith.mulf %b, %k : f32",
        "%q = arith.mulf %a, %h : f32",
        "%p = arith.mulf %a, %b : f32",
        "%r = arith.subf %q, %p : f32",
    )
    assert tilecheck.diff(quotients, reciprocal, 3e19, 3e19, 3)["verdict"] == "rounding"


def triton_scalar(line):
    return f"""
    tt.func public @f(%p: !tt.ptr<f32>) {{
      %x = tt.load %p : !tt.ptr<f32>
      %three = arith.constant 3.0 : f32
      %y = {line} : f32
      tt.store %p, %y : !tt.ptr<f32>
      tt.return
    }}"""


@pytest.mark.parametrize(
    ("precise", "approximate"),
    [("tt.precise_divf %x, %three", "arith.divf %x, %three"), ("tt.precise_sqrt %x", "math.sqrt %x")],
)
def test_a_correctly_rounded_op_must_stay_so(tilecheck, precise, approximate):
    report = tilecheck.diff(triton_scalar(precise), triton_scalar(approximate), floats(2))
    assert report["verdict"] == "differs" and "correctly rounded" in report["message"]
    assert tilecheck.diff(triton_scalar(approximate), triton_scalar(precise), floats(2))["verdict"] == "identical"


@pytest.mark.parametrize(("flags", "verdict"), [("", "differs"), ("fastmath<reassoc>", "rounding")])
def test_fastmath_allows_a_rewrite_that_cancels(tilecheck, flags, verdict):
    factored = [f"%d = arith.subf %b, %c {flags} : F", f"%r = arith.mulf %a, %d {flags} : F"]
    expanded = ["%p = arith.mulf %a, %b : F", "%q = arith.mulf %a, %c : F", "%r = arith.subf %p, %q : F"]
    large = [np.resize(values, 64) for values in (floats(1e20), floats(3e20), floats(3e20))]
    assert diff_elementwise(tilecheck, factored, expanded, *large)["verdict"] == verdict
    wrong = [*expanded[:2], "%r = arith.addf %p, %q : F"]
    assert diff_elementwise(tilecheck, factored, wrong)["verdict"] == "differs"


def test_a_comparison_of_constants_has_one_answer(tilecheck):
    constants = [
        f"%{name} = arith.constant dense<{value}> : F" for name, value in zip("xyz", (0.1, 0.2, 0.3), strict=True)
    ]
    compared = [*constants, "%s = arith.addf %x, %y : F", "%r = arith.cmpf oeq, %s, %z : F"]
    flipped = ["%r = arith.constant dense<false> : B"]
    assert diff_elementwise(tilecheck, compared, flipped, result="i1")["verdict"] == "differs"


def test_printed_floats_may_be_rounded(tilecheck):
    def program(lines):
        return elementwise(*ending_with(lines, "vector.print %s : F", "%r = arith.negf %a : F")).replace(
            "tensor", "vector"
        )

    arrays = [np.resize(value, 64) for value in KNIFE_EDGE]
    assert tilecheck.diff(program(SEPARATE), program(FUSED), *arrays)["verdict"] == "rounding"


def atomic_sum(index):
    return f"""
    tt.func public @f(%terms: !tt.ptr<f32>, %total: !tt.ptr<f32>) {{
      %id = tt.get_program_id x : i32
      %last = arith.constant 511 : i32
      %back = arith.subi %last, %id : i32
      %repeating = arith.andi %id, %back : i32
      %at = tt.addptr %terms, {index} : !tt.ptr<f32>, i32
      %term = tt.load %at : !tt.ptr<f32>
      %old = tt.atomic_rmw fadd, acq_rel, gpu, %total, %term : (!tt.ptr<f32>, f32) -> f32
      tt.return
    }}"""


@pytest.mark.parametrize(("index", "verdict"), [("%back", "rounding"), ("%repeating", "differs")])
def test_atomics_may_come_in_any_order(tilecheck, index, verdict):
    report = tilecheck.diff(atomic_sum("%id"), atomic_sum(index), normal(512), floats(0), flags=["--grid", 512])
    assert report["verdict"] == verdict


def test_what_cannot_run_is_unchecked(tilecheck):
    known, unknown = ["%r = arith.negf %a : F"], ['%r = "other.negate"(%a) : ( F) -> F']
    for before, after in ((known, unknown), (unknown, known), (unknown, unknown)):
        report = diff_elementwise(tilecheck, before, after)
        assert (report["verdict"], report["guilty"]) == ("unchecked", None)


def test_a_result_of_another_shape_differs(tilecheck):
    before, after = (
        f"func.func @f() -> tensor<?xi32> {{ %x = arith.constant dense<1> : tensor<{size}xi32>\n"
        f"%r = tensor.cast %x : tensor<{size}xi32> to tensor<?xi32>\nreturn %r : tensor<?xi32> }}"
        for size in (3, 4)
    )
    assert tilecheck.diff(before, after)["message"] == "result0 is 4xi32, was 3xi32"


def printing(element, *numbers):
    lines = [f"%c{i} = arith.constant {n} : {element}\nvector.print %c{i} : {element}" for i, n in enumerate(numbers)]
    return "\n".join(["func.func @f() {", *lines, "return\n}"])


@pytest.mark.parametrize(
    ("before", "after", "flags", "verdict"),
    [
        (("i32", 1, 2), ("i32", 2, 1), [], "differs"),
        (("i32", 1, 1, 2), ("i32", 1, 2, 2), [], "differs"),
        (("i32", 1), ("i32", 1, 2), [], "differs"),
        (("f32", 1.0), ("f32", 1.5), [], "differs"),
        (("f32", 1.0), ("f32", 1.0, 1.0), [], "unchecked"),
        (("f32", 1.0), ("f32", 1.5), ["--exact"], "differs"),
    ],
)
def test_printed_text_counts(tilecheck, before, after, flags, verdict):
    assert tilecheck.diff(printing(*before), printing(*after), flags=flags)["verdict"] == verdict
