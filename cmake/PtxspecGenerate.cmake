# ptxspec_generate(<name> [SPECS <file or folder>...] [OUTPUT_DIRECTORY <dir>]
#                  [EMIT <kind>...] [LLVM 21|22|23|main] [FLAT])
#
# Makes <name> an interface library whose include path has the generated
# headers. docs/cmake.md describes it.
include_guard(GLOBAL)
cmake_policy(VERSION 3.20...3.25)

# Lists the generated files that other build steps may read. Ninja must know
# them in advance, or it would notice a changed header only one build later.
function(_ptxspec_byproducts result folder kinds specs)
  set(pattern_intrinsics "td/@.intrinsics.td")
  set(pattern_isel "td/@.isel.td")
  set(pattern_header "include/ptx/@.h")
  set(pattern_table "include/ptx/table/@.h")
  if(NOT kinds)
    set(kinds intrinsics isel header table)
  endif()
  set(byproducts "")
  foreach(spec IN LISTS specs)
    file(STRINGS "${spec}" forms REGEX "^[ \t]*form[ \t]" LIMIT_COUNT 1)
    cmake_path(GET spec STEM LAST_ONLY stem)
    foreach(kind IN LISTS kinds)
      if(forms AND DEFINED pattern_${kind})
        string(REPLACE "@" "${stem}" path "${pattern_${kind}}")
        list(APPEND byproducts "${folder}/${path}")
      endif()
    endforeach()
  endforeach()
  set(${result} "${byproducts}" PARENT_SCOPE)
endfunction()

function(ptxspec_generate name)
  cmake_parse_arguments(PARSE_ARGV 1 arg FLAT "OUTPUT_DIRECTORY;LLVM" "SPECS;EMIT")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "ptxspec_generate: cannot use "
                        "${arg_UNPARSED_ARGUMENTS} ${arg_KEYWORDS_MISSING_VALUES}")
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY "${name}")
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY
             BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE folder)
  if(NOT arg_SPECS)
    get_property(arg_SPECS GLOBAL PROPERTY PTXSPEC_BUILTIN_SPECS)
  endif()

  set(specs "")
  foreach(spec IN LISTS arg_SPECS)
    cmake_path(ABSOLUTE_PATH spec NORMALIZE)
    if(IS_DIRECTORY "${spec}")
      file(GLOB spec CONFIGURE_DEPENDS "${spec}/[!.]*.ptxspec")
    endif()
    list(APPEND specs ${spec})
  endforeach()
  if(NOT specs)
    message(FATAL_ERROR "ptxspec_generate: no .ptxspec file in ${arg_SPECS}")
  endif()

  set(flags "")
  if(arg_EMIT)
    list(JOIN arg_EMIT "," kinds)
    list(APPEND flags --emit "${kinds}")
  endif()
  if(arg_LLVM)
    list(APPEND flags --llvm "${arg_LLVM}")
  endif()
  if(arg_FLAT)
    list(APPEND flags --flat)
  endif()

  # The depfile names itself as its target, so it is the stamp too.
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${name}.ptxspec.d")
  _ptxspec_byproducts(byproducts "${folder}" "${arg_EMIT}" "${specs}")
  add_custom_command(
    OUTPUT "${stamp}"
    BYPRODUCTS ${byproducts}
    COMMAND ptxspec::ptxspec generate -o "${folder}" --depfile "${stamp}" ${flags} ${specs}
    DEPENDS ptxspec::ptxspec ${specs}
    DEPFILE "${stamp}"
    COMMENT "Generating ${name} with ptxspec"
    VERBATIM)
  add_custom_target(${name}_generate ALL DEPENDS "${stamp}")
  add_library(${name} INTERFACE)
  add_dependencies(${name} ${name}_generate)
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${folder}/include>")
endfunction()
