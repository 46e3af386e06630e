#include "runner/check/findings/solver.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <bitset>

#include "sim/expr/compiler.h"
#include "sim/math/random.h"

namespace gaitkeeper::runner::findings {
namespace {

/// Every combination of a flag and of two numbers from -0.5 to 3, in halves.
constexpr std::size_t kWorlds = 128;
using Worlds = std::bitset<kWorlds>;

/// A rule beside its truth table, which is worked out without the code under test.
struct RandomRule {
  std::string text;
  Worlds passes;
};

RandomRule random_comparison(sim::Random& random) {
  const std::size_t variable = random.bits() % 2;
  const std::size_t operation = random.bits() % 6;
  const auto constant = static_cast<double>(random.bits() % 3);
  const bool swapped = random.bits() % 2 == 0;
  const char* symbol = std::array{"<", "<=", "==", "!=", ">=", ">"}[operation];
  const char name = "xy"[variable];

  RandomRule rule{swapped ? fmt::format("{} {} {}", constant, symbol, name)
                          : fmt::format("{} {} {}", name, symbol, constant)};
  for (std::size_t world = 0; world < kWorlds; ++world) {
    const double value = static_cast<double>((world >> (3 * variable)) % 8) / 2 - 0.5;
    const double a = swapped ? constant : value;
    const double b = swapped ? value : constant;
    rule.passes[world] = std::array{(a < b), a <= b, a == b, a != b, a >= b, (a > b)}[operation];
  }
  return rule;
}

RandomRule random_rule(sim::Random& random, int depth) {
  const std::uint64_t form = random.bits() % (depth > 0 ? 9 : 4);
  if (form == 0) return {random.bits() % 2 == 0 ? "flag" : "flag != false", ~Worlds() << 64};
  if (form < 4) return random_comparison(random);
  const RandomRule a = random_rule(random, depth - 1);
  if (form == 4) return {"not (" + a.text + ")", ~a.passes};
  const RandomRule b = random_rule(random, depth - 1);
  if (form < 7) return {fmt::format("({}) and ({})", a.text, b.text), a.passes & b.passes};
  return {fmt::format("({}) || ({})", a.text, b.text), a.passes | b.passes};
}

/// The native compiler's trees for rules over `x`, `y` and `flag`.
class SolverTest : public testing::Test, private sim::expr::Scope {
 protected:
  sim::Index add(const std::string& text) {
    sim::Index root{};
    compiler_.rule({text, {}}, *this, rules, root);
    return root;
  }

  sim::Rules rules;
  Solver solver{rules};

 private:
  std::optional<sim::expr::Term> name(sim::expr::Compiler& /*compiler*/,
                                      const std::string& /*name*/,
                                      const sim::expr::Syntax& /*syntax*/) override {
    return {};
  }
  std::optional<sim::expr::Term> call(sim::expr::Compiler& /*compiler*/,
                                      const sim::expr::Syntax& /*call*/) override {
    return {};
  }
  [[nodiscard]] std::vector<std::string> known() const override { return {}; }

  sim::expr::Logic logic_{.parameters = {{{"x"}, {sim::Value::number(0)}},
                                         {{"y"}, {sim::Value::number(0)}},
                                         {{"flag"}, {sim::Value::boolean(false)}}},
                          .defines = {{{"over(a, b)"}, {"a > b"}}}};
  sim::expr::Program program_;
  sim::expr::Compiler compiler_{logic_, program_};
};

TEST_F(SolverTest, AgreesWithTruthTablesOnRandomRules) {
  sim::Random random(6);
  int impossible = 0;
  for (int i = 0; i < 1000; ++i) {
    const RandomRule wanted = random_rule(random, 3);
    const RandomRule unwanted = random_rule(random, 3);
    const bool possible = (wanted.passes & ~unwanted.passes).any();
    impossible += possible ? 0 : 1;
    ASSERT_EQ(solver.solve({{add(wanted.text)}, {add(unwanted.text), false}}),
              possible ? Solver::Answer::Possible : Solver::Answer::Impossible)
        << wanted.text << " without " << unwanted.text;
  }
  EXPECT_GT(impossible, 100);
  EXPECT_LT(impossible, 900);
}

TEST_F(SolverTest, GivesUpOnAHugeRuleWithoutClaimingAProof) {
  std::vector<sim::Index> doubled{add("x > 1")};
  for (int i = 0; i < 60; ++i) doubled.push_back(rules.logic("and", {doubled[i], doubled[i]}));
  EXPECT_EQ(solver.solve({{doubled[60]}}), Solver::Answer::Unknown);
  EXPECT_EQ(solver.solve({{doubled[3]}, {add("x < 0")}}), Solver::Answer::Impossible);
}

TEST_F(SolverTest, SpellingsOfOneRuleAreOneNode) {
  for (const auto& [a, b] :
       std::vector<std::pair<std::string, std::string>>{{"x > 6", "(2*3)<x"},
                                                        {"x > y", "over(x, y)"},
                                                        {"y < x", "x > y"},
                                                        {"flag == true", "flag"},
                                                        {"flag == false", "!flag"},
                                                        {"abs( x ) > -1", "abs(x) > 0 - 1"},
                                                        {"x in [1, 2]", "x == 1 || 2 == x"}}) {
    EXPECT_EQ(add(a), add(b)) << a;
  }
  EXPECT_NE(add("abs(x) > 1"), add("abs(y) > 1"));
  EXPECT_NE(add("x - y > 1"), add("y - x > 1"));
}

TEST_F(SolverTest, KnowsOfACallOnlyItsOperandsAndItsSign) {
  EXPECT_TRUE(solver.impossible({{add("abs(x) < 0")}}));
  EXPECT_TRUE(solver.impossible({{add("x * y > 2")}, {add("x * y < 1")}}));
  EXPECT_FALSE(solver.impossible({{add("x * y > 2")}, {add("x + y < 1")}}));
}

}  // namespace
}  // namespace gaitkeeper::runner::findings
