"""Turns case folders into tests."""

def _tilecheck_test(name, args, data, tag, **kwargs):
    native.sh_test(
        name = name,
        size = "small",
        srcs = ["//tools/build:run_tilecheck.sh"],
        args = ["$(rootpath //tools:tilecheck)"] + args,
        data = ["//tools:tilecheck"] + data,
        tags = [tag],
        **kwargs
    )

def case_tests(name, interpreter_only = []):
    """Declares tests for each folder of this package that has a case.json.

    CASE_golden holds the interpreter against golden/SUITE/CASE.golden. CASE_passes checks each pass of the compiler,
    and CASE_cpu the compiled program too. CASE_cuda_passes and CASE_cuda do the same for the CUDA target; with no GPU,
    the second is skipped. CASE_ttgir holds program.ttgir, if there is one, against program.mlir.

    Args:
      name: A filegroup of all the cases' files.
      interpreter_only: Patterns of the cases that are not to be compiled.
    """
    suites, _, suite = native.package_name().rpartition("/")
    compiled = native.glob(["*/case.json"], exclude = [pattern + "/case.json" for pattern in interpreter_only])
    native.filegroup(name = name, srcs = native.glob(["*/*"]), visibility = ["//:__subpackages__"])

    for description in native.glob(["*/case.json"]):
        case = description.partition("/")[0]
        folder = native.package_name() + "/" + case
        files = native.glob([case + "/*"])
        golden = "//golden:%s/%s.golden" % (suite, case)
        _tilecheck_test(case + "_golden", ["golden", suite + "/" + case, "--cases", suites], files + [golden], "golden")
        if case + "/program.ttgir" in files:
            _tilecheck_test(case + "_ttgir", ["diff", folder, folder + "/program.ttgir"], files, "ttgir")
        if description in compiled:
            _tilecheck_test(case + "_passes", ["diff", folder], files, "passes")
            _tilecheck_test(case + "_cpu", ["diff", folder, "--on", "cpu"], files, "cpu")
            _tilecheck_test(case + "_cuda_passes", ["diff", folder, "--passes", "cuda"], files, "cuda_passes")
            _tilecheck_test(
                case + "_cuda",
                ["diff", folder, "--on", "cuda"],
                files,
                "cuda",
                target_compatible_with = ["@cuda_device//:present"],
            )
