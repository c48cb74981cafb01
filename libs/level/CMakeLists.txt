skulk_layer(level
  SOURCES check_loops.cpp check_places.cpp doubts.cpp field_reader.cpp field_spec.cpp json_document.cpp json_node.cpp
          gates.cpp guard_ways.cpp level.cpp problem.cpp read_actions.cpp read_facts.cpp storeys.cpp
          read_guards.cpp read_intent.cpp read_level.cpp read_map.cpp read_player.cpp read_route.cpp read_shapes.cpp shorthand.cpp
          read_squads.cpp sight.cpp squads.cpp terrain.cpp json_text.cpp
  USES skulk::base skulk::geometry
  HIDES skulk::base_internal skulk::geometry_internal fmt::fmt nlohmann_json::nlohmann_json)
