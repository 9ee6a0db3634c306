// Changing large parts of a world at once.
#pragma once

namespace keel {

struct BatchOptions {
    bool wakeNeighbours = true;
};

struct HeightfieldPatch;

}  // namespace keel
