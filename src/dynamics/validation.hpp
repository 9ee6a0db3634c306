#pragma once

#include "dynamics/rigid_state.hpp"

namespace keel::detail {

enum class Rules : uint8_t {
    All,
    OfStructure,  ///< Not that each body is in its box and has all its pairs, which takes a search round each.
};

/// Checks the parts of the state against each other, and names the first rule that is broken.
Status validate(const RigidState& state, Rules rules = Rules::All);

}  // namespace keel::detail
