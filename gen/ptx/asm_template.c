#include "ptx/asm_template.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#define DIGITS "0123456789"

static void add(SourcedText *out, char byte, uint32_t origin) {
  buffer_putc(&out->text, byte);
  VEC_PUSH(out->text.arena, &out->origins, origin);
}

void sourced_add_byte(SourcedText *out, char byte, uint32_t origin) {
  if ((unsigned char)byte < ' ' && byte != '\n')
    byte = ' ';
  add(out, byte, origin);
}

void sourced_add_text(SourcedText *out, const char *text, uint32_t origin) {
  for (; *text; text++)
    add(out, *text, origin);
}

void sourced_add_hole(SourcedText *out, const char *name, size_t size,
                      uint32_t origin) {
  add(out, *PTX_HOLE_OPEN, origin);
  for (size_t i = 0; i < size; i++)
    if (is_word_char(name[i]))
      add(out, name[i], origin + (uint32_t)i);
  add(out, *PTX_HOLE_CLOSE, origin + (uint32_t)size - 1);
}

const char *integer_literal(Arena *arena, const char *text, size_t size) {
  enum { LONGEST = 40 };
  for (; size > 0 && isspace((unsigned char)*text); size--)
    text++;
  while (size > 0 && strchr(" \t\nuUlL", text[size - 1]))
    size--;
  if (size == 0 || size > LONGEST ||
      !isdigit((unsigned char)text[*text == '-']))
    return NULL;
  char *literal = text_copy(arena, text, size), *end = NULL;
  (void)strtoull(literal, &end, 0);
  return *end ? NULL : literal;
}

static char constraint_letter(AsmArgument argument) {
  return argument.constraint[strspn(argument.constraint, "=+&%*")];
}

static bool is_constant_letter(char letter) {
  return letter == 'n' || letter == 'i';
}

// The character that starts a placeholder.
static char sigil_of(const AsmStatement *statement) {
  return statement->is_ir ? '$' : '%';
}

typedef struct Placeholder {
  size_t size;    // Its bytes in the template, or 0 if there is no placeholder.
  uint32_t index; // It may be past the last argument.
} Placeholder;

static uint32_t read_index(const char *digits) {
  unsigned long index = strtoul(digits, NULL, 10);
  return index < UINT32_MAX ? (uint32_t)index : UINT32_MAX;
}

// Reads %0, %n0 or %[name] in C, and $0, ${0} or ${0:n} in LLVM IR.
static Placeholder read_placeholder(const AsmStatement *statement,
                                    const Map *names, const char *text) {
  bool has_prefix = text[1] == (statement->is_ir ? '{' : 'n');
  const char *digits = text + 1 + has_prefix;
  const char *end = digits + strspn(digits, DIGITS);
  if (!statement->is_ir && text[1] == '[') {
    end = text + 2 + word_chars_at(text + 2);
    const AsmArgument *named =
        map_get_bytes(names, text + 2, (size_t)(end - text - 2));
    if (!named || *end != ']')
      return (Placeholder){0};
    return (Placeholder){(size_t)(end + 1 - text),
                         (uint32_t)(named - statement->arguments.items)};
  }
  if (end == digits)
    return (Placeholder){0};
  uint32_t index = read_index(digits);
  if (has_prefix && statement->is_ir) {
    while (is_word_char(*end) || *end == ':')
      end++;
    if (*end++ != '}')
      return (Placeholder){0};
  } else if (has_prefix &&
             (index >= statement->arguments.count ||
              constraint_letter(statement->arguments.items[index]) != 'n')) {
    return (Placeholder){0}; // It is a register named %n1.
  }
  return (Placeholder){(size_t)(end - text), index};
}

// Whether a placeholder makes one word with its neighbours, as in
// `cta_group::%1`.
static bool is_within_word(const char *text, size_t at, size_t size) {
  return is_word_char(text[at + size]) ||
         (at > 0 && (is_word_char(text[at - 1]) || text[at - 1] == '.')) ||
         (at > 1 && text[at - 1] == ':' && text[at - 2] == ':');
}

