#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runner/golden/format/scanner.h"
#include "runner/golden/trace/frame.h"

/// The lines about what a run used. Long lists of names are written once, and later lines refer to
/// them by number or by position.
namespace gaitkeeper::runner::golden {

class FactWriter {
 public:
  [[nodiscard]] std::vector<std::string> lines_for(const Facts& facts);
  /// The end of an event's line. It may first add a line that this refers to.
  [[nodiscard]] std::string spell_blend(const TraceBlend& blend, std::vector<std::string>& lines);

 private:
  std::size_t number_of(const SharedTrackSet& set, std::vector<std::string>& lines);
  std::string spell_sketches(const ClipFact& clip, std::vector<std::string>& lines);

  std::map<std::string, std::size_t> sets_;  ///< By their text.
  std::map<std::pair<sim::TrackKind, std::string_view>, std::size_t> columns_;
};

class FactReader {
 public:
  /// The channel of the line, or nothing if `keyword` starts another kind of line.
  std::optional<Channel> read_line(std::string_view keyword, Scanner& scanner, Facts& facts);
  /// Null if the line does not go on with one.
  [[nodiscard]] std::shared_ptr<const TraceBlend> read_blend(Scanner& scanner) const;

 private:
  [[nodiscard]] SharedTrackSet numbered_set(Scanner& scanner) const;
  void read_set(Scanner& scanner);
  void read_columns(Scanner& scanner);
  [[nodiscard]] ClipFact read_clip(Scanner& scanner, bool rest_pose) const;
  [[nodiscard]] PlayFact read_play(Scanner& scanner) const;

  std::vector<SharedTrackSet> sets_;
  std::vector<SignedTrack> columns_;
};

}  // namespace gaitkeeper::runner::golden
