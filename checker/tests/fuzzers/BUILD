# libFuzzer targets. docs/internals/contributing.md says how to run them.
[
    cc_binary(
        name = source.removesuffix(".c"),
        testonly = True,
        srcs = [
            "fuzzer.h",
            "run_text.h",
            source,
        ],
        linkopts = ["-fsanitize=fuzzer"],
        tags = ["manual"],
        deps = [
            "//checker",
            "//checker/lit",
            "//checker/logs",
            "//compiler",
        ],
    )
    for source in glob(["*_fuzzer.c"])
]
