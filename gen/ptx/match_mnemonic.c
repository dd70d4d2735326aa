// Matches a mnemonic as a bag of words: those of a variant, and then options.
// The variants of an opcode are indexed when it is first met, by a hash that
// ignores the order of the words, and the words that may be options.
#include "ptx/match.h"

#include "base/input_limits.h"
#include "base/text.h"
#include "model/spellings.h"
#include "ptx/nearest.h"

#include <ctype.h>

typedef struct Opcode {
  Variants variants;
  bool is_indexed;
  Map option_words;
  Map repeated_words; // Some variant has them twice, as in `.row.row`.
  Map bags;           // Variants, by bag_hash.
} Opcode;

typedef struct MnemonicSearch {
  Arena *arena;
  const PtxMatcher *matcher;
  const Opcode *opcode;
  Strings words;    // The opcode and the modifiers, without dots.
  bool *is_taken;   // For each word, whether the variant in hand has it.
  uint32_t *chosen; // The options that the other words are.
  uint32_t chosen_count;
} MnemonicSearch;

// Whether `text` starts with `word`, and a dot or its end comes next.
static bool starts_with_word(const char *text, const char *word) {
  for (; *word && *text == *word; word++)
    text++;
  return !*word && (*text == '.' || !*text);
}

// NULL after the last word.
static const char *next_word(const char *text) {
  const char *dot = strchr(text, '.');
  return dot ? dot + 1 : NULL;
}

static size_t word_size(const char *text) { return strcspn(text, "."); }

static bool has_word(const Map *words, const char *text) {
  return map_get_bytes(words, text, word_size(text)) != NULL;
}

static uint64_t bag_hash(const Opcode *opcode, const char *mnemonic) {
  uint64_t sum = 0;
  for (const char *text = mnemonic; text; text = next_word(text)) {
    if (has_word(&opcode->option_words, text))
      continue;
    uint64_t hash = 0;
    for (const char *c = text; *c && *c != '.'; c++) {
      hash = (hash + (unsigned char)*c) * UINT64_C(0x9E3779B97F4A7C15);
      hash ^= hash >> 32;
    }
    sum += hash;
  }
  return sum;
}

static void add_to_list(Map *lists, const void *key, size_t size,
                        const Variant *variant) {
  Variants *list = map_get_bytes(lists, key, size);
  if (!list) {
    list = NEW(lists->arena, Variants);
    map_add_bytes(lists, text_copy(lists->arena, key, size), size, list);
  }
  VEC_PUSH(lists->arena, list, variant);
}

static void add_option_words(Opcode *opcode, const OptionTable *table) {
  VEC_EACH(ModifierOption, option, table->list) {
    for (const char *text = option.modifier + 1; text; text = next_word(text))
      map_add_bytes(&opcode->option_words, text, word_size(text), text);
  }
}

static void add_repeated_words(Opcode *opcode, const char *mnemonic) {
  for (const char *text = mnemonic; text; text = next_word(text)) {
    size_t size = word_size(text);
    for (const char *later = next_word(text); later; later = next_word(later))
      if (*later == *text && word_size(later) == size &&
          !memcmp(later, text, size))
        map_add_bytes(&opcode->repeated_words, text, size, text);
  }
}

static void index_opcode(Arena *arena, Opcode *opcode) {
  opcode->is_indexed = true;
  opcode->option_words = opcode->repeated_words = opcode->bags =
      (Map){.arena = arena};
  const OptionTable *last = NULL;
  VEC_EACH(const Variant *, variant, opcode->variants) {
    if (variant->options && variant->options != last)
      add_option_words(opcode, variant->options);
    last = variant->options;
    add_repeated_words(opcode, variant->mnemonic);
  }
  VEC_EACH(const Variant *, variant, opcode->variants) {
    uint64_t hash = bag_hash(opcode, variant->mnemonic);
    add_to_list(&opcode->bags, &hash, sizeof hash, variant);
  }
}

static Opcode *opcode_of(const PtxMatcher *matcher, const char *mnemonic) {
  return map_get_bytes(&matcher->opcodes, mnemonic, word_size(mnemonic));
}

// The register's name if the variant does nothing but read it, or else NULL.
static const char *special_register_of(const Variant *variant) {
  const Shape *parts = variant->shape.parts.items;
  return variant->shape.parts.count == 2 && parts[0].kind == SHAPE_OPERAND &&
                 parts[0].operand->type.kind == TYPE_REGISTER &&
                 parts[1].kind == SHAPE_LITERAL && *parts[1].text == '%'
             ? parts[1].text
             : NULL;
}

PtxMatcher *ptx_matcher(Arena *arena, const Model *model, MatchStyle style) {
  PtxMatcher *matcher = NEW(arena, PtxMatcher);
  *matcher = (PtxMatcher){.arena = arena,
                          .model = model,
                          .style = style,
                          .opcodes.arena = arena,
                          .special_registers.arena = arena,
                          .matches.arena = arena};
  VEC_EACH(const Variant *, variant, model->variants) {
    Opcode *opcode = opcode_of(matcher, variant->mnemonic);
    if (!opcode) {
      const char *name =
          text_copy(arena, variant->mnemonic, word_size(variant->mnemonic));
      opcode = NEW(arena, Opcode);
      map_add(&matcher->opcodes, name, opcode);
      VEC_PUSH(arena, &matcher->opcode_names, name);
    }
    VEC_PUSH(arena, &opcode->variants, variant);
    const char *special = special_register_of(variant);
    if (special)
      add_to_list(&matcher->special_registers, special, strlen(special),
                  variant);
  }
  return matcher;
}

