// Reads the machine code of kernels from the ELF file that ptxas writes.
#ifndef PTXSPEC_TOOLS_CUBIN_H
#define PTXSPEC_TOOLS_CUBIN_H

#include "base/map.h"

#include <stdbool.h>

typedef struct MachineCode {
  const char *bytes;
  size_t size;
} MachineCode;

// Adds each kernel's MachineCode under its name, in the map's arena. Returns
// false if the file is missing or is not an ELF file.
bool read_cubin(Map *kernels, const char *path);

#endif
