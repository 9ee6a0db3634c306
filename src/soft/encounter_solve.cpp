// Keeping the features of sheets apart through a substep.
#include "dynamics/tuning.hpp"
#include "soft/encounter.hpp"
#include "soft/meeting_tuning.hpp"
#include "soft/whole_body.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

/// Solves one list of an encounter's meetings, in the frame of the sheet on `side`.
template <uint32_t Split>
class MeetingSolver {
public:
    MeetingSolver(const SheetEncounter& encounter, uint32_t side)
        : shift_(encounter.shiftFrom(side)), closeGap_(encounter.thickness() * (1 + meeting_tuning::depthTolerance)),
          bounces_(encounter.restitution() > 0) {
        for (uint32_t i = 0; i < 4; ++i) {
            Sheet& sheet = *encounter.sheets[i < Split ? side : 1 - side];
            positions_[i] = sheet.positions.data();
            starts_[i] = sheet.scratch.starts.data();
            velocities_[i] = sheet.velocities.data();
        }
        friction_ = frictionOf(encounter.sheets[0]->settings.material, encounter.sheets[1]->settings.material);
    }

    float solve(std::span<Meeting> meetings, float seconds, MeetingPass pass) {
        if (pass != MeetingPass::Close)
            sift(meetings, pass == MeetingPass::First);
        float deepest = 0;
        for (Meeting& meeting : meetings) {
            if (meeting.close && (pass == MeetingPass::First || !meeting.tangled))
                deepest = max(solveOne(meeting, seconds), deepest);
        }
        return deepest;
    }

    void release(std::span<const Meeting> meetings, float seconds) const {
        for (const Meeting& meeting : meetings) {
            const Separation<float>& plane = meeting.start;
            const float start = dot(plane.normal, plane.across(placesOf(starts_, meeting)));
            const float depth = min(meeting.gap, start + meeting_tuning::releaseSpeed * seconds) -
                                dot(plane.normal, plane.across(placesOf(positions_, meeting)));
            part(positions_, meeting, responseOf(meeting, plane),
                 plane.normal * clamp(depth, 0.0f, mostTangledPush(seconds)));
        }
    }

    void bounce(std::span<const Meeting> meetings, float restitution) const {
        for (const Meeting& meeting : meetings) {
            if (meeting.approach <= tuning::minBounceSpeed)
                continue;
            const Separation<float> plane = separate<Split>(placesOf(positions_, meeting));
            const float speed = dot(plane.normal, plane.across(valuesOf(velocities_, meeting)));
            if (plane.distance < meeting.gap + tuning::touchGap)
                part(velocities_, meeting, responseOf(meeting, plane),
                     plane.normal * max(restitution * meeting.approach - speed, 0.0f));
        }
    }

    /// kg m: the sum of the pushes that `solve` gave the first features.
    const Float3& pushed() const { return pushed_; }

private:
    using Arrays = Node* [4];

    static float mostTangledPush(float seconds) { return meeting_tuning::tangleAcceleration * squared(seconds); }

    static KEEL_INLINE FourPoints<float> valuesOf(const Arrays& arrays, const Meeting& meeting) {
        const uint16_t* nodes = meeting.nodes;
        return {{arrays[0][nodes[0]].xyz, arrays[1][nodes[1]].xyz, arrays[2][nodes[2]].xyz, arrays[3][nodes[3]].xyz}};
    }

    KEEL_INLINE FourPoints<float> placesOf(const Arrays& arrays, const Meeting& meeting) const {
        FourPoints<float> places = valuesOf(arrays, meeting);
        for (uint32_t i = Split; i < 4; ++i)
            places.at[i] += shift_;
        return places;
    }

    KEEL_INLINE FourPoints<Float4> placesOf(const Arrays& arrays, Meeting* const (&four)[4]) const {
        const auto gather = [&](uint32_t point) KEEL_INLINE_LAMBDA {
            const auto address = [&](uint32_t i) KEEL_INLINE_LAMBDA { return &arrays[point][four[i]->nodes[point]]; };
            const Wide3 place = Lanes<Float4>::gather(address).xyz;
            return point < Split ? place : place + widen(shift_);
        };
        return {{gather(0), gather(1), gather(2), gather(3)}};
    }

    /// m by which all of the first feature lies beyond all of the second, along `normal`.
    template <class F>
    static KEEL_INLINE F clearanceOf(const FourPoints<F>& places, const Vector3<F>& normal) {
        const auto height = [&](uint32_t i) KEEL_INLINE_LAMBDA { return dot(places.at[i] - places.at[0], normal); };
        if constexpr (Split == 1)
            return -max(max(height(1), height(2)), height(3));
        else
            return min(height(1), F(0)) - max(height(2), height(3));
    }

