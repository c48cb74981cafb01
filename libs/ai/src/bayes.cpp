#include "skulk/ai/bayes.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "skulk/base/problem.hpp"

namespace skulk::ai {
namespace {

constexpr double kLargestFactor = 1 << 22;

struct Factor {
  std::vector<std::size_t> variables;
  std::vector<double> values;  // The last variable changes fastest.

  [[nodiscard]] bool has(std::size_t variable) const {
    return std::find(variables.begin(), variables.end(), variable) != variables.end();
  }
};

class Eliminator {
 public:
  Eliminator(const Network& network, const std::vector<Evidence>& evidence) : network_(network) {
    for (std::size_t i = 0; i < network.variables.size(); ++i) {
      factors_.push_back({network.variables[i].parents, network.variables[i].table});
      factors_.back().variables.push_back(i);
    }
    for (const Evidence& one : evidence) factors_.push_back({{one.variable}, one.likelihood});
    for (const Factor& factor : factors_) {
      if (size_of(factor.variables) != static_cast<double>(factor.values.size()))
        throw std::invalid_argument("a table or a likelihood does not fit its variables");
    }
  }

  std::vector<double> keep(const std::vector<std::size_t>& wanted) {
    std::vector<std::size_t> others;
    for (std::size_t i = 0; i < network_.variables.size(); ++i) {
      if (!Factor{wanted, {}}.has(i)) others.push_back(i);
    }
    while (!others.empty()) {
      // The one that leaves the smallest factor goes first.
      std::vector<double> costs(others.size());
      std::transform(others.begin(), others.end(), costs.begin(),
                     [&](std::size_t one) { return size_of(neighbours(one)); });
      const auto next = others.begin() + (std::min_element(costs.begin(), costs.end()) - costs.begin());
      eliminate(*next);
      others.erase(next);
    }
    return product(factors_, wanted, wanted.size()).values;
  }

 private:
  [[nodiscard]] std::size_t states(std::size_t variable) const { return network_.variables.at(variable).states.size(); }

  [[nodiscard]] double size_of(const std::vector<std::size_t>& variables) const {
    double size = 1;
    for (const std::size_t variable : variables) size *= static_cast<double>(states(variable));
    return size;
  }

  [[nodiscard]] std::vector<std::size_t> neighbours(std::size_t variable) const {
    std::vector<std::size_t> all;
    for (const Factor& factor : factors_) {
      if (factor.has(variable)) all.insert(all.end(), factor.variables.begin(), factor.variables.end());
    }
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
    std::erase(all, variable);
    return all;
  }

  void eliminate(std::size_t variable) {
    std::vector<std::size_t> scope = neighbours(variable);
    scope.push_back(variable);
    const auto first =
        std::stable_partition(factors_.begin(), factors_.end(), [&](const Factor& f) { return !f.has(variable); });
    Factor summed = product({first, factors_.end()}, scope, scope.size() - 1);
    factors_.erase(first, factors_.end());
    factors_.push_back(std::move(summed));
  }

  /// The product over `scope`, summed over all but its first `kept`.
  [[nodiscard]] Factor product(const std::vector<Factor>& factors, const std::vector<std::size_t>& scope,
                               std::size_t kept) const {
    if (size_of(scope) > kLargestFactor)
      throw InputError(Problem{"", 0, "", "the network is too densely linked for exact inference",
                               "give its variables fewer parents"});
    Factor result{{scope.begin(), scope.begin() + static_cast<std::ptrdiff_t>(kept)}, {}};
    result.values.resize(static_cast<std::size_t>(size_of(result.variables)));
    std::vector<std::size_t> state(network_.variables.size());
    const auto place_in = [&](const Factor& factor) {
      std::size_t place = 0;
      for (const std::size_t variable : factor.variables) place = place * states(variable) + state[variable];
      return place;
    };
    for (auto left = static_cast<std::size_t>(size_of(scope)); left > 0; --left) {
      double value = 1;
      for (const Factor& factor : factors) value *= factor.values[place_in(factor)];
      result.values[place_in(result)] += value;
      for (auto digit = scope.rbegin(); digit != scope.rend() && ++state[*digit] == states(*digit); ++digit)
        state[*digit] = 0;
    }
    return result;
  }

  const Network& network_;
  std::vector<Factor> factors_;
};

}  // namespace

std::vector<double> posterior(const Network& network, const std::vector<std::size_t>& wanted,
                              const std::vector<Evidence>& evidence) {
  std::vector<double> chances = Eliminator(network, evidence).keep(wanted);
  const double sum = std::accumulate(chances.begin(), chances.end(), 0.0);
  if (sum <= 0) return {};
  for (double& chance : chances) chance /= sum;
  return chances;
}

}  // namespace skulk::ai
