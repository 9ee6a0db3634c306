#pragma once

#include <initializer_list>

namespace keel::detail {

/// An enumerator's name, given all of them in order.
template <class Enum>
const char* nameAmong(Enum value, std::initializer_list<const char*> names) {
    const auto place = static_cast<unsigned>(value);
    return place < names.size() ? names.begin()[place] : "unknown";
}

}  // namespace keel::detail
