# The newest Bazel, on which the public rules are tested too.
name: tilecheck-bazel9
channels:
  - conda-forge
dependencies:
  - bazel=9.0.0
