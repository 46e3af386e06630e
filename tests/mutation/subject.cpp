#include "tests/mutation/subject.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <sstream>

#include "tests/support/paths.h"

namespace gaitkeeper::test {
namespace {

constexpr char kReference = '\x01';
constexpr std::string_view kInRange = " in ";

std::string as_floats(const std::string& text) {
  std::istringstream numbers(text);
  std::string bytes;
  for (float number = 0; numbers >> number;) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
  }
  return bytes;
}

std::vector<std::string> split_choices(const std::string& text) {
  std::vector<std::string> choices(1);
  for (const char c : text) {
    if (c == '|') {
      choices.emplace_back();
    } else {
      choices.back() += c;
    }
  }
  return choices;
}

}  // namespace

Subject::Subject(const std::string& folder) {
  for (const auto& entry :
       std::filesystem::directory_iterator(source_dir() / "tests/mutation" / folder)) {
    std::ifstream file(entry.path());
    files_[entry.path().filename().string()].assign(std::istreambuf_iterator<char>(file), {});
  }
  for (auto& [name, text] : files_) text = extract_fields(text, name);
}

std::string Subject::extract_fields(std::string text, const std::string& file) {
  // The first mark to close has none inside it.
  for (std::size_t close = 0;
       (close = std::min(text.find("»"), text.find("›"))) != std::string::npos;) {
    const bool neutral = text.find("›") == close;
    const std::string opener = neutral ? "‹" : "«";
    const std::size_t open = text.rfind(opener, close);
    std::string inside = text.substr(open + opener.size(), close - open - opener.size());
    const auto lines = std::count(inside.begin(), inside.end(), '\n');
    int field = field_count();
    if (inside.starts_with('$')) {
      const std::string name = inside.substr(0, inside.find(' '));
      field = named_.try_emplace(name, field).first->second;
      inside.erase(0, name.size() + 1);
    }
    if (field == field_count()) fields_.emplace_back();
    if (!inside.empty()) {
      const auto line =
          std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(open), '\n');
      fields_[field] = {fmt::format("{}:{}", file, line + 1), neutral, split_choices(inside)};
    }
    // The line ends stay inside the reference, so that later lines keep their numbers.
    text.replace(open, close + opener.size() - open,
                 fmt::format("{0}{1}{2}{0}", kReference, field, std::string(lines, '\n')));
  }
  return text;
}

Edit Subject::draw(int field, sim::Random& random) const {
  const std::vector<std::string>& choices = fields_[field].choices;
  if (choices.size() > 1)
    return {field, choices[1 + random.below(static_cast<int>(choices.size()) - 1)]};
  const std::string range = choices[0].substr(choices[0].find(kInRange) + kInRange.size());
  const double lowest = std::stod(range.substr(0, range.find("..")));
  const double highest = std::stod(range.substr(range.find("..") + 2));
  // An end of the range is often a special case, such as a fade of no length.
  return {field,
          fmt::format("{:.3f}", random.chance(0.15) ? lowest : random.between(lowest, highest))};
}

std::string Subject::describe(const Edit& edit) const {
  return fmt::format("{}: {} → {}", fields_[edit.field].place,
                     fill(fmt::format("{0}{1}{0}", kReference, edit.field), {}),
                     fill(edit.text, {}));
}

std::string Subject::fill(const std::string& text, const std::vector<Edit>& edits) const {
  const std::size_t open = text.find(kReference);
  if (open == std::string::npos) return text;
  const int field = std::stoi(text.substr(open + 1, 8));
  const std::vector<std::string>& choices = fields_[field].choices;
  std::string chosen =
      choices.size() > 1 ? choices[0] : choices[0].substr(0, choices[0].find(kInRange));
  for (const Edit& edit : edits) {
    if (edit.field == field) chosen = edit.text;
  }
  return text.substr(0, open) + fill(chosen, edits) +
         fill(text.substr(text.find(kReference, open + 1) + 1), edits);
}

void Subject::write(Workspace& workspace, const std::vector<Edit>& edits) const {
  for (const auto& [name, text] : files_) {
    const bool binary = name.ends_with(".bin.txt");
    workspace.write("scenarios/" + name.substr(0, name.size() - (binary ? 4 : 0)),
                    binary ? as_floats(fill(text, edits)) : fill(text, edits));
  }
}

}  // namespace gaitkeeper::test
