#pragma once

#include "skulk/report/draw_list.hpp"

namespace skulk {

/// What a still picture shows of a route's moves: its line by pace, how far its steps carry, where it is glimpsed, and
/// what it throws, uses, steals and takes down. Steps and glimpses are followed up to `last`. `pixel` is in metres.
/// A glimpse's `id` is its rank, from the one that takes the meter highest.
std::vector<drawing::Shape> move_shapes(const World& world, const Route& route, std::span<const Firing> firings,
                                        Tick last, double pixel);

/// A takedown's mark.
std::vector<Polygon> cross_at(Vec2 centre, double arm);

/// What a legend calls a kind in a level. It is empty if the kind needs no entry.
std::string_view legend_of(const Level& level, const drawing::Style& style);

}  // namespace skulk
