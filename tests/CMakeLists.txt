find_package(GTest REQUIRED)
include(GoogleTest)

add_library(skulk_test_support STATIC support/browser.cpp support/fixtures.cpp support/program.cpp support/random_level.cpp)
target_link_libraries(skulk_test_support PUBLIC skulk::import skulk::planning skulk::report fmt::fmt GTest::gmock nlohmann_json::nlohmann_json)
target_include_directories(skulk_test_support PUBLIC .)
target_compile_definitions(skulk_test_support
  PUBLIC SKULK_ROOT="${PROJECT_SOURCE_DIR}" SKULK_PROGRAM="$<TARGET_FILE:skulk>"
  # For compiling generated code.
  PRIVATE SKULK_COMPILER="${CMAKE_CXX_COMPILER} ${CMAKE_CXX_FLAGS}"
          SKULK_TREE_LIBRARIES="$<TARGET_FILE:skulk_behavior> $<TARGET_FILE:skulk_base> -lpugixml")
add_dependencies(skulk_test_support skulk)

add_executable(skulk_tests
  support/allocations.cpp
  analysis_test.cpp behavior_files_test.cpp behavior_nodes_test.cpp behavior_runtime_test.cpp check_test.cpp cli_test.cpp
  compat_test.cpp continuous_test.cpp
  draw_test.cpp explain_test.cpp gadgets_test.cpp geometry_test.cpp guards_test.cpp import_test.cpp
  known_answers_test.cpp level_errors_test.cpp level_test.cpp mesh_test.cpp planner_cli_test.cpp play_test.cpp
  referee_test.cpp report_page_test.cpp rrt_test.cpp schema_test.cpp scout_test.cpp senses_test.cpp solve_test.cpp
  soundness_test.cpp squads_test.cpp tiled_test.cpp tree_cli_test.cpp verify_test.cpp wave_test.cpp)
target_link_libraries(skulk_tests PRIVATE skulk_test_support skulk::solve_internal GTest::gmock_main hwy::hwy ZLIB::ZLIB)
# The waves are tested directly too: through `solve`, an early route would hide an unsound proof.
target_include_directories(skulk_tests PRIVATE ../libs/geometry/src ../libs/rrt/src ../libs/solve/src)
add_executable(c_api_tests c_api_test.cpp)
target_link_libraries(c_api_tests PRIVATE skulk::c GTest::gmock_main)

foreach(target c_api_tests skulk_test_support skulk_tests)
  skulk_configure(${target})
  # Tests are long to compile and spend their time in the libraries.
  target_compile_options(${target} PRIVATE -O0)
endforeach()
gtest_discover_tests(skulk_tests DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)
gtest_discover_tests(c_api_tests DISCOVERY_TIMEOUT 60 DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)

if(SKULK_GAME AND SKULK_PYTHON AND SKULK_STUDIO)
  add_test(NAME Packages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/check.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(Packages PROPERTIES COST 100 TIMEOUT 900)
endif()
if(SKULK_STUDIO)
  add_subdirectory(studio)
endif()
if(SKULK_GAME)
  add_executable(noesc_tests noesc_devices_test.cpp)
  target_link_libraries(noesc_tests PRIVATE noesc_devices skulk_test_support GTest::gmock_main)
  skulk_configure(noesc_tests)
  target_compile_options(noesc_tests PRIVATE -O0)
  gtest_discover_tests(noesc_tests DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
  foreach(scene headless window)
    add_test(NAME NoEsc.${scene} COMMAND xvfb-run -a -s "-screen 0 1280x720x24" ${CMAKE_CURRENT_SOURCE_DIR}/noesc.sh ${scene} $<TARGET_FILE:noesc>)
    # Two servers that start at once may choose the same number.
    set_tests_properties(NoEsc.${scene} PROPERTIES RESOURCE_LOCK display TIMEOUT 600)
  endforeach()
endif()
if(SKULK_BENCHMARKS)
  # One short run of the race, which stops if any contestant makes a route that is not legal.
  add_test(NAME ThesisBenchmark.Runs COMMAND skulk-thesis --trials 2 --seeds 2 --level multi-alarm)
  set_tests_properties(ThesisBenchmark.Runs PROPERTIES PASS_REGULAR_EXPRESSION "geometric mean")
endif()
