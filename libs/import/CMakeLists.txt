skulk_layer(import
  SOURCES convert.cpp drawing.cpp ground.cpp import.cpp json_builder.cpp ldtk.cpp markers.cpp moving_ai.cpp
          properties.cpp roles.cpp solids.cpp
          tiled/objects.cpp tiled/tile_data.cpp tiled/tiled.cpp tiled/tilesets.cpp tiled/xml.cpp
  USES skulk::level
  HIDES skulk::level_internal fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)
