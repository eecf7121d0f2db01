"""Runs the bundle. It needs only the standard library, and uses Triton and PyTorch if they are there."""
