# These tests live beside their code. `bazel test //conformance/...` runs them too.
test_suite(
    name = "checker_and_passes",
    tests = [
        "//checker/fuzz/tests",
        "//checker/generate/tests",
        "//checker/lit/tests",
        "//checker/logs/tests",
        "//checker/mutants/tests",
        "//checker/reduce/tests",
        "//checker/tests",
        "//compiler/tests/broken_collectives:tests",
        "//compiler/tests/manager:tests",
        "//compiler/tests/pipelines:tests",
        "//tools/bundle:tests",
    ],
)
