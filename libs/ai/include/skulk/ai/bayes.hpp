#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace skulk::ai {

/// A Bayesian network of variables with a few states each.
struct Network {
  struct Variable {
    std::string id;
    std::vector<std::string> states;
    std::vector<std::size_t> parents{};  ///< Earlier variables.
    /// A row for each combination of the parents' states, the last parent changing fastest. Each row adds up to 1.
    std::vector<double> table{};
  };

  std::vector<Variable> variables;
};

/// How well each state of a variable fits what was observed. One 1 among 0s is hard evidence.
struct Evidence {
  std::size_t variable = 0;
  std::vector<double> likelihood;
};

/// The exact chance of each combination of the states of `wanted`, the last changing fastest, by variable elimination.
/// It is empty if the evidence is impossible. Throws InputError if the network is too densely linked.
std::vector<double> posterior(const Network& network, const std::vector<std::size_t>& wanted,
                              const std::vector<Evidence>& evidence = {});

/// Both throw InputError.
Network read_network(const std::filesystem::path& file);
Network parse_network(std::string_view bytes, const std::filesystem::path& file);

}  // namespace skulk::ai
