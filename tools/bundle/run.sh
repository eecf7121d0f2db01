#!/bin/sh
# Checks and times kernels on the GPU. `./run --help` has the flags. PYTHON names the Python that has Triton and PyTorch.
set -eu
start=$PWD
python=$(command -v "${PYTHON:-python3}") || python=
cd "$(dirname "$0")"
if [ -n "$python" ]; then
  case $python in /*) ;; *) python=$start/$python ;; esac
  exec "$python" -B -m runner "$start" "$@"
fi
echo "there is no ${PYTHON:-python3}, so only our own kernels run, and no results are saved" >&2
if [ "$*" = time ]; then
  exec bin/device_suite time timed/*
elif [ $# -gt 0 ]; then
  echo "usage: $0 [time]" >&2
  exit 2
fi
bin/tilecheck golden --cases cases --goldens golden
exec bin/device_suite check cases/tensor/* cases/triton/*
