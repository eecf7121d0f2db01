# The whole toolchain. tools/bazel installs it on first use, and again when this file changes.
name: tilecheck
channels:
  - conda-forge
dependencies:
  # Build
  - bazel=7.7.1
  - clang=21.1.8
  - compiler-rt=21.1.8
  - lld=21.1.8
  # Libraries
  - llvmdev=21.1.8
  - jansson=2.15
  - sleef=3.9.0
  - xxhash=0.8.3
  - zlib=1.3
  # libdevice, and ptxas for the tests
  - cuda-nvcc-tools=13.0
  - cuda-nvvm-tools=13.0
  # The Python package
  - hatchling=1
  - patchelf=0.19
  - pip
  - python-build=1
  # Tests and their oracles
  - cmocka=2.0
  - lit=22.1
  - mlir=21.1.8
  - python=3.12
  - pytest=9
  - numpy=2.5
  - ml_dtypes=0.5
  - mpmath=1.4
  - zsh=5.9
  # Linters
  - actionlint=1.7
  - buildifier=8.5
  - clang-tools=21.1.8
  - mypy=1.20
  - ruff=0.16
  - shellcheck=0.11
