// Warns of a patch that is too large to review, and finds globs for --only that
// cut it along the words of its intrinsics' names.
#include "patch/plan.h"

#include "base/text.h"

enum { MOST_LINES = 2000, SHOWN_PARTS = 12 };

typedef struct Subpatch {
  const char *prefix; // The names' common prefix, in whole words.
  Intrinsics intrinsics;
  // The measure of size, since each binding adds an instruction and a test.
  size_t bindings;
} Subpatch;

typedef VEC(Subpatch) Subpatches;

static size_t count_added_lines(const char *diff) {
  size_t count = 0;
  for (const char *at = strstr(diff, "\n+"); at; at = strstr(at + 1, "\n+"))
    count += !text_starts_with(at, "\n+++ ");
  return count;
}

static void add_to_part(Arena *arena, Subpatch *part,
                        const Intrinsic *intrinsic) {
  VEC_PUSH(arena, &part->intrinsics, intrinsic);
  part->bindings += intrinsic->bindings.count;
}

// Splits a part by the word that follows its prefix. A name that ends at the
// prefix gets a part of its own.
static Subpatches split_part(Arena *arena, Subpatch whole) {
  Subpatches parts = {0};
  size_t size = strlen(whole.prefix);
  VEC_EACH(const Intrinsic *, intrinsic, whole.intrinsics) {
    const char *rest = intrinsic->name + size;
    const char *prefix =
        text_copy(arena, intrinsic->name,
                  *rest ? size + 1 + strcspn(rest + 1, ".") : size);
    uint32_t at = 0;
    while (at < parts.count && !text_equal(parts.items[at].prefix, prefix))
      at++;
    if (at == parts.count)
      VEC_PUSH(arena, &parts, (Subpatch){.prefix = prefix});
    add_to_part(arena, &parts.items[at], intrinsic);
  }
  return parts;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as a name has words.
static void add_small_parts(Arena *arena, Subpatches *small, Subpatch part,
                            size_t most_bindings) {
  if (part.bindings <= most_bindings || part.intrinsics.count == 1) {
    VEC_PUSH(arena, small, part);
    return;
  }
  Subpatches parts = split_part(arena, part);
  VEC_EACH(Subpatch, each, parts) {
    add_small_parts(arena, small, each, most_bindings);
  }
}

static const char *glob_of(Arena *arena, Subpatch part) {
  if (part.intrinsics.count == 1)
    return part.intrinsics.items[0]->name;
  VEC_EACH(const Intrinsic *, intrinsic, part.intrinsics) {
    if (text_equal(intrinsic->name, part.prefix))
      return text_format(arena, "%s,%s.*", part.prefix, part.prefix);
  }
  return text_format(arena, "%s.*", part.prefix);
}

// Joins adjacent parts of the same spec for as long as the patch stays small.
static Subpatches join_parts(Arena *arena, Subpatches small,
                             size_t most_bindings) {
  Subpatches joined = {0};
  const Spec *last_spec = NULL;
  VEC_EACH(Subpatch, part, small) {
    const Spec *spec = part.intrinsics.items[0]->spec;
    const char *glob = glob_of(arena, part);
    if (joined.count > 0 && spec == last_spec &&
        VEC_LAST(joined).bindings + part.bindings <= most_bindings) {
      VEC_LAST(joined).prefix =
          text_format(arena, "%s,%s", VEC_LAST(joined).prefix, glob);
      VEC_LAST(joined).bindings += part.bindings;
    } else {
      VEC_PUSH(arena, &joined,
               (Subpatch){.prefix = glob, .bindings = part.bindings});
    }
    last_spec = spec;
  }
  return joined;
}

void warn_if_large(const PatchPlan *plan, const char *diff) {
  Arena *arena = plan->arena;
  size_t lines = count_added_lines(diff);
  Subpatch whole = {.prefix = "llvm.nvvm"};
  VEC_EACH_REF(const Addition *, addition, plan->additions) {
    VEC_EACH(const Intrinsic *, intrinsic, addition->missing) {
      add_to_part(arena, &whole, intrinsic);
    }
  }
  if (lines <= MOST_LINES || whole.bindings == 0)
    return;
  Diagnostic *diagnostic =
      report(plan->diagnostics, SEVERITY_WARNING, NO_SPAN, "large-patch",
             "the patch adds %zu lines, and more than %d are hard to review",
             lines, MOST_LINES);
  if (whole.intrinsics.count == 1) {
    add_note(diagnostic, whole.intrinsics.items[0]->span,
             "bind fewer variants at first, with `if` on this statement");
    return;
  }
  size_t most_bindings = whole.bindings * MOST_LINES / lines;
  Subpatches small = {0};
  add_small_parts(arena, &small, whole, most_bindings);
  Subpatches parts = join_parts(arena, small, most_bindings);
  add_note(diagnostic, NO_SPAN,
           "make it as %u patches, and apply each before you make the next:",
           parts.count);
  for (uint32_t i = 0; i < parts.count && i < SHOWN_PARTS; i++)
    add_note(diagnostic, NO_SPAN, "--only '%s'", parts.items[i].prefix);
  if (parts.count > SHOWN_PARTS)
    add_note(diagnostic, NO_SPAN, "and %u more, which a later run lists",
             parts.count - SHOWN_PARTS);
}
