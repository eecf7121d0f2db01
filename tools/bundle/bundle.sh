#!/usr/bin/env bash
# Usage, under `bazel run`: bundle.sh PYTHON [ARCHIVE]
exec "$1" -B -m tools.bundle.bundle "${@:2}"
