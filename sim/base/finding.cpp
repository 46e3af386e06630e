#include "sim/base/finding.h"

#include "sim/base/table.h"

namespace gaitkeeper::sim {
namespace {

using enum FindingCode;

constexpr Table<FindingCode, FindingTraits> kFindingTraits{{
    {AmbiguousTransition, "ambiguous-transition"},
    {AutoDrift, "auto-drift"},
    {ClipsUnread, "clips-unread"},
    {DeepInterruption, "deep-interruption", kNeedsRun | kDependsOnBudget},
    {Flicker, "flicker", kNeedsRun | kFollowsPresses},
    {FootSlide, "foot-slide", kNeedsRun | kDependsOnFeet},
    {IgnoredSetting, "ignored-setting"},
    {ImportDiffers, "import-differs"},
    {InvalidExpression, "invalid-expression", kMisleadsTrace},
    {MissingClip, "missing-clip", kMisleadsTrace},
    {MissingSlot, "missing-slot", kMisleadsTrace, 2},
    {NotRecorded, "not-recorded", 0, 2},
    {NotifyDoubled, "notify-doubled", kNeedsRun},
    {NotifyDropped, "notify-dropped", kNeedsRun},
    {OpenInput, "open-input", kMisleadsTrace},
    {OverrideLost, "override-lost"},
    {PhaseMismatch, "phase-mismatch"},
    {ScriptIgnored, "script-ignored"},
    {ShadowedTransition, "shadowed-transition"},
    {StuckState, "stuck-state"},
    {UnfedVariable, "unfed-variable", kNeedsRun},
    {UnknownFilterPath, "unknown-filter-path"},
    {UnreachableState, "unreachable-state", kExcusedByRequest},
    {Unsupported, "unsupported", kMisleadsTrace},
    {UnusedInput, "unused-input"},
    {WeightPop, "weight-pop", kNeedsRun | kFollowsSteps},
}};
static_assert(has_every_row(kFindingTraits, &FindingTraits::code));

}  // namespace

std::span<const FindingTraits> finding_traits() { return kFindingTraits; }

}  // namespace gaitkeeper::sim
