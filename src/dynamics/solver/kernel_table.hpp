// Every kernel, for one lane type. Each instruction set's source file includes this and nothing more.
#pragma once

#include "dynamics/joints/joint_kernels.hpp"
#include "dynamics/solver/body_kernels.hpp"
#include "dynamics/solver/bounce_kernel.hpp"
#include "dynamics/solver/contact_kernels.hpp"
#include "dynamics/solver/medium_kernel.hpp"

namespace keel::detail {

template <class F>
consteval Kernels makeKernels(Simd simd) {
    return {.simd = simd,
            .width = Lanes<F>::width,
            .bodyBundleBytes = sizeof(BodyBundle<F>),
            .contactBundleBytes = sizeof(ContactBundle<F>),
            .jointBundleBytes = JointKernels<F>::bundleBytes,
            .loadBodies = BodyKernels<F>::load,
            .accelerate = BodyKernels<F>::accelerate,
            .applyMedium = MediumKernel<F>::apply,
            .beginCompanion = BodyKernels<F>::beginCompanion,
            .endCompanion = BodyKernels<F>::endCompanion,
            .moveBodies = BodyKernels<F>::move,
            .storeBodies = BodyKernels<F>::store,
            .prepareContacts = ContactPreparation<F>::prepare,
            .pushContacts = ContactKernels<F>::push,
            .relaxContacts = ContactKernels<F>::relax,
            .finishContacts = ContactKernels<F>::finish,
            .bounceContacts = BounceKernel<F>::bounce,
            .prepareJoints = JointKernels<F>::prepare,
            .pushJoints = JointKernels<F>::push,
            .relaxJoints = JointKernels<F>::relax,
            .finishJoints = JointKernels<F>::finish};
}

}  // namespace keel::detail
