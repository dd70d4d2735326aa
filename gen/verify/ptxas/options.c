// Chooses the variants on which each option, and each pair of options, is
// tried. Trying all of them would take too long, so it starts with a sample. An
// option that gives an unexpected answer there is tried on more variants, so
// that the advice fits the whole form.
#include "verify/ptxas/trial.h"

#include "base/text.h"
#include "model/spellings.h"
#include "verify/sampling.h"

// Roughly how many more spellings of one form are tried after an unexpected
// answer.
enum { FURTHER_SPELLINGS = 1024 };

typedef VEC(OptionPick) OptionPicks;

typedef struct OptionTrial {
  PtxasTrial *trial;
  Arena *arena;
  Map picks;           // For each OptionTable, its OptionPicks.
  PtxasFindings fresh; // Those that have not been tried yet.
} OptionTrial;

static const Availability *pick_need(const Variant *variant, OptionPick pick) {
  return options_need(variant->options, pick.indexes[0],
                      pick.indexes[pick.count - 1]);
}

static OptionPick single(OptionPick pick, uint32_t which) {
  return (OptionPick){{pick.indexes[which]}, 1};
}

// The name, such as ".ca .L2::64B", is the same for every variant of a form.
static const char *pick_name(Arena *arena, const Variant *variant,
                             OptionPick pick) {
  const ModifierOption *list = variant->options->list.items;
  const char *first = list[pick.indexes[0]].modifier;
  return pick.count == 1 ? first
                         : text_format(arena, "%s %s", first,
                                       list[pick.indexes[1]].modifier);
}

// Each option and each pair that the spec allows, if the variant itself works.
static OptionPicks picks_of(OptionTrial *options, const PtxasFinding *plain) {
  const OptionTable *const *table = &plain->variant->options;
  if (!*table || !plain->measured)
    return (OptionPicks){0};
  OptionPicks *picks =
      map_get_bytes(&options->picks, (const void *)table, sizeof(void *));
  if (picks)
    return *picks;
  picks = NEW(options->arena, OptionPicks);
  for (uint32_t a = 0; a < (*table)->list.count; a++)
    for (uint32_t b = a; b < (*table)->list.count; b++)
      if (options_need(*table, a, b))
        VEC_PUSH(options->arena, picks,
                 a == b ? (OptionPick){{a}, 1} : (OptionPick){{a, b}, 2});
  map_add_bytes(&options->picks, (const void *)table, sizeof(void *), picks);
  return *picks;
}

static PtxasFinding *find_pick(const PtxasFinding *plain, OptionPick pick) {
  VEC_EACH(PtxasFinding *, finding, plain->with_options) {
    if (memcmp(&finding->pick, &pick, sizeof pick) == 0)
      return finding;
  }
  return NULL;
}

// Adding a pair also adds each of its options alone, since only those show what
// the pair adds.
static void add_pick(OptionTrial *options, PtxasFinding *plain,
                     OptionPick pick) {
  if (find_pick(plain, pick))
    return;
  for (uint32_t i = 0; pick.count == 2 && i < 2; i++)
    add_pick(options, plain, single(pick, i));
  PtxasFinding *finding = NEW(options->arena, PtxasFinding);
  finding->variant = plain->variant;
  finding->pick = pick;
  finding->spelling =
      variant_with_options(options->arena, options->trial->isa, plain->variant,
                           pick.indexes, pick.count);
  VEC_PUSH(options->arena, &plain->with_options, finding);
  VEC_PUSH(options->arena, &options->fresh, finding);
}

// A pair's minimum version and target show best on the variants that are most
// widely available.
static bool is_wider(const Isa *isa, Map *widest, const char *purpose,
                     const Availability *availability) {
  const Availability **seen = map_get(widest, purpose);
  if (seen && availability_and(isa, availability, *seen) == availability)
    return false;
  if (!seen) {
    seen = NEW(widest->arena, const Availability *);
    *seen = availability;
    map_add(widest, text_copy(widest->arena, purpose, strlen(purpose)),
            (const void *)seen);
  }
  *seen = availability_or(isa, *seen, availability);
  return true;
}

