/* A program of someone who used the C API of version 0.1. It calls every function, and is run in this folder.
 * It is built twice: with today's header, and with the one beside it, as a program that was never built again. */

#include <skulk.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(holds) expect(holds, __LINE__, #holds)
#define OK(call) expect((call) == SKULK_OK, __LINE__, #call)

static void expect(int holds, int line, const char* what) {
  if (holds) return;
  fprintf(stderr, "program.c:%d: it is not so that %s\n", line, what);
  exit(1);
}

static void know_the_numbers(void) {
  EXPECT(SKULK_OK == 0 && SKULK_BAD_INPUT == 1 && SKULK_BAD_ARGUMENT == 2 && SKULK_OUT_OF_MEMORY == 3);
  EXPECT(SKULK_FAILED == 4);
  EXPECT(SKULK_SOLVED == 0 && SKULK_IMPOSSIBLE == 1 && SKULK_UNDECIDED == 2 && SKULK_LEGAL == 3);
  EXPECT(SKULK_NOT_LEGAL == 4);
  EXPECT(SKULK_CALM == 0 && SKULK_SUSPICIOUS == 1 && SKULK_SEARCHING == 2 && SKULK_ALERT == 3);
  EXPECT(SKULK_ALARM == 0 && SKULK_PROP == 1 && SKULK_FOOTSTEP == 2);
  EXPECT(SKULK_RUNNING == 1 && SKULK_SUCCESS == 2 && SKULK_FAILURE == 3 && SKULK_SKIPPED == 4);
  EXPECT(SKULK_START == 0 && SKULK_CARRY_ON == 1 && SKULK_HALT == 2);
  EXPECT(strlen(skulk_version()) > 0);
}

static void make_mistakes(void) {
  skulk_level* level = NULL;
  skulk_error* error = NULL;
  const skulk_status status = skulk_level_parse("{", 1, "cut.json", &level, &error);
  EXPECT(status == SKULK_BAD_INPUT && level == NULL && strstr(skulk_error_message(error), "cut.json") != NULL);
  skulk_error_free(error);
  EXPECT(skulk_level_open(NULL, &level, NULL) == SKULK_BAD_ARGUMENT);
  skulk_level_free(NULL);
}

static int32_t until_a_route(void* user, double arrival, double lower_bound) {
  ++*(int*)user;
  EXPECT(lower_bound >= 0 && (arrival < 0 || lower_bound <= arrival));
  return arrival < 0;
}

static int32_t verdict_of(skulk_result* result) {
  const int32_t verdict = skulk_result_verdict(result);
  skulk_result_free(result);
  return verdict;
}

static void ask_questions(void) {
  int calls = 0;
  const skulk_progress progress = until_a_route;
  const skulk_options in_order = {sizeof(skulk_options), 600, 1, 1, progress, &calls};
  const skulk_options by_name = {
      .size = sizeof(skulk_options), .timeout = 0, .threads = 0, .fastest = 0, .progress = progress, .user = &calls};
  skulk_level* level = NULL;
  skulk_level* without = NULL;
  skulk_result* solved = NULL;
  skulk_result* result = NULL;
  const skulk_keyframe* keyframe = NULL;
  size_t uses = 0;
  OK(skulk_level_open("level.json", &level, NULL));
  OK(skulk_level_without(level, "bell", &without, NULL));
  EXPECT(skulk_level_tick(level) == 0.1);

  OK(skulk_solve(level, &in_order, &solved, NULL));
  EXPECT(skulk_result_verdict(solved) == SKULK_SOLVED && calls > 0);
  EXPECT(strstr(skulk_result_json(solved), "\"lower_bound\"") != NULL);
  keyframe = skulk_result_keyframe(solved, 0);
  EXPECT(keyframe->tick == 0 && keyframe->x == 1 && keyframe->y == 1);
  for (size_t i = 0; i < skulk_result_keyframe_count(solved); ++i) {
    keyframe = skulk_result_keyframe(solved, i);
    uses += keyframe->use_count;
    EXPECT(keyframe->use_count == 0 || strcmp(keyframe->uses[0], "bell") == 0);
  }
  EXPECT(uses == 1 && keyframe->tick > 0 && keyframe->x > 14 && keyframe->y < 2);
  EXPECT(skulk_result_keyframe(solved, skulk_result_keyframe_count(solved)) == NULL);

  OK(skulk_verify(level, skulk_result_json(solved), &result, NULL));
  EXPECT(verdict_of(result) == SKULK_LEGAL);
  OK(skulk_verify(without, skulk_result_json(solved), &result, NULL));
  EXPECT(verdict_of(result) == SKULK_NOT_LEGAL);
  OK(skulk_solve(without, NULL, &result, NULL));
  EXPECT(verdict_of(result) == SKULK_IMPOSSIBLE);
  calls = 0;
  OK(skulk_analyze(level, &by_name, &result, NULL));
  skulk_level_free(level);
  skulk_level_free(without);
  EXPECT(calls > 0 && strstr(skulk_result_json(result), "\"needed\"") != NULL);
  EXPECT(verdict_of(result) == SKULK_SOLVED);
  skulk_result_free(solved);
}

