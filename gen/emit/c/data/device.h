// A plain host compiler sees no wrappers. The host pass of a CUDA compiler also
// parses the kernels, so it sees every wrapper and rejects none.
#if defined(__CUDACC__) || defined(__CUDA__) || defined(__NVPTX__)
#define PTXSPEC_HAS_WRAPPERS 1
#else
#define PTXSPEC_HAS_WRAPPERS 0
#endif

#ifdef __CUDA_ARCH__
#define PTXSPEC_HOST_PASS 0
#define PTXSPEC_SM (__CUDA_ARCH__ / 10)
#else
#define PTXSPEC_HOST_PASS 1
#define PTXSPEC_SM 0
#endif
#define PTXSPEC_IS(sm, suffix)                                                 \
  (PTXSPEC_SM == (sm) && PTXSPEC_SUFFIX == (suffix))

#ifndef __cplusplus
#include <stdbool.h>
#endif
#if defined(__NVPTX__) && !defined(__CUDA__) && __STDC_HOSTED__
// <stdint.h> would be the host's header, which does not compile for a GPU.
typedef __INT16_TYPE__ int16_t;
typedef __UINT16_TYPE__ uint16_t;
typedef __INT32_TYPE__ int32_t;
typedef __UINT32_TYPE__ uint32_t;
typedef __INT64_TYPE__ int64_t;
typedef __UINT64_TYPE__ uint64_t;
#elif defined(__CUDACC_RTC__)
// NVRTC has no __asm__ and no <stdint.h>. The types match <cuda/std/cstdint>.
typedef signed short int16_t;
typedef unsigned short uint16_t;
typedef signed int int32_t;
typedef unsigned int uint32_t;
typedef signed long long int64_t;
typedef unsigned long long uint64_t;
#define __asm__ asm
#else
#include <stdint.h>
#endif

#if defined(__NVCC__) || defined(__CUDACC_RTC__)
#define PTXSPEC_INLINE static __device__ __forceinline__
#elif defined(__CUDA__)
#define PTXSPEC_INLINE static inline __attribute__((device, always_inline))
#else
#define PTXSPEC_INLINE static inline __attribute__((always_inline))
#endif

// Converts an immediate to int64_t. `| 0` compiles only for an integer.
#define PTXSPEC_INT(x) ((int64_t)((x) | 0))
// True if x is one of low, low + step, low + 2 * step, ... up to high.
#define PTXSPEC_IN(x, low, high, step)                                         \
  (PTXSPEC_INT(x) >= (low) && PTXSPEC_INT(x) <= (high) &&                      \
   ((uint64_t)PTXSPEC_INT(x) - (uint64_t)(low)) % (step) == 0)

// Only headers from the first release of ptxspec use these three macros.
#ifdef __cplusplus
#define PTXSPEC_CHECK(test, why) static_assert(test, why)
#else
#define PTXSPEC_CHECK(test, why) __extension__ _Static_assert(test, why)
#endif
#define PTXSPEC_REFUSED(why) PTXSPEC_INLINE __attribute__((unavailable(why)))
#define PTXSPEC_CHECK_CONSTANT(x)                                              \
  PTXSPEC_CHECK((PTXSPEC_INT(x) | 1) != 0, "it must be a constant")

// PTXSPEC_EACH_N expands to the asm operands a[i] to a[i + N - 1], each with
// the constraint c.
#define PTXSPEC_EACH_4(c, a, i) c(a[i]), c(a[i + 1]), c(a[i + 2]), c(a[i + 3])
#define PTXSPEC_EACH_8(c, a, i)                                                \
  PTXSPEC_EACH_4(c, a, i), PTXSPEC_EACH_4(c, a, i + 4)
#define PTXSPEC_EACH_16(c, a, i)                                               \
  PTXSPEC_EACH_8(c, a, i), PTXSPEC_EACH_8(c, a, i + 8)
#define PTXSPEC_EACH_32(c, a, i)                                               \
  PTXSPEC_EACH_16(c, a, i), PTXSPEC_EACH_16(c, a, i + 16)
#define PTXSPEC_EACH_64(c, a, i)                                               \
  PTXSPEC_EACH_32(c, a, i), PTXSPEC_EACH_32(c, a, i + 32)
#define PTXSPEC_EACH_128(c, a, i)                                              \
  PTXSPEC_EACH_64(c, a, i), PTXSPEC_EACH_64(c, a, i + 64)

// PTXSPEC_TO converts a generic pointer with the compiler's own builtin. clang
// identifies the state space by LLVM's `number`, and nvcc by its `cuda` name.
#if PTXSPEC_HOST_PASS
#define PTXSPEC_TRAP() ((void)0)
#define PTXSPEC_TO(p, number, cuda) ((uint64_t)(p))
#elif defined(__NVCC__) || defined(__CUDACC_RTC__)
#define PTXSPEC_TRAP() __trap()
#define PTXSPEC_TO(p, number, cuda) __cvta_generic_to_##cuda(p)
#else
#define PTXSPEC_TRAP() __builtin_trap()
#define PTXSPEC_TO(p, number, cuda)                                            \
  ((uint64_t)(const __attribute__((address_space(number))) void *)(p))
#endif

// If PTXSPEC_DEBUG is defined, this traps unless p points into the given space.
// The test is inline asm, so that the optimizer cannot assume that it passes.
#ifdef PTXSPEC_DEBUG
#define PTXSPEC_EXPECT(p, cvta)                                                \
  do {                                                                         \
    uint32_t inside;                                                           \
    __asm__("{ .reg .pred p0; isspacep." cvta " p0, %1; "                      \
            "selp.u32 %0, 1, 0, p0; }"                                         \
            : "=r"(inside)                                                     \
            : "l"(p));                                                         \
    if (!inside)                                                               \
      PTXSPEC_TRAP();                                                          \
  } while (0)
#else
#define PTXSPEC_EXPECT(p, cvta) ((void)(p))
#endif

// These two macros define ptxspec_to_NAME, which converts a generic pointer to
// an address in a state space. Only headers from the first release of ptxspec
// call ptxspec_assume_NAME.
#define PTXSPEC_BUILTIN_SPACE(name, Address, cvta, number, cuda)               \
  PTXSPEC_INLINE Address ptxspec_to_##name(const void *p) {                    \
    PTXSPEC_EXPECT(p, cvta);                                                   \
    return (Address)PTXSPEC_TO(p, number, cuda);                               \
  }                                                                            \
  PTXSPEC_INLINE void ptxspec_assume_##name(const void *p) {                   \
    PTXSPEC_EXPECT(p, cvta);                                                   \
  }

#define PTXSPEC_ASM_SPACE(name, Address, cvta)                                 \
  PTXSPEC_INLINE Address ptxspec_to_##name(const void *p) {                    \
    uint64_t address;                                                          \
    PTXSPEC_EXPECT(p, cvta);                                                   \
    __asm__("cvta.to." cvta ".u64 %0, %1;" : "=l"(address) : "l"(p));          \
    return (Address)address;                                                   \
  }                                                                            \
  PTXSPEC_INLINE void ptxspec_assume_##name(const void *p) {                   \
    PTXSPEC_EXPECT(p, cvta);                                                   \
  }
