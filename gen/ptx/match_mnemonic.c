// Finds the variants that have a mnemonic's words. The words that a variant
// lacks must be its options, and any difference in order must be harmless.
#include "ptx/opcode_index.h"

#include "base/text.h"
#include "model/mnemonic.h"
#include "model/spellings.h"

#include <ctype.h>

typedef struct MnemonicSearch {
  Arena *arena;
  const PtxMatcher *matcher;
  const Opcode *opcode;
  Strings words;    // The opcode and the modifiers, without dots.
  bool *is_taken;   // For each word, whether the current variant has it.
  uint32_t *chosen; // The indexes of the options that the other words spell.
  uint32_t chosen_count;
} MnemonicSearch;

// Whether `text` starts with `word`, and a dot or its end comes next.
static bool starts_with_word(const char *text, const char *word) {
  for (; *word && *text == *word; word++)
    text++;
  return !*word && (*text == '.' || !*text);
}

// Takes the first free word that `text` starts with, and returns its index, or
// the number of words if there is none.
static uint32_t take_word(MnemonicSearch *search, const char *text) {
  VEC_EACH(const char *, word, search->words) {
    if (!search->is_taken[word_index] && starts_with_word(text, word)) {
      search->is_taken[word_index] = true;
      return word_index;
    }
  }
  return search->words.count;
}

// Returns the modifier's number of words if the free words from `first` on
// spell it. Otherwise returns 0.
static uint32_t count_spelling(const MnemonicSearch *search, uint32_t first,
                               const char *modifier) {
  uint32_t at = first;
  MNEMONIC_EACH_WORD(text, modifier + 1) {
    if (at == search->words.count || search->is_taken[at] ||
        !starts_with_word(text, search->words.items[at]))
      return 0;
    at++;
  }
  return at - first;
}

// Chooses the longest option that starts at the word, and returns its length.
static uint32_t choose_option(MnemonicSearch *search, const OptionTable *table,
                              uint32_t first) {
  uint32_t longest = 0;
  if (!table || search->chosen_count > table->list.count)
    return 0;
  VEC_EACH(ModifierOption, option, table->list) {
    uint32_t length = count_spelling(search, first, option.modifier);
    if (length > longest) {
      longest = length;
      search->chosen[search->chosen_count] = option_index;
    }
  }
  search->chosen_count += longest > 0;
  return longest;
}

// Whether the words are those of the variant and of some of its options, in any
// order. It leaves those options in `chosen`.
static bool has_same_words(MnemonicSearch *search, const Variant *variant) {
  uint32_t count = search->words.count;
  memset(search->is_taken, 0, count * sizeof *search->is_taken);
  search->chosen_count = 0;
  MNEMONIC_EACH_WORD(text, variant->mnemonic) {
    if (take_word(search, text) == count)
      return false;
  }
  for (uint32_t at = 0, length = 0; at < count; at += length) {
    length =
        search->is_taken[at] ? 1 : choose_option(search, variant->options, at);
    if (length == 0)
      return false;
  }
  return true;
}

static const char *conflict_text(const MnemonicSearch *search,
                                 const OptionTable *table) {
  for (uint32_t i = 0; i < search->chosen_count; i++) {
    for (uint32_t j = i + 1; j < search->chosen_count; j++) {
      uint32_t a = search->chosen[i], b = search->chosen[j];
      const char *first = table->list.items[a].modifier;
      if (a == b)
        return text_format(search->arena, "'%s' is given twice", first);
      if (!options_need(table, a, b))
        return text_format(search->arena, "'%s' and '%s' exclude each other",
                           first, table->list.items[b].modifier);
    }
  }
  return NULL;
}

// The modifiers of one role keep their order: it tells a destination from a
// source, or one matrix from another.
typedef enum ModifierRole {
  ROLE_NONE,
  ROLE_SPACE,
  ROLE_TYPE,
  ROLE_REPEATED, // Some spelling of the opcode has it twice, as in `.row.row`.
} ModifierRole;

// The Isa lists only the types of registers, and not formats such as .e4m3, so
// this goes by the spelling.
static bool names_type(const char *word) {
  static const char *const stems[] = {"b",  "s",  "u", "f",
                                      "bf", "tf", "e", "ue"};
  if (!*word || !isdigit((unsigned char)word[strlen(word) - 1]))
    return false;
  for (size_t i = 0; i < COUNT_OF(stems); i++)
    if (text_starts_with(word, stems[i]) &&
        isdigit((unsigned char)word[strlen(stems[i])]))
      return true;
  return false;
}

static ModifierRole role_of(const MnemonicSearch *search, const char *word) {
  if (isa_space(&search->matcher->model->isa,
                text_concat(search->arena, ".", word)))
    return ROLE_SPACE;
  if (names_type(word))
    return ROLE_TYPE;
  return map_get(&search->opcode->repeated_words, word) ? ROLE_REPEATED
                                                        : ROLE_NONE;
}

