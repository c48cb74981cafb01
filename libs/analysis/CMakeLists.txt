skulk_layer(analysis
  SOURCES explain.cpp
  USES skulk::solve)
