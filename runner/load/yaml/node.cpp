#include "runner/load/yaml/node.h"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <sstream>

#include "runner/load/yaml/bounds.h"
#include "runner/load/yaml/encoding.h"
#include "runner/load/yaml/shield.h"
#include "runner/system/files.h"

namespace gaitkeeper::runner::yaml {
namespace {

/// What an unquoted `<<` is kept as until its map ends. No text has this byte.
constexpr std::string_view kMergeKey = "\xFF";

/// Whether a tag says no more than the value itself could: none, or one of YAML's core schema.
bool is_core_tag(std::string_view tag) {
  constexpr std::array<std::string_view, 7> kTypes{"map",   "seq",  "str", "int",
                                                   "float", "bool", "null"};
  constexpr std::string_view kPrefix = "tag:yaml.org,2002:";
  return tag.size() <= 1 ||
         (tag.starts_with(kPrefix) && std::ranges::count(kTypes, tag.substr(kPrefix.size())) > 0);
}

bool spells_null(std::string_view word) {
  return word == "~" || word == "null" || word == "Null" || word == "NULL";
}

struct Extent {
  std::size_t values{};
  std::size_t bytes{};
  int depth{};
};

std::size_t own_bytes(const Node& node) {
  return node.text.size() + node.key.size() + 2 * node.source.file.size();
}

Extent extent_of(const Node& node) {
  Extent extent{1, own_bytes(node), 1};
  for (const Node& child : node.children) {
    const Extent inner = extent_of(child);
    extent = {extent.values + inner.values, extent.bytes + inner.bytes,
              std::max(extent.depth, inner.depth + 1)};
  }
  return extent;
}

void refuse_duplicate_keys(const Node& map) {
  std::map<std::string_view, int> lines;
  for (const Node& child : map.children) {
    const auto [first, fresh] = lines.emplace(child.key, child.key_source.line);
    if (fresh || child.key == kMergeKey) continue;
    throw sim::InputError(
        child.key_source,
        fmt::format("duplicate key '{}': it is on line {} {}", child.key, first->second,
                    first->second == child.key_source.line
                        ? "twice"
                        : fmt::format("and on line {}", child.key_source.line)),
        "Keep one of them.");
  }
}

/// A map's own keys win over merged ones, and earlier merges over later ones.
void expand_merges(Node& map) {
  if (map.find(kMergeKey) == nullptr) return;
  std::map<std::string, bool> taken;
  for (const Node& child : map.children) taken.emplace(child.key, true);
  std::vector<Node> children;
  const auto merge = [&](Node& base) {
    if (!base.is_map()) {
      throw sim::InputError(base.source, "'<<' merges maps, and this is not one",
                            "Write `<<: *name`, where `&name` marks a map.");
    }
    for (Node& child : base.children) {
      if (taken.emplace(child.key, true).second) children.push_back(std::move(child));
    }
  };
  for (Node& child : map.children) {
    if (child.key != kMergeKey) {
      children.push_back(std::move(child));
    } else if (child.is_list()) {
      for (Node& base : child.children) merge(base);
    } else {
      merge(child);
    }
  }
  map.children = std::move(children);
}

/// Builds the tree from the parser's events, within the limits.
class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(const std::string& text, const std::string& file)
      : text_(text), locator_(text, file) {
    root_.source = locator_.at(0);
  }

