// Numbers to and from little-endian bytes. Both sides remember their first failure and carry on harmlessly, so a caller
// asks for `status()` once, before it trusts what it has.
#pragma once

#include "core/buffer.hpp"
#include "core/error.hpp"

#include <bit>

namespace keel::detail::saving {

static_assert(std::endian::native == std::endian::little);

using Bytes = std::span<const std::byte>;

class ShapesWritten;
class ShapesRead;
class Watch;

class Writer {
public:
    explicit Writer(const Allocator& allocator) : bytes_(allocator) {}

    void append(const void* data, size_t size) {
        const size_t at = bytes_.size();
        if (!bytes_.resize(at + size))
            refuse();
        else if (size != 0)
            std::memcpy(bytes_.data() + at, data, size);
    }

    /// Fills in a number for which room was left at `offset`.
    template <class Number>
    void overwrite(size_t offset, Number value) {
        if (!refused_)
            std::memcpy(bytes_.data() + offset, &value, sizeof value);
    }

    /// Notes that memory was refused.
    void refuse() { refused_ = true; }
    Status status() const { return refused_ ? Status(outOfMemory("a file's bytes")) : Status(); }

    Bytes bytes() const { return bytes_; }
    size_t size() const { return bytes_.size(); }
    const Allocator& allocator() const { return bytes_.allocator(); }

    /// Forgets the bytes and any refusal, and keeps the memory.
    void clear() {
        bytes_.clear();
        refused_ = false;
    }

    ShapesWritten* shapes = nullptr;  ///< Needed to write a `Geometry`.
    Watch* watch = nullptr;           ///< If set, learns what is written at one offset.
    bool finiteOnly = false;          ///< Writes zero for a number that is not finite.

private:
    Buffer<std::byte> bytes_;
    bool refused_ = false;
};

/// Which floating-point values a reader lets through.
enum class Floats : uint8_t { Any, NotNan, Finite };

class Reader {
public:
    /// `place` starts each error's message, as in "the bodies", and must outlive the reader.
    Reader(Bytes bytes, const char* place, const Allocator& allocator = {})
        : bytes_(bytes), place_(place), allocator_(allocator) {}

    /// Gives zeros once it has failed.
    void take(void* data, size_t size) {
        if (const Bytes taken = takeBytes(size); !taken.empty())
            std::memcpy(data, taken.data(), size);
        else if (size != 0)
            std::memset(data, 0, size);
    }

    /// Empty once it has failed.
    Bytes takeBytes(size_t size) {
        if (!require(size <= remaining(), "it ends in the middle of a value"))
            return {};
        return bytes_.subspan(std::exchange(offset_, offset_ + size), size);
    }

    /// A count of items that take at least `leastSize` bytes each, and so is in proportion to what is left.
    uint32_t takeCount(size_t leastSize);

    /// Fails with `FileMalformed` unless the condition holds. Returns whether all is still well.
    bool require(bool condition, const char* problem) {
        if (!condition)
            fail(ErrorCode::FileMalformed, problem);
        return ok();
    }
    /// Likewise for a call that refuses what was read. A lack of memory keeps its own code.
    bool require(const Status& status);
    bool requireMemory(bool granted) { return granted ? ok() : require(outOfMemory("a file's contents")); }
    void fail(ErrorCode code, const char* problem);

    bool ok() const { return !failed_; }
    Status status() const { return failed_ ? Status(error_) : Status(); }
    /// The status, where bytes that are left over are an error too.
    Status finish();

    size_t remaining() const { return failed_ ? 0 : bytes_.size() - offset_; }
    size_t offset() const { return offset_; }
    const Allocator& allocator() const { return allocator_; }

    Floats floats = Floats::Any;
    ShapesRead* shapes = nullptr;  ///< Needed to read a `Geometry`.

private:
    Bytes bytes_;
    size_t offset_ = 0;
    const char* place_;
    Allocator allocator_;
    bool failed_ = false;
    Error error_;
};

}  // namespace keel::detail::saving
