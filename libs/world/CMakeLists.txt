skulk_layer(world
  SOURCES gaze.cpp guard_model.cpp playback.cpp scripted_guards.cpp sight.cpp verify.cpp world.cpp
  USES skulk::level
  HIDES fmt::fmt)
