cmake_minimum_required(VERSION 3.25)
project(
  ptxspec
  VERSION 0.1.0
  DESCRIPTION "Generates LLVM intrinsics, C wrappers, docs and tests from PTX specs"
  LANGUAGES C)

option(PTXSPEC_WERROR "Treat compiler warnings as errors" OFF)
option(PTXSPEC_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(PTXSPEC_FUZZ "Also build the libFuzzer targets; needs clang" OFF)
option(PTXSPEC_TESTS "Register the tests with CTest" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
endif()

include(cmake/Program.cmake)
include(cmake/Filter.cmake)
include(cmake/Install.cmake)
if(PTXSPEC_FUZZ)
  add_subdirectory(tests/fuzz)
endif()

if(PTXSPEC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
