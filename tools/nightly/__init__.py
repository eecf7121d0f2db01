"""The nightly regression run; see docs/nightly.md."""
