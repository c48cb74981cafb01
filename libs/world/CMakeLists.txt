skulk_layer(world
  SOURCES alarms.cpp gaze.cpp glimpses.cpp guard_model.cpp playback.cpp scripted_guards.cpp tree_guards.cpp verify.cpp walker.cpp
          world.cpp
  USES skulk::ai
  HIDES fmt::fmt)
