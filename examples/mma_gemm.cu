// A matrix product for sm_80 and later. cp.async fills one stage of shared
// memory while four warps multiply the other, with ldmatrix and mma.sync.
#include <ptx/common.h>

#include "product.h"

// The padding spreads the eight rows of an ldmatrix over all banks.
enum { TILE = 64, TILE_K = 32, PADDED_K = TILE_K + 8, THREADS = 128 };

struct alignas(16) Stage {
  __half a[TILE][PADDED_K], b[TILE][PADDED_K];
};

// Each copy moves 16 bytes, which is a quarter of a row.
__device__ inline void start_loading(Stage &stage, const __half *a,
                                     const __half *b, int k) {
#pragma unroll
  for (int first = 0; first < TILE; first += THREADS / 4) {
    int row = first + threadIdx.x / 4, column = threadIdx.x % 4 * 8;
    ptx_cp_async_cg_shared_global_16(&stage.a[row][column],
                                     &a[row * k + column]);
    ptx_cp_async_cg_shared_global_16(&stage.b[row][column],
                                     &b[row * k + column]);
  }
}

// Adds to the warp's 32 by 32 sums, which are two by four of mma's tiles.
__device__ inline void multiply_stage(float (&sums)[2][4][4],
                                      const Stage &stage, int row, int column) {
  int lane = threadIdx.x % 32;
#pragma unroll
  for (int k = 0; k < TILE_K; k += 16) {
    // One ldmatrix gives one tile of A, or two of B.
    uint32_t a[2][4], b[2][4];
#pragma unroll
    for (int i = 0; i < 2; i++) {
      ptx_ldmatrix_sync_aligned_m8n8_x4_shared_b16(
          a[i], &stage.a[row + i * 16 + lane % 16][k + lane / 16 * 8]);
      ptx_ldmatrix_sync_aligned_m8n8_x4_shared_b16(
          b[i], &stage.b[column + i * 16 + lane / 16 * 8 + lane % 8]
                        [k + lane / 8 % 2 * 8]);
    }
#pragma unroll
    for (int i = 0; i < 2; i++)
#pragma unroll
      for (int j = 0; j < 4; j++)
        ptx_mma_sync_aligned_m16n8k16_row_col_f32_f16_f16_f32(
            sums[i][j], a[i], &b[j / 2][j % 2 * 2], sums[i][j]);
  }
}

__global__ void __launch_bounds__(THREADS)
    multiply(const __half *a, const __half *b, float *c, int n, int k) {
  __shared__ Stage stages[2];
  int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  int row = warp / 2 * 32, column = warp % 2 * 32;
  a += (size_t)blockIdx.y * TILE * k;
  b += (size_t)blockIdx.x * TILE * k;

  float sums[2][4][4] = {};
  start_loading(stages[0], a, b, k);
  ptx_cp_async_commit_group();
  for (int step = 0; step < k / TILE_K; step++) {
    int next = (step + 1) * TILE_K;
    if (next < k)
      start_loading(stages[(step + 1) % 2], a + next, b + next, k);
    ptx_cp_async_commit_group();
    ptx_cp_async_wait_group(1);
    ptx_bar_sync(0);
    multiply_stage(sums, stages[step % 2], row, column);
    ptx_bar_sync(0);
  }

  // A lane holds two columns of each tile, in two rows that are eight apart.
  c += (size_t)(blockIdx.y * TILE + row + lane / 4) * n + blockIdx.x * TILE +
       column + lane % 4 * 2;
#pragma unroll
  for (int i = 0; i < 4; i++)
#pragma unroll
    for (int j = 0; j < 4; j++) {
      const float *pair = &sums[i / 2][j][i % 2 * 2];
      *(float2 *)&c[(size_t)i * 8 * n + j * 8] = make_float2(pair[0], pair[1]);
    }
}

int main() {
  require_gpu("sm_80 or later", 8);
  Product p = random_product(128, 192, 160);
  multiply<<<dim3(p.n / TILE, p.m / TILE), THREADS>>>(p.a, p.b, p.c, p.n, p.k);
  finish_kernel();
  check_product(p);
}
