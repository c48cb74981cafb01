skulk_layer(base SOURCES failure.cpp files.cpp letters.cpp names.cpp problem.cpp text.cpp writing.cpp)
