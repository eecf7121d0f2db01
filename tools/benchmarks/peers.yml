# What the benchmarks compare against. Install it with tools/install_environment.
name: tilecheck-peers
channels:
  - conda-forge
dependencies:
  - python=3.13
  - triton=3.6.0
  - numpy=2.3
  - pytorch=*=cpu*
  - pip
