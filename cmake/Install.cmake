# Defines what other projects can use, and the packages. A project gets the same
# two targets and one function whether it installs ptxspec or adds its source
# tree.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Git keeps only some of the headers, so the program writes them all once it is
# built.
set(built_in_outputs ${PROJECT_BINARY_DIR}/built-in)
add_custom_command(
  TARGET ptxspec POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${built_in_outputs}
  COMMAND ptxspec generate --emit header,table -o ${built_in_outputs}
  VERBATIM)

add_library(ptxspec_headers INTERFACE)
add_dependencies(ptxspec_headers ptxspec)
set_target_properties(ptxspec_headers PROPERTIES EXPORT_NAME headers)
target_include_directories(
  ptxspec_headers INTERFACE $<BUILD_INTERFACE:${built_in_outputs}/include>
                            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
add_library(ptxspec::headers ALIAS ptxspec_headers)
add_executable(ptxspec::ptxspec ALIAS ptxspec)
set_property(GLOBAL PROPERTY PTXSPEC_BUILTIN_SPECS ${PROJECT_SOURCE_DIR}/specs)
include(${CMAKE_CURRENT_LIST_DIR}/PtxspecGenerate.cmake)

option(PTXSPEC_INSTALL "Add ptxspec's install rules" ${PROJECT_IS_TOP_LEVEL})
if(NOT PTXSPEC_INSTALL)
  return()
endif()

add_custom_command(
  TARGET ptxspec POST_BUILD
  COMMAND ptxspec --man-page > ptxspec.1
  COMMAND ptxspec --bash-completion > ptxspec.bash
  BYPRODUCTS ptxspec.1 ptxspec.bash
  VERBATIM)

set(config_folder ${CMAKE_INSTALL_DATADIR}/cmake/ptxspec)
set(data_folder ${CMAKE_INSTALL_DATADIR}/ptxspec)
install(TARGETS ptxspec ptxspec_headers EXPORT ptxspec_targets)
if(TARGET ptxspec-filter)
  set_target_properties(ptxspec-filter PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ptxspec-filter)
endif()
install(DIRECTORY ${built_in_outputs}/include/ TYPE INCLUDE)
install(DIRECTORY specs DESTINATION ${data_folder})
install(DIRECTORY grammar/ DESTINATION ${data_folder}/editors
        REGEX "\\.[ly]$" EXCLUDE)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN site EXCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/ptxspec.1
        DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/ptxspec.bash RENAME ptxspec
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

install(EXPORT ptxspec_targets NAMESPACE ptxspec:: FILE ptxspecTargets.cmake
        DESTINATION ${config_folder})
configure_package_config_file(
  ${CMAKE_CURRENT_LIST_DIR}/ptxspecConfig.cmake.in ptxspecConfig.cmake
  INSTALL_DESTINATION ${config_folder} PATH_VARS data_folder)
write_basic_package_version_file(ptxspecConfigVersion.cmake
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/ptxspecConfig.cmake
              ${PROJECT_BINARY_DIR}/ptxspecConfigVersion.cmake
              ${CMAKE_CURRENT_LIST_DIR}/PtxspecGenerate.cmake
        DESTINATION ${config_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The ptxspec maintainers")
  set(CPACK_PACKAGE_DESCRIPTION
      "One spec of a PTX instruction becomes TableGen, C headers, docs and\n"
      "FileCheck tests, which real ptxas and LLVM then prove.")
  string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  # The dependencies are listed by hand. Automatic detection would require the
  # LLVM that ptxspec-filter links to, which only `verify` needs.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libjansson4")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
      "git, llvm-22, llvm-22-dev, llvm-22-tools, clang-22, python3-sphinx")
  include(CPack)
endif()
