#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gambol::animation {

using Words = std::vector<std::string>;

/// A name's words and numbers in lower case, without any prefix that ends in ':' or '|'. Both "rig:LeftUpLeg2" and
/// "left_up.leg-2" give left, up, leg and 2.
Words words_of(std::string_view name);

/// Whether `word` is in a list that is parted by spaces.
bool is_among(std::string_view word, std::string_view list);

bool is_number(std::string_view word);

} // namespace gambol::animation
