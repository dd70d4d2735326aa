#include "llvm/installation.h"

#include "base/files.h"
#include "base/text.h"
#include "llvm/tblgen.h"

#include <stdlib.h>

// The folder that an llvm-config prints for `flag`, or NULL.
static const char *ask_folder(const Toolchain *toolchain, const char *config,
                              const char *flag) {
  Arena *arena = toolchain->arena;
  Job *job = config ? job_new(arena, config, flag, NULL) : NULL;
  if (!job || !run_job(toolchain->runner, job))
    return NULL;
  return path_resolve(arena,
                      text_copy(arena, job->out, strcspn(job->out, "\n")));
}

static const char *find_include(const Toolchain *toolchain, const char *bin) {
  Arena *arena = toolchain->arena;
  const char *folders[] = {
      ask_folder(toolchain, executable_in(arena, bin, "llvm-config"),
                 "--includedir"),
      path_join(arena, path_folder(arena, bin), "include")};
  for (size_t i = 0; i < COUNT_OF(folders); i++)
    if (folders[i] && is_file(path_join(arena, folders[i], INTRINSICS_TD)))
      return folders[i];
  return NULL;
}

// `bin` may be NULL. The result may be too old to use.
static Llvm *llvm_in(Toolchain *toolchain, const char *bin) {
  static const char *const witnesses[] = {
      "llvm-config", "llvm-tblgen", "llc", "opt", "llvm-as", "clang"};
  const char *path = NULL;
  for (size_t i = 0; bin && !path && i < COUNT_OF(witnesses); i++)
    path = executable_in(toolchain->arena, bin, witnesses[i]);
  const Tool *tool =
      path ? toolchain_tool_at(toolchain, path_name(path), path) : NULL;
  if (!tool)
    return NULL;
  Llvm *llvm = NEW(toolchain->arena, Llvm);
  *llvm = (Llvm){.bin = bin,
                 .version = tool->version,
                 .release = (int)strtol(tool->version, NULL, 10)};
  llvm->is_build_tree =
      is_file(path_join(toolchain->arena, bin, "../CMakeCache.txt"));
  return llvm;
}

static bool is_recent(const Llvm *llvm) {
  return llvm && llvm->release >= llvm_releases[0].release;
}

static void add_way_out(Diagnostic *diagnostic) {
  add_note(diagnostic, NO_SPAN,
           "install LLVM %d, and put its programs on PATH or name their folder "
           "with --llvm-bin",
           default_release()->release);
}

static Llvm *named_llvm(Toolchain *toolchain, const char *bin) {
  Llvm *llvm = llvm_in(toolchain, path_resolve(toolchain->arena, bin));
  if (!llvm || is_recent(llvm))
    return llvm;
  add_way_out(
      report_unusable(toolchain->diagnostics, "tool-missing",
                      "'%s' holds LLVM %s, and %d is the oldest that will do",
                      bin, llvm->version, llvm_releases[0].release));
  return NULL;
}

static Llvm *search_llvm(Toolchain *toolchain) {
  Arena *arena = toolchain->arena;
  Strings names = {0};
  int wanted = toolchain->options.llvm_release;
  if (!wanted)
    wanted = default_release()->release;
  VEC_PUSH(arena, &names, text_format(arena, "llvm-config-%d", wanted));
  VEC_PUSH(arena, &names, text_format(arena, "llc-%d", wanted));
  VEC_PUSH(arena, &names, "llvm-config");
  VEC_PUSH(arena, &names, "llc");
  for (const LlvmRelease *other = llvm_releases; other->name; other++)
    strings_add(arena, &names,
                text_format(arena, "llvm-config-%d", other->release));
  VEC_EACH(const char *, name, names) {
    const char *path = find_on_path(arena, name);
    const char *real = path ? path_resolve(arena, path) : NULL;
    if (!real)
      continue;
    Llvm *llvm =
        llvm_in(toolchain, text_starts_with(name, "llc")
                               ? path_folder(arena, real)
                               : ask_folder(toolchain, path, "--bindir"));
    if (is_recent(llvm))
      return llvm;
    if (!toolchain->old_llvm)
      toolchain->old_llvm = llvm;
  }
  return NULL;
}

const Llvm *toolchain_llvm(Toolchain *toolchain) {
  if (toolchain->has_sought_llvm)
    return toolchain->llvm;
  const char *bin = toolchain->options.llvm_bin;
  Llvm *llvm = bin ? named_llvm(toolchain, bin) : search_llvm(toolchain);
  if (llvm)
    llvm->include = find_include(toolchain, llvm->bin);
  toolchain->has_sought_llvm = true;
  toolchain->llvm = llvm;
  return llvm;
}

// A command may have several toolchains, but should warn only once.
static void warn_of_old_llvm(const Toolchain *toolchain) {
  static const char name[] = "old-llvm";
  VEC_EACH(const Diagnostic *, earlier, toolchain->diagnostics->list) {
    if (text_equal(earlier->name, name))
      return;
  }
  const Llvm *old = toolchain->old_llvm;
  add_way_out(report(
      toolchain->diagnostics, SEVERITY_WARNING, NO_SPAN, name,
      "the LLVM on PATH, in '%s', is %s, and %d is the oldest that will do",
      old->bin, old->version, llvm_releases[0].release));
}

const Tool *toolchain_llvm_tool(Toolchain *toolchain, const char *name) {
  Arena *arena = toolchain->arena;
  const Llvm *llvm = toolchain_llvm(toolchain);
  if (!llvm && toolchain->old_llvm)
    warn_of_old_llvm(toolchain);
  if (!llvm)
    return NULL;
  bool is_lit = text_equal(name, "lit");
  const char *path = executable_in(arena, llvm->bin, name);
  if (!path && is_lit)
    path = executable_in(arena, llvm->bin, "llvm-lit");
  if (path)
    return tool_new(arena, name, path, llvm->version);
  return is_lit ? toolchain_program(toolchain, name) : NULL;
}

LlvmRelease installed_release(const Llvm *llvm) {
  LlvmRelease release = *release_numbered(llvm->release);
  release.release = llvm->release;
  return release;
}
