#include "io/json.hpp"

#include "io/text.hpp"

#include <nlohmann/json.hpp>

namespace keel::detail::reading {
namespace {

using Json = nlohmann::json;

/// Builds the tree from the parser's events, and stops the parser at a limit.
class TreeBuilder final : public nlohmann::json_sax<Json> {
public:
    TreeBuilder(Json& root, const io::ReadLimits& limits) : slot_(&root), limits_(limits) {}

    const Status& status() const { return status_; }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& value) override { return add(std::move(value)); }
    bool start_object(size_t /*size*/) override { return open(Json::object()); }
    bool start_array(size_t /*size*/) override { return open(Json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    /// The parser's own value comes from strtod, which follows the host's locale and rounding mode.
    bool number_float(number_float_t /*value*/, const string_t& spelling) override {
        std::string word = spelling;
        if (const size_t point = word.find_first_not_of("0123456789+-eE"); point != std::string::npos)
            word[point] = '.';
        const std::optional<double> value = parseNumber(word);
        return value ? add(*value) : stop(malformed(text("the number {} is out of range", inQuotes(word))));
    }

    bool key(string_t& name) override {
        if (open_.back()->contains(name))
            return stop(malformed(text("a JSON object has the key {} twice", inQuotes(name))));
        slot_ = &(*open_.back())[name];
        return true;
    }

    bool parse_error(size_t offset, const std::string& /*token*/, const Json::exception& problem) override {
        std::string_view cause = problem.what();
        cause.remove_prefix(cause.find("] ") + 2);
        const size_t detail = cause.find(" - ");
        const size_t place = cause.find("line ");
        if (detail == std::string_view::npos || place > detail)
            return stop(malformed(text("JSON byte {}: {}", offset, escaped(cause, 120))));
        return stop(malformed(
            text("JSON {}: {}", cause.substr(place, cause.find(':') - place), escaped(cause.substr(detail + 3), 120))));
    }

private:
    bool add(Json value) {
        if (++valueCount_ > limits_.maxJsonValues)
            return stop(beyondLimit(limits_.maxJsonValues, "JSON values", "maxJsonValues"));
        if (!open_.empty() && open_.back()->is_array())
            slot_ = &open_.back()->emplace_back();
        *slot_ = std::move(value);
        return true;
    }

    bool open(Json container) {
        if (open_.size() >= limits_.maxJsonDepth)
            return stop(beyondLimit(limits_.maxJsonDepth, "levels of JSON nesting", "maxJsonDepth"));
        if (!add(std::move(container)))
            return false;
        open_.push_back(slot_);
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    bool stop(const Error& error) {
        status_ = error;
        return false;
    }

    Json* slot_;  ///< Where the next value goes, or the last went.
    const io::ReadLimits& limits_;
    std::vector<Json*> open_;
    uint64_t valueCount_ = 0;
    Status status_;
};

std::string describe(const Json* value) {
    if (value == nullptr)
        return "missing";
    if (value->is_number())
        return text("{}", value->get<double>());
    if (value->is_string())
        return inQuotes(value->get_ref<const std::string&>());
    if (value->is_boolean())
        return text("{}", value->get<bool>());
    return value->is_array() ? text("an array of {}", value->size()) : "an object";
}

}  // namespace

Result<JsonDocument> JsonDocument::parse(std::string_view content, const io::ReadLimits& limits) {
    const auto root = std::make_shared<Json>();
    TreeBuilder builder(*root, limits);
    Json::sax_parse(content.data(), content.data() + content.size(), &builder);
    KEEL_TRY(builder.status());
    JsonDocument document;
    document.root_ = root;
    return document;
}

JsonValue::JsonValue(const Json* value, std::string place)
    : value_(value != nullptr && value->is_null() ? nullptr : value), place_(std::move(place)) {}

JsonValue JsonValue::operator[](std::string_view key) const {
    if (present() && !value_->is_object()) {
        JsonValue blocked = *this;
        blocked.notAnObject_ = true;
        return blocked;
    }
    std::string place = place_.empty() ? std::string(key) : text("{}.{}", place_, key);
    if (!present())
        return {nullptr, std::move(place)};
    const auto member = value_->find(std::string(key));
    return {member == value_->end() ? nullptr : &*member, std::move(place)};
}

JsonValue JsonValue::at(size_t index) const { return {&(*value_)[index], text("{}[{}]", place_, index)}; }

Result<uint32_t> JsonValue::length() const {
    if (!present())
        return 0;
    if (!readable() || !value_->is_array())
        return expected("an array");
    return static_cast<uint32_t>(value_->size());
}

Result<uint64_t> JsonValue::count(std::optional<uint64_t> fallback) const {
    if (!present() && fallback)
        return *fallback;
    const double value = readable() && value_->is_number() ? value_->get<double>() : -1;
    if (value < 0 || value > 0x1p53 || static_cast<double>(static_cast<uint64_t>(value)) != value)
        return expected("a whole number from 0 to 2^53");
    return static_cast<uint64_t>(value);
}

Result<uint32_t> JsonValue::indexInto(const JsonValue& array) const {
    KEEL_LET(index, count());
    KEEL_LET(size, array.length());
    if (index >= size)
        return expected(text("an index into {}, which has {}", array.place(), size));
    return static_cast<uint32_t>(index);
}

Result<JsonValue> JsonValue::itemOf(const JsonValue& array) const {
    KEEL_LET(index, indexInto(array));
    return array.at(index);
}

Result<double> JsonValue::number() const {
    if (!readable() || !value_->is_number())
        return expected("a number");
    return value_->get<double>();
}

Result<double> JsonValue::number(double fallback, double low, double high) const {
    if (!present())
        return fallback;
    KEEL_LET(value, number());
    if (value < low || value > high)
        return expected(text("a number from {:g} to {:g}", low, high));
    return value;
}

Status JsonValue::checkObject() const {
    return !present() || (readable() && value_->is_object()) ? Status{} : expected("an object");
}

Status JsonValue::numbers(std::span<double> values) const {
    if (!present())
        return {};
    if (!readable() || !value_->is_array() || value_->size() != values.size())
        return expected(text("an array of {} numbers", values.size()));
    for (size_t i = 0; i < values.size(); ++i) {
        KEEL_LET(value, at(i).number());
        values[i] = value;
    }
    return {};
}

Result<bool> JsonValue::flag(bool fallback) const {
    if (!present())
        return fallback;
    if (!readable() || !value_->is_boolean())
        return expected("true or false");
    return value_->get<bool>();
}

Result<std::string_view> JsonValue::string() const {
    if (!readable() || !value_->is_string())
        return expected("a string");
    return std::string_view(value_->get_ref<const std::string&>());
}

Error JsonValue::expected(std::string_view what) const {
    return malformed(text("{} is {}; expected {}", place_.empty() ? "the JSON" : place_, describe(value_),
                          notAnObject_ ? "an object" : what));
}

Error JsonValue::refuse(std::string_view cause, ErrorCode code) const { return located(place_, failure(code, cause)); }

}  // namespace keel::detail::reading
