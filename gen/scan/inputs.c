// Finds and reads the files to scan.
#include "scan/scan.h"

#include "base/files.h"
#include "base/input_limits.h"
#include "base/text.h"
#include "base/utf8.h"
#include "syntax/parse.h"

#include <errno.h>
#include <strings.h>
#include <sys/stat.h>

typedef enum Language {
  LANGUAGE_UNKNOWN,
  LANGUAGE_PTX,
  LANGUAGE_IR,
  LANGUAGE_C
} Language;

static Language language_of(const char *path) {
  static const char *const c_endings[] = {
      ".c",  ".cc",  ".cpp", ".cxx", ".cu",  ".cuh", ".h",
      ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp"};
  const char *ending = strrchr(path_name(path), '.');
  if (!ending)
    return LANGUAGE_UNKNOWN;
  for (size_t i = 0; i < COUNT_OF(c_endings); i++)
    if (strcasecmp(ending, c_endings[i]) == 0)
      return LANGUAGE_C;
  if (strcasecmp(ending, ".ll") == 0)
    return LANGUAGE_IR;
  return strcasecmp(ending, ".ptx") == 0 ? LANGUAGE_PTX : LANGUAGE_UNKNOWN;
}

// Comments may be in any encoding, so only the lowest control characters show
// that a file is binary. Returns `size` if there is none.
static size_t first_binary_byte(const char *text, size_t size) {
  size_t at = 0;
  while (at < size && (unsigned char)text[at] >= '\a')
    at++;
  return at;
}

static Span character_span(const Source *source, size_t at) {
  uint32_t ignored = 0;
  size_t size = utf8_decode(source->text + at, source->size - at, &ignored);
  return (Span){source, (uint32_t)at, (uint32_t)(at + (size ? size : 1))};
}

static const Source *decode(Diagnostics *diagnostics, const char *path,
                            const char *bytes, size_t size) {
  // NVRTC counts the final NUL in the size of its PTX, so saved files often end
  // in one.
  size -= size > 2 && !bytes[size - 1] && bytes[size - 2];
  const Source *source =
      decode_text(diagnostics, path, bytes, size, MAX_SCANNED_BYTES);
  if (!source)
    return NULL;
  uint32_t at = (uint32_t)first_binary_byte(source->text, source->size);
  if (at < source->size) {
    report_error(diagnostics, character_span(source, at), "encoding",
                 "byte 0x%02X shows that this is a binary file, and scan reads "
                 "only text",
                 source->text[at]);
    return NULL;
  }
  const char *colour = strstr(source->text, "\x1B[");
  if (colour) {
    report_error(
        diagnostics, character_span(source, (size_t)(colour - source->text)),
        "encoding",
        "this is a terminal's colour code; save the text without colours");
    return NULL;
  }
  return source;
}

static ScanInput read_input(Arena *arena, const Source *source,
                            Language language) {
  ScanInput input = {.source = source};
  if (language == LANGUAGE_IR || language == LANGUAGE_UNKNOWN)
    input.found = find_asm_in_ir(arena, source->text);
  if (language == LANGUAGE_C ||
      (language == LANGUAGE_UNKNOWN && input.found.statements.count == 0))
    input.found = find_asm_in_c(arena, source->text);
  input.is_ptx =
      language == LANGUAGE_PTX ||
      (language == LANGUAGE_UNKNOWN && input.found.statements.count == 0);
  return input;
}

// ptxas takes only ASCII. A no-break space would join the words around it, and
// so hide a directive or spoil an instruction that looks right.
static bool check_characters(Diagnostics *diagnostics, const ScanInput *input) {
  const Source *source = input->source;
  const char *stray = input->is_ptx ? ptx_find_stray(source->text) : NULL;
  if (stray) {
    report_stray_character(
        diagnostics, character_span(source, (size_t)(stray - source->text)),
        stray);
    return false;
  }
  VEC_EACH(AsmStatement, statement, input->found.statements) {
    stray = ptx_find_stray(statement.text);
    if (stray) {
      uint32_t origin = statement.origins[stray - statement.text];
      report_stray_character(diagnostics, character_span(source, origin),
                             stray);
      return false;
    }
  }
  return true;
}

static void add_source(Diagnostics *diagnostics, ScanInputs *inputs,
                       const Source *source, Language language) {
  ScanInput input = read_input(diagnostics->arena, source, language);
  // A compiler that fails leaves an empty file, which every target would allow.
  if (input.is_ptx && source->size == 0)
    report_warning(diagnostics, ((Span){source, 0, 0}), "empty-file",
                   "this file is empty");
  if (check_characters(diagnostics, &input))
    VEC_PUSH(diagnostics->arena, &inputs->list, input);
}

static void report_unreadable(Diagnostics *diagnostics, const char *path) {
  report_unusable(diagnostics, "unreadable-file", "cannot read '%s': %s", path,
                  strerror(errno));
}

static void add_file(Diagnostics *diagnostics, ScanInputs *inputs,
                     const char *path) {
  Arena scratch = {0};
  size_t size = 0;
  bool is_stdin = text_equal(path, "-");
  const char *bytes = read_file_start(&scratch, is_stdin ? "/dev/stdin" : path,
                                      (size_t)MAX_SCANNED_BYTES + 2, &size);
  Language language = language_of(path);
  if (!bytes)
    report_unreadable(diagnostics, path);
  inputs->file_count += bytes != NULL;
  // Most files of a source tree have no asm, and need not be kept.
  if (bytes &&
      (language == LANGUAGE_PTX || language == LANGUAGE_UNKNOWN ||
       first_binary_byte(bytes, size) < size || strstr(bytes, "asm"))) {
    const Source *source =
        decode(diagnostics, is_stdin ? "<stdin>" : path, bytes, size);
    if (source)
      add_source(diagnostics, inputs, source, language);
  }
  arena_release(&scratch);
}

// Links to folders are not followed, since they may form a loop.
static void add_folder(Diagnostics *diagnostics, ScanInputs *inputs,
                       const char *folder) {
  Strings names = {0};
  if (!list_folder(diagnostics->arena, folder, &names))
    report_unreadable(diagnostics, folder);
  VEC_EACH(const char *, name, names) {
    const char *path = path_join(diagnostics->arena, folder, name);
    struct stat status;
    if (*name == '.' || lstat(path, &status) != 0)
      continue;
    if (S_ISDIR(status.st_mode))
      add_folder(diagnostics, inputs, path);
    else if (language_of(name) != LANGUAGE_UNKNOWN && is_file(path))
      add_file(diagnostics, inputs, path);
  }
}

ScanInputs scan_read(Diagnostics *diagnostics, Strings paths) {
  ScanInputs inputs = {0};
  VEC_EACH(const char *, path, paths) {
    uint32_t files_before = inputs.file_count;
    size_t errors_before = diagnostics->error_count;
    if (is_folder(path))
      add_folder(diagnostics, &inputs, path);
    else
      add_file(diagnostics, &inputs, path);
    inputs.has_lost_text |= diagnostics->error_count > errors_before;
    if (inputs.file_count == files_before &&
        diagnostics->error_count == errors_before)
      report_unusable(diagnostics, "unreadable-file",
                      "'%s' holds no PTX, LLVM IR, C, C++ or CUDA file", path);
  }
  return inputs;
}
