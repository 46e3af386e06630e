#include "runner/load/yaml/shield.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "runner/load/yaml/bounds.h"
#include "runner/load/yaml/encoding.h"

namespace gaitkeeper::runner::yaml {
namespace {

constexpr std::string_view kShielded = ",[]{}:#?!";
constexpr unsigned char kFirstStandIn = 0xF5;
constexpr char kNothing = '\xFF';
/// How far a bracket or quote inside an expression is followed.
constexpr std::size_t kLongestGroup = 2000;

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n'; }
bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// Follows just enough of YAML's syntax to know where each unquoted scalar starts.
class Shield {
 public:
  Shield(const std::string& text, const std::string& file)
      : original_(text), file_(file), text_(text) {
    std::ranges::replace(text_, kNoBreakStandIn, ' ');
    shielded_ = text_;
  }

  std::string run() && {
    begin_line();
    while (at_ < text_.size()) token();
    if (!brackets_.empty()) fail_unclosed(brackets_.back());
    if (!pasted_) keep_no_break_spaces(0, text_.size());
    return std::move(shielded_);
  }

 private:
  [[noreturn]] void fail(std::size_t offset, std::string cause, std::string remedy) const {
    throw sim::InputError(Locator(text_, file_).at(offset), std::move(cause), std::move(remedy));
  }

  [[noreturn]] void fail_unclosed(std::size_t offset) const {
    if (is_one_of(text_[offset], "'\"")) {
      fail(offset, "this quote is never closed",
           "Close it. A string that goes on to another line must be indented there.");
    }
    fail(offset, fmt::format("this '{}' is never closed", text_[offset]),
         fmt::format("Add the '{}'.", text_[offset] == '[' ? ']' : '}'));
  }

  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\n';
  }
  [[nodiscard]] bool sees(std::string_view word) const {
    return text_.compare(at_, word.size(), word) == 0;
  }
  [[nodiscard]] bool in_flow() const { return !brackets_.empty(); }
  [[nodiscard]] int column() const { return static_cast<int>(at_ - line_start_); }

  [[nodiscard]] bool in_flow_list() const { return in_flow() && text_[brackets_.back()] == '['; }
  [[nodiscard]] std::size_t skip_spaces(std::size_t from) const {
    return text_.find_first_not_of(" \t", from);
  }

  /// Whether the next line is blank, or indented past the key or dash that owns the current value.
  [[nodiscard]] bool value_goes_on() const {
    if (at_ + 1 >= text_.size()) return false;
    const auto indent = static_cast<int>(text_.find_first_not_of(' ', at_ + 1) - (at_ + 1));
    return indent > owner_column_ || text_[skip_spaces(at_ + 1)] == '\n';
  }

  void hide() {
    const std::size_t which = kShielded.find(peek());
    if (which != std::string_view::npos) shielded_[at_] = static_cast<char>(kFirstStandIn + which);
  }

  void keep_no_break_spaces(std::size_t from, std::size_t to) {
    for (std::size_t i = from; i < to; ++i) {
      if (original_[i] == kNoBreakStandIn) shielded_[i] = kNoBreakStandIn;
    }
  }

  /// yaml-cpp takes a tab for indentation even on a line that is blank or only a comment.
  void note_line(std::size_t start) {
    line_start_ = start;
    pasted_ |= original_[start] == kNoBreakStandIn;
    const std::size_t tab = text_.find_first_not_of(' ', start);
    if (in_flow() || tab == std::string::npos || text_[tab] != '\t' ||
        static_cast<int>(tab - start) > owner_column_) {
      return;
    }
    const std::size_t content = skip_spaces(tab);
    if (text_[content] == '#') shielded_[tab] = '#';
    if (text_[content] == '\n') shielded_.replace(tab, content - tab, content - tab, ' ');
  }

  void begin_line() {
    note_line(at_);
    if (sees("<<<<<<< ") || sees(">>>>>>> ")) {
      fail(at_, "this is a merge conflict marker", "Resolve the conflict.");
    }
    if ((sees("---") || sees("...")) && is_blank(peek(3))) at_ += 3;
    const std::size_t content = skip_spaces(at_);
    if (in_flow() || content == std::string::npos || is_one_of(text_[content], "#\n")) return;
    in_value_ = false;
    key_column_ = -1;
    for (std::size_t i = line_start_; i < content; ++i) {
      if (text_[i] == '\t')
        fail(i, "this line is indented with a tab", "YAML indents with spaces.");
    }
  }

  /// yaml-cpp may hold all that a bracket encloses in memory before it reports any of it.
  void count_flow_token() {
    flow_tokens_ = in_flow() ? flow_tokens_ + 1 : 0;
    if (flow_tokens_ <= kMaxValues) return;
    fail(brackets_.front(),
         fmt::format("what this bracket holds passes the limit of {} words and signs", kMaxValues),
         "Write it in block style, an item to a line.");
  }

