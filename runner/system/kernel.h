#pragma once

namespace gaitkeeper::runner {

/// Makes mixers use the kernel that `GAITKEEPER_KERNEL` names, if it is set. Throws `InputError`
/// for one that this processor cannot run.
void choose_kernel_from_environment();

}  // namespace gaitkeeper::runner
