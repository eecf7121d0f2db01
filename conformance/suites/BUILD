# Every case whose program is defined. tilecheck_pass_test checks a pass on these.
filegroup(
    name = "defined",
    srcs = [
        "//conformance/distributed:cases",
        "//conformance/suites/tensor:cases",
        "//conformance/suites/triton:cases",
    ],
    visibility = ["//:__subpackages__"],
)