static void add_sampled_picks(OptionTrial *options, PtxasFindings form) {
  const PtxasTrial *trial = options->trial;
  Arena lasting = {0};
  CoveringSample sample = covering_sample_new(&lasting);
  Map widest = {.arena = &lasting};
  VEC_EACH(PtxasFinding *, plain, form) {
    Arena brief = {0};
    const Variant *variant = plain->variant;
    OptionPicks picks = picks_of(options, plain);
    VEC_EACH(OptionPick, pick, picks) {
      const char *purpose =
          text_format(&brief, "%s %p", pick_name(&brief, variant, pick),
                      (const void *)pick_need(variant, pick));
      if (trial->verification->options->is_exhaustive ||
          (pick.count == 1
               ? covering_sample_takes(&sample, purpose, variant)
               : is_wider(trial->isa, &widest, purpose, plain->measured)))
        add_pick(options, plain, pick);
    }
    arena_release(&brief);
  }
  arena_release(&lasting);
}

static bool is_as_stated(const PtxasFinding *finding) {
  return finding->measured == finding->spelling->accepted;
}

// Whether ptxas disagrees with the spec only in the way that it already does
// with fewer options.
static bool is_inherited(const Isa *isa, const PtxasFinding *plain,
                         const PtxasFinding *finding) {
  const Availability *expected = pick_need(finding->variant, finding->pick);
  bool has_cause = !is_as_stated(plain);
  if (finding->pick.count == 2) {
    const PtxasFinding *a = find_pick(plain, single(finding->pick, 0));
    const PtxasFinding *b = find_pick(plain, single(finding->pick, 1));
    bool adds_nothing =
        expected == availability_and(isa, pick_need(a->variant, a->pick),
                                     pick_need(b->variant, b->pick));
    const Availability *both = availability_and(isa, a->measured, b->measured);
    expected = adds_nothing ? both : availability_and(isa, both, expected);
    has_cause = !is_as_stated(a) || !is_as_stated(b);
  }
  return has_cause &&
         finding->measured == availability_and(isa, plain->measured, expected);
}

// Spreads the chosen variants pseudo-randomly, so that no two variables are
// correlated in the sample.
static bool is_drawn(uint32_t index, uint32_t count, uint32_t wanted) {
  enum { LARGE_PRIME = 1000003 };
  return (uint64_t)index * LARGE_PRIME % count < wanted;
}

static void add_further_picks(OptionTrial *options, PtxasFindings form) {
  Arena arena = {0};
  Map surprises = {.arena = &arena};
  VEC_EACH(const PtxasFinding *, plain, form) {
    VEC_EACH(const PtxasFinding *, finding, plain->with_options) {
      if (!is_as_stated(finding) &&
          !is_inherited(options->trial->isa, plain, finding))
        map_add(&surprises, pick_name(&arena, finding->variant, finding->pick),
                finding);
    }
  }
  for (uint32_t i = 0; surprises.count > 0 && i < form.count; i++) {
    if (!is_drawn(i, form.count,
                  1 + (FURTHER_SPELLINGS / (uint32_t)surprises.count)))
      continue;
    PtxasFinding *plain = form.items[i];
    OptionPicks picks = picks_of(options, plain);
    VEC_EACH(OptionPick, pick, picks) {
      if (map_get(&surprises, pick_name(&arena, plain->variant, pick)))
        add_pick(options, plain, pick);
    }
  }
  arena_release(&arena);
}

static bool try_round(OptionTrial *options, PtxasFindings plain,
                      void (*add_picks)(OptionTrial *, PtxasFindings)) {
  options->fresh = (PtxasFindings){0};
  for (uint32_t at = 0; at < plain.count;) {
    PtxasFindings form = findings_of_form(plain, at);
    add_picks(options, form);
    at += form.count;
  }
  return try_claims(options->trial, options->fresh);
}

bool try_options(PtxasTrial *trial, PtxasFindings plain) {
  Arena *arena = trial->verification->arena;
  OptionTrial options = {.trial = trial, .arena = arena, .picks.arena = arena};
  if (!try_round(&options, plain, add_sampled_picks) ||
      !try_round(&options, plain, add_further_picks))
    return false;
  VEC_EACH(const PtxasFinding *, parent, plain) {
    if (parent->variant->options && !parent->measured)
      row_not_run(trial->accept, parent->variant->options->list.count,
                  "options of variants that ptxas refuses");
    // A mistake that is reported for fewer options is not reported again.
    VEC_EACH(PtxasFinding *, finding, parent->with_options) {
      if (is_inherited(trial->isa, parent, finding))
        memset((void *)finding->faults, 0, sizeof finding->faults);
    }
  }
  return true;
}
