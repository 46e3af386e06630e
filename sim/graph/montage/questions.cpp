#include "sim/graph/montage/questions.h"

#include <utility>

#include "sim/base/suggest.h"

namespace gaitkeeper::sim::graph {

const std::vector<std::string>& montage_question_names() {
  static const std::vector<std::string> names{
      "montage_playing", "montage_blending_out", "montage_ended",  "montage_interrupted",
      "montage_weight",  "montage_position",     "montage_section"};
  return names;
}

std::optional<expr::Term> compile_montage_question(expr::Compiler& compiler, const Catalog& catalog,
                                                   const expr::Syntax& call, int function) {
  const Index asked = index_of(montage_question_names(), call.text);
  if (asked == kNone) return std::nullopt;
  const auto question = static_cast<MontageQuestion>(asked);
  const bool needs_montage =
      question == MontageQuestion::Position || question == MontageQuestion::Section;
  compiler.require_arguments(call, needs_montage ? 1 : 0, 1, "montage");
  const Index montage =
      call.children.empty()
          ? kNone
          : compiler.choice_argument(call.children[0], names_of(catalog.montages), "montage");
  const bool is_number = needs_montage || question == MontageQuestion::Weight;
  expr::Type type = is_number ? expr::kNumber : expr::kBool;
  if (question == MontageQuestion::Section) {
    std::vector<std::string> sections = names_of(catalog.montages[montage].sections);
    if (!sections.front().empty()) sections.emplace_back();
    for (const std::string& section : sections) compiler.string(section);
    type = expr::Type::one_of(std::move(sections));
  }
  return compiler.host(type, function, montage, {compiler.number(asked)});
}

}  // namespace gaitkeeper::sim::graph
