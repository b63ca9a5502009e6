# The module inside bayeskit/table: one function of the core, with no glue and no allocator.
add_executable(splitter exports.cpp)
set_target_properties(splitter PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/modules")
target_link_libraries(splitter PRIVATE bayeskit_core)
target_link_options(splitter PRIVATE -fwasm-exceptions -fno-rtti -O1 --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
                    -sINITIAL_MEMORY=64KB -sSTACK_SIZE=16KB --profiling-funcs)
if(NOT BAYESKIT_QUICK)
  target_link_options(splitter PRIVATE -flto)
endif()
