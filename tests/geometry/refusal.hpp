#pragma once

#include "support/catch.hpp"

#include <keel/shapes.hpp>

#include <string>

namespace keel::test {

/// Checks that cooking fails with `code`, and with `words` in the message.
template <class Definition>
void checkRefused(const Definition& definition, ErrorCode code, const std::string& words) {
    const Result<Geometry> result = cook(definition);
    CAPTURE(words);
    REQUIRE(!result);
    const std::string message = static_cast<const char*>(result.error().message);
    CAPTURE(message);
    CHECK(result.error().code == code);
    CHECK(message.find(words) != std::string::npos);
}

}  // namespace keel::test
