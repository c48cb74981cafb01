skulk_layer(world
  SOURCES alarms.cpp gaze.cpp guard_model.cpp playback.cpp scripted_guards.cpp sight.cpp verify.cpp walker.cpp world.cpp
  USES skulk::level
  HIDES fmt::fmt)
