#include "world/saves/bytes.hpp"

namespace keel::detail::saving {

uint32_t Reader::takeCount(size_t leastSize) {
    uint32_t count = 0;
    take(&count, sizeof count);
    return require(count <= remaining() / leastSize, "a count is more than its bytes could hold") ? count : 0;
}

bool Reader::require(const Status& status) {
    if (!status) {
        const Error& error = status.error();
        fail(error.code == ErrorCode::OutOfMemory ? error.code : ErrorCode::FileMalformed, error.message);
    }
    return ok();
}

void Reader::fail(ErrorCode code, const char* problem) {
    if (!std::exchange(failed_, true))
        error_ = makeError(code, "{}, at byte {}: {}", place_, offset_, problem);
}

Status Reader::finish() {
    require(remaining() == 0, "bytes are left over");
    return status();
}

}  // namespace keel::detail::saving
