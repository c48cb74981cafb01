find_package(benchmark REQUIRED)

add_executable(skulk-bench guards.cpp main.cpp scenes.cpp tables.cpp usual_tree.cpp)
target_link_libraries(skulk-bench PRIVATE skulk::planning skulk::report benchmark::benchmark fmt::fmt hwy::hwy TBB::tbb)
target_include_directories(skulk-bench PRIVATE ${PROJECT_SOURCE_DIR}/libs/solve/src)
target_compile_definitions(skulk-bench PRIVATE SKULK_ROOT="${PROJECT_SOURCE_DIR}" SKULK_PROGRAM="$<TARGET_FILE:skulk>")
set_target_properties(skulk-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(skulk-bench skulk)
skulk_configure(skulk-bench)

add_subdirectory(thesis)
