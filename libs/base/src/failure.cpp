#include "skulk/base/failure.hpp"

#include <new>

#include "skulk/base/text.hpp"

namespace skulk {

InputError failure_in(const std::string& file, const std::exception& error) {
  if (const auto* input = dynamic_cast<const InputError*>(&error)) {
    std::vector<Problem> problems = input->problems();
    for (Problem& problem : problems) {
      if (problem.file.empty()) problem.file = file;
    }
    return InputError(std::move(problems));
  }
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return InputError(Problem{file, 0, "", "out of memory", "shorten the time limit or split the level"});
  return InputError(Problem{file, 0, "", joined("Skulk failed: ", error.what()),
                            "this is a fault in Skulk, so please report it, with the file"});
}

}  // namespace skulk
