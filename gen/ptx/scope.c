#include "ptx/scope.h"

#include "base/input_limits.h"
#include "base/text.h"
#include "model/mnemonic.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct Declaration Declaration;

typedef struct NameSlot {
  Declaration *innermost;
} NameSlot;

struct Declaration {
  PtxName what;
  uint64_t count; // How many numbered names `%r<count>` declares.
  uint32_t depth;
  NameSlot *slot;
  Declaration *hidden; // The outer declaration of the same name, or NULL.
};

PtxScope ptx_scope(Arena *arena, const Isa *isa) {
  return (PtxScope){.arena = arena,
                    .isa = isa,
                    .singles.arena = arena,
                    .series.arena = arena};
}

static void declare(PtxScope *scope, Map *slots, const char *name, PtxName what,
                    uint64_t count) {
  NameSlot *slot = map_get(slots, name);
  if (!slot) {
    slot = NEW(scope->arena, NameSlot);
    map_add(slots, text_copy(scope->arena, name, strlen(name)), slot);
  }
  Declaration *added = NEW(scope->arena, Declaration);
  *added = (Declaration){what, count, scope->depth, slot, slot->innermost};
  slot->innermost = added;
  scope->register_count += what.kind == PTX_REGISTER;
  VEC_PUSH(scope->arena, &scope->declarations, added);
}

void ptx_declare(PtxScope *scope, const char *name, PtxName what) {
  declare(scope, &scope->singles, name, what, 0);
}

static void close_block(PtxScope *scope) {
  if (scope->depth == 0)
    return;
  scope->depth--;
  while (scope->declarations.count > 0 &&
         VEC_LAST(scope->declarations)->depth > scope->depth) {
    const Declaration *last =
        scope->declarations.items[--scope->declarations.count];
    last->slot->innermost = last->hidden;
    scope->register_count -= last->what.kind == PTX_REGISTER;
  }
}

// One token may hold several attributes, as `.reg.v2.b32` does.
static void read_attributes(const PtxScope *scope, PtxToken token,
                            PtxName *what) {
  MNEMONIC_EACH_WORD(word, token.text + 1) {
    const char *dotted =
        text_copy(scope->arena, word - 1, 1 + mnemonic_word_size(word));
    const ScalarType *type = isa_type(scope->isa, dotted + 1);
    if (text_equal(dotted, ".reg")) {
      what->kind = PTX_REGISTER;
    } else if (word[0] == 'v' && isdigit((unsigned char)word[1])) {
      what->length = (uint32_t)strtoul(word + 1, NULL, 10);
    } else if (type) {
      what->type = type;
      what->bits = type->bits;
    } else if (!what->space) {
      // A second space only says where a pointer parameter points.
      what->space = isa_space(scope->isa, dotted);
    }
  }
}

// Returns the index of the comma or parenthesis that ends a name's entry.
static uint32_t skip_entry(PtxTokens tokens, uint32_t at) {
  for (uint32_t depth = 0; at < tokens.count; at++) {
    if (depth == 0 && ptx_is_mark(tokens, at, ",)"))
      break;
    depth += ptx_is_mark(tokens, at, "{(");
    depth -= depth > 0 && ptx_is_mark(tokens, at, "})");
  }
  return at;
}

static void declare_entry(PtxScope *scope, PtxTokens tokens, uint32_t at,
                          PtxName what) {
  const char *name = tokens.items[at].text;
  if (ptx_is_mark(tokens, at + 1, "<") && at + 2 < tokens.count)
    declare(scope, &scope->series, name, what,
            strtoull(tokens.items[at + 2].text, NULL, 0));
  else
    ptx_declare(scope, name, what);
}

