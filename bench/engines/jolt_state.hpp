#pragma once

// Jolt.h comes before Jolt's other headers.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/StateRecorder.h>

#include <cstring>
#include <vector>

namespace keel::bench {

/// Keeps Jolt's state in one block that is used again, as a game with rollback would. Jolt's own recorder goes through
/// a string stream, which would flatter Keel.
class JoltState final : public JPH::StateRecorder {
public:
    void rewind() { place_ = 0; }

    void WriteBytes(const void* data, std::size_t size) override {
        if (place_ + size > bytes_.size())
            bytes_.resize(2 * (place_ + size));
        std::memcpy(&bytes_[place_], data, size);
        place_ += size;
    }
    void ReadBytes(void* data, std::size_t size) override {
        std::memcpy(data, &bytes_[place_], size);
        place_ += size;
    }
    bool IsEOF() const override { return false; }
    bool IsFailed() const override { return false; }

private:
    std::vector<std::byte> bytes_;
    std::size_t place_ = 0;
};

}  // namespace keel::bench
