# Each test_*.py is one CTest test, run by pytest and labelled with its folder.
# core/ needs only the program, and also runs under the sanitizers; tools/ needs
# LLVM, CUDA or other tools. proof/ gives one test for each family of specs/.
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

function(add_pytest name label target)
  add_test(NAME ${name} COMMAND ${PTXSPEC_PYTHON} -B -m pytest ${target}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(
    ${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 900
                       ENVIRONMENT "PTXSPEC=$<TARGET_FILE:ptxspec>")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     core/test_*.py tools/test_*.py)
foreach(suite IN LISTS suites)
  string(REGEX REPLACE "/test_(.*)\\.py$" "/\\1" name ${suite})
  cmake_path(GET suite PARENT_PATH folder)
  add_pytest(${name} ${folder} ${suite})
endforeach()

# A family is a spec with a form. proof/test_specs.py finds them in the same way.
file(GLOB specs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/specs/*.ptxspec)
foreach(spec IN LISTS specs)
  file(STRINGS ${spec} forms REGEX "^form " LIMIT_COUNT 1)
  cmake_path(GET spec STEM family)
  if(forms)
    add_pytest(proof/${family} proof
               "proof/test_specs.py::test_ptxas_and_llvm_agree[${family}]")
  endif()
endforeach()
add_pytest(proof/wrappers-and-docs proof
           proof/test_specs.py::test_the_wrappers_compile_and_the_docs_build)
# The longest starts first, so that it is not left to run alone at the end.
set_tests_properties(proof/wrappers-and-docs PROPERTIES COST 1000)
