// Makes a program of NVRTC, which is only a library. `ptxspec verify` compiles
// this when it needs it.
//
//   NVRTC_LIBRARY=PATH nvrtc SOURCE -o PTX [OPTION...]
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void *Program;

_Noreturn static void fail(const char *what) {
  fprintf(stderr, "nvrtc: %s\n", what);
  exit(2);
}

// Sets the function pointer at `function`.
static void load(void *function, const char *name) {
  const char *path = getenv("NVRTC_LIBRARY");
  // NOLINTNEXTLINE(clang-analyzer-optin.taint.GenericTaint): the user names it.
  void *library = dlopen(path ? path : "libnvrtc.so", RTLD_NOW);
  void *address = library ? dlsym(library, name) : NULL;
  if (!address)
    fail(dlerror());
  memcpy(function, (const void *)&address, sizeof address);
}

static char *read_source(const char *path) {
  FILE *file = fopen(path, "rb");
  long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  char *text = size < 0 ? NULL : calloc((size_t)size + 1, 1);
  if (!text || fseek(file, 0, SEEK_SET) != 0 ||
      fread(text, 1, (size_t)size, file) != (size_t)size)
    fail("cannot read the source");
  fclose(file);
  return text;
}

// NVRTC hands out each text through a pair of functions.
static void print_text(Program program, const char *size_function,
                       const char *text_function, FILE *file) {
  int (*get_size)(Program, size_t *) = NULL;
  int (*get_text)(Program, char *) = NULL;
  load((void *)&get_size, size_function);
  load((void *)&get_text, text_function);
  size_t size = 0;
  char *text = get_size(program, &size) == 0 ? calloc(size + 1, 1) : NULL;
  if (!text || get_text(program, text) != 0)
    fail(text_function);
  fputs(text, file);
  free(text);
}

int main(int count, char **words) {
  if (count < 4)
    fail("usage: nvrtc SOURCE -o PTX [OPTION...]");
  int (*create)(Program *, const char *, const char *, int, void *, void *) =
      NULL;
  int (*compile)(Program, int, char **) = NULL;
  load((void *)&create, "nvrtcCreateProgram");
  load((void *)&compile, "nvrtcCompileProgram");
  char *source = read_source(words[1]);
  Program program = NULL;
  if (create(&program, source, words[1], 0, NULL, NULL) != 0)
    fail("nvrtcCreateProgram");
  free(source);
  int error = compile(program, count - 4, words + 4);
  print_text(program, "nvrtcGetProgramLogSize", "nvrtcGetProgramLog", stderr);
  if (error)
    return 1;
  FILE *output = fopen(words[3], "w");
  if (!output)
    fail("cannot write the PTX");
  print_text(program, "nvrtcGetPTXSize", "nvrtcGetPTX", output);
  return fclose(output) == 0 ? 0 : 2;
}
