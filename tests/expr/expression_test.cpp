#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/native.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

/// The expression starts at line 2, column 14.
std::string graph_assigning(const std::string& expression, const std::string& initial) {
  return fmt::format(R"(update:
  - result = {}
variables: {{result: {}, stance: jog}}
parameters: {{two: 2, flag: true, weapon: sword}}
enums: {{Stance: [jog, crouch]}}
clips: {{idle: {{length: 1}}}}
root: {{clip: idle}}
)",
                     expression, initial);
}

double number_of(const std::string& expression) {
  return Native(graph_assigning(expression, "0")).step().number("result");
}

bool truth_of(const std::string& expression) {
  return Native(graph_assigning(expression, "false")).step().number("result") != 0;
}

std::string mistake_in(const std::string& expression, const std::string& initial = "false") {
  return native_error(graph_assigning(expression, initial));
}

TEST(Expression, ArithmeticHasTheUsualPrecedence) {
  const std::vector<std::pair<std::string, double>> cases{{"1 + 2 * 3", 7},
                                                          {"(1 + 2) * 3", 9},
                                                          {"10 - 4 - 3", 3},
                                                          {"12 / two / 3", 2},
                                                          {"-two * 3", -6},
                                                          {"3 - -two", 5},
                                                          {"7 % 3", 1},
                                                          {"-1 % 10", 9},
                                                          {"250ms + 1s", 1.25},
                                                          {".5 + 1e1", 10.5},
                                                          {"flag ? 1 : 2", 1},
                                                          {"if(not flag, 1, 2)", 2},
                                                          {"false ? 1 : true ? 2 : 3", 2}};
  for (const auto& [text, value] : cases) EXPECT_EQ(number_of(text), value) << text;
}

TEST(Expression, FunctionsGiveTheirClosedForms) {
  const std::vector<std::pair<std::string, double>> cases{
      {"abs(-3) + sign(-9)", 2},
      {"floor(-1.5) + ceil(1.2) + trunc(-1.7) + round(2.5)", 2},
      {"min(4, 2, 3) + max(1, 7)", 9},
      {"clamp(5, 0, 2) + lerp(10, 20, 0.25)", 14.5},
      {"sqrt(9) + pow(2, 5) + log(exp(2))", 37},
      {"degrees(atan2(1, 1)) + sin(pi / 6) + cos(radians(60))", 46},
      {"map_range(0.25, 0.15, 0.35, 0, 1) + map_range(9, 0, 1, 5, 3)", 3.5},
      {"smoothstep(0, 2, 0.5)", 0.15625},
      {"move_toward(1, 5, 0.5) + move_toward(1, 0.9, 0.5)", 2.4},
      {"wrap_angle(270) + wrap_angle(-180)", 90},
      {"length([3, 4]) + distance([1, 1, 1], vec(1, 1, 3))", 7},
      {"dot([1, 2, 3], [4, 5, 6]) + cross([1, 0], [0, 1]).z", 33},
      {"normalize([0, 5]).y + length(normalize([0, 0])) + planar([1, 1, 9]).z", 1},
      {"(2 * [1, 2] - [1, 1] / 2).y + lerp([0, 0], [8, 0], 0.25).x", 5.5},
      {"heading([0, 1]) + angle_from([1, 0], 30) + rotate([2, 0], 90).y", 62}};
  for (const auto& [text, value] : cases) EXPECT_NEAR(number_of(text), value, 1e-12) << text;
}

TEST(Expression, RulesReadInWordsAndInSymbols) {
  for (const char* text :
       {"two > 1 and not two > 2", "two >= 2 && !(two < 2)", "false or flag", "false || True",
        "true or false and false", "flag == !false", "two in [1, 2]", "stance == jog",
        "jog == stance", "stance != Stance.crouch", "stance in [crouch, jog]", "weapon == 'sword'",
        "weapon != \"axe\"", "vec(1, 2) == [1, 2, 0]", "0.1 + 0.2 == 0.3", "not 0.1 + 0.2 > 0.3"}) {
    EXPECT_TRUE(truth_of(text)) << text;
    EXPECT_FALSE(truth_of(fmt::format("not ({})", text))) << text;
  }
}

