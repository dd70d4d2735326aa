// An llvm-project checkout, which is only ever read: where its files are, which
// release it is, and which intrinsics it has.
#ifndef PTXSPEC_PATCH_TREE_H
#define PTXSPEC_PATCH_TREE_H

#include "tools/scratch.h"
#include "llvm/installation.h"
#include "llvm/records.h"
#include "llvm/release.h"

// These paths are relative to the checkout's root.
#define TREE_INCLUDE "llvm/include"
#define TREE_DECLARATIONS TREE_INCLUDE "/" INTRINSICS_NVVM_TD
#define TREE_VERSION "cmake/Modules/LLVMVersion.cmake"
#define TREE_BACKEND "llvm/lib/Target/NVPTX"
#define TREE_TARGET TREE_BACKEND "/NVPTX.td"
#define TREE_SELECTION TREE_BACKEND "/NVPTXIntrinsics.td"
#define TREE_LOWERING TREE_BACKEND "/NVPTXISelLowering.cpp"
#define TREE_DOCS_FOLDER "llvm/docs"
#define TREE_DOCS_RST TREE_DOCS_FOLDER "/NVPTXUsage.rst"
#define TREE_DOCS_MARKDOWN TREE_DOCS_FOLDER "/NVPTXUsage.md"
#define TREE_TESTS "llvm/test/CodeGen/NVPTX"
#define TREE_VERIFIER_TESTS "llvm/test/Verifier/NVPTX"
#define TREE_UPGRADE "llvm/lib/IR/AutoUpgrade.cpp"
#define TREE_UPGRADE_TESTS "llvm/test/Assembler"
#define TREE_CLANG_INCLUDE "clang/include"
#define TREE_BUILTINS TREE_CLANG_INCLUDE "/clang/Basic/BuiltinsNVPTX.td"
#define TREE_BUILTIN_TESTS "clang/test/CodeGen"
#define TREE_MLIR_FOLDER "mlir/include/mlir/Dialect/LLVMIR"
#define TREE_MLIR TREE_MLIR_FOLDER "/NVVMOps.td"
#define TREE_MLIR_TESTS "mlir/test/Target/LLVMIR/nvvm"

typedef struct TreeOptions {
  const char *root;
  const char *llvm_bin;    // NULL to look for an installed LLVM.
  const LlvmRelease *llvm; // NULL to read the conventions from the tree.
} TreeOptions;

typedef struct Tree {
  Arena *arena;
  Diagnostics *diagnostics;
  const char *root;
  const LlvmRelease *llvm;
  Runner runner;
  Scratch *scratch;
  Toolchain *toolchain;
  const Tool *tblgen;
  unsigned overlays_made;
} Tree;

// Returns NULL if it reported a failure. Otherwise, call tree_close.
Tree *tree_open(Diagnostics *diagnostics, TreeOptions options);
void tree_close(Tree *tree);

const char *tree_path(const Tree *tree, const char *path);
// A text file below the root; NULL if it reported that it cannot read one.
const Source *tree_read(const Tree *tree, const char *path);
// The text of a file that the tree need not have; "" if it has none.
const char *tree_text(const Tree *tree, const char *path);
// Lists the files in a folder whose names have the ending. The folder and the
// results are relative to the root.
Strings tree_files(const Tree *tree, const char *folder, const char *ending);
// TREE_DOCS_RST or TREE_DOCS_MARKDOWN.
const char *tree_docs_path(const Tree *tree);

// What starts a comment line in that file.
static inline const char *docs_comment(const LlvmRelease *llvm) {
  return llvm->has_markdown_docs ? "%" : "..";
}

// A Tblgen for the tree, with an overlay of its own.
Tblgen tree_tblgen(Tree *tree);
// Like records_load, but also reports it if llvm-tblgen rejects the input,
// which `what` describes.
const Records *tree_records(const Tblgen *tblgen, const char *what);
// Likewise, but reads only `declarations`, the text between a fork's markers.
const Records *tree_region_records(Tree *tree, const char *declarations);
// Reports that the tool refused `what`, and quotes its complaint.
void report_refusal(const Tblgen *tblgen, const char *what,
                    const char *complaint);
// Adds the first lines of llvm-tblgen's complaint as notes.
void quote_tblgen(Diagnostic *diagnostic, const char *complaint);

#define NEWER_TREE_ADVICE                                                      \
  "if the tree is newer than that tool, name the tree's own build of it with " \
  "--llvm-bin"

#endif
