// Helpers for nvrtc_nvcc.c and nvrtc_ptxas.c. NVRTC is only a library, so
// `ptxspec verify` compiles those two programs when it needs them. The library
// may come without its header, so its functions are declared here.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void *Program;

// NOLINTBEGIN(readability-identifier-naming)
int nvrtcCreateProgram(Program *program, const char *source, const char *name,
                       int header_count, void *headers, void *header_names);
int nvrtcCompileProgram(Program program, int count, char **options);
int nvrtcGetProgramLogSize(Program program, size_t *size);
int nvrtcGetProgramLog(Program program, char *text);
int nvrtcGetPTXSize(Program program, size_t *size);
int nvrtcGetPTX(Program program, char *text);
int nvrtcGetCUBINSize(Program program, size_t *size);
int nvrtcGetCUBIN(Program program, char *bytes);
int nvrtcGetNumSupportedArchs(int *count);
int nvrtcGetSupportedArchs(int *numbers);
// NOLINTEND(readability-identifier-naming)

_Noreturn static void fail(const char *what) {
  fprintf(stderr, "nvrtc: %s\n", what);
  exit(2);
}

// `file` may be NULL, if it could not be opened.
static char *read_text(FILE *file) {
  char *text = NULL;
  if (!file || getdelim(&text, &(size_t){0}, '\0', file) < 0)
    fail("cannot read the input");
  fclose(file);
  return text;
}

static Program new_program(const char *source, const char *name) {
  Program program = NULL;
  if (nvrtcCreateProgram(&program, source, name, 0, NULL, NULL) != 0)
    fail("cannot create a program");
  return program;
}

// NVRTC hands out each result through a pair of functions.
static char *fetch(Program program, int (*get_size)(Program, size_t *),
                   int (*get_bytes)(Program, char *), size_t *size) {
  char *bytes = get_size(program, size) == 0 ? calloc(*size + 1, 1) : NULL;
  if (!bytes || get_bytes(program, bytes) != 0)
    fail("cannot fetch a result");
  return bytes;
}

// NVRTC may put a NUL between the warnings and the errors.
static char *log_of(Program program) {
  size_t size = 0;
  char *log = fetch(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog, &size);
  for (size_t i = 0; i + 1 < size; i++)
    if (!log[i])
      log[i] = '\n';
  return log;
}

static char *ptx_of(Program program) {
  return fetch(program, nvrtcGetPTXSize, nvrtcGetPTX, &(size_t){0});
}

static void write_file(const char *path, const char *bytes, size_t size) {
  FILE *file = fopen(path, "wb");
  if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
    fail("cannot write the output");
}
