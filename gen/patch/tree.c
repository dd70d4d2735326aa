#include "patch/tree.h"

#include "base/files.h"
#include "base/input_limits.h"
#include "base/text.h"

#include <errno.h>

const char *tree_path(const Tree *tree, const char *path) {
  return path_join(tree->arena, tree->root, path);
}

const Source *tree_read(const Tree *tree, const char *path) {
  const char *whole_path = tree_path(tree, path);
  size_t size = 0;
  const char *text =
      read_file_start(tree->arena, whole_path, MAX_FILE_BYTES + 1, &size);
  if (!text) {
    report_unusable(tree->diagnostics, "missing-file", "cannot read %s: %s",
                    whole_path, strerror(errno));
    return NULL;
  }
  if (size > MAX_FILE_BYTES || strlen(text) != size) {
    report_unusable(tree->diagnostics, "missing-file",
                    "cannot read %s: it is too large, or not text", whole_path);
    return NULL;
  }
  return source_new(tree->arena, whole_path, text, size);
}

const char *tree_docs_path(const Tree *tree) {
  return tree->llvm->has_markdown_docs ? TREE_DOCS_MARKDOWN : TREE_DOCS_RST;
}

// The newest release whose signs the tree shows. The version number would
// not do: a branch takes its next number long before it changes.
static const LlvmRelease *detect_vocabulary(const Tree *tree) {
  const Source *intrinsics = tree_read(tree, TREE_INCLUDE "/" INTRINSICS_TD);
  if (!intrinsics)
    return NULL;
  bool has_markdown = is_file(tree_path(tree, TREE_DOCS_MARKDOWN));
  bool has_arg_info = strstr(intrinsics->text, "class ArgInfo<") != NULL;
  const LlvmRelease *found = llvm_releases;
  for (const LlvmRelease *llvm = llvm_releases; llvm->name; llvm++)
    if (llvm->has_markdown_docs == has_markdown &&
        (has_markdown || llvm->has_arg_info == has_arg_info))
      found = llvm;
  return found;
}

static bool looks_like_a_checkout(const Tree *tree) {
  if (is_file(tree_path(tree, TREE_DECLARATIONS)))
    return true;
  add_note(report_unusable(tree->diagnostics, "missing-file", "there is no %s",
                           tree_path(tree, TREE_DECLARATIONS)),
           NO_SPAN,
           "--tree takes the root of an llvm-project checkout, which holds "
           "llvm/ and clang/");
  return false;
}

static bool find_tblgen(Tree *tree, const char *llvm_bin) {
  tree->toolchain =
      toolchain_new(tree->diagnostics, &tree->runner,
                    (ToolchainOptions){.llvm_bin = llvm_bin,
                                       .llvm_release = tree->llvm->release});
  if (!tree->toolchain)
    return false;
  tree->tblgen = toolchain_llvm_tool(tree->toolchain, "llvm-tblgen");
  // An older one may lack a bang operator that the tree uses, but often serves.
  if (!tree->tblgen && !llvm_bin && tree->diagnostics->error_count == 0) {
    tree->toolchain =
        toolchain_new(tree->diagnostics, &tree->runner, (ToolchainOptions){0});
    tree->tblgen = toolchain_llvm_tool(tree->toolchain, "llvm-tblgen");
  }
  if (!tree->tblgen && tree->diagnostics->error_count == 0)
    add_note(report_unusable(tree->diagnostics, "tool-missing",
                             "cannot find llvm-tblgen"),
             NO_SPAN, "name its folder with --llvm-bin");
  return tree->tblgen != NULL;
}

Tree *tree_open(Diagnostics *diagnostics, TreeOptions options) {
  Tree *tree = NEW(diagnostics->arena, Tree);
  *tree = (Tree){.arena = diagnostics->arena,
                 .diagnostics = diagnostics,
                 .root = options.root};
  if (!looks_like_a_checkout(tree))
    return NULL;
  tree->llvm = options.llvm ? options.llvm : detect_vocabulary(tree);
  if (!tree->llvm || !find_tblgen(tree, options.llvm_bin))
    return NULL;
  tree->scratch = scratch_open(diagnostics, &tree->runner, NULL);
  return tree->scratch ? tree : NULL;
}

void tree_close(Tree *tree) { scratch_close(tree->scratch); }

Tblgen tree_tblgen(Tree *tree) {
  const char *include = tree_path(tree, TREE_INCLUDE);
  const char *absolute = path_resolve(tree->arena, include);
  const char *overlay =
      scratch_folder(tree->scratch, text_format(tree->arena, "overlay-%u",
                                                ++tree->overlays_made));
  return (Tblgen){.diagnostics = tree->diagnostics,
                  .runner = &tree->runner,
                  .program = tree->tblgen->path,
                  .include_folder = absolute ? absolute : include,
                  .overlay = overlay};
}

const Records *tree_records(const Tblgen *tblgen, const char *what) {
  enum { QUOTED_LINES = 6 };
  if (!tblgen->overlay)
    return NULL;
  const char *complaint = NULL;
  const Records *records = records_load(tblgen, &complaint);
  if (!complaint)
    return records;
  Arena *arena = tblgen->diagnostics->arena;
  Diagnostic *diagnostic =
      report_unusable(tblgen->diagnostics, "tblgen-refused", "%s refuses %s",
                      tblgen->program, what);
  Strings lines = text_split(
      arena,
      text_replace(arena, complaint, tblgen->overlay, tblgen->include_folder),
      '\n');
  for (uint32_t i = 0; i < lines.count && i < QUOTED_LINES; i++)
    add_note(diagnostic, NO_SPAN, "%s", lines.items[i]);
  add_note(diagnostic, NO_SPAN,
           "if the tree is newer than that tool, name the tree's own build of "
           "it with --llvm-bin");
  return NULL;
}
