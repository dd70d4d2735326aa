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
            8 * verification->variants.count + 100);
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

// A tool that does not know a target says so, naming it.
static bool refuses_target(const Job *job, const Target *target) {
  return job->end == JOB_EXITED && strstr(job->err, strchr(target->name, '_'));
}

static const bool *ask_for_targets(const Compiler *compiler) {
  Verification *verification = compiler->verification;
  const Isa *isa = &verification->model->isa;
  if (!scratch_write(verification->scratch, "cc/empty.c", ""))
    return NULL;
  Jobs jobs = {0};
  VEC_EACH(const Target *, target, isa->targets) {
    Job *job = compiler_job(compiler, target, "empty.c", "empty.ptx");
    job_add(job, "%s", compiler->is_nvcc ? "--dryrun" : "-fsyntax-only");
    job->context = target;
    VEC_PUSH(verification->arena, &jobs, job);
  }
  verify_step(verification, "asking %s for its targets", compiler->tool->name);
  run_jobs(&verification->runner, jobs);

  bool *knows = NEW_ARRAY(verification->arena, bool, jobs.count);
  bool knows_any = false;
  VEC_EACH(const Job *, job, jobs) {
    knows[job_index] = job_succeeded(job);
    knows_any |= knows[job_index];
    bool refuses_all = !knows_any && job_index + 1 == jobs.count;
    if (refuses_all ||
        !(knows[job_index] || refuses_target(job, job->context))) {
      verify_job_failure(verification, job, "compiling an empty file");
      return NULL;
    }
  }
  return knows;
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

static void find_versions(Compiler *compiler) {
  Verification *verification = compiler->verification;
  int release =
      compiler->is_nvcc ? 0 : toolchain_llvm(verification->toolchain)->release;
  VEC_EACH(IsaVersion, known, verification->model->isa.versions) {
    if (release && (!known.first_llvm || known.first_llvm > release))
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
  find_versions(compiler);
  return compiler;
}
