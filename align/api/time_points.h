#pragma once

#include "hydrastore/interval.h"
#include "store/types.h"

namespace hydrastore::api {

inline store::Date ToDate(const TimePoint& point) {
  return point.known() ? store::Date(point.year(), point.month(), point.day()) : store::Date();
}

inline TimePoint ToTimePoint(store::Date date) {
  return date.known() ? TimePoint::Of(date.year(), date.month(), date.day()).value() : TimePoint();
}

}  // namespace hydrastore::api
