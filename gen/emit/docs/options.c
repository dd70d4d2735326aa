// The optional modifiers of an entry: where each is allowed, what it requires,
// and what it cannot be combined with.
#include "emit/docs/entry.h"

#include "base/text.h"

// One option that some variant of the entry takes.
typedef struct KnownOption {
  ModifierOption option;
  int *indexes; // In each variant's table, or -1.
} KnownOption;

typedef VEC(KnownOption) KnownOptions;

static bool is_same_option(ModifierOption a, ModifierOption b) {
  return a.position == b.position && text_equal(a.modifier, b.modifier);
}

static int index_in(const OptionTable *table, ModifierOption option) {
  for (uint32_t at = 0; table && at < table->list.count; at++)
    if (is_same_option(table->list.items[at], option))
      return (int)at;
  return -1;
}

// Keeps the list in the order of the syntax.
static void add_known(const Entry *entry, KnownOptions *known,
                      ModifierOption option) {
  VEC_EACH(KnownOption, other, *known) {
    if (is_same_option(other.option, option))
      return;
  }
  KnownOption added = {option,
                       NEW_ARRAY(entry->arena, int, entry->variants.count)};
  VEC_EACH(const Variant *, variant, entry->variants) {
    added.indexes[variant_index] = index_in(variant->options, option);
  }
  VEC_PUSH(entry->arena, known, added);
  uint32_t at = known->count - 1;
  for (; at > 0 && known->items[at - 1].option.position > option.position; at--)
    known->items[at] = known->items[at - 1];
  known->items[at] = added;
}

static KnownOptions known_options(const Entry *entry) {
  KnownOptions known = {0};
  const OptionTable *last = NULL;
  VEC_EACH(const Variant *, variant, entry->variants) {
    if (!variant->options || variant->options == last)
      continue;
    last = variant->options;
    VEC_EACH(ModifierOption, option, last->list) {
      add_known(entry, &known, option);
    }
  }
  return known;
}

static void add_presence(const Entry *entry, KnownOption known,
                         Strings *sentences) {
  static const char taken[] = "taken";
  const char **outcomes = entry_outcomes(entry);
  for (uint32_t at = 0; at < entry->variants.count; at++)
    outcomes[at] = known.indexes[at] < 0 ? "" : taken;
  Cases cases = cases_of(&entry->axes, outcomes);
  VEC_EACH(Case, it, cases) {
    if (it.outcome == taken && cases.count > 1)
      VEC_PUSH(entry->arena, sentences,
               it.condition
                   ? text_format(entry->arena, "It is allowed only with %s.",
                                 it.condition)
                   : "It is allowed only in some variants.");
  }
}

// Says what two options require together beyond what each requires alone. The
// text is the start of a sentence, which the second option's name completes. If
// `a` equals `b`, it is a whole sentence about that option.
static const char *need_text(const Entry *entry, const OptionTable *table,
                             uint32_t a, uint32_t b) {
  const Availability *need = options_need(table, a, b);
  if (!need)
    return "It cannot be combined with";
  const Availability *implied =
      a == b ? availability_of_clause(entry->isa, (Clause){0})
             : availability_and(entry->isa, options_need(table, a, a),
                                options_need(table, b, b));
  if (need == implied)
    return "";
  return text_format(entry->arena, "It requires %s%s", need->prose,
                     a == b ? "." : " when it is combined with");
}

static Strings need_sentences(const Entry *entry, KnownOption a,
                              KnownOption b) {
  const char **outcomes = entry_outcomes(entry);
  const OptionTable *last = NULL;
  const char *text = "";
  bool has_text = false;
  VEC_EACH(const Variant *, variant, entry->variants) {
    int first = a.indexes[variant_index], second = b.indexes[variant_index];
    if (first < 0 || second < 0)
      continue;
    if (variant->options != last)
      text =
          need_text(entry, variant->options, (uint32_t)first, (uint32_t)second);
    last = variant->options;
    outcomes[variant_index] = text;
    has_text |= *text != '\0';
  }
  return has_text ? case_sentences(entry, outcomes) : (Strings){0};
}

