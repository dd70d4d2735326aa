# Builds the library of compiler stages and the `ptxspec` program.
find_package(BISON 3.6 REQUIRED)
find_package(FLEX 2.6 REQUIRED)
find_package(Threads REQUIRED)
find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)

# Sets the dialect, warnings and sanitizers of a target written here.
function(ptxspec_configure_target target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_EXTENSIONS OFF)
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE)
  target_compile_options(
    ${target}
    PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wvla
            -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wundef
            -Werror=switch
            $<$<BOOL:${PTXSPEC_WERROR}>:-Werror>)
  if(PTXSPEC_SANITIZE)
    set(flags -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_definitions(${target} PRIVATE PTXSPEC_SANITIZE)
    target_compile_options(${target} PRIVATE ${flags} -fno-omit-frame-pointer)
    target_link_options(${target} PRIVATE ${flags})
  endif()
endfunction()

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

bison_target(parser grammar/parser.y ${generated}/parser.c
             COMPILE_FLAGS "-Wall -Werror" DEFINES_FILE ${generated}/parser.h)
flex_target(scanner grammar/scanner.l ${generated}/scanner.c)
add_flex_bison_dependency(scanner parser)
# The skeletons of flex and bison convert between integer types freely, and
# count errors that nobody reads.
set_source_files_properties(
  ${generated}/parser.c ${generated}/scanner.c
  PROPERTIES COMPILE_OPTIONS
             "-Wno-conversion;-Wno-sign-conversion;-Wno-unused-but-set-variable")

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS specs/*.ptxspec gen/*)
list(FILTER embedded INCLUDE REGEX "\\.ptxspec$|/gen/.*/data/[^/]+$")
list(APPEND embedded ${PROJECT_SOURCE_DIR}/c_headers.txt)
file(CONFIGURE OUTPUT ${generated}/embedded.list CONTENT "${embedded}" @ONLY)
add_custom_command(
  OUTPUT ${generated}/embedded_files.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
          -DLIST=${generated}/embedded.list
          -DOUTPUT=${generated}/embedded_files.c
          -P ${CMAKE_CURRENT_LIST_DIR}/Embed.cmake
  DEPENDS ${embedded} ${generated}/embedded.list
          ${CMAKE_CURRENT_LIST_DIR}/Embed.cmake
  COMMENT "Embedding the specs and data files"
  VERBATIM)

file(GLOB_RECURSE stage_sources CONFIGURE_DEPENDS RELATIVE
     ${PROJECT_SOURCE_DIR} gen/*.c)
set(cli_sources ${stage_sources})
list(FILTER cli_sources INCLUDE REGEX "^gen/cli/")
list(FILTER stage_sources EXCLUDE REGEX "^gen/(cli|filter)/|/data/")

add_library(ptxspec_stages STATIC ${stage_sources} ${BISON_parser_OUTPUTS}
                                  ${FLEX_scanner_OUTPUTS}
                                  ${generated}/embedded_files.c)
target_include_directories(ptxspec_stages PUBLIC gen ${JANSSON_INCLUDE_DIR}
                           PRIVATE ${generated})
target_link_libraries(ptxspec_stages PUBLIC ${JANSSON_LIBRARY} Threads::Threads)
ptxspec_configure_target(ptxspec_stages)

add_executable(ptxspec ${cli_sources})
target_compile_definitions(ptxspec PRIVATE PTXSPEC_VERSION="${PROJECT_VERSION}")
target_link_libraries(ptxspec PRIVATE ptxspec_stages)
ptxspec_configure_target(ptxspec)
