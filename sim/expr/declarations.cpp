#include <fmt/core.h>

#include <algorithm>

#include "sim/base/suggest.h"
#include "sim/expr/compiler.h"

namespace gaitkeeper::sim::expr {
namespace {

void parse_statements(const std::vector<Statement>& statements) {
  for (const Statement& statement : statements) {
    if (statement.conditional) {
      static_cast<void>(parse_expression(statement.text));
    } else {
      static_cast<void>(parse_statement(statement.text));
    }
    parse_statements(statement.then);
    parse_statements(statement.otherwise);
  }
}

std::string spelling_of(const Literal& literal) {
  const Value& value = literal.value;
  if (value.kind == ValueKind::Text) return '"' + literal.text + '"';
  if (value.is_vector())
    return fmt::format("[{}, {}, {}]", value.data.x, value.data.y, value.data.z);
  return value.is_number() ? fmt::format("{}", value.data.x) : to_string(value, {});
}

}  // namespace

Compiler::Compiler(const Logic& logic, Program& program)
    : logic_(logic), program_(program), clip_type_(Type::one_of(logic.clips)) {
  number(0);  // Instructions without an operand or result name slot 0.
  for (const std::string& name : logic.clips) program_.symbols.add(name);
  for (const std::string& name : *direction_type().choices) program_.symbols.add(name);
  for (Index i = 0; i < count(logic.enums); ++i) {
    declare(logic.enums[i].name, Role::Enum, i).term.type = Type::one_of(logic.enums[i].members);
    for (const std::string& name : logic.enums[i].members) program_.symbols.add(name);
  }
  for (const Declaration& constant : logic.constants) {
    Term& term = declare(constant.name, Role::Constant, kNone).term;
    term = declare_value(constant, true);
    term.constant = true;
  }
  for (const Declaration& parameter : logic.parameters) declare_variable(parameter, true);
  for (const Declaration& variable : logic.variables) declare_variable(variable, false);
  for (Index i = 0; i < count(logic.tables); ++i) declare(logic.tables[i].key, Role::Table, i);
  for (Index i = 0; i < count(logic.defines); ++i) {
    declare_callable(logic.defines[i].signature, Role::Define, i);
    static_cast<void>(parse_expression(logic.defines[i].body));
  }
  for (Index i = 0; i < count(logic.actions); ++i) {
    declare_callable(logic.actions[i].signature, Role::Action, i);
    parse_statements(logic.actions[i].body);
  }
}

Compiler::Entity& Compiler::declare(const Text& name, Role role, Index index) {
  if (!is_identifier(name.text)) {
    throw InputError(name.source, fmt::format("an expression cannot spell '{}'", name.text),
                     "Use letters, digits and _, and no word such as `not` or `true`.");
  }
  const auto [entry, added] =
      entities_.try_emplace(name.text, Entity{.role = role, .index = index, .source = name.source});
  if (!added) {
    throw InputError(name.source, fmt::format("'{}' is declared twice", name.text),
                     fmt::format("Rename it, or the one at {}.", to_string(entry->second.source)));
  }
  return entry->second;
}

void Compiler::declare_callable(const Text& signature, Role role, Index index) {
  const Syntax syntax = parse_expression(signature);
  bool valid = syntax.form == Form::Name || syntax.form == Form::Call;
  std::vector<std::string> parameters;
  for (const Syntax& parameter : syntax.children) {
    valid = valid && parameter.form == Form::Name && index_of(parameters, parameter.text) == kNone;
    parameters.push_back(parameter.text);
  }
  if (!valid) {
    throw InputError(signature.source, fmt::format("'{}' is not a name", signature.text),
                     "Write `name`, or `name(a, b)` with a different name for each argument.");
  }
  declare({syntax.text, signature.source}, role, index).parameters = std::move(parameters);
}

Type Compiler::type_of(const Declaration& declaration, bool may_be_clip) const {
  const std::string& initial = declaration.initial.text;
  const Kind kind = kind_of(declaration.initial.value.kind);
  if (kind == Kind::Nothing) {
    throw InputError(declaration.name.source,
                     fmt::format("'{}' has no initial value", declaration.name.text),
                     "Give one, such as false, 0 or [0, 0]: it sets the type.");
  }
  if (kind != Kind::String && declaration.enum_name.empty()) return {kind};

  std::vector<std::string> names;
  std::vector<Type> fitting;
  for (const EnumDef& declared : logic_.enums) {
    names.push_back(declared.name.text);
    const Type& type = entities_.at(declared.name.text).term.type;
    if (declared.name.text == declaration.enum_name.text) {
      require_name(declared.members, initial, "value", declaration.name.source);
      return type;
    }
    if (type.offers(initial)) fitting.push_back(type);
  }
  if (!declaration.enum_name.empty()) {
    throw_unknown(declaration.enum_name.source, "enum", declaration.enum_name.text, names);
  }
  if (fitting.size() > 1) {
    throw InputError(declaration.name.source, fmt::format("several enums have '{}'", initial),
                     fmt::format("Say which: {{enum: NAME, initial: {}}}.", initial));
  }
  if (!fitting.empty()) return fitting[0];
  if (may_be_clip && direction_type().offers(initial)) return direction_type();
  return may_be_clip && clip_type_.offers(initial) ? clip_type_ : kString;
}

Term Compiler::declare_value(const Declaration& declaration, bool may_be_clip) {
  Term term = allocate(type_of(declaration, may_be_clip));
  store(program_.memory, term.slot, declaration.initial.value);
  if (term.type.kind == Kind::String) program_.symbols.add(declaration.initial.text);
  return term;
}

void Compiler::declare_variable(const Declaration& declaration, bool settable) {
  Term& term = declare(declaration.name, Role::Variable, count(variables_)).term;
  // A parameter that happens to start as a clip's name must still take any string.
  term = declare_value(declaration, !settable);
  term.writable = !settable;
  term.variable = count(variables_);
  VariableInfo info{.name = declaration.name.text,
                    .initial = declaration.initial.value,
                    .settable = settable,
                    .read = false,
                    .source = declaration.name.source};
  if (info.initial.is_number()) info.initial.kind = ValueKind::Number;
  if (info.initial.is_vector() && !settable) info.initial.kind = ValueKind::Vector3;
  if (term.type.choices) info.choices = *term.type.choices;
  variables_.push_back(std::move(info));
  variable_slots_.push_back(term.slot);
}

std::map<std::string, std::string> Compiler::definitions() const {
  std::map<std::string, std::string> texts;
  for (const Declaration& constant : logic_.constants) {
    texts[constant.name.text] = spelling_of(constant.initial);
  }
  for (const auto& [name, entity] : entities_) {
    if (entity.role == Role::Define && entity.parameters.empty()) {
      texts[name] = logic_.defines[entity.index].body.text;
    }
  }
  return texts;
}

void Compiler::check_table(const Table& table, Scope& scope) {
  for (const Table& entry : table.entries) check_table(entry, scope);
  if (table.leaf.empty()) return;
  scope_ = &scope;
  emit_block([&] { compile_leaf(table.leaf, clip_type_); });
}

bool Compiler::has_unused() const {
  return std::any_of(entities_.begin(), entities_.end(), [](const auto& entry) {
    const Role role = entry.second.role;
    return !entry.second.used &&
           (role == Role::Define || role == Role::Table || role == Role::Action);
  });
}

void Compiler::check_unused(Scope& scope) {
  const std::vector<VariableInfo> as_read = variables_;
  const std::size_t latches = program_.latches.size();
  for (const auto& [name, entity] : entities_) {
    if (entity.used || !entity.parameters.empty()) continue;
    if (entity.role == Role::Define) expression(logic_.defines[entity.index].body, scope, {});
    if (entity.role == Role::Action) statements(logic_.actions[entity.index].body, scope);
    if (entity.role == Role::Table) check_table(logic_.tables[entity.index], scope);
  }
  variables_ = as_read;
  program_.latches.resize(latches);
}

}  // namespace gaitkeeper::sim::expr
