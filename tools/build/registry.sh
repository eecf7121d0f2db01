#!/usr/bin/env bash
# Usage: registry.sh HEADER PREFIX TABLE TYPE FILE...
# Prints the C file that registry.bzl describes.
set -euo pipefail

header=$1 prefix=$2 table=$3 type=$4
shift 4
mapfile -t names < <(sed -nE "s/^const $type (${prefix}[a-z0-9_]+) =.*/\1/p" "$@" | LC_ALL=C sort)

printf '#include <stddef.h>\n\n#include "%s"\n\n' "$header"
printf "extern const $type %s;\n" "${names[@]}"
printf '\nconst %s *const %s[] = {\n' "$type" "$table"
printf '    &%s,\n' "${names[@]}"
printf '    NULL,\n};\n'
