cmake_minimum_required(VERSION 3.25)
project(bayeskit LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

option(BAYESKIT_SANITIZE "Build natively under AddressSanitizer and UBSan" OFF)
option(BAYESKIT_FUZZ "Build the libFuzzer targets, under the same sanitizers, in place of the tests" OFF)
set(BAYESKIT_HEADERS "" CACHE PATH "The folder that holds boost/ and fast_float/, if CMake does not find them")

# Only these two folders are exposed: the rest of a host's include/ would shadow Emscripten's own headers.
set(third_party "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${third_party}")
foreach(header boost/version.hpp fast_float/fast_float.h)
  cmake_path(GET header PARENT_PATH library)
  find_path(${library}_folder ${header} HINTS "${BAYESKIT_HEADERS}" PATHS /usr/include /usr/local/include
            REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  file(CREATE_LINK "${${library}_folder}/${library}" "${third_party}/${library}" SYMBOLIC)
endforeach()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(bayeskit_core STATIC ${core_sources})
target_include_directories(bayeskit_core PUBLIC src)
target_include_directories(bayeskit_core SYSTEM PUBLIC "${third_party}")
# Fused multiply-add would break compensated sums, and make native results differ from WebAssembly's.
target_compile_options(bayeskit_core PUBLIC -Wall -Wextra -ffp-contract=off)

# Parsing these again for each file would be half of the build. clang-tidy runs without them, and so finds a missing include.
set(standard_headers <algorithm> <array> <cmath> <functional> <map> <memory> <numeric> <optional> <ranges> <span> <string>
                     <variant> <vector>)
target_precompile_headers(bayeskit_core PRIVATE ${standard_headers})

# The converter between structs and JavaScript's values, and the saved form of a model. Native tests use both.
file(GLOB convert_sources CONFIGURE_DEPENDS bindings/convert/*.cpp bindings/saving/*.cpp)
add_library(bayeskit_convert STATIC ${convert_sources})
target_include_directories(bayeskit_convert PUBLIC bindings)
target_link_libraries(bayeskit_convert PUBLIC bayeskit_core)
target_precompile_headers(bayeskit_convert PRIVATE ${standard_headers})

if(BAYESKIT_SANITIZE OR BAYESKIT_FUZZ)
  target_compile_options(bayeskit_core PUBLIC -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(bayeskit_core PUBLIC -fsanitize=address,undefined)
endif()

if(EMSCRIPTEN)
  add_subdirectory(bindings)
  add_subdirectory(bindings/splitter)
elseif(BAYESKIT_FUZZ)
  add_subdirectory(tests/fuzz)
else()
  find_package(Catch2 3 REQUIRED)
  file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/core/*.cpp)
  add_executable(core_tests ${test_sources})
  target_link_libraries(core_tests PRIVATE bayeskit_convert Catch2::Catch2WithMain)
  target_precompile_headers(core_tests PRIVATE ${standard_headers} <catch2/catch_test_macros.hpp>)
  add_executable(describe_types tests/types/describe.cpp)
  target_link_libraries(describe_types PRIVATE bayeskit_convert)
  add_executable(example examples/mushrooms.cpp)
  target_link_libraries(example PRIVATE bayeskit_core)
  enable_testing()
  add_test(NAME example COMMAND example)
  add_test(NAME core COMMAND core_tests WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endif()
