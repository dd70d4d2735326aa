// A binary search over PTX versions, which ptxas's messages cut short: most
// name the version that would do. A hint is only ever a place to look.
#include "verify/ptxas/search.h"

#include "base/input_limits.h"
#include "base/text.h"

static PtxVersion highest_hint(const char *refusal) {
  PtxVersion highest = 0;
  for (const char *at = refusal; (at = strstr(at, VERSION_HINT));) {
    at += strlen(VERSION_HINT);
    char digits[8] = {0};
    size_t size = strspn(at, "0123456789.");
    memcpy(digits, at, size < sizeof digits ? size : 0);
    PtxVersion hint = ptx_version_parse(digits);
    highest = hint > highest ? hint : highest;
  }
  return highest;
}

static bool is_open(const Search *search, PtxVersion ptx) {
  return ptx > search->rejected &&
         (!search->accepted || ptx < search->accepted);
}

void search_learn(Search *search, const Probe *answered) {
  PtxVersion ptx = answered->ptx;
  if (!answered->refusal) {
    if (!search->accepted || ptx < search->accepted)
      search->accepted = ptx;
  } else if (is_open(search, ptx)) {
    PtxVersion hint = highest_hint(answered->refusal);
    search->hint = hint > search->hint ? hint : search->hint;
    search->rejected = ptx;
    search->refused = answered;
  }
}

PtxVersion search_next(const Search *search, const Isa *isa,
                       const Assembler *assembler, const Target *target) {
  const IsaVersion *open = NULL;
  size_t count = 0;
  VEC_EACH_REF(const IsaVersion *, known, isa->versions) {
    PtxVersion ptx = known->version;
    if (ptx < target->first_ptx || !assembler_knows(assembler, target, ptx) ||
        !is_open(search, ptx))
      continue;
    if (search->accepted && ptx == search->hint)
      return ptx;
    open = open ? open : known;
    count++;
  }
  if (!open)
    return 0;
  if (!search->accepted || search->accepted == search->hint)
    return open[count - 1].version;
  // With no refusal yet, the lowest version is the likeliest to draw a hint.
  return open[search->rejected ? count / 2 : 0].version;
}

// The shortest says least about targets, and so most about the spelling.
const Probe *searches_refusal(const Isa *isa, const Search *searches) {
  const Probe *best = NULL;
  for (uint32_t i = 0; i < isa->targets.count; i++) {
    const Probe *probe = searches[i].refused;
    if (searches[i].accepted)
      return NULL;
    if (probe && (!best || strlen(probe->refusal) < strlen(best->refusal)))
      best = probe;
  }
  return best;
}

// A target that ptxas does not know is taken to follow those that it does.
static PtxVersion inferred_floor(const Isa *isa, const Search *searches,
                                 const Target *unknown) {
  PtxVersion lowest = 0;
  VEC_EACH(const Target *, seen, isa->targets) {
    PtxVersion floor = searches[seen->index].accepted;
    if (floor && target_meets(unknown, seen) && (!lowest || floor < lowest))
      lowest = floor;
  }
  return lowest;
}

const Availability *searches_result(const Isa *isa, const Assembler *assembler,
                                    const Search *searches,
                                    const Availability *stated) {
  PtxVersion floors[MAX_TARGETS];
  VEC_EACH(const Target *, target, isa->targets) {
    uint32_t i = target->index;
    floors[i] = assembler->archs[i] ? searches[i].accepted
                                    : inferred_floor(isa, searches, target);
    if (!floors[i] && stated->floors[i] > assembler->newest_ptx)
      floors[i] = stated->floors[i];
  }
  return availability_of_ranges(isa, floors, NULL);
}