  Node take() && { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // Text that the parser cannot place starts document after document without being consumed.
    if (++documents_ > 1 &&
        (mark.pos <= document_start_ || text_.compare(mark.pos, 3, "---") != 0)) {
      throw sim::InputError(at(mark), "this text comes after the end of the document",
                            "Check its indentation, and the brackets and quotes before it.");
    }
    document_start_ = mark.pos;
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (documents_ > 1) return;
    Node node = make(Kind::Null, mark);
    node.text = null_spelled_at(mark.pos);
    if (node.text.empty() && !open_.empty()) {
      // The mark of an empty value is at the next token.
      const Open& parent = open_.back();
      node.source = parent.key ? parent.key->source : parent.node.source;
    }
    add(std::move(node), anchor, mark.pos);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      throw sim::InputError(at(mark), "this alias is inside the value that it names",
                            "A value cannot contain itself.");
    }
    pay_for_copy(found->second, at(mark));
    add(found->second, YAML::NullAnchor, mark.pos);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node node = make(Kind::Scalar, mark, tag);
    node.text = unshield(value);
    // yaml-cpp gives quoted text the tag `!`. Writers spell that tag out to mean the opposite.
    node.quoted = (tag == "!" && text_[mark.pos] != '!') || tag.ends_with(":str");
    if (tag.ends_with(":null") || (!node.quoted && spells_null(value))) {
      node.kind = Kind::Null;
      node.text = "null";
    }
    add(std::move(node), anchor, mark.pos);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(make(Kind::List, mark, tag), anchor, false);
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(make(Kind::Map, mark, tag), anchor, style == YAML::EmitterStyle::Flow);
  }
  void OnMapEnd() override {
    refuse_duplicate_keys(open_.back().node);
    expand_merges(open_.back().node);
    close();
  }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor{};
    bool flow_map{};
    std::optional<Node> key;
    std::size_t key_offset{};
  };

  const sim::Source& at(const YAML::Mark& mark) { return locator_.at(mark.pos); }

  [[nodiscard]] std::string null_spelled_at(std::size_t offset) const {
    const bool is_key = !open_.empty() && open_.back().node.is_map() && !open_.back().key;
    const std::size_t end = text_.find_first_of(is_key ? " \xFE\n:" : " \xFE\t\n,]}", offset);
    if (end == std::string::npos) return {};
    const std::string word = text_.substr(offset, end - offset);
    return spells_null(word) ? word : "";
  }

  Node make(Kind kind, const YAML::Mark& mark, const std::string& tag = "?") {
    if (documents_ > 1) {
      throw sim::InputError(locator_.at(document_start_), "a second document starts here",
                            "A file holds one document: remove the '---', or split the file.");
    }
    if (!is_core_tag(tag)) {
      throw sim::InputError(at(mark),
                            "YAML reads '!!' as the start of a tag, and this one is not known",
                            "Remove the tag, or quote this expression.");
    }
    Node node;
    node.kind = kind;
    node.source = at(mark);
    return node;
  }

  void pay(const Extent& extent, const sim::Source& source) {
    values_ += extent.values;
    bytes_ += extent.bytes;
    const auto refuse = [&](std::string_view what, std::size_t limit, std::string_view unit) {
      throw sim::InputError(source, fmt::format("{} passes the limit of {} {}", what, limit, unit),
                            "Split or simplify the file.");
    };
    if (values_ > kMaxValues) refuse("the file", kMaxValues, "values");
    if (bytes_ > kMaxExpandedBytes) refuse("the file, expanded,", kMaxExpandedBytes, "bytes");
    if (copied_ > kMaxCopiedValues) refuse("what aliases copy", kMaxCopiedValues, "values");
    if (static_cast<int>(open_.size()) + extent.depth > kMaxNesting) {
      refuse("nesting", kMaxNesting, "levels");
    }
  }

  void pay_for_copy(const Node& node, const sim::Source& source) {
    const Extent extent = extent_of(node);
    copied_ += extent.values;
    pay(extent, source);
  }

  void open(Node node, YAML::anchor_t anchor, bool flow_map) {
    pay({0, 0, 1}, node.source);
    open_.push_back({std::move(node), anchor, flow_map, std::nullopt, 0});
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    add(std::move(closed.node), closed.anchor, 0);
  }

  /// `{a: 1, b}` is legal YAML, and nearly always a comma that was meant as part of a value.
  void refuse_key_without_colon(const Node& key, std::size_t offset) const {
    if (key.quoted) return;
    const std::size_t next = text_.find_first_not_of(" \xFE\t\n", offset + key.text.size());
    if (next != std::string::npos && text_[next] == ':') return;
    const auto digit = [&](std::size_t i) { return text_[i] >= '0' && text_[i] <= '9'; };
    if (offset >= 2 && digit(offset) && text_[offset - 1] == ',' && digit(offset - 2)) {
      throw sim::InputError(key.source, "a comma splits this number in two",
                            "Write a decimal point, as in 0.5, and no thousands separator.");
    }
    throw sim::InputError(key.source, fmt::format("'{}' is a key without a value", key.text),
                          key.text.find(':') != std::string::npos
                              ? "Put a space after the colon."
                              : "Write `key: value`. If it is the rest of the value before the "
                                "comma, quote this expression or text.");
  }

  void add(Node node, YAML::anchor_t anchor, std::size_t offset) {
    if (anchor != YAML::NullAnchor) {
      pay_for_copy(node, node.source);
      anchors_[anchor] = node;
    }
    if (open_.empty()) {
      if (!node.is_null()) root_ = std::move(node);
      return;
    }
    Open& parent = open_.back();
    if (parent.node.is_map() && !parent.key) {
      if (node.text.empty() && !node.quoted) {
        throw sim::InputError(node.source, "a key must be a name",
                              "Name it, or remove the stray colon, comma or bracket.");
      }
      parent.key = std::move(node);
      parent.key_offset = offset;
      return;
    }
    if (parent.key) {
      if (parent.flow_map && node.is_null() && node.text.empty())
        refuse_key_without_colon(*parent.key, parent.key_offset);
      const bool merges = parent.key->text == "<<" && !parent.key->quoted;
      node.key = merges ? std::string(kMergeKey) : std::move(parent.key->text);
      node.key_source = std::move(parent.key->source);
      parent.key.reset();
    }
    pay({1, own_bytes(node), 0}, node.source);
    parent.node.children.push_back(std::move(node));
  }

  const std::string& text_;
  Locator locator_;
  Node root_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  int documents_{};
  int document_start_{};
  std::size_t values_{};
  std::size_t copied_{};
  std::size_t bytes_{};
};

