#pragma once

#include <cstdio>
#include <string>

namespace keel::soak {

/// What `printf` would print.
template <class First, class... Rest>
std::string text(const char* format, First first, Rest... rest) {
    char buffer[512];
    std::snprintf(buffer, sizeof buffer, format, first, rest...);
    return buffer;
}

}  // namespace keel::soak
