#pragma once

#include "core/shared_array.hpp"

namespace keel::detail {

/// Where in a recording a snapshot was taken, so that restoring it is logged as a few bytes.
struct RecordingMark {
    /// Empty for none. Its address names the recording: while a mark holds it, no other recording can have that.
    SharedArray<uint8_t> recording;
    uint32_t record = 0;  ///< The snapshot has the state that this one left.
};

}  // namespace keel::detail
