# Debian's own, which has the packages that were installed for it.
set(Python_FIND_UNVERSIONED_NAMES FIRST)
if(NOT Python_EXECUTABLE AND EXISTS /usr/bin/python3)
  set(Python_EXECUTABLE /usr/bin/python3)
endif()
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)

pybind11_add_module(skulk_python NO_EXTRAS interpreter.cpp module.cpp)
target_include_directories(skulk_python PRIVATE ../common)
target_link_libraries(skulk_python PRIVATE skulk::import skulk::report skulk::report_internal skulk::world_internal)
target_compile_definitions(skulk_python PRIVATE SKULK_VERSION="${PROJECT_VERSION}")
# The extension is the package's own __init__, so it is typed by the stub beside it.
set_target_properties(skulk_python PROPERTIES OUTPUT_NAME __init__ LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/python/skulk)
skulk_configure(skulk_python)
target_compile_options(skulk_python PRIVATE -O1)
foreach(file __init__.pyi py.typed)
  configure_file(skulk/${file} ${PROJECT_BINARY_DIR}/python/skulk/${file} COPYONLY)
endforeach()
