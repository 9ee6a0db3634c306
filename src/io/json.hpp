// JSON, with limits on parsing, and typed reads whose errors name the place.
#pragma once

#include "io/report.hpp"

#include <keel/io.hpp>

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <optional>

namespace keel::detail::reading {

/// A place in a document, such as `nodes[3].mesh`, which may hold nothing. A read of the wrong type is an error, and
/// so is any read through something that should have been an object. `null` counts as absent.
class JsonValue {
public:
    bool present() const { return value_ != nullptr; }
    const std::string& place() const { return place_; }

    JsonValue operator[](std::string_view key) const;
    /// `index` is below `length()`.
    JsonValue at(size_t index) const;

    /// Of an array; 0 if absent.
    Result<uint32_t> length() const;
    /// A whole number from 0 to 2^53. Without a fallback, it must be present.
    Result<uint64_t> count(std::optional<uint64_t> fallback = {}) const;
    /// A position in `array`.
    Result<uint32_t> indexInto(const JsonValue& array) const;
    /// The item of `array` at this position.
    Result<JsonValue> itemOf(const JsonValue& array) const;
    /// Always finite.
    Result<double> number() const;
    /// From `low` to `high`, or `fallback` if it is absent.
    Result<double> number(double fallback, double low, double high) const;
    /// An array of just as many numbers. If it is absent, they keep their values.
    Status numbers(std::span<double> values) const;
    /// Refuses anything but an object, or nothing.
    Status checkObject() const;
    Result<bool> flag(bool fallback) const;
    Result<std::string_view> string() const;

    /// "<place> is <value>; expected <what>".
    Error expected(std::string_view what) const;
    /// "<place>: <cause>".
    Error refuse(std::string_view cause, ErrorCode code = ErrorCode::FileMalformed) const;

private:
    friend class JsonDocument;
    JsonValue(const nlohmann::json* value, std::string place);
    bool readable() const { return present() && !notAnObject_; }

    const nlohmann::json* value_;
    std::string place_;
    bool notAnObject_ = false;  ///< A key was asked of this value, which has none.
};

class JsonDocument {
public:
    static Result<JsonDocument> parse(std::string_view content, const io::ReadLimits& limits);

    JsonValue root() const { return {root_.get(), ""}; }

private:
    std::shared_ptr<const nlohmann::json> root_;
};

}  // namespace keel::detail::reading