// Declares the names outside parentheses: variables, or one function.
static void declare_outer(PtxScope *scope, PtxTokens tokens) {
  PtxName what = {.kind = PTX_VARIABLE};
  for (uint32_t at = 0, depth = 0; at < tokens.count; at++) {
    depth += ptx_is_mark(tokens, at, "(");
    depth -= depth > 0 && ptx_is_mark(tokens, at, ")");
    if (depth == 0 && tokens.items[at].kind == PTX_DOTTED)
      read_attributes(scope, tokens.items[at], &what);
    if (depth == 0 && ptx_is_name(tokens.items[at])) {
      declare_entry(scope, tokens, at, what);
      at = skip_entry(tokens, at);
    }
  }
}

static void declare_parameters(PtxScope *scope, PtxTokens tokens) {
  PtxName what = {.kind = PTX_VARIABLE};
  bool is_in_list = false;
  VEC_EACH(PtxToken, token, tokens) {
    if (ptx_is_mark(tokens, token_index, "(,)")) {
      what = (PtxName){.kind = PTX_VARIABLE};
      is_in_list = *token.text != ')';
    } else if (token.kind == PTX_DOTTED) {
      read_attributes(scope, token, &what);
    } else if (is_in_list && ptx_is_name(token)) {
      declare_entry(scope, tokens, token_index, what);
    }
  }
}

// Some directives, such as `.alias`, mention names without declaring them.
static bool is_declaration(const PtxScope *scope, PtxTokens tokens) {
  static const char *const keywords[] = {".func",       ".entry",   ".texref",
                                         ".samplerref", ".surfref", ".tex"};
  PtxName what = {.kind = PTX_VARIABLE};
  for (uint32_t at = 0;
       at < tokens.count && tokens.items[at].kind == PTX_DOTTED; at++) {
    read_attributes(scope, tokens.items[at], &what);
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
      if (text_ends_with(tokens.items[at].text, keywords[i]))
        return true;
  }
  return what.kind == PTX_REGISTER || what.space;
}

void ptx_scope_follow(PtxScope *scope, const PtxStatement *statement) {
  switch (statement->kind) {
  case PTX_DIRECTIVE:
    if (is_declaration(scope, statement->tokens))
      declare_outer(scope, statement->tokens);
    break;
  case PTX_FUNCTION:
    declare_outer(scope, statement->tokens);
    scope->depth++;
    declare_parameters(scope, statement->tokens);
    break;
  case PTX_OPEN_BLOCK:
    scope->depth++;
    break;
  case PTX_CLOSE_BLOCK:
    close_block(scope);
    break;
  case PTX_PREPROCESSOR: // It may define or include any name.
    scope->is_module = false;
    break;
  case PTX_INSTRUCTION:
  case PTX_MALFORMED:
    break;
  }
}

static const Declaration *innermost(const Map *slots, const char *name,
                                    size_t size) {
  const NameSlot *slot = map_get_bytes(slots, name, size);
  return slot ? slot->innermost : NULL;
}

static const Declaration *find_numbered(const PtxScope *scope, const char *text,
                                        size_t size) {
  size_t stem = size;
  while (stem > 0 && isdigit((unsigned char)text[stem - 1]))
    stem--;
  if (stem == size)
    return NULL;
  uint64_t number = strtoull(text + stem, NULL, 10);
  const Declaration *found = innermost(&scope->series, text, stem);
  for (int i = 0; found && number >= found->count; i++)
    found = i < MAX_NESTING ? found->hidden : NULL;
  return found;
}

const PtxName *ptx_look_up(const PtxScope *scope, const char *text) {
  size_t size = strcspn(text, ".");
  const Declaration *single = innermost(&scope->singles, text, size);
  const Declaration *numbered = find_numbered(scope, text, size);
  if (numbered && (!single || numbered->depth > single->depth))
    return &numbered->what;
  return single ? &single->what : NULL;
}

bool ptx_must_be_declared(const PtxScope *scope, PtxToken name) {
  return (name.kind == PTX_PLACEHOLDER && scope->has_all_placeholders) ||
         (scope->is_module && scope->depth > 0 && scope->register_count > 0);
}
