#include "io/gltf/physics/surfaces.hpp"

#include <algorithm>
#include <map>

namespace keel::detail::reading::gltf {
namespace {

/// Each is judged against every other.
constexpr uint32_t mostFilters = 1024;
constexpr uint32_t mostSystemsInList = 256;

Result<Combine> readCombine(const JsonValue& field) {
    if (!field.present())
        return Combine::WeakAverage;
    KEEL_LET(word, field.string());
    for (const auto& [name, rule] : {std::pair("average", Combine::Average),
                                     {"minimum", Combine::Minimum},
                                     {"maximum", Combine::Maximum},
                                     {"multiply", Combine::Multiply}}) {
        if (word == name)
            return rule;
    }
    return field.expected("average, minimum, maximum or multiply");
}

using Systems = std::vector<uint32_t>;  ///< Rising.
using SystemNumbers = std::map<std::string_view, uint32_t>;

Result<Systems> readSystems(const JsonValue& list, SystemNumbers& numbers) {
    KEEL_LET(count, list.length());
    if (count > mostSystemsInList)
        return list.refuse(text("it has {} systems; give at most {}", count, mostSystemsInList),
                           ErrorCode::LimitExceeded);
    Systems systems;
    for (uint32_t i = 0; i < count; ++i) {
        KEEL_LET(name, list.at(i).string());
        systems.push_back(numbers.try_emplace(name, static_cast<uint32_t>(numbers.size())).first->second);
    }
    std::sort(systems.begin(), systems.end());
    return systems;
}

bool shareSystem(const Systems& one, const Systems& other) {
    for (size_t i = 0, k = 0; i < one.size() && k < other.size(); ++(one[i] < other[k] ? i : k)) {
        if (one[i] == other[k])
            return true;
    }
    return false;
}

struct FilterRule {
    Systems own;
    std::optional<Systems> allowed;
    Systems denied;

    bool turnsAway(const FilterRule& other) const {
        return (allowed && !shareSystem(*allowed, other.own)) || shareSystem(denied, other.own);
    }
};

Result<FilterRule> readRule(const JsonValue& json, SystemNumbers& numbers) {
    KEEL_LET(own, readSystems(json["collisionSystems"], numbers));
    KEEL_LET(allowed, readSystems(json["collideWithSystems"], numbers));
    KEEL_LET(denied, readSystems(json["notCollideWithSystems"], numbers));
    return FilterRule{own, json["collideWithSystems"].present() ? std::optional(allowed) : std::nullopt, denied};
}

/// Rules that the same rules turn away share a bit. Returns whether there were bits enough.
bool assignBits(std::span<const FilterRule> rules, uint32_t highestBit, std::span<Filter> filters) {
    std::map<std::vector<uint32_t>, uint64_t> bits;
    bool enough = true;
    for (size_t i = 0; i < rules.size(); ++i) {
        std::vector<uint32_t> foes;
        for (uint32_t k = 0; k < rules.size(); ++k) {
            if (rules[k].turnsAway(rules[i]))
                foes.push_back(k);
        }
        if (foes.empty())
            continue;
        if (bits.size() == highestBit && !bits.contains(foes)) {
            enough = false;
            continue;
        }
        filters[i].category = bits.try_emplace(foes, uint64_t{1} << (highestBit - bits.size())).first->second;
        for (const uint32_t foe : foes)
            filters[foe].mask &= ~filters[i].category;
    }
    return enough;
}

}  // namespace

Result<Material> readMaterial(const Layout& layout, const JsonValue& reference, const Material& fallback) {
    constexpr double most = 1e6;
    if (!reference.present())
        return fallback;
    KEEL_LET(json, reference.itemOf(layout.shared("physicsMaterials")));
    KEEL_LET(resting, json["staticFriction"].number(0.6, 0, most));
    KEEL_LET(sliding, json["dynamicFriction"].number(0.6, 0, most));
    KEEL_LET(restitution, json["restitution"].number(0, 0, most));
    KEEL_LET(frictionRule, readCombine(json["frictionCombine"]));
    KEEL_LET(restitutionRule, readCombine(json["restitutionCombine"]));
    if (restitution > 1)
        layout.document->warnings().add(json.place(), "a restitution above 1 is taken as 1");
    return Material{.friction = static_cast<float>(sliding),
                    .restitution = static_cast<float>(min(restitution, 1.0)),
                    .rollingResistance = fallback.rollingResistance,
                    .staticFriction = resting != sliding ? std::optional(static_cast<float>(resting)) : std::nullopt,
                    .frictionCombine = frictionRule,
                    .restitutionCombine = restitutionRule};
}

Result<Filters> Filters::read(const Layout& layout, uint32_t highestBit) {
    const JsonValue all = layout.shared("collisionFilters");
    KEEL_LET(count, all.length());
    if (count > mostFilters)
        return all.refuse(text("it has {} filters; give at most {}", count, mostFilters), ErrorCode::LimitExceeded);
    SystemNumbers numbers;
    std::vector<FilterRule> rules(size_t{count} + 1);
    for (uint32_t i = 0; i < count; ++i) {
        KEEL_LET(rule, readRule(all.at(i), numbers));
        rules[i] = std::move(rule);
    }
    Filters filters{std::vector<Filter>(rules.size()), {}};
    if (!assignBits(rules, highestBit, filters.listed))
        layout.document->warnings().add(all.place(),
                                        "the category bits ran out, so some colliders meet that should not");
    filters.unlisted = filters.listed.back();
    filters.listed.pop_back();
    return filters;
}

Result<Filter> Filters::at(const Layout& layout, const JsonValue& reference) const {
    if (!reference.present())
        return unlisted;
    KEEL_LET(index, reference.indexInto(layout.shared("collisionFilters")));
    return listed[index];
}

}  // namespace keel::detail::reading::gltf
