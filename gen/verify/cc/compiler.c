// Hides how clang and nvcc differ: their flags, and what each of them knows.
#include "base/files.h"
#include "base/text.h"
#include "verify/cc/cc.h"

Job *compiler_job(const Compiler *compiler, const Target *target,
                  const char *source, const char *output) {
  Verification *verification = compiler->verification;
  Job *job = job_new(verification->arena, compiler->tool->path, source, "-o",
                     output, NULL);
  job->folder = scratch_path(verification->scratch, "cc");
  job_set_variable(job, "LC_ALL", "C");
  if (compiler->is_nvcc) {
    job_add(job, "--x=cu");
    job_add(job, "-ptx");
    job_add(job, "-arch=compute_%s", strchr(target->name, '_') + 1);
    // Quoting the source of each error would take most of its time.
    job_add(job, "-Xcudafe=--brief_diagnostics,--error_limit=%u",
            16 * verification->variants.count + 100);
    return job;
  }
  static const char *const flags[] = {"--target=nvptx64-nvidia-cuda",
                                      "-std=c99",
                                      "-S",
                                      "-ferror-limit=0",
                                      "-fno-caret-diagnostics",
                                      "-fno-crash-diagnostics",
                                      "-fno-spell-checking"};
  for (size_t i = 0; i < COUNT_OF(flags); i++)
    job_add(job, "%s", flags[i]);
  job_add(job, "-march=%s", target->name);
  return job;
}

// nvcc always includes cuda_runtime.h, so this defines its guard.
void skip_cuda_library(Job *job) {
  job_add(job, "-D__CUDA_RUNTIME_H__");
  job_add(job, "--pre-include=crt/host_defines.h");
}

const char *read_job_file(const Job *job, const char *name) {
  return read_file(job->arena, path_join(job->arena, job->folder, name), NULL);
}

// A package of ptxas alone may hold an nvcc without CUDA's headers, and a
// machine may lack the host compiler. Any other trouble is reported later.
static bool is_whole(Verification *verification, const Tool *nvcc) {
  if (!nvcc || !scratch_write(verification->scratch, "cc/empty.c", ""))
    return false;
  Job *job = job_new(verification->arena, nvcc->path, "--x=cu", "-E", "empty.c",
                     "-o", "empty.ii", NULL);
  job->folder = scratch_path(verification->scratch, "cc");
  job_set_variable(job, "LC_ALL", "C");
  skip_cuda_library(job);
  return run_job(&verification->runner, job) ||
         !strstr(job->err, "No such file or directory");
}

const Tool *find_whole_nvcc(Verification *verification) {
  const Tool *first = toolchain_nvcc(verification->toolchain);
  if (!first || is_whole(verification, first))
    return first;
  const Tool *on_path = toolchain_program(verification->toolchain, "nvcc");
  return is_whole(verification, on_path) ? on_path : NULL;
}

// nvcc lists its targets in its help, and clang when it refuses one.
static Job *listing_job(const Compiler *compiler) {
  Job *job = job_new(compiler->verification->arena, compiler->tool->path, NULL);
  job_set_variable(job, "LC_ALL", "C");
  static const char *const clang_flags[] = {"-cc1", "-triple=nvptx64",
                                            "-target-cpu", "none", "/dev/null"};
  for (size_t i = 0; !compiler->is_nvcc && i < COUNT_OF(clang_flags); i++)
    job_add(job, "%s", clang_flags[i]);
  if (compiler->is_nvcc)
    job_add(job, "--help");
  return job;
}

static const bool *ask_for_targets(const Compiler *compiler) {
  Verification *verification = compiler->verification;
  Arena *arena = verification->arena;
  const Isa *isa = &verification->model->isa;
  Job *job = listing_job(compiler);
  verify_step(verification, "asking %s for its targets", compiler->tool->name);
  run_job(&verification->runner, job);
  const char *list =
      compiler->is_nvcc ? job->out : text_replace(arena, job->err, "\n", ",");
  bool *knows = NEW_ARRAY(arena, bool, isa->targets.count);
  bool knows_any = false;
  VEC_EACH(const Target *, target, isa->targets) {
    const char *entry =
        compiler->is_nvcc
            ? text_format(arena, "'compute%s'", strchr(target->name, '_'))
            : text_format(arena, " %s,", target->name);
    knows[target->index] = strstr(list, entry) != NULL;
    knows_any |= knows[target->index];
  }
  if (job->end == JOB_EXITED && knows_any)
    return knows;
  verify_job_failure(verification, job, "listing its targets");
  return NULL;
}

// nvcc writes the newest PTX of its own release, which an older ptxas refuses.
static const Assembler *assembler_beside(Verification *verification,
                                         const Tool *nvcc) {
  Arena *arena = verification->arena;
  const char *path = path_join(arena, path_folder(arena, nvcc->path), "ptxas");
  const Assembler *chosen = verify_assembler(verification);
  if (!is_file(path) || (chosen && text_equal(chosen->ptxas->path, path)))
    return chosen;
  Tool *ptxas = NEW(arena, Tool);
  *ptxas = (Tool){"ptxas", path, nvcc->version};
  return assembler_open(verification->diagnostics, &verification->runner, ptxas,
                        &verification->model->isa);
}

// nvcc cannot be told a version: it writes the newest that its ptxas knows.
static void find_versions(Compiler *compiler) {
  Verification *verification = compiler->verification;
  PtxVersion assembled = compiler->assembler->newest_ptx;
  if (compiler->is_nvcc) {
    compiler->oldest_ptx = compiler->newest_ptx = assembled;
    return;
  }
  int release = toolchain_llvm(verification->toolchain)->release;
  VEC_EACH(IsaVersion, known, verification->model->isa.versions) {
    if (!known.first_llvm || known.first_llvm > release ||
        known.version > assembled)
      continue;
    if (!compiler->oldest_ptx)
      compiler->oldest_ptx = known.version;
    compiler->newest_ptx = known.version;
  }
}

const Compiler *compiler_open(Verification *verification, const Tool *tool,
                              bool is_nvcc) {
  Compiler *compiler = NEW(verification->arena, Compiler);
  *compiler = (Compiler){
      .verification = verification, .tool = tool, .is_nvcc = is_nvcc};
  compiler->knows = ask_for_targets(compiler);
  if (!compiler->knows)
    return NULL;
  compiler->assembler = is_nvcc ? assembler_beside(verification, tool)
                                : verify_assembler(verification);
  if (compiler->assembler)
    find_versions(compiler);
  return compiler;
}
