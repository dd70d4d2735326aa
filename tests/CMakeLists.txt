# Each test_*.py is one CTest test, run by pytest and labelled with its folder.
# core/ needs only the program, and also runs under the sanitizers; tools/ needs
# LLVM, CUDA or other tools.
function(has_pytest result candidate)
  execute_process(COMMAND ${candidate} -c "import pytest"
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(PTXSPEC_PYTHON python3 VALIDATOR has_pytest)

if(NOT PTXSPEC_PYTHON)
  message(STATUS "No Python with pytest: `./run test` installs it")
  add_test(NAME pytest-is-missing COMMAND ${CMAKE_COMMAND} -E false)
  return()
endif()

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     */test_*.py)
foreach(suite IN LISTS suites)
  string(REGEX REPLACE "/test_(.*)\\.py$" "/\\1" name ${suite})
  cmake_path(GET suite PARENT_PATH folder)
  add_test(NAME ${name} COMMAND ${PTXSPEC_PYTHON} -B -m pytest ${suite}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(
    ${name} PROPERTIES LABELS ${folder} SKIP_RETURN_CODE 77 TIMEOUT 900
                       ENVIRONMENT "PTXSPEC=$<TARGET_FILE:ptxspec>")
endforeach()

# The longest start first, so that none is left to run alone at the end.
set_tests_properties(tools/specs_cc tools/specs_llvm PROPERTIES COST 1000)
