// ptxspec-filter acts as an llc that has intrinsics which the installed LLVM
// lacks. It turns their calls into inline asm, according to the generated
// selection patterns, and then executes the real llc.
#include "base/text.h"
#include "compile/compile.h"
#include "filter/module.h"
#include "filter/rewrite.h"
#include "llvm/pattern_index.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static const char usage[] =
    "usage: ptxspec-filter --index=DIR --llc=PATH [--rewrite-all] "
    "LLC-ARGUMENT...\n"
    "       ptxspec-filter --index=DIR --prepare=JSON [--llvm=21|22|23|main]\n"
    "\n"
    "Compiles LLVM IR as llc would if it had the intrinsics of the index.\n"
    "\n"
    "  --index=DIR     the patterns; PTXSPEC_FILTER_INDEX by default\n"
    "  --llc=PATH      the real llc; PTXSPEC_FILTER_LLC by default\n"
    "  --rewrite-all   use the index for intrinsics that LLVM has, too\n"
    "  --prepare=JSON  write the index, from llvm-tblgen --dump-json of a "
    "target\n"
    "  --llvm=NAME     the LLVM release of that target's predicates\n";

static void prepare_index(Diagnostics *diagnostics,
                          const FilterOptions *options) {
  const LlvmRelease *llvm =
      options->release ? release_named(options->release) : default_release();
  if (!llvm) {
    report_unusable(diagnostics, "usage", "there is no LLVM release '%s'",
                    options->release);
    return;
  }
  json_error_t error;
  json_t *dump = json_load_file(options->dump, 0, &error);
  // Even an empty spec has the targets.
  const Model *model = compile_text(diagnostics, "empty" SPEC_EXTENSION, "", 0);
  if (!json_object_get(dump, "!instanceof")) {
    report_unusable(diagnostics, "bad-index", "cannot read %s: %s",
                    options->dump,
                    dump ? "llvm-tblgen did not write it" : error.text);
  } else if (model) {
    Selectables selectables = selectables_of_dump(diagnostics->arena, dump);
    index_write(diagnostics, options->index, &selectables, &model->isa, llvm);
  }
  json_decref(dump);
}

// Fails as llc does, with its message and then a crash, which `not --crash`
// expects.
static _Noreturn void refuse(const char *intrinsic) {
  fprintf(stderr, "LLVM ERROR: Cannot select: intrinsic %%%s\n", intrinsic);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  abort();
}

static bool make_standard_input(LLVMModuleRef module) {
  FILE *file = tmpfile();
  if (!file)
    return false;
  char *text = LLVMPrintModuleToString(module);
  bool is_made = fputs(text, file) >= 0 && fflush(file) == 0 &&
                 dup2(fileno(file), STDIN_FILENO) >= 0;
  LLVMDisposeMessage(text);
  return fclose(file) == 0 && is_made && lseek(STDIN_FILENO, 0, SEEK_SET) == 0;
}

// Returns only if it failed. `module` may be NULL, for no input.
static void become_llc(Diagnostics *diagnostics, const FilterOptions *options,
                       LLVMModuleRef module) {
  Arena *arena = diagnostics->arena;
  char **words = NEW_ARRAY(arena, char *, options->llc_arguments.count + 2);
  words[0] = text_format(arena, "%s", options->llc);
  VEC_EACH(const char *, word, options->llc_arguments) {
    words[word_index + 1] = text_format(arena, "%s", word);
  }
  if (module && !make_standard_input(module)) {
    report_unusable(diagnostics, "cannot-write",
                    "cannot write a temporary file: %s", strerror(errno));
    return;
  }
  execv(options->llc, words);
  report_unusable(diagnostics, "missing-file", "cannot run %s: %s",
                  options->llc, strerror(errno));
}

static void compile_module(Diagnostics *diagnostics,
                           const FilterOptions *options) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = read_module(diagnostics, options, context);
  const char *unselected = NULL;
  if (module && rewrite_module(diagnostics, options, module, &unselected))
    become_llc(diagnostics, options, module);
  if (unselected)
    refuse(unselected);
  LLVMContextDispose(context);
}

int main(int count, char **arguments) {
  Arena arena = {0};
  Diagnostics diagnostics = {.arena = &arena};
  FilterOptions options = read_filter_options(&arena, count, arguments);
  if (options.wants_help) {
    fputs(usage, stdout);
  } else if (!options.index || !*options.index ||
             !(options.dump || options.llc)) {
    fputs(usage, stderr);
    diagnostics.status = STATUS_UNUSABLE;
  } else if (options.dump) {
    prepare_index(&diagnostics, &options);
  } else if (options.wants_version) {
    become_llc(&diagnostics, &options, NULL);
  } else {
    compile_module(&diagnostics, &options);
  }
  diagnostics_flush(&diagnostics, stderr);
  arena_release(&arena);
  return (int)diagnostics.status;
}
