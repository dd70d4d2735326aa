// Hides how the compilers differ: their flags, and what each of them knows.
#include "base/files.h"
#include "base/text.h"
#include "verify/cc/cc.h"

Job *compiler_job(const Compiler *compiler, const Target *target,
                  const char *source, const char *output) {
  Verification *verification = compiler->verification;
  Job *job = job_new(verification->arena, compiler->program, source, "-o",
                     output, NULL);
  job->folder = scratch_path(verification->scratch, "cc");
  job_set_variable(job, "LC_ALL", "C");
  if (compiler->kind == COMPILER_NVCC) {
    job_add(job, "--x=cu");
    job_add(job, "-ptx");
  }
  if (compiler->kind != COMPILER_CLANG) {
    job_add(job, "-arch=compute_%s", strchr(target->name, '_') + 1);
    // Quoting the source of each error would take most of its time.
    job_add(job, compiler->kind == COMPILER_NVCC
                     ? "-Xcudafe=--brief_diagnostics"
                     : "--brief-diagnostics=true");
    job_add(job, "-Xcudafe=--error_limit=%u",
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

// nvcc always includes cuda_runtime.h, which takes nine tenths of the time for
// a small file. Defining its include guard skips it.
static void skip_cuda_library(Job *job) {
  job_add(job, "-D__CUDA_RUNTIME_H__");
  job_add(job, "--pre-include=crt/host_defines.h");
}

// `nvcc -E` would not define the macros that identify `a` and `f` targets, so
// this keeps the intermediate files of a normal compilation. Without CUDA's
// library, the rest of that compilation fails at once.
void only_preprocess(Job *job, const char *folder) {
  make_folders(job->arena, path_join(job->arena, job->folder, folder));
  job_add(job, "--keep");
  job_add(job, "--keep-dir=%s", folder);
  job_add(job, "-Xcudafe=--error_limit=1");
  skip_cuda_library(job);
}

const char *preprocessed_text(Arena *arena, const Job *job, const char *folder,
                              const char *source) {
  return read_file(arena,
                   text_format(arena, "%s/%s/%.*s.cpp1.ii", job->folder, folder,
                               (int)strcspn(source, "."), source),
                   NULL);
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

const Tool *find_complete_nvcc(Verification *verification) {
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
  bool is_nvcc = compiler->kind == COMPILER_NVCC;
  for (size_t i = 0; !is_nvcc && i < COUNT_OF(clang_flags); i++)
    job_add(job, "%s", clang_flags[i]);
  if (is_nvcc)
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
  bool is_nvcc = compiler->kind == COMPILER_NVCC;
  const char *list =
      is_nvcc ? job->out : text_replace(arena, job->err, "\n", ",");
  bool *knows = NEW_ARRAY(arena, bool, isa->targets.count);
  bool knows_any = false;
  VEC_EACH(const Target *, target, isa->targets) {
    const char *entry =
        is_nvcc ? text_format(arena, "'compute%s'", strchr(target->name, '_'))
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
  const Tool *ptxas = tool_new(arena, "ptxas", path, nvcc->version);
  return assembler_open(verification->diagnostics, &verification->runner, ptxas,
                        &verification->model->isa);
}

// nvcc cannot be told which PTX version to write. It always writes the newest
// that its ptxas knows.
static void find_versions(Compiler *compiler) {
  Verification *verification = compiler->verification;
  PtxVersion assembled = compiler->assembler->newest_ptx;
  if (compiler->kind == COMPILER_NVCC) {
    compiler->oldest_ptx = compiler->newest_ptx = assembled;
    compiler->last_known_ptx = assembled;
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

// Returns 0, for unknown, unless the specs know a PTX version that came with a
// later LLVM release.
static PtxVersion last_version_of_clang(Verification *verification) {
  int release = toolchain_llvm(verification->toolchain)->release;
  PtxVersion last = 0;
  VEC_EACH(IsaVersion, known, verification->model->isa.versions) {
    if (known.first_llvm > release)
      return last;
    last = known.first_llvm ? known.version : last;
  }
  return 0;
}

const Compiler *compiler_open(Verification *verification, const Tool *tool,
                              CompilerKind kind) {
  Compiler *compiler = NEW(verification->arena, Compiler);
  *compiler = (Compiler){.verification = verification,
                         .tool = tool,
                         .kind = kind,
                         .program = tool->path};
  compiler->knows = ask_for_targets(compiler);
  if (!compiler->knows)
    return NULL;
  if (kind == COMPILER_CLANG) {
    compiler->assembler = verify_assembler(verification);
    compiler->last_known_ptx = last_version_of_clang(verification);
  } else {
    compiler->assembler = assembler_beside(verification, tool);
  }
  if (compiler->assembler)
    find_versions(compiler);
  return compiler;
}
