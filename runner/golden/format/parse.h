#pragma once

#include <optional>
#include <string_view>

#include "runner/golden/format/piece.h"
#include "runner/golden/format/scanner.h"
#include "runner/golden/trace/track.h"

/// The reverse of spelling.h.
namespace gaitkeeper::runner::golden {

inline constexpr sim::Ticks kMaxTraceTicks = 100'000'000;

/// From the top of the file. Leaves the scanner on the first line of the body.
[[nodiscard]] TraceHeader parse_header(Scanner& scanner);

/// These two take the line's first word, and give nothing if it starts another kind of line.
[[nodiscard]] std::optional<TraceEvent> parse_event(std::string_view keyword, Scanner& scanner);
[[nodiscard]] std::optional<TrackKey> parse_key(std::string_view keyword, Scanner& scanner);

/// The piece for a frame that ends at `tick`. A ramp's `start` and `from` are left to the caller.
[[nodiscard]] Piece parse_piece(Scanner& scanner, Quantity quantity, sim::Ticks tick);

}  // namespace gaitkeeper::runner::golden
