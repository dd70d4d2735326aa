// An LLVM branch takes its next version number long before its conventions
// change, and they change one at a time. So the number says only which targets
// and intrinsics to expect. It is also the fallback when the file that would
// show a convention is missing.
#include "patch/conventions.h"

#include "base/files.h"
#include "base/text.h"
#include "patch/markers.h"
#include "patch/td_text.h"

#include <stdlib.h>

#define VERSION_SETTING "set(LLVM_VERSION_MAJOR"
#define STRICT_PROPERTIES "useStrictPropertiesInAssemblyFormat"

static Map backend_definitions(const Tree *tree) {
  Map defined = {.arena = tree->arena};
  Strings paths = tree_files(tree, TREE_BACKEND, ".td");
  VEC_EACH(const char *, path, paths) {
    add_td_definitions(&defined, tree_text(tree, path));
  }
  return defined;
}

static bool tree_has(const Tree *tree, const char *path) {
  return is_file(tree_path(tree, path));
}

// Whether the tree has the file that defines the predicates.
static bool shows_predicates(const Tree *tree, const Map *backend) {
  return map_get(backend, "hasSM") ||
         tree_has(tree, TREE_BACKEND "/NVPTXInstrInfo.td");
}

// Guesses the release of a checkout that lacks its version file.
static const LlvmRelease *guess_release(const Tree *tree, const Map *backend,
                                        bool has_arg_info) {
  if (!has_arg_info)
    return release_named("21");
  bool has_markdown = tree_has(tree, TREE_DOCS_MARKDOWN);
  if (!shows_predicates(tree, backend))
    return release_named(has_markdown ? "main" : "22");
  if (!map_get(backend, "hasSM"))
    return release_named("main");
  return release_named(has_markdown ? "23" : "22");
}

static int read_release_number(const Tree *tree) {
  enum { HIGHEST = 999 };
  const char *setting = strstr(tree_text(tree, TREE_VERSION), VERSION_SETTING);
  long number =
      setting ? strtol(setting + strlen(VERSION_SETTING), NULL, 10) : 0;
  return number >= llvm_releases[0].release && number <= HIGHEST ? (int)number
                                                                 : 0;
}

static void read_selection(const Map *backend, LlvmRelease *llvm) {
  if (!map_get(backend, "hasSM"))
    llvm->predicates = PREDICATES_FEATURES;
  else if (map_get(backend, "PTXWithFamilySMs"))
    llvm->predicates = PREDICATES_SM_LISTS;
  else
    llvm->predicates = PREDICATES_ARCH_ONLY;
  llvm->has_version_class = map_get(backend, "hasPTX") != NULL;
  llvm->lacks_pred_or = !map_get(backend, "PredOr");
  llvm->lacks_pred_not = !map_get(backend, "PredNot");
  llvm->has_reg_or_imm = map_get(backend, "reg_or_imm") != NULL;
}

// The flag that the text names, or NULL.
static const char *short_pointer_flag_in(const char *text) {
  if (strstr(text, SHORT_POINTER_ABI) || strstr(text, "\"shortptr\""))
    return SHORT_POINTER_ABI;
  return strstr(text, &SHORT_POINTER_OPTION[strlen("--")])
             ? SHORT_POINTER_OPTION
             : NULL;
}

// The flag is looked for where the target defines it, and failing that in the
// tests that use it.
static void read_short_pointers(const Tree *tree, LlvmRelease *llvm) {
  const char *flag = short_pointer_flag_in(
      tree_text(tree, TREE_BACKEND "/NVPTXTargetMachine.cpp"));
  Strings tests = flag ? (Strings){0} : tree_files(tree, TREE_TESTS, ".ll");
  for (uint32_t i = 0; i < tests.count && !flag; i++) {
    const char *text = tree_text(tree, tests.items[i]);
    // A fork's generated tests may be older than its last rebase.
    if (!marker_owner(tree->arena, ";", text))
      flag = short_pointer_flag_in(text);
  }
  if (flag)
    llvm->short_pointer_flag = flag;
}

static void read_mlir(const Tree *tree, LlvmRelease *llvm) {
  const char *traits = TREE_MLIR_FOLDER "/NVVMRequiresSMTraits.td";
  if (tree_has(tree, TREE_MLIR)) {
    Map defined = {.arena = tree->arena};
    add_td_definitions(&defined, tree_text(tree, traits));
    llvm->has_family_traits = map_get(&defined, "NVVMRequiresSMf") != NULL;
  }
  // An assembly format that is valid with strict properties is valid without
  // them too.
  llvm->has_strict_properties |=
      strstr(tree_text(tree, TREE_MLIR), STRICT_PROPERTIES) ||
      strstr(tree_text(tree, TREE_MLIR_FOLDER "/NVVMDialect.td"),
             STRICT_PROPERTIES);
}

const LlvmRelease *read_conventions(const Tree *tree) {
  const Source *intrinsics = tree_read(tree, TREE_INCLUDE "/" INTRINSICS_TD);
  if (!intrinsics)
    return NULL;
  bool has_arg_info = strstr(intrinsics->text, "class ArgInfo<") != NULL;
  Map backend = backend_definitions(tree);
  int number = read_release_number(tree);
  LlvmRelease *llvm = NEW(tree->arena, LlvmRelease);
  *llvm = number ? *release_numbered(number)
                 : *guess_release(tree, &backend, has_arg_info);

  llvm->has_arg_info = has_arg_info;
  llvm->missing_pointer_type =
      strstr(tree_text(tree, TREE_DECLARATIONS), CONSTANT_POINTER_TYPE)
          ? NULL
          : CONSTANT_POINTER_TYPE;
  if (tree_has(tree, TREE_DOCS_MARKDOWN) || tree_has(tree, TREE_DOCS_RST))
    llvm->has_markdown_docs = tree_has(tree, TREE_DOCS_MARKDOWN);
  if (shows_predicates(tree, &backend))
    read_selection(&backend, llvm);
  read_short_pointers(tree, llvm);
  read_mlir(tree, llvm);
  return llvm;
}
