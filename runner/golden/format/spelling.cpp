#include "runner/golden/format/spelling.h"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "runner/golden/format/fit.h"
#include "runner/system/text.h"

namespace gaitkeeper::runner::golden {
namespace {

std::string in_quotes(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return fmt::format("\"{}\"", printable(escaped));
}

}  // namespace

std::string spell(double number) {
  std::array<char, 64> digits{};
  const double size = std::abs(number);
  const bool everyday = size == 0 || (size >= 1e-12 && size < 1e15);
  const auto written =
      std::to_chars(digits.data(), digits.data() + digits.size(), number,
                    everyday ? std::chars_format::fixed : std::chars_format::scientific);
  return {digits.data(), written.ptr};
}

std::string spell_roughly(double number) { return spell(round_to(number, 1e-6)); }

std::string spell_name(std::string_view name) {
  const bool bare = !name.empty() && name != "->" && name.find_first_of(" \"\\#") == name.npos &&
                    printable(name) == name;
  return bare ? std::string(name) : in_quotes(name);
}

std::string spell(const TraceHeader& header) {
  std::string recorded;
  std::string lists;
  std::string omitted;
  std::string precisions;
  for (const ChannelInfo& info : channels()) {
    const std::string precision =
        fmt::format(" {} {}", info.tolerance.key, spell(header.precisions[info.channel]));
    if (header.rounds(info.channel) && !precisions.ends_with(precision)) precisions += precision;
    const ChannelEntry& entry = header.channels[info.channel];
    const std::string name = fmt::format(" {}", info.name);
    if (entry.status == ChannelEntry::Status::Omitted) omitted += name;
    if (entry.status != ChannelEntry::Status::Recorded) continue;
    if (entry.members.empty() && (!recorded.empty() || !info.values.chosen)) {
      recorded += name;
      continue;
    }
    lists += "record" + name;
    for (const std::string& member : entry.members) lists += " " + spell_name(member);
    lists += '\n';
  }
  const auto line = [](std::string_view keyword, const std::string& items) {
    return items.empty() ? std::string() : fmt::format("{}{}\n", keyword, items);
  };
  return fmt::format("gaitkeeper trace {}\nrate {}\n{}{}{}{}", header.version, spell(header.rate),
                     line("record", recorded), lists, line("omit", omitted),
                     line("precision", precisions));
}

std::string spell(const TraceEvent& event) {
  const std::string owner = spell_name(event.owner.text());
  const std::string name = spell_name(event.name.text());
  std::string text(sim::name_of(event.type));
  if (sim::is_montage(event.type)) {
    return fmt::format("{} {}{}", text, owner, event.name.empty() ? "" : " " + name);
  }
  if (!sim::is_key(event.type)) {
    if (event.type != sim::EventType::Blend) {
      text += " " + owner;
      if (!event.from.empty()) text += fmt::format(" {} ->", spell_name(event.from.text()));
      text += " " + name;
    }
    return event.fade < 0 ? text : fmt::format("{} fade {}", text, spell_roughly(event.fade));
  }
  text += fmt::format(" {} in {}", name, owner);
  if (!event.target.empty()) text += " on " + spell_name(event.target.text());
  if (!event.args.empty()) text += " with " + spell_name(event.args.text());
  if (event.reason == sim::DropReason::None) return text;
  text += fmt::format(" {}", sim::name_of(event.reason));
  if (event.reason != sim::DropReason::BelowThreshold) return text;
  return fmt::format("{} weight {} needs {}", text, spell_roughly(event.weight),
                     spell_roughly(event.threshold));
}

std::string spell(const TrackKey& key) {
  std::string_view keyword = info_of(key.values).values.keyword;
  for (const auto& [quantity, word] : kQuantityKeywords) {
    if (quantity == key.quantity) keyword = word;
  }
  std::string text = fmt::format("{} {}", keyword, spell_name(key.name.text()));
  if (key.quantity == Quantity::Weight) return text + " " + spell_name(key.state.text());
  if (key.part == 0) return text;
  return key.quantity == Quantity::Value ? fmt::format("{} {}", text, static_cast<char>(key.part))
                                         : fmt::format("{}#{}", text, key.part + 1);
}

std::string spell(const Piece& piece) {
  const std::string_view word = piece.word.text();
  if (word.starts_with('"')) return in_quotes(word.substr(1, word.size() - 2));
  if (!word.empty()) return std::string(word);
  if (piece.shape == Piece::Shape::Hold) return spell(piece.to);
  if (piece.shape == Piece::Shape::Play) {
    return fmt::format("{} speed {}", spell(piece.from), spell(piece.speed));
  }
  std::string text = fmt::format("to {} in {}", spell(piece.to), piece.length);
  if (piece.shape == Piece::Shape::Ramp) return text;
  return fmt::format("{} via {} {}", text, spell(piece.early), spell(piece.late));
}

}  // namespace gaitkeeper::runner::golden
