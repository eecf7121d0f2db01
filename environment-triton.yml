# Real Triton and PyTorch, for the tests of tilecheck.triton and as peers in the benchmarks.
name: tilecheck-peers
channels:
  - conda-forge
dependencies:
  - python=3.13
  - triton=3.6.0
  - numpy=2.3
  - pytorch=*=cpu*
  - pip
