#!/usr/bin/env bash
# Usage: op_ids.sh FILE...
# Prints ir/op_ids.h, which has an id for each row in the files. A row is a line that opens with the op's name:
#   {"arith.addi", ...      or      SOME_MACRO("linalg.matmul", ...
set -euo pipefail

names=$(sed -nE 's/^ *(\{|[A-Z_]+\()"([a-z_]+\.[A-Za-z0-9_.]+)",.*/\2/p' "$@" | LC_ALL=C sort)

printf '// Generated from the rows of ir/dialects.\n#pragma once\n\n'
printf 'typedef enum TcOpId {\n  TC_OP_UNKNOWN,\n'
sed -E 's/\./_/g; s/.*/  TC_OP_\U&,/' <<<"$names"
printf '  TC_OP_ID_COUNT,\n} TcOpId;\n\n'
printf '// The dialects that have rows, so that a mistyped one does not compile either.\n'
cut -d. -f1 <<<"$names" | uniq | sed -E 's/.*/#define TC_DIALECT_\U&\E "&"/'
printf '\n// In the order of the ids, which is alphabetical.\n#define TC_OP_NAMES ""'
sed -E 's/.*/, "&"/' <<<"$names" | tr -d '\n'
printf '\n'
