#pragma once

#include "proof/proof_board.hpp"

namespace skulk::solver {

/// Plays some games at finer and finer resolutions. Each game is harder than the one before only in that it relaxes
/// less, and is begun once the player has won that one with such help.
std::unique_ptr<Job> make_prover(ProofBoard& board, std::vector<Game> games);

/// The games that are worth playing against some crews, from the one that is quickest to the true one.
std::vector<Game> games_against(const World& world, const std::vector<CrewId>& crews);

/// The facts that a game may track.
FactSet trackable_facts(const World& world);
/// Those of them that can lapse, flip or do harm. A game that does not track one of these is much easier for it.
FactSet fickle_facts(const World& world);
/// Whether a crew can hear something that a game can follow.
bool is_worth_following(const World& world, CrewId crew);
/// A game, and then those that hold the player to more of the limits on its moves.
std::vector<Game> with_more_rigour(const World& world, const Game& game);

}  // namespace skulk::solver