// Lists the chosen modifiers. If all the modifiers of an option are chosen, the
// option's name replaces them.
static const char *chosen_text(Arena *arena, KnownOptions known,
                               const bool *chosen) {
  Strings codes = {0};
  VEC_EACH(KnownOption, it, known) {
    uint32_t siblings = 0, chosen_siblings = 0;
    VEC_EACH(KnownOption, other, known) {
      bool is_sibling = other.option.position == it.option.position;
      siblings += is_sibling;
      chosen_siblings += is_sibling && chosen[other_index];
    }
    bool is_whole = siblings > 1 && siblings == chosen_siblings;
    if (chosen[it_index])
      strings_add(
          arena, &codes,
          prose_code(arena, is_whole ? it.option.name : it.option.modifier));
  }
  return text_series(arena, codes, "or");
}

static void add_combinations(const Entry *entry, KnownOptions known,
                             KnownOption own, Strings *sentences) {
  Arena *arena = entry->arena;
  Strings starts = {0};
  Map chosen_by_start = {.arena = arena};
  VEC_EACH(KnownOption, other, known) {
    if (other.option.position == own.option.position)
      continue;
    Strings needs = need_sentences(entry, own, other);
    VEC_EACH(const char *, start, needs) {
      if (!map_add(&chosen_by_start, start,
                   NEW_ARRAY(arena, bool, known.count)))
        VEC_PUSH(arena, &starts, start);
      ((bool *)map_get(&chosen_by_start, start))[other_index] = true;
    }
  }
  VEC_EACH(const char *, start, starts) {
    const bool *chosen = map_get(&chosen_by_start, start);
    VEC_PUSH(
        arena, sentences,
        text_format(arena, "%s %s.", start, chosen_text(arena, known, chosen)));
  }
}

static const char *option_rules(const Entry *entry, KnownOptions known,
                                KnownOption own) {
  Strings sentences = {0};
  add_presence(entry, own, &sentences);
  add_combinations(entry, known, own, &sentences);
  Strings needs = need_sentences(entry, own, own);
  VEC_EACH(const char *, need, needs) {
    VEC_PUSH(entry->arena, &sentences, need);
  }
  return text_join(entry->arena, sentences, " ");
}

// Returns one list item for each group of an option's modifiers that have the
// same rules.
static Strings option_items(const Entry *entry, KnownOptions known) {
  Arena *arena = entry->arena;
  const char **rules = NEW_ARRAY(arena, const char *, known.count);
  VEC_EACH(KnownOption, it, known) {
    rules[it_index] = option_rules(entry, known, it);
  }
  Strings items = {0};
  VEC_EACH(KnownOption, first, known) {
    const char *rule = rules[first_index];
    if (!rule)
      continue;
    Strings modifiers = {0};
    VEC_EACH(KnownOption, it, known) {
      if (it.option.position != first.option.position ||
          !text_same(rules[it_index], rule))
        continue;
      VEC_PUSH(arena, &modifiers, prose_code(arena, it.option.modifier));
      rules[it_index] = NULL;
    }
    bool is_further =
        first_index > 0 &&
        known.items[first_index - 1].option.position == first.option.position;
    VEC_PUSH(arena, &items,
             text_format(arena, CODE("%s") " may %sbe %s. %s",
                         first.option.name, is_further ? "also " : "",
                         text_series(arena, modifiers, "or"), rule));
  }
  return items;
}

void write_options(const Entry *entry) {
  KnownOptions known = known_options(entry);
  if (known.count == 0)
    return;
  static const char lead[] = "PTX also takes optional modifiers, which change "
                             "neither the operands nor the effects.";
  if (entry_is_large(entry)) {
    markup_paragraphs(entry->markup,
                      text_concat(entry->arena, lead,
                                  " The pattern above shows where they go."));
  } else {
    markup_paragraphs(
        entry->markup,
        text_concat(entry->arena, lead, " This pattern shows where they go:"));
    write_pattern(entry);
  }
  markup_bullets(entry->markup, option_items(entry, known));
}
