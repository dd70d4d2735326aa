// One tile of a matrix product for the sm_100f family. The tensor core reads
// its inputs from shared memory, and sums in tensor memory. This kernel refers
// to shared memory by 32-bit addresses instead of pointers.
#include <ptx/common.h>

#include "product.h"

// Tensor memory has a lane for each row of the tile, and a column for each of
// its columns.
enum { TILE = 128, TILE_K = 64, THREADS = TILE };
enum { MATRIX_BYTES = TILE * TILE_K * sizeof(__half) };

// The instruction descriptor: f32 sums of K-major f16 inputs, then N and M.
constexpr uint32_t INSTRUCTION = 1 << 4 | TILE / 8 << 17 | TILE / 16 << 24;

// Builds a matrix descriptor for rows of 128 bytes, swizzled in groups of 8.
__device__ inline uint64_t descriptor(uint32_t address) {
  const uint64_t group_bytes = 1024, version = 1, swizzle_128 = 2;
  return (address & 0x3FFFF) >> 4 | 1 << 16 | (group_bytes >> 4) << 32 |
         version << 46 | swizzle_128 << 61;
}

__device__ inline void wait_for(uint32_t barrier) {
  while (!ptx_mbarrier_try_wait_parity_shared_cta_b64(barrier, 0)) {
  }
  ptx_tcgen05_fence_after_thread_sync();
}

// A barrier orders the tcgen05 instructions only between these fences.
__device__ inline void synchronize() {
  ptx_tcgen05_fence_before_thread_sync();
  ptx_barrier_sync(0);
  ptx_tcgen05_fence_after_thread_sync();
}

__global__ void __launch_bounds__(THREADS)
    multiply(const __grid_constant__ CUtensorMap a_map,
             const __grid_constant__ CUtensorMap b_map, float *c) {
  __shared__ __align__(1024) unsigned char matrices[2 * MATRIX_BYTES];
  __shared__ uint64_t barriers[2];
  __shared__ uint32_t allocation;
  uint32_t a = ptxspec_shared_address(matrices), b = a + MATRIX_BYTES;
  uint32_t is_loaded = ptxspec_shared_address(barriers),
           is_summed = is_loaded + 8;
  uint32_t warp = threadIdx.x / 32;

  if (warp == 0) {
    ptx_tcgen05_alloc_cta_group_1_sync_aligned_shared_cta_b32(&allocation,
                                                              TILE);
    ptx_tcgen05_relinquish_alloc_permit_cta_group_1_sync_aligned();
  } else if (threadIdx.x == 32) {
    ptx_mbarrier_init_shared_cta_b64(is_loaded, 1);
    ptx_mbarrier_init_shared_cta_b64(is_summed, 1);
    ptx_fence_proxy_async_shared_cta();
  }
  synchronize();
  uint32_t sums = allocation;

  if (warp == 0 && ptx_elect_sync(0xFFFFFFFF)) {
    const int32_t corner[] = {0, 0};
    ptx_mbarrier_arrive_expect_tx_shared_cta_b64(is_loaded, 2 * MATRIX_BYTES);
    ptx_cp_async_bulk_tensor_2d_shared_cluster_global_tile_mbarrier_complete_tx_bytes(
        a, &a_map, corner, is_loaded);
    ptx_cp_async_bulk_tensor_2d_shared_cluster_global_tile_mbarrier_complete_tx_bytes(
        b, &b_map, corner, is_loaded);
    wait_for(is_loaded);
    // Each product takes 16 elements, or 32 bytes, of every row.
#pragma unroll
    for (uint32_t offset = 0; offset < 2 * TILE_K; offset += 32)
      ptx_tcgen05_mma_cta_group_1_kind_f16(sums, descriptor(a + offset),
                                           descriptor(b + offset), INSTRUCTION,
                                           offset > 0);
    ptx_tcgen05_commit_cta_group_1_mbarrier_arrive_one_shared_cluster_b64(
        is_summed);
  }
  wait_for(is_summed);
  ptx_bar_warp_sync(0xFFFFFFFF);

  // A warp reads its own 32 lanes. The lane is the upper half of an address.
  for (uint32_t column = 0; column < TILE; column += 16) {
    float row[16];
    ptx_tcgen05_ld_sync_aligned_32x32b_x16_b32(row, sums + (warp * 32 << 16) +
                                                        column);
    ptx_tcgen05_wait_ld_sync_aligned();
    ptxspec_pin_f32(row, 16);
#pragma unroll
    for (int i = 0; i < 16; i++)
      c[threadIdx.x * TILE + column + i] = row[i];
  }
  synchronize();
  if (warp == 0)
    ptx_tcgen05_dealloc_cta_group_1_sync_aligned_b32(sums, TILE);
}

int main() {
  require_gpu("the sm_100f family", 10, 10);
  Product p = random_product(TILE, TILE, TILE_K);
  multiply<<<1, THREADS>>>(swizzled_matrix(p.a, p.m, p.k, TILE),
                           swizzled_matrix(p.b, p.n, p.k, TILE), p.c);
  finish_kernel();
  check_product(p);
}
