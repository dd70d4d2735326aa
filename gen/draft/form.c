#include "draft/form.h"

#include "base/input_limits.h"
#include "base/text.h"
#include "draft/bindings.h"
#include "draft/statements.h"
#include "verify/ptxas/finding.h"

#define SPACE_REASON                                                           \
  "\"" TO_JUDGE "LLVM has this address in another state space.\""

typedef struct FormWriter {
  Arena *arena;
  Spellings spellings;
  Rows rows;
  FormVariables variables;
} FormWriter;

// `texts` has an entry for each row, which is NULL if it needs no statement.
static void write_by_row(Buffer *out, const FormWriter *writer,
                         const char *keyword, const char *const *texts) {
  Strings distinct = {0};
  VEC_EACH(uint32_t, row, writer->rows) {
    if (texts[row])
      strings_add(writer->arena, &distinct, texts[row]);
  }
  VEC_EACH(const char *, text, distinct) {
    Rows chosen = {0};
    VEC_EACH(uint32_t, row, writer->rows) {
      if (text_same(texts[row], text))
        VEC_PUSH(writer->arena, &chosen, row);
    }
    write_statement(out, 1, keyword, "%s%s;", text,
                    condition_among(&writer->variables, chosen, writer->rows));
  }
}

static const char **new_row_texts(const FormWriter *writer) {
  return NEW_ARRAY(writer->arena, const char *, writer->rows.count);
}

// Whether the word names the type. Untyped bits match the name of any integer
// type of their width.
static bool names_type(const Isa *isa, const char *word, const Type *type) {
  if (!type->scalar)
    return text_same(word, type->space ? type->space->name + 1 : NULL);
  const ScalarType *named = word ? isa_type(isa, word) : NULL;
  return named && text_equal(named->ir_type, type->scalar->ir_type);
}

// If the operand's type or space varies, returns the variable that names it, or
// NULL if none does.
static const char *variable_of_type(const FormWriter *writer, uint32_t index) {
  const Type *first =
      &writer->spellings.items[0]->variant.operands.items[index].type;
  VEC_EACH_REF(const FormVariable *, variable, writer->variables.list) {
    bool agrees = true, varies = false;
    VEC_EACH(const Spelling *, spelling, writer->spellings) {
      const Type *type = &spelling->variant.operands.items[index].type;
      varies |= type->scalar != first->scalar || type->space != first->space;
      agrees = agrees && type->kind == first->kind &&
               names_type(writer->variables.isa,
                          variable->column.words[spelling_index], type);
    }
    if (agrees && varies)
      return variable->name;
  }
  return NULL;
}

static void write_operand(Buffer *out, const FormWriter *writer,
                          uint32_t index) {
  Arena *arena = writer->arena;
  const char *variable = variable_of_type(writer, index);
  const char **texts = new_row_texts(writer);
  VEC_EACH(const Spelling *, spelling, writer->spellings) {
    Operand operand = spelling->variant.operands.items[index];
    // These stand in for the type or the space, so that the variable is
    // printed.
    ScalarType hole = {.name = variable ? text_format(arena, "<%s>", variable)
                                        : NULL};
    Space space = {.name = variable};
    if (variable && operand.type.scalar)
      operand.type.scalar = &hole;
    else if (variable)
      operand.type.space = &space;
    texts[spelling_index] =
        text_format(arena, "%s: %s", operand.name,
                    operand_declaration_text(arena, &operand));
  }
  const Operand *first =
      &writer->spellings.items[0]->variant.operands.items[index];
  write_by_row(out, writer, operand_is_output(first) ? "result" : "operand",
               texts);
}

// `verify` would give the same advice for the form.
static void write_requirements(Buffer *out, FormWriter *writer) {
  Arena *arena = writer->arena;
  Review review = {.arena = arena,
                   .isa = writer->variables.isa,
                   .form = &writer->variables.form};
  VEC_EACH(const Spelling *, spelling, writer->spellings) {
    PtxasFinding *finding = NEW(arena, PtxasFinding);
    *finding =
        (PtxasFinding){.variant = review.form->variants.items[spelling_index],
                       .spelling = &spelling->variant,
                       .measured = spelling->variant.availability};
    VEC_PUSH(arena, &review.plain, finding);
  }
  review.all = review.plain;
  Strings lines = advised_statements(&review);
  VEC_EACH(const char *, line, lines) {
    size_t size = strcspn(line, " ");
    if (text_starts_with(line, "//"))
      buffer_line(out, "  %s", line);
    else
      write_statement(out, 1, text_copy(arena, line, size), "%s", line + size);
  }
}

static void write_effects(Buffer *out, const FormWriter *writer) {
  Arena *arena = writer->arena;
  const char **texts = new_row_texts(writer);
  VEC_EACH(const Spelling *, spelling, writer->spellings) {
    texts[spelling_index] = variant_effects_text(arena, &spelling->variant);
  }
  buffer_puts(out,
              "  // " TO_JUDGE "check these effects, which are a guess.\n");
  write_by_row(out, writer, "effects", texts);
  VEC_EACH(Operand, operand, writer->spellings.items[0]->variant.operands) {
    const char *text =
        text_concat(arena, operand.name, " because " SPACE_REASON);
    VEC_EACH(const Spelling *, spelling, writer->spellings) {
      texts[spelling_index] =
          strings_contain(spelling->overruled, operand.name) ? text : NULL;
    }
    write_by_row(out, writer, "despite", texts);
  }
}