TEST(Expression, ComparisonsAllowForRoundingUnlessTheyHaveAMarginOfTheirOwn) {
  EXPECT_TRUE(truth_of("0.1 + 0.2 <= 0.3"));
  EXPECT_FALSE(truth_of("0.1 + 0.2 - 0.3 > 0"));
  EXPECT_TRUE(truth_of("abs(two - 2) < 1e-9"));
  EXPECT_TRUE(truth_of("two - 2 > -1e-12"));
  EXPECT_FALSE(truth_of("two - 2 >= 1e-12"));
}

TEST(Expression, CardinalDirectionsHaveAStickyDeadZone) {
  for (const char* text :
       {"cardinal(55, 10) == forward", "cardinal(56, 10) == right", "cardinal(-56, 10) == left",
        "cardinal(125, 10) == backward", "cardinal(124, 10) == right",
        "cardinal(65, 10, forward) == forward", "cardinal(66, 10, forward) == right",
        "cardinal(-115, 10, backward) == backward", "cardinal(55, 10, right) == forward",
        "opposite(cardinal(90)) == left", "opposite(forward) == backward"}) {
    EXPECT_TRUE(truth_of(text)) << text;
  }
}

TEST(Expression, AGuardedDivisionIsNeverEvaluated) {
  EXPECT_FALSE(truth_of("speed > 0 and 1 / speed > 2"));
  EXPECT_EQ(number_of("if(speed > 0, 1 / speed, 5)"), 5);
}

TEST(Expression, AValueThatIsNotFiniteNamesItsExpressionAndTick) {
  const auto failure = [](const std::string& text) {
    return error_from([&] { Native(graph_assigning(text, "0")).step(5); });
  };
  EXPECT_THAT(failure("min(1 / (3 - tick), 9)"),
              StartsWith("test.graph.yaml:2:5: error: `result = min(1 / (3 - tick), 9)` gives "
                         "infinity in tick 3"));
  EXPECT_THAT(failure("sqrt(1 - tick)"), HasSubstr("gives NaN in tick 2"));
  EXPECT_THAT(failure("lerp([0, -1e308], [0, 1e308], 2).x"), HasSubstr("infinity in tick 0"));
}

TEST(Expression, MistakesAreFoundAtLoadWithTheirColumn) {
  EXPECT_THAT(mistake_in("flag and sped > 1"),
              AllOf(StartsWith("test.graph.yaml:2:23: error: unknown name 'sped'"),
                    HasSubstr("Did you mean 'speed'?")));
  EXPECT_THAT(mistake_in("flag and two"),
              StartsWith("test.graph.yaml:2:23: error: expected true or false but found a number"));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"stance == crouhc", "Did you mean 'crouch'?"},
      {"stance == 'swim'", "unknown value 'swim'"},
      {"weapon == axe", "quote it"},
      {"clmap(1, 2, 3) > 0", "Did you mean 'clamp'?"},
      {"clamp(1) > 0", "clamp(x, low, high)"},
      {"velocity > 1", "length(v)"},
      {"velocity.w > 1", "a vector has no 'w'"},
      {"velocity * velocity == 1", "cannot join a vector and a vector"},
      {"flag + 1 > 1", "if(x, 1, 0)"},
      {"1 < two < 3", "do not chain"},
      {"two = 2", "To compare, write =="},
      {"(two > 1", "expected ')'"},
      {"two >", "expected a value"},
      {"two & 1", "unexpected '&'"},
      {"two > 3f", "unknown unit 'f'"},
      {"two > 1e999", "out of range"},
      {"if(flag, 1, true)", "expected a number but found true or false"},
      {"state_time > 1", "only within a state"},
      {"self.time > 1", "no clip here"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(mistake_in(text), HasSubstr(message));
}

TEST(Expression, DeepNestingIsRefusedAndNotFollowed) {
  std::string sum = "1";
  std::string choices;
  for (int i = 0; i < 5000; ++i) {
    sum += "+1";
    choices += "flag?1:";
  }
  for (const std::string& text :
       {std::string(5000, '(') + "1", std::string(5000, '-') + "two", sum, choices + "1"}) {
    EXPECT_THAT(mistake_in(text, "0"), HasSubstr("limit of 200"));
  }
}

}  // namespace
}  // namespace gaitkeeper::test
