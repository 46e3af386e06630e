#include <fmt/core.h>

#include <utility>

#include "sim/expr/compiler.h"

namespace gaitkeeper::sim::expr {

Block Compiler::statements(std::span<const Statement> statements, Scope& scope) {
  if (statements.empty()) return {};
  scope_ = &scope;
  Context context{&statements[0].text};
  return emit_block([&] { within(context, [&] { compile_statements(statements); }); });
}

void Compiler::compile_statements(std::span<const Statement> statements) {
  // A copy, so that a `let` ends with its list.
  Context context = *context_;
  within(context, [&] {
    for (const Statement& statement : statements) {
      context.text = &statement.text;
      context.origin = kNone;
      if (statement.conditional) {
        compile_conditional(statement);
      } else {
        compile_simple(statement.text);
      }
    }
  });
}

void Compiler::compile_conditional(const Statement& statement) {
  const Term condition = compile_as(parse_expression(statement.text), kBool);
  const Index otherwise = emit(Op::SkipUnless, 0, condition.slot);
  compile_statements(statement.then);
  const Index done = emit(Op::Skip, 0, 0);
  land_skip(otherwise);
  compile_statements(statement.otherwise);
  land_skip(done);
}

void Compiler::compile_simple(const Text& text) {
  const StatementSyntax statement = parse_statement(text);
  if (statement.operation.empty()) {
    if (compile_form(statement.value, kNothing).type.kind == Kind::Nothing) return;
    fail(statement.value, "this statement does nothing", "Assign it: name = value.");
  }
  if (statement.declares) {
    const Term value = compile(statement.value);
    Term local = allocate(value.type);
    local.writable = true;
    copy(value, local);
    context_->locals[statement.target.text] = {local};
    return;
  }
  const Term target = compile_target(statement.target, kNothing);
  Term value = compile(statement.value, target.type);
  if (statement.operation != "=") {
    value = arithmetic(statement.value, statement.operation[0], target, value);
  }
  require(statement.value, value, target.type);
  scope_->assigned(target, value);
  copy(value, target);
}

Term Compiler::compile_target(const Syntax& syntax, const Type& wanted) {
  const bool outer = std::exchange(in_target_, true);
  Term term = compile(syntax);
  in_target_ = outer;
  if (!term.writable) {
    fail(syntax, fmt::format("cannot assign to '{}'", dotted_name(syntax)),
         "Statements write the names under `variables`; a scenario sets `parameters`.");
  }
  if (wanted.kind != Kind::Nothing) require(syntax, term, wanted);
  return term;
}

void Compiler::begin_expansion(Entity& entity, const Syntax& use) {
  std::string usage;
  for (const std::string& name : entity.parameters) usage += (usage.empty() ? "" : ", ") + name;
  require_arguments(use, count(entity.parameters), count(entity.parameters), usage);
  if (entity.expanding) {
    fail(use, fmt::format("'{}' is defined in terms of itself", use.text),
         "Use a variable for a value that depends on its own past.");
  }
  entity.used = true;
  entity.expanding = true;
}

Term Compiler::expand_action(Entity& entity, const Syntax& use) {
  begin_expansion(entity, use);
  const Action& action = entity.logic->actions[entity.index];
  Context inner{&action.signature};
  for (Index i = 0; i < count(entity.parameters); ++i) {
    const Term value = compile(use.children[i]);
    const Term argument = allocate(value.type);
    copy(value, argument);
    inner.locals[entity.parameters[i]] = {argument};
  }
  within(inner, [&] { compile_statements(action.body); });
  entity.expanding = false;
  return {};
}

}  // namespace gaitkeeper::sim::expr
