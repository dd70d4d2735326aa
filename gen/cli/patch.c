// ptxspec patch: prints a diff for an llvm-project checkout.
#include "patch/patch.h"

#include "base/text.h"
#include "cli/command.h"
#include "compile/compile.h"

// "NAME <ADDRESS>", on one line.
static bool is_author(const char *text) {
  const char *open = strchr(text, '<');
  return open && open > text + strspn(text, " ") && !strpbrk(text, "\r\n") &&
         text_ends_with(text, ">") && open[1] != '>';
}

static bool read_format(Invocation *invocation, PatchOptions *options) {
  const char *format = option_value(invocation, "format");
  options->is_mail = text_same(format, "am");
  options->author = option_value(invocation, "author");
  if (format && !options->is_mail && !text_equal(format, "diff"))
    usage_error(invocation, "--format takes 'diff' or 'am', not '%s'", format);
  else if (options->author && !options->is_mail)
    usage_error(invocation, "--author needs --format am");
  else if (options->author && !is_author(options->author))
    usage_error(invocation, "--author takes 'NAME <ADDRESS>'");
  else
    return true;
  return false;
}

static bool read_replace(Invocation *invocation, PatchOptions *options) {
  options->replaces = option_value(invocation, "replace") != NULL;
  if (!options->replaces)
    return true;
  if (options->parts || options->is_mail) {
    usage_error(invocation, "--replace gives a diff of the declarations alone, "
                            "so it takes neither --emit nor --format am");
    return false;
  }
  options->is_fork = true;
  options->parts = 1U << PART_INTRINSICS;
  return true;
}

static ExitStatus run(Invocation *invocation) {
  PatchOptions options = {.only = option_value(invocation, "only"),
                          .is_fork = option_value(invocation, "fork") != NULL,
                          .is_flat = option_value(invocation, "flat") != NULL};
  if (!option_tree(invocation, &options.tree) ||
      !option_choices(invocation, "emit", patch_part_names(invocation->arena),
                      &options.parts) ||
      !option_llvm_release(invocation, &options.tree.llvm) ||
      !read_format(invocation, &options) || !read_replace(invocation, &options))
    return STATUS_UNUSABLE;
  const Model *model =
      compile_specs(invocation->diagnostics, invocation->operands);
  if (model)
    make_patch(invocation->diagnostics, model, &options, &invocation->out);
  return STATUS_DONE;
}

static const Option options[] = {
    {"tree", 0, "DIR", "The root of the llvm-project checkout. Required."},
    {"only", 0, "GLOB",
     "Add only intrinsics whose whole name matches; join several with commas."},
    {"emit", 0, "KINDS",
     "Write only some of intrinsics, isel, lowering, docs, tests, builtins, "
     "upgrade and "
     "mlir, separated by commas. The default is all but mlir."},
    {"format", 0, "FORMAT",
     "'diff' for git apply (the default), or 'am' for git am -k."},
    {"author", 0, "WHO",
     "'NAME <ADDRESS>' for --format am. The default is git's."},
    {"fork", 0, NULL,
     "Keep the text between markers, and replace it on later runs."},
    {"replace", 0, NULL,
     "Put generated declarations in place of the tree's own, and add nothing."},
    {"flat", 0, NULL, "Write a record for each intrinsic, with no foreach."},
    {"llvm", 0, "RELEASE",
     "Write for LLVM 21, 22, 23 or main. The default is read from the tree."},
    {"llvm-bin", 0, "DIR", "The folder of the llvm-tblgen to use."},
    {0},
};

const Command patch_command = {
    .name = "patch",
    .operands = "--tree DIR [SPEC...]",
    .summary = "Print a diff that adds what an llvm-project checkout lacks.",
    .description =
        "Asks llvm-tblgen which intrinsics the checkout has, and prints a "
        "patch with the declarations, selection, lowering, docs and tests of "
        "the others. "
        "The checkout itself is never changed.",
    .example = "ptxspec patch --tree llvm-project --only 'llvm.nvvm.fence.*' > "
               "fence.diff\n"
               "git -C llvm-project apply ../fence.diff",
    .options = options,
    .run = run,
};
