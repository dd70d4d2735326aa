// The `cc` check: finds the compilers, and shares the work between them.
#include "verify/cc/cc.h"

// NULL if the tool is missing or unusable, which the row then says.
static const Compiler *check_wrappers(Verification *verification,
                                      const char *name, const Tool *tool,
                                      bool is_nvcc) {
  Row *row = verify_row(verification, name, "wrappers", tool);
  size_t count = verification->variants.count;
  if (!tool) {
    verify_missing_tool(verification, row, count, name);
    return NULL;
  }
  const Compiler *compiler = compiler_open(verification, tool, is_nvcc);
  if (compiler)
    build_wrappers(compiler, row);
  else
    row_not_run(row, count, "%s cannot be used", name);
  return compiler;
}

static bool knows(const Compiler *compiler, const Target *target) {
  return compiler && compiler->knows[target->index];
}

// nvcc is many times slower than clang, so it gets only the targets that clang
// does not know, unless the run is exhaustive.
static void check_all_guards(Verification *verification, const Compiler *clang,
                             const Compiler *nvcc) {
  Row *clang_row = verify_row(verification, "clang-guards", "uses",
                              clang ? clang->tool : NULL);
  Row *nvcc_row =
      verify_row(verification, "nvcc-guards", "uses", nvcc ? nvcc->tool : NULL);
  size_t count = verification->variants.count;
  Targets for_clang = {0}, for_nvcc = {0};
  VEC_EACH(const Target *, target, verification->model->isa.targets) {
    bool has_clang = knows(clang, target);
    if (has_clang)
      VEC_PUSH(verification->arena, &for_clang, target);
    if (has_clang && !verification->options->is_exhaustive)
      continue;
    if (knows(nvcc, target))
      VEC_PUSH(verification->arena, &for_nvcc, target);
    else if (!has_clang && clang && nvcc)
      row_out_of_reach(clang_row, count, "%s", target->name);
    else if (!has_clang)
      row_not_run(clang ? nvcc_row : clang_row, count, "no usable %s",
                  clang ? "nvcc" : "clang");
  }
  if (clang)
    check_guards(clang, clang_row, for_clang);
  if (nvcc)
    check_guards(nvcc, nvcc_row, for_nvcc);
}

void verify_cc(Verification *verification) {
  Toolchain *toolchain = verification->toolchain;
  const Compiler *clang = check_wrappers(
      verification, "clang", toolchain_llvm_tool(toolchain, "clang"), false);
  const Compiler *nvcc =
      check_wrappers(verification, "nvcc", find_whole_nvcc(verification), true);
  check_all_guards(verification, clang, nvcc);
}