// Whether the typed words of each role are in the same order as in `mnemonic`,
// which must have the same words.
static bool keeps_roles_in_order(MnemonicSearch *search,
                                 const ModifierRole *roles,
                                 const char *mnemonic) {
  uint32_t last[ROLE_REPEATED + 1] = {0};
  memset(search->is_taken, 0, search->words.count * sizeof *search->is_taken);
  MNEMONIC_EACH_WORD(text, mnemonic) {
    uint32_t at = take_word(search, text);
    if (roles[at] != ROLE_NONE && at < last[roles[at]])
      return false;
    last[roles[at]] = at;
  }
  return true;
}

// Returns the longest compound opcode, such as `.mul.lo`, that the mnemonic
// starts with, or NULL.
static const char *compound_opcode(const Model *model, const char *mnemonic) {
  const char *longest = NULL;
  VEC_EACH(const char *, opcode, model->compound_opcodes) {
    if (starts_with_word(mnemonic, opcode + 1) &&
        (!longest || strlen(opcode) > strlen(longest)))
      longest = opcode;
  }
  return longest;
}

static void add_harmless_orders(MnemonicSearch *search, Variants reordered,
                                MnemonicMatch *match) {
  const Model *model = search->matcher->model;
  ModifierRole *roles =
      NEW_ARRAY(search->arena, ModifierRole, search->words.count);
  VEC_EACH(const char *, word, search->words) {
    roles[word_index] = role_of(search, word);
  }
  const char *compound = compound_opcode(model, match->mnemonic);
  VEC_EACH(const Variant *, variant, reordered) {
    if (keeps_roles_in_order(search, roles, variant->mnemonic) &&
        (search->matcher->style == MATCH_SKETCH ||
         compound_opcode(model, variant->mnemonic) == compound))
      VEC_PUSH(search->arena, &match->in_other_orders, variant);
  }
}

static OperandRule operand_rule(const MnemonicSearch *search,
                                const char *mnemonic) {
  const Model *model = search->matcher->model;
  OperandRule found = {.beginning = ""};
  VEC_EACH(OperandRule, rule, model->operand_rules) {
    if (starts_with_word(mnemonic, rule.beginning + 1) &&
        strlen(rule.beginning) > strlen(found.beginning))
      found = rule;
  }
  // A format that is not a register type, such as .tf32, allows no wider
  // register.
  VEC_EACH(const char *, word, search->words) {
    found.takes_wider &= !names_type(word) || isa_type(&model->isa, word);
  }
  return found;
}

static int float_widths(Strings words) {
  int widths = 0;
  VEC_EACH(const char *, word, words) {
    if (*word == 'b' || *word == 'f')
      widths |= (text_equal(word + 1, "32") ? 32 : 0) |
                (text_equal(word + 1, "64") ? 64 : 0);
  }
  return widths;
}

static void find_variants(const PtxMatcher *matcher, Opcode *opcode,
                          MnemonicMatch *match) {
  Arena *arena = matcher->arena;
  Variants candidates = opcode_candidates(arena, opcode, match->mnemonic);
  if (candidates.count == 0)
    return;
  MnemonicSearch search = {.arena = arena,
                           .matcher = matcher,
                           .opcode = opcode,
                           .words = text_split(arena, match->mnemonic, '.')};
  search.is_taken = NEW_ARRAY(arena, bool, search.words.count);
  search.chosen = NEW_ARRAY(arena, uint32_t, search.words.count);
  Variants reordered = {0};
  const char *conflict = NULL;
  VEC_EACH(const Variant *, variant, candidates) {
    if (!has_same_words(&search, variant))
      continue;
    const Variant *spelt =
        variant_with_options(arena, &matcher->model->isa, variant,
                             search.chosen, search.chosen_count);
    if (!spelt)
      conflict = conflict_text(&search, variant->options);
    else if (text_equal(spelt->mnemonic, match->mnemonic))
      VEC_PUSH(arena, &match->variants, spelt);
    else
      VEC_PUSH(arena, &reordered, spelt);
  }
  if (reordered.count > 0)
    add_harmless_orders(&search, reordered, match);
  if (match->variants.count == 0) {
    match->variants = match->in_other_orders;
    match->in_other_orders = (Variants){0};
    match->is_reordered = true;
  }
  match->conflict = match->variants.count == 0 ? conflict : NULL;
  match->float_widths = float_widths(search.words);
  match->rule = operand_rule(&search, match->mnemonic);
}

const MnemonicMatch *ptx_match_mnemonic(PtxMatcher *matcher,
                                        const char *mnemonic) {
  MnemonicMatch *match = map_get(&matcher->matches, mnemonic);
  if (match)
    return match;
  match = NEW(matcher->arena, MnemonicMatch);
  match->matcher = matcher;
  match->mnemonic = text_copy(matcher->arena, mnemonic, strlen(mnemonic));
  map_add(&matcher->matches, match->mnemonic, match);
  Opcode *opcode = opcode_of(matcher, mnemonic);
  if (opcode && !text_ends_with(mnemonic, "."))
    find_variants(matcher, opcode, match);
  return match;
}
