skulk_layer(level
  SOURCES check_loops.cpp check_places.cpp files.cpp json_document.cpp json_field.cpp level.cpp names.cpp problem.cpp
          read_guards.cpp read_intent.cpp read_level.cpp read_map.cpp read_route.cpp read_shapes.cpp shorthand.cpp
          terrain.cpp
  USES skulk::geometry
  HIDES fmt::fmt nlohmann_json::nlohmann_json)
