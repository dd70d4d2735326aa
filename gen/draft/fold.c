// Spellings with the same opcode and operand layout can share a form. That form
// may need so many conditions that several forms would be shorter, so it is
// split by the values of a variable for as long as that shortens the text.
#include "draft/form.h"

#include "base/text.h"
#include "draft/names.h"

// What a form and a condition cost a reader, in bytes beyond their text.
enum { FORM_COST = 100, CONDITION_COST = 120 };
// How many variables are tried for a split. The first ones matter most.
enum { MOST_SPLITTERS = 6 };

typedef VEC(Spellings) SpellingGroups;

// `keys` has an entry for each spelling, which may be NULL.
static SpellingGroups group_by(Arena *arena, Spellings spellings,
                               const char *const *keys) {
  SpellingGroups groups = {0};
  Map by_key = {.arena = arena};
  VEC_EACH(Spelling *, spelling, spellings) {
    const char *key = keys[spelling_index] ? keys[spelling_index] : "";
    map_add(&by_key, key, NEW(arena, Spellings));
    Spellings *group = map_get(&by_key, key);
    VEC_PUSH(arena, group, spelling);
  }
  VEC_EACH(const Spelling *, spelling, spellings) {
    const Spellings *group =
        map_get(&by_key, keys[spelling_index] ? keys[spelling_index] : "");
    if (group->items[0] == spelling)
      VEC_PUSH(arena, &groups, *group);
  }
  return groups;
}

static size_t cost_of(WrittenForm form) {
  return form.is_too_big
             ? UINT32_MAX
             : FORM_COST + ((size_t)CONDITION_COST * form.condition_count) +
                   strlen(form.body);
}

static size_t cost_as_forms(const Isa *isa, SpellingGroups groups) {
  size_t cost = 0;
  VEC_EACH(Spellings, group, groups) {
    Arena pieces = {0};
    cost += cost_of(write_form(&pieces, isa, group, NULL));
    arena_release(&pieces);
  }
  return cost;
}

static SpellingGroups group_by_signature(Arena *arena, Spellings spellings) {
  const char **keys = NEW_ARRAY(arena, const char *, spellings.count);
  VEC_EACH(const Spelling *, spelling, spellings) {
    const Record *record = spelling->usages.items[0]->subject->record;
    keys[spelling_index] =
        text_format(arena, "%s(%s) %s", text_join(arena, record->results, ","),
                    text_join(arena, record->parameters, ","),
                    text_join(arena, record->properties, ","));
  }
  return group_by(arena, spellings, keys);
}

// Returns the split, by signature or by one variable, whose forms are shortest
// before any further splitting.
static SpellingGroups best_split(Arena *arena, const Isa *isa,
                                 Spellings spellings, WordColumns variables) {
  SpellingGroups best = {0};
  size_t best_cost = SIZE_MAX;
  for (uint32_t i = 0; i <= variables.count && i <= MOST_SPLITTERS; i++) {
    SpellingGroups groups =
        i == 0 ? group_by_signature(arena, spellings)
               : group_by(arena, spellings, variables.items[i - 1].words);
    size_t cost = groups.count > 1 ? cost_as_forms(isa, groups) : SIZE_MAX;
    if (cost < best_cost) {
      best = groups;
      best_cost = cost;
    }
  }
  return best;
}

// Adds the spellings of each form to `forms`, and returns the cost of them all.
static size_t fold(Arena *arena, const Isa *isa, Spellings spellings,
                   SpellingGroups *forms) {
  Arena pieces = {0};
  WrittenForm whole = write_form(&pieces, isa, spellings, NULL);
  size_t whole_cost = cost_of(whole);
  SpellingGroups parts =
      whole.condition_count > 0
          ? best_split(arena, isa, spellings, whole.variables)
          : (SpellingGroups){0};
  arena_release(&pieces);
  uint32_t start = forms->count;
  size_t cost = 0;
  VEC_EACH(Spellings, part, parts) {
    if (cost < whole_cost)
      cost += fold(arena, isa, part, forms);
  }
  if (parts.count > 0 && cost < whole_cost)
    return cost;
  forms->count = start;
  VEC_PUSH(arena, forms, spellings);
  return whole_cost;
}

static const char *form_key(Arena *arena, const Spelling *spelling) {
  const char *mnemonic = spelling->variant.mnemonic;
  Buffer key = {.arena = arena};
  buffer_printf(&key, "%.*s %s %u ", (int)strcspn(mnemonic, "."), mnemonic,
                spelling->layout, spelling->namesakes);
  VEC_EACH(const char *, literal, spelling->literals) {
    buffer_putc(&key, strchr(literal, '.') ? '.' : ' ');
  }
  VEC_EACH_REF(const Operand *, operand, spelling->variant.operands) {
    buffer_putc(&key, operand_is_output(operand) ? 'o' : 'i');
  }
  return buffer_text(&key);
}

void write_folded_forms(Buffer *out, const Isa *isa, Spellings spellings) {
  Arena arena = {0};
  const char **keys = NEW_ARRAY(&arena, const char *, spellings.count + 1);
  VEC_EACH(const Spelling *, spelling, spellings) {
    keys[spelling_index] = form_key(&arena, spelling);
  }
  SpellingGroups groups = group_by(&arena, spellings, keys);
  SpellingGroups forms = {0};
  VEC_EACH(Spellings, group, groups) { fold(&arena, isa, group, &forms); }
  Strings names = {0};
  VEC_EACH(Spellings, group, forms) {
    WrittenForm form = write_form(&arena, isa, group, NULL);
    buffer_printf(out, "\nform %s {\n%s}\n",
                  fresh_name(&arena, &names, form.stem), form.body);
  }
  arena_release(&arena);
}
