// Patches as the game sees them.
#pragma once

#include "dynamics/contacts.hpp"

#include <keel/contacts.hpp>

namespace keel::detail {

/// A patch with its pair's bodies placed at `a` and `b`, and what the last solve made of it.
Contact reportContact(const Bodies& bodies, const Pair& pair, const PatchState& patch, const Placement& a,
                      const Placement& b);

/// The same contact, with `a` and `b` changed over.
Contact reversed(const Contact& contact);

}  // namespace keel::detail
