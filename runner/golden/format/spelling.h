#pragma once

#include <string>
#include <string_view>

#include "runner/golden/format/piece.h"
#include "runner/golden/trace/track.h"

/// How the parts of a golden are written.
namespace gaitkeeper::runner::golden {

/// The fewest digits that read back as the same bits.
[[nodiscard]] std::string spell(double number);
/// To a millionth, which is finer than any duration is compared.
[[nodiscard]] std::string spell_roughly(double number);
/// In quotes if it could be taken for anything but one name.
[[nodiscard]] std::string spell_name(std::string_view name);

[[nodiscard]] std::string spell(const TraceHeader& header);
/// Without its blend.
[[nodiscard]] std::string spell(const TraceEvent& event);
[[nodiscard]] std::string spell(const TrackKey& key);
[[nodiscard]] std::string spell(const Piece& piece);

}  // namespace gaitkeeper::runner::golden
