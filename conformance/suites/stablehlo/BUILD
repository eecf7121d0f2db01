load("//tools/build:cases.bzl", "case_tests")

case_tests(name = "cases")
