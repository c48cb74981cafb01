#include <skulk.h>
#include <stdio.h>

int main(int argc, char** argv) {
  skulk_level* level = NULL;
  skulk_result* result = NULL;
  skulk_error* error = NULL;
  const skulk_options options = {.size = sizeof(skulk_options), .timeout = 60};
  int verdict = SKULK_UNDECIDED;
  if (skulk_level_open(argc > 1 ? argv[1] : NULL, &level, &error) != SKULK_OK ||
      skulk_solve(level, &options, &result, &error) != SKULK_OK) {
    (void)fprintf(stderr, "%s\n", skulk_error_message(error));
  }
  verdict = skulk_result_verdict(result);
  skulk_error_free(error);
  skulk_result_free(result);
  skulk_level_free(level);
  return verdict;
}
