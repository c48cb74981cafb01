find_package(CLI11 REQUIRED)

add_executable(skulk
  draw_command.cpp main.cpp planner_options.cpp sample_command.cpp search_options.cpp solve_command.cpp supervisor.cpp
  verify_command.cpp)
target_link_libraries(skulk PRIVATE skulk::report CLI11::CLI11 fmt::fmt)
target_compile_definitions(skulk PRIVATE SKULK_VERSION="${PROJECT_VERSION}")
set_target_properties(skulk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
skulk_configure(skulk)