    /// A bit for each whose features its last normal no longer keeps well apart.
    KEEL_INLINE uint32_t findClose(Meeting* const (&four)[4]) const {
        const Wide3 normal = Lanes<Float4>::gather([&](uint32_t i) KEEL_INLINE_LAMBDA { return &four[i]->start; }).xyz;
        return laneBits(clearanceOf(placesOf(positions_, four), normal) < closeGap_);
    }

    void measureStarts(Meeting* const (&four)[4]) const {
        const Separation<Float4> start = separate<Split>(placesOf(starts_, four));
        const Float4* weights = start.weights;
        Lanes<Float4>::scatter([&](uint32_t i) KEEL_INLINE_LAMBDA { return &four[i]->start; },
                               {start.normal, start.distance});
        Lanes<Float4>::scatter([&](uint32_t i) KEEL_INLINE_LAMBDA { return four[i]->start.weights; },
                               {{weights[0], weights[1], weights[2]}, weights[3]});
        const uint32_t close = findClose(four);
        for (uint32_t i = 0; i < 4; ++i) {
            four[i]->close = (close >> i & 1) != 0;
            four[i]->push = 0;
        }
    }

    /// Marks the meetings that have come close, and measures them. Spare lanes repeat the last.
    void sift(std::span<Meeting> meetings, bool afresh) const {
        Meeting* waiting[4];
        uint32_t count = 0;
        for (size_t first = 0; first < meetings.size(); first += 4) {
            Meeting* four[4];
            for (size_t i = 0; i < 4; ++i) {
                four[i] = &meetings[min(first + i, meetings.size() - 1)];
                four[i]->close = four[i]->close && !afresh;
            }
            for (uint32_t close = findClose(four); close != 0; close &= close - 1) {
                waiting[count] = four[lowestBit(close)];
                count += waiting[count]->close ? 0U : 1U;
                if (count == 4)
                    measureStarts(waiting);
                count %= 4;
            }
        }
        if (count == 0)
            return;
        std::fill(waiting + count, waiting + 4, waiting[count - 1]);
        measureStarts(waiting);
    }

    /// Advances features that slide past each other to where they all but meet, or else to the end of the substep, and
    /// gives their separation there. The plane at the start would also stop those that miss.
    static Separation<float> follow(const Meeting& meeting, const FourPoints<float>& from,
                                    const FourPoints<float>& to) {
        Separation<float> plane = meeting.start;
        float left = 1;  // The share of the substep.
        for (uint32_t turn = 0; turn < 4; ++turn) {
            const float end = dot(plane.normal, plane.across(to));
            const float core = min(meeting.gap / 4, plane.distance / 2);
            left *= end < core ? (core - end) / (plane.distance - end) : 0;
            FourPoints<float> places;
            for (uint32_t i = 0; i < 4; ++i)
                places.at[i] = to.at[i] + (from.at[i] - to.at[i]) * left;
            const Float3 before = plane.normal;
            plane = separate<Split>(places);
            if (dot(plane.normal, before) < -0.5f) {  // They turned through each other.
                plane.normal = -plane.normal;
                break;
            }
            if (left == 0 || plane.distance < meeting.gap / 3)
                break;
        }
        return plane;
    }

    /// How the nodes answer a push between the nearest points.
    struct Response {
        float shares[4];  ///< 1/kg
        float mass;       ///< kg; 0 if all are pinned.
    };

    KEEL_INLINE Response responseOf(const Meeting& meeting, const Separation<float>& plane) const {
        Response response;
        float mobility = 0;
        float greatest = 0;
        for (uint32_t i = 0; i < 4; ++i) {
            response.shares[i] = plane.weights[i] * positions_[i][meeting.nodes[i]].w;
            mobility += plane.weights[i] * response.shares[i];
            greatest = max(abs(response.shares[i]), greatest);
        }
        // No node moves over four times as far as the points, or a meeting beside a pin would fling the far end.
        response.mass = mobility > 0 ? 1 / max(mobility, greatest / 4) : 0;
        return response;
    }

    /// Changes the nearest points' difference in `arrays` by `change`, with equal and opposite impulses.
    static KEEL_INLINE void part(const Arrays& arrays, const Meeting& meeting, const Response& response,
                                 const Float3& change) {
        const Node padded{change * response.mass, 0};
        for (uint32_t i = 0; i < 4; ++i) {
            Node* vector = &arrays[i][meeting.nodes[i]];
            storeFloat4(vector, loadFloat4(vector) + loadFloat4(&padded) * response.shares[i]);
        }
    }

