find_program(SKULK_CCACHE ccache)
if(SKULK_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${SKULK_CCACHE})
endif()

# Compiling a dozen files at a time halves a build.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)

# What every target of the project is compiled with.
function(skulk_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  # A fused multiply-add rounds differently, which would make results depend on the processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
  # GCC's -Wconversion leaves signs out in C++; the last flag gives it the same meaning in Clang.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wno-sign-conversion)
  if(SKULK_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# One layer of the architecture. It sees only the headers of the layers that it USES, so a wrong arrow does not compile.
function(skulk_layer name)
  cmake_parse_arguments(LAYER "" "" "SOURCES;USES;HIDES" ${ARGN})
  list(TRANSFORM LAYER_SOURCES PREPEND src/)
  add_library(skulk_${name} STATIC ${LAYER_SOURCES})
  add_library(skulk::${name} ALIAS skulk_${name})
  target_include_directories(skulk_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
  # It may end up in a shared library, where its calls to itself should still be inlined.
  set_target_properties(skulk_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_options(skulk_${name} PRIVATE -fno-semantic-interposition)
  target_link_libraries(skulk_${name} PUBLIC ${LAYER_USES} PRIVATE ${LAYER_HIDES})
  skulk_configure(skulk_${name})
  # Tests run an optimised build, which would otherwise leave the asserts out.
  if(SKULK_TESTS)
    target_compile_options(skulk_${name} PRIVATE -UNDEBUG)
  endif()
  # Headers in internal/ are for the layers above that link skulk::NAME_internal, and are not part of the API.
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/internal)
    add_library(skulk_${name}_internal INTERFACE)
    add_library(skulk::${name}_internal ALIAS skulk_${name}_internal)
    target_include_directories(skulk_${name}_internal INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/internal>)
    set_target_properties(skulk_${name}_internal PROPERTIES EXPORT_NAME ${name}_internal)
    target_include_directories(skulk_${name} PRIVATE internal)
    # They come with the internal headers of the layers that this one USES.
    foreach(used IN LISTS LAYER_USES)
      if(TARGET ${used}_internal)
        target_link_libraries(skulk_${name}_internal INTERFACE ${used}_internal)
      endif()
    endforeach()
  endif()
endfunction()

# Lets a target #include some text files, end to end, as one string literal.
function(skulk_embed target name)
  set(text "")
  foreach(file IN LISTS ARGN)
    file(READ ${file} part)
    string(APPEND text "${part}")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  file(CONFIGURE OUTPUT embedded/${name} CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
