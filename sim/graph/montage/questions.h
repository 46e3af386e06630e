#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/expr/compiler.h"
#include "sim/model/frame.h"

/// What rules and expectations alike can ask about montages.
namespace gaitkeeper::sim::graph {

enum class MontageQuestion : std::uint8_t {
  Playing,
  BlendingOut,
  Ended,
  Interrupted,
  Weight,
  Position,
  Section,
};

/// The functions' names, in that order.
[[nodiscard]] const std::vector<std::string>& montage_question_names();

/// If `call` is one of them, emits the host's `function`. Its subject is the montage, or `kNone`
/// for any, and its argument the question.
[[nodiscard]] std::optional<expr::Term> compile_montage_question(expr::Compiler& compiler,
                                                                 const Catalog& catalog,
                                                                 const expr::Syntax& call,
                                                                 int function);

/// `instances` are `MontageFrame`s, oldest first.
template <typename Instances>
[[nodiscard]] double answer_montage_question(const Catalog& catalog, const Instances& instances,
                                             std::span<const Event> events, Index montage,
                                             double question) {
  const auto is_meant = [&](Index other) { return montage == kNone || other == montage; };
  const auto has_event = [&](EventType type, bool if_interrupted) {
    return std::ranges::any_of(events, [&](const Event& event) {
      return event.type == type && is_meant(event.montage) &&
             (event.interrupted || !if_interrupted);
    });
  };
  const MontageFrame* newest = nullptr;
  bool playing = false;
  bool blending_out = false;
  double weight = 0;
  for (const MontageFrame& instance : instances) {
    if (!is_meant(instance.montage)) continue;
    newest = &instance;
    (instance.blending_out ? blending_out : playing) = true;
    weight += instance.weight;
  }
  switch (static_cast<MontageQuestion>(static_cast<int>(question))) {
    case MontageQuestion::Playing:
      return playing ? 1 : 0;
    case MontageQuestion::BlendingOut:
      return blending_out ? 1 : 0;
    case MontageQuestion::Ended:
      return has_event(EventType::MontageEnded, false) ? 1 : 0;
    case MontageQuestion::Interrupted:
      return has_event(EventType::MontageBlendingOut, true) ? 1 : 0;
    case MontageQuestion::Weight:
      return std::min(weight, 1.0);
    case MontageQuestion::Position:
      return newest == nullptr ? 0 : newest->position;
    case MontageQuestion::Section:
      break;
  }
  static const double no_section = symbol_of("");
  return newest == nullptr ? no_section
                           : catalog.montages[montage].sections[newest->section].symbol;
}

}  // namespace gaitkeeper::sim::graph
