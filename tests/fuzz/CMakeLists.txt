target_compile_options(bayeskit_core PUBLIC -O1 -fsanitize=fuzzer-no-link)

# No target reaches these layers, which would be half of the build.
get_target_property(sources bayeskit_core SOURCES)
list(FILTER sources EXCLUDE REGEX "/src/(estimation|evaluation|homework)/")
set_target_properties(bayeskit_core PROPERTIES SOURCES "${sources}")

file(GLOB targets CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source ${targets})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source} entry.cpp)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  target_link_libraries(${name} PRIVATE bayeskit_convert)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
