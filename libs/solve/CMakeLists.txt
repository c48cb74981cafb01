skulk_layer(solve
  SOURCES exact_bounds.cpp finer_ticks.cpp foothold.cpp improve.cpp inquiry.cpp plain_search.cpp portfolio.cpp
          posts.cpp race.cpp route_board.cpp
          scheduler.cpp solve.cpp
          proof/close_call.cpp proof/cone_cache.cpp proof/core_search.cpp proof/exploration.cpp proof/game_rules.cpp proof/outer_wave.cpp
          proof/outer_wave_actions.cpp proof/outer_wave_holds.cpp proof/outer_wave_looks.cpp proof/outer_wave_moves.cpp
          proof/slow_wave.cpp proof/proof_board.cpp proof/prover.cpp proof/time_left.cpp proof/visited.cpp
          proof/watchers.cpp
          scout/corner_graph.cpp scout/hand_in.cpp scout/scout.cpp
          search/agenda.cpp search/errands.cpp search/improvised_errands.cpp search/improviser.cpp
          search/layer.cpp search/milestones.cpp search/polish.cpp search/relaxed_plans.cpp search/roadmap.cpp search/roadmap_search.cpp
          search/safe_interval_search.cpp search/spots.cpp search/targets.cpp search/tight_spots.cpp
          wave/backtrack.cpp wave/cone_batches.cpp wave/floor_raster.cpp wave/front.cpp wave/grid.cpp
          wave/hold_clock.cpp wave/inner_wave.cpp wave/kernels.cpp wave/plane.cpp wave/raster_level.cpp
          wave/rasteriser.cpp wave/wave_search.cpp
          certify/board.cpp certify/cells.cpp certify/certify.cpp certify/lattice.cpp certify/looks.cpp
          certify/overlaps.cpp certify/ploys.cpp certify/replay.cpp certify/sure_hearing.cpp certify/sure_sight.cpp
          certify/terms.cpp certify/wave.cpp
  USES skulk::world
  HIDES skulk::planning hwy::hwy TBB::tbb)
# The same source is compiled once for each instruction set, the scalar one included, and chosen at run time.
target_compile_definitions(skulk_solve PRIVATE HWY_COMPILE_ALL_ATTAINABLE)
set_source_files_properties(src/wave/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
