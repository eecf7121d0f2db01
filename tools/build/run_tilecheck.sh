#!/usr/bin/env bash
# Usage, as a Bazel test: run_tilecheck.sh TILECHECK COMMAND ARGUMENT...
# A diff writes test.xml itself, so that each pass is a test case of its own.
[[ $2 != diff ]] || set -- "$@" --junit "$XML_OUTPUT_FILE"
exec "$@"