static void add_placeholder(SourcedText *out, const AsmStatement *statement,
                            const SourcedText *raw, size_t at,
                            Placeholder found) {
  const char *text = buffer_text(&raw->text);
  uint32_t origin = raw->origins.items[at];
  AsmArgument argument = found.index < statement->arguments.count
                             ? statement->arguments.items[found.index]
                             : (AsmArgument){.constraint = "?"};
  char letter = constraint_letter(argument);
  bool is_constant = is_constant_letter(letter);
  // "C" is a string that CUDA puts in, and "m" a whole address.
  bool is_text = letter == 'C' || letter == 'm';
  if (is_constant && argument.literal) {
    sourced_add_text(out, argument.literal, origin);
  } else if (is_text || ((is_constant || letter == '?') &&
                         is_within_word(text, at, found.size))) {
    sourced_add_hole(out, text + at, found.size, origin);
  } else {
    char written[16];
    snprintf(written, sizeof written, "%c%u", text[at], found.index);
    sourced_add_text(out, written, origin);
  }
  VEC_LAST(out->origins) = raw->origins.items[at + found.size - 1];
}

void asm_set_template(AsmStatement *statement, const SourcedText *raw) {
  Arena *arena = raw->text.arena;
  const char *text = buffer_text(&raw->text);
  char sigil = sigil_of(statement);
  // The compiler replaces this with a number that makes a label unique.
  const char *unique = statement->is_ir ? "${:uid}" : "%=";
  Map names = {.arena = arena};
  VEC_EACH_REF(const AsmArgument *, argument, statement->arguments) {
    if (argument->name)
      map_add(&names, argument->name, argument);
  }
  SourcedText out = {.text.arena = arena};
  for (size_t at = 0; text[at];) {
    uint32_t origin = raw->origins.items[at];
    Placeholder found = text[at] == sigil
                            ? read_placeholder(statement, &names, text + at)
                            : (Placeholder){0};
    if (found.size > 0) {
      add_placeholder(&out, statement, raw, at, found);
      at += found.size;
    } else if (text[at] == sigil && text_starts_with(text + at, unique)) {
      add(&out, '0', origin);
      at += strlen(unique);
    } else {
      bool is_escape = text[at] == sigil && text[at + 1] &&
                       (text[at + 1] == sigil ||
                        (!statement->is_ir && strchr("{|}", text[at + 1])));
      add(&out, text[at + is_escape], origin);
      at += is_escape ? 2 : 1;
    }
  }
  uint32_t end =
      raw->origins.count ? VEC_LAST(raw->origins) + 1 : statement->end;
  VEC_PUSH(arena, &out.origins, end);
  statement->text = buffer_text(&out.text);
  statement->origins = out.origins.items;
}

uint32_t asm_argument_index(const AsmStatement *statement,
                            PtxToken placeholder) {
  const char *text = placeholder.text;
  uint32_t count = statement->arguments.count;
  if (*text != sigil_of(statement) || !isdigit((unsigned char)text[1]))
    return count;
  uint32_t index = read_index(text + 1);
  return index < count ? index : count;
}

uint32_t asm_tied_index(const AsmStatement *statement, uint32_t index) {
  const char *constraint = statement->arguments.items[index].constraint;
  uint32_t tied =
      isdigit((unsigned char)*constraint) ? read_index(constraint) : index;
  return tied < statement->arguments.count ? tied : index;
}

// Compilers differ in whether "f" and "d" give a typed register, so only the
// width is known.
static PtxName name_for(char letter) {
  static const struct {
    const char *letters;
    int bits;
  } widths[] = {{"b", 1}, {"ch", 16}, {"rf", 32}, {"ld", 64}, {"q", 128}};
  PtxName name = {.kind =
                      is_constant_letter(letter) ? PTX_CONSTANT : PTX_REGISTER};
  for (size_t i = 0; letter && i < COUNT_OF(widths); i++)
    if (strchr(widths[i].letters, letter))
      name.bits = widths[i].bits;
  return name;
}

PtxScope asm_scope(Arena *arena, const Isa *isa,
                   const AsmStatement *statement) {
  PtxScope scope = ptx_scope(arena, isa);
  scope.has_all_placeholders = !statement->has_hidden_arguments;
  for (uint32_t i = 0; i < statement->arguments.count; i++) {
    AsmArgument argument =
        statement->arguments.items[asm_tied_index(statement, i)];
    ptx_declare(&scope, text_format(arena, "%c%u", sigil_of(statement), i),
                name_for(constraint_letter(argument)));
  }
  return scope;
}
