#!/bin/sh
# Usage: ./run         checks every case on the GPU
#        ./run time    times the kernels at full size
set -eu
cd "$(dirname "$0")"
if [ "$*" = time ]; then
  exec bin/device_suite time timed/*
elif [ $# -gt 0 ]; then
  echo "usage: $0 [time]" >&2
  exit 2
fi
# The GPU is held against the interpreter, so that is first held against its goldens.
bin/tilecheck golden --cases cases --goldens golden
exec bin/device_suite check cases/*/*
