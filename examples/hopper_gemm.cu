// A pipelined matrix product for sm_90a. One warp keeps four stages of shared
// memory filled through the tensor memory accelerator, and two warpgroups
// multiply them with wgmma. Each stage has two mbarriers: full and empty.
#include <ptx/common.h>

#include "product.h"

enum { TILE = 128, TILE_K = 64, STAGES = 4 };
enum { CONSUMER_WARPS = 8, THREADS = 32 * (CONSUMER_WARPS + 1) };

struct Stage {
  __half a[TILE][TILE_K], b[TILE][TILE_K];
};

struct Pipeline {
  Stage stages[STAGES];
  uint64_t is_full[STAGES], is_empty[STAGES];
};

__device__ inline void wait_for(uint64_t *barrier, uint32_t phase) {
  while (!ptx_mbarrier_try_wait_parity_shared_cta_b64(barrier, phase)) {
  }
}

// Builds a matrix descriptor for rows of 128 bytes, swizzled in groups of 8.
__device__ inline uint64_t descriptor(const __half *first) {
  const uint64_t group_bytes = 1024, swizzle_128 = 1;
  uint64_t start = (ptxspec_shared_address(first) & 0x3FFFF) >> 4;
  return start | 1 << 16 | (group_bytes >> 4) << 32 | swizzle_128 << 62;
}

__device__ inline void produce(Pipeline &pipeline, const CUtensorMap *a,
                               const CUtensorMap *b, int steps) {
  for (int step = 0; step < steps; step++) {
    int slot = step % STAGES;
    uint64_t *is_full = &pipeline.is_full[slot];
    // A new mbarrier counts as having just finished an odd phase.
    wait_for(&pipeline.is_empty[slot], (step / STAGES & 1) ^ 1);
    ptx_mbarrier_arrive_expect_tx_shared_cta_b64(is_full, sizeof(Stage));
    const int32_t a_corner[] = {step * TILE_K, (int)blockIdx.y * TILE};
    const int32_t b_corner[] = {step * TILE_K, (int)blockIdx.x * TILE};
    ptx_cp_async_bulk_tensor_2d_shared_cluster_global_tile_mbarrier_complete_tx_bytes(
        pipeline.stages[slot].a, a, a_corner, is_full);
    ptx_cp_async_bulk_tensor_2d_shared_cluster_global_tile_mbarrier_complete_tx_bytes(
        pipeline.stages[slot].b, b, b_corner, is_full);
  }
}

// Each warpgroup computes 64 rows of the tile, and each of its warps 16.
__device__ inline void consume(Pipeline &pipeline, float *c, int n, int steps) {
  int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  float sums[TILE / 2] = {};
  ptxspec_pin_f32(sums, TILE / 2);
  for (int step = 0; step < steps; step++) {
    const Stage &stage = pipeline.stages[step % STAGES];
    wait_for(&pipeline.is_full[step % STAGES], step / STAGES & 1);
    ptx_wgmma_fence_sync_aligned();
#pragma unroll
    for (int k = 0; k < TILE_K; k += 16)
      ptx_wgmma_mma_async_sync_aligned_m64n128k16_f32_f16_f16(
          sums, descriptor(&stage.a[warp / 4 * 64][k]),
          descriptor(&stage.b[0][k]), true, 1, 1, 0, 0);
    ptx_wgmma_commit_group_sync_aligned();
    // Wait only for the previous step's products, and then release its stage.
    ptx_wgmma_wait_group_sync_aligned(1);
    if (step > 0 && lane == 0)
      ptx_mbarrier_arrive_shared_cta_b64(
          &pipeline.is_empty[(step - 1) % STAGES]);
  }
  ptx_wgmma_wait_group_sync_aligned(0);
  ptxspec_pin_f32(sums, TILE / 2);

  // A lane holds two of every eight columns, in two rows that are eight apart.
  int row = blockIdx.y * TILE + warp * 16 + lane / 4;
  float *corner = c + (size_t)row * n + blockIdx.x * TILE + lane % 4 * 2;
#pragma unroll
  for (int i = 0; i < TILE / 2; i += 2)
    *(float2 *)&corner[(size_t)(i / 2 % 2 * 8) * n + i / 4 * 8] =
        make_float2(sums[i], sums[i + 1]);
}

__global__ void __launch_bounds__(THREADS)
    multiply(const __grid_constant__ CUtensorMap a,
             const __grid_constant__ CUtensorMap b, float *c, int n, int k) {
  extern __shared__ __align__(1024) unsigned char memory[];
  Pipeline &pipeline = *(Pipeline *)memory;
  if (threadIdx.x == 0) {
    for (int slot = 0; slot < STAGES; slot++) {
      ptx_mbarrier_init_shared_cta_b64(&pipeline.is_full[slot], 1);
      ptx_mbarrier_init_shared_cta_b64(&pipeline.is_empty[slot],
                                       CONSUMER_WARPS);
    }
    // The copies reach the mbarriers through the async proxy.
    ptx_fence_proxy_async_shared_cta();
  }
  ptx_barrier_sync(0);

  if (threadIdx.x < 32 * CONSUMER_WARPS)
    consume(pipeline, c, n, k / TILE_K);
  else if (ptx_elect_sync(0xFFFFFFFF))
    produce(pipeline, &a, &b, k / TILE_K);
}

int main() {
  require_gpu("sm_90", 9, 9);
  Product p = random_product(256, 384, 640);
  CHECK(cudaFuncSetAttribute(
      multiply, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Pipeline)));
  multiply<<<dim3(p.n / TILE, p.m / TILE), THREADS, sizeof(Pipeline)>>>(
      swizzled_matrix(p.a, p.m, p.k, TILE),
      swizzled_matrix(p.b, p.n, p.k, TILE), p.c, p.n, p.k);
  finish_kernel();
  check_product(p);
}
