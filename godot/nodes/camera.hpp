#pragma once

namespace gambol::gd {

/// Declares GambolCamera3D.
void declare_camera();

} // namespace gambol::gd
