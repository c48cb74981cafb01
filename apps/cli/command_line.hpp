#pragma once

#include "commands.hpp"

namespace skulk::cli {

/// Reads the arguments and runs the command that they name. Throws InputError.
Exit dispatch(int argc, char** argv);

}  // namespace skulk::cli
