#include "runner/load/yaml/plain.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

namespace gaitkeeper::runner::yaml {
namespace {

constexpr std::string_view kPlainScenario = R"(# A remark: {with} 'marks'
graph: ../hero.graph.yaml   # another
duration: 500 ms

timeline:
  - at: 0f
    set: {parameters/a/b: [0.19, -0.62], c: {}}
  -   {at: $when, move: [ 1 , [] ]}
expect:
- always: weight(a) * 2 >= 1 - b
  nested:
     deep:
       - x y
- [a, b]
last: 1)";

std::string with_positions(const Node& node) {
  std::string text =
      fmt::format("({} '{}' {} {} '{}' {}", static_cast<int>(node.kind), node.text, node.quoted,
                  to_string(node.source), node.key, to_string(node.key_source));
  for (const Node& child : node.children) text += with_positions(child);
  return text + ")\n";
}

TEST(PlainYaml, TakesAnEverydayScenario) {
  const std::optional<Node> plain = parse_plain(kPlainScenario, "f");
  EXPECT_EQ(with_positions(plain.value_or(Node{})),
            with_positions(parse_in_full(kPlainScenario, "f")));
}

TEST(PlainYaml, WhateverItTakesTheFullParserReadsAlike) {
  const std::vector<std::string> pieces{"",  " ",  "  ",  "\n",  "\n  ", "\n- ", "- ",   "-",
                                        ":", ": ", ",",   "[",   "]",    "{",    "}",    "(",
                                        ")", " #", "#",   "a",   "1",    "'",    "<<",   "*",
                                        ">", "?",  "...", "---", "null", "at",   "\nb: "};
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure must repeat
  int taken = 0;
  for (int trial = 0; trial < 6000; ++trial) {
    std::string text(kPlainScenario);
    for (auto edits = 1 + random() % 3; edits > 0; --edits) {
      const std::size_t at = random() % text.size();
      const std::size_t length = random() % 4;
      text.replace(at, length, pieces[random() % pieces.size()]);
    }
    const std::optional<Node> plain = parse_plain(text, "f");
    if (!plain) continue;
    ++taken;
    SCOPED_TRACE(text);
    ASSERT_EQ(with_positions(*plain), with_positions(parse_in_full(text, "f")));
  }
  EXPECT_GT(taken, 500);
}

}  // namespace
}  // namespace gaitkeeper::runner::yaml