    KEEL_INLINE float solveOne(Meeting& meeting, float seconds) {
        const FourPoints<float> places = placesOf(positions_, meeting);
        const float gap = min(meeting.gap, meeting.start.distance + meeting_tuning::partingSpeed * seconds);
        if ((meeting.push == 0 && clearanceOf(places, meeting.start.normal) >= gap) || meeting.start.distance == 0)
            return 0;
        Separation<float> plane = meeting.start;
        Float3 offset = plane.across(places);
        Float3 moved = offset - plane.normal * plane.distance;
        if (lengthSquared(cross(offset, plane.normal)) > squared(meeting.gap / 4)) {
            const FourPoints<float> starts = placesOf(starts_, meeting);
            plane = follow(meeting, starts, places);
            offset = plane.across(places);
            moved = offset - plane.across(starts);
        }
        float depth = gap - dot(plane.normal, offset);
        if (depth <= 0 && meeting.push == 0)
            return 0;
        const Response response = responseOf(meeting, plane);
        if (response.mass == 0)
            return 0;
        // It takes back what others have since made needless, or the first of several to bear a blow would rebound.
        const float push =
            max(meeting.push + (meeting.tangled ? min(depth, mostTangledPush(seconds)) : depth) * response.mass, 0.0f);
        const float added = push - std::exchange(meeting.push, push);
        pushed_ += plane.normal * added;
        depth = added / response.mass;
        const Float3 slip = moved - plane.normal * dot(plane.normal, moved);
        const float held = min(friction_ * max(depth, 0.0f) / max(length(slip), 1e-20f), 1.0f);
        part(positions_, meeting, response, plane.normal * depth - slip * held);
        if (bounces_)
            meeting.approach = max(-dot(plane.normal, plane.across(valuesOf(velocities_, meeting))), meeting.approach);
        return meeting.tangled ? 0 : abs(depth) / meeting.gap;
    }

    Arrays positions_;
    Arrays starts_;
    Arrays velocities_;
    Float3 shift_;
    float closeGap_;  ///< m
    bool bounces_;
    float friction_;
    Float3 pushed_{};
};

bool areFreeAndInflated(const SheetEncounter& encounter) {
    const auto is = [](const Sheet* sheet) { return sheet->isInflated() && !sheet->scratch.pinned; };
    return !encounter.isWithItself() && is(encounter.sheets[0]) && is(encounter.sheets[1]);
}

Float3 relativeVelocityOf(const SheetEncounter& encounter, const SoftKernels& kernels) {
    const auto of = [&](Sheet* sheet) { return meanMotionOf(*sheet, sheet->pass(), kernels).linear; };
    return of(encounter.sheets[0]) - of(encounter.sheets[1]);
}

}  // namespace

float solveMeetings(SheetEncounter& encounter, float seconds, MeetingPass pass) {
    float deepest = 0;
    for (uint32_t side = 0; side < 2; ++side) {
        MeetingSolver<1> solver(encounter, side);
        if (pass == MeetingPass::First)
            solver.release(encounter.releases[side], seconds);
        deepest = max(solver.solve(encounter.nodes[side].items, seconds, pass), deepest);
        encounter.exchanged += side == 0 ? solver.pushed() : -solver.pushed();
    }
    MeetingSolver<2> solver(encounter, 0);
    deepest = max(solver.solve(encounter.edges.items, seconds, pass), deepest);
    encounter.exchanged += solver.pushed();
    return deepest;
}

void bounceMeetings(SheetEncounter& encounter) {
    const float restitution = encounter.restitution();
    // An inflated body's few nodes that touch hold almost none of its momentum; its gas throws it back.
    if (restitution == 0 || encounter.sheets[0]->isInflated() || encounter.sheets[1]->isInflated())
        return;
    for (uint32_t side = 0; side < 2; ++side)
        MeetingSolver<1>(encounter, side).bounce(encounter.nodes[side].items, restitution);
    MeetingSolver<2>(encounter, 0).bounce(encounter.edges.items, restitution);
}

void noteApproach(SheetEncounter& encounter, const SoftKernels& kernels) {
    encounter.exchanged = {};
    if (areFreeAndInflated(encounter))
        encounter.arrival = relativeVelocityOf(encounter, kernels);
}

void limitRebound(SheetEncounter& encounter, const SoftKernels& kernels, float seconds) {
    if (!areFreeAndInflated(encounter) || encounter.exchanged == Float3{})
        return;
    const Float3 normal = normalizedOr(encounter.exchanged, {});
    const float before = dot(normal, encounter.arrival);
    const float after = dot(normal, relativeVelocityOf(encounter, kernels));
    // They keep the square of the restitution of the energy that the step gave them in parting.
    const float share = squared(encounter.restitution());
    const float allowed = sqrt(squared(max(before, 0.0f)) * (1 - share) + squared(max(after, 0.0f)) * share);
    const float mass = 1 / (1 / encounter.sheets[0]->mass() + 1 / encounter.sheets[1]->mass());
    // No more than they exchanged, or they would cling.
    const float impulse = clamp((after - allowed) * mass, 0.0f, length(encounter.exchanged) / seconds);
    for (uint32_t side = 0; side < 2; ++side) {
        Sheet& sheet = *encounter.sheets[side];
        const Float3 change = normal * ((side == 0 ? -impulse : impulse) / sheet.mass());
        kernels.addField(sheet.pass(), {1, {}, change, {}}, sheet.velocities.data());
    }
}

}  // namespace keel::detail
