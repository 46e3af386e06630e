#include "runner/check/findings/solver.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <bitset>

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

TEST(Solver, AgreesWithTruthTablesOnRandomRules) {
  const sim::Catalog catalog;
  Rules rules(catalog);
  Solver solver(rules);
  sim::Random random(6);
  int impossible = 0;
  for (int i = 0; i < 1000; ++i) {
    const RandomRule wanted = random_rule(random, 3);
    const RandomRule unwanted = random_rule(random, 3);
    const bool possible = (wanted.passes & ~unwanted.passes).any();
    impossible += possible ? 0 : 1;
    ASSERT_EQ(solver.solve({{rules.add(wanted.text)}, {rules.add(unwanted.text), false}}),
              possible ? Solver::Answer::Possible : Solver::Answer::Impossible)
        << wanted.text << " without " << unwanted.text;
  }
  EXPECT_GT(impossible, 100);
  EXPECT_LT(impossible, 900);
}

TEST(Solver, GivesUpOnAHugeRuleWithoutClaimingAProof) {
  sim::Catalog catalog;
  catalog.definitions["d0"] = "x > 1";
  for (int i = 1; i <= 60; ++i) {
    catalog.definitions[fmt::format("d{}", i)] = fmt::format("d{0} and d{0}", i - 1);
  }
  Rules rules(catalog);
  Solver solver(rules);
  EXPECT_EQ(solver.solve({{rules.add("d60")}}), Solver::Answer::Unknown);
  EXPECT_EQ(solver.solve({{rules.add("d3")}, {rules.add("x < 0")}}), Solver::Answer::Impossible);
}

TEST(Solver, ARuleThatDoesNotParseIsOnlyEqualToItself) {
  const sim::Catalog catalog;
  Rules rules(catalog);
  Solver solver(rules);
  EXPECT_TRUE(solver.impossible({{rules.add("$a @")}, {rules.add("$a @"), false}}));
  EXPECT_FALSE(solver.impossible({{rules.add("$a @")}, {rules.add("$b @"), false}}));
}

}  // namespace
}  // namespace gaitkeeper::runner::findings
