skulk_layer(report
  SOURCES canvas.cpp draw.cpp json.cpp trails.cpp underlay.cpp words.cpp
  USES skulk::analysis skulk::rrt
  HIDES fmt::fmt nlohmann_json::nlohmann_json)
