#include "patch/tree.h"

#include "base/files.h"
#include "base/input_limits.h"
#include "base/text.h"
#include "patch/conventions.h"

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

const char *tree_text(const Tree *tree, const char *path) {
  const char *whole_path = tree_path(tree, path);
  const char *text =
      is_file(whole_path)
          ? read_file_start(tree->arena, whole_path, MAX_FILE_BYTES, NULL)
          : NULL;
  return text ? text : "";
}

Strings tree_files(const Tree *tree, const char *folder, const char *ending) {
  Strings names = {0};
  Strings paths = {0};
  list_folder(tree->arena, tree_path(tree, folder), &names);
  VEC_EACH(const char *, name, names) {
    if (text_ends_with(name, ending))
      VEC_PUSH(tree->arena, &paths, path_join(tree->arena, folder, name));
  }
  return paths;
}

const char *tree_docs_path(const Tree *tree) {
  return tree->llvm->has_markdown_docs ? TREE_DOCS_MARKDOWN : TREE_DOCS_RST;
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
  // Fall back on any llvm-tblgen. An older one may lack a bang operator that
  // the checkout uses, but often works.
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
  tree->llvm = options.llvm ? options.llvm : read_conventions(tree);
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

void report_refusal(const Tblgen *tblgen, const char *what,
                    const char *complaint) {
  Diagnostic *diagnostic =
      report_unusable(tblgen->diagnostics, "tblgen-refused", "%s refuses %s",
                      tblgen->program, what);
  quote_tblgen(diagnostic,
               text_replace(tblgen->diagnostics->arena, complaint,
                            tblgen->overlay, tblgen->include_folder));
  add_note(diagnostic, NO_SPAN, NEWER_TREE_ADVICE);
}

void quote_tblgen(Diagnostic *diagnostic, const char *complaint) {
  enum { QUOTED_LINES = 6, QUOTED_BYTES = 400 };
  Strings lines = text_split(diagnostic->arena, complaint, '\n');
  uint32_t count = 0;
  VEC_EACH(const char *, line, lines) {
    if (!text_starts_with(line, "Included from") && count++ < QUOTED_LINES)
      add_note(diagnostic, NO_SPAN, "%.*s", QUOTED_BYTES, line);
  }
}

const Records *tree_records(const Tblgen *tblgen, const char *what) {
  if (!tblgen->overlay)
    return NULL;
  const char *complaint = NULL;
  const Records *records = records_load(tblgen, &complaint);
  if (!complaint)
    return records;
  report_refusal(tblgen, what, complaint);
  return NULL;
}

const Records *tree_region_records(Tree *tree, const char *declarations) {
  Tblgen tblgen = tree_tblgen(tree);
  tblgen.declarations = declarations;
  tblgen.omits_upstream = true;
  return tree_records(&tblgen, "the declarations between the markers");
}
