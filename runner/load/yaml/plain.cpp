#include "runner/load/yaml/plain.h"

#include <algorithm>
#include <utility>

namespace gaitkeeper::runner::yaml {
namespace {

// Well inside every limit of the full parser.
constexpr std::size_t kMostPlainBytes = std::size_t{256} << 10U;
constexpr std::size_t kMostPlainLineBytes = 1000;
constexpr std::size_t kMostPlainKeys = 64;
constexpr int kMostPlainNesting = 32;

bool is_plain_digit(char c) { return c >= '0' && c <= '9'; }

bool starts_plain_value(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '.' && c <= '9') || c == '_' ||
         c == '$';
}

bool continues_plain_value(char c) {
  return starts_plain_value(c) || c == ' ' || c == '-' || (c >= '(' && c <= '+') ||
         (c >= '<' && c <= '>');
}

/// Each function fills in its node, or returns false for text that is not plain.
class PlainParser {
 public:
  PlainParser(std::string_view text, const std::string& file) : text_(text), file_(file) {}

  bool document(Node& root) { return next_line() && !done_ && block(root, 0) && done_; }

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < line_.size() ? line_[at_ + ahead] : '\n';
  }
  [[nodiscard]] bool sees(char c) const {
    return peek() == c && (peek(1) == ' ' || peek(1) == '\n');
  }
  [[nodiscard]] bool at_line_end() const {
    return peek() == '\n' || (peek() == '#' && (at_ == 0 || line_[at_ - 1] == ' '));
  }
  void skip_spaces() {
    while (peek() == ' ') ++at_;
  }
  void place(Node& node, Kind kind) const {
    node.kind = kind;
    node.source = {file_, line_number_, static_cast<int>(at_) + 1};
  }

  /// Moves to the first character of the next line that holds anything.
  bool next_line() {
    do {
      done_ = text_.empty();
      line_ = text_.substr(0, text_.find('\n'));
      text_.remove_prefix(std::min(line_.size() + 1, text_.size()));
      ++line_number_;
      at_ = 0;
      skip_spaces();
      if (line_.size() > kMostPlainLineBytes || line_.starts_with("...")) return false;
    } while (!done_ && at_line_end());
    return true;
  }

  bool word(std::string& text) {
    if (!starts_plain_value(peek()) && (peek() != '-' || !is_plain_digit(peek(1)))) return false;
    const std::size_t start = at_;
    int open = 0;
    for (; continues_plain_value(peek()) && open >= 0; ++at_) {
      open += peek() == '(' ? 1 : peek() == ')' ? -1 : 0;
    }
    const std::string_view found = line_.substr(start, at_ - start);
    const std::string_view trimmed = found.substr(0, found.find_last_not_of(' ') + 1);
    text = trimmed;
    return open == 0 && trimmed != "null" && trimmed != "Null" && trimmed != "NULL";
  }

  /// Adds a child to the map, and moves past its key and colon.
  bool key(Node& map) {
    if (map.children.size() >= kMostPlainKeys) return false;
    const int column = static_cast<int>(at_) + 1;
    std::string name;
    if (!word(name) || !sees(':') || map.find(name) != nullptr) return false;
    if (map.children.empty()) map.children.reserve(2);
    Node& child = map.children.emplace_back();
    child.key = std::move(name);
    child.key_source = {file_, line_number_, column};
    ++at_;
    skip_spaces();
    return true;
  }

  /// A value that ends on this line.
  bool flow(Node& node, int depth) {
    if (peek() != '[' && peek() != '{') {
      place(node, Kind::Scalar);
      return word(node.text);
    }
    const char close = peek() == '[' ? ']' : '}';
    place(node, close == ']' ? Kind::List : Kind::Map);
    if (node.is_list()) node.children.reserve(2);
    do {
      ++at_;
      skip_spaces();
      if (peek() == close && node.children.empty()) break;
      if (node.is_list()) node.children.emplace_back();
      if (depth > kMostPlainNesting || (node.is_map() && !key(node)) ||
          !flow(node.children.back(), depth + 1)) {
        return false;
      }
    } while (peek() == ',');
    if (peek() != close) return false;
    ++at_;
    skip_spaces();
    return true;
  }

  bool rest_of_line(Node& node, int depth) {
    return flow(node, depth) && at_line_end() && next_line();
  }

  [[nodiscard]] bool sees_key() const {
    std::size_t ahead = 0;
    while (continues_plain_value(peek(ahead))) ++ahead;
    return peek(ahead) == ':';
  }

  bool block(Node& node, int depth) {
    if (depth > kMostPlainNesting) return false;
    return sees('-') ? block_list(node, depth) : block_map(node, depth);
  }

  bool block_list(Node& list, int depth) {
    const std::size_t indent = at_;
    place(list, Kind::List);
    while (!done_ && at_ == indent && sees('-')) {
      ++at_;
      skip_spaces();
      Node& item = list.children.emplace_back();
      if (!(sees_key() ? block_map(item, depth + 1) : rest_of_line(item, depth))) return false;
    }
    return done_ || at_ <= indent;
  }

  bool block_map(Node& map, int depth) {
    const std::size_t indent = at_;
    place(map, Kind::Map);
    while (!done_ && at_ == indent) {
      if (!key(map)) return false;
      Node& value = map.children.back();
      if (!at_line_end()) {
        if (!rest_of_line(value, depth)) return false;
        continue;
      }
      const bool nested = next_line() && !done_ && (at_ > indent || (at_ == indent && sees('-')));
      if (!nested || !block(value, depth + 1)) return false;
    }
    return done_ || at_ < indent;
  }

  std::string_view text_;  ///< What follows the line.
  const std::string& file_;
  std::string_view line_;
  std::size_t at_{};
  int line_number_{};
  bool done_{};
};

}  // namespace

std::optional<Node> parse_plain(std::string_view text, const std::string& file) {
  const auto is_ascii = [](char c) { return (c >= ' ' && c <= '~') || c == '\n'; };
  Node root;
  if (text.size() > kMostPlainBytes || !std::all_of(text.begin(), text.end(), is_ascii) ||
      !PlainParser(text, file).document(root)) {
    return std::nullopt;
  }
  return root;
}

}  // namespace gaitkeeper::runner::yaml
