#pragma once

/// Functions that give the same bits on every compiler and CPU, which libm's do not. Use them in moves.
/// Angles are in degrees, so right angles are exact.
namespace gambol::portable {

double sin(double degrees);
double cos(double degrees);
double tan(double degrees);
/// In [-180, 180]; 0 for (0, 0).
double atan2(double y, double x);
/// `sine` is clamped to [-1, 1].
double asin(double sine);
/// `cosine` is clamped to [-1, 1].
double acos(double cosine);
double exp(double x);

} // namespace gambol::portable
