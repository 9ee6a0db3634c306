#pragma once

#include <cstdio>
#include <cstdlib>

namespace keel::test {

/// Aborts unless it holds, so that the fuzzer keeps the input.
inline void require(bool holds, const char* rule) {
    if (holds)
        return;
    std::fprintf(stderr, "fault: %s\n", rule);
    std::abort();
}

}  // namespace keel::test
