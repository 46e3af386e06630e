#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace gaitkeeper::runner::cli {

struct Argument;

/// A kind of file that a flag writes.
struct OutputKind {
  std::string_view name;
  std::string_view example;
  /// Text near the start of every such file, from every release. The first opens the file.
  std::array<std::string_view, 3> marks;
};

inline constexpr OutputKind kJunitOutput{
    "JUnit report", "report.xml", {"<?xml", "<testsuites", "name=\"gaitkeeper\""}};
inline constexpr OutputKind kHtmlOutput{
    "HTML report",
    "report.html",
    {"<!doctype html>", "default-src 'none'", "<title>gaitkeeper report</title>"}};

/// Throws `InputError` if writing the files that these arguments name would lose anything. Each
/// must be new, empty, a stream or an earlier output of its kind; unread so far; and named once.
void check_outputs(const std::vector<Argument>& arguments);

}  // namespace gaitkeeper::runner::cli
