#include "open_map.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  open_map({bytes, size}, "nowhere/project.ldtk");
  return 0;
}
