// Suggests legal mnemonics for an unknown one. The candidates are the variants
// of each opcode that is close to the typed one, with and without options.
#include "ptx/opcode_index.h"

#include "base/input_limits.h"
#include "base/text.h"
#include "model/spellings.h"
#include "ptx/nearest.h"

// Stores the index of each option that a word spells or misspells, and returns
// how many there are.
static uint32_t choose_near_options(Strings words, const OptionTable *table,
                                    uint32_t *chosen) {
  uint32_t count = 0;
  VEC_EACH(const char *, word, words) {
    uint32_t best = UINT32_MAX;
    VEC_EACH(ModifierOption, option, table->list) {
      if (text_equal(word, option.modifier + 1) ||
          (best == UINT32_MAX && is_typo_of(word, option.modifier + 1)))
        best = option_index;
    }
    if (best != UINT32_MAX)
      chosen[count++] = best;
  }
  return count;
}

static void add_candidates(Arena *arena, const Isa *isa, Strings words,
                           Variants variants, Strings *names) {
  uint32_t *chosen = NEW_ARRAY(arena, uint32_t, words.count), count = 0;
  const OptionTable *last = NULL;
  VEC_EACH(const Variant *, variant, variants) {
    VEC_PUSH(arena, names, variant->mnemonic);
    if (!variant->options)
      continue;
    if (variant->options != last)
      count = choose_near_options(words, variant->options, chosen);
    last = variant->options;
    const Variant *spelt =
        variant_with_options(arena, isa, variant, chosen, count);
    if (spelt && spelt != variant)
      VEC_PUSH(arena, names, spelt->mnemonic);
  }
}

Strings ptx_nearest_mnemonics(Arena *arena, const PtxMatcher *matcher,
                              const char *mnemonic) {
  Strings words = text_split(arena, mnemonic, '.'), names = {0};
  if (words.count == 0 || strlen(mnemonic) > MAX_NAME_BYTES)
    return names;
  VEC_EACH(const char *, opcode, matcher->opcode_names) {
    if (text_equal(words.items[0], opcode) ||
        is_typo_of(words.items[0], opcode))
      add_candidates(arena, &matcher->model->isa, words,
                     opcode_of(matcher, opcode)->variants, &names);
  }
  return nearest_names(arena, mnemonic, names, '.');
}
