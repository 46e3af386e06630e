#include <gmock/gmock.h>
#include <yaml-cpp/yaml.h>

#include <string>
#include <vector>

#include "runner/load/yaml/node.h"
#include "runner/load/yaml/write.h"
#include "sim/math/random.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::runner::yaml {
namespace {

/// Writes random documents through yaml-cpp's emitter, and keeps what each one means.
class RandomWriter {
 public:
  Node write(YAML::Emitter& out, int depth) {
    const int choice = depth == 0 ? 0 : depth == 3 ? 2 : random_.below(5);
    if (choice >= 2) return {.kind = Kind::Scalar, .text = write_text(out, ""), .quoted = true};
    Node node{.kind = choice == 0 ? Kind::Map : Kind::List};
    out << (random_.below(3) == 0 ? YAML::Block : YAML::Flow);
    out << (node.is_map() ? YAML::BeginMap : YAML::BeginSeq);
    for (int i = random_.below(4); i >= 0; --i) {
      const std::string key = node.is_map() ? write_text(out, "k" + std::to_string(i)) : "";
      node.children.push_back(write(out, depth + 1));
      node.children.back().key = key;
    }
    out << (node.is_map() ? YAML::EndMap : YAML::EndSeq);
    return node;
  }

 private:
  std::string write_text(YAML::Emitter& out, std::string text) {
    // Half of the texts have only what a writer leaves unquoted in any place.
    static const std::vector<std::string> pieces{
        "a", "(",  "(", ")", ")", " '", "'", " \"", "\"", "=", " b", "“", "– ", "? ", ",", ", ",
        ":", ": ", "[", "]", "{", "}",  "#", " #",  "!",  "&", "*",  "|", "\\", "-",  "\n"};
    const int choices = random_.below(2) == 0 ? 12 : static_cast<int>(pieces.size());
    for (int i = random_.below(6); i >= 0; --i) text += pieces[random_.below(choices)];
    out << text;
    return text;
  }

  sim::Random random_{1};
};

Node with_quotes(Node node) {
  node.quoted = true;
  for (Node& child : node.children) child = with_quotes(child);
  return node;
}

std::string meaning_of(const std::string& text) {
  std::string meaning;
  const std::string error =
      test::error_from([&] { meaning = to_flow(with_quotes(parse(text, "f"))); });
  return meaning.empty() ? error : meaning;
}

TEST(YamlWriters, WhatTheEmitterWritesIsReadAsItWasMeant) {
  RandomWriter writer;
  for (int round = 0; round < 1500; ++round) {
    YAML::Emitter out;
    const Node meant = writer.write(out, 0);
    ASSERT_EQ(meaning_of(out.c_str()), to_flow(meant)) << out.c_str();
  }
}

TEST(YamlWriters, BracketsAndQuotesInOneValueDoNotReachIntoTheNext) {
  EXPECT_EQ(meaning_of("{r: the '90s look, m: 'Retro'}"), R"({r: "the '90s look", m: "Retro"})");
  EXPECT_EQ(meaning_of("{a: sad :(, b: glad :)}"), R"x({a: "sad :(", b: "glad :)"})x");
  EXPECT_EQ(meaning_of("[f(a, 'b,c', [d], e)]"), R"x(["f(a", "b,c", ["d"], "e)"])x");
  EXPECT_EQ(meaning_of("why? a: b\nc (d: e)"), R"x({"why? a": "b", c (d: "e)"})x");
  EXPECT_EQ(meaning_of("r: the '90s  # it's old"), R"({r: "the '90s"})");
}

TEST(YamlWriters, CanonicalStyleKeepsItsTypes) {
  const std::string text = R"(%YAML 1.1
---
!!map {
  ? !!str "a"
  : !!seq [
    !!int "1",
    !!str "1",
    ! "true",
    !!null "",
  ],
  ? !!str "<<"
  : !!str "\_\N",
}
)";
  EXPECT_EQ(to_flow(parse(text, "f")), "{a: [1, \"1\", true, null], <<: \"\xC2\xA0\xC2\x85\"}");
}

TEST(YamlWriters, LongKeysAndFoldedValuesKeepTheirText) {
  EXPECT_EQ(meaning_of("? a\n  b\n: 'c\n  d'\n&x e: f\n  'g"), R"({a b: "c d", e: "f 'g"})");
  EXPECT_EQ(parse("- 'a\n\n\n  '", "f").children.at(0).text, "a\n\n");
}

}  // namespace
}  // namespace gaitkeeper::runner::yaml
