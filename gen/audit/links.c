// Checks the docs' links as far as that can be done offline: markup that does
// not make a link, and references to labels and pages that the tree lacks.
#include "audit/findings.h"

#include "base/files.h"
#include "base/text.h"
#include "patch/outline.h"

#include <ctype.h>

enum { MOST_FOLDER_DEPTH = 8 };

typedef struct LinkCheck {
  Audit *audit;
  const char *prose; // The page, with its code turned into spaces.
  Map targets;       // The page's own labels and titles; see key_of.
  Map labels;        // The labels of all pages, read when first needed.
  bool has_read_labels;
} LinkCheck;

// Sphinx ignores case and spacing in a name, and MyST makes a slug of a title.
static const char *key_of(Arena *arena, const char *name, size_t size) {
  Buffer key = {.arena = arena};
  for (size_t i = 0; i < size; i++) {
    unsigned char c = (unsigned char)name[i];
    if (!isspace(c))
      buffer_putc(&key, (char)tolower(c));
  }
  return buffer_text(&key);
}

static const char *slug_of(Arena *arena, const char *title) {
  Buffer slug = {.arena = arena};
  for (const unsigned char *c = (const unsigned char *)title; *c; c++)
    if (isalnum(*c))
      buffer_putc(&slug, (char)tolower(*c));
  return buffer_text(&slug);
}

