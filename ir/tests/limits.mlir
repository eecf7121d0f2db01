// RUN: (printf 'module attributes {a = '; printf '[%%.0s' {1..9999}) | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=NESTING
// RUN: printf 'module {%%.0s' {1..9999} | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=NESTING
// RUN: (printf '#map = affine_map<(i) -> (i'; printf ' + i%%.0s' {1..9999}) | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=NESTING
// NESTING: error: nested deeper than the limit of 200 levels

// RUN: (printf '!t = tensor<'; printf '1x%%.0s' {1..17}; printf 'f32>') | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=RANK
// RANK: error: the rank is over the limit of 16

// RUN: echo '!t = tensor<2097152x1048576xf32>' | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=ELEMENTS
// ELEMENTS: error: this shape is over the limit of 2^40 elements

// RUN: (printf 'module attributes {'; printf 'a%%d, ' {0..1000}) | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=ATTRIBUTES
// ATTRIBUTES: error: more attributes than the limit of 1000

// Each alias is twice the one before.
// RUN: (echo '#a0 = 1'; for i in {1..60}; do echo "#a$i = [#a$((i - 1)), #a$((i - 1))]"; done) | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=ALIASES
// ALIASES: error: aliases expand to more than the limit of 1024 MiB
