#include "sim/expr/program.h"

#include <fmt/core.h>

#include <cmath>

#include "sim/expr/functions.h"

namespace gaitkeeper::sim::expr {
namespace {

[[noreturn]] void fail_not_finite(const Text& origin, double value, Ticks tick) {
  throw InputError(origin.source,
                   fmt::format("`{}` gives {} in tick {}", origin.text,
                               std::isnan(value) ? "NaN" : "infinity", tick),
                   "Guard the division or the function's argument, for example with if().");
}

[[noreturn]] void fail_missing_key(const Text& origin, Ticks tick) {
  throw InputError(origin.source,
                   fmt::format("`{}` has no entry for its key in tick {}", origin.text, tick),
                   "Add the entry or a `default` one, or keep the key in range.");
}

}  // namespace

void execute(const Program& program, Block block, Memory& memory, Host& host) {
  double* const slots = memory.data();
  for (Index at = block.begin; at < block.end; ++at) {
    const Instruction& step = program.code[at];
    const double a = slots[step.a];
    double& to = slots[step.to];
    switch (step.op) {
      case Op::Copy:
        to = a;
        break;
      case Op::Add:
        to = a + slots[step.b];
        break;
      case Op::Subtract:
        to = a - slots[step.b];
        break;
      case Op::Multiply:
        to = a * slots[step.b];
        break;
      case Op::Divide:
        to = a / slots[step.b];
        break;
      // The margin of "has reached", so that a timer which a graph sums itself ends on time.
      case Op::Less:
        to = static_cast<double>(a - slots[step.b] < -kTimeMargin);
        break;
      case Op::LessOrEqual:
        to = static_cast<double>(a - slots[step.b] <= kTimeMargin);
        break;
      case Op::Equal:
        to = static_cast<double>(std::abs(a - slots[step.b]) <= kTimeMargin);
        break;
      case Op::Not:
        to = static_cast<double>(a == 0);
        break;
      case Op::Skip:
        at += step.b;
        break;
      case Op::SkipIf:
        if (a != 0) at += step.b;
        break;
      case Op::SkipUnless:
        if (a == 0) at += step.b;
        break;
      case Op::Function:
        functions()[step.b].apply(&slots[step.a], &to);
        break;
      case Op::Host:
        host.call(step.b, step.c, &slots[step.a], &to);
        break;
      case Op::MissingKey:
        fail_missing_key(program.origins[step.origin], host.tick());
    }
    if (!std::isfinite(to)) fail_not_finite(program.origins[step.origin], to, host.tick());
  }
}

Value evaluate_value(const Program& program, const Expression& expression, Memory& memory,
                     Host& host) {
  execute(program, expression.code, memory, host);
  return load(memory, expression.slot, value_kind_of(expression.kind));
}

static void prime(const Program& program, Block latches, Memory& memory, Host& host) {
  for (Index i = latches.begin; i < latches.end; ++i) {
    execute(program, program.latches[i].sample, memory, host);
    execute(program, program.latches[i].keep, memory, host);
  }
}

void prime_latches(const Program& program, Memory& memory, Host& host) {
  prime(program, {0, count(program.latches)}, memory, host);
}

void reset_module(const Program& program, Index module, Memory& memory, Host& host) {
  for (const Block& slots : program.modules[module].slots) {
    for (Slot slot = slots.begin; slot < slots.end; ++slot) memory[slot] = program.memory[slot];
  }
  for (const Block& latches : program.modules[module].latches) {
    prime(program, latches, memory, host);
  }
}

void sample_latches(const Program& program, Memory& memory, Host& host) {
  for (const Latch& latch : program.latches) execute(program, latch.sample, memory, host);
}

void advance_latches(const Program& program, Memory& memory, Host& host) {
  // Outer ones first, so that prev(prev(x)) reads the inner one before it moves on.
  for (Index i = count(program.latches) - 1; i >= 0; --i) {
    execute(program, program.latches[i].keep, memory, host);
  }
}

}  // namespace gaitkeeper::sim::expr
