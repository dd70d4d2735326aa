// The newest PTX version that the compiler can write, and the oldest: 88 is PTX
// ISA 8.8. A CUDA release writes just one, and a user who knows the version may
// define PTXSPEC_PTX.
#if defined(PTXSPEC_PTX)
#define PTXSPEC_OLDEST_PTX PTXSPEC_PTX
#elif defined(__NVCC__) || defined(__CUDACC_RTC__)
#if __CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ >= 6
#define PTXSPEC_PTX (79 + __CUDACC_VER_MINOR__)
#else
#define PTXSPEC_PTX (10 * (__CUDACC_VER_MAJOR__ - 4) + __CUDACC_VER_MINOR__)
#endif
#define PTXSPEC_OLDEST_PTX PTXSPEC_PTX
#else
#define PTXSPEC_PTX PTXSPEC_CLANG_PTX
#define PTXSPEC_OLDEST_PTX 0
#endif
