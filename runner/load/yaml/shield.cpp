#include "runner/load/yaml/shield.h"

#include <fmt/core.h>

#include <string_view>
#include <vector>

#include "runner/load/yaml/bounds.h"
#include "runner/load/yaml/encoding.h"

namespace gaitkeeper::runner::yaml {
namespace {

constexpr std::string_view kShielded = ",[]{}:#?!";
constexpr unsigned char kFirstStandIn = 0xF5;
/// How far a bracket or quote inside an expression is followed.
constexpr std::size_t kLongestGroup = 2000;

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n'; }
bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// Follows just enough of YAML's syntax to know where each unquoted scalar starts.
class Shield {
 public:
  Shield(const std::string& text, const std::string& file)
      : text_(text), file_(file), shielded_(text) {}

  std::string run() && {
    begin_line();
    while (at_ < text_.size()) token();
    if (!brackets_.empty()) fail_unclosed(brackets_.back());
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

  /// Whether a line is empty, or indented past the key or dash that the current value belongs to.
  [[nodiscard]] bool continues_value(std::size_t line) const {
    const std::size_t content = text_.find_first_not_of(' ', line);
    if (content == std::string::npos) return false;
    return text_[content] == '\n' || static_cast<int>(content - line) > owner_column_;
  }

  void hide(std::size_t offset) {
    const std::size_t which = kShielded.find(text_[offset]);
    if (which != std::string_view::npos)
      shielded_[offset] = static_cast<char>(kFirstStandIn + which);
  }

  void begin_line() {
    line_start_ = at_;
    if (sees("<<<<<<< ") || sees(">>>>>>> ")) {
      fail(at_, "this is a merge conflict marker", "Resolve the conflict.");
    }
    if (sees("```")) fail(at_, "this is a Markdown code fence", "Remove the lines with ```.");
    if ((sees("---") || sees("...")) && is_blank(peek(3))) at_ += 3;
    const std::size_t content = text_.find_first_not_of(" \t", at_);
    if (in_flow() || content == std::string::npos || is_one_of(text_[content], "#\n")) return;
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
    const char c = peek();
    if (!is_blank(c)) count_flow_token();
    if (c == '\n') {
      ++at_;
      begin_line();
    } else if (is_blank(c) || (c == ',' && in_flow())) {
      ++at_;
    } else if (c == '#') {
      at_ = text_.find('\n', at_);
    } else if (is_one_of(c, "-?:") && (is_blank(peek(1)) || (c == ':' && in_flow()))) {
      if (!in_flow()) owner_column_ = c == ':' ? scalar_column_ : column();
      ++at_;
    } else if (is_one_of(c, "[]{}")) {
      bracket();
    } else if (c == '&' || c == '*' || sees("!!")) {
      while (!is_blank(peek()) && !is_one_of(peek(), ",[]{}")) ++at_;
    } else if ((c == '|' || c == '>') && !in_flow()) {
      at_ = text_.find('\n', at_);
      while (continues_value(at_ + 1)) at_ = text_.find('\n', at_ + 1);
    } else {
      scalar_column_ = column();
      c == '"' || c == '\'' ? quoted() : plain();
    }
  }

  void bracket() {
    if (is_one_of(peek(), "[{")) {
      brackets_.push_back(at_);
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

  void quoted() {
    const std::size_t open = at_++;
    for (; peek() != text_[open] || (text_[open] == '\'' && sees("''")); ++at_) {
      if (peek() == '\n' && !continues_value(at_ + 1)) fail_unclosed(open);
      if (peek() == (text_[open] == '"' ? '\\' : '\'') && peek(1) != '\n') ++at_;
    }
    ++at_;
  }

  /// The end of the brackets or quotes that open here, if they close on this line; else `at_`.
  [[nodiscard]] std::size_t group_end() {
    if (at_ < searched_until_) return at_;
    const char open = peek();
    const bool quote = is_one_of(open, "'\"") && is_one_of(text_[at_ - 1], " (=");
    if (!quote && open != '(' && open != '[') return at_;
    const char close = quote ? open : open == '(' ? ')' : ']';
    int depth = 1;
    std::size_t ahead = 1;
    for (; ahead < kLongestGroup && peek(ahead) != '\n'; ++ahead) {
      if (!quote && peek(ahead) == '#' && is_blank(peek(ahead - 1))) break;
      depth += peek(ahead) == close ? -1 : peek(ahead) == open ? 1 : 0;
      if (depth == 0) return at_ + ahead;
    }
    searched_until_ = at_ + ahead;
    return at_;
  }

  /// What word processors and chat programs put in place of YAML's own punctuation.
  void refuse_typography() const {
    if (sees("“") || sees("‘") || sees("„"))
      fail(at_, "this is a typographic quote", "Write \" or ', at both ends.");
    if (sees("– ") || sees("— ") || sees("• "))
      fail(at_, "this is a typographic dash or bullet", "Start a list's items with '- '.");
  }

  void plain() {
    refuse_typography();
    if (peek() == ',') fail(at_, "unexpected ','", "Remove it, or quote the value.");
    if (peek() == '!') hide(at_);
    int open_choices = 0;
    for (; at_ < text_.size(); ++at_) {
      const char c = peek();
      if (c == '\n') {
        if (!in_flow() && !continues_value(at_ + 1)) return;
        line_start_ = at_ + 1;
      } else if (const std::size_t end = group_end(); end != at_) {
        for (; at_ < end; ++at_) hide(at_);
        hide(at_);
      } else if (c == '?') {
        hide(at_);
        open_choices += is_blank(peek(1)) ? 1 : 0;
      } else if (c == ':' && open_choices > 0) {
        hide(at_);
        --open_choices;
      } else if ((c == ':' && (is_blank(peek(1)) || (in_flow() && is_one_of(peek(1), ",]}")))) ||
                 (c == '#' && is_blank(text_[at_ - 1])) || (in_flow() && is_one_of(c, ",[]{}"))) {
        return;
      }
    }
  }

  const std::string& text_;
  const std::string& file_;
  std::string shielded_;
  std::size_t at_{};
  std::size_t line_start_{};
  std::size_t searched_until_{};  ///< In vain. Not searching there again keeps the scan linear.
  std::size_t flow_tokens_{};
  int scalar_column_{};
  int owner_column_{-1};
  std::vector<std::size_t> brackets_;
};

}  // namespace

std::string shield_expressions(const std::string& text, const std::string& file) {
  return Shield(text, file).run();
}

std::string unshield(std::string scalar) {
  for (char& c : scalar) {
    const unsigned which = static_cast<unsigned char>(c) - kFirstStandIn;
    if (which < kShielded.size()) c = kShielded[which];
  }
  return scalar;
}

}  // namespace gaitkeeper::runner::yaml
