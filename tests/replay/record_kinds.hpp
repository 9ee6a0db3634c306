#pragma once

#include "support/catch.hpp"
#include "world/replay/call_codec.hpp"
#include "world/replay/script.hpp"

#include <set>

namespace keel::test {

/// Up to the kind `last`; by default, every call that this release has.
inline void requireEveryKindOfRecord(std::span<const std::byte> file, int last = detail::withAnswers - 1) {
    using namespace detail;
    Script script({});
    script.load(file).value();
    std::set<RecordKind> kinds;
    for (const Record& record : script.records)
        kinds.insert(record.kind);
    for (int code = 0; code <= last; ++code) {
        const auto kind = static_cast<RecordKind>(code);
        INFO("the record of kind " << code);
        CHECK(kinds.contains(kind) == (kind < RecordKind::CutShort || isListedCall(kind)));
    }
}

}  // namespace keel::test
