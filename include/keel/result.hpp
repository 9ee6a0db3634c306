/// @file
/// How a call reports failure.
///
/// Keel throws nothing, with one exception: the `std::vector`s and `Array`s that it fills use the global heap, not an
/// `Allocator`, and `operator new` may throw `std::bad_alloc`. docs/world.md lists those calls, and what is left.
#pragma once

#ifdef Status
#error "Status is a macro, as Xlib.h makes it, and Keel has a class of that name: #undef Status after the X11 headers"
#endif

#include <keel/export.h>

#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

namespace keel {

/// The kind of an `Error`.
enum class ErrorCode : std::uint32_t {
    InvalidArgument = 1,  ///< A value is not finite, has the wrong sign, or contradicts another.
    InvalidId,            ///< An id is null or stale.
    InvalidOperation,     ///< The call does not apply to this object, or not at this time.
    DegenerateGeometry,   ///< A hull has no volume, or a mesh no area.
    LimitExceeded,        ///< A finite value is outside its own range, keel/limits.hpp or a reader's limits.
    OutOfMemory,          ///< The allocator refused.
    FileUnreadable,       ///< A file is missing or cannot be read.
    FileMalformed,        ///< A file breaks its format's rules.
    Unsupported,          ///< A file needs a feature that Keel does not have.
    FileUnwritable,       ///< A file cannot be written. What was at its path is still there.
    FileForeign,          ///< A file is not of the kind that was asked for.
    FileTruncated,        ///< A file ends early.
    FileDamaged,          ///< A file's checksum is wrong.
    FileTooNew,           ///< A file has the format of a later release.
    Desync,               ///< A replay has parted from the run that it recorded.
};

/// Why a call was refused. Making or copying one never allocates.
struct Error {
    ErrorCode code = ErrorCode::InvalidArgument;  ///< For the program to test.
    char message[252] = {};                       ///< Null-terminated; names the field, the value and the mend.
};

#if defined(_GLIBCXX_DEBUG)
// That macro changes the layout of std::vector. Whatever reads a Result calls this function, so with the tag a game and
// a Keel that differ in it fail to link.
[[noreturn, gnu::abi_tag("_GLIBCXX_DEBUG")]] KEEL_API void abortWith(const Error& error);
#endif

/// Prints the error to stderr and aborts: what `value()` does on an error.
[[noreturn]] KEEL_API void abortWith(const Error& error);

/// A value or an error, spelled like `std::expected`.
template <class T>
class Result {
public:
    /// A success.
    /// @{
    Result(const T& value) : value_(value), hasValue_(true) {}
    Result(T&& value) : value_(std::move(value)), hasValue_(true) {}
    /// @}
    /// A failure.
    Result(const Error& error) : error_(error) {}
    /// Copies the value or the error.
    Result(const Result& other) requires std::is_copy_constructible_v<T> { constructFrom(other); }
    /// Moves the value, or copies the error.
    Result(Result&& other) noexcept { constructFrom(std::move(other)); }
    ~Result() { destroy(); }

    /// Takes `other`'s value or error.
    Result& operator=(Result other) noexcept {
        destroy();
        constructFrom(std::move(other));
        return *this;
    }

    /// Whether the call succeeded.
    /// @{
    bool has_value() const { return hasValue_; }
    explicit operator bool() const { return hasValue_; }
    /// @}

    /// The value. On an error, prints its message and aborts.
    ///
    /// On a temporary, `value()` and `*` move it out, but `->` gives an lvalue within the temporary. An `Array` or a
    /// range-for would borrow `readMesh(path)->vertices`, and dangle; `readMesh(path).value().vertices` is safe.
    /// @{
    T& value() & { return check(), value_; }
    const T& value() const& { return check(), value_; }
    T value() && { return check(), std::move(value_); }
    T& operator*() & { return value(); }
    const T& operator*() const& { return value(); }
    T operator*() && { return std::move(*this).value(); }
    T* operator->() { return &value(); }
    const T* operator->() const { return &value(); }
    /// @}

    /// The error, by value from a temporary. Aborts if there is none.
    /// @{
    const Error& error() const& {
        if (hasValue_)
            abortWith({ErrorCode::InvalidOperation, "error() was called on a success; test has_value() first"});
        return error_;
    }
    Error error() && { return error(); }
    /// @}

private:
    void check() const {
        if (!hasValue_)
            abortWith(error_);
    }

    template <class Other>
    void constructFrom(Other&& other) {
        hasValue_ = other.hasValue_;
        if (hasValue_)
            new (&value_) T(std::forward<Other>(other).value_);
        else
            new (&error_) Error(other.error_);
    }

    void destroy() {
        if (hasValue_)
            value_.~T();
    }

    union {
        T value_;
        Error error_;
    };
    bool hasValue_ = false;
};

/// Success, which is the default, or an error.
class Status {
public:
    Status() : result_(true) {}                     ///< Success.
    Status(const Error& error) : result_(error) {}  ///< A failure.

    /// Whether the call succeeded.
    /// @{
    bool has_value() const { return result_.has_value(); }
    explicit operator bool() const { return has_value(); }
    /// @}

    /// On an error, prints its message and aborts.
    void value() const { result_.value(); }
    /// The error, by value from a temporary. Aborts if there is none.
    /// @{
    const Error& error() const& { return result_.error(); }
    Error error() && { return result_.error(); }
    /// @}

private:
    Result<bool> result_;
};

}  // namespace keel
