#include "patch/cpp_text.h"

#include "base/text.h"

#define BLANKS " \t\r"

static size_t line_begin(const char *text, size_t offset) {
  while (offset > 0 && text[offset - 1] != '\n')
    offset--;
  return offset;
}

// Whether the line is a comment, or a statement that goes on below it.
static bool leads_into_next(const char *line) {
  line += strspn(line, BLANKS);
  size_t size = strcspn(line, "\n");
  while (size > 0 && strchr(BLANKS, line[size - 1]))
    size--;
  if (text_starts_with(line, "//"))
    return true;
  return size > 0 && *line != '#' && *line != '}' &&
         !strchr(";{}", line[size - 1]);
}

size_t statement_begin(const char *text, size_t offset) {
  size_t begin = line_begin(text, offset);
  while (begin > 0 && leads_into_next(text + line_begin(text, begin - 1)))
    begin = line_begin(text, begin - 1);
  return begin;
}

static bool read_definition(Arena *arena, const char *text, const char *open,
                            CppFunction *function) {
  const char *close = strchr(open, ')');
  const char *brace = close ? strpbrk(close, "{;") : NULL;
  const char *body = brace && *brace == '{' ? strchr(brace, '\n') : NULL;
  const char *end = body ? strstr(body, "\n}") : NULL;
  if (!end || brace + 1 + strspn(brace + 1, BLANKS) != body)
    return false;
  *function = (CppFunction){
      .begin = statement_begin(text, (size_t)(open - text)),
      .body = (size_t)(body + 1 - text),
      .end = (size_t)(end + 1 - text),
      .parameters = text_split(
          arena, text_copy(arena, open + 1, (size_t)(close - open - 1)), ',')};
  return true;
}

bool find_function(Arena *arena, const char *text, const char *name,
                   CppFunction *function) {
  for (const char *at = strstr(text, name); at; at = strstr(at + 1, name)) {
    const char *open = at + strlen(name);
    // A call is indented, and a comment starts with a slash.
    if (*open == '(' && (at == text || !is_word_char(at[-1])) &&
        is_word_char(text[line_begin(text, (size_t)(at - text))]) &&
        read_definition(arena, text, open, function))
      return true;
  }
  return false;
}

const char *declared_name(Arena *arena, const char *declaration) {
  size_t end = strlen(declaration);
  while (end > 0 && strchr(BLANKS "\n", declaration[end - 1]))
    end--;
  size_t begin = end;
  while (begin > 0 && is_word_char(declaration[begin - 1]))
    begin--;
  return text_copy(arena, declaration + begin, end - begin);
}

const char *find_in_body(const char *text, const CppFunction *function,
                         const char *wanted) {
  const char *found = strstr(text + function->body - 1, wanted);
  return found && found < text + function->end ? found : NULL;
}
