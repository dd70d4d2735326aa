// Finds the external tools and their versions. Each tool is looked up once,
// when it is first asked for. A missing tool gives NULL and no diagnostic. A
// tool that exists but cannot print its version gives NULL and is reported as
// unusable.
#ifndef PTXSPEC_TOOLS_TOOLCHAIN_H
#define PTXSPEC_TOOLS_TOOLCHAIN_H

#include "tools/process.h"

typedef struct Tool {
  const char *name;
  const char *path;    // Absolute.
  const char *version; // "22.1.8", or NULL if it is not asked for one.
} Tool;

typedef struct ToolchainOptions {
  const char *ptxas;    // --ptxas, or NULL.
  const char *llvm_bin; // --llvm-bin, or NULL.
  const char *program;  // argv[0], or NULL.
  // The release to look for first; 0 for the default one.
  int llvm_release;
} ToolchainOptions;

typedef struct Toolchain {
  Arena *arena;
  Diagnostics *diagnostics;
  const Runner *runner;
  ToolchainOptions options;
  // Keyed by path. A tool that failed to print its version has a NULL version.
  Map tools;
  // What llvm/installation.h has found.
  bool has_sought_llvm;
  const struct Llvm *llvm;
  // The first LLVM that was skipped because it is too old.
  const struct Llvm *old_llvm;
} Toolchain;

// Returns NULL if it reported that an option names no such file or folder. The
// runner must last as long as the toolchain.
Toolchain *toolchain_new(Diagnostics *diagnostics, const Runner *runner,
                         ToolchainOptions options);

// Returns the ptxas that --ptxas names, or else the first on PATH.
const Tool *toolchain_ptxas(Toolchain *toolchain);
// Returns the nvcc next to that ptxas, or else the first on PATH.
const Tool *toolchain_nvcc(Toolchain *toolchain);

// Finds any program on PATH. Its version is the first dotted number that its
// --version prints.
const Tool *toolchain_program(Toolchain *toolchain, const char *name);
// Finds a program next to ptxspec itself, or else on PATH. It is not asked for
// a version.
const Tool *toolchain_companion(Toolchain *toolchain, const char *name);

// The program at `path`, which is asked for its version. `path` may be NULL.
const Tool *toolchain_tool_at(Toolchain *toolchain, const char *name,
                              const char *path);
Tool *tool_new(Arena *arena, const char *name, const char *path,
               const char *version);

// The absolute path of a program in the folder, or NULL.
const char *executable_in(Arena *arena, const char *folder, const char *name);
// The absolute path of a program on PATH, or NULL.
const char *find_on_path(Arena *arena, const char *name);

#endif
