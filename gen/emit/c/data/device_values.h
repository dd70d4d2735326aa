#if defined(__CUDACC_RTC__) ||                                                 \
    (defined(__NVPTX__) && !defined(__CUDA__) && __STDC_HOSTED__)
typedef signed char int8_t;
typedef unsigned char uint8_t;
#endif

// The element types of vectors that also accept an array of another type.
typedef uint8_t __attribute__((__may_alias__)) ptxspec_bits8;
typedef uint16_t __attribute__((__may_alias__)) ptxspec_bits16;
typedef uint32_t __attribute__((__may_alias__)) ptxspec_bits32;
typedef uint64_t __attribute__((__may_alias__)) ptxspec_bits64;

// The inverse of PTXSPEC_TO.
#if PTXSPEC_HOST_PASS
#define PTXSPEC_FROM(address, number, cuda) ((void *)(address))
#elif defined(__NVCC__) || defined(__CUDACC_RTC__)
#define PTXSPEC_FROM(address, number, cuda) __cvta_##cuda##_to_generic(address)
#else
#define PTXSPEC_FROM(address, number, cuda)                                    \
  ((void *)(__attribute__((address_space(number))) void *)(address))
#endif

// These two macros define two functions for a state space. ptxspec_from_NAME
// converts an address in that space to a generic pointer. ptxspec_expect_NAME
// tests a generic pointer if PTXSPEC_DEBUG is defined. It does not use
// __builtin_assume, because a compiler deletes the code after an assumption
// that it can prove false.
#define PTXSPEC_BUILTIN_FROM(name, cvta, number, cuda)                         \
  PTXSPEC_INLINE void *ptxspec_from_##name(uint64_t address) {                 \
    return PTXSPEC_FROM(address, number, cuda);                                \
  }                                                                            \
  PTXSPEC_INLINE void ptxspec_expect_##name(const void *p) {                   \
    PTXSPEC_EXPECT(p, cvta);                                                   \
  }

#define PTXSPEC_ASM_FROM(name, cvta)                                           \
  PTXSPEC_INLINE void *ptxspec_from_##name(uint64_t address) {                 \
    void *p;                                                                   \
    __asm__("cvta." cvta ".u64 %0, %1;" : "=l"(p) : "l"(address));             \
    return p;                                                                  \
  }                                                                            \
  PTXSPEC_INLINE void ptxspec_expect_##name(const void *p) {                   \
    PTXSPEC_EXPECT(p, cvta);                                                   \
  }

#if PTXSPEC_HAS_WRAPPERS
// Returns the 32-bit shared memory address of p, which may be in another CTA.
PTXSPEC_INLINE uint32_t ptxspec_shared_address(const void *p) {
  return (uint32_t)PTXSPEC_TO(p, 3, shared);
}

// The inverse of ptxspec_shared_address. Only pass the result straight to a
// wrapper, because the compiler assumes that it points into this CTA.
PTXSPEC_INLINE void *ptxspec_shared_operand(uint64_t address) {
  return PTXSPEC_FROM(address, 3, shared);
}

// The compiler cannot move a use of the values across a call of ptxspec_pin_*.
// Call one after waiting for an instruction that writes them asynchronously.
#define PTXSPEC_PIN(name, Value, constraint)                                   \
  PTXSPEC_INLINE void name(Value *values, int count) {                         \
    _Pragma("unroll") for (int i = 0; i < count; i++) __asm__ volatile(        \
        "" : constraint(values[i])::"memory");                                 \
  }
PTXSPEC_PIN(ptxspec_pin_f32, float, "+f")
PTXSPEC_PIN(ptxspec_pin_b32, ptxspec_bits32, "+r")

// Implements ptxspec_as_global. The asm hides where the pointer came from, so
// the compiler can never prove that it is not global and delete its uses.
PTXSPEC_INLINE void *ptxspec_global_pointer(const void *p) {
  uint64_t address = (uint64_t)p;
  PTXSPEC_EXPECT(p, "global");
#if !PTXSPEC_HOST_PASS
  __asm__("cvta.to.global.u64 %0, %0;" : "+l"(address));
#endif
  return PTXSPEC_FROM(address, 1, global);
}

// Returns p as a pointer that the compiler knows to point into global memory.
#ifdef __cplusplus
extern "C++" template <class Type>
PTXSPEC_INLINE Type *ptxspec_as_global(Type *p) {
  return (Type *)ptxspec_global_pointer((const void *)p);
}
#else
#define ptxspec_as_global(p)                                                   \
  ((__typeof__(&*(p)))ptxspec_global_pointer((const void *)(p)))
#endif
#endif
