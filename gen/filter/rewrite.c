// Finds the intrinsics to rewrite, and what llc would know about the target.
#include "filter/rewrite.h"

#include "base/text.h"
#include "filter/inline_asm.h"
#include "llvm/pattern_index.h"

#include <llvm-c/Analysis.h>

typedef struct Rewriter {
  Diagnostics *diagnostics;
  const FilterOptions *options;
  PatternIndex index;
  Matcher matcher; // Its conditions are read on first use.
  const char **unselected;
  bool rewrites_all;
} Rewriter;

static bool prepare_matcher(Rewriter *rewriter) {
  const FilterOptions *options = rewriter->options;
  Matcher *matcher = &rewriter->matcher;
  if (matcher->true_conditions)
    return true;
  if (!options->target) {
    report_unusable(rewriter->diagnostics, "usage",
                    "the patterns need a target; give one with -mcpu");
    return false;
  }
  matcher->true_conditions =
      index_true_conditions(&rewriter->index, options->target, options->ptx);
  return matcher->true_conditions != NULL;
}

// Returns the name without its last suffix such as ".p3" or ".f32", or NULL if
// it does not end in a type.
static const char *without_overload(Arena *arena, const char *name) {
  const char *suffix = strrchr(name, '.');
  return suffix && is_type_suffix(arena, suffix)
             ? text_copy(arena, name, (size_t)(suffix - name))
             : NULL;
}

// `*found` stays NULL for a function that is left to the real llc.
static bool find_selectable(Rewriter *rewriter, LLVMValueRef function,
                            const Selectable **found) {
  Arena *arena = rewriter->diagnostics->arena;
  size_t size = 0;
  const char *name = LLVMGetValueName2(function, &size);
  name = text_copy(arena, name, size);
  bool is_shipped = LLVMGetIntrinsicID(function) != 0;
  if (!text_starts_with(name, INTRINSIC_PREFIX) ||
      (is_shipped && !rewriter->rewrites_all))
    return true;
  const Selectable *selectable = NULL;
  for (const char *stem = name; stem && !selectable;
       stem = without_overload(arena, stem)) {
    if (!index_find(&rewriter->index, stem, &selectable))
      return false;
    if (selectable && stem != name && !selectable->record->is_overloaded)
      selectable = NULL;
  }
  // A shipped intrinsic with no pattern is left to llc, which alone knows how
  // to lower it.
  if (selectable && (!is_shipped || selectable->patterns.count > 0))
    *found = selectable;
  return true;
}

static bool rewrite_call(Rewriter *rewriter, const Selectable *selectable,
                         LLVMValueRef function, LLVMValueRef call) {
  const Record *record = selectable->record;
  const char *complaint =
      LLVMIsACallInst(call) && LLVMGetCalledValue(call) == function
          ? verifier_complaint(rewriter->matcher.arena, record, call)
          : "can only be called";
  if (complaint) {
    report_error(rewriter->diagnostics, NO_SPAN, "bad-call",
                 "LLVM's verifier would refuse this module: %s %s",
                 record->name, complaint);
    return false;
  }
  if (!prepare_matcher(rewriter))
    return false;
  const Pattern *pattern = find_pattern(&rewriter->matcher, selectable, call);
  if (!pattern) {
    *rewriter->unselected = record->name;
    return false;
  }
  replace_with_asm(&rewriter->matcher, record, pattern, call);
  return true;
}

static bool rewrite_function(Rewriter *rewriter, LLVMValueRef function) {
  const Selectable *selectable = NULL;
  if (!find_selectable(rewriter, function, &selectable))
    return false;
  for (LLVMUseRef use = NULL; selectable && (use = LLVMGetFirstUse(function));)
    if (!rewrite_call(rewriter, selectable, function, LLVMGetUser(use)))
      return false;
  if (selectable)
    LLVMDeleteFunction(function);
  return true;
}

// A later LLVM may give an intrinsic a different signature, which the installed
// LLVM's verifier rejects.
static bool is_for_another_release(LLVMModuleRef module) {
  char *message = NULL;
  bool is_refused = LLVMVerifyModule(module, LLVMReturnStatusAction, &message);
  bool is_signature = is_refused && strstr(message, "Intrinsic has incorrect");
  LLVMDisposeMessage(message);
  return is_signature;
}

bool rewrite_module(Diagnostics *diagnostics, const FilterOptions *options,
                    LLVMModuleRef module, const char **unselected) {
  Rewriter rewriter = {
      diagnostics,
      options,
      {diagnostics, options->index, NULL},
      {diagnostics->arena, LLVMGetModuleDataLayout(module), NULL},
      unselected,
      options->rewrites_all || is_for_another_release(module)};
  bool is_done = true;
  for (LLVMValueRef next = LLVMGetFirstFunction(module); next && is_done;) {
    LLVMValueRef function = next;
    next = LLVMGetNextFunction(function);
    is_done = rewrite_function(&rewriter, function);
  }
  index_close(&rewriter.index);
  return is_done;
}
