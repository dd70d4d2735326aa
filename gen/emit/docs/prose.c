// Escapes prose, so that no text of a spec is taken for markup.
#include "emit/docs/markup.h"

#include "base/text.h"
#include "base/utf8.h"

#include <ctype.h>

const char *prose_code(Arena *arena, const char *text) {
  Buffer code = {.arena = arena};
  buffer_puts(&code, CODE_MARK);
  buffer_puts(&code, text);
  buffer_puts(&code, CODE_MARK);
  return code.data;
}

const char *prose_of_doc(Arena *arena, const char *doc) {
  // Two pieces of code that touch are one.
  return text_replace(arena, text_replace(arena, doc, "``", ""), "`",
                      CODE_MARK);
}

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

// Python, and so docutils, takes these for blanks.
static bool is_unicode_blank(uint32_t c) {
  return c == '\t' || c == 0xA0 || c == 0x1680 ||
         (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F ||
         c == 0x3000;
}

static const char *with_plain_blanks(Arena *arena, const char *text) {
  size_t left = strlen(text);
  char *plain = arena_alloc(arena, left + 1);
  for (char *end = plain; left > 0;) {
    uint32_t c = (unsigned char)*text;
    size_t size = c < 0x80 ? 1 : utf8_decode(text, left, &c);
    size += size == 0;
    if (is_unicode_blank(c)) {
      *end++ = ' ';
    } else {
      memcpy(end, text, size);
      end += size;
    }
    text += size;
    left -= size;
  }
  return plain;
}

// Whether the character at `at` needs a backslash, after the word so far.
static bool is_markup(const Markup *markup, const Buffer *word,
                      const char *at) {
  bool follows_letter =
      word->size > 0 && isalnum((unsigned char)word->data[word->size - 1]);
  if (*at == '_')
    return !follows_letter || !isalnum((unsigned char)at[1]);
  if (markup->is_markdown)
    return is_one_of(*at, "\\`*[]<>&{}$|~#");
  // A colon makes a link of `scheme:x`, and a literal block of `::`.
  if (*at == ':')
    return word->size == 0 || at[-1] == ':' ||
           (at[1] && !is_one_of(at[1], " \n"));
  return is_one_of(*at, "\\`*|@");
}

static void write_markdown_code(Buffer *word, const char *code) {
  size_t fence = 1;
  for (const char *c = code; *c; c++)
    if (strspn(c, "`") >= fence)
      fence = strspn(c, "`") + 1;
  buffer_repeat(word, '`', fence);
  buffer_repeat(word, ' ', fence > 1);
  buffer_puts(word, code);
  buffer_repeat(word, ' ', fence > 1);
  buffer_repeat(word, '`', fence);
}

// RST sees a literal only between blanks or some punctuation. `\ ` counts as a
// blank there, and prints as nothing.
static void write_rst_code(Buffer *word, const char *code, char next) {
  bool is_after_opener = word->size > 0 &&
                         is_one_of(word->data[word->size - 1], "('\"/-") &&
                         !is_one_of(code[0], ")'\"");
  if (word->size > 0 && !is_after_opener)
    buffer_puts(word, "\\ ");
  if (strchr(code, '`')) {
    code = text_replace(word->arena, code, "\\", "\\\\");
    buffer_printf(word, ":literal:`%s`",
                  text_replace(word->arena, code, "`", "\\`"));
  } else {
    buffer_puts(word, "``");
    buffer_puts(word, code);
    buffer_puts(word, "``");
  }
  if (next && !is_one_of(next, " \n-.,:;!?/'\")"))
    buffer_puts(word, "\\ ");
}

// Takes the code after a CODE_MARK, and returns where the prose goes on.
static const char *write_code(const Markup *markup, Buffer *word,
                              const char *text) {
  size_t size = strcspn(text, CODE_MARK);
  const char *rest = text + size + (text[size] != '\0');
  char *code = text_copy(markup->arena, text, size);
  for (char *c = code; (c = strchr(c, '\n'));)
    *c = ' ';
  while (size > 0 && code[size - 1] == ' ')
    code[--size] = '\0';
  code += strspn(code, " ");
  if (*code && markup->is_markdown)
    write_markdown_code(word, code);
  else if (*code)
    write_rst_code(word, code, *rest);
  return rest;
}

static const char *read_word(const Markup *markup, Buffer *word,
                             const char *text) {
  while (*text && *text != ' ' && *text != '\n') {
    if (*text == *CODE_MARK) {
      text = write_code(markup, word, text + 1);
      continue;
    }
    if (ispunct((unsigned char)*text) && is_markup(markup, word, text))
      buffer_putc(word, '\\');
    buffer_putc(word, *text++);
  }
  return text;
}

Strings prose_words(const Markup *markup, const char *prose) {
  Strings words = {0};
  size_t newlines = 0;
  for (prose = with_plain_blanks(markup->arena, prose); *prose;) {
    if (*prose == ' ' || *prose == '\n') {
      newlines += *prose++ == '\n';
      continue;
    }
    Buffer word = {.arena = markup->arena};
    prose = read_word(markup, &word, prose);
    if (word.size == 0)
      continue;
    if (newlines > 1 && words.count > 0)
      VEC_PUSH(markup->arena, &words, "");
    VEC_PUSH(markup->arena, &words, word.data);
    newlines = 0;
  }
  return words;
}

// If the word could start a numbered list item, as "1." or "iv)" can, returns
// the position after its number.
static const char *item_mark(const Markup *markup, const char *word) {
  size_t size = strspn(word, "0123456789");
  if (size == 0 && !markup->is_markdown) {
    size = strspn(word, "ivxlcdmIVXLCDM");
    size += size == 0 && isalpha((unsigned char)*word);
  }
  bool is_item = size > 0 && is_one_of(word[size], ".)") && !word[size + 1];
  return is_item ? word + size : NULL;
}

const char *prose_line_start(const Markup *markup, const char *word) {
  const char *mark = item_mark(markup, word);
  if (mark)
    return text_format(markup->arena, "%.*s\\%s", (int)(mark - word), word,
                       mark);
  if (!markup->is_markdown && !word[strspn(word, "\\")])
    // Otherwise RST would read it as a heading's underline.
    return text_format(markup->arena, "\\ %s", word);
  if (is_one_of(*word, "\\`") || text_starts_with(word, ":literal:`") ||
      (is_one_of(*word, markup->is_markdown ? "'" : "'(") && word[1] == '`'))
    return word;
  // RST has bullets and dashes in U+2000 to U+207F.
  bool is_symbol = !markup->is_markdown && word[0] == '\xE2' &&
                   is_one_of(word[1], "\x80\x81");
  if (is_symbol || ispunct((unsigned char)*word))
    return text_format(markup->arena, "\\%s", word);
  return word;
}