// Returns the operands as the `syntax` statement writes them. Appends the
// mnemonic and then each literal to `words`, with holes for their variables.
static const char *add_syntax_variables(FormWriter *writer, Strings *words) {
  Arena *arena = writer->arena;
  Strings mnemonics = {0};
  VEC_EACH(const Spelling *, spelling, writer->spellings) {
    VEC_PUSH(arena, &mnemonics, spelling->variant.mnemonic);
  }
  VEC_PUSH(arena, words, add_variables(&writer->variables, mnemonics, true));
  Buffer operands = {.arena = arena};
  for (const char *at = writer->spellings.items[0]->layout; *at; at++) {
    if (*at != SPECIAL_MARK && *at != LITERAL_MARK) {
      buffer_putc(&operands, *at);
      continue;
    }
    Strings literals = {0};
    VEC_EACH(const Spelling *, spelling, writer->spellings) {
      VEC_PUSH(arena, &literals, spelling->literals.items[words->count - 1]);
    }
    const char *text =
        add_variables(&writer->variables, literals, *at == SPECIAL_MARK);
    VEC_PUSH(arena, words, text);
    buffer_printf(&operands, "%s%s", *at == SPECIAL_MARK ? "%" : "", text);
  }
  finish_variables(&writer->variables);
  return buffer_text(&operands);
}

static void take_names(FormWriter *writer, const Usages *usages) {
  Strings *taken = &writer->variables.taken;
  VEC_EACH(Operand, operand, writer->spellings.items[0]->variant.operands) {
    strings_add(writer->arena, taken, operand.name);
  }
  VEC_EACH(uint32_t, row, writer->rows) {
    VEC_EACH(const Usage *, usage, usages[row]) {
      for (uint32_t at = 0; at < value_count(usage->call); at++)
        if (usage->subject->names[at])
          strings_add(writer->arena, taken, usage->subject->names[at]);
    }
  }
}

// The first few words that all the spellings have.
static const char *name_stem(Arena *arena, const char *dotted) {
  enum { MOST_WORDS = 4 };
  Strings words = text_split(arena, dotted, '.');
  Strings kept = {0};
  VEC_EACH(const char *, word, words) {
    if (*word != '<' && kept.count < MOST_WORDS)
      VEC_PUSH(arena, &kept, word);
  }
  return text_identifier(arena, text_join(arena, kept, "_"));
}

static void write_each(Buffer *out, const char *keyword, Strings statements) {
  VEC_EACH(const char *, statement, statements) {
    write_statement(out, 1, keyword, "%s;", statement);
  }
}

static WrittenForm describe(const FormWriter *writer, const char *dotted,
                            const char *body) {
  Arena *arena = writer->arena;
  const FormVariables *variables = &writer->variables;
  WrittenForm form = {
      .stem = name_stem(arena, dotted),
      .body = body,
      .is_too_big =
          variables->list.count + variables->let_count > MAX_VARIABLES ||
          text_split(arena, body, ';').count > MAX_STATEMENTS,
  };
  for (const char *at = body; (at = strstr(at, " if")); at++)
    form.condition_count += at[strlen(" if")] <= ' ';
  VEC_EACH_REF(const FormVariable *, variable, variables->list) {
    VEC_PUSH(arena, &form.variables, variable->column);
  }
  return form;
}

WrittenForm write_form(Arena *arena, const Isa *isa, Spellings spellings,
                       const Usages *usages) {
  FormWriter writer = {
      .arena = arena,
      .spellings = spellings,
      .variables = {.arena = arena, .isa = isa, .row_count = spellings.count}};
  Usages *own = NEW_ARRAY(arena, Usages, spellings.count);
  VEC_EACH(const Spelling *, spelling, spellings) {
    VEC_PUSH(arena, &writer.rows, spelling_index);
    own[spelling_index] = usages ? usages[spelling_index] : spelling->usages;
  }
  take_names(&writer, own);
  Strings words = {0};
  const char *operands = add_syntax_variables(&writer, &words);
  const char *dotted =
      text_replace(arena, text_join(arena, words, "."), "?", "");
  // These come last in the form, but add to its `for` and `let` statements.
  Buffer bindings = {.arena = arena};
  write_bindings(&bindings, &writer.variables, own,
                 text_replace(arena, words.items[0], "?", ""));

  const Spelling *first = spellings.items[0];
  Buffer out = {.arena = arena};
  write_statement(&out, 1, "syntax", "%s%s%s;", words.items[0],
                  *operands ? " " : "", operands);
  write_each(&out, "for", for_statements(&writer.variables));
  write_each(&out, "where", where_statements(&writer.variables));
  write_each(&out, "let", writer.variables.lets);
  for (uint32_t i = 0; i < first->variant.operands.count; i++)
    write_operand(&out, &writer, i);
  write_requirements(&out, &writer);
  write_effects(&out, &writer);
  if (first->namesakes > 0)
    write_statement(&out, 1, "wrapper", "\"%s.alt%u\";", dotted,
                    first->namesakes);
  buffer_puts(&out, buffer_text(&bindings));
  buffer_puts(&out, "  // " TO_JUDGE "add `doc` and `see`.\n");
  return describe(&writer, dotted, buffer_text(&out));
}

void write_lone_form(Buffer *out, const Isa *isa, Spelling *spelling,
                     Usage *usage, uint32_t number) {
  Arena pieces = {0};
  Usages usages = {&usage, usage != NULL, 1};
  buffer_printf(
      out, "form spelling%u {\n%s}\n", number,
      write_form(&pieces, isa, (Spellings){&spelling, 1, 1}, &usages).body);
  arena_release(&pieces);
}
