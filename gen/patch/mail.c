// Writes the head of a mail for `git am`: the author, an [NVPTX] subject, and a
// message that lists the intrinsics, as upstream's commits do.
#include "patch/plan.h"

#include "base/text.h"
#include "emit/upstream/upstream.h"

enum { SUBJECT_WIDTH = 72 };

static const char *author_from_git(const PatchPlan *plan) {
  const char *git = find_on_path(plan->arena, "git");
  if (!git)
    return NULL;
  Job *job = job_new(plan->arena, git, "var", "GIT_AUTHOR_IDENT", NULL);
  job->folder = plan->tree->root;
  const char *end =
      run_job(&plan->tree->runner, job) ? strchr(job->out, '>') : NULL;
  return end ? text_copy(plan->arena, job->out, (size_t)(end + 1 - job->out))
             : NULL;
}

// Returns the leading words that all the names share, at most MOST_WORDS.
// It stops at a state space, which is too much detail for a subject line.
static const char *shared_words(const PatchPlan *plan, Intrinsics intrinsics) {
  enum { MOST_WORDS = 4 };
  Arena *arena = plan->arena;
  Strings words = text_split(arena, short_name(intrinsics.items[0]->name), '.');
  uint32_t count = 1;
  while (count < words.count && count < MOST_WORDS &&
         !isa_space(&plan->model->isa,
                    text_format(arena, ".%s", words.items[count])))
    count++;
  VEC_EACH(const Intrinsic *, intrinsic, intrinsics) {
    Strings others = text_split(arena, short_name(intrinsic->name), '.');
    uint32_t same = 0;
    while (same < count && same < others.count &&
           text_equal(words.items[same], others.items[same]))
      same++;
    count = same;
  }
  words.count = count;
  return text_join(arena, words, ".");
}

// Groups the intrinsics by their first word, and returns a name for each group.
static Strings family_names(const PatchPlan *plan, Intrinsics intrinsics) {
  Arena *arena = plan->arena;
  Map by_word = {.arena = arena};
  VEC(Intrinsics *) families = {0};
  VEC_EACH(const Intrinsic *, intrinsic, intrinsics) {
    const char *name = short_name(intrinsic->name);
    Intrinsics *family = map_get_bytes(&by_word, name, strcspn(name, "."));
    if (!family) {
      family = NEW(arena, Intrinsics);
      map_add_bytes(&by_word, name, strcspn(name, "."), family);
      VEC_PUSH(arena, &families, family);
    }
    VEC_PUSH(arena, family, intrinsic);
  }
  Strings names = {0};
  VEC_EACH(const Intrinsics *, family, families) {
    VEC_PUSH(arena, &names, shared_words(plan, *family));
  }
  return names;
}

static const char *subject(const PatchPlan *plan, const char *verb,
                           Intrinsics intrinsics) {
  Arena *arena = plan->arena;
  if (intrinsics.count == 0)
    return "[NVPTX] Remove generated intrinsics";
  const char *text =
      text_format(arena, "[NVPTX] %s %s intrinsic%s", verb,
                  text_series(arena, family_names(plan, intrinsics), "and"),
                  plural(intrinsics.count));
  return strlen(text) <= SUBJECT_WIDTH
             ? text
             : text_format(arena, "[NVPTX] %s %u intrinsic%s", verb,
                           intrinsics.count, plural(intrinsics.count));
}

// Returns the first sentence of the doc that all the form's variants share, or
// NULL.
static const char *summary_of(Arena *arena, const Form *form) {
  VEC_EACH(const Doc *, doc, form->docs) {
    if (doc->is_conditional)
      continue;
    const char *text = text_replace(arena, doc->text, "\n", " ");
    const char *end = strstr(text, ". ");
    return end ? text_copy(arena, text, (size_t)(end + 1 - text)) : text;
  }
  return NULL;
}

static const Form *form_of(const Intrinsic *intrinsic) {
  return intrinsic->bindings.items[0]->variant->form;
}

// Says what a form's intrinsics do, after the last of them in the list.
static void write_summary(Buffer *out, Intrinsics added, uint32_t index) {
  const Form *form = form_of(added.items[index]);
  bool is_last = index + 1 == added.count;
  const char *summary = is_last || form_of(added.items[index + 1]) != form
                            ? summary_of(out->arena, form)
                            : NULL;
  if (!summary)
    return;
  buffer_putc(out, '\n');
  // Indented, so that git takes no line of it for the start of the diff.
  buffer_wrap(out, "  ", "  ", summary);
  if (!is_last)
    buffer_putc(out, '\n');
}

static void write_added(Buffer *out, Intrinsics added, bool is_fork) {
  buffer_line(out, "\n%s:\n",
              is_fork            ? "The generated intrinsics are now"
              : added.count == 1 ? "This adds the intrinsic"
                                 : "This adds the intrinsics");
  Strings links = {0};
  VEC_EACH(const Intrinsic *, intrinsic, added) {
    buffer_line(out, "- %s", intrinsic->name);
    write_summary(out, added, intrinsic_index);
    const char *see = intrinsic->bindings.items[0]->variant->see;
    if (see)
      strings_add(out->arena, &links, see);
  }
  if (links.count > 0)
    buffer_line(out, "\nPTX ISA:\n%s", text_join(out->arena, links, "\n"));
}

static void write_upgraded(Buffer *out, Intrinsics upgraded) {
  buffer_line(out, "\nThese old names are upgraded:\n");
  VEC_EACH(const Intrinsic *, intrinsic, upgraded) {
    VEC_EACH(const char *, old_name, intrinsic->old_names) {
      buffer_line(out, "- %s", old_name);
    }
  }
}

bool write_mail_header(const PatchPlan *plan, Buffer *out) {
  const char *author =
      plan->options->author ? plan->options->author : author_from_git(plan);
  if (!author) {
    add_note(report_unusable(plan->diagnostics, "no-author",
                             "git cannot say who the patch's author is"),
             NO_SPAN,
             "give --author 'NAME <ADDRESS>', or set git's user.name and "
             "user.email");
    return false;
  }
  Intrinsics added = {0};
  VEC_EACH_REF(const Addition *, addition, plan->additions) {
    VEC_EACH(const Intrinsic *, intrinsic, addition->missing) {
      VEC_PUSH(plan->arena, &added, intrinsic);
    }
  }
  bool is_fork = plan->options->is_fork;
  // The first line, with its fixed date, is how git knows its own format.
  buffer_line(out, "From %040d Mon Sep 17 00:00:00 2001", 0);
  buffer_line(out, "From: %s", author);
  buffer_line(out, "Subject: %s",
              added.count > 0
                  ? subject(plan, is_fork ? "Regenerate" : "Add", added)
                  : subject(plan, "Upgrade renamed", plan->upgraded));
  buffer_line(out, "MIME-Version: 1.0\n"
                   "Content-Type: text/plain; charset=UTF-8\n"
                   "Content-Transfer-Encoding: 8bit");
  if (added.count > 0)
    write_added(out, added, is_fork);
  if (plan->upgraded.count > 0)
    write_upgraded(out, plan->upgraded);
  buffer_line(out, "%s---", added.count + plan->upgraded.count ? "" : "\n");
  return true;
}
