// PTXSPEC_PTX is the newest PTX version that the compiler can write, and
// PTXSPEC_OLDEST_PTX is the oldest. 88 means PTX ISA 8.8. If you know the exact
// version, you can define PTXSPEC_PTX yourself.
#if defined(PTXSPEC_PTX)
#define PTXSPEC_OLDEST_PTX PTXSPEC_PTX
#elif defined(__NVCC__) || defined(__CUDACC_RTC__)
// CUDA X.Y writes only PTX ISA (X - 4).Y, but 12.6 to 12.9 are one behind that.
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
