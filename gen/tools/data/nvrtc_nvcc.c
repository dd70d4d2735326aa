// Compiles CUDA to PTX with NVRTC.
//
//   nvrtc_nvcc SOURCE -o PTX [OPTION...]
#include "nvrtc.h"

int main(int count, char **words) {
  if (count < 4)
    fail("usage: nvrtc_nvcc SOURCE -o PTX [OPTION...]");
  char *source = read_text(fopen(words[1], "rb"));
  Program program = new_program(source, words[1]);
  free(source);
  int error = nvrtcCompileProgram(program, count - 4, words + 4);
  char *log = log_of(program);
  fputs(log, stderr);
  free(log);
  if (error)
    return 1;
  char *ptx = ptx_of(program);
  write_file(words[3], ptx, strlen(ptx));
  free(ptx);
  return 0;
}
