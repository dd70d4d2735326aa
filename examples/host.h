// The host code that the examples and the GPU test share.
#ifndef EXAMPLES_HOST_H
#define EXAMPLES_HOST_H

#include <cuda.h>
#include <cudaTypedefs.h>
#include <stdio.h>
#include <stdlib.h>

enum { STATUS_NO_GPU = 77 };

// Checks a call of the runtime or the driver. Both return 0 for success.
#define CHECK(call) check((int)(call), #call)

inline void check(int error, const char *call) {
  if (error == 0)
    return;
  fprintf(stderr, "%s failed with error %d\n", call, error);
  exit(EXIT_FAILURE);
}

// Ends the program unless the GPU's major version is in the range.
inline void require_gpu(const char *name, int first, int last = 99) {
  int major = 0;
  cudaError_t error =
      cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
  if (error == cudaSuccess && major >= first && major <= last)
    return;
  fprintf(stderr, "NOT RUN: this needs a GPU of %s (%s)\n", name,
          error == cudaSuccess ? "another was found"
                               : cudaGetErrorString(error));
  exit(STATUS_NO_GPU);
}

inline void require_sm_90() { require_gpu("sm_90 or later", 9); }

// Zeroed memory that both the host and the GPU can use.
template <typename T> T *allocate(size_t count) {
  T *memory;
  CHECK(cudaMallocManaged(&memory, count * sizeof(T)));
  CHECK(cudaMemset(memory, 0, count * sizeof(T)));
  CHECK(cudaDeviceSynchronize());
  return memory;
}

inline void finish_kernel() {
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
}

// Copies a matrix to the GPU, and describes it to be read in tiles.
template <typename T>
CUtensorMap tiled_matrix(const T *values, CUtensorMapDataType type,
                         unsigned width, unsigned height, unsigned tile_width,
                         unsigned tile_height, CUtensorMapSwizzle swizzle) {
  size_t bytes = sizeof(T) * width * height;
  T *matrix;
  CHECK(cudaMalloc(&matrix, bytes));
  CHECK(cudaMemcpy(matrix, values, bytes, cudaMemcpyDefault));

  // Getting the function from the runtime avoids linking with the driver.
  void *encode = nullptr;
  CHECK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &encode,
                                         12000, cudaEnableDefault));
  CHECK(encode == nullptr);
  const cuuint64_t size[] = {width, height}, row_bytes[] = {width * sizeof(T)};
  const cuuint32_t tile[] = {tile_width, tile_height}, steps[] = {1, 1};
  CUtensorMap map;
  CHECK(((PFN_cuTensorMapEncodeTiled_v12000)encode)(
      &map, type, 2, matrix, size, row_bytes, tile, steps,
      CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle, CU_TENSOR_MAP_L2_PROMOTION_NONE,
      CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE));
  return map;
}

// A tiled matrix whose element (x, y) is `first + y * width + x`.
inline CUtensorMap counting_matrix(int first, unsigned width, unsigned height,
                                   unsigned tile_width, unsigned tile_height) {
  size_t count = (size_t)width * height;
  int *values = allocate<int>(count);
  for (size_t i = 0; i < count; i++)
    values[i] = first + (int)i;
  return tiled_matrix(values, CU_TENSOR_MAP_DATA_TYPE_INT32, width, height,
                      tile_width, tile_height, CU_TENSOR_MAP_SWIZZLE_NONE);
}

inline void expect(const char *what, int got, int wanted) {
  if (got == wanted)
    return;
  fprintf(stderr, "%s is %d, not %d\n", what, got, wanted);
  exit(EXIT_FAILURE);
}

#endif
