skulk_layer(base SOURCES files.cpp names.cpp problem.cpp text.cpp)
