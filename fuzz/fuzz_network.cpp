#include "skulk/ai/bayes.hpp"
#include "skulk/base/problem.hpp"

/// Any bytes are a network or an InputError, and with no evidence a network always has a posterior.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace skulk;
  try {
    const ai::Network network = ai::parse_network({bytes, size}, "network.json");
    if (!network.variables.empty() && ai::posterior(network, {network.variables.size() - 1}).empty()) __builtin_trap();
  } catch (const InputError& error) {
    if (error.problems().front().fix.empty()) __builtin_trap();
  }
  return 0;
}
