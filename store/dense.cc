#include "store/dense.h"

#include <algorithm>

#include "store/flat.h"
#include "store/tokens.h"

namespace hydrastore::store {

Fingerprint FingerprintOf(const Vector& vector) {
  return vector.empty() ? 0 : StableHash({reinterpret_cast<const char*>(&vector), sizeof vector});
}

const BankEntry* FindEntry(const Shelf& shelf, Fingerprint fingerprint) {
  const auto found =
      std::ranges::lower_bound(shelf.entries, fingerprint, {}, &BankEntry::fingerprint);
  return found != shelf.entries.end() && found->fingerprint == fingerprint ? &*found : nullptr;
}

std::string EncodeRecord(const Encoders& encoders) {
  if (encoders.number == 0) return {};
  auto& builder = Builder();
  const auto parameters = builder.CreateVector(encoders.parameters);
  const auto whitening = builder.CreateVector(encoders.whitening);
  const auto source_roles = CopyIn<fb::WalkVector, WalkVector>(builder, encoders.roles[kSource]);
  const auto target_roles = CopyIn<fb::WalkVector, WalkVector>(builder, encoders.roles[kTarget]);
  const auto sources = CopyIn<fb::UnitVector, Vector>(builder, encoders.landmarks[kSource]);
  const auto targets = CopyIn<fb::UnitVector, Vector>(builder, encoders.landmarks[kTarget]);
  return Finish(builder, fb::CreateEncoders(builder, encoders.number, encoders.size_then,
                                            encoders.name_vector_writes_then,
                                            encoders.confident_then, parameters, whitening,
                                            source_roles, target_roles, sources, targets));
}

void DecodeRecord(const std::string& record, Encoders& encoders) {
  const auto& stored = Verified<fb::Encoders>(record);
  encoders.number = stored.number();
  encoders.size_then = stored.size_then();
  encoders.name_vector_writes_then = stored.name_vector_writes_then();
  encoders.confident_then = stored.confident_then();
  encoders.parameters = Numbers(*stored.parameters());
  encoders.whitening = Numbers(*stored.whitening());
  CopyOut(*stored.source_roles(), encoders.roles[kSource]);
  CopyOut(*stored.target_roles(), encoders.roles[kTarget]);
  CopyOut(*stored.source_landmarks(), encoders.landmarks[kSource]);
  CopyOut(*stored.target_landmarks(), encoders.landmarks[kTarget]);
}

std::string EncodeRecord(const Encoding& encoding) {
  if (encoding == Encoding()) return {};
  auto& builder = Builder();
  const auto walk = std::bit_cast<fb::WalkVector>(encoding.walk);
  const auto vector = std::bit_cast<fb::UnitVector>(encoding.vector);
  return Finish(builder, fb::CreateEncoding(builder, &walk, &vector));
}

void DecodeRecord(const std::string& record, Encoding& encoding) {
  const auto& stored = Verified<fb::Encoding>(record);
  encoding = {std::bit_cast<WalkVector>(*stored.walk()), std::bit_cast<Vector>(*stored.vector())};
}

std::string EncodeRecord(const Hyperedge& hyperedge) {
  if (hyperedge == Hyperedge()) return {};
  auto& builder = Builder();
  std::vector<flatbuffers::Offset<fb::Projection>> projections;
  projections.reserve(hyperedge.projections.size());
  for (const auto& [target, mask, kept, entry] : hyperedge.projections) {
    projections.push_back(fb::CreateProjectionDirect(
        builder, target, static_cast<std::uint32_t>(mask), &kept, entry));
  }
  const auto nearest = CopyIn<fb::Member, Member>(builder, hyperedge.nearest);
  return Finish(builder, fb::CreateHyperedge(builder, nearest, builder.CreateVector(projections)));
}

void DecodeRecord(const std::string& record, Hyperedge& hyperedge) {
  const auto& stored = Verified<fb::Hyperedge>(record);
  CopyOut(*stored.nearest(), hyperedge.nearest);
  for (const fb::Projection* projection : *stored.projections()) {
    hyperedge.projections.push_back({projection->target(), static_cast<Mask>(projection->mask()),
                                     Numbers(*projection->kept()), projection->entry()});
  }
}

std::string EncodeRecord(const Shelf& shelf) {
  if (shelf == Shelf()) return {};
  auto& builder = Builder();
  const auto entries = CopyIn<fb::BankEntry, BankEntry>(builder, shelf.entries);
  const auto projectors = CopyIn<fb::Projector, Projector>(builder, shelf.projectors);
  return Finish(builder, fb::CreateShelf(builder, entries, projectors));
}

void DecodeRecord(const std::string& record, Shelf& shelf) {
  const auto& stored = Verified<fb::Shelf>(record);
  CopyOut(*stored.entries(), shelf.entries);
  CopyOut(*stored.projectors(), shelf.projectors);
}

std::string EncodeRecord(const Fusion& fusion) {
  if (fusion == Fusion()) return {};
  auto& builder = Builder();
  const auto retrieved = CopyIn<fb::Member, Member>(builder, fusion.retrieved);
  const auto ours = CopyIn<fb::Edge, Edge>(builder, fusion.inferred[kSource]);
  const auto theirs = CopyIn<fb::Edge, Edge>(builder, fusion.inferred[kTarget]);
  const auto selected = std::bit_cast<fb::Selection>(fusion.selected);
  return Finish(builder, fb::CreateFusion(builder, fusion.leader, fusion.settled, retrieved,
                                          &selected, fusion.fused, ours, theirs));
}

void DecodeRecord(const std::string& record, Fusion& fusion) {
  const auto& stored = Verified<fb::Fusion>(record);
  fusion.leader = stored.leader();
  fusion.settled = stored.settled();
  CopyOut(*stored.retrieved(), fusion.retrieved);
  fusion.selected = std::bit_cast<decltype(fusion.selected)>(*stored.selected());
  fusion.fused = stored.fused();
  CopyOut(*stored.source_inferred(), fusion.inferred[kSource]);
  CopyOut(*stored.target_inferred(), fusion.inferred[kTarget]);
}

}  // namespace hydrastore::store
