// Finds the real tools and their versions. Each is looked for once, when it is
// first asked for. A tool that is missing gives NULL and no diagnostic; one
// that is there but cannot tell its version is also reported as unusable.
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
  Map tools; // By path. One that cannot tell its version has none.
  // What llvm/installation.h has found.
  bool has_sought_llvm;
  const struct Llvm *llvm;
  const struct Llvm *old_llvm; // The first that was passed over for its age.
} Toolchain;

// Returns NULL if it reported that an option names no such file or folder. The
// runner must last as long as the toolchain.
Toolchain *toolchain_new(Diagnostics *diagnostics, const Runner *runner,
                         ToolchainOptions options);

// --ptxas, else the first on PATH.
const Tool *toolchain_ptxas(Toolchain *toolchain);
// The one beside that ptxas, else the first on PATH.
const Tool *toolchain_nvcc(Toolchain *toolchain);

// Any program on PATH, with the first dotted number of its --version.
const Tool *toolchain_program(Toolchain *toolchain, const char *name);
// A program beside ptxspec's own, else on PATH. It has no version.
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
