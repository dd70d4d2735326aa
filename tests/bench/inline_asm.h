// Stands in for the generated headers, so that the same kernels can be built on
// plain inline asm. It is written as kernel libraries are: constants are
// immediates, and a pointer into shared memory goes through CUDA's conversion.
// With WITH_CUDA_PTX, it uses cuda::ptx for the pipeline's instructions.
#ifndef BENCH_INLINE_ASM_H
#define BENCH_INLINE_ASM_H

#include <stdint.h>

#define INLINE static __device__ __forceinline__
#define PLAIN(text) asm volatile(text ::: "memory")

INLINE uint32_t shared(const void *p) {
  return (uint32_t)__cvta_generic_to_shared(p);
}
INLINE uint32_t shared(uint32_t address) { return address; }
#define ptxspec_shared_address shared

#ifdef WITH_CUDA_PTX
#include <cuda/ptx>
namespace ptx = cuda::ptx;

#define ptx_mbarrier_init_shared_cta_b64(barrier, count)                       \
  ptx::mbarrier_init(barrier, (uint32_t)(count))
#define ptx_mbarrier_try_wait_parity_shared_cta_b64(barrier, phase)            \
  ptx::mbarrier_try_wait_parity(barrier, (uint32_t)(phase))
#define ptx_mbarrier_arrive_shared_cta_b64(barrier)                            \
  ptx::mbarrier_arrive(barrier)
#define ptx_mbarrier_arrive_release_cluster_shared_cluster_b64(barrier)        \
  ptx::mbarrier_arrive(ptx::sem_release, ptx::scope_cluster,                   \
                       ptx::space_cluster, barrier)
#define ptx_mbarrier_arrive_expect_tx_shared_cta_b64(barrier, bytes)           \
  ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta,             \
                                 ptx::space_shared, barrier,                   \
                                 (uint32_t)(bytes))
#define ptx_fence_proxy_async_shared_cta()                                     \
  ptx::fence_proxy_async(ptx::space_shared)
#define TENSOR_COPY(to, map, corner, barrier)                                  \
  ptx::cp_async_bulk_tensor(ptx::space_cluster, ptx::space_global, to, map,    \
                            corner, barrier)
#else
#define ptx_mbarrier_init_shared_cta_b64(barrier, count)                       \
  asm volatile(                                                                \
      "mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(shared(barrier)),        \
      "n"((int)count)                                                          \
      : "memory")
#define ptx_mbarrier_try_wait_parity_shared_cta_b64(barrier, phase)            \
  TRY_WAIT("", barrier, phase)
#define ptx_mbarrier_arrive_shared_cta_b64(barrier)                            \
  asm volatile(                                                                \
      "mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(shared(barrier))        \
      : "memory")
#define ptx_mbarrier_arrive_release_cluster_shared_cluster_b64(barrier)        \
  asm volatile(                                                                \
      "mbarrier.arrive.release.cluster.shared::cluster.b64 _, [%0];" ::"r"(    \
          shared(barrier))                                                     \
      : "memory")
#define ptx_mbarrier_arrive_expect_tx_shared_cta_b64(barrier, bytes)           \
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"( \
                   shared(barrier)),                                           \
               "n"((int)(bytes))                                               \
               : "memory")
#define ptx_fence_proxy_async_shared_cta()                                     \
  PLAIN("fence.proxy.async.shared::cta;")
#define TENSOR_COPY(to, map, corner, barrier)                                  \
  asm volatile(                                                                \
      "cp.async.bulk.tensor.2d.shared::cluster.global.tile"                    \
      ".mbarrier::complete_tx::bytes [%0], [%1, {%2, %3}], [%4];" ::"r"(       \
          shared(to)),                                                         \
      "l"(map), "r"(corner[0]), "r"(corner[1]), "r"(shared(barrier))           \
      : "memory")
#endif

#define TRY_WAIT(order, barrier, phase)                                        \
  ({                                                                           \
    uint32_t done;                                                             \
    asm volatile("{ .reg .pred p; mbarrier.try_wait.parity" order              \
                 ".shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"       \
                 : "=r"(done)                                                  \
                 : "r"(shared(barrier)), "r"(phase)                            \
                 : "memory");                                                  \
    done;                                                                      \
  })
#define ptx_mbarrier_try_wait_parity_acquire_cluster_shared_cta_b64(...)       \
  TRY_WAIT(".acquire.cluster", __VA_ARGS__)
#define ptx_mbarrier_try_wait_parity_shared_b64                                \
  ptx_mbarrier_try_wait_parity_shared_cta_b64
#define ptx_mbarrier_init_shared_b64 ptx_mbarrier_init_shared_cta_b64
#define ptx_mbarrier_arrive_expect_tx_shared_b64                               \
  ptx_mbarrier_arrive_expect_tx_shared_cta_b64
#define ptx_cp_async_bulk_tensor_2d_shared_cluster_global_tile_mbarrier_complete_tx_bytes \
  TENSOR_COPY

#define ptx_bar_sync(id) PLAIN("bar.sync " #id ";")
#define ptx_barrier_sync(id) PLAIN("barrier.sync " #id ";")
#define ptx_bar_warp_sync(mask) PLAIN("bar.warp.sync " #mask ";")
#define ptx_barrier_cluster_arrive_relaxed()                                   \
  PLAIN("barrier.cluster.arrive.relaxed;")
#define ptx_barrier_cluster_wait() PLAIN("barrier.cluster.wait;")
#define ptx_fence_mbarrier_init_release_cluster()                              \
  PLAIN("fence.mbarrier_init.release.cluster;")
#define ptx_elect_sync(mask)                                                   \
  ({                                                                           \
    uint32_t is_leader;                                                        \
    asm volatile("{ .reg .pred p; elect.sync _|p, " #mask                      \
                 "; selp.u32 %0, 1, 0, p; }"                                   \
                 : "=r"(is_leader));                                           \
    is_leader;                                                                 \
  })

#define FOUR(c, a, i) c(a[i]), c(a[i + 1]), c(a[i + 2]), c(a[i + 3])
#define SIXTEEN(c, a, i)                                                       \
  FOUR(c, a, i), FOUR(c, a, i + 4), FOUR(c, a, i + 8), FOUR(c, a, i + 12)

INLINE void ptxspec_pin_f32(float *values, int count) {
#pragma unroll
  for (int i = 0; i < count; i++)
    asm volatile("" : "+f"(values[i])::"memory");
}

#define ptx_cp_async_cg_shared_global_16(to, from)                             \
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared(to)),  \
               "l"(from)                                                       \
               : "memory")
