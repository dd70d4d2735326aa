// Looks for programs, and asks them for their versions.
#include "tools/toolchain.h"

#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>
#include <unistd.h>

#define DIGITS "0123456789"

// Symbolic links are not resolved, since some programs behave according to the
// name that they are run by.
const char *executable_in(Arena *arena, const char *folder, const char *name) {
  const char *path = path_join(arena, folder, name);
  if (!is_file(path) || access(path, X_OK) != 0)
    return NULL;
  const char *here = path[0] == '/' ? "" : path_resolve(arena, ".");
  return here ? path_join(arena, here, path) : NULL;
}

const char *find_on_path(Arena *arena, const char *name) {
  const char *path = getenv("PATH");
  Strings folders = text_split(arena, path ? path : "", ':');
  VEC_EACH(const char *, folder, folders) {
    const char *found = executable_in(arena, folder, name);
    if (found)
      return found;
  }
  return NULL;
}

// Finds a command as a shell does: a bare name is looked up on PATH, and
// anything else is taken as a path.
static const char *find_command(Arena *arena, const char *command) {
  return strchr(command, '/') ? executable_in(arena, "", command)
                              : find_on_path(arena, command);
}

// The first number with a dot in it, or NULL.
static const char *dotted_number(Arena *arena, const char *text) {
  // CUDA's tools print "release 13.2, V13.2.51", where the second number is the
  // more precise.
  const char *cuda = strstr(text, ", V");
  for (text = cuda ? cuda : text; *text;) {
    text += strcspn(text, DIGITS);
    size_t size = strspn(text, DIGITS ".");
    size_t kept = size;
    while (kept && text[kept - 1] == '.')
      kept--;
    if (memchr(text, '.', kept))
      return text_copy(arena, text, kept);
    text += size;
  }
  return NULL;
}

Tool *tool_new(Arena *arena, const char *name, const char *path,
               const char *version) {
  Tool *tool = NEW(arena, Tool);
  *tool = (Tool){name, path, version};
  return tool;
}

const Tool *toolchain_tool_at(Toolchain *toolchain, const char *name,
                              const char *path) {
  if (!path)
    return NULL;
  Arena *arena = toolchain->arena;
  const Tool *tool = map_get(&toolchain->tools, path);
  if (!tool) {
    Job *job = job_new(arena, path, "--version", NULL);
    const char *version = NULL;
    if (run_job(toolchain->runner, job))
      version = dotted_number(arena, *job->out ? job->out : job->err);
    if (!version)
      add_job_command(report_job_failure(toolchain->diagnostics, job,
                                         "telling its version"),
                      job);
    tool = tool_new(arena, name, path, version);
    map_add(&toolchain->tools, path, tool);
  }
  return tool->version ? tool : NULL;
}

Toolchain *toolchain_new(Diagnostics *diagnostics, const Runner *runner,
                         ToolchainOptions options) {
  Arena *arena = diagnostics->arena;
  if (options.ptxas && !find_command(arena, options.ptxas)) {
    report_unusable(diagnostics, "tool-missing",
                    "--ptxas names '%s', which is not a program",
                    options.ptxas);
    return NULL;
  }
  if (options.llvm_bin && !is_folder(options.llvm_bin)) {
    report_unusable(diagnostics, "tool-missing",
                    "--llvm-bin names '%s', which is not a folder",
                    options.llvm_bin);
    return NULL;
  }
  Toolchain *toolchain = NEW(arena, Toolchain);
  *toolchain = (Toolchain){.arena = arena,
                           .diagnostics = diagnostics,
                           .runner = runner,
                           .options = options,
                           .tools = {.arena = arena}};
  return toolchain;
}

static const char *ptxas_path(const Toolchain *toolchain) {
  const char *named = toolchain->options.ptxas;
  return find_command(toolchain->arena, named ? named : "ptxas");
}

// `neighbour` may be NULL.
static const char *beside_or_on_path(Arena *arena, const char *neighbour,
                                     const char *name) {
  const char *path =
      neighbour ? executable_in(arena, path_folder(arena, neighbour), name)
                : NULL;
  return path ? path : find_on_path(arena, name);
}

const Tool *toolchain_ptxas(Toolchain *toolchain) {
  return toolchain_tool_at(toolchain, "ptxas", ptxas_path(toolchain));
}

const Tool *toolchain_nvcc(Toolchain *toolchain) {
  return toolchain_tool_at(
      toolchain, "nvcc",
      beside_or_on_path(toolchain->arena, ptxas_path(toolchain), "nvcc"));
}

const Tool *toolchain_program(Toolchain *toolchain, const char *name) {
  return toolchain_tool_at(toolchain, name,
                           find_on_path(toolchain->arena, name));
}

const Tool *toolchain_companion(Toolchain *toolchain, const char *name) {
  Arena *arena = toolchain->arena;
  const char *program = toolchain->options.program;
  const char *self = program ? find_command(arena, program) : NULL;
  const char *path =
      beside_or_on_path(arena, self ? path_resolve(arena, self) : NULL, name);
  return path ? tool_new(arena, name, path, NULL) : NULL;
}
