// A four-stage pipeline of tensor copies, with so light a consumer that the
// mbarriers and the copies are most of its code. Each stage is handed back
// through the cluster's address of its mbarrier.
#include <cuda.h>
#include <ptx/common.h>

enum { STAGES = 4, WORDS = 1024, CONSUMERS = 128 };

__global__ void pipeline(const __grid_constant__ CUtensorMap a,
                         const __grid_constant__ CUtensorMap b, int steps,
                         int *sums) {
  __shared__ __align__(128) int tiles[STAGES][2][WORDS];
  __shared__ uint64_t is_full[STAGES], is_empty[STAGES];
  if (threadIdx.x < STAGES) {
    ptx_mbarrier_init_shared_cta_b64(&is_full[threadIdx.x], 1);
    ptx_mbarrier_init_shared_cta_b64(&is_empty[threadIdx.x], CONSUMERS);
    ptx_fence_proxy_async_shared_cta();
  }
  __syncthreads();

  if (threadIdx.x == CONSUMERS) {
#pragma unroll 1
    for (int step = 0; step < steps; step++) {
      int slot = step % STAGES;
      while (!ptx_mbarrier_try_wait_parity_shared_cta_b64(
          &is_empty[slot], (step / STAGES & 1) ^ 1)) {
      }
      ptx_mbarrier_arrive_expect_tx_shared_cta_b64(&is_full[slot],
                                                   sizeof tiles[0]);
      const int32_t corner[] = {step * 32, (int)blockIdx.x * 32};
      ptx_cp_async_bulk_tensor_2d_shared_cluster_global_tile_mbarrier_complete_tx_bytes(
          tiles[slot][0], &a, corner, &is_full[slot]);
      ptx_cp_async_bulk_tensor_2d_shared_cluster_global_tile_mbarrier_complete_tx_bytes(
          tiles[slot][1], &b, corner, &is_full[slot]);
    }
  } else if (threadIdx.x < CONSUMERS) {
    int sum = 0;
#pragma unroll 1
    for (int step = 0; step < steps; step++) {
      int slot = step % STAGES;
      while (!ptx_mbarrier_try_wait_parity_shared_cta_b64(&is_full[slot],
                                                          step / STAGES & 1)) {
      }
      sum += tiles[slot][0][threadIdx.x] * tiles[slot][1][threadIdx.x];
      ptx_mbarrier_arrive_release_cluster_shared_cluster_b64(&is_empty[slot]);
    }
    sums[blockIdx.x * CONSUMERS + threadIdx.x] = sum;
  }
}
