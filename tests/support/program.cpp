#include "support/program.hpp"

#include <fcntl.h>
#include <pty.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "skulk/base/files.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

int wait_for(pid_t child) {
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace

Ran run_program(const std::vector<std::string>& command, std::string_view input) {
  const Folder folder;
  const std::array files{folder.write("in", input), folder.write("out", ""), folder.write("err", "")};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_addopen(&actions, stream, files[stream].c_str(), O_RDWR, 0);
  std::vector<std::string> words = command;
  pid_t child = 0;
  const int error = posix_spawn(&child, words.front().c_str(), &actions, nullptr, pointers_to(words).data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot run " + command.front());
  const int exit = wait_for(child);
  return {exit, read_file(files[1]), read_file(files[2])};
}

Ran run_skulk(std::vector<std::string> arguments, std::string_view input) {
  arguments.insert(arguments.begin(), SKULK_PROGRAM);
  return run_program(arguments, input);
}

Ran build_and_run_tree(const std::string& folder) {
  return run_program({"/bin/sh", "-c",
                      "cd \"$0\" && " SKULK_COMPILER " -std=c++20 -O0 -Wall -Werror -I'" SKULK_ROOT
                      "/libs/behavior/include' -I'" SKULK_ROOT "/libs/base/include' main.cpp " SKULK_TREE_LIBRARIES
                      " -o tree && ./tree",
                      folder});
}

Ran run_python(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"/usr/bin/python3", "-B"});
  return run_program(arguments);
}

Ran run_skulk_on_terminal(std::vector<std::string> arguments, std::string_view cue, std::string_view keys) {
  arguments.insert(arguments.begin(), SKULK_PROGRAM);
  const std::vector<char*> pointers = pointers_to(arguments);
  int terminal = -1;
  const pid_t child = forkpty(&terminal, nullptr, nullptr, nullptr);
  if (child < 0) throw std::runtime_error("cannot open a terminal");
  if (child == 0) {
    execv(pointers.front(), pointers.data());
    _exit(127);
  }
  Ran ran;
  std::array<char, 4096> block{};
  for (ssize_t count = 0; (count = read(terminal, block.data(), block.size())) > 0;) {
    ran.out.append(block.data(), count);
    if (!keys.empty() && ran.out.find(cue) != std::string::npos)
      keys.remove_prefix(write(terminal, keys.data(), keys.size()));
  }
  close(terminal);
  ran.exit = wait_for(child);
  return ran;
}

}  // namespace skulk::test