  void token() {
    for (std::size_t i = at_ = skip_spaces(at_); i > 0 && is_one_of(text_[i - 1], " \t"); --i) {
      pasted_ |= original_[i - 1] == kNoBreakStandIn;
    }
    const char c = peek();
    if (c != '\n') count_flow_token();
    if (c == '\n') {
      ++at_;
      begin_line();
    } else if (c == '#' || (c == '%' && column() == 0)) {
      at_ = text_.find('\n', at_);
    } else if (sees_indicator()) {
      indicator();
    } else if (is_one_of(c, "[]{}")) {
      bracket();
    } else if ((c == '|' || c == '>') && !in_flow()) {
      for (at_ = text_.find('\n', at_); value_goes_on(); at_ = text_.find('\n', at_ + 1)) {
        note_line(at_ + 1);
      }
    } else {
      if (key_column_ < 0) key_column_ = column();
      if (c == '&' || c == '*' || sees("!!") || sees("! \"") || sees("! '")) {
        at_ = text_.find_first_of(" \t\n,[]{}", at_);
      } else {
        c == '"' || c == '\'' ? quoted() : plain();
      }
    }
  }

  [[nodiscard]] bool sees_indicator() const {
    if (is_one_of(peek(), "-?:") && is_blank(peek(1))) return true;
    // In JSON, a value may touch its colon.
    return in_flow() &&
           (peek() == ',' ||
            (peek() == ':' && (is_one_of(peek(1), ",]}") ||
                               is_one_of(text_[text_.find_last_not_of(" \t\n", at_ - 1)], "\"'"))));
  }

  void indicator() {
    in_value_ = peek() == ':' && (in_flow() || key_column_ >= 0);
    if (!in_flow()) owner_column_ = in_value_ ? key_column_ : column();
    ++at_;
  }

  void bracket() {
    if (is_one_of(peek(), "[{")) {
      brackets_.push_back(at_);
      in_value_ = false;
      if (static_cast<int>(brackets_.size()) > kMaxNesting) {
        fail(at_, fmt::format("nesting passes the limit of {} levels", kMaxNesting),
             "Flatten the file.");
      }
    } else if (!in_flow()) {
      fail(at_, fmt::format("this '{}' closes nothing", peek()), "Remove it, or quote the value.");
    } else if (text_[brackets_.back()] != (peek() == ']' ? '[' : '{')) {
      fail_unclosed(brackets_.back());
    } else {
      brackets_.pop_back();
    }
    ++at_;
  }

  /// The quote that closes the one at `open`, or the end of the line that `from` is on.
  [[nodiscard]] std::size_t closing_quote(std::size_t open, std::size_t from) const {
    const std::string_view escape = text_[open] == '"' ? "\\" : "''";
    for (; text_[from] != '\n'; ++from) {
      if (text_.compare(from, escape.size(), escape) == 0 && text_[from + 1] != '\n') {
        ++from;
      } else if (text_[from] == text_[open]) {
        break;
      }
    }
    return from;
  }

  void quoted() {
    const std::size_t open = at_;
    for (at_ = closing_quote(open, open + 1); peek() == '\n'; at_ = closing_quote(open, at_ + 1)) {
      if (!value_goes_on()) fail_unclosed(open);
    }
    // yaml-cpp would drop line ends that come last.
    if (text_[at_ - 1] == ' ' && text_[text_.find_last_not_of(' ', at_ - 1)] == '\n')
      shielded_[at_ - 1] = kNothing;
    keep_no_break_spaces(open, at_++);
    // yaml-cpp turns these two escapes into bytes that are not UTF-8.
    for (std::size_t i = open; text_[open] == '"' && i < at_; ++i) {
      if (text_[i] != '\\' || !is_one_of(text_[++i], "_N")) continue;
      shielded_.replace(i - 1, 2, text_[i] == '_' ? kNoBreakSpace : "\xC2\x85");
    }
  }

  /// If brackets or quotes open here and close on this line, they are the group.
  void look_for_group() {
    const char open = peek();
    const bool quote = is_one_of(open, "'\"") && is_one_of(text_[at_ - 1], " (=");
    if (at_ < searched_until_ || (!quote && open != '(' && open != '[')) return;
    // In prose, such as `the '90s  # it's old`, a comment is a comment.
    const bool string =
        open == '"' || (quote && is_one_of(text_[text_.find_last_not_of(' ', at_ - 1)], "(,=+?:"));
    const char close = quote ? open : open == '(' ? ')' : ']';
    int depth = 1;
    std::size_t ahead = 1;
    for (; depth > 0 && ahead < kLongestGroup && peek(ahead) != '\n'; ++ahead) {
      if (!string && peek(ahead) == '#' && is_blank(peek(ahead - 1))) break;
      depth += peek(ahead) == close ? -1 : peek(ahead) == open ? 1 : 0;
    }
    searched_until_ = at_ + ahead;
    if (depth == 0) group_end_ = searched_until_;
  }

  /// Whether YAML itself would end an unquoted scalar there.
  [[nodiscard]] bool ends_plain(std::size_t i) const {
    const char c = text_[i];
    return (c == ':' && is_one_of(text_[i + 1], in_flow() ? " \t\n,]}" : " \t\n")) ||
           (c == '#' && is_blank(text_[i - 1])) || (in_flow() && is_one_of(c, ",[]{}"));
  }

