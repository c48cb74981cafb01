skulk_layer(import
  SOURCES buildings.cpp conditions.cpp convert.cpp directory.cpp discs.cpp doors.cpp doubts.cpp drawing.cpp editor_terms.cpp
          figures.cpp ground.cpp import.cpp json_builder.cpp ldtk.cpp links.cpp markers.cpp mechanisms.cpp misfits.cpp
          mounts.cpp moves.cpp moving_ai.cpp nearby.cpp patrols.cpp places.cpp plans.cpp properties.cpp readings.cpp
          roles.cpp solids.cpp vocabulary.cpp
          tiled/objects.cpp tiled/project.cpp tiled/tile_data.cpp tiled/tiled.cpp tiled/tilesets.cpp tiled/xml.cpp
  USES skulk::level
  HIDES skulk::geometry_internal skulk::level_internal fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml
        ZLIB::ZLIB zstd::libzstd_shared)