#define ptx_cp_async_commit_group() PLAIN("cp.async.commit_group;")
#define ptx_cp_async_wait_group(n) PLAIN("cp.async.wait_group " #n ";")
#define ptx_ldmatrix_sync_aligned_m8n8_x4_shared_b16(r, from)                  \
  asm volatile(                                                                \
      "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"       \
      : FOUR("=r", r, 0)                                                       \
      : "r"(shared(from))                                                      \
      : "memory")
#define ptx_mma_sync_aligned_m16n8k16_row_col_f32_f16_f16_f32(d, a, b, c)      \
  asm volatile(                                                                \
      "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "                     \
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"        \
      : FOUR("+f", d, 0)                                                       \
      : FOUR("r", a, 0), "r"((b)[0]), "r"((b)[1]))

#define ptx_wgmma_fence_sync_aligned() PLAIN("wgmma.fence.sync.aligned;")
#define ptx_wgmma_commit_group_sync_aligned()                                  \
  PLAIN("wgmma.commit_group.sync.aligned;")
#define ptx_wgmma_wait_group_sync_aligned(n)                                   \
  PLAIN("wgmma.wait_group.sync.aligned " #n ";")
#define ptx_wgmma_mma_async_sync_aligned_m64n128k16_f32_f16_f16(d, a, b, add,  \
                                                                ...)           \
  asm volatile(                                                                \
      "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 "                   \
      "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, "     \
      "%15, "                                                                  \
      "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, " \
      "%30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, " \
      "%44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, " \
      "%58, %59, %60, %61, %62, %63}, %64, %65, %66, " #__VA_ARGS__ ";"        \
      : SIXTEEN("+f", d, 0), SIXTEEN("+f", d, 16), SIXTEEN("+f", d, 32),       \
        SIXTEEN("+f", d, 48)                                                   \
      : "l"(a), "l"(b), "n"((int)add)                                          \
      : "memory")

#define ptx_tcgen05_fence_before_thread_sync()                                 \
  PLAIN("tcgen05.fence::before_thread_sync;")
#define ptx_tcgen05_fence_after_thread_sync()                                  \
  PLAIN("tcgen05.fence::after_thread_sync;")
#define ptx_tcgen05_wait_ld_sync_aligned()                                     \
  PLAIN("tcgen05.wait::ld.sync.aligned;")
#define ptx_tcgen05_relinquish_alloc_permit_cta_group_1_sync_aligned()         \
  PLAIN("tcgen05.relinquish_alloc_permit.cta_group::1.sync.aligned;")
#define ptx_tcgen05_alloc_cta_group_1_sync_aligned_shared_cta_b32(to, columns) \
  asm volatile(                                                                \
      "tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [%0], %1;" ::   \
          "r"(shared(to)),                                                     \
      "n"((int)columns)                                                        \
      : "memory")
#define ptx_tcgen05_dealloc_cta_group_1_sync_aligned_b32(address, columns)     \
  asm volatile(                                                                \
      "tcgen05.dealloc.cta_group::1.sync.aligned.b32 %0, %1;" ::"r"(address),  \
      "n"((int)columns)                                                        \
      : "memory")
#define ptx_tcgen05_mma_cta_group_1_kind_f16(d, a, b, instruction, add)        \
  asm volatile(                                                                \
      "{ .reg .pred p; setp.ne.u32 p, %4, 0; "                                 \
      "tcgen05.mma.cta_group::1.kind::f16 [%0], %1, %2, %3, p; }" ::"r"(d),    \
      "l"(a), "l"(b), "r"(instruction), "r"((uint32_t)(add))                   \
      : "memory")
#define ptx_tcgen05_commit_cta_group_1_mbarrier_arrive_one_shared_cluster_b64( \
    barrier)                                                                   \
  asm volatile("tcgen05.commit.cta_group::1.mbarrier::arrive::one"             \
               ".shared::cluster.b64 [%0];" ::"r"(shared(barrier))             \
               : "memory")
#define ptx_tcgen05_ld_sync_aligned_32x32b_x16_b32(r, address)                 \
  asm volatile("tcgen05.ld.sync.aligned.32x32b.x16.b32 {%0, %1, %2, %3, %4, "  \
               "%5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15}, [%16];"     \
               : SIXTEEN("=f", r, 0)                                           \
               : "r"(address)                                                  \
               : "memory")

#endif