  /// Where the key or value after `sign` is over; at a line end if that is hard to tell.
  [[nodiscard]] std::size_t end_of_next(std::size_t sign) const {
    std::size_t i = skip_spaces(sign + 1);
    while (text_[i] == '&' || text_.compare(i, 2, "!!") == 0) {
      i = skip_spaces(text_.find_first_of(" \t\n", i));
    }
    if (is_one_of(text_[i], "'\"")) {
      i = closing_quote(i, i + 1);
      return text_[i] == '\n' ? i : skip_spaces(i + 1);
    }
    for (int depth = 0; depth > 0 || is_one_of(text_[i], "[{"); ++i) {
      if (is_one_of(text_[i], "'\"\n") || i - sign > kLongestGroup) return text_.size() - 1;
      depth += is_one_of(text_[i], "[{") ? 1 : is_one_of(text_[i], "]}") ? -1 : 0;
      if (depth == 0) return skip_spaces(i + 1);
    }
    while (text_[i] != '\n' && !ends_plain(i) && !is_choice_in_flow(i)) ++i;
    return i;
  }

  /// Writers quote such text.
  [[nodiscard]] bool is_choice_in_flow(std::size_t i) const {
    return in_flow() && text_[i] == '?' && text_[i + 1] == ' ';
  }

  /// Whether a colon and then one whole value of a flow map stand there.
  [[nodiscard]] bool starts_value(std::size_t i) const {
    return text_[i] == ':' && is_one_of(text_[end_of_next(i)], ",}\n");
  }

  /// Whether the rest of the group is a list's items, spaced as writers space them.
  bool rest_is_items() {
    std::size_t i = at_;
    while (i < group_end_ && text_.compare(i, 2, ", ") == 0 && text_[i + 2] != ' ')
      i = end_of_next(i);
    if (!is_one_of(text_[i], i < group_end_ ? "]\n" : ",]\n")) return false;
    group_end_ = 0;
    return true;
  }

  /// Whether a YAML writer could have ended a scalar with this sign, judging by what follows it.
  bool is_as_writers_put_it() {
    switch (peek()) {
      case ',':
        if (in_flow_list()) return rest_is_items();
        return in_value_ && (sees(", ? ") || starts_value(end_of_next(at_)));
      case ':':
        if (in_value_ || in_flow_list()) return false;
        if (in_flow()) return starts_value(at_);
        return !is_blank(text_[at_ - 1]) && end_of_next(at_) >= group_end_ &&
               is_one_of(text_[end_of_next(at_)], "#\n");
      case ']':
      case '}':
        return is_one_of(text_[skip_spaces(at_ + 1)], ",]}#\n");
      default:
        return false;
    }
  }

  void plain() {
    if (peek() == ',') fail(at_, "unexpected ','", "Remove it, or quote the value.");
    bool expression = peek() == '!';
    if (expression) hide();
    int open_choices = 0;
    for (; at_ < text_.size(); ++at_) {
      const char c = peek();
      if (c == '\n') {
        if (!in_flow() && !value_goes_on()) return;
        in_value_ |= !in_flow();
        note_line(at_ + 1);
        continue;
      }
      look_for_group();
      expression |= in_value_ && is_choice_in_flow(at_);
      const bool grouped = at_ < group_end_;
      const bool in_choice = c == ':' && !grouped && open_choices > 0;
      if (ends_plain(at_)) {
        if (!(grouped || in_choice) || (!expression && is_as_writers_put_it())) return;
        expression = true;
        hide();
      }
      if (c == '?') hide();
      open_choices += c == '?' && !grouped && is_blank(peek(1)) ? 1 : in_choice ? -1 : 0;
    }
  }

  const std::string& original_;
  const std::string& file_;
  std::string text_;  ///< With spaces for no-break spaces.
  std::string shielded_;
  /// A no-break space serves as YAML's own space somewhere, as in text pasted from a web page.
  /// Then all that are not in quotes are spaces.
  bool pasted_{};
  std::size_t at_{};
  std::size_t line_start_{};
  std::size_t group_end_{};
  std::size_t searched_until_{};  ///< Not searching there again keeps the scan linear.
  std::size_t flow_tokens_{};
  bool in_value_{};  ///< After a key's colon, and in a block, on the same line.
  int key_column_{-1};
  int owner_column_{-1};
  std::vector<std::size_t> brackets_;
};

}  // namespace

std::string shield_expressions(const std::string& text, const std::string& file) {
  return Shield(text, file).run();
}

std::string unshield(std::string_view scalar) {
  std::string text;
  for (const char c : scalar) {
    const unsigned which = static_cast<unsigned char>(c) - kFirstStandIn;
    if (c == kNoBreakStandIn) {
      text += kNoBreakSpace;
    } else if (c != kNothing) {
      text += which < kShielded.size() ? kShielded[which] : c;
    }
  }
  return text;
}

}  // namespace gaitkeeper::runner::yaml
