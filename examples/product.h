// The host's side of the matrix products: their inputs, and the check.
#ifndef EXAMPLES_PRODUCT_H
#define EXAMPLES_PRODUCT_H

#include <cuda_fp16.h>

#include "host.h"

// C = A * transpose(B). A has m rows and B has n, each of k elements.
struct Product {
  int m, n, k;
  __half *a, *b;
  float *c;
};

// Small integers, so that every sum is exact in any order.
inline __half *random_matrix(int count) {
  __half *values = allocate<__half>(count);
  for (int i = 0; i < count; i++)
    values[i] = __float2half((float)(rand() % 9 - 4));
  return values;
}

inline Product random_product(int m, int n, int k) {
  return {m,
          n,
          k,
          random_matrix(m * k),
          random_matrix(n * k),
          allocate<float>(m * n)};
}

// A tile's row is 64 elements, or 128 bytes, and is swizzled in that width.
inline CUtensorMap swizzled_matrix(const __half *values, int rows, int k,
                                   int tile_rows) {
  return tiled_matrix(values, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, k, rows, 64,
                      tile_rows, CU_TENSOR_MAP_SWIZZLE_128B);
}

inline void check_product(const Product &p) {
  for (int i = 0; i < p.m * p.n; i++) {
    const __half *a = p.a + i / p.n * p.k, *b = p.b + i % p.n * p.k;
    float sum = 0;
    for (int j = 0; j < p.k; j++)
      sum += __half2float(a[j]) * __half2float(b[j]);
    if (p.c[i] == sum)
      continue;
    fprintf(stderr, "C[%d][%d] is %g, not %g\n", i / p.n, i % p.n, p.c[i], sum);
    exit(EXIT_FAILURE);
  }
  puts("ok");
}

#endif
