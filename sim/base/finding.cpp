#include "sim/base/finding.h"

#include "sim/base/table.h"

namespace gaitkeeper::sim {
namespace {

using enum FindingCode;

constexpr Table<FindingCode, FindingTraits> kFindingTraits{{
    {AmbiguousTransition, "ambiguous-transition"},
    {AutoDrift, "auto-drift"},
    {ClipsUnread, "clips-unread"},
    {DeepInterruption, "deep-interruption"},
    {Flicker, "flicker"},
    {FootSlide, "foot-slide"},
    {IgnoredSetting, "ignored-setting"},
    {ImportDiffers, "import-differs"},
    {InvalidExpression, "invalid-expression"},
    {MissingClip, "missing-clip"},
    {NotRecorded, "not-recorded", 2},
    {NotifyDoubled, "notify-doubled"},
    {NotifyDropped, "notify-dropped"},
    {OpenInput, "open-input"},
    {OverrideLost, "override-lost"},
    {PhaseMismatch, "phase-mismatch"},
    {ScriptIgnored, "script-ignored"},
    {ShadowedTransition, "shadowed-transition"},
    {StuckState, "stuck-state"},
    {UnfedVariable, "unfed-variable"},
    {UnknownFilterPath, "unknown-filter-path"},
    {UnreachableState, "unreachable-state"},
    {Unsupported, "unsupported"},
    {UnusedInput, "unused-input"},
    {WeightPop, "weight-pop"},
}};
static_assert(has_every_row(kFindingTraits, &FindingTraits::code));

}  // namespace

std::span<const FindingTraits> finding_traits() { return kFindingTraits; }

}  // namespace gaitkeeper::sim