static void step_guards(void) {
  const char* text =
      "{\"skulk\": 1, \"floor\": [{\"rect\": [0, 0, 30, 10]}], \"player\": {\"start\": [1, 1]},"
      " \"goal\": {\"at\": [1, 9]},"
      " \"distractions\": [{\"id\": \"bell\", \"at\": [2, 1], \"noise\": {\"at\": [9, 9], \"range\": 9}}],"
      " \"guards\": [{\"id\": \"porter\", \"at\": [9, 1], \"facing\": 180},"
      " {\"id\": \"sentry\", \"at\": [25, 5], \"facing\": 0, \"tree\": \"sentry\"}]}";
  const double before_porter[2] = {7, 1};
  const double before_sentry[2] = {26, 5};
  skulk_level* level = NULL;
  skulk_guards* guards = NULL;
  skulk_guards* copy = NULL;
  const skulk_guard* guard = NULL;
  OK(skulk_level_parse(text, strlen(text), NULL, &level, NULL));
  OK(skulk_guards_create(level, &guards, NULL));
  skulk_level_free(level);
  OK(skulk_guards_step(guards, before_porter, NULL));
  guard = skulk_guards_get(guards, 0);
  EXPECT(skulk_guards_count(guards) == 2 && skulk_guards_get(guards, 2) == NULL && strcmp(guard->id, "porter") == 0);
  EXPECT(guard->x == 9 && guard->y == 1 && guard->facing == 180 && guard->sees_player);
  EXPECT(guard->suspicion == 0 && guard->mood == SKULK_CALM);
  OK(skulk_guards_copy(guards, &copy, NULL));
  OK(skulk_guards_fire(guards, "bell", NULL));
  OK(skulk_guards_hear(guards, SKULK_ALARM, 20, 5, 1, 20, NULL));
  for (int tick = 0; tick < 50; ++tick) {
    OK(skulk_guards_step(guards, NULL, NULL));
    OK(skulk_guards_step(copy, before_sentry, NULL));
  }
  EXPECT(skulk_guards_get(guards, 0)->y > 5 && skulk_guards_get(guards, 1)->x < 25);
  EXPECT(skulk_guards_get(copy, 0)->y == 1 && skulk_guards_get(copy, 1)->suspicion > 0);
  EXPECT(skulk_guards_get(copy, 1)->mood == SKULK_ALERT);
  skulk_guards_free(guards);
  skulk_guards_free(copy);
}

static int32_t double_it(void* user, const char* kind, int32_t event, skulk_call* call) {
  ++*(int*)user;
  EXPECT(strcmp(kind, "Double") == 0);
  if (event == SKULK_START) return SKULK_RUNNING;
  EXPECT(event == SKULK_CARRY_ON && strcmp(skulk_call_get(call, "number"), "2") == 0);
  OK(skulk_call_set(call, "number", "4", NULL));
  return SKULK_SUCCESS;
}

static void tick_trees(void) {
  const char* text = "<root BTCPP_format='4'><BehaviorTree><AlwaysFailure/></BehaviorTree></root>";
  const skulk_leaf leaf = double_it;
  skulk_tree* tree = NULL;
  skulk_agent* agent = NULL;
  int32_t outcome = 0;
  int calls = 0;
  OK(skulk_tree_open("tree.xml", &tree, NULL));
  OK(skulk_agent_create(tree, &agent, NULL));
  skulk_tree_free(tree);
  OK(skulk_agent_tick(agent, 0.1, leaf, &calls, &outcome, NULL));
  EXPECT(outcome == SKULK_RUNNING);
  OK(skulk_agent_tick(agent, 0.1, leaf, &calls, &outcome, NULL));
  EXPECT(outcome == SKULK_SUCCESS && calls == 2 && strcmp(skulk_agent_get(agent, "count"), "4") == 0);
  OK(skulk_agent_set(agent, "count", "7", NULL));
  EXPECT(strcmp(skulk_agent_get(agent, "count"), "7") == 0 && skulk_agent_get(agent, "other") == NULL);
  skulk_agent_free(agent);

  OK(skulk_tree_parse(text, strlen(text), NULL, &tree, NULL));
  OK(skulk_agent_create(tree, &agent, NULL));
  OK(skulk_agent_tick(agent, 0.1, NULL, NULL, &outcome, NULL));
  EXPECT(outcome == SKULK_FAILURE);
  skulk_agent_free(agent);
  skulk_tree_free(tree);
}

int main(void) {
  know_the_numbers();
  make_mistakes();
  ask_questions();
  step_guards();
  tick_trees();
  return 0;
}
