#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/model/model.h"

namespace gaitkeeper::test {

/// A character of a native graph that is given as YAML text, to step and question by name.
class Native {
 public:
  explicit Native(const std::string& yaml, double rate = 60, bool poses = false);

  Native& set(const std::string& parameter, bool value);
  Native& set(const std::string& parameter, double value);
  Native& set(const std::string& parameter, int value);
  Native& set(const std::string& parameter, const char* value);
  Native& step(int ticks = 1);
  Native& hitch(int ticks);
  /// Steps once, and returns why.
  sim::Explanation explain();

  [[nodiscard]] const sim::Catalog& catalog() const { return model_->catalog(); }
  [[nodiscard]] const sim::Frame& frame() const { return character_->frame(); }
  [[nodiscard]] const sim::Pose& pose() const { return *character_->pose(); }

  /// Empty while the machine is not running.
  [[nodiscard]] std::string state(sim::Index machine = 0) const;
  [[nodiscard]] double weight(const std::string& state, sim::Index machine = 0) const;
  [[nodiscard]] double clip_weight(const std::string& clip) const;
  /// NaN if the clip has no weight.
  [[nodiscard]] double clip_time(const std::string& clip) const;
  [[nodiscard]] double curve(const std::string& name) const;
  [[nodiscard]] const sim::Value& value(const std::string& variable) const;
  [[nodiscard]] double number(const std::string& variable) const { return value(variable).data.x; }
  [[nodiscard]] std::string text(const std::string& variable) const;
  [[nodiscard]] std::vector<std::string> finding_codes() const;

  /// The events so far whose type starts so, as "29 notify foot_l" or "3 transition A>B".
  [[nodiscard]] std::vector<std::string> log(const std::string& type = "") const;

  sim::Controls controls;

 private:
  Native& apply(const std::string& parameter, const sim::Literal& literal);
  void advance(int span, sim::Explanation* explanation);

  std::shared_ptr<const sim::Model> model_;
  std::unique_ptr<sim::Character> character_;
  std::vector<std::string> log_;
};

[[nodiscard]] std::shared_ptr<const sim::Model> native_model(const std::string& yaml);

/// What loading the graph says, or "no error".
[[nodiscard]] std::string native_error(const std::string& yaml);

}  // namespace gaitkeeper::test
