#pragma once

#include <cstdint>
#include <vector>

#include "sim/base/index.h"
#include "sim/base/value.h"
#include "sim/expr/syntax.h"
#include "sim/expr/type.h"
#include "sim/math/time.h"

namespace gaitkeeper::sim::expr {

/// Every variable, constant and intermediate value has a slot of its own here. A vector has three.
using Memory = std::vector<double>;
using Slot = std::int32_t;

enum class Op : std::uint8_t {
  Copy,
  Add,
  Subtract,
  Multiply,
  Divide,
  Less,
  LessOrEqual,
  Equal,
  Not,
  Skip,        ///< The next `b` instructions.
  SkipIf,      ///< The same, if slot `a` is true.
  SkipUnless,  ///< The same, if it is false.
  Function,    ///< Number `b` of `functions()`, on the slots from `a`.
  Host,        ///< `Host::call` of function `b` and subject `c`, on the slots from `a`.
  MissingKey,  ///< A table has no entry for the value in slot `a`.
};

struct Instruction {
  Op op{};
  Slot to{};
  Slot a{};
  std::int32_t b{};
  std::int32_t c{};
  Index origin{};  ///< The text to blame for a NaN.
};

struct Block {
  Index begin{};
  Index end{};

  [[nodiscard]] bool empty() const { return begin == end; }
};

struct Expression {
  Block code;
  Slot slot{kNone};  ///< Holds the value once `code` has run.
  Kind kind{};
  bool constant{};  ///< Its value is in `Program::memory` already.

  [[nodiscard]] bool present() const { return slot != kNone; }
};

/// Stores what one `prev` will read in the next tick.
struct Latch {
  Block sample;  ///< Empty, or takes the value early in the tick for `keep` to store.
  Block keep;
};

/// The parts of a program that belong to one module: ranges of slots, and of latches.
struct Module {
  std::vector<Block> slots;
  std::vector<Block> latches;
};

/// All the rules and statements of one graph or scenario.
struct Program {
  std::vector<Instruction> code;
  Memory memory;  ///< As a run starts.
  std::vector<Text> origins;
  std::vector<Latch> latches;  ///< Inner ones come first.
  std::vector<Module> modules;
  Symbols symbols;
};

/// Answers the calls that a `Scope` compiled.
class Host {
 public:
  virtual ~Host() = default;
  virtual void call(int function, Index subject, const double* arguments, double* result) = 0;
  /// For errors.
  [[nodiscard]] virtual Ticks tick() const = 0;
};

/// Throws an `InputError` that names the expression and tick if a value is not finite.
void execute(const Program& program, Block block, Memory& memory, Host& host);

/// A number, a symbol, or 0 or 1.
[[nodiscard]] inline double evaluate(const Program& program, const Expression& expression,
                                     Memory& memory, Host& host) {
  if (!expression.code.empty()) execute(program, expression.code, memory, host);
  return memory[expression.slot];
}

[[nodiscard]] Value evaluate_value(const Program& program, const Expression& expression,
                                   Memory& memory, Host& host);

/// Call once before the first tick, so that `prev` starts from the initial values.
void prime_latches(const Program& program, Memory& memory, Host& host);
/// Puts a module's variables back as they were before the first tick, and primes its latches.
void reset_module(const Program& program, Index module, Memory& memory, Host& host);
/// Call in each tick at the moment that `Scope::samples_early` stands for, if any scope does.
void sample_latches(const Program& program, Memory& memory, Host& host);
/// Call at the end of each tick.
void advance_latches(const Program& program, Memory& memory, Host& host);

[[nodiscard]] inline Value load(const Memory& memory, Slot slot, ValueKind kind) {
  if (!Value{kind}.is_vector()) return {kind, {memory[slot], 0, 0}};
  return {kind, {memory[slot], memory[slot + 1], memory[slot + 2]}};
}

inline void store(Memory& memory, Slot slot, const Value& value) {
  for (int i = 0; i < (value.is_vector() ? 3 : 1); ++i) memory[slot + i] = value.data[i];
}

}  // namespace gaitkeeper::sim::expr
