// Builds the generated docs as HTML with Sphinx, and reports each warning at
// its line.
#include "verify/docs/docs.h"

#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>

// A page is copied to a numbered file, since Sphinx would interpret its real
// name as markup.
#define PAGE_NAME "page%u.%s"

static const char *extension(const Verification *verification) {
  return verification->llvm->has_markdown_docs ? "md" : "rst";
}

static bool write_project(Verification *verification, DocsPages pages) {
  Arena *arena = verification->arena;
  VEC_EACH(const Source *, page, pages) {
    const char *name = text_format(arena, "docs/source/" PAGE_NAME, page_index,
                                   extension(verification));
    if (!scratch_write(verification->scratch, name, page->text))
      return false;
  }
  const char *configuration =
      text_format(arena,
                  "extensions = [%s]\n"
                  "html_theme = 'basic'\n"
                  "html_sidebars = {'**': []}\n"
                  "html_copy_source = html_use_index = smartquotes = False\n",
                  verification->llvm->has_markdown_docs ? "'myst_parser'" : "");
  return scratch_write(verification->scratch, "docs/source/conf.py",
                       configuration) &&
         scratch_write(verification->scratch, "docs/source/index.rst",
                       "Docs\n====\n\n.. toctree::\n   :glob:\n\n   page*\n");
}

// Reports the first of Sphinx's lines about one page, if it has any. They read
// "FOLDER/page0.rst:12: WARNING: text".
static bool report_warning_of(Verification *verification, const Job *job,
                              const Source *page, uint32_t index) {
  const char *start = text_format(verification->arena, PAGE_NAME ":", index,
                                  extension(verification));
  const char *at = strstr(job->err, start);
  if (!at)
    return false;
  char *message;
  unsigned long line = strtoul(at + strlen(start), &message, 10);
  message += strspn(message, ": ");
  bool is_in_page = line >= 1 && line <= page->line_starts.count;
  Diagnostic *error = report(verification->diagnostics, SEVERITY_ERROR,
                             source_line(page, is_in_page ? (uint32_t)line : 1),
                             "docs-markup", "Sphinx does not take this: %.*s",
                             (int)strcspn(message, "\r\n"), message);
  verify_add_repeat(verification, error, job);
  return true;
}

static bool has_html(const Verification *verification, uint32_t index) {
  return is_file(scratch_path(verification->scratch, "docs/html/" PAGE_NAME,
                              index, "html"));
}

static void judge(Verification *verification, ReportRow *row, const Job *job,
                  DocsPages pages) {
  size_t built = 0;
  VEC_EACH(const Source *, page, pages) {
    if (job->end == JOB_EXITED &&
        report_warning_of(verification, job, page, page_index))
      row->failed++;
    else
      built += has_html(verification, page_index);
  }
  if (row->failed + built == pages.count &&
      (row->failed > 0 || job_succeeded(job))) {
    row->proven = built;
    return;
  }
  verify_job_failure(verification, job, "building the docs");
  row_not_run(row, pages.count - row->failed, "Sphinx failed");
}

void verify_docs_markup(Verification *verification, DocsPages pages) {
  const Tool *sphinx =
      toolchain_program(verification->toolchain, "sphinx-build");
  ReportRow *row = verify_row(verification, "sphinx", "pages", sphinx);
  if (!sphinx) {
    verify_missing_tool(verification, row, pages.count, "sphinx-build");
    return;
  }
  if (!write_project(verification, pages))
    return;
  verify_step(verification, "building the docs");
  Job *job = job_new(verification->arena, sphinx->path, "-W", "--keep-going",
                     "-q", "-N", "-b", "html", "source", "html", NULL);
  job->folder = scratch_path(verification->scratch, "docs");
  run_job(&verification->runner, job);
  if (strstr(job->err, "No module named 'myst_parser'"))
    verify_missing_tool(verification, row, pages.count, "Sphinx's myst_parser");
  else
    judge(verification, row, job, pages);
}
