#include "fuzz/harness.h"
#include "sim/expr/syntax.h"
#include "sim/godot/rule/parser.h"

using namespace gaitkeeper;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::survive(data, size,
                [](std::string_view text) { static_cast<void>(sim::godot::parse_rule(text, {})); });
  return fuzz::survive(data, size, [](std::string_view text) {
    static_cast<void>(sim::expr::parse_statement({std::string(text), {}}));
    // One that parses goes on to the type checker and the interpreter.
    std::string graph = R"(parameters: {hit: false, aim: 0.5}
variables: {x: 0.0}
clips: {idle: {length: 1}}
root: {clip: idle}
update:
  - |-
    )";
    for (const char c : text) graph += c == '\n' ? ' ' : c;
    fuzz::load_and_play(fuzz::save("statement.graph.yaml", graph));
  });
}
