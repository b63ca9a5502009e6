# Code is optimised for size, except the loops over cells, which live in files named *_hot.cpp.
target_compile_options(bayeskit_core PUBLIC -Oz -msimd128 -msse2 -fwasm-exceptions -fno-rtti
                       -fno-threadsafe-statics -fno-c++-static-destructors -fassume-nothrow-exception-dtor)
target_compile_definitions(bayeskit_core PUBLIC EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
# Boost.Unordered probes with SSE2, which Emscripten maps to WebAssembly SIMD.
file(GLOB_RECURSE hot CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/*_hot.cpp")
set_source_files_properties(${hot} TARGET_DIRECTORY bayeskit_core PROPERTIES COMPILE_OPTIONS -O3
                            SKIP_PRECOMPILE_HEADERS ON)
# fast_float is slower in the several layers of calls that the usual threshold leaves.
set_property(SOURCE "${PROJECT_SOURCE_DIR}/src/support/parse_double_hot.cpp" TARGET_DIRECTORY bayeskit_core APPEND
             PROPERTY COMPILE_OPTIONS -mllvm -inline-threshold=2000)

# Each file in exports/ is one table of calls, and a module links only its own.
file(GLOB boundary_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB other_exports CONFIGURE_DEPENDS exports/*.cpp)
list(FILTER other_exports EXCLUDE REGEX "exports/(predict|classifier).cpp$")
add_library(boundary OBJECT ${boundary_sources} exports/predict.cpp)
add_library(classifier_exports OBJECT exports/classifier.cpp)
target_link_libraries(boundary PUBLIC bayeskit_convert)
target_link_libraries(classifier_exports PUBLIC bayeskit_convert)

set(link_flags
    -fwasm-exceptions -fno-rtti -lembind -sMODULARIZE -sEXPORT_NAME=instantiate -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0
    -sEMBIND_AOT -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sINCOMING_MODULE_JS_API=instantiateWasm
    -sEXPORTED_RUNTIME_METHODS=wasmMemory --profiling-funcs)

option(BAYESKIT_QUICK "Link in seconds, at the cost of size" OFF)
if(BAYESKIT_QUICK)
  list(APPEND link_flags -O1)
else()
  # A virtual function that a module never calls would link all that it reaches, such as exact fractions into `score`.
  target_compile_options(bayeskit_core PUBLIC -flto -fvirtual-function-elimination)
  # Code generation asks for scalbnl only after LTO has dropped it.
  list(APPEND link_flags -flto -Oz -Wl,-u,scalbnl)
  # Small functions compress better than the large ones that inlining makes of them. LLVM inlines a function's only
  # call up to a cost of 15,000 over the threshold. Binaryen then inlines accessors of up to six instructions, which
  # costs no size.
  list(APPEND link_flags -Wl,-mllvm,-inline-threshold=-14900
       -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20,--always-inline-max-function-size=6)
endif()

add_executable(bayeskit $<TARGET_OBJECTS:classifier_exports> ${other_exports})
add_executable(classifier $<TARGET_OBJECTS:classifier_exports> score/host_trigonometry.cpp)
# The linker takes from the core only what these leave undefined, so they stand in for some of its larger files.
file(GLOB score_sources CONFIGURE_DEPENDS score/*.cpp)
add_executable(score ${score_sources})
if(NOT BAYESKIT_QUICK)
  # The module that only predicts has even its loops optimised for size. It finds these before the core's.
  add_library(small_loops STATIC ${hot})
  target_link_libraries(small_loops PRIVATE bayeskit_core)
  target_link_libraries(score PRIVATE small_loops)
  target_link_options(score PRIVATE -sMALLOC=emmalloc)
endif()
foreach(name bayeskit classifier score)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/modules")
  target_link_libraries(${name} PRIVATE boundary bayeskit_convert)
  target_link_options(${name} PRIVATE ${link_flags})
endforeach()
