#if defined(__NVPTX__) && !defined(__CUDA__) && __STDC_HOSTED__
typedef __INT8_TYPE__ int8_t;
typedef __UINT8_TYPE__ uint8_t;
#endif

#if PTXSPEC_HOST_PASS
#define PTXSPEC_FROM(address, number, cuda) ((void *)(address))
#elif defined(__NVCC__)
#define PTXSPEC_FROM(address, number, cuda) __cvta_##cuda##_to_generic(address)
#else
#define PTXSPEC_FROM(address, number, cuda)                                    \
  ((void *)(__attribute__((address_space(number))) void *)(address))
#endif

// Each defines ptxspec_from_NAME, which converts an address in a state space to
// a generic pointer.
#define PTXSPEC_BUILTIN_FROM(name, number, cuda)                               \
  PTXSPEC_INLINE void *ptxspec_from_##name(uint64_t address) {                 \
    return PTXSPEC_FROM(address, number, cuda);                                \
  }

#define PTXSPEC_ASM_FROM(name, cvta)                                           \
  PTXSPEC_INLINE void *ptxspec_from_##name(uint64_t address) {                 \
    void *p;                                                                   \
    __asm__("cvta." cvta ".u64 %0, %1;" : "=l"(p) : "l"(address));             \
    return p;                                                                  \
  }
