skulk_layer(report
  SOURCES canvas.cpp draw.cpp json.cpp trails.cpp words.cpp
  USES skulk::analysis
  HIDES fmt::fmt nlohmann_json::nlohmann_json)
