"""Kernels at benchmark size, for the nightly run."""
