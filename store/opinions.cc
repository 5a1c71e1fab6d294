#include "store/opinions.h"

#include "store/flat.h"

namespace hydrastore::store {

std::string EncodeRecord(const ModelReply& reply) {
  auto& builder = Builder();
  return Finish(builder,
                fb::CreateModelReplyDirect(builder, &reply.picks, reply.tokens, reply.failures));
}

std::string EncodeRecord(const Opinion& opinion) {
  if (opinion.offered.empty()) return {};
  auto& builder = Builder();
  return Finish(builder,
                fb::CreateOpinionDirect(builder, &opinion.offered, &opinion.names, opinion.chosen,
                                        opinion.model, opinion.subject, opinion.tokens));
}

std::string EncodeRecord(const Trust& trust) {
  auto& builder = Builder();
  return Finish(builder, fb::CreateTrust(builder, builder.CreateString(trust.model), trust.controls,
                                         trust.found, trust.fooled, trust.tokens));
}

std::string EncodeRecord(const ModelUsage& usage) {
  auto& builder = Builder();
  const auto model = builder.CreateString(usage.model);
  return Finish(builder, fb::CreateModelUsage(builder, model, usage.calls, usage.tokens,
                                              builder.CreateString(usage.problem)));
}

void DecodeRecord(const std::string& record, ModelReply& reply) {
  const auto& stored = Verified<fb::ModelReply>(record);
  reply = {Numbers(*stored.picks()), stored.tokens(), stored.failures()};
}

void DecodeRecord(const std::string& record, Opinion& opinion) {
  const auto& stored = Verified<fb::Opinion>(record);
  opinion = {Numbers(*stored.offered()), Numbers(*stored.names()), stored.chosen(), stored.model(),
             stored.subject(),           stored.tokens()};
  if (opinion.names.size() != opinion.offered.size()) {
    throw Failure(ErrorCode::kDamaged, "the store holds a damaged verdict");
  }
}

void DecodeRecord(const std::string& record, Trust& trust) {
  const auto& stored = Verified<fb::Trust>(record);
  trust = {stored.model()->str(), stored.controls(), stored.found(), stored.fooled(),
           stored.tokens()};
}

void DecodeRecord(const std::string& record, ModelUsage& usage) {
  const auto& stored = Verified<fb::ModelUsage>(record);
  usage = {stored.model()->str(), stored.calls(), stored.tokens(), stored.problem()->str()};
}

}  // namespace hydrastore::store