// Collects labels written as `.. _name:`, `(name)=` or `[name]: address`.
static void add_labels(Arena *arena, Map *labels, const char *text) {
  Strings lines = trimmed_lines(arena, text);
  VEC_EACH(const char *, line, lines) {
    const char *at = line + strspn(line, " ");
    const char *name = NULL;
    const char *end = NULL;
    if (text_starts_with(at, ".. _`"))
      end = strchr(name = at + strlen(".. _`"), '`');
    else if (text_starts_with(at, ".. _"))
      end = strchr(name = at + strlen(".. _"), ':');
    else if (*at == '(' || *at == '[')
      end = strstr(name = at + 1, *at == '(' ? ")=" : "]:");
    if (end)
      map_add(labels, key_of(arena, name, (size_t)(end - name)), line);
  }
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_FOLDER_DEPTH bounds it.
static void add_labels_below(Arena *arena, Map *labels, const char *folder,
                             int depth) {
  Strings names = {0};
  if (depth > MOST_FOLDER_DEPTH || !list_folder(arena, folder, &names))
    return;
  VEC_EACH(const char *, name, names) {
    const char *path = path_join(arena, folder, name);
    bool is_page = text_ends_with(name, ".rst") || text_ends_with(name, ".md");
    const char *text =
        is_page && is_file(path) ? read_file(arena, path, NULL) : NULL;
    if (text)
      add_labels(arena, labels, text);
    else if (is_folder(path))
      add_labels_below(arena, labels, path, depth + 1);
  }
}

static bool has_label(LinkCheck *check, const char *name) {
  Audit *audit = check->audit;
  if (!check->has_read_labels)
    add_labels_below(audit->arena, &check->labels,
                     tree_path(audit->tree, TREE_DOCS_FOLDER), 0);
  check->has_read_labels = true;
  return map_get(&check->labels, key_of(audit->arena, name, strlen(name)));
}

static bool has_page(const LinkCheck *check, const char *name) {
  static const char *const extensions[] = {"", ".rst", ".md"};
  Audit *audit = check->audit;
  const char *stem = text_replace(audit->arena, name, ".html", "");
  for (size_t i = 0; i < COUNT_OF(extensions); i++) {
    const char *path = tree_path(
        audit->tree, text_format(audit->arena, TREE_DOCS_FOLDER "/%s%s", stem,
                                 extensions[i]));
    if (is_file(path) || is_folder(path))
      return true;
  }
  return false;
}

static void broken(LinkCheck *check, const char *at, const char *problem) {
  Audit *audit = check->audit;
  uint32_t offset = (uint32_t)(at - check->prose);
  add_finding(audit, audit->docs->path,
              span_line((Span){audit->docs, offset, offset}), "broken-link",
              "%s", problem);
}

static void missing_target(LinkCheck *check, const char *at, const char *kind,
                           const char *name) {
  broken(check, at,
         text_format(check->audit->arena, "there is no %s '%s'", kind, name));
}

static void check_address(LinkCheck *check, const char *address) {
  const char *rest = address + strlen("http");
  rest += *rest == 's';
  if (!text_starts_with(rest, "://") || !isalnum((unsigned char)rest[3]))
    broken(check, address,
           "the address does not start with a scheme and a host");
}

// Returns why `text <address>`_ is not a valid link, or NULL if it is one.
// `open` points to its `<`.
static const char *link_fault(const LinkCheck *check, const char *open) {
  const char *close = open + strcspn(open, ">`");
  const char *tick = close + strspn(close, ">_");
  if (*tick != '`')
    return NULL; // A bare address in angle brackets.
  if (check->audit->is_markdown)
    return "this is reStructuredText's form of a link";
  if (*close != '>')
    return "the address has no closing `>`";
  if (tick != close + 1 || tick[1] != '_')
    return "this is not a link: it must end with a backquote and then "
           "underscores";
  if (open > check->prose && !strchr(" \r\n`", open[-1]))
    return "this is not a link: it needs a space before `<`";
  return NULL;
}

static void check_embedded_address(LinkCheck *check, const char *open) {
  const char *fault = link_fault(check, open);
  check->audit->link_count++;
  if (fault)
    broken(check, open, fault);
  else
    check_address(check, open + 1);
}

// The target in "title <target>", or else the whole text.
static const char *target_of(Arena *arena, const char *text) {
  const char *open = text_ends_with(text, ">") ? strrchr(text, '<') : NULL;
  return open ? text_copy(arena, open + 1, strlen(open) - 2) : text;
}

static bool follows(const LinkCheck *check, const char *at, const char *word) {
  size_t size = strlen(word);
  return (size_t)(at - check->prose) >= size &&
         memcmp(at - size, word, size) == 0;
}

// Checks the text between two backquotes, if a role precedes it or a `_`
// follows it.
static void check_reference(LinkCheck *check, const char *open,
                            const char *close) {
  Arena *arena = check->audit->arena;
  const char *text = text_copy(arena, open + 1, (size_t)(close - open - 1));
  const char *target = target_of(arena, text);
  bool is_label =
      follows(check, open, ":ref:") || follows(check, open, "{ref}");
  bool is_page = follows(check, open, ":doc:") || follows(check, open, "{doc}");
  bool is_named = !check->audit->is_markdown && close[1] == '_' &&
                  close[2] != '_' && !strchr(text, '<');
  check->audit->link_count += is_label || is_page || is_named;
  if (is_label && !has_label(check, target))
    missing_target(check, open, "label", target);
  else if (is_page && !has_page(check, target))
    missing_target(check, open, "page", target);
  else if (is_named &&
           !map_get(&check->targets, key_of(arena, text, strlen(text))))
    missing_target(check, open, "target", text);
}

// Checks a link of the form [text](target). `open` points to the `(`.
static void check_markdown_link(LinkCheck *check, const char *open) {
  Arena *arena = check->audit->arena;
  const char *start = open + 1 + strspn(open + 1, " \r\n");
  if (*start == '<')
    return; // check_embedded_address takes it.
  check->audit->link_count++;
  const char *target = text_copy(arena, start, strcspn(start, " \r\n)"));
  const char *after = start + strlen(target);
  if (!strchr(")\"'", after[strspn(after, " \r\n")]) || !*after)
    broken(check, open, "the link has no closing `)`");
  else if (text_starts_with(target, "http"))
    check_address(check, start);
  else if (*target == '#' && !has_label(check, target + 1) &&
           !map_get(&check->targets, slug_of(arena, target)))
    missing_target(check, open, "heading or label", target + 1);
  else if (*target != '#' && !strchr(target, ':') &&
           !has_label(check, target) &&
           !has_page(check, text_copy(arena, target, strcspn(target, "#"))))
    missing_target(check, open, "page or label", target);
}

static void blank_out(char *begin, const char *end) {
  for (; begin < end; begin++)
    if (*begin != '\n')
      *begin = ' ';
}

static bool starts_literal_block(const char *text) {
  if (text_starts_with(text, ".. code") || text_starts_with(text, ".. math::"))
    return true;
  // A comment also starts a block that is not prose, unlike a directive or a
  // label.
  if (text_starts_with(text, ".. "))
    return !strstr(text, "::") && text[3] != '_' && text[3] != '[';
  return text_ends_with(text, "::");
}

static char *without_code_blocks(const Audit *audit) {
  char *prose = text_copy(audit->arena, audit->docs->text, audit->docs->size);
  Strings lines = trimmed_lines(audit->arena, prose);
  Fence fence = {0};
  size_t block_indent = SIZE_MAX; // Lines indented by more are in the block.
  VEC_EACH(const char *, line, lines) {
    size_t indent = strspn(line, " \t");
    bool is_code = audit->is_markdown ? fence_step(&fence, line)
                                      : !*line || indent > block_indent;
    Span span = source_line(audit->docs, line_index + 1);
    if (is_code)
      blank_out(prose + span.begin, prose + span.end);
    else if (!audit->is_markdown)
      block_indent = starts_literal_block(line + indent) ? indent : SIZE_MAX;
  }
  return prose;
}

// The next `mark` in the same paragraph, or NULL.
static char *closing_mark(char *at, const char *mark) {
  for (; *at; at++) {
    if (text_starts_with(at, mark))
      return at;
    if (*at == '\n' && at[1 + strspn(at + 1, " \t\r")] == '\n')
      break;
  }
  return NULL;
}

// Checks what backquotes enclose, and blanks it if it is code.
static void check_backquotes(LinkCheck *check, char *prose) {
  for (char *open = strchr(prose, '`'); open; open = strchr(open, '`')) {
    const char *mark = open[1] == '`' ? "``" : "`";
    char *inside = open + strlen(mark);
    bool can_open = check->audit->is_markdown ||
                    (!isspace((unsigned char)*inside) &&
                     (open == prose || !is_word_char(open[-1])));
    char *close = can_open ? closing_mark(inside, mark) : NULL;
    if (!close) {
      open = inside;
      continue;
    }
    if (!mark[1])
      check_reference(check, open, close);
    if (mark[1] || (check->audit->is_markdown && close[1] != '_'))
      blank_out(open, close + strlen(mark));
    open = close + strlen(mark);
  }
}

void audit_links(Audit *audit) {
  Arena *arena = audit->arena;
  char *prose = without_code_blocks(audit);
  LinkCheck check = {audit, prose, {.arena = arena}, {.arena = arena}, false};
  add_labels(arena, &check.targets, audit->docs->text);
  Outline outline = read_outline(arena, audit->docs->text, audit->is_markdown);
  VEC_EACH(PageHeading, heading, outline) {
    map_add(&check.targets,
            audit->is_markdown
                ? slug_of(arena, heading.title)
                : key_of(arena, heading.title, strlen(heading.title)),
            heading.title);
  }
  // A link with an address also defines its text as a target.
  for (const char *end = strstr(prose, ">`_"); end;
       end = strstr(end + 1, ">`_")) {
    const char *start = end;
    while (start > prose && start[-1] != '`')
      start--;
    map_add(&check.targets, key_of(arena, start, strcspn(start, "<")), start);
  }
  check_backquotes(&check, prose);
  for (const char *at = prose; *at; at++) {
    if (text_starts_with(at, "<http"))
      check_embedded_address(&check, at);
    else if (audit->is_markdown && text_starts_with(at, "]("))
      check_markdown_link(&check, at + 1);
    else if (audit->is_markdown && text_starts_with(at, "] (http"))
      broken(&check, at, "this is not a link: it has a space before `(`");
  }
}