bool ptx_knows_opcode(const PtxMatcher *matcher, const char *mnemonic) {
  return opcode_of(matcher, mnemonic) != NULL;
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

// How many words from `first` on spell the modifier, which may have several.
static uint32_t count_spelling(const MnemonicSearch *search, uint32_t first,
                               const char *modifier) {
  uint32_t at = first;
  for (const char *text = modifier + 1; text; text = next_word(text), at++) {
    if (at == search->words.count || search->is_taken[at] ||
        !starts_with_word(text, search->words.items[at]))
      return 0;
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

static bool has_same_words(MnemonicSearch *search, const Variant *variant) {
  uint32_t count = search->words.count;
  memset(search->is_taken, 0, count * sizeof *search->is_taken);
  search->chosen_count = 0;
  for (const char *text = variant->mnemonic; text; text = next_word(text))
    if (take_word(search, text) == count)
      return false;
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

// The ISA's types are only those of registers, so this goes by the name.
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
  return has_word(&search->opcode->repeated_words, word) ? ROLE_REPEATED
                                                         : ROLE_NONE;
}

// The mnemonic has the search's words. Returns whether they come in the same
// order within each role.
static bool keeps_roles_in_order(MnemonicSearch *search,
                                 const ModifierRole *roles,
                                 const char *mnemonic) {
  uint32_t last[ROLE_REPEATED + 1] = {0};
  memset(search->is_taken, 0, search->words.count * sizeof *search->is_taken);
  for (const char *text = mnemonic; text; text = next_word(text)) {
    uint32_t at = take_word(search, text);
    if (roles[at] != ROLE_NONE && at < last[roles[at]])
      return false;
    last[roles[at]] = at;
  }
  return true;
}

// The longest that the mnemonic starts with, or NULL.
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
  // A format that is no type of register, such as .tf32, has just one width.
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

static void find_variants(const PtxMatcher *matcher, const Opcode *opcode,
                          MnemonicMatch *match) {
  Arena *arena = matcher->arena;
  uint64_t hash = bag_hash(opcode, match->mnemonic);
  const Variants *bag = map_get_bytes(&opcode->bags, &hash, sizeof hash);
  if (!bag)
    return;
  MnemonicSearch search = {.arena = arena,
                           .matcher = matcher,
                           .opcode = opcode,
                           .words = text_split(arena, match->mnemonic, '.')};
  search.is_taken = NEW_ARRAY(arena, bool, search.words.count);
  search.chosen = NEW_ARRAY(arena, uint32_t, search.words.count);
  Variants reordered = {0};
  const char *conflict = NULL;
  VEC_EACH(const Variant *, variant, *bag) {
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
  if (!opcode || text_ends_with(mnemonic, "."))
    return match;
  if (!opcode->is_indexed)
    index_opcode(matcher->arena, opcode);
  find_variants(matcher, opcode, match);
  return match;
}

// Chooses the options that were typed, or else nearly.
static void choose_near_options(MnemonicSearch *search,
                                const OptionTable *table) {
  search->chosen_count = 0;
  VEC_EACH(const char *, word, search->words) {
    uint32_t best = UINT32_MAX;
    VEC_EACH(ModifierOption, option, table->list) {
      if (text_equal(word, option.modifier + 1) ||
          (best == UINT32_MAX && is_slip(word, option.modifier + 1)))
        best = option_index;
    }
    if (best != UINT32_MAX)
      search->chosen[search->chosen_count++] = best;
  }
}

static void add_near_spellings(MnemonicSearch *search, const Opcode *opcode,
                               Strings *names) {
  const OptionTable *last = NULL;
  VEC_EACH(const Variant *, variant, opcode->variants) {
    VEC_PUSH(search->arena, names, variant->mnemonic);
    if (!variant->options)
      continue;
    if (variant->options != last)
      choose_near_options(search, variant->options);
    last = variant->options;
    const Variant *spelt =
        variant_with_options(search->arena, &search->matcher->model->isa,
                             variant, search->chosen, search->chosen_count);
    if (spelt && spelt != variant)
      VEC_PUSH(search->arena, names, spelt->mnemonic);
  }
}

Strings ptx_nearest_mnemonics(Arena *arena, const PtxMatcher *matcher,
                              const char *mnemonic) {
  MnemonicSearch search = {.arena = arena,
                           .matcher = matcher,
                           .words = text_split(arena, mnemonic, '.')};
  Strings names = {0};
  if (search.words.count == 0 || strlen(mnemonic) > MAX_NAME_BYTES)
    return names;
  search.chosen = NEW_ARRAY(arena, uint32_t, search.words.count);
  const char *typed = search.words.items[0];
  VEC_EACH(const char *, name, matcher->opcode_names) {
    if (text_equal(typed, name) || is_slip(typed, name))
      add_near_spellings(&search, opcode_of(matcher, name), &names);
  }
  return nearest_names(arena, mnemonic, names, '.');
}
