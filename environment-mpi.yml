# What runs distributed programs as processes. tools/bazel installs it on first use, and again when this file changes.
name: tilecheck-mpi
channels:
  - conda-forge
dependencies:
  - mpich=4.3
