// Says which LLVM releases have an entry's intrinsics, where the spec says so.
#include "emit/docs/entry.h"

#include "base/text.h"
#include "emit/docs/names.h"
#include "lower/ties.h"

// Returns the words that follow "is" or "are".
static const char *claim_text(Arena *arena, ReleaseClaim claim) {
  if (claim.is_proposed)
    return "only proposed, and not in any LLVM release";
  if (!claim.until)
    return text_format(arena, "in LLVM %d and later", claim.since);
  if (!claim.since)
    return text_format(arena, "not in any release after LLVM %d", claim.until);
  if (claim.since == claim.until)
    return text_format(arena, "only in LLVM %d", claim.since);
  return text_format(arena, "only in LLVM %d to %d", claim.since, claim.until);
}

static const char *subject_text(const Entry *entry, Strings names) {
  Arena *arena = entry->arena;
  if (names.count == entry->intrinsics.count)
    return names.count > 1 ? "These intrinsics" : "This intrinsic";
  return text_series(arena, names_as_code(arena, names), "and");
}

void write_releases(const Entry *entry) {
  Arena *arena = entry->arena;
  Strings claims = {0};
  Map names_by_claim = {.arena = arena};
  VEC_EACH(const Intrinsic *, intrinsic, entry->intrinsics) {
    if (!claim_is_made(intrinsic->releases))
      continue;
    const char *claim = claim_text(arena, intrinsic->releases);
    if (!map_add(&names_by_claim, claim, NEW(arena, Strings)))
      VEC_PUSH(arena, &claims, claim);
    Strings *names = map_get(&names_by_claim, claim);
    VEC_PUSH(arena, names, intrinsic->name);
  }
  VEC_EACH(const char *, claim, claims) {
    const Strings *names = map_get(&names_by_claim, claim);
    markup_paragraphs(entry->markup,
                      text_format(arena, "%s %s %s.",
                                  subject_text(entry, *names),
                                  names->count > 1 ? "are" : "is", claim));
  }
  if (first_with_late_tie(entry->intrinsics))
    markup_paragraphs(
        entry->markup,
        text_format(arena,
                    "LLVM's code generator can tie only the first %d results "
                    "of an instruction to its inputs. An intrinsic that reads "
                    "and writes more registers cannot be compiled until the "
                    "fields for a tie in " CODE("MCOperandInfo") " and " CODE(
                        "MachineOperand") " "
                                          "are widened.",
                    MAX_TIED_RESULTS));
}
