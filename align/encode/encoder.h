#pragma once

#include <span>
#include <vector>

#include "align/encode/network.h"
#include "align/world.h"

// Turns an entity, or what a mask leaves of it, into a vector. Any thread may call these.
namespace hydrastore::align {

// By granularity: the ends of the facts' intervals, in centuries. The years between
// are left out, as they blur the ends, by which two sources agree.
std::array<std::vector<float>, 3> ActiveTimes(std::span<const Fact> facts);

// The sum of its neighbours' and roles' walk vectors, at length 1. Empty if none of them has one.
std::vector<float> FoldIn(const World& world, Side side, const Node& node);

// Its given name vector, whitened. Empty if it has none, or the encoders know of none yet.
std::span<const float> NameVector(const World& world, Side side, EntityId entity);

// The entity's names, and the facts of `node`, in each view that is switched on.
Features Describe(const World& world, Side side, EntityId entity, const Node& node);

Vector Encode(const World& world, Side side, EntityId entity, const Node& node);

// Twice the pair's cosine, less how near each lies to its ten nearest landmarks of the other graph.
// So a vector that is near to everything gains nothing by it.
float Csls(const World& world, EntityId source, EntityId target);
float Csls(const World& world, EntityId source, EntityId target, const Vector& projection);

}  // namespace hydrastore::align