/// yaml-cpp names its own grammar's rules; this names what the author did.
sim::InputError syntax_error(const YAML::Exception& error, const sim::Source& source) {
  const std::string& message = error.msg;
  if (message == YAML::ErrorMsg::MAP_VALUE) {
    return {source, "this colon does not follow a key",
            "Check the indentation, and that the line above has a colon and a space after its key. "
            "If the colon is part of a value, quote this expression or text."};
  }
  if (message == YAML::ErrorMsg::END_OF_MAP || message == YAML::ErrorMsg::END_OF_SEQ ||
      message == YAML::ErrorMsg::BLOCK_ENTRY) {
    return {source, "this does not fit the map or list that it is in",
            "Check its indentation. If a value starts with a quote, a bracket or a dash and then "
            "goes on, quote this expression as a whole."};
  }
  if (message == YAML::ErrorMsg::END_OF_MAP_FLOW || message == YAML::ErrorMsg::END_OF_SEQ_FLOW) {
    return {source, "a comma or a closing bracket is missing before this",
            "Add it. If this is part of a value, quote this expression or text."};
  }
  if (message.starts_with(YAML::ErrorMsg::INVALID_ESCAPE) ||
      message == YAML::ErrorMsg::INVALID_HEX) {
    return {source, "a backslash in double quotes starts an escape, and this one is not valid",
            "Use single quotes, or forward slashes in a path."};
  }
  if (message.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR)) {
    return {source, "this alias names no anchor",
            "Mark a value above it with `&name`. If the '*' is part of a value, quote it."};
  }
  return {source, "invalid YAML: " + unshield(message),
          "If this is part of a value, quote this expression or text."};
}

/// What chat programs and word processors put at the start of the line that has the error.
sim::InputError blame_pasting(const sim::InputError& error, std::string_view text) {
  for (int line = 1; line < error.source().line; ++line) text.remove_prefix(text.find('\n') + 1);
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  if (text.starts_with("```")) {
    return {error.source(), "this is a Markdown code fence", "Remove the lines with ```."};
  }
  if (text.starts_with("– ") || text.starts_with("— ") || text.starts_with("• ")) {
    return {error.source(), "this line starts with a typographic dash or bullet",
            "Start a list's items with '- '."};
  }
  return error;
}

}  // namespace

Node parse(std::string_view bytes, const std::string& file) {
  if (bytes.size() > kMaxFileBytes) {
    throw sim::InputError({file, 1, 1},
                          fmt::format("the file passes the limit of {} bytes", kMaxFileBytes),
                          "Split it.");
  }
  const std::string text = to_clean_utf8(bytes, file);
  TreeBuilder builder(text, file);
  try {
    std::istringstream stream(shield_expressions(text, file));
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    throw blame_pasting(syntax_error(error, Locator(text, file).at(std::max(error.mark.pos, 0))),
                        text);
  } catch (const sim::InputError& error) {
    throw blame_pasting(error, text);
  }
  return std::move(builder).take();
}

Node load(const std::filesystem::path& path, const sim::Source& named_at) {
  return parse(read_file(path, kMaxFileBytes, named_at), display_path(path));
}

Node peek(const std::filesystem::path& path) {
  try {
    return load(path);
  } catch (const sim::InputError&) {
    return {};
  }
}

}  // namespace gaitkeeper::runner::yaml
