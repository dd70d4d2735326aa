# Builds ptxspec-filter, which needs the C API of LLVM 22. Without that,
# `verify` says that the tests of intrinsics which LLVM lacks were not run.
option(PTXSPEC_FILTER "Build ptxspec-filter if LLVM 22 is installed" ON)
if(NOT PTXSPEC_FILTER)
  return()
endif()

find_program(PTXSPEC_LLVM_CONFIG llvm-config-22)
if(PTXSPEC_LLVM_CONFIG)
  foreach(folder includedir libdir)
    execute_process(COMMAND ${PTXSPEC_LLVM_CONFIG} --${folder}
                    OUTPUT_VARIABLE llvm_${folder}
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
  endforeach()
  find_path(PTXSPEC_LLVM_INCLUDE_DIR llvm-c/Core.h PATHS ${llvm_includedir}
            NO_DEFAULT_PATH)
  find_library(PTXSPEC_LLVM_LIBRARY NAMES LLVM-22 LLVM PATHS ${llvm_libdir}
               NO_DEFAULT_PATH)
endif()
if(NOT PTXSPEC_LLVM_INCLUDE_DIR OR NOT PTXSPEC_LLVM_LIBRARY)
  message(STATUS "No LLVM 22 with its C API, so ptxspec-filter is not built")
  return()
endif()

file(GLOB filter_sources CONFIGURE_DEPENDS gen/filter/*.c)
add_executable(ptxspec-filter ${filter_sources})
target_include_directories(ptxspec-filter SYSTEM
                           PRIVATE ${PTXSPEC_LLVM_INCLUDE_DIR})
target_link_libraries(ptxspec-filter PRIVATE ptxspec_stages
                                             ${PTXSPEC_LLVM_LIBRARY})
ptxspec_configure_target(ptxspec-filter)
# ptxspec looks for it beside itself, so building one builds both.
add_dependencies(ptxspec ptxspec-filter)
