// Says which spellings mean the same, so that a table needs only one of them.
#include "emit/docs/entry.h"

#include "base/text.h"

// The spelling that the tables show: the first that LLVM prints, if any.
static const Variant *usual_spelling(const Variant *variant) {
  VEC_EACH(const Variant *, spelling, *variant->synonyms) {
    if (variant_is_printed(spelling))
      return spelling;
  }
  return variant->synonyms->items[0];
}

bool variant_is_shown(const Variant *variant) {
  return !variant->synonyms || variant_is_printed(variant) ||
         usual_spelling(variant) == variant;
}

// Two spellings of one instruction. They represent every pair that differs in
// the same way.
typedef struct Respelling {
  const Variant *from, *to;
} Respelling;

static const char *value_on(const Entry *entry, const Axis *axis,
                            const Variant *variant) {
  return variant->values[axis->variable - entry->form->variables.items];
}

static bool differs_on(const Entry *entry, const Axis *axis, Respelling pair) {
  return !axis->variable->is_derived &&
         !text_same(value_on(entry, axis, pair.from),
                    value_on(entry, axis, pair.to));
}

static uint32_t distance(const Entry *entry, const Variant *from,
                         const Variant *to) {
  uint32_t count = 0;
  VEC_EACH_REF(const Axis *, axis, entry->axes.list) {
    count += differs_on(entry, axis, (Respelling){from, to});
  }
  return count;
}

// The smallest change that brings the variant nearer to the usual spelling.
static Respelling first_step(const Entry *entry, const Variant *variant) {
  const Variant *usual = usual_spelling(variant), *best = usual;
  uint32_t whole = distance(entry, variant, usual);
  VEC_EACH(const Variant *, other, *variant->synonyms) {
    if (distance(entry, other, usual) < whole &&
        distance(entry, variant, other) < distance(entry, variant, best))
      best = other;
  }
  return (Respelling){variant, best};
}

// Whether the change only leaves values out.
static bool only_omits(const Entry *entry, Respelling pair) {
  VEC_EACH_REF(const Axis *, axis, entry->axes.list) {
    if (differs_on(entry, axis, pair) && value_on(entry, axis, pair.to))
      return false;
  }
  return true;
}

// The values that `side` has where the two differ.
static Strings side_terms(const Entry *entry, Respelling pair,
                          const Variant *side) {
  Strings terms = {0};
  VEC_EACH_REF(const Axis *, axis, entry->axes.list) {
    if (!differs_on(entry, axis, pair))
      continue;
    bool *chosen = NEW_ARRAY(entry->arena, bool, axis->values.count);
    VEC_EACH(const char *, value, axis->values) {
      chosen[value_index] = text_same(value, value_on(entry, axis, side));
    }
    VEC_PUSH(entry->arena, &terms, axis_term(entry->arena, axis, chosen));
  }
  return terms;
}

static const char *respelling_text(const Entry *entry, Respelling pair) {
  Arena *arena = entry->arena;
  Strings from = side_terms(entry, pair, pair.from);
  const char *subject = terms_text(arena, from);
  if (only_omits(entry, pair))
    return text_format(arena, "%s %s.", subject,
                       from.count > 1
                           ? "are the defaults, and may be left out together"
                           : "is the default, and may be left out");
  return text_format(arena, "%s mean%s the same as %s.", subject,
                     from.count > 1 ? "" : "s",
                     terms_text(arena, side_terms(entry, pair, pair.to)));
}

// Whether applying the change to `variant` gives `other`.
static bool is_respelled(const Entry *entry, Respelling pair,
                         const Variant *variant, const Variant *other) {
  VEC_EACH_REF(const Axis *, axis, entry->axes.list) {
    const Variant *wanted = differs_on(entry, axis, pair) ? pair.to : variant;
    if (!axis->variable->is_derived &&
        !text_same(value_on(entry, axis, other), value_on(entry, axis, wanted)))
      return false;
  }
  return true;
}

// `text` if the change holds for the variant, "" if it does not, and NULL if
// the variant has nothing to change.
static const char *outcome_for(const Entry *entry, Respelling pair,
                               const Variant *variant, const char *text) {
  VEC_EACH_REF(const Axis *, axis, entry->axes.list) {
    if (differs_on(entry, axis, pair) &&
        !text_same(value_on(entry, axis, variant),
                   value_on(entry, axis, pair.from)))
      return NULL;
  }
  for (uint32_t at = 0; variant->synonyms && at < variant->synonyms->count;
       at++)
    if (is_respelled(entry, pair, variant, variant->synonyms->items[at]))
      return text;
  return "";
}

static void add_respelling(const Entry *entry, Respelling pair,
                           const char *text, Strings *rules) {
  const char **outcomes = entry_outcomes(entry);
  VEC_EACH(const Variant *, variant, entry->variants) {
    outcomes[variant_index] = outcome_for(entry, pair, variant, text);
  }
  Strings sentences = case_sentences(entry, outcomes);
  VEC_EACH(const char *, sentence, sentences) {
    VEC_PUSH(entry->arena, rules, sentence);
  }
}

void write_synonyms(const Entry *entry) {
  Strings rules = {0};
  Map written = {.arena = entry->arena};
  bool shares_ir = false;
  VEC_EACH(const Variant *, variant, entry->variants) {
    if (!variant->synonyms || usual_spelling(variant) == variant)
      continue;
    shares_ir |= !variant_is_printed(variant);
    Respelling pair = first_step(entry, variant);
    Respelling reversed = {pair.to, pair.from};
    if (only_omits(entry, reversed))
      pair = reversed;
    const char *text = respelling_text(entry, pair);
    if (!map_add(&written, text, text))
      add_respelling(entry, pair, text, &rules);
  }
  if (rules.count == 0)
    return;
  markup_paragraphs(entry->markup,
                    shares_ir && (entry->has_ir || entry->bindings.count > 0)
                        ? "PTX has more than one spelling for this, and the "
                          "same IR stands for each of them:"
                        : "PTX has more than one spelling for this:");
  markup_bullets(entry->markup, rules);
}
