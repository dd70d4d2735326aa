# Writes the table that gen/base/embedded.h declares to the C file OUTPUT. The
# file LIST names the files to embed. Their paths in the table are relative to
# ROOT.
file(READ "${LIST}" files)
set(arrays "")
set(entries "")
set(index 0)
foreach(file IN LISTS files)
  file(READ "${file}" bytes HEX)
  file(SIZE "${file}" size)
  file(RELATIVE_PATH path "${ROOT}" "${file}")
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "static const unsigned char file${index}[] = {${bytes}0};\n")
  string(APPEND entries "  {\"${path}\", (const char *)file${index}, ${size}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"base/embedded.h\"\n${arrays}"
     "const EmbeddedFile embedded_files[] = {\n${entries}  {0},\n};\n")
