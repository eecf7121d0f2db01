// What suits the vector registers of the processor that the compiler runs on.
#pragma once

typedef struct TcHostVectors {
  int lanes;    // Two registers of f32, so that neighbouring instructions do not wait for each other.
  int dot_rows; // So many such vectors of sums leave registers for a vector of each factor.
} TcHostVectors;

static inline TcHostVectors tc_host_vectors(void) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f")) return (TcHostVectors){32, 8};
  return (TcHostVectors){__builtin_cpu_supports("avx") ? 16 : 8, 6};
#else
  return (TcHostVectors){8, 8};
#endif
}
