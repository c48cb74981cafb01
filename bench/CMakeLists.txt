find_package(benchmark REQUIRED)

configure_file(guard_leaves.hpp generated/guard_leaves.hpp COPYONLY)
add_custom_command(OUTPUT generated/guard_tree.cpp generated/guard_tree.hpp
  COMMAND skulk tree generate ${PROJECT_SOURCE_DIR}/data/guard.xml -o generated
  DEPENDS skulk ${PROJECT_SOURCE_DIR}/data/guard.xml)
set_source_files_properties(generated/guard_tree.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(skulk-bench guards.cpp main.cpp scenes.cpp tables.cpp trees.cpp usual_tree.cpp generated/guard_tree.cpp)
target_link_libraries(skulk-bench PRIVATE skulk::planning skulk::report benchmark::benchmark fmt::fmt hwy::hwy TBB::tbb)
target_include_directories(skulk-bench PRIVATE . ${CMAKE_CURRENT_BINARY_DIR}/generated ${PROJECT_SOURCE_DIR}/libs/solve/src)
target_compile_definitions(skulk-bench PRIVATE SKULK_ROOT="${PROJECT_SOURCE_DIR}" SKULK_PROGRAM="$<TARGET_FILE:skulk>")
set_target_properties(skulk-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(skulk-bench skulk)
skulk_configure(skulk-bench)

add_subdirectory(thesis)

if(SKULK_STUDIO)
  find_package(Qt6 REQUIRED COMPONENTS Test)
  add_executable(skulk-studio-bench scenes.cpp studio.cpp)
  target_link_libraries(skulk-studio-bench PRIVATE skulk_studio skulk::planning fmt::fmt Qt6::Test)
  target_compile_definitions(skulk-studio-bench PRIVATE SKULK_ROOT="${PROJECT_SOURCE_DIR}")
  set_target_properties(skulk-studio-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  skulk_configure(skulk-studio-bench)
endif()
