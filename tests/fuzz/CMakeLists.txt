# The libFuzzer targets. `./run fuzz` builds and runs them.
# The dictionaries have the keywords, so tracing comparisons would only cost time.
target_compile_options(ptxspec_stages PRIVATE -fsanitize=fuzzer-no-link
                       -fno-sanitize-coverage=trace-cmp)
foreach(name spec scan)
  add_executable(ptxspec-fuzz-${name} fuzz_${name}.c)
  target_link_libraries(ptxspec-fuzz-${name} PRIVATE ptxspec_stages)
  target_link_options(ptxspec-fuzz-${name} PRIVATE -fsanitize=fuzzer)
  ptxspec_configure_target(ptxspec-fuzz-${name})
endforeach()
