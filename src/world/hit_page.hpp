#pragma once

#include "math/scalar.hpp"

#include <span>

namespace keel::detail {

/// The earliest hits that follow those of the last page, in the order that `isEarlier` gives. A query allocates
/// nothing, so a ray or a cast with more hits than fit is walked again.
template <class Item, uint32_t capacity, bool (*isEarlier)(const Item&, const Item&)>
class HitPage {
public:
    std::span<const Item> hits() const { return {hits_, count_}; }
    bool isFull() const { return count_ == capacity; }

    void add(const Item& hit) {
        if (!isEarlier(after_, hit) || (isFull() && !isEarlier(hit, hits_[count_ - 1])))
            return;
        count_ = min(count_ + 1, capacity);
        uint32_t place = count_ - 1;
        for (; place > 0 && isEarlier(hit, hits_[place - 1]); --place)
            hits_[place] = hits_[place - 1];
        hits_[place] = hit;
        reach = isFull() ? hits_[count_ - 1].fraction : 1;
    }

    /// Empties a full page, for the next walk.
    void turn() {
        after_ = hits_[count_ - 1];
        count_ = 0;
        reach = 1;
    }

    float reach = 1;  ///< The fraction past which a hit would not fit.

private:
    Item after_{.fraction = -1};
    Item hits_[capacity];
    uint32_t count_ = 0;
};

}  // namespace keel::detail
