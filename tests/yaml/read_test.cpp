#include "runner/load/yaml/read.h"

#include <gmock/gmock.h>

#include <locale>

#include "tests/support/workspace.h"

namespace gaitkeeper::runner::yaml {
namespace {

using testing::HasSubstr;

Node value_of(const std::string& text) { return *parse("key: " + text, "f").find("key"); }

template <typename Result>
std::string read_error(Result (*read)(const Node&), const std::string& text) {
  return test::error_from([&] { (void)read(value_of(text)); });
}

TEST(YamlRead, WordsAreBooleansOnlyWhereOneIsDue) {
  for (const char* word : {"y", "n", "on", "no", "Null"}) EXPECT_EQ(as_name(value_of(word)), word);
  EXPECT_EQ(as_literal(value_of("no")).value, sim::Value::text("no"));
  EXPECT_TRUE(as_bool(value_of("True")));
  EXPECT_FALSE(as_bool(value_of("off")));
  EXPECT_THAT(read_error(as_bool, "2"), HasSubstr("expected true or false for 'key', not '2'"));
}

TEST(YamlRead, NumbersAreDecimalAndFinite) {
  EXPECT_EQ(as_integer(value_of("010"), 0, 99), 10);
  EXPECT_EQ(as_number(value_of("+.5")), 0.5);
  EXPECT_EQ(as_number(value_of("-1e3")), -1000);
  for (const char* text : {".nan", "-.inf", "1e999"}) {
    EXPECT_THAT(read_error(as_number, text), HasSubstr("finite"));
  }
  for (const char* text : {"nan", "inf", "0x10", "1_000", "3 cm", "--1", "", "[1]"}) {
    EXPECT_THAT(read_error(as_number, text), HasSubstr("expected a number")) << text;
  }
  EXPECT_THAT(read_error(as_number, "0,5"), HasSubstr("decimal point"));
  EXPECT_THAT(read_error(as_literal, "0,5"), HasSubstr("decimal point"));
}

TEST(YamlRead, TheGlobalLocaleChangesNothing) {
  struct German : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new German));
  const double number = as_number(value_of("1.500"));
  std::locale::global(before);
  EXPECT_EQ(number, 1.5);
}

TEST(YamlRead, TimesTakeUnits) {
  for (const char* text : {"0.5", "0.5s", "0.5 s", "500ms", "500 ms"}) {
    EXPECT_EQ(as_seconds(value_of(text)), 0.5) << text;
  }
  EXPECT_TRUE(as_time(value_of("15f")).in_ticks);
  EXPECT_THAT(read_error(as_seconds, "15f"), HasSubstr("no rate"));
  EXPECT_THAT(read_error(as_time, "0.5f"), HasSubstr("whole ticks"));
  EXPECT_THAT(read_error(as_time, "-1s"), HasSubstr("0 or more"));
  EXPECT_THAT(read_error(as_time, "2 minutes"), HasSubstr("expected a time"));
}

TEST(YamlRead, AFractionIsANumberOnlyWhereOneIsDue) {
  EXPECT_EQ(as_number(value_of("-1/4")), -0.25);
  EXPECT_EQ(as_seconds(value_of("1/33 s")), 1.0 / 33);
  EXPECT_EQ(as_literal(value_of("1/4")).value, sim::Value::text("1/4"));
  EXPECT_THAT(read_error(as_seconds, "1/0"), HasSubstr("expected a time"));
  EXPECT_THAT(read_error(as_seconds, "1/2/3"), HasSubstr("expected a time"));
}

TEST(YamlRead, LiteralsKeepTheirType) {
  EXPECT_EQ(as_literal(value_of("3")).value, sim::Value::integer(3));
  EXPECT_EQ(as_literal(value_of("3.0")).value, sim::Value::number(3));
  EXPECT_EQ(as_literal(value_of("'3'")).value, sim::Value::text("3"));
  EXPECT_EQ(as_literal(value_of("2H_Attack")).value, sim::Value::text("2H_Attack"));
  EXPECT_EQ(as_literal(value_of("TRUE")).value, sim::Value::boolean(true));
  EXPECT_EQ(as_literal(value_of("~")).value, sim::Value{});
  EXPECT_EQ(as_literal(value_of("[1, 2, 3]")).value, sim::Value::vector(sim::Vec3(1, 2, 3)));
}

TEST(YamlRead, FieldsSuggestTheNearestKeyAndNameAMissingOne) {
  const Node node = parse("{form: Idle}", "f");
  EXPECT_THAT(
      test::error_from([&] {
        Fields(node, "a transition", {"from", "to"});
      }),
      HasSubstr("f:1:2: error: unknown key 'form' in a transition\n  Did you mean 'from'?"));
  EXPECT_THAT(test::error_from([&] {
                (void)Fields(node, "a thing", {"form", "to"}).need("to");
              }),
              HasSubstr("a thing needs 'to'"));
}

}  // namespace
}  // namespace gaitkeeper::runner::yaml
