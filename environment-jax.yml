# JAX, for the tests of tilecheck.jax, for exporting the StableHLO suite, and as a peer in the benchmarks.
name: tilecheck-jax
channels:
  - conda-forge
dependencies:
  - python=3.12
  - jax=0.10
  - jaxlib=0.10=cpu*
  - pytest
